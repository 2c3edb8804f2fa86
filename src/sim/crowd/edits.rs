//! Finds people new walks where an edit has replaced theirs.

use super::wayfinding::NO_ROUTE;
use super::{Crowd, CrowdContext, Person, Purpose, WalkPhase};
use crate::base::polygon::Rect;
use crate::city::City;
use crate::sim::residents::{Activity, Residents};
use crate::sim::street_control::crosswalks::Crosswalks;

/// Someone keeps to a walk whose middle is this near, and does not notice that it is another.
const MAX_ASIDE_M: f32 = 3.0;
/// Someone on their way through a door may be this far from its walk.
const MAX_DOORWAY_M: f32 = 16.0;

/// An edit concerns those who are this near to it. Anyone further off has hardly planned a route
/// so far, and can only lose their destination.
const REROUTING_M: f32 = 300.0;

impl Crowd {
    /// Carries on through an edit of some `areas`. Those whose way has gone go home unseen, and are
    /// counted.
    pub fn follow_edit(
        &mut self,
        context: &CrowdContext,
        crosswalks: &mut Crosswalks,
        residents: &mut Residents,
        areas: &[Rect],
    ) -> usize {
        self.footfall.update(&context.city.walks);
        let surroundings =
            Rect::around(areas.iter().flat_map(|area| [area.min, area.max])).grown(REROUTING_M);

        let mut evicted: Vec<usize> = Vec::new();
        for (index, person) in self.people.iter_mut().enumerate() {
            if surroundings.distance_inside(person.position.truncate()) > 0.0 {
                if !person.follow_edit(context) {
                    evicted.push(index);
                } else if let Some(mark) = person.held_cells(context) {
                    crosswalks[mark.strip].people |= mark.cells;
                }
            } else if person.has_lost_goal(context.city) {
                person.give_up_door();
            }
        }
        // It goes from the back, so that no removal moves anyone who is still to be removed.
        for &index in evicted.iter().rev() {
            let number = self.people.swap_remove(index).id.person_number();
            if number < residents.register.population() {
                residents.move_unseen(number, Activity::Home);
            }
        }
        evicted.len()
    }
}

impl Person {
    /// Whether an edit has taken away their door, or the walk that their waypoint lies on.
    fn has_lost_goal(&self, city: &City) -> bool {
        let walks = &city.walks;
        self.destination_door
            .is_some_and(|door| !walks.doors.is_live(door as usize))
            || matches!(self.purpose, Purpose::Travelling(waypoint) if !walks.walks.is_live(waypoint.walk.index()))
    }

    fn give_up_door(&mut self) {
        self.destination_door = None;
        if self.stall().is_none() {
            self.purpose = Purpose::CutOff;
        }
    }

    /// Returns whether they still have somewhere to stand.
    fn follow_edit(&mut self, context: &CrowdContext) -> bool {
        let city = context.city;
        let has_door = |door: u32| city.walks.doors.is_live(door as usize);

        // A route counts the exits of nodes, which may now be others.
        self.packed_route = NO_ROUTE;
        let has_lost_goal = self.has_lost_goal(city);
        if has_lost_goal {
            self.give_up_door();
        }
        if self.phase == WalkPhase::Sitting && self.seat_at_feet(city).is_none() {
            self.end_any_rest();
        }
        let is_in_doorway = matches!(self.phase, WalkPhase::ComingOut(_) | WalkPhase::GoingIn(_));
        if is_in_doorway && !has_door(self.phase_value) {
            return false;
        }
        if city.walks.walks.is_live(self.walk.index()) {
            if matches!(self.phase, WalkPhase::ToDoor | WalkPhase::ToWaypoint) && has_lost_goal {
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
