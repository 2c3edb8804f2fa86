//! The inside of the helicopter.

use super::dials::add_dial;
use super::{GLOSS_BLACK, TRIM};
use crate::mesh::models::vehicle_parts::RUBBER;
use crate::mesh::{Finish, Mesh, Paint, Sides};
use glam::{Vec2, Vec3};
use std::ops::Range;

/// Adds the inside of the helicopter: its instruments, the frame of its canopy, its walls and its
/// control stick.
pub fn add_helicopter_cockpit(mesh: &mut Mesh) {
    /// The left one, from its foot up and back over the pilot.
    const CANOPY_RIB: [[f32; 3]; 7] = [
        [1.45, 0.4, 0.7],
        [1.75, 0.5, 0.8],
        [1.66, 0.6, 1.2],
        [1.5, 0.6, 1.55],
        [1.25, 0.48, 1.88],
        [0.9, 0.3, 2.06],
        [0.3, 0.3, 2.16],
    ];
    add_helicopter_instruments(mesh);
    for side in [-1.0, 1.0] {
        let rib = CANOPY_RIB.map(|[x, y, z]| Vec3::new(x, side * y, z));
        for segment in rib.windows(2) {
            mesh.add_tube(segment[0], segment[1], 0.02, Sides(8), TRIM);
        }
        // The lower half of the door.
        mesh.add_box([0.1, side * 0.7, 0.7], [1.3, side * 0.76, 1.1], TRIM);
    }
    // The floor, and the wall behind the pilot.
    mesh.add_box([0.1, -0.7, 0.68], [1.5, 0.7, 0.72], TRIM);
    mesh.add_box([0.05, -0.74, 0.7], [0.15, 0.74, 2.1], TRIM);
    let stick_foot = [1.2, 0.0, 0.72];
    let stick_grip = [1.15, 0.0, 1.15];
    mesh.add_tapered_tube(stick_foot, stick_grip, [0.012, 0.02], Sides(8), RUBBER);
}

/// Adds the helicopter's console, with a row of dials over a stack of radios.
fn add_helicopter_instruments(mesh: &mut Mesh) {
    const CONSOLE: [[f32; 2]; 5] = [
        [1.46, 0.8],
        [1.46, 1.36],
        [1.5, 1.385],
        [1.7, 1.36],
        [1.85, 0.8],
    ];

    add_extrusion_across(mesh, &CONSOLE, -0.3..0.3, TRIM.shaded(0.7));
    for (row, frequency) in (0..).zip(["COM 118.70", "NAV 113.45"]) {
        const DIGITS: Paint = Finish::Sign.colored([250, 170, 70]);
        mesh.set_frame(Vec3::new(1.45, 0.0, 1.16 - 0.075 * row as f32), Vec2::NEG_Y);
        mesh.add_rounded_box([0.0, 0.005, 0.0], [0.24, 0.008, 0.03], 0.006, GLOSS_BLACK);
        mesh.add_text(
            frequency,
            Vec3::NEG_Y * 0.005,
            Vec2::new(0.26, 0.022),
            DIGITS,
        );
    }
    mesh.reset_frame();
    for centre in helicopter_dial_centres() {
        add_dial(mesh, centre, &["0", "2", "4", "6", "8", "10"]);
    }
}

/// The middles of the instruments, from left to right.
pub fn helicopter_dial_centres() -> [Vec3; 4] {
    [0.2025, 0.0675, -0.0675, -0.2025].map(|y| Vec3::new(1.45, y, 1.27))
}

/// Extrudes a profile of `[x, z]` points, which runs forwards over its top, across part of the
/// cabin. The result is smooth and has closed ends.
fn add_extrusion_across(mesh: &mut Mesh, profile: &[[f32; 2]], span_y: Range<f32>, paint: Paint) {
    let ring_at =
        |y: f32| -> Vec<Vec3> { profile.iter().map(|&[x, z]| Vec3::new(x, y, z)).collect() };
    let rings = [ring_at(span_y.start), ring_at(span_y.end)];
    let [right_end, left_end] = &rings;
    mesh.add_loft(&rings, |_, _| paint);
    mesh.add_face(left_end, paint);
    mesh.add_back_face(right_end, paint);
}
