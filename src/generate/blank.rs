//! Empty land, with one road from off the map.

use crate::city::{
    City, HIGHWAY_LENGTH_M, Junction, KerbSide, Road, RoadClass, STREET_LEVEL_M, Span,
};
use crate::derive::{CityContext, shape_streets};
use glam::Vec2;

const ROAD_LENGTH_M: f32 = 1200.0;
/// On an island the road starts this far from the water.
const COAST_CLEARANCE_M: f32 = 70.0;
/// The road off the map leaves this far along it.
const EXIT_ALONG_M: f32 = 60.0;

/// Lays a road that comes from due south and ends at the origin.
pub fn lay_out_first_road(context: &CityContext, city: &mut City) {
    let south = city.compass().to_grid(Vec2::NEG_Y);
    let coast = &city.terrain.island().coast;
    let is_inland = |&along_m: &f32| coast.distance_to_outline(south * along_m) > COAST_CLEARANCE_M;
    let candidates_m = Span {
        start_m: 0.0,
        end_m: ROAD_LENGTH_M,
    }
    .steps(10.0);
    let length_m = candidates_m
        .take_while(is_inland)
        .fold(EXIT_ALONG_M, f32::max);

    let course = [south * length_m, Vec2::ZERO];
    let ends = course.map(|point| {
        city.streets
            .add_junction(Junction::new(point, STREET_LEVEL_M))
    });
    let name_index = city.streets.name_index(&context.place_name("Turnpike", 0));
    let id = city.streets.add_road(Road::new(
        RoadClass::Street,
        ends,
        &course,
        name_index,
        context.recipe,
    ));
    shape_streets(&mut city.streets);

    let road = &city.streets.roads[id];
    let leads_over_land = |side: &KerbSide| {
        coast.contains(road.point_at(EXIT_ALONG_M, side.sign() * 1.3 * HIGHWAY_LENGTH_M))
    };
    let side = KerbSide::BOTH.into_iter().find(leads_over_land);
    city.exits
        .extend(side.map(|side| road.point_at(EXIT_ALONG_M, side.sign() * road.building_line_m())));
}
