//! The plant that makes power and gives water.

use super::{CONCRETE, FOOTING_Z, SAFETY_RED, WHITE};
use crate::base::polygon::Polygon;
use crate::mesh::builder::Mesh;
use crate::mesh::models::ModelLod;
use crate::mesh::paint::{Finish, Motion, Paint};
use crate::mesh::shapes::{BeamSection, Sides};
use glam::{Vec2, Vec3};
use std::f32::consts::TAU;

pub const COOLING_TOWER_HEIGHT_M: f32 = 38.0;

/// Adds a hyperboloid shell on a ring of slanting legs.
pub fn add_cooling_tower(mesh: &mut Mesh, sides: u32) {
    const LEGS_Z: f32 = 3.0;
    const WAIST: [f32; 2] = [7.4, 28.0];
    const RINGS: u32 = 9;
    let ring = |index: u32| {
        let z = LEGS_Z + (COOLING_TOWER_HEIGHT_M - LEGS_Z) * index as f32 / RINGS as f32;
        [Vec2::new(WAIST[0], 0.4 * (z - WAIST[1])).length(), z]
    };
    let mut profile: Vec<[f32; 2]> = (0..=RINGS).map(ring).collect();
    let [lip_m, _] = ring(RINGS);
    profile.push([lip_m - 0.5, COOLING_TOWER_HEIGHT_M]);
    mesh.add_lathe(Vec3::ZERO, &profile, sides, CONCRETE);
    let throat = [
        [lip_m - 0.5, COOLING_TOWER_HEIGHT_M],
        [WAIST[0] - 0.5, WAIST[1]],
        [0.0, WAIST[1]],
    ];
    mesh.add_lathe(Vec3::ZERO, &throat, sides, CONCRETE.shaded(0.55));
    let [foot_m, _] = ring(0);
    mesh.add_lathe(
        Vec3::ZERO,
        &[[foot_m - 1.5, FOOTING_Z], [foot_m - 1.5, LEGS_Z + 2.0]],
        sides,
        Paint::IRON,
    );
    for (start, end) in Polygon::regular(Vec2::ZERO, foot_m, 16, Vec2::X).edges() {
        for top in [start, end] {
            mesh.add_beam(
                (start.midpoint(end) * 1.08).extend(FOOTING_Z),
                (top * 0.98).extend(LEGS_Z + 0.2),
                BeamSection::square(0.45),
                CONCRETE,
            );
        }
    }
}

/// Adds two finned transformers with their insulators, under a gantry.
pub fn add_transformer(mesh: &mut Mesh) {
    const CASING: Paint = Finish::Metal.colored([104, 116, 112]);
    const PORCELAIN: Paint = Finish::Matte.colored([120, 72, 48]);
    mesh.add_box([-1.5, -3.0, FOOTING_Z], [1.5, 3.0, 0.2], CONCRETE);
    for y in [-1.4, 1.4] {
        mesh.add_box([-0.8, y - 1.0, 0.2], [0.8, y + 1.0, 2.3], CASING);
        for offset_m in [-0.7, 0.0, 0.7] {
            mesh.add_box(
                [-1.25, y + offset_m - 0.1, 0.5],
                [1.25, y + offset_m + 0.1, 2.0],
                CASING.shaded(0.8),
            );
            mesh.add_tapered_tube(
                [0.0, y + offset_m, 2.3],
                [0.0, y + offset_m, 3.5],
                [0.16, 0.05],
                Sides(5),
                PORCELAIN,
            );
        }
        mesh.add_beam(
            [0.0, 2.0 * y, 0.2],
            [0.0, 2.0 * y, 4.6],
            BeamSection::square(0.16),
            Paint::STEEL,
        );
    }
    mesh.add_beam(
        [0.0, -2.9, 4.5],
        [0.0, 2.9, 4.5],
        BeamSection::square(0.2),
        Paint::STEEL,
    );
}

/// Adds a tower, a nacelle, and three blades that face along x.
pub fn add_wind_turbine(mesh: &mut Mesh, sides: u32) {
    const HUB: Vec3 = Vec3::new(2.4, 0.0, 46.0);
    const BLADE_M: f32 = 21.0;
    /// Shares of a blade's length, each with half its chord there.
    const BLADE: [[f32; 2]; 4] = [[0.02, 0.35], [0.2, 0.95], [0.88, 0.32], [1.0, 0.05]];
    mesh.add_lathe(
        Vec3::ZERO,
        &[[2.6, FOOTING_Z], [2.6, 0.3], [1.4, 0.4]],
        sides,
        CONCRETE,
    );
    mesh.add_lathe(Vec3::ZERO, &[[1.4, 0.3], [0.75, HUB.z]], sides, WHITE);
    mesh.add_ellipsoid(HUB.with_x(-0.4), [3.6, 1.25, 1.3], sides, WHITE);
    mesh.add_sphere(
        HUB.with_x(-1.5) + Vec3::Z * 1.4,
        0.25,
        Sides(4),
        Paint::BEACON,
    );
    mesh.add_moving_part(Motion::Milling, HUB, |mesh| {
        for blade in 0..3 {
            let Vec2 { x: y, y: z } = Vec2::from_angle(TAU * blade as f32 / 3.0);
            let outward = Vec3::new(0.0, y, z);
            let across = Vec3::X.cross(outward);
            let section = |[share, half_chord_m]: [f32; 2]| {
                let centre = HUB + outward * share * BLADE_M;
                [across, Vec3::X * 0.3, -across, Vec3::NEG_X * 0.3]
                    .map(|side| centre + side * half_chord_m)
                    .to_vec()
            };
            mesh.add_loft(&BLADE.map(section), |ring, _| {
                if ring == 2 { SAFETY_RED } else { WHITE }
            });
        }
    });
}

