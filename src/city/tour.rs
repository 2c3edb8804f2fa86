//! The helicopter's tour: a closed centripetal Catmull-Rom spline past the landmarks, clear of
//! everything built.

use super::{City, PlaceKind};
use crate::base::polyline::Polyline;
use glam::{Vec2, Vec3};

pub const TOUR_SPEED_MPS: f32 = 45.0;
/// The tour passes this far outside each landmark, which is then in view rather than under the
/// skids.
const STAND_OFF_M: f32 = 200.0;
/// Landmarks nearer to each other than this share a waypoint.
const MIN_LEG_M: f32 = 450.0;
/// Altitudes are set this far apart, and each clears what lies within twice that.
const ALTITUDE_SPACING_M: f32 = 60.0;
const CLEARANCE_M: f32 = 45.0;
const MAX_GRADE: f32 = 0.22;
/// The length of the straight segments that the spline is finally cut into.
const SEGMENT_M: f32 = 2.0;

impl City {
    /// The path of the tour. It runs anticlockwise, and ends where it starts.
    pub(crate) fn tour_path(&self) -> Polyline {
        let waypoints: Vec<Vec3> = self
            .tour_waypoints()
            .into_iter()
            .map(|waypoint| waypoint.extend(0.0))
            .collect();
        let mut controls = sample_closed_spline(&waypoints, ALTITUDE_SPACING_M);
        for control in &mut controls {
            let skyline_m = self.skyline_height_m(control.truncate(), 2.0 * ALTITUDE_SPACING_M);
            control.z = skyline_m + CLEARANCE_M;
        }
        raise_to_limit_grade(&mut controls);
        let points = sample_closed_spline(&controls, SEGMENT_M);
        Polyline::new(points.iter().chain(points.first()).copied())
    }

    /// The points that the tour passes through, seen from above, in anticlockwise order.
    fn tour_waypoints(&self) -> Vec<Vec2> {
        /// An extra waypoint is left out if there is already one within this angle of it.
        const MIN_EXTRA_SEPARATION_RAD: f32 = 0.75;
        let mut landmarks = self.toured_landmarks();
        if landmarks.is_empty() {
            landmarks.push(self.midtown().position);
        }
        let centre = landmarks.iter().sum::<Vec2>() / landmarks.len() as f32;
        let are_close = |a: Vec2, b: Vec2| a.distance(b) < MIN_LEG_M;
        let are_in_line =
            |a: Vec2, b: Vec2| (a - centre).angle_to(b - centre).abs() < MIN_EXTRA_SEPARATION_RAD;

        let mut waypoints: Vec<Vec2> = Vec::new();
        for landmark in landmarks {
            let beside = landmark + (landmark - centre).normalize_or(Vec2::X) * STAND_OFF_M;
            if !waypoints.iter().any(|&other| are_close(other, beside)) {
                waypoints.push(beside);
            }
        }
        // Where the landmarks stand in a row, extra waypoints open the loop out.
        for direction in [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y] {
            let extra = centre + direction * 1.5 * MIN_LEG_M;
            let replaces_it = |&other: &Vec2| are_close(other, extra) || are_in_line(other, extra);
            if !waypoints.iter().any(replaces_it) {
                waypoints.push(extra);
            }
        }

        let bearing = |waypoint: &Vec2| (*waypoint - centre).to_angle();
        waypoints.sort_by(|a, b| bearing(a).total_cmp(&bearing(b)));
        waypoints
    }

    /// The positions of the landmarks in or near the built-up area. The far hill would add minutes
    /// of fields.
    fn toured_landmarks(&self) -> Vec<Vec2> {
        const MARGIN_M: f32 = 300.0;
        let area = self.terrain.built_bounds.grown(MARGIN_M);
        self.places_of_kind(PlaceKind::Landmark)
            .map(|place| place.position.truncate())
            .filter(|&position| area.distance_inside(position) > 0.0)
            .collect()
    }
}

/// Raises points of a closed loop until no climb or descent is steeper than `MAX_GRADE`.
fn raise_to_limit_grade(points: &mut [Vec3]) {
    // Going round twice each way carries every peak's slope to all the points that it reaches.
    let count = points.len();
    let forwards = (0..2 * count).map(|index| (index % count, (index + 1) % count));
    let backwards = forwards.clone().rev().map(|(from, to)| (to, from));
    for (from, to) in forwards.chain(backwards) {
        let run_m = points[from].truncate().distance(points[to].truncate());
        points[to].z = points[to].z.max(points[from].z - MAX_GRADE * run_m);
    }
}

/// Points about `step_m` apart on the closed centripetal Catmull-Rom spline through `controls`.
fn sample_closed_spline(controls: &[Vec3], step_m: f32) -> Vec<Vec3> {
    let mut samples = Vec::new();
    for first in 0..controls.len() {
        let points: [Vec3; 4] =
            std::array::from_fn(|offset| controls[(first + offset) % controls.len()]);
        // In a centripetal spline, the interval between two knots is the square root of the chord.
        let [interval_before, interval, interval_after] =
            [0, 1, 2].map(|index| points[index].distance(points[index + 1]).sqrt());
        let knots = [-interval_before, 0.0, interval, interval + interval_after];
        let chord_m = interval * interval;
        let step_count = (chord_m / step_m).ceil();
        for step in 0..step_count as u32 {
            let t = interval * step as f32 / step_count;
            samples.push(catmull_rom_point(points, knots, t));
        }
    }
    samples
}

/// The point of a Catmull-Rom spline at a `t` between the two middle knots, by Barry and Goldman's
/// pyramid.
fn catmull_rom_point(points: [Vec3; 4], knots: [f32; 4], t: f32) -> Vec3 {
    let blend = |a: Vec3, b: Vec3, knot_a: f32, knot_b: f32| {
        a + (b - a) * ((t - knot_a) / (knot_b - knot_a))
    };
    let [p0, p1, p2, p3] = points;
    let [t0, t1, t2, t3] = knots;
    let a1 = blend(p0, p1, t0, t1);
    let a2 = blend(p1, p2, t1, t2);
    let a3 = blend(p2, p3, t2, t3);
    let b1 = blend(a1, a2, t0, t2);
    let b2 = blend(a2, a3, t1, t3);
    blend(b1, b2, t1, t2)
}
