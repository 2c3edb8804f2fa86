//! What grows out of a park's lawn: tufts of grass, flowers and reeds.

use super::lod::ModelLod;
use crate::base::random::{Rng, Seed};
use crate::mesh::{Finish, Mesh, Motion, Paint, Sides};
use glam::{Vec2, Vec3};
use std::f32::consts::TAU;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Undergrowth {
    Grass,
    Flowers,
    Reeds,
    Rock,
}

impl Undergrowth {
    pub const ALL: [Self; 4] = [Self::Grass, Self::Flowers, Self::Reeds, Self::Rock];
}

/// Adds a patch about a metre across. Its leaves take the instance's colour.
pub fn add_undergrowth(mesh: &mut Mesh, kind: Undergrowth, lod: ModelLod) {
    const PETALS: [[u8; 3]; 3] = [[240, 238, 226], [240, 200, 50], [160, 130, 210]];
    const CATTAIL: Paint = Finish::Matte.colored([84, 56, 34]);
    let rng = &mut Seed::from_text("undergrowth")
        .stream("blades")
        .rng(kind as u64);
    let (tufts, height_m) = match kind {
        Undergrowth::Rock => return add_rock(mesh, rng),
        Undergrowth::Grass => (if lod.is_near() { 30 } else { 14 }, 0.11),
        Undergrowth::Flowers => (9, 0.17),
        Undergrowth::Reeds => (10, 1.3),
    };
    let blades = match lod {
        ModelLod::Close | ModelLod::Near => 6,
        ModelLod::Middle => 3,
        ModelLod::Far => 1,
    };
    for tuft in 0..tufts {
        let rng = &mut Seed::from_text("undergrowth").stream("tufts").rng(tuft);
        let root =
            (Vec2::from_angle(2.4 * tuft as f32) * 0.7 * (tuft as f32 / tufts as f32).sqrt())
                .extend(-0.01);
        let top = root + Vec3::Z * height_m * rng.between(0.6, 1.3);
        for _ in 0..blades {
            add_blade(mesh, root, top.z, rng);
        }
        mesh.pen.flags = Motion::Swaying as u8;
        if kind == Undergrowth::Flowers && !lod.is_far() {
            let petals = Finish::Matte.colored(PETALS[tuft as usize % PETALS.len()]);
            mesh.add_ellipsoid(top, [0.025, 0.025, 0.012], Sides(4), petals);
        } else if kind == Undergrowth::Reeds && lod.is_near() && tuft % 2 == 0 {
            mesh.add_tube(root, top, 0.005, Sides(3), CATTAIL);
            mesh.add_ellipsoid(top, [0.016, 0.016, 0.1], Sides(4), CATTAIL);
        }
    }
}

/// Adds both sides of a blade that leans outwards. It is lit nearly as the lawn is, and darker at
/// its root.
fn add_blade(mesh: &mut Mesh, root: Vec3, height_m: f32, rng: &mut Rng) {
    let outward = Vec2::from_angle(rng.between(0.0, TAU));
    let across = (outward.perp() * (0.006 + 0.01 * height_m)).extend(0.0);
    let foot = root + (outward * 0.03).extend(0.0);
    let lean_m = rng.between(0.2, 1.0) * 0.3 * height_m.sqrt();
    let tip = foot + (outward * lean_m).extend(height_m * rng.between(0.6, 1.0));
    let paint = Finish::Tinted
        .colored([255; 3])
        .shaded(rng.between(0.8, 1.0));
    mesh.pen.flags = Motion::Swaying as u8;
    for ends in [
        [foot - across, foot + across],
        [foot + across, foot - across],
    ] {
        let facing = (ends[1] - ends[0]).cross(tip - ends[0]).normalize();
        let normal = (Vec3::Z + 0.6 * facing.with_z(0.0))
            .normalize()
            .lerp(facing, (-facing.z).max(0.0))
            .normalize();
        let vertices = [(ends[0], 0.88), (ends[1], 0.88), (tip, 1.0)].map(|(point, shade)| {
            mesh.add_vertex(point, normal, paint.shaded(shade), mesh.pen.data)
        });
        mesh.indices.extend(vertices);
    }
}

/// Adds a boulder with flat faces, half sunk in the ground.
fn add_rock(mesh: &mut Mesh, rng: &mut Rng) {
    const STONE: Paint = Finish::Rough.colored([128, 124, 114]);
    const CORNERS: usize = 7;
    let rings = [(0.62, -0.15), (0.55, 0.2), (0.28, 0.42)].map(|(radius_m, z)| {
        std::array::from_fn::<Vec3, CORNERS, _>(|corner| {
            let outward = Vec2::from_angle(TAU * corner as f32 / CORNERS as f32);
            (outward * radius_m * rng.between(0.7, 1.2)).extend(z * rng.between(0.8, 1.2))
        })
    });
    for corner in 0..CORNERS {
        let next = (corner + 1) % CORNERS;
        for pair in rings.windows(2) {
            mesh.add_face(&[pair[0][corner], pair[0][next], pair[1][next]], STONE);
            mesh.add_face(&[pair[0][corner], pair[1][next], pair[1][corner]], STONE);
        }
        mesh.add_face(&[rings[2][corner], rings[2][next], Vec3::Z * 0.5], STONE);
    }
}
