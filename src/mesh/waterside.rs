//! Each land's shore, and the beach and the piers beyond it.

use super::builder::Mesh;
use super::ground::{LAWN, PROMENADE};
use super::paint::{Finish, Paint};
use super::parts::add_fine_railing;
use super::patches::{Detail, Material, Patch};
use super::{BeamSection, Sides};
use crate::base::polygon::Polygon;
use crate::base::polyline::distance_to_segment;
use crate::base::random::hashed_fraction;
use crate::city::DOOR_HALF_WIDTH_M;
use crate::city::{CoastKind, Land, Pier, PierKind, SEA_WALL_HEIGHT_M, SIDEWALK_LEVEL_M, Terrain};
use glam::{Vec2, Vec3};

const SAND: Paint = Finish::Sand.colored([190, 170, 134]);
const PLANKS: Paint = Finish::Planks.colored([150, 124, 96]);
/// Walls and piles run down to this height, under the water.
const UNDERWATER_Z: f32 = -1.0;

/// Adds a land's edge: its sea walls and quays, and the slopes down to the fields.
pub fn add_shore(patch: &mut Patch, land: &Land, detail: Detail) {
    for slope in land.verge_quads().iter() {
        patch[Material::Ground].add_face(slope, LAWN);
    }
    if detail > Detail::Merged {
        add_coast_walls(&mut patch[Material::Solid], land);
    }
}

/// Adds the sea walls and quays along a coast, closed off wherever one kind of edge meets another.
fn add_coast_walls(mesh: &mut Mesh, land: &Land) {
    // The coast, shifted to the foot of a battered wall, to its face, and to its back.
    let foot = land.coast.mitred_offset(-0.5);
    let face = land.coast.mitred_offset(0.0);
    let back = land.coast.mitred_offset(0.4);
    let ground_z = SIDEWALK_LEVEL_M;
    let wall_top_z = ground_z + SEA_WALL_HEIGHT_M;
    let quay_top_z = ground_z + 0.2;
    let edge_count = land.coast_kinds.len();
    for (index, &kind) in land.coast_kinds.iter().enumerate() {
        let profile: &[(&Polygon, f32)] = match kind {
            CoastKind::SeaWall => &[
                (&foot, UNDERWATER_Z),
                (&face, wall_top_z),
                (&back, wall_top_z),
                (&back, ground_z),
            ],
            CoastKind::Quay => &[
                (&face, UNDERWATER_Z),
                (&face, quay_top_z),
                (&back, quay_top_z),
                (&back, ground_z),
            ],
            CoastKind::Open => &[(&face, UNDERWATER_Z), (&face, ground_z)],
            CoastKind::Verge => continue,
        };
        let section_at = |corner: usize| -> Vec<Vec3> {
            profile
                .iter()
                .map(|&(outline, z)| outline.vertices[corner].extend(z))
                .collect()
        };
        let next = (index + 1) % edge_count;
        let previous = (index + edge_count - 1) % edge_count;
        let start = section_at(index);
        let end = section_at(next);
        for point in 1..profile.len() {
            let corners = [start[point - 1], end[point - 1], end[point], start[point]];
            mesh.add_face(&corners, Paint::GRANITE);
        }
        if land.coast_kinds[next] != kind {
            mesh.add_back_face(&end, Paint::GRANITE);
        }
        if land.coast_kinds[previous] != kind {
            mesh.add_face(&start, Paint::GRANITE);
        }
    }
}

/// Adds the beach, as two triangles of sand for each of its slopes.
pub fn add_beach(mesh: &mut Mesh, terrain: &Terrain) {
    for [a, b, c, d] in terrain.beach.surface_quads() {
        mesh.add_face(&[a, b, c], SAND);
        mesh.add_face(&[a, c, d], SAND);
    }
}

/// Adds a pier's deck and what holds it up: a stone bank for a breakwater, and otherwise piles. A
/// ferry's pier also has a waiting hall.
pub fn add_pier_massing(patch: &mut Patch, pier: &Pier) {
    let is_breakwater = pier.kind == PierKind::Breakwater;
    let deck_z = SIDEWALK_LEVEL_M;
    let deck_paint = if is_breakwater { PROMENADE } else { PLANKS };
    patch[Material::Ground].add_horizontal_face_with_holes(&pier.outline, &[], deck_z, deck_paint);

    let mesh = &mut patch[Material::Solid];
    if is_breakwater {
        let bank = [[4.5, UNDERWATER_Z], [0.6, deck_z - 0.9], [0.0, deck_z]];
        mesh.add_moulding(&pier.outline, &bank, Paint::GRANITE.shaded(0.8));
    } else {
        add_edge_beam_and_piles(mesh, &pier.outline);
    }
    if pier.kind == PierKind::Ferry {
        let root = pier.centre_line[0];
        let tip = pier.centre_line[pier.centre_line.len() - 1];
        add_waiting_hall(mesh, root.lerp(tip, 0.55), (tip - root).normalize());
    }
}

