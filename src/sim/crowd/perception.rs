//! Whom each person notices: the neighbours to steer round, and acquaintances to share news with.

use super::{Crowd, Neighbour, PEOPLE_PER_BATCH, Person, STEERING_TICKS};
use crate::sim::PlayerFootprint;
use crate::sim::residents::Residents;
use rayon::prelude::*;

/// Acquaintances who pass this near exchange their news.
const EARSHOT_M: f32 = 2.0;
/// They are looked for once in this many ticks.
const NEWS_TICKS: u64 = 3 * STEERING_TICKS as u64;
/// A crowd is a crush if it has more people than this for each metre of sidewalk and path.
const CRUSH_PER_M: f32 = 1.0;
/// In a crush, only this many for each metre are sampled as neighbours at a time.
const SAMPLED_PER_M: f32 = 0.25;

impl Crowd {
    /// The first half of a tick, in which a share of the people choose their line and speed. It has
    /// nothing to do with traffic, so the two can run side by side.
    pub fn steer(&mut self, raw_tick: u64, player: Option<PlayerFootprint>) {
        let sample_age_ticks = raw_tick % STEERING_TICKS as u64;
        if sample_age_ticks == 0 {
            self.sample_neighbours(raw_tick / STEERING_TICKS as u64);
        }
        self.people
            .par_chunks_mut(PEOPLE_PER_BATCH)
            .for_each(|batch| {
                for person in batch
                    .iter_mut()
                    .skip(sample_age_ticks as usize)
                    .step_by(STEERING_TICKS)
                {
                    person.steer(&self.neighbours, sample_age_ticks, player.as_ref());
                }
            });
    }

    /// One person in this many is sampled as a neighbour in each round; it is 1 except in a crush.
    ///
    /// Steering costs as much as there are neighbours in reach, so sampling everyone would cost the
    /// square of the crowd. In a crush nobody can keep clear of the others anyway.
    pub(super) fn sampling_stride(&self) -> usize {
        let people_per_m = self.people.len() as f32 / self.footfall.sidewalk_m.max(1.0);
        if people_per_m > CRUSH_PER_M {
            (people_per_m / SAMPLED_PER_M).ceil() as usize
        } else {
            1
        }
    }

    /// Refills the grid of neighbours for a round of steering. In a crush, people take turns to be
    /// in it.
    pub(super) fn sample_neighbours(&mut self, round: u64) {
        let stride = self.sampling_stride();
        if stride == 1 {
            self.neighbours.rebuild(
                &self.people,
                |person| person.position.truncate(),
                Person::as_neighbour,
            );
            return;
        }
        let first = (round % stride as u64) as usize;
        let sample: Vec<Neighbour> = self
            .people
            .iter()
            .skip(first)
            .step_by(stride)
            .map(Person::as_neighbour)
            .collect();
        self.set_neighbours(&sample);
    }

    pub(super) fn set_neighbours(&mut self, neighbours: &[Neighbour]) {
        self.neighbours.rebuild(
            neighbours,
            |neighbour| neighbour.position,
            |&neighbour| neighbour,
        );
    }

    /// Once in [`NEWS_TICKS`], everyone who has news tells it to their acquaintances within
    /// earshot.
    pub(super) fn spread_news(&self, raw_tick: u64, residents: &mut Residents) {
        let register = &residents.register;
        let news = &mut residents.whereabouts.news;
        if !raw_tick.is_multiple_of(NEWS_TICKS) || news.knowledge.is_empty() {
            return;
        }
        for teller in self.neighbours.members() {
            let teller_number = teller.id.person_number();
            if !news.has_anything_to_tell(teller_number) {
                continue;
            }
            self.neighbours.for_each_near(teller.position, |listener| {
                let listener_number = listener.id.person_number();
                let is_in_earshot = listener.position.distance(teller.position) < EARSHOT_M;
                if is_in_earshot && register.are_acquainted(teller_number, listener_number) {
                    news.tell(teller_number, listener_number);
                }
            });
        }
    }
}
