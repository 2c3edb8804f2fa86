//! Hierarchical route tables of the seconds from a lane to a destination. They are in levels, so
//! that their size grows as n log n.
//!
//! A berth's own table covers its neighbourhood. Beyond that a driver heads for the *anchor* of the
//! berth's cell, by the anchor's table, and beyond that for the anchor of a cell three times as
//! wide. Each table reaches past its parent's anchor, so following one always leads into the next.

use super::route_search::{ReverseLaneGraph, SearchBuffers, SecondsByLane};
use crate::city::{BerthId, LaneId, Network, VehicleKind};
use glam::Vec2;
use rayon::prelude::*;
use serde::Serialize;
use std::collections::BTreeMap;
use std::ops::Range;
use std::sync::{Mutex, MutexGuard, OnceLock};

const FINEST_CELL_M: f32 = 280.0;
const CELL_GROWTH: f32 = 3.0;
/// Once a level has no more anchors than this, their tables cover the whole city.
const MAX_ROOTS: usize = 32;
const MIN_TABLES_PER_TASK: usize = 8;
/// Tables are renewed in this prime stride, which spreads the few large among the many small.
const RENEWAL_STRIDE: u64 = 1_000_003;

/// The travel times to one lane.
pub struct RouteTable(SecondsByLane);

/// A table's place in the hierarchy.
struct TableEntry {
    target: LaneId,
    /// The index of the wider table that leads into this one.
    parent: Option<usize>,
    /// After an edit it is empty until a driver needs it, which spreads the work over many ticks.
    table: OnceLock<RouteTable>,
}

/// All the tables of one size class of vehicle.
pub struct Routes {
    /// Those of the berths come first, and then those of the anchors, level by level.
    tables: Vec<TableEntry>,
    pub history: TravelTimeHistory,
    /// By berth; none for a berth that does not take the size class.
    table_of_berth: Vec<Option<usize>>,
    graph: ReverseLaneGraph,
    buffers: Mutex<SearchBuffers>,
}

/// What the tables were worked out from. It is far smaller than they are, and gives them again
/// exactly.
#[derive(Clone, Serialize)]
pub struct TravelTimeHistory {
    /// The seconds along each lane, as they were at a few moments, from the earliest.
    pub snapshots: Vec<Vec<f32>>,
    /// By table, the index of the snapshot that it follows.
    pub snapshot_of_table: Vec<u32>,
}

impl TravelTimeHistory {
    /// A history of one snapshot, which no table follows yet.
    pub fn starting_with(lane_seconds: Vec<f32>) -> Self {
        Self {
            snapshots: vec![lane_seconds],
            snapshot_of_table: Vec::new(),
        }
    }

    /// Adds the snapshot that tables will follow as they are renewed, and drops those that are
    /// older or newer than any in use.
    pub fn push_snapshot(&mut self, lane_seconds: Vec<f32>) {
        let oldest_in_use = self
            .snapshot_of_table
            .iter()
            .copied()
            .min()
            .unwrap_or(self.snapshots.len() as u32);
        self.snapshots.drain(..oldest_in_use as usize);
        for snapshot in &mut self.snapshot_of_table {
            *snapshot -= oldest_in_use;
        }
        // No table will ever follow times that are replaced before one has taken them up.
        let newest_in_use = self.snapshot_of_table.iter().max();
        self.snapshots
            .truncate(newest_in_use.map_or(0, |&newest| newest as usize + 1));
        self.snapshots.push(lane_seconds);
    }
}

impl RouteTable {
    /// The seconds from the start of a lane to the target, if the table covers that lane.
    pub fn seconds_from(&self, lane: LaneId) -> Option<f32> {
        self.0.get(&lane).copied()
    }
}

impl TableEntry {
    /// Where on the map the target lane starts.
    fn target_position(&self, network: &Network) -> Vec2 {
        network.lanes[self.target].path.point_at(0.0).truncate()
    }
}

/// Appends a table that has yet to be filled in, and returns its index.
fn add_empty_table(tables: &mut Vec<TableEntry>, target: LaneId) -> usize {
    tables.push(TableEntry {
        target,
        parent: None,
        table: OnceLock::new(),
    });
    tables.len() - 1
}

/// Adds levels of anchors above the berths' `tables`: always one, and then more until the top level
/// is small enough.
fn add_anchor_levels(network: &Network, tables: &mut Vec<TableEntry>) {
    let mut level = 0..tables.len();
    let mut cell_m = FINEST_CELL_M;
    loop {
        add_anchors_above(network, tables, level.clone(), cell_m);
        level = level.end..tables.len();
        cell_m *= CELL_GROWTH;
        if level.len() <= MAX_ROOTS {
            break;
        }
    }
}

