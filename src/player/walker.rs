//! On foot.

use super::capsule::Capsule;
use super::{Avatar, Controls, STEP_S};
use crate::base::math::wrap_angle;
use glam::{Quat, Vec2};
use rapier3d::prelude::PhysicsWorld;
use serde::{Deserialize, Serialize};

const RUNNING_FACTOR: f32 = 4.0;
const ACCELERATION_MPS2: f32 = 22.0;
const JUMP_MPS: f32 = 4.0;
/// The body turns to face the way that it goes with this time constant, in seconds.
const TURNING_S: f32 = 0.1;

#[derive(Default, Serialize, Deserialize)]
pub struct Walker {
    capsule: Capsule,
    /// What the legs are doing, whatever is in the way.
    effort: Vec2,
}

impl Walker {
    pub fn step(
        &mut self,
        physics: &mut PhysicsWorld,
        avatar: &mut Avatar,
        controls: Controls,
        walking_speed: f32,
    ) {
        let wanted =
            controls.heading() * walking_speed * if controls.hurry { RUNNING_FACTOR } else { 1.0 };
        self.effort = self.effort.move_towards(wanted, ACCELERATION_MPS2 * STEP_S);
        self.capsule.slide(
            physics,
            avatar,
            self.effort,
            if controls.up > 0 { JUMP_MPS } else { 0.0 },
        );
        if wanted != Vec2::ZERO {
            avatar.rotation = Quat::from_rotation_z(
                avatar.yaw() + wrap_angle(wanted.to_angle() - avatar.yaw()) * STEP_S / TURNING_S,
            );
        }
        // A runner's stride grows with their speed, so their legs turn over no faster than a jogger's.
        let pace = avatar
            .velocity
            .truncate()
            .length()
            .min(0.7 * RUNNING_FACTOR * walking_speed);
        avatar.spin = (avatar.spin + pace * STEP_S * f32::from(avatar.is_grounded)) % 1000.0;
    }
}
