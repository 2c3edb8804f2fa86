//! Anticipatory collision avoidance: each person predicts whom they would meet in the next seconds,
//! and picks the line that passes them best. In the frame of the person's leg:
//!
//! ```text
//! time to collision   τ = max(0, x - d) / Δv
//! urgency             w = 1 / (τ0 + τ)
//! cost of a line y    C(y) = Σ w i (1/2 + 2 i) + k |y - y0|
//! intrusion           i = max(0, c - |y - y'|)
//! ```
//!
//! | Symbol | Meaning |
//! |---|---|
//! | x, Δv | How far ahead a neighbour is, and the closing speed |
//! | d, c | The distance between centres at contact, and the clearance that is wanted |
//! | y0, y' | The person's present line, and the neighbour's when they meet |
//! | τ0, k | What bounds the urgency, and the cost of each metre of sidestep |

use super::person::{Person, WalkPhase};
use crate::base::id::ThingId;
use crate::base::spatial_hash::SpatialHash;
use crate::sim::{PlayerFootprint, TICK_S};
use glam::{Vec2, Vec3};
use serde::Serialize;

/// Everyone who matters is within this radius of a point this far ahead.
pub(super) const SEARCH_RADIUS_M: f32 = 2.25;
const LOOK_AHEAD_M: f32 = 1.7;
/// Encounters further off than this are ignored.
const HORIZON_S: f32 = 2.0;
/// Nobody further to one side than this is in the way.
const MAX_ASIDE_M: f32 = 2.5;
const MAX_ENCOUNTERS: usize = 8;
/// c, between the centres of two who pass at ease.
pub(super) const PERSONAL_SPACE_M: f32 = 0.68;
/// d, between the centres of two who touch.
pub(super) const CONTACT_M: f32 = 2.0 * Person::RADIUS_M;
/// τ0, which keeps the urgency finite when a collision is at hand.
const URGENCY_OFFSET_S: f32 = 0.4;
/// Δv counts as at least this in τ.
const MIN_CLOSING_MPS: f32 = 0.2;
/// A neighbour's sideways movement is extrapolated for no longer than this.
const MAX_EXTRAPOLATION_S: f32 = 1.0;
/// A neighbour is seen this much further left for each m/s of Δv, so that two who meet head on both
/// go right.
const KEEP_RIGHT_BIAS_S: f32 = 0.03;
/// People make way for the player within this distance, with this much to spare and this urgency.
const PLAYER_RANGE_M: f32 = 3.5;
const PLAYER_CLEARANCE_M: f32 = 0.5;
const PLAYER_URGENCY: f32 = 4.0;
/// The lines that are tried, to the left of the present one.
const SIDESTEPS_M: [f32; 7] = [0.0, -0.3, 0.3, -0.65, 0.65, -1.1, 1.1];
/// k, the cost of each metre of a move to another line.
const SIDESTEP_COST_PER_M: f32 = 0.2;
/// With nobody about, each choice of line is at most this much nearer to the one that they like.
const MAX_DRIFT_M: f32 = 0.1;
/// Nobody is slowed below this share of their speed by someone who is not going their way, so that
/// no crush can lock.
const MIN_SPEED_FACTOR: f32 = 0.3;
/// In the road they squeeze past those who come the other way, or a crowded crossing would not
/// clear before the lights change.
const MIN_SPEED_FACTOR_IN_ROAD: f32 = 0.8;

/// A person as others see them.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Neighbour {
    pub position: Vec2,
    pub velocity: Vec2,
    /// The direction of their leg; zero if they are standing of their own accord.
    pub heading: Vec2,
    pub id: ThingId,
    /// Each of these three is from their [`super::Company`].
    pub leader: ThingId,
    pub place: u8,
    pub extra_width_m: f32,
}

impl Neighbour {
    #[inline]
    pub(super) fn is_standing(&self) -> bool {
        self.heading.cmpeq(Vec2::ZERO).all()
    }
}

/// A predicted meeting with a neighbour, or with the player.
#[derive(Clone, Copy, Default)]
struct Encounter {
    /// y': how far to the left of the leg the other will be.
    left_m: f32,
    /// c: the distance that is wanted between the two centres.
    clearance_m: f32,
    /// w: the higher, the sooner they meet.
    urgency: f32,
}

/// A neighbour in the frame of someone who is walking.
struct RelativeMotion {
    /// x: how far ahead the neighbour is.
    ahead_m: f32,
    left_m: f32,
    /// Δv: how fast that distance shrinks.
    closing_mps: f32,
}

impl RelativeMotion {
    /// Whether the neighbour is behind, beyond the time horizon, or far to one side.
    #[inline]
    fn is_out_of_the_way(&self) -> bool {
        let is_behind = self.ahead_m < -CONTACT_M;
        let is_beyond_horizon =
            self.ahead_m > PERSONAL_SPACE_M + self.closing_mps.max(0.0) * HORIZON_S;
        let is_aside = self.left_m.abs() > MAX_ASIDE_M;
        // `|` makes one branch of them, since each is hard to predict.
        is_behind | is_beyond_horizon | is_aside
    }

