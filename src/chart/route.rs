//! The way to a waypoint: as the crow flies, on foot and by car. Times leave out red lights and queues.

use crate::base::math::KMH_PER_MPS;
use crate::base::path::nearest_on_segment;
use crate::city::{City, LaneId, TurnId, WalkNodeId};
use glam::{Vec2, Vec3};
use pathfinding::prelude::{astar, dijkstra};

#[derive(Clone, Debug)]
pub struct Route {
    pub points: Vec<Vec2>,
    pub length_m: f32,
    pub seconds: f32,
}

#[derive(Clone, Debug)]
pub struct Directions {
    pub straight: Route,
    pub walking: Option<Route>,
    pub driving: Option<Route>,
}

impl Route {
    fn at_speed(points: Vec<Vec2>, speed: f32) -> Self {
        let length_m = points
            .windows(2)
            .map(|pair| pair[0].distance(pair[1]))
            .sum();
        Self {
            points,
            length_m,
            seconds: length_m / speed,
        }
    }
}

impl Directions {
    /// The straight line is timed at the speed of the helicopter's tour.
    pub fn new(city: &City, from: Vec2, to: Vec2) -> Self {
        Self {
            straight: Route::at_speed(vec![from, to], crate::city::TOUR_MPS),
            walking: on_foot(city, from, to),
            driving: by_car(city, from, to),
        }
    }
}

fn centimetres(metres: f32) -> u32 {
    (metres * 100.0) as u32
}

/// A point of a walk, whose two ends lie between nodes.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
enum Stop {
    Start,
    Node(WalkNodeId),
    End,
}

/// Between the nearest points of the sidewalks and paths.
fn on_foot(city: &City, from: Vec2, to: Vec2) -> Option<Route> {
    let walks = &city.walks;
    let spot = |node: WalkNodeId| walks.nodes[node].position.truncate();
    let nearest = |point: Vec2| {
        let feet = walks.walks.iter().step_by(2).map(|walk| {
            (
                nearest_on_segment(point, spot(walk.from), spot(walk.to)),
                [walk.from, walk.to],
            )
        });
        feet.min_by_key(|(foot, _)| centimetres(foot.distance(point)))
    };
    let (start, exits) = nearest(from)?;
    let (end, entries) = nearest(to)?;
    let place = |stop: Stop| match stop {
        Stop::Start => start,
        Stop::Node(node) => spot(node),
        Stop::End => end,
    };
    let onward = |&stop: &Stop| {
        let (nodes, is_last): (Vec<WalkNodeId>, bool) = match stop {
            Stop::Node(node) => (
                walks.nodes[node]
                    .exits
                    .iter()
                    .map(|&exit| walks.walks[exit].to)
                    .collect(),
                entries.contains(&node),
            ),
            _ => (exits.to_vec(), exits == entries),
        };
        nodes
            .into_iter()
            .map(Stop::Node)
            .chain(is_last.then_some(Stop::End))
            .map(move |next| (next, centimetres(place(stop).distance(place(next))) + 1))
    };
    let (stops, _) = astar(
        &Stop::Start,
        onward,
        |&stop| centimetres(place(stop).distance(end)),
        |&stop| stop == Stop::End,
    )?;
    Some(Route::at_speed(
        stops.into_iter().map(place).collect(),
        city.recipe.parameters.walking_speed_kmh / KMH_PER_MPS,
    ))
}

/// The quickest way at the speed limits, from the nearest lane to the nearest road.
fn by_car(city: &City, from: Vec2, to: Vec2) -> Option<Route> {
    let lanes = &city.network.lanes;
    let turns = &city.network.turns;
    let along =
        |lane: LaneId, point: Vec2| lanes[lane].locate(point).x.clamp(0.0, lanes[lane].length_m);
    let foot = |lane: LaneId, point: Vec2| lanes[lane].path.at(along(lane, point)).truncate();
    let nearest = |point: Vec2| {
        (0..lanes.len())
            .map(LaneId::new)
            .min_by_key(|&lane| centimetres(foot(lane, point).distance(point)))
    };
    let first = nearest(from)?;
    let goal = nearest(to)?;
    let goals = city
        .network
        .road_lanes
        .iter()
        .find(|road| road.contains(&goal.0))?;
    // A state is the turn that led into a lane; from any lane, the turns of those beside it are open too.
    let lane_after = |turn: Option<TurnId>| turn.map_or(first, |turn| turns[turn].to);
    let onward = |&turn: &Option<TurnId>| {
        let lane = lane_after(turn);
        let side = move |way: usize| {
            std::iter::successors(lanes[lane].beside[way], move |&next| {
                lanes[next].beside[way]
            })
        };
        let seconds = move |next: TurnId| {
            lanes[lane].length_m / lanes[lane].speed_limit_mps
                + turns[next].length_m / turns[next].speed_limit_mps
        };
        [lane]
            .into_iter()
            .chain(side(0))
            .chain(side(1))
            .flat_map(|own| lanes[own].turn_ids())
            .map(move |next| (Some(next), (seconds(next) * 100.0) as u32))
    };
    let arrives = |&turn: &Option<TurnId>| {
        goals.contains(&lane_after(turn).0)
            && (turn.is_some() || along(first, to) >= along(first, from))
    };
    let (taken, _) = dijkstra(&None, onward, arrives)?;
    let mut points = vec![foot(first, from)];
    let mut seconds = 0.0;
    let last = lane_after(*taken.last()?);
    for turn in taken.into_iter().flatten().map(|turn| &turns[turn]) {
        seconds += points.last()?.distance(turn.path.at(0.0).truncate())
            / lanes[turn.from].speed_limit_mps
            + turn.length_m / turn.speed_limit_mps;
        points.extend(turn.path.points().map(Vec3::truncate));
    }
    seconds += points.last()?.distance(foot(last, to)) / lanes[last].speed_limit_mps;
    points.push(foot(last, to));
    Some(Route {
        seconds,
        ..Route::at_speed(points, 1.0)
    })
}
