//! A pedestrian's step along a straight leg.

use super::CrowdContext;
use super::itinerary::JUST_INDOORS;
use super::person::{Leg, Person, WalkPhase};
use crate::base::math::move_towards;
use crate::city::Strip;
use crate::sim::street_control::crosswalks::{CellMark, Crosswalk, Crosswalks};
use crate::sim::{PlayerFootprint, TICK_S};
use glam::{Vec2, Vec3};

/// The fastest sidestep, as a share of the desired speed.
const MAX_SIDESTEP_SHARE: f32 = 0.6;
/// The share of the way to their target line that someone makes in a tick.
const SIDESTEP_GAIN: f32 = 0.3;
/// A shorter step than this is not taken.
const MIN_STEP_M: f32 = 0.005;
/// Someone goes from standing to walking, or back, in three ticks.
const GAIT_PER_TICK: f32 = 0.34;
/// The share of the way to a new direction that someone turns in a tick, walking and standing.
const WALKING_TURN_GAIN: f32 = 0.4;
const STANDING_TURN_GAIN: f32 = 0.25;
/// From a person's centre to the edge of the cells that they mark as theirs, and as about to be.
const OWN_CELLS_M: f32 = 0.4;
const CELLS_AHEAD_M: f32 = 3.0;
/// Feet take a kerb or a stair at this rate.
const CLIMB_MPS: f32 = 0.9;
const ODOMETER_WRAP_M: f32 = 1000.0;
const LEAVING_TICKS: u64 = 8;

/// The move that someone would make in this tick.
struct Footstep {
    /// Along the leg, and to its left.
    forward_m: f32,
    leftward_m: f32,
    destination: Vec3,
}

/// What a step means for a strip that someone shares with vehicles. The masks have a bit a cell.
pub(super) struct StripUse {
    own_cells: u32,
    /// The cells that they are about to enter, less any that they keep out of for a driver.
    intended_cells: u32,
    may_step: bool,
}

impl StripUse {
    pub fn own_and_intended_cells(&self) -> u32 {
        self.own_cells | self.intended_cells
    }
}

impl Person {
    /// Starts a leg between two points. They keep their position, which need not be on its line.
    pub(super) fn begin_leg(&mut self, phase: WalkPhase, [from, to]: [Vec3; 2], half_width_m: f32) {
        const MIN_SLOPE_RUN_M: f32 = 0.1;
        let span = (to - from).truncate();
        let offset = (self.position - from).truncate();
        let direction = span.normalize_or(self.facing.normalize_or(Vec2::X));
        let length_m = span.length();
        self.leg = Leg {
            origin: from,
            direction,
            slope: (to.z - from.z) / length_m.max(MIN_SLOPE_RUN_M),
            length_m,
            half_width_m,
        };
        self.phase = phase;
        self.along_m = direction.dot(offset);
        self.left_m = direction.perp_dot(offset);
        self.target_left_m = self.left_m.clamp(-half_width_m, half_width_m);
    }

    /// Starts a leg from where they are to `target`.
    pub(super) fn head_for(&mut self, phase: WalkPhase, target: Vec3, half_width_m: f32) {
        self.begin_leg(phase, [self.position, target], half_width_m);
    }

    /// Walks, waits or rests for one tick, and adds any cells that they hold to `marks`. Returns
    /// whether the leg, or the rest, is over.
    #[inline]
    pub(super) fn step(
        &mut self,
        context: &CrowdContext,
        crosswalks: &Crosswalks,
        marks: &mut Vec<CellMark>,
    ) -> bool {
        // People leave the crowd in batches, so that there is room for a party to take their place.
        if self.phase == WalkPhase::GoingIn(JUST_INDOORS) && self.along_m >= self.leg.length_m {
            self.stand();
            return context.raw_tick.is_multiple_of(LEAVING_TICKS);
        }
        if self.phase == WalkPhase::Sitting && !context.closures.is_walk_open(self.walk) {
            self.end_any_rest();
        }
        let stays = match self.phase {
            WalkPhase::Resting | WalkPhase::Sitting | WalkPhase::StandingBy => true,
            WalkPhase::Waiting => !self.try_to_start_crossing(context, crosswalks),
            _ => false,
        };
        if stays {
            self.stand();
            // This counts down the ticks of a rest.
            self.phase_value = self.phase_value.saturating_sub(1);
            return self.phase.is_at_rest() && self.phase_value == 0;
        }

        let bumps = |step: &Footstep| {
            context
                .player
                .as_ref()
                .is_some_and(|player| self.would_bump_into(player, step.destination))
        };
        let mut step = self.plan_footstep(self.speed_factor);
        let mut meets_player = bumps(&step);
        if meets_player {
            // They may yet get round by a step straight aside.
            step = self.plan_footstep(0.0);
            meets_player = bumps(&step) || step.leftward_m.abs() < MIN_STEP_M;
        }
        let mut is_blocked = meets_player;
        if let Some(strip) = self.strip {
            let usage = self.strip_use(
                &context.city.network.strips[strip],
                crosswalks[strip],
                step.destination.truncate(),
            );
            // Someone whom the player holds up does not keep drivers out of the cells ahead.
            let cells = if meets_player {
                usage.own_cells
            } else {
                usage.own_and_intended_cells()
            };
            marks.push(CellMark { strip, cells });
            is_blocked |= !usage.may_step;
        }
        if is_blocked || step.forward_m + step.leftward_m.abs() < MIN_STEP_M {
            self.stand();
            return false;
        }
        self.take_footstep(&step);
        self.along_m >= self.leg.length_m && self.phase != WalkPhase::GoingIn(JUST_INDOORS)
    }

