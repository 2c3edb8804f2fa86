//! What stands in a factory's yard.

use super::{CONCRETE, FOOTING_Z, SAFETY_RED, SAFETY_YELLOW, WHITE};
use crate::base::polygon::Polygon;
use crate::mesh::builder::{Mesh, SQUARE};
use crate::mesh::models::ModelLod;
use crate::mesh::paint::{Finish, Paint};
use crate::mesh::shapes::{BeamSection, Sides};
use glam::{Vec2, Vec3};
use std::f32::consts::TAU;

pub const CHIMNEY_HEIGHT_M: f32 = 26.0;
const GALVANISED: Paint = Finish::Metal.colored([176, 182, 186]);

/// Adds a tapering stack with red and white bands under a sooty lip.
pub fn add_chimney(mesh: &mut Mesh, sides: u32) {
    let ring = |z: f32| [1.3 - 0.5 * z / CHIMNEY_HEIGHT_M, z];
    let bands = [
        (FOOTING_Z, CONCRETE),
        (18.0, SAFETY_RED),
        (20.4, WHITE),
        (22.8, SAFETY_RED),
        (25.2, Paint::IRON),
        (CHIMNEY_HEIGHT_M, Paint::IRON),
    ];
    for pair in bands.windows(2) {
        let [(bottom_z, paint), (top_z, _)] = [pair[0], pair[1]];
        mesh.add_lathe(Vec3::ZERO, &[ring(bottom_z), ring(top_z)], sides, paint);
    }
    mesh.add_lathe(
        Vec3::ZERO,
        &[ring(CHIMNEY_HEIGHT_M), [0.0, CHIMNEY_HEIGHT_M - 0.4]],
        sides,
        Paint::IRON,
    );
}

/// Adds a storage tank with a shallow cone of a roof, and from near a stair that winds up it.
pub fn add_tank(mesh: &mut Mesh, sides: u32, lod: ModelLod) {
    const RADIUS_M: f32 = 3.5;
    const EAVES_Z: f32 = 6.7;
    const STEPS: u32 = 8;
    mesh.add_lathe(
        Vec3::ZERO,
        &[[3.8, FOOTING_Z], [3.8, 0.35], [RADIUS_M, 0.35]],
        sides,
        CONCRETE,
    );
    mesh.add_lathe(
        Vec3::ZERO,
        &[[RADIUS_M, 0.35], [RADIUS_M, EAVES_Z], [0.0, 7.5]],
        sides,
        WHITE.shaded(0.92),
    );
    mesh.add_lathe(
        Vec3::ZERO,
        &[[RADIUS_M + 0.02, 4.6], [RADIUS_M + 0.02, 5.5]],
        sides,
        Finish::Matte.colored([52, 104, 132]),
    );
    if lod.is_near() {
        let tread = |step: u32| {
            let share = step as f32 / STEPS as f32;
            (Vec2::from_angle(0.35 * TAU * share) * (RADIUS_M + 0.35))
                .extend(0.3 + (EAVES_Z - 0.3) * share)
        };
        for step in 0..STEPS {
            mesh.add_beam(
                tread(step),
                tread(step + 1),
                BeamSection::new(0.6, 0.1),
                Paint::IRON,
            );
            mesh.add_beam(
                tread(step) + Vec3::Z,
                tread(step + 1) + Vec3::Z,
                BeamSection::square(0.06),
                SAFETY_YELLOW,
            );
        }
    }
}

/// Adds a hopper on four legs, with the pipe that fills it.
pub fn add_silo(mesh: &mut Mesh, sides: u32) {
    const PROFILE: [[f32; 2]; 6] = [
        [0.0, 1.6],
        [0.3, 1.6],
        [1.9, 4.2],
        [1.9, 13.6],
        [0.4, 14.8],
        [0.0, 14.8],
    ];
    mesh.add_lathe(Vec3::ZERO, &PROFILE, sides, GALVANISED);
    for corner in SQUARE {
        let foot = corner * 1.3;
        mesh.add_beam(
            foot.extend(FOOTING_Z),
            foot.extend(4.4),
            BeamSection::square(0.22),
            Paint::IRON,
        );
    }
    for z in [6.5, 8.9, 11.3] {
        mesh.add_lathe(
            Vec3::ZERO,
            &[[1.94, z], [1.94, z + 0.12]],
            sides,
            Paint::STEEL.shaded(0.7),
        );
    }
    mesh.add_tube(
        [2.05, 0.0, FOOTING_Z],
        [2.05, 0.0, 14.0],
        0.12,
        Sides(5),
        SAFETY_YELLOW,
    );
    mesh.add_tube(
        [2.05, 0.0, 14.0],
        [0.2, 0.0, 15.0],
        0.12,
        Sides(5),
        SAFETY_YELLOW,
    );
}

/// Adds a pressure vessel on a ring of braced legs.
pub fn add_gas_sphere(mesh: &mut Mesh, sides: u32) {
    const CENTRE_Z: f32 = 8.0;
    mesh.add_sphere([0.0, 0.0, CENTRE_Z], 5.8, sides, WHITE);
    for (foot, next) in Polygon::regular(Vec2::ZERO, 5.6, 8, Vec2::X).edges() {
        mesh.add_tube(
            foot.extend(FOOTING_Z),
            foot.extend(CENTRE_Z),
            0.26,
            Sides(5),
            GALVANISED,
        );
        mesh.add_beam(
            foot.extend(0.3),
            next.extend(5.0),
            BeamSection::square(0.1),
            Paint::IRON,
        );
    }
    mesh.add_lathe(
        [0.0, 0.0, 13.6],
        &[[1.2, 0.0], [1.2, 0.5], [0.0, 0.5]],
        Sides(8),
        SAFETY_RED,
    );
}

/// Adds six pallets, with loads of several heights.
pub fn add_pallets(mesh: &mut Mesh) {
    const LOADS: [(f32, [u8; 3]); 6] = [
        (1.4, [168, 132, 88]),
        (0.7, [190, 190, 184]),
        (1.1, [56, 92, 138]),
        (1.4, [160, 124, 80]),
        (0.2, [134, 104, 70]),
        (0.9, [148, 78, 58]),
    ];
    for (place, (height_m, color)) in LOADS.into_iter().enumerate() {
        let corner = Vec3::new(
            1.2 * (place % 2) as f32 - 1.2,
            1.2 * (place / 2) as f32 - 1.8,
            0.0,
        );
        mesh.add_box(
            corner.with_z(-0.3),
            corner + Vec3::new(1.1, 1.1, 0.14),
            Paint::TIMBER,
        );
        mesh.add_box(
            corner + Vec3::new(0.05, 0.05, 0.14),
            corner + Vec3::new(1.05, 1.05, 0.14 + height_m),
            Finish::Matte.colored(color),
        );
    }
}
