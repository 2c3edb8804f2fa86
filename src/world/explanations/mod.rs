//! Answers "Why?" with a chain of statements. Each is made only if it is true of the world.

mod wording;

pub use wording::main_name;

use super::World;
use crate::base::id::{Thing, ThingId};
use crate::city::{LaneId, RoadId};
use crate::sim::causes::{Bottleneck, Event, EventRecord};
use crate::sim::civic::{Influence, NEUTRAL_LEVEL, Opinion, Pressure};
use crate::sim::utilities::{Cut, Utility};

/// A bus that has lost less than this is not called late.
const MIN_LATE_S: u32 = 20;
/// A ward's support is traced to at most this many causes.
const MAX_CHAINS: usize = 3;

/// One link in a chain of causes. A `building` is an index into the city's buildings.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Statement {
    /// A building lacks a utility.
    Lacks { building: usize, utility: Utility },
    /// A building's supply passes through the main under a road.
    FedThrough {
        building: usize,
        utility: Utility,
        main: RoadId,
    },
    /// A cut main has yet to be mended.
    AwaitsRepair(Cut),
    /// A bus has lost this many seconds in queues.
    Late { bus: ThingId, seconds: u32 },
    /// A vehicle is standing in the queue of a lane.
    Queued { vehicle: ThingId, lane: LaneId },
    /// The first vehicle in `lane` waits for room in `full_lane`.
    SpillsBack { lane: LaneId, full_lane: LaneId },
    /// This is what holds up the first vehicle in a lane.
    HeldBy {
        lane: LaneId,
        bottleneck: Bottleneck,
    },
    /// More water than usual is being drawn, so that tall buildings have none.
    WaterOverdrawn,
    /// An influence has moved a pressure of a ward.
    Influenced {
        ward: u16,
        pressure: Pressure,
        influence: Influence,
    },
    /// What the influences that are not listed, and the rounding of those that are, come to.
    Remainder { points: i32 },
    /// In a mayor's town, a ward's mood rests at this level.
    RestingMood { ward: u16, level: f32 },
    /// An opinion has moved a ward's support.
    Persuaded { ward: u16, opinion: Opinion },
    /// An event is in the log of causes.
    Recorded(EventRecord),
}

impl World {
    /// Traces what is amiss with a building or a vehicle back to its first cause. The result is
    /// empty if nothing is amiss.
    pub(crate) fn explain(&self, id: ThingId) -> Vec<Statement> {
        let chains: Vec<Option<Vec<Statement>>> = match id.decode() {
            Thing::Building(index) if self.city.buildings.is_live(index) => Utility::ALL
                .map(|utility| self.explain_outage(index, utility))
                .into(),
            Thing::Vehicle => vec![self.explain_lateness(id), self.explain_queue(id)],
            _ => return Vec::new(),
        };
        let mut statements = Vec::new();
        for chain in chains.into_iter().flatten() {
            // A chain ends at the first link that is not true.
            statements.extend(chain.into_iter().take_while(|link| self.is_true(link)));
        }
        statements
    }

    /// Traces the strongest influences on a ward's pressure back to their causes, cause by cause. With
    /// the remainder, their points add up to the level that is shown.
    pub(crate) fn explain_pressure(&self, ward: u16, pressure: Pressure) -> Vec<Statement> {
        const MAX_INFLUENCES: usize = 4;
        let state = &self.simulation.civic.wards[usize::from(ward)];
        let mut strongest = state.influences_on(pressure);
        strongest.truncate(MAX_INFLUENCES);
        let mut by_cause = strongest.clone();
        by_cause.sort_by_key(|influence| {
            strongest
                .iter()
                .position(|first| first.because == influence.because)
        });
        let mut chain = Vec::new();
        for influences in by_cause.chunk_by(|one, next| one.because == next.because) {
            chain.extend(influences.iter().map(|&influence| Statement::Influenced {
                ward,
                pressure,
                influence,
            }));
            let record = influences[0]
                .because
                .and_then(|number| self.simulation.causes.get(number));
            chain.extend(self.trace_causes(record));
        }
        let level = if pressure == Pressure::Mood {
            state.resting_mood
        } else {
            NEUTRAL_LEVEL
        };
        let points = |level: f32| (100.0 * level).round() as i32;
        let listed: i32 = strongest
            .iter()
            .map(|influence| points(influence.shift_of(pressure)))
            .sum();
        let remainder = points(level + state.shift_of(pressure)) - points(level) - listed;
        chain.extend((remainder != 0).then_some(Statement::Remainder { points: remainder }));
        chain.extend((level != NEUTRAL_LEVEL).then_some(Statement::RestingMood { ward, level }));
        chain
    }

    /// Traces the opinions that have lately moved a ward's support, from the latest, to what each is about.
    pub(crate) fn explain_support(&self, ward: u16) -> Vec<Statement> {
        let opinions = &self.simulation.civic.wards[usize::from(ward)].opinions;
        let on_one_subject = opinions
            .chunk_by(|one, next| one.record == next.record)
            .rev();
        let chains = on_one_subject.take(MAX_CHAINS).flat_map(|opinions| {
            let heard = opinions
                .iter()
                .rev()
                .map(|&opinion| Statement::Persuaded { ward, opinion });
            heard.chain(self.trace_causes(self.simulation.causes.get(opinions[0].record)))
        });
        chains.collect()
    }

