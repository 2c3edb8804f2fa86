//! The figure's parts. Each is a tube through level ellipses, which are given by their centre,
//! their radii and the joints that move them.

use crate::loft::{FigureBuilder, MeshesByMaterial, ring};
use crate::skeleton::{
    CHEST, FOOT, FOREARM, HEAD, HIPS, RIGHT, SHIN, SIDES, Side, THIGH, UPPER_ARM,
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
            add_eye_and_eyebrow(&mut figure, side);
        }
    }
    if has_face {
        add_nose(&mut figure);
    }
    if has_small_parts {
        add_long_hair(&mut figure);
        for side in SIDES {
            add_coat_skirt(&mut figure, side);
        }
        add_umbrella(&mut figure);
        add_bags_and_cap(&mut figure);
    }
    figure.meshes
}

/// Adds the shirt, from the hips to the collar.
#[rustfmt::skip]
fn add_torso(figure: &mut FigureBuilder) {
    figure.add_tube("top", 12, &[
        ring([0.004, 0.0, 0.93], [0.128, 0.186], ON_HIPS),
        ring([0.0, 0.0, 1.0], [0.118, 0.172], ON_HIPS),
        ring([0.005, 0.0, 1.1], [0.106, 0.15], ON_WAIST),
        ring([0.012, 0.0, 1.28], [0.12, 0.166], ON_CHEST),
        ring([0.0, 0.0, 1.41], [0.098, 0.186], ON_CHEST),
        ring([-0.008, 0.0, 1.46], [0.076, 0.15], ON_CHEST),
        ring([-0.008, 0.0, 1.51], [0.055, 0.062], ON_CHEST),
    ]);
}

/// Adds the neck and the head, and short hair over them.
#[rustfmt::skip]
fn add_head(figure: &mut FigureBuilder) {
    figure.add_tube("skin", 12, &[
        ring([0.0, 0.0, 1.48], [0.046, 0.046], ON_CHEST),
        ring([0.006, 0.0, 1.535], [0.046, 0.045], ON_HEAD),
        ring([0.028, 0.0, 1.548], [0.066, 0.052], ON_HEAD),
        ring([0.018, 0.0, 1.59], [0.086, 0.067], ON_HEAD),
        ring([0.01, 0.0, 1.66], [0.093, 0.075], ON_HEAD),
        ring([0.008, 0.0, 1.71], [0.084, 0.069], ON_HEAD),
        ring([0.0, 0.0, 1.745], [0.05, 0.042], ON_HEAD),
    ]);
    figure.add_tube("hair", 12, &[
        ring([-0.026, 0.0, 1.585], [0.056, 0.06], ON_HEAD),
        ring([-0.018, 0.0, 1.64], [0.08, 0.077], ON_HEAD),
        ring([-0.004, 0.0, 1.69], [0.096, 0.082], ON_HEAD),
        ring([0.006, 0.0, 1.735], [0.088, 0.07], ON_HEAD),
        ring([0.0, 0.0, 1.768], [0.042, 0.034], ON_HEAD),
    ]);
}

/// Adds a trouser leg, from the ankle to the hip.
#[rustfmt::skip]
fn add_leg(figure: &mut FigureBuilder, side: Side) {
    let thigh = THIGH[side.index];
    let shin = SHIN[side.index];
    let y = LEG_OFFSET_M * side.sign;
    figure.add_tube("bottom", 9, &[
        ring([0.0, y, 0.075], [0.046, 0.042], [shin; 2]),
        ring([-0.01, y, 0.36], [0.06, 0.054], [shin; 2]),
        ring([0.005, y, 0.5], [0.06, 0.057], [thigh, shin]),
        ring([0.004, y, 0.76], [0.086, 0.08], [thigh; 2]),
        ring([-0.004, y * 0.85, 0.96], [0.09, 0.082], [HIPS, thigh]),
    ]);
}

/// Adds a sleeve, from the wrist to the shoulder.
#[rustfmt::skip]
fn add_arm(figure: &mut FigureBuilder, side: Side) {
    let arm = UPPER_ARM[side.index];
    let forearm = FOREARM[side.index];
    let sign = side.sign;
    figure.add_tube("top", 8, &[
        ring([0.0, 0.235 * sign, 0.9], [0.034, 0.03], [forearm; 2]),
        ring([-0.008, 0.23 * sign, 1.07], [0.044, 0.04], [forearm; 2]),
        ring([-0.012, 0.224 * sign, 1.14], [0.045, 0.041], [arm, forearm]),
        ring([-0.004, 0.2 * sign, 1.38], [0.057, 0.05], [arm; 2]),
        ring([-0.004, 0.172 * sign, 1.448], [0.046, 0.04], [CHEST, arm]),
    ]);
}

/// Adds the ends of one side's limbs.
#[rustfmt::skip]
fn add_shoe_and_hand(figure: &mut FigureBuilder, side: Side) {
    let foot = FOOT[side.index];
    let forearm = FOREARM[side.index];
    let sign = side.sign;
    let y = LEG_OFFSET_M * sign;
    figure.add_tube("shoes", 12, &[
        ring([0.05, y, 0.0], [0.122, 0.046], [foot; 2]),
        ring([0.048, y, 0.042], [0.12, 0.046], [foot; 2]),
        ring([0.0, y, 0.095], [0.054, 0.04], [foot; 2]),
    ]);
    figure.add_blob("skin", 6, [0.006, 0.234 * sign, 0.835], [0.037, 0.02, 0.075], forearm);
}

/// Adds an eye, with its eyebrow above it.
#[rustfmt::skip]
fn add_eye_and_eyebrow(figure: &mut FigureBuilder, side: Side) {
    let sign = side.sign;
    figure.add_blob("eyes", 4, [0.092, 0.031 * sign, 1.652], [0.006, 0.011, 0.005], HEAD);
    figure.add_blob("hair", 4, [0.093, 0.032 * sign, 1.673], [0.006, 0.017, 0.0035], HEAD);
}

/// Adds the nose, from its tip to its bridge.
#[rustfmt::skip]
fn add_nose(figure: &mut FigureBuilder) {
    figure.add_tube("skin", 4, &[
        ring([0.1, 0.0, 1.612], [0.021, 0.016], ON_HEAD),
        ring([0.096, 0.0, 1.66], [0.008, 0.007], ON_HEAD),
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

/// Adds a backpack, a bag for the right hand, and a cap.
#[rustfmt::skip]
fn add_bags_and_cap(figure: &mut FigureBuilder) {
    let right_hand = FOREARM[RIGHT.index];
    figure.add_blob("canvas pack", 8, [-0.16, 0.0, 1.23], [0.08, 0.14, 0.2], CHEST);
    figure.add_blob("leather bag", 8, [0.0, -0.245, 0.65], [0.17, 0.05, 0.13], right_hand);
    figure.add_tube("bottom cap", 10, &[
        ring([0.03, 0.0, 1.695], [0.135, 0.088], ON_HEAD),
        ring([0.002, 0.0, 1.712], [0.102, 0.086], ON_HEAD),
        ring([0.002, 0.0, 1.755], [0.088, 0.074], ON_HEAD),
        ring([0.0, 0.0, 1.785], [0.04, 0.036], ON_HEAD),
    ]);
}
