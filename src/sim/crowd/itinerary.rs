//! Which leg a person takes next.

use super::CrowdContext;
use super::avoidance::{EASE_M, Neighbour, TOUCH_M};
use super::person::{Person, Purpose, Stage};
use crate::base::lattice::Lattice;
use crate::base::random::Rng;
use crate::city::{City, KERB_M, TICKS_PER_SECOND, WalkId};
use crate::sim::street_control::crosswalks::Crosswalks;
use glam::{Vec2, Vec3};

/// The mean distance that someone roams before turning home, and between one rest and the next.
const ROAMING_M: f32 = 700.0;
const BETWEEN_RESTS_M: f32 = 700.0;
const REST_S: [f32; 2] = [12.0, 70.0];
/// Someone who comes on to a walk this far past their goal still stops for it.
const OVERSHOOT_M: f32 = 1.5;
/// How far behind the kerb the first row waits, and how much further back each next spot that is tried may be.
const WAITING_M: f32 = 0.85;
const FURTHER_BACK_M: f32 = 0.3;
/// Someone looks at so many spots for one that is free, and moves on so often if another gets there first.
const SPOTS_TRIED: u8 = 8;
const MOST_MOVES: u32 = 3;
/// Room on the short legs between a corner and its kerb.
const CORNER_ROOM_M: f32 = 0.35;
/// Each who waits looks up once in so many ticks, so that a group sets off raggedly.
const LOOK_UP_TICKS: u32 = 11;

impl Person {
    pub(super) fn appear_on(&mut self, context: &CrowdContext, walk: WalkId, rng: &mut Rng) {
        let city = context.city;
        let (from, to) = city.walks.ends(&city.walks.walks[walk]);
        self.position = from.lerp(to, rng.unit());
        self.walk = self.way_along(context, walk);
        self.follow_walk(city);
        self.left_m = -self.lean * self.leg.room_m;
        self.facing = self.leg.direction;
        self.wanted_left_m = self.left_m;
        self.position += (self.facing.perp() * self.left_m).extend(0.0);
        self.plan_walk(context, rng);
    }

    pub(super) fn come_out(&mut self, context: &CrowdContext, index: u32, rng: &mut Rng) {
        let door = &context.city.walks.doors[index as usize];
        self.memo = index;
        self.position = door.way_in[3];
        self.walk = self.way_along(
            context,
            if rng.chance(0.5) {
                door.walk
            } else {
                door.walk.reversed()
            },
        );
        self.head_for(Stage::ComingOut(2), door.way_in[2], 0.0);
        self.facing = self.leg.direction;
    }

    /// Finds the leg that goes with their stage, for someone of whom only the facts are known.
    pub(super) fn take_up_stage(&mut self, context: &CrowdContext) {
        let city = context.city;
        let walk = &city.walks.walks[self.walk];
        match self.stage {
            Stage::ComingOut(point) | Stage::GoingIn(point) => self.head_for(
                self.stage,
                city.walks.doors[self.memo as usize].way_in[usize::from(point)],
                0.0,
            ),
            Stage::Walking | Stage::ToRest | Stage::ToStall | Stage::ToDoor => {
                self.follow_walk(city);
                self.aim(context);
            }
            // A leg of no length faces the way that they do.
            Stage::Resting | Stage::Indoors => self.head_for(self.stage, self.position, 0.0),
            Stage::ToKerb | Stage::Waiting => {
                self.head_for(Stage::ToKerb, self.position, CORNER_ROOM_M)
            }
            Stage::SteppingOff => {
                self.head_for(Stage::SteppingOff, self.own_kerbs(city)[0], CORNER_ROOM_M)
            }
            Stage::Crossing => self.cross(city),
            Stage::SteppingUp => self.head_for(
                Stage::SteppingUp,
                city.walks.nodes[walk.to].position,
                CORNER_ROOM_M,
            ),
        }
        if self.stage.is_in_road() {
            self.strip = walk.crossing.map(|crossing| crossing.strip());
        }
    }

    fn head_for(&mut self, stage: Stage, target: Vec3, room_m: f32) {
        self.begin(stage, [self.position, target], room_m);
    }

    fn follow_walk(&mut self, city: &City) {
        let walk = &city.walks.walks[self.walk];
        let [from, to] = [walk.from, walk.to].map(|node| &city.walks.nodes[node]);
        self.begin(
            Stage::Walking,
            [from.position, to.position],
            from.room_m.min(to.room_m),
        );
        self.strip = walk.driveway;
    }

