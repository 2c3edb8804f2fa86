//! Where it is safe to stand.

use super::{City, CityFeature, LAKE_LEVEL_M, Road, RoadOffset, SIDEWALK_LEVEL_M};
use glam::{Vec2, Vec3};

/// Lower ground than this is at the sea's edge.
const MIN_DRY_LEVEL_M: f32 = 0.3;
/// Within this distance there must be no roadway, no water, and no drop or rise beyond
/// `MAX_STEP_M`.
const SAFE_RADIUS_M: f32 = 0.8;
const MAX_STEP_M: f32 = 0.5;

impl City {
    /// Whether someone of this radius can stand with their feet at `foot`: on dry and level ground,
    /// off the roadway, and clear of walls and furniture.
    pub(crate) fn is_safe_footing(&self, foot: Vec3, radius_m: f32) -> bool {
        if self.is_on_lot_or_prop(foot, radius_m) || self.is_inside_building(foot, radius_m) {
            return false;
        }
        [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
            .into_iter()
            .all(|direction| self.is_safe_step(foot, direction))
    }

    /// Whether someone of this radius would stand in a prop, or on a building's lot. A back yard
    /// has no way out.
    fn is_on_lot_or_prop(&self, foot: Vec3, radius_m: f32) -> bool {
        let spot = foot.truncate();
        self.features_near(spot, radius_m)
            .into_iter()
            .any(|feature| match feature {
                CityFeature::Prop(index) => self.props[index].obstructs(foot, radius_m),
                CityFeature::Building(index) => self.buildings[index].lot.contains(spot),
                CityFeature::Road(_) | CityFeature::Block(_) => false,
            })
    }

    /// Whether a step from `foot` along a unit vector ends on dry ground at about the same height,
    /// and off the roadway.
    fn is_safe_step(&self, foot: Vec3, direction: Vec2) -> bool {
        let beside = foot + (direction * SAFE_RADIUS_M).extend(0.0);
        let landing = beside.with_z(self.standing_height_m(beside));
        let is_level = (landing.z - foot.z).abs() < MAX_STEP_M;
        is_level && self.is_dry(landing) && !self.is_roadway(landing)
    }

    /// Whether a point of the ground is above the water: the lake's in a park, or else the sea's.
    fn is_dry(&self, foot: Vec3) -> bool {
        let water_level_m = match self.park_at(foot.truncate()) {
            Some(_) => LAKE_LEVEL_M,
            None => MIN_DRY_LEVEL_M,
        };
        foot.z > water_level_m
    }

    /// Whether vehicles drive or park at a point of the ground or of a bridge's deck.
    pub(crate) fn is_roadway(&self, foot: Vec3) -> bool {
        let is_on_bridge = self
            .bridges
            .iter()
            .any(|bridge| is_on_asphalt_of(&self.streets.roads[bridge.road], foot));
        let is_at_street_level = foot.z < SIDEWALK_LEVEL_M + MAX_STEP_M;
        is_on_bridge || (is_at_street_level && self.is_asphalt(foot.truncate()))
    }
}

/// Whether a point lies between a road's kerbs, within a step of its surface.
fn is_on_asphalt_of(road: &Road, foot: Vec3) -> bool {
    let RoadOffset { along_m, left_m } = road.offset_of(foot.truncate());
    let is_between_kerbs =
        (0.0..road.length_m).contains(&along_m) && left_m.abs() < road.class.half_width_m();
    is_between_kerbs && (foot.z - road.level_at(along_m)).abs() < MAX_STEP_M
}
