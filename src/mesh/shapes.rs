//! The solids that everything is built from.

use super::builder::Mesh;
use super::paint::Paint;
use crate::base::polygon::Polygon;
use glam::{Vec2, Vec3};
use std::f32::consts::{PI, TAU};

impl Mesh {
    /// A box between two opposite corners.
    pub fn cuboid(&mut self, one: impl Into<Vec3>, other: impl Into<Vec3>, paint: Paint) {
        let one = one.into();
        let other = other.into();
        let min = one.min(other);
        let size = (one - other).abs();
        self.skewed_box(
            min,
            [Vec3::X * size.x, Vec3::Y * size.y, Vec3::Z * size.z],
            paint,
        );
    }

    /// A box from one corner along three right-handed edges.
    fn skewed_box(&mut self, corner: Vec3, edges: [Vec3; 3], paint: Paint) {
        for axis in 0..3 {
            let [u, v, w] = [1, 2, 0].map(|offset| edges[(axis + offset) % 3]);
            self.face(&[corner, corner + v, corner + u + v, corner + u], paint);
            self.face(
                &[
                    corner + w,
                    corner + w + u,
                    corner + w + u + v,
                    corner + w + v,
                ],
                paint,
            );
        }
    }

    /// A bar of rectangular section, with its width level.
    pub fn beam(
        &mut self,
        from: impl Into<Vec3>,
        to: impl Into<Vec3>,
        [width, height]: [f32; 2],
        paint: Paint,
    ) {
        let from = from.into();
        let to = to.into();
        let side = Vec3::Z.cross(to - from).normalize_or(Vec3::Y) * width;
        let up = (to - from).cross(side).normalize() * height;
        self.skewed_box(from - (side + up) / 2.0, [to - from, side, up], paint);
    }

    /// A round bar without ends, whose radius changes evenly.
    pub fn tube(
        &mut self,
        from: impl Into<Vec3>,
        to: impl Into<Vec3>,
        radii: [f32; 2],
        sides: u32,
        paint: Paint,
    ) {
        let from = from.into();
        let to = to.into();
        self.lathe_about(
            from,
            (to - from).normalize(),
            &[[radii[0], 0.0], [radii[1], from.distance(to)]],
            sides,
            paint,
        );
    }

    /// Turns a profile of [radius, height] about the upright through `base`.
    pub fn lathe(&mut self, base: impl Into<Vec3>, profile: &[[f32; 2]], sides: u32, paint: Paint) {
        self.lathe_about(base.into(), Vec3::Z, profile, sides, paint);
    }

    /// Smooth around the unit vector `axis`, and creased at each point of the profile.
    pub fn lathe_about(
        &mut self,
        base: Vec3,
        axis: Vec3,
        profile: &[[f32; 2]],
        sides: u32,
        paint: Paint,
    ) {
        let across = axis.any_orthonormal_vector();
        for piece in profile.windows(2) {
            let outward = -(Vec2::from(piece[1]) - Vec2::from(piece[0]))
                .normalize()
                .perp();
            let first = self.positions.len() as u32;
            for &[radius, height] in piece {
                for side in 0..=sides {
                    let turn = Vec2::from_angle(TAU * (side % sides) as f32 / sides as f32);
                    let spoke = across * turn.x + axis.cross(across) * turn.y;
                    let normal = spoke * outward.x + axis * outward.y;
                    self.vertex(
                        base + spoke * radius + axis * height,
                        normal,
                        paint,
                        self.pen.data,
                    );
                }
            }
            self.join_rows(first, sides + 1, |_, _| true);
        }
    }

