//! Routes to a waypoint: in a straight line, on foot and by car. Their times leave out red lights
//! and queues.

use crate::base::math::KMH_PER_MPS;
use crate::base::polyline::nearest_on_segment;
use crate::city::{City, LaneId, LaneSide, TOUR_SPEED_MPS, TurnId, WalkNodeId};
use glam::{Vec2, Vec3};
use pathfinding::prelude::{astar, dijkstra};

#[derive(Clone, Debug)]
pub struct WaypointRoute {
    pub points: Vec<Vec2>,
    pub length_m: f32,
    pub seconds: f32,
}

/// The routes between two points, by each way of travel that has one.
#[derive(Clone, Debug)]
pub struct Directions {
    pub straight: WaypointRoute,
    pub walking: Option<WaypointRoute>,
    pub driving: Option<WaypointRoute>,
}

impl WaypointRoute {
    pub(super) fn taking(points: Vec<Vec2>, seconds: f32) -> Self {
        Self {
            length_m: polyline_length_m(&points),
            points,
            seconds,
        }
    }

    fn at_constant_speed(points: Vec<Vec2>, speed_mps: f32) -> Self {
        let length_m = polyline_length_m(&points);
        Self {
            points,
            length_m,
            seconds: length_m / speed_mps,
        }
    }
}

impl Directions {
    /// The straight line is timed at the speed of the helicopter's tour.
    pub fn new(city: &City, from: Vec2, to: Vec2) -> Self {
        Self {
            straight: WaypointRoute::at_constant_speed(vec![from, to], TOUR_SPEED_MPS),
            walking: walking_route(city, from, to),
            driving: driving_route(city, from, to),
        }
    }
}

fn polyline_length_m(points: &[Vec2]) -> f32 {
    points
        .windows(2)
        .map(|pair| pair[0].distance(pair[1]))
        .sum()
}

/// The distance between two points as an integer, which can be ordered.
fn distance_cm(from: Vec2, to: Vec2) -> u32 {
    (from.distance(to) * 100.0) as u32
}

/// A vertex of the search for a walk. The walk's two ends lie between the network's nodes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum WalkVertex {
    Start,
    Node(WalkNodeId),
    End,
}

/// A point on an edge of the network of sidewalks and paths.
struct SidewalkPoint {
    position: Vec2,
    /// The nodes at the two ends of its edge.
    edge: [WalkNodeId; 2],
}

/// The network of sidewalks and paths, with the two ends of one walk joined to it.
struct WalkGraph<'a> {
    city: &'a City,
    start: SidewalkPoint,
    end: SidewalkPoint,
}

impl WalkGraph<'_> {
    fn position(&self, vertex: WalkVertex) -> Vec2 {
        match vertex {
            WalkVertex::Start => self.start.position,
            WalkVertex::Node(node) => node_position(self.city, node),
            WalkVertex::End => self.end.position,
        }
    }

    /// The vertices that are one edge away from `vertex`.
    fn neighbours(&self, vertex: WalkVertex) -> Vec<WalkVertex> {
        let network = &self.city.walks;
        let mut neighbours = Vec::new();
        let is_beside_end = if let WalkVertex::Node(node) = vertex {
            let exits = network.nodes[node].exits.iter();
            neighbours.extend(exits.map(|&exit| WalkVertex::Node(network.walks[exit].to)));
            self.end.edge.contains(&node)
        } else {
            neighbours.extend(self.start.edge.map(WalkVertex::Node));
            self.start.edge == self.end.edge
        };
        if is_beside_end {
            neighbours.push(WalkVertex::End);
        }
        neighbours
    }
}

fn node_position(city: &City, node: WalkNodeId) -> Vec2 {
    city.walks.nodes[node].position.truncate()
}

/// The nearest point on any sidewalk or path, or None if the city has none.
fn nearest_sidewalk_point(city: &City, point: Vec2) -> Option<SidewalkPoint> {
    // Each edge is listed twice in a row, once for each direction.
    let edges = city.walks.walks.iter().step_by(2);
    let nearest_on_each = edges.map(|walk| {
        let from = node_position(city, walk.from);
        let to = node_position(city, walk.to);
        SidewalkPoint {
            position: nearest_on_segment(point, from, to),
            edge: [walk.from, walk.to],
        }
    });
    nearest_on_each.min_by_key(|nearest| distance_cm(nearest.position, point))
}

/// The shortest walk between the points of the sidewalks and paths that are nearest to `from` and
/// to `to`.
fn walking_route(city: &City, from: Vec2, to: Vec2) -> Option<WaypointRoute> {
    let graph = &WalkGraph {
        city,
        start: nearest_sidewalk_point(city, from)?,
        end: nearest_sidewalk_point(city, to)?,
    };
    let apart_cm = |a: WalkVertex, b: WalkVertex| distance_cm(graph.position(a), graph.position(b));
    let successors = |&vertex: &WalkVertex| {
        let neighbours = graph.neighbours(vertex).into_iter();
        neighbours.map(move |next| (next, apart_cm(vertex, next) + 1))
    };
    let heuristic = |&vertex: &WalkVertex| apart_cm(vertex, WalkVertex::End);
    let is_goal = |&vertex: &WalkVertex| vertex == WalkVertex::End;
    let (path, _cost) = astar(&WalkVertex::Start, successors, heuristic, is_goal)?;

    let points = path.into_iter().map(|vertex| graph.position(vertex));
    let speed_mps = city.recipe.parameters.walking_speed_kmh / KMH_PER_MPS;
    Some(WaypointRoute::at_constant_speed(
        points.collect(),
        speed_mps,
    ))
}

