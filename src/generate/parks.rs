//! A park's relief, lake and paths. The paths join the sidewalk graph.

use super::Site;
use crate::base::math::pow;
use crate::base::noise::Field;
use crate::base::polygon::Polygon;
use crate::city::{Block, BlockUse, Park, WalkNodeId, Walks};
use glam::Vec2;

const PATH_STEP_M: f32 = 6.0;
/// A straight stride between two nodes strays no further than this from the rolling ground.
const PATH_SAG_M: f32 = 0.3;
const GATE_SPACING_M: f32 = 190.0;
const PATH_APPEAL: f32 = 0.4;
const PATH_ROOM_M: f32 = Park::PATH_HALF_WIDTH_M - 0.6;

pub fn lay_out(site: &Site, blocks: &[Block], walks: &mut Walks) -> Vec<Park> {
    let park = |(index, block): (usize, &Block)| {
        let bounds = block.interior.bounds();
        let mut rng = site.stream("park plan").rng(index as u64);
        let woods = Field::new(&site.stream("woods"), 210.0, 3);
        let mut park = Park {
            name: site.name("Park", index as i32),
            bounds,
            relief: Field::new(&site.stream("park relief"), 260.0, 2),
            lake_centre: bounds.centre()
                + bounds.size() * Vec2::new(rng.between(-0.03, 0.03), rng.between(-0.13, -0.03)),
            lake_radii: bounds.size()
                * Vec2::new(rng.between(0.15, 0.18), rng.between(0.09, 0.12))
                * (0.6 + 0.4 * site.parameters.water).min(1.15),
            relief_m: 9.0 * site.parameters.hills * (bounds.size().min_element() / 480.0).min(1.0),
            circuits: Default::default(),
            woods,
            approaches: Vec::new(),
        };
        park.circuits = [
            circuit(|ray| around_park(&park, ray)),
            circuit(|ray| around_lake(&park, ray)),
        ];
        add_paths(&mut park, walks);
        park
    };
    blocks
        .iter()
        .filter(|block| block.usage == BlockUse::Park)
        .enumerate()
        .map(park)
        .collect()
}

/// A wandering rounded rectangle.
fn around_park(park: &Park, ray: Vec2) -> Vec2 {
    let spoke = ray / pow(pow(ray.x.abs(), 3.5) + pow(ray.y.abs(), 3.5), 1.0 / 3.5)
        * park.bounds.size()
        * Vec2::new(0.38, 0.42);
    park.bounds.centre()
        + spoke
        + Vec2::X * ray.x * park.bounds.size().x * 0.07 * park.woods.at(spoke * 0.6)
}

/// A few metres back from the water.
fn around_lake(park: &Park, ray: Vec2) -> Vec2 {
    let spoke = ray * park.lake_radii;
    park.lake_centre + spoke * 1.1 / park.lake_distance(park.lake_centre + spoke) + ray * 4.0
}

/// Even steps along a closed curve, which gives a point for each direction.
fn circuit(curve: impl Fn(Vec2) -> Vec2) -> Polygon {
    const SAMPLES: usize = 3000;
    let mut points: Vec<Vec2> = Vec::new();
    for sample in 0..SAMPLES {
        let point = curve(Vec2::from_angle(
            std::f32::consts::TAU * sample as f32 / SAMPLES as f32,
        ));
        let clear_of_start = sample < SAMPLES / 2 || points[0].distance(point) > PATH_STEP_M / 2.0;
        if clear_of_start
            && points
                .last()
                .is_none_or(|last| last.distance(point) >= PATH_STEP_M)
        {
            points.push(point);
        }
    }
    Polygon(points)
}

/// Over a sharp crest or hollow, it is halved until it keeps to the ground.
fn join(park: &Park, walks: &mut Walks, from: WalkNodeId, to: WalkNodeId) {
    let [start, end] = [from, to].map(|node| walks.nodes[node].position);
    let middle = start.midpoint(end);
    let on_ground = middle.with_z(park.height(middle.truncate()));
    if on_ground.distance(middle) > PATH_SAG_M && start.truncate().distance(end.truncate()) > 1.0 {
        let between = walks.add_node(on_ground, PATH_ROOM_M);
        join(park, walks, from, between);
        join(park, walks, between, to);
    } else {
        walks.connect(from, to, None, PATH_APPEAL);
    }
}

/// Sidewalk nodes opposite a street's end, well apart and well away from the park's corners.
fn gates(park: &Park, walks: &Walks) -> Vec<WalkNodeId> {
    let mut gates: Vec<WalkNodeId> = Vec::new();
    for (index, node) in walks.nodes.iter().enumerate() {
        let point = node.position.truncate();
        let off_centre = (point - park.bounds.centre()).abs() / park.bounds.size();
        let is_new = gates
            .iter()
            .all(|&gate| walks.nodes[gate].position.distance(node.position) > GATE_SPACING_M);
        if park.bounds.depth(point) > -5.0 && off_centre.min_element() < 0.32 && is_new {
            gates.push(WalkNodeId::new(index));
        }
    }
    gates
}

fn add_paths(park: &mut Park, walks: &mut Walks) {
    let gates = gates(park, walks);
    let add_node = |walks: &mut Walks, point: Vec2| {
        walks.add_node(point.extend(park.height(point)), PATH_ROOM_M)
    };
    let circuits: [Vec<WalkNodeId>; 2] = park.circuits.each_ref().map(|circuit| {
        circuit
            .0
            .iter()
            .map(|&point| add_node(walks, point))
            .collect()
    });
    for (&a, &b) in circuits
        .iter()
        .flat_map(|circuit| circuit.iter().zip(circuit.iter().cycle().skip(1)))
    {
        join(park, walks, a, b);
    }
    let mut approaches = Vec::new();
    let from_lake = circuits[1]
        .iter()
        .copied()
        .step_by(circuits[1].len().div_ceil(4));
    for gate in gates.into_iter().chain(from_lake) {
        let from = walks.nodes[gate].position.truncate();
        let stops = park.circuits[0].0.iter().zip(&circuits[0]);
        let (&to, &junction) = stops
            .min_by(|a, b| a.0.distance(from).total_cmp(&b.0.distance(from)))
            .expect("a circuit has nodes");
        let steps = (from.distance(to) / PATH_STEP_M).ceil() as usize;
        // In a wide park the nearest point of the circuit may lie across the lake.
        if (1..4 * steps)
            .any(|step| park.lake_distance(from.lerp(to, step as f32 / (4 * steps) as f32)) < 1.1)
        {
            continue;
        }
        let mut last = gate;
        for step in 1..=steps {
            let next = if step == steps {
                junction
            } else {
                add_node(walks, from.lerp(to, step as f32 / steps as f32))
            };
            join(park, walks, std::mem::replace(&mut last, next), next);
        }
        approaches.push([from, to]);
    }
    park.approaches = approaches;
}
