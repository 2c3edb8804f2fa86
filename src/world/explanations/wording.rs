//! Puts statements, and records from the log of causes, into English.

use super::Statement;
use crate::city::{LaneId, RoadId, Streets};
use crate::sim::causes::{Bottleneck, Event, EventRecord};
use crate::sim::environment::clock::{duration_text, time_text};
use crate::sim::utilities::{Crew, Cut, Utility};
use crate::world::{World, percent};

#[derive(Clone, Copy)]
enum Tense {
    Present,
    Past,
}

impl World {
    /// Words a statement as one sentence, with its full stop.
    pub(crate) fn statement_text(&self, statement: &Statement) -> String {
        match *statement {
            Statement::Lacks { utility, .. } => format!("It has no {}.", utility.name()),
            Statement::FedThrough {
                building,
                utility,
                main,
            } => self.supply_text(building, utility, main),
            Statement::AwaitsRepair(cut) => self.crew_text(&cut),
            Statement::Late { seconds, .. } => {
                format!("It is running {} late.", duration_text(seconds as f32))
            }
            Statement::Queued { lane, .. } => self.queue_text(lane),
            Statement::SpillsBack { full_lane, .. } => {
                let block = self.block_name_of_lane(full_lane);
                format!("The first in that lane has no room on {block}.")
            }
            Statement::HeldBy { bottleneck, .. } => {
                bottleneck_text(&self.city.streets, bottleneck, Tense::Present) + "."
            }
            Statement::WaterOverdrawn => {
                let demand = percent(self.simulation.civic.last_minute.water_demand());
                format!(
                    "Hoarders have raised the use of water to {demand}% of the usual, so none reaches tall buildings."
                )
            }
            Statement::Influenced {
                pressure,
                influence,
                ..
            } => {
                let shift = influence.shift_of(pressure);
                let verb = if shift > 0.0 { "raised" } else { "lowered" };
                format!(
                    "{}. All told, that has {verb} {} by {}.",
                    self.influence_text(&influence),
                    pressure.name().to_lowercase(),
                    percent(shift.abs())
                )
            }
            Statement::RestingMood { level, .. } => format!(
                "The happiness of its homes would by itself set the mood at {}.",
                percent(level)
            ),
            Statement::Remainder { points } => {
                format!("Lesser things, and rounding, come to {points:+}.")
            }
            Statement::Persuaded { opinion, .. } => format!(
                "{} ({:+.0}).",
                self.opinion_text(&opinion),
                100.0 * opinion.shift
            ),
            Statement::Recorded(record) => self.record_text(&record) + ".",
        }
    }

    /// Says how a building's supply depends on the main under a road: directly, or through others.
    fn supply_text(&self, building_index: usize, utility: Utility, main: RoadId) -> String {
        let streets = &self.city.streets;
        let local_main = self.simulation.utilities.mains.served_by[building_index];
        let local_block = streets.road_name_with_cross_street(local_main);
        let conduit = utility.conduit();
        if local_main == main {
            format!("It depends on the {conduit} {local_block}.")
        } else {
            let upstream_block = streets.road_name_with_cross_street(main);
            format!(
                "It depends on the {conduit} {local_block}, and that on the {conduit} {upstream_block}."
            )
        }
    }

    /// Says where a queued vehicle stands, and how many are in the queue.
    fn queue_text(&self, lane: LaneId) -> String {
        let block = self.block_name_of_lane(lane);
        let in_lane = self.simulation.traffic.vehicles_in(lane).iter();
        match in_lane.filter(|vehicle| vehicle.is_queueing()).count() {
            1 => format!("It is standing on {block}."),
            count => format!("It is one of {count} that stand in line on {block}."),
        }
    }

    /// Names the block that a lane runs along, such as "5th Avenue at 12th Street".
    fn block_name_of_lane(&self, lane: LaneId) -> String {
        let road = self.city.network.road_of(lane);
        self.city.streets.road_name_with_cross_street(road)
    }

    /// Says in one sentence how far the repair crew for a cut main has got.
    pub(crate) fn crew_text(&self, cut: &Cut) -> String {
        match cut.crew {
            Crew::NotCalled => "No crew has been called.".into(),
            Crew::Called => "The crew is about to leave its depot.".into(),
            Crew::Driving(van) => {
                let street = match self.simulation.traffic.find(van) {
                    Some(van) => self
                        .city
                        .streets
                        .road_name(self.city.network.road_of(van.lane)),
                    None => "the road",
                };
                format!("The crew's van is on its way, on {street}.")
            }
            Crew::Working(_) => "The crew is at work.".into(),
        }
    }

