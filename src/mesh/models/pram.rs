//! A pram, in the frame of whoever pushes it.

use super::lod::ModelLod;
use super::vehicle_parts::{CHROME, RUBBER};
use crate::mesh::{Finish, Mesh, Paint, Sides};
use glam::Vec3;

/// Adds a carrycot with a hood in the instance's colour, on a crossed frame and four wheels.
pub fn add_pram(mesh: &mut Mesh, lod: ModelLod) {
    const CLOTH: Paint = Finish::Tinted.colored([200; 3]);
    const BLANKET: Paint = Finish::Matte.colored([226, 222, 212]);
    const WHEEL_RADIUS_M: f32 = 0.12;
    const TYRE: [[f32; 2]; 4] = [
        [0.0, -0.02],
        [WHEEL_RADIUS_M, -0.02],
        [WHEEL_RADIUS_M, 0.02],
        [0.0, 0.02],
    ];
    let sides = lod.sides().max(4);
    mesh.add_ellipsoid([0.86, 0.0, 0.64], [0.39, 0.21, 0.16], sides, CLOTH);
    mesh.add_ellipsoid(
        [1.03, 0.0, 0.78],
        [0.21, 0.21, 0.24],
        sides,
        CLOTH.shaded(0.8),
    );
    if lod.is_far() {
        return;
    }
    mesh.add_ellipsoid([0.76, 0.0, 0.74], [0.2, 0.15, 0.07], sides, BLANKET);
    let handle = |y: f32| Vec3::new(0.42, y, 1.04);
    mesh.add_tube(handle(-0.24), handle(0.24), 0.016, Sides(5), RUBBER);
    for y in [-0.24, 0.24] {
        let hubs = [0.62, 1.1].map(|x| Vec3::new(x, y, WHEEL_RADIUS_M));
        mesh.add_tube(handle(y), hubs[1], 0.011, Sides(4), CHROME);
        mesh.add_tube(hubs[0], [1.0, y * 0.8, 0.58], 0.011, Sides(4), CHROME);
        for hub in hubs {
            mesh.add_lathe_about(hub, Vec3::Y, &TYRE, sides, RUBBER);
        }
    }
}
