//! Roads that are closed, and what follows from that for lanes and sidewalks.

use crate::city::{
    BySize, City, JunctionId, KERB_HEIGHT_M, LaneId, Network, Road, RoadId, STOP_LINE_SETBACK_M,
    SizeClass, Span, WalkId, WalkNetwork, WalkNodeId,
};
use glam::{Vec2, Vec3};
use pathfinding::prelude::dijkstra;
use serde::Serialize;
use std::collections::BTreeMap;

/// A barrier stands this far into its lane.
const BARRIER_SETBACK_M: f32 = 1.0;

/// By lane, and then by size class, whether vehicles must keep out. It is empty while no road is
/// closed.
pub type ShutLanes = Vec<BySize<bool>>;

#[derive(Default)]
pub struct Closures {
    pub roads: BTreeMap<RoadId, Closure>,
    /// By walk, the closed road that it runs along. It is empty while no road is closed.
    closed_road_by_walk: Vec<Option<RoadId>>,
    /// By node, its connected component of the open walks. It is empty while no road is closed.
    component_by_node: Vec<u32>,
    /// Whether `roads` has changed since the rest was worked out.
    is_stale: bool,
}

#[derive(Default)]
pub struct Closure {
    /// Whether the last person has left it, so that its sidewalks can be fenced off.
    pub is_cleared: bool,
    /// The roads of the quickest way round it, for each direction in which it runs.
    pub detour: Vec<RoadId>,
}

/// One length of fence.
pub struct Barrier {
    pub foot: Vec3,
    /// The unit vector that it faces.
    pub facing: Vec2,
}

/// What is stored of a closure. Its detours are worked out again from the city.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct ClosedRoad {
    pub road: RoadId,
    /// Whether it has been cleared of people.
    pub is_cleared: bool,
}

impl Closures {
    /// Works out the detours and the closed walks for a list of closed roads.
    pub fn from_list(city: &City, closed_roads: &[ClosedRoad]) -> Self {
        if closed_roads.is_empty() {
            return Self::default();
        }
        let closed_ids = || closed_roads.iter().map(|closed| closed.road);
        let is_closed = |road: RoadId| closed_ids().any(|closed| closed == road);
        let mut roads = BTreeMap::new();
        for &ClosedRoad { road, is_cleared } in closed_roads {
            roads.insert(
                road,
                Closure {
                    is_cleared,
                    detour: find_detours(city, road, is_closed),
                },
            );
        }
        let mut closed_road_by_walk = vec![None; city.walks.walks.slot_count()];
        for road in closed_ids() {
            for walk in city.ownership.roads[road.index()].walks.clone() {
                closed_road_by_walk[walk as usize] = Some(road);
            }
        }
        let component_by_node = connected_components(&city.walks, &closed_road_by_walk);
        Self {
            roads,
            closed_road_by_walk,
            component_by_node,
            is_stale: false,
        }
    }

    /// Lists a road as closed. What follows from that is stale until it is worked out again.
    pub fn close(&mut self, road: RoadId) {
        self.roads.insert(road, Closure::default());
        self.is_stale = true;
    }

    /// Takes a road off the list. What follows from that is stale until it is worked out again.
    pub fn reopen(&mut self, road: RoadId) {
        self.roads.remove(&road);
        self.is_stale = true;
    }

    /// Whether a road has closed or reopened since the detours and closed walks were worked out.
    pub fn is_stale(&self) -> bool {
        self.is_stale
    }

    /// Each closed road, with whether it has been cleared of people.
    pub fn to_list(&self) -> Vec<ClosedRoad> {
        self.roads
            .iter()
            .map(|(&road, closure)| ClosedRoad {
                road,
                is_cleared: closure.is_cleared,
            })
            .collect()
    }

    /// The closed road that a walk runs along.
    pub fn closed_road_along(&self, walk: WalkId) -> Option<RoadId> {
        self.closed_road_by_walk
            .get(walk.index())
            .copied()
            .flatten()
    }

    /// Whether a walk runs along no closed road.
    pub fn is_walk_open(&self, walk: WalkId) -> bool {
        self.closed_road_along(walk).is_none()
    }

    /// Whether someone at a node could get on to a walk by open walks alone.
    pub fn can_reach(&self, walks: &WalkNetwork, node: WalkNodeId, walk: WalkId) -> bool {
        let component = |node: WalkNodeId| self.component_by_node.get(node.index());
        self.is_walk_open(walk) && component(node) == component(walks.walks[walk].from)
    }

    /// The closed road whose detour takes in `road`, if there is one.
    pub fn diverted_on_to(&self, road: RoadId) -> Option<RoadId> {
        let (&closed, _) = self
            .roads
            .iter()
            .find(|(_, closure)| closure.detour.contains(&road))?;
        Some(closed)
    }

    /// The lanes of the closed roads, and every lane that leads nowhere else.
    pub fn shut_lanes(&self, network: &Network) -> ShutLanes {
        if self.roads.is_empty() {
            return ShutLanes::new();
        }
        let mut shut = vec![BySize::splat(false); network.lanes.slot_count()];
        for lane in self.roads.keys().flat_map(|&road| network.lanes_of(road)) {
            shut[lane.index()] = BySize::splat(true);
        }
        while shut_dead_ends(network, &mut shut) {}
        shut
    }

