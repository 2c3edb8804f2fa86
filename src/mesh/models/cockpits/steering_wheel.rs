//! The steering wheel, and the driver's gloved hands on it. Its column runs along x.

use super::{GLOSS_BLACK, TRIM};
use crate::mesh::models::vehicle_parts::CHROME;
use crate::mesh::smooth_shapes::Knot;
use crate::mesh::{Finish, Mesh, Paint, Sides};
use glam::{Vec2, Vec3};
use std::f32::consts::TAU;

/// The middle of the steering wheel, in the frame of a car that keeps right.
pub const STEERING_HUB: Vec3 = Vec3::new(0.48, 0.36, 0.865);
/// How far the steering wheel leans forwards from upright.
pub const STEERING_RAKE_RAD: f32 = 0.35;
const RADIUS_M: f32 = 0.175;
const GRIP_RADIUS_M: f32 = 0.016;
const GLOVE: Paint = Finish::Leather.colored([120, 74, 44]);

/// The point of the rim's middle line at an angle from the left.
fn on_rim(angle_rad: f32) -> Vec3 {
    let direction = Vec2::from_angle(angle_rad) * RADIUS_M;
    Vec3::new(0.0, direction.x, direction.y)
}

/// Adds a three-spoked wheel about the origin.
pub fn add_steering_wheel(mesh: &mut Mesh) {
    const STRETCHES: u8 = 48;
    let rim = (0..=STRETCHES).map(|step| {
        let turns = f32::from(step) / f32::from(STRETCHES) - 0.25;
        (on_rim(TAU * turns), GRIP_RADIUS_M)
    });
    mesh.add_sweep(&Vec::from_iter(rim), Sides(12), TRIM.shaded(0.75));
    mesh.add_rounded_box([0.014, 0.0, -0.008], [0.034, 0.064, 0.052], 0.032, TRIM);
    mesh.add_rounded_box(
        [0.016, 0.0, -0.1],
        [0.008, 0.026, 0.072],
        0.007,
        CHROME.shaded(0.7),
    );
    mesh.add_ellipsoid(
        [-0.019, 0.0, -0.004],
        [0.004, 0.019, 0.014],
        Sides(16),
        CHROME,
    );
    for side in [-1.0, 1.0] {
        mesh.add_rounded_box(
            [0.012, side * 0.11, 0.0],
            [0.012, 0.064, 0.024],
            0.011,
            TRIM,
        );
        mesh.add_rounded_box(
            [0.002, side * 0.1, 0.0],
            [0.005, 0.027, 0.016],
            0.004,
            GLOSS_BLACK,
        );
        for y in [0.088, 0.112] {
            mesh.add_rounded_box(
                [-0.002, side * y, 0.0],
                [0.003, 0.006, 0.002],
                0.001,
                CHROME,
            );
        }
    }
}

/// Adds two hands that hold the wheel, with their forearms.
pub fn add_drivers_hands(mesh: &mut Mesh) {
    const HAND_RAD: f32 = 0.5;
    for side in [-1.0, 1.0] {
        let mirrored = |point: Vec3| point.with_y(side * point.y);
        for (knots, paint) in hand_and_arm(HAND_RAD) {
            let knots = knots
                .into_iter()
                .map(|(point, radius_m)| (mirrored(point), radius_m));
            mesh.add_sweep(&Vec::from_iter(knots), Sides(10), paint);
        }
    }
}

/// The sweeps of a left hand that grips the rim at an angle, and of its cuff and sleeve.
fn hand_and_arm(grip_rad: f32) -> Vec<(Vec<Knot>, Paint)> {
    const CUFF: Paint = Finish::Fabric.colored([190, 190, 186]);
    const SLEEVE: Paint = Finish::Fabric.colored([62, 68, 82]);
    const FINGER_SPACING_RAD: f32 = 0.098;
    // So far out from the rim's middle line, and so far ahead of it.
    let by_rim = |angle_rad: f32, out_m: f32, ahead_m: f32| {
        on_rim(angle_rad) * (1.0 + out_m / RADIUS_M) + Vec3::X * ahead_m
    };
    let wrist = by_rim(grip_rad - 0.16, 0.036, -0.088);
    let mut sweeps = Vec::new();
    for finger in [-1.5, -0.5, 0.5, 1.5] {
        let angle_rad = grip_rad + finger * FINGER_SPACING_RAD;
        let knuckle = by_rim(angle_rad, 0.03, -0.016 + 0.002 * finger);
        // Its bone runs on through the back of the hand to the wrist.
        let knots = vec![
            (wrist + (knuckle - wrist) * 0.1, 0.021),
            (wrist.lerp(knuckle, 0.55), 0.0175),
            (knuckle, 0.0125),
            (by_rim(angle_rad, 0.026, 0.012), 0.0098),
            (by_rim(angle_rad, 0.006, 0.026), 0.0095),
            (by_rim(angle_rad, -0.002, 0.024), 0.003),
        ];
        sweeps.push((knots, GLOVE));
    }
    let thumb = vec![
        (wrist, 0.02),
        (by_rim(grip_rad + 0.04, 0.016, -0.056), 0.018),
        (by_rim(grip_rad + 0.14, -0.002, -0.032), 0.012),
        (by_rim(grip_rad + 0.15, -0.02, -0.018), 0.01),
        (by_rim(grip_rad + 0.14, -0.026, -0.01), 0.003),
    ];
    let to_elbow = Vec3::new(-0.62, 0.2, -0.76).normalize();
    let along_arm = |sections: &[[f32; 2]]| -> Vec<Knot> {
        let knot = |&[along_m, radius_m]: &[f32; 2]| (wrist + to_elbow * along_m, radius_m);
        sections.iter().map(knot).collect()
    };
    #[rustfmt::skip]
    let sleeve = [
        [0.038, 0.026], [0.04, 0.034], [0.07, 0.039], [0.09, 0.037], [0.115, 0.044], [0.14, 0.042],
        [0.18, 0.048], [0.34, 0.054],
    ];
    sweeps.extend([
        (thumb, GLOVE),
        (
            along_arm(&[
                [-0.022, 0.008],
                [-0.012, 0.021],
                [0.005, 0.025],
                [0.05, 0.026],
            ]),
            GLOVE,
        ),
        (
            along_arm(&[[0.024, 0.024], [0.026, 0.029], [0.05, 0.03]]),
            CUFF,
        ),
        (along_arm(&sleeve), SLEEVE),
    ]);
    sweeps
}
