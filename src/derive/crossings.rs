//! Pedestrian crossings, and the stretch of each kerb that people step off.

use crate::city::{
    CROSSING_FAR_EDGE_M, CROSSING_NEAR_EDGE_M, Crossing, Junction, JunctionId, KERB_HEIGHT_M,
    KerbSide, Strip, StripId,
};
use glam::{FloatExt, Vec2, Vec3};

/// Returns a crossing for each arm of a junction that has any, in the arms' order. Each leads from
/// its arm's right kerb to its left, has no phase yet, and numbers its strip as its arm.
pub fn junction_crossings(id: JunctionId, junction: &Junction) -> Vec<Crossing> {
    if !junction.has_crossings() {
        return Vec::new();
    }

    let crossings = (0..junction.arms.len()).map(|arm_index| Crossing {
        junction: id,
        strip: StripId::new(arm_index),
        phase: 0,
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
        let offset = point - arm.origin;
        Vec2::new(
            arm.direction.dot(offset),
            side.sign() * arm.direction.perp_dot(offset),
        )
    };
    let corner = &junction.corners[junction.corner_beside(arm_index, side)];
    let mut curve: Vec<Vec2> = corner.kerb.iter().map(to_arm_frame).collect();
    curve.retain(|point| point.y > arm.widths.half_width_m - 0.1);

    let tip_m = curve
        .iter()
        .map(|point| point.x)
        .fold(arm.mouth_m + 2.0, f32::min);
    let near_m = (arm.mouth_m + CROSSING_NEAR_EDGE_M + EDGE_MARGIN_M).max(tip_m + TIP_MARGIN_M);
    let far_m = arm.mouth_m + CROSSING_FAR_EDGE_M - EDGE_MARGIN_M;
    [near_m, far_m].map(|along_m| {
        let kerb_m = lowest_y_at(&curve, along_m).unwrap_or(arm.widths.half_width_m);
        let point = arm.point_at(along_m, side.sign() * (kerb_m + BEHIND_KERB_M));
        point.extend(junction.level_m + KERB_HEIGHT_M)
    })
}

/// Returns the lowest y at which a polyline crosses a line of constant x, if it does.
fn lowest_y_at(polyline: &[Vec2], x: f32) -> Option<f32> {
    let segments = polyline.iter().zip(polyline.iter().skip(1));
    segments
        .filter(|(a, b)| (a.x > x) != (b.x > x))
        .map(|(a, b)| x.remap(a.x, b.x, a.y, b.y))
        .reduce(f32::min)
}
