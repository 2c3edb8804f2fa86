//! A town bicycle. Its rider is a figure of the crowd.

use super::vehicles::{HEADLIGHT, TAILLIGHT};
use crate::city::WHEEL_RADIUS_M;
use crate::mesh::{Finish, Mesh, Motion, Paint};
use glam::{Vec2, Vec3};

pub fn bicycle(mesh: &mut Mesh, level: usize) {
    let at = |x: f32, z: f32| Vec3::new(x, 0.0, z);
    let rear = at(-0.55, WHEEL_RADIUS_M);
    let front = at(0.55, WHEEL_RADIUS_M);
    let crank = at(-0.1, 0.3);
    let seat = at(-0.25, 0.8);
    let head = at(0.38, 0.86);
    let (sides, pieces, thickness_m) = [(5, 16, 0.02), (3, 8, 0.03), (3, 4, 0.05)][level];
    for hub in [rear, front] {
        mesh.pen.flags = Motion::Rolling as u8;
        mesh.pen.data = hub.extend(0.0);
        let rim = |piece: u32| {
            let spoke = Vec2::from_angle(std::f32::consts::TAU * piece as f32 / pieces as f32)
                * (WHEEL_RADIUS_M - thickness_m);
            hub + at(spoke.x, spoke.y)
        };
        for piece in 0..pieces {
            mesh.tube(
                rim(piece),
                rim(piece + 1),
                [thickness_m; 2],
                sides,
                Finish::Matte.of([24; 3]),
            );
            if level == 0 {
                mesh.tube(hub, rim(piece), [0.003; 2], 3, Paint::STEEL);
            }
        }
    }
    (mesh.pen.flags, mesh.pen.data) = Default::default();
    for (from, to) in [
        (seat, head),
        (crank, head),
        (crank, seat),
        (rear, seat),
        (rear, crank),
        (front, head),
    ] {
        mesh.tube(from, to, [thickness_m; 2], sides, Paint::BODYWORK);
    }
    if level < 2 {
        mesh.tube(head, at(0.33, 1.05), [0.015; 2], sides, Paint::STEEL);
        mesh.tube(
            [0.33, -0.28, 1.05],
            [0.33, 0.28, 1.05],
            [0.016; 2],
            sides,
            Paint::IRON,
        );
        mesh.tube(seat, at(-0.27, 0.88), [0.013; 2], sides, Paint::STEEL);
        mesh.ellipsoid(at(-0.27, 0.89), [0.13, 0.07, 0.03], 6, Paint::IRON);
        mesh.cuboid([0.41, -0.03, 0.84], [0.46, 0.03, 0.9], HEADLIGHT);
        mesh.cuboid([-0.36, -0.025, 0.72], [-0.32, 0.025, 0.78], TAILLIGHT);
    }
}
