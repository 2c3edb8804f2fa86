//! The trips that are under way when a city opens. Each traveller is put as far along as the time
//! since their departure would have taken them.

use super::mode_choice::TripMode;
use super::trips::{Trip, latest_trip};
use super::{Journey, Journeys, Means, Stage, TravelContext};
use crate::city::WalkId;
use crate::sim::crowd::{Crowd, Purpose, StreetEntry, Traveller};
use crate::sim::transit::{Connection, walking_time_s};
use glam::Vec2;
use rayon::prelude::*;

/// No trip that set out longer ago than this is looked at.
const MAX_ELAPSED_MINUTES: u16 = 35;
/// Few trips take longer than this over walking to a stop and waiting there.
const MAX_ACCESS_S: f32 = 600.0;

/// A trip that is seen, and should not be over yet.
struct OpenTrip {
    trip: Trip,
    mode: TripMode,
    /// The share of its time on the move that has passed, unless it is by transit.
    progress: f32,
    /// Those that are not over, if it is.
    connections: Vec<Connection>,
}

impl Journeys {
    /// Puts travellers in the first traffic, aboard, and in a crowd of up to `max_count`.
    pub fn open(&mut self, context: &mut TravelContext, crowd: &mut Crowd, max_count: usize) {
        let reading: &TravelContext = context;
        let everyone = (0..reading.residents.register.population())
            .into_par_iter()
            .with_min_len(4096);
        let open_trips: Vec<OpenTrip> = everyone
            .filter_map(|person| self.open_trip(reading, person))
            .collect();
        for open in open_trips {
            let has_room = crowd.people().len() < max_count;
            match open.mode {
                TripMode::Walk if has_room => {
                    let [from, to] = open.trip.ends(&context.residents.register);
                    let journey = open.journey(context, Means::Walk, Stage::Approaching);
                    self.place_on_foot(
                        context,
                        crowd,
                        open.trip.person,
                        journey,
                        from.lerp(to, open.progress),
                    )
                }
                TripMode::Walk => None,
                TripMode::Transit => {
                    self.place_passenger(context, has_room.then_some(crowd), &open)
                }
                TripMode::Bicycle | TripMode::Car | TripMode::Taxi => {
                    self.place_driver(context, &open)
                }
            };
        }
    }

    fn open_trip(&self, context: &TravelContext, person: u32) -> Option<OpenTrip> {
        let register = &context.residents.register;
        let time = context.streets.time;
        let is_recent = |start_minute: u16| {
            time.minute
                .checked_sub(start_minute)
                .is_some_and(|ago| ago <= MAX_ELAPSED_MINUTES)
        };
        register
            .schedule(person, time.is_weekend)
            .changes()
            .find(|entry| is_recent(entry.start_minute))?;
        let trip = latest_trip(register, person, &context.clock)
            .filter(|trip| trip.has_open_doors(context))?;
        let now_s = context.clock.second_of_day();
        let elapsed_s = now_s.saturating_sub(trip.departure_s) as f32;
        let ends = trip.ends(register);
        if elapsed_s > TripMode::Walk.moving_s(ends) {
            return None;
        }
        let network = &context.transit.network;
        let mode = trip.mode(register, network, context.law);
        let should_be_over = elapsed_s > mode.moving_s(ends) + MAX_ACCESS_S;
        if should_be_over || !self.shares.shows(register, person, mode) {
            return None;
        }
        let mut open = OpenTrip {
            trip,
            mode,
            progress: elapsed_s / mode.moving_s(ends),
            connections: Vec::new(),
        };
        if mode == TripMode::Transit {
            open.connections = network.plan_journey(ends[0], ends[1], trip.departure_s as i32);
            open.connections
                .retain(|connection| connection.arrival_s > now_s as i32);
            return (!open.connections.is_empty()).then_some(open);
        }
        (open.progress < 1.0 && (mode != TripMode::Walk || trip.is_walkable(register)))
            .then_some(open)
    }

