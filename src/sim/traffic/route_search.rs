//! Dijkstra's search over the lanes, backwards from a target.

use crate::city::{LaneId, Network, Turn, TurnDirection};
use rustc_hash::FxHashMap;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// A bounded search goes on to this multiple of the time to the lane that it must cover.
const OVERREACH: f32 = 1.2;
/// It also covers at least this many lanes.
const MIN_LANES: usize = 90;
/// The cost of a lane change. It may be refused, the more so in a short lane.
const SHORT_LANE_CHANGE_S: f32 = 20.0;
const LONG_LANE_CHANGE_S: f32 = 6.0;
const LONG_LANE_M: f32 = 75.0;
/// Routes plan no change out of a lane that is shorter than this.
const MIN_LANE_FOR_CHANGE_M: f32 = 30.0;
/// Long vehicles count time in a side street this many times over.
const SIDE_STREET_AVERSION: f32 = 3.0;

/// The seconds from the start of each lane to a target. It is only looked up, so its order cannot
/// matter.
pub type SecondsByLane = FxHashMap<LaneId, f32>;

/// The links into each lane, as compressed sparse rows.
pub struct ReverseLaneGraph {
    /// By lane, and then for the end: the index of the first link into it.
    first_links: Vec<u32>,
    links: Vec<LaneLink>,
}

/// A turn or a lane change.
struct LaneLink {
    from: LaneId,
    to: LaneId,
    cost_s: f32,
    /// How many times the travel time along `from` is added to the cost; 0 for a lane change.
    lane_time_weight: f32,
}

/// The memory that a search works in. Each search leaves it as it found it.
pub struct SearchBuffers {
    /// By lane, the shortest time found so far.
    best_s: Vec<f32>,
    frontier: BinaryHeap<Reverse<FrontierEntry>>,
}

/// A time in the high half and a lane in the low half. Positive floats order as their bits do, so
/// entries order by time, and then by lane.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
struct FrontierEntry(u64);

impl FrontierEntry {
    fn new(lane: LaneId, seconds: f32) -> Self {
        Self(u64::from(seconds.to_bits()) << 32 | u64::from(lane.0))
    }

    fn lane(self) -> LaneId {
        LaneId(self.0 as u32)
    }

    fn seconds(self) -> f32 {
        f32::from_bits((self.0 >> 32) as u32)
    }
}

/// The time to drive a turn at its limit, with a penalty for the usual wait to turn towards the
/// kerb or across the traffic. A bus lane counts as slow, which keeps through traffic out of it.
pub fn turn_cost_s(network: &Network, turn: &Turn, is_long: bool) -> f32 {
    const BUS_LANE_PENALTY_S: f32 = 25.0;
    let penalty_s = match turn.direction {
        TurnDirection::Straight => 0.0,
        direction if direction == TurnDirection::kerbside(network.side) => 8.0,
        _ => 14.0,
    };
    let intrudes = !is_long && network.lanes[turn.to].is_bus_lane;
    turn.length_m / turn.speed_limit_mps + penalty_s + BUS_LANE_PENALTY_S * f32::from(intrudes)
}

impl SearchBuffers {
    pub fn new(lane_count: usize) -> Self {
        Self {
            best_s: vec![f32::INFINITY; lane_count],
            frontier: BinaryHeap::new(),
        }
    }

    /// Puts a lane on the frontier if this is the quickest way from it so far.
    fn relax(&mut self, lane: LaneId, seconds: f32) {
        if seconds < self.best_s[lane.index()] {
            self.best_s[lane.index()] = seconds;
            self.frontier
                .push(Reverse(FrontierEntry::new(lane, seconds)));
        }
    }

    /// Undoes a search. Only the lanes that it settled or left on the frontier need be touched.
    fn reset(&mut self, settled: &[(LaneId, f32)]) {
        for Reverse(entry) in self.frontier.drain() {
            self.best_s[entry.lane().index()] = f32::INFINITY;
        }
        for (lane, _) in settled {
            self.best_s[lane.index()] = f32::INFINITY;
        }
    }
}

