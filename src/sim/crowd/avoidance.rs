//! How people keep out of each other's way: each looks at whom they would meet in the next seconds,
//! and picks the line that passes them best.

use super::person::{Person, Stage};
use crate::base::id::ThingId;
use crate::base::lattice::Lattice;
use crate::sim::{Presence, TICK_S};
use glam::{Vec2, Vec3};
use serde::Serialize;

/// Everyone who matters is this near to a point this far ahead.
pub(super) const REACH_M: f32 = 2.25;
const LOOK_AHEAD_M: f32 = 1.7;
const HORIZON_S: f32 = 2.0;
/// Between the centres of two who pass at ease, and of two who touch.
pub(super) const EASE_M: f32 = 0.68;
pub(super) const TOUCH_M: f32 = 2.0 * Person::RADIUS_M;
const MOST_MEETINGS: usize = 8;
/// Nobody further to one side than this is in the way.
const ASIDE_M: f32 = 2.5;
/// People make way for the player within this distance.
const HEED_PLAYER_M: f32 = 3.5;
/// The lines that are tried, to the left of the present one, and the discomfort of each metre of such a move.
const SIDESTEPS_M: [f32; 7] = [0.0, -0.3, 0.3, -0.65, 0.65, -1.1, 1.1];
const SIDESTEP_COST: f32 = 0.25;
/// Nobody is held up entirely by someone who is not going their way, so that no crush can lock.
const SHUFFLE: f32 = 0.3;
/// In the road they squeeze past, or a crowded crossing would not clear before the lights change.
const SQUEEZE: f32 = 0.8;

#[derive(Clone, Copy, Default, Serialize)]
pub struct Neighbour {
    pub position: Vec2,
    pub velocity: Vec2,
    /// Zero if they are standing of their own accord.
    pub heading: Vec2,
    pub id: ThingId,
}

/// How far to the left of a person's leg someone will be when they meet, how much room that needs, and how urgently.
#[derive(Clone, Copy, Default)]
struct Meeting {
    left_m: f32,
    berth_m: f32,
    urgency: f32,
}

impl Person {
    pub(super) fn as_neighbour(&self) -> Neighbour {
        let heading = if self.is_standing() {
            Vec2::ZERO
        } else {
            self.leg.direction
        };
        Neighbour {
            position: self.position.truncate(),
            velocity: self.stride.truncate() / TICK_S,
            heading,
            id: self.id,
        }
    }

    /// Sets the line and the pace until the next glance. The list of neighbours is `age` ticks old.
    pub(super) fn glance(
        &mut self,
        neighbours: &Lattice<Neighbour>,
        age: u64,
        player: Option<&Presence>,
    ) {
        if self.is_standing() {
            return;
        }
        let here = self.position.truncate();
        let ahead = self.leg.direction;
        let mut meetings = [Meeting::default(); MOST_MEETINGS + 1];
        let mut count = 0;
        self.pace = 1.0;
        neighbours.visit(here + ahead * LOOK_AHEAD_M, |other| {
            let offset = other.position + other.velocity * (age as f32 * TICK_S) - here;
            let ahead_m = ahead.dot(offset);
            let left_m = ahead.perp_dot(offset);
            let closing = self.speed - ahead.dot(other.velocity);
            // One branch, since each of the four is hard to predict.
            if (ahead_m < -TOUCH_M)
                | (ahead_m > EASE_M + closing.max(0.0) * HORIZON_S)
                | (left_m.abs() > ASIDE_M)
                | (other.id == self.id)
            {
                return;
            }
            let seconds = (ahead_m - TOUCH_M).max(0.0) / closing.max(0.2);
            let then_m = left_m + ahead.perp_dot(other.velocity) * seconds.min(1.0);
            if count < MOST_MEETINGS {
                // Two who meet head on both go right.
                meetings[count] = Meeting {
                    left_m: self.left_m + then_m + 0.03 * closing,
                    berth_m: EASE_M,
                    urgency: 1.0 / (0.4 + seconds),
                };
                count += 1;
            }
            if ahead_m > 0.2 && seconds < 0.6 && left_m.abs() < TOUCH_M - 0.05 {
                self.give_way(other, ahead_m);
            }
        });
        if let Some(player) = player.filter(|player| player.distance(self.position) < HEED_PLAYER_M)
        {
            let [one, other] = player
                .ends()
                .map(|end| Vec2::new(ahead.dot(end - here), ahead.perp_dot(end - here)));
            let berth_m = (one.y - other.y).abs() / 2.0 + player.radius_m + 0.5;
            meetings[count] = Meeting {
                left_m: self.left_m + (one.y + other.y) / 2.0,
                berth_m,
                urgency: 4.0,
            };
            count += usize::from(one.x.max(other.x) > -player.radius_m);
        }
        self.choose_line(&meetings[..count]);
    }

    /// From a spot to the nearest other who is standing.
    pub(super) fn elbow_room_m(&self, neighbours: &Lattice<Neighbour>, spot: Vec3) -> f32 {
        let mut room_m = REACH_M;
        neighbours.visit(spot.truncate(), |other| {
            if other.heading == Vec2::ZERO && other.id != self.id {
                room_m = room_m.min(other.position.distance(spot.truncate()));
            }
        });
        room_m
    }

    fn give_way(&mut self, other: &Neighbour, ahead_m: f32) {
        let easing = ((ahead_m - EASE_M) / 0.6).max(-0.2);
        let pace = (self.leg.direction.dot(other.velocity).max(0.0) + easing) / self.speed;
        let is_following = other.heading.dot(self.leg.direction) > 0.7;
        let least = match (is_following, self.stage.is_in_road()) {
            (true, _) if other.velocity == Vec2::ZERO => 0.0,
            (_, true) => SQUEEZE,
            (true, false) => 0.0,
            (false, false) => SHUFFLE,
        };
        self.pace = self.pace.min(pace.max(least));
    }

    fn choose_line(&mut self, meetings: &[Meeting]) {
        let room_m = self.leg.room_m;
        let liked_m = -room_m
            * if self.stage == Stage::ToRest {
                self.lean.signum()
            } else {
                self.lean
            };
        // With nobody about, they drift back to the line that they like.
        let drifting_m =
            (self.left_m + (liked_m - self.left_m).clamp(-0.1, 0.1)).clamp(-room_m, room_m);
        let discomfort = |line_m: f32| -> f32 {
            meetings
                .iter()
                .map(|meeting| {
                    meeting.urgency * (meeting.berth_m - (line_m - meeting.left_m).abs()).max(0.0)
                })
                .sum()
        };
        let mut best = (discomfort(drifting_m), drifting_m);
        if best.0 > 0.0 {
            for step_m in SIDESTEPS_M {
                let line_m = (self.left_m + step_m).clamp(-room_m, room_m);
                let cost = discomfort(line_m) + SIDESTEP_COST * (line_m - self.left_m).abs();
                best = if cost < best.0 { (cost, line_m) } else { best };
            }
        }
        self.wanted_left_m = best.1;
    }
}
