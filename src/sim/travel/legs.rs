//! Leads each traveller from one leg of their journey to the next.

use super::parking::{door_called_at, way_to_berth};
use super::{Journey, Journeys, Means, Stage, TravelContext, traveller_in};
use crate::base::id::ThingId;
use crate::city::{TICKS_PER_SECOND, VehicleKind};
use crate::sim::crowd::{Person, Purpose, WalkPhase};
use crate::sim::traffic::{Holdup, Parking};
use crate::sim::transit::{Access, Alighting, Ride, StopId};
use std::iter::{empty, once};

/// Nobody waits longer at a stop, which is more than the longest headway, or for a gap to pull out
/// into. They walk instead.
pub const MAX_WAIT_AT_STOP_S: u64 = 45 * 60;
const MAX_WAIT_AT_VEHICLE_S: u64 = 150;
/// A step that is this near has been reached.
const REACHED_M: f32 = 0.8;

/// What becomes of someone who was standing by.
enum Outcome {
    GoesOn,
    GetsIn(ThingId),
    /// Only a walk is left of their journey.
    WalksTheRest,
}

impl Journeys {
    /// Takes over someone who has gone in at a door, or is standing by. Returns whether they leave
    /// the crowd. `open_runs` are the vehicles that stand with their doors open.
    pub fn take_over(
        &mut self,
        context: &mut TravelContext,
        open_runs: &[(StopId, ThingId)],
        person: &mut Person,
    ) -> bool {
        let number = person.id.person_number();
        if person.phase == WalkPhase::Indoors {
            self.under_way.remove(&number);
            person.go_in(context.residents);
            return true;
        }
        let Some(journey) = self.under_way.get_mut(&number) else {
            person.rejoin_walks(&context.streets, Purpose::CutOff, None);
            return false;
        };
        let position = person.position.truncate();
        journey
            .steps
            .pop_if(|step| step.truncate().distance(position) < REACHED_M);
        let mut outcome = Outcome::GoesOn;
        if journey.steps.is_empty() {
            let mut take_spot = |stop: StopId| {
                let count = self.arrivals_at.entry(stop.0).or_default();
                *count = count.wrapping_add(1);
                *count
            };
            outcome = journey.end_stage(context, open_runs, person, &mut take_spot);
        }
        if let Some(&step) = journey.steps.last() {
            person.walk_to_point(step);
        }
        match outcome {
            Outcome::GoesOn => {}
            Outcome::GetsIn(vehicle) => {
                journey.begin(Stage::Riding(vehicle), context.roads.raw_tick, empty())
            }
            Outcome::WalksTheRest => drop(self.under_way.remove(&number)),
        }
        matches!(outcome, Outcome::GetsIn(_))
    }

    /// Lets someone out who has got off a bus, a train or a ferry. If this is not the stop that
    /// they meant, they plan the rest again.
    pub fn alight(&mut self, context: &mut TravelContext, alighting: &Alighting) {
        let network = &context.transit.network;
        let stop = alighting.stop.map(|stop| network.stop(stop));
        let way_out = stop.and_then(|stop| {
            let [one_end, other_end] = stop.waiting_line;
            let doorway =
                stop.doorway_near(one_end.lerp(other_end, 0.5 + alighting.ahead_share))?;
            let mut access = stop.access.clone()?;
            access.points.extend(doorway);
            Some((stop.position.truncate(), access))
        });
        let (Some((position, access)), Some(journey)) =
            (way_out, self.under_way.get_mut(&alighting.person))
        else {
            return self.finish_unseen(context.residents, alighting.person);
        };
        journey.means = match &journey.means {
            Means::Transit(rides) if Some(rides[0].to) == alighting.stop => match rides[1..] {
                [] => Means::Walk,
                ref later => Means::Transit(later.into()),
            },
            _ => {
                let register = &context.residents.register;
                let goal =
                    register.premises[register.ranks[journey.door as usize] as usize].position;
                Means::by_transit(&network.plan_journey(
                    position,
                    goal,
                    context.clock.second_of_day() as i32,
                ))
            }
        };
        self.step_out(alighting.person, access, context.roads.raw_tick);
    }

    /// Lets the driver or the fare out of a vehicle that has parked.
    pub fn park(&mut self, context: &mut TravelContext, parking: &Parking) {
        let city = context.streets.city;
        let raw_tick = context.roads.raw_tick;
        let kind = parking.body.kind;
        let person = traveller_in(&context.residents.register, parking.vehicle, &parking.body);
        if let Some(journey) = self
            .under_way
            .get_mut(&person)
            .filter(|journey| journey.stage == Stage::Riding(parking.vehicle))
        {
            let is_usual_berth =
                matches!(journey.means, Means::Road { to, .. } if to == parking.berth);
            journey.means = Means::Walk;
            if kind != VehicleKind::Taxi {
                self.parked.remove(&person);
                self.parked
                    .extend((!is_usual_berth).then_some((person, parking.berth)));
            }
        } else if parking.body.is_visitors()
            && let Some(door) = door_called_at(city, parking.berth, kind)
        {
            self.under_way.insert(
                person,
                Journey::new(door, None, Means::Walk, Stage::Leaving, raw_tick),
            );
        } else {
            return;
        }
        match way_to_berth(city, parking.berth) {
            Some(access) => self.step_out(person, access, raw_tick),
            None => self.finish_unseen(context.residents, person),
        }
    }

