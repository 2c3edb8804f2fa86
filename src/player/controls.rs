//! The player's input for one step.

use glam::Vec2;
use serde::Serialize;
use std::f32::consts::TAU;

const FULL_AXIS: f32 = 127.0;
const YAW_UNITS_PER_TURN: f32 = 65536.0;

/// What the player is asking for, quantised so that a replay is exact. Axes run from -127 to 127.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Controls {
    pub forward: i8,
    pub right: i8,
    /// It asks for a jump, the handbrake or a climb, and is negative for a descent.
    pub up: i8,
    pub hurry: bool,
    /// The direction of view, in 65,536ths of a turn anticlockwise from the grid's x axis.
    pub yaw: u16,
}

/// The three axes of the controls, each from -1 to 1.
#[derive(Clone, Copy)]
pub(super) struct ControlAxes {
    pub forward: f32,
    pub right: f32,
    pub up: f32,
}

pub(super) struct TopSpeeds {
    pub cruising_mps: f32,
    pub hurrying_mps: f32,
    pub reversing_mps: f32,
}

impl Controls {
    /// Converts any angle to the units of [`Controls::yaw`], wrapping at a full turn.
    pub fn quantise_yaw(radians: f32) -> u16 {
        (radians / TAU * YAW_UNITS_PER_TURN).round() as i64 as u16
    }

    pub fn yaw_radians(&self) -> f32 {
        f32::from(self.yaw) / YAW_UNITS_PER_TURN * TAU
    }

    /// Whether nothing is asked for but a direction of view.
    pub fn is_idle(&self) -> bool {
        [self.forward, self.right, self.up] == [0; 3]
    }

    pub(super) fn axes(&self) -> ControlAxes {
        let to_float = |axis: i8| (f32::from(axis) / FULL_AXIS).max(-1.0);
        ControlAxes {
            forward: to_float(self.forward),
            right: to_float(self.right),
            up: to_float(self.up),
        }
    }

    /// Returns the wanted direction of movement over the ground, at most 1 long.
    pub(super) fn move_direction(&self) -> Vec2 {
        let axes = self.axes();
        let in_view_frame = Vec2::new(axes.forward, -axes.right);
        Vec2::from_angle(self.yaw_radians())
            .rotate(in_view_frame)
            .clamp_length_max(1.0)
    }

    /// Returns the one of a vehicle's top speeds that is asked for.
    pub(super) fn top_speed_mps(&self, speeds: &TopSpeeds) -> f32 {
        if self.forward < 0 {
            speeds.reversing_mps
        } else if self.hurry {
            speeds.hurrying_mps
        } else {
            speeds.cruising_mps
        }
    }
}
