//! Plane polygons, anticlockwise and without a repeated last point.

use super::path::nearest_on_segment;
use glam::Vec2;
use serde::Serialize;

/// Corners closer than this (metres) are one corner.
const WELD_M: f32 = 0.05;

#[derive(Clone, Debug, Default, Serialize)]
pub struct Polygon(pub Vec<Vec2>);

/// An axis-aligned rectangle.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Rect {
    pub min: Vec2,
    pub max: Vec2,
}

impl Rect {
    pub fn around(centre: Vec2, half_size: Vec2) -> Self {
        Self {
            min: centre - half_size,
            max: centre + half_size,
        }
    }

    /// From any two opposite corners.
    pub fn between(one: Vec2, other: Vec2) -> Self {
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

    pub fn union(&self, other: Self) -> Self {
        Self {
            min: self.min.min(other.min),
            max: self.max.max(other.max),
        }
    }

    pub fn grown(&self, margin: f32) -> Self {
        Self {
            min: self.min - margin,
            max: self.max + margin,
        }
    }

    /// How far `point` lies inside the nearest side; negative outside.
    pub fn depth(&self, point: Vec2) -> f32 {
        (point - self.min).min(self.max - point).min_element()
    }

    pub fn polygon(&self) -> Polygon {
        Polygon(vec![
            self.min,
            Vec2::new(self.max.x, self.min.y),
            self.max,
            Vec2::new(self.min.x, self.max.y),
        ])
    }
}

impl Polygon {
    pub fn edges(&self) -> impl Iterator<Item = (Vec2, Vec2)> + Clone + '_ {
        self.0
            .iter()
            .copied()
            .zip(self.0.iter().copied().cycle().skip(1))
    }

    /// Negative for a clockwise ring. Measured from the first corner, to keep precision far out.
    pub fn area(&self) -> f32 {
        self.edges()
            .map(|(a, b)| (a - self.0[0]).perp_dot(b - self.0[0]))
            .sum::<f32>()
            / 2.0
    }

    pub fn centroid(&self) -> Vec2 {
        let origin = self.0[0];
        let moment: Vec2 = self
            .edges()
            .map(|(a, b)| (a + b - 2.0 * origin) * (a - origin).perp_dot(b - origin))
            .sum();
        origin + moment / (6.0 * self.area())
    }

    pub fn bounds(&self) -> Rect {
        let empty = Rect {
            min: Vec2::INFINITY,
            max: Vec2::NEG_INFINITY,
        };
        self.0.iter().fold(empty, |rect, &p| Rect {
            min: rect.min.min(p),
            max: rect.max.max(p),
        })
    }

    pub fn contains(&self, point: Vec2) -> bool {
        let crosses_ray = |&(a, b): &(Vec2, Vec2)| {
            (a.y > point.y) != (b.y > point.y) && ((b - a).perp_dot(point - a) > 0.0) == (b.y > a.y)
        };
        self.edges().filter(crosses_ray).count() % 2 == 1
    }

    pub fn distance_to_outline(&self, point: Vec2) -> f32 {
        self.edges()
            .map(|(a, b)| point.distance_squared(nearest_on_segment(point, a, b)))
            .fold(f32::INFINITY, f32::min)
            .sqrt()
    }

    /// How far the polygon reaches from `origin` along the unit vector `direction`.
    pub fn reach(&self, origin: Vec2, direction: Vec2) -> f32 {
        self.0
            .iter()
            .map(|&p| (p - origin).dot(direction))
            .fold(f32::NEG_INFINITY, f32::max)
    }

    /// The narrowest gap that a convex polygon could slide through; 0 if it is empty.
    pub fn thickness(&self) -> f32 {
        self.edges()
            .map(|(a, b)| self.reach(a, (b - a).normalize().perp()))
            .reduce(f32::min)
            .unwrap_or(0.0)
    }

