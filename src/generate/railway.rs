//! The elevated railway: one line over one avenue.

use super::layout::Layout;
use crate::city::{OverheadRailway, Road, RoadClass, STREET_LEVEL_M, Streets};
use crate::derive::CityContext;

const STATION_SPACING_M: f32 = 560.0;
/// A line over fewer blocks is not worth building.
const MIN_BLOCKS: usize = 6;

/// Marks the roads that the railway runs over, if any avenue is long enough. It takes a long avenue
/// away from midtown, and keeps off the hills and the parks' edges.
pub fn route_railway(context: &CityContext, layout: &Layout, streets: &mut Streets) {
    let may_carry_track = |road: &Road| {
        road.class == RoadClass::Avenue
            && road.is_level()
            && road.level_at(0.0) == STREET_LEVEL_M
            && !layout.is_in_or_beside_park(road.midpoint())
    };
    let mut roads: Vec<&mut Road> = streets
        .roads
        .iter_mut()
        .filter(|road| may_carry_track(road))
        .collect();
    roads.sort_by_key(|road| (road.name_index, road.midpoint().y as i32));
    let midtown_x = context.midtown().position.x;
    let best_line = roads
        .chunk_by_mut(|a, b| continues_same_avenue(a, b))
        .filter(|line| line.len() >= MIN_BLOCKS)
        .max_by_key(|line| line_score(line, midtown_x));
    if let Some(line) = best_line {
        mark_track_and_stations(line);
    }
}

fn continues_same_avenue(road: &Road, next: &Road) -> bool {
    road.name_index == next.name_index && road.ends.iter().any(|end| next.ends.contains(end))
}

/// Returns a line's length in blocks, discounted if it runs close to midtown.
fn line_score(line: &[&mut Road], midtown_x: f32) -> usize {
    const WEIGHT_AT_MIDTOWN: f32 = 0.3;
    const DISTANCE_PER_WEIGHT_M: f32 = 450.0;
    let from_midtown_m = (line[0].start().x - midtown_x).abs();
    let weight = (WEIGHT_AT_MIDTOWN + from_midtown_m / DISTANCE_PER_WEIGHT_M).min(1.0);
    (line.len() as f32 * weight) as usize
}

/// Puts track over every road of a line, with a station at each end and evenly between.
fn mark_track_and_stations(line: &mut [&mut Road]) {
    for road in line.iter_mut() {
        road.overhead = OverheadRailway::Track;
    }
    let last = line.len() - 1;
    let length_m = last as f32 * line[0].length_m;
    let gaps = ((length_m / STATION_SPACING_M).round() as usize).max(1);
    for station in 0..=gaps {
        line[station * last / gaps].overhead = OverheadRailway::Station;
    }
}