    fn place_on_foot(
        &mut self,
        context: &mut TravelContext,
        crowd: &mut Crowd,
        person: u32,
        journey: Journey,
        near: Vec2,
    ) -> Option<()> {
        let purpose = journey.purpose_on_walks(context.streets.city, context.transit);
        let traveller = Traveller {
            number: person,
            purpose,
            destination_door: journey.door,
        };
        let entrance = StreetEntry::Walk(walk_near(context, near)?);
        crowd.add_traveller(&context.streets, context.residents, traveller, entrance, 1);
        if matches!(purpose, Purpose::Travelling(_)) {
            self.under_way.insert(person, journey);
        }
        Some(())
    }

    fn place_driver(&mut self, context: &mut TravelContext, open: &OpenTrip) -> Option<()> {
        let city = context.streets.city;
        let register = &context.residents.register;
        let person = open.trip.person;
        let kind = open.mode.vehicle_of(person)?;
        let [from, to] = open.trip.usual_berths(city, register, open.mode)?;
        let [start, end] = open.trip.ends(register);
        let body = context.traffic.residents_body(kind, person);
        let vehicle = context.traffic.hand_over(
            city,
            context.roads,
            start.lerp(end, open.progress),
            body,
            to,
        )?;
        self.under_way.insert(
            person,
            open.journey(
                context,
                Means::Road { kind, from, to },
                Stage::Riding(vehicle),
            ),
        );
        context.residents.go_out(person);
        Some(())
    }

    /// Puts someone aboard their ride if it has left, and otherwise at its stop or on the way there.
    fn place_passenger(
        &mut self,
        context: &mut TravelContext,
        crowd: Option<&mut Crowd>,
        open: &OpenTrip,
    ) -> Option<()> {
        let person = open.trip.person;
        let next = open.connections[0];
        let now_s = context.clock.second_of_day() as i32;
        self.bookings
            .book(&context.transit.network, &open.connections)
            .then_some(())?;
        let means = Means::by_transit(&open.connections);
        if next.departure_s <= now_s {
            let [from, to] = next.calls;
            let mut runs = context.transit.state.runs.iter();
            let (&vehicle, _) =
                runs.find(|(_, run)| run.route == next.route && from < run.call && run.call <= to)?;
            context
                .transit
                .seat(vehicle, person, next.ride.to, None)
                .then_some(())?;
            self.under_way
                .insert(person, open.journey(context, means, Stage::Riding(vehicle)));
            context.residents.go_out(person);
            return Some(());
        }
        let stop = context.transit.network.stop(next.ride.from);
        let [start, _] = open.trip.ends(&context.residents.register);
        let walked = (now_s - open.trip.departure_s as i32) as f32
            / walking_time_s(start, stop.position.truncate()).max(1) as f32;
        if walked < 1.0 {
            let near = start.lerp(stop.position.truncate(), walked.max(0.0));
            return self.place_on_foot(
                context,
                crowd?,
                person,
                open.journey(context, means, Stage::Approaching),
                near,
            );
        }
        let crowd = crowd?;
        let count = self.arrivals_at.entry(next.ride.from.0).or_default();
        *count = count.wrapping_add(1);
        let entrance = StreetEntry::OffWalk(stop.access.as_ref()?.walk, stop.waiting_spot(*count));
        let journey = open.journey(context, means, Stage::Waiting);
        let purpose = journey.purpose_on_walks(context.streets.city, context.transit);
        let traveller = Traveller {
            number: person,
            purpose,
            destination_door: journey.door,
        };
        crowd.add_traveller(&context.streets, context.residents, traveller, entrance, 1);
        self.under_way.insert(person, journey);
        Some(())
    }
}

impl OpenTrip {
    fn journey(&self, context: &TravelContext, means: Means, stage: Stage) -> Journey {
        let [_, door] = self.trip.doors(&context.residents.register);
        Journey::new(
            door,
            Some(self.trip.activities[1]),
            means,
            stage,
            context.roads.raw_tick,
        )
    }
}

/// The walk before the door of a building near a point, unless vehicles cross it.
fn walk_near(context: &TravelContext, point: Vec2) -> Option<WalkId> {
    let register = &context.residents.register;
    let walks = &context.streets.city.walks;
    let building = register.premises[register.rank_near(point) as usize].building;
    Some(walks.doors.get(building)?.walk).filter(|&walk| walks.walks[walk].driveway.is_none())
}
