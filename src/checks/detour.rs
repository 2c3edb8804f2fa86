//! On a grid, a route is |cos θ| + |sin θ| times the straight line: 4/π over uniform directions.
//!
//! Junctions lie on a lattice, so directions cannot be drawn uniformly. Instead a route is measured
//! for every lattice step, and the mean is taken over angle with the trapezoid rule.

use super::{Check, Claim, Plot};
use crate::base::random::Rng;
use crate::city::{City, JunctionId, RoadClass, Streets};
use glam::IVec2;
use std::collections::BTreeMap;
use std::f64::consts::{FRAC_PI_2, PI, SQRT_2};

/// The longest step tried, in avenues and streets.
const REACH: IVec2 = IVec2::new(7, 15);
const ATTEMPTS: usize = 300;
/// The diagonal's saving is averaged over this many trips.
const TRIPS: usize = 60;
/// Routes are summed in whole centimetres, and positions are single precision.
const ROUNDING: f64 = 0.001;
/// The check is skipped if the trapezoid rule may err by more than this.
const COARSEST_RULE: f64 = 0.02;

/// The shortest way on foot between two junctions, in metres; infinite if there is none.
fn route_m(streets: &Streets, from: JunctionId, to: JunctionId, with_diagonal: bool) -> f64 {
    let exits = |&junction: &JunctionId| {
        let arms = streets.junctions[junction]
            .arms
            .iter()
            .filter(|arm| with_diagonal || arm.class != RoadClass::Diagonal);
        arms.map(|arm| {
            (
                streets.roads[arm.road].ends[1 - arm.end],
                (streets.roads[arm.road].length_m * 100.0).round() as u64,
            )
        })
    };
    // A little under the true centimetres, so that rounding never makes the estimate too high.
    let straight = |&junction: &JunctionId| {
        (streets.junctions[junction]
            .position
            .distance(streets.junctions[to].position)
            * 99.0) as u64
    };
    let route = pathfinding::prelude::astar(&from, exits, straight, |&junction| junction == to);
    route.map_or(f64::INFINITY, |(_, centimetres)| centimetres as f64 / 100.0)
}

/// The direction and the detour ratio of a route for each step that fits in unbroken grid.
fn samples(streets: &Streets, rng: &mut Rng) -> Vec<[f64; 2]> {
    let numbered = streets.junctions.iter().enumerate();
    let lattice: BTreeMap<[i32; 2], JunctionId> = numbered
        .filter_map(|(index, junction)| Some((junction.cell?.into(), JunctionId::new(index))))
        .collect();
    let cells: Vec<IVec2> = lattice.keys().map(|&cell| cell.into()).collect();
    let within =
        |step: IVec2| (0..=step.x).flat_map(move |x| (0..=step.y).map(move |y| IVec2::new(x, y)));
    let mut sample = |step: IVec2| {
        let fits = |corner: &IVec2| {
            within(step).all(|offset| lattice.contains_key(&(corner + offset).to_array()))
        };
        let corner = (0..ATTEMPTS.min(10 * cells.len()))
            .map(|_| rng.pick(&cells))
            .find(fits)?;
        let ends = if rng.chance(0.5) {
            [IVec2::ZERO, step]
        } else {
            [step * IVec2::X, step * IVec2::Y]
        };
        let [from, to] = ends.map(|end| lattice[&(corner + end).to_array()]);
        let line = (streets.junctions[to].position - streets.junctions[from].position)
            .abs()
            .as_dvec2();
        Some([
            libm::atan2(line.y, line.x),
            route_m(streets, from, to, false) / line.length(),
        ])
    };
    within(REACH).skip(1).filter_map(&mut sample).collect()
}

/// The share of their length that the diagonal saves on trips between any two junctions.
fn diagonal_saving(streets: &Streets, rng: &mut Rng) -> f64 {
    let mut with = 0.0;
    let mut without = 0.0;
    for _ in 0..TRIPS {
        let [from, to] = [(); 2].map(|()| JunctionId::new(rng.below(streets.junctions.len())));
        with += route_m(streets, from, to, true);
        without += route_m(streets, from, to, false);
    }
    1.0 - with / without
}

pub fn check(city: &City) -> Check {
    let claim = Claim {
        name: "detour ratio",
        expected: 4.0 / PI,
        unit: "",
    };
    let rng = &mut city.recipe.root_seed().stream("detour check").rng(0);
    let mut points = samples(&city.streets, rng);
    points.sort_by(|a, b| a[0].total_cmp(&b[0]));
    let gaps = points
        .windows(2)
        .map(|pair| (pair[1][0] - pair[0][0], (pair[0][1] + pair[1][1]) / 2.0));
    // The rule errs by at most h³/12 times the greatest curvature, √2, in each gap of h.
    let rule_error = gaps
        .clone()
        .map(|(gap, _)| gap * gap * gap / 12.0 * SQRT_2)
        .sum::<f64>()
        / FRAC_PI_2;
    if gaps.clone().map(|(gap, _)| gap).sum::<f64>() < FRAC_PI_2 - 1e-6
        || rule_error > COARSEST_RULE
    {
        return claim.skip("the unbroken grid is too small to hold routes in enough directions");
    }
    let mean = gaps.map(|(gap, ratio)| gap * ratio).sum::<f64>() / FRAC_PI_2;
    let note = format!(
        "route over straight line, averaged over the directions of {} routes in unbroken grid; the diagonal shortens trips across the whole city by {:.1}%",
        points.len(),
        100.0 * diagonal_saving(&city.streets, rng)
    );
    let curve = (0..=90).map(f64::from).map(|degrees| {
        [
            degrees,
            libm::cos(degrees.to_radians()) + libm::sin(degrees.to_radians()),
        ]
    });
    let plot = Plot {
        axes: [
            "direction from the streets, degrees",
            "route over straight line",
        ],
        theory: curve.collect(),
        points: points
            .iter()
            .map(|&[angle, ratio]| [angle.to_degrees(), ratio])
            .collect(),
    };
    claim.judge(mean, rule_error + ROUNDING, note).plotted(plot)
}
