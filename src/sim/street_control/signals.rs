//! What each signal shows at a tick. Signals are fixed-time, so only those that were retimed or lost their power
//! have any state.

use crate::city::{Crossing, JunctionId, Network, SignalPlan, TICKS_PER_SECOND};
use serde::Serialize;
use std::collections::BTreeMap;

/// People may step off the kerb for this long after their phase begins, in ticks. The rest of the
/// phase lets them clear the crossing, and then lets turning traffic through.
const WALK_WINDOW_TICKS: u32 = 7 * TICKS_PER_SECOND;
/// When the power returns every arm shows amber for this long, so that those who have set off get through.
const WARM_UP_TICKS: u64 = 6 * TICKS_PER_SECOND as u64;
const NEVER: u64 = u64::MAX;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub enum Aspect {
    #[default]
    Red,
    Amber,
    Green,
    /// It has no power, and everyone stops before going in turn.
    Dark,
}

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
    pub from: u64,
}

pub static AS_BUILT: Signals = Signals {
    retimed: BTreeMap::new(),
    working_from: BTreeMap::new(),
};

impl Signals {
    /// The plan in force, and the raw tick at which another takes over.
    pub fn plan<'a>(
        &'a self,
        network: &'a Network,
        junction: JunctionId,
        raw_tick: u64,
    ) -> Option<(&'a SignalPlan, u64)> {
        match self.retimed.get(&junction) {
            Some(retiming) if raw_tick < retiming.from => Some((&retiming.before, retiming.from)),
            Some(retiming) => Some((&retiming.after, NEVER)),
            None => network.signals[junction.index()]
                .as_ref()
                .map(|plan| (plan, NEVER)),
        }
    }

    pub fn is_dark(&self, junction: JunctionId) -> bool {
        self.working_from.get(&junction) == Some(&NEVER)
    }

    /// A junction without signals counts as green.
    pub fn aspect(
        &self,
        network: &Network,
        junction: JunctionId,
        phase: u8,
        raw_tick: u64,
    ) -> Aspect {
        self.aspect_until(network, junction, phase, raw_tick).0
    }

    /// Also the first raw tick at which the aspect may change of itself.
    pub fn aspect_until(
        &self,
        network: &Network,
        junction: JunctionId,
        phase: u8,
        raw_tick: u64,
    ) -> (Aspect, u64) {
        let Some((plan, replaced_at)) = self.plan(network, junction, raw_tick) else {
            return (Aspect::Green, NEVER);
        };
        if let Some(&from) = self
            .working_from
            .get(&junction)
            .filter(|&&from| raw_tick < from)
        {
            return (
                if from == NEVER {
                    Aspect::Dark
                } else {
                    Aspect::Amber
                },
                from,
            );
        }
        let (elapsed, length, cycle) = timing(plan, phase, raw_tick);
        let (aspect, end) = match length - plan.all_red {
            red if elapsed + plan.amber < red => (Aspect::Green, red - plan.amber),
            red if elapsed < red => (Aspect::Amber, red),
            _ => (Aspect::Red, cycle),
        };
        (aspect, replaced_at.min(raw_tick + u64::from(end - elapsed)))
    }

    pub fn may_walk(&self, network: &Network, crossing: &Crossing, raw_tick: u64) -> bool {
        let plan = self.plan(network, crossing.junction, raw_tick);
        self.is_dark(crossing.junction)
            || plan.is_none_or(|(plan, _)| {
                timing(plan, crossing.phase, raw_tick).0 < WALK_WINDOW_TICKS
            })
    }

    pub fn set_power(&mut self, junction: JunctionId, has_power: bool, raw_tick: u64) {
        if has_power == self.is_dark(junction) {
            self.working_from.insert(
                junction,
                if has_power {
                    raw_tick + WARM_UP_TICKS
                } else {
                    NEVER
                },
            );
        }
    }

    /// Gives each phase so many seconds of green. Returns false where there is no signal.
    pub fn retime(
        &mut self,
        network: &Network,
        junction: JunctionId,
        greens_s: [u8; 3],
        raw_tick: u64,
    ) -> bool {
        let Some(before) = self
            .plan(network, junction, raw_tick)
            .map(|(plan, _)| plan.clone())
        else {
            return false;
        };
        let (elapsed, _, cycle) = timing(&before, 0, raw_tick);
        let from = raw_tick + u64::from(cycle - elapsed);
        let mut end = 0;
        let lengthen = |&green_s: &u8| {
            end += u32::from(green_s) * TICKS_PER_SECOND + before.amber + before.all_red;
            end
        };
        let phase_ends = greens_s
            .iter()
            .take(before.phase_ends.len())
            .map(lengthen)
            .collect();
        let after = SignalPlan {
            phase_ends,
            offset: (from % u64::from(end)) as u32,
            ..before
        };
        self.retimed.insert(
            junction,
            Retiming {
                before,
                after,
                from,
            },
        );
        true
    }

    /// Each phase's seconds of green, once any new plan has taken over.
    pub fn greens_s(&self, network: &Network, junction: JunctionId) -> Vec<f32> {
        let Some((plan, _)) = self.plan(network, junction, NEVER) else {
            return Vec::new();
        };
        let green = |phase: usize| {
            timing(plan, phase as u8, 0)
                .1
                .saturating_sub(plan.amber + plan.all_red)
        };
        (0..plan.phase_ends.len())
            .map(|phase| green(phase) as f32 / TICKS_PER_SECOND as f32)
            .collect()
    }
}

/// The ticks since a phase last began, its length, and the cycle's.
fn timing(plan: &SignalPlan, phase: u8, raw_tick: u64) -> (u32, u32, u32) {
    let cycle = plan.phase_ends[plan.phase_ends.len() - 1];
    let start = phase
        .checked_sub(1)
        .map_or(0, |before| plan.phase_ends[usize::from(before)]);
    let elapsed =
        (raw_tick + u64::from(2 * cycle - plan.offset % cycle - start)) % u64::from(cycle);
    (
        elapsed as u32,
        plan.phase_ends[usize::from(phase)] - start,
        cycle,
    )
}