    pub fn ellipsoid(
        &mut self,
        centre: impl Into<Vec3>,
        radii: impl Into<Vec3>,
        sides: u32,
        paint: Paint,
    ) {
        let centre = centre.into();
        let radii = radii.into();
        let rows = sides.div_ceil(2);
        let first = self.positions.len() as u32;
        for row in 0..=rows {
            let latitude = Vec2::from_angle(PI * (row as f32 / rows as f32 - 0.5));
            let reach = if row % rows == 0 { 0.0 } else { latitude.x };
            for side in 0..=sides {
                let unit = (Vec2::from_angle(TAU * (side % sides) as f32 / sides as f32) * reach)
                    .extend(latitude.y);
                self.vertex(
                    centre + unit * radii,
                    (unit / radii).normalize(),
                    paint,
                    self.pen.data,
                );
            }
        }
        self.join_rows(first, sides + 1, |_, _| true);
    }

    /// A smooth skin over closed rings of equal length, each anticlockwise about the way to the next.
    /// `paint` is asked for each cell, by ring and by place in the ring.
    pub fn loft(&mut self, rings: &[Vec<Vec3>], paint: impl Fn(usize, usize) -> Paint) {
        let count = rings[0].len();
        let normal = |ring: usize, place: usize| {
            let here = rings[ring][place];
            // A wide panel outweighs the narrow bevel beside it, and so stays flat.
            let towards = |point: Vec3| (point - here).clamp_length_max(0.5);
            let around = towards(rings[ring][(place + 1) % count])
                - towards(rings[ring][(place + count - 1) % count]);
            let along = towards(rings[(ring + 1).min(rings.len() - 1)][place])
                - towards(rings[ring.saturating_sub(1)][place]);
            around.cross(along).normalize_or(Vec3::Z)
        };
        for ring in 0..rings.len() - 1 {
            for place in 0..count {
                let next = (place + 1) % count;
                let cell = [
                    (ring, place),
                    (ring, next),
                    (ring + 1, next),
                    (ring + 1, place),
                ];
                let corners = cell.map(|(r, p)| {
                    self.vertex(rings[r][p], normal(r, p), paint(ring, place), self.pen.data)
                });
                self.quad(corners);
            }
        }
    }

    /// The faces between two outlines with matching corners, each at its height.
    pub fn band(
        &mut self,
        (lower, bottom): (&Polygon, f32),
        (upper, top): (&Polygon, f32),
        paint: Paint,
    ) {
        for ((a, b), (c, d)) in lower.edges().zip(upper.edges()) {
            self.face(
                &[
                    a.extend(bottom),
                    b.extend(bottom),
                    d.extend(top),
                    c.extend(top),
                ],
                paint,
            );
        }
    }

    /// Runs a profile of [distance outwards, height] around an outline, as for a cornice.
    pub fn moulding(&mut self, outline: &Polygon, profile: &[[f32; 2]], paint: Paint) {
        let rings: Vec<(Polygon, f32)> = profile
            .iter()
            .map(|&[out, z]| (outline.mitred(-out), z))
            .collect();
        for pair in rings.windows(2) {
            self.band((&pair[0].0, pair[0].1), (&pair[1].0, pair[1].1), paint);
        }
    }

    /// The sides and top of an outline.
    pub fn prism(&mut self, outline: &Polygon, [bottom, top]: [f32; 2], sides: Paint, lid: Paint) {
        self.band((outline, bottom), (outline, top), sides);
        self.lid(outline, top, lid);
    }

    /// A level face that looks up.
    pub fn lid(&mut self, outline: &Polygon, level: f32, paint: Paint) {
        if !outline.is_convex() {
            return self.sheet(outline, &[], level, paint);
        }
        self.face(
            &outline
                .0
                .iter()
                .map(|point| point.extend(level))
                .collect::<Vec<Vec3>>(),
            paint,
        );
    }

    /// A level face of any shape, less holes.
    pub fn sheet(&mut self, outline: &Polygon, holes: &[&Polygon], level: f32, paint: Paint) {
        let (points, triangles) = outline.triangulate(holes);
        let first = self.positions.len() as u32;
        for point in points {
            self.vertex(point.extend(level), Vec3::Z, paint, self.pen.data);
        }
        self.indices
            .extend(triangles.iter().flatten().map(|index| first + index));
    }
}
