//! Joins each building's door to the walk in front of it.

use crate::base::polyline::nearest_on_segment;
use crate::city::{
    City, Door, Entrance, SIDEWALK_LEVEL_M, STOOP_FOOT_M, STOOP_HEAD_M, STOOP_RISE_M, Walk, WalkId,
    WalkNetwork,
};
use glam::Vec2;
use rayon::prelude::*;
use rstar::RTree;
use rstar::primitives::{GeomWithData, Line};

/// A door further than this from a walk is not used.
const MAX_WALK_DISTANCE_M: f32 = 14.0;
/// Nobody steps out of a door into a driveway.
const DRIVEWAY_CLEARANCE_M: f32 = 11.0;
/// A door with no stoop has its two outdoor waypoints this far from the wall.
const DOORSTEP_FOOT_M: f32 = 0.6;
const DOORSTEP_HEAD_M: f32 = 0.3;
const INDOORS_M: f32 = 0.6;

type WalkIndex = RTree<GeomWithData<Line<[f32; 2]>, WalkId>>;

/// Lists every door that has a usable way to a walk, and gives each walk its range of them.
pub fn connect_doors(city: &mut City) {
    let index = index_level_walks(&city.walks);
    let buildings = (0..city.buildings.len()).into_par_iter();
    let mut doors: Vec<Door> = buildings
        .filter_map(|building| usable_door(city, &index, building))
        .collect();
    doors.sort_by_key(|door| door.walk);
    let mut first = 0;
    for of_walk in doors.chunk_by(|a, b| a.walk == b.walk) {
        let end = first + of_walk.len() as u32;
        let walk = of_walk[0].walk;
        city.walks.walks[walk].doors = first..end;
        city.walks.walks[walk.reversed()].doors = first..end;
        first = end;
    }
    city.walks.doors = doors;
}

fn ends_xy(walks: &WalkNetwork, walk: &Walk) -> [Vec2; 2] {
    let (from, to) = walks.end_positions(walk);
    [from.truncate(), to.truncate()]
}

/// Returns a spatial index of one direction of each walk that starts at sidewalk level and is not a
/// crossing.
fn index_level_walks(walks: &WalkNetwork) -> WalkIndex {
    let mut lines = Vec::new();
    for (index, walk) in walks.walks.iter().enumerate().step_by(2) {
        if walk.crossing.is_none() && walks.nodes[walk.from].position.z == SIDEWALK_LEVEL_M {
            let [from, to] = ends_xy(walks, walk);
            lines.push(GeomWithData::new(
                Line::new(from.to_array(), to.to_array()),
                WalkId::new(index),
            ));
        }
    }
    RTree::bulk_load(lines)
}

/// Returns the way into a building from the nearest walk, if that lies straight ahead of the door,
/// at a fair distance, and has no driveway close by.
fn usable_door(city: &City, index: &WalkIndex, building_index: usize) -> Option<Door> {
    let building = &city.buildings[building_index];
    let Entrance { threshold, outward } = building.door();
    let walk_id = index
        .nearest_neighbor(&(threshold + outward).to_array())?
        .data;
    let walk = &city.walks.walks[walk_id];
    let [from, to] = ends_xy(&city.walks, walk);
    let on_walk = nearest_on_segment(threshold, from, to);
    let (to_walk, distance_m) = (on_walk - threshold).normalize_and_length();
    let (foot_m, head_m, rise_m) = if building.has_stoop() {
        (STOOP_FOOT_M, STOOP_HEAD_M, STOOP_RISE_M)
    } else {
        (DOORSTEP_FOOT_M, DOORSTEP_HEAD_M, 0.0)
    };

    let is_in_reach = (foot_m + 0.3..MAX_WALK_DISTANCE_M).contains(&distance_m);
    let is_straight_ahead = to_walk.dot(outward) > 0.95;
    let is_by_driveway = walk.driveway.is_some_and(|strip| {
        city.network.strips[strip].distance_along_m(threshold).abs() < DRIVEWAY_CLEARANCE_M
    });
    let way_in = [
        on_walk.extend(SIDEWALK_LEVEL_M),
        (threshold + outward * foot_m).extend(SIDEWALK_LEVEL_M),
        (threshold + outward * head_m).extend(SIDEWALK_LEVEL_M + rise_m),
        (threshold - outward * INDOORS_M).extend(SIDEWALK_LEVEL_M + rise_m),
    ];
    let is_usable = is_in_reach && is_straight_ahead && !is_by_driveway;
    is_usable.then_some(Door {
        walk: walk_id,
        way_in,
        building: building_index,
    })
}
