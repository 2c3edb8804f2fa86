//! The measure by which levels of detail are chosen: how many metres one pixel covers.

use crate::camera::PixelSize;
use crate::mesh::Bounds;
use glam::Vec3;

/// How large a pixel of the picture is at any place. Every pass of a frame uses the same metric.
#[derive(Clone, Copy)]
pub struct LodMetric {
    pub eye: Vec3,
    /// The true size, times the quality's LOD bias.
    pub pixel_size: PixelSize,
}

impl LodMetric {
    /// Returns how many metres a pixel covers at a point.
    pub fn pixel_m_at(&self, point: Vec3) -> f32 {
        self.pixel_size.at_distance(self.eye.distance(point))
    }

    /// Returns how many metres a pixel covers where a box is nearest to the eye.
    pub fn min_pixel_m_in(&self, bounds: &Bounds) -> f32 {
        self.pixel_size.at_distance(bounds.distance(self.eye))
    }

    /// Returns the size of the picture's real pixels, given the bias that this metric has.
    pub fn unbiased_pixel_size(&self, lod_bias: f32) -> PixelSize {
        PixelSize {
            base_m: self.pixel_size.base_m / lod_bias,
            growth: self.pixel_size.growth / lod_bias,
        }
    }

    /// Returns whether pixels grow with their distance from the eye.
    pub fn is_perspective(&self) -> bool {
        self.pixel_size.growth > 0.0
    }
}
