//! Photo mode: its free camera, and the saving of a photo.

use super::Explorer;
use super::input::Input;
use crate::app::options::DEFAULT_FOV_DEG;
use crate::app::platform::{Background, disk, output};
use crate::base::math::exp;
use crate::camera::MAX_PITCH_RAD;
use crate::city::{City, Pose};
use crate::interior::NearbyInteriors;
use crate::ui::PhotoSettings;
use glam::{Vec2, Vec3};
use image::RgbImage;

/// One notch of the wheel changes the logarithm of the field of view by this much.
const ZOOM_PER_NOTCH: f32 = 0.06;
/// The camera's speed at the floor, and what each metre of height adds to it.
const BASE_SPEED_MPS: f32 = 5.0;
const SPEED_GAIN_PER_S: f32 = 0.5;
/// The camera keeps this far from floors and walls.
const CLEARANCE_M: f32 = 0.3;
/// A move is tested for collisions in substeps of this length, but in no more than so many.
const SUBSTEP_M: f32 = 0.4;
const MAX_SUBSTEPS: f32 = 200.0;
/// The camera stays under this height, and within this distance of what is built.
const MAX_HEIGHT_M: f32 = 30_000.0;
const MAX_DISTANCE_M: f32 = 20_000.0;
/// A photo waits for so many frames, in which the notice that announces it appears.
const SHUTTER_DELAY_FRAMES: u8 = 2;

#[derive(Clone, Copy)]
pub struct PhotoMode {
    /// The pose of the free camera. The iso view ignores it, and keeps its own camera.
    pub pose: Pose,
    pub settings: PhotoSettings,
}

/// A photo that has been asked for and not yet drawn.
pub struct PendingPhoto {
    pub long_side_px: u32,
    pub frames_to_wait: u8,
}

impl PhotoMode {
    /// Changes the field of view by this frame's wheel and pinch.
    pub fn zoom(&mut self, input: &Input) {
        let (min_fov_deg, max_fov_deg) = PhotoSettings::FOV_RANGE_DEG.into_inner();
        let factor = exp(-ZOOM_PER_NOTCH * input.wheel - input.pinch);
        self.settings.fov_deg = (self.settings.fov_deg * factor).clamp(min_fov_deg, max_fov_deg);
    }

    /// Turns right and up by `turn_rad` at the default field of view, and by less when zoomed in.
    pub fn turn(&mut self, turn_rad: Vec2) {
        let turn_rad = turn_rad * self.settings.fov_deg / DEFAULT_FOV_DEG;
        self.pose.yaw -= turn_rad.x;
        self.pose.pitch = (self.pose.pitch + turn_rad.y).clamp(-MAX_PITCH_RAD, MAX_PITCH_RAD);
    }

    /// Flies right, forward and up for the seconds in `push_s`. The camera goes faster the higher
    /// it is, and slides along walls.
    pub fn fly(&mut self, city: &City, push_s: Vec3) {
        let pose = &mut self.pose;
        let min_z_at = |point: Vec3| city.standing_height_m(point) + CLEARANCE_M;
        let height_m = (pose.position.z - min_z_at(pose.position)).abs();
        // Indoors it may go anywhere within the outer walls, and no faster upstairs.
        let mut nearby = NearbyInteriors::default();
        let interior = nearby.around(city, pose.position);
        let speed_mps =
            BASE_SPEED_MPS + SPEED_GAIN_PER_S * height_m * f32::from(interior.is_none());
        let right = pose.right();
        let displacement =
            (right * push_s.x + pose.forward() * push_s.y + Vec3::Z * push_s.z) * speed_mps;

        let substeps = (displacement.length() / SUBSTEP_M).ceil().min(MAX_SUBSTEPS);
        let bounds = city.terrain.built_bounds.grown(MAX_DISTANCE_M);
        for _ in 0..substeps as u32 {
            // Each axis is tried alone, so that a wall stops only the motion into it.
            for axis in Vec3::AXES {
                let next = pose.position + displacement * axis / substeps;
                let is_in_range =
                    next.z < MAX_HEIGHT_M && bounds.distance_inside(next.truncate()) > 0.0;
                if let Some(interior) = &interior {
                    // From a doorway it may also go in, which brings it no nearer to a wall.
                    let clear_sides = |point: Vec3| {
                        let sides = Vec3::AXES.into_iter().flat_map(|axis| [axis, -axis]);
                        sides
                            .filter(|&side| interior.holds(point + side * CLEARANCE_M))
                            .count()
                    };
                    if interior.holds(next) && clear_sides(next) >= clear_sides(pose.position) {
                        pose.position = next;
                    }
                } else if is_in_range
                    && !city.is_inside_building(next, CLEARANCE_M)
                    && nearby.around(city, next).is_none()
                {
                    pose.position = next.with_z(next.z.max(min_z_at(next)));
                }
            }
        }
    }
}

impl Explorer {
    /// Announces a photo, which the window's renderer draws a few frames later.
    pub(super) fn schedule_photo(&mut self, long_side_px: u32) {
        self.pending_photo = Some(PendingPhoto {
            long_side_px,
            frames_to_wait: SHUTTER_DELAY_FRAMES,
        });
        self.notices.push("Taking the photo…".into());
    }

    /// Encodes and writes a photo in the background, once any earlier one has been written.
    pub fn save_photo(&mut self, picture: RgbImage) {
        let recipe = self.world.present_recipe();
        self.notices.extend(self.photo_job.wait());
        self.photo_job = Background::start(|_| async move {
            let mut png = Vec::new();
            output::write_png(&mut png, &picture, &recipe)
                .and_then(|()| disk::save_photo(&png))
                .unwrap_or_else(|error| format!("The photo was not saved: {error:#}."))
        });
        self.pending_photo = None;
    }
}
