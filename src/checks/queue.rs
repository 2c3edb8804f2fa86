//! Queue discharge: the headways of a long queue as it leaves a red light, against the IDM's capacity.

use super::test_track::{TestTrack, UniformFlow};
use super::{Check, Claim, Plot};
use crate::city::{Network, SignalPlan};
use crate::recipe::Parameters;
use crate::sim::TICK_S;
use std::ops::RangeInclusive;

const CARS: usize = 60;
/// Counting from 1. Only far back in a queue is the flow at capacity.
pub const EARLY: RangeInclusive<usize> = 5..=20;
pub const LATE: RangeInclusive<usize> = 41..=60;
const TOLERANCE: f64 = 0.02;
const RED_TICKS: u32 = 50;
/// Long enough for the slowest queue, on a ring that the first car does not get round.
const GREEN_TICKS: u32 = 6000;
const RING_M: f32 = 12_000.0;

/// When each car's front crosses the stop line, in seconds.
pub fn crossing_times(parameters: &Parameters) -> Vec<f64> {
    let mut network = Network::ring(RING_M, parameters.avenue_speed_kmh / 3.6);
    let phase_ends = vec![GREEN_TICKS, GREEN_TICKS + RED_TICKS];
    network.signals[0] = Some(SignalPlan {
        phase_ends,
        offset: RED_TICKS,
        amber: 0,
        all_red: 0,
    });
    let line_m = network.lanes[0].length_m;
    let spacing_m = parameters.car_length_m + parameters.standing_gap_m;
    let mut track = TestTrack::new(
        network,
        parameters,
        (0..CARS).map(|car| (line_m - 0.5 - car as f32 * spacing_m, 0.0)),
    );
    let mut times = Vec::new();
    for tick in 1..GREEN_TICKS {
        track.step();
        let crossing = track
            .traffic
            .vehicles()
            .find(|car| car.front_m > line_m && car.front_m - car.stride_m <= line_m);
        times.extend(
            crossing.map(|car| {
                f64::from((tick as f32 - (car.front_m - line_m) / car.stride_m) * TICK_S)
            }),
        );
        if times.len() == CARS {
            break;
        }
    }
    times
}

/// The mean time between the cars of a range.
pub fn mean_headway_s(times: &[f64], cars: RangeInclusive<usize>) -> f64 {
    (times[cars.end() - 1] - times[cars.start() - 2]) / cars.count() as f64
}

/// Drives with `driven` and predicts with `theory`; they differ only in a test.
pub fn check(driven: &Parameters, theory: &Parameters) -> Check {
    let capacity = UniformFlow::of(theory)
        .diagram()
        .iter()
        .map(|&[_, flow]| flow)
        .fold(0.0, f64::max);
    let claim = Claim {
        name: "queue discharge",
        expected: 3600.0 / capacity,
        unit: "s between cars",
    };
    let times = crossing_times(driven);
    if times.len() < CARS {
        return claim.judge(
            f64::from(GREEN_TICKS as f32 * TICK_S),
            0.0,
            "the queue did not clear",
        );
    }
    let note = format!(
        "cars 41 to 60 leaving a red light, against a capacity of {capacity:.0} an hour; cars 5 to 20 take {:.3} s",
        mean_headway_s(&times, EARLY)
    );
    let points = times
        .windows(2)
        .zip(2..)
        .map(|(pair, car)| [f64::from(car), pair[1] - pair[0]])
        .collect();
    let plot = Plot {
        axes: ["place in the queue", "headway, s"],
        theory: [2.0, CARS as f64].map(|car| [car, claim.expected]).into(),
        points,
    };
    claim
        .judge(
            mean_headway_s(&times, LATE),
            TOLERANCE * claim.expected,
            note,
        )
        .plotted(plot)
}
