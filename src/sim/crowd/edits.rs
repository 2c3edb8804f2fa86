//! Finds people new walks where an edit has replaced theirs.

use super::wayfinding::NO_ROUTE;
use super::{Crowd, CrowdContext, Person, Purpose, WalkPhase, doors_by_appeal, total_sidewalk_m};
use crate::sim::residents::{Activity, Residents};
use crate::sim::street_control::crosswalks::Crosswalks;

/// Someone keeps to a walk whose middle is this near, and does not notice that it is another.
const MAX_ASIDE_M: f32 = 3.0;
/// Someone on their way through a door may be this far from its walk.
const MAX_DOORWAY_M: f32 = 16.0;

impl Crowd {
    /// Carries on through an edit. Those whose way has gone go home unseen, and are counted.
    pub fn follow_edit(
        &mut self,
        context: &CrowdContext,
        crosswalks: &mut Crosswalks,
        residents: &mut Residents,
    ) -> usize {
        let walks = &context.city.walks;
        self.doors_by_appeal = doors_by_appeal(walks);
        self.sidewalk_m = total_sidewalk_m(walks);
        let count_before = self.people.len();
        self.people.retain_mut(|person| {
            let stays = person.follow_edit(context);
            let number = person.id.person_number();
            if !stays && number < residents.register.population() {
                residents.move_unseen(number, Activity::Home);
            }
            stays
        });
        self.recount(context, crosswalks);
        count_before - self.people.len()
    }
}

impl Person {
    /// Returns whether they still have somewhere to stand.
    fn follow_edit(&mut self, context: &CrowdContext) -> bool {
        let city = context.city;
        let has_door = |door: u32| city.walks.doors.is_live(door as usize);
        // A route counts the exits of nodes, which may now be others.
        self.packed_route = NO_ROUTE;
        let has_lost_goal = self.destination_door.is_some_and(|door| !has_door(door));
        if has_lost_goal {
            self.destination_door = None;
            if self.stall().is_none() {
                self.purpose = Purpose::CutOff;
            }
        }
        let is_in_doorway = matches!(self.phase, WalkPhase::ComingOut(_) | WalkPhase::GoingIn(_));
        if is_in_doorway && !has_door(self.phase_value) {
            return false;
        }
        if city.walks.walks.is_live(self.walk.index()) {
            if self.phase == WalkPhase::ToDoor && has_lost_goal {
                self.restore_leg(context);
            }
            return true;
        }
        let former = &city.walks.walks[self.walk];
        let (from, to) = city.walks.end_positions(former);
        let reach_m = if is_in_doorway {
            MAX_DOORWAY_M
        } else {
            MAX_ASIDE_M
        };
        let Some((walk, nearest)) = city.walk_like(
            self.position,
            (to - from).truncate(),
            former.crossing.is_some(),
            reach_m,
        ) else {
            return false;
        };
        let is_on_new_asphalt =
            !self.phase.is_in_road() && city.is_roadway(self.position.with_z(nearest.z));
        // Drivers look out for people only on a crossing's own strip.
        let (new_from, new_to) = city.walks.end_positions(&city.walks.walks[walk]);
        let has_moved = new_from.distance(from).max(new_to.distance(to)) > 0.05;
        if self.phase.is_in_road() && has_moved {
            return false;
        }
        self.walk = walk;
        if (self.position.z - nearest.z).abs() > 1.0 {
            self.position.z = nearest.z;
        }
        self.strip = None;
        self.restore_leg(context);
        !is_on_new_asphalt
    }
}
