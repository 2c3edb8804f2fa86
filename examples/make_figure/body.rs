//! The figure's parts. Each is a tube through level ellipses, which are given by their centre,
//! their radii and the joints that move them.

use crate::loft::{FigureBuilder, MeshesByMaterial, ring};
use crate::skeleton::{
    CHEST, FOOT, FOREARM, HEAD, HIPS, LEFT, RIGHT, SHIN, SIDES, Side, THIGH, UPPER_ARM,
};

const ON_HIPS: [usize; 2] = [HIPS, HIPS];
const ON_WAIST: [usize; 2] = [HIPS, CHEST];
const ON_CHEST: [usize; 2] = [CHEST, CHEST];
const ON_HEAD: [usize; 2] = [HEAD, HEAD];
/// How far each leg is from the body's middle.
const LEG_OFFSET_M: f32 = 0.088;

/// Builds the figure at one level of detail, from 0 for the finest to 2 for the coarsest.
pub fn build_meshes(level: usize) -> MeshesByMaterial {
    let has_face = level == 0;
    let has_small_parts = level < 2;
    let mut figure = FigureBuilder {
        meshes: Default::default(),
        level,
    };
    add_torso(&mut figure);
    add_head(&mut figure);
    for side in SIDES {
        add_leg(&mut figure, side);
        add_arm(&mut figure, side);
        if has_small_parts {
            add_shoe_and_hand(&mut figure, side);
        }
        if has_face {
            add_small_features(&mut figure, side);
        }
    }
    if has_face {
        add_nose(&mut figure);
    }
    if has_small_parts {
        add_long_hair(&mut figure);
        for side in SIDES {
            add_coat_skirt(&mut figure, side);
            add_skirt(&mut figure, side);
        }
        add_coat_body(&mut figure);
        add_umbrella(&mut figure);
        add_bags_and_cap(&mut figure);
    }
    figure.meshes
}

/// Adds the seat of the trousers, and the shirt from its hem to its collar.
#[rustfmt::skip]
fn add_torso(figure: &mut FigureBuilder) {
    figure.add_tube("bottom", 12, &[
        ring([-0.004, 0.0, 0.8], [0.06, 0.1], ON_HIPS),
        ring([-0.012, 0.0, 0.87], [0.112, 0.168], ON_HIPS),
        ring([-0.004, 0.0, 0.98], [0.104, 0.158], ON_HIPS),
    ]);
    figure.add_tube("top", 14, &[
        ring([0.0, 0.0, 0.915], [0.128, 0.18], ON_HIPS),
        ring([0.002, 0.0, 0.98], [0.12, 0.17], ON_HIPS),
        ring([0.008, 0.0, 1.09], [0.11, 0.152], ON_WAIST),
        ring([0.012, 0.0, 1.2], [0.116, 0.158], ON_CHEST),
        ring([0.012, 0.0, 1.31], [0.124, 0.172], ON_CHEST),
        ring([-0.002, 0.0, 1.39], [0.108, 0.186], ON_CHEST),
        ring([-0.012, 0.0, 1.445], [0.082, 0.17], ON_CHEST),
        ring([-0.014, 0.0, 1.485], [0.064, 0.088], ON_CHEST),
        ring([-0.01, 0.0, 1.512], [0.061, 0.064], ON_CHEST),
    ]);
}

