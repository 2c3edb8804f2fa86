//! Which route tables there are. They are in levels, so that their size grows as n log n.
//!
//! A berth's own table covers its neighbourhood. Beyond that a driver heads for the *anchor* of the
//! berth's cell, by the anchor's table, and beyond that for the anchor of a cell three times as
//! wide. Each table reaches past its parent's anchor, so following one always leads into the next.

use crate::city::{BerthId, LaneId, Network, VehicleKind};
use glam::Vec2;
use std::ops::Range;

const FINEST_CELL_M: f32 = 280.0;
const CELL_GROWTH: f32 = 3.0;
/// Once a level has no more anchors than this, their tables cover the whole city.
const MAX_ROOTS: usize = 32;

pub struct RouteHierarchy {
    /// Those of the berths come first, and then those of the anchors, level by level.
    nodes: Vec<TableNode>,
    /// By berth; none for a berth that does not take the size class.
    table_of_berth: Vec<Option<usize>>,
}

/// A table's place in the hierarchy.
#[derive(Clone, Copy)]
struct TableNode {
    target: LaneId,
    /// Where on the map the target lane starts.
    position: Vec2,
    level: u8,
    /// The index of the wider table that leads into this one.
    parent: Option<usize>,
}

/// What a table is for. On the same roads, two with the same scope hold the same times.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub struct TableScope {
    pub target: LaneId,
    /// The target of its parent. Without one, it covers the whole city.
    pub must_cover: Option<LaneId>,
    level: u8,
}

impl RouteHierarchy {
    /// Lists a table for every berth that takes `kind`, and levels of anchors above them: always
    /// one, and then more until the top level is small enough.
    pub fn new(network: &Network, kind: VehicleKind) -> Self {
        let mut hierarchy = Self {
            nodes: Vec::new(),
            table_of_berth: vec![None; network.berths.slot_count()],
        };
        for (index, berth) in network
            .berths
            .indexed()
            .filter(|(_, berth)| berth.admits(kind))
        {
            hierarchy.table_of_berth[index] = Some(hierarchy.nodes.len());
            hierarchy.nodes.push(TableNode {
                target: berth.lane,
                position: network.lanes[berth.lane].path.point_at(0.0).truncate(),
                level: 0,
                parent: None,
            });
        }
        let mut level = 0..hierarchy.table_count();
        let mut cell_m = FINEST_CELL_M;
        loop {
            hierarchy.add_anchors_above(level.clone(), cell_m);
            level = level.end..hierarchy.table_count();
            cell_m *= CELL_GROWTH;
            if level.len() <= MAX_ROOTS {
                return hierarchy;
            }
        }
    }

    /// Groups the tables of one level into square cells, and gives those of each cell a new parent.
    fn add_anchors_above(&mut self, level: Range<usize>, cell_m: f32) {
        let with_cell = |index: usize| {
            let cell = (self.nodes[index].position / cell_m).floor().as_ivec2();
            ((cell.x, cell.y), index)
        };
        let mut by_cell: Vec<((i32, i32), usize)> = level.map(with_cell).collect();
        by_cell.sort_unstable();
        for in_cell in by_cell.chunk_by(|a, b| a.0 == b.0) {
            let members = in_cell.iter().map(|&(_, index)| index);
            let central = self.most_central(members.clone());
            for index in members {
                self.nodes[index].parent = Some(self.nodes.len());
            }
            self.nodes.push(TableNode {
                level: central.level + 1,
                ..central
            });
        }
    }

    /// Of some tables, the one whose target is nearest to the centroid of all their targets.
    fn most_central(&self, members: impl ExactSizeIterator<Item = usize> + Clone) -> TableNode {
        let nodes = members.map(|index| self.nodes[index]);
        let centroid = nodes.clone().map(|node| node.position).sum::<Vec2>() / nodes.len() as f32;
        nodes
            .min_by_key(|node| node.position.distance(centroid) as u32)
            .expect("a cell has members")
    }

    pub fn table_count(&self) -> usize {
        self.nodes.len()
    }

    pub fn scope_of(&self, table: usize) -> TableScope {
        let node = &self.nodes[table];
        TableScope {
            target: node.target,
            must_cover: node.parent.map(|parent| self.nodes[parent].target),
            level: node.level,
        }
    }

    pub fn has_table_to(&self, berth: BerthId) -> bool {
        self.table_of_berth[berth.index()].is_some()
    }

    /// The indices of the tables that lead to a berth, from its own outwards.
    pub fn tables_to(&self, berth: BerthId) -> impl Iterator<Item = usize> {
        let finest = self.table_of_berth[berth.index()];
        std::iter::successors(finest, |&index| self.nodes[index].parent)
    }
}
