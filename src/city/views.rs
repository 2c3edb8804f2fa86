//! Where to hover or stand to see a building.

use super::{Building, City, EYE_HEIGHT_M, Place, Pose, SIDEWALK_LEVEL_M};
use crate::base::polygon::Polygon;
use glam::{Vec2, Vec3};

/// Someone on foot looks up no more steeply than this, in radians.
const STEEPEST_LOOK: f32 = 0.42;

impl City {
    /// From the air, on the side of its door for preference, and from where least stands in the way.
    pub(crate) fn view_of(&self, building: &Building) -> Place {
        let centre = building.lot.centroid();
        let size_m = building
            .peak_m()
            .max(building.lot.bounds().size().max_element());
        let target = centre.extend(SIDEWALK_LEVEL_M + building.peak_m() * 0.5);
        // A flatiron is known by its prow.
        let prow = prow(&building.lot);
        let (front, outward) =
            prow.map_or(building.door(), |tip| (tip, (tip - centre).normalize()));
        let eye_towards = |turn: f32| {
            let offset = Vec2::from_angle(turn).rotate(outward) * (1.35 * size_m + 15.0);
            // The sight line to the building's middle passes over the roofs at these shares of the way.
            let clearing = |share: f32| {
                target.z
                    + (self.skyline_height(centre + offset * share, 12.0) + 6.0 - target.z) / share
            };
            let level = [0.45, 0.6, 0.8, 1.0]
                .map(clearing)
                .into_iter()
                .fold(target.z + 0.15 * size_m, f32::max);
            (centre + offset).extend(level)
        };
        let eyes = [0.0, 0.5, -0.5, 1.2, -1.2, 2.2, -2.2]
            .map(eye_towards)
            .into_iter();
        // Before a prow there is open road.
        let head_on = prow
            .map(|_| (front + outward * 1.1 * size_m).extend(target.z))
            .filter(|&eye| !self.is_built(eye, 1.0));
        let eye = head_on
            .or(eyes.min_by(|a, b| a.z.total_cmp(&b.z)))
            .unwrap_or_default();
        let approach = self.stand_back(front, outward, size_m).map(|spot| {
            let pose = Pose::looking_at(spot, target);
            Pose {
                pitch: pose.pitch.min(STEEPEST_LOOK),
                ..pose
            }
        });
        let place = Place::from_the_air(centre, 3.5 * size_m + 60.0, Pose::looking_at(eye, target));
        Place {
            approach: approach.unwrap_or(place.approach),
            ..place
        }
    }

    /// An eye position off the roadway, as far from `front` as a clear line of sight allows, up to about `wanted_m`.
    fn stand_back(&self, front: Vec2, outward: Vec2, wanted_m: f32) -> Option<Vec3> {
        const STEP_M: f32 = 2.0;
        let steps = (wanted_m.clamp(30.0, 70.0) / STEP_M) as u32;
        let spots = [0.0, 0.45, -0.45, 0.8, -0.8]
            .into_iter()
            .flat_map(|turn: f32| {
                let way = Vec2::from_angle(turn).rotate(outward);
                let eye = move |step: u32| {
                    (front + way * STEP_M * step as f32).extend(SIDEWALK_LEVEL_M + EYE_HEIGHT_M)
                };
                (2..steps)
                    .map(eye)
                    .take_while(|&spot| !self.is_built(spot, 1.2))
            });
        let mut spots: Vec<Vec3> = spots.collect();
        spots.sort_by_key(|spot| -(spot.truncate() - front).dot(outward) as i32);
        spots.into_iter().find(|spot| {
            (self.ground_height(spot.truncate()) - SIDEWALK_LEVEL_M).abs() < 0.1
                && self
                    .buildings_near(spot.truncate(), 0.0)
                    .all(|building| !building.lot.contains(spot.truncate()))
        })
    }
}

/// A lot's sharpest corner, if that is sharper than 60°.
fn prow(lot: &Polygon) -> Option<Vec2> {
    // The cosine of its angle, in thousandths.
    let sharpness = |[before, corner, after]: [Vec2; 3]| {
        (1e3 * (before - corner)
            .normalize()
            .dot((after - corner).normalize())) as i32
    };
    let sharpest = lot.corners().max_by_key(|&corner| sharpness(corner))?;
    (sharpness(sharpest) > 500).then_some(sharpest[1])
}
