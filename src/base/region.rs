//! Parts of the plane of any shape, with unions and differences, and their triangles.

use super::polygon::{Polygon, Triangulation};
use glam::Vec2;
use i_overlay::core::fill_rule::FillRule;
use i_overlay::core::overlay::Overlay;
use i_overlay::core::overlay_rule::OverlayRule;
use i_overlay::i_float::int::point::IntPoint;
use spade::{ConstrainedDelaunayTriangulation, Point2, Triangulation as _};

/// Points are snapped to one lattice everywhere, so that regions that are worked out apart still
/// meet exactly.
const LATTICE_PER_M: f32 = 1024.0;

type LatticeRing = Vec<IntPoint>;

/// Any number of polygons with holes, of which none overlaps another.
#[derive(Clone, Default)]
pub struct Region {
    /// Each is an anticlockwise outline, followed by its clockwise holes.
    pieces: Vec<Vec<LatticeRing>>,
}

/// One connected part of a [`Region`].
#[derive(Clone, Debug, Default)]
pub struct RegionPiece {
    pub outline: Polygon,
    /// These run clockwise, so the piece lies to the left of every edge.
    pub holes: Vec<Polygon>,
}

fn snapped(polygon: &Polygon) -> LatticeRing {
    let snap = |vertex: &Vec2| {
        let on_lattice = (*vertex * LATTICE_PER_M).round().as_ivec2();
        IntPoint::new(on_lattice.x, on_lattice.y)
    };
    polygon.vertices.iter().map(snap).collect()
}

fn unsnapped(ring: &LatticeRing) -> Polygon {
    let to_metres = |point: &IntPoint| Vec2::new(point.x as f32, point.y as f32) / LATTICE_PER_M;
    Polygon {
        vertices: ring.iter().map(to_metres).collect(),
    }
}

impl From<&Polygon> for Region {
    fn from(polygon: &Polygon) -> Self {
        Self::union_of([polygon])
    }
}

impl Region {
    /// All that any of some anticlockwise polygons covers.
    pub fn union_of<'a>(polygons: impl IntoIterator<Item = &'a Polygon>) -> Self {
        let rings: Vec<LatticeRing> = polygons.into_iter().map(snapped).collect();
        let mut overlay = Overlay::with_contours(&rings, &[]);
        Self {
            pieces: overlay.overlay(OverlayRule::Subject, FillRule::NonZero),
        }
    }

    pub fn minus(&self, other: &Self) -> Self {
        if other.is_empty() {
            return self.clone();
        }
        self.overlaid(other, OverlayRule::Difference)
    }

    pub fn intersection(&self, other: &Self) -> Self {
        self.overlaid(other, OverlayRule::Intersect)
    }

    fn overlaid(&self, other: &Self, rule: OverlayRule) -> Self {
        let mut overlay = Overlay::with_shapes(&self.pieces, &other.pieces);
        Self {
            pieces: overlay.overlay(rule, FillRule::NonZero),
        }
    }

    pub fn is_empty(&self) -> bool {
        self.pieces.is_empty()
    }

    pub fn pieces(&self) -> impl Iterator<Item = RegionPiece> + '_ {
        self.pieces.iter().map(|rings| RegionPiece {
            outline: unsnapped(&rings[0]),
            holes: rings[1..].iter().map(unsnapped).collect(),
        })
    }

    /// Takes out the pieces for which `should_take` holds.
    pub fn take_pieces(&mut self, mut should_take: impl FnMut(&Polygon) -> bool) -> Self {
        let taken = self
            .pieces
            .extract_if(.., |rings| should_take(&unsnapped(&rings[0])));
        Self {
            pieces: taken.collect(),
        }
    }

    /// The mean width of its widest piece, which is next to nothing for what two polygons share
    /// when they only touch.
    pub fn thickness_m(&self) -> f32 {
        let mean_width_m = |piece: RegionPiece| {
            let perimeter_m: f32 = piece.outline.edges().map(|(a, b)| a.distance(b)).sum();
            2.0 * piece.outline.area() / perimeter_m
        };
        self.pieces().map(mean_width_m).fold(0.0, f32::max)
    }
}

impl RegionPiece {
    /// Its outline, and then its holes.
    pub fn rings(&self) -> impl Iterator<Item = &Polygon> {
        std::iter::once(&self.outline).chain(&self.holes)
    }

    pub fn contains(&self, point: Vec2) -> bool {
        self.outline.contains(point) && !self.holes.iter().any(|hole| hole.contains(point))
    }

    /// Covers it with as few triangles as can be, however thin.
    pub fn triangulate(&self) -> Triangulation {
        let holes: Vec<&Polygon> = self.holes.iter().collect();
        self.outline.triangulate(&holes)
    }

    /// Covers it with well-shaped triangles, as ground that is not level needs, by a constrained
    /// Delaunay triangulation of its own vertices and the `inner_points`.
    pub fn triangulate_evenly(&self, inner_points: &[Vec2]) -> Triangulation {
        let to_point = |point: &Vec2| Point2::new(f64::from(point.x), f64::from(point.y));
        let mut points = Vec::new();
        let mut edges = Vec::new();
        for ring in self.rings() {
            let first = points.len();
            let count = ring.vertices.len();
            points.extend(ring.vertices.iter().map(to_point));
            edges.extend((0..count).map(|index| [first + index, first + (index + 1) % count]));
        }
        points.extend(inner_points.iter().map(to_point));
        // Rounding can make two edges of a sliver cross, and then either may go.
        let Ok(mesh) = ConstrainedDelaunayTriangulation::<Point2<f64>>::try_bulk_load_cdt(
            points,
            edges,
            |_| (),
        ) else {
            return self.triangulate();
        };

        let to_vector = |point: Point2<f64>| Vec2::new(point.x as f32, point.y as f32);
        let vertices: Vec<Vec2> = mesh
            .vertices()
            .map(|vertex| to_vector(vertex.position()))
            .collect();
        let mut triangles = Vec::new();
        for face in mesh.inner_faces() {
            if self.contains(to_vector(face.center())) {
                triangles.push(face.vertices().map(|vertex| vertex.index() as u32));
            }
        }
        Triangulation {
            vertices,
            triangles,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::base::polygon::Rect;

    #[test]
    fn a_frame_is_covered_by_triangles_of_its_own_area() {
        let square =
            |half_m: f32| Rect::from_centre(Vec2::splat(900.0), Vec2::splat(half_m)).to_polygon();
        let frame = Region::from(&square(10.0)).minus(&Region::from(&square(4.0)));
        let piece = frame.pieces().next().unwrap();
        for cover in [
            piece.triangulate(),
            piece.triangulate_evenly(&[Vec2::new(907.0, 900.0)]),
        ] {
            let area = |triangle: &[u32; 3]| {
                let [a, b, c] = triangle.map(|index| cover.vertices[index as usize]);
                (b - a).perp_dot(c - a) / 2.0
            };
            assert_eq!(cover.triangles.iter().map(area).sum::<f32>(), 400.0 - 64.0);
        }
    }
}
