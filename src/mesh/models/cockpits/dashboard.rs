//! A car's dashboard, with its instruments, its vents and its screen.

use super::dials::add_dial;
use super::{GLOSS_BLACK, LEATHER, STEERING_HUB, TRIM};
use crate::base::math::{smoothstep, square};
use crate::base::random::hashed_fraction;
use crate::mesh::models::vehicle_parts::{CHROME, REVERSING_LAMP, RUBBER, WHEEL_WELL};
use crate::mesh::{Finish, Mesh, Paint, Sides};
use glam::{Vec2, Vec3};

const HALF_WIDTH_M: f32 = 0.84;
/// The upright face that the dials and the vents are set in.
const FACE_X: f32 = 0.66;

/// `driver_side` is 1 for the left, and -1 for the right.
pub fn add_dashboard(mesh: &mut Mesh, driver_side: f32) {
    let driver_y = driver_side * STEERING_HUB.y;
    add_moulding(mesh, driver_y);
    add_instruments(mesh, driver_side);
    add_screen(mesh, -0.03 * driver_side);
    for vent_y in [-0.68, -0.11, 0.05, 0.68] {
        add_vent(mesh, Vec3::new(FACE_X, driver_side * vent_y, 0.852));
    }
    for knob_y in [-0.13, -0.03, 0.07] {
        let centre = Vec3::new(FACE_X - 0.012, driver_side * knob_y, 0.765);
        let ring = [[0.021, -0.02], [0.02, 0.018], [0.016, 0.02]];
        mesh.add_lathe_about(centre, Vec3::NEG_X, &ring, Sides(16), CHROME);
        mesh.add_lathe_about(
            centre,
            Vec3::NEG_X,
            &[ring[2], [0.0, 0.02]],
            Sides(16),
            GLOSS_BLACK,
        );
    }
    // The demister's slots, at the foot of the windscreen.
    for slot in -22..=22_i8 {
        let y = 0.028 * f32::from(slot);
        let z = 0.957 - 0.03 * square(y / HALF_WIDTH_M);
        mesh.add_box(
            [0.93, y - 0.009, z - 0.02],
            [0.985, y + 0.009, z + 0.003],
            WHEEL_WELL,
        );
    }
}

/// Adds the dashboard itself: a padded top that swells over the dials and sweeps back to the doors,
/// a bright strip, and leather below that.
fn add_moulding(mesh: &mut Mesh, driver_y: f32) {
    const SECTIONS: i8 = 28;
    /// A seam runs along this point of the profile.
    const STITCHED_POINT: usize = 9;
    /// Each point's x and z, how far it follows the hood over the dials, and the paint above it.
    const PROFILE: [(f32, f32, f32, Paint); 14] = [
        (0.76, 0.55, 0.0, LEATHER),
        (0.66, 0.7, 0.0, LEATHER),
        (0.645, 0.797, 0.0, CHROME),
        (0.642, 0.803, 0.0, CHROME),
        (0.65, 0.808, 0.0, GLOSS_BLACK),
        (FACE_X, 0.812, 0.0, GLOSS_BLACK),
        (FACE_X, 0.888, 1.0, TRIM),
        (0.636, 0.892, 1.0, TRIM),
        (0.63, 0.904, 1.0, TRIM),
        (0.65, 0.918, 1.0, TRIM),
        (0.76, 0.942, 0.7, TRIM),
        (0.9, 0.954, 0.1, TRIM),
        (1.12, 0.962, 0.0, TRIM),
        // The scuttle, which closes the gap to the bonnet.
        (1.32, 0.935, 0.0, TRIM),
    ];
    let section = |step: i8| {
        let across = f32::from(step) / f32::from(SECTIONS);
        let y = across * HALF_WIDTH_M;
        let hood_m = 0.098 * smoothstep(0.23, 0.07, (y - driver_y).abs());
        let to_door_m = 0.12 * square(smoothstep(0.88, 1.0, across.abs()));
        let point = |(x, z, follows, _): (f32, f32, f32, Paint)| {
            let camber_m = 0.03 * square(across) * smoothstep(0.7, 0.9, x);
            Vec3::new(
                x - to_door_m - 0.2 * hood_m * follows * f32::from(x < FACE_X),
                y,
                z + hood_m * follows - camber_m,
            )
        };
        PROFILE.map(point).to_vec()
    };
    let sections: Vec<Vec<Vec3>> = (-SECTIONS..=SECTIONS).map(section).collect();
    mesh.add_loft(&sections, |_, point| PROFILE[point].3);
    add_stitching(
        mesh,
        &Vec::from_iter(sections.iter().map(|section| section[STITCHED_POINT])),
    );
}

