//! The head and its hair. The head is sculpted as a signed distance field, and a globe of vertices
//! is shrunk onto it. Eyes, brows and lips are painted by `shaders/surface/face.glsl`.

use crate::body::ON_CHEST;
use crate::loft::ring;
use crate::skeleton::{CHEST, HEAD, SIDES};
use crate::surface::{FigureBuilder, Level, Vertex, blend_weights, shared_by};
use glam::{Vec2, Vec3};
use libm::{atan2f, sinf};
use std::f32::consts::{FRAC_PI_2, PI};

pub const ON_HEAD: [usize; 2] = [HEAD, HEAD];
/// Every point of the head can be seen from here.
const CENTRE: Vec3 = Vec3::new(0.005, 0.0, 1.635);
/// The height of the hair's edge, at every 20° from the brow round to the nape.
const HAIRLINE_Z: [f32; 10] = [
    1.718, 1.724, 1.73, 1.7, 1.64, 1.662, 1.618, 1.59, 1.578, 1.575,
];

/// An ellipsoid that is melted into those before it, or else carved out of them.
struct Lump {
    centre: [f32; 3],
    radii: [f32; 3],
    /// The width of the fillet. It is negative for a hollow.
    blend_m: f32,
}

const fn lump(centre: [f32; 3], radii: [f32; 3], blend_m: f32) -> Lump {
    Lump {
        centre,
        radii,
        blend_m,
    }
}

/// The left half. The right is its mirror image.
#[rustfmt::skip]
const LUMPS: [Lump; 13] = [
    // The skull, the face, the jaw and the chin.
    lump([-0.004, 0.0, 1.674], [0.093, 0.074, 0.084], 0.01),
    lump([0.03, 0.0, 1.618], [0.06, 0.06, 0.068], 0.02),
    lump([0.018, 0.0, 1.586], [0.054, 0.054, 0.034], 0.015),
    lump([0.066, 0.0, 1.556], [0.02, 0.022, 0.017], 0.025),
    // The cheekbone and the brow.
    lump([0.056, 0.04, 1.628], [0.023, 0.021, 0.018], 0.014),
    lump([0.071, 0.012, 1.677], [0.018, 0.04, 0.012], 0.014),
    // The eye's socket, and the lids in it.
    lump([0.103, 0.033, 1.654], [0.021, 0.022, 0.012], -0.012),
    lump([0.069, 0.031, 1.652], [0.014, 0.017, 0.011], 0.004),
    // The nose's bridge, tip and wing.
    lump([0.089, 0.0, 1.636], [0.011, 0.007, 0.026], 0.01),
    lump([0.101, 0.0, 1.618], [0.011, 0.009, 0.01], 0.01),
    lump([0.092, 0.011, 1.613], [0.009, 0.008, 0.007], 0.005),
    // The lips.
    lump([0.083, 0.0, 1.59], [0.012, 0.022, 0.006], 0.006),
    lump([0.081, 0.0, 1.579], [0.012, 0.019, 0.006], 0.004),
];

/// The lesser of two distances, with a fillet of this width where they are nearly equal.
fn smooth_min(a: f32, b: f32, width: f32) -> f32 {
    let overlap = (width - (a - b).abs()).max(0.0) / width;
    a.min(b) - overlap * overlap * width / 4.0
}

/// Roughly how far a point is outside the head.
fn distance_m(point: Vec3) -> f32 {
    let mirrored = point.with_y(point.y.abs());
    LUMPS.iter().fold(1.0, |distance_m, lump| {
        let radii = Vec3::from(lump.radii);
        let scaled = (mirrored - Vec3::from(lump.centre)) / radii;
        let to_lump_m = scaled.length() * (scaled.length() - 1.0) / (scaled / radii).length();
        if lump.blend_m > 0.0 {
            smooth_min(distance_m, to_lump_m, lump.blend_m)
        } else {
            -smooth_min(-distance_m, to_lump_m, -lump.blend_m)
        }
    })
}

