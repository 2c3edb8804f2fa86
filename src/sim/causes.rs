//! A bounded log of what happened and what it followed from, and the tracing of a queue to what holds it up.

use super::Simulation;
use super::street_control::signals::Aspect;
use super::traffic::Vehicle;
use super::utilities::Utility;
use crate::base::id::ThingId;
use crate::city::{City, JunctionId, LaneId, RoadId, TICKS_PER_SECOND, VehicleKind};
use serde::Serialize;

const MOST_RECORDS: usize = 2048;

/// A queue is traced through at most this many full lanes.
const LONGEST_TRACE: usize = 12;
/// Buses are looked at once in so many ticks. One is held up once a lane has taken this much longer than when empty.
const WATCH_TICKS: u64 = 5 * TICKS_PER_SECOND as u64;
const USUAL_DELAY_S: f32 = 35.0;

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Event {
    /// The player's own deeds.
    Closed(RoadId),
    Reopened(RoadId),
    Cut(Utility, RoadId),
    CrewCalled(Utility, RoadId),
    Retimed(JunctionId),
    MarketCalled,
    StormCalled,
    /// What came of them, or of the traffic.
    Mended(Utility, RoadId),
    Hindered(Hindrance),
    BusHeld {
        bus: ThingId,
        road: RoadId,
        seconds: u16,
    },
}

/// What keeps the first of a queue from going.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Hindrance {
    DeadSignal(JunctionId),
    Crew(RoadId),
    Detour {
        along: RoadId,
        round: RoadId,
    },
    NewTiming(JunctionId),
    RedLight(JunctionId),
    /// None of those: there is only more traffic than the junction lets through.
    Junction(JunctionId),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Record {
    pub number: u32,
    /// Of the day.
    pub second: u32,
    pub event: Event,
    /// The number of an earlier record.
    pub because: Option<u32>,
}

#[derive(Clone, Default, Serialize)]
pub struct Causes {
    /// From the earliest.
    pub records: Vec<Record>,
    pub written: u32,
}

impl Event {
    /// Whether it is only what traffic does all day, which is the first to be forgotten.
    pub fn is_routine(&self) -> bool {
        matches!(self, Self::Hindered(_) | Self::BusHeld { .. })
    }
}

impl Causes {
    pub fn record(&mut self, second: u32, event: Event, because: Option<u32>) -> u32 {
        if self.records.len() >= MOST_RECORDS {
            self.records.remove(
                self.records
                    .iter()
                    .position(|record| record.event.is_routine())
                    .unwrap_or_default(),
            );
        }
        self.records.push(Record {
            number: self.written,
            second,
            event,
            because,
        });
        self.written += 1;
        self.written - 1
    }

    pub fn get(&self, number: u32) -> Option<&Record> {
        self.records
            .binary_search_by_key(&number, |record| record.number)
            .ok()
            .map(|index| &self.records[index])
    }

    pub fn latest(&self, event: Event) -> Option<&Record> {
        self.records.iter().rfind(|record| record.event == event)
    }

    /// Each with the seconds that it cost.
    pub fn holds_of(&self, id: ThingId) -> impl Iterator<Item = (&Record, u16)> {
        self.records
            .iter()
            .filter_map(move |record| match record.event {
                Event::BusHeld { bus, seconds, .. } if bus == id => Some((record, seconds)),
                _ => None,
            })
    }
}

impl Simulation {
    /// The first in a lane who has not yet crossed the stop line, if they are standing.
    fn first_standing(&self, city: &City, lane: LaneId) -> Option<&Vehicle> {
        let first = self
            .traffic
            .queue(lane)
            .iter()
            .find(|vehicle| vehicle.front_m <= city.network.lanes[lane].length_m);
        first.filter(|vehicle| vehicle.is_in_line())
    }

    /// The full lane that the first in a lane is waiting to get into.
    pub fn backed_up_from(&self, city: &City, lane: LaneId) -> Option<LaneId> {
        let first = self.first_standing(city, lane)?;
        self.traffic
            .is_full(&city.network, first.next, first)
            .then_some(first.next)
    }

