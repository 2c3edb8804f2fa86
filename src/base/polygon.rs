//! Rectangles and polygons in the plane. Lengths are in metres.

use super::polyline::{are_within, nearest_on_segment, segment_crossing};
use glam::Vec2;
use serde::Serialize;

/// Vertices closer than this are merged into one.
pub const WELD_DISTANCE_M: f32 = 0.05;

/// A ring of vertices that runs anticlockwise. The last vertex does not repeat the first.
#[derive(Clone, Debug, Default, Serialize)]
#[serde(transparent)]
pub struct Polygon {
    pub vertices: Vec<Vec2>,
}

/// The triangles that cover a polygon.
pub struct Triangulation {
    pub vertices: Vec<Vec2>,
    /// Three indices into `vertices` for each triangle.
    pub triangles: Vec<[u32; 3]>,
}

/// An axis-aligned rectangle.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize)]
pub struct Rect {
    pub min: Vec2,
    pub max: Vec2,
}

impl Rect {
    pub fn from_centre(centre: Vec2, half_size: Vec2) -> Self {
        Self {
            min: centre - half_size,
            max: centre + half_size,
        }
    }

    /// The rectangle with these two opposite corners, in either order.
    pub fn from_corners(one: Vec2, other: Vec2) -> Self {
        Self {
            min: one.min(other),
            max: one.max(other),
        }
    }

    pub fn size(&self) -> Vec2 {
        self.max - self.min
    }

    pub fn centre(&self) -> Vec2 {
        (self.min + self.max) / 2.0
    }

    /// The smallest rectangle that holds both.
    pub fn union(&self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
        }
    }

    /// The rectangle with each side moved outwards by `margin`.
    pub fn grown(&self, margin: f32) -> Self {
        Self {
            min: self.min - margin,
            max: self.max + margin,
        }
    }

    /// The smallest rectangle that holds the points.
    pub fn around(points: impl IntoIterator<Item = Vec2>) -> Self {
        let empty = Self {
            min: Vec2::INFINITY,
            max: Vec2::NEG_INFINITY,
        };
        points.into_iter().fold(empty, |rect, point| Self {
            min: rect.min.min(point),
            max: rect.max.max(point),
        })
    }

    /// Whether two rectangles share any point.
    pub fn touches(&self, other: &Self) -> bool {
        self.min.cmple(other.max).all() && other.min.cmple(self.max).all()
    }

    /// How far `point` lies inside the nearest side. It is negative outside.
    pub fn distance_inside(&self, point: Vec2) -> f32 {
        (point - self.min).min(self.max - point).min_element()
    }

    /// How far `point` lies beyond the side that it is furthest beyond. It is negative inside.
    pub fn distance_outside(&self, point: Vec2) -> f32 {
        -self.distance_inside(point)
    }

    pub fn to_polygon(self) -> Polygon {
        Polygon {
            vertices: vec![
                self.min,
                Vec2::new(self.max.x, self.min.y),
                self.max,
                Vec2::new(self.min.x, self.max.y),
            ],
        }
    }
}

