//! Shelters, fountains, parasols, the railway's legs and stairs, and the pier's big wheel.

use crate::city::{FURNITURE_LINE_M, RoadClass, SIDEWALK_LEVEL_M, STAIRS_RUN_M, VIADUCT_LEVELS_M};
use crate::mesh::parts::rail_and_bars;
use crate::mesh::railway::{CANOPY, GIRDER, PLATFORM_LEVEL_M};
use crate::mesh::{Finish, Mesh, Paint};
use glam::{Vec2, Vec3};
use std::f32::consts::TAU;

/// Open towards the road, with a lit poster at one end.
pub fn bus_stop(mesh: &mut Mesh) {
    const FRAME: Paint = Finish::Metal.of([70, 76, 80]);
    mesh.cuboid([-0.55, -2.0, 2.42], [0.6, 2.0, 2.52], FRAME);
    for y in [-1.9, -0.63, 0.63, 1.9] {
        mesh.cuboid([-0.45, y - 0.035, 0.0], [-0.38, y + 0.035, 2.42], FRAME);
    }
    mesh.cuboid([-0.43, -1.9, 1.0], [-0.4, 1.9, 1.08], FRAME);
    mesh.cuboid([-0.42, -1.96, 0.2], [0.45, -1.84, 2.3], FRAME);
    mesh.cuboid(
        [-0.35, -1.97, 0.5],
        [0.38, -1.83, 2.2],
        Finish::Sign.of([226, 176, 104]),
    );
    mesh.cuboid([-0.38, -1.3, 0.46], [-0.05, 1.0, 0.51], Paint::TIMBER);
    mesh.tube([0.0, 1.9, 0.0], [0.0, 1.9, 2.8], [0.035; 2], 5, FRAME);
}

pub fn fountain(mesh: &mut Mesh, sides: u32) {
    const WATER: Paint = Finish::Glass.of([60, 110, 118]);
    mesh.lathe(
        Vec3::ZERO,
        &[
            [3.1, 0.0],
            [3.0, 0.45],
            [3.15, 0.6],
            [2.75, 0.6],
            [2.75, 0.4],
        ],
        2 * sides,
        Paint::LIMESTONE,
    );
    mesh.lathe(Vec3::ZERO, &[[2.75, 0.45], [0.0, 0.45]], 2 * sides, WATER);
    let stem = [
        [0.6, 0.4],
        [0.3, 1.3],
        [1.4, 1.8],
        [0.25, 1.75],
        [0.16, 2.7],
        [0.7, 3.0],
        [0.14, 2.95],
        [0.0, 3.9],
    ];
    mesh.lathe(
        Vec3::ZERO,
        &stem,
        sides + 2,
        Finish::Floodlit.of([96, 140, 124]),
    );
}

pub fn parasol(mesh: &mut Mesh) {
    mesh.tube(Vec3::NEG_Z * 0.2, Vec3::Z * 2.3, [0.03; 2], 4, Paint::STEEL);
    mesh.lathe(
        Vec3::ZERO,
        &[[0.0, 2.3], [1.3, 1.95], [0.0, 2.4]],
        8,
        Finish::Dyed.of([255; 3]),
    );
    mesh.cuboid(
        [0.3, -0.9, 0.15],
        [0.95, 0.9, 0.22],
        Finish::Matte.of([232, 228, 216]),
    );
}

/// A column, and the half of a cross beam that reaches to the road's centre line.
pub fn trestle(mesh: &mut Mesh) {
    let top = VIADUCT_LEVELS_M[0] - SIDEWALK_LEVEL_M;
    let reach_m = RoadClass::Avenue.half_width_m() + FURNITURE_LINE_M;
    mesh.cuboid([-0.35, -0.35, 0.0], [0.35, 0.35, 0.6], Paint::GRANITE);
    mesh.cuboid([-0.22, -0.22, 0.6], [0.22, 0.22, top], GIRDER);
    mesh.cuboid([-0.4, -0.18, top - 0.7], [reach_m, 0.18, top + 0.5], GIRDER);
    mesh.beam(
        [0.0, 0.0, top - 2.6],
        [2.0, 0.0, top - 0.6],
        [0.2, 0.25],
        GIRDER,
    );
}

