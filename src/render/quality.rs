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

/// The numbers that a [`Quality`] stands for.
pub(super) struct QualitySettings {
    /// The radius of each shadow cascade, for an eye at street level.
    pub shadow_radii_m: &'static [f32],
    /// The side of one shadow cascade, if the driver allows it.
    pub shadow_texels: u32,
    /// Levels of detail are chosen as if pixels were this many times larger.
    pub lod_bias: f32,
    /// Samples in each pixel, for multisample anti-aliasing.
    pub multisamples: u32,
    /// Whether creases are shaded from the depth buffer.
    pub has_ambient_occlusion: bool,
    /// How many raindrops or snowflakes can fall around the eye.
    pub particle_count: u32,
}

impl Quality {
    pub(crate) const ALL: [Self; 3] = [Self::Low, Self::Medium, Self::High];

    pub(super) fn settings(self) -> QualitySettings {
        match self {
            Self::Low => QualitySettings {
                shadow_radii_m: &[55.0, 800.0],
                shadow_texels: 1024,
                lod_bias: 4.4,
                multisamples: 1,
                has_ambient_occlusion: false,
                particle_count: 6000,
            },
            Self::Medium => QualitySettings {
                shadow_radii_m: &[32.0, 220.0, 1800.0],
                shadow_texels: 2048,
                lod_bias: 1.8,
                multisamples: 4,
                has_ambient_occlusion: false,
                particle_count: 12_000,
            },
            Self::High => QualitySettings {
                shadow_radii_m: &[24.0, 110.0, 520.0, 2800.0],
                shadow_texels: 2048,
                lod_bias: 1.0,
                multisamples: 4,
                has_ambient_occlusion: true,
                particle_count: 24_000,
            },
        }
    }
}
