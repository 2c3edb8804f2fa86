//! Sunlight scattered by air, haze and ozone, worked out on the CPU for one height of the sun.
//!
//! Each of the three thins exponentially with height. Light is in units where the sun, above the
//! air, makes a white surface that faces it show 1.

use crate::base::math::{exp, square};
use glam::Vec3;
use std::f32::consts::PI;

/// Each way of the sky's table.
pub const TEXELS: usize = 40;
const EARTH_RADIUS_M: f32 = 6_360_000.0;
const TOP_M: f32 = 70_000.0;
const EYE_M: f32 = 250.0;
const STEPS: usize = 14;
/// Air, haze and ozone: the height over which each thins by e, and what a metre of it takes from a
/// beam at sea level.
const SCALE_HEIGHTS_M: [f32; 3] = [8000.0, 1200.0, 15_000.0];
const EXTINCTION: [Vec3; 3] = [
    Vec3::new(5.8e-6, 13.5e-6, 33.1e-6),
    Vec3::splat(12e-6),
    Vec3::new(1.1e-6, 2.1e-6, 0.1e-6),
];
/// How strongly haze scatters forwards, as Henyey and Greenstein's g.
const FORWARDNESS: f32 = 0.72;
/// Light that has been scattered before, as a share of the sunlight well above the point.
const RESCATTERED: f32 = 0.055;

/// The length of sea-level gas that equals the path from a height to space, at this cosine from
/// the zenith. It is Chapman's grazing integral in a rational approximation.
fn column_m(height_m: f32, cosine: f32, scale_m: f32) -> f32 {
    let upwards = |height_m: f32, cosine: f32| {
        let level = (PI / 2.0 * (EARTH_RADIUS_M + height_m) / scale_m).sqrt();
        scale_m * exp((-height_m / scale_m).min(30.0)) * level / ((level - 1.0) * cosine + 1.0)
    };
    if cosine >= 0.0 {
        return upwards(height_m, cosine);
    }
    // A ray that dips is two level rays from its lowest point, less the part behind its start.
    let lowest_m = (EARTH_RADIUS_M + height_m) * (1.0 - square(cosine)).sqrt() - EARTH_RADIUS_M;
    2.0 * upwards(lowest_m, 0.0) - upwards(height_m, -cosine)
}

fn transmittance(height_m: f32, cosine: f32) -> Vec3 {
    (-(0..3)
        .map(|gas| EXTINCTION[gas] * column_m(height_m, cosine, SCALE_HEIGHTS_M[gas]))
        .sum::<Vec3>())
    .map(exp)
}

/// What is left of the sun at the ground; `sine` is that of its altitude.
pub fn sunlight(sine: f32) -> Vec3 {
    transmittance(EYE_M, sine.max(0.0))
}

/// The sky along a unit ray, with the sun in the x-z plane.
pub fn radiance(ray: Vec3, sun: Vec3) -> Vec3 {
    let start = Vec3::Z * (EARTH_RADIUS_M + EYE_M);
    let length_m = (square(start.z * ray.z) + (TOP_M - EYE_M) * (2.0 * EARTH_RADIUS_M + TOP_M))
        .sqrt()
        - start.z * ray.z;
    let cosine = ray.dot(sun);
    let spread = 1.0 + square(FORWARDNESS) - 2.0 * FORWARDNESS * cosine;
    let phases = [
        0.75 * (1.0 + square(cosine)),
        0.9 * (1.0 - square(FORWARDNESS)) / (spread * spread.sqrt()),
    ]
    .map(|phase| phase / (4.0 * PI));
    let mut light = Vec3::ZERO;
    let mut clear = Vec3::ONE;
    for step in 0..STEPS {
        // Steps lengthen with distance, as the air thins.
        let [near, middle, far] =
            [0.0, 0.5, 1.0].map(|part| length_m * square((step as f32 + part) / STEPS as f32));
        let (up, radius_m) = (start + ray * middle).normalize_and_length();
        let height_m = radius_m - EARTH_RADIUS_M;
        let gases = [0, 1, 2].map(|gas| EXTINCTION[gas] * exp(-height_m / SCALE_HEIGHTS_M[gas]));
        let extinction: Vec3 = gases.iter().sum();
        let once =
            (gases[0] * phases[0] + gases[1] * phases[1]) * transmittance(height_m, up.dot(sun));
        let daylit = (0.25 + 2.0 * up.dot(sun)).clamp(0.06, 1.0);
        let again = (gases[0] + gases[1])
            * transmittance(height_m + 26_000.0, up.dot(sun))
            * Vec3::new(0.6, 0.85, 1.3)
            * RESCATTERED
            * daylit;
        let passed = (-extinction * (far - near)).map(exp);
        light += clear * (once + again) * (1.0 - passed) / extinction;
        clear *= passed;
    }
    light * PI
}

/// The ray that a texel of the table stands for; `clear_sky` in the shaders is its inverse.
pub fn table_ray(texel: usize) -> Vec3 {
    let [around, up] =
        [texel % TEXELS, texel / TEXELS].map(|index| square(index as f32 / (TEXELS - 1) as f32));
    let cosine = 1.0 - 2.0 * around;
    let level = (1.0 - square(up)).sqrt();
    Vec3::new(
        cosine * level,
        (1.0 - square(cosine)).max(0.0).sqrt() * level,
        up,
    )
}