/// How far along a lane its nearest point to `point` is.
fn distance_along_lane_m(city: &City, lane: LaneId, point: Vec2) -> f32 {
    let lane = &city.network.lanes[lane];
    lane.offset_of(point).along_m.clamp(0.0, lane.length_m)
}

fn nearest_point_on_lane(city: &City, lane: LaneId, point: Vec2) -> Vec2 {
    let along_m = distance_along_lane_m(city, lane, point);
    city.network.lanes[lane].path.point_at(along_m).truncate()
}

fn nearest_lane(city: &City, point: Vec2) -> Option<LaneId> {
    city.network
        .lanes
        .ids()
        .min_by_key(|&lane| distance_cm(nearest_point_on_lane(city, lane, point), point))
}

/// The turns out of a lane and out of all those beside it that run the same way. Each comes with
/// the time to drive the lane and the turn at their speed limits, in hundredths of a second.
fn onward_turns(city: &City, lane: LaneId) -> impl Iterator<Item = (TurnId, u32)> {
    let lanes = &city.network.lanes;
    let turns = &city.network.turns;
    let lanes_to_the = move |side: LaneSide| {
        std::iter::successors(lanes[lane].neighbours[side], move |&next| {
            lanes[next].neighbours[side]
        })
    };
    let lane_s = lanes[lane].length_m / lanes[lane].speed_limit_mps;
    std::iter::once(lane)
        .chain(lanes_to_the(LaneSide::Right))
        .chain(lanes_to_the(LaneSide::Left))
        .flat_map(move |parallel| lanes[parallel].turn_ids())
        .map(move |turn| {
            let turn_s = turns[turn].length_m / turns[turn].speed_limit_mps;
            (turn, ((lane_s + turn_s) * 100.0) as u32)
        })
}

/// The quickest drive at the speed limits, from the lane nearest to `from` to any lane of the
/// road nearest to `to`.
fn driving_route(city: &City, from: Vec2, to: Vec2) -> Option<WaypointRoute> {
    let network = &city.network;
    let first_lane = nearest_lane(city, from)?;
    let goal_lane = nearest_lane(city, to)?;
    let goal_lanes = network
        .road_lanes
        .iter()
        .find(|lanes| lanes.contains(&goal_lane.0))?;
    let is_goal_ahead = distance_along_lane_m(city, first_lane, to)
        >= distance_along_lane_m(city, first_lane, from);

    // A state of the search is the turn that led into a lane, or None for the first lane.
    let lane_after = |turn: Option<TurnId>| turn.map_or(first_lane, |turn| network.turns[turn].to);
    let successors = |&turn: &Option<TurnId>| {
        onward_turns(city, lane_after(turn)).map(|(next, cost)| (Some(next), cost))
    };
    let is_goal = |&turn: &Option<TurnId>| {
        let is_on_goal_road = goal_lanes.contains(&lane_after(turn).0);
        is_on_goal_road && (turn.is_some() || is_goal_ahead)
    };
    let (states, _cost) = dijkstra(&None, successors, is_goal)?;
    let turns: Vec<TurnId> = states.into_iter().flatten().collect();
    route_through_turns(city, first_lane, &turns, from, to)
}

/// The drive that starts on `first_lane` beside `from`, takes `turns` and ends beside `to`, timed
/// at the speed limits.
fn route_through_turns(
    city: &City,
    first_lane: LaneId,
    turns: &[TurnId],
    from: Vec2,
    to: Vec2,
) -> Option<WaypointRoute> {
    let lanes = &city.network.lanes;
    let mut points = vec![nearest_point_on_lane(city, first_lane, from)];
    let mut seconds = 0.0;
    let mut last_lane = first_lane;
    for &turn in turns {
        let turn = &city.network.turns[turn];
        let approach_m = points.last()?.distance(turn.path.point_at(0.0).truncate());
        let approach_s = approach_m / lanes[turn.from].speed_limit_mps;
        seconds += approach_s + turn.length_m / turn.speed_limit_mps;
        points.extend(turn.path.points().map(Vec3::truncate));
        last_lane = turn.to;
    }
    let end = nearest_point_on_lane(city, last_lane, to);
    seconds += points.last()?.distance(end) / lanes[last_lane].speed_limit_mps;
    points.push(end);
    Some(WaypointRoute {
        length_m: polyline_length_m(&points),
        points,
        seconds,
    })
}