/// Adds the timber under the edge of a wooden pier's deck.
fn add_edge_beam_and_piles(mesh: &mut Mesh, deck: &Polygon) {
    const PILE_SPACING_M: f32 = 7.0;
    const PILE_RADIUS_M: f32 = 0.28;
    let deck_z = SIDEWALK_LEVEL_M;
    let underside_z = deck_z - 0.55;
    let edge_beam = [[-0.6, underside_z], [0.0, underside_z], [0.0, deck_z]];
    mesh.add_moulding(deck, &edge_beam, Paint::TIMBER.shaded(0.7));
    for pile in points_along_seaward_edges(&deck.mitred_offset(0.4), PILE_SPACING_M) {
        let foot = pile.extend(UNDERWATER_Z);
        let head = pile.extend(deck_z - 0.3);
        mesh.add_tube(
            foot,
            head,
            PILE_RADIUS_M,
            Sides(5),
            Paint::TIMBER.shaded(0.5),
        );
    }
}

/// Adds a pitched roof on posts, open on all sides, that runs seawards from `start`.
fn add_waiting_hall(mesh: &mut Mesh, start: Vec2, seaward: Vec2) {
    const POST_PAINT: Paint = Finish::Matte.colored([228, 224, 212]);
    const POSTS_PER_SIDE: u32 = 5;
    const POST_SPACING_M: f32 = 6.5;
    const MIDDLE_X: f32 = 13.0;
    const ROOF_LENGTH_M: f32 = 28.0;
    mesh.set_frame(start.extend(SIDEWALK_LEVEL_M), seaward);
    for side in [-1.0, 1.0] {
        let eaves = [MIDDLE_X, side * 6.2, 3.7];
        let ridge = [MIDDLE_X, 0.0, 6.0];
        let slope = BeamSection::new(ROOF_LENGTH_M, 0.2);
        mesh.add_beam(eaves, ridge, slope, Paint::COPPER);
        for post in 0..POSTS_PER_SIDE {
            let foot = Vec3::new(post as f32 * POST_SPACING_M, side * 5.0, 0.0);
            mesh.add_tube(foot, foot.with_z(4.1), 0.14, Sides(6), POST_PAINT);
        }
    }
    mesh.reset_frame();
}

/// Returns points about `spacing_m` apart on every edge of a pier's outline but the last, which
/// lies on the coast.
fn points_along_seaward_edges(
    outline: &Polygon,
    spacing_m: f32,
) -> impl Iterator<Item = Vec2> + '_ {
    let seaward_edges = outline.edges().take(outline.vertices.len() - 1);
    seaward_edges.flat_map(move |(from, to)| {
        let count = (from.distance(to) / spacing_m).ceil();
        (0..count as u32).map(move |step| from.lerp(to, step as f32 / count))
    })
}

/// Adds a pier's railings, and two rows of boulders at a breakwater's foot.
pub fn add_pier_parts(mesh: &mut Mesh, pier: &Pier) {
    for (from, to) in pier.railed_edges() {
        let inward = (to - from).normalize().perp() * 0.1;
        let line = [from, to].map(|end| (end + inward).extend(SIDEWALK_LEVEL_M));
        let gate = Some(pier.ferry_gate()).filter(|gate| {
            pier.kind == PierKind::Ferry && distance_to_segment(gate.truncate(), from, to) < 0.5
        });
        match gate.map(|gate| gate + inward.extend(0.0)) {
            Some(gate) => line.into_iter().for_each(|end| {
                add_fine_railing(mesh, &[end, gate.move_towards(end, DOOR_HALF_WIDTH_M)])
            }),
            None => add_fine_railing(mesh, &line),
        }
    }
    if pier.kind == PierKind::Breakwater {
        for (out_m, z) in [(1.9, 1.3), (3.7, 0.1)] {
            add_boulder_row(mesh, &pier.outline, out_m, z);
        }
    }
}

/// Adds a row of randomly tilted blocks at height `z`, `out_m` outside a breakwater's outline.
fn add_boulder_row(mesh: &mut Mesh, breakwater: &Polygon, out_m: f32, z: f32) {
    const SPACING_M: f32 = 2.1;
    let row = breakwater.mitred_offset(-out_m);
    // Each row numbers its boulders from a different start, so that the rows differ.
    let first_boulder = (1000.0 * out_m) as u32;
    for (position, boulder) in points_along_seaward_edges(&row, SPACING_M).zip(first_boulder..) {
        let random = |trait_index: u32| hashed_fraction(boulder, trait_index);
        let tilt = Vec3::new(random(0) - 0.5, random(1) - 0.5, random(2) - 0.2);
        let half_axis = tilt.normalize_or(Vec3::Z) * (0.6 + 0.4 * random(3));
        let section = BeamSection::new(1.3 + random(4), 1.1 + 0.6 * random(5));
        let paint = Paint::GRANITE.shaded(0.55 + 0.4 * random(6));
        let centre = position.extend(z);
        mesh.add_beam(centre - half_axis, centre + half_axis, section, paint);
    }
}
