//! The curve that a turn follows from one lane to another, and how fast it can be driven.

use crate::base::curve::{cubic_bezier, curvature_through};
use crate::base::math::atan2;
use crate::base::polygon::Polygon;
use crate::base::polyline::{Polyline, are_within};
use crate::city::Lane;
use glam::{Vec2, Vec3};

/// The sideways acceleration that drivers accept in a curve.
const CORNERING_MPS2: f32 = 2.8;
const MIN_CORNERING_SPEED_MPS: f32 = 3.0;
/// This is half a van, and what its middle cuts off a corner.
const KERB_CLEARANCE_M: f32 = 1.4;
/// A tight curve may come this near, which still clears a car's side.
const MIN_KERB_CLEARANCE_M: f32 = 1.1;
const CURVE_STEPS: usize = 10;

/// How one end of a turn is shaped, by distances along the line of that end's lane.
#[derive(Clone, Copy)]
struct CurveEnd {
    /// The straight between the lane and the Bézier curve.
    straight_m: f32,
    /// From the curve's end to its control point.
    handle_m: f32,
}

/// Returns the widest curve between two lanes that keeps off the kerb, or failing that a tight one.
/// Round a blunt corner, a curve from stop line to stop line would cut across the sidewalk. Where
/// even the tight one would, the turn is a hairpin round the nose of a fork.
pub fn widest_clear_curve(from: &Lane, to: &Lane, kerb: &Polygon) -> Polyline {
    const MAX_LEGS_M: [f32; 4] = [f32::INFINITY, 13.0, 10.0, 7.5];
    const TIGHTEST_LEG_M: f32 = 5.5;
    const MAX_HAIRPIN_RUN_M: u8 = 20;
    let is_clear =
        |path: &Polyline| is_steerable(path) && is_clear_by(path, kerb, KERB_CLEARANCE_M);
    let mut wide_curves = MAX_LEGS_M
        .into_iter()
        .map(|max_leg_m| turn_curve(from, to, max_leg_m));
    if let Some(curve) = wide_curves.find(is_clear) {
        return curve;
    }
    let tight_curve = turn_curve(from, to, TIGHTEST_LEG_M);
    if is_steerable(&tight_curve) && clears_kerb(&tight_curve, kerb) {
        return tight_curve;
    }
    let mut hairpins = (1..=MAX_HAIRPIN_RUN_M).filter_map(|run_m| hairpin(from, to, run_m.into()));
    hairpins.find(is_clear).unwrap_or(tight_curve)
}

/// Whether a path has no cusp, and does not loop over itself.
pub fn is_steerable(path: &Polyline) -> bool {
    /// A car's heading would spin round a tighter bend.
    const MIN_RADIUS_M: f32 = 1.6;
    const MAX_TOTAL_TURN_RAD: f32 = 4.2;
    let bends = || path.segments().zip(path.segments().skip(1));
    let total_turn_rad: f32 = bends()
        .map(|((a, b), (_, c))| atan2((b - a).perp_dot(c - b), (b - a).dot(c - b)))
        .sum();
    let is_smooth = |((a, b), (_, c)): ((Vec2, Vec2), (Vec2, Vec2))| {
        (b - a).dot(c - b) > 0.0 && curvature_through(a, b, c) < MIN_RADIUS_M.recip()
    };
    total_turn_rad.abs() < MAX_TOTAL_TURN_RAD && bends().all(is_smooth)
}

/// Whether a path keeps far enough from the kerb for a car to follow it.
pub fn clears_kerb(path: &Polyline, kerb: &Polygon) -> bool {
    is_clear_by(path, kerb, MIN_KERB_CLEARANCE_M)
}

fn is_clear_by(path: &Polyline, kerb: &Polygon, clearance_m: f32) -> bool {
    let is_near = |segment| {
        kerb.edges()
            .any(|edge| are_within(segment, edge, clearance_m))
    };
    !path.segments().any(is_near)
}

/// Returns a path that runs straight on for `run_m` from one lane, turns about in nearly a half
/// circle or sidesteps across a cluster, and runs as far straight into the other. There is none if
/// the two straights would pass one another.
fn hairpin(from: &Lane, to: &Lane, run_m: f32) -> Option<Polyline> {
    const MIN_CHORD_M: f32 = 4.0;
    let ends = TurnEnds::between(from, to);
    let chord =
        (ends.end - ends.end_direction * run_m) - (ends.start + ends.start_direction * run_m);
    let turns_about = ends.start_direction.dot(ends.end_direction) < 0.0;
    // With handles of two thirds of its chord, a cubic Bézier curve is close to a half circle.
    let handle_share = if turns_about { 2.0 / 3.0 } else { 0.4 };
    let bend = CurveEnd {
        straight_m: run_m,
        handle_m: handle_share * chord.length(),
    };
    let runs_forwards = turns_about
        || chord
            .dot(ends.start_direction)
            .min(chord.dot(ends.end_direction))
            > MIN_CHORD_M;
    (runs_forwards && chord.length() > MIN_CHORD_M).then(|| ends.path(bend, bend))
}

