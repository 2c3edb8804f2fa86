//! The onset of stop-and-go waves: the acceleration below which a ripple on a ring grows, against
//! the linear criterion for string stability.

use super::statistics::{bisect, middle_of};
use super::test_track::{TestTrack, UniformFlow};
use super::{AxisLabels, Check, Plot, Prediction};
use crate::base::job::Progress;
use crate::base::math::sin;
use crate::recipe::Parameters;
use glam::Vec2;
use std::f32::consts::TAU;
use std::ops::Range;

const FORMULA: &str = "A small disturbance grows into a wave when drivers answer a change of gap \
                       more keenly than they damp a change of speed.";
/// The ring is filled to the density at which its speed is this share of the limit.
const SPEED_SHARE: f64 = 0.4;
/// The furthest that the ripple moves a car from its even place.
const RIPPLE_AMPLITUDE_M: f32 = 1.5;
/// The time for everything but the ripple to die away.
const SETTLING_S: u32 = 40;
/// The time after that, over which the ripple grows or shrinks.
const GROWTH_S: u32 = 120;
/// The values of the IDM's acceleration that are searched.
const SEARCH_RANGE_MPS2: Range<f64> = 0.2..3.4;
/// The check is skipped if the predicted onset is not at least this far inside that range.
const SEARCH_MARGIN_MPS2: f64 = 0.1;
/// How often the range is halved for the prediction, and for the far slower measurement.
const THEORY_BISECTIONS: u32 = 40;
const MEASURED_BISECTIONS: u32 = 9;
/// The tolerance is the sum of these two.
const RELATIVE_TOLERANCE: f64 = 0.03;
const ABSOLUTE_TOLERANCE_MPS2: f64 = 0.01;

/// Whether uniform flow at a speed damps small disturbances, given the IDM's acceleration a and
/// comfortable braking b.
///
/// It does if f_s ≤ f_v²/2 + f_v f_Δv. These are the partial derivatives of a driver's acceleration
/// by the gap s, the speed v and the rate of approach Δv.
fn is_string_stable(
    flow: &UniformFlow,
    speed_mps: f64,
    acceleration_mps2: f64,
    braking_mps2: f64,
) -> bool {
    // The IDM's usual symbols.
    let a = acceleration_mps2;
    let b = braking_mps2;
    let v = speed_mps;
    let v0 = flow.desired_speed_mps;
    let s = flow.equilibrium_gap_m(v);
    let s_star = flow.desired_gap_m(v);

    let by_gap = 2.0 * a * s_star * s_star / (s * s * s);
    let free_road_term = 4.0 * v * v * v / (v0 * v0 * v0 * v0);
    let interaction_term = 2.0 * s_star * flow.headway_s / (s * s);
    let by_speed = -a * (free_road_term + interaction_term);
    let by_approach = -a * s_star * v / (s * s * (a * b).sqrt());
    by_gap <= by_speed * by_speed / 2.0 + by_speed * by_approach
}

/// Disturbs uniform flow on a ring of 1 km with a sine wave as long as the ring, and returns the
/// factor by which that ripple grows over [`GROWTH_S`].
fn measure_ripple_growth(parameters: &Parameters, car_count: usize, speed_mps: f32) -> f64 {
    let nudge_m = |index: usize| RIPPLE_AMPLITUDE_M * sin(TAU * index as f32 / car_count as f32);
    let mut track = TestTrack::kilometre_ring(parameters, car_count, speed_mps, nudge_m);
    let ids = track.traffic.vehicles().map(|car| car.id.0);
    let first_id = ids.min().unwrap_or_default();
    // The size of the first Fourier component of the cars' speeds, taken in their starting order.
    let ripple_size = |track: &TestTrack| {
        let phasors = track.traffic.vehicles().map(|car| {
            let phase_rad = TAU * (car.id.0 - first_id) as f32 / car_count as f32;
            Vec2::from_angle(phase_rad) * (car.speed_mps - speed_mps)
        });
        phasors.sum::<Vec2>().length()
    };

    track.run_seconds(SETTLING_S);
    let size_before = ripple_size(&track);
    track.run_seconds(GROWTH_S);
    let size_after = ripple_size(&track);
    (size_after / size_before).into()
}

