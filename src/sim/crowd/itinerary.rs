//! Which leg a person takes next.

use super::person::{Person, Stage};
use crate::base::random::Dice;
use crate::city::{City, KERB_M, TICKS_PER_SECOND, WalkId};
use crate::sim::crosswalks::Crosswalks;
use crate::sim::signals;
use glam::Vec3;

/// The odds of turning back at a node, against going on; it matters only at a dead end.
const TURNING_BACK_ODDS: f32 = 1e-4;
/// The mean distance between one door and the next, and between one rest and the next.
const OUTING_M: f32 = 900.0;
const BETWEEN_RESTS_M: f32 = 700.0;
const REST_S: [f32; 2] = [12.0, 70.0];
/// How far behind the kerb the first and the last row wait.
const WAITING_M: [f32; 2] = [0.85, 1.6];
/// Room on the short legs between a corner and its kerb.
const CORNER_ROOM_M: f32 = 0.35;

impl Person {
    pub(super) fn appear_on(&mut self, city: &City, walk: WalkId, dice: &mut Dice) {
        let (from, to) = city.walks.ends(&city.walks.walks[walk]);
        (self.walk, self.position) = (walk, from.lerp(to, dice.unit()));
        self.follow_walk(city);
        (self.left_m, self.facing) = (-self.lean * self.leg.room_m, self.leg.direction);
        self.wanted_left_m = self.left_m;
        self.position += (self.facing.perp() * self.left_m).extend(0.0);
        self.plan_walk(city, dice);
    }

    pub(super) fn come_out(&mut self, city: &City, index: usize, dice: &mut Dice) {
        let door = &city.walks.doors[index];
        self.walk = if dice.chance(0.5) { door.walk } else { door.walk.reversed() };
        (self.memo, self.position) = (index as u32, door.way_in[3]);
        self.head_for(Stage::ComingOut(2), door.way_in[2], 0.0);
        self.facing = self.leg.direction;
    }

    fn head_for(&mut self, stage: Stage, target: Vec3, room_m: f32) {
        self.begin(stage, [self.position, target], room_m);
    }

    fn follow_walk(&mut self, city: &City) {
        let walk = &city.walks.walks[self.walk];
        let [from, to] = [walk.from, walk.to].map(|node| &city.walks.nodes[node]);
        self.begin(Stage::Walking, [from.position, to.position], from.room_m.min(to.room_m));
        self.strip = walk.driveway;
    }

    /// Some end their outing on this walk, and some stop for a while at its edge.
    fn plan_walk(&mut self, city: &City, dice: &mut Dice) {
        let ahead_m = self.leg.length_m - self.along_m;
        let spot_m = dice.unit() * ahead_m;
        if dice.chance(ahead_m / OUTING_M) {
            self.head_for_next_door(city, spot_m);
        } else if dice.chance(ahead_m / BETWEEN_RESTS_M) && self.strip.is_none() && !self.is_jogger && spot_m > 2.0 {
            (self.stage, self.leg.length_m) = (Stage::ToRest, self.along_m + spot_m);
        }
    }

    /// Makes for the first door that is more than `beyond_m` ahead on this walk, if there is one.
    pub(super) fn head_for_next_door(&mut self, city: &City, beyond_m: f32) -> bool {
        let along_m = |door: u32| {
            self.leg.direction.dot((city.walks.doors[door as usize].way_in[0] - self.leg.origin).truncate())
        };
        let doors = city.walks.walks[self.walk].doors.clone().map(|door| (door, along_m(door)));
        let Some((door, length_m)) =
            doors.filter(|door| door.1 > self.along_m + beyond_m).min_by(|a, b| a.1.total_cmp(&b.1))
        else {
            return false;
        };
        (self.stage, self.memo, self.leg.length_m) = (Stage::ToDoor, door, length_m);
        true
    }

    /// The present walk's near and far kerb, at a share of the way from left to right.
    fn kerbs(&self, city: &City, share: f32) -> [Vec3; 2] {
        let id = city.walks.walks[self.walk].crossing.expect("only a crossing has kerbs to wait at");
        let mut kerbs = city.network.crossings[id].kerbs;
        kerbs.rotate_left(self.walk.near_kerb());
        kerbs.map(|[left, right]| left.lerp(right, if self.walk.near_kerb() == 0 { share } else { 1.0 - share }))
    }

    fn own_kerbs(&self, city: &City) -> [Vec3; 2] {
        self.kerbs(city, 0.5 + 0.5 * self.lean)
    }

