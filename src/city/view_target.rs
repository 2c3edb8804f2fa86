//! What someone has come to see, and how much of it shows from a camera.

use super::{Building, City, Pose, Raycaster};
use crate::base::math::{square, tan, wrap_angle};
use glam::{Vec2, Vec3};

/// The angles from the middle of a picture of the usual shape to its side (x) and to its top (y),
/// less a margin.
pub const HALF_FIELD_OF_VIEW_RAD: Vec2 = Vec2::new(0.6, 0.44);
/// The two parts of the cost of being wholly hidden. The first grows in proportion to the hidden
/// share. The second grows with its fourth power, since a glimpse is much better than nothing.
const HIDDEN_LINEAR_COST: f32 = 1.8;
const HIDDEN_QUARTIC_COST: f32 = 2.2;
/// The cost of all of a building's height lying above the picture. Its foot, seen from near by, is
/// better than a far glimpse.
const CROPPED_COST: f32 = 0.8;
/// A building is hard to pick out where less of it shows than this solid angle, which is about a
/// sixtieth of the picture.
const MIN_CONSPICUOUS_SR: f32 = 0.03;
const TOO_SMALL_COST: f32 = 2.0;
/// A building is sampled at these shares of its height and of its width.
const HEIGHT_SHARES: [f32; 5] = [0.1, 0.3, 0.5, 0.7, 0.9];
const WIDTH_SHARES: [f32; 3] = [0.15, 0.5, 0.85];
/// A point is also sampled this far to either side, as a share of its distance.
const POINT_SPREAD: f32 = 0.05;
/// What stands this near to a point belongs to it, and does not count as hiding it.
const POINT_RADIUS_M: f32 = 12.0;

/// What a view is meant to show.
#[derive(Clone, Copy)]
pub enum ViewTarget<'a> {
    Building(&'a Building),
    Point(Vec3),
}

impl<'a> ViewTarget<'a> {
    /// The building on whose lot a point lies, unless the point is above its top, or else the point
    /// itself.
    pub fn at(city: &'a City, point: Vec3) -> Self {
        match city.building_at(point.truncate()) {
            Some(building) if point.z < building.peak_level_m() => Self::Building(building),
            _ => Self::Point(point),
        }
    }

    /// The point to aim at, which is halfway up a building.
    pub fn centre(&self) -> Vec3 {
        match *self {
            Self::Building(building) => {
                let half_height_m = building.peak_height_m() / 2.0;
                let base_centre = building.tiers[0].outline.centroid();
                base_centre.extend(building.foundation.base_level_m + half_height_m)
            }
            Self::Point(point) => point,
        }
    }

    /// The cost, on the scale of [`ViewScorer`](super::ViewScorer), of being hidden, outside the
    /// picture or too small in it. The count stops once it exceeds `cutoff`.
    pub fn visibility_cost(&self, raycaster: &Raycaster, camera: Pose, cutoff: f32) -> f32 {
        let framed_share = self.framed_share(camera);
        let solid_angle_sr = self.solid_angle_sr(camera.position);
        let cost = |hidden_share: f32| cost_of_shares(hidden_share, framed_share, solid_angle_sr);

        let samples = self.sample_points(camera.position, framed_share);
        let mut hidden_share = 0.0;
        for &sample in &samples {
            if !self.is_sample_visible(raycaster, camera, sample) {
                hidden_share += 1.0 / samples.len() as f32;
            }
            if cost(hidden_share) > cutoff {
                break;
            }
        }
        cost(hidden_share)
    }

