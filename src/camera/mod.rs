//! Cameras, and the rigs that move them. A camera never changes the world.

mod chase;
mod flight;
mod framing;
mod rig;
#[cfg(test)]
mod tests;

pub use flight::Flight;
pub use rig::{Mode, Rig, SPAN_RANGE_M, STEEPEST_PITCH, ZOOM_A_STEP};

use crate::base::math::tan;
use crate::city::{City, Pose};
use glam::{Mat3, Mat4, Vec2, Vec3};
use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, FRAC_PI_6};

/// Beyond the mainland's edge.
const FAR_M: f32 = 600_000.0;
/// Higher than any building.
const SKYLINE_CEILING_M: f32 = 2500.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lens {
    /// `fov` is the vertical angle in radians.
    Perspective { fov: f32, near_m: f32 },
    /// `span_m` is the picture's width. The pose's position is then the middle of the view, and
    /// what lies behind it is seen too.
    Parallel { span_m: f32 },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub pose: Pose,
    pub lens: Lens,
}

impl Camera {
    /// The near plane is as far out as the surroundings allow, which spares the depth buffer's
    /// precision for the distance. `limit_m` is how near the player's own vehicle comes.
    pub fn perspective(city: &City, pose: Pose, fov: f32, limit_m: f32) -> Self {
        let above = |radius_m: f32| {
            (pose.position.z - city.skyline_height(pose.position.truncate(), radius_m) - 25.0)
                .min(radius_m)
        };
        let clearance_m = [10.0, 40.0, 150.0]
            .map(above)
            .into_iter()
            .fold(0.0, f32::max)
            .min(limit_m);
        Self {
            pose,
            lens: Lens::Perspective {
                fov,
                near_m: (clearance_m * 0.3).max(0.15),
            },
        }
    }

    /// The 2:1 view: 30° down, and 45° off the street grid plus `azimuth` quarter turns.
    pub fn iso(focus: Vec3, azimuth: u8, span_m: f32) -> Self {
        let yaw = FRAC_PI_2 + FRAC_PI_4 - FRAC_PI_2 * f32::from(azimuth);
        Self {
            pose: Pose {
                position: focus,
                yaw,
                pitch: -FRAC_PI_6,
            },
            lens: Lens::Parallel { span_m },
        }
    }

    /// The unit vectors to the right, up and backwards, as columns.
    pub fn axes(&self) -> Mat3 {
        let forward = self.pose.forward();
        let right = -Vec2::from_angle(self.pose.yaw).perp().extend(0.0);
        Mat3::from_cols(right, right.cross(forward), -forward)
    }

    /// From offsets from the camera's position to clip space, for a picture `aspect` times as wide as high.
    pub fn projection(&self, aspect: f32) -> Mat4 {
        let lens = match self.lens {
            Lens::Perspective { fov, near_m } => {
                glam::camera::rh::proj::opengl::perspective(fov, aspect, near_m, FAR_M)
            }
            Lens::Parallel { span_m } => {
                let half = Vec2::new(1.0, 1.0 / aspect) * span_m / 2.0;
                let depth_m = 2.0 * (half.y + SKYLINE_CEILING_M);
                glam::camera::rh::proj::opengl::orthographic(
                    -half.x, half.x, -half.y, half.y, -depth_m, depth_m,
                )
            }
        };
        lens * Mat4::from_mat3(self.axes().transpose())
    }

    /// The origin and unit direction of the ray through a spot of the picture, which runs from -1 to 1 each way, y up.
    pub fn ray(&self, spot: Vec2, aspect: f32) -> (Vec3, Vec3) {
        match self.lens {
            Lens::Perspective { fov, .. } => (
                self.pose.position,
                (self.axes() * (spot * Vec2::new(aspect, 1.0) * tan(fov / 2.0)).extend(-1.0))
                    .normalize(),
            ),
            Lens::Parallel { span_m } => (
                self.pose.position
                    + self.axes()
                        * (spot * Vec2::new(1.0, 1.0 / aspect) * span_m / 2.0).extend(0.0),
                self.pose.forward(),
            ),
        }
    }

    /// Where that ray meets the height `level`, or its point `furthest_m` out if it does not do so sooner.
    pub fn level_point(&self, spot: Vec2, aspect: f32, level: f32, furthest_m: f32) -> Vec3 {
        let (origin, way) = self.ray(spot, aspect);
        let reach_m = (level - origin.z) / way.z;
        let is_met =
            matches!(self.lens, Lens::Parallel { .. }) || (0.0..furthest_m).contains(&reach_m);
        origin + way * if is_met { reach_m } else { furthest_m }
    }

    /// The spot of the picture that shows a point; none behind the camera.
    pub fn spot(&self, point: Vec3, aspect: f32) -> Option<Vec2> {
        let clip = self.projection(aspect) * (point - self.pose.position).extend(1.0);
        (clip.w > 1e-3).then(|| Vec2::new(clip.x, clip.y) / clip.w)
    }

    /// A pixel covers `x + y × distance` metres, in a picture of this size.
    pub fn pixel_size(&self, size: Vec2) -> Vec2 {
        match self.lens {
            Lens::Perspective { fov, .. } => Vec2::new(0.0, 2.0 * tan(fov / 2.0) / size.y),
            Lens::Parallel { span_m } => Vec2::new(span_m / size.x, 0.0),
        }
    }
}

/// The same position, or one over the roofs if that is inside a building.
fn clear_of_buildings(city: &City, position: Vec3) -> Vec3 {
    if city.is_built(position, 0.5) {
        position.with_z(city.skyline_height(position.truncate(), 1.0) + 2.0)
    } else {
        position
    }
}
