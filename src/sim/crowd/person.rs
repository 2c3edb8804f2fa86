//! One person, and their step along a straight leg.

use super::CrowdContext;
use crate::base::id::ThingId;
use crate::base::math::approach;
use crate::city::{Strip, StripId, WalkId};
use crate::sim::TICK_S;
use crate::sim::residents::Activity;
use crate::sim::street_control::crosswalks::{Crosswalk, Crosswalks};
use glam::{Vec2, Vec3};
use serde::Serialize;

/// The fastest sidestep, as a share of the speed ahead.
const SIDESTEP: f32 = 0.6;
/// The share of the way to their wanted line that someone makes in a tick.
const SIDESTEP_GAIN: f32 = 0.3;
/// A shorter step than this is not taken.
const LEAST_STEP_M: f32 = 0.005;
/// Someone goes from standing to walking, or back, in three ticks.
const GAIT_PER_TICK: f32 = 0.34;
/// From a person's centre to the edge of the cells that they mark as theirs, and as about to be.
const OWN_M: f32 = 0.4;
const AHEAD_M: f32 = 3.0;
/// Feet take a kerb or a stair at this rate, m/s.
const CLIMB_MPS: f32 = 0.9;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Stage {
    /// Making for a point of the door's way in, by its number.
    ComingOut(u8),
    Walking,
    ToRest,
    Resting,
    ToStall,
    ToKerb,
    Waiting,
    SteppingOff,
    Crossing,
    SteppingUp,
    ToDoor,
    GoingIn(u8),
    Indoors,
}

impl Stage {
    pub fn is_in_road(self) -> bool {
        matches!(self, Self::SteppingOff | Self::Crossing | Self::SteppingUp)
    }

    /// On the last legs to a door, and so as good as gone.
    pub(super) fn is_homebound(self) -> bool {
        matches!(self, Self::ToDoor | Self::GoingIn(_))
    }
}

