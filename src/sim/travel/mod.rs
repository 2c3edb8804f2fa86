//! Residents' trips from door to door: on foot, by bicycle, by car, by taxi or by transit.
//!
//! | Word | Meaning |
//! |---|---|
//! | trip | A planned move from one building to another |
//! | tour | The trips from leaving home to coming back |
//! | journey | A trip that is being made in the streets, for as long as more than a walk is left |
//! | ride | The part of a journey that is made in one bus, train or ferry |

mod bookings;
mod hire;
mod legs;
mod mode_choice;
mod opening;
mod parking;
mod setting_out;
mod shares;
#[cfg(test)]
mod tests;
mod trips;

pub use bookings::{Bookings, Hop};
pub use hire::{Hire, HireStage, taxi_lanes};
pub use mode_choice::TripMode;
pub use parking::door_called_at;
pub use shares::{ShownShares, StreetTargets};
pub use trips::{Trip, latest_trip, trips_of};

use super::crowd::{Crowd, CrowdContext, Purpose, VISITOR_NUMBERS, WalkGoal};
use super::environment::clock::{Clock, TICKS_PER_MINUTE};
use super::ordinances::Law;
use super::residents::{Activity, Register, Residents};
use super::street_control::crosswalks::Crosswalks;
use super::traffic::{Traffic, TrafficContext, VehicleBody};
use super::transit::{Access, Ride, Transit};
use crate::base::id::ThingId;
use crate::city::{BerthId, City, VehicleKind, WalkId};
use glam::Vec3;
use serde::Serialize;
use std::collections::BTreeMap;

#[derive(Clone, Default, Serialize)]
pub struct Journeys {
    /// By person.
    pub under_way: BTreeMap<u32, Journey>,
    /// Those who are about to join the crowd, in order.
    pub emerging: Vec<u32>,
    /// By owner, each vehicle that was seen to park away from its usual berth.
    pub parked: BTreeMap<u32, BerthId>,
    /// By stop, how many have come to wait there. It gives each a spot of their own.
    pub arrivals_at: BTreeMap<u32, u32>,
    pub shares: ShownShares,
    pub bookings: Bookings,
    pub hire: Option<Hire>,
}

#[derive(Clone, Debug, Serialize)]
pub struct Journey {
    /// The index of the building that it leads to.
    pub door: u32,
    /// What they will do there. A visitor has nothing planned.
    pub activity: Option<Activity>,
    pub means: Means,
    pub stage: Stage,
    /// The raw tick at which the stage began.
    pub since_tick: u64,
    /// The points off the walks that they have yet to pass in this stage, the next one last.
    pub steps: Vec<Vec3>,
}

/// What is left to take before the last walk.
#[derive(Clone, Debug, Serialize)]
pub enum Means {
    Walk,
    Road {
        kind: VehicleKind,
        from: BerthId,
        to: BerthId,
    },
    /// There is always one, and the next comes first.
    Transit(Vec<Ride>),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Stage {
    /// Still in the building with this index.
    SettingOut(u32),
    /// Along the walks to a stop or a vehicle.
    Approaching,
    /// From the walks to where they wait.
    Entering,
    Waiting,
    /// To the door of a vehicle that has let them on.
    Boarding(ThingId),
    Riding(ThingId),
    /// In the door of a vehicle, from which the steps lead to this walk.
    Alighting(WalkId),
    /// Back to the walks.
    Leaving,
}

/// What journeys read, and what they change in the rest of the simulation.
pub struct TravelContext<'a> {
    pub streets: CrowdContext<'a>,
    pub roads: &'a TrafficContext<'a>,
    pub clock: Clock,
    pub is_stormy: bool,
    pub law: &'a Law,
    pub traffic: &'a mut Traffic,
    pub transit: &'a mut Transit,
    pub crosswalks: &'a mut Crosswalks,
    pub residents: &'a mut Residents,
}

/// The number of whoever makes a vehicle's trip: its owner or its fare, or else someone from out of
/// town.
pub fn traveller_in(register: &Register, vehicle: ThingId, body: &VehicleBody) -> u32 {
    body.resident()
        .unwrap_or(register.first_visitor + VISITOR_NUMBERS + vehicle.0 % (VISITOR_NUMBERS / 2))
}

impl Journey {
    fn new(
        door: u32,
        activity: Option<Activity>,
        means: Means,
        stage: Stage,
        raw_tick: u64,
    ) -> Self {
        Self {
            door,
            activity,
            means,
            stage,
            since_tick: raw_tick,
            steps: Vec::new(),
        }
    }

