//! Route tables of the seconds from a lane to a destination, and how they are kept up to date.
//!
//! Each is renewed in its turn, so it follows travel times of up to a minute and a half ago. An
//! edit is learnt of in the same way, within seconds, and so costs no search across the city at
//! once.

use super::route_hierarchy::{RouteHierarchy, TableScope};
use super::route_search::{LinksInto, ReverseLaneGraph, SearchBuffers, SecondsByLane};
use crate::city::{BerthId, LaneId, Network, TurnId, VehicleKind};
use rayon::prelude::*;
use rustc_hash::FxHashMap;
use serde::Serialize;
use std::mem::take;

const MIN_TABLES_PER_TASK: usize = 8;
/// Tables are renewed in this prime stride, which spreads the few large among the many small.
const RENEWAL_STRIDE: u64 = 1_000_003;

/// The travel times to one lane.
#[derive(Default)]
pub struct RouteTable(SecondsByLane);

/// All the tables of one size class of vehicle.
pub struct Routes {
    kind: VehicleKind,
    pub hierarchy: RouteHierarchy,
    tables: Vec<RouteTable>,
    pub history: TravelTimeHistory,
    pub recent_edits: RecentEdits,
    graph: ReverseLaneGraph,
    buffers: SearchBuffers,
}

/// The edits that some tables do not know of yet.
#[derive(Clone, Default, Serialize)]
pub struct RecentEdits {
    /// For each, from the earliest, the links that it replaced.
    pub former_links: Vec<LinksInto>,
    /// By table, how many of those edits it knows of.
    pub known_by_table: Vec<u32>,
}

/// The part of a network in which an edit may have changed the ways from lane to lane.
pub struct Rewiring {
    /// In order, and with those that have been removed.
    pub lanes: Vec<LaneId>,
    /// All the turns into them, in order.
    pub turns: Vec<TurnId>,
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

    /// Whether some edits may have changed its times. Where it would take longer to find out than
    /// to search again, they may have.
    fn may_be_changed_by(&self, edits: &[LinksInto]) -> bool {
        let mut lanes = edits.iter().flat_map(|edit| &edit.lanes).enumerate();
        lanes.any(|(tried, lane)| tried > 4 * self.0.len() || self.0.contains_key(lane))
    }
}

impl Routes {
    /// Works out the tables to every berth that takes `kind`, in parallel. Each follows its
    /// snapshot in `history`, on the roads as it knows them.
    pub fn new(
        network: &Network,
        kind: VehicleKind,
        mut history: TravelTimeHistory,
        mut recent_edits: RecentEdits,
    ) -> Self {
        let hierarchy = RouteHierarchy::new(network, kind);
        let count = hierarchy.table_count();
        history.snapshot_of_table.resize(count, 0);
        recent_edits.known_by_table.resize(count, 0);
        let mut routes = Self {
            kind,
            hierarchy,
            tables: Vec::new(),
            history,
            recent_edits,
            graph: ReverseLaneGraph::new(network, kind.is_long()),
            buffers: SearchBuffers::new(network.lanes.slot_count()),
        };
        routes.tables = routes.search_for_all_tables();
        routes
    }

    /// Takes the recent edits back one by one, and at each stage works out the tables that know the
    /// roads as they then were.
    fn search_for_all_tables(&self) -> Vec<RouteTable> {
        let RecentEdits {
            former_links,
            known_by_table,
        } = &self.recent_edits;
        let mut tables: Vec<RouteTable> = Vec::new();
        tables.resize_with(self.hierarchy.table_count(), RouteTable::default);
        let mut graph = self.graph.clone();
        for known in (0..=former_links.len()).rev() {
            if let Some(links) = former_links.get(known) {
                graph.replace_rows(links);
            }
            let indexed = tables
                .par_iter_mut()
                .enumerate()
                .with_min_len(MIN_TABLES_PER_TASK);
            indexed
                .filter(|&(index, _)| known_by_table[index] as usize == known)
                .for_each_init(
                    || SearchBuffers::new(graph.lane_count()),
                    |buffers, (index, table)| {
                        let scope = self.hierarchy.scope_of(index);
                        let snapshot = self.history.snapshot_of_table[index] as usize;
                        *table = RouteTable(graph.search(
                            scope.target,
                            scope.must_cover,
                            &self.history.snapshots[snapshot],
                            buffers,
                        ));
                    },
                );
        }
        tables
    }

    /// A table that covers the whole city, and is no part of the hierarchy.
    pub fn citywide_table_to(&mut self, target: LaneId, lane_seconds: &[f32]) -> RouteTable {
        RouteTable(
            self.graph
                .search(target, None, lane_seconds, &mut self.buffers),
        )
    }