    /// Whether a point of the target is in the picture, and hidden by nothing but the target
    /// itself.
    fn is_sample_visible(&self, raycaster: &Raycaster, camera: Pose, sample: Vec3) -> bool {
        let aim = Pose::looking_at(camera.position, sample);
        let off_axis_rad = Vec2::new(wrap_angle(aim.yaw - camera.yaw), aim.pitch - camera.pitch);
        if !off_axis_rad.abs().cmplt(HALF_FIELD_OF_VIEW_RAD).all() {
            return false;
        }
        let mut raycaster = *raycaster;
        let mut needed_m = camera.position.distance(sample);
        match self {
            Self::Building(building) => raycaster.ignored_building = Some(building.id),
            Self::Point(_) => needed_m = (needed_m - POINT_RADIUS_M).max(0.0),
        }
        raycaster.clear_distance_m(camera.position, aim.forward(), needed_m) >= needed_m
    }

    /// The share of its height that lies below the top of the picture.
    fn framed_share(&self, camera: Pose) -> f32 {
        let Self::Building(building) = self else {
            return 1.0;
        };
        let distance_m = self
            .centre()
            .truncate()
            .distance(camera.position.truncate());
        let picture_top_m =
            camera.position.z + distance_m * tan(camera.pitch + HALF_FIELD_OF_VIEW_RAD.y);
        ((picture_top_m - building.foundation.base_level_m) / building.peak_height_m())
            .clamp(0.0, 1.0)
    }

    /// Roughly the solid angle that a building fills, seen from `eye`. A point has none.
    fn solid_angle_sr(&self, eye: Vec3) -> Option<f32> {
        let Self::Building(building) = self else {
            return None;
        };
        let width_m = building.tiers[0].outline.area().sqrt();
        Some(width_m * building.height_m / self.centre().distance_squared(eye))
    }

    /// Points that are spread over its silhouette as seen from `eye`, up to a share of its height.
    fn sample_points(&self, eye: Vec3, framed_share: f32) -> Vec<Vec3> {
        let sight_line = (self.centre() - eye).truncate();
        match *self {
            Self::Point(point) => [0.0, -POINT_SPREAD, POINT_SPREAD]
                .map(|share| point + (sight_line.perp() * share).extend(0.0))
                .into(),
            Self::Building(building) => HEIGHT_SHARES
                .into_iter()
                .flat_map(|share| {
                    let level_m = building.foundation.base_level_m
                        + share * framed_share * building.peak_height_m();
                    sample_row(building, sight_line, level_m)
                })
                .collect(),
        }
    }
}

/// The cost of a target of which `framed_share` is in the picture, and `hidden_share` of that is
/// hidden. `solid_angle_sr` is that of the whole target, if it has a size.
fn cost_of_shares(hidden_share: f32, framed_share: f32, solid_angle_sr: Option<f32>) -> f32 {
    let smallness = solid_angle_sr.map_or(0.0, |solid_angle_sr| {
        let visible_sr = (1.0 - hidden_share) * (solid_angle_sr * framed_share);
        1.0 - visible_sr / MIN_CONSPICUOUS_SR
    });
    let hidden_cost =
        HIDDEN_LINEAR_COST * hidden_share + HIDDEN_QUARTIC_COST * square(square(hidden_share));
    hidden_cost + CROPPED_COST * (1.0 - framed_share) + TOO_SMALL_COST * smallness.max(0.0)
}

/// Points across a building's width at one height above the sea, as seen along `sight_line`.
fn sample_row(building: &Building, sight_line: Vec2, level_m: f32) -> [Vec3; WIDTH_SHARES.len()] {
    let tier = building
        .tiers
        .iter()
        .find(|tier| level_m < building.roof_level_m(tier));
    let vertices = tier
        .map_or(&[][..], |tier| &tier.outline.vertices)
        .iter()
        .copied();
    let by_leftness =
        |a: &Vec2, b: &Vec2| sight_line.perp_dot(*a).total_cmp(&sight_line.perp_dot(*b));
    // Above the tiers, whatever stands on the roof is taken to be at its middle.
    let roof_centre = building.top_tier().outline.centroid();
    let rightmost = vertices.clone().min_by(by_leftness).unwrap_or(roof_centre);
    let leftmost = vertices.max_by(by_leftness).unwrap_or(roof_centre);
    WIDTH_SHARES.map(|share| rightmost.lerp(leftmost, share).extend(level_m))
}