    /// The part of a convex polygon on the side of a line that `inward` points to; may be empty.
    pub fn clipped(&self, on_line: Vec2, inward: Vec2) -> Self {
        let mut corners: Vec<Vec2> = Vec::with_capacity(self.0.len() + 1);
        for (a, b) in self.edges() {
            let depth_a = (a - on_line).dot(inward);
            let depth_b = (b - on_line).dot(inward);
            if depth_a >= 0.0 {
                corners.push(a);
            }
            if (depth_a >= 0.0) != (depth_b >= 0.0) {
                corners.push(a + (b - a) * (depth_a / (depth_a - depth_b)));
            }
        }
        Self::welded(corners)
    }

    /// A polygon without doubled corners; empty if fewer than three remain.
    pub fn welded(mut corners: Vec<Vec2>) -> Self {
        corners.dedup_by(|a, b| a.distance(*b) < WELD_M);
        if corners.len() > 1 && corners[0].distance(corners[corners.len() - 1]) < WELD_M {
            corners.pop();
        }
        if corners.len() < 3 {
            Self::default()
        } else {
            Self(corners)
        }
    }

    /// The least convex polygon that holds the points, by Andrew's monotone chain.
    pub fn convex_hull(mut points: Vec<Vec2>) -> Self {
        points.sort_by(|a, b| a.x.total_cmp(&b.x).then(a.y.total_cmp(&b.y)));
        let mut corners = Vec::new();
        // The lower side from left to right, and then the upper side back.
        for _ in 0..2 {
            let mut side: Vec<Vec2> = Vec::new();
            for &point in &points {
                while matches!(side[..], [.., a, b] if (b - a).perp_dot(point - b) <= 0.0) {
                    side.pop();
                }
                side.push(point);
            }
            corners.append(&mut side);
            points.reverse();
        }
        Self::welded(corners)
    }

    /// A convex polygon without edges shorter than `shortest_m`, losing as little area as it can.
    pub fn simplified(mut self, shortest_m: f32) -> Self {
        let shortest = |polygon: &Self| {
            polygon
                .edges()
                .position(|(a, b)| a.distance(b) < shortest_m && polygon.0.len() > 3)
        };
        while let Some(short) = shortest(&self) {
            let without = |corner: usize| Self([&self.0[..corner], &self.0[corner + 1..]].concat());
            let [one, other] = [short, (short + 1) % self.0.len()].map(without);
            self = if one.area() > other.area() {
                one
            } else {
                other
            };
        }
        self
    }

    /// A convex polygon with every edge moved inwards by its own distance; may be empty.
    pub fn inset_by(&self, mut distance: impl FnMut(Vec2, Vec2) -> f32) -> Self {
        self.edges().fold(self.clone(), |rest, (a, b)| {
            let inward = (b - a).normalize().perp();
            let by = distance(a, b);
            if by > 0.0 {
                rest.clipped(a + inward * by, inward)
            } else {
                rest
            }
        })
    }

    pub fn inset(&self, distance: f32) -> Self {
        self.inset_by(|_, _| distance)
    }

    /// The same corners, each moved so that every edge shifts `distance` to its left. Meant for
    /// distances that are small beside the edges; the mitre at a sharp corner is cut short.
    pub fn mitred(&self, distance: f32) -> Self {
        let count = self.0.len();
        let moved = |i: usize| {
            let corner = self.0[i];
            let before = (corner - self.0[(i + count - 1) % count])
                .normalize()
                .perp();
            let after = (self.0[(i + 1) % count] - corner).normalize().perp();
            corner + (before + after) * (distance / (1.0 + before.dot(after)).max(0.15))
        };
        Self((0..count).map(moved).collect())
    }

    /// A regular polygon with one edge facing along the unit vector `facing`.
    pub fn regular(centre: Vec2, radius: f32, sides: u32, facing: Vec2) -> Self {
        let turn = |corner: u32| {
            Vec2::from_angle(std::f32::consts::TAU * (corner as f32 - 0.5) / sides as f32)
        };
        Self(
            (0..sides)
                .map(|corner| centre + turn(corner).rotate(facing) * radius)
                .collect(),
        )
    }

