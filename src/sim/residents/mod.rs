//! Everyone who lives in the city, and which building each is in.
//!
//! A round of those who are indoors, once a minute, finds whoever is due elsewhere. People are named
//! by their numbers, and buildings by
//! their *ranks* in the [`Register`] unless a function says that it takes an index.

mod news;
mod register;
mod schedule;
#[cfg(test)]
mod tests;

pub use news::{Awareness, Knowledge, News, NewsReach};
pub use register::{AgeGroup, Capacity, Register};
pub use schedule::{Activity, ScheduleEntry};

use super::demand;
use super::environment::clock::{Clock, TimeOfWeek};
use crate::base::random::Rng;
use crate::city::{BuildingUse, City, TICKS_PER_SECOND};
use rayon::prelude::*;
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

pub const ROUND_TICKS: u32 = 60 * TICKS_PER_SECOND;
/// Nobody goes out for pleasure who is to set out on a trip within this many minutes.
const FREE_MINUTES: u16 = 20;
/// A guest leaves on one round in this many.
const MEAN_STAY_ROUNDS: u8 = 12;

pub struct Residents {
    pub register: Arc<Register>,
    pub whereabouts: Whereabouts,
    /// The whereabouts' hosts again, in the order of the buildings.
    guests: BTreeSet<Guest>,
    /// By rank, how many residents are inside.
    headcounts: Vec<u32>,
    /// Those who have put their day aside for something else.
    engaged: BTreeSet<u32>,
}

/// A resident who wants to be somewhere else.
#[derive(Clone, Copy)]
pub struct DueResident {
    pub person: u32,
    pub activity: Activity,
}

/// A resident in a building that is no part of their day.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct Guest {
    rank: u32,
    resident: u32,
}

#[derive(Clone, Serialize)]
pub struct Whereabouts {
    /// By resident.
    pub activities: Vec<Activity>,
    /// For each resident who is elsewhere, the rank of the building that they are in.
    pub hosts: BTreeMap<u32, u32>,
    pub news: News,
}

/// By rank, how many residents are inside.
fn count_heads(register: &Register, whereabouts: &Whereabouts) -> Vec<u32> {
    let activities = &whereabouts.activities;
    let rank_count = register.premises.len();
    // Going by building, and not by resident, saves a search for each one's home or workplace.
    let count_homes = || {
        let mut counts = vec![0; rank_count];
        for home in 0..rank_count as u32 {
            for resident in register.living_in(home) {
                match activities[resident as usize] {
                    Activity::Home => counts[home as usize] += 1,
                    Activity::Work if !register.has_job(resident) => counts[home as usize] += 1,
                    activity @ (Activity::Lunch | Activity::Out | Activity::Visit) => {
                        counts[register.rank_for(resident, activity) as usize] += 1;
                    }
                    _ => {}
                }
            }
        }
        counts
    };
    let count_workplaces = || -> Vec<u32> {
        let is_at_work = |resident: &u32| activities[*resident as usize] == Activity::Work;
        let ranks = (0..rank_count as u32).into_par_iter().with_min_len(1024);
        ranks
            .map(|rank| register.working_in(rank).filter(is_at_work).count() as u32)
            .collect()
    };
    let (mut counts, at_work) = rayon::join(count_homes, count_workplaces);
    for (count, at_work) in counts.iter_mut().zip(at_work) {
        *count += at_work;
    }
    for &rank in whereabouts.hosts.values() {
        counts[rank as usize] += 1;
    }
    counts
}

impl Residents {
    /// Puts everyone where their schedule has them at a time.
    pub fn new(register: Arc<Register>, time: TimeOfWeek) -> Self {
        let activities = (0..register.population())
            .into_par_iter()
            .with_min_len(4096)
            .map(|resident| {
                register
                    .schedule(resident, time.is_weekend)
                    .activity_at(time.minute)
            })
            .collect();
        let whereabouts = Whereabouts {
            activities,
            hosts: BTreeMap::new(),
            news: News::default(),
        };
        Self::resume(register, whereabouts)
    }

    /// Rebuilds the guest list and the headcounts from where everyone is.
    pub fn resume(register: Arc<Register>, whereabouts: Whereabouts) -> Self {
        let guests = whereabouts
            .hosts
            .iter()
            .map(|(&resident, &rank)| Guest { rank, resident })
            .collect();
        Self {
            headcounts: count_heads(&register, &whereabouts),
            register,
            whereabouts,
            guests,
            engaged: BTreeSet::new(),
        }
    }

