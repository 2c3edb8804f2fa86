//! The walks along footways, and their gates on to the sidewalks.

use super::CityContext;
use super::walks::needed_points;
use crate::base::polygon::Rect;
use crate::city::{City, CityFeature, Footway, FootwayId, FootwayKind, WalkId, WalkNodeId};
use glam::{Vec2, Vec3};

/// A gate joins a sidewalk's node that is no further off than this.
const MAX_GATE_M: f32 = 9.0;
/// The ground under a footway is looked at this often, and this often on hills.
const GROUND_STEP_M: f32 = 3.0;
const HILL_STEP_M: f32 = 1.0;
const PARK_PATH_APPEAL: f32 = 0.22;

/// Derives the walks of some footways, in place of those that they had.
pub fn derive_footways(city: &mut City, footways: &[FootwayId]) {
    let mut touched: Vec<WalkNodeId> = Vec::new();
    for &id in footways {
        let owned = std::mem::take(&mut city.ownership.footways[id.index()]);
        touched.extend(
            owned
                .walks
                .clone()
                .map(|walk| city.walks.walks[WalkId(walk)].from),
        );
        city.walks.disconnect(owned.walks);
    }
    // A footway's nodes are its own or another's, so each goes with its last walk.
    for node in touched {
        if city.walks.nodes[node].exits.is_empty() {
            city.walks.nodes.remove(node.index());
        }
    }
    for &id in footways {
        if city.footways.is_live(id.index()) {
            let first_walk = city.walks.walks.slot_count() as u32;
            add_footway(city, id);
            city.ownership.footways[id.index()].walks =
                first_walk..city.walks.walks.slot_count() as u32;
        }
    }
}

fn add_footway(city: &mut City, id: FootwayId) {
    let footway = city.footways[id].clone();
    let points: Vec<Vec2> = footway.line.points().collect();
    let last = points.len() - 1;
    let mut previous: Option<WalkNodeId> = None;
    for (index, &point) in points.iter().enumerate() {
        let is_gate = (index == 0 && footway.gates[0]) || (index == last && footway.gates[1]);
        let on_sidewalk = if is_gate {
            nearest_sidewalk_node(city, point)
        } else {
            None
        };
        let node = on_sidewalk
            .or_else(|| shared_node(city, point))
            .unwrap_or_else(|| {
                let room_m = room_at_m(city, point);
                city.walks.add_node(city.on_pavement(point), room_m)
            });
        if let Some(previous) = previous.filter(|&previous| previous != node) {
            connect_along_ground(city, &footway, [previous, node]);
        }
        previous = Some(node);
    }
}

/// The nodes at both ends of the walks of the features near a point that `owns_them` accepts.
fn nodes_near(
    city: &City,
    point: Vec2,
    radius_m: f32,
    owns_them: fn(&CityFeature) -> bool,
) -> impl Iterator<Item = WalkNodeId> {
    let features = city.street_features_in(Rect::from_centre(point, Vec2::splat(radius_m)));
    let owned = features
        .into_iter()
        .filter(owns_them)
        .filter_map(|feature| city.ownership.of(feature));
    owned
        .flat_map(|owned| owned.walks.clone())
        .map(|walk| city.walks.walks[WalkId(walk)].from)
}

fn is_footway(feature: &CityFeature) -> bool {
    matches!(feature, CityFeature::Footway(_))
}

fn nearest_sidewalk_node(city: &City, gate: Vec2) -> Option<WalkNodeId> {
    const MAX_STEP_M: f32 = 1.5;
    let gate = city.on_pavement(gate);
    let offset = |node: WalkNodeId| city.walks.nodes[node].position - gate;
    let is_in_reach = |&node: &WalkNodeId| {
        offset(node).truncate().length() < MAX_GATE_M && offset(node).z.abs() < MAX_STEP_M
    };
    // Ties are broken by position, since ids depend on the order of derivation.
    let remoteness = |&node: &WalkNodeId| {
        [offset(node).length(), offset(node).x, offset(node).y].map(f32::to_bits)
    };
    nodes_near(city, gate.truncate(), MAX_GATE_M, |feature| {
        !is_footway(feature)
    })
    .filter(is_in_reach)
    .min_by_key(remoteness)
}

/// The node that another footway has at this very point.
fn shared_node(city: &City, point: Vec2) -> Option<WalkNodeId> {
    nodes_near(city, point, 0.0, is_footway)
        .find(|&node| city.walks.nodes[node].position.truncate() == point)
}

/// The least room of the footways that meet at a point.
fn room_at_m(city: &City, point: Vec2) -> f32 {
    let near = city
        .footways_in(Rect::from_centre(point, Vec2::ZERO))
        .map(|id| &city.footways[id]);
    let meeting = near.filter(|footway| footway.line.points().any(|other| other == point));
    meeting
        .map(|footway| footway.room_m)
        .fold(f32::INFINITY, f32::min)
}

/// Joins two nodes, through as many more as it takes to keep to the ground.
fn connect_along_ground(city: &mut City, footway: &Footway, [from, to]: [WalkNodeId; 2]) {
    let [start, end] = [from, to].map(|node| city.walks.nodes[node].position.truncate());
    let context = CityContext::of(city);
    let attractiveness = match footway.kind {
        FootwayKind::ParkPath => PARK_PATH_APPEAL,
        FootwayKind::Promenade | FootwayKind::Path => {
            context.activity_factor(start) * (0.1 + 0.5 * context.land_value(start))
        }
    };
    let surface = city.surface_in(Rect::from_corners(start, end));
    let step_m = if surface.is_flat() {
        GROUND_STEP_M
    } else {
        HILL_STEP_M
    };
    let steps = (start.distance(end) / step_m).ceil().max(1.0);
    let on_ground = |step: u32| {
        let point = start.lerp(end, step as f32 / steps);
        point.extend(surface.level_at(point))
    };
    let line: Vec<Vec3> = (0..=steps as u32).map(on_ground).collect();
    let mut previous = from;
    for index in needed_points(&line) {
        let node = city.walks.add_node(line[index], footway.room_m);
        city.walks.connect(previous, node, None, attractiveness);
        previous = node;
    }
    city.walks.connect(previous, to, None, attractiveness);
}
