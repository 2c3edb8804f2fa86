//! What the player sees from the driver's and the pilot's seat. The bodies around them face outwards, and so
//! are not seen from within.

use super::vehicles::RUBBER;
use crate::mesh::{Finish, Mesh, Paint};
use glam::{Vec2, Vec3};
use std::f32::consts::TAU;

/// In the car's frame, and how far it leans forwards from upright, in radians.
pub const STEERING_HUB: Vec3 = Vec3::new(0.5, 0.36, 0.9);
pub const STEERING_RAKE: f32 = 0.35;
const TRIM: Paint = Finish::Matte.of([74, 72, 72]);
const LINING: Paint = Finish::Matte.of([176, 168, 154]);
const MARKING: Paint = Finish::Sign.of([236, 232, 214]);

/// A round instrument that faces backwards, with its needle so far round from the lower left.
fn dial(mesh: &mut Mesh, centre: Vec3, radius_m: f32, reading: f32) {
    mesh.lathe_about(
        centre,
        Vec3::NEG_X,
        &[
            [radius_m, -0.03],
            [radius_m, 0.006],
            [0.92 * radius_m, 0.006],
        ],
        20,
        Paint::STEEL,
    );
    mesh.lathe_about(
        centre,
        Vec3::NEG_X,
        &[[0.92 * radius_m, 0.002], [0.0, 0.002]],
        20,
        Finish::Matte.of([10; 3]),
    );
    let spoke = |share: f32, out: f32| {
        let way = Vec2::from_angle(0.75 * TAU * share - 0.125 * TAU) * out * radius_m;
        centre + Vec3::new(-0.004, way.x, way.y)
    };
    for mark in (0..=10).map(|mark| mark as f32 / 10.0) {
        mesh.tube(
            spoke(mark, 0.68),
            spoke(mark, 0.86),
            [0.0013; 2],
            4,
            MARKING,
        );
    }
    mesh.tube(
        spoke(reading, -0.1),
        spoke(reading, 0.7),
        [0.002, 0.001],
        4,
        Finish::Sign.of([255, 110, 50]),
    );
}

/// A rounded bar across the cabin, from a profile of x and z that runs forwards over its top.
fn moulding(mesh: &mut Mesh, profile: &[[f32; 2]], [right, left]: [f32; 2], paint: Paint) {
    let ring = |y: f32| {
        profile
            .iter()
            .map(|&[x, z]| Vec3::new(x, y, z))
            .collect::<Vec<Vec3>>()
    };
    mesh.loft(&[ring(right), ring(left)], |_, _| paint);
    mesh.face(&ring(left), paint);
    mesh.back_face(&ring(right), paint);
}

pub fn car(mesh: &mut Mesh) {
    moulding(
        mesh,
        &[
            [0.66, 0.6],
            [0.64, 0.88],
            [0.69, 0.935],
            [0.82, 0.96],
            [1.1, 0.955],
            [1.1, 0.6],
        ],
        [-0.84, 0.84],
        TRIM,
    );
    moulding(
        mesh,
        &[
            [0.655, 0.88],
            [0.655, 0.985],
            [0.67, 1.0],
            [0.76, 0.995],
            [0.9, 0.95],
        ],
        [0.19, 0.53],
        TRIM.shaded(0.6),
    );
    dial(mesh, Vec3::new(0.645, 0.43, 0.93), 0.052, 0.35);
    dial(mesh, Vec3::new(0.645, 0.29, 0.93), 0.052, 0.55);
    for y in [-0.68, -0.14, 0.02, 0.68] {
        for z in [0.82, 0.84, 0.86] {
            mesh.cuboid([0.632, y - 0.06, z], [0.66, y + 0.06, z + 0.011], RUBBER);
        }
    }
    mesh.cuboid([-1.0, -0.66, 1.405], [0.36, 0.66, 1.42], LINING);
    mesh.tube([0.38, -0.66, 1.4], [0.38, 0.66, 1.4], [0.028; 2], 8, LINING);
    mesh.tube([0.38, 0.0, 1.39], [0.45, 0.0, 1.35], [0.008; 2], 5, RUBBER);
    mesh.cuboid([0.44, -0.1, 1.305], [0.46, 0.1, 1.36], RUBBER);
    mesh.cuboid([0.438, -0.092, 1.312], [0.44, 0.092, 1.353], Paint::GLAZING);
    for side in [-1.0, 1.0] {
        let at = |x: f32, y: f32, z: f32| Vec3::new(x, side * y, z);
        for (from, to) in [
            (at(1.04, 0.82, 0.92), at(0.38, 0.66, 1.4)),
            (at(0.38, 0.66, 1.4), at(-1.0, 0.66, 1.4)),
            (at(-0.3, 0.83, 0.92), at(-0.3, 0.66, 1.4)),
            (at(-1.0, 0.66, 1.4), at(-1.6, 0.8, 0.95)),
        ] {
            mesh.tube(from, to, [0.032; 2], 8, LINING);
        }
        mesh.cuboid(at(-1.6, 0.78, 0.3), at(1.05, 0.85, 0.925), TRIM);
        mesh.ellipsoid(at(-0.48, 0.36, 0.8), [0.1, 0.26, 0.34], 10, TRIM);
        mesh.ellipsoid(at(-0.5, 0.36, 1.2), [0.06, 0.12, 0.09], 10, TRIM);
    }
    mesh.cuboid([-1.6, -0.8, 0.3], [-1.25, 0.8, 0.97], TRIM);
}

