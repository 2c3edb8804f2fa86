//! Periodic decisions that are spread over the ticks, so that agents do not all decide at once.

use crate::base::id::ThingId;

/// A period whose phase differs from agent to agent.
#[derive(Clone, Copy)]
pub struct StaggeredInterval {
    pub ticks: u32,
}

impl StaggeredInterval {
    /// Whether this is the one tick of the period in which `agent` has its turn.
    #[inline]
    pub fn is_due(self, raw_tick: u64, agent: ThingId) -> bool {
        let agents_own_tick = (raw_tick as u32).wrapping_add(agent.0);
        agents_own_tick.is_multiple_of(self.ticks)
    }
}
