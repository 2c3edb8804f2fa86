//! Boxes and ellipsoids that stand in for things when rays are cast.

use glam::{Vec2, Vec3};

/// Nothing narrower than this hides much from a few metres away.
const MAX_POLE_WIDTH_M: f32 = 0.7;

/// An upright box or ellipsoid, which may be turned about the vertical.
#[derive(Clone, Copy, Debug)]
pub struct BoundingVolume {
    /// The middle of its underside.
    pub base: Vec3,
    /// The unit vector along its length.
    pub facing: Vec2,
    /// Length, width and height.
    pub size: Vec3,
    pub shape: VolumeShape,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum VolumeShape {
    Box,
    Ellipsoid,
}

impl BoundingVolume {
    /// A box that stands on `base`, with its length along the unit vector `facing`.
    pub fn upright_box(base: Vec3, facing: Vec2, size: Vec3) -> Self {
        Self {
            base,
            facing,
            size,
            shape: VolumeShape::Box,
        }
    }

    /// Whether it is too thin to hide much.
    pub fn is_pole(&self) -> bool {
        self.size.truncate().max_element() < MAX_POLE_WIDTH_M
    }

    /// Converts a vector to the frame in which the volume, grown by a margin, runs from -1 to 1
    /// along each axis.
    fn to_unit_space(self, vector: Vec3, margin_m: f32) -> Vec3 {
        let horizontal = vector.truncate();
        let along = self.facing.dot(horizontal);
        let left = self.facing.perp_dot(horizontal);
        let half_size = self.size / 2.0 + margin_m;
        Vec3::new(along, left, vector.z) / half_size
    }

    fn centre(&self) -> Vec3 {
        self.base + Vec3::Z * self.size.z / 2.0
    }

    /// Whether a point is inside the volume, once that is grown by `margin_m`.
    pub fn contains(&self, point: Vec3, margin_m: f32) -> bool {
        let local = self.to_unit_space(point - self.centre(), margin_m);
        match self.shape {
            VolumeShape::Box => local.abs().max_element() < 1.0,
            VolumeShape::Ellipsoid => local.length_squared() < 1.0,
        }
    }

    /// The distance at which a ray comes within `margin_m` of the volume. A ray that starts within
    /// the margin runs on to the volume itself, and one that starts inside never enters.
    pub fn ray_entry_m(&self, origin: Vec3, direction: Vec3, margin_m: f32) -> Option<f32> {
        let margin_m = if self.contains(origin, margin_m) {
            0.0
        } else {
            margin_m
        };
        let local_origin = self.to_unit_space(origin - self.centre(), margin_m);
        let local_direction = self.to_unit_space(direction, margin_m);
        let entry_m = match self.shape {
            VolumeShape::Box => intersect_unit_cube(local_origin, local_direction),
            VolumeShape::Ellipsoid => intersect_unit_sphere(local_origin, local_direction),
        };
        entry_m.filter(|&entry_m| entry_m >= 0.0)
    }
}

/// The t at which the line `origin + t * direction` enters the cube from -1 to 1, by the slab
/// method.
fn intersect_unit_cube(origin: Vec3, direction: Vec3) -> Option<f32> {
    // A line that is parallel to a slab is tilted by a hair, so that no NaN can arise.
    let direction = Vec3::select(direction.cmpeq(Vec3::ZERO), Vec3::splat(1e-12), direction);
    let to_low_faces = (Vec3::NEG_ONE - origin) / direction;
    let to_high_faces = (Vec3::ONE - origin) / direction;
    let entry = to_low_faces.min(to_high_faces).max_element();
    let exit = to_low_faces.max(to_high_faces).min_element();
    (entry <= exit).then_some(entry)
}

/// The t at which the line `origin + t * direction` enters the sphere of radius 1.
fn intersect_unit_sphere(origin: Vec3, direction: Vec3) -> Option<f32> {
    let nearest_t = -origin.dot(direction) / direction.length_squared();
    let half_chord_squared = 1.0 - (origin + direction * nearest_t).length_squared();
    (half_chord_squared >= 0.0)
        .then(|| nearest_t - (half_chord_squared / direction.length_squared()).sqrt())
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_ray_enters_a_turned_box_and_an_ellipsoid_where_geometry_says() {
        let cuboid = BoundingVolume::upright_box(
            Vec3::new(10.0, 0.0, 0.0),
            Vec2::Y,
            Vec3::new(8.0, 2.0, 4.0),
        );
        let ellipsoid = BoundingVolume {
            shape: VolumeShape::Ellipsoid,
            ..cuboid
        };
        let origin = Vec3::new(0.0, 3.2, 2.0);
        let assert_near = |entry_m: Option<f32>, expected_m: f32| {
            assert!((entry_m.unwrap() - expected_m).abs() < 1e-4, "{entry_m:?}");
        };
        assert_near(cuboid.ray_entry_m(origin, Vec3::X, 0.0), 9.0);
        assert_near(cuboid.ray_entry_m(origin, Vec3::X, 0.5), 8.5);
        assert_near(cuboid.ray_entry_m(origin.with_x(8.8), Vec3::X, 0.5), 0.2);
        assert_near(ellipsoid.ray_entry_m(origin, Vec3::X, 0.0), 9.4);
        assert_eq!(cuboid.ray_entry_m(origin, Vec3::NEG_X, 0.0), None);
        assert_eq!(cuboid.ray_entry_m(origin.with_z(4.1), Vec3::X, 0.0), None);
    }
}
