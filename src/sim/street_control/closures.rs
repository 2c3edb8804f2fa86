//! Roads that are closed, and what follows from that for lanes and sidewalks.

use crate::city::{
    City, JunctionId, KERB_M, LaneId, Network, Road, RoadId, STOP_LINE_M, Turn, WalkId, WalkNodeId,
    Walks,
};
use glam::{Vec2, Vec3};
use pathfinding::prelude::dijkstra;
use std::collections::BTreeMap;

/// The most that a sidewalk's nodes lie off its road's walking line.
const OFF_LINE_M: f32 = 2.5;
/// A walk further than this above or below a road is on another level.
const OFF_LEVEL_M: f32 = 1.5;
/// A barrier stands this far into its lane.
const BARRIER_SETBACK_M: f32 = 1.0;

#[derive(Default)]
pub struct Closures {
    pub roads: BTreeMap<RoadId, Closure>,
    /// By walk, and by node the part of the sidewalks that it can reach. Both are empty while no road is closed.
    barred: Vec<Option<RoadId>>,
    parts: Vec<u32>,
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

/// One length of fence: its foot, and the way that it faces.
pub type Barrier = (Vec3, Vec2);

impl Closures {
    /// Each road comes with whether it has been cleared.
    pub fn of(city: &City, roads: &[(RoadId, bool)]) -> Self {
        if roads.is_empty() {
            return Self::default();
        }
        let closed = || roads.iter().map(|&(road, _)| road);
        let is_closed = |road: RoadId| closed().any(|own| own == road);
        let closure = |&(road, is_cleared): &(RoadId, bool)| {
            (
                road,
                Closure {
                    is_cleared,
                    detour: detour(city, road, is_closed),
                },
            )
        };
        let beside = |walk: usize| {
            closed().find(|&road| {
                is_sidewalk(&city.walks, WalkId::new(walk), &city.streets.roads[road])
            })
        };
        let barred: Vec<Option<RoadId>> = (0..city.walks.walks.len()).map(beside).collect();
        Self {
            roads: roads.iter().map(closure).collect(),
            parts: parts(&city.walks, &barred),
            barred,
            is_stale: false,
        }
    }

    pub fn close(&mut self, road: RoadId) {
        self.roads.insert(road, Closure::default());
        self.is_stale = true;
    }

    pub fn reopen(&mut self, road: RoadId) {
        self.roads.remove(&road);
        self.is_stale = true;
    }

    pub fn is_stale(&self) -> bool {
        self.is_stale
    }

    pub fn listed(&self) -> Vec<(RoadId, bool)> {
        self.roads
            .iter()
            .map(|(&road, closure)| (road, closure.is_cleared))
            .collect()
    }

    /// The closed road that a walk runs along.
    pub fn barring(&self, walk: WalkId) -> Option<RoadId> {
        self.barred.get(walk.index()).copied().flatten()
    }

    /// Whether someone at a node could get on to a walk.
    pub fn connects(&self, walks: &Walks, node: WalkNodeId, walk: WalkId) -> bool {
        self.barring(walk).is_none()
            && self.parts.get(node.index()) == self.parts.get(walks.walks[walk].from.index())
    }

    /// By lane, for short and for long vehicles: the closed lanes, and those that lead nowhere else.
    pub fn shut_lanes(&self, network: &Network) -> Vec<[bool; 2]> {
        let mut shut = vec![
            [false; 2];
            if self.roads.is_empty() {
                0
            } else {
                network.lanes.len()
            }
        ];
        self.roads
            .keys()
            .flat_map(|&road| network.lanes_of(road))
            .for_each(|lane| shut[lane.index()] = [true; 2]);
        let mut is_spreading = !shut.is_empty();
        while std::mem::take(&mut is_spreading) {
            for (index, size) in (0..shut.len()).flat_map(|index| [(index, 0), (index, 1)]) {
                let mut turns = network.lanes[index]
                    .turn_ids()
                    .map(|turn| &network.turns[turn]);
                let is_barred =
                    |turn: &Turn| shut[turn.to.index()][size] || (size == 1 && !turn.takes_long);
                if !shut[index][size] && turns.all(is_barred) {
                    shut[index][size] = true;
                    is_spreading = true;
                }
            }
        }
        shut
    }

