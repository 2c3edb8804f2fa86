//! Finds the road that each lot fronts.

use crate::city::{City, Lot, LotId, RoadId};
use glam::Vec2;

/// A lot's front lies no further than this behind a sidewalk.
const MAX_SETBACK_M: f32 = 9.0;
/// A generated building may stand this far back, in a yard or up a path.
pub const MAX_INHERITED_SETBACK_M: f32 = 90.0;
/// No road's building line is further from its middle.
const MAX_BUILDING_LINE_M: f32 = 25.0;

pub fn find_frontages(city: &mut City, lots: &[LotId]) {
    for &id in lots {
        city.lots[id].road = fronted_road(city, &city.lots[id]);
    }
}

/// The nearest road that lies on the ground just in front of a lot.
pub fn fronted_road(city: &City, lot: &Lot) -> Option<RoadId> {
    let max_setback_m = if lot.is_inherited {
        MAX_INHERITED_SETBACK_M
    } else {
        MAX_SETBACK_M
    };
    nearest_road(city, lot.front_middle(), max_setback_m)
}

/// Whether a new building on a lot would front a road.
pub fn is_at_kerb(city: &City, lot: &Lot) -> bool {
    nearest_road(city, lot.front_middle(), MAX_SETBACK_M).is_some()
}

fn nearest_road(city: &City, front: Vec2, max_setback_m: f32) -> Option<RoadId> {
    let setback_cm = |id: RoadId| {
        let road = &city.streets.roads[id];
        let setback_m = road.line.distance_m(front) - road.building_line_m();
        let is_on_ground = road.structure_at(road.offset_of(front).along_m).is_none();
        (is_on_ground && setback_m < max_setback_m).then_some(((100.0 * setback_m) as i32, id))
    };
    let (_, road) = city
        .roads_near(front, max_setback_m + MAX_BUILDING_LINE_M)
        .filter_map(setback_cm)
        .min()?;
    Some(road)
}