    /// Words a record from the log of causes, with no full stop, such as "At 08:03 you closed 5th
    /// Avenue at 12th Street".
    pub(crate) fn record_text(&self, record: &EventRecord) -> String {
        self.record_text_naming(record, "you")
    }

    /// The same, with another name for whoever intervenes.
    pub(in crate::world) fn record_text_naming(&self, record: &EventRecord, who: &str) -> String {
        let streets = &self.city.streets;
        let what_happened = match record.event {
            Event::Closed(road) => {
                format!("{who} closed {}", streets.road_name_with_cross_street(road))
            }
            Event::Reopened(road) => {
                format!(
                    "{who} reopened {}",
                    streets.road_name_with_cross_street(road)
                )
            }
            Event::Cut(utility, road) => format!("{who} cut {}", main_name(streets, utility, road)),
            Event::CrewCalled(utility, road) => {
                format!(
                    "{who} called a crew to {}",
                    main_name(streets, utility, road)
                )
            }
            Event::Retimed(junction) => {
                let junction_name = streets.junction_name(junction);
                format!("{who} retimed the signal at {junction_name}")
            }
            Event::MarketCalled => format!("{who} called a market day"),
            Event::StormCalled => format!("{who} called a storm"),
            Event::Enacted(ordinance) => format!("{who} brought in {}", ordinance.wording().noun),
            Event::Repealed(ordinance) => format!("{who} ended {}", ordinance.wording().noun),
            Event::Granted(plea) => format!("{who} granted {}", self.plea_text(plea)),
            Event::Refused(plea) => format!("{who} refused {}", self.plea_text(plea)),
            Event::Ignored(plea) => format!(
                "a petitioner for {} went away unanswered",
                self.plea_text(plea)
            ),
            Event::RefugeOpened(building) => format!(
                "{who} made {} the storm refuge",
                self.building_name(building as usize)
            ),
            Event::Mended(utility, road) => {
                format!("a crew mended {}", main_name(streets, utility, road))
            }
            Event::BusDelayed { road, seconds, .. } => {
                let block = streets.road_name_with_cross_street(road);
                let delay = duration_text(seconds.into());
                format!("it was held up on {block}, and lost {delay}")
            }
            Event::QueueFormed(bottleneck) => {
                return bottleneck_text(streets, bottleneck, Tense::Past);
            }
        };
        format!("At {} {what_happened}", time_text(record.second))
    }
}

/// Names a main, such as "the water main under 5th Avenue at 12th Street".
pub fn main_name(streets: &Streets, utility: Utility, road: RoadId) -> String {
    let block = streets.road_name_with_cross_street(road);
    format!("the {} {} {block}", utility.attribute(), utility.conduit())
}

/// Says what holds or held up a queue, as a sentence with no full stop.
fn bottleneck_text(streets: &Streets, bottleneck: Bottleneck, tense: Tense) -> String {
    let is = match tense {
        Tense::Present => "is",
        Tense::Past => "was",
    };
    match bottleneck {
        Bottleneck::DarkSignal(junction) => {
            let junction = streets.junction_name(junction);
            format!("The signal at {junction} {is} without power, which makes it an all-way stop")
        }
        Bottleneck::Crew(road) => {
            let block = streets.road_name_with_cross_street(road);
            format!("A crew's van {is} standing in the lane on {block}")
        }
        Bottleneck::Detour { along, round } => {
            let detour_block = streets.road_name_with_cross_street(along);
            let closed_block = streets.road_name_with_cross_street(round);
            format!("{detour_block} {is} on the quickest way round {closed_block}")
        }
        Bottleneck::NewTiming(junction) => {
            let junction = streets.junction_name(junction);
            format!("The signal at {junction} {is} running a new timing")
        }
        Bottleneck::RedLight(junction) => {
            let junction = streets.junction_name(junction);
            format!("The signal at {junction} {is} against that lane")
        }
        Bottleneck::Junction(junction) => {
            let junction = streets.junction_name(junction);
            format!("Traffic {is} taking turns at the junction of {junction}")
        }
    }
}