    /// Works a table out from the latest snapshot, on the roads as they are.
    fn renew_table(&mut self, index: usize) {
        let latest = self.history.snapshots.len() - 1;
        self.history.snapshot_of_table[index] = latest as u32;
        self.recent_edits.known_by_table[index] = self.recent_edits.former_links.len() as u32;
        let scope = self.hierarchy.scope_of(index);
        let lane_seconds = &self.history.snapshots[latest];
        self.tables[index] = RouteTable(self.graph.search(
            scope.target,
            scope.must_cover,
            lane_seconds,
            &mut self.buffers,
        ));
    }

    /// The indices of this tick's share of the tables, if each has a turn once in `period_ticks`.
    fn due_tables(&self, raw_tick: u64, period_ticks: u64) -> impl Iterator<Item = usize> + use<> {
        let count = self.tables.len() as u64;
        let turns_before = |tick: u64| tick * count / period_ticks;
        (turns_before(raw_tick)..turns_before(raw_tick + 1))
            .map(move |turn| (turn * RENEWAL_STRIDE % count) as usize)
    }

    /// Renews this tick's share of the tables, so that each is renewed once in `period_ticks`.
    pub fn renew_due_tables(&mut self, raw_tick: u64, period_ticks: u64) {
        for index in self.due_tables(raw_tick, period_ticks) {
            self.renew_table(index);
        }
    }

    /// Whether any table may not know of an edit.
    pub fn is_learning_of_edits(&self) -> bool {
        !self.recent_edits.former_links.is_empty()
    }

    /// Tells this tick's share of the tables of the recent edits, so that each knows within
    /// `period_ticks`. Only those that reach as far as an edit are worked out again.
    pub fn learn_of_edits(&mut self, raw_tick: u64, period_ticks: u64) {
        if !self.is_learning_of_edits() {
            return;
        }
        for index in self.due_tables(raw_tick, period_ticks) {
            let RecentEdits {
                former_links,
                known_by_table,
            } = &mut self.recent_edits;
            let unknown = &former_links[known_by_table[index] as usize..];
            known_by_table[index] = former_links.len() as u32;
            if self.tables[index].may_be_changed_by(unknown) {
                self.renew_table(index);
            }
        }
        let RecentEdits {
            former_links,
            known_by_table,
        } = &mut self.recent_edits;
        let known_by_all = known_by_table
            .iter()
            .copied()
            .fold(former_links.len() as u32, u32::min);
        former_links.drain(..known_by_all as usize);
        for known in known_by_table {
            *known -= known_by_all;
        }
    }

    /// Takes in an edit. The snapshots must already have times for its new lanes. Tables that it
    /// calls for are worked out at once, and the others stay as they are for now.
    pub fn follow_edit(&mut self, network: &Network, rewiring: &Rewiring) {
        let turns = rewiring.turns.iter().copied();
        let links = LinksInto::new(network, rewiring.lanes.clone(), turns, self.kind.is_long());
        self.recent_edits
            .former_links
            .push(self.graph.replace_rows(&links));
        self.buffers = SearchBuffers::new(network.lanes.slot_count());

        let old_indices: FxHashMap<TableScope, usize> = (0..self.tables.len())
            .map(|index| (self.hierarchy.scope_of(index), index))
            .collect();
        let mut old_tables = take(&mut self.tables);
        let old_snapshots = take(&mut self.history.snapshot_of_table);
        let old_known = take(&mut self.recent_edits.known_by_table);
        self.hierarchy = RouteHierarchy::new(network, self.kind);
        for index in 0..self.hierarchy.table_count() {
            let old = old_indices.get(&self.hierarchy.scope_of(index)).copied();
            self.tables
                .push(old.map_or_else(RouteTable::default, |old| take(&mut old_tables[old])));
            self.history
                .snapshot_of_table
                .push(old.map_or(0, |old| old_snapshots[old]));
            self.recent_edits
                .known_by_table
                .push(old.map_or(0, |old| old_known[old]));
            if old.is_none() {
                self.renew_table(index);
            }
        }
    }

    /// The tables that lead to a berth, from its own outwards. There are none if it does not take
    /// the size class.
    pub fn tables_to(&self, berth: BerthId) -> impl Iterator<Item = &RouteTable> {
        self.hierarchy
            .tables_to(berth)
            .map(|index| &self.tables[index])
    }

    /// The number of times that all the tables hold together.
    #[cfg(test)]
    pub fn entry_count(&self) -> usize {
        self.tables.iter().map(|table| table.0.len()).sum()
    }
}
