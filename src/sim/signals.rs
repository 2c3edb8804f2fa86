//! What each signal shows at a tick. Signals are fixed-time, so they have no state.

use crate::city::{Crossing, JunctionId, Network, SignalPlan, TICKS_PER_SECOND};

/// People may step off the kerb for this long after their phase begins, in ticks. The rest of the
/// phase lets them clear the crossing, and then lets turning traffic through.
const WALK_WINDOW: u32 = 6 * TICKS_PER_SECOND;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Aspect {
    Red,
    Amber,
    Green,
}

/// A junction without signals counts as green.
pub fn aspect(network: &Network, junction: JunctionId, phase: u8, beat: u64) -> Aspect {
    let Some(plan) = &network.signals[junction.index()] else { return Aspect::Green };
    match within_phase(plan, phase, beat) {
        Some((_, left)) if left > plan.amber + plan.all_red => Aspect::Green,
        Some((_, left)) if left > plan.all_red => Aspect::Amber,
        _ => Aspect::Red,
    }
}

pub fn may_walk(network: &Network, crossing: &Crossing, beat: u64) -> bool {
    let plan = network.signals[crossing.junction.index()].as_ref();
    plan.is_none_or(|plan| within_phase(plan, crossing.phase, beat).is_some_and(|(elapsed, _)| elapsed < WALK_WINDOW))
}

/// The ticks elapsed and left, if the phase is running.
fn within_phase(plan: &SignalPlan, phase: u8, beat: u64) -> Option<(u32, u32)> {
    let cycle = plan.phase_ends[plan.phase_ends.len() - 1];
    let now = ((beat + u64::from(cycle - plan.offset % cycle)) % u64::from(cycle)) as u32;
    let start = phase.checked_sub(1).map_or(0, |before| plan.phase_ends[usize::from(before)]);
    let end = plan.phase_ends[usize::from(phase)];
    (start..end).contains(&now).then(|| (now - start, end - now))
}