/// Adds a table of panels that tilts towards x.
pub fn add_solar_panels(mesh: &mut Mesh, lod: ModelLod) {
    const CELLS: Paint = Finish::Metal.colored([26, 42, 88]);
    const HALF_LENGTH_M: f32 = 6.0;
    let [low, high] = [Vec3::new(1.7, 0.0, 0.6), Vec3::new(-1.7, 0.0, 2.1)];
    mesh.add_beam(
        low,
        high,
        BeamSection::new(2.0 * HALF_LENGTH_M, 0.08),
        CELLS,
    );
    for rail in 0..=6 {
        let aside = Vec3::Y * (2.0 * rail as f32 - HALF_LENGTH_M);
        if lod.is_near() {
            mesh.add_beam(
                low + aside,
                high + aside,
                BeamSection::new(0.08, 0.12),
                Paint::STEEL,
            );
        }
        if rail % 2 == 1 {
            mesh.add_beam(
                aside.with_z(FOOTING_Z),
                aside.with_z(1.3),
                BeamSection::square(0.14),
                Paint::STEEL,
            );
        }
    }
}

/// Adds a steel tank with a gallery, on six braced legs round its riser.
pub fn add_water_tower(mesh: &mut Mesh, sides: u32) {
    const PAINT: Paint = Finish::Matte.colored([148, 186, 204]);
    const GALLERY_Z: f32 = 20.0;
    const TANK: [[f32; 2]; 6] = [
        [0.6, 16.6],
        [3.2, 17.8],
        [4.6, GALLERY_Z],
        [4.6, 24.4],
        [2.8, 26.0],
        [0.0, 26.8],
    ];
    mesh.add_lathe(Vec3::ZERO, &TANK, sides, PAINT);
    mesh.add_lathe(Vec3::ZERO, &[[4.64, 21.8], [4.64, 23.0]], sides, WHITE);
    mesh.add_lathe(
        Vec3::ZERO,
        &[
            [4.5, GALLERY_Z - 0.15],
            [5.3, GALLERY_Z],
            [4.5, GALLERY_Z + 0.1],
        ],
        sides,
        Paint::IRON,
    );
    mesh.add_tube(
        [0.0, 0.0, FOOTING_Z],
        [0.0, 0.0, 17.0],
        0.6,
        Sides(8),
        PAINT,
    );
    let on_leg = |corner: Vec2, storey: u32| {
        (corner * (1.0 - 0.07 * storey as f32)).extend(FOOTING_Z + 7.0 * storey as f32)
    };
    for (corner, next) in Polygon::regular(Vec2::ZERO, 5.6, 6, Vec2::X).edges() {
        mesh.add_tube(on_leg(corner, 0), on_leg(corner, 3), 0.24, Sides(5), PAINT);
        for storey in 0..3 {
            mesh.add_beam(
                on_leg(corner, storey),
                on_leg(next, storey + 1),
                BeamSection::square(0.09),
                Paint::IRON,
            );
            mesh.add_beam(
                on_leg(corner, storey + 1),
                on_leg(next, storey + 1),
                BeamSection::square(0.16),
                PAINT,
            );
        }
    }
}

/// Adds a round basin of water, with a walkway to its middle.
pub fn add_settling_basin(mesh: &mut Mesh, sides: u32) {
    const WATER: Paint = Finish::Metal.colored([52, 104, 116]);
    mesh.add_lathe(
        Vec3::ZERO,
        &[[6.4, FOOTING_Z], [6.4, 1.3], [6.0, 1.3], [6.0, 0.9]],
        sides,
        CONCRETE,
    );
    mesh.add_lathe(Vec3::ZERO, &[[6.0, 0.9], [0.0, 0.9]], sides, WATER);
    mesh.add_lathe(
        Vec3::ZERO,
        &[[0.9, 0.9], [0.9, 1.9], [0.0, 1.9]],
        Sides(8),
        Paint::STEEL,
    );
    mesh.add_beam(
        [0.0, 0.0, 1.5],
        [6.4, 0.0, 1.5],
        BeamSection::new(0.9, 0.25),
        Paint::STEEL,
    );
}