    /// The move along the leg at a share of their speed, and across it towards their target line.
    #[inline]
    fn plan_footstep(&self, speed_factor: f32) -> Footstep {
        let leg = &self.leg;
        let forward_m = self.desired_speed_mps * speed_factor * TICK_S;
        let max_sidestep_m = MAX_SIDESTEP_SHARE * self.desired_speed_mps * TICK_S;
        let leftward_m = (SIDESTEP_GAIN * (self.target_left_m - self.left_m))
            .clamp(-max_sidestep_m, max_sidestep_m);
        let along_m = self.along_m + forward_m;
        let left_m = self.left_m + leftward_m;
        let on_map =
            leg.origin.truncate() + leg.direction * along_m + leg.direction.perp() * left_m;
        let ground_z = leg.origin.z + leg.slope * along_m.min(leg.length_m).max(0.0);
        let feet_z = move_towards(self.position.z, ground_z, CLIMB_MPS * TICK_S);
        Footstep {
            forward_m,
            leftward_m,
            destination: on_map.extend(feet_z),
        }
    }

    /// Whether a step to `destination` would touch the player. A step away from them never counts.
    #[inline]
    fn would_bump_into(&self, player: &PlayerFootprint, destination: Vec3) -> bool {
        let distance_m = player.distance(destination);
        // They squeeze past in a doorway or on the stairs, or one player could hold up a whole line.
        distance_m < Self::RADIUS_M
            && distance_m < player.distance(self.position)
            && self.phase != WalkPhase::ToPoint
    }

    /// Moves them, turns them towards the way that they moved, and eases them into a walking gait.
    #[inline]
    fn take_footstep(&mut self, step: &Footstep) {
        let Footstep {
            forward_m,
            leftward_m,
            destination,
        } = *step;
        let covered_m = (forward_m * forward_m + leftward_m * leftward_m).sqrt();
        let heading =
            (self.leg.direction * forward_m + self.leg.direction.perp() * leftward_m) / covered_m;
        let wrap_m = if self.walked_m > ODOMETER_WRAP_M {
            ODOMETER_WRAP_M
        } else {
            0.0
        };
        self.last_step = destination - self.position;
        self.position = destination;
        self.along_m += forward_m;
        self.left_m += leftward_m;
        self.walked_m += covered_m - wrap_m;
        self.facing = self.facing.lerp(heading, WALKING_TURN_GAIN);
        self.gait_blend = (self.gait_blend + GAIT_PER_TICK).min(1.0);
    }

    /// Stays put for a tick, easing out of the walking gait and turning to face along the leg.
    #[inline]
    fn stand(&mut self) {
        self.last_step = Vec3::ZERO;
        self.gait_blend = (self.gait_blend - GAIT_PER_TICK).max(0.0);
        self.facing = self.facing.lerp(self.leg.direction, STANDING_TURN_GAIN);
    }

    /// The cells of a strip that they hold, and whether its drivers let them step to `destination`.
    #[inline]
    pub(super) fn strip_use(
        &self,
        strip: &Strip,
        crosswalk: Crosswalk,
        destination: Vec2,
    ) -> StripUse {
        let heading_sign = strip.axis.dot(self.leg.direction).signum();
        let front_m = OWN_CELLS_M.max(self.company.reach_ahead_m());
        let cells_around = |along_m: f32| {
            Strip::cell_mask(
                along_m - heading_sign * OWN_CELLS_M,
                along_m + heading_sign * front_m,
            )
        };
        let here_m = strip.distance_along_m(self.position.truncate());
        let own_cells = cells_around(here_m);
        let destination_cells = cells_around(strip.distance_along_m(destination));
        let ahead_m = CELLS_AHEAD_M * heading_sign;
        let cells_ahead = Strip::cell_mask(here_m, here_m + ahead_m);
        // Someone who is already in the way of a driver who insists had better get out of it.
        let is_in_drivers_way = (own_cells & crosswalk.yielded) != 0;
        let yielded_cells = if is_in_drivers_way {
            0
        } else {
            crosswalk.yielded
        };
        StripUse {
            own_cells,
            intended_cells: (cells_ahead | destination_cells) & !yielded_cells,
            may_step: (destination_cells & (crosswalk.vehicles | yielded_cells)) == 0,
        }
    }
}