    /// The fences to be shown: across each closed lane's start once `is_clear` says that no vehicle
    /// is there, and across the sidewalks once they are empty.
    pub fn barriers(&self, city: &City, is_clear: impl Fn(LaneId) -> bool) -> Vec<Barrier> {
        let mut barriers = Vec::new();
        for (&road, closure) in &self.roads {
            for lane in city.network.lanes_of(road).filter(|&lane| is_clear(lane)) {
                let lane = &city.network.lanes[lane];
                barriers.push(Barrier {
                    foot: lane.path.point_at(BARRIER_SETBACK_M),
                    facing: -lane.direction_at(BARRIER_SETBACK_M),
                });
            }
            if closure.is_cleared {
                add_sidewalk_barriers(&city.streets.roads[road], &mut barriers);
            }
        }
        barriers
    }
}

/// Makes one pass that shuts each lane with no open turn left for a size class. Returns whether it
/// shut any, since that may leave others with no way out.
fn shut_dead_ends(network: &Network, shut: &mut ShutLanes) -> bool {
    let mut has_shut_any = false;
    for (index, lane) in network.lanes.indexed() {
        for size_class in SizeClass::BOTH {
            let has_way_out = lane.turn_ids().any(|turn| {
                let turn = &network.turns[turn];
                let fits = size_class == SizeClass::Short || turn.admits_long_vehicles;
                fits && !shut[turn.to.index()][size_class]
            });
            if !has_way_out && !shut[index][size_class] {
                shut[index][size_class] = true;
                has_shut_any = true;
            }
        }
    }
    has_shut_any
}

/// Adds an outward-facing barrier across both ends of both of a road's sidewalks.
fn add_sidewalk_barriers(road: &Road, barriers: &mut Vec<Barrier>) {
    let Span { start_m, end_m } = road.span_m(STOP_LINE_SETBACK_M + BARRIER_SETBACK_M);
    for (along_m, outwards) in [(start_m, -1.0), (end_m, 1.0)] {
        for side in [-1.0, 1.0] {
            let foot = road.surface_at(along_m, side * road.widths().walking_line_m())
                + Vec3::Z * KERB_HEIGHT_M;
            barriers.push(Barrier {
                foot,
                facing: road.direction_at(along_m) * outwards,
            });
        }
    }
}

/// Numbers the nodes so that those which can reach one another by open walks share a number.
fn connected_components(walks: &WalkNetwork, closed_road_by_walk: &[Option<RoadId>]) -> Vec<u32> {
    const UNVISITED: u32 = u32::MAX;
    let mut components = vec![UNVISITED; walks.nodes.slot_count()];
    for first in 0..components.len() {
        let mut frontier = vec![first];
        while let Some(node) = frontier.pop() {
            if components[node] != UNVISITED {
                continue;
            }
            components[node] = first as u32;
            for &exit in &walks.nodes[node].exits {
                if closed_road_by_walk[exit.index()].is_none() {
                    frontier.push(walks.walks[exit].to.index());
                }
            }
        }
    }
    components
}

/// The roads of the quickest open way round a closed road, for each direction in which it has
/// lanes.
fn find_detours(city: &City, closed: RoadId, is_closed: impl Fn(RoadId) -> bool) -> Vec<RoadId> {
    let road = &city.streets.roads[closed];
    let mut detours = Vec::new();
    for end in 0..2 {
        if road.lane_counts().leaving_end(end) == 0 {
            continue;
        }
        let start = DetourStep {
            junction: road.ends[end],
            arrived_by: closed,
        };
        let is_other_end = |step: &DetourStep| step.junction == road.ends[1 - end];
        if let Some((steps, _)) = dijkstra(
            &start,
            |step| step.successors(city, &is_closed),
            is_other_end,
        ) {
            detours.extend(steps.iter().skip(1).map(|step| step.arrived_by));
        }
    }
    detours
}

/// A node of the search for a detour.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
struct DetourStep {
    junction: JunctionId,
    arrived_by: RoadId,
}

impl DetourStep {
    /// The steps along each open road that has lanes out of the junction, each with its free-flow
    /// time in tenths of a second.
    fn successors(self, city: &City, is_closed: impl Fn(RoadId) -> bool) -> Vec<(Self, u32)> {
        let mut steps = Vec::new();
        for arm in &city.streets.junctions[self.junction].arms {
            let has_lanes_out = city.streets.roads[arm.road]
                .lane_counts()
                .leaving_end(arm.end)
                > 0;
            if has_lanes_out && !is_closed(arm.road) {
                let road = &city.streets.roads[arm.road];
                let tenths_s = 10.0 * road.length_m / road.speed_limit_mps;
                steps.push((
                    Self {
                        junction: road.ends[1 - arm.end],
                        arrived_by: arm.road,
                    },
                    tenths_s as u32,
                ));
            }
        }
        steps
    }
}