/// A link for each turn that a short, or a long, vehicle can take.
fn turn_links(network: &Network, is_long: bool) -> impl Iterator<Item = LaneLink> {
    let usable = network
        .turns
        .iter()
        .filter(move |turn| turn.admits_long_vehicles || !is_long);
    usable.map(move |turn| {
        let is_avoided = is_long && network.lanes[turn.from].is_side_street;
        LaneLink {
            from: turn.from,
            to: turn.to,
            cost_s: turn_cost_s(network, turn, is_long),
            lane_time_weight: if is_avoided {
                SIDE_STREET_AVERSION
            } else {
                1.0
            },
        }
    })
}

/// A link to each neighbour of each lane that is long enough to change out of.
fn lane_change_links(network: &Network) -> Vec<LaneLink> {
    let mut links = Vec::new();
    for (index, lane) in network.lanes.indexed() {
        if lane.length_m > MIN_LANE_FOR_CHANGE_M {
            let cost_s = if lane.length_m > LONG_LANE_M {
                LONG_LANE_CHANGE_S
            } else {
                SHORT_LANE_CHANGE_S
            };
            for to in lane.neighbours.both().into_iter().flatten() {
                links.push(LaneLink {
                    from: LaneId::new(index),
                    to,
                    cost_s,
                    lane_time_weight: 0.0,
                });
            }
        }
    }
    links
}

impl ReverseLaneGraph {
    /// The graph for short or for long vehicles. Those that are long plan no lane changes.
    pub fn new(network: &Network, is_long: bool) -> Self {
        let mut links: Vec<LaneLink> = turn_links(network, is_long).collect();
        if !is_long {
            links.extend(lane_change_links(network));
        }
        links.sort_by_key(|link| link.to);
        let mut first_links = vec![0; network.lanes.slot_count() + 1];
        for link in &links {
            first_links[link.to.index() + 1] += 1;
        }
        for lane in 1..first_links.len() {
            first_links[lane] += first_links[lane - 1];
        }
        Self { first_links, links }
    }

    pub fn lane_count(&self) -> usize {
        self.first_links.len() - 1
    }

    fn links_into(&self, lane: LaneId) -> &[LaneLink] {
        let first = self.first_links[lane.index()] as usize;
        let end = self.first_links[lane.index() + 1] as usize;
        &self.links[first..end]
    }

    /// Finds the seconds to `target` from the lanes around it, given the time along each lane. It
    /// stops once it is well past `must_cover`, and without one covers the whole city.
    pub fn search(
        &self,
        target: LaneId,
        must_cover: Option<LaneId>,
        lane_seconds: &[f32],
        buffers: &mut SearchBuffers,
    ) -> SecondsByLane {
        let mut settled = Vec::new();
        let mut limit_s = f32::INFINITY;
        buffers.relax(target, 0.0);
        while let Some(Reverse(entry)) = buffers.frontier.pop() {
            let lane = entry.lane();
            let seconds = entry.seconds();
            let is_superseded = seconds > buffers.best_s[lane.index()];
            if is_superseded {
                continue;
            }
            settled.push((lane, seconds));
            if Some(lane) == must_cover {
                limit_s = OVERREACH * seconds;
            }
            if seconds > limit_s && settled.len() >= MIN_LANES {
                break;
            }
            for link in self.links_into(lane) {
                // There is no time to change lane before a berth.
                let is_turn = link.lane_time_weight > 0.0;
                if is_turn || lane != target {
                    let along_lane_s = link.lane_time_weight * lane_seconds[link.from.index()];
                    buffers.relax(link.from, seconds + link.cost_s + along_lane_s);
                }
            }
        }
        buffers.reset(&settled);
        settled.into_iter().collect()
    }
}
