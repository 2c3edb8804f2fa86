//! Where roads leave the map: one to the west and one to the east, from the outermost streets.

use super::sides::ShoreSide;
use crate::base::polygon::Rect;
use crate::base::polyline::{distance_to_segment, segment_crossing};
use crate::city::{City, HIGHWAY_LENGTH_M, KerbSide, Land, RoadClass};
use crate::derive::exit_site;
use glam::Vec2;

/// Gives a city an exit on each side, behind the town there if it has one.
pub fn choose_exits(city: &mut City) {
    for side in ShoreSide::BOTH {
        let exit = choose_exit(city, side);
        city.exits.extend(exit);
    }
}

/// Returns a free point of the drive on one side, near the middle, where it runs most nearly north.
fn choose_exit(city: &City, side: ShoreSide) -> Option<Vec2> {
    const SLANT_PENALTY_M: f32 = 1500.0;
    let lands = &city.terrain.lands;
    let land = lands.get(1 + side.index()).unwrap_or(&lands[0]);
    let outward = Vec2::X * side.sign();
    let middle_y = land.coast.bounds().centre().y;
    let drives = city
        .streets
        .roads
        .iter()
        .filter(|road| road.class == RoadClass::Shore);
    let candidates = drives.filter_map(|road| {
        let left = road.direction_at(road.length_m / 2.0).perp();
        let exit = exit_site(
            road,
            KerbSide::of_offset(left.dot(outward)),
            city.recipe.choices.traffic_side(),
        )?;
        let penalty_m = (exit.y - middle_y).abs() + SLANT_PENALTY_M * left.y.abs();
        (land.coast.contains(exit) && is_outermost(city, land, exit, outward))
            .then_some((exit, penalty_m))
    });
    let (exit, _) = candidates.min_by(|(_, a), (_, b)| a.total_cmp(b))?;
    Some(exit)
}

/// Whether no road of the same land lies further out than a point.
fn is_outermost(city: &City, land: &Land, point: Vec2, outward: Vec2) -> bool {
    let ray = (point, point + outward * land.coast.bounds().size().x);
    let ahead = city.roads_in(Rect::from_corners(ray.0, ray.1));
    let mut segments = ahead.flat_map(|id| city.streets.roads[id].line.segments());
    !segments.any(|segment| segment_crossing(ray, segment).is_some())
}

/// Whether a point is on or beside one of the roads that leave the map.
pub fn is_by_exit(city: &City, point: Vec2) -> bool {
    const HALF_WIDTH_M: f32 = 16.0;
    const TUNNEL_M: f32 = 40.0;
    let length_m = HIGHWAY_LENGTH_M + TUNNEL_M;
    city.exits
        .iter()
        .filter(|exit| exit.distance(point) < length_m + HALF_WIDTH_M)
        .any(|&exit| {
            let Some(road) = city
                .nearest_road_within(exit, 1.0)
                .map(|id| &city.streets.roads[id])
            else {
                return false;
            };
            let outward = (exit - road.point_at(road.offset_of(exit).along_m, 0.0)).normalize();
            distance_to_segment(point, exit, exit + outward * length_m) < HALF_WIDTH_M
        })
}
