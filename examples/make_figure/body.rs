//! The figure's clothed body, from the soles to the collar. Each part is a tube through rings,
//! which are given by their centre, their radii and the joints that move them.

use crate::loft::ring;
use crate::skeleton::{CHEST, FOOT, FOREARM, HIPS, SHIN, SIDES, Side, THIGH, UPPER_ARM};
use crate::surface::{FigureBuilder, Level};

pub const ON_HIPS: [usize; 2] = [HIPS, HIPS];
pub const ON_WAIST: [usize; 2] = [HIPS, CHEST];
pub const ON_CHEST: [usize; 2] = [CHEST, CHEST];
/// How far each leg is from the body's middle.
const LEG_OFFSET_M: f32 = 0.088;

pub fn add_body(figure: &mut FigureBuilder) {
    add_torso(figure);
    for side in SIDES {
        add_leg(figure, side);
        add_sleeve(figure, side);
        match figure.level {
            Level::Close => add_hand(figure, side),
            Level::Near | Level::Middle => add_mitten(figure, side),
            Level::Far => continue,
        }
        add_shoe(figure, side);
    }
    if figure.level <= Level::Near {
        add_collar(figure);
    }
}

/// Adds the seat of the trousers, and the top from its hem to its neck.
#[rustfmt::skip]
fn add_torso(figure: &mut FigureBuilder) {
    figure.add_tube("bottom", 10, &[
        ring([0.0, 0.0, 0.8], [0.04, 0.06], ON_HIPS),
        ring([-0.014, 0.0, 0.86], [0.104, 0.15], ON_HIPS).squared(0.3),
        ring([-0.008, 0.0, 0.96], [0.106, 0.158], ON_HIPS).squared(0.3),
    ]);
    figure.add_tube("top", 14, &[
        ring([-0.002, 0.0, 0.915], [0.13, 0.18], ON_HIPS).squared(0.3).pleated(0.003),
        ring([-0.002, 0.0, 0.96], [0.124, 0.174], ON_HIPS).squared(0.3).creased(0.003),
        ring([0.004, 0.0, 1.02], [0.115, 0.161], ON_HIPS).squared(0.3).creased(0.006),
        ring([0.008, 0.0, 1.1], [0.108, 0.151], ON_WAIST).squared(0.3).creased(0.005),
        ring([0.008, 0.0, 1.2], [0.113, 0.156], ON_CHEST).squared(0.35).pleated(0.003),
        ring([0.006, 0.0, 1.31], [0.121, 0.166], ON_CHEST).squared(0.4).pleated(0.002),
        ring([-0.004, 0.0, 1.39], [0.108, 0.168], ON_CHEST).squared(0.4),
        ring([-0.014, 0.0, 1.448], [0.088, 0.15], ON_CHEST).squared(0.2),
        ring([-0.018, 0.0, 1.485], [0.068, 0.102], ON_CHEST),
        ring([-0.018, 0.0, 1.51], [0.054, 0.058], ON_CHEST),
    ]);
}

/// Adds a collar that stands round the neck and folds back down.
#[rustfmt::skip]
fn add_collar(figure: &mut FigureBuilder) {
    figure.add_plain_tube("top", 9, &[
        ring([-0.012, 0.0, 1.478], [0.08, 0.084], ON_CHEST),
        ring([-0.014, 0.0, 1.498], [0.072, 0.074], ON_CHEST),
        ring([-0.016, 0.0, 1.518], [0.061, 0.062], ON_CHEST),
        ring([-0.014, 0.0, 1.495], [0.05, 0.05], ON_CHEST),
    ]);
}

/// Adds a trouser leg, from the ankle to the hip. Below the knee it is smooth, since the
/// shader may paint it as a bare shin.
#[rustfmt::skip]
fn add_leg(figure: &mut FigureBuilder, side: Side) {
    let thigh = THIGH[side.index];
    let shin = SHIN[side.index];
    let y = LEG_OFFSET_M * side.sign;
    figure.add_tube("bottom", 9, &[
        ring([0.008, y, 0.058], [0.066, 0.05], [shin; 2]),
        ring([-0.002, y, 0.17], [0.06, 0.051], [shin; 2]),
        ring([-0.016, y, 0.35], [0.066, 0.058], [shin; 2]),
        ring([-0.004, y, 0.44], [0.061, 0.056], [shin; 2]),
        ring([0.008, y, 0.5], [0.064, 0.058], [thigh, shin]).creased(0.006),
        ring([0.008, y, 0.58], [0.071, 0.065], [thigh; 2]).creased(0.003),
        ring([0.006, y, 0.76], [0.089, 0.081], [thigh; 2]).creased(0.003),
        ring([-0.002, y * 0.95, 0.86], [0.099, 0.085], [thigh; 2]).creased(0.004),
        ring([-0.008, y * 0.82, 0.95], [0.09, 0.08], [HIPS, thigh]),
    ]);
}