/// Groups the tables of one level into square cells, and gives those of each cell a new parent.
fn add_anchors_above(
    network: &Network,
    tables: &mut Vec<TableEntry>,
    level: Range<usize>,
    cell_m: f32,
) {
    let mut cells: BTreeMap<[i32; 2], Vec<usize>> = BTreeMap::new();
    for index in level {
        let cell = (tables[index].target_position(network) / cell_m)
            .floor()
            .as_ivec2();
        cells.entry(cell.into()).or_default().push(index);
    }
    for members in cells.into_values() {
        let anchor_lane = most_central_target(network, tables, &members);
        let anchor = add_empty_table(tables, anchor_lane);
        for index in members {
            tables[index].parent = Some(anchor);
        }
    }
}

/// Of the targets of the tables whose indices are `members`, the nearest to their centroid.
fn most_central_target(network: &Network, tables: &[TableEntry], members: &[usize]) -> LaneId {
    let position = |index: usize| tables[index].target_position(network);
    let centroid = members.iter().copied().map(position).sum::<Vec2>() / members.len() as f32;
    let nearest = members
        .iter()
        .copied()
        .min_by_key(|&index| position(index).distance(centroid) as u32);
    tables[nearest.expect("a cell has members")].target
}

impl Routes {
    /// Lists the tables to every berth that takes `kind`, each of which follows its snapshot in
    /// `history`.
    pub fn new(network: &Network, kind: VehicleKind, mut history: TravelTimeHistory) -> Self {
        let mut tables = Vec::new();
        let mut table_of_berth = vec![None; network.berths.slot_count()];
        for (index, berth) in network.berths.indexed() {
            table_of_berth[index] = berth
                .admits(kind)
                .then(|| add_empty_table(&mut tables, berth.lane));
        }
        add_anchor_levels(network, &mut tables);
        history.snapshot_of_table.resize(tables.len(), 0);
        Self {
            tables,
            history,
            table_of_berth,
            graph: ReverseLaneGraph::new(network, kind.is_long()),
            buffers: Mutex::new(SearchBuffers::new(network.lanes.slot_count())),
        }
    }

    fn lock_buffers(&self) -> MutexGuard<'_, SearchBuffers> {
        self.buffers.lock().expect("no search panics")
    }

    /// Runs every table's search, in parallel.
    pub fn fill_all_tables(&self) {
        let entries = self
            .tables
            .par_iter()
            .enumerate()
            .with_min_len(MIN_TABLES_PER_TASK);
        entries.for_each_init(
            || SearchBuffers::new(self.graph.lane_count()),
            |buffers, (index, entry)| {
                entry
                    .table
                    .get_or_init(|| self.search_for_table(index, buffers));
            },
        );
    }

    /// A table that covers the whole city, and is no part of the hierarchy.
    pub fn citywide_table_to(&self, target: LaneId, lane_seconds: &[f32]) -> RouteTable {
        RouteTable(
            self.graph
                .search(target, None, lane_seconds, &mut self.lock_buffers()),
        )
    }

    /// The times that belong in a table, by the snapshot that it follows, as far as its parent's
    /// anchor and a little beyond.
    fn search_for_table(&self, index: usize, buffers: &mut SearchBuffers) -> RouteTable {
        let table = &self.tables[index];
        let lane_seconds = &self.history.snapshots[self.history.snapshot_of_table[index] as usize];
        let parents_anchor = table.parent.map(|parent| self.tables[parent].target);
        RouteTable(
            self.graph
                .search(table.target, parents_anchor, lane_seconds, buffers),
        )
    }

    /// Works out this tick's share of the tables from the latest snapshot, so that each is renewed
    /// once in `period_ticks`.
    pub fn renew_due_tables(&mut self, raw_tick: u64, period_ticks: u64) {
        let count = self.tables.len() as u64;
        let renewals_before = |tick: u64| tick * count / period_ticks;
        for renewal in renewals_before(raw_tick)..renewals_before(raw_tick + 1) {
            let index = (renewal * RENEWAL_STRIDE % count) as usize;
            self.history.snapshot_of_table[index] = self.history.snapshots.len() as u32 - 1;
            let table = self.search_for_table(index, &mut self.lock_buffers());
            self.tables[index].table = table.into();
        }
    }

    /// The tables that lead to a berth, from its own outwards.
    pub fn tables_to(&self, berth: BerthId) -> impl Iterator<Item = &RouteTable> {
        let finest = self.table_of_berth[berth.index()];
        std::iter::successors(finest, |&index| self.tables[index].parent).map(|index| {
            self.tables[index]
                .table
                .get_or_init(|| self.search_for_table(index, &mut self.lock_buffers()))
        })
    }

    /// The number of times that all the tables hold together.
    #[cfg(test)]
    pub fn entry_count(&self) -> usize {
        self.tables
            .iter()
            .filter_map(|entry| entry.table.get())
            .map(|table| table.0.len())
            .sum()
    }
}
