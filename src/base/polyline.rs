//! A polyline that is addressed by distance along it, and distances between points and segments.

use super::math::lerp;
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

/// Straight segments in space, joined end to end.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Polyline {
    vertices: Vec<MeasuredPoint>,
}

#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
struct MeasuredPoint {
    position: Vec3,
    /// The distance along the polyline from its start.
    along_m: f32,
}

impl Polyline {
    /// Joins the points in order. There must be two or more, and no two neighbours may be equal.
    pub fn new(points: impl IntoIterator<Item = Vec3>) -> Self {
        let mut vertices: Vec<MeasuredPoint> = Vec::new();
        for position in points {
            let along_m = match vertices.last() {
                Some(previous) => previous.along_m + previous.position.distance(position),
                None => 0.0,
            };
            vertices.push(MeasuredPoint { position, along_m });
        }
        Self { vertices }
    }

    /// Joins points whose distances from the start are given, and need not be the true ones. Lanes
    /// side by side share their distances in this way, round a bend too.
    pub fn with_distances(points: impl IntoIterator<Item = (Vec3, f32)>) -> Self {
        let measured = |(position, along_m): (Vec3, f32)| MeasuredPoint { position, along_m };
        Self {
            vertices: points.into_iter().map(measured).collect(),
        }
    }

    /// Each point's distance from the start.
    pub fn distances_m(&self) -> impl Iterator<Item = f32> + Clone + '_ {
        self.vertices.iter().map(|vertex| vertex.along_m)
    }

    /// The distance along it of the point that is nearest to `point`, seen from above. That may lie
    /// beyond either end.
    pub fn project(&self, point: Vec2) -> f32 {
        let last = self.vertices.len() - 2;
        let mut nearest = (f32::INFINITY, 0.0);
        for (index, pair) in self.vertices.windows(2).enumerate() {
            let start = pair[0].position.truncate();
            let span = pair[1].position.truncate() - start;
            let share = (point - start).dot(span) / span.length_squared();
            let distance_m2 = point.distance_squared(start + span * share.clamp(0.0, 1.0));
            let overshoots = (index == 0 && share < 0.0) || (index == last && share > 1.0);
            let share = if overshoots {
                share
            } else {
                share.clamp(0.0, 1.0)
            };
            if distance_m2 < nearest.0 {
                nearest = (distance_m2, lerp(pair[0].along_m, pair[1].along_m, share));
            }
        }
        let (_, along_m) = nearest;
        along_m
    }

    /// The unit heading over a few metres around a distance, which has no jump at a vertex.
    pub fn smooth_direction_at(&self, along_m: f32) -> Vec2 {
        const HALF_WINDOW_M: f32 = 3.0;
        if self.vertices.len() == 2 {
            return self.direction_at(along_m);
        }
        let chord = self.point_at(along_m + HALF_WINDOW_M) - self.point_at(along_m - HALF_WINDOW_M);
        chord.truncate().normalize()
    }

    pub fn length_m(&self) -> f32 {
        self.vertices[self.vertices.len() - 1].along_m
    }

    pub fn points(&self) -> impl Iterator<Item = Vec3> + Clone + '_ {
        self.vertices.iter().map(|vertex| vertex.position)
    }

    /// The start and end of each segment, seen from above.
    pub fn segments(&self) -> impl Iterator<Item = (Vec2, Vec2)> + Clone + '_ {
        self.vertices
            .windows(2)
            .map(|pair| (pair[0].position.truncate(), pair[1].position.truncate()))
    }

    /// The point at a distance from the start. Beyond either end, the polyline carries straight on.
    #[inline]
    pub fn point_at(&self, along_m: f32) -> Vec3 {
        let [start, end] = self.segment_at(along_m);
        let fraction = (along_m - start.along_m) / (end.along_m - start.along_m);
        start.position + (end.position - start.position) * fraction
    }

    /// The unit heading at a distance from the start, seen from above.
    pub fn direction_at(&self, along_m: f32) -> Vec2 {
        let [start, end] = self.segment_at(along_m);
        (end.position - start.position).truncate().normalize()
    }

    /// The ends of the segment that holds a distance. The first and last segments also hold
    /// everything beyond them.
    fn segment_at(&self, along_m: f32) -> [MeasuredPoint; 2] {
        let inner_vertices = &self.vertices[1..self.vertices.len() - 1];
        let index = inner_vertices.partition_point(|vertex| vertex.along_m <= along_m);
        [self.vertices[index], self.vertices[index + 1]]
    }
}

/// The point of the segment from `a` to `b` that is nearest to `point`.
pub fn nearest_on_segment(point: Vec2, a: Vec2, b: Vec2) -> Vec2 {
    /// Keeps a segment of no length from causing a division by zero.
    const MIN_LENGTH_SQUARED: f32 = 1e-12;
    let span = b - a;
    let fraction = (point - a).dot(span) / span.length_squared().max(MIN_LENGTH_SQUARED);
    a + span * fraction.clamp(0.0, 1.0)
}

/// The distance from `point` to the segment from `a` to `b`.
pub fn distance_to_segment(point: Vec2, a: Vec2, b: Vec2) -> f32 {
    nearest_on_segment(point, a, b).distance(point)
}

/// The least distance between two segments, which is 0 if they cross.
pub fn distance_between_segments((a, b): (Vec2, Vec2), (c, d): (Vec2, Vec2)) -> f32 {
    if straddles_line((c, d), (a, b)) && straddles_line((a, b), (c, d)) {
        return 0.0;
    }
    // Segments that do not cross are nearest at an end of one of them.
    [(a, c, d), (b, c, d), (c, a, b), (d, a, b)]
        .into_iter()
        .map(|(end, from, to)| end.distance_squared(nearest_on_segment(end, from, to)))
        .fold(f32::INFINITY, f32::min)
        .sqrt()
}

/// Whether a segment's ends lie on opposite sides of the line through two other points.
fn straddles_line((start, end): (Vec2, Vec2), (line_start, line_end): (Vec2, Vec2)) -> bool {
    let side = |point: Vec2| (line_end - line_start).perp_dot(point - line_start);
    side(start) * side(end) < 0.0
}

/// Whether two segments come within a distance. Their bounding boxes rule most pairs out cheaply.
pub fn are_within((a, b): (Vec2, Vec2), (c, d): (Vec2, Vec2), distance_m: f32) -> bool {
    let box_gap = (a.min(b) - c.max(d)).max(c.min(d) - a.max(b));
    box_gap.max_element() < distance_m && distance_between_segments((a, b), (c, d)) < distance_m
}

/// Where two segments cross, as the share of the way along each.
pub fn segment_crossing((a, b): (Vec2, Vec2), (c, d): (Vec2, Vec2)) -> Option<[f32; 2]> {
    let cross = (b - a).perp_dot(d - c);
    let shares = [
        (c - a).perp_dot(d - c) / cross,
        (c - a).perp_dot(b - a) / cross,
    ];
    shares
        .iter()
        .all(|share| (0.0..=1.0).contains(share))
        .then_some(shares)
}
