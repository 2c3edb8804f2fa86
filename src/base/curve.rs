//! Smooth curves in the plane, as the points of polylines.

use glam::Vec2;

/// Returns the point of a cubic Bézier curve at `t`, summed relative to its first control point.
pub fn cubic_bezier(controls: [Vec2; 4], t: f32) -> Vec2 {
    let weights = [
        (1.0 - t) * (1.0 - t) * (1.0 - t),
        3.0 * t * (1.0 - t) * (1.0 - t),
        3.0 * t * t * (1.0 - t),
        t * t * t,
    ];
    let origin = controls[0];
    let weighted = controls.iter().zip(weights);
    origin
        + weighted
            .map(|(&control, weight)| (control - origin) * weight)
            .sum::<Vec2>()
}

/// Returns the `steps + 1` points of a quadratic Bézier curve that rounds off a corner at `apex`.
pub fn fillet(from: Vec2, apex: Vec2, to: Vec2, steps: u32) -> impl Iterator<Item = Vec2> {
    (0..=steps).map(move |step| {
        let t = step as f32 / steps as f32;
        apex + (from - apex) * (1.0 - t) * (1.0 - t) + (to - apex) * t * t
    })
}

/// Returns the points of a circle from one angle through `sweep_rad`, which is positive
/// anticlockwise. Both ends are included.
pub fn arc(centre: Vec2, radius_m: f32, start_rad: f32, sweep_rad: f32) -> Vec<Vec2> {
    const MAX_STEP_RAD: f32 = 0.22;
    let steps = (sweep_rad.abs() / MAX_STEP_RAD).ceil().max(1.0);
    let point_at = |step: u32| {
        centre + Vec2::from_angle(start_rad + sweep_rad * step as f32 / steps) * radius_m
    };
    (0..=steps as u32).map(point_at).collect()
}

/// Returns one over the radius of the circle through three points.
pub fn curvature_through(a: Vec2, b: Vec2, c: Vec2) -> f32 {
    2.0 * (b - a).perp_dot(c - b).abs() / (a.distance(b) * b.distance(c) * a.distance(c))
}

/// Returns a smooth curve through `points`, of which no two neighbours may be equal. It passes each
/// as the circle through it and its neighbours does, so points on a circle give that circle.
pub fn smooth_through(points: &[Vec2]) -> Vec<Vec2> {
    let last = points.len() - 1;
    if last == 1 {
        return points.to_vec();
    }
    let chord = |index: usize| (points[index + 1] - points[index]).normalize_and_length();
    let mut tangents = vec![Vec2::ZERO; points.len()];
    for (index, tangent) in tangents.iter_mut().enumerate().take(last).skip(1) {
        let (before, before_m) = chord(index - 1);
        let (after, after_m) = chord(index);
        *tangent = (before * after_m + after * before_m).normalize_or(after);
    }
    let mirrored = |tangent: Vec2, (axis, _): (Vec2, f32)| 2.0 * axis * axis.dot(tangent) - tangent;
    tangents[0] = mirrored(tangents[1], chord(0));
    tangents[last] = mirrored(tangents[last - 1], chord(last - 1));

    let mut curve = vec![points[0]];
    for index in 0..last {
        let ends = [points[index], points[index + 1]];
        curve.extend(&hermite(ends, [tangents[index], tangents[index + 1]])[1..]);
    }
    curve
}

/// Returns a curve between two points that has the given unit directions there. Its points are
/// closer together where it bends more.
pub fn hermite([start, end]: [Vec2; 2], [leaving, arriving]: [Vec2; 2]) -> Vec<Vec2> {
    const MAX_BEND_RAD: f32 = 0.07;
    const MIN_SEGMENT_M: f32 = 3.0;
    let (along, chord_m) = (end - start).normalize_and_length();
    // These handles are exact for an arc of a circle.
    let handle =
        |direction: Vec2| direction * chord_m / (1.5 + 1.5 * direction.dot(along).max(0.0));
    let controls = [start, start + handle(leaving), end - handle(arriving), end];
    let bend_rad = leaving.angle_to(along).abs() + along.angle_to(arriving).abs();
    let is_s_shaped = leaving.perp_dot(along) * along.perp_dot(arriving) < 0.0;
    let total_bend_rad = if is_s_shaped {
        1.5 * bend_rad
    } else {
        bend_rad
    };
    let steps = (total_bend_rad / MAX_BEND_RAD)
        .min(chord_m / MIN_SEGMENT_M)
        .round()
        .max(1.0);
    let inner = (1..steps as u32).map(|step| cubic_bezier(controls, step as f32 / steps));
    [start].into_iter().chain(inner).chain([end]).collect()
}