/// Returns the point that is `above_m` out from the skin, in a direction from the head's centre.
fn over_skin(azimuth_rad: f32, elevation_rad: f32, above_m: f32) -> Vec3 {
    const START_M: f32 = 0.16;
    let Vec2 { x: level, y: up } = Vec2::from_angle(elevation_rad);
    let direction = (Vec2::from_angle(azimuth_rad) * level).extend(up);
    let radius_m = (0..60).fold(START_M, |radius_m, _| {
        radius_m - 0.6 * distance_m(CENTRE + direction * radius_m)
    });
    CENTRE + direction * (radius_m + above_m)
}

fn on_head(position: Vec3) -> Vertex {
    Vertex {
        position,
        weights: shared_by(ON_HEAD),
    }
}

/// Runs from -1 to 1 as `step` runs through `steps`, and lingers about 0 by a share.
fn crowded(step: usize, steps: usize, lingering: f32) -> f32 {
    let even = 2.0 * step as f32 / steps as f32 - 1.0;
    even * (1.0 - lingering + lingering * even * even)
}

/// Adds the neck, the head, the ears and short hair.
#[rustfmt::skip]
pub fn add_head(figure: &mut FigureBuilder) {
    let (columns, rows, lingering) = match figure.level {
        Level::Close => (40, 36, 0.68),
        Level::Near => (12, 10, 0.45),
        Level::Middle => (6, 4, 0.0),
        Level::Far => (4, 2, 0.0),
    };
    let pole_rad = if figure.level <= Level::Near { 1.4 } else { 1.1 };
    let row = |row: usize| {
        let elevation_rad = pole_rad * crowded(row, rows, 0.6 * lingering) - 0.1;
        let azimuths_rad = (0..columns).map(|column| PI * crowded(column, columns, lingering));
        azimuths_rad.map(|azimuth_rad| on_head(over_skin(azimuth_rad, elevation_rad, 0.0))).collect()
    };
    figure.add_skin("skin", &Vec::from_iter((0..=rows).map(row)));
    add_short_hair(figure);
    figure.add_tube("skin", 8, &[
        ring([-0.012, 0.0, 1.47], [0.056, 0.056], ON_CHEST),
        ring([-0.008, 0.0, 1.52], [0.05, 0.049], [CHEST, HEAD]),
        ring([-0.006, 0.0, 1.6], [0.056, 0.053], ON_HEAD),
    ]);
    if figure.level > Level::Near {
        return;
    }
    for side in SIDES {
        let y = |aside_m: f32| aside_m * side.sign;
        figure.add_plain_tube("skin", 4, &[
            ring([0.002, y(0.067), 1.607], [0.004, 0.002], ON_HEAD),
            ring([0.0, y(0.071), 1.617], [0.01, 0.005], ON_HEAD),
            ring([-0.005, y(0.076), 1.64], [0.015, 0.007], ON_HEAD),
            ring([-0.007, y(0.079), 1.656], [0.013, 0.006], ON_HEAD),
            ring([-0.006, y(0.077), 1.665], [0.005, 0.003], ON_HEAD),
        ]);
    }
}

/// The angle above the head's centre at which the hair begins.
fn hairline_elevation_rad(azimuth_rad: f32) -> f32 {
    const SKULL_RADIUS_M: f32 = 0.075;
    let place = (azimuth_rad.abs() / PI * 9.0).min(8.999);
    let [from_z, to_z] = [0, 1].map(|step| HAIRLINE_Z[place as usize + step]);
    atan2f(
        from_z + (to_z - from_z) * place.fract() - CENTRE.z,
        SKULL_RADIUS_M,
    )
}

/// How far locks of hair stand out from their mean, as a share of their depth.
fn locks(around: f32, along: f32) -> f32 {
    sinf(11.0 * around + 3.0 * along + 2.0 * sinf(4.0 * around)) * sinf(3.0 * around + 5.0 * along)
}

