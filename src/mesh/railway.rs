//! The elevated railway's viaduct and stations. Its trestles and stairs are props.

use super::builder::Mesh;
use super::paint::{Finish, Paint};
use super::parts::railing;
use crate::city::{Overhead, Road, STOP_LINE_M, VIADUCT_HALF_WIDTH_M, VIADUCT_LEVELS_M};
use glam::Vec3;

pub const GIRDER: Paint = Finish::Metal.of([58, 88, 74]);
pub const CANOPY: Paint = Finish::Slates.of([128, 60, 46]);
/// From the centre line to a platform's outer edge, and from the deck to its roof.
pub const PLATFORM_EDGE_M: f32 = 7.2;
pub const CANOPY_M: f32 = 4.3;
pub const PLATFORM_LEVEL_M: f32 = VIADUCT_LEVELS_M[1] + 0.9;

pub fn viaduct(mesh: &mut Mesh, road: &Road) {
    let [under, deck] = VIADUCT_LEVELS_M;
    let half = VIADUCT_HALF_WIDTH_M;
    mesh.stand_at(road.start.extend(0.0), road.direction);
    mesh.cuboid(
        [0.0, 0.3 - half, deck - 0.35],
        [road.length_m, half - 0.3, deck],
        Finish::Roofing.of([84, 76, 68]),
    );
    for side in [-1.0, 1.0] {
        mesh.cuboid(
            [0.0, side * half, under],
            [road.length_m, side * (half - 0.3), deck + 0.5],
            GIRDER,
        );
        if road.overhead == Overhead::Station {
            let [from, to] = road.span(STOP_LINE_M - 2.0);
            mesh.cuboid(
                [from, side * half, deck],
                [to, side * PLATFORM_EDGE_M, PLATFORM_LEVEL_M],
                GIRDER,
            );
            let eaves = Vec3::new(0.0, side * (PLATFORM_EDGE_M + 0.3), deck + CANOPY_M);
            let ridge = Vec3::new(0.0, side * half, deck + CANOPY_M + 0.7);
            let middle = Vec3::X * (from + to) / 2.0;
            mesh.beam(
                middle + eaves,
                middle + ridge,
                [to - from - 6.0, 0.14],
                CANOPY,
            );
        }
    }
    mesh.stand_at_origin();
}

/// Rails, sleepers, the girders' ribs and the stations' posts.
pub fn parts(mesh: &mut Mesh, road: &Road) {
    let [under, deck] = VIADUCT_LEVELS_M;
    let half = VIADUCT_HALF_WIDTH_M;
    let steps = |pitch_m: f32| {
        (0..(road.length_m / pitch_m) as u32).map(move |step| (step as f32 + 0.5) * pitch_m)
    };
    mesh.stand_at(road.start.extend(0.0), road.direction);
    for x in steps(2.5) {
        mesh.cuboid(
            [x - 0.08, -half - 0.12, under + 0.05],
            [x + 0.08, half + 0.12, deck - 0.36],
            GIRDER.shaded(0.8),
        );
    }
    for side in [-1.0, 1.0] {
        for rail in [1.1, 2.54] {
            mesh.cuboid(
                [0.0, side * rail - 0.04, deck],
                [road.length_m, side * rail + 0.04, deck + 0.2],
                Paint::STEEL,
            );
        }
        for x in steps(1.25) {
            mesh.finely(|mesh| {
                mesh.cuboid(
                    [x - 0.13, side * 0.6, deck],
                    [x + 0.13, side * 3.05, deck + 0.08],
                    Paint::TIMBER.shaded(0.5),
                );
            });
        }
        mesh.cuboid(
            [0.0, side * (half - 0.35), deck + 0.5],
            [road.length_m, side * (half + 0.15), deck + 0.58],
            GIRDER,
        );
        if road.overhead == Overhead::Station {
            let [from, to] = road.span(STOP_LINE_M - 2.0);
            let y = side * (PLATFORM_EDGE_M - 0.1);
            railing(
                mesh,
                &[
                    Vec3::new(from, y, PLATFORM_LEVEL_M),
                    Vec3::new(to, y, PLATFORM_LEVEL_M),
                ],
            );
            for x in steps(5.0).filter(|x| (from + 3.0..to - 3.0).contains(x)) {
                mesh.tube(
                    [x, y, PLATFORM_LEVEL_M],
                    [x, y, deck + CANOPY_M],
                    [0.09; 2],
                    5,
                    GIRDER,
                );
                mesh.ellipsoid(
                    [x, y - side * 1.4, deck + CANOPY_M],
                    Vec3::splat(0.16),
                    5,
                    Paint::LANTERN,
                );
            }
        }
    }
    mesh.stand_at_origin();
}
