//! Round instruments.

use crate::mesh::{Finish, Mesh, Paint, Sides};
use glam::{Vec2, Vec3};
use std::f32::consts::TAU;

/// Adds a round instrument that faces backwards. Its scale runs three quarters of the way round
/// from the lower left, and its needle points to `reading`, from 0 to 1.
pub fn add_dial(mesh: &mut Mesh, centre: Vec3, numerals: &[&str], reading: f32) {
    const RADIUS_M: f32 = 0.052;
    const FACE_RADIUS_M: f32 = 0.92 * RADIUS_M;
    const BEZEL: [[f32; 2]; 3] = [[RADIUS_M, -0.03], [RADIUS_M, 0.006], [FACE_RADIUS_M, 0.006]];
    const FACE: [[f32; 2]; 2] = [[FACE_RADIUS_M, 0.002], [0.0, 0.002]];
    const BLACK: Paint = Finish::Matte.colored([10; 3]);
    const MARKING: Paint = Finish::Sign.colored([236, 232, 214]);
    const NEEDLE: Paint = Finish::Sign.colored([255, 110, 50]);
    const DIVISIONS: u32 = 10;
    mesh.add_lathe_about(centre, Vec3::NEG_X, &BEZEL, Sides(28), Paint::STEEL);
    mesh.add_lathe_about(centre, Vec3::NEG_X, &FACE, Sides(28), BLACK);
    let on_face = |value: f32, share_of_radius: f32| {
        let direction = Vec2::from_angle(0.75 * TAU * value - 0.125 * TAU);
        let offset = direction * share_of_radius * RADIUS_M;
        centre + Vec3::new(-0.004, offset.x, offset.y)
    };
    mesh.set_frame(centre, Vec2::NEG_Y);
    for (index, numeral) in numerals.iter().enumerate() {
        let offset = on_face(index as f32 / (numerals.len() - 1) as f32, 0.5) - centre;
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
            on_face(value, 0.73),
            on_face(value, 0.86),
            0.0013,
            Sides(4),
            MARKING,
        );
    }
    let needle_tail = on_face(reading, -0.1);
    let needle_tip = on_face(reading, 0.7);
    mesh.add_tapered_tube(needle_tail, needle_tip, [0.002, 0.001], Sides(4), NEEDLE);
}
