//! The boom on which the chase camera hangs behind the player. An arrival leaves room for it.

use super::Travel;
use crate::base::math::{atan2, smoothstep};
use crate::city::{City, Pose};
use glam::{Vec2, Vec3};
use std::f32::consts::FRAC_PI_2;

/// However far up the player looks, the camera stays this far above their feet.
const MIN_CAMERA_HEIGHT_M: f32 = 0.9;

/// An arm that swings about a point above the player, with the chase camera at its end.
#[derive(Clone, Copy)]
pub struct Boom {
    /// The height above the player's feet of the point that it swings about.
    pub pivot_height_m: f32,
    pub length_m: f32,
    /// The view's angle above the horizon on arrival.
    pub resting_pitch_rad: f32,
    /// How steeply the ground climbs ahead. The boom and the view tilt with it.
    pub slope_rad: f32,
}

impl Travel {
    /// Returns the chase camera's boom. At rest, it keeps the whole body in the upper three
    /// quarters of the picture, and so clear of the dock.
    pub fn camera_boom(self) -> Boom {
        match self {
            Self::Walk => Boom {
                pivot_height_m: 1.6,
                length_m: 6.2,
                resting_pitch_rad: 0.05,
                slope_rad: 0.0,
            },
            Self::Drive => Boom {
                pivot_height_m: 1.8,
                length_m: 10.0,
                resting_pitch_rad: -0.06,
                slope_rad: 0.0,
            },
            Self::Cycle => Boom {
                pivot_height_m: 1.45,
                length_m: 6.6,
                resting_pitch_rad: -0.14,
                slope_rad: 0.0,
            },
            Self::Fly => Boom {
                pivot_height_m: 4.4,
                length_m: 22.0,
                resting_pitch_rad: -0.2,
                slope_rad: 0.0,
            },
        }
    }

    /// The same boom for someone who looks along `yaw` on a hill, so that the camera keeps its
    /// height over a steep street. Nothing tilts in the air, on a bridge or in a tunnel.
    pub fn camera_boom_at(self, city: &City, foot: Vec3, yaw: f32) -> Boom {
        const BASELINE_M: f32 = 12.0;
        let spot = foot.truncate();
        let off_ground_m = (foot.z - city.pavement_level_m(spot)).abs();
        let half = Vec2::from_angle(yaw) * BASELINE_M / 2.0;
        let relief = &city.terrain.relief;
        let rise_m = relief.rise_at(spot + half) - relief.rise_at(spot - half);
        let share = if self == Self::Fly {
            0.0
        } else {
            smoothstep(4.0, 2.0, off_ground_m)
        };
        Boom {
            slope_rad: share * atan2(rise_m, BASELINE_M),
            ..self.camera_boom()
        }
    }
}

impl Boom {
    /// Returns the unit vector from the pivot to the camera, for a direction of view.
    pub fn direction_to_camera(&self, view: Pose) -> Vec3 {
        let max_pitch_rad = atan2(self.pivot_height_m - MIN_CAMERA_HEIGHT_M, self.length_m);
        let limited_view = Pose {
            pitch: (view.pitch.min(max_pitch_rad) + self.slope_rad).max(-FRAC_PI_2),
            ..view
        };
        -limited_view.forward()
    }
}
