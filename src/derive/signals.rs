//! Signal plans: how long each phase lasts, and the green wave.

use crate::city::{Arm, Junction, RoadClass, SignalPlan, Streets, TICKS_PER_SECOND};
use crate::recipe::Parameters;
use glam::Vec2;

const MIN_AMBER_S: f32 = 3.0;

/// Returns the fixed-time plan of a junction that has signals.
pub fn signal_plan(
    streets: &Streets,
    junction: &Junction,
    phase_count: usize,
    parameters: &Parameters,
) -> SignalPlan {
    let cycle_ticks = to_ticks(parameters.cycle_s);
    let cycle_s = cycle_ticks as f32 / TICKS_PER_SECOND as f32;
    SignalPlan {
        offset_ticks: to_ticks(green_wave_arrival_s(junction, parameters).rem_euclid(cycle_s)),
        phase_end_ticks: phase_ends(phase_count, cycle_ticks),
        amber_ticks: to_ticks(amber_s(streets, junction, parameters)),
        all_red_ticks: to_ticks(parameters.all_red_s),
    }
}

/// Converts seconds to ticks, rounding up.
fn to_ticks(seconds: f32) -> u32 {
    (seconds * TICKS_PER_SECOND as f32).ceil() as u32
}

fn avenue_arm(junction: &Junction) -> Option<&Arm> {
    junction
        .arms
        .iter()
        .find(|arm| arm.class == RoadClass::Avenue)
}

/// Returns the tick at which each phase ends. A junction with three phases takes two of the usual
/// cycles for them.
fn phase_ends(phase_count: usize, cycle_ticks: u32) -> Vec<u32> {
    if phase_count > 2 {
        vec![cycle_ticks * 3 / 4, cycle_ticks * 11 / 8, cycle_ticks * 2]
    } else {
        vec![cycle_ticks * 13 / 24, cycle_ticks]
    }
}

/// Returns an amber time of v / 2b, in which a driver on the fastest arm who cannot stop reaches
/// the stop line.
fn amber_s(streets: &Streets, junction: &Junction, parameters: &Parameters) -> f32 {
    let speed_limits = junction
        .arms
        .iter()
        .map(|arm| streets.roads[arm.road].speed_limit_mps);
    let fastest_mps = speed_limits.fold(0.0, f32::max);
    (fastest_mps / (2.0 * parameters.braking_mps2)).max(MIN_AMBER_S)
}

/// Returns when a platoon at the avenues' speed limit arrives, counted from when it is level with
/// the origin. It runs along the avenue where there is one, and otherwise along y.
fn green_wave_arrival_s(junction: &Junction, parameters: &Parameters) -> f32 {
    let heading = match avenue_arm(junction) {
        // An arm points away from its junction, so it points with the traffic at a road's start.
        Some(arm) if arm.end == 0 => arm.direction,
        Some(arm) => -arm.direction,
        None => Vec2::Y,
    };
    heading.dot(junction.position) / RoadClass::Avenue.speed_limit_mps(parameters)
}