/// Adds a shell from the hairline to the crown. It is thickest on top, and swept up over the brow.
fn add_short_hair(figure: &mut FigureBuilder) {
    let (columns, rows) = match figure.level {
        Level::Close => (36, 11),
        Level::Near => (12, 4),
        Level::Middle => (6, 2),
        Level::Far => (4, 1),
    };
    // A coarse shell cuts across the skull's curve, so it must stand further out.
    let clearance_m = 0.35 / (columns * columns) as f32;
    let vertex = |row: usize, column: usize| {
        let azimuth_rad = PI * crowded(column, columns, 0.0);
        let share = row as f32 / rows as f32;
        let edge_rad = hairline_elevation_rad(azimuth_rad);
        let top_rad = FRAC_PI_2 - 0.6 / rows as f32;
        let elevation_rad = edge_rad + (top_rad - edge_rad) * share * (0.4 + 0.6 * share);
        let depth_m = 0.007 + 0.009 * elevation_rad.clamp(0.0, 1.0);
        let thickness_m =
            depth_m * (1.0 + 0.55 * locks(azimuth_rad, share)) * (5.0 * share).min(1.0);
        on_head(over_skin(
            azimuth_rad,
            elevation_rad,
            thickness_m + clearance_m,
        ))
    };
    let loops: Vec<Vec<Vertex>> = (0..=rows)
        .map(|row| (0..columns).map(|column| vertex(row, column)).collect())
        .collect();
    figure.add_skin("hair", &loops);
}

/// Adds hair that falls from a parting to the shoulders. Each loop is a crescent that opens ahead.
pub fn add_long_hair(figure: &mut FigureBuilder) {
    /// A height, the middle's x there, the two radii, and the angle at which the face begins.
    const SECTIONS: [[f32; 5]; 9] = [
        [1.39, -0.06, 0.06, 0.07, 1.9],
        [1.44, -0.05, 0.068, 0.086, 1.6],
        [1.5, -0.034, 0.078, 0.092, 1.25],
        [1.56, -0.02, 0.088, 0.094, 1.05],
        [1.62, -0.012, 0.096, 0.093, 0.95],
        [1.675, -0.008, 0.104, 0.091, 0.8],
        [1.715, -0.005, 0.103, 0.084, 0.42],
        [1.752, -0.005, 0.08, 0.064, 0.08],
        [1.778, -0.006, 0.03, 0.024, 0.02],
    ];
    let (outer_count, stride) = match figure.level {
        Level::Close => (34, 1),
        Level::Near => (9, 1),
        _ => (5, 2),
    };
    let crescent = |&[z, middle_x, radius_x, radius_y, face_rad]: &[f32; 5]| {
        let falling = ((1.6 - z) / 0.16).clamp(0.0, 1.0);
        let point = |share: f32, scale: f32| {
            let azimuth_rad = face_rad + 2.0 * (PI - face_rad) * share;
            let lock = locks(azimuth_rad, 4.0 * z) * f32::from(figure.level == Level::Close);
            let radii = Vec2::new(radius_x, radius_y) * scale * (1.0 + 0.05 * lock);
            let level = Vec2::from_angle(azimuth_rad) * radii + Vec2::X * middle_x;
            Vertex {
                position: level.extend(z + 0.014 * lock * falling),
                weights: blend_weights(shared_by(ON_HEAD), shared_by(ON_CHEST), falling),
            }
        };
        let outer = (0..outer_count).map(|step| point(step as f32 / (outer_count - 1) as f32, 1.0));
        let inner = [0.97, 0.75, 0.25, 0.03].map(|share| point(share, 0.62));
        outer.chain(inner).collect()
    };
    let loops = Vec::from_iter(SECTIONS.iter().step_by(stride).map(crescent));
    figure.add_skin("hair long", &loops);
}
