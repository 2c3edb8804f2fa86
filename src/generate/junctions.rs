//! The shape of each junction: its arms in order, their mouths and the rounded kerbs between.
//!
//! An arm's mouth is where the road's own asphalt begins, beyond both of its corners.

use super::sides::KerbSide;
use crate::base::math::smoothstep;
use crate::city::{Arm, Corner, Junction, RoadClass, RoadId, Streets};
use glam::Vec2;

/// How far from its apex a corner begins to curve.
const ROUNDING_M: f32 = 3.6;
const ROUNDING_STEPS: usize = 5;
/// Only a corner that juts into the junction is rounded: the sine of its angle must exceed this.
const MIN_ROUNDED_SINE: f32 = 0.3;

/// Gives every junction its arms, anticlockwise, and its corners, and every road its mouths.
pub fn shape_junctions(streets: &mut Streets) {
    for (index, road) in streets.roads.iter().enumerate() {
        for (end, direction) in [road.direction, -road.direction].into_iter().enumerate() {
            let arm = Arm {
                road: RoadId::new(index),
                end,
                class: road.class,
                direction,
                mouth_m: 0.0,
            };
            streets.junctions[road.ends[end]].arms.push(arm);
        }
    }
    for junction in &mut streets.junctions {
        junction
            .arms
            .sort_by(|a, b| a.direction.to_angle().total_cmp(&b.direction.to_angle()));
        for arm_index in 0..junction.arms.len() {
            add_corner(junction, arm_index);
        }
        for arm in &junction.arms {
            streets.roads[arm.road].mouths_m[arm.end] = arm.mouth_m;
        }
    }
}

/// Returns how much further a crossing stands from a sharp corner, so that it lands on enough
/// sidewalk. `cosine` is that of the angle between the two arms.
pub fn sharp_corner_setback_m(cosine: f32) -> f32 {
    const MAX_SETBACK_M: f32 = 3.5;
    MAX_SETBACK_M * smoothstep(0.45, 0.85, cosine)
}

/// Returns the index of the corner on one side of an arm, for someone who leaves by that arm.
pub fn corner_beside_arm(junction: &Junction, arm_index: usize, side: KerbSide) -> usize {
    match side {
        KerbSide::Right => junction.previous_arm(arm_index),
        KerbSide::Left => arm_index,
    }
}

/// Returns the index of the arm by which a road meets a junction at one of its ends.
pub fn arm_index_of_road(junction: &Junction, road: RoadId) -> usize {
    junction
        .arms
        .iter()
        .position(|arm| arm.road == road)
        .expect("each end of a road is an arm")
}

/// Adds the corner between an arm and the next, and pushes both arms' mouths out beyond it.
fn add_corner(junction: &mut Junction, arm_index: usize) {
    let arm_indices = [arm_index, junction.next_arm(arm_index)];
    let apex = junction.corner_point(arm_index, RoadClass::half_width_m);
    let [along_arm, along_next] = arm_indices.map(|index| junction.arms[index].direction);
    let setback_m = sharp_corner_setback_m(along_arm.dot(along_next));
    for index in arm_indices {
        let arm = &mut junction.arms[index];
        let to_apex_m = (apex - junction.position).dot(arm.direction);
        arm.mouth_m = arm.mouth_m.max(to_apex_m + setback_m);
    }
    let kerb = if along_arm.perp_dot(along_next) > MIN_ROUNDED_SINE {
        rounded_kerb(apex, along_arm, along_next)
    } else {
        vec![apex]
    };
    junction.corners.push(Corner { apex, kerb });
}

/// Returns a quadratic Bézier curve round an apex, between the kerbs that leave it along two unit
/// vectors.
fn rounded_kerb(apex: Vec2, first_direction: Vec2, second_direction: Vec2) -> Vec<Vec2> {
    let point_at = |step: usize| {
        let t = step as f32 / ROUNDING_STEPS as f32;
        apex + (first_direction * (1.0 - t) * (1.0 - t) + second_direction * t * t) * ROUNDING_M
    };
    (0..=ROUNDING_STEPS).map(point_at).collect()
}
