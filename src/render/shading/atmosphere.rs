//! Sunlight scattered by air, haze and ozone, worked out on the CPU for one height of the sun.
//!
//! Each of the three thins exponentially with height. Light is linear RGB, in units where the sun,
//! above the air, makes a white surface that faces it show 1.

use crate::base::math::{exp, square};
use glam::Vec3;
use std::f32::consts::PI;

/// The side of the square table that holds the sky's colours.
pub const SKY_TABLE_TEXELS: usize = 40;
const EARTH_RADIUS_M: f32 = 6_360_000.0;
const ATMOSPHERE_HEIGHT_M: f32 = 70_000.0;
/// The sky is worked out for an eye at this height.
const EYE_HEIGHT_M: f32 = 250.0;
/// How many steps the march along one ray takes.
const STEP_COUNT: usize = 14;
/// How strongly haze scatters forwards, as Henyey and Greenstein's g.
const HAZE_ANISOTROPY: f32 = 0.72;

/// One of the things that the atmosphere is made of.
struct Constituent {
    /// The height over which it thins by a factor of e.
    scale_height_m: f32,
    /// The share of a beam that a metre of it takes at sea level.
    sea_level_extinction: Vec3,
}

const AIR: Constituent = Constituent {
    scale_height_m: 8000.0,
    sea_level_extinction: Vec3::new(5.8e-6, 13.5e-6, 33.1e-6),
};
const HAZE: Constituent = Constituent {
    scale_height_m: 1200.0,
    sea_level_extinction: Vec3::splat(12e-6),
};
/// Ozone absorbs light and scatters none.
const OZONE: Constituent = Constituent {
    scale_height_m: 15_000.0,
    sea_level_extinction: Vec3::new(1.1e-6, 2.1e-6, 0.1e-6),
};

impl Constituent {
    /// Returns the share of a beam that a metre of it takes at this height.
    fn extinction_at(&self, height_m: f32) -> Vec3 {
        self.sea_level_extinction * exp(-height_m / self.scale_height_m)
    }

    /// Returns the optical depth of the path from a height to space. `cos_zenith` is the cosine of
    /// the path's angle from the zenith.
    fn optical_depth(&self, height_m: f32, cos_zenith: f32) -> Vec3 {
        let column_m = if cos_zenith >= 0.0 {
            self.rising_column_m(height_m, cos_zenith)
        } else {
            // A ray that dips is two level rays from its lowest point, less the part behind its
            // start.
            let sin_zenith = (1.0 - square(cos_zenith)).sqrt();
            let lowest_m = (EARTH_RADIUS_M + height_m) * sin_zenith - EARTH_RADIUS_M;
            2.0 * self.rising_column_m(lowest_m, 0.0) - self.rising_column_m(height_m, -cos_zenith)
        };
        self.sea_level_extinction * column_m
    }

    /// Returns the length, at sea-level density, that equals a level or rising path from a height
    /// to space. It is Chapman's grazing integral in a rational approximation.
    fn rising_column_m(&self, height_m: f32, cos_zenith: f32) -> f32 {
        /// Keeps the density finite for a ray that dips far under the ground.
        const MAX_EXPONENT: f32 = 30.0;
        let scale_m = self.scale_height_m;
        let density = exp((-height_m / scale_m).min(MAX_EXPONENT));
        // A level path holds this many times as much as a vertical one.
        let level_air_mass = (PI / 2.0 * (EARTH_RADIUS_M + height_m) / scale_m).sqrt();
        scale_m * density * level_air_mass / ((level_air_mass - 1.0) * cos_zenith + 1.0)
    }
}

/// Returns the share of light that passes between a height and space, along a path at this cosine
/// from the zenith.
fn transmittance(height_m: f32, cos_zenith: f32) -> Vec3 {
    let optical_depth: Vec3 = [AIR, HAZE, OZONE]
        .iter()
        .map(|constituent| constituent.optical_depth(height_m, cos_zenith))
        .sum();
    (-optical_depth).map(exp)
}

/// Returns the direct sunlight that reaches the eye, given the sine of the sun's altitude.
pub fn direct_sunlight(sin_altitude: f32) -> Vec3 {
    transmittance(EYE_HEIGHT_M, sin_altitude.max(0.0))
}

