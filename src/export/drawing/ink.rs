//! Flat colours for a moment's light. A face is filled as if it were well lit, and shade is laid
//! over it.

use crate::base::color::LUMINANCE;
use crate::base::math::pow;
use crate::export::Light;
use crate::export::color::{linear_to_srgb, srgb_to_linear};
use glam::Vec3;

pub type Color = [u8; 3];

pub const SHADE: Color = [18, 24, 58];
pub const LAMPLIGHT: Color = [255, 214, 140];
/// Shade comes in steps of this opacity.
pub const SHADE_STEP: f32 = 0.07;
/// A drawing has no street lamps to light its walls, so its night is no darker than this.
const NIGHT: Vec3 = Vec3::new(0.1, 0.13, 0.25);

#[derive(Clone, Copy)]
pub struct Ink(pub Light);

impl Ink {
    fn light(&self, sky_share: f32, sun_share: f32) -> Vec3 {
        self.0.sky.max(NIGHT) * sky_share + self.0.direct * sun_share
    }

    fn full(&self) -> Vec3 {
        self.light(1.0, 0.8)
    }

    /// Of a surface that reflects `albedo`.
    pub fn fill(&self, albedo: Vec3) -> Color {
        // A low sun is given more exposure, since a drawing has no bright sky to set it off.
        let light = albedo * self.full() * (1.7 / self.full().dot(LUMINANCE)).clamp(1.15, 1.9);
        linear_to_srgb(light / (1.0 + light * light).map(f32::sqrt))
    }

    pub fn paint(&self, color: Color) -> Color {
        self.fill(srgb_to_linear(color))
    }

    /// How many steps of shade a face takes.
    pub fn shade(&self, normal: Vec3, is_sunlit: bool) -> u8 {
        // Some light from one side keeps two walls apart when both are in shade.
        let sky_share = 0.78 + 0.22 * normal.z + 0.14 * normal.x;
        let light = self.light(
            sky_share,
            normal.dot(self.0.direction).max(0.0) * f32::from(is_sunlit),
        );
        ((1.0 - pow(light.dot(LUMINANCE) / self.full().dot(LUMINANCE), 0.42)) / SHADE_STEP).round()
            as u8
    }
}

pub fn hex(color: Color) -> String {
    format!("#{}", crate::base::color::hex(color))
}
