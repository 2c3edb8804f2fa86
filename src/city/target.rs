//! What someone has come to see, and how much of it shows from a pose.

use super::{Building, City, Pose, SIDEWALK_LEVEL_M, Sight};
use crate::base::math::{square, tan, wrap_angle};
use glam::{Vec2, Vec3};

/// From the middle of a picture of the usual shape to its side and to its top, in radians, less a margin.
pub const HALF_PICTURE: Vec2 = Vec2::new(0.6, 0.44);
/// For being wholly hidden. The second part grows steeply, since a glimpse is much better than nothing.
const HIDDEN_COST: f32 = 1.8;
const UNSEEN_COST: f32 = 2.2;
/// For all of a building's height lying above the picture. Its foot, seen from near by, is better than a far glimpse.
const CROPPED_COST: f32 = 0.8;
/// A building is hard to pick out where less of it shows than this, in steradians: about a sixtieth of the picture.
const PLAIN_TO_SEE_SR: f32 = 0.03;
const SPECK_COST: f32 = 2.0;
/// A building is sampled at these shares of its height and of its width.
const HEIGHT_SHARES: [f32; 5] = [0.1, 0.3, 0.5, 0.7, 0.9];
const WIDTH_SHARES: [f32; 3] = [0.15, 0.5, 0.85];
/// A spot is sampled this far to either side, as a share of its distance.
const SPOT_SPREAD: f32 = 0.05;
/// What stands this near to a spot belongs to it, and does not count as hiding it.
const SPOT_RADIUS_M: f32 = 12.0;

#[derive(Clone, Copy)]
pub enum Target<'a> {
    Building(&'a Building),
    Spot(Vec3),
}

impl<'a> Target<'a> {
    /// The building on whose lot a point lies, unless the point is over its top, or else the point itself.
    pub fn at(city: &'a City, point: Vec3) -> Self {
        let building = city.building_at(point.truncate());
        let building = building.filter(|building| point.z < SIDEWALK_LEVEL_M + building.peak_m());
        building.map_or(Self::Spot(point), Self::Building)
    }

    pub fn middle(&self) -> Vec3 {
        match *self {
            Self::Building(building) => building.tiers[0]
                .outline
                .centroid()
                .extend(SIDEWALK_LEVEL_M + building.peak_m() / 2.0),
            Self::Spot(point) => point,
        }
    }

    /// The cost, as [`Vantage`](super::Vantage) counts it, of what is hidden or outside the picture. The count stops once
    /// it exceeds `enough`.
    pub fn hidden_cost(&self, sight: &Sight, camera: Pose, enough: f32) -> f32 {
        let (sight, slack_m) = match self {
            Self::Building(building) => (
                Sight {
                    passes_building: Some(building.id),
                    ..*sight
                },
                0.0,
            ),
            Self::Spot(_) => (*sight, SPOT_RADIUS_M),
        };
        let is_seen = |point: Vec3| {
            let towards = Pose::looking_at(camera.position, point);
            let off_axis = Vec2::new(
                wrap_angle(towards.yaw - camera.yaw),
                towards.pitch - camera.pitch,
            );
            let needed_m = (camera.position.distance(point) - slack_m).max(0.0);
            off_axis.abs().cmplt(HALF_PICTURE).all()
                && sight.reach_m(camera.position, towards.forward(), needed_m) >= needed_m
        };
        let framed_share = self.framed_share(camera);
        let samples = self.samples(camera.position, framed_share);
        let whole_sr = self
            .solid_angle(camera.position)
            .map(|whole_sr| whole_sr * framed_share);
        let cost = |hidden_share: f32| {
            let smallness = whole_sr.map_or(0.0, |whole_sr| {
                1.0 - (1.0 - hidden_share) * whole_sr / PLAIN_TO_SEE_SR
            });
            let hidden_cost =
                HIDDEN_COST * hidden_share + UNSEEN_COST * square(square(hidden_share));
            hidden_cost + CROPPED_COST * (1.0 - framed_share) + SPECK_COST * smallness.max(0.0)
        };
        let mut hidden_share = 0.0;
        for &point in &samples {
            hidden_share += f32::from(!is_seen(point)) / samples.len() as f32;
            if cost(hidden_share) > enough {
                break;
            }
        }
        cost(hidden_share)
    }

    /// The share of its height that lies below the top of the picture.
    fn framed_share(&self, camera: Pose) -> f32 {
        let Self::Building(building) = self else {
            return 1.0;
        };
        let distance_m = self
            .middle()
            .truncate()
            .distance(camera.position.truncate());
        let top_m = camera.position.z + distance_m * tan(camera.pitch + HALF_PICTURE.y);
        ((top_m - SIDEWALK_LEVEL_M) / building.peak_m()).clamp(0.0, 1.0)
    }

    /// Roughly, in steradians. A spot has none.
    fn solid_angle(&self, eye: Vec3) -> Option<f32> {
        let Self::Building(building) = self else {
            return None;
        };
        let width_m = building.tiers[0].outline.area().sqrt();
        Some(width_m * building.height_m / self.middle().distance_squared(eye))
    }

    /// Points that are spread over its outline as that is seen from `eye`, up to a share of its height.
    fn samples(&self, eye: Vec3, framed_share: f32) -> Vec<Vec3> {
        let line = (self.middle() - eye).truncate();
        let building = match *self {
            Self::Building(building) => building,
            Self::Spot(point) => {
                return [0.0, -SPOT_SPREAD, SPOT_SPREAD]
                    .map(|share| point + (line.perp() * share).extend(0.0))
                    .into();
            }
        };
        let leftness = |a: &Vec2, b: &Vec2| line.perp_dot(*a).total_cmp(&line.perp_dot(*b));
        let row = |height_share: f32| {
            let level = SIDEWALK_LEVEL_M + height_share * framed_share * building.peak_m();
            let tier = building
                .tiers
                .iter()
                .find(|tier| level < building.level(tier.top_floor as f32));
            let corners = || {
                tier.into_iter()
                    .flat_map(|tier| tier.outline.0.iter().copied())
            };
            // Whatever stands on the roof is taken to be at its middle.
            let roof = building.top_tier().outline.centroid();
            let right = corners().min_by(leftness).unwrap_or(roof);
            let left = corners().max_by(leftness).unwrap_or(roof);
            WIDTH_SHARES.map(|share| right.lerp(left, share).extend(level))
        };
        HEIGHT_SHARES.into_iter().flat_map(row).collect()
    }
}
