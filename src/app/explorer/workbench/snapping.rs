//! Leads the cursor on to junctions, roads, round lengths and round angles.

use crate::base::polygon::{Polygon, Rect};
use crate::city::{City, LotFrame};
use glam::Vec2;

const JUNCTION_SNAP_M: f32 = 20.0;
const ROAD_SNAP_M: f32 = 13.0;
const LENGTH_STEP_M: f32 = 10.0;
const ANGLE_STEP_DEG: f32 = 15.0;
/// A right angle pulls from this far off, and any other step from a third as far.
const RIGHT_ANGLE_SNAP_DEG: f32 = 9.0;
/// A zone is squared up with a road that is this near.
const ALIGNING_M: f32 = 120.0;
/// The zone brush covers this much around the cursor.
const BRUSH_RADIUS_M: f32 = 12.0;

/// The direction of the road that is nearest to a point, or else that of the grid.
fn direction_near(city: &City, point: Vec2, reach_m: f32) -> Vec2 {
    city.nearest_road_within(point, reach_m)
        .map_or(Vec2::X, |id| {
            let road = &city.streets.roads[id];
            road.direction_at(road.offset_of(point).along_m)
        })
}

/// Where a point of a road goes, which comes after the point `from` unless it is the first.
pub fn snap_road_point(city: &City, from: Option<Vec2>, cursor: Vec2) -> Vec2 {
    let junctions = city.junctions_in(Rect::from_centre(cursor, Vec2::splat(JUNCTION_SNAP_M)));
    let positions = junctions.map(|id| city.streets.junctions[id].position);
    if let Some(junction) = positions
        .filter(|position| position.distance(cursor) < JUNCTION_SNAP_M)
        .min_by_key(|position| position.distance(cursor) as u32)
    {
        return junction;
    }
    let point = from.map_or(cursor, |from| rounded_from(city, from, cursor));
    let Some(road) = city
        .nearest_road_within(cursor, ROAD_SNAP_M)
        .map(|id| &city.streets.roads[id])
    else {
        return if from.is_some() {
            point
        } else {
            (point / LENGTH_STEP_M).round() * LENGTH_STEP_M
        };
    };
    if road.line.distance_m(cursor) > ROAD_SNAP_M {
        return point;
    }
    let along_m = road.course.offset_of(point).along_m;
    let along_m = if from.is_some() {
        along_m
    } else {
        (along_m / LENGTH_STEP_M).round() * LENGTH_STEP_M
    };
    road.course
        .point_at(along_m.clamp(0.0, road.course.length_m()), 0.0)
}

/// A point at a round length from another, and at a round angle to the road there if it nearly is.
fn rounded_from(city: &City, from: Vec2, cursor: Vec2) -> Vec2 {
    let reference = direction_near(city, from, ROAD_SNAP_M);
    let (direction, length_m) = (cursor - from).normalize_and_length();
    let angle_deg = reference.angle_to(direction).to_degrees();
    let snapped_to = |step_deg: f32, reach_deg: f32| {
        Some((angle_deg / step_deg).round() * step_deg)
            .filter(|round_deg| (round_deg - angle_deg).abs() < reach_deg)
    };
    let angle_deg = snapped_to(90.0, RIGHT_ANGLE_SNAP_DEG)
        .or(snapped_to(ANGLE_STEP_DEG, RIGHT_ANGLE_SNAP_DEG / 3.0))
        .unwrap_or(angle_deg);
    from + Vec2::from_angle(angle_deg.to_radians()).rotate(reference)
        * (length_m / LENGTH_STEP_M).round()
        * LENGTH_STEP_M
}

/// The rectangle that the zone brush covers between two points, square to the road at the first.
pub fn brush_outline(city: &City, from: Vec2, to: Vec2) -> Polygon {
    let frame = LotFrame {
        origin: from,
        along: direction_near(city, from, ALIGNING_M),
    };
    let covered = Rect::from_corners(Vec2::ZERO, frame.to_lot(to)).grown(BRUSH_RADIUS_M);
    frame.polygon_to_grid(&covered.to_polygon())
}
