//! The trains of the elevated railway, which runs straight from south to north.

use super::service::{LineService, LineVehicleKind};
use crate::base::polyline::Polyline;
use crate::city::{City, OverheadRailway, Road, VIADUCT_DECK_LEVEL_M};
use glam::Vec2;

/// From the viaduct's middle to a track's, and from its deck to the top of the rails.
const TRACK_OFFSET_M: f32 = 1.82;
const RAIL_HEIGHT_M: f32 = 0.2;
/// The trains are half a round trip apart.
const EAST_TRACK_HEAD_START: f32 = 0.13;
const WEST_TRACK_HEAD_START: f32 = 0.63;

/// One train shuttles on each track, calling at every station. There are none without two stations.
pub(super) fn train_services(city: &City) -> Vec<LineService> {
    let stations = station_centres(city);
    let [first, .., last] = stations[..] else {
        return Vec::new();
    };
    let northbound_m = stations.iter().map(|station| station.y - first.y);
    let southbound_m = northbound_m.clone().rev().skip(1);
    let stops_m: Vec<f32> = northbound_m.chain(southbound_m).collect();
    let deck_z = VIADUCT_DECK_LEVEL_M;
    let train = |east_m: f32, head_start: f32| {
        let ends = [first, last].map(|end| (end + Vec2::X * east_m).extend(deck_z + RAIL_HEIGHT_M));
        LineService {
            kind: LineVehicleKind::Carriage,
            path: Polyline::new(ends),
            stops_m: stops_m.clone(),
            head_start,
        }
    };
    vec![
        train(TRACK_OFFSET_M, EAST_TRACK_HEAD_START),
        train(-TRACK_OFFSET_M, WEST_TRACK_HEAD_START),
    ]
}

/// The middle of each road that has a station over it, from south to north.
fn station_centres(city: &City) -> Vec<Vec2> {
    let mut roads: Vec<&Road> = city
        .streets
        .roads
        .iter()
        .filter(|road| road.overhead == OverheadRailway::Station)
        .collect();
    roads.sort_by(|one, other| one.start().y.total_cmp(&other.start().y));
    let centre = |road: &Road| road.point_at(road.span_m(0.0).middle_m(), 0.0);
    roads.into_iter().map(centre).collect()
}
