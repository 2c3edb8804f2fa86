//! What each quality level spends.

use serde::Serialize;

/// How much work goes into a picture. It changes nothing in the world.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Quality {
    /// Shadows and night lights, but plain materials; meant for software renderers.
    Low,
    /// Full materials, reflections, bloom and anti-aliasing.
    Medium,
    /// Finer shadows, contact shade, and detail further from the eye.
    High,
}

pub(super) struct Settings {
    /// Of each shadow cascade, for an eye at street level.
    pub shadow_radii_m: &'static [f32],
    pub shadow_texels: u32,
    /// Levels of detail are chosen as if pixels were this many times larger.
    pub coarseness: f32,
    pub multisamples: u32,
    /// Whether creases are shaded from the depth buffer.
    pub has_occlusion: bool,
    /// Raindrops or snowflakes around the eye.
    pub drops: u32,
}

impl Quality {
    pub(crate) const ALL: [Self; 3] = [Self::Low, Self::Medium, Self::High];

    pub(super) fn settings(self) -> Settings {
        let (shadow_radii_m, shadow_texels, coarseness, multisamples): (&[f32], u32, f32, u32) =
            match self {
                Self::Low => (&[55.0, 800.0], 1024, 4.4, 1),
                Self::Medium => (&[32.0, 220.0, 1800.0], 2048, 1.6, 2),
                Self::High => (&[24.0, 110.0, 520.0, 2800.0], 2048, 1.0, 4),
            };
        Settings {
            shadow_radii_m,
            shadow_texels,
            coarseness,
            multisamples,
            has_occlusion: self == Self::High,
            drops: 6000 << self as u32,
        }
    }
}
