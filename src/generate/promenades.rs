//! The walks along the water's edge and out on the piers, and the paths that lead to them.

use super::Site;
use crate::base::polygon::Rect;
use crate::city::{Edge, Land, PROMENADE_M, Road, RoadClass, SIDEWALK_LEVEL_M, Streets, Terrain, WalkNodeId, Walks};
use glam::Vec2;

/// Between the lamps on the water's side and the benches on the other.
const ROOM_M: f32 = 1.1;
const PATH_ROOM_M: f32 = 0.9;

/// `shore_corners` are the nodes of the outer sidewalks that lie opposite the end of a street.
pub fn lay_out(site: &Site, streets: &Streets, terrain: &mut Terrain, shore_corners: &[WalkNodeId], walks: &mut Walks) {
    let appeal = |point: Vec2| site.bustle(point) * (0.1 + 0.5 * site.land_value(point));
    let mut promenade: Vec<WalkNodeId> = Vec::new();
    for Land { coast, edges, .. } in &terrain.lands {
        let (line, count) = (coast.mitred(PROMENADE_M / 2.0), edges.len());
        let is_walked = |edge: usize| edges[edge % count] != Edge::Verge;
        let mut add = |corner: usize| walks.add_node(line.0[corner].extend(SIDEWALK_LEVEL_M), ROOM_M);
        let nodes: Vec<Option<WalkNodeId>> = (0..count)
            .map(|corner| (is_walked(corner) || is_walked(corner + count - 1)).then(|| add(corner)))
            .collect();
        for edge in (0..count).filter(|&edge| is_walked(edge)) {
            if let (Some(from), Some(to)) = (nodes[edge], nodes[(edge + 1) % count]) {
                walks.connect(from, to, None, appeal(line.0[edge]));
            }
        }
        promenade.extend(nodes.into_iter().flatten());
    }
    let ramps: Vec<Rect> =
        streets.roads.iter().filter(|road| road.class == RoadClass::Bridge).map(Road::bounds).collect();
    let flat = |walks: &Walks, node: WalkNodeId| walks.nodes[node].position.truncate();
    for &corner in shore_corners {
        let from = flat(walks, corner);
        let is_due = (from.y / site.parameters.street_pitch_m).round() as i32 % 2 == 0;
        let Some(land) = terrain.lands.iter_mut().find(|land| is_due && land.coast.contains(from)) else { continue };
        let nearest = promenade.iter().copied().min_by_key(|&node| flat(walks, node).distance_squared(from) as u64);
        let node = nearest.expect("every land has a promenade");
        let to = flat(walks, node);
        // None leads from the back of a town, across the harbour, or through a bridge's ramp.
        let is_blocked = (1..10).map(|step| from.lerp(to, step as f32 / 10.0)).any(|point| {
            land.shore_kerb.contains(point)
                || terrain.harbour.apron.bounds().depth(point) > -12.0
                || ramps.iter().any(|ramp| ramp.depth(point) > -6.0)
        });
        if !is_blocked {
            walks.connect(corner, node, None, appeal(from));
            land.paths.push([from, to]);
        }
    }
    for pier in &terrain.piers {
        let nearest = |&node: &WalkNodeId| (flat(walks, node).distance(pier.spine[0]) * 10.0) as u32;
        let mut last = promenade.iter().copied().min_by_key(nearest).expect("every land has a promenade");
        // The first node stands on the promenade, so that nobody cuts the corner over the water.
        let landward = pier.spine[0] - (pier.spine[1] - pier.spine[0]).normalize() * PROMENADE_M / 2.0;
        for &point in [landward].iter().chain(&pier.spine[1..]) {
            if flat(walks, last).distance(point) > 0.5 {
                let next = walks.add_node(point.extend(SIDEWALK_LEVEL_M), PATH_ROOM_M);
                walks.connect(std::mem::replace(&mut last, next), next, None, appeal(point));
            }
        }
    }
}