/// Adds the neck and the head, and short hair over them, which comes forward to a hairline.
#[rustfmt::skip]
fn add_head(figure: &mut FigureBuilder) {
    figure.add_tube("skin", 14, &[
        ring([-0.006, 0.0, 1.48], [0.05, 0.05], ON_CHEST),
        ring([0.002, 0.0, 1.535], [0.049, 0.048], ON_HEAD),
        ring([0.027, 0.0, 1.545], [0.068, 0.05], ON_HEAD),
        ring([0.022, 0.0, 1.57], [0.079, 0.062], ON_HEAD),
        ring([0.014, 0.0, 1.615], [0.089, 0.072], ON_HEAD),
        ring([0.005, 0.0, 1.652], [0.092, 0.076], ON_HEAD),
        ring([0.007, 0.0, 1.678], [0.094, 0.076], ON_HEAD),
        ring([0.005, 0.0, 1.715], [0.085, 0.07], ON_HEAD),
        ring([0.0, 0.0, 1.745], [0.05, 0.042], ON_HEAD),
    ]);
    figure.add_tube("hair", 14, &[
        ring([-0.034, 0.0, 1.575], [0.04, 0.05], ON_HEAD),
        ring([-0.036, 0.0, 1.62], [0.058, 0.07], ON_HEAD),
        ring([-0.02, 0.0, 1.665], [0.084, 0.081], ON_HEAD),
        ring([-0.008, 0.0, 1.7], [0.098, 0.083], ON_HEAD),
        ring([0.005, 0.0, 1.725], [0.1, 0.078], ON_HEAD),
        ring([0.004, 0.0, 1.752], [0.078, 0.06], ON_HEAD),
        ring([-0.004, 0.0, 1.77], [0.036, 0.03], ON_HEAD),
    ]);
}

/// Adds a trouser leg, from the ankle to the hip.
#[rustfmt::skip]
fn add_leg(figure: &mut FigureBuilder, side: Side) {
    let thigh = THIGH[side.index];
    let shin = SHIN[side.index];
    let y = LEG_OFFSET_M * side.sign;
    figure.add_tube("bottom", 10, &[
        ring([0.002, y, 0.065], [0.054, 0.046], [shin; 2]),
        ring([-0.004, y, 0.17], [0.052, 0.046], [shin; 2]),
        ring([-0.014, y, 0.36], [0.066, 0.058], [shin; 2]),
        ring([-0.002, y, 0.45], [0.06, 0.056], [shin; 2]),
        ring([0.008, y, 0.5], [0.064, 0.059], [thigh, shin]),
        ring([0.006, y, 0.57], [0.07, 0.065], [thigh; 2]),
        ring([0.004, y, 0.76], [0.09, 0.082], [thigh; 2]),
        ring([0.0, y * 0.94, 0.86], [0.096, 0.086], [thigh; 2]),
        ring([-0.004, y * 0.85, 0.96], [0.09, 0.082], [HIPS, thigh]),
    ]);
}

/// Adds a sleeve, from the wrist to the shoulder.
#[rustfmt::skip]
fn add_arm(figure: &mut FigureBuilder, side: Side) {
    let arm = UPPER_ARM[side.index];
    let forearm = FOREARM[side.index];
    let sign = side.sign;
    figure.add_tube("top", 9, &[
        ring([0.0, 0.234 * sign, 0.895], [0.032, 0.028], [forearm; 2]),
        ring([-0.003, 0.233 * sign, 0.95], [0.039, 0.034], [forearm; 2]),
        ring([-0.008, 0.228 * sign, 1.07], [0.048, 0.043], [forearm; 2]),
        ring([-0.012, 0.222 * sign, 1.14], [0.046, 0.043], [arm, forearm]),
        ring([-0.008, 0.208 * sign, 1.26], [0.056, 0.048], [arm; 2]),
        ring([-0.008, 0.19 * sign, 1.38], [0.064, 0.056], [arm; 2]),
        ring([-0.01, 0.172 * sign, 1.43], [0.06, 0.054], [CHEST, arm]),
        ring([-0.012, 0.14 * sign, 1.462], [0.04, 0.04], ON_CHEST),
    ]);
}

