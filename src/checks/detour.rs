//! On a grid, a route is |cos θ| + |sin θ| times the straight line: 4/π over uniform directions.
//!
//! Junctions lie on a lattice, so directions cannot be drawn uniformly. Instead a route is measured
//! for every lattice step, and the mean is taken over angle with the trapezoid rule.

use super::{AxisLabels, Check, Plot, Prediction};
use crate::base::random::Rng;
use crate::city::{City, JunctionId, RoadClass, Streets};
use glam::IVec2;
use std::collections::BTreeMap;
use std::f64::consts::{FRAC_PI_2, PI, SQRT_2};

const FORMULA: &str = "On a grid a route is |cos θ| + |sin θ| times the straight line, which is \
                       4/π over all directions.";
/// The longest lattice step that is tried, in avenues and streets.
const MAX_STEP: IVec2 = IVec2::new(7, 15);
/// How many random places are tried for a step, in all and for each junction of a small grid.
const MAX_ATTEMPTS: usize = 300;
const MAX_ATTEMPTS_PER_JUNCTION: usize = 10;
/// The diagonal's saving is averaged over this many trips.
const DIAGONAL_TRIPS: usize = 60;
/// Routes are summed in whole centimetres, and positions are single precision.
const ROUNDING_TOLERANCE: f64 = 0.001;
/// The check is skipped if the trapezoid rule may err by more than this.
const MAX_INTEGRATION_ERROR: f64 = 0.02;
/// The routes' directions must span a right angle to within this.
const ANGLE_EPSILON_RAD: f64 = 1e-6;

/// Which roads a route may take.
#[derive(Clone, Copy, PartialEq)]
enum AllowedRoads {
    All,
    AllButDiagonal,
}

/// One measured route.
struct RouteSample {
    /// The angle of the straight line from the streets' direction, from 0 to π/2.
    angle_rad: f64,
    /// The route's length over that of the straight line.
    detour_ratio: f64,
}

/// Returns the length of the shortest way on foot between two junctions, by A*. It is infinite if
/// there is none.
fn shortest_route_m(
    streets: &Streets,
    from: JunctionId,
    to: JunctionId,
    allowed: AllowedRoads,
) -> f64 {
    let neighbours = |&junction: &JunctionId| {
        let arms = streets.junctions[junction].arms.iter();
        arms.filter(|arm| allowed == AllowedRoads::All || arm.class != RoadClass::Diagonal)
            .map(|arm| {
                let road = &streets.roads[arm.road];
                let far_end = road.ends[1 - arm.end];
                let length_cm = (road.length_m * 100.0).round() as u64;
                (far_end, length_cm)
            })
    };
    // A little under the true centimetres, so that rounding never makes the estimate too high.
    let goal = streets.junctions[to].position;
    let estimate_cm = |&junction: &JunctionId| {
        let straight_m = streets.junctions[junction].position.distance(goal);
        (straight_m * 99.0) as u64
    };
    match pathfinding::prelude::astar(&from, neighbours, estimate_cm, |&junction| junction == to) {
        Some((_route, length_cm)) => length_cm as f64 / 100.0,
        None => f64::INFINITY,
    }
}

/// The junctions where an avenue crosses a street, by the numbers of the two.
struct JunctionGrid {
    by_cell: BTreeMap<[i32; 2], JunctionId>,
    /// The keys of `by_cell`, to draw from.
    cells: Vec<IVec2>,
}

impl JunctionGrid {
    fn new(streets: &Streets) -> Self {
        let mut by_cell = BTreeMap::new();
        for (index, junction) in streets.junctions.indexed() {
            if let Some(cell) = junction.grid_cell {
                by_cell.insert(cell.to_array(), JunctionId::new(index));
            }
        }
        let cells = by_cell.keys().map(|&cell| cell.into()).collect();
        Self { by_cell, cells }
    }

    /// Whether there is a junction at every cell from `origin` to `origin + size`, both included.
    fn is_unbroken(&self, origin: IVec2, size: IVec2) -> bool {
        offsets_up_to(size).all(|offset| self.by_cell.contains_key(&(origin + offset).to_array()))
    }

    /// Draws an unbroken rectangle of `size` cells, and returns the ends of one of its two
    /// diagonals. Returns None if no attempt finds one.
    fn pick_opposite_corners(&self, size: IVec2, rng: &mut Rng) -> Option<[JunctionId; 2]> {
        let attempts = MAX_ATTEMPTS.min(MAX_ATTEMPTS_PER_JUNCTION * self.cells.len());
        let origin = (0..attempts)
            .map(|_| rng.pick(&self.cells))
            .find(|&origin| self.is_unbroken(origin, size))?;
        let offsets = if rng.chance(0.5) {
            [IVec2::ZERO, size]
        } else {
            [IVec2::new(size.x, 0), IVec2::new(0, size.y)]
        };
        Some(offsets.map(|offset| self.by_cell[&(origin + offset).to_array()]))
    }
}