/// Why someone is outdoors.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Purpose {
    /// It is the next thing in their day.
    Plan(Activity),
    Errand,
    /// These two end at the door that they began at.
    Stroll,
    Jog,
    /// At a stall of the market, by its number; then they go back.
    Vending(u8),
    Browsing(u8),
    Returning,
    /// These end at the next door.
    Shelter,
    Thwarted,
    Whim,
}

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Leg {
    pub origin: Vec3,
    pub direction: Vec2,
    pub slope: f32,
    pub length_m: f32,
    /// How far to either side of it there is nothing in the way.
    pub room_m: f32,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Person {
    pub id: ThingId,
    pub stage: Stage,
    pub is_jogger: bool,
    pub purpose: Purpose,
    /// The door that their outing ends at, unless any will do.
    pub door: Option<u32>,
    /// Whether they are going where the streets are liveliest, and not yet to that door.
    pub is_roaming: bool,
    /// The exits to take at the next nodes, three bits each under a leading 1; 0 until they have had to search.
    pub route: u64,
    pub walk: WalkId,
    pub position: Vec3,
    /// The change of position in the last tick.
    pub stride: Vec3,
    /// Follows the direction of travel with a short lag; not quite of unit length in a turn.
    pub facing: Vec2,
    /// Modulo a kilometre.
    pub walked_m: f32,
    /// 0 standing, 1 walking.
    pub gait: f32,
    pub leg: Leg,
    /// Where they are on the leg, and how far to its left they mean to be.
    pub along_m: f32,
    pub left_m: f32,
    pub wanted_left_m: f32,
    /// The speed that they like, and the share of it that others leave them.
    pub speed: f32,
    pub pace: f32,
    /// The line that they like, from -1 on the left to 1 on the right.
    pub lean: f32,
    pub strip: Option<StripId>,
    /// By stage: the door that they are using, the ticks that they will rest for, or how often they may still move
    /// to another spot at the kerb.
    pub memo: u32,
}

impl Person {
    /// From front to back, and across.
    pub const SIZE_M: Vec2 = Vec2::new(1.2 * Self::RADIUS_M, 2.0 * Self::RADIUS_M);
    /// From the centre to the shoulder.
    pub const RADIUS_M: f32 = 0.25;

    pub(super) fn new(
        id: ThingId,
        purpose: Purpose,
        door: Option<u32>,
        speed: f32,
        lean: f32,
    ) -> Self {
        Self {
            id,
            stage: Stage::Walking,
            purpose,
            door,
            is_roaming: matches!(purpose, Purpose::Stroll | Purpose::Jog),
            route: 0,
            is_jogger: purpose == Purpose::Jog,
            walk: WalkId(0),
            position: Vec3::ZERO,
            stride: Vec3::ZERO,
            facing: Vec2::X,
            walked_m: 0.0,
            gait: 1.0,
            leg: Leg::default(),
            along_m: 0.0,
            left_m: 0.0,
            wanted_left_m: 0.0,
            speed,
            pace: 1.0,
            lean,
            strip: None,
            memo: 0,
        }
    }

    /// They keep their position, which need not be on the new leg's line.
    pub(super) fn begin(&mut self, stage: Stage, [from, to]: [Vec3; 2], room_m: f32) {
        let span = (to - from).truncate();
        let offset = (self.position - from).truncate();
        let direction = span.normalize_or(self.facing.normalize_or(Vec2::X));
        let length_m = span.length();
        self.leg = Leg {
            origin: from,
            direction,
            slope: (to.z - from.z) / length_m.max(0.1),
            length_m,
            room_m,
        };
        self.stage = stage;
        self.along_m = direction.dot(offset);
        self.left_m = direction.perp_dot(offset);
        self.wanted_left_m = self.left_m.clamp(-room_m, room_m);
    }

    pub(super) fn is_standing(&self) -> bool {
        matches!(self.stage, Stage::Waiting | Stage::Resting)
    }

    /// Returns whether the leg, or the rest, is over.
    #[inline]
    pub(super) fn step(
        &mut self,
        context: &CrowdContext,
        crosswalks: &Crosswalks,
        marks: &mut Vec<(StripId, u32)>,
    ) -> bool {
        let player = context.player.as_ref();
        if self.is_standing()
            && (self.stage == Stage::Resting || !self.step_off(context, crosswalks))
        {
            self.stand();
            self.memo = self.memo.saturating_sub(1);
            return self.stage == Stage::Resting && self.memo == 0;
        }
        let Leg {
            origin,
            direction,
            slope,
            length_m,
            ..
        } = self.leg;
        let pace_m = self.speed * self.pace * TICK_S;
        let most_aside_m = SIDESTEP * self.speed * TICK_S;
        let aside_m =
            (SIDESTEP_GAIN * (self.wanted_left_m - self.left_m)).clamp(-most_aside_m, most_aside_m);
        let along_m = self.along_m + pace_m;
        let left_m = self.left_m + aside_m;
        let flat = origin.truncate() + direction * along_m + direction.perp() * left_m;
        let level = origin.z + slope * along_m.min(length_m).max(0.0);
        let next = flat.extend(approach(self.position.z, level, CLIMB_MPS * TICK_S));
        let meets_player = player.is_some_and(|player| {
            let distance_m = player.distance(next);
            distance_m < Self::RADIUS_M && distance_m < player.distance(self.position)
        });
        let may_go = self.strip.is_none_or(|id| {
            let (cells, may_go) = self.share_strip(
                &context.city.network.strips[id],
                crosswalks[id],
                flat,
                meets_player,
            );
            marks.push((id, cells));
            may_go
        });
        if !may_go || meets_player || pace_m + aside_m.abs() < LEAST_STEP_M {
            self.stand();
            return false;
        }
        let covered_m = (pace_m * pace_m + aside_m * aside_m).sqrt();
        self.stride = next - self.position;
        self.position = next;
        self.along_m = along_m;
        self.left_m = left_m;
        self.walked_m += covered_m - if self.walked_m > 1000.0 { 1000.0 } else { 0.0 };
        self.facing = self.facing.lerp(
            (direction * pace_m + direction.perp() * aside_m) / covered_m,
            0.4,
        );
        self.gait = (self.gait + GAIT_PER_TICK).min(1.0);
        along_m >= length_m
    }

    #[inline]
    fn stand(&mut self) {
        self.stride = Vec3::ZERO;
        self.gait = (self.gait - GAIT_PER_TICK).max(0.0);
        self.facing = self.facing.lerp(self.leg.direction, 0.25);
    }

    /// The cells that they mark, and whether they may step to `next`.
    #[inline]
    pub(super) fn share_strip(
        &self,
        strip: &Strip,
        crosswalk: Crosswalk,
        next: Vec2,
        is_stuck: bool,
    ) -> (u32, bool) {
        let now_m = strip.along(self.position.truncate());
        let next_m = strip.along(next);
        let [own, next] =
            [now_m, next_m].map(|along_m| Strip::cells(along_m - OWN_M, along_m + OWN_M));
        // Someone who is already in the way of a driver who insists had better get out of it.
        let yielded = if own & crosswalk.yielded == 0 {
            crosswalk.yielded
        } else {
            0
        };
        let may_go = next & (crosswalk.vehicles | yielded) == 0;
        let ahead = Strip::cells(
            now_m,
            now_m + AHEAD_M.copysign(strip.axis.dot(self.leg.direction)),
        );
        (
            own | if is_stuck {
                0
            } else {
                (ahead | next) & !yielded
            },
            may_go,
        )
    }
}
