//! Joins each door to the walk in front of it.

use crate::base::path::nearest_on_segment;
use crate::city::{Building, City, Door, SIDEWALK_LEVEL_M, STOOP_M, STOOP_RISE_M, WalkId, Walks};
use glam::{Vec2, Vec3};
use rayon::prelude::*;
use rstar::RTree;
use rstar::primitives::{GeomWithData, Line};

/// A door further than this from a walk is not used.
const FURTHEST_M: f32 = 14.0;
/// Nobody steps out of a door into a driveway.
const DRIVEWAY_CLEARANCE_M: f32 = 11.0;

pub fn connect(city: &mut City) {
    let walks = &city.walks;
    let ends = |pair: usize| <[Vec3; 2]>::from(walks.ends(&walks.walks[pair])).map(Vec3::truncate);
    let is_level = |&pair: &usize| {
        walks.walks[pair].crossing.is_none()
            && walks.ends(&walks.walks[pair]).0.z == SIDEWALK_LEVEL_M
    };
    let line = |pair: usize| {
        GeomWithData::new(
            Line::new(ends(pair)[0].to_array(), ends(pair)[1].to_array()),
            pair,
        )
    };
    let lines = RTree::bulk_load(
        (0..walks.walks.len())
            .step_by(2)
            .filter(is_level)
            .map(line)
            .collect(),
    );
    let door = |(index, building): (usize, &Building)| {
        let (door, outward) = building.door();
        let pair = lines.nearest_neighbor(&(door + outward).to_array())?.data;
        let kerbward = nearest_on_segment(door, ends(pair)[0], ends(pair)[1]);
        let (way, distance_m) = (kerbward - door).normalize_and_length();
        let is_by_driveway = walks.walks[pair].driveway.is_some_and(|strip| {
            city.network.strips[strip].along(door).abs() < DRIVEWAY_CLEARANCE_M
        });
        let ([foot_m, head_m], rise_m) = if building.has_stoop() {
            (STOOP_M, STOOP_RISE_M)
        } else {
            ([0.6, 0.3], 0.0)
        };
        let at = |point: Vec2, rise_m: f32| point.extend(SIDEWALK_LEVEL_M + rise_m);
        let way_in = [
            at(kerbward, 0.0),
            at(door + outward * foot_m, 0.0),
            at(door + outward * head_m, rise_m),
            at(door - outward * 0.6, rise_m),
        ];
        ((foot_m + 0.3..FURTHEST_M).contains(&distance_m)
            && way.dot(outward) > 0.95
            && !is_by_driveway)
            .then_some(Door {
                walk: WalkId::new(pair),
                way_in,
                building: index,
            })
    };
    let mut doors: Vec<Door> = city
        .buildings
        .par_iter()
        .enumerate()
        .filter_map(door)
        .collect();
    doors.sort_by_key(|door| door.walk);
    list(&mut city.walks, doors);
}

fn list(walks: &mut Walks, doors: Vec<Door>) {
    let mut first = 0;
    for group in doors.chunk_by(|a, b| a.walk == b.walk) {
        for walk in [group[0].walk, group[0].walk.reversed()] {
            walks.walks[walk].doors = first..first + group.len() as u32;
        }
        first += group.len() as u32;
    }
    walks.doors = doors;
}
