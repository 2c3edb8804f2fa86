//! Where people go on foot: sidewalks, crossings and park paths, as one graph.

use super::City;
use super::lanes::{CrossingId, StripId};
use crate::base::id::typed_index;
use crate::base::polygon::Rect;
use crate::base::polyline::nearest_on_segment;
use crate::base::slots::Slots;
use crate::city::Prop;
use glam::{Vec2, Vec3};
use serde::Serialize;
use std::ops::Range;

typed_index!(WalkId => Walk);
typed_index!(WalkNodeId => WalkNode);

#[derive(Clone, Debug, Default, Serialize)]
pub struct WalkNetwork {
    pub nodes: Slots<WalkNode>,
    /// In pairs: each walk with an even index is followed by its reverse.
    pub walks: Slots<Walk>,
    /// Each has its building's index. The slot is dead if nobody can use that building's door.
    pub doors: Slots<Door>,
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
    /// The indices of the doors that open on to it, in order.
    pub doors: Vec<u32>,
}

/// The way from a walk into a building.
#[derive(Clone, Debug, Serialize)]
pub struct Door {
    /// The even walk of its pair.
    pub walk: WalkId,
    /// The points that someone passes: on the walk's middle line, at the bottom and at the top of
    /// any steps, and just indoors.
    pub way_in: [Vec3; 4],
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
        WalkNodeId::new(self.nodes.push(WalkNode {
            position,
            clearance_m: room_m,
            exits: Vec::new(),
        }))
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
            self.nodes[from]
                .exits
                .push(WalkId::new(self.walks.slot_count()));
            self.walks.push(Walk {
                from,
                to,
                crossing,
                attractiveness,
                driveway: None,
                doors: Vec::new(),
            });
        }
    }

    /// Removes a run of walks, and takes them from the exits of their nodes.
    pub fn disconnect(&mut self, walks: Range<u32>) {
        for id in walks.clone().map(WalkId) {
            let from = self.walks[id].from;
            self.nodes[from].exits.retain(|&exit| exit != id);
        }
        self.walks.remove_range(walks);
    }

    /// Where a walk starts and where it ends.
    pub fn end_positions(&self, walk: &Walk) -> (Vec3, Vec3) {
        (self.nodes[walk.from].position, self.nodes[walk.to].position)
    }

    /// The room that a walker has on either side of a walk, all along it.
    pub(crate) fn room_m(&self, walk: &Walk) -> f32 {
        self.nodes[walk.from]
            .clearance_m
            .min(self.nodes[walk.to].clearance_m)
    }

    /// Whether a prop stands within a walker's room on a walk.
    pub(crate) fn is_obstructed(&self, walk: &Walk, prop: &Prop) -> bool {
        const KNEE_HEIGHT_M: f32 = 0.5;
        let (from, to) = self.end_positions(walk);
        let nearest = nearest_on_segment(prop.position.truncate(), from.truncate(), to.truncate());
        prop.obstructs(
            nearest.extend(from.midpoint(to).z + KNEE_HEIGHT_M),
            self.room_m(walk),
        )
    }
}

impl City {
    /// The props that stand within a walker's room on a walk.
    pub(crate) fn props_obstructing(&self, id: WalkId) -> Vec<usize> {
        let walk = &self.walks.walks[id];
        let (from, to) = self.walks.end_positions(walk);
        let around = Rect::from_corners(from.truncate(), to.truncate());
        let mut props = self.props_in(around.grown(self.walks.room_m(walk)));
        props.retain(|&index| self.walks.is_obstructed(walk, &self.props[index]));
        props
    }

    /// Whether someone can go straight from one point to another, and touch no prop on the way.
    pub(crate) fn is_way_clear(&self, from: Vec3, to: Vec3) -> bool {
        /// Their half width, and how far they stray from the line.
        const CLEARANCE_M: f32 = 0.45;
        let step_count = (from.distance(to) / CLEARANCE_M).ceil().max(1.0);
        let area = Rect::from_corners(from.truncate(), to.truncate()).grown(CLEARANCE_M);
        self.props_in(area).into_iter().all(|index| {
            (0..=step_count as u32).all(|step| {
                !self.props[index].obstructs(from.lerp(to, step as f32 / step_count), CLEARANCE_M)
            })
        })
    }

    /// The walk that can best stand in for one that led through `position` towards `heading`, with
    /// its nearest point. It lies within `reach_m`, and is a crossing if and only if the other was.
    pub(crate) fn walk_like(
        &self,
        position: Vec3,
        heading: Vec2,
        is_crossing: bool,
        reach_m: f32,
    ) -> Option<(WalkId, Vec3)> {
        /// What a right angle to the heading is worth in distance, and what a metre of height is.
        const TURN_COST_M: f32 = 1.5;
        const CLIMB_COST: f32 = 0.3;
        let walks = &self.walks;
        let point = position.truncate();
        let features = self.street_features_in(Rect::from_centre(point, Vec2::splat(reach_m)));
        let owned = features
            .into_iter()
            .filter_map(|feature| self.ownership.of(feature));
        let ids = owned.flat_map(|owned| owned.walks.clone()).map(WalkId);
        let weigh = |id: WalkId| {
            let (from, to) = walks.end_positions(&walks.walks[id]);
            let (direction, length_m) = (to - from).truncate().normalize_and_length();
            let nearest = from.lerp(
                to,
                (direction.dot(point - from.truncate()) / length_m).clamp(0.0, 1.0),
            );
            let aside_m = nearest.truncate().distance(point);
            let cost_m = aside_m + CLIMB_COST * (nearest.z - position.z).abs()
                - TURN_COST_M * direction.dot(heading.normalize_or_zero());
            (aside_m < reach_m).then_some((cost_m, id, nearest))
        };
        let alike = ids.filter(|&id| walks.walks[id].crossing.is_some() == is_crossing);
        let (_, id, nearest) = alike.filter_map(weigh).min_by(|a, b| a.0.total_cmp(&b.0))?;
        Some((id, nearest))
    }
}
