//! What only some people wear or carry.

use crate::body::{ON_CHEST, ON_HIPS, ON_WAIST};
use crate::head::{ON_HEAD, add_long_hair};
use crate::loft::ring;
use crate::skeleton::{CHEST, FOREARM, LEFT, RIGHT, SIDES, THIGH};
use crate::surface::{FigureBuilder, Level, SkinnedMesh, blend_weights, shared_by};
use glam::Vec3;

pub fn add_accessories(figure: &mut FigureBuilder) {
    add_long_hair(figure);
    add_coat(figure);
    add_skirt(figure);
    add_umbrella(figure);
    add_backpack(figure);
    add_bag(figure);
    add_cap(figure);
    let (centre, radii) = (Vec3::new(0.03, 0.208, 0.76), Vec3::new(0.036, 0.006, 0.07));
    figure.add_cushion("plastic phone", centre, radii, FOREARM[LEFT.index]);
}

/// Makes the cloth that hangs below the hips follow the thigh under it, so that a stride does not
/// break through.
fn hang_from_thighs(mesh: &mut SkinnedMesh) {
    const TOP_Z: f32 = 0.92;
    const FADE_M: f32 = 0.11;
    const BETWEEN_LEGS_M: f32 = 0.09;
    let [right, left] = [RIGHT, LEFT].map(|side| shared_by([THIGH[side.index]; 2]));
    for vertex in &mut mesh.vertices {
        let Vec3 { y, z, .. } = vertex.position;
        let thighs = blend_weights(right, left, (0.5 + y / BETWEEN_LEGS_M).clamp(0.0, 1.0));
        let hanging = ((TOP_Z - z) / FADE_M).clamp(0.0, 1.0);
        vertex.weights = blend_weights(vertex.weights, thighs, hanging);
    }
}

/// Adds a coat that reaches down the thighs, and a scarf in its collar.
#[rustfmt::skip]
fn add_coat(figure: &mut FigureBuilder) {
    figure.add_tube("top coat", 12, &[
        ring([0.0, 0.0, 0.66], [0.138, 0.204], ON_HIPS).squared(0.5).pleated(0.007),
        ring([-0.002, 0.0, 0.8], [0.138, 0.197], ON_HIPS).squared(0.45).pleated(0.005),
        ring([-0.002, 0.0, 0.92], [0.138, 0.189], ON_HIPS).squared(0.4).pleated(0.003),
        ring([0.008, 0.0, 1.09], [0.127, 0.168], ON_WAIST).squared(0.35).creased(0.005),
        ring([0.006, 0.0, 1.31], [0.134, 0.175], ON_CHEST).squared(0.4).pleated(0.002),
        ring([-0.004, 0.0, 1.4], [0.117, 0.174], ON_CHEST).squared(0.4),
        ring([-0.014, 0.0, 1.452], [0.092, 0.146], ON_CHEST).squared(0.2),
        ring([-0.016, 0.0, 1.49], [0.072, 0.088], ON_CHEST),
    ]);
    hang_from_thighs(figure.mesh_of("top coat"));
    figure.add_tube("bottom coat", 9, &[
        ring([0.01, 0.0, 1.44], [0.092, 0.07], ON_CHEST),
        ring([-0.002, 0.0, 1.475], [0.098, 0.094], ON_CHEST).creased(0.006),
        ring([-0.006, 0.0, 1.505], [0.086, 0.084], ON_CHEST).creased(0.006),
        ring([-0.008, 0.0, 1.532], [0.066, 0.066], ON_CHEST),
    ]);
}

/// Adds a skirt that flares to the knee.
#[rustfmt::skip]
fn add_skirt(figure: &mut FigureBuilder) {
    figure.add_tube("bottom skirt", 14, &[
        ring([0.004, 0.0, 0.49], [0.138, 0.205], ON_HIPS).squared(0.4).pleated(0.011),
        ring([0.0, 0.0, 0.66], [0.128, 0.193], ON_HIPS).squared(0.4).pleated(0.007),
        ring([-0.004, 0.0, 0.82], [0.119, 0.18], ON_HIPS).squared(0.4).pleated(0.003),
        ring([-0.006, 0.0, 0.95], [0.11, 0.162], ON_HIPS).squared(0.3),
    ]);
    hang_from_thighs(figure.mesh_of("bottom skirt"));
}

