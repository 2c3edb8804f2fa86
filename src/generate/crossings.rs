//! Pedestrian crossings, and the stretch of each kerb that people step off.

use super::junctions::corner_beside_arm;
use super::phases::SignalPhases;
use super::sides::KerbSide;
use crate::city::{
    CROSSING_FAR_EDGE_M, CROSSING_NEAR_EDGE_M, Crossing, Junction, JunctionId, SIDEWALK_LEVEL_M,
    Strip,
};
use glam::{FloatExt, Vec2, Vec3};

/// Returns a crossing for each arm of a junction that has signals, in the arms' order. Each leads
/// from its arm's right kerb to its left.
pub fn junction_crossings(id: JunctionId, junction: &Junction) -> Vec<Crossing> {
    if !junction.is_signalled() {
        return Vec::new();
    }
    let phases = SignalPhases::of_junction(junction);
    let crossings = (0..junction.arms.len()).map(|arm_index| Crossing {
        junction: id,
        phase: phases.of_crossing(arm_index),
        kerbs: KerbSide::BOTH.map(|side| kerb_stretch(junction, arm_index, side)),
    });
    crossings.collect()
}

/// Returns the strip of cells along which people walk over a crossing.
pub fn crossing_strip(crossing: &Crossing) -> Strip {
    let [[first_near, first_far], [second_near, second_far]] = crossing.kerbs;
    let from = first_near.midpoint(first_far).truncate();
    let to = second_near.midpoint(second_far).truncate();
    Strip {
        centre: from.midpoint(to),
        axis: (second_far - first_far).truncate().normalize(),
    }
}

/// Returns the ends of the stretch of one kerb that an arm's crossing meets, the one nearer to the
/// junction first. That one may lie where the kerb is already curving away.
fn kerb_stretch(junction: &Junction, arm_index: usize, side: KerbSide) -> [Vec3; 2] {
    /// People keep this far inside the crossing's edges, and beyond the tip of a sharp corner.
    const EDGE_MARGIN_M: f32 = 0.3;
    const TIP_MARGIN_M: f32 = 0.8;
    const BEHIND_KERB_M: f32 = 0.01;
    let arm = &junction.arms[arm_index];
    // The corner's kerb in the arm's frame: x along the arm, and y out towards this side.
    let to_arm_frame = |&point: &Vec2| {
        let offset = point - junction.position;
        Vec2::new(
            arm.direction.dot(offset),
            side.sign() * arm.direction.perp_dot(offset),
        )
    };
    let corner = &junction.corners[corner_beside_arm(junction, arm_index, side)];
    let curve: Vec<Vec2> = corner.kerb.iter().map(to_arm_frame).collect();

    let tip_m = curve.iter().map(|point| point.x).fold(f32::MAX, f32::min);
    let near_m = (arm.mouth_m + CROSSING_NEAR_EDGE_M + EDGE_MARGIN_M).max(tip_m + TIP_MARGIN_M);
    let far_m = arm.mouth_m + CROSSING_FAR_EDGE_M - EDGE_MARGIN_M;
    [near_m, far_m].map(|along_m| {
        let kerb_m = lowest_y_at(&curve, along_m).unwrap_or(arm.class.half_width_m());
        let offset = arm.offset_at(along_m, side.sign() * (kerb_m + BEHIND_KERB_M));
        (junction.position + offset).extend(SIDEWALK_LEVEL_M)
    })
}

/// Returns the lowest y at which a polyline crosses a line of constant x, if it does.
fn lowest_y_at(polyline: &[Vec2], x: f32) -> Option<f32> {
    let segments = polyline.iter().zip(&polyline[1..]);
    segments
        .filter(|(a, b)| (a.x > x) != (b.x > x))
        .map(|(a, b)| x.remap(a.x, b.x, a.y, b.y))
        .reduce(f32::min)
}
