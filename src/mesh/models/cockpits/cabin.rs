//! The inside of a saloon car: its roof, pillars, doors, seats, mirrors and wipers.

use super::dashboard::add_dashboard;
use super::{LEATHER, TRIM};
use crate::base::math::square;
use crate::mesh::models::vehicle_parts::{CHROME, RUBBER};
use crate::mesh::{Finish, Mesh, Motion, Paint, Sides};
use crate::recipe::TrafficSide;
use glam::{Vec2, Vec3};
use std::f32::consts::TAU;
use std::ops::Range;

/// The width over the height of the picture that a car's mirrors show parts of.
pub const REAR_VIEW_ASPECT: f32 = 4.0;
const LINING: Paint = Finish::Fabric.colored([96, 96, 98]);

/// Adds all but the steering wheel.
pub fn add_car_cockpit(mesh: &mut Mesh, traffic: TrafficSide) {
    add_dashboard(mesh, -traffic.kerb_sign());
    add_ceiling(mesh);
    add_rear_view_mirror(mesh);
    for side in [-1.0, 1.0] {
        add_pillars(mesh, side);
        add_door_and_seat(mesh, side);
        add_door_mirror(mesh, side);
        add_wiper(mesh, Vec3::new(1.14, 0.27 + 0.32 * side, 0.955));
    }
    // The back seat.
    mesh.add_rounded_box([-1.42, 0.0, 0.64], [0.18, 0.8, 0.34], 0.1, LEATHER);
}

/// Adds the roof's lining, the arched rail over the windscreen, and the two visors.
fn add_ceiling(mesh: &mut Mesh) {
    mesh.add_box([-1.0, -0.68, 1.425], [0.36, 0.68, 1.435], LINING);
    let rail = (-6..=6_i8).map(|step| {
        let across = f32::from(step) / 6.0;
        let bow = square(across);
        (
            Vec3::new(0.39 - 0.05 * bow, 0.66 * across, 1.425 - 0.022 * bow),
            0.028,
        )
    });
    mesh.add_sweep(&Vec::from_iter(rail), Sides(10), LINING);
    for y in [-0.36, 0.36] {
        mesh.add_rounded_box(
            [0.27, y, 1.405],
            [0.075, 0.17, 0.011],
            0.01,
            LINING.shaded(0.9),
        );
    }
}

fn add_rear_view_mirror(mesh: &mut Mesh) {
    const CENTRE: Vec3 = Vec3::new(0.45, 0.0, 1.345);
    let stalk = [
        (Vec3::new(0.4, 0.0, 1.42), 0.016),
        (Vec3::new(0.46, 0.0, 1.39), 0.009),
        (CENTRE + Vec3::X * 0.012, 0.009),
    ];
    mesh.add_sweep(&stalk, Sides(8), TRIM);
    mesh.add_rounded_box(CENTRE + Vec3::X * 0.016, [0.016, 0.108, 0.034], 0.014, TRIM);
    add_mirror_glass(
        mesh,
        CENTRE - Vec3::X * 0.001,
        Vec2::new(0.098, 0.025),
        0.27..0.73,
    );
}

/// `side` is 1 for the left and -1 for the right, here and below.
fn add_pillars(mesh: &mut Mesh, side: f32) {
    /// From the foot of the windscreen, over the doors and down to the back seat: a point, and the
    /// radius there.
    const ARCH: [[f32; 4]; 8] = [
        [1.04, 0.83, 0.89, 0.05],
        [0.92, 0.81, 1.0, 0.034],
        [0.68, 0.75, 1.2, 0.027],
        [0.44, 0.68, 1.36, 0.028],
        [0.28, 0.66, 1.405, 0.036],
        [-0.9, 0.66, 1.41, 0.036],
        [-1.15, 0.7, 1.3, 0.05],
        [-1.6, 0.8, 0.93, 0.07],
    ];
    let knots = ARCH.map(|[x, y, z, radius_m]| (Vec3::new(x, side * y, z), radius_m));
    mesh.add_sweep(&knots, Sides(12), LINING);
    // The black seal of the glass shows along it.
    let seal = knots.map(|(point, radius_m)| (point + Vec3::new(0.02, 0.0, 0.012), 0.9 * radius_m));
    mesh.add_sweep(&seal, Sides(8), RUBBER);
    let middle = [
        (Vec3::new(-0.3, side * 0.83, 0.9), 0.05),
        (Vec3::new(-0.3, side * 0.66, 1.41), 0.036),
    ];
    mesh.add_sweep(&middle, Sides(10), LINING);
}

