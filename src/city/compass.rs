//! Poses in the grid frame, and conversions between that frame and true east and north.

use crate::base::math::{atan2, cos, sin};
use glam::{Vec2, Vec3};
use serde::Serialize;

#[derive(Clone, Copy, Debug)]
pub struct Compass {
    /// Heading of the grid's y axis, in degrees clockwise from true north.
    rotation_deg: f32,
}

/// A position and a direction of view in the grid frame.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Pose {
    pub position: Vec3,
    /// Radians anticlockwise from the x axis.
    pub yaw: f32,
    /// Radians above the horizon.
    pub pitch: f32,
}

impl Compass {
    pub fn new(rotation_deg: f32) -> Self {
        Self { rotation_deg }
    }

    /// Converts a point or a direction from the grid frame to east (x) and north (y).
    pub fn to_east_north(self, grid: Vec2) -> Vec2 {
        Vec2::from_angle(-self.rotation_deg.to_radians()).rotate(grid)
    }

    /// Converts a point or a direction from east (x) and north (y) to the grid frame.
    pub fn to_grid(self, east_north: Vec2) -> Vec2 {
        Vec2::from_angle(self.rotation_deg.to_radians()).rotate(east_north)
    }

    /// Converts degrees clockwise from true north to radians anticlockwise from the grid's x axis.
    pub fn yaw_from_heading(self, heading_deg: f32) -> f32 {
        (90.0 + self.rotation_deg - heading_deg).to_radians()
    }

    /// Converts radians anticlockwise from the grid's x axis to degrees clockwise from true north,
    /// from 0 to 360.
    pub fn heading_deg_from_yaw(self, yaw: f32) -> f32 {
        (90.0 + self.rotation_deg - yaw.to_degrees()).rem_euclid(360.0)
    }
}

impl Pose {
    /// The level unit vector to the right of the direction of view.
    pub fn right(&self) -> Vec3 {
        -Vec2::from_angle(self.yaw).perp().extend(0.0)
    }

    pub fn looking_at(position: Vec3, target: Vec3) -> Self {
        let offset = target - position;
        Self {
            position,
            yaw: atan2(offset.y, offset.x),
            pitch: atan2(offset.z, offset.truncate().length()),
        }
    }

    /// The unit vector along the direction of view.
    pub fn forward(&self) -> Vec3 {
        (Vec2::from_angle(self.yaw) * cos(self.pitch)).extend(sin(self.pitch))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_avenues_point_clockwise_of_north() {
        let compass = Compass::new(30.0);
        assert!(
            compass
                .to_east_north(Vec2::Y)
                .abs_diff_eq(Vec2::new(0.5, 0.866_025), 1e-5)
        );
        assert!(
            compass
                .to_grid(Vec2::new(0.5, 0.866_025))
                .abs_diff_eq(Vec2::Y, 1e-5)
        );
        assert!(
            compass
                .to_east_north(Vec2::from_angle(compass.yaw_from_heading(90.0)))
                .abs_diff_eq(Vec2::X, 1e-5)
        );
        assert!((compass.heading_deg_from_yaw(0.0) - 120.0).abs() < 1e-4);
    }
}