    /// Gives a statement for a record in the log of causes, and one for each earlier record that it
    /// followed from.
    fn trace_causes(&self, record: Option<&EventRecord>) -> impl Iterator<Item = Statement> {
        let cause_of = |effect: &EventRecord| {
            let cause_number = effect.because.filter(|&number| number < effect.number)?;
            self.simulation.causes.get(cause_number).copied()
        };
        std::iter::successors(record.copied(), cause_of).map(Statement::Recorded)
    }

    /// Leads from a building that lacks a utility to the cut main and the state of its repair.
    /// Returns None if the building is supplied.
    fn explain_outage(&self, building: usize, utility: Utility) -> Option<Vec<Statement>> {
        let utilities = &self.simulation.utilities;
        let origin = self.simulation.lack_in(&self.city, building, utility)?;
        let Event::Cut(_, main) = origin else {
            let chain = [
                Statement::Lacks { building, utility },
                Statement::WaterOverdrawn,
            ];
            return Some(
                chain
                    .into_iter()
                    .chain(self.trace_causes(self.simulation.causes.latest(origin)))
                    .collect(),
            );
        };
        let mut chain = vec![
            Statement::Lacks { building, utility },
            Statement::FedThrough {
                building,
                utility,
                main,
            },
        ];
        let cut_record = self.simulation.causes.latest(Event::Cut(utility, main));
        chain.extend(self.trace_causes(cut_record));
        if let Some(&cut) = utilities.cut_at(utility, main) {
            chain.push(Statement::AwaitsRepair(cut));
        }
        Some(chain)
    }

    /// Returns the seconds that a bus has lost in the queues on record, if that makes it late.
    pub(super) fn seconds_late(&self, bus: ThingId) -> Option<u32> {
        let delays = self.simulation.causes.delays_of_bus(bus);
        let lost_s: u32 = delays.map(|(_, delay_s)| u32::from(delay_s)).sum();
        (lost_s >= MIN_LATE_S).then_some(lost_s)
    }

    /// Leads from a late bus to its longest delay and the causes of that. Returns None if it is not
    /// late.
    fn explain_lateness(&self, bus: ThingId) -> Option<Vec<Statement>> {
        let seconds = self.seconds_late(bus)?;
        let delays = self.simulation.causes.delays_of_bus(bus);
        let (longest_delay, _) = delays.max_by_key(|&(_, delay_s)| delay_s)?;
        let mut chain = vec![Statement::Late { bus, seconds }];
        chain.extend(self.trace_causes(Some(longest_delay)));
        Some(chain)
    }

    /// Leads from a vehicle through the full lanes ahead of it to what holds up the last of them,
    /// and to the intervention behind that. It does not check that the vehicle is queued at all.
    fn explain_queue(&self, vehicle: ThingId) -> Option<Vec<Statement>> {
        let city = self.city();
        let simulation = &self.simulation;
        let lane = simulation.traffic.find(vehicle)?.lane;
        let queued_lanes = simulation.trace_queue(city, lane);
        let head_lane = *queued_lanes.last()?;
        let bottleneck = simulation.bottleneck(city, head_lane);

        let mut chain = vec![Statement::Queued { vehicle, lane }];
        chain.extend(queued_lanes.windows(2).map(|pair| Statement::SpillsBack {
            lane: pair[0],
            full_lane: pair[1],
        }));
        chain.push(Statement::HeldBy {
            lane: head_lane,
            bottleneck,
        });
        chain.extend(self.trace_causes(simulation.intervention_behind(city, bottleneck)));
        Some(chain)
    }

    /// Whether a statement is true of the world at this moment.
    pub(super) fn is_true(&self, statement: &Statement) -> bool {
        let city = self.city();
        let simulation = &self.simulation;
        let utilities = &simulation.utilities;
        match *statement {
            Statement::Lacks { building, utility } => {
                simulation.lack_in(city, building, utility).is_some()
            }
            Statement::RestingMood { ward, level } => {
                simulation.civic.wards[usize::from(ward)].resting_mood == level
            }
            Statement::Remainder { points } => points != 0,
            Statement::WaterOverdrawn => simulation.civic.last_minute.water_demand() > 1.0,
            Statement::Influenced {
                ward, influence, ..
            } => simulation.civic.wards[usize::from(ward)]
                .influences
                .contains(&influence),
            Statement::Persuaded { ward, opinion } => simulation.civic.wards[usize::from(ward)]
                .opinions
                .contains(&opinion),
            Statement::FedThrough {
                building,
                utility,
                main,
            } => {
                let local_main = utilities.mains.served_by[building];
                let mut supply_route = utilities.mains.upstream(&self.city, utility, local_main);
                supply_route.any(|road| road == main)
            }
            Statement::AwaitsRepair(cut) => utilities.cuts().contains(&cut),
            Statement::Late { bus, seconds } => self.seconds_late(bus) == Some(seconds),
            Statement::Queued { vehicle, lane } => {
                let mut in_lane = simulation.traffic.vehicles_in(lane).iter();
                in_lane.any(|candidate| candidate.id == vehicle && candidate.is_queueing())
            }
            Statement::SpillsBack { lane, full_lane } => {
                simulation.spillback_source(city, lane) == Some(full_lane)
            }
            Statement::HeldBy { lane, bottleneck } => {
                simulation.bottleneck(city, lane) == bottleneck
            }
            Statement::Recorded(record) => simulation.causes.get(record.number) == Some(&record),
        }
    }
}