/// The result of searching for the acceleration below which a ripple grows.
struct OnsetSearch {
    onset_mps2: f64,
    /// The `[acceleration, growth factor]` of each run.
    trials: Vec<[f64; 2]>,
}

/// Bisects for the onset of waves, with a run on the ring for each acceleration that is tried.
async fn search_for_onset(
    parameters: &Parameters,
    car_count: usize,
    speed_mps: f32,
    progress: Progress,
) -> OnsetSearch {
    let mut range = SEARCH_RANGE_MPS2;
    let mut trials = Vec::new();
    for iteration in 0..MEASURED_BISECTIONS {
        let acceleration_mps2 = middle_of(&range);
        let trial_parameters = Parameters {
            acceleration_mps2: acceleration_mps2 as f32,
            ..*parameters
        };
        let growth = measure_ripple_growth(&trial_parameters, car_count, speed_mps);
        if growth <= 1.0 {
            range.end = acceleration_mps2;
        } else {
            range.start = acceleration_mps2;
        }
        trials.push([acceleration_mps2, growth]);
        let share_done = iteration as f32 / MEASURED_BISECTIONS as f32;
        progress.yield_at(share_done).await;
    }
    OnsetSearch {
        onset_mps2: middle_of(&range),
        trials,
    }
}

/// Compares the acceleration below which waves form with the one at which string stability is lost.
/// The cars drive by `simulated` and the prediction follows `theory`; the two differ only in a
/// test.
pub async fn check_wave_onset(
    simulated: &Parameters,
    theory: &Parameters,
    progress: Progress,
) -> Check {
    let flow = UniformFlow::from_parameters(theory);
    let cars_per_km = flow
        .density_per_km(SPEED_SHARE * flow.desired_speed_mps)
        .round();
    let speed_mps = flow.speed_mps(cars_per_km);
    let expected_mps2 = bisect(SEARCH_RANGE_MPS2, THEORY_BISECTIONS, |acceleration_mps2| {
        !is_string_stable(
            &flow,
            speed_mps,
            acceleration_mps2,
            theory.braking_mps2.into(),
        )
    });
    let prediction = Prediction {
        name: "stop-and-go onset",
        formula: FORMULA,
        expected: expected_mps2,
        unit: "m/s²",
    };
    let measurable =
        SEARCH_RANGE_MPS2.start + SEARCH_MARGIN_MPS2..SEARCH_RANGE_MPS2.end - SEARCH_MARGIN_MPS2;
    if !measurable.contains(&expected_mps2) {
        return prediction.skip("the onset lies outside the accelerations that cars have");
    }

    let search =
        search_for_onset(simulated, cars_per_km as usize, speed_mps as f32, progress).await;
    let tolerance_mps2 = RELATIVE_TOLERANCE * expected_mps2 + ABSOLUTE_TOLERANCE_MPS2;
    let note = format!(
        "the IDM's a below which a ripple grows on a ring of {cars_per_km} vehicles per km; this \
         city has {}",
        simulated.acceleration_mps2
    );
    prediction
        .compare(search.onset_mps2, tolerance_mps2, note)
        .with_plot(plot_growth(search.trials, expected_mps2))
}

/// Plots the `[acceleration, growth factor]` of each run, with an upright line at the predicted
/// onset.
fn plot_growth(trials: Vec<[f64; 2]>, expected_mps2: f64) -> Plot {
    const MIN_LINE_TOP: f64 = 1.2;
    let growths = trials.iter().map(|&[_, growth]| growth);
    let line_top = growths.fold(MIN_LINE_TOP, f64::max);
    Plot {
        axis_labels: AxisLabels {
            x: "acceleration a, m/s²",
            y: "growth in 2 minutes",
        },
        theory: vec![[expected_mps2, 0.0], [expected_mps2, line_top]],
        points: trials,
    }
}