    /// Ends the leg before their goal, if that lies ahead on this walk.
    fn aim(&mut self, context: &CrowdContext) -> bool {
        if self.door.is_none() && self.stall().is_none() {
            return self.head_for_next_door(context.city, self.purpose);
        }
        let goal = self
            .goal(context)
            .filter(|goal| goal.0.shares_stretch(self.walk));
        let along_m =
            goal.map(|(_, point)| self.leg.direction.dot((point - self.leg.origin).truncate()));
        let Some(along_m) = along_m.filter(|&along_m| along_m > self.along_m - OVERSHOOT_M) else {
            return false;
        };
        self.leg.length_m = along_m;
        (self.stage, self.memo) = match (self.stall(), self.door) {
            (None, Some(door)) => (Stage::ToDoor, door),
            _ => (Stage::ToRest, 0),
        };
        true
    }

    /// Some end their outing on this walk, some turn home, and some stop for a while at its edge.
    fn plan_walk(&mut self, context: &CrowdContext, rng: &mut Rng) {
        let ahead_m = self.leg.length_m - self.along_m;
        let spot_m = rng.unit() * ahead_m;
        if self.aim(context) {
            return;
        }
        self.is_roaming &= !rng.chance(ahead_m / ROAMING_M);
        let may_rest =
            !self.is_jogger && self.stall().is_none() && self.purpose != Purpose::Shelter;
        if may_rest && rng.chance(ahead_m / BETWEEN_RESTS_M) && self.strip.is_none() && spot_m > 2.0
        {
            self.stage = Stage::ToRest;
            self.leg.length_m = self.along_m + spot_m;
        }
    }

    /// Makes for the first door that is ahead on this walk, if there is one.
    pub(super) fn head_for_next_door(&mut self, city: &City, purpose: Purpose) -> bool {
        let along_m = |door: u32| {
            self.leg
                .direction
                .dot((city.walks.doors[door as usize].way_in[0] - self.leg.origin).truncate())
        };
        let doors = city.walks.walks[self.walk]
            .doors
            .clone()
            .map(|door| (door, along_m(door)));
        let Some((door, length_m)) = doors
            .filter(|door| door.1 > self.along_m)
            .min_by(|a, b| a.1.total_cmp(&b.1))
        else {
            return false;
        };
        self.stage = Stage::ToDoor;
        self.memo = door;
        self.leg.length_m = length_m;
        self.purpose = purpose;
        self.door = Some(door);
        true
    }

    /// The present walk's near and far kerb, at a share of the way from left to right.
    fn kerbs(&self, city: &City, share: f32) -> [Vec3; 2] {
        let id = city.walks.walks[self.walk]
            .crossing
            .expect("only a crossing has kerbs to wait at");
        let mut kerbs = city.network.crossings[id].kerbs;
        kerbs.rotate_left(self.walk.near_kerb());
        kerbs.map(|[left, right]| {
            left.lerp(
                right,
                if self.walk.near_kerb() == 0 {
                    share
                } else {
                    1.0 - share
                },
            )
        })
    }

    fn own_kerbs(&self, city: &City) -> [Vec3; 2] {
        self.kerbs(city, 0.5 + 0.5 * self.lean)
    }

    /// Starts across if the signal and the traffic allow it.
    pub(super) fn step_off(
        &mut self,
        &CrowdContext {
            city,
            signals,
            raw_tick,
            ..
        }: &CrowdContext,
        crosswalks: &Crosswalks,
    ) -> bool {
        if self.gait == 0.0
            && !(raw_tick as u32)
                .wrapping_add(self.id.0)
                .is_multiple_of(LOOK_UP_TICKS)
        {
            return false;
        }
        let id = city.walks.walks[self.walk]
            .crossing
            .expect("people wait only at crossings");
        let may_go = crosswalks[id.strip()].yielded == 0
            && signals.may_walk(&city.network, &city.network.crossings[id], raw_tick);
        if may_go {
            self.head_for(Stage::SteppingOff, self.own_kerbs(city)[0], CORNER_ROOM_M);
            self.strip = Some(id.strip());
            self.pace = 1.0;
        }
        may_go
    }

