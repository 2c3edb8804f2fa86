//! Each land's rim, and the beach and the piers beyond it.

use super::builder::Mesh;
use super::ground::{LAWN, PAVING, kerbstones};
use super::paint::{Finish, Paint};
use super::parts::railing;
use super::patches::{Detail, Material, Patch};
use crate::base::polygon::Polygon;
use crate::base::random::hashed_unit;
use crate::city::{Edge, Land, PROMENADE_M, Pier, PierKind, SEA_WALL_M, SIDEWALK_LEVEL_M, Terrain};
use glam::{Vec2, Vec3};

const PROMENADE: Paint = Finish::Paving.of([178, 160, 138]);
const APRON: Paint = Finish::Paving.of([138, 136, 130]);
const SAND: Paint = Finish::Sand.of([190, 170, 134]);
const PLANKS: Paint = Finish::Planks.of([150, 124, 96]);

/// From the shore drive's kerb outwards: sidewalk, lawn, promenade and wall.
pub fn rim(patch: &mut Patch, terrain: &Terrain, land: &Land, detail: Detail) {
    let lawn_edge = land.coast.mitred(PROMENADE_M);
    let level = SIDEWALK_LEVEL_M;
    let apron = if land.coast.contains(terrain.harbour.apron.centroid()) {
        terrain.harbour.apron.clone()
    } else {
        Polygon::default()
    };
    let ground = &mut patch[Material::Ground];
    ground.sheet(&land.shore_sidewalk, &[&land.shore_kerb], level, PAVING);
    // A hole must not touch the outline around it.
    ground.sheet(
        &lawn_edge,
        &[&land.shore_sidewalk, &apron.inset(0.02)],
        level,
        LAWN,
    );
    // A little large and a little high, so that no seam opens around it.
    if !apron.0.is_empty() {
        ground.lid(&apron.mitred(-0.06), level + 0.004, APRON);
    }
    for (((a, b), (c, d)), &edge) in land.coast.edges().zip(lawn_edge.edges()).zip(&land.edges) {
        ground.face(
            &[a, b, d, c].map(|point| point.extend(level)),
            if edge == Edge::Verge { LAWN } else { PROMENADE },
        );
    }
    land.verges()
        .iter()
        .for_each(|slope| ground.face(slope, LAWN));
    for &[from, to] in &land.paths {
        let left = (to - from).normalize().perp() * 1.4;
        ground.lid(
            &Polygon(vec![from - left, to - left, to + left, from + left]),
            level + 0.012,
            PROMENADE,
        );
    }
    if detail > Detail::Merged {
        kerbstones(&mut patch[Material::Solid], &land.shore_kerb, -1.0);
        coast_wall(&mut patch[Material::Solid], land);
    }
}

/// Sea walls and quays, closed off wherever one kind of edge meets another.
fn coast_wall(solid: &mut Mesh, land: &Land) {
    let level = SIDEWALK_LEVEL_M;
    let top = SIDEWALK_LEVEL_M + SEA_WALL_M;
    let rings = [-0.5, 0.0, 0.4].map(|inward_m| land.coast.mitred(inward_m));
    for (index, &edge) in land.edges.iter().enumerate() {
        // Each point is one of the rings, and a height.
        let profile: &[(usize, f32)] = match edge {
            Edge::SeaWall => &[(0, -1.0), (1, top), (2, top), (2, level)],
            Edge::Quay => &[(1, -1.0), (1, level + 0.2), (2, level + 0.2), (2, level)],
            Edge::Open => &[(1, -1.0), (1, level)],
            Edge::Verge => continue,
        };
        let section = |corner: usize| -> Vec<Vec3> {
            profile
                .iter()
                .map(|&(ring, z)| rings[ring].0[corner % land.edges.len()].extend(z))
                .collect()
        };
        let start = section(index);
        let end = section(index + 1);
        for piece in 1..profile.len() {
            solid.face(
                &[start[piece - 1], end[piece - 1], end[piece], start[piece]],
                Paint::GRANITE,
            );
        }
        let differs = |offset: usize| land.edges[(index + offset) % land.edges.len()] != edge;
        if differs(1) {
            solid.back_face(&end, Paint::GRANITE);
        }
        if differs(land.edges.len() - 1) {
            solid.face(&start, Paint::GRANITE);
        }
    }
}

