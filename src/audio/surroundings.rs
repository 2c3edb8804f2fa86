//! What the city does to a sound: the ground under a foot, and the walls in the way.

use super::soundscape::Underfoot;
use crate::base::polyline::distance_to_segment;
use crate::city::{City, Park};
use glam::Vec3;

impl Underfoot {
    /// What someone with their feet at a point stands on.
    pub(super) fn at(city: &City, foot: Vec3) -> Self {
        /// Off the town's land, ground that is lower than this is a beach.
        const BEACH_LEVEL_M: f32 = 2.0;
        let spot = foot.truncate();
        if city.is_roadway(foot) {
            Self::Asphalt
        } else if city.terrain.is_on_pier(spot) {
            Self::Planks
        } else if let Some(park) = city.park_at(spot) {
            let is_on_path = park
                .path_stretches()
                .any(|(from, to)| distance_to_segment(spot, from, to) < Park::PATH_HALF_WIDTH_M);
            if is_on_path {
                Self::Gravel
            } else {
                Self::Grass
            }
        } else if city.terrain.land_at(spot).is_some() || foot.z > city.ground_height_m(spot) + 1.0
        {
            Self::Paving
        } else if foot.z < BEACH_LEVEL_M {
            Self::Sand
        } else {
            Self::Grass
        }
    }
}

/// How far the buildings between a source and an ear muffle it, from 0 to 1. The line between them
/// is sampled, so that a corner muffles less than a whole block.
pub(super) fn muffling_between(city: &City, source: Vec3, ear: Vec3) -> f32 {
    const SAMPLES: u8 = 12;
    const FULLY_MUFFLING_M: f32 = 12.0;
    const SOURCE_HEIGHT_M: f32 = 0.7;
    let source = source + Vec3::Z * SOURCE_HEIGHT_M;
    let inside = (0..SAMPLES)
        .map(|sample| source.lerp(ear, (f32::from(sample) + 0.5) / f32::from(SAMPLES)))
        .filter(|&point| city.is_inside_building(point, 0.0));
    let through_walls_m = source.distance(ear) * inside.count() as f32 / f32::from(SAMPLES);
    (through_walls_m / FULLY_MUFFLING_M).min(1.0)
}