impl Polygon {
    /// The start and end of each edge, including the one from the last vertex back to the first.
    pub fn edges(&self) -> impl Iterator<Item = (Vec2, Vec2)> + Clone + '_ {
        self.vertices
            .iter()
            .copied()
            .zip(self.vertices.iter().copied().cycle().skip(1))
    }

    /// The signed area, which is negative for a clockwise ring. It is summed relative to the first
    /// vertex, to keep precision far from the origin.
    pub fn area(&self) -> f32 {
        self.edges()
            .map(|(a, b)| (a - self.vertices[0]).perp_dot(b - self.vertices[0]))
            .sum::<f32>()
            / 2.0
    }

    /// The centre of mass of the enclosed area.
    pub fn centroid(&self) -> Vec2 {
        let origin = self.vertices[0];
        let moment: Vec2 = self
            .edges()
            .map(|(a, b)| (a + b - 2.0 * origin) * (a - origin).perp_dot(b - origin))
            .sum();
        origin + moment / (6.0 * self.area())
    }

    /// The axis-aligned bounding box.
    pub fn bounds(&self) -> Rect {
        Rect::around(self.vertices.iter().copied())
    }

    /// The distance from a point to the polygon, which is 0 inside it.
    pub fn distance_outside(&self, point: Vec2) -> f32 {
        if self.contains(point) {
            0.0
        } else {
            self.distance_to_outline(point)
        }
    }

    /// Whether two polygons share any ground.
    pub fn overlaps(&self, other: &Self) -> bool {
        let crosses_other = |edge: (Vec2, Vec2)| {
            other
                .edges()
                .any(|other_edge| segment_crossing(edge, other_edge).is_some())
        };
        self.bounds().touches(&other.bounds())
            && (self.contains(other.vertices[0])
                || other.contains(self.vertices[0])
                || self.edges().any(crosses_other))
    }

    /// Whether it runs anticlockwise, has area, and neither crosses nor touches itself.
    pub fn is_simple(&self) -> bool {
        let edges: Vec<(Vec2, Vec2)> = self.edges().collect();
        let clears_later_edges = |index: usize| {
            // The last edge is the first one's neighbour.
            let end = edges.len() - usize::from(index == 0);
            (index + 2..end).all(|other| !are_within(edges[index], edges[other], 1e-3))
        };
        let has_no_tiny_edge = edges.iter().all(|(a, b)| a.distance(*b) > 0.01);
        self.area() > 1.0 && has_no_tiny_edge && (0..edges.len()).all(clears_later_edges)
    }

    /// Whether a point is inside, by counting the edges that cross a ray from it towards +x.
    pub fn contains(&self, point: Vec2) -> bool {
        let crosses_ray = |&(a, b): &(Vec2, Vec2)| {
            let spans_ray = (a.y > point.y) != (b.y > point.y);
            spans_ray && {
                let point_is_to_the_left = (b - a).perp_dot(point - a) > 0.0;
                let edge_rises = b.y > a.y;
                point_is_to_the_left == edge_rises
            }
        };
        self.edges().filter(crosses_ray).count() % 2 == 1
    }

    /// The distance from a point, inside or outside, to the nearest edge.
    pub fn distance_to_outline(&self, point: Vec2) -> f32 {
        self.edges()
            .map(|(a, b)| point.distance_squared(nearest_on_segment(point, a, b)))
            .fold(f32::INFINITY, f32::min)
            .sqrt()
    }

    /// How far the polygon extends from `origin` along the unit vector `direction`.
    pub fn extent_along(&self, origin: Vec2, direction: Vec2) -> f32 {
        self.vertices
            .iter()
            .map(|&vertex| (vertex - origin).dot(direction))
            .fold(f32::NEG_INFINITY, f32::max)
    }

    /// The narrowest gap that a convex polygon could slide through, or 0 if it is empty.
    pub fn min_width(&self) -> f32 {
        self.edges()
            .map(|(a, b)| self.extent_along(a, (b - a).normalize().perp()))
            .reduce(f32::min)
            .unwrap_or(0.0)
    }

    /// The part of a convex polygon on the side of a line that the normal `inward` points to, by
    /// the Sutherland-Hodgman algorithm. It may be empty.
    pub fn clipped_to_half_plane(&self, point_on_line: Vec2, inward: Vec2) -> Self {
        let mut vertices: Vec<Vec2> = Vec::with_capacity(self.vertices.len() + 1);
        for (a, b) in self.edges() {
            let depth_a = (a - point_on_line).dot(inward);
            let depth_b = (b - point_on_line).dot(inward);
            if depth_a >= 0.0 {
                vertices.push(a);
            }
            let crosses_line = (depth_a >= 0.0) != (depth_b >= 0.0);
            if crosses_line {
                vertices.push(a + (b - a) * (depth_a / (depth_a - depth_b)));
            }
        }
        Self::welded(vertices)
    }

    /// Makes a polygon, merging neighbouring vertices that nearly coincide. It is empty if fewer
    /// than three remain.
    pub fn welded(mut vertices: Vec<Vec2>) -> Self {
        vertices.dedup_by(|a, b| a.distance(*b) < WELD_DISTANCE_M);
        if let [first, .., last] = vertices[..]
            && first.distance(last) < WELD_DISTANCE_M
        {
            vertices.pop();
        }
        if vertices.len() < 3 {
            Self::default()
        } else {
            Self { vertices }
        }
    }

    /// The smallest convex polygon that holds the points, by Andrew's monotone chain.
    pub fn convex_hull(mut points: Vec<Vec2>) -> Self {
        points.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
        let mut vertices = left_turning_chain(points.iter().copied());
        vertices.extend(left_turning_chain(points.iter().rev().copied()));
        Self::welded(vertices)
    }

    /// Removes a convex polygon's edges that are shorter than `min_length_m`, until only a triangle
    /// is left. Of each such edge it drops the end that costs less area.
    pub fn without_short_edges(mut self, min_length_m: f32) -> Self {
        let is_short = |(a, b): (Vec2, Vec2)| a.distance(b) < min_length_m;
        while self.vertices.len() > 3 {
            let Some(short_edge) = self.edges().position(is_short) else {
                break;
            };
            let without_start = self.without_vertex(short_edge);
            let without_end = self.without_vertex((short_edge + 1) % self.vertices.len());
            self = if without_start.area() > without_end.area() {
                without_start
            } else {
                without_end
            };
        }
        self
    }

    fn without_vertex(&self, index: usize) -> Self {
        let mut vertices = self.vertices.clone();
        vertices.remove(index);
        Self { vertices }
    }

    /// Moves each edge of a convex polygon inwards by the distance that `edge_distance` gives for
    /// its two ends. The result may be empty.
    pub fn inset_per_edge(&self, mut edge_distance: impl FnMut(Vec2, Vec2) -> f32) -> Self {
        let mut remaining = self.clone();
        for (a, b) in self.edges() {
            let inward = (b - a).normalize().perp();
            let distance = edge_distance(a, b);
            if distance > 0.0 {
                remaining = remaining.clipped_to_half_plane(a + inward * distance, inward);
            }
        }
        remaining
    }

    /// Moves every edge of a convex polygon inwards by the same distance. The result may be empty.
    pub fn inset(&self, distance: f32) -> Self {
        self.inset_per_edge(|_, _| distance)
    }

    /// Moves each vertex so that every edge shifts `distance` to its left, which is inwards. It is
    /// meant for distances that are small beside the edges. The mitre at a sharp corner is cut
    /// short.
    pub fn mitred_offset(&self, distance: f32) -> Self {
        /// A floor on 1 + cos(turn), which limits the length of a mitre.
        const MIN_MITRE_DIVISOR: f32 = 0.15;
        let offset_vertex = |[previous, vertex, next]: [Vec2; 3]| {
            let normal_before = (vertex - previous).normalize().perp();
            let normal_after = (next - vertex).normalize().perp();
            let divisor = (1.0 + normal_before.dot(normal_after)).max(MIN_MITRE_DIVISOR);
            vertex + (normal_before + normal_after) * (distance / divisor)
        };
        Self {
            vertices: self.vertices_with_neighbours().map(offset_vertex).collect(),
        }
    }

    /// A regular polygon with one edge facing along the unit vector `facing`. `radius` reaches to
    /// its vertices.
    pub fn regular(centre: Vec2, radius: f32, sides: u32, facing: Vec2) -> Self {
        let vertex = |index: u32| {
            let angle_rad = std::f32::consts::TAU * (index as f32 - 0.5) / sides as f32;
            centre + Vec2::from_angle(angle_rad).rotate(facing) * radius
        };
        Self {
            vertices: (0..sides).map(vertex).collect(),
        }
    }

    /// Each vertex with its neighbours, as `[previous, vertex, next]`.
    pub fn vertices_with_neighbours(&self) -> impl Iterator<Item = [Vec2; 3]> + '_ {
        let count = self.vertices.len();
        (0..count).map(move |index| {
            let previous = self.vertices[(index + count - 1) % count];
            let next = self.vertices[(index + 1) % count];
            [previous, self.vertices[index], next]
        })
    }

    /// Whether the outline never turns right, allowing for rounding.
    pub fn is_convex(&self) -> bool {
        const TOLERANCE_M2: f32 = 1e-2;
        self.vertices_with_neighbours()
            .all(|[previous, vertex, next]| {
                (vertex - previous).perp_dot(next - vertex) > -TOLERANCE_M2
            })
    }

    /// Whether it is a rectangle with its sides along the axes, allowing for rounding.
    pub fn is_axis_aligned_rectangle(&self) -> bool {
        const MIN_SHARE_OF_BOUNDS: f32 = 0.999;
        self.vertices.len() == 4
            && self.area() > MIN_SHARE_OF_BOUNDS * self.bounds().size().element_product()
    }

    /// The x of each point where the outline crosses a line of constant y.
    pub fn crossings_at_y(&self, y: f32) -> impl Iterator<Item = f32> + '_ {
        self.edges()
            .filter(move |(a, b)| (a.y > y) != (b.y > y))
            .map(move |(a, b)| a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y))
    }

    /// Rotates it anticlockwise about a point, by the angle of the unit vector `rotation`.
    pub fn rotated_about(&self, centre: Vec2, rotation: Vec2) -> Self {
        let rotate = |&vertex: &Vec2| centre + rotation.rotate(vertex - centre);
        Self {
            vertices: self.vertices.iter().map(rotate).collect(),
        }
    }

    pub fn scaled_about(&self, centre: Vec2, factor: f32) -> Self {
        let scale = |&vertex: &Vec2| centre + (vertex - centre) * factor;
        Self {
            vertices: self.vertices.iter().map(scale).collect(),
        }
    }

    /// Covers the polygon, less its `holes`, with anticlockwise triangles. The rings may wind
    /// either way.
    pub fn triangulate(&self, holes: &[&Polygon]) -> Triangulation {
        let mut vertices = self.vertices.clone();
        let mut hole_starts = Vec::new();
        for hole in holes.iter().filter(|hole| !hole.vertices.is_empty()) {
            hole_starts.push(vertices.len() as u32);
            vertices.extend(&hole.vertices);
        }
        let mut indices: Vec<u32> = Vec::new();
        earcut::Earcut::new().earcut(
            vertices.iter().map(|vertex| vertex.as_dvec2().to_array()),
            &hole_starts,
            &mut indices,
        );
        let (triangles, _) = indices.as_chunks::<3>();
        let triangles = triangles
            .iter()
            .filter_map(|&triangle| wound_anticlockwise(triangle, &vertices))
            .collect();
        Triangulation {
            vertices,
            triangles,
        }
    }
}

