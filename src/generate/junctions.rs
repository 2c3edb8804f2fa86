//! The shape of each junction: its arms in order, their mouths and the rounded kerbs between.

use crate::base::math::smoothstep;
use crate::city::{Arm, Corner, Junction, RoadClass, RoadId, Streets};
use glam::Vec2;

/// How far from its apex a corner begins to curve.
const ROUNDING_M: f32 = 3.6;
const ROUNDING_STEPS: usize = 5;

pub fn shape(streets: &mut Streets) {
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
        for index in 0..junction.arms.len() {
            add_corner(junction, index);
        }
        for arm in &junction.arms {
            streets.roads[arm.road].mouths_m[arm.end] = arm.mouth_m;
        }
    }
}

/// How much further a crossing stands from a sharp corner, so that it lands on enough sidewalk.
/// `cosine` is that of the angle between the two arms.
pub fn tip_allowance_m(cosine: f32) -> f32 {
    3.5 * smoothstep(0.45, 0.85, cosine)
}

fn add_corner(junction: &mut Junction, index: usize) {
    let pair = [index, junction.next_arm(index)];
    let apex = junction.meeting_point(index, RoadClass::half_width_m);
    let [a, b] = pair.map(|arm| junction.arms[arm].direction);
    for arm in pair {
        let arm = &mut junction.arms[arm];
        let reach = (apex - junction.position).dot(arm.direction) + tip_allowance_m(a.dot(b));
        arm.mouth_m = arm.mouth_m.max(reach);
    }
    // Only a corner that juts into the junction is rounded.
    let kerb = if a.perp_dot(b) > 0.3 {
        let curve =
            |t: f32| -> Vec2 { apex + (a * (1.0 - t) * (1.0 - t) + b * t * t) * ROUNDING_M };
        (0..=ROUNDING_STEPS)
            .map(|step| curve(step as f32 / ROUNDING_STEPS as f32))
            .collect()
    } else {
        vec![apex]
    };
    junction.corners.push(Corner { apex, kerb });
}
