//! The boom on which the chase camera hangs behind the player. An arrival leaves room for it.

use super::Travel;
use crate::base::math::atan2;
use crate::city::Pose;
use glam::Vec3;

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
            },
            Self::Drive => Boom {
                pivot_height_m: 1.8,
                length_m: 10.0,
                resting_pitch_rad: -0.06,
            },
            Self::Cycle => Boom {
                pivot_height_m: 1.45,
                length_m: 6.6,
                resting_pitch_rad: -0.14,
            },
            Self::Fly => Boom {
                pivot_height_m: 4.4,
                length_m: 22.0,
                resting_pitch_rad: -0.2,
            },
        }
    }
}

impl Boom {
    /// Returns the unit vector from the pivot to the camera, for a direction of view.
    pub fn direction_to_camera(&self, view: Pose) -> Vec3 {
        let max_pitch_rad = atan2(self.pivot_height_m - MIN_CAMERA_HEIGHT_M, self.length_m);
        let limited_view = Pose {
            pitch: view.pitch.min(max_pitch_rad),
            ..view
        };
        -limited_view.forward()
    }
}
