//! A pram, in the frame of whoever pushes it.

use super::lod::ModelLod;
use super::vehicle_parts::RUBBER;
use crate::mesh::{Finish, Mesh, Paint, Sides};
use glam::{Vec2, Vec3};

const CLOTH: Paint = Finish::Tinted.colored([200; 3]);
/// The middle of the carrycot.
const COT: Vec3 = Vec3::new(0.86, 0.0, 0.64);

/// Adds a carrycot with a hood in the instance's colour, on a crossed frame and four wheels.
pub fn add_pram(mesh: &mut Mesh, lod: ModelLod) {
    const BLANKET: Paint = Finish::Matte.colored([226, 222, 212]);
    if !lod.is_near() {
        let sides = lod.sides().max(4);
        mesh.add_ellipsoid(COT, [0.39, 0.21, 0.16], sides, CLOTH);
        mesh.add_ellipsoid(
            [1.03, 0.0, 0.78],
            [0.21, 0.21, 0.24],
            sides,
            CLOTH.shaded(0.8),
        );
    } else {
        mesh.add_rounded_box(COT, [0.37, 0.19, 0.11], 0.08, CLOTH);
        mesh.add_rounded_box(
            COT + Vec3::new(-0.08, 0.0, 0.09),
            [0.24, 0.15, 0.04],
            0.035,
            BLANKET,
        );
        add_hood(mesh);
    }
    if !lod.is_far() {
        add_chassis(mesh, lod);
    }
}

/// Adds a hood that is stretched over five hoops, and opens towards the handle.
fn add_hood(mesh: &mut Mesh) {
    const HINGE: Vec3 = Vec3::new(0.97, 0.0, 0.72);
    const ARCH: [[f32; 2]; 8] = [
        [0.195, 0.0],
        [0.195, 0.16],
        [0.15, 0.24],
        [0.06, 0.27],
        [-0.06, 0.27],
        [-0.15, 0.24],
        [-0.195, 0.16],
        [-0.195, 0.0],
    ];
    let hoops = [1.95, 1.45, 0.95, 0.45, 0.0].map(|angle_rad| {
        let radial = Vec2::from_angle(angle_rad);
        ARCH.map(|[y, out_m]| HINGE + Vec3::new(radial.x * out_m, y, radial.y * out_m))
    });
    for pair in hoops.windows(2) {
        for point in 1..ARCH.len() {
            let panel = [
                pair[0][point - 1],
                pair[0][point],
                pair[1][point],
                pair[1][point - 1],
            ];
            mesh.add_face(&panel, CLOTH.shaded(0.85));
            mesh.add_back_face(&panel, CLOTH.shaded(0.85));
        }
    }
}

/// Adds the handle, the crossed frame and the wheels.
fn add_chassis(mesh: &mut Mesh, lod: ModelLod) {
    const RADIUS_M: f32 = 0.12;
    const TYRE: [[f32; 2]; 4] = [
        [0.09, -0.016],
        [RADIUS_M, -0.016],
        [RADIUS_M, 0.016],
        [0.09, 0.016],
    ];
    const DISC: [[f32; 2]; 4] = [[0.0, -0.022], [0.09, -0.008], [0.09, 0.008], [0.0, 0.022]];
    let handle = |y: f32| Vec3::new(0.42, y, 1.04);
    let sides = if lod.is_near() { 14 } else { 5 };
    mesh.add_tube(handle(-0.22), handle(0.22), 0.016, Sides(5), RUBBER);
    for y in [-0.22, 0.22] {
        let hubs = [0.62, 1.1].map(|x| Vec3::new(x, y, RADIUS_M));
        mesh.add_tube(handle(y), hubs[1], 0.011, Sides(4), Paint::STEEL);
        mesh.add_tube(hubs[0], [1.0, y * 0.8, 0.58], 0.011, Sides(4), Paint::STEEL);
        for hub in hubs {
            mesh.add_lathe_about(hub, Vec3::Y, &TYRE, sides, RUBBER);
            mesh.add_lathe_about(hub, Vec3::Y, &DISC, sides, Paint::STEEL);
        }
    }
}
