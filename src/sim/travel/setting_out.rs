//! The start of a trip, and how travellers join the crowd.

use super::mode_choice::TripMode;
use super::parking::usual_berth;
use super::trips::{Trip, latest_trip};
use super::{Journey, Journeys, Means, Stage, TravelContext};
use crate::city::{BerthId, City};
use crate::sim::crowd::{Crowd, Purpose, StreetEntry, Traveller, WalkGoal};
use crate::sim::residents::{DueResident, Register};
use crate::sim::transit::Connection;

/// A trip that begins later than this is made unseen.
const MAX_LATENESS_S: u32 = 1800;
/// Nobody is seen to walk all of a longer way than this.
const MAX_WALK_M: f32 = 2200.0;
/// Nobody goes further than this to fetch their vehicle.
const MAX_FETCH_M: f32 = 700.0;
/// Whoever finds no room in the crowd for this long goes on unseen.
const MAX_EMERGING_TICKS: u64 = 30;

impl Means {
    /// The rides of a plan, or a walk if it has none.
    pub(super) fn by_transit(connections: &[Connection]) -> Self {
        let rides = Vec::from_iter(connections.iter().map(|connection| connection.ride));
        if rides.is_empty() {
            Self::Walk
        } else {
            Self::Transit(rides)
        }
    }
}

impl Trip {
    /// The berths at which its vehicle is usually found and left.
    pub(super) fn usual_berths(
        &self,
        city: &City,
        register: &Register,
        mode: TripMode,
    ) -> Option<[BerthId; 2]> {
        let ranks = if mode.is_own_vehicle() {
            self.parking_ranks(register)
        } else {
            self.ranks
        };
        let [from, to] = ranks
            .map(|rank| usual_berth(city, self.person, register.premises[rank as usize].position));
        Some([from?, to?])
    }

    pub(super) fn doors(&self, register: &Register) -> [u32; 2] {
        self.ranks
            .map(|rank| register.premises[rank as usize].building as u32)
    }

    /// Whether it leads from one building to another, and both have doors on open sidewalks.
    pub(super) fn has_open_doors(&self, context: &TravelContext) -> bool {
        let streets = &context.streets;
        let is_open = |&door: &u32| {
            streets
                .city
                .walks
                .doors
                .get(door as usize)
                .is_some_and(|door| streets.closures.is_walk_open(door.walk))
        };
        self.ranks[0] != self.ranks[1]
            && self.doors(&context.residents.register).iter().all(is_open)
    }

    pub(super) fn is_walkable(&self, register: &Register) -> bool {
        let [from, to] = self.ends(register);
        from.distance(to) < MAX_WALK_M
    }
}

impl Journeys {
    /// Sends a resident who is due elsewhere on their way, in the streets or unseen. One who
    /// `may_improvise` makes a trip that they have not planned, where anyone else would only turn up.
    /// Returns the trip, if there is one, and its mode.
    pub fn set_out(
        &mut self,
        context: &mut TravelContext,
        due: DueResident,
        may_improvise: bool,
    ) -> Option<(Trip, TripMode)> {
        let register = context.residents.register.clone();
        let clock = context.clock;
        let activities = [context.residents.activity(due.person), due.activity];
        let planned = latest_trip(&register, due.person, &clock).filter(|trip| {
            trip.activities == activities
                && clock.second_of_day() < trip.departure_s + MAX_LATENESS_S
        });
        let taken = planned
            .or_else(|| {
                may_improvise.then(|| Trip::improvised(&register, due.person, &clock, activities))
            })
            .filter(|trip| trip.has_open_doors(context))
            .map(|trip| {
                (
                    trip,
                    trip.mode(&register, &context.transit.network, context.law),
                )
            });
        if let Some((trip, mode)) = taken
            && let Some(means) = self.means_in_streets(context, &trip, mode)
        {
            let [from_door, to_door] = trip.doors(&register);
            let stage = Stage::SettingOut(from_door);
            let journey = Journey::new(
                to_door,
                Some(due.activity),
                means,
                stage,
                context.roads.raw_tick,
            );
            self.under_way.insert(due.person, journey);
            self.emerging.push(due.person);
        } else {
            context.residents.move_unseen(due.person, due.activity);
        }
        taken
    }

