//! Cameras, and the rigs that move them. A camera never changes the world.
//!
//! Normalised device coordinates (NDC) run from -1 to 1 across the picture each way, with y up.
//! `aspect` is the picture's width over its height.

mod chase;
mod flight;
mod framing;
mod mode;
mod pixel_zoom;
mod rig;
#[cfg(test)]
mod tests;

pub use flight::Flight;
pub use mode::Mode;
pub use pixel_zoom::{ART_PIXELS_PER_M, PixelZoom};
pub use rig::{LOG_ZOOM_PER_STEP, MAX_BEYOND_CITY_M, MAX_PITCH_RAD, Rig, SPAN_RANGE_M};

use crate::base::math::tan;
use crate::city::{City, Pose};
use glam::camera::rh::proj::opengl::{orthographic, perspective};
use glam::{Mat3, Mat4, Vec2, Vec3};
use std::f32::consts::{FRAC_PI_2, FRAC_PI_4, FRAC_PI_6};

/// The far plane lies beyond the mainland's edge.
const FAR_PLANE_M: f32 = 600_000.0;
const MIN_NEAR_PLANE_M: f32 = 0.15;
/// Higher than any building.
const SKYLINE_CEILING_M: f32 = 2500.0;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Lens {
    /// `fov` is the vertical angle in radians.
    Perspective { fov: f32, near_m: f32 },
    /// `span_m` is the picture's width. The pose's position is then the middle of the view, and
    /// what lies behind it is seen too.
    Orthographic { span_m: f32 },
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Camera {
    pub pose: Pose,
    pub lens: Lens,
}

/// How many metres one pixel covers: `base_m + growth × distance`.
#[derive(Clone, Copy)]
pub struct PixelSize {
    /// The size at the eye, which is zero under perspective.
    pub base_m: f32,
    /// The growth for each metre of distance, which is zero in an orthographic view.
    pub growth: f32,
}

impl PixelSize {
    /// Pixels of no size, which call for the finest detail everywhere.
    pub const ZERO: Self = Self {
        base_m: 0.0,
        growth: 0.0,
    };

    /// Returns how many metres a pixel covers at this distance from the eye.
    pub fn at_distance(self, distance_m: f32) -> f32 {
        self.base_m + self.growth * distance_m
    }
}

/// A ray from a camera into the scene.
pub struct CameraRay {
    pub origin: Vec3,
    /// A unit vector.
    pub direction: Vec3,
}

impl Camera {
    /// A perspective camera whose near plane is as far out as the surroundings allow, which saves
    /// the depth buffer's precision for the distance. `max_clearance_m` is how near something comes
    /// that is not part of the city, such as the player's own vehicle.
    pub fn perspective(city: &City, pose: Pose, fov: f32, max_clearance_m: f32) -> Self {
        let clearance_m = clearance_over_skyline_m(city, pose.position).min(max_clearance_m);
        let near_m = (clearance_m * 0.3).max(MIN_NEAR_PLANE_M);
        Self {
            pose,
            lens: Lens::Perspective { fov, near_m },
        }
    }

    /// The 2:1 isometric view: 30° down, and 45° off the street grid plus `azimuth` quarter turns.
    pub fn iso(focus: Vec3, azimuth: u8, span_m: f32) -> Self {
        let yaw = FRAC_PI_2 + FRAC_PI_4 - FRAC_PI_2 * f32::from(azimuth);
        Self {
            pose: Pose {
                position: focus,
                yaw,
                pitch: -FRAC_PI_6,
            },
            lens: Lens::Orthographic { span_m },
        }
    }

    /// The unit vectors to the right, up and backwards, as columns.
    pub fn axes(&self) -> Mat3 {
        let forward = self.pose.forward();
        let right = self.pose.right();
        let up = right.cross(forward);
        Mat3::from_cols(right, up, -forward)
    }

    /// The matrix that takes an offset from the camera's position to clip space.
    pub fn view_projection(&self, aspect: f32) -> Mat4 {
        let projection = match self.lens {
            Lens::Perspective { fov, near_m } => perspective(fov, aspect, near_m, FAR_PLANE_M),
            Lens::Orthographic { span_m } => {
                let half_size = Vec2::new(1.0, 1.0 / aspect) * span_m / 2.0;
                let depth_m = 2.0 * (half_size.y + SKYLINE_CEILING_M);
                orthographic(
                    -half_size.x,
                    half_size.x,
                    -half_size.y,
                    half_size.y,
                    -depth_m,
                    depth_m,
                )
            }
        };
        let view_rotation = Mat4::from_mat3(self.axes().transpose());
        projection * view_rotation
    }

    /// The ray through a point of the picture.
    pub fn ray(&self, ndc: Vec2, aspect: f32) -> CameraRay {
        match self.lens {
            Lens::Perspective { fov, .. } => {
                let slope = ndc * Vec2::new(aspect, 1.0) * tan(fov / 2.0);
                let direction = (self.axes() * slope.extend(-1.0)).normalize();
                CameraRay {
                    origin: self.pose.position,
                    direction,
                }
            }
            Lens::Orthographic { span_m } => {
                let offset_m = ndc * Vec2::new(1.0, 1.0 / aspect) * span_m / 2.0;
                let origin = self.pose.position + self.axes() * offset_m.extend(0.0);
                CameraRay {
                    origin,
                    direction: self.pose.forward(),
                }
            }
        }
    }

    /// Where the ray through a point of the picture meets the horizontal plane at `height_m`. A
    /// perspective ray that does not meet it within `max_distance_m` ends there.
    pub fn unproject_to_height(
        &self,
        ndc: Vec2,
        aspect: f32,
        height_m: f32,
        max_distance_m: f32,
    ) -> Vec3 {
        let CameraRay { origin, direction } = self.ray(ndc, aspect);
        let to_plane_m = (height_m - origin.z) / direction.z;
        let is_orthographic = matches!(self.lens, Lens::Orthographic { .. });
        let meets_plane = is_orthographic || (0.0..max_distance_m).contains(&to_plane_m);
        let distance_m = if meets_plane {
            to_plane_m
        } else {
            max_distance_m
        };
        origin + direction * distance_m
    }

    /// Where the ray through a point of an iso picture meets the ground, whatever is built on it.
    pub fn ground_under(&self, city: &City, ndc: Vec2, aspect: f32) -> Vec3 {
        const REFINEMENTS: u32 = 4;
        (0..REFINEMENTS).fold(self.pose.position, |guess, _| {
            let height_m = city.ground_height_m(guess.truncate()).max(0.0);
            self.unproject_to_height(ndc, aspect, height_m, f32::INFINITY)
        })
    }

    /// Where the picture shows a point of the city, or None if that is behind the camera.
    pub fn project_to_ndc(&self, point: Vec3, aspect: f32) -> Option<Vec2> {
        let clip = self.view_projection(aspect) * (point - self.pose.position).extend(1.0);
        let is_in_front = clip.w > 1e-3;
        is_in_front.then(|| Vec2::new(clip.x, clip.y) / clip.w)
    }

    /// The size of a pixel in a picture of `size_px`.
    pub fn pixel_footprint(&self, size_px: Vec2) -> PixelSize {
        match self.lens {
            Lens::Perspective { fov, .. } => PixelSize {
                base_m: 0.0,
                growth: 2.0 * tan(fov / 2.0) / size_px.y,
            },
            Lens::Orthographic { span_m } => PixelSize {
                base_m: span_m / size_px.x,
                growth: 0.0,
            },
        }
    }
}

/// The radius of a sphere around `position` that is well above every roof in it, or 0. It is the
/// best of a few tries.
fn clearance_over_skyline_m(city: &City, position: Vec3) -> f32 {
    const SEARCH_RADII_M: [f32; 3] = [10.0, 40.0, 150.0];
    const MARGIN_M: f32 = 25.0;
    let clearance_within_m = |radius_m: f32| {
        let skyline_z = city.skyline_height_m(position.truncate(), radius_m);
        (position.z - skyline_z - MARGIN_M).min(radius_m)
    };
    SEARCH_RADII_M
        .into_iter()
        .map(clearance_within_m)
        .fold(0.0, f32::max)
}

/// The same position, or one over the roofs if that is inside a building.
fn lifted_out_of_buildings(city: &City, position: Vec3) -> Vec3 {
    const WALL_MARGIN_M: f32 = 0.5;
    const ROOF_CLEARANCE_M: f32 = 2.0;
    const ROOF_SEARCH_RADIUS_M: f32 = 1.0;
    if city.is_inside_building(position, WALL_MARGIN_M) {
        position.with_z(
            city.skyline_height_m(position.truncate(), ROOF_SEARCH_RADIUS_M) + ROOF_CLEARANCE_M,
        )
    } else {
        position
    }
}
