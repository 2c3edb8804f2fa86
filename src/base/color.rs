//! Between the screen's colours and light.

use super::math::pow;
use glam::Vec3;

/// What red, green and blue light each add to brightness.
pub const LUMINANCE: Vec3 = Vec3::new(0.2126, 0.7152, 0.0722);

pub fn from_srgb(color: [u8; 3]) -> Vec3 {
    let linear = |encoded: f32| {
        if encoded < 0.04045 {
            encoded / 12.92
        } else {
            pow((encoded + 0.055) / 1.055, 2.4)
        }
    };
    Vec3::from(color.map(|channel| linear(f32::from(channel) / 255.0)))
}

pub fn to_srgb(light: Vec3) -> [u8; 3] {
    let encoded = |linear: f32| {
        if linear < 0.003_130_8 {
            linear * 12.92
        } else {
            1.055 * pow(linear, 1.0 / 2.4) - 0.055
        }
    };
    light
        .to_array()
        .map(|linear| (encoded(linear) * 255.0).round() as u8)
}

/// Such as `f0b860`.
pub fn hex([red, green, blue]: [u8; 3]) -> String {
    format!("{red:02x}{green:02x}{blue:02x}")
}