    /// Takes up another register, in which the same numbers may be other people. Each keeps the
    /// activity of their number until the round reaches them, and everyone is indoors.
    pub fn change_register(&mut self, register: Arc<Register>, time: TimeOfWeek) {
        let population = register.population();
        let mut activities = std::mem::take(&mut self.whereabouts.activities);
        let mut news = std::mem::take(&mut self.whereabouts.news);
        activities.resize(population as usize, Activity::Outdoors);
        for (activity, resident) in activities.iter_mut().zip(0..) {
            if matches!(activity, Activity::Outdoors | Activity::Elsewhere) {
                *activity = register
                    .schedule(resident, time.is_weekend)
                    .activity_at(time.minute);
            }
        }
        if !news.knowledge.is_empty() {
            news.knowledge
                .resize(population as usize, Knowledge::default());
        }
        let whereabouts = Whereabouts {
            activities,
            hosts: BTreeMap::new(),
            news,
        };
        *self = Self::resume(register, whereabouts);
    }

    /// What someone is doing. Visitors count as outdoors.
    pub fn activity(&self, person: u32) -> Activity {
        self.whereabouts
            .activities
            .get(person as usize)
            .copied()
            .unwrap_or(Activity::Outdoors)
    }

    /// The rank of the building that someone is in; none if they are outdoors.
    pub fn current_rank(&self, person: u32) -> Option<u32> {
        match self.activity(person) {
            Activity::Outdoors => None,
            Activity::Elsewhere => self.whereabouts.hosts.get(&person).copied(),
            activity => Some(self.register.rank_for(person, activity)),
        }
    }

    /// The index of the building that someone is in; none if they are outdoors.
    pub fn current_building(&self, person: u32) -> Option<usize> {
        let rank = self.current_rank(person)?;
        Some(self.register.premises[rank as usize].building)
    }

    /// How many residents are in the building with an index.
    pub fn headcount(&self, building: usize) -> u32 {
        self.headcounts[self.register.ranks[building] as usize]
    }

    /// The share of windows that have a lamp on, power allowing, in the building with an index. An
    /// empty building has none.
    pub fn lit_share(&self, city: &City, building: usize, hour: f32) -> f32 {
        /// Homes are fully lit once the share of their residents who are in, times this, is 1.
        const HOME_OCCUPANCY_GAIN: f32 = 1.5;
        const FULL_WORKPLACE_LIT_SHARE: f32 = 0.85;

        let rank = self.register.ranks[building];
        let headcount = self.headcount(building) as f32;
        let homes_lit_share = demand::lit_window_shares(hour).homes;
        match city.buildings[building].usage {
            BuildingUse::Homes => {
                let residents = self.register.living_in(rank).len().max(1) as f32;
                homes_lit_share * (HOME_OCCUPANCY_GAIN * headcount / residents).min(1.0)
            }
            // Its guests are not residents, but it has them for as long as it has staff.
            BuildingUse::Hotel => homes_lit_share * headcount.min(1.0),
            _ => {
                let jobs = self.register.premises[rank as usize].capacity.jobs as usize;
                let staff = self.register.seats_in(rank).len().min(jobs);
                let present_share = (headcount / staff.max(1) as f32).min(1.0);
                // A few people light more than their share, so it is raised to the power of 3/4.
                FULL_WORKPLACE_LIT_SHARE * (present_share * present_share.sqrt()).sqrt()
            }
        }
    }

    /// Takes a resident out of the building that they are in, if any.
    pub fn go_out(&mut self, resident: u32) {
        let Some(rank) = self.current_rank(resident) else {
            return;
        };
        self.headcounts[rank as usize] -= 1;
        if self.whereabouts.hosts.remove(&resident).is_some() {
            self.guests.remove(&Guest { rank, resident });
        }
        self.whereabouts.activities[resident as usize] = Activity::Outdoors;
    }

    /// Puts a resident in a building: for the `intended` activity if it takes place there, or else
    /// at home, at work or as a guest. A visitor is not followed past the door.
    pub fn go_in(&mut self, person: u32, rank: u32, intended: Option<Activity>) {
        let is_visitor = person >= self.register.population();
        if is_visitor {
            return;
        }
        let activity = intended
            .into_iter()
            .chain([Activity::Home, Activity::Work])
            .find(|&activity| self.register.rank_for(person, activity) == rank)
            .unwrap_or(Activity::Elsewhere);
        if activity == Activity::Elsewhere {
            self.whereabouts.hosts.insert(person, rank);
            self.guests.insert(Guest {
                rank,
                resident: person,
            });
        }
        self.whereabouts.activities[person as usize] = activity;
        self.headcounts[rank as usize] += 1;
    }

    /// Moves a resident straight to the building of an activity, without a body.
    pub fn move_unseen(&mut self, resident: u32, activity: Activity) {
        self.go_out(resident);
        let rank = self.register.rank_for(resident, activity);
        self.go_in(resident, rank, Some(activity));
    }

    /// Keeps a resident from their schedule and from outings, until they are disengaged.
    pub fn engage(&mut self, resident: u32) {
        self.engaged.insert(resident);
    }

