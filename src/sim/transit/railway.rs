//! The trains of the elevated railway, which runs straight from south to north. One shuttles on each
//! track, and calls at the platforms on its own side.

use super::shuttles::Shuttle;
use super::stops::{Access, DOORSTEP_M, Stop};
use crate::base::polyline::Polyline;
use crate::city::{
    CabinKind, City, OverheadRailway, PLATFORM_LEVEL_M, Road, TRACK_OFFSET_M, VIADUCT_DECK_LEVEL_M,
};
use glam::{Vec2, Vec3};

const RAIL_HEIGHT_M: f32 = 0.2;
/// From the viaduct's middle to the front row of those who wait, and to the way behind them.
const WAITING_LINE_M: f32 = 4.7;
const BACK_OF_PLATFORM_M: f32 = 6.5;

/// Each train, with its platforms from south to north. There are none without two stations.
pub(super) fn trains(city: &City) -> Vec<(Shuttle, Vec<Stop>)> {
    let roads = city.streets.roads.iter();
    let mut stations: Vec<&Road> = roads
        .filter(|road| road.overhead == OverheadRailway::Station)
        .collect();
    stations.sort_by(|one, other| one.start().y.total_cmp(&other.start().y));
    let [first, .., last] = stations[..] else {
        return Vec::new();
    };
    let train = |east_sign: f32| {
        let on_track = |road: &Road| {
            (centre_of(road) + Vec2::X * east_sign * TRACK_OFFSET_M)
                .extend(VIADUCT_DECK_LEVEL_M + RAIL_HEIGHT_M)
        };
        let shuttle = Shuttle {
            cabin: CabinKind::Train,
            path: Polyline::new([first, last].map(on_track)),
            stops_m: stations
                .iter()
                .map(|road| centre_of(road).y - centre_of(first).y)
                .collect(),
            // The two are half a round trip apart.
            head_start: 0.38 + 0.25 * east_sign,
        };
        (
            shuttle,
            stations
                .iter()
                .map(|road| platform(city, road, east_sign))
                .collect(),
        )
    };
    vec![train(1.0), train(-1.0)]
}

fn centre_of(station: &Road) -> Vec2 {
    station.point_at(station.span_m(0.0).middle_m(), 0.0)
}

fn platform(city: &City, road: &Road, east_sign: f32) -> Stop {
    const HALF_WAITING_LINE_M: f32 = 19.0;
    let cabin = CabinKind::Train.cabin();
    let centre = centre_of(road);
    let on_platform = |north_m: f32, out_m: f32| {
        (centre + Vec2::new(east_sign * out_m, north_m)).extend(PLATFORM_LEVEL_M)
    };
    let side = road.heading().perp().x.signum() * east_sign;
    let access = city.station_stairs(road, side).and_then(|stairs| {
        let [foot, head] = stairs.stair_ends();
        let before_foot = foot - (stairs.facing * 0.25).extend(0.0);
        let landing = stairs.stair_landing();
        let through_railing = on_platform(landing.y - centre.y, BACK_OF_PLATFORM_M);
        Access::through(city, &[before_foot, head, landing, through_railing])
    });
    let doorstep_m = TRACK_OFFSET_M + cabin.half_size.y + DOORSTEP_M;
    let doorway = |&x: &f32| [WAITING_LINE_M, doorstep_m].map(|out_m| on_platform(x, out_m));
    let half_length_m = HALF_WAITING_LINE_M.min(road.platform_span().length_m() / 2.0 - 1.0);
    let position: Vec3 = on_platform(0.0, BACK_OF_PLATFORM_M);
    Stop {
        name: format!("{} station", city.streets.station_name(road)),
        position,
        facing: Vec2::NEG_X * east_sign,
        lane: None,
        waiting_line: [-half_length_m, half_length_m]
            .map(|north_m| on_platform(north_m, WAITING_LINE_M)),
        waiting_rows: 2,
        doorways: cabin
            .doors_x
            .iter()
            .filter(|x| access.is_some() && x.abs() < half_length_m)
            .map(doorway)
            .collect(),
        access,
    }
}
