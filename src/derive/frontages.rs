//! Finds the road that each lot fronts.

use crate::city::{City, Lot, LotId, RoadId};

/// A lot's front lies no further than this behind a sidewalk.
const MAX_SETBACK_M: f32 = 9.0;
/// No road's building line is further from its middle.
const SEARCH_M: f32 = MAX_SETBACK_M + 25.0;

pub fn find_frontages(city: &mut City, lots: &[LotId]) {
    for &id in lots {
        city.lots[id].road = fronted_road(city, &city.lots[id]);
    }
}

/// The nearest road that lies on the ground just in front of a lot.
pub fn fronted_road(city: &City, lot: &Lot) -> Option<RoadId> {
    let front = lot.front_middle();
    let setback_cm = |id: RoadId| {
        let road = &city.streets.roads[id];
        let setback_m = road.line.distance_m(front) - road.building_line_m();
        let is_on_ground = road.structure_at(road.offset_of(front).along_m).is_none();
        (is_on_ground && setback_m < MAX_SETBACK_M).then_some(((100.0 * setback_m) as i32, id))
    };
    let (_, road) = city
        .roads_near(front, SEARCH_M)
        .filter_map(setback_cm)
        .min()?;
    Some(road)
}