pub fn stairs(mesh: &mut Mesh, level: usize) {
    const STEPS: u32 = 44;
    let foot = Vec3::NEG_X * STAIRS_RUN_M / 2.0;
    let head = Vec3::new(STAIRS_RUN_M / 2.0, 0.0, PLATFORM_LEVEL_M - SIDEWALK_LEVEL_M);
    mesh.beam(
        foot + Vec3::Z * 2.5,
        head + Vec3::Z * 2.5,
        [1.2, 0.08],
        CANOPY,
    );
    mesh.cuboid(
        head + Vec3::new(0.0, -0.7, -0.2),
        head + Vec3::new(1.4, 0.7, 0.0),
        GIRDER,
    );
    for side in [Vec3::Y * 0.5, Vec3::NEG_Y * 0.5] {
        mesh.beam(foot + side, head + side, [0.06, 0.4], GIRDER);
        for post in [0.0, 0.5, 1.0].map(|share| foot.lerp(head, share) + side) {
            mesh.beam(post.with_z(0.0), post + Vec3::Z * 2.5, [0.09, 0.09], GIRDER);
        }
        if level == 0 {
            rail_and_bars(mesh, &[foot + side, head + side]);
        }
    }
    for tread in (1..=STEPS)
        .map(|step| foot.lerp(head, step as f32 / STEPS as f32))
        .filter(|_| level < 2)
    {
        mesh.cuboid(
            tread - Vec3::new(0.3, 0.5, 0.04),
            tread + Vec3::Y * 0.5,
            Paint::STEEL.shaded(0.6),
        );
    }
}

/// It stands in the x-z plane.
pub fn big_wheel(mesh: &mut Mesh) {
    const CARS: u32 = 20;
    const FRAME: Paint = Finish::Floodlit.of([236, 236, 232]);
    const COLORS: [[u8; 3]; 4] = [
        [196, 48, 44],
        [232, 180, 48],
        [44, 120, 176],
        [60, 150, 104],
    ];
    let hub = Vec3::Z * 21.0;
    let on_rim = |car: u32, radius_m: f32| {
        let way = Vec2::from_angle(0.1 + TAU * car as f32 / CARS as f32) * radius_m;
        hub + Vec3::new(way.x, 0.0, way.y)
    };
    for side in [Vec3::Y, Vec3::NEG_Y] {
        for x in [-6.5, 6.5] {
            mesh.tube(
                Vec3::X * x + side * 1.9,
                hub + side * 1.4,
                [0.35, 0.25],
                6,
                FRAME,
            );
        }
        for car in 0..CARS {
            mesh.tube(
                hub + side * 0.6,
                on_rim(car, 18.0) + side,
                [0.08; 2],
                3,
                FRAME,
            );
            for radius_m in [18.0, 14.0] {
                mesh.tube(
                    on_rim(car, radius_m) + side,
                    on_rim(car + 1, radius_m) + side,
                    [0.13; 2],
                    4,
                    FRAME,
                );
            }
            mesh.ellipsoid(
                on_rim(car, 18.0) + side * 1.2,
                Vec3::splat(0.2),
                4,
                Finish::Lamp.of([255, 200, 150]),
            );
        }
    }
    mesh.tube(hub - Vec3::Y * 1.6, hub + Vec3::Y * 1.6, [0.7; 2], 8, FRAME);
    for car in 0..CARS {
        let pivot = on_rim(car, 18.0);
        let paint = Finish::Metal.of(COLORS[car as usize % COLORS.len()]);
        mesh.lathe(
            pivot,
            &[
                [0.0, -2.4],
                [0.8, -2.3],
                [0.9, -1.5],
                [0.05, -1.6],
                [0.05, -0.6],
                [0.95, -0.6],
                [0.0, -0.1],
            ],
            6,
            paint,
        );
    }
}
