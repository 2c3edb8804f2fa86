//! What the insides of buses, trains and ferries share: seats, poles, lamps and notices.

use crate::city::CabinPlace;
use crate::mesh::{Finish, Mesh, Paint, Sides};
use glam::{Vec2, Vec3, Vec4};

pub const PANEL: Paint = Finish::Lining.colored([226, 226, 220]);
pub const TRIM: Paint = Finish::Lining.colored([54, 56, 60]);
pub const BRUSHED_STEEL: Paint = Finish::Lining.colored([160, 164, 168]);
pub const HANDRAIL: Paint = Finish::Lining.colored([236, 178, 24]);
const TUBE_LIGHT: Paint = Finish::Neon.colored([255, 250, 232]);
const SEAT_HEIGHT_M: f32 = 0.45;
const SEAT_SHELL: Paint = Finish::Lining.colored([132, 138, 146]);

/// Runs `draw` for the inside of a cabin whose floor is at a height.
pub fn add_inside(mesh: &mut Mesh, floor_z: f32, draw: impl FnOnce(&mut Mesh)) {
    mesh.pen.data = Vec4::X * floor_z;
    draw(mesh);
    mesh.pen.data = Vec4::ZERO;
}

/// Adds a cushion and a padded back in a shell, for someone who sits at a place.
pub fn add_seat(mesh: &mut Mesh, place: CabinPlace, floor_z: f32, width_m: f32, cloth: Paint) {
    let half_y = width_m / 2.0 - 0.008;
    mesh.set_frame(place.position.extend(floor_z), place.facing);
    mesh.add_rounded_box(
        [0.06, 0.0, SEAT_HEIGHT_M - 0.05],
        [0.22, half_y, 0.05],
        0.035,
        cloth,
    );
    mesh.add_rounded_box(
        [-0.17, 0.0, SEAT_HEIGHT_M + 0.27],
        [0.04, half_y, 0.25],
        0.035,
        cloth,
    );
    mesh.add_rounded_box(
        [-0.205, 0.0, SEAT_HEIGHT_M + 0.17],
        [0.03, half_y - 0.01, 0.29],
        0.028,
        SEAT_SHELL,
    );
    mesh.add_rounded_box(
        [-0.225, 0.0, SEAT_HEIGHT_M + 0.27],
        [0.016, half_y - 0.06, 0.13],
        0.015,
        cloth,
    );
    mesh.add_box(
        [-0.2, -half_y, SEAT_HEIGHT_M - 0.13],
        [0.24, half_y, SEAT_HEIGHT_M - 0.09],
        TRIM,
    );
    mesh.add_box([-0.1, -0.03, 0.0], [0.02, 0.03, SEAT_HEIGHT_M - 0.13], TRIM);
    mesh.reset_frame();
}

/// Adds a handrail through some points.
pub fn add_handrail(mesh: &mut Mesh, points: &[Vec3], paint: Paint) {
    for pair in points.windows(2) {
        mesh.add_tube(pair[0], pair[1], 0.018, Sides(8), paint);
    }
}

/// Adds a strap with a loop that hangs from a rail along x.
pub fn add_strap(mesh: &mut Mesh, on_rail: Vec3) {
    let top = on_rail - Vec3::Z * 0.13;
    mesh.add_box(
        top - Vec3::new(0.012, 0.003, 0.0),
        on_rail + Vec3::new(0.012, 0.003, 0.0),
        TRIM,
    );
    let corners = [
        top,
        top + Vec3::new(0.06, 0.0, -0.11),
        top + Vec3::new(-0.06, 0.0, -0.11),
        top,
    ];
    for pair in corners.windows(2) {
        mesh.add_tube(pair[0], pair[1], 0.008, Sides(4), PANEL);
    }
}

/// Adds a lamp that runs along x under a ceiling.
pub fn add_tube_light(mesh: &mut Mesh, middle: Vec3, length_m: f32) {
    let half = Vec3::new(length_m / 2.0, 0.05, 0.03);
    let housing = half + Vec3::new(0.04, 0.03, -0.018);
    mesh.add_box(middle - half, middle + half, TUBE_LIGHT);
    mesh.add_box(middle - housing, middle + housing, BRUSHED_STEEL);
}

/// Adds one of several advertisements, on a wall that faces the middle of the cabin.
pub fn add_advertisement(mesh: &mut Mesh, centre: Vec3, number: usize) {
    const HALF_SIZE_M: Vec2 = Vec2::new(0.36, 0.115);
    const CARDS: [(&str, &str, [u8; 3], [u8; 3]); 6] = [
        (
            "CITY MUSEUM",
            "OPEN EVERY DAY",
            [28, 62, 112],
            [240, 226, 190],
        ),
        ("FRESH BREAD", "FROM SIX", [236, 196, 92], [92, 44, 20]),
        (
            "LEARN TO SAIL",
            "AT THE MARINA",
            [214, 232, 236],
            [16, 86, 122],
        ),
        ("NIGHT SCHOOL", "ENROL NOW", [158, 38, 44], [250, 240, 224]),
        (
            "MARKET HALL",
            "FISH AND FLOWERS",
            [38, 104, 70],
            [244, 236, 200],
        ),
        (
            "SEE IT ALL",
            "FROM THE TOWER",
            [238, 232, 220],
            [196, 78, 30],
        ),
    ];
    let (heading, line, paper, ink) = CARDS[number % CARDS.len()];
    let [paper, ink] = [paper, ink].map(|color| Finish::Lining.colored(color));
    mesh.set_frame(centre, Vec2::X * centre.y.signum());
    let mut add_sheet = |grown_m: f32, depth_m: f32, paint: Paint| {
        let half = HALF_SIZE_M + grown_m;
        mesh.add_box([-half.x, -depth_m, -half.y], [half.x, 0.02, half.y], paint);
    };
    add_sheet(0.014, 0.004, BRUSHED_STEEL);
    add_sheet(0.0, 0.008, paper);
    mesh.add_lathe_about(
        Vec3::new(-0.26, -0.009, 0.0),
        Vec3::NEG_Y,
        &[[0.07, 0.0], [0.0, 0.002]],
        Sides(3 + 3 * (number as u32 % 4)),
        ink,
    );
    mesh.add_text(
        heading,
        Vec3::new(0.08, -0.011, 0.035),
        Vec2::new(0.48, 0.07),
        ink,
    );
    mesh.add_text(
        line,
        Vec3::new(0.08, -0.011, -0.055),
        Vec2::new(0.42, 0.04),
        ink,
    );
    mesh.reset_frame();
}
