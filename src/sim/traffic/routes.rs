//! Tables of the seconds from a lane to a destination, in levels, so that their size grows as n log n.
//!
//! A berth's own table covers its neighbourhood. Beyond that a driver heads for the anchor of the
//! berth's cell, by the anchor's table, and beyond that for the anchor of a cell three times as wide.
//! Each table reaches past its parent's anchor, so following one always leads into the next.

use crate::city::{Bend, BerthId, LaneId, Network, Turn, VehicleKind};
use glam::{IVec2, Vec2};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::Serialize;
use std::cmp::Reverse;
use std::collections::{BTreeMap, BinaryHeap};

const FINEST_CELL_M: f32 = 280.0;
const CELL_GROWTH: f32 = 3.0;
/// Once there are no more anchors than this, their tables cover the whole city.
const MOST_ROOTS: usize = 32;
/// A table goes on this much further than its parent's anchor, and has at least so many lanes.
const OVERREACH: f32 = 1.2;
const FEWEST_LANES: usize = 90;
/// A change of lane may be refused, the more so in a short lane.
const LANE_CHANGE_S: [f32; 2] = [20.0, 6.0];
const LONG_LANE_M: f32 = 75.0;
/// Long vehicles count time in a side street this many times over.
const SIDE_STREET_AVERSION: f32 = 3.0;

/// It is only looked up, so its order cannot matter.
type Seconds = FxHashMap<LaneId, f32>;

pub struct Table {
    target: LaneId,
    parent: Option<usize>,
    /// From the start of each lane.
    seconds: Seconds,
}

/// For short vehicles or for long ones.
pub struct Routes {
    /// Those of the berths come first.
    tables: Vec<Table>,
    pub timings: Timings,
    by_berth: Vec<Option<usize>>,
    graph: Graph,
}

/// What the tables were worked out from. It is far smaller than they are, and gives them again exactly.
#[derive(Clone, Serialize)]
pub struct Timings {
    /// The seconds along each lane, as they were at a few moments, from the earliest.
    pub taken: Vec<Vec<f32>>,
    /// By table, which of those it follows.
    pub followed: Vec<u32>,
}

/// The ways into each lane.
struct Graph {
    starts: Vec<u32>,
    links: Vec<Link>,
}

struct Link {
    from: LaneId,
    seconds: f32,
    /// How many times the time along `from` is added to that.
    weight: f32,
}

/// What one search works in. It is left as it was found.
pub struct Scratch {
    best: Vec<f32>,
    /// Positive floats order as their bits do.
    frontier: BinaryHeap<Reverse<u64>>,
}

pub fn turn_seconds(turn: &Turn) -> f32 {
    let waiting_s = match turn.bend {
        Bend::Straight => 0.0,
        Bend::Right => 8.0,
        Bend::Left => 14.0,
    };
    turn.length_m / turn.speed_limit_mps + waiting_s
}

impl Timings {
    pub fn of(lane_seconds: Vec<f32>) -> Self {
        Self {
            taken: vec![lane_seconds],
            followed: Vec::new(),
        }
    }
}

impl Table {
    pub fn seconds_from(&self, lane: LaneId) -> Option<f32> {
        self.seconds.get(&lane).copied()
    }
}

impl Scratch {
    pub fn new(lanes: usize) -> Self {
        Self {
            best: vec![f32::INFINITY; lanes],
            frontier: BinaryHeap::new(),
        }
    }
}

impl Graph {
    fn new(network: &Network, is_long: bool) -> Self {
        let mut links: Vec<(LaneId, Link)> = Vec::new();
        for turn in network
            .turns
            .iter()
            .filter(|turn| turn.takes_long || !is_long)
        {
            let weight = if is_long && network.lanes[turn.from].is_side_street {
                SIDE_STREET_AVERSION
            } else {
                1.0
            };
            links.push((
                turn.to,
                Link {
                    from: turn.from,
                    seconds: turn_seconds(turn),
                    weight,
                },
            ));
        }
        for (index, lane) in network.lanes.iter().enumerate().filter(|_| !is_long) {
            let link = || Link {
                from: LaneId::new(index),
                seconds: LANE_CHANGE_S[usize::from(lane.length_m > LONG_LANE_M)],
                weight: 0.0,
            };
            links.extend(
                lane.beside
                    .iter()
                    .flatten()
                    .filter(|_| lane.length_m > 30.0)
                    .map(|&to| (to, link())),
            );
        }
        links.sort_by_key(|link| link.0);
        let starts = (0..=network.lanes.len())
            .map(|lane| links.partition_point(|link| link.0.index() < lane) as u32)
            .collect();
        Self {
            starts,
            links: links.into_iter().map(|link| link.1).collect(),
        }
    }