/// One side of a convex hull: the points, in order, less those at which the chain would not turn
/// left. Points sorted from left to right give the lower side.
fn left_turning_chain(sorted_points: impl Iterator<Item = Vec2>) -> Vec<Vec2> {
    let mut chain: Vec<Vec2> = Vec::new();
    for point in sorted_points {
        while let [.., a, b] = chain[..]
            && (b - a).perp_dot(point - b) <= 0.0
        {
            chain.pop();
        }
        chain.push(point);
    }
    chain
}

/// Orders a triangle's indices anticlockwise. Returns `None` for a sliver, whose vertices lie in a
/// row and which covers nothing.
fn wound_anticlockwise([i, j, k]: [u32; 3], vertices: &[Vec2]) -> Option<[u32; 3]> {
    const MIN_HEIGHT_M: f32 = 1e-3;
    let [a, b, c] = [i, j, k].map(|index| vertices[index as usize]);
    let signed_height_m = (b - a).perp_dot(c - a) / a.distance(b).max(a.distance(c));
    if signed_height_m > MIN_HEIGHT_M {
        Some([i, j, k])
    } else if signed_height_m < -MIN_HEIGHT_M {
        Some([i, k, j])
    } else {
        None
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::fixtures::cases(256))]

        #[test]
        fn the_two_sides_of_a_cut_add_up(
            half_width in 5f32..200.,
            half_depth in 5f32..200.,
            angle in 0f32..7.,
            offset in -9f32..9.,
        ) {
            let centre = Vec2::new(3000.0, -9000.0);
            let uncut = Rect::from_centre(centre, Vec2::new(half_width, half_depth)).to_polygon();
            let normal = Vec2::from_angle(angle);
            let area_towards = |side: Vec2| uncut.clipped_to_half_plane(centre + normal * offset, side).area();
            let sum = area_towards(normal) + area_towards(-normal);
            prop_assert!((sum / uncut.area() - 1.0).abs() < 0.01);
        }
    }

    #[test]
    fn a_rectangle_measures_as_expected() {
        let rectangle = Rect::from_centre(Vec2::new(10.0, 20.0), Vec2::new(4.0, 2.0)).to_polygon();
        assert_eq!(rectangle.area(), 32.0);
        assert_eq!(rectangle.min_width(), 4.0);
        assert_eq!(rectangle.centroid(), Vec2::new(10.0, 20.0));
        assert_eq!(rectangle.inset(1.0).area(), 12.0);
        assert_eq!(rectangle.mitred_offset(-1.0).area(), 60.0);
        assert!(rectangle.inset(2.5).vertices.is_empty());
        assert!(rectangle.contains(Vec2::new(13.0, 21.0)));
        assert!(!rectangle.contains(Vec2::new(5.0, 21.0)));
    }
}