    fn begin(
        &mut self,
        stage: Stage,
        raw_tick: u64,
        points: impl DoubleEndedIterator<Item = Vec3>,
    ) {
        self.stage = stage;
        self.since_tick = raw_tick;
        self.steps = points.rev().collect();
    }

    pub fn next_ride(&self) -> Option<Ride> {
        match &self.means {
            Means::Transit(rides) => rides.first().copied(),
            Means::Walk | Means::Road { .. } => None,
        }
    }

    /// The way from the walks to the next stop or vehicle, if there is one and it can be reached.
    fn access(&self, city: &City, transit: &Transit) -> Option<Access> {
        match self.means {
            Means::Road { from, .. } => parking::way_to_berth(city, from),
            _ => transit.network.stop(self.next_ride()?.from).access.clone(),
        }
    }

    /// Why they are on the walks, from here on.
    fn purpose_on_walks(&self, city: &City, transit: &Transit) -> Purpose {
        match self.access(city, transit) {
            Some(access) => Purpose::Travelling(WalkGoal {
                walk: access.walk,
                position: access.points[0],
            }),
            None => self.activity.map_or(Purpose::Errand, Purpose::Scheduled),
        }
    }

    /// Whether they are in the crowd.
    pub fn is_on_foot(&self) -> bool {
        !matches!(
            self.stage,
            Stage::SettingOut(_) | Stage::Riding(_) | Stage::Alighting(_)
        )
    }
}

impl Journeys {
    /// The vehicle that someone is in.
    pub fn vehicle_of(&self, person: u32) -> Option<ThingId> {
        match self.under_way.get(&person)?.stage {
            Stage::Riding(vehicle) => Some(vehicle),
            _ => None,
        }
    }

    /// Works out afresh whose trips are seen, if a new period has begun.
    pub fn renew_shares(&mut self, context: &TravelContext, targets: StreetTargets) {
        if self.shares.period != ShownShares::period_of(&context.clock) && !context.is_stormy {
            self.shares = ShownShares::estimate(
                &context.residents.register,
                &context.transit.network,
                &context.clock,
                targets,
            );
            self.bookings.expire(context.clock.second_of_day());
        }
    }

    /// Those who have left their building, and are not yet in another.
    pub fn outdoors(&self) -> impl Iterator<Item = u32> {
        let begun = self
            .under_way
            .iter()
            .filter(|(_, journey)| !matches!(journey.stage, Stage::SettingOut(_)));
        begun.map(|(&person, _)| person)
    }

    /// Has someone who has no body make the rest of their journey at once.
    fn finish_unseen(&mut self, residents: &mut Residents, person: u32) {
        if let Some(journey) = self.under_way.remove(&person) {
            residents.go_out(person);
            residents.go_in(
                person,
                residents.register.ranks[journey.door as usize],
                journey.activity,
            );
        }
    }

    /// Has those who have driven for too long park and walk. Routes change with the queues, and so can
    /// lead a driver round and round a jam.
    pub fn cut_long_drives_short(&self, traffic: &mut Traffic, raw_tick: u64) {
        const MAX_DRIVING_TICKS: u64 = 30 * TICKS_PER_MINUTE;
        traffic.cut_drives_short(|person| {
            let journey = self.under_way.get(&person);
            journey.is_some_and(|journey| raw_tick > journey.since_tick + MAX_DRIVING_TICKS)
        });
    }

    /// Ends the journeys of those whom an edit or the player has taken off the streets.
    pub fn end_lost_journeys(
        &mut self,
        crowd: &Crowd,
        traffic: &Traffic,
        residents: &mut Residents,
    ) {
        let walkers = crowd
            .people()
            .iter()
            .map(|person| person.id.person_number());
        let drivers = traffic
            .vehicles()
            .filter_map(|vehicle| vehicle.body.resident());
        let mut present = Vec::from_iter(walkers.chain(drivers));
        present.sort_unstable();
        let lost = self.under_way.iter().filter(|(person, journey)| {
            let is_driving = matches!(
                (journey.stage, &journey.means),
                (Stage::Riding(_), Means::Road { .. })
            );
            (journey.is_on_foot() || is_driving) && present.binary_search(person).is_err()
        });
        for person in Vec::from_iter(lost.map(|(&person, _)| person)) {
            self.finish_unseen(residents, person);
        }
    }
}
