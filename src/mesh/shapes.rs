//! The solids that everything is built from. Each is given in the mesh's current local frame.

use super::builder::Mesh;
use super::paint::Paint;
use crate::base::polygon::Polygon;
use glam::{Vec2, Vec3};
use std::f32::consts::{PI, TAU};
use std::ops::Range;

/// The rectangular cross-section of a beam. The width is horizontal.
#[derive(Clone, Copy)]
pub struct BeamSection {
    width_m: f32,
    height_m: f32,
}

impl BeamSection {
    pub const fn new(width_m: f32, height_m: f32) -> Self {
        Self { width_m, height_m }
    }

    pub const fn square(side_m: f32) -> Self {
        Self::new(side_m, side_m)
    }
}

/// The number of facets around a round shape.
#[derive(Clone, Copy)]
pub struct Sides(pub u32);

impl From<u32> for Sides {
    fn from(count: u32) -> Self {
        Self(count)
    }
}

impl Mesh {
    /// Adds an axis-aligned box between any two opposite corners.
    pub fn add_box(&mut self, one: impl Into<Vec3>, other: impl Into<Vec3>, paint: Paint) {
        let one = one.into();
        let other = other.into();
        let size = (one - other).abs();
        let edges = [Vec3::X * size.x, Vec3::Y * size.y, Vec3::Z * size.z];
        self.add_parallelepiped(one.min(other), edges, paint);
    }

    /// Adds the box that three right-handed edges span from one corner.
    fn add_parallelepiped(&mut self, corner: Vec3, edges: [Vec3; 3], paint: Paint) {
        for axis in 0..3 {
            let u = edges[(axis + 1) % 3];
            let v = edges[(axis + 2) % 3];
            let far = corner + edges[axis];
            self.add_face(&[corner, corner + v, corner + u + v, corner + u], paint);
            self.add_face(&[far, far + u, far + u + v, far + v], paint);
        }
    }

    /// Adds a bar of rectangular section whose centre line runs between two points.
    pub fn add_beam(
        &mut self,
        from: impl Into<Vec3>,
        to: impl Into<Vec3>,
        section: BeamSection,
        paint: Paint,
    ) {
        let from = from.into();
        let along = to.into() - from;
        let side = Vec3::Z.cross(along).normalize_or(Vec3::Y) * section.width_m;
        let up = along.cross(side).normalize() * section.height_m;
        self.add_parallelepiped(from - (side + up) / 2.0, [along, side, up], paint);
    }

    /// Adds a cylinder with open ends between two points.
    pub fn add_tube(
        &mut self,
        from: impl Into<Vec3>,
        to: impl Into<Vec3>,
        radius_m: f32,
        sides: impl Into<Sides>,
        paint: Paint,
    ) {
        self.add_tapered_tube(from, to, [radius_m; 2], sides, paint);
    }

    /// Adds a tube with open ends, whose radius changes evenly from one end to the other.
    pub fn add_tapered_tube(
        &mut self,
        from: impl Into<Vec3>,
        to: impl Into<Vec3>,
        [from_radius_m, to_radius_m]: [f32; 2],
        sides: impl Into<Sides>,
        paint: Paint,
    ) {
        let from = from.into();
        let to = to.into();
        let profile = [[from_radius_m, 0.0], [to_radius_m, from.distance(to)]];
        self.add_lathe_about(from, (to - from).normalize(), &profile, sides, paint);
    }

    /// Adds a surface of revolution: a profile of `[radius, height]` points, turned about the
    /// vertical through `base`.
    pub fn add_lathe(
        &mut self,
        base: impl Into<Vec3>,
        profile: &[[f32; 2]],
        sides: impl Into<Sides>,
        paint: Paint,
    ) {
        self.add_lathe_about(base.into(), Vec3::Z, profile, sides, paint);
    }

