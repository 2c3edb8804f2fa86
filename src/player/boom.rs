//! Where the chase camera hangs behind the player. An arrival leaves room for it.

use super::Travel;
use crate::base::math::atan2;
use crate::city::Pose;
use glam::Vec3;

/// However far up the player looks, the camera stays this far above their feet.
const LOWEST_M: f32 = 0.9;

/// At rest, each keeps the whole body in the upper three quarters of the picture, and so clear of the dock.
#[derive(Clone, Copy)]
pub struct Boom {
    /// The height above the player's feet of the point that it swings about.
    pub pivot_m: f32,
    pub length_m: f32,
    /// Of the view on arrival, in radians above the horizon.
    pub resting_pitch: f32,
}

impl Travel {
    pub fn boom(self) -> Boom {
        match self {
            Self::Walk => Boom {
                pivot_m: 1.6,
                length_m: 6.2,
                resting_pitch: 0.05,
            },
            Self::Drive => Boom {
                pivot_m: 1.8,
                length_m: 10.0,
                resting_pitch: -0.06,
            },
            Self::Cycle => Boom {
                pivot_m: 1.45,
                length_m: 6.6,
                resting_pitch: -0.14,
            },
            Self::Fly => Boom {
                pivot_m: 4.4,
                length_m: 22.0,
                resting_pitch: -0.2,
            },
        }
    }
}

impl Boom {
    /// The unit vector from the pivot to the camera.
    pub fn direction(&self, view: Pose) -> Vec3 {
        let steepest = atan2(self.pivot_m - LOWEST_M, self.length_m);
        -Pose {
            pitch: view.pitch.min(steepest),
            ..view
        }
        .forward()
    }
}