    /// Each corner between the one before it and the one after.
    pub fn corners(&self) -> impl Iterator<Item = [Vec2; 3]> + '_ {
        let count = self.0.len();
        (0..count)
            .map(move |corner| [count - 1, 0, 1].map(|offset| self.0[(corner + offset) % count]))
    }

    pub fn is_convex(&self) -> bool {
        self.corners()
            .all(|[before, corner, after]| (corner - before).perp_dot(after - corner) > -1e-2)
    }

    pub fn is_rectangle(&self) -> bool {
        self.0.len() == 4 && self.area() > 0.999 * self.bounds().size().element_product()
    }

    /// The x of each point where the outline crosses a line of constant y.
    pub fn crossings(&self, y: f32) -> impl Iterator<Item = f32> + '_ {
        let crossing = self.edges().filter(move |(a, b)| (a.y > y) != (b.y > y));
        crossing.map(move |(a, b)| a.x + (b.x - a.x) * (y - a.y) / (b.y - a.y))
    }

    /// Turned anticlockwise about a point by the angle of the unit vector `turn`.
    pub fn turned(&self, centre: Vec2, turn: Vec2) -> Self {
        Self(
            self.0
                .iter()
                .map(|&p| centre + turn.rotate(p - centre))
                .collect(),
        )
    }

    pub fn scaled(&self, centre: Vec2, factor: f32) -> Self {
        Self(
            self.0
                .iter()
                .map(|&p| centre + (p - centre) * factor)
                .collect(),
        )
    }

    /// Anticlockwise triangles that cover the polygon less `holes`, whichever way they wind.
    pub fn triangulate(&self, holes: &[&Polygon]) -> (Vec<Vec2>, Vec<[u32; 3]>) {
        let mut points = self.0.clone();
        let mut hole_starts = Vec::new();
        for hole in holes.iter().filter(|hole| !hole.0.is_empty()) {
            hole_starts.push(points.len() as u32);
            points.extend(&hole.0);
        }
        let mut indices: Vec<u32> = Vec::new();
        earcut::Earcut::new().earcut(
            points.iter().map(|p| p.as_dvec2().to_array()),
            &hole_starts,
            &mut indices,
        );
        let anticlockwise = |&[i, j, k]: &[u32; 3]| {
            let [a, b, c] = [i, j, k].map(|index| points[index as usize]);
            // Three corners in a row make a sliver that covers nothing.
            let height_m = (b - a).perp_dot(c - a) / a.distance(b).max(a.distance(c));
            (height_m.abs() > 1e-3).then_some(if height_m > 0.0 { [i, j, k] } else { [i, k, j] })
        };
        let triangles = indices
            .as_chunks::<3>()
            .0
            .iter()
            .filter_map(anticlockwise)
            .collect();
        (points, triangles)
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(crate::fixtures::cases(256))]

        #[test]
        fn the_two_sides_of_a_cut_add_up(width in 5f32..200., depth in 5f32..200., angle in 0f32..7., at in -9f32..9.) {
            let centre = Vec2::new(3000.0, -9000.0);
            let whole = Rect::around(centre, Vec2::new(width, depth)).polygon();
            let normal = Vec2::from_angle(angle);
            let sum: f32 = [normal, -normal].map(|side| whole.clipped(centre + normal * at, side).area()).iter().sum();
            prop_assert!((sum / whole.area() - 1.0).abs() < 0.01);
        }
    }

    #[test]
    fn a_rectangle_measures_as_expected() {
        let rectangle = Rect::around(Vec2::new(10.0, 20.0), Vec2::new(4.0, 2.0)).polygon();
        assert_eq!(
            (
                rectangle.area(),
                rectangle.thickness(),
                rectangle.centroid()
            ),
            (32.0, 4.0, Vec2::new(10.0, 20.0))
        );
        assert_eq!(
            (rectangle.inset(1.0).area(), rectangle.mitred(-1.0).area()),
            (12.0, 60.0)
        );
        assert!(rectangle.inset(2.5).0.is_empty());
        assert!(
            rectangle.contains(Vec2::new(13.0, 21.0)) && !rectangle.contains(Vec2::new(5.0, 21.0))
        );
    }
}
