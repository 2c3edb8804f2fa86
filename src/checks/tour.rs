//! The helicopter's tour: the time of a lap, and how evenly it is flown.

use super::{AxisLabels, Check, METRES_PER_KM, Plot, Prediction};
use crate::base::job::Progress;
use crate::base::polyline::Polyline;
use crate::city::TOUR_SPEED_MPS;
use crate::player::{Controls, STEP_S, STEPS_PER_SECOND};
use crate::world::{Command, World};
use glam::Vec3;

const LAP_FORMULA: &str = "A lap takes the tour's length over its speed.";
const SPEED_FORMULA: &str = "Flown by arc length, the tour has the same speed everywhere.";
/// Each is a share of what is expected.
const LAP_TOLERANCE: f64 = 0.002;
const SPEED_TOLERANCE: f64 = 0.01;
/// A lap does not count as complete until more steps than this have been flown.
const MIN_LAP_STEPS: usize = 100;
/// A lap is complete this near to its start. It is a little over half a step's flight, so that one
/// step falls within it.
const FINISH_RADIUS_M: f32 = 0.6 * TOUR_SPEED_MPS * STEP_S;
const SECONDS_PER_PLOTTED_POINT: usize = 15;

/// Puts the player on the tour. Returns the helicopter's position at each step, until it is back
/// where it began or has had twice the time of a lap.
pub async fn fly_tour(world: &mut World, progress: Progress) -> Vec<Vec3> {
    let lap_steps = world.city().tour_path().length_m() / TOUR_SPEED_MPS / STEP_S;
    world.apply(Command::Steer(Controls::default()));
    world.apply(Command::Tour { near: Vec3::ZERO });
    let mut flight: Vec<Vec3> = Vec::new();
    while (flight.len() as f32) < 2.0 * lap_steps {
        let Some(avatar) = world.current_avatar() else {
            break;
        };
        flight.push(avatar.position);
        let is_at_start = avatar.position.distance(flight[0]) < FINISH_RADIUS_M;
        if is_at_start && flight.len() > MIN_LAP_STEPS {
            break;
        }
        world.step();
        let share_done = (flight.len() as f32 / lap_steps).min(1.0);
        progress.yield_at(share_done).await;
    }
    flight
}

/// Checks the time and the speed of a lap. `flight` has the helicopter's position at each step.
pub fn check_tour(tour: &Polyline, flight: &[Vec3]) -> [Check; 2] {
    let expected_lap_s = f64::from(tour.length_m()) / f64::from(TOUR_SPEED_MPS);
    [
        check_lap_time(tour, flight, expected_lap_s),
        check_speed(flight, expected_lap_s),
    ]
}

/// Compares the time that a flight took with the expected time of a lap.
fn check_lap_time(tour: &Polyline, flight: &[Vec3], expected_lap_s: f64) -> Check {
    let prediction = Prediction {
        name: "tour lap",
        formula: LAP_FORMULA,
        expected: expected_lap_s,
        unit: "s",
    };
    let lap_s = (flight.len() - 1) as f64 / f64::from(STEPS_PER_SECOND);
    let note = format!(
        "the helicopter, once round the tour of {:.1} km",
        tour.length_m() / 1000.0
    );
    let tour_km = f64::from(tour.length_m()) / METRES_PER_KM;
    let distances = distance_by_second(flight).into_iter();
    let plot = Plot {
        axis_labels: AxisLabels {
            x: "time, s",
            y: "distance flown, km",
        },
        theory: vec![[0.0, 0.0], [expected_lap_s, tour_km]],
        points: distances.step_by(SECONDS_PER_PLOTTED_POINT).collect(),
    };
    prediction
        .compare(lap_s, LAP_TOLERANCE * expected_lap_s, note)
        .with_plot(plot)
}

/// Compares the speed in a flight's worst second with the tour's speed.
fn check_speed(flight: &[Vec3], expected_lap_s: f64) -> Check {
    let expected_mps = f64::from(TOUR_SPEED_MPS);
    let prediction = Prediction {
        name: "tour speed",
        formula: SPEED_FORMULA,
        expected: expected_mps,
        unit: "m/s",
    };
    let speeds = speed_by_second(flight);
    let error = |speed_mps: &f64| (speed_mps - expected_mps).abs();
    let worst_mps = speeds
        .iter()
        .map(|&[_, speed_mps]| speed_mps)
        .max_by(|a, b| error(a).total_cmp(&error(b)))
        .unwrap_or_default();
    let note = "the second of that lap in which it strayed furthest from its speed";
    let plot = Plot {
        axis_labels: AxisLabels {
            x: "time, s",
            y: "speed, m/s",
        },
        theory: vec![[0.0, expected_mps], [expected_lap_s, expected_mps]],
        points: speeds,
    };
    prediction
        .compare(worst_mps, SPEED_TOLERANCE * expected_mps, note)
        .with_plot(plot)
}

/// Returns `[the time at its end in seconds, the metres flown in it]` for each whole second of a
/// flight.
fn speed_by_second(flight: &[Vec3]) -> Vec<[f64; 2]> {
    const STEPS: usize = STEPS_PER_SECOND as usize;
    let seconds = flight.windows(STEPS + 1).step_by(STEPS);
    seconds
        .zip(1..)
        .map(|(positions, end_s)| [f64::from(end_s), polyline_length_m(positions)])
        .collect()
}

/// Returns `[seconds, the kilometres flown so far]` after each whole second of a flight.
fn distance_by_second(flight: &[Vec3]) -> Vec<[f64; 2]> {
    let mut total_m = 0.0;
    let mut distances = Vec::new();
    for [time_s, flown_m] in speed_by_second(flight) {
        total_m += flown_m;
        distances.push([time_s, total_m / METRES_PER_KM]);
    }
    distances
}

fn polyline_length_m(points: &[Vec3]) -> f64 {
    let segments = points.windows(2);
    segments
        .map(|ends| f64::from(ends[0].distance(ends[1])))
        .sum()
}
