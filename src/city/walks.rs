//! Where people go on foot: sidewalks, crossings and park paths, as one graph.

use super::lanes::{CrossingId, StripId};
use crate::base::id::typed_index;
use glam::Vec3;
use serde::Serialize;
use std::ops::Range;

typed_index!(WalkId => Walk);
typed_index!(WalkNodeId => WalkNode);

#[derive(Clone, Debug, Default, Serialize)]
pub struct WalkNetwork {
    pub nodes: Vec<WalkNode>,
    /// In pairs: each walk with an even index is followed by its reverse.
    pub walks: Vec<Walk>,
    /// Ordered by the walk that they open on to.
    pub doors: Vec<Door>,
}

#[derive(Clone, Debug, Serialize)]
pub struct WalkNode {
    pub position: Vec3,
    /// How far from it a person is still clear of walls, furniture and the kerb.
    pub clearance_m: f32,
    /// The walks that start here.
    pub exits: Vec<WalkId>,
}

/// One direction of a stretch of sidewalk, path or crossing.
#[derive(Clone, Debug, Serialize)]
pub struct Walk {
    pub from: WalkNodeId,
    pub to: WalkNodeId,
    /// A crossing's first kerb is on the `from` side of the even walk of the pair.
    pub crossing: Option<CrossingId>,
    /// How strongly it draws people, relative to other walks.
    pub attractiveness: f32,
    /// The strip where it crosses a driveway, if it does.
    pub driveway: Option<StripId>,
    /// The range of the indices of the doors that open on to it.
    pub doors: Range<u32>,
}

/// The way from a walk into a building.
#[derive(Clone, Debug, Serialize)]
pub struct Door {
    /// The even walk of its pair.
    pub walk: WalkId,
    /// The points that someone passes: on the walk's middle line, at the bottom and at the top of
    /// any steps, and just indoors.
    pub way_in: [Vec3; 4],
    /// An index into the city's buildings. The door's position already says this, so the city's
    /// digest leaves it out.
    #[serde(skip)]
    pub building: usize,
}

impl WalkId {
    /// The same stretch in the other direction.
    pub fn reversed(self) -> Self {
        Self(self.0 ^ 1)
    }

    /// Whether two walks are the same stretch, in either direction.
    pub fn shares_stretch(self, other: Self) -> bool {
        self.0 / 2 == other.0 / 2
    }

    /// Which of its crossing's kerbs this walk starts from: 0 or 1.
    pub fn start_kerb_index(self) -> usize {
        self.index() % 2
    }
}

impl WalkNetwork {
    /// Adds a node that no walk reaches yet.
    pub fn add_node(&mut self, position: Vec3, room_m: f32) -> WalkNodeId {
        self.nodes.push(WalkNode {
            position,
            clearance_m: room_m,
            exits: Vec::new(),
        });
        WalkNodeId::new(self.nodes.len() - 1)
    }

    /// Adds a pair of walks: from `a` to `b`, and back.
    pub fn connect(
        &mut self,
        a: WalkNodeId,
        b: WalkNodeId,
        crossing: Option<CrossingId>,
        attractiveness: f32,
    ) {
        for (from, to) in [(a, b), (b, a)] {
            self.nodes[from].exits.push(WalkId::new(self.walks.len()));
            self.walks.push(Walk {
                from,
                to,
                crossing,
                attractiveness,
                driveway: None,
                doors: 0..0,
            });
        }
    }

    /// Where a walk starts and where it ends.
    pub fn end_positions(&self, walk: &Walk) -> (Vec3, Vec3) {
        (self.nodes[walk.from].position, self.nodes[walk.to].position)
    }
}
