//! What the city does to a sound: the ground under a foot, the walls in the way, and the kind of
//! place that it is heard in.

use super::music::MusicVenue;
use super::soundscape::Underfoot;
use crate::base::math::smoothstep;
use crate::base::polyline::distance_to_segment;
use crate::camera::{Camera, Lens};
use crate::city::{City, DistrictCharacter, Park};
use glam::{Vec2, Vec3};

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

impl MusicVenue {
    /// The kind of place that a camera is in, or that the iso view looks at.
    pub(super) fn at(city: &City, camera: &Camera) -> Self {
        use DistrictCharacter::*;
        const SKY_HEIGHT_M: f32 = 150.0;
        let spot = camera.pose.position.truncate();
        let height_m = camera.pose.position.z - city.ground_height_m(spot);
        let sea = nearby_sea(city, spot);
        if height_m > SKY_HEIGHT_M && matches!(camera.lens, Lens::Perspective { .. }) {
            return Self::Sky;
        }
        if sea > 0.5 {
            return Self::Shore;
        }
        if nearby_greenery(city, spot, sea) >= 0.5 || city.districts.is_empty() {
            return Self::Greenery;
        }
        match city.district_at(spot).character {
            Commercial | Financial => Self::Downtown,
            OldTown => Self::OldTown,
            Parkside | Brownstone | Suburb => Self::QuietStreets,
            Painted | Tenements => Self::LivelyStreets,
            Lofts | Docks => Self::Works,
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

/// How much open water there is within about 120 m of a spot, from 0 to 1.
pub(super) fn nearby_sea(city: &City, spot: Vec2) -> f32 {
    const GOLDEN_ANGLE_RAD: f32 = 2.4;
    const SAMPLE_COUNT: u8 = 16;
    const SEA_SAMPLES_AT_FULL_LEVEL: f32 = 7.0;
    let spiral = (0..SAMPLE_COUNT).map(f32::from).map(|step| {
        let radius_m = 12.0 + 7.0 * step;
        spot + Vec2::from_angle(GOLDEN_ANGLE_RAD * step) * radius_m
    });
    let is_sea =
        |&point: &Vec2| city.terrain.land_at(point).is_none() && city.ground_height_m(point) <= 0.0;
    (spiral.filter(is_sea).count() as f32 / SEA_SAMPLES_AT_FULL_LEVEL).min(1.0)
}

/// How much park or countryside there is around a spot, from 0 to 1. Outside the town, all that
/// is not `sea` is countryside.
pub(super) fn nearby_greenery(city: &City, spot: Vec2, sea: f32) -> f32 {
    let is_outside_town = city.terrain.land_at(spot).is_none();
    let countryside = f32::from(is_outside_town) * (1.0 - sea);
    city.parks
        .iter()
        .map(|park| smoothstep(-50.0, 30.0, park.bounds.distance_inside(spot)))
        .fold(countryside, f32::max)
}