    /// τ: the time until the two would touch, if neither changed speed.
    #[inline]
    fn time_to_collision_s(&self) -> f32 {
        (self.ahead_m - CONTACT_M).max(0.0) / self.closing_mps.max(MIN_CLOSING_MPS)
    }

    /// Whether the neighbour is straight ahead, and too near in time to be stepped round.
    #[inline]
    fn is_collision_imminent(&self, time_to_collision_s: f32) -> bool {
        const MIN_AHEAD_M: f32 = 0.2;
        const IMMINENT_S: f32 = 0.6;
        const BRUSHING_M: f32 = 0.05;
        self.ahead_m > MIN_AHEAD_M
            && time_to_collision_s < IMMINENT_S
            && self.left_m.abs() < CONTACT_M - BRUSHING_M
    }
}

/// Σ w i (1/2 + 2 i): how much a line intrudes on those who will be met. It is better to brush past
/// two people than to walk into one.
#[inline]
fn discomfort(line_m: f32, encounters: &[Encounter]) -> f32 {
    let of_one = |encounter: &Encounter| {
        let intrusion_m = (encounter.clearance_m - (line_m - encounter.left_m).abs()).max(0.0);
        encounter.urgency * intrusion_m * (0.5 + 2.0 * intrusion_m)
    };
    encounters.iter().map(of_one).sum()
}

impl Person {
    #[inline]
    pub(super) fn as_neighbour(&self) -> Neighbour {
        let heading = if self.is_standing() {
            Vec2::ZERO
        } else {
            self.leg.direction
        };
        Neighbour {
            position: self.position.truncate(),
            velocity: self.last_step.truncate() / TICK_S,
            heading,
            id: self.id,
            leader: self.company.leader,
            place: self.company.place,
            extra_width_m: self.company.extra_width_m(),
        }
    }

    /// Sets their target line and speed factor until they next steer. The neighbours were sampled
    /// `sample_age_ticks` ago.
    pub(super) fn steer(
        &mut self,
        neighbours: &SpatialHash<Neighbour>,
        sample_age_ticks: u64,
        player: Option<&PlayerFootprint>,
    ) {
        if self.is_standing() {
            self.give_up_shared_spot(neighbours);
            return;
        }
        let sample_age_s = sample_age_ticks as f32 * TICK_S;
        let search_centre = self.position.truncate() + self.leg.direction * LOOK_AHEAD_M;
        // The extra place is for the player.
        let mut encounters = [Encounter::default(); MAX_ENCOUNTERS + 1];
        let mut count = 0;
        let mut speed_factor: f32 = 1.0;
        let is_in_the_way = |other: &Neighbour| {
            !self
                .relative_motion(other, sample_age_s)
                .is_out_of_the_way()
                & (other.id != self.id)
        };
        neighbours.for_each_picked_near(search_centre, is_in_the_way, |other| {
            let motion = self.relative_motion(other, sample_age_s);
            let time_to_collision_s = motion.time_to_collision_s();
            if count < MAX_ENCOUNTERS {
                encounters[count] = self.predict_encounter(other, &motion, time_to_collision_s);
                count += 1;
            }
            if motion.is_collision_imminent(time_to_collision_s) {
                speed_factor = speed_factor.min(self.speed_factor_behind(other, motion.ahead_m));
            }
        });
        self.speed_factor = speed_factor;
        if let Some(encounter) = player.and_then(|player| self.encounter_with_player(player)) {
            encounters[count] = encounter;
            count += 1;
        }
        self.target_left_m = self.best_line_m(&encounters[..count]);
        self.keep_pace_with_party(neighbours, sample_age_s);
    }

    /// Where a neighbour who was sampled `sample_age_s` ago is by now, and how fast the two close.
    #[inline]
    fn relative_motion(&self, other: &Neighbour, sample_age_s: f32) -> RelativeMotion {
        let forward = self.leg.direction;
        let offset = other.position + other.velocity * sample_age_s - self.position.truncate();
        RelativeMotion {
            ahead_m: forward.dot(offset),
            left_m: forward.perp_dot(offset),
            closing_mps: self.desired_speed_mps - forward.dot(other.velocity),
        }
    }

