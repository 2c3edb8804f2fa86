//! Queue discharge: the headways of a long queue as it leaves a red light, against the IDM's
//! capacity.

use super::test_track::{CarStart, TestTrack, UniformFlow, ring_road};
use super::{AxisLabels, Check, Plot, Prediction, SECONDS_PER_HOUR};
use crate::city::SignalPlan;
use crate::recipe::Parameters;
use crate::sim::TICK_S;
use std::ops::RangeInclusive;

const FORMULA: &str =
    "Vehicles leave a queue at close to the greatest flow of the fundamental diagram.";
const CAR_COUNT: usize = 60;
/// Places in the queue, counting from 1. Only far back in a queue is the flow at capacity.
pub const EARLY_CARS: RangeInclusive<usize> = 5..=20;
pub const LATE_CARS: RangeInclusive<usize> = 41..=60;
const RELATIVE_TOLERANCE: f64 = 0.02;
const RED_TICKS: u32 = 50;
/// Long enough for the slowest queue, on a ring that the first car does not get round.
const GREEN_TICKS: u32 = 6000;
const RING_M: f32 = 12_000.0;
/// The first car waits this far short of the stop line.
const FIRST_CAR_SETBACK_M: f32 = 0.5;

/// Lines cars up at a red light, and returns the time in seconds at which each one's front crosses
/// the stop line. The list is short if the queue does not clear.
pub fn measure_crossing_times_s(parameters: &Parameters) -> Vec<f64> {
    let mut network = ring_road(RING_M, parameters);
    network.signals[0] = Some(SignalPlan {
        phase_end_ticks: vec![GREEN_TICKS, GREEN_TICKS + RED_TICKS],
        offset_ticks: RED_TICKS,
        amber_ticks: 0,
        all_red_ticks: 0,
    });
    let stop_line_m = network.lanes[0].length_m;
    let spacing_m = parameters.car_length_m + parameters.standing_gap_m;
    let cars = (0..CAR_COUNT).map(|index| CarStart {
        front_m: stop_line_m - FIRST_CAR_SETBACK_M - index as f32 * spacing_m,
        speed_mps: 0.0,
    });
    let mut track = TestTrack::new(network, parameters, cars);

    let mut times_s = Vec::new();
    for tick in 1..GREEN_TICKS {
        track.run_tick();
        if let Some(ticks_ago) = ticks_since_crossing(&track, stop_line_m) {
            times_s.push(f64::from((tick as f32 - ticks_ago) * TICK_S));
        }
        if times_s.len() == CAR_COUNT {
            break;
        }
    }
    times_s
}

/// If a car's front crossed the stop line during the last tick, returns how many ticks (0 to 1) ago
/// it did so.
fn ticks_since_crossing(track: &TestTrack, stop_line_m: f32) -> Option<f32> {
    let car = track.traffic.vehicles().find(|car| {
        let previous_front_m = car.front_m - car.last_step_m;
        previous_front_m <= stop_line_m && car.front_m > stop_line_m
    })?;
    Some((car.front_m - stop_line_m) / car.last_step_m)
}

/// Returns the mean time by which each of some cars follows the one ahead. `places` counts from 1,
/// and must not include the first car.
pub fn mean_headway_s(crossing_times_s: &[f64], places: RangeInclusive<usize>) -> f64 {
    let time_at = |place: usize| crossing_times_s[place - 1];
    let elapsed_s = time_at(*places.end()) - time_at(places.start() - 1);
    elapsed_s / places.count() as f64
}

/// Compares the headway at the back of a queue with that at capacity. The cars drive by `simulated`
/// and the prediction follows `theory`; the two differ only in a test.
pub fn check_queue_discharge(simulated: &Parameters, theory: &Parameters) -> Check {
    let capacity = UniformFlow::from_parameters(theory).capacity_per_hour();
    let prediction = Prediction {
        name: "queue discharge",
        formula: FORMULA,
        expected: SECONDS_PER_HOUR / capacity,
        unit: "s between cars",
    };
    let times_s = measure_crossing_times_s(simulated);
    if times_s.len() < CAR_COUNT {
        let green_s = f64::from(GREEN_TICKS as f32 * TICK_S);
        return prediction.compare(green_s, 0.0, "the queue did not clear");
    }

    let early_headway_s = mean_headway_s(&times_s, EARLY_CARS);
    let late_headway_s = mean_headway_s(&times_s, LATE_CARS);
    let note = format!(
        "cars 41 to 60 leaving a red light, against a capacity of {capacity:.0} an hour; cars 5 to \
         20 take {early_headway_s:.3} s"
    );
    prediction
        .compare(
            late_headway_s,
            RELATIVE_TOLERANCE * prediction.expected,
            note,
        )
        .with_plot(plot_headways(&times_s, prediction.expected))
}

/// Plots each car's headway against its place in the queue, from the second car on.
fn plot_headways(crossing_times_s: &[f64], expected_s: f64) -> Plot {
    let headways_s = crossing_times_s.windows(2).map(|pair| pair[1] - pair[0]);
    Plot {
        axis_labels: AxisLabels {
            x: "place in the queue",
            y: "headway, s",
        },
        theory: vec![[2.0, expected_s], [CAR_COUNT as f64, expected_s]],
        points: headways_s
            .zip(2..)
            .map(|(headway_s, place)| [f64::from(place), headway_s])
            .collect(),
    }
}
