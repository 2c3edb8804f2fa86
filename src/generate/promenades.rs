//! The footways along the water's edge and out on the piers, and the paths that lead to them.

use super::parks::add_in_pieces;
use crate::city::{
    CentreLine, City, CoastKind, Footway, FootwayKind, Land, PROMENADE_WIDTH_M, Pier, RoadClass,
};
use glam::Vec2;

/// How far a person may stray from the middle of a promenade, between the lamps on the water's
/// side and the benches on the other.
const PROMENADE_ROOM_M: f32 = 1.1;
const PIER_ROOM_M: f32 = 0.9;
const LAWN_PATH_ROOM_M: f32 = 0.8;
const LAWN_PATH_SPACING_M: f32 = 130.0;

/// Adds the promenades, the paths to them and the walks on the piers, for each land that has
/// streets near its shore.
pub fn add_waterside_footways(city: &mut City) {
    for land in city.terrain.lands.clone() {
        let stretches = promenade_stretches(&land);
        let points = stretches.concat();
        let paths = lawn_paths(city, &land, &points);
        if paths.is_empty() {
            continue;
        }
        for stretch in &stretches {
            add_in_pieces(
                &mut city.footways,
                FootwayKind::Promenade,
                stretch,
                PROMENADE_ROOM_M,
            );
        }
        for ends in paths {
            city.footways.push(Footway {
                kind: FootwayKind::Path,
                line: CentreLine::new(&ends),
                room_m: LAWN_PATH_ROOM_M,
                gates: [true, false],
            });
        }
        for pier in &city.terrain.piers {
            if land.coast.distance_to_outline(pier.centre_line[0]) < 1.0 {
                add_in_pieces(
                    &mut city.footways,
                    FootwayKind::Promenade,
                    &pier_walk(pier, &points),
                    PIER_ROOM_M,
                );
            }
        }
    }
}

/// Returns the lines just inside a land's coast, along every edge that is not a verge.
fn promenade_stretches(land: &Land) -> Vec<Vec<Vec2>> {
    let centre_line = land.coast.mitred_offset(PROMENADE_WIDTH_M / 2.0);
    let mut stretches: Vec<Vec<Vec2>> = Vec::new();
    for ((start, end), &kind) in centre_line.edges().zip(&land.coast_kinds) {
        match stretches.last_mut() {
            _ if kind == CoastKind::Verge => {}
            Some(stretch) if stretch.last() == Some(&start) => stretch.push(end),
            _ => stretches.push(vec![start, end]),
        }
    }
    stretches
}

fn nearest_of(points: &[Vec2], target: Vec2) -> Option<Vec2> {
    points
        .iter()
        .copied()
        .min_by_key(|point| point.distance_squared(target).to_bits())
}

/// Returns the ends of the paths over the lawn, from where streets end on the shore drive to the
/// nearest of the `promenade`'s points.
fn lawn_paths(city: &City, land: &Land, promenade: &[Vec2]) -> Vec<[Vec2; 2]> {
    let mut paths: Vec<[Vec2; 2]> = Vec::new();
    for junction in city
        .streets
        .junctions
        .iter()
        .filter(|junction| junction.has_crossings())
    {
        let is_shore_drive = |index: usize| junction.arms[index].class == RoadClass::Shore;
        let seaward = (0..junction.arms.len())
            .find(|&index| is_shore_drive(index) && is_shore_drive(junction.next_arm(index)));
        let Some(gate) = seaward.map(|index| junction.corners[index].walking_line[0]) else {
            continue;
        };
        let is_apart = paths
            .iter()
            .all(|[other, _]| other.distance(gate) > LAWN_PATH_SPACING_M);
        if is_apart
            && land.coast.contains(gate)
            && let Some(end) = nearest_of(promenade, gate)
            && !is_lawn_path_blocked(city, [gate, end])
        {
            paths.push([gate, end]);
        }
    }
    paths
}

/// Returns a walk from the nearest of the `promenade`'s points out along a pier's centre line.
fn pier_walk(pier: &Pier, promenade: &[Vec2]) -> Vec<Vec2> {
    const MIN_STEP_M: f32 = 0.5;
    let root = pier.centre_line[0];
    // The second point stands on the promenade, so that nobody cuts the corner over the water.
    let on_promenade = root - (pier.centre_line[1] - root).normalize() * PROMENADE_WIDTH_M / 2.0;
    let mut points: Vec<Vec2> = nearest_of(promenade, root)
        .into_iter()
        .chain([on_promenade])
        .collect();
    points.extend(&pier.centre_line[1..]);
    points.dedup_by(|later, earlier| later.distance(*earlier) < MIN_STEP_M);
    points
}

/// Whether a straight path would cross a road, as one from the back of a town would, or pass close
/// to the harbour's apron or a bridge's ramp.
fn is_lawn_path_blocked(city: &City, [from, to]: [Vec2; 2]) -> bool {
    const APRON_CLEARANCE_M: f32 = 12.0;
    const BRIDGE_CLEARANCE_M: f32 = 6.0;
    let path = CentreLine::new(&[from, to]);
    path.whole()
        .steps(2.0)
        .map(|along_m| path.point_at(along_m, 0.0))
        .any(|point| {
            let is_by_apron =
                city.terrain.harbour.iter().any(|harbour| {
                    harbour.apron.bounds().distance_outside(point) < APRON_CLEARANCE_M
                });
            let is_by_bridge = city.bridges.iter().any(|bridge| {
                city.streets.roads[bridge.road]
                    .bounds()
                    .distance_outside(point)
                    < BRIDGE_CLEARANCE_M
            });
            let is_by_kerb = [-1.6, 1.6]
                .into_iter()
                .any(|left_m| city.is_asphalt(point + path.direction_at(0.0).perp() * left_m));
            is_by_apron || is_by_bridge || is_by_kerb
        })
}
