//! What each signal shows at a tick. Signals are fixed-time, so only those that were retimed or
//! lost their power have any state.

use crate::city::{Crossing, JunctionId, MAX_SIGNAL_PHASES, Network, SignalPlan, TICKS_PER_SECOND};
use serde::Serialize;
use std::collections::BTreeMap;

/// The walk interval: people may step off the kerb for this long after their phase begins. The rest
/// of the phase lets them clear the crossing, and then lets turning traffic through.
const WALK_INTERVAL_TICKS: u32 = 7 * TICKS_PER_SECOND;
/// When the power returns every arm shows amber for this long, so that those who have set off get
/// through.
const START_UP_TICKS: u64 = 6 * TICKS_PER_SECOND as u64;
/// A raw tick that never comes.
const NEVER: u64 = u64::MAX;

/// What a signal shows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub enum Aspect {
    #[default]
    Red,
    Amber,
    Green,
    /// It has no power, and everyone stops before going in turn.
    Dark,
}

/// An aspect, and the first raw tick at which it may change of itself.
pub struct TimedAspect {
    pub aspect: Aspect,
    pub expiry_tick: u64,
}

/// How the signals differ from those that the city was built with.
#[derive(Clone, Default, Serialize)]
pub struct Signals {
    pub retimed: BTreeMap<JunctionId, Retiming>,
    /// The raw tick from which each runs its plan again; `u64::MAX` while it has no power.
    pub working_from: BTreeMap<JunctionId, u64>,
}

/// A new plan takes over as a cycle of the old one ends, when every arm is at red.
#[derive(Clone, Serialize)]
pub struct Retiming {
    pub before: SignalPlan,
    pub after: SignalPlan,
    /// The raw tick at which the new plan takes over.
    pub switch_tick: u64,
}

/// Signals that all have power and run their original plans.
pub static AS_BUILT: Signals = Signals {
    retimed: BTreeMap::new(),
    working_from: BTreeMap::new(),
};

