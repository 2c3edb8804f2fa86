//! A polyline that is addressed by distance along it, and distances between points and segments.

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
