//! The paths round a roundabout, and round the turning circle of a dead end.

use super::movements::Movement;
use super::traffic::JunctionSite;
use super::turn_paths::widest_clear_curve;
use crate::base::curve::{arc, cubic_bezier};
use crate::base::math::square;
use crate::base::polygon::Polygon;
use crate::base::polyline::Polyline;
use crate::city::{Arm, Control, RingRun, Span};
use glam::Vec2;
use std::f32::consts::TAU;

/// How far inside the kerb vehicles circle.
const ROUNDABOUT_INSET_M: f32 = 3.4;
const TURNING_CIRCLE_INSET_M: f32 = 3.0;
/// A path joins and leaves the circle this far round from where its lane points.
const SLIP_RAD: f32 = 0.62;
/// An exit that is less far round than this is reached by a plain curve, which only grazes the
/// ring.
const MIN_CIRCLING_RAD: f32 = 0.8;
const SLIP_STEPS: u32 = 8;

/// Returns the path of a movement that circles with its own kerb on the outside, and on a
/// roundabout the part of it that is on the ring.
pub fn path_round_circle(
    site: &JunctionSite,
    movement: &Movement,
    kerb_radius_m: f32,
    kerb: &Polygon,
) -> (Polyline, Option<RingRun>) {
    let junction = site.junction;
    let centre = junction.position;
    let is_roundabout = junction.control == Control::Roundabout;
    let radius_m = kerb_radius_m
        - if is_roundabout {
            ROUNDABOUT_INSET_M
        } else {
            TURNING_CIRCLE_INSET_M
        };
    // This is 1 for anticlockwise. Angles times it grow the way that traffic runs.
    let spin = -site.side.kerb_sign();
    let start = movement
        .from
        .lane
        .path
        .point_at(movement.from.lane.length_m)
        .truncate();
    let end = movement.to.lane.path.point_at(0.0).truncate();
    let [entry_arm, exit_arm] = movement.arms.map(|index| &junction.arms[index]);

    // Each lane, carried straight on, meets the circle at these angles.
    let meeting_rad = |on_lane: Vec2, arm: &Arm| {
        let aside_m = arm
            .direction
            .perp_dot(on_lane - centre)
            .clamp(-0.95 * radius_m, 0.95 * radius_m);
        let out_m = (square(radius_m) - square(aside_m)).sqrt();
        spin * (arm.direction * out_m + arm.direction.perp() * aside_m).to_angle()
    };
    let entry_rad = meeting_rad(start, entry_arm);
    let whole_rad = (meeting_rad(end, exit_arm) - entry_rad).rem_euclid(TAU);
    let ring_run = |span: Span, joins_rad: f32| RingRun {
        span,
        joins_at_m: joins_rad.rem_euclid(TAU) * radius_m,
        circumference_m: TAU * radius_m,
    };
    if is_roundabout && whole_rad < MIN_CIRCLING_RAD {
        let path = widest_clear_curve(movement.from.lane, movement.to.lane, kerb);
        let middle_m = path.length_m() / 2.0;
        let apex = Span {
            start_m: middle_m,
            end_m: middle_m,
        };
        return (path, Some(ring_run(apex, entry_rad + whole_rad / 2.0)));
    }
    let slip_rad = SLIP_RAD.min(0.48 * whole_rad);
    let joins_rad = entry_rad + slip_rad;
    let ring = arc(
        centre,
        radius_m,
        spin * joins_rad,
        spin * (whole_rad - 2.0 * slip_rad),
    );

    // Each slip runs between a lane and the ring, and is tangent to both.
    let slip = |on_lane: Vec2, arm: &Arm, on_ring: Vec2, away_from_ring: f32| {
        let tangent = (on_ring - centre).normalize().perp() * spin * away_from_ring;
        let run_m = arm.direction.dot(on_lane - on_ring);
        let aside_m = arm.direction.perp_dot(on_ring - on_lane).abs();
        let controls = [
            on_lane,
            on_lane - arm.direction * 0.62 * run_m,
            on_ring + tangent * 0.62 * aside_m.max(1.0),
            on_ring,
        ];
        (0..SLIP_STEPS).map(move |step| cubic_bezier(controls, step as f32 / SLIP_STEPS as f32))
    };
    let mut points: Vec<Vec2> = slip(start, entry_arm, ring[0], -1.0).collect();
    points.extend(&ring);
    points.extend(slip(end, exit_arm, ring[ring.len() - 1], 1.0).rev());
    let path = Polyline::new(
        points
            .into_iter()
            .map(|point| point.extend(junction.level_m)),
    );

    let distance_m = |index: usize| path.distances_m().nth(index).unwrap_or_default();
    let on_ring = Span {
        start_m: distance_m(SLIP_STEPS as usize),
        end_m: distance_m(SLIP_STEPS as usize + ring.len() - 1),
    };
    (path, is_roundabout.then(|| ring_run(on_ring, joins_rad)))
}