impl Signals {
    /// The plan that a junction runs at a tick; none if it has no signal.
    fn plan_at<'a>(
        &'a self,
        network: &'a Network,
        junction: JunctionId,
        raw_tick: u64,
    ) -> Option<&'a SignalPlan> {
        match self.retimed.get(&junction) {
            Some(retiming) if raw_tick < retiming.switch_tick => Some(&retiming.before),
            Some(retiming) => Some(&retiming.after),
            None => network.signals[junction.index()].as_ref(),
        }
    }

    /// The raw tick at which a junction's present plan gives way to another, or [`NEVER`].
    fn next_plan_change(&self, junction: JunctionId, raw_tick: u64) -> u64 {
        match self.retimed.get(&junction) {
            Some(retiming) if raw_tick < retiming.switch_tick => retiming.switch_tick,
            _ => NEVER,
        }
    }

    /// Whether a junction has been retimed, and the new plan has taken over.
    pub fn runs_new_plan(&self, junction: JunctionId, raw_tick: u64) -> bool {
        self.retimed
            .get(&junction)
            .is_some_and(|retiming| retiming.switch_tick <= raw_tick)
    }

    /// Whether a junction's signal has no power.
    pub fn is_dark(&self, junction: JunctionId) -> bool {
        self.working_from.get(&junction) == Some(&NEVER)
    }

    /// What a junction's signal shows to one phase. A junction without signals counts as green.
    pub fn aspect(
        &self,
        network: &Network,
        junction: JunctionId,
        phase: u8,
        raw_tick: u64,
    ) -> Aspect {
        self.timed_aspect(network, junction, phase, raw_tick).aspect
    }

    /// What a junction's signal shows to one phase, and until when. A junction without signals
    /// counts as green for ever.
    pub fn timed_aspect(
        &self,
        network: &Network,
        junction: JunctionId,
        phase: u8,
        raw_tick: u64,
    ) -> TimedAspect {
        let Some(plan) = self.plan_at(network, junction, raw_tick) else {
            return TimedAspect {
                aspect: Aspect::Green,
                expiry_tick: NEVER,
            };
        };
        if let Some(&working_from) = self.working_from.get(&junction)
            && raw_tick < working_from
        {
            let aspect = if working_from == NEVER {
                Aspect::Dark
            } else {
                Aspect::Amber
            };
            return TimedAspect {
                aspect,
                expiry_tick: working_from,
            };
        }
        // These count ticks from the start of the phase's green.
        let elapsed = ticks_since_phase_began(plan, phase, raw_tick);
        let red_start = phase_length_ticks(plan, phase) - plan.all_red_ticks;
        let (aspect, aspect_end) = if elapsed + plan.amber_ticks < red_start {
            (Aspect::Green, red_start - plan.amber_ticks)
        } else if elapsed < red_start {
            (Aspect::Amber, red_start)
        } else {
            (Aspect::Red, cycle_ticks(plan))
        };
        let end_tick = raw_tick + u64::from(aspect_end - elapsed);
        TimedAspect {
            aspect,
            expiry_tick: end_tick.min(self.next_plan_change(junction, raw_tick)),
        }
    }

    /// Whether people may step on to a crossing: in its walk interval, or if no signal is working.
    pub fn may_walk(&self, network: &Network, crossing: &Crossing, raw_tick: u64) -> bool {
        let Some(plan) = self.plan_at(network, crossing.junction, raw_tick) else {
            return true;
        };
        self.is_dark(crossing.junction)
            || ticks_since_phase_began(plan, crossing.phase, raw_tick) < WALK_INTERVAL_TICKS
    }

    /// Darkens a signal that loses its power, and starts the start-up of a dark one that regains
    /// it.
    pub fn set_power(&mut self, junction: JunctionId, has_power: bool, raw_tick: u64) {
        let had_power = !self.is_dark(junction);
        if has_power != had_power {
            let working_from = if has_power {
                raw_tick + START_UP_TICKS
            } else {
                NEVER
            };
            self.working_from.insert(junction, working_from);
        }
    }

    /// Forgets what was done to those of some junctions' signals that an edit has removed, or given
    /// other phases.
    pub fn forget_changes_at(&mut self, junctions: &[JunctionId], network: &Network) {
        for junction in junctions {
            let phase_count = network.signals[junction.index()]
                .as_ref()
                .map(|plan| plan.phase_end_ticks.len());
            if self
                .retimed
                .get(junction)
                .map(|retiming| retiming.after.phase_end_ticks.len())
                != phase_count
            {
                self.retimed.remove(junction);
            }
            if phase_count.is_none() {
                self.working_from.remove(junction);
            }
        }
    }

    /// Gives each phase so many seconds of green, from the end of the present cycle. Returns false
    /// where there is no signal.
    pub fn retime(
        &mut self,
        network: &Network,
        junction: JunctionId,
        greens_s: [u8; MAX_SIGNAL_PHASES],
        raw_tick: u64,
    ) -> bool {
        let Some(before) = self.plan_at(network, junction, raw_tick).cloned() else {
            return false;
        };
        let left_of_cycle_ticks =
            cycle_ticks(&before) - ticks_since_phase_began(&before, 0, raw_tick);
        let start_tick = raw_tick + u64::from(left_of_cycle_ticks);
        let after = plan_with_greens(&before, greens_s, start_tick);
        self.retimed.insert(
            junction,
            Retiming {
                before,
                after,
                switch_tick: start_tick,
            },
        );
        true
    }

    /// Each phase's seconds of green, once any new plan has taken over. It is empty where there is
    /// no signal.
    pub fn greens_s(&self, network: &Network, junction: JunctionId) -> Vec<f32> {
        let Some(plan) = self.plan_at(network, junction, NEVER) else {
            return Vec::new();
        };
        let intergreen_ticks = plan.amber_ticks + plan.all_red_ticks;
        let green_s = |phase: usize| {
            let green_ticks =
                phase_length_ticks(plan, phase as u8).saturating_sub(intergreen_ticks);
            green_ticks as f32 / TICKS_PER_SECOND as f32
        };
        (0..plan.phase_end_ticks.len()).map(green_s).collect()
    }
}

/// A plan like `plan` with other green times, whose cycle begins at `start_tick`.
fn plan_with_greens(
    plan: &SignalPlan,
    greens_s: [u8; MAX_SIGNAL_PHASES],
    start_tick: u64,
) -> SignalPlan {
    let mut phase_ends = Vec::new();
    let mut end_ticks = 0;
    for green_s in greens_s.into_iter().take(plan.phase_end_ticks.len()) {
        end_ticks += u32::from(green_s) * TICKS_PER_SECOND + plan.amber_ticks + plan.all_red_ticks;
        phase_ends.push(end_ticks);
    }
    SignalPlan {
        phase_end_ticks: phase_ends,
        offset_ticks: (start_tick % u64::from(end_ticks)) as u32,
        ..*plan
    }
}

fn cycle_ticks(plan: &SignalPlan) -> u32 {
    plan.phase_end_ticks[plan.phase_end_ticks.len() - 1]
}

/// From the start of the cycle to the start of a phase.
fn phase_start_ticks(plan: &SignalPlan, phase: u8) -> u32 {
    phase
        .checked_sub(1)
        .map_or(0, |previous| plan.phase_end_ticks[usize::from(previous)])
}

/// A phase's green, amber and all-red together.
fn phase_length_ticks(plan: &SignalPlan, phase: u8) -> u32 {
    plan.phase_end_ticks[usize::from(phase)] - phase_start_ticks(plan, phase)
}

/// How long ago a phase's green last began, which is less than a cycle.
fn ticks_since_phase_began(plan: &SignalPlan, phase: u8, raw_tick: u64) -> u32 {
    let cycle = cycle_ticks(plan);
    // Two whole cycles keep the difference from going below zero.
    let shift = 2 * cycle - plan.offset_ticks % cycle - phase_start_ticks(plan, phase);
    ((raw_tick + u64::from(shift)) % u64::from(cycle)) as u32
}
