//! What those who are out for pleasure do when the curfew falls.

use super::{Crowd, CrowdContext, Person, Purpose, STEERING_TICKS, WalkPhase};
use crate::sim::ordinances::{Ordinance, Stake};

impl Person {
    fn is_out_by_choice(&self) -> bool {
        matches!(
            self.purpose,
            Purpose::Errand | Purpose::Stroll | Purpose::Jog | Purpose::Accompanying
        )
    }

    /// Whether they would give up an outing for it. A party does as its leader does.
    pub(super) fn heeds_curfew(&self) -> bool {
        Ordinance::Curfew.is_obeyed_by(self.company.leader.person_number(), Stake::Whim)
    }

    pub fn defies_curfew(&self) -> bool {
        self.is_out_by_choice() && !self.heeds_curfew()
    }
}

impl Crowd {
    /// Sends those who heed the curfew in at the next door.
    pub(super) fn heed_curfew(&mut self, context: &CrowdContext) {
        if !context.is_curfew || !context.raw_tick.is_multiple_of(STEERING_TICKS as u64) {
            return;
        }
        for person in &mut self.people {
            if person.is_out_by_choice() && person.heeds_curfew() {
                person.end_any_rest();
                if person.phase == WalkPhase::Walking {
                    person.head_for_next_door(context.city, Purpose::HeedingCurfew);
                }
            }
        }
    }
}
