//! Where people go on foot: sidewalks, crossings and park paths, as one graph.

use super::lanes::{CrossingId, StripId};
use crate::base::id::typed_index;
use glam::Vec3;
use serde::Serialize;
use std::ops::Range;

typed_index!(WalkId => Walk);
typed_index!(WalkNodeId => WalkNode);

#[derive(Clone, Debug, Default, Serialize)]
pub struct Walks {
    pub nodes: Vec<WalkNode>,
    /// In pairs: each walk is followed or preceded by its reverse.
    pub walks: Vec<Walk>,
    /// Ordered by the walk that they open on to.
    pub doors: Vec<Door>,
}

#[derive(Clone, Debug, Serialize)]
pub struct WalkNode {
    pub position: Vec3,
    /// How far from it a person is still clear of walls, furniture and the kerb.
    pub room_m: f32,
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
    pub appeal: f32,
    pub driveway: Option<StripId>,
    pub doors: Range<u32>,
}

/// The way from a walk into a building.
#[derive(Clone, Debug, Serialize)]
pub struct Door {
    /// The even walk of its pair.
    pub walk: WalkId,
    /// On that walk's middle line, at the foot and at the head of any steps, and just indoors.
    pub way_in: [Vec3; 4],
    /// Its index. The door's position already says this, so the city's digest leaves it out.
    #[serde(skip)]
    pub building: usize,
}

impl WalkId {
    pub fn reversed(self) -> Self {
        Self(self.0 ^ 1)
    }

    /// Whether two walks are the same stretch, in either direction.
    pub fn shares_stretch(self, other: Self) -> bool {
        self.0 / 2 == other.0 / 2
    }

    /// Which of its crossing's kerbs this walk starts from.
    pub fn near_kerb(self) -> usize {
        self.index() % 2
    }
}

impl Walks {
    pub fn add_node(&mut self, position: Vec3, room_m: f32) -> WalkNodeId {
        self.nodes.push(WalkNode {
            position,
            room_m,
            exits: Vec::new(),
        });
        WalkNodeId::new(self.nodes.len() - 1)
    }

    pub fn connect(
        &mut self,
        a: WalkNodeId,
        b: WalkNodeId,
        crossing: Option<CrossingId>,
        appeal: f32,
    ) {
        for (from, to) in [(a, b), (b, a)] {
            self.nodes[from].exits.push(WalkId::new(self.walks.len()));
            self.walks.push(Walk {
                from,
                to,
                crossing,
                appeal,
                driveway: None,
                doors: 0..0,
            });
        }
    }

    pub fn ends(&self, walk: &Walk) -> (Vec3, Vec3) {
        (self.nodes[walk.from].position, self.nodes[walk.to].position)
    }
}
