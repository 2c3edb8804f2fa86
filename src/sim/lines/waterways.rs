//! The fairway of each river, and the ferry and the boats that follow it.

use super::service::{LineService, LineVehicleKind};
use crate::base::math::{lerp, smoothstep};
use crate::base::polyline::Polyline;
use crate::city::{City, Pier, PierKind};
use glam::Vec2;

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
const BOAT_SPACING_M: f32 = 1700.0;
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
pub(super) fn fairway(city: &City, river: River) -> Vec<Vec2> {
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

/// The unit vector in which a pier leaves the coast.
fn seaward(pier: &Pier) -> Vec2 {
    (pier.centre_line[1] - pier.centre_line[0]).normalize()
}

/// The index of the land that a pier stands out from.
fn land_of_pier(city: &City, pier: &Pier) -> usize {
    let ashore = pier.centre_line[0] - seaward(pier);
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

/// A ferry's berth, and two points of the straight run out from it.
struct FerryLanding {
    berth: Vec2,
    run_out: [Vec2; 2],
}

impl FerryLanding {
    /// The landing beside the head of a land's ferry pier that points east, for a `seaward_sign` of
    /// 1, or west, for -1.
    fn find(city: &City, land: usize, seaward_sign: f32) -> Option<Self> {
        const BACK_FROM_HEAD_M: f32 = 14.0;
        const SOUTH_OF_PIER_M: f32 = 13.5;
        const RUN_OUT_M: [f32; 2] = [30.0, 55.0];
        let mut ferry_piers = city
            .terrain
            .piers
            .iter()
            .filter(|pier| pier.kind == PierKind::Ferry);
        let pier = ferry_piers.find(|pier| {
            land_of_pier(city, pier) == land && seaward(pier).x * seaward_sign > 0.0
        })?;
        let head = pier.centre_line[pier.centre_line.len() - 1];
        let berth = head - seaward(pier) * BACK_FROM_HEAD_M - Vec2::Y * SOUTH_OF_PIER_M;
        Some(Self {
            berth,
            run_out: RUN_OUT_M.map(|out_m| berth + seaward(pier) * out_m),
        })
    }
}

/// The ferry that shuttles between the island's pier on a river and the town's, if both have one.
/// It has a bow at each end.
pub(super) fn ferry_service(city: &City, river: River, fairway: &[Vec2]) -> Option<LineService> {
    let sign = river.outward_sign();
    let mut landings = [
        FerryLanding::find(city, ISLAND, sign)?,
        FerryLanding::find(city, river.town(), -sign)?,
    ];
    landings.sort_by(|one, other| one.berth.y.total_cmp(&other.berth.y));
    let [south, north] = landings;

    let mut points = vec![south.berth];
    points.extend(south.run_out);
    points.extend(ferry_line_along(fairway, south.berth.y, north.berth.y));
    points.extend(north.run_out.into_iter().rev());
    points.push(north.berth);
    let path = smoothed_path(points);
    Some(LineService {
        kind: LineVehicleKind::Ferry,
        stops_m: vec![0.0, path.length_m(), 0.0],
        path,
        head_start: 0.2 + 0.4 * river.index() as f32,
    })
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

/// Launches and yachts by turns, evenly spaced on a loop that goes up the east side of a fairway
/// and comes down the west.
pub(super) fn boat_services(fairway: &[Vec2]) -> Vec<LineService> {
    let offset = Vec2::X * BOAT_OFFSET_M;
    let halfway = fairway.len() / 2;
    let mut points: Vec<Vec2> = fairway[halfway..]
        .iter()
        .map(|&point| point + offset)
        .collect();
    points.extend(fairway.iter().rev().map(|&point| point - offset));
    points.extend(fairway[..=halfway].iter().map(|&point| point + offset));
    let path = smoothed_path(points);
    let count = (path.length_m() / BOAT_SPACING_M).ceil() as usize;
    let boat = |index: usize| LineService {
        kind: if index.is_multiple_of(2) {
            LineVehicleKind::Launch
        } else {
            LineVehicleKind::Yacht
        },
        path: path.clone(),
        stops_m: vec![0.0, path.length_m()],
        head_start: index as f32 / count as f32,
    };
    (0..count).map(boat).collect()
}
