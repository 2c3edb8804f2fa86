//! The answer to "Why?": a chain of statements, each with a condition that the world must meet for it to be made.

use super::World;
use crate::base::id::{Thing, ThingId};
use crate::city::{JunctionId, LaneId, RoadId};
use crate::sim::causes::{Event, Hindrance, Record};
use crate::sim::environment::clock::{duration_text, time_text};
use crate::sim::utilities::{Crew, Cut, Utility};

/// A bus that has lost less than this is not called late.
const LATE_S: u32 = 20;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Statement {
    Lacks {
        building: usize,
        utility: Utility,
    },
    FedThrough {
        building: usize,
        utility: Utility,
        main: RoadId,
    },
    Awaits(Cut),
    Late {
        bus: ThingId,
        seconds: u32,
    },
    InLine {
        vehicle: ThingId,
        lane: LaneId,
    },
    BacksUp {
        lane: LaneId,
        from: LaneId,
    },
    HeldBy {
        lane: LaneId,
        hindrance: Hindrance,
    },
    Recorded(Record),
}

impl World {
    /// From what can be seen of a building or a vehicle back to its first cause; empty if nothing is amiss with it.
    pub(crate) fn why(&self, id: ThingId) -> Vec<Statement> {
        let chains = match id.thing() {
            Thing::Building(index) if index < self.city.buildings.len() => {
                Utility::ALL.map(|utility| self.outage(index, utility))
            }
            Thing::Vehicle => [self.lateness(id), self.queue(id)],
            _ => return Vec::new(),
        };
        // A chain ends at the first link that does not hold.
        chains
            .into_iter()
            .flatten()
            .flat_map(|chain| {
                chain
                    .into_iter()
                    .take_while(|statement| self.holds(statement))
            })
            .collect()
    }

    /// A record, and each that it followed from.
    fn retrace(&self, record: Option<&Record>) -> impl Iterator<Item = Statement> {
        let earlier = |record: &Record| {
            self.simulation
                .causes
                .get(record.because.filter(|&number| number < record.number)?)
                .copied()
        };
        std::iter::successors(record.copied(), earlier).map(Statement::Recorded)
    }

    fn outage(&self, building: usize, utility: Utility) -> Option<Vec<Statement>> {
        let utilities = &self.simulation.utilities;
        let main = utilities.lacks(utility, building)?;
        let mut chain = vec![
            Statement::Lacks { building, utility },
            Statement::FedThrough {
                building,
                utility,
                main,
            },
        ];
        chain.extend(self.retrace(self.simulation.causes.latest(Event::Cut(utility, main))));
        chain.extend(
            utilities
                .cut_at(utility, main)
                .copied()
                .map(Statement::Awaits),
        );
        Some(chain)
    }

    /// What a bus has lost in the queues that are on record, if that makes it late.
    pub(super) fn seconds_late(&self, bus: ThingId) -> Option<u32> {
        Some(
            self.simulation
                .causes
                .holds_of(bus)
                .map(|(_, seconds)| u32::from(seconds))
                .sum(),
        )
        .filter(|&seconds| seconds >= LATE_S)
    }

    fn lateness(&self, bus: ThingId) -> Option<Vec<Statement>> {
        let mut chain = vec![Statement::Late {
            bus,
            seconds: self.seconds_late(bus)?,
        }];
        let (worst, _) = self
            .simulation
            .causes
            .holds_of(bus)
            .max_by_key(|&(_, seconds)| seconds)?;
        chain.extend(self.retrace(Some(worst)));
        Some(chain)
    }

    fn queue(&self, vehicle: ThingId) -> Option<Vec<Statement>> {
        let city = self.city();
        let simulation = &self.simulation;
        let lane = self.simulation.traffic.find(vehicle)?.lane;
        let lanes = simulation.trace_queue(city, lane);
        let (last, hindrance) = lanes
            .last()
            .map(|&last| (last, simulation.hindrance(city, last)))?;
        let mut chain = vec![Statement::InLine { vehicle, lane }];
        chain.extend(lanes.windows(2).map(|pair| Statement::BacksUp {
            lane: pair[0],
            from: pair[1],
        }));
        chain.push(Statement::HeldBy {
            lane: last,
            hindrance,
        });
        chain.extend(self.retrace(simulation.deed_behind(city, hindrance)));
        Some(chain)
    }

    pub(super) fn holds(&self, statement: &Statement) -> bool {
        let city = self.city();
        let simulation = &self.simulation;
        let utilities = &self.simulation.utilities;
        match *statement {
            Statement::Lacks { building, utility } => utilities.lacks(utility, building).is_some(),
            Statement::FedThrough {
                building,
                utility,
                main,
            } => utilities
                .mains
                .upstream(utility, utilities.mains.served_by[building])
                .any(|road| road == main),
            Statement::Awaits(cut) => utilities.cuts().contains(&cut),
            Statement::Late { bus, seconds } => self.seconds_late(bus) == Some(seconds),
            Statement::InLine { vehicle, lane } => simulation
                .traffic
                .queue(lane)
                .iter()
                .any(|own| own.id == vehicle && own.is_in_line()),
            Statement::BacksUp { lane, from } => {
                simulation.backed_up_from(city, lane) == Some(from)
            }
            Statement::HeldBy { lane, hindrance } => simulation.hindrance(city, lane) == hindrance,
            Statement::Recorded(record) => simulation.causes.get(record.number) == Some(&record),
        }
    }

