//! The city in other programs' formats, one file a format. All share one set of coordinates and ids.

pub mod geojson;
mod trajectories;
#[cfg(test)]
mod tests;

pub use trajectories::Trajectories;

use crate::base::polygon::Rect;
use glam::Vec2;

/// The part of the city that is exported.
#[derive(Clone, Copy)]
pub struct Crop {
    /// In the grid frame.
    pub centre: Vec2,
    pub radius_m: f32,
}

impl Crop {
    pub const NOTHING_LEFT_OUT: Self = Self { centre: Vec2::ZERO, radius_m: f32::INFINITY };

    /// Things are kept whole if their bounds reach into the circle.
    fn keeps(&self, bounds: Rect) -> bool {
        self.centre.clamp(bounds.min, bounds.max).distance(self.centre) <= self.radius_m
    }
}
