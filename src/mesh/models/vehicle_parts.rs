//! The paints and wheels that road vehicles share.

use super::lod::ModelLod;
use crate::city::WHEEL_RADIUS_M;
use crate::mesh::{Finish, Mesh, Motion, Paint, SQUARE, Sides};
use glam::{Vec2, Vec3, Vec4};
use std::f32::consts::TAU;

pub const RUBBER: Paint = Finish::Matte.colored([24, 24, 26]);
pub const HEADLIGHT: Paint = Finish::Headlight.colored([255, 244, 220]);
pub const TAILLIGHT: Paint = Finish::Taillight.colored([200, 14, 10]);
pub const INDICATOR: Paint = Finish::Indicator.colored([255, 140, 10]);
const NUMBER_PLATE: Paint = Finish::NumberPlate.colored([222, 220, 208]);
pub const CHROME: Paint = Finish::Metal.colored([196, 200, 204]);
pub const CABIN_GLASS: Paint = Finish::CabinGlass.colored([22, 28, 34]);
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
    const TYRE: [[f32; 2]; 5] = [
        [0.0, -0.02],
        [WHEEL_RADIUS_M, -0.02],
        [WHEEL_RADIUS_M, 0.185],
        [0.295, 0.225],
        [0.225, 0.222],
    ];
    const DISC: [[f32; 2]; 3] = [[0.225, 0.222], [0.2, 0.17], [0.0, 0.17]];
    const PLAIN_DISC: [[f32; 2]; 2] = [[0.225, 0.222], [0.0, 0.215]];
    const RIM: [[f32; 2]; 2] = [[0.232, 0.226], [0.208, 0.228]];
    const CAP: [[f32; 2]; 2] = [[0.065, 0.2], [0.0, 0.225]];
    const SPOKES: u32 = 7;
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
            add_scaled(mesh, &PLAIN_DISC, Paint::STEEL.shaded(0.8));
            return;
        }
        let alloy = CHROME;
        add_scaled(mesh, &DISC, RUBBER);
        add_scaled(mesh, &CAP, alloy);
        add_scaled(mesh, &RIM, alloy);
        let centre = hub + outward * 0.2 * scale;
        for spoke in 0..SPOKES {
            let to_rim = Vec2::from_angle(TAU * spoke as f32 / SPOKES as f32) * 0.215 * scale;
            let tip = centre + outward * 0.012 + Vec3::new(to_rim.x, 0.0, to_rim.y);
            mesh.add_tapered_tube(centre, tip, [0.024, 0.016], Sides(4), alloy);
        }
    });
}

/// Adds a plate that faces away from the vehicle's middle. The shader letters it, by the vehicle's
/// id.
pub fn add_number_plate(mesh: &mut Mesh, centre: Vec3) {
    const HALF_SIZE_M: Vec2 = Vec2::new(0.25, 0.056);
    let corners = SQUARE.map(|corner| {
        centre
            + Vec3::new(
                0.0,
                centre.x.signum() * corner.x * HALF_SIZE_M.x,
                corner.y * HALF_SIZE_M.y,
            )
    });
    mesh.add_face_with_data(&corners, NUMBER_PLATE, |index| {
        (SQUARE[index] / 2.0 + 0.5).extend(0.0).extend(0.0)
    });
}

/// Adds a line of text to both sides of a vehicle. `centre` is its middle on the left.
pub fn add_side_lettering(
    mesh: &mut Mesh,
    text: &str,
    centre: Vec3,
    max_size_m: Vec2,
    paint: Paint,
) {
    for side in [-1.0, 1.0] {
        mesh.set_frame(centre.with_y(side * centre.y), Vec2::NEG_X * side);
        mesh.add_text(text, Vec3::ZERO, max_size_m, paint);
    }
    mesh.reset_frame();
}