fn add_door_and_seat(mesh: &mut Mesh, side: f32) {
    let at = |x: f32, y: f32, z: f32| Vec3::new(x, side * y, z);
    mesh.add_rounded_box(at(-0.27, 0.82, 0.885), [1.33, 0.05, 0.04], 0.03, TRIM);
    mesh.add_box(at(-1.6, 0.79, 0.3), at(1.05, 0.85, 0.87), LEATHER);
    mesh.add_rounded_box(at(0.42, 0.785, 0.81), [0.06, 0.008, 0.012], 0.007, CHROME);
    mesh.add_rounded_box(at(-0.48, 0.36, 0.78), [0.08, 0.25, 0.32], 0.075, LEATHER);
    mesh.add_rounded_box(at(-0.5, 0.36, 1.2), [0.05, 0.12, 0.085], 0.048, LEATHER);
}

/// Adds a door mirror, whose housing hides the body's own.
fn add_door_mirror(mesh: &mut Mesh, side: f32) {
    let centre = Vec3::new(0.735, side * 0.97, 1.0);
    mesh.add_rounded_box(
        centre + Vec3::X * 0.06,
        [0.06, 0.125, 0.082],
        0.05,
        Paint::BODYWORK,
    );
    mesh.add_rounded_box(
        centre + Vec3::X * 0.008,
        [0.012, 0.104, 0.064],
        0.011,
        RUBBER,
    );
    let arm = [
        (centre + Vec3::new(0.07, -0.17 * side, -0.09), 0.035),
        (centre + Vec3::X * 0.06, 0.025),
    ];
    mesh.add_sweep(&arm, Sides(8), RUBBER);
    let shown = if side > 0.0 { 0.0..0.35 } else { 0.65..1.0 };
    add_mirror_glass(
        mesh,
        centre - Vec3::X * 0.005,
        Vec2::new(0.097, 0.057),
        shown,
    );
}

/// Adds a pane that faces backwards. It shows a range of the view to the rear, which runs from 0 on
/// the car's left to 1 on its right; its vertex data is its place in that picture.
fn add_mirror_glass(mesh: &mut Mesh, centre: Vec3, half_size_m: Vec2, shown: Range<f32>) {
    const MIRROR: Paint = Finish::Mirror.colored([60, 68, 76]);
    let half_width = (shown.end - shown.start) / 2.0;
    let half_shown = Vec2::new(1.0, REAR_VIEW_ASPECT * half_size_m.y / half_size_m.x) * half_width;
    let middle = Vec2::new(shown.start + half_width, 0.5);
    // A superellipse.
    let outline: [Vec2; 24] = std::array::from_fn(|step| {
        let on_circle = Vec2::from_angle(TAU * step as f32 / 24.0);
        on_circle.signum() * on_circle.abs().map(|share| share.sqrt().sqrt())
    });
    let corners = outline.map(|corner| {
        let offset = corner * half_size_m;
        centre + Vec3::new(0.0, -offset.x, offset.y)
    });
    mesh.add_face_with_data(&corners, MIRROR, |index| {
        (middle + outline[index] * half_shown)
            .extend(0.0)
            .extend(0.0)
    });
}

/// Adds a wiper that lies to the right of its pivot, at the foot of the windscreen.
fn add_wiper(mesh: &mut Mesh, pivot: Vec3) {
    mesh.add_moving_part(Motion::Wiping, pivot, |mesh| {
        mesh.add_tube(pivot, pivot - Vec3::Y * 0.4, 0.006, Sides(4), RUBBER);
        mesh.add_tube(
            pivot - Vec3::Y * 0.2,
            pivot - Vec3::Y * 0.64,
            0.009,
            Sides(4),
            RUBBER,
        );
    });
}
