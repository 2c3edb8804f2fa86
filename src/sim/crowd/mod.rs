//! People outdoors. Each comes out of a door, walks the sidewalk graph in straight legs, steps
//! aside for others, waits at the kerb for the signal, and in the end goes in at another door.

mod avoidance;
mod company;
mod crossing;
mod curfew;
mod edits;
pub mod facts;
mod footfall;
mod itinerary;
mod locomotion;
mod outings;
mod perception;
mod person;
mod purposes;
mod seats;
#[cfg(test)]
mod tests;
mod travellers;
mod wayfinding;

pub use avoidance::Neighbour;
pub use company::{Company, Escort};
pub use outings::VISITOR_NUMBERS;
pub use person::{Leg, Person, Purpose, WalkPhase};
pub use travellers::{StreetEntry, Traveller};
pub use wayfinding::WalkGoal;

use self::footfall::Footfall;
use super::PlayerFootprint;
use super::demand::max_change_per_tick;
use super::environment::clock::TimeOfWeek;
use super::market::Stall;
use super::residents::Residents;
use super::street_control::closures::Closures;
use super::street_control::crosswalks::{CellMark, Crosswalks};
use super::street_control::signals::Signals;
use crate::base::id::ThingId;
use crate::base::random::RandomStream;
use crate::base::spatial_hash::SpatialHash;
use crate::city::{City, WalkId};
use rayon::prelude::*;
use serde::Serialize;

/// Each person steers round the others once in this many ticks.
const STEERING_TICKS: usize = 4;
/// One thread takes this many people at a time. It is a multiple of [`STEERING_TICKS`].
pub const PEOPLE_PER_BATCH: usize = 4096;
/// How much faster people walk to shelter.
const SHELTER_SPEED_FACTOR: f32 = 1.35;

pub struct Crowd {
    people: Vec<Person>,
    /// How many are on their last legs to a door.
    going_indoors: usize,
    /// How many visitors there have been.
    visitors: u32,
    footfall: Footfall,
    /// The people whom others steer round, as they were at the start of this round of steering.
    neighbours: SpatialHash<Neighbour>,

    /// For each batch, what it found in this tick.
    batch_results: Vec<BatchResults>,
    /// For who comes out, and for what they decide on their way.
    outing_stream: RandomStream,
    routing_stream: RandomStream,
}

/// All that the crowd must keep to go on exactly as it would have.
#[derive(Clone, Default, Serialize)]
pub struct CrowdState {
    pub people: Vec<Person>,
    /// How many are on their last legs to a door.
    pub going_indoors: usize,
    /// How many visitors there have been.
    pub visitors: u32,
    /// The people whom others steer round, as they were when last sampled.
    pub neighbours: Vec<Neighbour>,
}

/// What a tick of the crowd needs from the rest of the simulation.
#[derive(Clone, Copy)]
pub struct CrowdContext<'a> {
    pub city: &'a City,
    pub signals: &'a Signals,
    pub closures: &'a Closures,
    pub stalls: &'a [Stall],
    pub raw_tick: u64,
    pub time: TimeOfWeek,
    pub is_curfew: bool,
    pub player: Option<PlayerFootprint>,
}

#[derive(Default)]
struct BatchResults {
    marks: Vec<CellMark>,
    going_indoors: usize,
    /// The indices, within the batch, of those who have gone indoors or are standing by.
    finished: Vec<usize>,
}

impl Crowd {
    /// Spreads people over the sidewalks, part of the way through their outings, until there are
    /// `count`.
    pub fn populate(&mut self, context: &CrowdContext, residents: &mut Residents, count: usize) {
        let first = self.people.len();
        self.people.reserve_exact(count - first);
        let walks_by_footfall = self.footfall.walks_by_appeal();
        let rng = &mut self.outing_stream.rng(0);
        let mut drawn_walks: Vec<usize> = (first..count)
            .map(|_| walks_by_footfall.sample(rng))
            .collect();
        // Neighbours in the street start as neighbours in memory.
        drawn_walks.sort_unstable();
        // A party takes as many of the draws as it has members.
        while let Some(&walk) = drawn_walks.get(self.people.len() - first) {
            let room = count - self.people.len();
            self.spawn_on_walk(context, residents, WalkId::new(walk), room, rng);
        }
        self.seat_some(context, rng);
    }