/// Adds a sleeve, from the cuff up over the shoulder, where it turns in towards the neck.
#[rustfmt::skip]
fn add_sleeve(figure: &mut FigureBuilder, side: Side) {
    let arm = UPPER_ARM[side.index];
    let forearm = FOREARM[side.index];
    let sign = side.sign;
    figure.add_tube("top", 8, &[
        ring([0.0, 0.232 * sign, 0.89], [0.033, 0.029], [forearm; 2]),
        ring([-0.002, 0.231 * sign, 0.95], [0.041, 0.036], [forearm; 2]),
        ring([-0.008, 0.226 * sign, 1.07], [0.049, 0.044], [forearm; 2]),
        ring([-0.012, 0.22 * sign, 1.14], [0.047, 0.043], [arm, forearm]),
        ring([-0.01, 0.206 * sign, 1.25], [0.055, 0.046], [arm; 2]).creased(0.004),
        ring([-0.01, 0.19 * sign, 1.35], [0.056, 0.044], [arm; 2]).rolled(0.25 * sign).creased(0.002),
        ring([-0.012, 0.172 * sign, 1.398], [0.058, 0.042], [CHEST, arm]).rolled(0.75 * sign),
        ring([-0.014, 0.132 * sign, 1.424], [0.062, 0.046], ON_CHEST).rolled(1.2 * sign),
        ring([-0.018, 0.06 * sign, 1.45], [0.05, 0.045], ON_CHEST).rolled(1.3 * sign),
    ]);
}

#[rustfmt::skip]
fn add_shoe(figure: &mut FigureBuilder, side: Side) {
    let foot = [FOOT[side.index]; 2];
    let y = LEG_OFFSET_M * side.sign;
    let side_count = if figure.level == Level::Middle { 6 } else { 10 };
    figure.add_plain_tube("soles", side_count, &[
        ring([0.05, y, 0.002], [0.02, 0.01], foot),
        ring([0.05, y, 0.0], [0.121, 0.046], foot).squared(0.35),
        ring([0.05, y, 0.022], [0.124, 0.047], foot).squared(0.35),
    ]);
    figure.add_tube("shoes", 10, &[
        ring([0.05, y, 0.02], [0.121, 0.045], foot).squared(0.35),
        ring([0.048, y, 0.04], [0.118, 0.044], foot).squared(0.3),
        ring([0.038, y, 0.056], [0.104, 0.041], foot).squared(0.2),
        ring([0.016, y, 0.074], [0.076, 0.038], foot),
        ring([-0.002, y, 0.105], [0.048, 0.035], foot),
    ]);
}

/// Adds a hand whose fingers are one shape. They curl in towards the thigh.
#[rustfmt::skip]
fn add_mitten(figure: &mut FigureBuilder, side: Side) {
    let forearm = [FOREARM[side.index]; 2];
    let sign = side.sign;
    figure.add_tube("skin", 6, &[
        ring([0.008, 0.212 * sign, 0.735], [0.022, 0.008], forearm),
        ring([0.007, 0.232 * sign, 0.775], [0.038, 0.013], forearm),
        ring([0.008, 0.234 * sign, 0.83], [0.044, 0.017], forearm),
        ring([0.001, 0.232 * sign, 0.875], [0.027, 0.018], forearm),
        ring([0.0, 0.232 * sign, 0.92], [0.025, 0.02], forearm),
    ]);
}

/// Adds a palm, four fingers that curl more the smaller they are, and a thumb.
#[rustfmt::skip]
fn add_hand(figure: &mut FigureBuilder, side: Side) {
    /// How far forward each is, its length, and how far its tip curls in.
    const FINGERS_M: [[f32; 3]; 4] = [
        [0.032, 0.072, 0.02], [0.013, 0.077, 0.027], [-0.006, 0.07, 0.031], [-0.024, 0.055, 0.029],
    ];
    const KNUCKLE_Z: f32 = 0.806;
    let forearm = [FOREARM[side.index]; 2];
    let sign = side.sign;
    figure.add_plain_tube("skin", 6, &[
        ring([0.004, 0.236 * sign, 0.792], [0.03, 0.004], forearm),
        ring([0.004, 0.236 * sign, 0.803], [0.04, 0.012], forearm).squared(0.6),
        ring([0.004, 0.234 * sign, 0.835], [0.04, 0.015], forearm).squared(0.5),
        ring([0.002, 0.232 * sign, 0.865], [0.032, 0.018], forearm),
        ring([0.0, 0.232 * sign, 0.885], [0.026, 0.018], forearm),
        ring([0.0, 0.232 * sign, 0.92], [0.027, 0.021], forearm),
    ]);
    for [x, length_m, curl_m] in FINGERS_M {
        // Each is a share of the way to the tip, and the radius there.
        let joints = [[1.0, 0.002], [0.94, 0.007], [0.72, 0.0082], [0.42, 0.0095], [0.0, 0.0105]];
        let rings = joints.map(|[along, radius_m]| {
            let y = (0.238 - curl_m * along * along) * sign;
            ring([x, y, KNUCKLE_Z - length_m * along], [radius_m; 2], forearm)
                .rolled(-0.7 * along * sign)
        });
        figure.add_plain_tube("skin", 3, &rings);
    }
    figure.add_plain_tube("skin", 4, &[
        ring([0.052, 0.212 * sign, 0.776], [0.003, 0.003], forearm),
        ring([0.052, 0.213 * sign, 0.783], [0.009, 0.009], forearm),
        ring([0.049, 0.218 * sign, 0.81], [0.011, 0.011], forearm),
        ring([0.034, 0.224 * sign, 0.845], [0.018, 0.015], forearm),
        ring([0.012, 0.23 * sign, 0.875], [0.014, 0.013], forearm),
    ]);
}