/// Where a turn leaves one lane and joins another, with each lane's unit direction there.
struct TurnEnds {
    start: Vec3,
    start_direction: Vec3,
    end: Vec3,
    end_direction: Vec3,
}

impl TurnEnds {
    fn between(from: &Lane, to: &Lane) -> Self {
        let start = from.path.point_at(from.length_m);
        let end = to.path.point_at(0.0);
        Self {
            start,
            start_direction: from.path.direction_at(from.length_m).extend(0.0),
            end,
            end_direction: to.path.direction_at(0.0).extend(0.0),
        }
    }

    /// Returns a path of a straight, a cubic Bézier curve and another straight.
    fn path(&self, entry: CurveEnd, exit: CurveEnd) -> Polyline {
        let first = self.start + self.start_direction * entry.straight_m;
        let last = self.end - self.end_direction * exit.straight_m;
        let controls = [
            first,
            first + self.start_direction * entry.handle_m,
            last - self.end_direction * exit.handle_m,
            last,
        ]
        .map(Vec3::truncate);
        let mut points = Vec::new();
        points.extend((entry.straight_m > 0.0).then_some(self.start));
        points.extend(
            (0..=CURVE_STEPS).map(|step| {
                cubic_bezier(controls, step as f32 / CURVE_STEPS as f32).extend(first.z)
            }),
        );
        points.extend((exit.straight_m > 0.0).then_some(self.end));
        Polyline::new(points)
    }
}

/// Returns a path that leaves one lane and joins the other without a kink. It is straight until it
/// is within `max_leg_m` of where their lines cross, and a cubic Bézier curve there.
fn turn_curve(from: &Lane, to: &Lane, max_leg_m: f32) -> Polyline {
    let ends = TurnEnds::between(from, to);
    let TurnEnds {
        start,
        start_direction,
        end,
        end_direction,
    } = ends;
    let chord = (end - start).truncate();
    let sine = start_direction
        .truncate()
        .perp_dot(end_direction.truncate());
    let sidestep_m = chord.perp_dot(start_direction.truncate()).abs();
    let are_in_line = sine.abs() < 0.01 && sidestep_m < 0.3;
    if are_in_line {
        return Polyline::new([start, end]);
    }
    // A leg runs from one end to where the two lanes' lines cross.
    let legs_m = [
        chord.perp_dot(end_direction.truncate()) / sine,
        start_direction.truncate().perp_dot(chord) / sine,
    ];
    let [entry, exit] = shape_curve_ends(legs_m, chord.length(), max_leg_m);
    ends.path(entry, exit)
}

/// Splits each of a turn's two legs into a straight and a handle. A long leg stays straight for
/// longer, so that the curve does not cut the corner. Where the lanes' lines do not cross between
/// the ends, each handle is a third of the chord.
fn shape_curve_ends(legs_m: [f32; 2], chord_m: f32, max_leg_m: f32) -> [CurveEnd; 2] {
    /// A control point stops short of the crossing by this share of the shorter curved leg.
    const HANDLE_GAP_SHARE: f32 = 0.36;
    let lines_cross_between_ends = legs_m
        .iter()
        .all(|&leg_m| leg_m > 1.0 && leg_m < 2.0 * chord_m);
    if !lines_cross_between_ends {
        return [CurveEnd {
            straight_m: 0.0,
            handle_m: chord_m / 3.0,
        }; 2];
    }
    let curved_m = legs_m.map(|leg_m| {
        if leg_m > max_leg_m + 1.0 {
            max_leg_m
        } else {
            leg_m
        }
    });
    let handle_gap_m = HANDLE_GAP_SHARE * curved_m[0].min(curved_m[1]);
    [0, 1].map(|end| CurveEnd {
        straight_m: legs_m[end] - curved_m[end],
        handle_m: curved_m[end] - handle_gap_m,
    })
}

/// Returns the speed v = √(a r) at which a path's tightest radius r is taken.
pub fn cornering_speed_mps(path: &Polyline) -> f32 {
    const MIN_CURVATURE_PER_M: f32 = 1e-4;
    let segment_pairs = path.segments().zip(path.segments().skip(1));
    let max_curvature = segment_pairs
        .map(|((a, b), (_, c))| curvature_through(a, b, c))
        .fold(MIN_CURVATURE_PER_M, f32::max);
    speed_round_radius_mps(max_curvature.recip())
}

/// Returns the speed at which a bend of this radius is taken.
pub fn speed_round_radius_mps(radius_m: f32) -> f32 {
    (CORNERING_MPS2 * radius_m)
        .sqrt()
        .max(MIN_CORNERING_SPEED_MPS)
}
