//! Raises or lowers the ground. The streets go with it as far as their grades allow.

use std::collections::BTreeMap;

use glam::{Vec2, Vec3};

use super::draft::Draft;
use super::{Refusal, checks, profiles};
use crate::base::polygon::Polygon;
use crate::city::{
    Arm, City, GRADING_REACH_M, JunctionId, Mound, OverheadRailway, Place, Road, RoadClass, RoadId,
    STREET_LEVEL_M,
};
use crate::derive::{limit_levels, max_rise_m};

/// A mound is no higher than this share of its radius, which makes its steepest slope 45°.
const MAX_HEIGHT_SHARE: f32 = 0.67;
/// The ground stays this far above the sea, or on a plain this far below it at most.
const MIN_ISLAND_LEVEL_M: f32 = 0.5;
const MIN_PLAIN_LEVEL_M: f32 = -40.0;
const MAX_LEVEL_M: f32 = 500.0;

pub fn raise(draft: &mut Draft, mound: Mound) -> Result<String, Refusal> {
    check_mound(draft.city, mound)?;
    let area = mound.bounds().grown(GRADING_REACH_M);
    let before = place_levels_m(draft.city, mound);
    let mut mounds = draft.city.terrain.relief.mounds.clone();
    mounds.push(mound);
    draft.set_mounds(mounds);
    for (id, level_m) in new_levels_m(draft.city, mound) {
        if level_m != draft.junction(id).level_m {
            draft.alter_junction(id, |junction| junction.level_m = level_m);
        }
    }
    let is_on_mound = |&id: &RoadId| {
        !is_fixed(draft.road(id)) && draft.road(id).line.distance_m(mound.centre) < mound.radius_m
    };
    for id in draft
        .city
        .roads_in(area)
        .filter(is_on_mound)
        .collect::<Vec<RoadId>>()
    {
        profiles::follow_ground(draft, id);
    }
    draft.reshape();
    checks::check_streets(draft)?;
    for ((index, old_m), (_, new_m)) in before.into_iter().zip(place_levels_m(draft.city, mound)) {
        lift_place(draft, index, new_m - old_m);
    }
    let verb = if mound.height_m > 0.0 {
        "raises"
    } else {
        "lowers"
    };
    Ok(format!("{verb} the ground by {} m", mound.height_m.abs()))
}

/// Cancels the rise or the dip at a point against the circle around it.
pub fn level(draft: &mut Draft, centre: Vec2, radius_m: f32) -> Result<String, Refusal> {
    const SAMPLES: u32 = 12;
    const MIN_HEIGHT_M: f32 = 0.1;
    let relief = &draft.city.terrain.relief;
    let rim = Polygon::regular(centre, radius_m, SAMPLES, Vec2::X);
    let rim_m = rim
        .vertices
        .iter()
        .map(|&point| relief.rise_at(point))
        .sum::<f32>()
        / SAMPLES as f32;
    let max_m = MAX_HEIGHT_SHARE * radius_m;
    let height_m = ((10.0 * (rim_m - relief.rise_at(centre))).round() / 10.0).clamp(-max_m, max_m);
    if height_m.abs() < MIN_HEIGHT_M {
        return Err(Refusal::at(
            centre,
            "the ground is level with what lies around it already",
        ));
    }
    raise(
        draft,
        Mound {
            centre,
            radius_m,
            height_m,
        },
    )
}