    /// Rebuilds the crowd from its state.
    pub fn resume(city: &City, state: CrowdState) -> Self {
        let seed = city.recipe.root_seed();

        let mut crowd = Self {
            people: state.people,
            going_indoors: state.going_indoors,
            visitors: state.visitors,
            footfall: Footfall::new(&city.walks),
            neighbours: SpatialHash::new(avoidance::SEARCH_RADIUS_M),

            batch_results: Vec::new(),
            outing_stream: seed.stream("people"),
            routing_stream: seed.stream("walking routes"),
        };
        crowd.set_neighbours(&state.neighbours);
        crowd
    }

    /// Copies out all that [`Self::resume`] needs.
    pub fn state(&self) -> CrowdState {
        CrowdState {
            people: self.people.clone(),
            going_indoors: self.going_indoors,
            visitors: self.visitors,
            neighbours: self.neighbours.members().into(),
        }
    }

    pub fn people(&self) -> &[Person] {
        &self.people
    }

    pub fn find(&self, id: ThingId) -> Option<&Person> {
        self.people.iter().find(|person| person.id == id)
    }

    /// The second part of a tick, after [`Self::steer`]: everyone moves. Returns how many there
    /// should be after [`Self::refill`], so that their number nears `target_count`.
    pub fn walk(
        &mut self,
        context: &CrowdContext,
        crosswalks: &mut Crosswalks,
        target_count: usize,
    ) -> usize {
        self.send_surplus_indoors(context, target_count);
        self.heed_curfew(context);
        self.move_people(context, crosswalks);
        let count = self.people.len();
        target_count.min(count + max_change_per_tick(count, target_count))
    }

    /// The last part of a tick: people with time to spare come out, and news goes round. Returns how
    /// many would have come out but for the curfew.
    pub fn refill(
        &mut self,
        context: &CrowdContext,
        residents: &mut Residents,
        count: usize,
        target_count: usize,
    ) -> u32 {
        let kept_in = self.bring_people_out(context, residents, count, target_count);
        self.spread_news(context.raw_tick, residents);
        kept_in
    }

    /// Where there are more people than `target_count`, some make for the next door.
    fn send_surplus_indoors(&mut self, context: &CrowdContext, target_count: usize) {
        let mut surplus = self
            .people
            .len()
            .saturating_sub(target_count + self.going_indoors);
        // A party is broken up, or a trip cut short, only when the streets are emptying fast.
        let is_emptying_fast = 20 * surplus > self.people.len();
        let first_due = context.raw_tick as usize % STEERING_TICKS;
        for person in self
            .people
            .iter_mut()
            .skip(first_due)
            .step_by(STEERING_TICKS)
        {
            if surplus == 0 {
                break;
            }
            let can_be_spared = person.phase == WalkPhase::Walking
                && person.stall().is_none()
                && person.purpose != Purpose::OnMission
                && person.destination_door.is_some()
                && (is_emptying_fast || !(person.company.is_party() || person.is_on_trip()));
            if can_be_spared && person.head_for_next_door(context.city, Purpose::EndingEarly) {
                surplus -= 1;
            }
        }
    }

