//! People outdoors. Each comes out of a door, walks the sidewalk graph in straight legs, steps aside
//! for others, waits at the kerb for the signal, and in the end goes in at another door.

mod avoidance;
pub mod facts;
mod itinerary;
mod outings;
mod person;
#[cfg(test)]
mod tests;
mod wayfinding;

pub use avoidance::Neighbour;
pub use person::{Leg, Person, Purpose, Stage};

use super::Presence;
use super::demand::drift_per_tick;
use super::market::Stall;
use super::residents::Residents;
use super::street_control::closures::Closures;
use super::street_control::crosswalks::Crosswalks;
use super::street_control::signals::Signals;
use crate::base::id::ThingId;
use crate::base::lattice::Lattice;
use crate::base::random::{Stream, WeightedIndex};
use crate::city::{City, Door, StripId, WalkId, Walks};
use rayon::prelude::*;
use serde::Serialize;

/// Each person looks around once in this many ticks.
const GLANCE_TICKS: usize = 4;
/// One thread takes this many people at a time. It is a multiple of the above.
pub const BATCH: usize = 4096;
/// Acquaintances who pass this near exchange their news. It is looked for once in so many ticks.
const EARSHOT_M: f32 = 2.0;
const CHAT_TICKS: u64 = 3 * GLANCE_TICKS as u64;
/// A crowd is a crush if it has more people than this for each metre of the city's sidewalks and paths.
const CRUSH_PER_M: f32 = 1.0;
/// In a crush, only so many for each metre are heeded at a time.
const HEEDED_PER_M: f32 = 0.25;
/// How much faster people walk to shelter.
const HURRY: f32 = 1.35;

pub struct Crowd {
    people: Vec<Person>,
    /// How many are making for a door.
    homebound: usize,
    visitors: u32,
    doors_by_appeal: WeightedIndex,
    neighbours: Lattice<Neighbour>,
    sidewalk_m: f32,
    /// For each batch, what it found in this tick.
    results: Vec<BatchResults>,
    arriving: Stream,
    routing: Stream,
}

/// All that the crowd must keep to go on exactly as it would have.
#[derive(Clone, Default, Serialize)]
pub struct State {
    pub people: Vec<Person>,
    pub homebound: usize,
    pub visitors: u32,
    /// Those who are heeded, as they were when last looked for.
    pub neighbours: Vec<Neighbour>,
}

/// What a tick is told from outside.
#[derive(Clone, Copy)]
pub struct CrowdContext<'a> {
    pub city: &'a City,
    pub signals: &'a Signals,
    pub closures: &'a Closures,
    pub stalls: &'a [Stall],
    pub raw_tick: u64,
    /// Of the day.
    pub minute: u16,
    pub player: Option<Presence>,
}

#[derive(Default)]
struct BatchResults {
    marks: Vec<(StripId, u32)>,
    homebound: usize,
    /// Indices into the batch.
    indoors: Vec<usize>,
}

/// How many of the crowd a walk should have.
fn share_of(walks: &Walks, walk: WalkId) -> f32 {
    let walk = &walks.walks[walk];
    let (from, to) = walks.ends(walk);
    if walk.crossing.is_some() {
        0.0
    } else {
        walk.appeal * from.distance(to)
    }
}

/// The length of all sidewalks and paths. Each is listed in both directions.
fn sidewalk_m(walks: &Walks) -> f32 {
    let ends = walks
        .walks
        .iter()
        .filter(|walk| walk.crossing.is_none())
        .map(|walk| walks.ends(walk));
    ends.map(|(from, to)| from.distance(to)).sum::<f32>() / 2.0
}

