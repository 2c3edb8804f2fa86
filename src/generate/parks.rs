//! A park's relief, lake and paths. The paths join the sidewalk graph.

use super::context::CityContext;
use crate::base::math::pow;
use crate::base::noise::FractalNoise;
use crate::base::polygon::{Polygon, Rect};
use crate::city::{Block, BlockUse, Park, WalkNetwork, WalkNodeId};
use glam::Vec2;
use std::f32::consts::TAU;

const PATH_STEP_M: f32 = 6.0;
/// A straight walk between two nodes strays no further than this from the rolling ground.
const MAX_PATH_SAG_M: f32 = 0.3;
const GATE_SPACING_M: f32 = 190.0;
const PATH_APPEAL: f32 = 0.4;
const PATH_ROOM_M: f32 = Park::PATH_HALF_WIDTH_M - 0.6;
/// Paths keep this far from the lake's middle, where its shore is at 1.
const MIN_LAKE_DISTANCE: f32 = 1.1;

/// Returns a park for each block of that use, and adds its paths to `walks`.
pub fn lay_out_parks(
    context: &CityContext,
    blocks: &[Block],
    walks: &mut WalkNetwork,
) -> Vec<Park> {
    let mut parks = Vec::new();
    for block in blocks.iter().filter(|block| block.usage == BlockUse::Park) {
        let mut park = shape_park(context, block.interior.bounds(), parks.len());
        park.outer_loop = sample_closed_curve(|direction| outer_circuit_point(&park, direction));
        park.lake_loop = sample_closed_curve(|direction| lake_circuit_point(&park, direction));
        park.approach_paths = add_paths(&park, walks);
        parks.push(park);
    }
    parks
}

/// Returns a park with hills, woods and a lake a little south of its middle, but no paths.
fn shape_park(context: &CityContext, bounds: Rect, number: usize) -> Park {
    /// A park that is narrower than this has lower hills.
    const FULL_RELIEF_WIDTH_M: f32 = 480.0;
    let parameters = context.parameters;
    let mut rng = context.stream("park plan").rng(number as u64);
    let lake_offset_share = Vec2::new(rng.between(-0.03, 0.03), rng.between(-0.13, -0.03));
    let lake_radii_share = Vec2::new(rng.between(0.15, 0.18), rng.between(0.09, 0.12));
    let water_factor = (0.6 + 0.4 * parameters.water).min(1.15);
    let width_factor = (bounds.size().min_element() / FULL_RELIEF_WIDTH_M).min(1.0);
    Park {
        name: context.place_name("Park", number as i32),
        bounds,
        relief_noise: FractalNoise::new(&context.stream("park relief"), 260.0, 2),
        hill_height_m: 9.0 * parameters.hills * width_factor,
        wood_noise: FractalNoise::new(&context.stream("woods"), 210.0, 3),
        lake_centre: bounds.centre() + bounds.size() * lake_offset_share,
        lake_radii: bounds.size() * lake_radii_share * water_factor,
        outer_loop: Polygon::default(),
        lake_loop: Polygon::default(),
        approach_paths: Vec::new(),
    }
}

/// Returns the point of the path round the park in a direction from its middle. The path is a
/// superellipse, like a rounded rectangle, whose east and west sides wander.
fn outer_circuit_point(park: &Park, direction: Vec2) -> Vec2 {
    const EXPONENT: f32 = 3.5;
    const RADII_SHARE: Vec2 = Vec2::new(0.38, 0.42);
    let size = park.bounds.size();
    let norm = pow(
        pow(direction.x.abs(), EXPONENT) + pow(direction.y.abs(), EXPONENT),
        1.0 / EXPONENT,
    );
    let offset = direction / norm * size * RADII_SHARE;
    let wander = Vec2::X * direction.x * size.x * 0.07 * park.wood_noise.sample(offset * 0.6);
    park.bounds.centre() + offset + wander
}

/// Returns the point of the path round the lake in a direction from its middle, a few metres back
/// from the water.
fn lake_circuit_point(park: &Park, direction: Vec2) -> Vec2 {
    const SETBACK_M: f32 = 4.0;
    let on_ellipse = direction * park.lake_radii;
    let beyond_shore =
        on_ellipse * MIN_LAKE_DISTANCE / park.relative_lake_distance(park.lake_centre + on_ellipse);
    park.lake_centre + beyond_shore + direction * SETBACK_M
}

/// Returns evenly spaced points along a closed curve, which gives a point for each direction.
fn sample_closed_curve(point_towards: impl Fn(Vec2) -> Vec2) -> Polygon {
    const SAMPLES: usize = 3000;
    let mut points: Vec<Vec2> = Vec::new();
    for sample in 0..SAMPLES {
        let point = point_towards(Vec2::from_angle(TAU * sample as f32 / SAMPLES as f32));
        let is_clear_of_first =
            sample < SAMPLES / 2 || points[0].distance(point) > PATH_STEP_M / 2.0;
        let is_step_from_last = points
            .last()
            .is_none_or(|last| last.distance(point) >= PATH_STEP_M);
        if is_clear_of_first && is_step_from_last {
            points.push(point);
        }
    }
    Polygon { vertices: points }
}