    /// Lists someone to come out at the far end of an access, and follow it back to the walks.
    fn step_out(&mut self, person: u32, access: Access, raw_tick: u64) {
        if let Some(journey) = self.under_way.get_mut(&person) {
            journey.begin(
                Stage::Alighting(access.walk),
                raw_tick,
                access.points.into_iter().rev(),
            );
            self.emerging.push(person);
        }
    }
}

impl Journey {
    /// Moves on from a stage that has no steps left. `take_spot` gives a number for a place at a stop.
    fn end_stage(
        &mut self,
        context: &mut TravelContext,
        open_runs: &[(StopId, ThingId)],
        person: &mut Person,
        take_spot: &mut impl FnMut(StopId) -> u32,
    ) -> Outcome {
        let raw_tick = context.roads.raw_tick;
        let city = context.streets.city;
        match (self.stage, self.next_ride()) {
            (Stage::Approaching, ride) => {
                let Some(access) = self
                    .access(city, context.transit)
                    .filter(|access| access.walk.shares_stretch(person.walk))
                else {
                    self.means = Means::Walk;
                    return self.rejoin_walks(context, person);
                };
                let spot = ride.map(|ride| {
                    context
                        .transit
                        .network
                        .stop(ride.from)
                        .waiting_spot(take_spot(ride.from))
                });
                self.begin(
                    Stage::Entering,
                    raw_tick,
                    access.points.into_iter().skip(1).chain(spot),
                );
            }
            (Stage::Entering, _) => self.begin(Stage::Waiting, raw_tick, empty()),
            (Stage::Waiting, Some(ride)) => self.wait_at_stop(context, open_runs, person, ride),
            (Stage::Waiting, None) => return self.try_to_drive_off(context, person),
            (Stage::Boarding(vehicle), Some(ride)) => {
                let aboard = context.streets.player.and_then(|player| player.aboard);
                let player_place = aboard
                    .filter(|aboard| aboard.vehicle == vehicle)
                    .and_then(|aboard| aboard.seat);
                if context
                    .transit
                    .board(vehicle, person.id.person_number(), ride, player_place)
                {
                    return Outcome::GetsIn(vehicle);
                }
                let spot = context
                    .transit
                    .network
                    .stop(ride.from)
                    .waiting_spot(take_spot(ride.from));
                self.begin(Stage::Entering, raw_tick, once(spot));
            }
            _ => return self.rejoin_walks(context, person),
        }
        Outcome::GoesOn
    }

    fn waited_s(&self, raw_tick: u64) -> u64 {
        raw_tick.saturating_sub(self.since_tick) / u64::from(TICKS_PER_SECOND)
    }

    fn wait_at_stop(
        &mut self,
        context: &mut TravelContext,
        open_runs: &[(StopId, ThingId)],
        person: &mut Person,
        ride: Ride,
    ) {
        let raw_tick = context.roads.raw_tick;
        let admitted =
            context
                .transit
                .admit(open_runs, ride, raw_tick.saturating_sub(self.since_tick));
        let network = &context.transit.network;
        let stop = network.stop(ride.from);
        if let Some(vehicle) = admitted {
            self.begin(
                Stage::Boarding(vehicle),
                raw_tick,
                stop.doorway_near(person.position).into_iter().flatten(),
            );
        } else if context.is_stormy
            || self.waited_s(raw_tick) > MAX_WAIT_AT_STOP_S
            || !network.serves(ride)
        {
            self.give_up(context);
        } else {
            person.stand_by(stop.facing);
        }
    }

    fn try_to_drive_off(&mut self, context: &mut TravelContext, person: &Person) -> Outcome {
        if let Means::Road { kind, from, to } = self.means {
            let body = context
                .traffic
                .residents_body(kind, person.id.person_number());
            match context
                .traffic
                .start_drive(context.roads, context.crosswalks, [from, to], body)
            {
                Ok(vehicle) => return Outcome::GetsIn(vehicle),
                Err(Holdup::NoGap)
                    if self.waited_s(context.roads.raw_tick) < MAX_WAIT_AT_VEHICLE_S =>
                {
                    return Outcome::GoesOn;
                }
                Err(_) => {}
            }
        }
        self.give_up(context);
        Outcome::GoesOn
    }

    /// Turns back to the walks, to go the rest of the way on foot.
    fn give_up(&mut self, context: &TravelContext) {
        let points = self
            .access(context.streets.city, context.transit)
            .map(|access| access.points);
        self.begin(
            Stage::Leaving,
            context.roads.raw_tick,
            points.into_iter().flatten().rev(),
        );
        self.means = Means::Walk;
    }

    fn rejoin_walks(&mut self, context: &TravelContext, person: &mut Person) -> Outcome {
        let city = context.streets.city;
        let (purpose, door) = if context.is_stormy {
            (Purpose::Shelter, None)
        } else if city.walks.doors.is_live(self.door as usize) {
            (
                self.purpose_on_walks(city, context.transit),
                Some(self.door),
            )
        } else {
            (Purpose::CutOff, None)
        };
        person.rejoin_walks(&context.streets, purpose, door);
        self.begin(Stage::Approaching, context.roads.raw_tick, empty());
        if person.is_travelling() {
            Outcome::GoesOn
        } else {
            Outcome::WalksTheRest
        }
    }
}