    /// What stands at the head of a lane's own queue.
    pub fn hindrance(&self, city: &City, id: LaneId) -> Hindrance {
        let lane = &city.network.lanes[id];
        let road = city.network.road_of(id);
        let round = self
            .closures
            .roads
            .iter()
            .find(|(_, closure)| closure.detour.contains(&road))
            .map(|(&closed, _)| closed);
        match (
            self.signals
                .aspect(&city.network, lane.junction, lane.phase, self.raw_tick),
            round,
        ) {
            _ if self.traffic.queue(id).iter().any(Vehicle::is_at_work) => Hindrance::Crew(road),
            (Aspect::Dark, _) => Hindrance::DeadSignal(lane.junction),
            (_, Some(round)) => Hindrance::Detour { along: road, round },
            _ if self
                .signals
                .retimed
                .get(&lane.junction)
                .is_some_and(|own| own.from <= self.raw_tick) =>
            {
                Hindrance::NewTiming(lane.junction)
            }
            (Aspect::Red | Aspect::Amber, _) => Hindrance::RedLight(lane.junction),
            (Aspect::Green, _) => Hindrance::Junction(lane.junction),
        }
    }

    /// The player's deed behind a hindrance, if there is one and it is still on record.
    pub fn deed_behind(&self, city: &City, hindrance: Hindrance) -> Option<&Record> {
        let deed = match hindrance {
            Hindrance::DeadSignal(junction) => Event::Cut(
                Utility::Power,
                self.utilities.stopped_at(
                    Utility::Power,
                    self.utilities.mains.at_junction(city, junction)?,
                )?,
            ),
            Hindrance::Crew(road) => {
                let at_work = |van: ThingId| {
                    self.traffic
                        .find(van)
                        .is_some_and(|van| city.network.road_of(van.lane) == road)
                };
                let cut = self
                    .utilities
                    .cuts()
                    .iter()
                    .find(|cut| cut.crew.van().is_some_and(at_work))?;
                Event::CrewCalled(cut.utility, cut.road)
            }
            Hindrance::Detour { round, .. } => Event::Closed(round),
            Hindrance::NewTiming(junction) => Event::Retimed(junction),
            Hindrance::RedLight(_) | Hindrance::Junction(_) => return None,
        };
        self.causes.latest(deed)
    }

    /// From a lane through those that back up into it, as far as the first that the player had a hand in.
    pub fn trace_queue(&self, city: &City, lane: LaneId) -> Vec<LaneId> {
        let mut lanes = vec![lane];
        while let Some(&last) = lanes.last().filter(|_| lanes.len() < LONGEST_TRACE)
            && matches!(
                self.hindrance(city, last),
                Hindrance::RedLight(_) | Hindrance::Junction(_)
            )
            && let Some(next) = self
                .backed_up_from(city, last)
                .filter(|next| !lanes.contains(next))
        {
            lanes.push(next);
        }
        lanes
    }

    /// Notes each bus that is being held up, and by what.
    pub(super) fn watch_buses(&mut self, city: &City) {
        if !self.raw_tick.is_multiple_of(WATCH_TICKS) {
            return;
        }
        let delay_s = |bus: &Vehicle| {
            let lane = &city.network.lanes[bus.lane];
            let ticks = (self.raw_tick as u16).wrapping_sub(bus.entered);
            f32::from(ticks) / TICKS_PER_SECOND as f32
                - lane.length_m / lane.speed_limit_mps
                - USUAL_DELAY_S
        };
        let buses = self
            .traffic
            .vehicles()
            .filter(|own| own.body.kind == VehicleKind::Bus && own.is_in_line());
        let delays = buses.map(|bus| (bus.id, bus.lane, delay_s(bus)));
        let held: Vec<(ThingId, LaneId, f32)> =
            delays.filter(|&(_, _, seconds)| seconds >= 1.0).collect();
        for (bus, lane, seconds) in held {
            self.note_hold(city, bus, lane, seconds);
        }
    }

    /// Lengthens the bus's latest hold if it is still in it, and else records a new one with its cause.
    fn note_hold(&mut self, city: &City, bus: ThingId, lane: LaneId, seconds: f32) {
        let road = city.network.road_of(lane);
        let event = Event::BusHeld {
            bus,
            road,
            seconds: seconds as u16,
        };
        let is_of_bus = |record: &&mut Record| matches!(record.event, Event::BusHeld { bus: own, .. } if own == bus);
        if let Some(latest) = self.causes.records.iter_mut().rfind(is_of_bus)
            && let Event::BusHeld {
                road: held_on,
                seconds: so_far,
                ..
            } = latest.event
            && held_on == road
            && f32::from(so_far) < seconds
        {
            latest.event = event;
            return;
        }
        let hindrance = self.hindrance(city, self.trace_queue(city, lane).pop().unwrap_or(lane));
        let deed = self
            .deed_behind(city, hindrance)
            .map(|record| record.number);
        let because = self
            .causes
            .record(self.clock.second(), Event::Hindered(hindrance), deed);
        self.causes
            .record(self.clock.second(), event, Some(because));
    }
}
