//! A light helicopter on skids.

use crate::mesh::{Finish, Mesh, Motion, Paint};
use glam::{Vec2, Vec3};
use std::f32::consts::TAU;

const TRIM: Paint = Finish::Metal.of([232, 232, 228]);
/// From the tail: x, the height of the middle, the half width and the half height.
const FUSELAGE: [[f32; 4]; 10] = [
    [-5.9, 1.95, 0.03, 0.04],
    [-5.7, 1.95, 0.11, 0.13],
    [-2.4, 1.75, 0.24, 0.27],
    [-1.4, 1.5, 0.65, 0.7],
    [-0.5, 1.38, 0.85, 0.88],
    [0.3, 1.36, 0.87, 0.88],
    [0.42, 1.36, 0.87, 0.88],
    [1.3, 1.28, 0.76, 0.77],
    [2.0, 1.08, 0.46, 0.46],
    [2.3, 0.98, 0.02, 0.02],
];

pub fn helicopter(mesh: &mut Mesh) {
    const AROUND: usize = 16;
    let ring = |&[x, z, width, height]: &[f32; 4]| {
        let turns = (0..AROUND).map(|place| Vec2::from_angle(TAU * place as f32 / AROUND as f32));
        turns
            .map(|turn| Vec3::new(x, turn.x * width, z + turn.y * height))
            .collect()
    };
    mesh.loft(
        &FUSELAGE.iter().map(ring).collect::<Vec<Vec<Vec3>>>(),
        |section, place| match (section, place) {
            (4 | 6, 0 | 1 | 6 | 7) | (7, 0..=7) => Paint::GLAZING,
            (_, 8 | 15) => TRIM,
            _ => Paint::BODYWORK,
        },
    );
    mesh.ellipsoid([-0.6, 0.0, 2.2], [1.15, 0.42, 0.36], 10, TRIM);
    mesh.beam(
        [-5.5, 0.0, 1.9],
        [-6.05, 0.0, 3.0],
        [0.06, 0.45],
        Paint::BODYWORK,
    );
    mesh.cuboid([-4.9, -0.9, 1.88], [-4.45, 0.9, 1.93], TRIM);
    mesh.lathe_about(
        Vec3::new(-5.75, 0.16, 2.0),
        Vec3::Y,
        &[[0.0, 0.0], [0.12, 0.0], [0.0, 0.1]],
        8,
        Paint::IRON,
    );
    mesh.beam([-6.1, 0.2, 1.5], [-5.4, 0.2, 2.5], [0.02, 0.1], Paint::IRON);
    mesh.ellipsoid([-6.05, 0.0, 3.08], Vec3::splat(0.08), 6, Paint::BEACON);
    for side in [-1.0, 1.0] {
        mesh.tube(
            [-1.3, side, 0.05],
            [1.5, side, 0.05],
            [0.05; 2],
            6,
            Paint::STEEL,
        );
        mesh.tube(
            [1.5, side, 0.05],
            [1.85, side, 0.22],
            [0.05; 2],
            6,
            Paint::STEEL,
        );
        for x in [-0.7, 0.9] {
            mesh.tube(
                [x, side, 0.05],
                [x, side * 0.5, 0.75],
                [0.04; 2],
                6,
                Paint::STEEL,
            );
        }
    }
    mesh.pen.flags = Motion::Rotor as u8;
    mesh.lathe(
        Vec3::Z * 2.3,
        &[[0.08, 0.0], [0.07, 0.5], [0.22, 0.52], [0.0, 0.7]],
        8,
        Paint::IRON,
    );
    for blade in (0..4).map(|blade| Vec2::from_angle(0.5 + TAU * blade as f32 / 4.0)) {
        mesh.beam(
            (blade * 0.15).extend(2.87),
            (blade * 4.6).extend(2.97),
            [0.1, 0.02],
            Paint::IRON,
        );
    }
}