pub fn beach(mesh: &mut Mesh, terrain: &Terrain) {
    for [a, b, c, d] in terrain.beach.slopes() {
        mesh.face(&[a, b, c], SAND);
        mesh.face(&[a, c, d], SAND);
    }
}

pub fn pier(patch: &mut Patch, pier: &Pier) {
    let outline = &pier.outline;
    let level = SIDEWALK_LEVEL_M;
    let is_stone = pier.kind == PierKind::Breakwater;
    patch[Material::Ground].sheet(
        outline,
        &[],
        level,
        if is_stone { PROMENADE } else { PLANKS },
    );
    let mesh = &mut patch[Material::Solid];
    if is_stone {
        return mesh.moulding(
            outline,
            &[[4.5, -1.0], [0.6, level - 0.9], [0.0, level]],
            Paint::GRANITE.shaded(0.8),
        );
    }
    mesh.moulding(
        outline,
        &[[-0.6, level - 0.55], [0.0, level - 0.55], [0.0, level]],
        Paint::TIMBER.shaded(0.7),
    );
    for pile in along_edges(&outline.mitred(0.4), 7.0) {
        mesh.tube(
            pile.extend(-1.0),
            pile.extend(level - 0.3),
            [0.28; 2],
            5,
            Paint::TIMBER.shaded(0.5),
        );
    }
    if pier.kind == PierKind::Ferry {
        let root = pier.spine[0];
        let end = pier.spine[pier.spine.len() - 1];
        waiting_hall(mesh, root.lerp(end, 0.55), (end - root).normalize());
    }
}

/// A roof on posts, open on all sides.
fn waiting_hall(mesh: &mut Mesh, start: Vec2, seaward: Vec2) {
    mesh.stand_at(start.extend(SIDEWALK_LEVEL_M), seaward);
    for side in [-1.0, 1.0] {
        mesh.beam(
            [13.0, side * 6.2, 3.7],
            [13.0, 0.0, 6.0],
            [28.0, 0.2],
            Paint::COPPER,
        );
        for x in (0..5).map(|post| post as f32 * 6.5) {
            mesh.tube(
                [x, side * 5.0, 0.0],
                [x, side * 5.0, 4.1],
                [0.14; 2],
                6,
                Finish::Matte.of([228, 224, 212]),
            );
        }
    }
    mesh.stand_at_origin();
}

/// Points about `pitch_m` apart on every edge but the last, which lies on the coast.
fn along_edges(outline: &Polygon, pitch_m: f32) -> impl Iterator<Item = Vec2> + '_ {
    outline
        .edges()
        .take(outline.0.len() - 1)
        .flat_map(move |(a, b)| {
            let count = (a.distance(b) / pitch_m).ceil();
            (0..count as u32).map(move |step| a.lerp(b, step as f32 / count))
        })
}

/// Railings, and the boulders at a breakwater's foot.
pub fn pier_parts(mesh: &mut Mesh, pier: &Pier) {
    for (a, b) in pier.railed_edges() {
        let inward = (b - a).normalize().perp() * 0.1;
        railing(
            mesh,
            &[a, b].map(|end| (end + inward).extend(SIDEWALK_LEVEL_M)),
        );
    }
    for (out_m, level) in [(1.9, 1.3), (3.7, 0.1)]
        .into_iter()
        .filter(|_| pier.kind == PierKind::Breakwater)
    {
        for (spot, rock) in
            along_edges(&pier.outline.mitred(-out_m), 2.1).zip((1000.0 * out_m) as u32..)
        {
            let unit = |question: u32| hashed_unit(rock, question);
            let lean = Vec3::new(unit(0) - 0.5, unit(1) - 0.5, unit(2) - 0.2).normalize_or(Vec3::Z)
                * (0.6 + 0.4 * unit(3));
            let centre = spot.extend(level);
            mesh.beam(
                centre - lean,
                centre + lean,
                [1.3 + unit(4), 1.1 + 0.6 * unit(5)],
                Paint::GRANITE.shaded(0.55 + 0.4 * unit(6)),
            );
        }
    }
}