    pub(crate) fn sentence(&self, statement: &Statement) -> String {
        let streets = &self.city.streets;
        let simulation = &self.simulation;
        let block = |lane: LaneId| streets.block_name(self.city.network.road_of(lane));
        match *statement {
            Statement::Lacks { utility, .. } => format!("It has no {}.", utility.name()),
            Statement::FedThrough { building, main, .. } => {
                match simulation.utilities.mains.served_by[building] {
                    own if own == main => {
                        format!("It draws on the main under {}.", streets.block_name(own))
                    }
                    own => format!(
                        "Its main, under {}, is fed through the one under {}.",
                        streets.block_name(own),
                        streets.block_name(main)
                    ),
                }
            }
            Statement::Awaits(cut) => self.crew_text(&cut),
            Statement::Late { seconds, .. } => {
                format!("It is running {} late.", duration_text(seconds as f32))
            }
            Statement::InLine { lane, .. } => {
                match simulation
                    .traffic
                    .queue(lane)
                    .iter()
                    .filter(|own| own.is_in_line())
                    .count()
                {
                    1 => format!("It is standing on {}.", block(lane)),
                    count => format!(
                        "It is one of {count} that stand in line on {}.",
                        block(lane)
                    ),
                }
            }
            Statement::BacksUp { from, .. } => {
                format!("The first in that lane has no room on {}.", block(from))
            }
            Statement::HeldBy { hindrance, .. } => self.hindrance_text(hindrance, "is") + ".",
            Statement::Recorded(record) => format!("{}.", self.record_text(&record)),
        }
    }

    pub(crate) fn crew_text(&self, cut: &Cut) -> String {
        let street = |van: ThingId| {
            self.simulation
                .traffic
                .find(van)
                .map(|van| self.city.streets.name(self.city.network.road_of(van.lane)))
        };
        match cut.crew {
            Crew::NotCalled => "No crew has been called.".into(),
            Crew::Called => "The crew is about to leave its depot.".into(),
            Crew::Driving(van) => format!(
                "The crew's van is on its way, on {}.",
                street(van).unwrap_or("the road")
            ),
            Crew::Working(_) => "The crew is at work.".into(),
        }
    }

    /// `is` is the verb in the tense that is wanted: "is" or "was".
    fn hindrance_text(&self, hindrance: Hindrance, is: &str) -> String {
        let streets = &self.city.streets;
        let junction = |id: JunctionId| self.city.streets.junction_name(id);
        match hindrance {
            Hindrance::DeadSignal(id) => {
                format!(
                    "The signal at {} {is} without power, which makes it an all-way stop",
                    junction(id)
                )
            }
            Hindrance::Crew(road) => format!(
                "A crew's van {is} standing in the lane on {}",
                streets.block_name(road)
            ),
            Hindrance::Detour { along, round } => {
                format!(
                    "{} {is} on the quickest way round {}",
                    streets.block_name(along),
                    streets.block_name(round)
                )
            }
            Hindrance::NewTiming(id) => {
                format!("The signal at {} {is} running a new timing", junction(id))
            }
            Hindrance::RedLight(id) => {
                format!("The signal at {} {is} against that lane", junction(id))
            }
            Hindrance::Junction(id) => format!(
                "Traffic {is} taking turns at the junction of {}",
                junction(id)
            ),
        }
    }

    /// Such as "At 08:03 you closed 5th Avenue at 12th Street".
    pub(crate) fn record_text(&self, record: &Record) -> String {
        let streets = &self.city.streets;
        let main = |utility: Utility, road: RoadId| {
            format!(
                "the {} main under {}",
                utility.name(),
                streets.block_name(road)
            )
        };
        let what = match record.event {
            Event::Closed(road) => format!("you closed {}", streets.block_name(road)),
            Event::Reopened(road) => format!("you reopened {}", streets.block_name(road)),
            Event::Cut(utility, road) => format!("you cut {}", main(utility, road)),
            Event::CrewCalled(utility, road) => {
                format!("you called a crew to {}", main(utility, road))
            }
            Event::Retimed(junction) => format!(
                "you retimed the signal at {}",
                streets.junction_name(junction)
            ),
            Event::MarketCalled => "you called a market day".into(),
            Event::StormCalled => "you called a storm".into(),
            Event::Mended(utility, road) => format!("a crew mended {}", main(utility, road)),
            Event::BusHeld { road, seconds, .. } => {
                format!(
                    "it was held up on {}, and lost {}",
                    streets.block_name(road),
                    duration_text(seconds.into())
                )
            }
            Event::Hindered(hindrance) => return self.hindrance_text(hindrance, "was"),
        };
        format!("At {} {what}", time_text(record.second))
    }
}
