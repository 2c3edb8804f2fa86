//! A bounded log of what happened, and of what each thing followed from.

use super::civic::Plea;
use super::ordinances::Ordinance;
use super::utilities::Utility;
use crate::base::id::ThingId;
use crate::city::{JunctionId, RoadId};
use serde::Serialize;

const MAX_RECORDS: usize = 2048;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum Event {
    // The player's interventions.
    Closed(RoadId),
    Reopened(RoadId),
    Cut(Utility, RoadId),
    CrewCalled(Utility, RoadId),
    Retimed(JunctionId),
    MarketCalled,
    StormCalled,
    Enacted(Ordinance),
    Repealed(Ordinance),
    Granted(Plea),
    Refused(Plea),
    /// The index of the building.
    RefugeOpened(u32),
    // What came of them, or of the traffic.
    Mended(Utility, RoadId),
    Ignored(Plea),
    QueueFormed(Bottleneck),
    BusDelayed {
        bus: ThingId,
        road: RoadId,
        seconds: u16,
    },
}

/// What keeps the first of a queue from going.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum Bottleneck {
    DarkSignal(JunctionId),
    /// A repair crew's van stands in the lane.
    Crew(RoadId),
    /// The lane's road, `along`, is on the detour for a closed road, `round`.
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
pub struct EventRecord {
    /// Records are numbered as they are written, and keep their numbers when others are dropped.
    pub number: u32,
    /// Of the day.
    pub second: u32,
    pub event: Event,
    /// The number of the earlier record that it followed from.
    pub because: Option<u32>,
}

#[derive(Clone, Default, Serialize)]
pub struct CauseLog {
    /// From the earliest.
    pub records: Vec<EventRecord>,
    /// How many records there have been.
    pub written: u32,
}

impl Event {
    /// Whether it is only what traffic does all day, which is the first to be forgotten.
    pub fn is_routine(&self) -> bool {
        matches!(self, Self::QueueFormed(_) | Self::BusDelayed { .. })
    }
}

impl CauseLog {
    /// Adds a record, and returns its number. A full log first drops its oldest routine record, or
    /// failing that its oldest.
    pub fn record(&mut self, second: u32, event: Event, because: Option<u32>) -> u32 {
        if self.records.len() >= MAX_RECORDS {
            let oldest_routine = self
                .records
                .iter()
                .position(|record| record.event.is_routine());
            self.records.remove(oldest_routine.unwrap_or(0));
        }
        let number = self.written;
        self.records.push(EventRecord {
            number,
            second,
            event,
            because,
        });
        self.written += 1;
        number
    }

    /// The record with a number, if it has not been dropped.
    pub fn get(&self, number: u32) -> Option<&EventRecord> {
        let index = self
            .records
            .binary_search_by_key(&number, |record| record.number)
            .ok()?;
        Some(&self.records[index])
    }

    /// The latest record of an event.
    pub fn latest(&self, event: Event) -> Option<&EventRecord> {
        self.records.iter().rfind(|record| record.event == event)
    }

    /// The number of the latest record of an event.
    pub(super) fn latest_number(&self, event: Event) -> Option<u32> {
        self.latest(event).map(|record| record.number)
    }

    /// The records of a bus's delays, each with the seconds that it cost.
    pub fn delays_of_bus(&self, id: ThingId) -> impl Iterator<Item = (&EventRecord, u16)> {
        self.records
            .iter()
            .filter_map(move |record| match record.event {
                Event::BusDelayed { bus, seconds, .. } if bus == id => Some((record, seconds)),
                _ => None,
            })
    }

    /// Lengthens a bus's latest delay to `delay_s`, if that was on the same road and is shorter,
    /// and so is still going on. Returns whether it did.
    pub(super) fn extend_bus_delay(&mut self, id: ThingId, on_road: RoadId, delay_s: f32) -> bool {
        for record in self.records.iter_mut().rev() {
            if let Event::BusDelayed { bus, road, seconds } = &mut record.event
                && *bus == id
            {
                let is_going_on = *road == on_road && f32::from(*seconds) < delay_s;
                if is_going_on {
                    *seconds = delay_s as u16;
                }
                return is_going_on;
            }
        }
        false
    }
}
