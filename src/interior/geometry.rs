//! A building's plan frame, and the convex shapes that plans are made of.

use crate::base::polygon::{Polygon, Rect, WELD_DISTANCE_M};
use crate::base::region::Region;
use crate::city::{Building, EntranceEdge};
use glam::Vec2;

/// A shape with less area than this is an artefact of rounding.
pub const MIN_AREA_M2: f32 = 0.02;

/// Partitions run along its axes. Usually x runs along the street, and y away from it.
#[derive(Clone, Copy, Debug)]
pub struct PlanFrame {
    /// Both are in the grid frame.
    pub origin: Vec2,
    pub x_axis: Vec2,
}

impl PlanFrame {
    pub(super) fn at_entrance(building: &Building) -> Self {
        let EntranceEdge { start, end, .. } = building.entrance_edge();
        Self {
            origin: start,
            x_axis: (end - start).normalize(),
        }
    }

    pub fn to_grid(self, point: Vec2) -> Vec2 {
        self.origin + self.x_axis.rotate(point)
    }

    pub fn to_plan(self, point: Vec2) -> Vec2 {
        let offset = point - self.origin;
        Vec2::new(self.x_axis.dot(offset), self.x_axis.perp_dot(offset))
    }

    pub fn polygon_to_plan(self, polygon: &Polygon) -> Polygon {
        Polygon {
            vertices: polygon
                .vertices
                .iter()
                .map(|&vertex| self.to_plan(vertex))
                .collect(),
        }
    }

    pub fn polygon_to_grid(self, polygon: &Polygon) -> Polygon {
        Polygon {
            vertices: polygon
                .vertices
                .iter()
                .map(|&vertex| self.to_grid(vertex))
                .collect(),
        }
    }
}

/// The unit normal of an anticlockwise outline's edge that points inside.
pub fn inward_of(start: Vec2, end: Vec2) -> Vec2 {
    (end - start).normalize().perp()
}

/// What two convex shapes share, which may be empty.
pub fn common_part(shape: &Polygon, other: &Polygon) -> Polygon {
    other.edges().fold(shape.clone(), |mut rest, (start, end)| {
        let inward = inward_of(start, end);
        // Clipping would weld the cut's end to a corner so near it, and leave the cut askew.
        for corner in &mut rest.vertices {
            let depth_m = inward.dot(*corner - start);
            if (0.0..WELD_DISTANCE_M).contains(&depth_m) {
                *corner -= inward * depth_m;
            }
        }
        rest.clipped_to_half_plane(start, inward)
    })
}

/// How far a point lies inside the nearest edge of a convex shape. It is negative outside.
pub fn clearance_m(shape: &Polygon, point: Vec2) -> f32 {
    let depths_m = shape
        .edges()
        .map(|(start, end)| inward_of(start, end).dot(point - start));
    depths_m.fold(f32::MAX, f32::min)
}

/// Cuts an outline into convex parts, by lines along y through the corners that point inwards.
pub fn convex_parts(outline: &Polygon) -> Vec<Polygon> {
    const SAME_CUT_M: f32 = 0.02;
    if outline.is_convex() {
        return vec![outline.clone()];
    }
    let bounds = outline.bounds().grown(1.0);
    let inner_corners = outline
        .vertices_with_neighbours()
        .filter(|&[previous, vertex, next]| (vertex - previous).perp_dot(next - vertex) < 0.0);
    let mut cuts: Vec<f32> = inner_corners.map(|[_, vertex, _]| vertex.x).collect();
    cuts.extend([bounds.min.x, bounds.max.x]);
    cuts.sort_by(f32::total_cmp);
    cuts.dedup_by(|a, b| (*a - *b).abs() < SAME_CUT_M);
    let whole = Region::union_of([outline]);
    let mut parts = Vec::new();
    for pair in cuts.windows(2) {
        // The strip stops just short of its cuts, so that no thread of a wing beyond is taken in.
        let strip = Rect::from_corners(
            bounds.min.with_x(pair[0] + SAME_CUT_M / 8.0),
            bounds.max.with_x(pair[1] - SAME_CUT_M / 8.0),
        );
        let within = whole.intersection(&Region::union_of([&strip.to_polygon()]));
        parts.extend(
            within
                .pieces()
                .map(|piece| Polygon::convex_hull(piece.outline.vertices)),
        );
    }
    parts.retain(|part| part.area() > MIN_AREA_M2);
    parts
}

/// The rectangle of a size about a centre, whose x runs along the unit vector `facing`.
pub fn turned_rectangle(centre: Vec2, size: Vec2, facing: Vec2) -> Polygon {
    Rect::from_centre(centre, size / 2.0)
        .to_polygon()
        .rotated_about(centre, facing)
}
