//! A road's line and its vertical profile, which follow from its course and its two junctions.

use crate::base::math::square;
use crate::city::{
    Arm, CentreLine, ProfilePoint, Road, RoadClass, RoadId, SAG_CURVE_M, Span, Streets,
};
use glam::Vec2;

/// The length of the vertical curve that leads off a junction.
const VERTICAL_CURVE_M: f32 = 9.0;
/// No other vertical curve reaches further than this to either side of its apex.
const MAX_HALF_CURVE_M: f32 = 14.0;
/// A road bends no sooner than this after a junction's reach.
const BEND_CLEARANCE_M: f32 = 2.0;

/// Gives a road its line, its mouths and its profile. Both its junctions must be shaped.
pub fn align_road(streets: &mut Streets, id: RoadId) {
    let junctions = streets.roads[id].ends.map(|end| &streets.junctions[end]);
    let arms = junctions.map(|junction| junction.arms[junction.arm_index_of(id)]);
    let end_levels_m = junctions.map(|junction| junction.level_m);
    let road = &mut streets.roads[id];
    road.line = straightened(&road.course, arms);
    road.length_m = road.line.length_m();
    road.mouths_m = arms.map(|arm| arm.mouth_m);
    road.reaches_m = arms.map(|arm| arm.reach_m);
    road.profile = if road.class == RoadClass::Bridge {
        arched_profile(road, end_levels_m[0])
    } else {
        graded_profile(road, end_levels_m)
    };
}

/// The course, with each end replaced by its arm's straight line.
fn straightened(course: &CentreLine, arms: [Arm; 2]) -> CentreLine {
    const MIN_SEGMENT_M: f32 = 3.0;
    if course.is_straight() {
        return course.clone();
    }
    let length_m = course.length_m();
    let room_m = length_m - 2.0 * BEND_CLEARANCE_M - MIN_SEGMENT_M;
    let squeeze = (room_m / (arms[0].reach_m + arms[1].reach_m)).clamp(0.01, 1.0);
    let [first_m, last_m] = arms.map(|arm| arm.reach_m * squeeze);
    // The first vertex at each end has no bend, which keeps the road square across at its mouth.
    let straight = |arm: Arm, run_m: f32| {
        [0.0, run_m, run_m + BEND_CLEARANCE_M].map(|along_m| arm.point_at(along_m, 0.0))
    };
    let margin_m = BEND_CLEARANCE_M + MIN_SEGMENT_M;
    let free = first_m + margin_m..length_m - last_m - margin_m;
    let inner = course
        .points()
        .zip(course.distances_m())
        .filter(|(_, along_m)| free.contains(along_m));

    let mut points = straight(arms[0], first_m).to_vec();
    points.extend(inner.map(|(point, _)| point));
    points.extend(straight(arms[1], last_m).into_iter().rev());
    CentreLine::new(&points)
}

/// The run over which an aligned road can keep up its full grade. Its rise is that times the grade.
pub fn climbing_run_m(road: &Road) -> f32 {
    let free_m = road.free_span().length_m().max(0.0);
    free_m - VERTICAL_CURVE_M.min(free_m / 3.0)
}

/// Straight grades from one junction's level through the road's own heights to the other's, with a
/// parabola at each change of grade.
fn graded_profile(road: &Road, [start_level_m, end_level_m]: [f32; 2]) -> Vec<ProfilePoint> {
    const CURVE_SHARES: [f32; 5] = [0.0, 0.25, 0.5, 0.75, 1.0];
    let point = |along_m: f32, level_m: f32| ProfilePoint { along_m, level_m };
    if start_level_m == end_level_m && road.heights.is_empty() {
        return vec![point(0.0, start_level_m)];
    }
    let Span { start_m, end_m } = road.free_span();
    let end_m = end_m.max(start_m + 0.1);
    let half_curve_m = VERTICAL_CURVE_M.min((end_m - start_m) / 3.0) / 2.0;
    let inner = start_m + 3.0 * half_curve_m..end_m - 3.0 * half_curve_m;
    let mut apexes = vec![
        Vec2::new(start_m - half_curve_m, start_level_m),
        Vec2::new(start_m + half_curve_m, start_level_m),
    ];
    let heights = road
        .heights
        .iter()
        .filter(|height| inner.contains(&height.along_m));
    apexes.extend(heights.map(|height| Vec2::new(height.along_m, height.level_m)));
    apexes.extend([
        Vec2::new(end_m - half_curve_m, end_level_m),
        Vec2::new(end_m + half_curve_m, end_level_m),
    ]);

    let mut profile: Vec<ProfilePoint> = Vec::new();
    for three in apexes.windows(3) {
        let [before, apex, after] = [three[0], three[1], three[2]];
        let half_m = MAX_HALF_CURVE_M
            .min((apex.x - before.x) / 2.0)
            .min((after.x - apex.x) / 2.0);
        let [entry, exit] =
            [before, after].map(|other| (other - apex) * half_m / (other.x - apex.x).abs());
        for t in CURVE_SHARES {
            let on_curve = apex + entry * square(1.0 - t) + exit * square(t);
            if profile
                .last()
                .is_none_or(|last| on_curve.x > last.along_m + 0.001)
            {
                profile.push(point(on_curve.x, on_curve.y));
            }
        }
    }
    profile
}

/// A great bridge climbs from each stop line: through a sag curve, up an even grade, and then over
/// a long crest curve.
fn arched_profile(road: &Road, foot_level_m: f32) -> Vec<ProfilePoint> {
    /// Even this grade leaves headroom over the promenade.
    const MIN_GRADE: f32 = 0.05;
    const MAX_GRADE: f32 = 0.075;
    /// How far a bridge rises above the streets, if the grades allow it.
    const WANTED_RISE_M: f32 = 42.0;
    const MAX_SEGMENT_M: f32 = 14.0;

    let Span { start_m, end_m } = road.deck_span();
    let ramp_length_m = (end_m - start_m) / 2.0;
    let grade = (WANTED_RISE_M / rise_per_grade_m(ramp_length_m, ramp_length_m))
        .clamp(MIN_GRADE, MAX_GRADE);
    let sag_runs_m = [0.0, 0.25, 0.5, 0.75]
        .map(|share| share * SAG_CURVE_M)
        .into_iter();
    let between_sags = Span {
        start_m: start_m + SAG_CURVE_M,
        end_m: end_m - SAG_CURVE_M,
    };
    let stations_m = sag_runs_m
        .clone()
        .map(|run_m| start_m + run_m)
        .chain(between_sags.steps(MAX_SEGMENT_M))
        .chain(sag_runs_m.rev().map(|run_m| end_m - run_m));
    let point_at = |along_m: f32| {
        let from_foot_m = (along_m - start_m).min(end_m - along_m).max(0.0);
        ProfilePoint {
            along_m,
            level_m: foot_level_m + rise_per_grade_m(from_foot_m, ramp_length_m) * grade,
        }
    };
    stations_m.map(point_at).collect()
}

/// How far a bridge's ramp has risen at a distance from its foot, divided by its grade. The ramp
/// begins with a parabolic sag curve, and its upper half is a parabolic crest curve that ends
/// level.
fn rise_per_grade_m(from_foot_m: f32, ramp_length_m: f32) -> f32 {
    let crest_curve_m = ramp_length_m / 2.0;
    let in_sag_m = from_foot_m.min(SAG_CURVE_M);
    let in_crest_m = (from_foot_m - crest_curve_m).max(0.0);
    from_foot_m - in_sag_m + square(in_sag_m) / (2.0 * SAG_CURVE_M)
        - square(in_crest_m) / (2.0 * crest_curve_m)
}
