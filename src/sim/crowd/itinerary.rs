//! Which leg a person takes next.

use super::CrowdContext;
use super::avoidance::Neighbour;
use super::crossing::CORNER_HALF_WIDTH_M;
use super::person::{Person, Purpose, WalkPhase};
use super::seats::RISING_TICKS;
use crate::base::random::Rng;
use crate::base::spatial_hash::SpatialHash;
use crate::city::{City, TICKS_PER_SECOND, WalkId};
use glam::Vec2;

/// Indices into a door's way in, which runs from the middle of the walk to just indoors.
pub(super) const ON_WALK: u8 = 0;
const FOOT_OF_STEPS: u8 = 1;
const HEAD_OF_STEPS: u8 = 2;
pub(super) const JUST_INDOORS: u8 = 3;

/// The mean distance that someone roams before turning home, and between one rest and the next.
const MEAN_ROAMING_M: f32 = 700.0;
const MEAN_BETWEEN_RESTS_M: f32 = 700.0;
const MIN_REST_S: f32 = 12.0;
const MAX_REST_S: f32 = 70.0;
/// A place to rest lies at least this far ahead.
const MIN_TO_REST_M: f32 = 2.0;
/// Someone who comes on to a walk this far past their goal still stops for it.
const MAX_OVERSHOOT_M: f32 = 1.5;
/// Someone who comes out turns along the sidewalk up to this far short of its middle.
const MAX_EARLY_TURN_M: f32 = 0.8;

impl Person {
    /// Puts them at a random point of a walk, on the line that they like and already walking.
    pub(super) fn place_on_walk(&mut self, context: &CrowdContext, walk: WalkId, rng: &mut Rng) {
        let city = context.city;
        let (from, to) = city.walks.end_positions(&city.walks.walks[walk]);
        self.position = from.lerp(to, rng.fraction());
        self.walk = self.orient_towards_goal(context, walk);
        self.begin_walk(city);
        let lag_m = self.lag_at_rest_m().min(self.along_m);
        self.along_m -= lag_m;
        self.position -= self.leg.direction.extend(self.leg.slope) * lag_m;
        self.left_m = self.preferred_line_m(self.lateral_preference);
        self.target_left_m = self.left_m;
        self.facing = self.leg.direction;
        self.position += (self.facing.perp() * self.left_m).extend(0.0);
        self.plan_stop_on_walk(context, rng);
    }

    /// Puts them just inside a door, on their way out. With no goal to make for, they will
    /// turn either way along the sidewalk.
    pub(super) fn place_at_door(&mut self, context: &CrowdContext, door_index: u32, rng: &mut Rng) {
        let door = &context.city.walks.doors[door_index as usize];
        self.phase_value = door_index;
        self.position = door.way_in[usize::from(JUST_INDOORS)];
        let walk = if rng.chance(0.5) {
            door.walk
        } else {
            door.walk.reversed()
        };
        self.walk = self.orient_towards_goal(context, walk);
        self.go_out_to(context.city, HEAD_OF_STEPS);
        self.facing = self.leg.direction;
    }

    /// Finds the leg that goes with their phase, for someone of whom only the facts are known.
    pub(super) fn restore_leg(&mut self, context: &CrowdContext) {
        let city = context.city;
        let walk = &city.walks.walks[self.walk];
        match self.phase {
            WalkPhase::ComingOut(point) => self.go_out_to(city, point),
            WalkPhase::GoingIn(point) => self.go_in_to(city, point),
            WalkPhase::Walking
            | WalkPhase::ToRest
            | WalkPhase::ToStall
            | WalkPhase::ToDoor
            | WalkPhase::ToWaypoint
            | WalkPhase::ToSeat => self.resume_walk(context),
            WalkPhase::ToPoint | WalkPhase::StandingBy => {
                self.stand_by(self.facing.normalize_or(Vec2::X))
            }
            // A leg of no length faces the way that they do.
            WalkPhase::Resting | WalkPhase::Sitting | WalkPhase::Indoors => {
                self.head_for(self.phase, self.position, 0.0)
            }
            WalkPhase::ToKerb | WalkPhase::Waiting => {
                // They have no moves left to make along the kerb.
                self.phase_value = 0;
                self.head_for(WalkPhase::ToKerb, self.position, CORNER_HALF_WIDTH_M)
            }
            WalkPhase::SteppingOff => self.head_for_near_kerb(city),
            WalkPhase::Crossing => self.begin_crossing(city),
            WalkPhase::SteppingUp => self.head_for_far_corner(city),
        }
        if self.phase.is_in_road() {
            self.strip = walk
                .crossing
                .map(|crossing| city.network.crossings[crossing].strip);
        }
    }