/// Adds the two circuits to `walks`, and straight approaches to the outer one from the gates and
/// from four points of the lake's. Returns the ends of each approach.
fn add_paths(park: &Park, walks: &mut WalkNetwork) -> Vec<[Vec2; 2]> {
    let gates = choose_gates(park, walks);
    let [outer_nodes, lake_nodes]: [Vec<WalkNodeId>; 2] = park.loop_paths().map(|circuit| {
        circuit
            .vertices
            .iter()
            .map(|&point| add_path_node(park, walks, point))
            .collect()
    });
    for nodes in [&outer_nodes, &lake_nodes] {
        for (&from, &to) in nodes.iter().zip(nodes.iter().cycle().skip(1)) {
            connect_along_ground(park, walks, from, to);
        }
    }
    let lake_exits = lake_nodes
        .iter()
        .copied()
        .step_by(lake_nodes.len().div_ceil(4));
    let starts = gates.into_iter().chain(lake_exits);
    starts
        .filter_map(|start| add_approach(park, walks, start, &outer_nodes))
        .collect()
}

/// Returns sidewalk nodes around a park that are well apart and well away from its corners.
fn choose_gates(park: &Park, walks: &WalkNetwork) -> Vec<WalkNodeId> {
    let mut gates: Vec<WalkNodeId> = Vec::new();
    for (index, node) in walks.nodes.iter().enumerate() {
        let point = node.position.truncate();
        let off_centre_share = (point - park.bounds.centre()).abs() / park.bounds.size();
        let is_on_edge = park.bounds.distance_outside(point) < 5.0;
        let is_away_from_corners = off_centre_share.min_element() < 0.32;
        let is_apart = gates
            .iter()
            .all(|&gate| walks.nodes[gate].position.distance(node.position) > GATE_SPACING_M);
        if is_on_edge && is_away_from_corners && is_apart {
            gates.push(WalkNodeId::new(index));
        }
    }
    gates
}

/// Adds a straight path from `start` to the nearest node of the outer circuit, and returns its
/// ends. In a wide park that node may lie across the lake, and then there is no path.
fn add_approach(
    park: &Park,
    walks: &mut WalkNetwork,
    start: WalkNodeId,
    outer_nodes: &[WalkNodeId],
) -> Option<[Vec2; 2]> {
    let position_xy = |node: WalkNodeId| walks.nodes[node].position.truncate();
    let from = position_xy(start);
    let distance_m = |node: WalkNodeId| position_xy(node).distance(from);
    let end = outer_nodes
        .iter()
        .copied()
        .min_by(|&a, &b| distance_m(a).total_cmp(&distance_m(b)))
        .expect("a circuit has nodes");
    let to = position_xy(end);
    let steps = (from.distance(to) / PATH_STEP_M).ceil() as usize;
    let probes = 4 * steps;
    let crosses_lake = (1..probes).any(|probe| {
        park.relative_lake_distance(from.lerp(to, probe as f32 / probes as f32)) < MIN_LAKE_DISTANCE
    });
    if crosses_lake {
        return None;
    }
    let mut previous = start;
    for step in 1..=steps {
        let node = if step == steps {
            end
        } else {
            add_path_node(park, walks, from.lerp(to, step as f32 / steps as f32))
        };
        connect_along_ground(park, walks, previous, node);
        previous = node;
    }
    Some([from, to])
}

fn add_path_node(park: &Park, walks: &mut WalkNetwork, point: Vec2) -> WalkNodeId {
    walks.add_node(point.extend(park.height_at(point)), PATH_ROOM_M)
}

/// Joins two nodes. Over a sharp crest or hollow, the walk is halved until it keeps to the ground.
fn connect_along_ground(park: &Park, walks: &mut WalkNetwork, from: WalkNodeId, to: WalkNodeId) {
    let [start, end] = [from, to].map(|node| walks.nodes[node].position);
    let middle = start.midpoint(end);
    let on_ground = middle.with_z(park.height_at(middle.truncate()));
    let leaves_ground = on_ground.distance(middle) > MAX_PATH_SAG_M;
    let can_be_halved = start.truncate().distance(end.truncate()) > 1.0;
    if leaves_ground && can_be_halved {
        let between = walks.add_node(on_ground, PATH_ROOM_M);
        connect_along_ground(park, walks, from, between);
        connect_along_ground(park, walks, between, to);
    } else {
        walks.connect(from, to, None, PATH_APPEAL);
    }
}
