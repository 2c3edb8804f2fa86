//! What each signal shows at a tick. Signals are fixed-time, so they have no state.

use crate::city::{Crossing, JunctionId, Network, SignalPlan, TICKS_PER_SECOND};

/// People may step off the kerb for this long after their phase begins, in ticks. The rest of the
/// phase lets them clear the crossing, and then lets turning traffic through.
const WALK_WINDOW: u32 = 7 * TICKS_PER_SECOND;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aspect {
    Red,
    Amber,
    Green,
}

/// A junction without signals counts as green.
pub fn aspect(network: &Network, junction: JunctionId, phase: u8, beat: u64) -> Aspect {
    aspect_until(network, junction, phase, beat).0
}

/// Also the beat at which the aspect changes.
pub fn aspect_until(network: &Network, junction: JunctionId, phase: u8, beat: u64) -> (Aspect, u64) {
    let Some(plan) = &network.signals[junction.index()] else { return (Aspect::Green, u64::MAX) };
    let (elapsed, length, cycle) = timing(plan, phase, beat);
    let (aspect, end) = match length - plan.all_red {
        red if elapsed + plan.amber < red => (Aspect::Green, red - plan.amber),
        red if elapsed < red => (Aspect::Amber, red),
        _ => (Aspect::Red, cycle),
    };
    (aspect, beat + u64::from(end - elapsed))
}

pub fn may_walk(network: &Network, crossing: &Crossing, beat: u64) -> bool {
    let plan = network.signals[crossing.junction.index()].as_ref();
    plan.is_none_or(|plan| timing(plan, crossing.phase, beat).0 < WALK_WINDOW)
}

/// The ticks since a phase last began, its length, and the cycle's.
fn timing(plan: &SignalPlan, phase: u8, beat: u64) -> (u32, u32, u32) {
    let cycle = plan.phase_ends[plan.phase_ends.len() - 1];
    let start = phase.checked_sub(1).map_or(0, |before| plan.phase_ends[usize::from(before)]);
    let elapsed = (beat + u64::from(2 * cycle - plan.offset % cycle - start)) % u64::from(cycle);
    (elapsed as u32, plan.phase_ends[usize::from(phase)] - start, cycle)
}
