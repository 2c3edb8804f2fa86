//! Dijkstra's search over the lanes, backwards from a target.

use crate::city::{LaneId, Network, Turn, TurnDirection, TurnId};
use rustc_hash::FxHashMap;
use serde::Serialize;
use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::ops::Range;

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

/// The links into each lane.
#[derive(Clone)]
pub struct ReverseLaneGraph {
    /// By lane, the indices of the links into it.
    rows: Vec<Range<u32>>,
    links: Vec<LaneLink>,
}

/// A turn or a lane change.
#[derive(Clone, Copy, Serialize)]
pub struct LaneLink {
    pub from: LaneId,
    pub to: LaneId,
    pub cost_s: f32,
    /// How many times the travel time along `from` is added to the cost; 0 for a lane change.
    pub lane_time_weight: f32,
}

/// Some lanes, with all the links into them.
#[derive(Clone, Serialize)]
pub struct LinksInto {
    pub lanes: Vec<LaneId>,
    /// Sorted by the lane that they lead to.
    pub links: Vec<LaneLink>,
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

impl LinksInto {
    /// The links that short, or long, vehicles have into some lanes. `turns` are all that lead to
    /// those, and any lane's neighbours are among them. Long vehicles plan no lane changes.
    pub fn new(
        network: &Network,
        lanes: Vec<LaneId>,
        turns: impl Iterator<Item = TurnId>,
        is_long: bool,
    ) -> Self {
        let mut links: Vec<LaneLink> = turns
            .filter_map(|turn| turn_link(network, &network.turns[turn], is_long))
            .collect();
        if !is_long {
            links.extend(
                lanes
                    .iter()
                    .flat_map(|&lane| lane_change_links(network, lane)),
            );
        }
        links.sort_by_key(|link| link.to);
        Self { lanes, links }
    }
}

/// The link for a turn, if a short, or a long, vehicle can take it.
fn turn_link(network: &Network, turn: &Turn, is_long: bool) -> Option<LaneLink> {
    let is_avoided = is_long && network.lanes[turn.from].is_side_street;
    (turn.admits_long_vehicles || !is_long).then(|| LaneLink {
        from: turn.from,
        to: turn.to,
        cost_s: turn_cost_s(network, turn, is_long),
        lane_time_weight: if is_avoided {
            SIDE_STREET_AVERSION
        } else {
            1.0
        },
    })
}

/// A link to each neighbour of a lane, if it is long enough to change out of.
fn lane_change_links(network: &Network, from: LaneId) -> impl Iterator<Item = LaneLink> {
    let lane = network
        .lanes
        .get(from.index())
        .filter(|lane| lane.length_m > MIN_LANE_FOR_CHANGE_M);
    lane.into_iter().flat_map(move |lane| {
        let cost_s = if lane.length_m > LONG_LANE_M {
            LONG_LANE_CHANGE_S
        } else {
            SHORT_LANE_CHANGE_S
        };
        lane.neighbours
            .both()
            .into_iter()
            .flatten()
            .map(move |to| LaneLink {
                from,
                to,
                cost_s,
                lane_time_weight: 0.0,
            })
    })
}

impl ReverseLaneGraph {
    /// The graph for short or for long vehicles.
    pub fn new(network: &Network, is_long: bool) -> Self {
        let mut graph = Self {
            rows: Vec::new(),
            links: Vec::new(),
        };
        let lanes = (0..network.lanes.slot_count()).map(LaneId::new).collect();
        graph.replace_rows(&LinksInto::new(
            network,
            lanes,
            network.turns.ids(),
            is_long,
        ));
        graph
    }

    /// Gives some lanes other links, and returns those that they had. A lane may be new.
    pub fn replace_rows(&mut self, new: &LinksInto) -> LinksInto {
        let mut former = LinksInto {
            lanes: new.lanes.clone(),
            links: Vec::new(),
        };
        for &lane in &new.lanes {
            if lane.index() >= self.rows.len() {
                self.rows.resize(lane.index() + 1, 0..0);
            }
            former.links.extend(self.links_into(lane));
            self.rows[lane.index()] = 0..0;
        }
        for row in new.links.chunk_by(|a, b| a.to == b.to) {
            let first = self.links.len() as u32;
            self.links.extend(row);
            self.rows[row[0].to.index()] = first..self.links.len() as u32;
        }
        former
    }

    pub fn lane_count(&self) -> usize {
        self.rows.len()
    }

    fn links_into(&self, lane: LaneId) -> &[LaneLink] {
        let row = &self.rows[lane.index()];
        &self.links[row.start as usize..row.end as usize]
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