    /// The line that a neighbour will be on when the two meet, and how urgent that is.
    #[inline]
    fn predict_encounter(
        &self,
        other: &Neighbour,
        motion: &RelativeMotion,
        time_to_collision_s: f32,
    ) -> Encounter {
        let leftward_mps = self.leg.direction.perp_dot(other.velocity);
        let offset_then_m =
            motion.left_m + leftward_mps * time_to_collision_s.min(MAX_EXTRAPOLATION_S);
        let is_companion = other.leader == self.company.leader;
        let clearance_m = if is_companion {
            CONTACT_M
        } else {
            PERSONAL_SPACE_M + self.company.extra_width_m().max(other.extra_width_m)
        };
        Encounter {
            left_m: self.left_m + offset_then_m + KEEP_RIGHT_BIAS_S * motion.closing_mps,
            clearance_m,
            // Companions like to be close, so they must mind all the more to be touching.
            urgency: (1.0 + f32::from(is_companion)) / (URGENCY_OFFSET_S + time_to_collision_s),
        }
    }

    /// The player as something to pass, unless they are far off or wholly behind.
    fn encounter_with_player(&self, player: &PlayerFootprint) -> Option<Encounter> {
        let is_near = player.distance(self.position) < PLAYER_RANGE_M;
        if !is_near {
            return None;
        }
        let here = self.position.truncate();
        let forward = self.leg.direction;
        // In this person's frame, x runs ahead and y to the left.
        let [one_end, other_end] = player
            .ends()
            .map(|end| Vec2::new(forward.dot(end - here), forward.perp_dot(end - here)));
        let is_ahead = one_end.x.max(other_end.x) > -player.radius_m;
        is_ahead.then(|| Encounter {
            left_m: self.left_m + (one_end.y + other_end.y) / 2.0,
            clearance_m: (one_end.y - other_end.y).abs() / 2.0
                + player.radius_m
                + PLAYER_CLEARANCE_M,
            urgency: PLAYER_URGENCY,
        })
    }

    /// The distance from a spot to the nearest other person who is standing, up to the search
    /// radius.
    pub(super) fn free_space_m(&self, neighbours: &SpatialHash<Neighbour>, spot: Vec3) -> f32 {
        let mut nearest_m = SEARCH_RADIUS_M;
        let is_standing = |other: &Neighbour| other.is_standing() & (other.id != self.id);
        neighbours.for_each_picked_near(spot.truncate(), is_standing, |other| {
            nearest_m = nearest_m.min(other.position.distance(spot.truncate()));
        });
        nearest_m
    }

    /// As a share of their own, the speed of a neighbour who is `ahead_m` in front, plus what would
    /// relax the gap to their personal space.
    fn speed_factor_behind(&self, other: &Neighbour, ahead_m: f32) -> f32 {
        const RELAXATION_S: f32 = 0.6;
        const MAX_DROPPING_BACK_MPS: f32 = 0.2;
        /// The cosine of the widest angle at which two are going the same way.
        const SAME_WAY_COSINE: f32 = 0.7;

        let closing_up_mps =
            ((ahead_m - PERSONAL_SPACE_M) / RELAXATION_S).max(-MAX_DROPPING_BACK_MPS);
        let leader_mps = self.leg.direction.dot(other.velocity).max(0.0);
        let speed_factor = (leader_mps + closing_up_mps) / self.desired_speed_mps;
        let is_following = other.heading.dot(self.leg.direction) > SAME_WAY_COSINE;

        let min_factor = if self.phase.is_in_road() && !is_following {
            MIN_SPEED_FACTOR_IN_ROAD
        } else if is_following {
            0.0
        } else {
            MIN_SPEED_FACTOR
        };
        speed_factor.max(min_factor)
    }

    /// The line, to the left of the leg, with the lowest cost C(y). Unless a sidestep costs less,
    /// it is a drift towards the line that they like.
    fn best_line_m(&self, encounters: &[Encounter]) -> f32 {
        let half_width_m = self.leg.half_width_m;
        let within_leg = |line_m: f32| line_m.clamp(-half_width_m, half_width_m);
        // Someone who is about to rest makes for the very edge.
        let preference = if self.phase == WalkPhase::ToRest {
            self.lateral_preference.signum()
        } else {
            self.lateral_preference
        };
        // A place at the kerb was chosen because it is free, so they make straight for it.
        let is_at_kerb = matches!(self.phase, WalkPhase::ToKerb | WalkPhase::SteppingOff);
        let preferred_m = if is_at_kerb {
            0.0
        } else {
            self.preferred_line_m(preference)
        };
        let drift_m = (preferred_m - self.left_m).clamp(-MAX_DRIFT_M, MAX_DRIFT_M);
        let mut best_m = within_leg(self.left_m + drift_m);
        let mut lowest_cost = discomfort(best_m, encounters);
        if lowest_cost > 0.0 {
            for sidestep_m in SIDESTEPS_M {
                let line_m = within_leg(self.left_m + sidestep_m);
                let effort = SIDESTEP_COST_PER_M * (line_m - self.left_m).abs();
                if effort >= lowest_cost {
                    continue;
                }
                let cost = discomfort(line_m, encounters) + effort;
                if cost < lowest_cost {
                    lowest_cost = cost;
                    best_m = line_m;
                }
            }
        }
        best_m
    }
}
