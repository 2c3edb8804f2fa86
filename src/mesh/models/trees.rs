//! Broadleaf trees and conifers: a trunk, and cards cut to sprays of leaves.

use crate::base::random::{Rng, Seed};
use crate::mesh::builder::SQUARE;
use crate::mesh::{Finish, Material, Mesh, Motion, Patch};
use glam::{Vec2, Vec3, Vec4};
use std::f32::consts::TAU;

pub const TREE_SHAPES: u32 = 3;
/// For each shape, the height of the crown's middle, and its radius across and upwards.
const CROWNS: [[f32; 3]; TREE_SHAPES as usize] =
    [[6.1, 3.3, 2.9], [6.9, 2.5, 3.7], [5.7, 3.7, 2.4]];
const FORK_M: f32 = 2.9;
const BOUGHS: u32 = 13;
/// In radians. A spiral with this step spreads things evenly.
const GOLDEN_ANGLE: f32 = 2.4;

fn any_direction(rng: &mut Rng) -> Vec3 {
    Vec3::new(rng.normal(), rng.normal(), rng.normal()).normalize_or(Vec3::Z)
}

pub fn tree(patch: &mut Patch, shape: u32, level: usize) {
    let [height, across, upwards] = CROWNS[shape as usize];
    let centre = Vec3::Z * height;
    let radii = Vec3::new(across, across, upwards);
    let bark = Finish::Rough.of([88, 74, 60]);
    if level == 2 {
        patch[Material::Solid].ellipsoid(
            centre - Vec3::Z * 0.4,
            radii * 1.08,
            5,
            Finish::Foliage.of([205; 3]),
        );
        return;
    }
    let sides = [7, 3][level];
    patch[Material::Solid].lathe(
        Vec3::ZERO,
        &[
            [0.26, -0.2],
            [0.18, 0.4],
            [0.15, FORK_M],
            [0.04, height + 1.0],
        ],
        sides,
        bark,
    );
    if level == 0 {
        patch[Material::Solid].lathe(
            Vec3::ZERO,
            &[[0.78, -0.1], [0.74, 0.035], [0.0, 0.06]],
            8,
            Finish::Rough.of([62, 50, 40]),
        );
    }
    for bough in 0..BOUGHS {
        // The same boughs at every level, so that a tree keeps its outline as it nears.
        let rng = &mut Seed::from_text("tree")
            .stream("boughs")
            .rng_at(shape.into(), bough.into());
        let rise = -0.6 + 1.55 * bough as f32 / (BOUGHS - 1) as f32;
        let way = (Vec2::from_angle(bough as f32 * GOLDEN_ANGLE) * (1.0 - rise * rise).sqrt())
            .extend(rise);
        let tip = centre + way * radii * rng.between(0.58, 0.82);
        let root = Vec3::Z * (FORK_M + (tip.z - FORK_M) * 0.3);
        let elbow = root.lerp(tip, 0.55) + any_direction(rng) * 0.25 - Vec3::Z * 0.2;
        let wood = &mut patch[Material::Solid];
        if level == 0 {
            wood.tube(root, elbow, [0.08, 0.05], 4, bark);
            wood.tube(elbow, tip, [0.05, 0.02], 3, bark);
        } else if bough % 2 == 0 {
            wood.tube(root, tip, [0.08, 0.02], 3, bark);
        }
        let (cards, half_m) = [(17, 0.72), (5, 1.3)][level];
        for card in 0..cards {
            let middle = tip + any_direction(rng) * rng.between(0.3, 1.85 - half_m * 0.8);
            if level == 0 && card % 3 == 0 {
                patch[Material::Solid].tube(elbow.lerp(tip, 0.6), middle, [0.025, 0.008], 3, bark);
            }
            spray(
                &mut patch[Material::Leaves],
                middle,
                half_m,
                (middle - centre) / radii,
                rng,
            );
        }
    }
}

