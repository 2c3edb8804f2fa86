//! A polyline that is addressed by distance along it.

use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Path {
    /// Each point with its distance from the start, in metres.
    points: Vec<(Vec3, f32)>,
}

impl Path {
    /// Needs two points or more, no two neighbours equal.
    pub fn new(points: impl IntoIterator<Item = Vec3>) -> Self {
        let mut measured: Vec<(Vec3, f32)> = Vec::new();
        for point in points {
            let along = measured
                .last()
                .map_or(0.0, |&(last, along)| along + last.distance(point));
            measured.push((point, along));
        }
        Self { points: measured }
    }

    pub fn length(&self) -> f32 {
        self.points[self.points.len() - 1].1
    }

    pub fn points(&self) -> impl Iterator<Item = Vec3> + Clone + '_ {
        self.points.iter().map(|&(point, _)| point)
    }

    /// The path's pieces as seen from above.
    pub fn segments(&self) -> impl Iterator<Item = (Vec2, Vec2)> + Clone + '_ {
        self.points
            .windows(2)
            .map(|pair| (pair[0].0.truncate(), pair[1].0.truncate()))
    }

    /// The point at a distance; beyond either end the path carries straight on.
    #[inline]
    pub fn at(&self, along_m: f32) -> Vec3 {
        let [(from, start), (to, end)] = self.piece(along_m);
        from + (to - from) * ((along_m - start) / (end - start))
    }

    /// The unit heading at a distance, seen from above.
    pub fn direction(&self, along_m: f32) -> Vec2 {
        let [(from, _), (to, _)] = self.piece(along_m);
        (to - from).truncate().normalize()
    }

    fn piece(&self, along_m: f32) -> [(Vec3, f32); 2] {
        let inner = &self.points[1..self.points.len() - 1];
        let piece = inner.partition_point(|&(_, along)| along <= along_m);
        [self.points[piece], self.points[piece + 1]]
    }
}

/// The point of the segment from `a` to `b` that is nearest to `point`.
pub fn nearest_on_segment(point: Vec2, a: Vec2, b: Vec2) -> Vec2 {
    let span = b - a;
    a + span * ((point - a).dot(span) / span.length_squared().max(1e-12)).clamp(0.0, 1.0)
}

/// From `point` to the segment from `a` to `b`.
pub fn distance_to_segment(point: Vec2, a: Vec2, b: Vec2) -> f32 {
    nearest_on_segment(point, a, b).distance(point)
}

/// The least distance between two segments; 0 if they cross.
pub fn segment_distance((a, b): (Vec2, Vec2), (c, d): (Vec2, Vec2)) -> f32 {
    let straddles = |p: Vec2, q: Vec2, r: Vec2, s: Vec2| {
        (q - p).perp_dot(r - p) * (q - p).perp_dot(s - p) < 0.0
    };
    if straddles(a, b, c, d) && straddles(c, d, a, b) {
        return 0.0;
    }
    [(a, c, d), (b, c, d), (c, a, b), (d, a, b)]
        .into_iter()
        .map(|(point, from, to)| point.distance_squared(nearest_on_segment(point, from, to)))
        .fold(f32::INFINITY, f32::min)
        .sqrt()
}
