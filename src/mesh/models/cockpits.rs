//! What the player sees from the driver's and the pilot's seat. The bodies around them face
//! outwards, and so are not seen from within.

use super::vehicle_parts::{CHROME, RUBBER};
use crate::base::random::hashed_fraction;
use crate::mesh::{BeamSection, Finish, Mesh, Motion, Paint, SQUARE, Sides};
use crate::recipe::TrafficSide;
use glam::{Vec2, Vec3};
use std::f32::consts::TAU;
use std::ops::Range;

/// The middle of the steering wheel, in the frame of a car that keeps right.
pub const STEERING_HUB: Vec3 = Vec3::new(0.5, 0.36, 0.9);
/// How far the steering wheel leans forwards from upright.
pub const STEERING_RAKE_RAD: f32 = 0.35;
/// The width over the height of the picture that a car's mirrors show parts of.
pub const REAR_VIEW_ASPECT: f32 = 4.0;
const TRIM: Paint = Finish::Matte.colored([84, 84, 88]);
const LINING: Paint = Finish::Matte.colored([188, 190, 192]);

/// Adds a round instrument that faces backwards. Its scale runs three quarters of the way round
/// from the lower left, and its needle points to `reading`, from 0 to 1.
fn add_dial(mesh: &mut Mesh, centre: Vec3, numerals: &[&str], reading: f32) {
    const RADIUS_M: f32 = 0.052;
    const FACE_RADIUS_M: f32 = 0.92 * RADIUS_M;
    const BEZEL: [[f32; 2]; 3] = [[RADIUS_M, -0.03], [RADIUS_M, 0.006], [FACE_RADIUS_M, 0.006]];
    const FACE: [[f32; 2]; 2] = [[FACE_RADIUS_M, 0.002], [0.0, 0.002]];
    const BLACK: Paint = Finish::Matte.colored([10; 3]);
    const MARKING: Paint = Finish::Sign.colored([236, 232, 214]);
    const NEEDLE: Paint = Finish::Sign.colored([255, 110, 50]);
    const DIVISIONS: u32 = 10;
    mesh.add_lathe_about(centre, Vec3::NEG_X, &BEZEL, Sides(20), Paint::STEEL);
    mesh.add_lathe_about(centre, Vec3::NEG_X, &FACE, Sides(20), BLACK);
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

/// Adds the inside of a saloon car, less its steering wheel.
pub fn add_car_cockpit(mesh: &mut Mesh, traffic: TrafficSide) {
    add_car_dashboard(mesh, -traffic.kerb_sign());
    add_car_ceiling_and_mirror(mesh);
    for side in [-1.0, 1.0] {
        add_car_cabin_side(mesh, side);
    }
    // The back seat.
    mesh.add_box([-1.6, -0.8, 0.3], [-1.25, 0.8, 0.97], TRIM);
}

/// Adds the dashboard, with two dials under a hood in front of the driver and four air vents.
/// `driver_side` is 1 for the left, and -1 for the right.
fn add_car_dashboard(mesh: &mut Mesh, driver_side: f32) {
    const DASHBOARD: [[f32; 2]; 6] = [
        [0.66, 0.6],
        [0.64, 0.88],
        [0.69, 0.935],
        [0.82, 0.96],
        [1.16, 0.965],
        [1.16, 0.6],
    ];
    const INSTRUMENT_HOOD: [[f32; 2]; 5] = [
        [0.655, 0.88],
        [0.655, 0.985],
        [0.67, 1.0],
        [0.76, 0.995],
        [0.9, 0.95],
    ];
    add_extrusion_across(mesh, &DASHBOARD, -0.84..0.84, TRIM);
    let driver_y = driver_side * STEERING_HUB.y;
    add_extrusion_across(
        mesh,
        &INSTRUMENT_HOOD,
        driver_y - 0.17..driver_y + 0.17,
        TRIM.shaded(0.6),
    );
    add_dial(
        mesh,
        Vec3::new(0.645, driver_y + 0.07, 0.93),
        &["0", "1", "2", "3", "4", "5"],
        0.35,
    );
    add_dial(
        mesh,
        Vec3::new(0.645, driver_y - 0.07, 0.93),
        &["0", "40", "80", "120", "160", "200"],
        0.25,
    );
    add_radio(mesh, -0.06 * driver_side);
    // A bright strip runs the width of the dashboard, under its padded top.
    mesh.add_box([0.634, -0.84, 0.795], [0.66, 0.84, 0.803], CHROME);
    for vent_y in [-0.68, -0.14, 0.02, 0.68].map(|y| driver_side * y) {
        mesh.add_box(
            [0.636, vent_y - 0.066, 0.813],
            [0.66, vent_y + 0.066, 0.878],
            Paint::STEEL.shaded(0.8),
        );
        for slat_z in [0.82, 0.84, 0.86] {
            mesh.add_box(
                [0.632, vent_y - 0.06, slat_z],
                [0.66, vent_y + 0.06, slat_z + 0.011],
                RUBBER,
            );
        }
    }
}

/// Adds a small screen that stands on the dashboard, and shows a radio station.
fn add_radio(mesh: &mut Mesh, centre_y: f32) {
    const SCREEN: Paint = Finish::Sign.colored([22, 46, 72]);
    const LETTERS: Paint = Finish::Sign.colored([190, 226, 250]);
    mesh.set_frame(Vec3::new(0.66, centre_y, 0.955), Vec2::NEG_Y);
    mesh.add_box([-0.11, 0.0, -0.06], [0.11, 0.02, 0.06], RUBBER);
    mesh.add_box([-0.1, -0.002, -0.048], [0.1, 0.0, 0.05], SCREEN);
    mesh.add_text(
        "HARBOUR FM",
        Vec3::new(0.0, -0.004, 0.022),
        Vec2::new(0.16, 0.02),
        LETTERS,
    );
    for bar in 0..13 {
        let x = 0.012 * bar as f32 - 0.078;
        let level_m = 0.008 + 0.026 * hashed_fraction(bar, 0);
        mesh.add_box(
            [x, -0.004, -0.038],
            [x + 0.008, 0.0, level_m - 0.038],
            LETTERS.shaded(0.7),
        );
    }
    mesh.reset_frame();
}

/// Adds the roof lining, the rail over the windscreen, and the rear-view mirror on its stalk.
fn add_car_ceiling_and_mirror(mesh: &mut Mesh) {
    mesh.add_box([-1.0, -0.66, 1.405], [0.36, 0.66, 1.42], LINING);
    mesh.add_tube(
        [0.38, -0.66, 1.4],
        [0.38, 0.66, 1.4],
        0.028,
        Sides(8),
        LINING,
    );
    // The mirror's stalk, housing and glass.
    mesh.add_tube(
        [0.38, 0.0, 1.39],
        [0.45, 0.0, 1.35],
        0.008,
        Sides(5),
        RUBBER,
    );
    mesh.add_box([0.44, -0.1, 1.305], [0.46, 0.1, 1.36], RUBBER);
    add_mirror_glass(
        mesh,
        Vec3::new(0.438, 0.0, 1.3325),
        Vec2::new(0.093, 0.022),
        0.27..0.73,
    );
}

/// Adds the pillars, the door trim and the front seat on the left of a car for a `side` of 1, or on
/// its right for -1.
fn add_car_cabin_side(mesh: &mut Mesh, side: f32) {
    let mirrored = |x: f32, y: f32, z: f32| Vec3::new(x, side * y, z);
    let on_roof_rail = |x: f32| mirrored(x, 0.66, 1.4);
    let front_pillar = (mirrored(1.04, 0.82, 0.92), on_roof_rail(0.38));
    let roof_rail = (on_roof_rail(0.38), on_roof_rail(-1.0));
    let middle_pillar = (mirrored(-0.3, 0.83, 0.92), on_roof_rail(-0.3));
    let rear_pillar = (on_roof_rail(-1.0), mirrored(-1.6, 0.8, 0.95));
    for (from, to) in [front_pillar, roof_rail, middle_pillar, rear_pillar] {
        mesh.add_beam(from, to, BeamSection::new(0.045, 0.06), LINING);
        // The black seal of the glass shows along it.
        mesh.add_beam(from, to, BeamSection::new(0.06, 0.02), RUBBER);
    }
    // The door mirror's housing, which hides the body's own, and its glass.
    let door_mirror = mirrored(0.74, 0.97, 1.0);
    mesh.add_box(
        door_mirror - Vec3::new(0.0, 0.105, 0.07),
        door_mirror + Vec3::new(0.02, 0.105, 0.07),
        RUBBER,
    );
    mesh.add_ellipsoid(
        door_mirror + Vec3::X * 0.11,
        [0.1, 0.1, 0.068],
        Sides(10),
        Paint::BODYWORK,
    );
    let shown = if side > 0.0 { 0.0..0.35 } else { 0.65..1.0 };
    add_mirror_glass(
        mesh,
        door_mirror - Vec3::X * 0.002,
        Vec2::new(0.094, 0.06),
        shown,
    );
    add_wiper(mesh, Vec3::new(1.1, 0.27 + 0.32 * side, 0.95));
    // The doors.
    mesh.add_box(mirrored(-1.6, 0.78, 0.3), mirrored(1.05, 0.85, 0.925), TRIM);
    let backrest = mirrored(-0.48, 0.36, 0.8);
    let headrest = mirrored(-0.5, 0.36, 1.2);
    mesh.add_ellipsoid(backrest, [0.1, 0.26, 0.34], Sides(10), TRIM);
    mesh.add_ellipsoid(headrest, [0.06, 0.12, 0.09], Sides(10), TRIM);
}

/// Adds a pane that faces backwards. It shows a range of the view to the rear, which runs from 0 on
/// the car's left to 1 on its right; its vertex data is its place in that picture.
fn add_mirror_glass(mesh: &mut Mesh, centre: Vec3, half_size_m: Vec2, shown: Range<f32>) {
    const MIRROR: Paint = Finish::Mirror.colored([60, 68, 76]);
    let half_width = (shown.end - shown.start) / 2.0;
    let half_shown = Vec2::new(1.0, REAR_VIEW_ASPECT * half_size_m.y / half_size_m.x) * half_width;
    let middle = Vec2::new(shown.start + half_width, 0.5);
    let corners = SQUARE.map(|corner| {
        let offset = corner * half_size_m;
        centre + Vec3::new(0.0, -offset.x, offset.y)
    });
    mesh.add_face_with_data(&corners, MIRROR, |index| {
        (middle + SQUARE[index] * half_shown)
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

/// Adds a three-spoked steering wheel about the origin, with its column along x.
pub fn add_steering_wheel(mesh: &mut Mesh) {
    const RADIUS_M: f32 = 0.17;
    const GRIP_RADIUS_M: f32 = 0.015;
    const GRIP_SIDES: usize = 8;
    const BOSS_CENTRE: [f32; 3] = [0.02, 0.0, -0.01];
    let grip: [[f32; 2]; GRIP_SIDES + 1] = std::array::from_fn(|step| {
        let on_circle = Vec2::from_angle(TAU * step as f32 / GRIP_SIDES as f32);
        (Vec2::X * RADIUS_M + on_circle * GRIP_RADIUS_M).into()
    });
    mesh.add_lathe_about(Vec3::ZERO, Vec3::X, &grip, Sides(32), RUBBER.shaded(1.5));
    let plastic = RUBBER.shaded(1.8);
    mesh.add_ellipsoid(BOSS_CENTRE, [0.035, 0.065, 0.05], Sides(12), plastic);
    for direction in [Vec3::Y, Vec3::NEG_Y, Vec3::NEG_Z] {
        let on_rim = direction * RADIUS_M;
        mesh.add_tapered_tube(BOSS_CENTRE, on_rim, [0.022, 0.013], Sides(6), plastic);
    }
    mesh.add_ellipsoid(
        [-0.013, 0.0, -0.008],
        [0.004, 0.018, 0.018],
        Sides(10),
        CHROME,
    );
    for side in [-1.0, 1.0] {
        add_hand(mesh, Vec2::new(side * 0.83, 0.56) * RADIUS_M);
    }
}

/// Adds a hand that grips the wheel's rim at a point (y, z), with its cuff.
fn add_hand(mesh: &mut Mesh, grip: Vec2) {
    const SKIN: Paint = Finish::Matte.colored([206, 156, 124]);
    const SLEEVE: Paint = Finish::Matte.colored([48, 62, 92]);
    let on_rim = Vec3::new(0.0, grip.x, grip.y);
    let outward = on_rim.normalize();
    let along_rim = Vec3::X.cross(outward);
    let back_of_hand = on_rim + outward * 0.02 - Vec3::X * 0.035;
    mesh.add_ellipsoid(back_of_hand, [0.05, 0.03, 0.038], Sides(10), SKIN);
    for finger in [-1.5, -0.5, 0.5, 1.5] {
        let knuckle = on_rim + along_rim * 0.018 * finger + outward * 0.014;
        mesh.add_ellipsoid(knuckle, [0.026, 0.014, 0.012], Sides(6), SKIN);
    }
    mesh.add_ellipsoid(
        on_rim - outward * 0.014 - Vec3::X * 0.022,
        [0.026, 0.011, 0.013],
        Sides(6),
        SKIN,
    );
    let wrist = back_of_hand + Vec3::new(-0.06, 0.0, -0.03);
    mesh.add_tapered_tube(wrist, back_of_hand, [0.025, 0.028], Sides(8), SKIN);
    mesh.add_tapered_tube(
        wrist + Vec3::new(-0.2, 0.4 * grip.x, -0.2),
        wrist,
        [0.05, 0.034],
        Sides(10),
        SLEEVE,
    );
}

/// Adds the inside of the helicopter: its instruments, the frame of its canopy, its walls and its
/// control stick.
pub fn add_helicopter_cockpit(mesh: &mut Mesh) {
    /// The left one, from its foot up and back over the pilot.
    const CANOPY_RIB: [[f32; 3]; 6] = [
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

/// Adds the helicopter's console, with two rows of four dials.
fn add_helicopter_instruments(mesh: &mut Mesh) {
    const CONSOLE: [[f32; 2]; 5] = [
        [1.46, 0.8],
        [1.46, 1.36],
        [1.5, 1.385],
        [1.7, 1.36],
        [1.85, 0.8],
    ];
    const READINGS: [[f32; 4]; 2] = [[0.6, 0.3, 0.5, 0.8], [0.4, 0.55, 0.2, 0.7]];
    add_extrusion_across(mesh, &CONSOLE, -0.3..0.3, TRIM.shaded(0.7));
    for (row, readings) in READINGS.into_iter().enumerate() {
        for (column, reading) in readings.into_iter().enumerate() {
            let y = 0.135 * column as f32 - 0.2025;
            let z = 1.29 - 0.125 * row as f32;
            add_dial(
                mesh,
                Vec3::new(1.45, y, z),
                &["0", "2", "4", "6", "8", "10"],
                reading,
            );
        }
    }
}