/// Adds an umbrella's canopy, from its underside round to its tip, and then its shaft.
#[rustfmt::skip]
fn add_umbrella(figure: &mut FigureBuilder) {
    figure.add_plain_tube("bottom umbrella", 8, &[
        ring([0.06, 0.08, 1.98], [0.01, 0.01], ON_CHEST),
        ring([0.06, 0.08, 1.93], [0.3, 0.3], ON_CHEST),
        ring([0.06, 0.08, 1.84], [0.5, 0.5], ON_CHEST),
        ring([0.06, 0.08, 1.96], [0.38, 0.38], ON_CHEST),
        ring([0.06, 0.08, 2.05], [0.18, 0.18], ON_CHEST),
        ring([0.06, 0.08, 2.08], [0.01, 0.01], ON_CHEST),
    ]);
    figure.add_plain_tube("bottom umbrella", 3, &[
        ring([0.15, 0.12, 1.2], [0.008, 0.008], ON_CHEST),
        ring([0.06, 0.08, 2.0], [0.006, 0.006], ON_CHEST),
    ]);
}

/// Adds a backpack, and from near its pocket and its straps.
#[rustfmt::skip]
fn add_backpack(figure: &mut FigureBuilder) {
    const CANVAS: &str = "canvas pack";
    figure.add_cushion(CANVAS, Vec3::new(-0.168, 0.0, 1.23), Vec3::new(0.065, 0.13, 0.195), CHEST);
    if figure.level > Level::Near {
        return;
    }
    figure.add_cushion(CANVAS, Vec3::new(-0.228, 0.0, 1.15), Vec3::new(0.02, 0.095, 0.085), CHEST);
    for side in SIDES {
        // The last ring spans the shoulder, from the chest to the pack.
        let path = [
            [0.07, 0.152, 1.17, 0.012], [0.118, 0.118, 1.29, 0.012], [0.1, 0.104, 1.39, 0.014],
            [0.052, 0.1, 1.455, 0.03], [-0.025, 0.1, 1.462, 0.1], [-0.02, 0.1, 1.492, 0.04],
        ];
        let rings = path.map(|[x, aside_m, z, depth_m]| {
            ring([x, aside_m * side.sign, z], [depth_m, 0.024], ON_CHEST).squared(0.8)
        });
        figure.add_plain_tube(CANVAS, 4, &rings);
    }
}

/// Adds a bag that hangs from the right hand by a handle.
#[rustfmt::skip]
fn add_bag(figure: &mut FigureBuilder) {
    const LEATHER: &str = "leather bag";
    let hand = FOREARM[RIGHT.index];
    figure.add_cushion(LEATHER, Vec3::new(0.0, -0.24, 0.59), Vec3::new(0.125, 0.036, 0.1), hand);
    for x in [-0.06, 0.06] {
        figure.add_plain_tube(LEATHER, 3, &[
            ring([x, -0.238, 0.67], [0.007, 0.005], [hand; 2]),
            ring([0.5 * x, -0.226, 0.765], [0.007, 0.005], [hand; 2]),
        ]);
    }
}

/// Adds a cap with a peak.
#[rustfmt::skip]
fn add_cap(figure: &mut FigureBuilder) {
    let side_count = if figure.level == Level::Middle { 6 } else { 10 };
    figure.add_plain_tube("bottom cap", side_count, &[
        ring([-0.004, 0.0, 1.694], [0.09, 0.07], ON_HEAD),
        ring([0.028, 0.0, 1.688], [0.138, 0.09], ON_HEAD),
        ring([0.027, 0.0, 1.694], [0.137, 0.09], ON_HEAD),
        ring([-0.004, 0.0, 1.704], [0.11, 0.091], ON_HEAD),
        ring([-0.004, 0.0, 1.74], [0.101, 0.083], ON_HEAD),
        ring([-0.005, 0.0, 1.772], [0.072, 0.06], ON_HEAD),
        ring([-0.006, 0.0, 1.788], [0.025, 0.02], ON_HEAD),
    ]);
}