    /// Starts across if the signal and the traffic allow it.
    pub(super) fn step_off(&mut self, city: &City, crosswalks: &Crosswalks, beat: u64) -> bool {
        // Each looks up every few ticks, so that a waiting group sets off raggedly.
        if self.gait == 0.0 && !(beat as u32).wrapping_add(self.id.0).is_multiple_of(11) {
            return false;
        }
        let id = city.walks.walks[self.walk].crossing.expect("people wait only at crossings");
        let may_go =
            crosswalks[id.strip()].yielded == 0 && signals::may_walk(&city.network, &city.network.crossings[id], beat);
        if may_go {
            self.head_for(Stage::SteppingOff, self.own_kerbs(city)[0], CORNER_ROOM_M);
            (self.strip, self.pace) = (Some(id.strip()), 1.0);
        }
        may_go
    }

    /// Begins the next leg.
    pub(super) fn arrive(&mut self, city: &City, dice: &mut Dice) {
        let way_in = |person: &Self, point: u8| city.walks.doors[person.memo as usize].way_in[usize::from(point)];
        match self.stage {
            Stage::ComingOut(0) | Stage::Resting => self.follow_walk(city),
            Stage::ComingOut(point) => {
                self.head_for(Stage::ComingOut(point - 1), way_in(self, point - 1), 0.0);
                // They turn along the sidewalk as soon as they are on it.
                self.leg.length_m -= f32::from(point == 1) * dice.between(0.0, 0.8);
            }
            Stage::Walking | Stage::SteppingUp => self.choose_walk(city, dice),
            Stage::ToRest => {
                (self.stage, self.memo) =
                    (Stage::Resting, (dice.between(REST_S[0], REST_S[1]) * TICKS_PER_SECOND as f32) as u32);
                self.leg.direction = self.leg.direction.perp() * dice.pick(&[-1.0, 1.0]);
            }
            Stage::ToKerb | Stage::Waiting => {
                let [near, far] = self.own_kerbs(city);
                (self.stage, self.leg.direction) = (Stage::Waiting, (far - near).truncate().normalize());
            }
            Stage::SteppingOff => {
                let [left, right] = [0.0, 1.0].map(|share| self.kerbs(city, share));
                let across = (left[1] - left[0]).truncate().normalize();
                let room_m = [0, 1].map(|kerb| across.perp_dot((right[kerb] - left[kerb]).truncate()).abs() / 2.0);
                self.begin(
                    Stage::Crossing,
                    self.kerbs(city, 0.5).map(|kerb| kerb - Vec3::Z * KERB_M),
                    room_m[0].min(room_m[1]),
                );
            }
            Stage::Crossing => {
                let corner = &city.walks.nodes[city.walks.walks[self.walk].to];
                self.head_for(Stage::SteppingUp, corner.position, CORNER_ROOM_M);
                (self.leg.origin.z, self.leg.slope) = (corner.position.z, 0.0);
                self.leg.length_m -= dice.between(0.0, 0.7) * corner.room_m;
            }
            Stage::ToDoor => self.head_for(Stage::GoingIn(1), way_in(self, 1), 0.0),
            Stage::GoingIn(3) | Stage::Indoors => self.stage = Stage::Indoors,
            Stage::GoingIn(point) => self.head_for(Stage::GoingIn(point + 1), way_in(self, point + 1), 0.0),
        }
    }

    fn choose_walk(&mut self, city: &City, dice: &mut Dice) {
        let walks = &city.walks;
        let weigh = |&exit: &WalkId| {
            (exit, walks.walks[exit].appeal * if exit == self.walk.reversed() { TURNING_BACK_ODDS } else { 1.0 })
        };
        self.walk = dice
            .weighted(walks.nodes[walks.walks[self.walk].to].exits.iter().map(weigh))
            .unwrap_or(self.walk.reversed());
        if walks.walks[self.walk].crossing.is_some() {
            // Towards the middle of the sidewalk, since behind the kerb of a sharp corner is another road.
            let (near, corner) = (self.own_kerbs(city)[0], walks.nodes[walks.walks[self.walk].from].position);
            self.head_for(
                Stage::ToKerb,
                near.move_towards(corner, dice.between(WAITING_M[0], WAITING_M[1])),
                CORNER_ROOM_M,
            );
            self.strip = None;
        } else {
            self.follow_walk(city);
            self.plan_walk(city, dice);
        }
    }
}