    /// Across each closed lane's start once `is_clear` says so, and across the sidewalks once they are empty.
    pub fn barriers(&self, city: &City, is_clear: impl Fn(LaneId) -> bool) -> Vec<Barrier> {
        let mut barriers = Vec::new();
        for (&id, closure) in &self.roads {
            let lanes = city
                .network
                .lanes_of(id)
                .filter(|&lane| is_clear(lane))
                .map(|lane| &city.network.lanes[lane]);
            barriers.extend(lanes.map(|lane| (lane.path.at(BARRIER_SETBACK_M), -lane.direction())));
            if !closure.is_cleared {
                continue;
            }
            let road = &city.streets.roads[id];
            for (along_m, way) in road
                .span(STOP_LINE_M + BARRIER_SETBACK_M)
                .into_iter()
                .zip([-1.0, 1.0])
            {
                let foot = |side: f32| {
                    road.surface(along_m, side * road.class.walking_line_m()) + Vec3::Z * KERB_M
                };
                barriers.extend([-1.0, 1.0].map(|side| (foot(side), road.direction * way)));
            }
        }
        barriers
    }
}

fn is_sidewalk(walks: &Walks, id: WalkId, road: &Road) -> bool {
    let walk = &walks.walks[id];
    let (from, to) = walks.ends(walk);
    let [one, other] = [from, to].map(|end| road.locate(end.truncate()));
    let [first, last] = road.span(STOP_LINE_M);
    let middle_m = (one.x + other.x) / 2.0;
    walk.crossing.is_none()
        && [one, other]
            .iter()
            .all(|end| (end.y.abs() - road.class.walking_line_m()).abs() < OFF_LINE_M)
        && one.y * other.y > 0.0
        && (first..last).contains(&middle_m)
        && (from.midpoint(to).z - road.level(middle_m)).abs() < OFF_LEVEL_M
}

/// Numbers the nodes so that those which can reach one another share a number.
fn parts(walks: &Walks, barred: &[Option<RoadId>]) -> Vec<u32> {
    let mut parts = vec![u32::MAX; walks.nodes.len()];
    for first in 0..parts.len() {
        let mut frontier = vec![first];
        while let Some(node) = frontier.pop() {
            if parts[node] == u32::MAX {
                parts[node] = first as u32;
                let open = walks.nodes[node]
                    .exits
                    .iter()
                    .filter(|exit| barred[exit.index()].is_none());
                frontier.extend(open.map(|&exit| walks.walks[exit].to.index()));
            }
        }
    }
    parts
}

fn detour(city: &City, closed: RoadId, is_closed: impl Fn(RoadId) -> bool) -> Vec<RoadId> {
    let streets = &city.streets;
    let road = &city.streets.roads[closed];
    // A junction, with the road that led to it.
    let onward = |&(junction, _): &(JunctionId, RoadId)| {
        let arms = streets.junctions[junction]
            .arms
            .iter()
            .filter(|arm| arm.class.lanes()[arm.end] > 0 && !is_closed(arm.road));
        arms.map(|arm| {
            let road = &streets.roads[arm.road];
            let tenths_s =
                10.0 * road.length_m / road.class.speed_limit_mps(&city.recipe.parameters);
            ((road.ends[1 - arm.end], arm.road), tenths_s as u32)
        })
    };
    let way = |end: usize| {
        dijkstra(&(road.ends[end], closed), onward, |&(junction, _)| {
            junction == road.ends[1 - end]
        })
    };
    let ways = (0..2)
        .filter(|&end| road.class.lanes()[end] > 0)
        .filter_map(way);
    ways.flat_map(|(stops, _)| stops.into_iter().skip(1).map(|(_, road)| road))
        .collect()
}