/// Adds the ends of one side's limbs.
#[rustfmt::skip]
fn add_shoe_and_hand(figure: &mut FigureBuilder, side: Side) {
    let foot = FOOT[side.index];
    let forearm = FOREARM[side.index];
    let sign = side.sign;
    let y = LEG_OFFSET_M * sign;
    figure.add_tube("soles", 10, &[
        ring([0.05, y, 0.0], [0.122, 0.048], [foot; 2]),
        ring([0.05, y, 0.022], [0.124, 0.049], [foot; 2]),
    ]);
    figure.add_tube("shoes", 10, &[
        ring([0.05, y, 0.02], [0.121, 0.047], [foot; 2]),
        ring([0.044, y, 0.052], [0.112, 0.044], [foot; 2]),
        ring([0.004, y, 0.1], [0.056, 0.04], [foot; 2]),
    ]);
    // The fingers curl in towards the thigh.
    figure.add_tube("skin", 6, &[
        ring([0.008, 0.214 * sign, 0.742], [0.022, 0.009], [forearm; 2]),
        ring([0.007, 0.23 * sign, 0.775], [0.036, 0.013], [forearm; 2]),
        ring([0.005, 0.236 * sign, 0.83], [0.04, 0.017], [forearm; 2]),
        ring([0.001, 0.234 * sign, 0.875], [0.026, 0.018], [forearm; 2]),
        ring([0.0, 0.234 * sign, 0.92], [0.025, 0.02], [forearm; 2]),
    ]);
}

/// Adds one side's eye, eyebrow, ear and thumb.
#[rustfmt::skip]
fn add_small_features(figure: &mut FigureBuilder, side: Side) {
    let sign = side.sign;
    figure.add_blob("whites", 4, [0.0865, 0.031 * sign, 1.651], [0.005, 0.013, 0.0048], HEAD);
    figure.add_blob("eyes", 4, [0.0905, 0.031 * sign, 1.651], [0.003, 0.0052, 0.0055], HEAD);
    figure.add_blob("hair", 4, [0.091, 0.032 * sign, 1.67], [0.005, 0.017, 0.003], HEAD);
    figure.add_blob("skin", 4, [0.0, 0.077 * sign, 1.638], [0.014, 0.007, 0.027], HEAD);
    figure.add_blob("skin", 4, [0.042, 0.224 * sign, 0.815], [0.011, 0.01, 0.036], FOREARM[side.index]);
}

/// Adds the nose, from its tip to its bridge.
#[rustfmt::skip]
fn add_nose(figure: &mut FigureBuilder) {
    figure.add_tube("skin", 6, &[
        ring([0.098, 0.0, 1.604], [0.008, 0.01], ON_HEAD),
        ring([0.101, 0.0, 1.613], [0.017, 0.016], ON_HEAD),
        ring([0.092, 0.0, 1.66], [0.007, 0.007], ON_HEAD),
    ]);
}

/// Adds hair that falls to the shoulders.
#[rustfmt::skip]
fn add_long_hair(figure: &mut FigureBuilder) {
    figure.add_tube("hair long", 10, &[
        ring([-0.07, 0.0, 1.4], [0.04, 0.075], ON_CHEST),
        ring([-0.052, 0.0, 1.5], [0.06, 0.092], [CHEST, HEAD]),
        ring([-0.03, 0.0, 1.6], [0.08, 0.092], ON_HEAD),
        ring([-0.016, 0.0, 1.68], [0.094, 0.089], ON_HEAD),
        ring([-0.01, 0.0, 1.74], [0.075, 0.066], ON_HEAD),
    ]);
}

/// Adds one leg's half of a coat. Each leg has its own, so that a stride does not break through.
#[rustfmt::skip]
fn add_coat_skirt(figure: &mut FigureBuilder, side: Side) {
    let sign = side.sign;
    figure.add_tube("top coat", 10, &[
        ring([0.0, 0.07 * sign, 0.58], [0.14, 0.13], [THIGH[side.index]; 2]),
        ring([0.0, 0.062 * sign, 0.8], [0.14, 0.13], [THIGH[side.index]; 2]),
        ring([0.0, 0.05 * sign, 1.02], [0.124, 0.126], ON_HIPS),
    ]);
}

