//! The Intelligent Driver Model: dv/dt = a [1 - (v/v0)⁴ - (s*/s)²].

use crate::base::math::square;
use crate::recipe::Parameters;
use crate::sim::TICK_S;

/// The values that all drivers share.
#[derive(Clone, Copy, Debug)]
pub struct Idm {
    /// a, m/s².
    pub acceleration: f32,
    /// b, m/s².
    pub braking: f32,
    /// s0, m.
    pub standing_gap: f32,
    /// 1 / (2 √(ab)), s²/m.
    approach_factor: f32,
}

impl Idm {
    pub fn new(parameters: &Parameters) -> Self {
        let (acceleration, braking) = (parameters.acceleration_mps2, parameters.braking_mps2);
        Self {
            acceleration,
            braking,
            standing_gap: parameters.standing_gap_m,
            approach_factor: 0.5 / (acceleration * braking).sqrt(),
        }
    }

    /// The acceleration on an empty road.
    pub fn free(&self, speed: f32, desired_speed: f32) -> f32 {
        self.acceleration * (1.0 - square(square(speed / desired_speed)))
    }

    /// What a leader `gap` metres ahead takes off it.
    pub fn restraint(&self, speed: f32, headway_s: f32, gap: f32, leader_speed: f32) -> f32 {
        // Without the `max`, a driver would brake for a leader that is pulling away.
        let desired_gap =
            self.standing_gap + (speed * headway_s + speed * (speed - leader_speed) * self.approach_factor).max(0.0);
        self.acceleration * square(desired_gap / gap.max(0.01))
    }

    /// The distance in which `speed` is lost at the comfortable deceleration.
    pub fn braking_distance(&self, speed: f32) -> f32 {
        square(speed) / (2.0 * self.braking)
    }
}

/// The ballistic update: the new speed, never negative, and the distance covered in one tick.
pub fn advance(speed: f32, acceleration: f32) -> (f32, f32) {
    let next = speed + acceleration * TICK_S;
    if next >= 0.0 { (next, (speed + next) / 2.0 * TICK_S) } else { (0.0, square(speed) / (-2.0 * acceleration)) }
}
