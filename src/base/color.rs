//! Conversions between 8-bit sRGB and linear light.

use super::math::pow;
use glam::Vec3;

/// The Rec. 709 weights: a linear colour's dot product with them is its luminance.
pub const LUMINANCE_WEIGHTS: Vec3 = Vec3::new(0.2126, 0.7152, 0.0722);

/// Decodes an 8-bit sRGB colour to linear light, from 0 to 1, by the standard's transfer function.
pub fn srgb_to_linear(color: [u8; 3]) -> Vec3 {
    let decode = |encoded: f32| {
        if encoded < 0.04045 {
            encoded / 12.92
        } else {
            pow((encoded + 0.055) / 1.055, 2.4)
        }
    };
    Vec3::from(color.map(|channel| decode(f32::from(channel) / 255.0)))
}

/// Encodes linear light as 8-bit sRGB. Values outside 0 to 1 saturate.
pub fn linear_to_srgb(light: Vec3) -> [u8; 3] {
    let encode = |linear: f32| {
        if linear < 0.003_130_8 {
            linear * 12.92
        } else {
            1.055 * pow(linear, 1.0 / 2.4) - 0.055
        }
    };
    light
        .to_array()
        .map(|linear| (encode(linear) * 255.0).round() as u8)
}

/// Writes a colour as six hexadecimal digits with no `#`, such as `f0b860`.
pub fn hex_digits([red, green, blue]: [u8; 3]) -> String {
    format!("{red:02x}{green:02x}{blue:02x}")
}