/// Adds a row of stitches along a line.
fn add_stitching(mesh: &mut Mesh, line: &[Vec3]) {
    const THREAD: Paint = Finish::Fabric.colored([176, 150, 116]);
    const STITCHES_PER_STRETCH: u8 = 4;
    for stretch in line.windows(2) {
        for stitch in 0..STITCHES_PER_STRETCH {
            let [from, to] = [0.0, 0.7].map(|share| {
                stretch[0].lerp(
                    stretch[1],
                    (f32::from(stitch) + share) / f32::from(STITCHES_PER_STRETCH),
                )
            });
            mesh.add_tube(from, to, 0.0009, Sides(3), THREAD);
        }
    }
}

/// The middles of the rev counter and the speedometer.
pub fn car_dial_centres(driver_side: f32) -> [Vec3; 2] {
    [0.075, -0.075].map(|aside_m| {
        Vec3::new(
            FACE_X - 0.008,
            driver_side * STEERING_HUB.y + aside_m,
            0.915,
        )
    })
}

/// Adds the rev counter and the speedometer, and between them a letter that lights up in reverse.
fn add_instruments(mesh: &mut Mesh, driver_side: f32) {
    let [rev_counter, speedometer] = car_dial_centres(driver_side);
    add_dial(mesh, rev_counter, &["0", "1", "2", "3", "4", "5"]);
    add_dial(mesh, speedometer, &["0", "40", "80", "120", "160", "200"]);
    mesh.set_frame(rev_counter.midpoint(speedometer), Vec2::NEG_Y);
    mesh.add_text("R", Vec3::Z * 0.03, Vec2::splat(0.016), REVERSING_LAMP);
    mesh.reset_frame();
}

/// Adds a vent with slats in a bright frame.
fn add_vent(mesh: &mut Mesh, centre: Vec3) {
    mesh.add_rounded_box(centre, [0.012, 0.068, 0.028], 0.011, CHROME.shaded(0.8));
    mesh.add_rounded_box(
        centre - Vec3::X * 0.005,
        [0.009, 0.063, 0.023],
        0.008,
        WHEEL_WELL,
    );
    for slat_z in [-0.013, 0.0, 0.013] {
        let slat = centre + Vec3::new(-0.014, 0.0, slat_z);
        mesh.add_rounded_box(slat, [0.004, 0.058, 0.002], 0.0015, TRIM);
    }
    mesh.add_rounded_box(
        centre - Vec3::X * 0.018,
        [0.004, 0.01, 0.004],
        0.003,
        CHROME,
    );
}

/// Adds a screen that stands on the dashboard, and shows a radio station.
fn add_screen(mesh: &mut Mesh, centre_y: f32) {
    const SCREEN: Paint = Finish::Sign.colored([24, 52, 84]);
    const LETTERS: Paint = Finish::Sign.colored([200, 230, 250]);
    const LEVELS: Paint = Finish::Sign.colored([250, 170, 70]);
    const BAR_COUNT: u32 = 22;
    mesh.set_frame(Vec3::new(0.63, centre_y, 0.955), Vec2::NEG_Y);
    mesh.add_rounded_box([0.0, 0.009, 0.0], [0.115, 0.009, 0.06], 0.008, RUBBER);
    mesh.add_box([-0.104, -0.001, -0.047], [0.104, 0.0, 0.05], SCREEN);
    mesh.add_text(
        "HARBOUR FM",
        Vec3::new(-0.03, -0.003, 0.03),
        Vec2::new(0.12, 0.014),
        LETTERS,
    );
    mesh.add_text(
        "98",
        Vec3::new(0.07, -0.003, 0.03),
        Vec2::new(0.04, 0.01),
        LEVELS,
    );
    for bar in 0..BAR_COUNT {
        let x = 0.0082 * bar as f32 - 0.09;
        let level_m = 0.006 + 0.04 * hashed_fraction(bar, 0) * (1.0 - 0.025 * bar as f32);
        mesh.add_box(
            [x, -0.003, -0.037],
            [x + 0.005, 0.0, level_m - 0.037],
            LEVELS,
        );
    }
    mesh.reset_frame();
}
