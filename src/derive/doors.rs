//! Joins each building's door to the walk in front of it.

use super::{Stale, sorted};
use crate::base::math::lerp;
use crate::base::polygon::Rect;
use crate::base::polyline::nearest_on_segment;
use crate::city::{
    Building, City, Door, Entrance, STOOP_FOOT_M, STOOP_HEAD_M, STOOP_RISE_M, WalkId,
};
use glam::{Vec2, Vec3};
use rayon::prelude::*;

/// A door further than this from a walk is not used.
const MAX_WALK_DISTANCE_M: f32 = 14.0;
/// Nobody steps out of a door into a driveway.
const DRIVEWAY_CLEARANCE_M: f32 = 11.0;
/// A door with no stoop has its two outdoor waypoints this far from the wall.
const DOORSTEP_FOOT_M: f32 = 0.6;
const DOORSTEP_HEAD_M: f32 = 0.3;
const INDOORS_M: f32 = 0.6;

/// The doors that a change to the walks or the buildings of an area may affect lie this near to it.
const DOOR_REACH_M: f32 = MAX_WALK_DISTANCE_M + 2.0;

/// Finds the way into each building near the stale areas, and lists it with its walk.
pub fn connect_doors(city: &mut City, stale: &Stale) {
    let mut buildings = stale.found_in_areas(DOOR_REACH_M, |area| city.buildings_in(area));
    buildings.extend(&stale.buildings);
    let buildings = sorted(buildings);
    let find = |&index: &usize| usable_door(city, city.buildings.get(index)?);
    let doors: Vec<Option<Door>> = buildings.par_iter().with_min_len(256).map(find).collect();

    let walks = &mut city.walks;
    while walks.doors.slot_count() < city.buildings.slot_count() {
        let unused = walks.doors.push(Door {
            walk: WalkId(0),
            way_in: [Vec3::ZERO; 4],
        });
        walks.doors.remove(unused);
    }
    for (index, door) in buildings.into_iter().zip(doors) {
        if let Some(old) = walks.doors.get(index) {
            for walk in [old.walk, old.walk.reversed()] {
                walks.walks[walk]
                    .doors
                    .retain(|&other| other as usize != index);
            }
            walks.doors.remove(index);
        }
        if let Some(door) = door {
            for walk in [door.walk, door.walk.reversed()] {
                let listed = &mut walks.walks[walk].doors;
                listed.insert(
                    listed.partition_point(|&other| (other as usize) < index),
                    index as u32,
                );
            }
            walks.doors.set(index, door);
        }
    }
}

/// Returns the even walk that is nearest to a doorstep and on about its level, with its nearest
/// point.
fn nearest_walk(city: &City, doorstep: Vec3) -> Option<(WalkId, Vec3)> {
    const MAX_CLIMB_M: f32 = 2.5;
    let walks = &city.walks;
    let point = doorstep.truncate();
    let features =
        city.street_features_in(Rect::from_centre(point, Vec2::splat(MAX_WALK_DISTANCE_M)));
    let owned = features
        .into_iter()
        .filter_map(|feature| city.ownership.of(feature));
    let ids = owned
        .flat_map(|owned| owned.walks.clone().step_by(2))
        .map(WalkId);
    let nearest_on = |id: WalkId| {
        let (from, to) = walks.end_positions(&walks.walks[id]);
        let nearest = nearest_on_segment(point, from.truncate(), to.truncate());
        let share = nearest.distance(from.truncate()) / to.truncate().distance(from.truncate());
        (id, nearest.extend(lerp(from.z, to.z, share)))
    };
    ids.filter(|&id| walks.walks[id].crossing.is_none())
        .map(nearest_on)
        .filter(|(_, nearest)| (nearest.z - doorstep.z).abs() < MAX_CLIMB_M)
        .min_by_key(|(_, nearest)| nearest.truncate().distance_squared(point).to_bits())
}

/// Returns the way into a building from the nearest walk, if that lies straight ahead of the door,
/// at a fair distance, and has no driveway close by.
fn usable_door(city: &City, building: &Building) -> Option<Door> {
    let Entrance { threshold, outward } = building.door();
    let base_m = building.foundation.base_level_m;
    let (foot_m, head_m, rise_m) = if building.has_stoop() {
        (STOOP_FOOT_M, STOOP_HEAD_M, STOOP_RISE_M)
    } else {
        (DOORSTEP_FOOT_M, DOORSTEP_HEAD_M, 0.0)
    };
    let (walk, on_walk) =
        nearest_walk(city, (threshold + outward * DOORSTEP_HEAD_M).extend(base_m))?;
    let (to_walk, distance_m) = (on_walk.truncate() - threshold).normalize_and_length();

    let is_in_reach = (foot_m + 0.25..MAX_WALK_DISTANCE_M).contains(&distance_m);
    let is_straight_ahead = to_walk.dot(outward) > 0.9;
    let is_by_driveway = city.walks.walks[walk].driveway.is_some_and(|strip| {
        city.network.strips[strip].distance_along_m(threshold).abs() < DRIVEWAY_CLEARANCE_M
    });
    let way_in = [
        on_walk,
        (threshold + outward * foot_m).extend(base_m),
        (threshold + outward * head_m).extend(base_m + rise_m),
        (threshold - outward * INDOORS_M).extend(base_m + rise_m),
    ];
    (is_in_reach && is_straight_ahead && !is_by_driveway).then_some(Door { walk, way_in })
}