    /// Adds a surface of revolution about the unit vector `axis` through `base`. It is smooth
    /// around the axis, and creased at each `[radius, height]` point of the profile.
    pub fn add_lathe_about(
        &mut self,
        base: Vec3,
        axis: Vec3,
        profile: &[[f32; 2]],
        sides: impl Into<Sides>,
        paint: Paint,
    ) {
        let Sides(sides) = sides.into();
        let across = axis.any_orthonormal_vector();
        for segment in profile.windows(2) {
            let tangent = (Vec2::from(segment[1]) - Vec2::from(segment[0])).normalize();
            let profile_normal = -tangent.perp();
            let first = self.next_vertex();
            for &[radius, height] in segment {
                for side in 0..=sides {
                    let on_circle = unit_circle_point(side, sides);
                    let radial = across * on_circle.x + axis.cross(across) * on_circle.y;
                    let position = base + radial * radius + axis * height;
                    let normal = radial * profile_normal.x + axis * profile_normal.y;
                    self.add_vertex(position, normal, paint, self.pen.data);
                }
            }
            self.triangulate_grid(first, sides + 1);
        }
    }

    pub fn add_sphere(
        &mut self,
        centre: impl Into<Vec3>,
        radius_m: f32,
        sides: impl Into<Sides>,
        paint: Paint,
    ) {
        self.add_ellipsoid(centre, Vec3::splat(radius_m), sides, paint);
    }

    /// Adds an axis-aligned ellipsoid, with `sides` facets around it and half as many from pole to
    /// pole.
    pub fn add_ellipsoid(
        &mut self,
        centre: impl Into<Vec3>,
        radii: impl Into<Vec3>,
        sides: impl Into<Sides>,
        paint: Paint,
    ) {
        let centre = centre.into();
        let radii = radii.into();
        let Sides(sides) = sides.into();
        let rows = sides.div_ceil(2);
        let first = self.next_vertex();
        for row in 0..=rows {
            let latitude = Vec2::from_angle(PI * (row as f32 / rows as f32 - 0.5));
            let is_pole = row % rows == 0;
            let ring_radius = if is_pole { 0.0 } else { latitude.x };
            for side in 0..=sides {
                let on_sphere = (unit_circle_point(side, sides) * ring_radius).extend(latitude.y);
                let normal = (on_sphere / radii).normalize();
                self.add_vertex(centre + on_sphere * radii, normal, paint, self.pen.data);
            }
        }
        self.triangulate_grid(first, sides + 1);
    }

    /// Adds a smooth skin over closed rings with equal numbers of points, each anticlockwise about
    /// the direction to the next. `paint_at` gives each quad's paint, from the index of its ring
    /// and that of its first point in the ring.
    pub fn add_loft(&mut self, rings: &[Vec<Vec3>], paint_at: impl Fn(usize, usize) -> Paint) {
        let ring_length = rings[0].len();
        for ring in 0..rings.len() - 1 {
            for point in 0..ring_length {
                let next = (point + 1) % ring_length;
                let paint = paint_at(ring, point);
                let cell = [
                    (ring, point),
                    (ring, next),
                    (ring + 1, next),
                    (ring + 1, point),
                ];
                let corners = cell.map(|(ring, point)| rings[ring][point]);
                let normals = cell.map(|(ring, point)| loft_normal(rings, ring, point));
                self.add_smooth_quad(corners, normals, paint);
            }
        }
    }

    /// Adds a quad with smooth normals, or two flat triangles where it folds too sharply for them.
    fn add_smooth_quad(&mut self, corners: [Vec3; 4], normals: [Vec3; 4], paint: Paint) {
        const TRIANGLES: [[usize; 3]; 2] = [[0, 1, 2], [0, 2, 3]];
        const MIN_COSINE: f32 = 0.05;
        let is_folded = TRIANGLES.iter().any(|&[a, b, c]| {
            let facing = (corners[b] - corners[a])
                .cross(corners[c] - corners[a])
                .try_normalize();
            facing.is_some_and(|facing| {
                facing.dot(normals[a] + normals[b] + normals[c]) < 3.0 * MIN_COSINE
            })
        });
        if is_folded {
            for triangle in TRIANGLES {
                self.add_face(&triangle.map(|corner| corners[corner]), paint);
            }
        } else {
            let vertices = [0, 1, 2, 3].map(|corner| {
                self.add_vertex(corners[corner], normals[corner], paint, self.pen.data)
            });
            self.add_quad(vertices);
        }
    }

