//! The elevated railway: one line over one avenue.

use super::Site;
use crate::city::{Overhead, Road, RoadClass, Streets};

const STATION_SPACING_M: f32 = 560.0;
/// A shorter line is not worth building.
const FEWEST_BLOCKS: usize = 6;

/// It takes a long avenue that is not the grandest, and keeps off the parks' edges.
pub fn lay(site: &Site, streets: &mut Streets, is_beside_park: impl Fn(&Road) -> bool) {
    let mut avenues: Vec<&mut Road> = streets
        .roads
        .iter_mut()
        .filter(|road| road.class == RoadClass::Avenue && !is_beside_park(road))
        .collect();
    avenues.sort_by_key(|road| (road.name, road.middle().y as i32));
    let worth = |line: &[&mut Road]| {
        let off_centre_m = (line[0].start.x - site.centres[0].position.x).abs();
        (line.len() as f32 * (0.3 + off_centre_m / 450.0).min(1.0)) as usize
    };
    let lines = avenues
        .chunk_by_mut(|a, b| a.name == b.name && a.ends.iter().any(|end| b.ends.contains(end)));
    let Some(line) = lines
        .filter(|line| line.len() >= FEWEST_BLOCKS)
        .max_by_key(|line| worth(line))
    else {
        return;
    };
    let last = line.len() - 1;
    let gaps = ((last as f32 * line[0].length_m / STATION_SPACING_M).round() as usize).max(1);
    for road in line.iter_mut() {
        road.overhead = Overhead::Track;
    }
    for station in 0..=gaps {
        line[station * last / gaps].overhead = Overhead::Station;
    }
}
