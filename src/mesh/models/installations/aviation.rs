//! What stands at an airport and a heliport.

use super::{CONCRETE, FOOTING_Z, SAFETY_YELLOW, WHITE};
use crate::base::polygon::Polygon;
use crate::mesh::builder::Mesh;
use crate::mesh::paint::{Finish, Paint};
use crate::mesh::shapes::{BeamSection, Sides};
use glam::{Vec2, Vec3};

/// Adds a raised disc with a ring and an H.
pub fn add_helipad(mesh: &mut Mesh) {
    const DECK_Z: f32 = 0.2;
    const PAINT_Z: f32 = DECK_Z + 0.03;
    mesh.add_lathe(
        Vec3::ZERO,
        &[[10.5, FOOTING_Z], [10.0, DECK_Z], [0.0, DECK_Z]],
        Sides(28),
        Finish::Roofing.colored([70, 84, 80]),
    );
    mesh.add_lathe(
        Vec3::ZERO,
        &[[8.2, PAINT_Z], [7.4, PAINT_Z]],
        Sides(28),
        SAFETY_YELLOW,
    );
    for y in [-2.0, 2.0] {
        mesh.add_box([-3.4, y - 0.45, DECK_Z], [3.4, y + 0.45, PAINT_Z], WHITE);
    }
    mesh.add_box([-0.45, -1.55, DECK_Z], [0.45, 1.55, PAINT_Z], WHITE);
    for light in Polygon::regular(Vec2::ZERO, 9.5, 12, Vec2::X).vertices {
        mesh.add_sphere(
            light.extend(DECK_Z + 0.1),
            0.16,
            Sides(4),
            Finish::Lamp.colored([120, 255, 150]),
        );
    }
}

/// Adds a shaft that flares to a glazed cab.
pub fn add_control_tower(mesh: &mut Mesh) {
    const SIDES: u32 = 8;
    mesh.add_lathe(
        Vec3::ZERO,
        &[[2.8, FOOTING_Z], [2.0, 20.0], [4.0, 22.5], [4.0, 23.6]],
        SIDES,
        CONCRETE,
    );
    mesh.add_lathe(
        Vec3::ZERO,
        &[[3.9, 23.6], [4.7, 26.4]],
        SIDES,
        Finish::LitCabin.colored([30, 56, 62]),
    );
    mesh.add_lathe(
        Vec3::ZERO,
        &[[0.0, 26.4], [5.0, 26.4], [5.0, 27.0], [0.0, 27.8]],
        SIDES,
        WHITE,
    );
    mesh.add_tube(
        [0.0, 0.0, 27.5],
        [0.0, 0.0, 31.0],
        0.08,
        Sides(4),
        Paint::IRON,
    );
    mesh.add_sphere([0.0, 0.0, 31.0], 0.3, Sides(4), Paint::BEACON);
}

/// Adds a twin-engined jet on its wheels.
pub fn add_airliner(mesh: &mut Mesh, sides: u32) {
    const LIVERY: Paint = Finish::Matte.colored([24, 84, 150]);
    const AXIS_Z: f32 = 3.5;
    /// Radii and distances from the tail.
    const FUSELAGE: [[f32; 2]; 8] = [
        [0.0, 0.0],
        [0.5, 0.2],
        [1.5, 5.0],
        [1.85, 9.0],
        [1.85, 27.0],
        [1.5, 29.5],
        [0.8, 31.2],
        [0.0, 32.0],
    ];
    mesh.add_lathe_about(
        Vec3::new(-16.0, 0.0, AXIS_Z),
        Vec3::X,
        &FUSELAGE,
        sides,
        WHITE,
    );
    mesh.add_box(
        [12.6, -1.05, AXIS_Z + 0.55],
        [14.3, 1.05, AXIS_Z + 1.05],
        Paint::GLAZING,
    );
    mesh.add_box(
        [-7.5, -1.8, AXIS_Z + 0.35],
        [10.5, 1.8, AXIS_Z + 0.7],
        Finish::LitCabin.colored([24, 30, 40]),
    );
    add_aerofoil(
        mesh,
        [
            [-9.5, 0.0, 4.8],
            [-14.5, 0.0, 4.0],
            [-16.2, 0.0, 10.8],
            [-14.4, 0.0, 10.8],
        ],
        LIVERY,
    );
    for side in [-1.0, 1.0] {
        let mirrored = |corners: [[f32; 3]; 4]| corners.map(|[x, y, z]| [x, side * y, z]);
        add_aerofoil(
            mesh,
            mirrored([
                [4.0, 1.2, 2.6],
                [-2.6, 1.2, 2.6],
                [-5.6, 16.0, 3.9],
                [-4.2, 16.0, 3.9],
            ]),
            Paint::STEEL.shaded(1.3),
        );
        add_aerofoil(
            mesh,
            mirrored([
                [-11.5, 0.5, 3.9],
                [-14.8, 0.5, 3.9],
                [-16.2, 6.0, 4.4],
                [-15.0, 6.0, 4.4],
            ]),
            WHITE,
        );
        let nacelle = [[0.0, 0.0], [0.6, 0.2], [1.0, 1.6], [0.95, 3.6], [0.8, 3.6]];
        let exhaust = Vec3::new(0.6, side * 5.4, 1.8);
        mesh.add_lathe_about(exhaust, Vec3::X, &nacelle, sides, LIVERY);
        mesh.add_lathe_about(
            exhaust,
            Vec3::X,
            &[[0.8, 3.6], [0.0, 3.0]],
            sides,
            Paint::IRON,
        );
    }
    for [x, y] in [[11.5, 0.0], [-1.2, -2.6], [-1.2, 2.6]] {
        mesh.add_beam(
            [x, y, 0.5],
            [x, y, 2.7],
            BeamSection::square(0.22),
            Paint::STEEL,
        );
        mesh.add_ellipsoid([x, y, 0.5], [0.5, 0.45, 0.5], Sides(8), Paint::IRON);
    }
    mesh.add_sphere([0.0, 0.0, AXIS_Z + 1.95], 0.2, Sides(4), Paint::BEACON);
}

/// Adds both sides of a wing or a fin.
fn add_aerofoil(mesh: &mut Mesh, corners: [[f32; 3]; 4], paint: Paint) {
    let [a, b, c, d] = corners.map(Vec3::from);
    for triangle in [[a, b, c], [a, c, d]] {
        mesh.add_face(&triangle, paint);
        mesh.add_back_face(&triangle, paint);
    }
}
