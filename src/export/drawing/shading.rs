//! Flat colours for a moment's light. A facet is filled as if it were well lit, and translucent
//! shade is laid over it.

use crate::base::color::{LUMINANCE_WEIGHTS, hex_digits, linear_to_srgb, srgb_to_linear};
use crate::base::math::pow;
use crate::export::ExportLighting;
use glam::Vec3;

pub type Srgb = [u8; 3];

pub const SHADE_COLOR: Srgb = [18, 24, 58];
pub const LAMPLIGHT_COLOR: Srgb = [255, 214, 140];
/// Shade comes in steps of this opacity.
pub const SHADE_STEP_OPACITY: f32 = 0.07;
/// A drawing has no street lamps to light its walls, so its sky is no darker than this.
const MIN_SKY_LIGHT: Vec3 = Vec3::new(0.1, 0.13, 0.25);

/// Works out a drawing's fills and shade.
#[derive(Clone, Copy)]
pub struct FlatShading {
    pub light: ExportLighting,
}

impl FlatShading {
    /// Whether the lamps are far enough on to be drawn as lit.
    pub fn are_lamps_on(&self) -> bool {
        self.light.is_night()
    }

    /// The linear light on a surface that gets these shares of the sky's and the sun's.
    fn irradiance(&self, sky_share: f32, sun_share: f32) -> Vec3 {
        self.light.sky.max(MIN_SKY_LIGHT) * sky_share + self.light.direct * sun_share
    }

    /// The light on a well-lit surface, which needs no shade over it.
    fn full_irradiance(&self) -> Vec3 {
        self.irradiance(1.0, 0.8)
    }

    /// The colour of a well-lit surface that reflects a linear `albedo`.
    pub fn lit_albedo(&self, albedo: Vec3) -> Srgb {
        const WANTED_LUMINANCE: f32 = 1.7;
        const MIN_EXPOSURE: f32 = 1.15;
        const MAX_EXPOSURE: f32 = 1.9;
        let irradiance = self.full_irradiance();
        // A low sun is given more exposure, since a drawing has no bright sky to set it off.
        let exposure = (WANTED_LUMINANCE / irradiance.dot(LUMINANCE_WEIGHTS))
            .clamp(MIN_EXPOSURE, MAX_EXPOSURE);
        let exposed = albedo * irradiance * exposure;
        let tone_mapped = exposed / (1.0 + exposed * exposed).map(f32::sqrt);
        linear_to_srgb(tone_mapped)
    }

    /// The colour of a well-lit surface with this paint.
    pub fn lit_color(&self, paint: Srgb) -> Srgb {
        self.lit_albedo(srgb_to_linear(paint))
    }

    /// How many steps of shade a surface with this normal takes where nothing hides the sun from
    /// it.
    pub fn shade_steps_in_sun(&self, normal: Vec3) -> u8 {
        self.shade_steps(normal, normal.dot(self.light.direction).max(0.0))
    }

    /// How many steps of shade a surface with this normal takes in a shadow.
    pub fn shade_steps_in_shadow(&self, normal: Vec3) -> u8 {
        self.shade_steps(normal, 0.0)
    }

    /// How many steps of shade darken a well-lit fill to that of a surface with this normal, which
    /// gets `sun_share` of the direct light.
    fn shade_steps(&self, normal: Vec3, sun_share: f32) -> u8 {
        /// Shade is blended in sRGB, which is about this power of linear light.
        const INVERSE_GAMMA: f32 = 0.42;
        // Some light from one side keeps two walls apart when both are in shade.
        let sky_share = 0.78 + 0.22 * normal.z + 0.14 * normal.x;
        let luminance = self.irradiance(sky_share, sun_share).dot(LUMINANCE_WEIGHTS);
        let full_luminance = self.full_irradiance().dot(LUMINANCE_WEIGHTS);
        let opacity = 1.0 - pow(luminance / full_luminance, INVERSE_GAMMA);
        (opacity / SHADE_STEP_OPACITY).round() as u8
    }
}

/// Writes a colour as SVG takes it, such as `#f0b860`.
pub fn css_color(color: Srgb) -> String {
    format!("#{}", hex_digits(color))
}
