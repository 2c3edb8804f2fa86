//! What is put up for a while: a road's barriers and a market's stalls.

use crate::base::random::hashed_pick;
use crate::mesh::{Finish, Mesh, Paint};
use glam::Vec3;

/// Two striped boards on trestles, as wide as a lane, with a lamp at each end.
pub fn barrier(mesh: &mut Mesh) {
    const HALF_M: f32 = 1.45;
    const STRIPES: u32 = 7;
    const COLORS: [Paint; 2] = [
        Finish::Sign.of([214, 44, 30]),
        Finish::Sign.of([236, 234, 226]),
    ];
    let across = |stripe: u32| HALF_M * (2.0 * stripe as f32 / STRIPES as f32 - 1.0);
    for stripe in 0..STRIPES {
        for (board, foot_m) in [(0, 0.42), (1, 0.84)] {
            let paint = COLORS[(stripe + board + 1) as usize % 2];
            mesh.cuboid(
                [0.03, across(stripe), foot_m],
                [0.07, across(stripe + 1), foot_m + 0.24],
                paint,
            );
        }
    }
    for y in [0.2 - HALF_M, HALF_M - 0.2] {
        mesh.cuboid([-0.03, y - 0.03, 0.0], [0.03, y + 0.03, 1.16], Paint::STEEL);
        mesh.cuboid(
            [-0.36, y - 0.11, 0.0],
            [0.36, y + 0.11, 0.1],
            Finish::Matte.of([36, 36, 38]),
        );
        mesh.ellipsoid(
            [0.0, y, 1.25],
            [0.05, 0.1, 0.1],
            6,
            Finish::Beacon.of([255, 150, 20]),
        );
    }
}

/// A counter of crates under a striped canopy in the instance's colour. Its vendor stands behind it.
pub fn stall(mesh: &mut Mesh, level: usize) {
    const HALF_M: f32 = 1.5;
    const STRIPES: u32 = 9;
    const GOODS: [[u8; 3]; 6] = [
        [200, 48, 36],
        [238, 150, 30],
        [96, 150, 52],
        [232, 200, 70],
        [110, 50, 104],
        [186, 140, 84],
    ];
    let across = |stripe: u32| HALF_M * (2.0 * stripe as f32 / STRIPES as f32 - 1.0);
    mesh.cuboid(
        [-0.45, -1.35, -0.3],
        [0.45, 1.35, 0.76],
        Finish::Dyed.of([170; 3]),
    );
    mesh.cuboid([-0.52, -1.42, 0.76], [0.52, 1.42, 0.82], Paint::TIMBER);
    for (x, y) in [(0.55, 1.42), (0.55, -1.42), (-1.45, 1.42), (-1.45, -1.42)] {
        mesh.tube([x, y, -0.3], [x, y, 2.25], [0.03; 2], 4, Paint::STEEL);
    }
    for stripe in 0..STRIPES {
        let paint = if stripe % 2 == 0 {
            Finish::Dyed.of([255; 3])
        } else {
            Finish::Matte.of([238, 232, 216])
        };
        let middle = (across(stripe) + across(stripe + 1)) / 2.0;
        for eave_m in [0.85, -1.75] {
            mesh.beam(
                [eave_m, middle, 2.16],
                [-0.45, middle, 2.72],
                [across(1) - across(0), 0.02],
                paint,
            );
            mesh.cuboid(
                [eave_m - 0.01, across(stripe), 1.98],
                [eave_m + 0.01, across(stripe + 1), 2.17],
                paint,
            );
        }
    }
    mesh.ellipsoid(
        [-0.1, 0.0, 2.3],
        Vec3::splat(0.06),
        4,
        Finish::Lamp.of([255, 214, 150]),
    );
    for tray in (0..8).filter(|_| level < 2) {
        let base = Vec3::new(
            0.24 - 0.48 * (tray / 4) as f32,
            0.66 * (tray % 4) as f32 - 0.99,
            0.82,
        );
        let goods = Finish::Matte.of(hashed_pick(tray, 3, &GOODS));
        let top = base + Vec3::Z * (0.1 + 0.1 * (tray / 4) as f32);
        mesh.cuboid(
            base - Vec3::new(0.21, 0.29, 0.0),
            top + Vec3::new(0.21, 0.29, 0.0),
            Paint::TIMBER,
        );
        if level == 0 {
            for piece in 0..12 {
                let offset = Vec3::new(
                    0.125 * (piece / 4) as f32 - 0.125,
                    0.13 * (piece % 4) as f32 - 0.195,
                    0.02,
                );
                mesh.ellipsoid(
                    top + offset,
                    Vec3::splat(0.066),
                    5,
                    goods.shaded(0.85 + 0.05 * (piece * 7 % 4) as f32),
                );
            }
        } else {
            mesh.cuboid(
                top - Vec3::new(0.18, 0.26, 0.0),
                top + Vec3::new(0.18, 0.26, 0.07),
                goods,
            );
        }
    }
}
