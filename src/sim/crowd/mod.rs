//! People outdoors. Each comes out of a door, walks the sidewalk graph in straight legs, steps aside
//! for others, waits at the kerb for the signal, and in the end goes in at another door.

mod avoidance;
mod itinerary;
mod person;
#[cfg(test)]
mod tests;

pub use person::{Person, Stage};

use super::Presence;
use super::crosswalks::Crosswalks;
use super::demand::drift_per_tick;
use crate::base::id::ThingId;
use crate::base::lattice::Lattice;
use crate::base::random::{Dice, Lottery, Stream};
use crate::city::{City, Door, WalkId, Walks};
use avoidance::Neighbour;

/// Each person looks around once in this many ticks.
const GLANCE_TICKS: u64 = 4;
const JOGGER_SHARE: f32 = 0.035;
/// A jogger's speed over a walker's.
const JOGGING: f32 = 2.0;

pub struct Crowd {
    people: Vec<Person>,
    /// How many are making for a door.
    homebound: usize,
    next_serial: u32,
    doors_by_appeal: Lottery,
    neighbours: Lattice<Neighbour>,
    arriving: Stream,
    routing: Stream,
}

/// How many of the crowd a walk should have.
fn share_of(walks: &Walks, walk: WalkId) -> f32 {
    let (walk, (from, to)) = (&walks.walks[walk], walks.ends(&walks.walks[walk]));
    if walk.crossing.is_some() { 0.0 } else { walk.appeal * from.distance(to) }
}

impl Crowd {
    pub fn new(city: &City, count: usize) -> Self {
        let (seed, walks) = (city.recipe.root_seed(), &city.walks);
        let door_share = |door: &Door| share_of(walks, door.walk) / walks.walks[door.walk].doors.len() as f32;
        let mut crowd = Self {
            people: Vec::with_capacity(count),
            homebound: 0,
            next_serial: 0,
            doors_by_appeal: Lottery::new(walks.doors.iter().map(door_share)),
            neighbours: Lattice::new(avoidance::REACH_M),
            arriving: seed.stream("people"),
            routing: seed.stream("walking routes"),
        };
        let walks_by_appeal = Lottery::new((0..walks.walks.len()).map(|walk| share_of(walks, WalkId::new(walk))));
        for _ in 0..count {
            let (mut person, mut dice) = crowd.newcomer(city);
            person.appear_on(city, WalkId::new(walks_by_appeal.draw(&mut dice)), &mut dice);
            crowd.people.push(person);
        }
        // Neighbours in the street start as neighbours in memory.
        crowd.people.sort_by_key(|person| person.walk);
        crowd
    }

    pub fn people(&self) -> &[Person] {
        &self.people
    }

    fn newcomer(&mut self, city: &City) -> (Person, Dice) {
        let id = ThingId::person(self.next_serial);
        self.next_serial = self.next_serial.wrapping_add(1);
        let mut dice = self.arriving.dice(id.0.into());
        let is_jogger = dice.chance(JOGGER_SHARE);
        let speed = city.recipe.parameters.walking_speed_kmh / 3.6
            * dice.between(0.82, 1.18)
            * if is_jogger { JOGGING } else { 1.0 };
        (Person::new(id, speed, is_jogger, dice.between(-0.35, 1.0)), dice)
    }

    pub fn step(
        &mut self,
        city: &City,
        crosswalks: &mut Crosswalks,
        beat: u64,
        wanted: usize,
        player: Option<Presence>,
    ) {
        let age = beat % GLANCE_TICKS;
        if age == 0 {
            self.neighbours.fill(&self.people, |person| person.position.truncate(), Person::as_neighbour);
        }
        crosswalks.clear_people();
        let (mut surplus, mut homebound) = (self.people.len().saturating_sub(wanted + self.homebound), 0);
        for (index, person) in self.people.iter_mut().enumerate() {
            if index as u64 % GLANCE_TICKS == age {
                person.glance(&self.neighbours, age, player.as_ref());
                if surplus > 0 && person.stage == Stage::Walking && person.head_for_next_door(city, 0.0) {
                    surplus -= 1;
                }
            }
            if person.step(city, crosswalks, beat, player.as_ref()) {
                person.arrive(city, &mut self.routing.dice_at(person.id.0.into(), beat));
            }
            homebound += usize::from(matches!(person.stage, Stage::ToDoor | Stage::GoingIn(_)));
        }
        self.homebound = homebound;
        self.turn_over(city, wanted);
    }

    /// Whoever has gone indoors makes way for someone who comes out.
    fn turn_over(&mut self, city: &City, wanted: usize) {
        let floor = wanted.min(self.people.len() + drift_per_tick(self.people.len(), wanted));
        let mut from = 0;
        while let Some(skipped) = self.people[from..].iter().position(|person| person.stage == Stage::Indoors) {
            from += skipped;
            self.people.swap_remove(from);
        }
        while self.people.len() < floor && !city.walks.doors.is_empty() {
            let (mut person, mut dice) = self.newcomer(city);
            person.come_out(city, self.doors_by_appeal.draw(&mut dice), &mut dice);
            self.people.push(person);
        }
    }
}
