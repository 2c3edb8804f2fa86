//! The walks along the water's edge and out on the piers, and the paths that lead to them.

use super::Site;
use crate::base::polygon::Rect;
use crate::city::{
    Edge, Land, PROMENADE_M, Pier, Road, RoadClass, SIDEWALK_LEVEL_M, Streets, Terrain, WalkNodeId,
    Walks,
};
use glam::Vec2;

/// Between the lamps on the water's side and the benches on the other.
const ROOM_M: f32 = 1.1;
const PATH_ROOM_M: f32 = 0.9;

/// `shore_corners` are the nodes of the outer sidewalks that lie opposite the end of a street.
pub fn lay_out(
    site: &Site,
    streets: &Streets,
    terrain: &mut Terrain,
    shore_corners: &[WalkNodeId],
    walks: &mut Walks,
) {
    let promenade = along_coasts(site, &terrain.lands, walks);
    over_lawns(site, streets, terrain, shore_corners, &promenade, walks);
    on_piers(site, &terrain.piers, &promenade, walks);
}

fn appeal(site: &Site, point: Vec2) -> f32 {
    site.bustle(point) * (0.1 + 0.5 * site.land_value(point))
}

fn flat(walks: &Walks, node: WalkNodeId) -> Vec2 {
    walks.nodes[node].position.truncate()
}

/// Returns the nodes of every land's promenade.
fn along_coasts(site: &Site, lands: &[Land], walks: &mut Walks) -> Vec<WalkNodeId> {
    let mut promenade: Vec<WalkNodeId> = Vec::new();
    for Land { coast, edges, .. } in lands {
        let line = coast.mitred(PROMENADE_M / 2.0);
        let count = edges.len();
        let is_walked = |edge: usize| edges[edge % count] != Edge::Verge;
        let mut add =
            |corner: usize| walks.add_node(line.0[corner].extend(SIDEWALK_LEVEL_M), ROOM_M);
        let nodes: Vec<Option<WalkNodeId>> = (0..count)
            .map(|corner| (is_walked(corner) || is_walked(corner + count - 1)).then(|| add(corner)))
            .collect();
        for edge in (0..count).filter(|&edge| is_walked(edge)) {
            if let (Some(from), Some(to)) = (nodes[edge], nodes[(edge + 1) % count]) {
                walks.connect(from, to, None, appeal(site, line.0[edge]));
            }
        }
        promenade.extend(nodes.into_iter().flatten());
    }
    promenade
}

/// A path from the end of every other street to the promenade.
fn over_lawns(
    site: &Site,
    streets: &Streets,
    terrain: &mut Terrain,
    shore_corners: &[WalkNodeId],
    promenade: &[WalkNodeId],
    walks: &mut Walks,
) {
    let ramps: Vec<Rect> = streets
        .roads
        .iter()
        .filter(|road| road.class == RoadClass::Bridge)
        .map(Road::bounds)
        .collect();
    for &corner in shore_corners {
        let from = flat(walks, corner);
        let is_due = (from.y / site.parameters.street_pitch_m).round() as i32 % 2 == 0;
        let Some(land) = terrain
            .lands
            .iter_mut()
            .find(|land| is_due && land.coast.contains(from))
        else {
            continue;
        };
        let nearest = promenade
            .iter()
            .copied()
            .min_by_key(|&node| flat(walks, node).distance_squared(from) as u64);
        let node = nearest.expect("every land has a promenade");
        let to = flat(walks, node);
        // None leads from the back of a town, across the harbour, or through a bridge's ramp.
        let is_blocked = (1..10)
            .map(|step| from.lerp(to, step as f32 / 10.0))
            .any(|point| {
                land.shore_kerb.contains(point)
                    || terrain.harbour.apron.bounds().depth(point) > -12.0
                    || ramps.iter().any(|ramp| ramp.depth(point) > -6.0)
            });
        if !is_blocked {
            walks.connect(corner, node, None, appeal(site, from));
            land.paths.push([from, to]);
        }
    }
}

fn on_piers(site: &Site, piers: &[Pier], promenade: &[WalkNodeId], walks: &mut Walks) {
    for pier in piers {
        let nearest =
            |&node: &WalkNodeId| (flat(walks, node).distance(pier.spine[0]) * 10.0) as u32;
        let mut last = promenade
            .iter()
            .copied()
            .min_by_key(nearest)
            .expect("every land has a promenade");
        // The first node stands on the promenade, so that nobody cuts the corner over the water.
        let landward =
            pier.spine[0] - (pier.spine[1] - pier.spine[0]).normalize() * PROMENADE_M / 2.0;
        for &point in [landward].iter().chain(&pier.spine[1..]) {
            if flat(walks, last).distance(point) > 0.5 {
                let next = walks.add_node(point.extend(SIDEWALK_LEVEL_M), PATH_ROOM_M);
                walks.connect(
                    std::mem::replace(&mut last, next),
                    next,
                    None,
                    appeal(site, point),
                );
            }
        }
    }
}
