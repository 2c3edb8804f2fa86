//! Everyone who lives in the city, and which building each is in.
//!
//! Only those on foot have bodies. A round of all the others, once a minute, moves whoever is due elsewhere; those
//! journeys are made unseen.

mod day;
mod news;
mod register;
#[cfg(test)]
mod tests;

pub use day::Activity;
pub use news::{Awareness, News};
pub use register::{Capacity, Register};

use super::demand;
use crate::base::random::Rng;
use crate::city::{City, TICKS_PER_SECOND, Use};
use serde::Serialize;
use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

const ROUND_TICKS: u64 = 60 * TICKS_PER_SECOND as u64;
/// Someone who walks sets off up to this many minutes before they are due.
const EARLY_MINUTES: u16 = 45;
/// A guest leaves on one round in this many.
const STAY_ROUNDS: u8 = 12;

pub struct Residents {
    pub register: Arc<Register>,
    pub whereabouts: Whereabouts,
    /// The hosts again, as ranks with their guests.
    guests: BTreeSet<(u32, u32)>,
    /// By rank.
    headcounts: Vec<u32>,
}

#[derive(Clone, Serialize)]
pub struct Whereabouts {
    /// By resident.
    pub activities: Vec<Activity>,
    /// The rank of the building of each who is elsewhere.
    pub hosts: BTreeMap<u32, u32>,
    pub news: News,
}

impl Residents {
    /// Everyone is where their plan has them at a minute of the day.
    pub fn new(register: Arc<Register>, minute: u16) -> Self {
        let activities = (0..register.population())
            .map(|resident| register.day(resident).at(minute))
            .collect();
        Self::resume(
            register,
            Whereabouts {
                activities,
                hosts: BTreeMap::new(),
                news: News::default(),
            },
        )
    }

    pub fn resume(register: Arc<Register>, whereabouts: Whereabouts) -> Self {
        let guests = whereabouts
            .hosts
            .iter()
            .map(|(&guest, &rank)| (rank, guest))
            .collect();
        let mut residents = Self {
            headcounts: vec![0; register.premises.len()],
            register,
            whereabouts,
            guests,
        };
        for resident in 0..residents.register.population() {
            residents
                .rank_of(resident)
                .into_iter()
                .for_each(|rank| residents.headcounts[rank as usize] += 1);
        }
        residents
    }

    /// Visitors count as outdoors.
    pub fn activity(&self, person: u32) -> Activity {
        self.whereabouts
            .activities
            .get(person as usize)
            .copied()
            .unwrap_or(Activity::Outdoors)
    }

    /// Of the building that someone is in.
    pub fn rank_of(&self, person: u32) -> Option<u32> {
        match self.activity(person) {
            Activity::Outdoors => None,
            Activity::Elsewhere => self.whereabouts.hosts.get(&person).copied(),
            activity => Some(self.register.activity(person, activity)),
        }
    }

    /// The index of that building.
    pub fn building_of(&self, person: u32) -> Option<usize> {
        self.rank_of(person)
            .map(|rank| self.register.premises[rank as usize].building)
    }

    /// By the building's index.
    pub fn inside(&self, building: usize) -> u32 {
        self.headcounts[self.register.ranks[building] as usize]
    }

    /// The share of a building's windows that have a lamp on, power allowing. An empty building has none.
    pub fn lit_share(&self, city: &City, building: usize, hour: f32) -> f32 {
        let rank = self.register.ranks[building];
        let inside = self.inside(building) as f32;
        let [awake, _] = demand::occupancy(hour);
        match city.buildings[building].usage {
            Use::Homes => {
                awake * (1.5 * inside / self.register.living_in(rank).len().max(1) as f32).min(1.0)
            }
            // Its guests are not residents, but it has them for as long as it has staff.
            Use::Hotel => awake * inside.min(1.0),
            _ => {
                let jobs = self.register.premises[rank as usize].capacity.jobs as usize;
                let staff = self.register.seats_in(rank).len().min(jobs);
                // A few people light more than their share.
                let share = (inside / staff.max(1) as f32).min(1.0);
                0.85 * (share * share.sqrt()).sqrt()
            }
        }
    }