    /// Adds the quads between two outlines with matching corners: `lower` at the start of
    /// `heights`, and `upper` at its end.
    pub fn add_band(
        &mut self,
        lower: &Polygon,
        upper: &Polygon,
        heights: Range<f32>,
        paint: Paint,
    ) {
        for ((lower_from, lower_to), (upper_from, upper_to)) in lower.edges().zip(upper.edges()) {
            let corners = [
                lower_from.extend(heights.start),
                lower_to.extend(heights.start),
                upper_to.extend(heights.end),
                upper_from.extend(heights.end),
            ];
            self.add_face(&corners, paint);
        }
    }

    /// Sweeps a profile of `[distance outwards, height]` points around an outline, as for a
    /// cornice.
    pub fn add_moulding(&mut self, outline: &Polygon, profile: &[[f32; 2]], paint: Paint) {
        let rings: Vec<(Polygon, f32)> = profile
            .iter()
            .map(|&[out_m, z]| (outline.mitred_offset(-out_m), z))
            .collect();
        for ((lower, lower_z), (upper, upper_z)) in rings.iter().zip(rings.iter().skip(1)) {
            self.add_band(lower, upper, *lower_z..*upper_z, paint);
        }
    }

    /// Extrudes an outline upwards between two heights. It has sides and a top, but no underside.
    pub fn add_prism(
        &mut self,
        outline: &Polygon,
        heights: Range<f32>,
        side_paint: Paint,
        top_paint: Paint,
    ) {
        self.add_band(outline, outline, heights.clone(), side_paint);
        self.add_horizontal_face(outline, heights.end, top_paint);
    }

    /// Adds a horizontal face of any shape at height `z`, facing up.
    pub fn add_horizontal_face(&mut self, outline: &Polygon, z: f32, paint: Paint) {
        if outline.is_convex() {
            let corners: Vec<Vec3> = outline
                .vertices
                .iter()
                .map(|point| point.extend(z))
                .collect();
            self.add_face(&corners, paint);
        } else {
            self.add_horizontal_face_with_holes(outline, &[], z, paint);
        }
    }

    /// Triangulates an outline less its holes, and adds it at height `z`, facing up.
    pub fn add_horizontal_face_with_holes(
        &mut self,
        outline: &Polygon,
        holes: &[&Polygon],
        z: f32,
        paint: Paint,
    ) {
        let triangulation = outline.triangulate(holes);
        let first = self.next_vertex();
        for point in triangulation.vertices {
            self.add_vertex(point.extend(z), Vec3::Z, paint, self.pen.data);
        }
        self.indices.extend(
            triangulation
                .triangles
                .iter()
                .flatten()
                .map(|index| first + index),
        );
    }
}

/// Returns the point `step / steps` of the way round the unit circle. A whole turn gives exactly
/// the first point again, so that a seam closes.
fn unit_circle_point(step: u32, steps: u32) -> Vec2 {
    Vec2::from_angle(TAU * (step % steps) as f32 / steps as f32)
}

/// Returns the smooth normal at one point of one of a loft's rings, from its four neighbours.
fn loft_normal(rings: &[Vec<Vec3>], ring: usize, point: usize) -> Vec3 {
    const MAX_WEIGHT_M: f32 = 0.5;
    let ring_length = rings[0].len();
    let here = rings[ring][point];
    // A wide panel outweighs the narrow bevel beside it, and so stays flat.
    let towards = |neighbour: Vec3| (neighbour - here).clamp_length_max(MAX_WEIGHT_M);
    let next_point = rings[ring][(point + 1) % ring_length];
    let previous_point = rings[ring][(point + ring_length - 1) % ring_length];
    let on_next_ring = rings[(ring + 1).min(rings.len() - 1)][point];
    let on_previous_ring = rings[ring.saturating_sub(1)][point];
    let around = towards(next_point) - towards(previous_point);
    let along = towards(on_next_ring) - towards(on_previous_ring);
    around.cross(along).normalize_or(Vec3::Z)
}