impl Crowd {
    pub fn new(context: &CrowdContext, residents: &mut Residents, count: usize) -> Self {
        let state = State {
            people: Vec::with_capacity(count),
            homebound: 0,
            visitors: 0,
            neighbours: Vec::new(),
        };
        let mut crowd = Self::resume(context.city, state);
        let walks = &context.city.walks;
        let walks_by_appeal = WeightedIndex::new(
            (0..walks.walks.len()).map(|walk| share_of(walks, WalkId::new(walk))),
        );
        let rng = &mut crowd.arriving.rng(0);
        // Neighbours in the street start as neighbours in memory.
        let mut drawn: Vec<usize> = (0..count).map(|_| walks_by_appeal.draw(rng)).collect();
        drawn.sort_unstable();
        for walk in drawn {
            let person = crowd.already_on(context, residents, WalkId::new(walk), rng);
            crowd.people.push(person);
        }
        crowd
    }

    pub fn resume(
        city: &City,
        State {
            people,
            homebound,
            visitors,
            neighbours: seen,
        }: State,
    ) -> Self {
        let seed = city.recipe.root_seed();
        let walks = &city.walks;
        let door_share =
            |door: &Door| share_of(walks, door.walk) / walks.walks[door.walk].doors.len() as f32;
        let mut neighbours = Lattice::new(avoidance::REACH_M);
        neighbours.fill(&seen, |one| one.position, |&one| one);
        Self {
            people,
            homebound,
            visitors,
            doors_by_appeal: WeightedIndex::new(walks.doors.iter().map(door_share)),
            neighbours,
            sidewalk_m: sidewalk_m(walks),
            results: Vec::new(),
            arriving: seed.stream("people"),
            routing: seed.stream("walking routes"),
        }
    }

    pub fn state(&self) -> State {
        let Self {
            people,
            homebound,
            visitors,
            neighbours,
            ..
        } = self;
        State {
            people: people.clone(),
            homebound: *homebound,
            visitors: *visitors,
            neighbours: neighbours.members().into(),
        }
    }

    pub fn people(&self) -> &[Person] {
        &self.people
    }

    pub fn find(&self, id: ThingId) -> Option<&Person> {
        self.people.iter().find(|person| person.id == id)
    }

    /// The first half of a tick. It has nothing to do with traffic, so the two can run side by side.
    pub fn look_around(&mut self, raw_tick: u64, player: Option<Presence>) {
        let age = raw_tick % GLANCE_TICKS as u64;
        if age == 0 {
            self.find_neighbours(raw_tick / GLANCE_TICKS as u64);
        }
        self.people.par_chunks_mut(BATCH).for_each(|batch| {
            let due = batch.iter_mut().skip(age as usize).step_by(GLANCE_TICKS);
            due.for_each(|person| person.glance(&self.neighbours, age, player.as_ref()));
        });
    }

    /// A glance costs as much as there are neighbours in reach, so heeding everyone would cost the square of the crowd.
    /// In a crush, where nobody can keep clear of the others anyway, people take this many turns to be heeded.
    fn turns(&self) -> usize {
        let people_per_m = self.people.len() as f32 / self.sidewalk_m.max(1.0);
        if people_per_m > CRUSH_PER_M {
            (people_per_m / HEEDED_PER_M).ceil() as usize
        } else {
            1
        }
    }

    fn find_neighbours(&mut self, round: u64) {
        let turns = self.turns();
        if turns == 1 {
            self.neighbours.fill(
                &self.people,
                |person| person.position.truncate(),
                Person::as_neighbour,
            );
            return;
        }
        let first = (round % turns as u64) as usize;
        let heeded: Vec<Neighbour> = self
            .people
            .iter()
            .skip(first)
            .step_by(turns)
            .map(Person::as_neighbour)
            .collect();
        self.neighbours
            .fill(&heeded, |one| one.position, |&one| one);
    }

