//! Lamps, signals, benches, hydrants and bins. `sides` is how round their round parts are.

use crate::city::LAMP_REACH_M;
use crate::mesh::{Finish, Mesh, Paint};
use glam::{Vec2, Vec3};
use std::f32::consts::FRAC_PI_3;

const POST: Paint = Finish::Metal.of([62, 72, 70]);

fn post(mesh: &mut Mesh, height_m: f32, sides: u32, paint: Paint) {
    if sides > 3 {
        mesh.lathe(
            Vec3::ZERO,
            &[[0.17, 0.0], [0.15, 0.7], [0.09, 0.9]],
            sides,
            paint,
        );
    }
    mesh.tube(Vec3::ZERO, Vec3::Z * height_m, [0.1, 0.06], sides, paint);
}

pub fn street_lamp(mesh: &mut Mesh, sides: u32) {
    post(mesh, 7.2, sides, POST);
    let arm = [
        [0.0, 0.0, 7.15],
        [0.35, 0.0, 7.75],
        [1.0, 0.0, 8.05],
        [LAMP_REACH_M - 0.3, 0.0, 8.1],
    ];
    for piece in arm.windows(2) {
        mesh.tube(piece[0], piece[1], [0.055, 0.05], sides.min(5), POST);
    }
    mesh.cuboid(
        [LAMP_REACH_M - 0.45, -0.17, 8.06],
        [LAMP_REACH_M + 0.4, 0.17, 8.17],
        POST,
    );
    mesh.ellipsoid(
        [LAMP_REACH_M, 0.0, 8.03],
        [0.34, 0.19, 0.13],
        sides.max(4),
        Paint::LANTERN,
    );
}

pub fn park_lamp(mesh: &mut Mesh, sides: u32) {
    post(mesh, 3.6, sides, Paint::IRON);
    mesh.lathe(
        Vec3::Z * 3.6,
        &[[0.0, 0.0], [0.12, 0.0], [0.22, 0.5]],
        sides.clamp(4, 6),
        Paint::LANTERN,
    );
    if sides > 5 {
        for bar in (0..6).map(|bar| Vec2::from_angle(bar as f32 * FRAC_PI_3)) {
            mesh.tube(
                (bar * 0.125).extend(3.6),
                (bar * 0.225).extend(4.1),
                [0.012; 2],
                3,
                Paint::IRON,
            );
        }
    }
    mesh.lathe(
        Vec3::Z * 4.1,
        &[[0.0, 0.0], [0.28, 0.0], [0.0, 0.24]],
        sides.clamp(4, 6),
        Paint::IRON,
    );
}

/// A mast on the right of the traffic that it faces, with one head on it and one over the road.
pub fn signal(mesh: &mut Mesh, sides: u32) {
    const HOUSING: Paint = Finish::Matte.of([196, 150, 36]);
    const LENSES: [(Finish, [u8; 3]); 3] = [
        (Finish::SignalRed, [255, 44, 28]),
        (Finish::SignalAmber, [255, 168, 20]),
        (Finish::SignalGreen, [30, 255, 150]),
    ];
    post(mesh, 6.2, sides, POST);
    mesh.tube(
        [0.0, 0.0, 5.6],
        [0.0, -5.4, 6.2],
        [0.07, 0.045],
        sides.min(5),
        POST,
    );
    for head in [Vec3::new(0.05, -5.1, 5.6), Vec3::new(0.22, 0.0, 3.2)] {
        mesh.cuboid(
            head - Vec3::new(0.13, 0.18, 0.52),
            head + Vec3::new(0.13, 0.18, 0.52),
            HOUSING,
        );
        for (row, (finish, color)) in LENSES.into_iter().enumerate() {
            let lens = head + Vec3::new(0.13, 0.0, 0.33 - 0.33 * row as f32);
            mesh.lathe_about(
                lens,
                Vec3::X,
                &[[0.125, 0.0], [0.0, 0.06]],
                sides.max(4),
                finish.of(color),
            );
            if sides > 5 {
                mesh.cuboid(
                    lens + Vec3::new(0.0, -0.14, 0.13),
                    lens + Vec3::new(0.2, 0.14, 0.145),
                    Paint::IRON,
                );
            }
        }
    }
}

pub fn bench(mesh: &mut Mesh, level: usize) {
    let slats = if level == 0 { 3 } else { 1 };
    for slat in 0..slats {
        let [from, to] = [0.0, 0.82].map(|share| (slat as f32 + share) / slats as f32);
        mesh.cuboid(
            [-0.2 + 0.5 * from, -0.9, 0.42],
            [-0.2 + 0.5 * to, 0.9, 0.46],
            Paint::TIMBER,
        );
        mesh.cuboid(
            [-0.26, -0.9, 0.52 + 0.38 * from],
            [-0.22, 0.9, 0.52 + 0.38 * to],
            Paint::TIMBER,
        );
    }
    for y in [-0.75, 0.75] {
        mesh.cuboid(
            [-0.3, y - 0.025, 0.0],
            [-0.26, y + 0.025, 0.88],
            Paint::IRON,
        );
        mesh.cuboid([0.19, y - 0.025, 0.0], [0.24, y + 0.025, 0.42], Paint::IRON);
    }
}

pub fn hydrant(mesh: &mut Mesh, sides: u32) {
    const RED: Paint = Finish::Metal.of([168, 40, 32]);
    let profile = [
        [0.15, 0.0],
        [0.15, 0.06],
        [0.1, 0.08],
        [0.1, 0.55],
        [0.14, 0.58],
        [0.1, 0.7],
        [0.0, 0.78],
    ];
    mesh.lathe(Vec3::ZERO, &profile, sides, RED);
    mesh.beam([0.0, -0.18, 0.45], [0.0, 0.18, 0.45], [0.1, 0.1], RED);
}

pub fn bin(mesh: &mut Mesh, sides: u32) {
    mesh.lathe(
        Vec3::ZERO,
        &[[0.23, 0.0], [0.28, 0.85], [0.3, 0.92], [0.22, 0.92]],
        sides,
        Finish::Metal.of([44, 76, 58]),
    );
    mesh.lathe(
        Vec3::ZERO,
        &[[0.22, 0.92], [0.0, 0.7]],
        sides,
        Finish::Matte.of([16; 3]),
    );
}

/// The cloth takes the instance's colour.
pub fn banner_lamp(mesh: &mut Mesh, sides: u32) {
    street_lamp(mesh, sides);
    mesh.cuboid(
        [-0.85, -0.01, 4.1],
        [-0.14, 0.01, 5.9],
        Finish::Dyed.of([255; 3]),
    );
    mesh.cuboid(
        [-0.85, -0.014, 4.35],
        [-0.14, 0.014, 4.5],
        Finish::Matte.of([232, 220, 180]),
    );
}

/// Its blades are lettered, and so belong to the signage.
pub fn sign_post(mesh: &mut Mesh, sides: u32) {
    mesh.tube(Vec3::ZERO, Vec3::Z * 3.0, [0.05, 0.04], sides.min(6), POST);
}
