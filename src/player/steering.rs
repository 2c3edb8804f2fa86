//! How the front wheels of a car or a bicycle answer the controls.

use super::STEP_S;
use crate::base::math::{atan2, move_towards, square};

/// The front wheels' greatest angle.
const FULL_LOCK_RAD: f32 = 0.6;

/// Steering whose lock narrows with speed.
pub struct SteeringModel {
    pub wheelbase_m: f32,
    /// The wheels turn no further than asks this much sideways acceleration.
    pub max_lateral_mps2: f32,
    /// How fast the wheels turn, in locks a second.
    pub rate_per_s: f32,
}

impl SteeringModel {
    /// Returns the wheels' angle one step on from `angle_rad`. Angles are to the left, and
    /// `right_input` runs from -1 to 1.
    pub fn next_angle_rad(&self, angle_rad: f32, right_input: f32, speed_mps: f32) -> f32 {
        let lock_rad =
            atan2(self.max_lateral_mps2 * self.wheelbase_m, square(speed_mps)).min(FULL_LOCK_RAD);
        let max_change_rad = self.rate_per_s * lock_rad.max(angle_rad.abs()) * STEP_S;
        move_towards(angle_rad, -right_input * lock_rad, max_change_rad)
    }
}