fn check_mound(city: &City, mound: Mound) -> Result<(), Refusal> {
    let refuse = |reason: String| Err(Refusal::at(mound.centre, reason));
    if mound.height_m == 0.0 {
        return refuse("it has no height".into());
    }
    if mound.height_m.abs() > MAX_HEIGHT_SHARE * mound.radius_m {
        return refuse(format!(
            "it is too steep: {} m takes a radius of {:.0} m",
            mound.height_m.abs(),
            (mound.height_m.abs() / MAX_HEIGHT_SHARE).ceil()
        ));
    }
    let room_m = city
        .terrain
        .land_at(mound.centre)
        .map_or(0.0, |land| land.coast.distance_to_outline(mound.centre));
    if room_m < mound.radius_m {
        return refuse(format!(
            "it reaches past the edge of the land, which is {room_m:.0} m off"
        ));
    }
    if let Some(park) = city
        .parks
        .iter()
        .find(|park| park.lake_loop.distance_outside(mound.centre) < mound.radius_m)
    {
        return refuse(format!("it reaches the lake in {}", park.name));
    }
    let near = city
        .roads_in(mound.bounds())
        .map(|id| (id, &city.streets.roads[id]));
    if let Some((id, _)) = near
        .filter(|(_, road)| !road.structures.is_empty())
        .find(|(_, road)| road.line.distance_m(mound.centre) < mound.radius_m)
    {
        return refuse(format!("it reaches {}", city.streets.road_name(id)));
    }
    let level_m = STREET_LEVEL_M + city.terrain.relief.rise_at(mound.centre) + mound.height_m;
    let min_level_m = if city.terrain.has_sea() {
        MIN_ISLAND_LEVEL_M
    } else {
        MIN_PLAIN_LEVEL_M
    };
    if !(min_level_m..=MAX_LEVEL_M).contains(&level_m) {
        return refuse(format!(
            "the ground would be {level_m:.1} m above the sea, but must be from {min_level_m} to \
             {MAX_LEVEL_M} m"
        ));
    }
    Ok(())
}

/// Whether a road stays where it is, for the sake of a railway, a bridge or a tunnel.
fn is_fixed(road: &Road) -> bool {
    road.overhead != OverheadRailway::Absent
        || road.class == RoadClass::Bridge
        || !road.structures.is_empty()
}

/// The level of each junction on a mound, once it has gone with the ground as far as it can.
fn new_levels_m(city: &City, mound: Mound) -> BTreeMap<JunctionId, f32> {
    let streets = &city.streets;
    // A hollow is worked out upside down, as a hill.
    let up = mound.height_m.signum();
    let level_of = |id: JunctionId| up * streets.junctions[id].level_m;
    let can_move = |&id: &JunctionId| {
        !streets.junctions[id]
            .arms
            .iter()
            .any(|arm: &Arm| is_fixed(&streets.roads[arm.road]))
    };
    let wanted = |id: JunctionId| {
        (
            id,
            level_of(id) + mound.rise_at(streets.junctions[id].position).abs(),
        )
    };
    let mut levels_m: BTreeMap<JunctionId, f32> = city
        .junctions_in(mound.bounds())
        .filter(can_move)
        .map(wanted)
        .collect();
    let allowed_rise_m = |road: &Road| {
        max_rise_m(road, 1.0).max((level_of(road.ends[0]) - level_of(road.ends[1])).abs())
    };
    limit_levels(streets, &mut levels_m, level_of, allowed_rise_m);
    levels_m
        .into_iter()
        .map(|(id, level_m)| (id, up * level_m))
        .collect()
}

/// For each place that a mound may concern, by its index, the ground's level under its position,
/// its view and its view from the ground.
fn place_levels_m(city: &City, mound: Mound) -> Vec<(usize, Vec3)> {
    let points_of = |place: &Place| {
        [
            place.position,
            place.view.position,
            place.view_from_ground.position,
        ]
        .map(Vec3::truncate)
    };
    let is_near = |place: &Place| {
        points_of(place)
            .iter()
            .any(|point| point.distance(mound.centre) < mound.radius_m + 4.0 * GRADING_REACH_M)
    };
    let near = city.places.indexed().filter(|(_, place)| is_near(place));
    near.map(|(index, place)| {
        (
            index,
            points_of(place)
                .map(|point| city.pavement_level_m(point))
                .into(),
        )
    })
    .collect()
}

fn lift_place(draft: &mut Draft, index: usize, rises_m: Vec3) {
    let mut place = draft.city.places[index].clone();
    place.position.z += rises_m.x;
    place.view.position.z += rises_m.y;
    place.view_from_ground.position.z += rises_m.z;
    draft.set_place(index, Some(place));
}
