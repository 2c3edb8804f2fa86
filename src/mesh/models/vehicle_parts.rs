//! The paints and wheels that road vehicles share.

use super::lod::ModelLod;
use crate::city::WHEEL_RADIUS_M;
use crate::mesh::{Finish, Mesh, Motion, Paint, Sides};
use glam::{Vec2, Vec3, Vec4};
use std::f32::consts::TAU;

pub const RUBBER: Paint = Finish::Matte.colored([24, 24, 26]);
pub const HEADLIGHT: Paint = Finish::Headlight.colored([255, 244, 220]);
pub const TAILLIGHT: Paint = Finish::Taillight.colored([200, 14, 10]);
pub const INDICATOR: Paint = Finish::Indicator.colored([255, 140, 10]);
pub const NUMBER_PLATE: Paint = Finish::Matte.colored([222, 218, 200]);
/// The darkness inside a wheel arch.
pub const WHEEL_WELL: Paint = Finish::Matte.colored([6; 3]);

impl Mesh {
    /// Runs `draw`, and marks what it adds so that the vertex shader turns it about `pivot`.
    pub(super) fn add_moving_part(
        &mut self,
        motion: Motion,
        pivot: Vec3,
        draw: impl FnOnce(&mut Self),
    ) {
        self.pen.flags = motion as u8;
        self.pen.data = pivot.extend(0.0);
        draw(self);
        self.pen.flags = Motion::Fixed as u8;
        self.pen.data = Vec4::ZERO;
    }
}

/// Adds a wheel that turns about `hub`, which is near its inner face: a tyre and a disc, and from
/// near also a rim and spokes. It is a car's wheel, scaled to `radius_m`.
pub fn add_wheel(mesh: &mut Mesh, hub: Vec3, radius_m: f32, motion: Motion, lod: ModelLod) {
    const TYRE: [[f32; 2]; 4] = [
        [0.0, -0.02],
        [WHEEL_RADIUS_M, -0.02],
        [WHEEL_RADIUS_M, 0.2],
        [0.21, 0.225],
    ];
    const DISC: [[f32; 2]; 2] = [[0.21, 0.225], [0.0, 0.215]];
    const RIM: [[f32; 2]; 2] = [[0.22, 0.228], [0.185, 0.232]];
    const SPOKES: u32 = 5;
    let outward = Vec3::Y * hub.y.signum();
    let sides = if lod.is_near() { 18 } else { 7 };
    let scale = radius_m / WHEEL_RADIUS_M;
    let add_scaled = |mesh: &mut Mesh, profile: &[[f32; 2]], paint: Paint| {
        let scaled: Vec<[f32; 2]> = profile
            .iter()
            .map(|&[radius, out]| [radius * scale, out * scale])
            .collect();
        mesh.add_lathe_about(hub, outward, &scaled, sides, paint);
    };
    mesh.add_moving_part(motion, hub, |mesh| {
        add_scaled(mesh, &TYRE, RUBBER);
        if !lod.is_near() {
            add_scaled(mesh, &DISC, Paint::STEEL);
            return;
        }
        let alloy = Paint::STEEL.shaded(1.1);
        add_scaled(mesh, &DISC, Paint::IRON);
        add_scaled(mesh, &RIM, alloy);
        let centre = hub + outward * 0.222 * scale;
        for spoke in 0..SPOKES {
            let to_rim = Vec2::from_angle(TAU * spoke as f32 / SPOKES as f32) * 0.2 * scale;
            let tip = centre + Vec3::new(to_rim.x, 0.0, to_rim.y);
            mesh.add_tapered_tube(centre, tip, [0.035, 0.022], Sides(4), alloy);
        }
    });
}
