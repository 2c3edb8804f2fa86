//! Ties one junction's turns, priorities, signals and crossings together.

use super::CityContext;
use super::crossings::junction_crossings;
use super::lanes::road_lanes;
use super::phases::ArmGroups;
use super::signals::signal_plan;
use super::turns::JunctionTurns;
use crate::city::{
    City, Crossing, CrossingId, EntryRule, Junction, JunctionId, Lane, LaneId, RoadId, SignalPlan,
    Strip, Turn,
};
use crate::derive::crossings::crossing_strip;
use crate::recipe::TrafficSide;
use pathfinding::prelude::bfs_reach;
use rayon::prelude::*;

/// One of a junction's lanes, with its id.
#[derive(Clone, Copy)]
pub struct ArmLane<'a> {
    pub id: LaneId,
    pub lane: &'a Lane,
}

/// The lanes of one arm, each way from the kerb inwards.
pub struct ArmLanes<'a> {
    pub outgoing: Vec<ArmLane<'a>>,
    pub incoming: Vec<ArmLane<'a>>,
}

/// A junction with the lanes of each of its arms.
pub struct JunctionSite<'a> {
    pub junction: &'a Junction,
    pub lanes: Vec<ArmLanes<'a>>,
    pub side: TrafficSide,
}

/// What is derived for a junction. Its turns and crossings number their strips from 0.
struct JunctionTraffic {
    turns: Vec<Turn>,
    crossings: Vec<Crossing>,
    signal: Option<SignalPlan>,
    /// By arm.
    entries: Vec<ArmEntry>,
}

/// When the traffic on an arm may go.
#[derive(Clone, Copy)]
pub struct ArmEntry {
    pub rule: EntryRule,
    pub phase: u8,
}

impl<'a> JunctionSite<'a> {
    /// `lanes_of` gives each arm's lanes, in their road's order.
    fn new(id: JunctionId, city: &'a City, lanes_of: impl Fn(usize) -> Vec<ArmLane<'a>>) -> Self {
        let junction = &city.streets.junctions[id];
        let split = |arm_index: usize| {
            let (incoming, outgoing) = lanes_of(arm_index)
                .into_iter()
                .partition(|entry| entry.lane.junction == id);
            ArmLanes { outgoing, incoming }
        };
        Self {
            junction,
            lanes: (0..junction.arms.len()).map(split).collect(),
            side: city.recipe.choices.traffic_side(),
        }
    }
}

/// Derives the traffic of some junctions, whose roads have their lanes.
pub fn derive_junction_traffic(city: &mut City, junctions: &[JunctionId]) {
    let derive = |&id: &JunctionId| {
        city.streets
            .junctions
            .is_live(id.index())
            .then(|| junction_traffic(city, id))
    };
    let derived: Vec<Option<JunctionTraffic>> =
        junctions.par_iter().with_min_len(64).map(derive).collect();
    for (&id, traffic) in junctions.iter().zip(derived) {
        store(city, id, traffic);
    }
}

fn junction_traffic(city: &City, id: JunctionId) -> JunctionTraffic {
    let network = &city.network;
    let junction = &city.streets.junctions[id];
    let site = JunctionSite::new(id, city, |arm_index| {
        let ids = network.lanes_of(junction.arms[arm_index].road);
        ids.map(|id| ArmLane {
            id,
            lane: &network.lanes[id],
        })
        .collect()
    });
    let mut crossings = junction_crossings(id, junction);
    let strips: Vec<Strip> = crossings.iter().map(crossing_strip).collect();
    let mut turns = JunctionTurns::new(&site, &strips);
    let phases = ArmGroups::new(junction, &turns);
    let entries: Vec<ArmEntry> = (0..junction.arms.len())
        .map(|arm_index| phases.entry_of(junction, arm_index))
        .collect();
    turns.mark_priorities(&site, &entries);
    for (arm_index, crossing) in crossings.iter_mut().enumerate() {
        crossing.phase = phases.crossing_phase(arm_index);
    }
    JunctionTraffic {
        turns: turns.into_turns(),
        crossings,
        signal: junction.is_signalled().then(|| {
            signal_plan(
                &city.streets,
                junction,
                phases.phase_count(),
                &city.recipe.parameters,
            )
        }),
        entries,
    }
}

