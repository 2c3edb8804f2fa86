//! Round instruments.

use crate::mesh::{Finish, Mesh, Paint, Sides};
use glam::{Quat, Vec2, Vec3};
use std::f32::consts::TAU;

const RADIUS_M: f32 = 0.052;
/// A scale runs this far round, from the lower left.
const SWEEP_RAD: f32 = 0.75 * TAU;

/// The point of a dial's face at a reading from 0 to 1, and a share of the way out.
fn on_face(reading: f32, share_of_radius: f32) -> Vec3 {
    let offset = Vec2::from_angle(SWEEP_RAD * reading - 0.125 * TAU) * share_of_radius * RADIUS_M;
    Vec3::new(-0.004, offset.x, offset.y)
}

/// Adds a needle at the origin, which reads 0.
pub fn add_needle(mesh: &mut Mesh) {
    const NEEDLE: Paint = Finish::Sign.colored([255, 110, 50]);
    mesh.add_tapered_tube(
        on_face(0.0, -0.1),
        on_face(0.0, 0.7),
        [0.002, 0.001],
        Sides(4),
        NEEDLE,
    );
}

/// Turns that needle to a reading from 0 to 1.
pub fn needle_rotation(reading: f32) -> Quat {
    Quat::from_rotation_x(SWEEP_RAD * reading.clamp(0.0, 1.0))
}

/// Adds a round instrument that faces backwards, without its needle.
pub fn add_dial(mesh: &mut Mesh, centre: Vec3, numerals: &[&str]) {
    const FACE_RADIUS_M: f32 = 0.92 * RADIUS_M;
    const BEZEL: [[f32; 2]; 3] = [[RADIUS_M, -0.03], [RADIUS_M, 0.006], [FACE_RADIUS_M, 0.006]];
    const FACE: [[f32; 2]; 2] = [[FACE_RADIUS_M, 0.002], [0.0, 0.002]];
    const BLACK: Paint = Finish::Matte.colored([10; 3]);
    const MARKING: Paint = Finish::Sign.colored([236, 232, 214]);
    const DIVISIONS: u32 = 10;
    mesh.add_lathe_about(centre, Vec3::NEG_X, &BEZEL, Sides(28), Paint::STEEL);
    mesh.add_lathe_about(centre, Vec3::NEG_X, &FACE, Sides(28), BLACK);

    mesh.set_frame(centre, Vec2::NEG_Y);
    for (index, numeral) in numerals.iter().enumerate() {
        let offset = on_face(index as f32 / (numerals.len() - 1) as f32, 0.5);
        mesh.add_text(
            numeral,
            Vec3::new(-offset.y, offset.x, offset.z),
            Vec2::new(0.016, 0.009),
            MARKING,
        );
    }
    mesh.reset_frame();
    for mark in 0..=DIVISIONS {
        let value = mark as f32 / DIVISIONS as f32;
        mesh.add_tube(
            centre + on_face(value, 0.73),
            centre + on_face(value, 0.86),
            0.0013,
            Sides(4),
            MARKING,
        );
    }
}
