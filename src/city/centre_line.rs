//! The line that a road or a footway follows, seen from above. It is a frame: so far along, and so
//! far to the left.

use super::Span;
use crate::base::curve::curvature_through;
use crate::base::polygon::{Polygon, Rect};
use crate::base::polyline::{distance_to_segment, nearest_on_segment};
use glam::Vec2;
use serde::Serialize;

/// Where a point lies in the frame of a road or a lane.
#[derive(Clone, Copy, Debug)]
pub struct RoadOffset {
    /// How far it is from the start.
    pub along_m: f32,
    /// How far it is to the left of the centre line.
    pub left_m: f32,
}

/// Straight segments, of which a curve has many. Beyond its ends it carries straight on.
#[derive(Clone, Debug, Serialize)]
pub struct CentreLine {
    vertices: Vec<LineVertex>,
}

#[derive(Clone, Copy, Debug, Serialize)]
struct LineVertex {
    position: Vec2,
    along_m: f32,
    /// The unit vector along the segment that starts here, or else along the last.
    direction: Vec2,
    /// The step to the point that lies a metre to the left of both segments.
    mitre: Vec2,
}

impl CentreLine {
    /// Joins two or more points, of which no two neighbours may be equal.
    pub fn new(points: &[Vec2]) -> Self {
        /// A floor on 1 + cos(turn), which limits the length of a mitre.
        const MIN_MITRE_DIVISOR: f32 = 0.5;
        let mut vertices: Vec<LineVertex> = Vec::with_capacity(points.len());
        let mut along_m = 0.0;
        for (index, &position) in points.iter().enumerate() {
            let segment = index.min(points.len() - 2);
            let (direction, length_m) =
                (points[segment + 1] - points[segment]).normalize_and_length();
            let mitre = match vertices.last() {
                Some(&LineVertex {
                    direction: before, ..
                }) if before != direction => {
                    (before + direction).perp()
                        / (1.0 + before.dot(direction)).max(MIN_MITRE_DIVISOR)
                }
                _ => direction.perp(),
            };
            vertices.push(LineVertex {
                position,
                along_m,
                direction,
                mitre,
            });
            along_m += length_m;
        }
        Self { vertices }
    }

    pub fn points(&self) -> impl DoubleEndedIterator<Item = Vec2> + Clone + '_ {
        self.vertices.iter().map(|vertex| vertex.position)
    }

    /// How far along it each point lies.
    pub fn distances_m(&self) -> impl Iterator<Item = f32> + Clone + '_ {
        self.vertices.iter().map(|vertex| vertex.along_m)
    }

    pub fn segments(&self) -> impl Iterator<Item = (Vec2, Vec2)> + Clone + '_ {
        self.points().zip(self.points().skip(1))
    }

    /// Its first point if `end` is 0, and its last if that is 1.
    pub fn end_point(&self, end: usize) -> Vec2 {
        self.vertices[end * (self.vertices.len() - 1)].position
    }

    pub fn length_m(&self) -> f32 {
        self.vertices[self.vertices.len() - 1].along_m
    }

    pub fn is_straight(&self) -> bool {
        self.vertices.len() == 2
    }

    /// The ends of the segment that holds a distance.
    fn segment_at(&self, along_m: f32) -> [&LineVertex; 2] {
        let inner_vertices = &self.vertices[1..self.vertices.len() - 1];
        let index = inner_vertices.partition_point(|vertex| vertex.along_m <= along_m);
        [&self.vertices[index], &self.vertices[index + 1]]
    }

    /// The point so far along it, and so far to its left.
    pub fn point_at(&self, along_m: f32, left_m: f32) -> Vec2 {
        let [from, to] = self.segment_at(along_m);
        let run_m = along_m - from.along_m;
        let share = (run_m / (to.along_m - from.along_m)).clamp(0.0, 1.0);
        let across = from.mitre + (to.mitre - from.mitre) * share;
        from.position + from.direction * run_m + across * left_m
    }

    /// The unit vector along it at a distance.
    pub fn direction_at(&self, along_m: f32) -> Vec2 {
        let [from, _] = self.segment_at(along_m);
        from.direction
    }

    /// The inverse of [`CentreLine::point_at`], by the nearest segment.
    pub fn offset_of(&self, point: Vec2) -> RoadOffset {
        let mut nearest = (f32::INFINITY, 0);
        for (index, (a, b)) in self.segments().enumerate() {
            let distance_m2 = nearest_on_segment(point, a, b).distance_squared(point);
            if distance_m2 < nearest.0 {
                nearest = (distance_m2, index);
            }
        }
        let (_, index) = nearest;
        let [from, to] = [&self.vertices[index], &self.vertices[index + 1]];
        let offset = point - from.position;
        let left_m = from.direction.perp_dot(offset);
        let mut run_m = from.direction.dot(offset);
        // Beside a bend, a segment is longer or shorter by what the mitres add or take.
        let length_m = to.along_m - from.along_m;
        let [start_shift_m, end_shift_m] =
            [from, to].map(|end| end.mitre.dot(from.direction) * left_m);
        let side_length_m = length_m + end_shift_m - start_shift_m;
        if !self.is_straight() && (0.0..side_length_m).contains(&(run_m - start_shift_m)) {
            run_m = (run_m - start_shift_m) * length_m / side_length_m;
        }
        RoadOffset {
            along_m: from.along_m + run_m,
            left_m,
        }
    }

    pub fn distance_m(&self, point: Vec2) -> f32 {
        let distances_m = self
            .segments()
            .map(|(a, b)| distance_to_segment(point, a, b));
        distances_m.fold(f32::INFINITY, f32::min)
    }

    /// The ends of a stretch, and the distances of the vertices between them.
    pub fn stations_m(&self, span: Span) -> Vec<f32> {
        span.stations_among(self.distances_m())
    }

    /// The points of a stretch.
    pub fn stretch(&self, span: Span) -> Vec<Vec2> {
        let stations_m = self.stations_m(span).into_iter();
        stations_m
            .map(|along_m| self.point_at(along_m, 0.0))
            .collect()
    }

    /// The outline of all that lies within `half_width_m` to either side of a stretch.
    pub fn strip(&self, span: Span, half_width_m: f32) -> Polygon {
        let stations_m = self.stations_m(span);
        let right = stations_m
            .iter()
            .map(|&along_m| self.point_at(along_m, -half_width_m));
        let left = stations_m
            .iter()
            .rev()
            .map(|&along_m| self.point_at(along_m, half_width_m));
        Polygon {
            vertices: right.chain(left).collect(),
        }
    }

    pub fn whole(&self) -> Span {
        Span {
            start_m: 0.0,
            end_m: self.length_m(),
        }
    }

    pub fn bounds(&self) -> Rect {
        Rect::around(self.points())
    }

    /// The radius of its tightest bend, measured over chords of several metres. It is infinite for
    /// a straight line.
    pub fn min_radius_m(&self) -> f32 {
        const CHORD_M: f32 = 10.0;
        let curvature_at = |vertex: &LineVertex| {
            let [before, after] =
                [-CHORD_M, CHORD_M].map(|run_m| self.point_at(vertex.along_m + run_m, 0.0));
            curvature_through(before, vertex.position, after)
        };
        let inner_vertices = self.vertices[1..self.vertices.len() - 1].iter();
        inner_vertices.map(curvature_at).fold(0.0, f32::max).recip()
    }
}