    /// How a trip is made, if it is one of those that are seen.
    fn means_in_streets(
        &mut self,
        context: &mut TravelContext,
        trip: &Trip,
        mode: TripMode,
    ) -> Option<Means> {
        let register = context.residents.register.clone();
        if !self.shares.shows(&register, trip.person, mode) {
            if mode.is_own_vehicle() {
                self.drive_off_unseen(context, trip, mode);
            }
            return None;
        }
        let means = match mode {
            TripMode::Walk => Means::Walk,
            TripMode::Transit => {
                let network = &context.transit.network;
                let [from, to] = trip.ends(&register);
                let connections =
                    network.plan_journey(from, to, context.clock.second_of_day() as i32);
                self.bookings
                    .book(network, &connections)
                    .then(|| Means::by_transit(&connections))?
            }
            TripMode::Bicycle | TripMode::Car | TripMode::Taxi => {
                let drive = self.by_road(context, trip, mode);
                if drive.is_none() && mode.is_own_vehicle() {
                    self.drive_off_unseen(context, trip, mode);
                }
                drive.unwrap_or(Means::Walk)
            }
        };
        (trip.is_walkable(&register) || !matches!(means, Means::Walk)).then_some(means)
    }

    /// The drive of a trip, if its vehicle is to be had.
    fn by_road(&self, context: &mut TravelContext, trip: &Trip, mode: TripMode) -> Option<Means> {
        let city = context.streets.city;
        let register = &context.residents.register;
        let kind = mode.vehicle_of(trip.person)?;
        let [usual, to] = trip.usual_berths(city, register, mode)?;
        let parked = self
            .parked
            .get(&trip.person)
            .filter(|_| mode.is_own_vehicle());
        let from = parked.copied().unwrap_or(usual);
        let position = city.network.berths.get(from.index())?.way_out.point_at(0.0);
        let body = context.traffic.residents_body(kind, trip.person);
        let is_to_be_had = position.truncate().distance(trip.ends(register)[0]) < MAX_FETCH_M
            && context.traffic.may_start_from(context.roads, from, &body);
        (is_to_be_had && from != to).then(|| {
            context.traffic.bring_to_kerb(context.roads, from, body);
            Means::Road { kind, from, to }
        })
    }

    /// Takes someone's vehicle from the kerb, since it is now wherever they go.
    fn drive_off_unseen(&mut self, context: &mut TravelContext, trip: &Trip, mode: TripMode) {
        let usual =
            || Some(trip.usual_berths(context.streets.city, &context.residents.register, mode)?[0]);
        if let Some(berth) = self.parked.remove(&trip.person).or_else(usual) {
            context
                .traffic
                .take_from_kerb(context.roads, berth, trip.person);
        }
    }

    /// Gives bodies to those who come out of a door or a vehicle. `max_count` bounds the crowd: for
    /// those in vehicles, only if the count `is_held`.
    pub fn bring_out(
        &mut self,
        context: &mut TravelContext,
        crowd: &mut Crowd,
        max_count: usize,
        is_held: bool,
    ) {
        for person in std::mem::take(&mut self.emerging) {
            let Some(journey) = self.under_way.get(&person) else {
                continue;
            };
            let room = max_count.saturating_sub(crowd.people().len());
            let has_room = room > 0 || (!is_held && matches!(journey.stage, Stage::Alighting(_)));
            if !has_room && context.roads.raw_tick < journey.since_tick + MAX_EMERGING_TICKS {
                self.emerging.push(person);
            } else if !has_room || self.emerge(context, crowd, person, room).is_none() {
                self.finish_unseen(context.residents, person);
            }
        }
    }

    /// Gives someone a body, unless their way out or their destination has gone in the meantime.
    fn emerge(
        &mut self,
        context: &mut TravelContext,
        crowd: &mut Crowd,
        person: u32,
        room: usize,
    ) -> Option<()> {
        let streets = &context.streets;
        let walks = &streets.city.walks;
        let journey = self.under_way.get_mut(&person)?;
        walks.doors.get(journey.door as usize)?;
        let (walk, entrance, purpose, stage) = match journey.stage {
            Stage::SettingOut(door)
                if context.residents.current_building(person) == Some(door as usize) =>
            {
                let purpose = journey.purpose_on_walks(streets.city, context.transit);
                (
                    walks.doors.get(door as usize)?.walk,
                    StreetEntry::Door(door),
                    purpose,
                    Stage::Approaching,
                )
            }
            Stage::Alighting(walk) => {
                let purpose = Purpose::Travelling(WalkGoal {
                    walk,
                    position: *journey.steps.first()?,
                });
                (
                    walk,
                    StreetEntry::OffWalk(walk, journey.steps.pop()?),
                    purpose,
                    Stage::Leaving,
                )
            }
            _ => return None,
        };
        if !walks.walks.is_live(walk.index()) || !streets.closures.is_walk_open(walk) {
            return None;
        }
        journey.stage = stage;
        let traveller = Traveller {
            number: person,
            purpose,
            destination_door: journey.door,
        };
        crowd.add_traveller(streets, context.residents, traveller, entrance, room);
        if !matches!(purpose, Purpose::Travelling(_)) {
            self.under_way.remove(&person);
        }
        Some(())
    }
}