    /// Dijkstra's search backwards from `target`, until it is well past `beyond`.
    fn search(
        &self,
        target: LaneId,
        beyond: Option<LaneId>,
        lane_seconds: &[f32],
        scratch: &mut Scratch,
    ) -> Seconds {
        let Scratch { best, frontier } = scratch;
        let mut found = Vec::new();
        let mut limit_s = f32::INFINITY;
        best[target.index()] = 0.0;
        frontier.push(Reverse(target.0.into()));
        while let Some(Reverse(entry)) = frontier.pop() {
            let lane = LaneId(entry as u32);
            let seconds = f32::from_bits((entry >> 32) as u32);
            if seconds > best[lane.index()] {
                continue;
            }
            found.push((lane, seconds));
            if Some(lane) == beyond {
                limit_s = OVERREACH * seconds;
            }
            if seconds > limit_s && found.len() >= FEWEST_LANES {
                break;
            }
            let links = &self.links
                [self.starts[lane.index()] as usize..self.starts[lane.index() + 1] as usize];
            // There is no time to change lane before a berth.
            for link in links
                .iter()
                .filter(|link| lane != target || link.weight > 0.0)
            {
                let total_s =
                    seconds + link.seconds + link.weight * lane_seconds[link.from.index()];
                if total_s < best[link.from.index()] {
                    best[link.from.index()] = total_s;
                    frontier.push(Reverse(
                        u64::from(total_s.to_bits()) << 32 | u64::from(link.from.0),
                    ));
                }
            }
        }
        let reached = frontier
            .drain()
            .map(|entry| LaneId(entry.0 as u32))
            .chain(found.iter().map(|entry| entry.0));
        reached.for_each(|lane| best[lane.index()] = f32::INFINITY);
        found.into_iter().collect()
    }
}

impl Routes {
    /// To every berth that takes `kind`.
    pub fn new(network: &Network, kind: VehicleKind, mut timings: Timings) -> Self {
        let mut tables: Vec<Table> = Vec::new();
        let add = |tables: &mut Vec<Table>, target: LaneId| {
            tables.push(Table {
                target,
                parent: None,
                seconds: Seconds::default(),
            });
            tables.len() - 1
        };
        let by_berth = network
            .berths
            .iter()
            .map(|berth| berth.takes(kind).then(|| add(&mut tables, berth.lane)))
            .collect();
        let mut level = 0..tables.len();
        let mut cell_m = FINEST_CELL_M;
        while level.len() > MOST_ROOTS || level.start == 0 && !level.is_empty() {
            let place = |table: &Table| network.lanes[table.target].path.at(0.0).truncate();
            let mut cells: BTreeMap<[i32; 2], Vec<usize>> = BTreeMap::new();
            for index in level.clone() {
                let cell: IVec2 = (place(&tables[index]) / cell_m).floor().as_ivec2();
                cells.entry(cell.into()).or_default().push(index);
            }
            for members in cells.into_values() {
                let middle = members
                    .iter()
                    .map(|&index| place(&tables[index]))
                    .sum::<Vec2>()
                    / members.len() as f32;
                let nearest = members
                    .iter()
                    .min_by_key(|&&index| place(&tables[index]).distance(middle) as u32);
                let target = tables[*nearest.expect("a cell has members")].target;
                let anchor = add(&mut tables, target);
                members
                    .into_iter()
                    .for_each(|index| tables[index].parent = Some(anchor));
            }
            level = level.end..tables.len();
            cell_m *= CELL_GROWTH;
        }
        timings.followed.resize(tables.len(), 0);
        let mut routes = Self {
            tables,
            timings,
            by_berth,
            graph: Graph::new(network, kind.is_long()),
        };
        let search = |scratch: &mut Scratch, index: usize| routes.search(index, scratch);
        let found: Vec<Seconds> = (0..routes.tables.len())
            .into_par_iter()
            .with_min_len(8)
            .map_init(|| Scratch::new(network.lanes.len()), search)
            .collect();
        routes
            .tables
            .iter_mut()
            .zip(found)
            .for_each(|(table, seconds)| table.seconds = seconds);
        routes
    }

    /// A table of the whole city.
    pub fn table_to(&self, target: LaneId, lane_seconds: &[f32], scratch: &mut Scratch) -> Table {
        Table {
            target,
            parent: None,
            seconds: self.graph.search(target, None, lane_seconds, scratch),
        }
    }

    /// Tables that are renewed from now on follow these times.
    pub fn retime(&mut self, lane_seconds: Vec<f32>) {
        let Timings { taken, followed } = &mut self.timings;
        let stale = followed.iter().copied().min().unwrap_or(taken.len() as u32);
        taken.drain(..stale as usize);
        followed.iter_mut().for_each(|timing| *timing -= stale);
        // No table will ever follow times that are replaced before one has taken them up.
        taken.truncate(
            followed
                .iter()
                .max()
                .map_or(0, |&latest| latest as usize + 1),
        );
        taken.push(lane_seconds);
    }

    fn search(&self, index: usize, scratch: &mut Scratch) -> Seconds {
        let table = &self.tables[index];
        let lane_seconds = &self.timings.taken[self.timings.followed[index] as usize];
        self.graph.search(
            table.target,
            table.parent.map(|parent| self.tables[parent].target),
            lane_seconds,
            scratch,
        )
    }

    /// Works out again the tables whose turn it is, so that each is renewed once in `period` ticks.
    pub fn renew(&mut self, raw_tick: u64, period: u64, scratch: &mut Scratch) {
        let count = self.tables.len() as u64;
        for due in raw_tick * count / period..(raw_tick + 1) * count / period {
            // A prime stride spreads the few large tables among the many small ones.
            let index = (due * 1_000_003 % count) as usize;
            self.timings.followed[index] = self.timings.taken.len() as u32 - 1;
            self.tables[index].seconds = self.search(index, scratch);
        }
    }

    /// The tables that lead to a berth, from its own outwards.
    pub fn towards(&self, berth: BerthId) -> impl Iterator<Item = &Table> {
        std::iter::successors(self.by_berth[berth.index()], |&index| {
            self.tables[index].parent
        })
        .map(|index| &self.tables[index])
    }

    #[cfg(test)]
    pub fn entries(&self) -> usize {
        self.tables.iter().map(|table| table.seconds.len()).sum()
    }
}