    /// Moves on to the phase that follows a finished leg or rest.
    pub(super) fn begin_next_leg(
        &mut self,
        context: &CrowdContext,
        neighbours: &SpatialHash<Neighbour>,
        rng: &mut Rng,
    ) {
        let city = context.city;
        match self.phase {
            WalkPhase::ComingOut(ON_WALK) => self.resume_walk(context),
            WalkPhase::ComingOut(FOOT_OF_STEPS) => {
                self.go_out_to(city, ON_WALK);
                // They turn along the sidewalk as soon as they are on it.
                self.leg.length_m -= rng.between(0.0, MAX_EARLY_TURN_M);
            }
            WalkPhase::ComingOut(point) => self.go_out_to(city, point - 1),
            WalkPhase::Walking | WalkPhase::SteppingUp => {
                self.begin_next_walk(context, neighbours, rng)
            }
            WalkPhase::ToRest | WalkPhase::ToStall => {
                if !self.head_for_free_seat(city, neighbours) {
                    self.reach_resting_place(context, rng);
                }
            }
            WalkPhase::ToSeat => {
                if !self.take_seat(city, neighbours, rng) {
                    self.resume_walk(context);
                }
            }
            WalkPhase::Sitting => self.resume_walk(context),
            WalkPhase::Resting => {
                if self.stall().is_some() {
                    self.turn_back_from_market();
                }
                self.resume_walk(context);
            }
            WalkPhase::ToWaypoint | WalkPhase::ToPoint | WalkPhase::StandingBy => {
                self.stand_by(self.leg.direction)
            }
            WalkPhase::ToKerb => self.reach_waiting_place(city, neighbours, rng),
            WalkPhase::Waiting => self.wait_at_kerb(city),
            WalkPhase::SteppingOff => self.begin_crossing(city),
            WalkPhase::Crossing => self.step_up_from_crossing(city, rng),
            WalkPhase::ToDoor => self.go_in_to(city, FOOT_OF_STEPS),
            WalkPhase::GoingIn(JUST_INDOORS) | WalkPhase::Indoors => {
                self.phase = WalkPhase::Indoors
            }
            WalkPhase::GoingIn(point) => self.go_in_to(city, point + 1),
        }
    }

    /// Starts a leg outwards, to a point of the way in of the door that they are using.
    fn go_out_to(&mut self, city: &City, point: u8) {
        let target = self.door_in_use(city).way_in[usize::from(point)];
        self.head_for(WalkPhase::ComingOut(point), target, 0.0);
    }

    /// Starts a leg inwards, to a point of the way in of the door that they are using.
    fn go_in_to(&mut self, city: &City, point: u8) {
        let target = self.door_in_use(city).way_in[usize::from(point)];
        self.head_for(WalkPhase::GoingIn(point), target, 0.0);
    }

    /// Chooses a walk out of the node that they have reached, and sets off along it or, if it is a
    /// crossing, to a place to wait.
    fn begin_next_walk(
        &mut self,
        context: &CrowdContext,
        neighbours: &SpatialHash<Neighbour>,
        rng: &mut Rng,
    ) {
        let city = context.city;
        self.company.nodes_passed = self.company.nodes_passed.wrapping_add(1);
        self.walk = self.choose_next_walk(context, rng);
        if city.walks.walks[self.walk].crossing.is_some() {
            self.approach_crossing(city, neighbours, rng);
        } else {
            self.begin_walk(city);
            self.plan_stop_on_walk(context, rng);
        }
    }

    /// Starts a leg along the whole of their present walk, as wide as its narrower end.
    fn begin_walk(&mut self, city: &City) {
        let walk = &city.walks.walks[self.walk];
        let [from, to] = [walk.from, walk.to].map(|node| &city.walks.nodes[node]);
        self.begin_leg(
            WalkPhase::Walking,
            [from.position, to.position],
            from.clearance_m.min(to.clearance_m),
        );
        self.strip = walk.driveway;
    }

    /// Goes on along their present walk, as far as their goal if that is on it.
    pub(super) fn resume_walk(&mut self, context: &CrowdContext) {
        self.begin_walk(context.city);
        self.end_leg_at_goal(context);
    }

    /// Shortens the leg to end at their goal, if that lies ahead on this walk, and returns
    /// whether it does. For someone with no door or stall of their own, any door will do.
    fn end_leg_at_goal(&mut self, context: &CrowdContext) -> bool {
        if self.destination_door.is_none() && self.stall().is_none() {
            return self.head_for_next_door(context.city, self.purpose);
        }
        let Some(goal) = self.goal(context) else {
            return false;
        };
        let goal_m = self.leg.distance_along_m(goal.position);
        let is_ahead =
            goal.walk.shares_stretch(self.walk) && goal_m > self.along_m - MAX_OVERSHOOT_M;
        if !is_ahead {
            return false;
        }
        self.leg.length_m = goal_m;
        if self.is_travelling() {
            self.phase = WalkPhase::ToWaypoint;
        } else if let Some(door) = self.destination_door
            && self.stall().is_none()
        {
            self.phase = WalkPhase::ToDoor;
            self.phase_value = door;
        } else {
            self.phase = WalkPhase::ToRest;
            self.phase_value = 0;
        }
        true
    }