/// Iterates over the lattice points from zero to `max`, both included, column by column.
fn offsets_up_to(max: IVec2) -> impl Iterator<Item = IVec2> {
    (0..=max.x).flat_map(move |x| (0..=max.y).map(move |y| IVec2::new(x, y)))
}

/// Measures one route for each lattice step that fits in unbroken grid, and sorts them by angle.
fn sample_routes(streets: &Streets, rng: &mut Rng) -> Vec<RouteSample> {
    let grid = JunctionGrid::new(streets);
    let mut samples = Vec::new();
    for step in offsets_up_to(MAX_STEP).filter(|&step| step != IVec2::ZERO) {
        let Some([from, to]) = grid.pick_opposite_corners(step, rng) else {
            continue;
        };
        let offset = streets.junctions[to].position - streets.junctions[from].position;
        let straight = offset.abs().as_dvec2();
        let route_m = shortest_route_m(streets, from, to, AllowedRoads::AllButDiagonal);
        samples.push(RouteSample {
            angle_rad: libm::atan2(straight.y, straight.x),
            detour_ratio: route_m / straight.length(),
        });
    }
    samples.sort_by(|a, b| a.angle_rad.total_cmp(&b.angle_rad));
    samples
}

/// The mean detour ratio over a right angle of directions, by the trapezoid rule.
struct MeanOverAngle {
    detour_ratio: f64,
    /// The most that the rule may err by.
    max_error: f64,
    /// The angle from the first sample to the last.
    covered_rad: f64,
}

impl MeanOverAngle {
    /// Integrates over samples that are sorted by angle.
    fn integrate(samples: &[RouteSample]) -> Self {
        let mut area = 0.0;
        let mut max_area_error = 0.0;
        let mut covered_rad = 0.0;
        for pair in samples.windows(2) {
            let gap_rad = pair[1].angle_rad - pair[0].angle_rad;
            let mean_ratio = (pair[0].detour_ratio + pair[1].detour_ratio) / 2.0;
            area += gap_rad * mean_ratio;
            // In a gap of h, the rule errs by at most h³/12 times the greatest curvature, √2.
            max_area_error += gap_rad * gap_rad * gap_rad / 12.0 * SQRT_2;
            covered_rad += gap_rad;
        }
        Self {
            detour_ratio: area / FRAC_PI_2,
            max_error: max_area_error / FRAC_PI_2,
            covered_rad,
        }
    }
}

/// Returns the share of their length that the diagonal saves on trips between random junctions.
fn measure_diagonal_saving(streets: &Streets, rng: &mut Rng) -> f64 {
    let junctions: Vec<JunctionId> = streets.junctions.ids().collect();
    let mut with_diagonal_m = 0.0;
    let mut without_diagonal_m = 0.0;
    for _ in 0..DIAGONAL_TRIPS {
        let from = rng.pick(&junctions);
        let to = rng.pick(&junctions);
        with_diagonal_m += shortest_route_m(streets, from, to, AllowedRoads::All);
        without_diagonal_m += shortest_route_m(streets, from, to, AllowedRoads::AllButDiagonal);
    }
    1.0 - with_diagonal_m / without_diagonal_m
}

/// Compares the mean detour ratio of routes in the city's unbroken grid with 4/π.
pub fn check_detour_ratio(city: &City) -> Check {
    let prediction = Prediction {
        name: "detour ratio",
        formula: FORMULA,
        expected: 4.0 / PI,
        unit: "",
    };
    let rng = &mut city.recipe.root_seed().stream("detour check").rng(0);
    let samples = sample_routes(&city.streets, rng);
    let mean = MeanOverAngle::integrate(&samples);
    let misses_directions = mean.covered_rad < FRAC_PI_2 - ANGLE_EPSILON_RAD;
    if misses_directions || mean.max_error > MAX_INTEGRATION_ERROR {
        return prediction
            .skip("the unbroken grid is too small to hold routes in enough directions");
    }

    let route_count = samples.len();
    let saving_percent = 100.0 * measure_diagonal_saving(&city.streets, rng);
    let note = format!(
        "route over straight line, averaged over the directions of {route_count} routes in \
         unbroken grid; the diagonal shortens trips across the whole city by {saving_percent:.1}%"
    );
    prediction
        .compare(mean.detour_ratio, mean.max_error + ROUNDING_TOLERANCE, note)
        .with_plot(plot_detour_ratios(&samples))
}

/// Plots each route's detour ratio against its direction, with the curve cos θ + sin θ.
fn plot_detour_ratios(samples: &[RouteSample]) -> Plot {
    let theory = (0..=90).map(f64::from).map(|angle_deg| {
        let angle_rad = angle_deg.to_radians();
        [angle_deg, libm::cos(angle_rad) + libm::sin(angle_rad)]
    });
    let points = samples
        .iter()
        .map(|sample| [sample.angle_rad.to_degrees(), sample.detour_ratio]);
    Plot {
        axis_labels: AxisLabels {
            x: "direction from the streets, degrees",
            y: "route over straight line",
        },
        theory: theory.collect(),
        points: points.collect(),
    }
}