/// Returns the light of the clear sky along a ray, by marching from the eye to space. `ray` and
/// `to_sun` are unit vectors, with the sun in the x-z plane.
pub fn sky_radiance(ray: Vec3, to_sun: Vec3) -> Vec3 {
    // Positions are measured from the centre of the Earth.
    let eye = Vec3::Z * (EARTH_RADIUS_M + EYE_HEIGHT_M);
    let length_m = distance_to_space_m(ray.z);
    let air_phase = rayleigh_phase(ray.dot(to_sun));
    let haze_phase = haze_phase(ray.dot(to_sun));
    // Steps lengthen with distance, as the air thins.
    let distance_at_m = |steps: f32| length_m * square(steps / STEP_COUNT as f32);

    let mut light = Vec3::ZERO;
    let mut eye_transmittance = Vec3::ONE;
    for step in 0..STEP_COUNT {
        let step = step as f32;
        let step_length_m = distance_at_m(step + 1.0) - distance_at_m(step);
        let (up, radius_m) = (eye + ray * distance_at_m(step + 0.5)).normalize_and_length();
        let height_m = radius_m - EARTH_RADIUS_M;
        let cos_sun_zenith = up.dot(to_sun);

        let air = AIR.extinction_at(height_m);
        let haze = HAZE.extinction_at(height_m);
        let extinction = air + haze + OZONE.extinction_at(height_m);
        let single =
            (air * air_phase + haze * haze_phase) * transmittance(height_m, cos_sun_zenith);
        let multiple = multiple_scattering(air + haze, height_m, cos_sun_zenith);

        let step_transmittance = (-extinction * step_length_m).map(exp);
        light += eye_transmittance * (single + multiple) * (1.0 - step_transmittance) / extinction;
        eye_transmittance *= step_transmittance;
    }
    light * PI
}

/// Returns the distance from the eye to the top of the atmosphere, along a ray at this cosine from
/// the zenith.
fn distance_to_space_m(cos_zenith: f32) -> f32 {
    // How far along the ray the eye is, from the line's nearest approach to the Earth's centre.
    let along_m = (EARTH_RADIUS_M + EYE_HEIGHT_M) * cos_zenith;
    // This is very nearly the square of the top's radius, less the square of the eye's.
    let shell_m2 =
        (ATMOSPHERE_HEIGHT_M - EYE_HEIGHT_M) * (2.0 * EARTH_RADIUS_M + ATMOSPHERE_HEIGHT_M);
    (square(along_m) + shell_m2).sqrt() - along_m
}

/// Returns Rayleigh's phase function, per steradian, for the cosine of the scattering angle.
fn rayleigh_phase(cos_angle: f32) -> f32 {
    0.75 * (1.0 + square(cos_angle)) / (4.0 * PI)
}

/// Returns Henyey and Greenstein's phase function, per steradian, times the share of haze's
/// extinction that is scattering.
fn haze_phase(cos_angle: f32) -> f32 {
    const ALBEDO: f32 = 0.9;
    let g = HAZE_ANISOTROPY;
    let base = 1.0 + square(g) - 2.0 * g * cos_angle;
    ALBEDO * (1.0 - square(g)) / (base * base.sqrt()) / (4.0 * PI)
}

/// Estimates what a metre adds to a ray from light that has been scattered before, as a share of
/// the sunlight well above the point. `scattering` is the coefficient there, per metre.
fn multiple_scattering(scattering: Vec3, height_m: f32, cos_sun_zenith: f32) -> Vec3 {
    const SOURCE_ABOVE_M: f32 = 26_000.0;
    const TINT: Vec3 = Vec3::new(0.6, 0.85, 1.3);
    const SHARE: f32 = 0.055;
    let sunlight_above = transmittance(height_m + SOURCE_ABOVE_M, cos_sun_zenith);
    // This fades with the sun, to a floor that is reached about 5° under the horizon.
    let daylight = (0.25 + 2.0 * cos_sun_zenith).clamp(0.06, 1.0);
    scattering * sunlight_above * TINT * SHARE * daylight
}

/// Returns the unit ray that a texel of the sky's table stands for, with the sun in the x-z plane.
///
/// Columns go round from the sun's bearing to the opposite one, and rows from the horizon up to the
/// zenith. Both are closest together at their start. `clear_sky` in the shaders is the inverse.
pub fn sky_table_ray(texel_index: usize) -> Vec3 {
    let squared_share = |index: usize| square(index as f32 / (SKY_TABLE_TEXELS - 1) as f32);
    let cos_azimuth = 1.0 - 2.0 * squared_share(texel_index % SKY_TABLE_TEXELS);
    let sin_azimuth = (1.0 - square(cos_azimuth)).max(0.0).sqrt();
    let sin_altitude = squared_share(texel_index / SKY_TABLE_TEXELS);
    let cos_altitude = (1.0 - square(sin_altitude)).sqrt();
    Vec3::new(
        cos_azimuth * cos_altitude,
        sin_azimuth * cos_altitude,
        sin_altitude,
    )
}