    pub fn disengage(&mut self, resident: u32) {
        self.engaged.remove(&resident);
    }

    pub fn is_engaged(&self, resident: u32) -> bool {
        self.engaged.contains(&resident)
    }

    /// Whether a resident has no trip to make for a while.
    pub fn is_at_leisure(&self, resident: u32, time: TimeOfWeek) -> bool {
        let activity = self.activity(resident);
        let stays = || {
            self.register.schedule(resident, time.is_weekend).stays(
                activity,
                time.minute,
                FREE_MINUTES,
            )
        };
        (activity == Activity::Elsewhere || stays()) && !self.is_engaged(resident)
    }

    /// The residents who are in the building with an index: those at home, those at work, and then
    /// all others.
    pub fn present_in(&self, building: usize) -> Vec<u32> {
        let rank = self.register.ranks[building];
        let is_here = |&resident: &u32| self.current_rank(resident) == Some(rank);
        let does = |resident: u32, wanted: Activity| self.activity(resident) == wanted;
        let mut present: Vec<u32> = self.register.living_in(rank).filter(is_here).collect();
        present.extend(self.register.working_in(rank).filter(|&resident| {
            does(resident, Activity::Work) && self.register.home_rank(resident) != rank
        }));
        // Customers and guests come from anywhere, so everyone is looked at until all are found.
        let other_count = self.headcount(building) as usize - present.len();
        let is_other = |&resident: &u32| {
            !does(resident, Activity::Home)
                && !does(resident, Activity::Work)
                && is_here(&resident)
                && self.register.home_rank(resident) != rank
        };
        present.extend(
            (0..self.register.population())
                .filter(is_other)
                .take(other_count),
        );
        present
    }

    /// The guest with the lowest number in a building.
    pub fn first_guest_in(&self, rank: u32) -> Option<u32> {
        let in_building = Guest { rank, resident: 0 }..=Guest {
            rank,
            resident: u32::MAX,
        };
        self.guests
            .range(in_building)
            .next()
            .map(|guest| guest.resident)
    }

    /// Draws one of those who live or work in a building, and returns them if they happen to be in.
    pub fn draw_occupant(&self, rank: u32, rng: &mut Rng) -> Option<u32> {
        let living = self.register.living_in(rank);
        let mut seats = self.register.seats_in(rank);
        let drawn = rng.index_below(living.len() + seats.len());
        let (resident, activity_here) = if drawn < living.len() {
            (living.start + drawn as u32, Activity::Home)
        } else {
            let seat = seats.nth(drawn - living.len())?;
            (self.register.holder_of_seat(seat)?, Activity::Work)
        };
        (self.activity(resident) == activity_here).then_some(resident)
    }

    /// Moves everyone who is indoors to where their schedule has them, for when the clock has
    /// jumped.
    pub fn catch_up_with_clock(&mut self, time: TimeOfWeek) {
        for resident in 0..self.register.population() {
            let activity = self.activity(resident);
            let scheduled = self
                .register
                .schedule(resident, time.is_weekend)
                .activity_at(time.minute);
            if activity != Activity::Outdoors && activity != scheduled && !self.is_engaged(resident)
            {
                self.move_unseen(resident, scheduled);
            }
        }
    }

    /// The residents whom the round comes to in the tick of a clock.
    pub fn in_turn(&self, clock: &Clock) -> impl Iterator<Item = u32> + use<> {
        (clock.tick_of_day % ROUND_TICKS..self.register.population()).step_by(ROUND_TICKS as usize)
    }

    /// Does this tick's part of the round, in which each resident shares their news, and `decide`
    /// turns their scheduled activity into the one that they want. Returns those who are due
    /// elsewhere. A guest leaves by chance, and unseen. In a storm everyone stays.
    pub fn make_round(
        &mut self,
        raw_tick: u64,
        clock: &Clock,
        is_stormy: bool,
        mut decide: impl FnMut(&Self, u32, Activity) -> Activity,
    ) -> Vec<DueResident> {
        let time = clock.time_of_week();
        let mut due = Vec::new();
        for person in self.in_turn(clock) {
            self.share_news_indoors(person);
            let current = self.activity(person);
            if current == Activity::Outdoors {
                continue;
            }
            let scheduled = self
                .register
                .schedule(person, time.is_weekend)
                .activity_at(time.minute);
            let activity = decide(self, person, scheduled);
            if is_stormy || activity == current || self.is_engaged(person) {
                continue;
            }
            if current == Activity::Elsewhere {
                let [roll, ..] = self
                    .register
                    .habits
                    .hash_bytes(raw_tick << 32 | u64::from(person));
                if roll.is_multiple_of(MEAN_STAY_ROUNDS) {
                    self.move_unseen(person, activity);
                }
            } else {
                due.push(DueResident { person, activity });
            }
        }
        due
    }
}