/// About its hub, with its column along x.
pub fn steering_wheel(mesh: &mut Mesh) {
    const RADIUS_M: f32 = 0.17;
    let grip: Vec<[f32; 2]> = (0..=8)
        .map(|step| (Vec2::X * RADIUS_M + Vec2::from_angle(TAU * step as f32 / 8.0) * 0.015).into())
        .collect();
    mesh.lathe_about(Vec3::ZERO, Vec3::X, &grip, 32, RUBBER.shaded(1.5));
    mesh.ellipsoid(
        [0.02, 0.0, -0.01],
        [0.035, 0.065, 0.05],
        12,
        RUBBER.shaded(1.8),
    );
    for way in [Vec3::Y, Vec3::NEG_Y, Vec3::NEG_Z] {
        mesh.tube(
            [0.02, 0.0, -0.01],
            way * RADIUS_M,
            [0.022, 0.013],
            6,
            RUBBER.shaded(1.8),
        );
    }
}

pub fn helicopter(mesh: &mut Mesh) {
    moulding(
        mesh,
        &[
            [1.46, 0.8],
            [1.46, 1.36],
            [1.5, 1.385],
            [1.7, 1.36],
            [1.85, 0.8],
        ],
        [-0.3, 0.3],
        TRIM.shaded(0.7),
    );
    for (place, reading) in [0.6, 0.3, 0.5, 0.8, 0.4, 0.55, 0.2, 0.7]
        .into_iter()
        .enumerate()
    {
        dial(
            mesh,
            Vec3::new(
                1.45,
                0.135 * (place % 4) as f32 - 0.2025,
                1.29 - 0.125 * (place / 4) as f32,
            ),
            0.052,
            reading,
        );
    }
    for side in [-1.0, 1.0] {
        let arch = [
            [1.75, 0.5, 0.8],
            [1.66, 0.6, 1.2],
            [1.5, 0.6, 1.55],
            [1.25, 0.48, 1.88],
            [0.9, 0.3, 2.06],
            [0.3, 0.3, 2.16],
        ]
        .map(|[x, y, z]| Vec3::new(x, side * y, z));
        arch.windows(2)
            .for_each(|piece| mesh.tube(piece[0], piece[1], [0.02; 2], 8, TRIM));
        mesh.cuboid([0.1, side * 0.7, 0.7], [1.3, side * 0.76, 1.1], TRIM);
    }
    mesh.cuboid([0.1, -0.7, 0.68], [1.5, 0.7, 0.72], TRIM);
    mesh.cuboid([0.05, -0.74, 0.7], [0.15, 0.74, 2.1], TRIM);
    mesh.tube(
        [1.2, 0.0, 0.72],
        [1.15, 0.0, 1.15],
        [0.012, 0.02],
        8,
        RUBBER,
    );
}
