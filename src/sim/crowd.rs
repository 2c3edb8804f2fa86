//! People outdoors. Each walks from node to node of the sidewalk graph in straight legs, keeps to
//! the right, and waits at the kerb for the signal.

use super::crosswalks::Crosswalks;
use super::demand::drift_per_tick;
use super::{TICK_S, signals};
use crate::base::id::ThingId;
use crate::base::math::approach;
use crate::base::random::{Dice, Lottery, Stream};
use crate::city::{City, CrossingId, KERB_M, WalkId};
use glam::{Vec2, Vec3};
use serde::Serialize;

/// The odds of turning back at a node, against going on; it matters only at a dead end.
const TURNING_BACK_ODDS: f32 = 1e-4;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Stage {
    Walking,
    ToKerb,
    Waiting,
    SteppingOff,
    Crossing,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Person {
    pub id: ThingId,
    pub stage: Stage,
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
    direction: Vec3,
    remaining_m: f32,
    speed: f32,
    /// Their line on a sidewalk, from -1 on the left to 1 on the right.
    lean: f32,
}

pub struct Crowd {
    people: Vec<Person>,
    next_serial: u32,
    walks_by_appeal: Lottery,
    arriving: Stream,
    routing: Stream,
    drift: Stream,
}

impl Crowd {
    pub fn new(city: &City, count: usize) -> Self {
        let seed = city.recipe.root_seed();
        let weights = city.walks.walks.iter().map(|walk| {
            let (from, to) = city.walks.ends(walk);
            if walk.crossing.is_some() { 0.0 } else { walk.appeal * from.distance(to) }
        });
        let mut crowd = Self {
            people: Vec::with_capacity(count),
            next_serial: 0,
            walks_by_appeal: Lottery::new(weights),
            arriving: seed.stream("people"),
            routing: seed.stream("walking routes"),
            drift: seed.stream("crowd drift"),
        };
        for _ in 0..count {
            let person = crowd.newcomer(city);
            crowd.people.push(person);
        }
        crowd
    }

    pub fn people(&self) -> &[Person] {
        &self.people
    }

    fn newcomer(&mut self, city: &City) -> Person {
        let id = ThingId::person(self.next_serial);
        self.next_serial = self.next_serial.wrapping_add(1);
        let mut dice = self.arriving.dice(id.0.into());
        let walk = WalkId::new(self.walks_by_appeal.draw(&mut dice));
        let mut person = Person {
            id,
            stage: Stage::Walking,
            walk,
            position: Vec3::ZERO,
            stride: Vec3::ZERO,
            facing: Vec2::X,
            walked_m: 0.0,
            gait: 1.0,
            direction: Vec3::X,
            remaining_m: 0.0,
            speed: city.recipe.parameters.walking_speed_kmh / 3.6 * dice.between(0.82, 1.18),
            lean: dice.between(-0.35, 1.0),
        };
        let [start, end] = person.line(city);
        person.position = start.lerp(end, dice.unit());
        person.head_for(end, Stage::Walking);
        person.facing = person.direction.truncate();
        person
    }

    pub fn step(&mut self, city: &City, crosswalks: &mut Crosswalks, beat: u64) {
        for person in &mut self.people {
            let before = person.position;
            let mut pace_m = person.speed * TICK_S;
            // What is left of a pace carries into the next leg, so that nobody stutters at a node.
            while pace_m > 0.0 && (person.stage != Stage::Waiting || person.step_off(city, crosswalks, beat)) {
                let covered_m = pace_m.min(person.remaining_m);
                person.position += person.direction * covered_m;
                person.remaining_m -= covered_m;
                person.walked_m += covered_m - if person.walked_m > 1000.0 { 1000.0 } else { 0.0 };
                pace_m -= covered_m;
                if person.remaining_m <= 0.0 {
                    person.arrive(city, crosswalks, &mut self.routing.dice_at(person.id.0.into(), beat));
                }
            }
            person.stride = person.position - before;
            person.facing = person.facing.lerp(person.direction.truncate(), 0.4);
            person.gait = approach(person.gait, f32::from(person.stage != Stage::Waiting), 0.34);
        }
    }

    /// Adds people, or takes some off the sidewalks, wherever `unseen` allows.
    pub fn drift_towards(&mut self, city: &City, wanted: usize, beat: u64, unseen: impl Fn(Vec2) -> bool) {
        let mut dice = self.drift.dice(beat);
        for _ in 0..drift_per_tick(self.people.len(), wanted) {
            if self.people.len() < wanted {
                let person = self.newcomer(city);
                self.people.extend(Some(person).filter(|person| unseen(person.position.truncate())));
            } else {
                let index = dice.below(self.people.len());
                if self.people[index].stage == Stage::Walking && unseen(self.people[index].position.truncate()) {
                    self.people.swap_remove(index);
                }
            }
        }
    }
}

impl Person {
    fn head_for(&mut self, target: Vec3, stage: Stage) {
        self.stage = stage;
        self.direction = (target - self.position).normalize_or(self.direction);
        self.remaining_m = self.position.distance(target);
    }

    /// Their own line along the present walk.
    fn line(&self, city: &City) -> [Vec3; 2] {
        let walk = &city.walks.walks[self.walk];
        let [from, to] = [walk.from, walk.to].map(|node| &city.walks.nodes[node]);
        let right = -(to.position - from.position).truncate().normalize_or_zero().perp();
        [from, to].map(|node| node.position + (right * self.lean * node.room_m).extend(0.0))
    }

    /// The present walk's crossing, and where their own line meets its near and far kerb.
    fn crossing(&self, city: &City) -> (CrossingId, [Vec3; 2]) {
        let id = city.walks.walks[self.walk].crossing.expect("only a crossing has kerbs to wait at");
        let mut kerbs = city.network.crossings[id].kerbs;
        kerbs.rotate_left(self.walk.near_kerb());
        let lean = if self.walk.near_kerb() == 0 { self.lean } else { -self.lean };
        (id, kerbs.map(|[left, right]| left.lerp(right, 0.5 + 0.5 * lean)))
    }

    /// Starts across if the signal and the traffic allow it.
    fn step_off(&mut self, city: &City, crosswalks: &mut Crosswalks, beat: u64) -> bool {
        // Each looks up every few ticks, so that a waiting group sets off raggedly.
        if self.gait == 0.0 && !(beat + u64::from(self.id.0)).is_multiple_of(11) {
            return false;
        }
        let (id, [near, _]) = self.crossing(city);
        let crosswalk = &mut crosswalks[id];
        let may_go = crosswalk.vehicles == 0
            && crosswalk.yielded_until < beat
            && signals::may_walk(&city.network, &city.network.crossings[id], beat);
        if may_go {
            crosswalk.people += 1;
            self.head_for(near, Stage::SteppingOff);
        }
        may_go
    }

    /// Begins the next leg.
    fn arrive(&mut self, city: &City, crosswalks: &mut Crosswalks, dice: &mut Dice) {
        match self.stage {
            Stage::Walking => self.choose_walk(city, dice),
            Stage::ToKerb | Stage::Waiting => {
                let (_, [near, far]) = self.crossing(city);
                (self.stage, self.direction) = (Stage::Waiting, (far - near).normalize());
            }
            Stage::SteppingOff => {
                self.position.z -= KERB_M;
                self.head_for(self.crossing(city).1[1] - Vec3::Z * KERB_M, Stage::Crossing);
            }
            Stage::Crossing => {
                self.position.z += KERB_M;
                crosswalks[self.crossing(city).0].people -= 1;
                self.head_for(self.line(city)[1], Stage::Walking);
            }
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
            let (near, corner) = (self.crossing(city).1[0], walks.nodes[walks.walks[self.walk].from].position);
            self.head_for(near.move_towards(corner, dice.between(0.4, 2.0)), Stage::ToKerb);
        } else {
            self.head_for(self.line(city)[1], Stage::Walking);
        }
    }
}
