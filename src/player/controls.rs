//! The player's input for one step.

use glam::{Vec2, Vec3};
use serde::Serialize;
use std::f32::consts::TAU;

/// What the player is asking for, quantised so that a replay is exact. Axes run from -127 to 127.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Controls {
    pub forward: i8,
    pub right: i8,
    /// Jump, handbrake or climb; negative to descend.
    pub up: i8,
    pub hurry: bool,
    /// The direction of view, in 65,536ths of a turn anticlockwise from the grid's x axis.
    pub yaw: u16,
}

impl Controls {
    pub fn quantise_yaw(radians: f32) -> u16 {
        (radians / TAU * 65536.0).round() as i64 as u16
    }

    pub fn yaw_radians(&self) -> f32 {
        f32::from(self.yaw) / 65536.0 * TAU
    }

    /// Whether nothing is asked for but a direction of view.
    pub fn is_idle(&self) -> bool {
        self.axes() == Vec3::ZERO
    }

    /// Forward, right and up, each from -1 to 1.
    pub(super) fn axes(&self) -> Vec3 {
        Vec3::from_array(
            [self.forward, self.right, self.up].map(|axis| (f32::from(axis) / 127.0).max(-1.0)),
        )
    }

    /// The wanted direction over the ground, at most 1 long.
    pub(super) fn heading(&self) -> Vec2 {
        Vec2::from_angle(self.yaw_radians())
            .rotate(Vec2::new(self.axes().x, -self.axes().y))
            .clamp_length_max(1.0)
    }

    /// Which of a vehicle's top speeds is asked for.
    pub(super) fn top_speed(&self, [cruising, hurrying, reversing]: [f32; 3]) -> f32 {
        if self.forward < 0 {
            reversing
        } else if self.hurry {
            hurrying
        } else {
            cruising
        }
    }
}