/// One card, lit as if it were the surface of the crown. Its data is its place in the leaf mask,
/// and how thin the crown must get before it falls.
fn spray(mesh: &mut Mesh, middle: Vec3, half_m: f32, outward: Vec3, rng: &mut Rng) {
    let facing = (any_direction(rng) + outward.normalize() * 0.7).normalize();
    let (u, v) = facing.any_orthonormal_pair();
    let turn = Vec2::from_angle(rng.between(0.0, TAU));
    // Leaves deep in the crown see less of the sky.
    let paint = Finish::Foliage
        .of([255; 3])
        .shaded((0.5 + 0.45 * outward.length()).min(1.0) * rng.between(0.86, 1.0));
    let fall = rng.unit();
    mesh.pen.flags = Motion::Swaying as u8;
    let corners = SQUARE.map(|corner| {
        let offset = (u * turn.rotate(corner).x + v * turn.rotate(corner).y) * half_m;
        let normal = (outward + offset * 0.25 + facing * 0.3 + Vec3::Z * 0.35).normalize();
        mesh.vertex(
            middle + offset,
            normal,
            paint,
            Vec4::new(0.5 + corner.x / 2.0, 0.5 + corner.y / 2.0, fall, 0.0),
        )
    });
    mesh.quad(corners);
}

/// A square picture of a spray of leaves: for each texel, its coverage and its leaf's brightness.
pub fn leaf_mask(size: u32) -> Vec<[u8; 2]> {
    const LEAVES: u32 = 62;
    const HALF_LENGTH: f32 = 0.135;
    let rng = &mut Seed::from_text("tree").stream("leaves").rng(0);
    let leaf = |index: u32| {
        let angle = index as f32 * GOLDEN_ANGLE;
        let middle = Vec2::from_angle(angle)
            * ((index as f32 + 0.5) / LEAVES as f32).sqrt()
            * rng.between(0.72, 0.86);
        (
            middle,
            Vec2::from_angle(-angle + rng.between(-0.9, 0.9)),
            rng.between(130.0, 255.0) as u8,
        )
    };
    let leaves: Vec<(Vec2, Vec2, u8)> = (0..LEAVES).map(leaf).collect();
    let texel = |index: u32| {
        let point = (Vec2::new((index % size) as f32, (index / size) as f32) + 0.5) / size as f32
            * 2.0
            - 1.0;
        let covers = |(middle, unturn, _): &&(Vec2, Vec2, u8)| {
            let local = unturn.rotate(point - *middle) / HALF_LENGTH;
            local.y.abs() < 0.55 * (1.0 - local.x * local.x)
        };
        leaves
            .iter()
            .find(covers)
            .map_or([0, 190], |&(_, _, brightness)| [255, brightness])
    };
    (0..size * size).map(texel).collect()
}

/// Tiers of drooping sprays, around a dark core that keeps the sky from showing through.
pub fn conifer(patch: &mut Patch, level: usize) {
    const HEIGHT_M: f32 = 10.0;
    let core = [
        [0.0, 1.4],
        [if level == 2 { 2.6 } else { 1.5 }, 1.3],
        [0.0, HEIGHT_M],
    ];
    patch[Material::Solid].lathe(
        Vec3::ZERO,
        &core,
        5,
        Finish::Foliage.of([if level == 2 { 205 } else { 120 }; 3]),
    );
    patch[Material::Solid].tube(
        Vec3::NEG_Z * 0.2,
        Vec3::Z * 1.5,
        [0.2, 0.16],
        [6, 3, 3][level],
        Finish::Rough.of([88, 66, 52]),
    );
    let (cards, half_m) = [(170, 0.62), (50, 1.1), (0, 0.0)][level];
    let rng = &mut Seed::from_text("tree").stream("needles").rng(0);
    for card in 0..cards {
        let down = ((card as f32 + 0.5) / cards as f32).sqrt();
        let way = Vec2::from_angle(card as f32 * GOLDEN_ANGLE);
        let middle =
            (way * 2.2 * down * rng.between(0.75, 1.05)).extend(HEIGHT_M - 0.3 - 8.0 * down);
        spray(
            &mut patch[Material::Leaves],
            middle,
            half_m * (0.45 + 0.6 * down),
            way.extend(0.3) * 0.85,
            rng,
        );
    }
}
