//! Boxes and ellipsoids that stand in for things, for lines of sight.

use glam::{Vec2, Vec3};

/// Nothing narrower than this hides much from a few metres away.
const POLE_WIDTH_M: f32 = 0.7;

#[derive(Clone, Copy, Debug)]
pub struct Solid {
    /// The middle of its underside.
    pub base: Vec3,
    /// The unit vector along its length.
    pub facing: Vec2,
    /// Length, width and height.
    pub size: Vec3,
    pub shape: Shape,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Shape {
    Box,
    Ellipsoid,
}

impl Solid {
    pub fn standing(base: Vec3, facing: Vec2, size: Vec3) -> Self {
        Self {
            base,
            facing,
            size,
            shape: Shape::Box,
        }
    }

    pub fn is_pole(&self) -> bool {
        self.size.truncate().max_element() < POLE_WIDTH_M
    }

    /// A vector in the frame in which the solid, grown by a margin, runs from -1 to 1 along each axis.
    fn unit_frame(&self, vector: Vec3, margin_m: f32) -> Vec3 {
        let flat = vector.truncate();
        Vec3::new(self.facing.dot(flat), self.facing.perp_dot(flat), vector.z)
            / (self.size / 2.0 + margin_m)
    }

    fn centre(&self) -> Vec3 {
        self.base + Vec3::Z * self.size.z / 2.0
    }

    pub fn contains(&self, point: Vec3, margin_m: f32) -> bool {
        let local = self.unit_frame(point - self.centre(), margin_m);
        match self.shape {
            Shape::Box => local.abs().max_element() < 1.0,
            Shape::Ellipsoid => local.length_squared() < 1.0,
        }
    }

    /// How far along a ray it comes within `margin_m`. A ray that starts within the margin runs on to the solid itself,
    /// and one that starts inside never enters.
    pub fn entry_m(&self, from: Vec3, direction: Vec3, margin_m: f32) -> Option<f32> {
        let margin_m = if self.contains(from, margin_m) {
            0.0
        } else {
            margin_m
        };
        let origin = self.unit_frame(from - self.centre(), margin_m);
        let step = self.unit_frame(direction, margin_m);
        let entry_m = match self.shape {
            Shape::Box => enter_unit_cube(origin, step),
            Shape::Ellipsoid => enter_unit_sphere(origin, step),
        };
        entry_m.filter(|&entry_m| entry_m >= 0.0)
    }
}

/// By the slab method.
fn enter_unit_cube(origin: Vec3, step: Vec3) -> Option<f32> {
    // A ray that is parallel to a slab is tilted by a hair, so that no NaN can arise.
    let step = Vec3::select(step.cmpeq(Vec3::ZERO), Vec3::splat(1e-12), step);
    let low = (Vec3::NEG_ONE - origin) / step;
    let high = (Vec3::ONE - origin) / step;
    let entry = low.min(high).max_element();
    let exit = low.max(high).min_element();
    (entry <= exit).then_some(entry)
}

fn enter_unit_sphere(origin: Vec3, step: Vec3) -> Option<f32> {
    let nearest = -origin.dot(step) / step.length_squared();
    let depth_squared = 1.0 - (origin + step * nearest).length_squared();
    (depth_squared >= 0.0).then(|| nearest - (depth_squared / step.length_squared()).sqrt())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ray_enters_a_turned_box_and_an_ellipsoid_where_geometry_says() {
        let block = Solid::standing(Vec3::new(10.0, 0.0, 0.0), Vec2::Y, Vec3::new(8.0, 2.0, 4.0));
        let from = Vec3::new(0.0, 3.2, 2.0);
        let is_near =
            |entry_m: Option<f32>, expected_m: f32| (entry_m.unwrap() - expected_m).abs() < 1e-4;
        assert!(is_near(block.entry_m(from, Vec3::X, 0.0), 9.0));
        assert!(is_near(block.entry_m(from, Vec3::X, 0.5), 8.5));
        assert!(is_near(block.entry_m(from.with_x(8.8), Vec3::X, 0.5), 0.2));
        assert!(is_near(
            Solid {
                shape: Shape::Ellipsoid,
                ..block
            }
            .entry_m(from, Vec3::X, 0.0),
            9.4
        ));
        assert_eq!(block.entry_m(from, Vec3::NEG_X, 0.0), None);
        assert_eq!(block.entry_m(from.with_z(4.1), Vec3::X, 0.0), None);
    }
}