/// Puts a junction's traffic in place of what it had. With `None` the junction is gone.
fn store(city: &mut City, id: JunctionId, traffic: Option<JunctionTraffic>) {
    let network = &mut city.network;
    let owned = &mut city.ownership.junctions[id.index()];
    let JunctionTraffic {
        mut turns,
        mut crossings,
        signal,
        entries,
    } = traffic.unwrap_or(JunctionTraffic {
        turns: Vec::new(),
        crossings: Vec::new(),
        signal: None,
        entries: Vec::new(),
    });

    let old_strips = match owned.crossings.clone().next() {
        Some(first) => {
            let first_strip = network.crossings[CrossingId(first)].strip.0;
            first_strip..first_strip + owned.crossings.len() as u32
        }
        None => 0..0,
    };
    let first_strip = network
        .strips
        .replace_range(old_strips, crossings.iter().map(crossing_strip).collect())
        .start;
    let sweeps = turns
        .iter_mut()
        .flat_map(|turn| turn.crossings.iter_mut().flatten());
    for strip in sweeps
        .map(|sweep| &mut sweep.strip)
        .chain(crossings.iter_mut().map(|crossing| &mut crossing.strip))
    {
        strip.0 += first_strip;
    }
    owned.crossings = network
        .crossings
        .replace_range(owned.crossings.clone(), crossings);
    network.signals[id.index()] = signal;

    for (arm, entry) in city.streets.junctions[id].arms.iter().zip(entries) {
        for lane_id in network.lanes_of(arm.road) {
            let lane = &mut network.lanes[lane_id];
            if lane.junction == id {
                lane.entry = entry.rule;
                lane.phase = entry.phase;
            }
        }
    }
    let mut first = network
        .turns
        .replacement_range(&owned.turns, turns.len())
        .start;
    for of_lane in turns.chunk_by(|a, b| a.from == b.from) {
        let end = first + of_lane.len() as u32;
        network.lanes[of_lane[0].from].turns = first..end;
        first = end;
    }
    owned.turns = network.turns.replace_range(owned.turns.clone(), turns);
}

/// Why vehicles could not use a junction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum TrafficFault {
    NoWayOut(RoadId),
    NoWayIn(RoadId),
    /// A turn that is needed would cut the kerb.
    TooTight,
}

/// Tries out the turns of a shaped junction, whose roads need have no lanes yet.
pub fn traffic_fault(city: &City, id: JunctionId) -> Option<TrafficFault> {
    /// No road has more lanes.
    const IDS_PER_ARM: u32 = 16;
    let context = CityContext::of(city);
    let arms = &city.streets.junctions[id].arms;
    let first_id = |arm_index: usize| arm_index as u32 * IDS_PER_ARM;
    let lanes: Vec<Vec<Lane>> = arms
        .iter()
        .enumerate()
        .map(|(index, arm)| {
            road_lanes(
                &context,
                arm.road,
                &city.streets.roads[arm.road],
                LaneId(first_id(index)),
            )
        })
        .collect();
    let site = JunctionSite::new(id, city, |arm_index| {
        let numbered = lanes[arm_index].iter().zip(first_id(arm_index)..);
        numbered
            .map(|(lane, id)| ArmLane {
                id: LaneId(id),
                lane,
            })
            .collect()
    });
    let turns = JunctionTurns::new(&site, &[]);
    if turns.cuts_a_kerb() {
        return Some(TrafficFault::TooTight);
    }
    let turns = turns.into_turns();
    for (arm, lanes) in arms.iter().zip(&site.lanes) {
        if !lanes
            .incoming
            .iter()
            .all(|entry| turns.iter().any(|turn| turn.from == entry.id))
        {
            return Some(TrafficFault::NoWayOut(arm.road));
        }
        if !lanes
            .outgoing
            .iter()
            .all(|entry| turns.iter().any(|turn| turn.to == entry.id))
        {
            return Some(TrafficFault::NoWayIn(arm.road));
        }
    }
    let is_two_way = |lanes: &ArmLanes| !lanes.incoming.is_empty() && !lanes.outgoing.is_empty();
    if !site.lanes.iter().all(is_two_way) {
        return None;
    }
    let links: Vec<[usize; 2]> = turns
        .iter()
        .map(|turn| [turn.from, turn.to].map(|lane| (lane.0 / IDS_PER_ARM) as usize))
        .collect();
    arm_cut_off(arms.len(), &links).map(|index| TrafficFault::NoWayIn(arms[index].road))
}

/// An arm that drivers from some other arm cannot get to, even by way of the rest. This happens
/// where two arms can be entered only from each other. Each link is the two arms of a turn.
fn arm_cut_off(arm_count: usize, links: &[[usize; 2]]) -> Option<usize> {
    let exits = |&arm: &usize| {
        let from_arm = links.iter().filter(move |&&[from, _]| from == arm);
        from_arm.map(|&[_, to]| to)
    };
    (0..arm_count).find_map(|start| {
        let reached: Vec<usize> = bfs_reach(start, exits).collect();
        (0..arm_count).find(|arm| !reached.contains(arm))
    })
}
