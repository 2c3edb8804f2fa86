//! Where it is safe to stand.

use super::{City, Feature, LAKE_LEVEL_M, SIDEWALK_LEVEL_M};
use glam::{Vec2, Vec3};

/// Lower ground than this is at the sea's edge.
const DRY_LEVEL_M: f32 = 0.3;
/// Within this distance there must be no roadway, no water, and no drop or rise greater than `STEP_M`.
const ELBOW_ROOM_M: f32 = 0.8;
const STEP_M: f32 = 0.5;

impl City {
    /// Whether someone of this radius can stand with their feet at `foot`: on dry and level ground, off the roadway,
    /// and clear of walls and furniture.
    pub(crate) fn is_safe_footing(&self, foot: Vec3, radius_m: f32) -> bool {
        let is_in_the_way = |feature: Feature| match feature {
            Feature::Prop(index) => self.props[index].obstructs(foot, radius_m),
            // A back yard has no way out.
            Feature::Building(index) => self.buildings[index].lot.contains(foot.truncate()),
            Feature::Road(_) | Feature::Block(_) => false,
        };
        let is_firm = |way: Vec2| {
            let beside = foot + (way * ELBOW_ROOM_M).extend(0.0);
            let beside = beside.with_z(self.floor_height(beside));
            (beside.z - foot.z).abs() < STEP_M && self.is_dry(beside) && !self.is_roadway(beside)
        };
        !self
            .features_near(foot.truncate(), radius_m)
            .into_iter()
            .any(is_in_the_way)
            && !self.is_built(foot, radius_m)
            && [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
                .into_iter()
                .all(is_firm)
    }

    fn is_dry(&self, foot: Vec3) -> bool {
        foot.z
            > if self.park_at(foot.truncate()).is_some() {
                LAKE_LEVEL_M
            } else {
                DRY_LEVEL_M
            }
    }

    /// Whether vehicles drive or park at a point of the ground or of a bridge's deck.
    pub(crate) fn is_roadway(&self, foot: Vec3) -> bool {
        let is_on_deck = self
            .bridges
            .iter()
            .map(|bridge| &self.streets.roads[bridge.road])
            .any(|road| {
                let local = road.locate(foot.truncate());
                (0.0..road.length_m).contains(&local.x)
                    && local.y.abs() < road.class.half_width_m()
                    && (foot.z - road.level(local.x)).abs() < STEP_M
            });
        is_on_deck || foot.z < SIDEWALK_LEVEL_M + STEP_M && self.is_asphalt(foot.truncate())
    }
}