    /// Decides what happens on a walk just begun: some end their outing on it, some stop roaming
    /// and turn home, and some rest for a while at its edge.
    fn plan_stop_on_walk(&mut self, context: &CrowdContext, rng: &mut Rng) {
        let remaining_m = self.leg.length_m - self.along_m;
        let to_rest_m = rng.fraction() * remaining_m;
        if self.end_leg_at_goal(context) {
            return;
        }
        if rng.chance(remaining_m / MEAN_ROAMING_M) {
            self.is_roaming = false;
        }
        let wants_rest = self.has_time_to_rest() && rng.chance(remaining_m / MEAN_BETWEEN_RESTS_M);
        let has_driveway = self.strip.is_some();
        if wants_rest && !has_driveway && to_rest_m > MIN_TO_REST_M {
            self.phase = WalkPhase::ToRest;
            self.leg.length_m = self
                .draw_seat_ahead_m(context.city, rng)
                .unwrap_or(self.along_m + to_rest_m)
                - self.lag_at_rest_m();
        }
    }

    pub(super) fn has_time_to_rest(&self) -> bool {
        let is_pressed = matches!(
            self.purpose,
            Purpose::Shelter | Purpose::Returning | Purpose::Travelling(_) | Purpose::OnMission
        );
        !self.is_jogger && self.stall().is_none() && !is_pressed
    }

    /// Makes for the first door that is ahead on this walk, with a new purpose. If there is no such
    /// door it changes nothing, and returns false.
    pub(super) fn head_for_next_door(&mut self, city: &City, purpose: Purpose) -> bool {
        let distance_m = |door: u32| {
            let on_walk = city.walks.doors[door as usize].way_in[usize::from(ON_WALK)];
            self.leg.distance_along_m(on_walk)
        };
        let next_door = city.walks.walks[self.walk]
            .doors
            .iter()
            .map(|&door| (door, distance_m(door)))
            .filter(|&(_, door_m)| door_m > self.along_m)
            .min_by(|(_, one), (_, other)| one.total_cmp(other));
        let Some((door, door_m)) = next_door else {
            return false;
        };
        self.phase = WalkPhase::ToDoor;
        self.phase_value = door;
        self.leg.length_m = door_m;
        self.purpose = purpose;
        self.destination_door = Some(door);
        true
    }

    /// Stops at a stall or at the edge of the sidewalk. A vendor first goes round behind the stall,
    /// and someone who has been called away in the meantime does not linger.
    fn reach_resting_place(&mut self, context: &CrowdContext, rng: &mut Rng) {
        let stall = self.stall().and_then(|stall| context.stalls.get(stall));
        match (stall, self.purpose) {
            (Some(stall), Purpose::Vending(_)) if self.phase == WalkPhase::ToRest => {
                self.head_for(WalkPhase::ToStall, stall.vendor_position(), 0.0)
            }
            (Some(stall), Purpose::Vending(_)) => self.begin_rest(f32::INFINITY, stall.facing()),
            (Some(stall), _) => {
                self.begin_rest(rng.between(MIN_REST_S, MAX_REST_S), -stall.facing())
            }
            (None, Purpose::Shelter | Purpose::Returning) => {
                self.begin_rest(0.0, self.leg.direction)
            }
            (None, _) => {
                let duration_s = rng.between(MIN_REST_S, MAX_REST_S);
                // A party turns inwards to talk. Anyone else looks at the windows or the street.
                let leftward = if self.company.is_party() {
                    -self.company.left_of_middle_m()
                } else {
                    -self.lateral_preference
                };
                self.begin_rest(duration_s, self.leg.direction.perp() * leftward.signum());
            }
        }
    }

    /// Makes them stand for a time, and turn to face a direction.
    fn begin_rest(&mut self, duration_s: f32, facing: Vec2) {
        let duration_ticks = (duration_s * TICKS_PER_SECOND as f32) as u32;
        self.phase = WalkPhase::Resting;
        self.phase_value = duration_ticks;
        self.leg.direction = facing;
    }

    /// Leaves no more of any rest that they are taking than it takes to get up.
    pub(super) fn end_any_rest(&mut self) {
        match self.phase {
            WalkPhase::Resting => self.phase_value = 1,
            WalkPhase::Sitting => self.phase_value = self.phase_value.min(RISING_TICKS),
            _ => {}
        }
    }
}
