//! Where it is safe to stand.

use super::{City, CityFeature};
use crate::base::polygon::Rect;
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
        let is_on_lot = self.is_on_lot(foot.truncate()) && !self.is_below_ground(foot);
        if is_on_lot || self.is_in_prop(foot, radius_m) || self.is_inside_building(foot, radius_m) {
            return false;
        }
        [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
            .into_iter()
            .all(|direction| self.is_safe_step(foot, direction))
    }

    /// Whether someone of this radius would stand in a prop.
    pub(crate) fn is_in_prop(&self, foot: Vec3, radius_m: f32) -> bool {
        let around = Rect::from_centre(foot.truncate(), Vec2::splat(radius_m));
        let mut props = self.props_in(around).into_iter();
        props.any(|index| self.props[index].obstructs(foot, radius_m))
    }

    /// Whether a point is on a building's lot. A back yard has no way out.
    fn is_on_lot(&self, spot: Vec2) -> bool {
        let holds_it = |feature: CityFeature| match feature {
            CityFeature::Building(index) => self.buildings[index].lot.contains(spot),
            _ => false,
        };
        self.features_near(spot, 0.0).into_iter().any(holds_it)
    }

    /// Whether a step from `foot` along a unit vector ends on dry ground at about the same height,
    /// and off the roadway.
    fn is_safe_step(&self, foot: Vec3, direction: Vec2) -> bool {
        let beside = foot + (direction * SAFE_RADIUS_M).extend(0.0);
        let landing = beside.with_z(self.standing_height_m(beside));
        let is_level = (landing.z - foot.z).abs() < MAX_STEP_M;
        is_level && self.is_dry(landing) && !self.is_roadway(landing)
    }

    /// Whether a point of the ground is above the water: the lake's in a park, or else the sea's. A
    /// tunnel is dry at any depth.
    fn is_dry(&self, foot: Vec3) -> bool {
        let water_level_m = match self.park_at(foot.truncate()) {
            Some(park) if park.relative_lake_distance(foot.truncate()) < 1.2 => park.lake_level_m,
            _ => MIN_DRY_LEVEL_M,
        };
        foot.z > water_level_m || self.is_below_ground(foot)
    }

    /// Whether vehicles drive or park at a point of the ground, of a bridge or of a tunnel.
    pub(crate) fn is_roadway(&self, foot: Vec3) -> bool {
        let spot = foot.truncate();
        let is_at = |level_m: f32| (foot.z - level_m).abs() < MAX_STEP_M;
        self.structures_at(spot)
            .any(|floor| floor.is_asphalt && is_at(floor.level_m))
            || (self.is_asphalt(spot) && is_at(self.pavement_level_m(spot)))
    }
}
