//! The fairway of each river, and the ways of the ferry and the boats that follow it.

use super::shuttles::Shuttle;
use super::stops::{Access, Stop};
use crate::base::math::{lerp, smoothstep};
use crate::base::polyline::Polyline;
use crate::city::{CabinKind, City, Pier, PierKind};
use glam::{Vec2, Vec3};

/// The island's index among the lands.
const ISLAND: usize = 0;
/// Between the points of a fairway.
const FAIRWAY_STEP_M: f32 = 60.0;
/// The fairway keeps clear of the shores and piers within this distance up and down the river.
const LOOKOUT_M: f32 = 150.0;
/// It is lined up with a bridge's main span within the first distance, and starts to bend that way
/// at the second.
const LINED_UP_M: f32 = 130.0;
const START_OF_BEND_M: f32 = 420.0;
/// From the fairway to the line of the ferries, and to that of the boats, which have a side for
/// each direction.
const FERRY_OFFSET_M: f32 = 8.0;
const BOAT_OFFSET_M: f32 = 24.0;
/// A ferry follows the fairway only this far or further, up or down the river, from both its
/// berths.
const FERRY_TURNING_ROOM_M: f32 = 90.0;

/// The river on one side of the island.
#[derive(Clone, Copy)]
pub(super) enum River {
    West,
    East,
}

impl River {
    /// Those that a city has.
    pub fn of_city(city: &City) -> impl Iterator<Item = Self> {
        [Self::West, Self::East]
            .into_iter()
            .filter(|_| city.terrain.is_island())
    }

    /// Its index in a pair that is kept from west to east.
    fn index(self) -> usize {
        self as usize
    }

    /// The index, among the lands, of the town across it.
    fn town(self) -> usize {
        1 + self.index()
    }

    /// The sign of x on the way from the island across it.
    fn outward_sign(self) -> f32 {
        match self {
            Self::West => -1.0,
            Self::East => 1.0,
        }
    }
}

/// Points along the middle of a river from south to north, bent to pass under the crest of each
/// bridge.
fn fairway(city: &City, river: River) -> Vec<Vec2> {
    let bounds = city.terrain.island_bounds;
    let main_spans = main_span_centres(city);
    let last_step = (bounds.size().y / FAIRWAY_STEP_M) as u32;
    (0..=last_step)
        .map(|step| bounds.min.y + step as f32 * FAIRWAY_STEP_M)
        .map(|y| fairway_point(city, river, y, &main_spans))
        .collect()
}

/// The point midway between the main piers of each bridge.
fn main_span_centres(city: &City) -> Vec<Vec2> {
    city.bridges
        .iter()
        .map(|bridge| {
            let road = &city.streets.roads[bridge.road];
            let middle_m = bridge.main_piers_m(road).middle_m();
            road.point_at(middle_m, 0.0)
        })
        .collect()
}

/// The middle of a river's open water at `y`, drawn towards the nearest of its bridges' main spans.
fn fairway_point(city: &City, river: River, y: f32, main_spans: &[Vec2]) -> Vec2 {
    let mainland = &city.terrain.mainland;
    let sign = river.outward_sign();
    // These distances are x times that sign, so they grow from the island towards the town.
    let shore_distances_m = |land: usize| {
        shore_points(city, land)
            .filter(move |point| (point.y - y).abs() < LOOKOUT_M)
            .map(move |point| sign * point.x)
    };
    let bank_m = sign * mainland.bank_xs_at(y).both()[river.index()];
    let town_side_m = shore_distances_m(river.town()).fold(bank_m, f32::min);
    let island_side_m =
        shore_distances_m(ISLAND).fold(town_side_m - mainland.river_width_m, f32::max);
    let middle = Vec2::new(sign * (island_side_m + town_side_m) / 2.0, y);

    let width_m = town_side_m - island_side_m;
    let nearest_span = main_spans
        .iter()
        .filter(|span| (span.x - middle.x).abs() < width_m)
        .min_by_key(|span| (span.y - y).abs() as u32);
    let Some(span) = nearest_span else {
        return middle;
    };
    let freedom = smoothstep(LINED_UP_M, START_OF_BEND_M, (span.y - y).abs());
    middle.with_x(lerp(span.x, middle.x, freedom))
}

/// The vertices of a land's coast, and of the outlines of its piers.
fn shore_points(city: &City, land: usize) -> impl Iterator<Item = &Vec2> {
    let piers = city
        .terrain
        .piers
        .iter()
        .filter(move |pier| land_of_pier(city, pier) == land);
    let coast = &city.terrain.lands[land].coast;
    coast
        .vertices
        .iter()
        .chain(piers.flat_map(|pier| &pier.outline.vertices))
}

/// The index of the land that a pier stands out from.
fn land_of_pier(city: &City, pier: &Pier) -> usize {
    let ashore = pier.centre_line[0] - pier.seaward();
    city.terrain
        .lands
        .iter()
        .position(|land| land.coast.contains(ashore))
        .unwrap_or(ISLAND)
}