    /// The second half.
    pub fn step(
        &mut self,
        context: &CrowdContext,
        crosswalks: &mut Crosswalks,
        residents: &mut Residents,
        wanted: usize,
    ) {
        self.thin_out(context, wanted);
        self.results
            .resize_with(self.people.len().div_ceil(BATCH), BatchResults::default);
        self.people
            .par_chunks_mut(BATCH)
            .zip(&mut self.results)
            .for_each(|(batch, found)| {
                found.homebound = 0;
                for (index, person) in batch.iter_mut().enumerate() {
                    if person.step(context, crosswalks, &mut found.marks) {
                        person.arrive(
                            context,
                            &self.neighbours,
                            &mut self.routing.rng_at(person.id.0.into(), context.raw_tick),
                        );
                        found
                            .indoors
                            .extend((person.stage == Stage::Indoors).then_some(index));
                    }
                    found.homebound += usize::from(person.stage.is_homebound());
                }
            });
        crosswalks.mark_people(
            self.results
                .iter_mut()
                .flat_map(|found| found.marks.drain(..)),
        );
        self.homebound = self.results.iter().map(|found| found.homebound).sum();
        self.turn_over(context, residents, wanted);
        if context.raw_tick.is_multiple_of(CHAT_TICKS)
            && !residents.whereabouts.news.knowledge.is_empty()
        {
            self.chat(residents);
        }
    }

    /// Where there are too many, some go in at the next door.
    fn thin_out(&mut self, context: &CrowdContext, wanted: usize) {
        let mut surplus = self.people.len().saturating_sub(wanted + self.homebound);
        let due = self
            .people
            .iter_mut()
            .skip(context.raw_tick as usize % GLANCE_TICKS)
            .step_by(GLANCE_TICKS);
        for person in due {
            if surplus == 0 {
                break;
            }
            let is_free =
                person.stage == Stage::Walking && person.stall().is_none() && person.door.is_some();
            if is_free && person.head_for_next_door(context.city, Purpose::Whim) {
                surplus -= 1;
            }
        }
    }

    /// Whoever has gone indoors makes way for someone who comes out.
    fn turn_over(&mut self, context: &CrowdContext, residents: &mut Residents, wanted: usize) {
        let doors = &context.city.walks.doors;
        let target = wanted.min(self.people.len() + drift_per_tick(self.people.len(), wanted));
        for (batch, found) in self.results.iter_mut().enumerate().rev() {
            for index in found.indoors.drain(..).rev() {
                let person = self.people.swap_remove(batch * BATCH + index);
                let meant = if let Purpose::Plan(activity) = person.purpose {
                    Some(activity)
                } else {
                    None
                };
                let rank = residents.register.ranks[doors[person.memo as usize].building];
                residents.go_in(person.id.person_number(), rank, meant);
            }
        }
        let rng = &mut self.arriving.rng_at(0, context.raw_tick);
        for _ in (self.people.len()..target).filter(|_| !doors.is_empty()) {
            let person = self.next_out(context, residents, rng);
            self.people.extend(person);
        }
    }

    fn chat(&self, residents: &mut Residents) {
        let register = &residents.register;
        let news = &mut residents.whereabouts.news;
        for teller in self.neighbours.members() {
            let number = teller.id.person_number();
            if news.known_to(number) != 0 {
                self.neighbours.visit(teller.position, |other| {
                    if other.position.distance(teller.position) < EARSHOT_M
                        && register.are_acquainted(number, other.id.person_number())
                    {
                        news.tell(number, other.id.person_number());
                    }
                });
            }
        }
    }

    /// Everyone hurries to the next door.
    pub fn seek_shelter(&mut self, city: &City) {
        for person in self
            .people
            .iter_mut()
            .filter(|person| person.purpose != Purpose::Shelter)
        {
            if !person.stage.is_homebound() {
                person.speed *= if person.is_jogger { 1.0 } else { HURRY };
                person.purpose = Purpose::Shelter;
                person.door = None;
                person.cut_short();
                if person.stage == Stage::Walking {
                    person.head_for_next_door(city, Purpose::Shelter);
                }
            }
        }
    }

    /// Those who came for the market go back.
    pub fn leave_market(&mut self) {
        for person in self
            .people
            .iter_mut()
            .filter(|person| person.stall().is_some())
        {
            person.purpose = Purpose::Returning;
            person.route = 0;
            person.cut_short();
        }
    }
}
