//! The walks along the water's edge and out on the piers, and the paths that lead to them.

use super::context::CityContext;
use crate::base::polygon::Rect;
use crate::city::{
    CoastKind, Land, PROMENADE_WIDTH_M, Pier, Road, RoadClass, SIDEWALK_LEVEL_M, Streets, Terrain,
    WalkNetwork, WalkNodeId,
};
use glam::Vec2;

/// How far a person may stray from the middle of a promenade, between the lamps on the water's
/// side and the benches on the other.
const PROMENADE_ROOM_M: f32 = 1.1;
const PIER_ROOM_M: f32 = 0.9;

/// Adds the promenades, the paths to them and the walks on the piers. `shore_corners` are the nodes
/// of the outer sidewalks that lie opposite the end of a street.
pub fn add_waterside_walks(
    context: &CityContext,
    streets: &Streets,
    terrain: &mut Terrain,
    shore_corners: &[WalkNodeId],
    walks: &mut WalkNetwork,
) {
    let mut builder = PromenadeBuilder {
        context,
        walks,
        promenade_nodes: Vec::new(),
    };
    for land in &terrain.lands {
        builder.add_promenade(land);
    }
    builder.add_lawn_paths(streets, terrain, shore_corners);
    for pier in &terrain.piers {
        builder.add_pier_walk(pier);
    }
}

struct PromenadeBuilder<'a> {
    context: &'a CityContext<'a>,
    walks: &'a mut WalkNetwork,
    /// The nodes of every land's promenade.
    promenade_nodes: Vec<WalkNodeId>,
}

impl PromenadeBuilder<'_> {
    /// Joins two nodes by a walk whose appeal follows the land value at `point`.
    fn connect(&mut self, from: WalkNodeId, to: WalkNodeId, point: Vec2) {
        let attractiveness =
            self.context.activity_factor(point) * (0.1 + 0.5 * self.context.land_value(point));
        self.walks.connect(from, to, None, attractiveness);
    }

    fn position_xy(&self, node: WalkNodeId) -> Vec2 {
        self.walks.nodes[node].position.truncate()
    }

    /// Returns the first of the promenades' nodes whose position has the least `distance`.
    fn nearest_promenade_node<D: Ord>(&self, distance: impl Fn(Vec2) -> D) -> WalkNodeId {
        let nodes = self.promenade_nodes.iter().copied();
        nodes
            .min_by_key(|&node| distance(self.position_xy(node)))
            .expect("every land has a promenade")
    }

    /// Adds a walk just inside a land's coast, along every edge that is not a verge.
    fn add_promenade(&mut self, land: &Land) {
        let centre_line = land.coast.mitred_offset(PROMENADE_WIDTH_M / 2.0).vertices;
        let count = land.coast_kinds.len();
        let is_walked = |edge: usize| land.coast_kinds[edge % count] != CoastKind::Verge;
        let add_node_if_walked = |vertex: usize| {
            let ends_a_walk = is_walked(vertex) || is_walked(vertex + count - 1);
            ends_a_walk.then(|| {
                self.walks.add_node(
                    centre_line[vertex].extend(SIDEWALK_LEVEL_M),
                    PROMENADE_ROOM_M,
                )
            })
        };
        let nodes: Vec<Option<WalkNodeId>> = (0..count).map(add_node_if_walked).collect();
        for edge in (0..count).filter(|&edge| is_walked(edge)) {
            if let (Some(from), Some(to)) = (nodes[edge], nodes[(edge + 1) % count]) {
                self.connect(from, to, centre_line[edge]);
            }
        }
        self.promenade_nodes.extend(nodes.into_iter().flatten());
    }

    /// Adds a path over the lawn from the end of every other street to the nearest promenade,
    /// unless something is in its way.
    fn add_lawn_paths(
        &mut self,
        streets: &Streets,
        terrain: &mut Terrain,
        shore_corners: &[WalkNodeId],
    ) {
        let bridge_roads = streets
            .roads
            .iter()
            .filter(|road| road.class == RoadClass::Bridge);
        let bridges: Vec<Rect> = bridge_roads.map(Road::bounds).collect();
        let apron = terrain.harbour.apron.bounds();
        for &corner in shore_corners {
            let from = self.position_xy(corner);
            let row = (from.y / self.context.parameters.street_pitch_m).round() as i32;
            if row % 2 != 0 {
                continue;
            }
            let Some(land) = terrain
                .lands
                .iter_mut()
                .find(|land| land.coast.contains(from))
            else {
                continue;
            };
            let node =
                self.nearest_promenade_node(|position| position.distance_squared(from) as u64);
            let path = [from, self.position_xy(node)];
            if !is_lawn_path_blocked(path, land, apron, &bridges) {
                self.connect(corner, node, from);
                land.paths.push(path);
            }
        }
    }

    /// Adds a walk from the promenade out along a pier's centre line.
    fn add_pier_walk(&mut self, pier: &Pier) {
        const MIN_STEP_M: f32 = 0.5;
        let root = pier.centre_line[0];
        let decimetres_from_root = |position: Vec2| (position.distance(root) * 10.0) as u32;
        let mut previous = self.nearest_promenade_node(decimetres_from_root);
        // The first node stands on the promenade, so that nobody cuts the corner over the water.
        let seaward = (pier.centre_line[1] - root).normalize();
        let on_promenade = root - seaward * PROMENADE_WIDTH_M / 2.0;
        for &point in [on_promenade].iter().chain(&pier.centre_line[1..]) {
            if self.position_xy(previous).distance(point) > MIN_STEP_M {
                let node = self
                    .walks
                    .add_node(point.extend(SIDEWALK_LEVEL_M), PIER_ROOM_M);
                self.connect(previous, node, point);
                previous = node;
            }
        }
    }
}

/// Whether a straight path would cross the land's streets, as one from the back of a town would,
/// or pass close to the harbour's apron or a bridge's ramp.
fn is_lawn_path_blocked([from, to]: [Vec2; 2], land: &Land, apron: Rect, bridges: &[Rect]) -> bool {
    const STEPS: u32 = 10;
    const APRON_CLEARANCE_M: f32 = 12.0;
    const BRIDGE_CLEARANCE_M: f32 = 6.0;
    let mut samples = (1..STEPS).map(|step| from.lerp(to, step as f32 / STEPS as f32));
    samples.any(|point| {
        let is_by_apron = apron.distance_outside(point) < APRON_CLEARANCE_M;
        let is_by_bridge = bridges
            .iter()
            .any(|bridge| bridge.distance_outside(point) < BRIDGE_CLEARANCE_M);
        is_by_apron || is_by_bridge || land.shore_kerb.contains(point)
    })
}