    /// Moves everyone by one tick, in parallel batches, and marks the cells of the strips that they
    /// hold.
    fn move_people(&mut self, context: &CrowdContext, crosswalks: &mut Crosswalks) {
        self.batch_results.resize_with(
            self.people.len().div_ceil(PEOPLE_PER_BATCH),
            BatchResults::default,
        );
        let batches = self
            .people
            .par_chunks_mut(PEOPLE_PER_BATCH)
            .zip(&mut self.batch_results);
        batches.for_each(|(batch, results)| {
            results.going_indoors = 0;
            for (index, person) in batch.iter_mut().enumerate() {
                let has_finished_leg = person.step(context, crosswalks, &mut results.marks);
                if has_finished_leg {
                    let rng = &mut person.rng_for_next_leg(&self.routing_stream, context.raw_tick);
                    person.begin_next_leg(context, &self.neighbours, rng);
                    // Round a corner they meet other people, and cannot wait their turn to steer.
                    let sample_age_ticks = context.raw_tick % STEERING_TICKS as u64;
                    person.steer(&self.neighbours, sample_age_ticks, context.player.as_ref());
                    if matches!(person.phase, WalkPhase::Indoors | WalkPhase::StandingBy) {
                        results.finished.push(index);
                    }
                }
                results.going_indoors += usize::from(person.phase.is_going_indoors());
            }
        });
        crosswalks.mark_people(
            self.batch_results
                .iter_mut()
                .flat_map(|results| results.marks.drain(..)),
        );
        self.going_indoors = self
            .batch_results
            .iter()
            .map(|results| results.going_indoors)
            .sum();
    }

    /// The third part of a tick. `hand_over` is given each person who has gone in at a door or is
    /// standing by, and returns whether they leave the crowd.
    pub fn hand_over(&mut self, mut hand_over: impl FnMut(&mut Person) -> bool) {
        // It goes from the back, so that no removal moves anyone who is still to be removed.
        for (batch, results) in self.batch_results.iter_mut().enumerate().rev() {
            for index_in_batch in results.finished.drain(..).rev() {
                let index = batch * PEOPLE_PER_BATCH + index_in_batch;
                if hand_over(&mut self.people[index]) {
                    self.people.swap_remove(index);
                }
            }
        }
    }

    /// Tries to bring people out of doors until there are `count`. A party may take the crowd past
    /// that, but never past `limit`. Returns how many stay in for the curfew.
    fn bring_people_out(
        &mut self,
        context: &CrowdContext,
        residents: &mut Residents,
        count: usize,
        limit: usize,
    ) -> u32 {
        if context.city.walks.doors.is_empty() {
            return 0;
        }
        let rng = &mut self.outing_stream.rng_at(0, context.raw_tick);
        let mut kept_in = 0;
        for _ in self.people.len()..count {
            let room = limit.saturating_sub(self.people.len());
            if self.people.len() < count
                && let Some(outing) = self.draw_outing_at_random_door(context, residents, rng)
            {
                if context.is_curfew && outing.person.heeds_curfew() {
                    kept_in += 1;
                } else {
                    self.begin_outing(outing, context, residents, room, rng);
                }
            }
        }
        kept_in
    }

    /// Makes everyone hurry to the next door, unless they are about to go in at one.
    pub fn seek_shelter(&mut self, city: &City) {
        for person in &mut self.people {
            // Those at a stop are sent to shelter by their journeys.
            let is_at_stop = person.phase == WalkPhase::ToWaypoint || person.phase.is_off_walks();
            if person.purpose == Purpose::Shelter || person.phase.is_going_indoors() || is_at_stop {
                continue;
            }
            if !person.is_jogger {
                person.desired_speed_mps *= SHELTER_SPEED_FACTOR;
            }
            person.purpose = Purpose::Shelter;
            person.destination_door = None;
            person.end_any_rest();
            if person.phase == WalkPhase::Walking {
                person.head_for_next_door(city, Purpose::Shelter);
            }
        }
    }

    /// Sends those who came for the market back.
    pub fn leave_market(&mut self) {
        for person in &mut self.people {
            if person.stall().is_some() {
                person.turn_back_from_market();
                person.end_any_rest();
            }
        }
    }
}