/// A path at sea level through a polyline's two ends, with its corners rounded by Chaikin's
/// algorithm.
fn smoothed_path(mut points: Vec<Vec2>) -> Polyline {
    const PASSES: usize = 3;
    const MIN_SPACING_M: f32 = 0.5;
    for _ in 0..PASSES {
        let mut rounded = vec![points[0]];
        for pair in points.windows(2) {
            rounded.extend([0.25, 0.75].map(|share| pair[0].lerp(pair[1], share)));
        }
        rounded.push(points[points.len() - 1]);
        points = rounded;
    }
    points.dedup_by(|one, other| one.distance(*other) < MIN_SPACING_M);
    Polyline::new(points.into_iter().map(|point| point.extend(0.0)))
}

/// A land's ferry pier that points east, for a `seaward_sign` of 1, or west, for -1.
fn ferry_pier(city: &City, land: usize, seaward_sign: f32) -> Option<&Pier> {
    city.terrain.piers.iter().find(|pier| {
        pier.kind == PierKind::Ferry
            && land_of_pier(city, pier) == land
            && pier.seaward().x * seaward_sign > 0.0
    })
}

/// A ferry's berth, and two points of the straight run out from it.
fn way_from_berth(pier: &Pier) -> [Vec2; 3] {
    [0.0, 42.0, 66.0].map(|out_m| pier.ferry_berth() + pier.seaward() * out_m)
}

fn landing(city: &City, pier: &Pier) -> Stop {
    const BEHIND_BENCHES_M: f32 = 2.7;
    let gate = pier.ferry_gate();
    let on_pier =
        |out_m: f32, in_m: f32| gate + (pier.seaward() * out_m).extend(0.0) + Vec3::Y * in_m;
    let root = pier.centre_line[0];
    let places = city.places.iter();
    let named = places
        .filter(|place| pier.outline.distance_outside(place.position.truncate()) < 5.0)
        .find(|place| place.name.ends_with("Landing"));
    let district = &city.district_at(root).name;
    Stop {
        name: named.map_or_else(|| format!("{district} Landing"), |place| place.name.clone()),
        position: on_pier(1.4, 0.4),
        facing: Vec2::NEG_Y,
        lane: None,
        access: Access::through(city, &[on_pier(-4.0, 2.6)]),
        waiting_line: [
            on_pier(-16.0, BEHIND_BENCHES_M),
            on_pier(-1.5, BEHIND_BENCHES_M),
        ],
        waiting_rows: 3,
        doorways: vec![[on_pier(0.0, BEHIND_BENCHES_M), on_pier(0.0, 0.3)]],
    }
}

/// The ferry that shuttles between the island's pier on a river and the town's, if both have one,
/// with its two landings. It has a bow at each end.
pub(super) fn ferry(city: &City, river: River) -> Option<(Shuttle, Vec<Stop>)> {
    let sign = river.outward_sign();
    let mut piers = [
        ferry_pier(city, ISLAND, sign)?,
        ferry_pier(city, river.town(), -sign)?,
    ];
    piers.sort_by(|one, other| one.ferry_berth().y.total_cmp(&other.ferry_berth().y));
    let [south, north] = piers.map(way_from_berth);

    let mut points = Vec::from(south);
    points.extend(ferry_line_along(
        &fairway(city, river),
        south[0].y,
        north[0].y,
    ));
    points.extend(north.into_iter().rev());
    let path = smoothed_path(points);
    let shuttle = Shuttle {
        cabin: CabinKind::Ferry,
        stops_m: vec![0.0, path.length_m()],
        path,
        head_start: 0.2 + 0.4 * river.index() as f32,
    };
    Some((shuttle, piers.map(|pier| landing(city, pier)).into()))
}

/// The ferry's line beside a fairway, from abreast of one berth to abreast of the other. It is
/// empty if the berths are so nearly opposite that the ferry goes straight across.
fn ferry_line_along(fairway: &[Vec2], south_y: f32, north_y: f32) -> Vec<Vec2> {
    let abreast_of = |y: f32| {
        let nearest = fairway
            .iter()
            .min_by_key(|point| (point.y - y).abs() as u32)?;
        Some(nearest.with_y(y))
    };
    let clear_of_berths = south_y + FERRY_TURNING_ROOM_M..north_y - FERRY_TURNING_ROOM_M;
    let between: Vec<Vec2> = fairway
        .iter()
        .copied()
        .filter(|point| clear_of_berths.contains(&point.y))
        .collect();
    if between.is_empty() {
        return between;
    }
    let on_fairway = abreast_of(south_y)
        .into_iter()
        .chain(between)
        .chain(abreast_of(north_y));
    on_fairway
        .map(|point| point + Vec2::X * FERRY_OFFSET_M)
        .collect()
}

/// The loop of the launches and yachts, which goes up the east side of a fairway and comes down the
/// west.
pub(super) fn boat_path(city: &City, river: River) -> Polyline {
    let fairway = fairway(city, river);
    let offset = Vec2::X * BOAT_OFFSET_M;
    let halfway = fairway.len() / 2;
    let mut points: Vec<Vec2> = fairway[halfway..]
        .iter()
        .map(|&point| point + offset)
        .collect();
    points.extend(fairway.iter().rev().map(|&point| point - offset));
    points.extend(fairway[..=halfway].iter().map(|&point| point + offset));
    smoothed_path(points)
}
