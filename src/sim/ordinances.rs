//! Ordinances: the rules that residents read when they decide, and who obeys them.

use crate::base::random::hashed_fraction;
use crate::city::{City, JunctionId, Lane, Road, RoadId, StructureKind};
use glam::Vec2;
use pathfinding::prelude::bfs_reach;
use serde::Serialize;

/// The side streets this near to the city's centre can be made car-free.
const CAR_FREE_RADIUS_M: f32 = 400.0;
const CURFEW_HOURS: DailySpan = DailySpan::from_hours(21, 5);
const LATE_HOURS: DailySpan = DailySpan::from_hours(22, 1);
const LAWFULNESS_TRAIT: u32 = 120;
/// Each ordinance has the next.
const FIRST_OPINION_TRAIT: u32 = 121;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "snake_case")]
pub enum Ordinance {
    Curfew,
    CarFree,
    SpeedLimit,
    LateOpening,
    BridgeToll,
    WaterRationing,
    FreeFares,
}

/// What an ordinance is called, and what it says.
pub struct OrdinanceWording {
    /// In a script.
    pub keyword: &'static str,
    pub title: &'static str,
    /// Within a sentence.
    pub noun: &'static str,
    pub rule: &'static str,
}

/// What someone would give up by obeying.
#[derive(Clone, Copy)]
pub enum Stake {
    Whim,
    Convenience,
    Livelihood,
}

/// Some hours of each day, which may run past midnight.
#[derive(Clone, Copy)]
pub struct DailySpan {
    start_minute: u16,
    end_minute: u16,
}

/// By ordinance, the raw tick at which it came into force.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Ordinances {
    pub since_ticks: [Option<u64>; Ordinance::ALL.len()],
}

/// The ordinances that are in force, with where they apply.
#[derive(Default)]
pub struct Law {
    pub ordinances: Ordinances,
    centre: Vec2,
    /// By building, a number that those on one side of the water share. It is empty with no toll.
    banks: Vec<u32>,
}

impl Ordinance {
    pub const ALL: [Self; 7] = [
        Self::Curfew,
        Self::CarFree,
        Self::SpeedLimit,
        Self::LateOpening,
        Self::BridgeToll,
        Self::WaterRationing,
        Self::FreeFares,
    ];

    pub fn wording(self) -> OrdinanceWording {
        let [keyword, title, noun, rule] = match self {
            Self::Curfew => [
                "curfew",
                "Curfew",
                "the curfew",
                "Nobody may be out from 21:00 to 05:00",
            ],
            Self::CarFree => [
                "car_free",
                "Car-free streets",
                "car-free streets",
                "No private car may use the side streets of the centre",
            ],
            Self::SpeedLimit => [
                "speed_limit",
                "Speed limit",
                "the speed limit",
                "Nobody may drive faster than 30 km/h",
            ],
            Self::LateOpening => [
                "late_opening",
                "Late opening",
                "late opening",
                "Shops and pubs may stay open until 01:00",
            ],
            Self::BridgeToll => [
                "bridge_toll",
                "Bridge toll",
                "the bridge toll",
                "Every car pays to cross the water",
            ],
            Self::WaterRationing => [
                "water_rationing",
                "Water rationing",
                "water rationing",
                "Each home may draw half of its usual water",
            ],
            Self::FreeFares => [
                "free_fares",
                "Free fares",
                "free fares",
                "Buses, trains and ferries cost nothing",
            ],
        };
        OrdinanceWording {
            keyword,
            title,
            noun,
            rule,
        }
    }

    /// Whether someone keeps it: their regard for any law, and a little their opinion of this one,
    /// against what is at stake. About 88% give up a whim, 74% a convenience and 21% their pay.
    pub fn is_obeyed_by(self, person: u32, stake: Stake) -> bool {
        let lawfulness = hashed_fraction(person, LAWFULNESS_TRAIT);
        let opinion = hashed_fraction(person, FIRST_OPINION_TRAIT + self as u32);
        let temptation = match stake {
            Stake::Whim => 0.22,
            Stake::Convenience => 0.33,
            Stake::Livelihood => 0.7,
        };
        0.7 * lawfulness + 0.3 * opinion > temptation
    }
}

impl DailySpan {
    pub const fn from_hours(start: u16, end: u16) -> Self {
        Self {
            start_minute: 60 * start,
            end_minute: 60 * end,
        }
    }

    pub fn contains(self, minute: u16) -> bool {
        if self.start_minute < self.end_minute {
            (self.start_minute..self.end_minute).contains(&minute)
        } else {
            !(self.end_minute..self.start_minute).contains(&minute)
        }
    }
}

impl Law {
    /// `roads_of_buildings` gives each building the road that is nearest to it.
    pub fn new(city: &City, roads_of_buildings: &[RoadId], ordinances: Ordinances) -> Self {
        let mut law = Self {
            ordinances,
            centre: city.midtown().position,
            banks: Vec::new(),
        };
        if law.has(Ordinance::BridgeToll) {
            let banks = banks_of_junctions(city);
            let bank_of = |&road: &RoadId| banks[city.streets.roads[road].ends[0].index()];
            law.banks = roads_of_buildings.iter().map(bank_of).collect();
        }
        law
    }

    pub fn has(&self, ordinance: Ordinance) -> bool {
        self.enacted_at(ordinance).is_some()
    }

    /// The raw tick since which an ordinance has been in force.
    pub fn enacted_at(&self, ordinance: Ordinance) -> Option<u64> {
        self.ordinances.since_ticks[ordinance as usize]
    }

    pub fn in_force(&self) -> impl Iterator<Item = Ordinance> {
        Ordinance::ALL
            .into_iter()
            .filter(|&ordinance| self.has(ordinance))
    }

    pub fn is_curfew_at(&self, minute: u16) -> bool {
        self.has(Ordinance::Curfew) && CURFEW_HOURS.contains(minute)
    }

    pub fn is_open_late_at(&self, minute: u16) -> bool {
        self.has(Ordinance::LateOpening) && LATE_HOURS.contains(minute)
    }

    pub fn bans_cars_at(&self, point: Vec2) -> bool {
        self.has(Ordinance::CarFree) && point.distance(self.centre) < CAR_FREE_RADIUS_M
    }

    pub fn bans_cars_from(&self, lane: &Lane) -> bool {
        lane.is_side_street && self.bans_cars_at(lane.path.point_at(lane.length_m / 2.0).truncate())
    }

    /// Whether a car must pay on the way between the buildings with two indices.
    pub fn has_toll_between(&self, [from, to]: [usize; 2]) -> bool {
        self.banks.get(from) != self.banks.get(to)
    }
}

/// By junction, the index of the first junction that can be reached from it without a bridge.
fn banks_of_junctions(city: &City) -> Vec<u32> {
    const UNREACHED: u32 = u32::MAX;
    let streets = &city.streets;
    let is_bridge = |id: RoadId, road: &Road| {
        city.bridges.iter().any(|bridge| bridge.road == id)
            || road
                .structures
                .iter()
                .any(|structure| structure.kind == StructureKind::Bridge)
    };
    let neighbours = |&junction: &JunctionId| {
        streets.junctions[junction].arms.iter().filter_map(|arm| {
            let road = &streets.roads[arm.road];
            (!is_bridge(arm.road, road)).then_some(road.ends[1 - arm.end])
        })
    };
    let mut banks = vec![UNREACHED; streets.junctions.slot_count()];
    for first in streets.junctions.ids() {
        if banks[first.index()] == UNREACHED {
            for junction in bfs_reach(first, neighbours) {
                banks[junction.index()] = first.0;
            }
        }
    }
    banks
}
