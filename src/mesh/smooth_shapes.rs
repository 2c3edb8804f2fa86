//! Solids without sharp edges, for what is seen from arm's length, and the bending of any solid.

use super::builder::{Mesh, NORMAL_SCALE};
use super::paint::Paint;
use super::shapes::Sides;
use glam::{Mat3, Vec2, Vec3};
use std::f32::consts::{FRAC_PI_2, TAU};

/// A point on the middle line of a sweep, and the radius there.
pub type Knot = (Vec3, f32);

impl Mesh {
    /// Adds an axis-aligned box whose edges and corners are rounded to a radius.
    pub fn add_rounded_box(
        &mut self,
        centre: impl Into<Vec3>,
        half_size_m: impl Into<Vec3>,
        radius_m: f32,
        paint: Paint,
    ) {
        const STEPS: u32 = 3;
        let centre = centre.into();
        let core = (half_size_m.into() - radius_m).max(Vec3::splat(1e-4));
        // Each is a direction on a quarter circle, and the corner of the core that it is about.
        let quarter = |quadrant: i32| {
            let at = move |share: f32| Vec2::from_angle(FRAC_PI_2 * (quadrant as f32 + share));
            (0..=STEPS).map(move |step| (at(step as f32 / STEPS as f32), at(0.5).signum()))
        };
        let round: Vec<(Vec2, Vec2)> = (0..4).flat_map(quarter).chain(quarter(0).take(1)).collect();
        let pole = |z: f32| [(Vec2::Y * z, Vec2::Y * z)];
        let upwards = pole(-1.0)
            .into_iter()
            .chain(quarter(-1))
            .chain(quarter(0))
            .chain(pole(1.0));
        let first = self.next_vertex();
        for (latitude, storey) in upwards {
            // A pole's cosine is not quite 0.
            let spread = latitude.x * f32::from(latitude.x > 1e-3);
            for &(longitude, corner) in &round {
                let normal = (longitude * spread).extend(latitude.y);
                let on_core = (corner * storey.x).extend(storey.y) * core;
                self.add_vertex(
                    centre + on_core + normal * radius_m,
                    normal,
                    paint,
                    self.pen.data,
                );
            }
        }
        self.triangulate_grid(first, round.len() as u32);
    }

    /// Adds a smooth tube with open ends along a line that bends gently.
    pub fn add_sweep(&mut self, knots: &[Knot], sides: impl Into<Sides>, paint: Paint) {
        let Sides(sides) = sides.into();
        let last = knots.len() - 1;
        let mut across = (knots[1].0 - knots[0].0).any_orthogonal_vector();
        let first = self.next_vertex();
        for (index, &(centre, radius_m)) in knots.iter().enumerate() {
            let (before, after) = (knots[index.saturating_sub(1)], knots[last.min(index + 1)]);
            let (along, length_m) = (after.0 - before.0).normalize_and_length();
            let taper = (before.1 - after.1) / length_m;
            // Each ring is turned as little as it can be from the one before.
            across = across.reject_from_normalized(along).normalize();
            for side in 0..=sides {
                let on_circle = Vec2::from_angle(TAU * (side % sides) as f32 / sides as f32);
                let radial = across * on_circle.x + along.cross(across) * on_circle.y;
                let normal = (radial + along * taper).normalize();
                self.add_vertex(centre + radial * radius_m, normal, paint, self.pen.data);
            }
        }
        self.triangulate_grid(first, sides + 1);
    }

    /// Returns a vertex's normal, at the length that it is stored with.
    fn normal(&self, vertex: usize) -> Vec3 {
        Vec3::from_slice(&self.normals[vertex].map(f32::from))
    }

    /// The normal may be of any length.
    pub fn set_normal(&mut self, vertex: usize, normal: Vec3) {
        let packed = (normal.normalize() * NORMAL_SCALE).round().as_i8vec3();
        self.normals[vertex][..3].copy_from_slice(&packed.to_array());
    }

    /// Removes the slivers that bending has turned against their normals.
    pub fn drop_folded_triangles(&mut self) {
        let is_sound = |triangle: &&[u32]| {
            let [a, b, c] = [0, 1, 2].map(|corner| self.vertex_position(triangle[corner]));
            let normal: Vec3 = triangle
                .iter()
                .map(|&vertex| self.normal(vertex as usize))
                .sum();
            (b - a).cross(c - a).dot(normal) > 0.0
        };
        self.indices = self
            .indices
            .chunks_exact(3)
            .filter(is_sound)
            .flatten()
            .copied()
            .collect();
    }

    /// Moves the vertices from `first_vertex` on through a smooth warp, and turns their normals
    /// with the surface.
    pub fn bend(&mut self, first_vertex: usize, warp: impl Fn(Vec3) -> Vec3) {
        const STEP_M: f32 = 0.01;
        for vertex in first_vertex..self.positions.len() {
            let point = Vec3::from(self.positions[vertex]);
            let [x, y, z] =
                Vec3::AXES.map(|axis| warp(point + axis * STEP_M) - warp(point - axis * STEP_M));
            let cofactors = Mat3::from_cols(y.cross(z), z.cross(x), x.cross(y));
            self.set_normal(vertex, cofactors * self.normal(vertex));
            self.positions[vertex] = warp(point).into();
        }
    }
}
