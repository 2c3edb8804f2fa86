//! Signal plans: which arms share a green, for how long, and the green wave.

use crate::city::{Arm, Junction, RoadClass, SignalPlan, TICKS_PER_SECOND};
use crate::recipe::Parameters;

/// The phase that serves an arm: 0 along the island, 1 across it, and 2 for the diagonal where it
/// also meets an avenue.
pub fn phase(junction: &Junction, arm: &Arm) -> u8 {
    let meets_avenue = junction
        .arms
        .iter()
        .any(|other| other.class == RoadClass::Avenue);
    match arm.class {
        RoadClass::Diagonal if meets_avenue => 2,
        _ => u8::from(arm.direction.y == 0.0),
    }
}

/// The phase in which people cross an arm: one whose traffic runs beside them.
pub fn walking_phase(junction: &Junction, arm: &Arm) -> u8 {
    u8::from(phase(junction, arm) != 1)
}

pub fn plan(junction: &Junction, parameters: &Parameters) -> Option<SignalPlan> {
    if !junction.is_signalled() {
        return None;
    }
    let ticks = |seconds: f32| (seconds * TICKS_PER_SECOND as f32).ceil() as u32;
    let cycle = ticks(parameters.cycle_s);
    let phase_ends = if junction.arms.iter().any(|arm| phase(junction, arm) == 2) {
        vec![cycle * 3 / 4, cycle * 11 / 8, cycle * 2]
    } else {
        vec![cycle * 13 / 24, cycle]
    };
    let fastest = junction
        .arms
        .iter()
        .map(|arm| arm.class.speed_limit_mps(parameters))
        .fold(0.0, f32::max);

    // Green comes as a platoon at the speed limit arrives: along the avenue's own direction where
    // there is one, otherwise northwards.
    let avenue = junction
        .arms
        .iter()
        .find(|arm| arm.class == RoadClass::Avenue);
    let heading = avenue.map_or(1.0, |arm| {
        if arm.end == 0 {
            arm.direction.y
        } else {
            -arm.direction.y
        }
    });
    let arrival_s = heading * junction.position.y / RoadClass::Avenue.speed_limit_mps(parameters);
    Some(SignalPlan {
        offset: ticks(arrival_s.rem_euclid(cycle as f32 / TICKS_PER_SECOND as f32)),
        phase_ends,
        amber: ticks((fastest / (2.0 * parameters.braking_mps2)).max(3.0)),
        all_red: ticks(parameters.all_red_s),
    })
}
