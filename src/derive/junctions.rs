//! The shape of a junction: its arms in order, with their mouths and reaches, and its corners.

use super::corners::{CornerSite, ShapedCorner};
use crate::city::{Arm, Control, Junction, JunctionId, Road, STOP_LINE_SETBACK_M, Streets};
use glam::Vec2;

/// The least radius of a dead end's kerb, in which a van can turn, and of a roundabout's.
const MIN_TURNING_CIRCLE_M: f32 = 9.5;
const MIN_ROUNDABOUT_M: f32 = 14.5;
/// A curved road's arm is first aimed at the point this far along it.
const FIRST_AIM_M: f32 = 12.0;

/// Gives a junction its arms, anticlockwise, and its corners. Its roads must then be aligned.
pub fn shape_junction(streets: &mut Streets, id: JunctionId) {
    let Streets {
        junctions, roads, ..
    } = streets;
    let junction = &mut junctions[id];
    for arm in &mut junction.arms {
        *arm = Arm::unshaped(arm.road, &roads[arm.road], arm.end);
        arm.reach_m = FIRST_AIM_M;
    }
    // An arm's direction decides its reach, and on a curve its reach decides its direction.
    let has_curves = junction
        .arms
        .iter()
        .any(|arm| !roads[arm.road].course.is_straight());
    for _ in 0..if has_curves { 2 } else { 1 } {
        for arm in &mut junction.arms {
            aim_arm(arm, &roads[arm.road]);
        }
        sort_arms(junction);
        junction.circle_radius_m = circle_radius_m(junction);
        shape_corners(junction);
    }
}

/// Points an arm along the chord to where its road leaves the junction's reach.
fn aim_arm(arm: &mut Arm, road: &Road) {
    let course = &road.course;
    if course.is_straight() {
        return;
    }
    let run_m = arm.reach_m.min(course.length_m() / 2.0);
    let along_m = if arm.end == 0 {
        run_m
    } else {
        course.length_m() - run_m
    };
    arm.direction = (course.point_at(along_m, 0.0) - arm.origin).normalize();
}

fn sort_arms(junction: &mut Junction) {
    /// The arms of a cluster are ordered by their points this far out.
    const SORTING_DISTANCE_M: f32 = 25.0;
    let centre = junction.position;
    let bearing_rad = |arm: &Arm| {
        if arm.origin == centre {
            arm.direction.to_angle()
        } else {
            (arm.point_at(SORTING_DISTANCE_M, 0.0) - centre).to_angle()
        }
    };
    junction.arms.sort_by(|a, b| {
        bearing_rad(a)
            .total_cmp(&bearing_rad(b))
            .then(a.road.cmp(&b.road))
    });
}

/// The radius of the kerb of a roundabout or a dead end, which leaves room for its widest arm.
fn circle_radius_m(junction: &Junction) -> Option<f32> {
    let reach_aside_m = |arm: &Arm| {
        arm.widths.half_width_m + arm.direction.perp_dot(arm.origin - junction.position).abs()
    };
    let widest_m = junction.arms.iter().map(reach_aside_m).fold(0.0, f32::max);
    match (junction.control, junction.arms.len()) {
        (Control::Roundabout, arm_count) => {
            let crowding_m = 2.5 * arm_count.saturating_sub(4) as f32;
            Some(MIN_ROUNDABOUT_M.max(widest_m + 9.5) + crowding_m)
        }
        (_, 1) => Some(MIN_TURNING_CIRCLE_M.max(widest_m + 4.5)),
        _ => None,
    }
}

/// Makes the corner after each arm, and pushes each mouth and each reach out beyond both of its
/// own.
fn shape_corners(junction: &mut Junction) {
    /// The ground stays level this far beyond where people turn a corner.
    const BEYOND_WALKERS_M: f32 = 1.0;
    let shape = |index: usize| {
        let arm = &junction.arms[index];
        let next = &junction.arms[junction.next_arm(index)];
        CornerSite {
            junction,
            arm,
            next,
        }
        .shape()
    };
    let shaped: Vec<ShapedCorner> = (0..junction.arms.len()).map(shape).collect();
    for index in 0..junction.arms.len() {
        let left = &shaped[index];
        let right = &shaped[junction.previous_arm(index)];
        let arm = &mut junction.arms[index];
        arm.mouth_m = left.mouths_m[0].max(right.mouths_m[1]).max(0.0);
        let furthest_m = |on_left: &[Vec2], on_right: &[Vec2]| {
            arm.along_m(on_left[0])
                .max(arm.along_m(on_right[on_right.len() - 1]))
        };
        let buildings_m = furthest_m(&left.corner.building_line, &right.corner.building_line);
        let walkers_m = furthest_m(&left.corner.walking_line, &right.corner.walking_line);
        arm.reach_m = (arm.mouth_m + STOP_LINE_SETBACK_M)
            .max(buildings_m + 0.1)
            .max(walkers_m + BEYOND_WALKERS_M);
    }
    junction.corners = shaped.into_iter().map(|shaped| shaped.corner).collect();
}
