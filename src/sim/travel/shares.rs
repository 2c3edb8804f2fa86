//! Which trips are made in the streets. Far more people travel than the streets may hold, so each
//! has a lot from 0 to 1, and is seen while it is below the share that there is room for. The shares
//! come from the plans and not from the streets, so the same trips are left out whatever happens.

use super::mode_choice::TripMode;
use super::trips::trips_of;
use crate::base::random::hashed_fraction;
use crate::sim::environment::clock::Clock;
use crate::sim::ordinances::Law;
use crate::sim::residents::{AgeGroup, Register};
use crate::sim::transit::TransitNetwork;
use serde::Serialize;

/// The shares are worked out for each period of this length, from the trips in it and in its two
/// neighbours.
const PERIOD_S: u32 = 600;
const SAMPLED_RESIDENTS: u32 = 3000;
/// What trips may take up of the vehicles, and of the people outdoors, if nothing holds them up. In
/// the rush a drive takes more than twice as long.
const OF_VEHICLES: f32 = 0.28;
const OF_PEOPLE: f32 = 0.45;
/// Passengers and drivers are on foot for part of the way, so there are at most so many of them for
/// each person outdoors.
const PASSENGERS_PER_WALKER: f32 = 0.2;
const DRIVERS_PER_WALKER: f32 = 0.5;
const LOT_TRAIT: u32 = 110;

/// The numbers that the hour and the recipe ask for.
#[derive(Clone, Copy)]
pub struct StreetTargets {
    pub vehicles: usize,
    pub people: usize,
}

#[derive(Clone, Copy, Default, Serialize)]
pub struct ShownShares {
    /// The periods since the start of the era.
    pub period: u32,
    pub on_foot: f32,
    pub by_road: f32,
    pub by_transit: f32,
}

impl ShownShares {
    pub fn period_of(clock: &Clock) -> u32 {
        clock.day as u32 * (86_400 / PERIOD_S) + clock.second_of_day() / PERIOD_S
    }

    /// By Little's law, as many are on their way as set out in a second, times the seconds it takes.
    pub fn estimate(
        register: &Register,
        transit: &TransitNetwork,
        clock: &Clock,
        targets: StreetTargets,
    ) -> Self {
        let start_s = clock.second_of_day() / PERIOD_S * PERIOD_S;
        let window_s = start_s.saturating_sub(PERIOD_S)..start_s + 2 * PERIOD_S;
        let stride = register.population().div_ceil(SAMPLED_RESIDENTS).max(1);
        let sample = (0..register.population()).step_by(stride as usize);
        let grown_ups = sample.filter(|&person| register.age_group(person) != AgeGroup::Child);
        let mut on_the_way = [0.0; TripMode::ALL.len()];
        for trip in grown_ups.flat_map(|person| trips_of(register, person, clock)) {
            if window_s.contains(&trip.departure_s) {
                let mode = trip.mode(register, transit, &Law::default());
                on_the_way[mode as usize] +=
                    stride as f32 * mode.moving_s(trip.ends(register)) / window_s.len() as f32;
            }
        }
        let [walkers, cyclists, drivers, fares, passengers] = on_the_way;
        let share = |room: f32, wanted: f32| (room / wanted.max(1.0)).min(1.0);
        let people = targets.people as f32;
        Self {
            period: Self::period_of(clock),
            on_foot: share(OF_PEOPLE * people, walkers),
            by_road: share(
                (OF_VEHICLES * targets.vehicles as f32).min(DRIVERS_PER_WALKER * people),
                cyclists + drivers + fares,
            ),
            by_transit: share(PASSENGERS_PER_WALKER * people, passengers),
        }
    }

    /// Whether someone's trips by a mode are seen. A child is seen only in company.
    pub fn shows(&self, register: &Register, person: u32, mode: TripMode) -> bool {
        let share = match mode {
            TripMode::Walk => self.on_foot,
            TripMode::Bicycle | TripMode::Car | TripMode::Taxi => self.by_road,
            TripMode::Transit => self.by_transit,
        };
        hashed_fraction(person, LOT_TRAIT) < share && register.age_group(person) != AgeGroup::Child
    }
}