/// Adds one leg's half of a skirt that flares to the knee.
#[rustfmt::skip]
fn add_skirt(figure: &mut FigureBuilder, side: Side) {
    let sign = side.sign;
    figure.add_tube("bottom skirt", 10, &[
        ring([0.0, 0.07 * sign, 0.5], [0.15, 0.145], [THIGH[side.index]; 2]),
        ring([0.0, 0.06 * sign, 0.78], [0.128, 0.126], [THIGH[side.index]; 2]),
        ring([-0.004, 0.05 * sign, 0.95], [0.112, 0.118], ON_HIPS),
    ]);
}

/// Adds the padded body of a coat, and a scarf in its collar.
#[rustfmt::skip]
fn add_coat_body(figure: &mut FigureBuilder) {
    figure.add_tube("top coat", 12, &[
        ring([0.0, 0.0, 0.9], [0.142, 0.192], ON_HIPS),
        ring([0.008, 0.0, 1.09], [0.128, 0.168], ON_WAIST),
        ring([0.01, 0.0, 1.31], [0.138, 0.182], ON_CHEST),
        ring([-0.008, 0.0, 1.43], [0.104, 0.186], ON_CHEST),
        ring([-0.012, 0.0, 1.485], [0.078, 0.1], ON_CHEST),
    ]);
    figure.add_blob("bottom coat", 8, [-0.004, 0.0, 1.505], [0.084, 0.082, 0.036], CHEST);
}

/// Adds an umbrella's canopy, from its underside round to its tip, and then its shaft.
#[rustfmt::skip]
fn add_umbrella(figure: &mut FigureBuilder) {
    figure.add_tube("bottom umbrella", 10, &[
        ring([0.06, 0.08, 1.98], [0.01, 0.01], ON_CHEST),
        ring([0.06, 0.08, 1.93], [0.3, 0.3], ON_CHEST),
        ring([0.06, 0.08, 1.84], [0.5, 0.5], ON_CHEST),
        ring([0.06, 0.08, 1.96], [0.38, 0.38], ON_CHEST),
        ring([0.06, 0.08, 2.05], [0.18, 0.18], ON_CHEST),
        ring([0.06, 0.08, 2.08], [0.01, 0.01], ON_CHEST),
    ]);
    figure.add_tube("bottom umbrella", 4, &[
        ring([0.15, 0.12, 1.2], [0.01, 0.01], ON_CHEST),
        ring([0.06, 0.08, 2.0], [0.008, 0.008], ON_CHEST),
    ]);
}

/// Adds a backpack, a bag for the right hand, a phone for the left, and a cap.
#[rustfmt::skip]
fn add_bags_and_cap(figure: &mut FigureBuilder) {
    let right_hand = FOREARM[RIGHT.index];
    figure.add_blob("canvas pack", 8, [-0.16, 0.0, 1.23], [0.08, 0.14, 0.2], CHEST);
    figure.add_tube("leather bag", 8, &[
        ring([0.0, -0.24, 0.5], [0.11, 0.04], [right_hand; 2]),
        ring([0.0, -0.24, 0.67], [0.12, 0.036], [right_hand; 2]),
        ring([0.0, -0.235, 0.68], [0.06, 0.008], [right_hand; 2]),
        ring([0.005, -0.228, 0.77], [0.02, 0.006], [right_hand; 2]),
    ]);
    figure.add_blob("plastic phone", 4, [0.045, 0.208, 0.76], [0.008, 0.04, 0.07], FOREARM[LEFT.index]);
    figure.add_tube("bottom cap", 10, &[
        ring([0.03, 0.0, 1.695], [0.135, 0.088], ON_HEAD),
        ring([0.002, 0.0, 1.712], [0.102, 0.086], ON_HEAD),
        ring([0.002, 0.0, 1.755], [0.088, 0.074], ON_HEAD),
        ring([0.0, 0.0, 1.785], [0.04, 0.036], ON_HEAD),
    ]);
}