    pub fn go_out(&mut self, resident: u32) {
        if let Some(rank) = self.rank_of(resident) {
            self.headcounts[rank as usize] -= 1;
            if self.whereabouts.hosts.remove(&resident).is_some() {
                self.guests.remove(&(rank, resident));
            }
            self.whereabouts.activities[resident as usize] = Activity::Outdoors;
        }
    }

    /// `meant` is the activity that they were making for, if any. A visitor is not followed past the door.
    pub fn go_in(&mut self, person: u32, rank: u32, meant: Option<Activity>) {
        if person < self.register.population() {
            let mut own = meant.into_iter().chain([Activity::Home, Activity::Work]);
            let activity = own
                .find(|&activity| self.register.activity(person, activity) == rank)
                .unwrap_or(Activity::Elsewhere);
            if activity == Activity::Elsewhere {
                self.whereabouts.hosts.insert(person, rank);
                self.guests.insert((rank, person));
            }
            self.whereabouts.activities[person as usize] = activity;
            self.headcounts[rank as usize] += 1;
        }
    }

    fn move_unseen(&mut self, resident: u32, activity: Activity) {
        self.go_out(resident);
        self.go_in(
            resident,
            self.register.activity(resident, activity),
            Some(activity),
        );
    }

    /// Where someone's plan wants them next, if they are not there and could set off now.
    pub fn due_at(&self, resident: u32, minute: u16) -> Option<Activity> {
        Some(self.register.day(resident).at(minute + EARLY_MINUTES))
            .filter(|&activity| activity != self.activity(resident))
    }

    pub fn guest_of(&self, rank: u32) -> Option<u32> {
        self.guests
            .range((rank, 0)..(rank + 1, 0))
            .next()
            .map(|&(_, guest)| guest)
    }

    /// One of those who live or work in a building, if they happen to be in.
    pub fn draw_inside(&self, rank: u32, rng: &mut Rng) -> Option<u32> {
        let living = self.register.living_in(rank);
        let seats = self.register.seats_in(rank);
        let drawn = rng.below(living.len() + seats.len()) as u32;
        let (resident, activity) = match drawn.checked_sub(living.len() as u32) {
            None => (living.start + drawn, Activity::Home),
            Some(seat) => (
                self.register.seated(seats.clone().nth(seat as usize)?)?,
                Activity::Work,
            ),
        };
        (self.activity(resident) == activity).then_some(resident)
    }

    /// For when the clock has jumped: everyone indoors is where their plan has them.
    pub fn settle(&mut self, minute: u16) {
        for resident in 0..self.register.population() {
            let activity = self.activity(resident);
            let planned = self.register.day(resident).at(minute);
            if activity != Activity::Outdoors && activity != planned {
                self.move_unseen(resident, planned);
            }
        }
    }

    /// This tick's part of the round. In a storm everyone stays where they are.
    pub fn step(&mut self, raw_tick: u64, minute: u16, is_stormy: bool) {
        let share =
            |raw_tick: u64| (raw_tick * u64::from(self.register.population()) / ROUND_TICKS) as u32;
        for resident in share(raw_tick % ROUND_TICKS)..share(raw_tick % ROUND_TICKS + 1) {
            self.chat_indoors(resident);
            let activity = self.activity(resident);
            let day = self.register.day(resident);
            let is_due = match activity {
                Activity::Outdoors => false,
                Activity::Elsewhere => self
                    .register
                    .habits
                    .bytes(raw_tick << 32 | u64::from(resident))[0]
                    .is_multiple_of(STAY_ROUNDS),
                _ => {
                    activity != day.at(minute)
                        && day.stops().all(|stop| {
                            stop.1 != activity || !day::is_within(stop.0, minute, EARLY_MINUTES)
                        })
                }
            };
            if is_due && !is_stormy {
                self.move_unseen(resident, day.at(minute));
            }
        }
    }
}