    /// Begins the next leg.
    pub(super) fn arrive(
        &mut self,
        context: &CrowdContext,
        neighbours: &Lattice<Neighbour>,
        rng: &mut Rng,
    ) {
        let city = context.city;
        let way_in = |person: &Self, point: u8| {
            city.walks.doors[person.memo as usize].way_in[usize::from(point)]
        };
        match self.stage {
            Stage::ComingOut(0) => {
                self.follow_walk(city);
                self.aim(context);
            }
            Stage::Resting => {
                if self.stall().is_some() {
                    self.purpose = Purpose::Returning;
                    self.route = 0;
                }
                self.follow_walk(city);
                self.aim(context);
            }
            Stage::ComingOut(point) => {
                self.head_for(Stage::ComingOut(point - 1), way_in(self, point - 1), 0.0);
                // They turn along the sidewalk as soon as they are on it.
                self.leg.length_m -= f32::from(point == 1) * rng.between(0.0, 0.8);
            }
            Stage::Walking | Stage::SteppingUp => self.choose_walk(context, neighbours, rng),
            Stage::ToRest | Stage::ToStall => self.stop(context, rng),
            Stage::ToKerb
                if self.memo > 0 && self.elbow_room_m(neighbours, self.position) < TOUCH_M =>
            {
                self.memo -= 1;
                self.find_place_to_wait(city, neighbours, rng);
            }
            Stage::ToKerb | Stage::Waiting => {
                let [near, far] = self.own_kerbs(city);
                self.stage = Stage::Waiting;
                self.leg.direction = (far - near).truncate().normalize();
            }
            Stage::SteppingOff => self.cross(city),
            Stage::Crossing => {
                let corner = &city.walks.nodes[city.walks.walks[self.walk].to];
                self.head_for(Stage::SteppingUp, corner.position, CORNER_ROOM_M);
                self.leg.origin.z = corner.position.z;
                self.leg.slope = 0.0;
                self.leg.length_m -= rng.between(0.0, 0.7) * corner.room_m;
            }
            Stage::ToDoor => self.head_for(Stage::GoingIn(1), way_in(self, 1), 0.0),
            Stage::GoingIn(3) | Stage::Indoors => self.stage = Stage::Indoors,
            Stage::GoingIn(point) => {
                self.head_for(Stage::GoingIn(point + 1), way_in(self, point + 1), 0.0)
            }
        }
    }

    /// At a stall, or at the edge of the sidewalk.
    fn stop(&mut self, context: &CrowdContext, rng: &mut Rng) {
        match (
            self.stall().and_then(|stall| context.stalls.get(stall)),
            self.purpose,
        ) {
            (Some(stall), Purpose::Vending(_)) if self.stage == Stage::ToRest => {
                self.head_for(Stage::ToStall, stall.behind(), 0.0)
            }
            (Some(stall), Purpose::Vending(_)) => self.rest(f32::INFINITY, stall.facing()),
            (Some(stall), _) => self.rest(rng.between(REST_S[0], REST_S[1]), -stall.facing()),
            (None, Purpose::Shelter | Purpose::Returning) => self.rest(0.0, self.leg.direction),
            (None, _) => {
                let seconds = rng.between(REST_S[0], REST_S[1]);
                self.rest(seconds, self.leg.direction.perp() * rng.pick(&[-1.0, 1.0]));
            }
        }
    }

    /// From kerb to kerb, with as much room as the narrower end of the crossing has.
    fn cross(&mut self, city: &City) {
        let [left, right] = [0.0, 1.0].map(|share| self.kerbs(city, share));
        let across = (left[1] - left[0]).truncate().normalize();
        let room_m =
            [0, 1].map(|kerb| across.perp_dot((right[kerb] - left[kerb]).truncate()).abs() / 2.0);
        let ends = self.kerbs(city, 0.5).map(|kerb| kerb - Vec3::Z * KERB_M);
        self.begin(Stage::Crossing, ends, room_m[0].min(room_m[1]));
    }

    /// Ends any rest that they are taking.
    pub(super) fn cut_short(&mut self) {
        self.memo = if self.stage == Stage::Resting {
            1
        } else {
            self.memo
        };
    }

    fn rest(&mut self, seconds: f32, facing: Vec2) {
        self.stage = Stage::Resting;
        self.memo = (seconds * TICKS_PER_SECOND as f32) as u32;
        self.leg.direction = facing;
    }

    fn find_place_to_wait(&mut self, city: &City, neighbours: &Lattice<Neighbour>, rng: &mut Rng) {
        let corner = city.walks.nodes[city.walks.walks[self.walk].from].position;
        let mut best = (-1.0, self.position);
        for attempt in 1..=SPOTS_TRIED {
            let kerbs = if attempt == 1 {
                self.own_kerbs(city)
            } else {
                self.kerbs(city, rng.unit())
            };
            // Towards the middle of the sidewalk, since behind the kerb of a sharp corner is another road.
            let spot = kerbs[0].move_towards(
                corner,
                WAITING_M + rng.unit() * FURTHER_BACK_M * f32::from(attempt),
            );
            let room_m = self.elbow_room_m(neighbours, spot);
            best = if room_m > best.0 {
                (room_m, spot)
            } else {
                best
            };
            if room_m > EASE_M {
                break;
            }
        }
        self.head_for(Stage::ToKerb, best.1, CORNER_ROOM_M);
    }

    fn choose_walk(
        &mut self,
        context: &CrowdContext,
        neighbours: &Lattice<Neighbour>,
        rng: &mut Rng,
    ) {
        let city = context.city;
        let walks = &context.city.walks;
        self.walk = self.next_walk(context, rng);
        if walks.walks[self.walk].crossing.is_some() {
            self.strip = None;
            self.memo = MOST_MOVES;
            self.find_place_to_wait(city, neighbours, rng);
        } else {
            self.follow_walk(city);
            self.plan_walk(context, rng);
        }
    }
}
