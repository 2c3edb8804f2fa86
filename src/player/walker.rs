//! The player on foot.

use super::capsule::{CharacterCapsule, Way};
use super::{Avatar, Controls, STEP_S};
use crate::base::math::wrap_angle;
use glam::{Quat, Vec2};
use rapier3d::prelude::PhysicsWorld;
use serde::{Deserialize, Serialize};

/// Running is this many times as fast as walking.
const RUNNING_FACTOR: f32 = 4.0;
const INDOOR_RUNNING_FACTOR: f32 = 2.2;
const ACCELERATION_MPS2: f32 = 22.0;
const JUMP_MPS: f32 = 4.0;
/// The body turns to face the way that it goes with this time constant.
const TURNING_S: f32 = 0.1;
/// A runner's stride grows with their speed, so their legs turn over no faster than they would at
/// this share of it.
const MAX_LEG_SPEED_SHARE: f32 = 0.7;
/// The distance that the legs have covered starts again from 0 here.
const LEG_DISTANCE_WRAP_M: f32 = 1000.0;

#[derive(Default, Serialize, Deserialize)]
pub struct Walker {
    capsule: CharacterCapsule,
    /// The velocity that the legs would give if nothing were in the way.
    free_velocity: Vec2,
}

impl Walker {
    /// Moves and turns the avatar for one step, and advances its legs.
    pub fn step(
        &mut self,
        physics: &mut PhysicsWorld,
        avatar: &mut Avatar,
        controls: Controls,
        walking_mps: f32,
        way: Way,
    ) {
        let speed_factor = match (controls.hurry, way.is_indoors) {
            (false, _) => 1.0,
            (true, false) => RUNNING_FACTOR,
            (true, true) => INDOOR_RUNNING_FACTOR,
        };
        let wanted_velocity = controls.move_direction() * walking_mps * speed_factor;
        self.free_velocity = self
            .free_velocity
            .move_towards(wanted_velocity, ACCELERATION_MPS2 * STEP_S);
        let jump_mps = if controls.up > 0 && !way.is_indoors {
            JUMP_MPS
        } else {
            0.0
        };
        self.capsule
            .move_and_slide(physics, avatar, self.free_velocity, jump_mps, way);

        if wanted_velocity != Vec2::ZERO {
            let to_turn_rad = wrap_angle(wanted_velocity.to_angle() - avatar.yaw());
            avatar.rotation =
                Quat::from_rotation_z(avatar.yaw() + to_turn_rad * STEP_S / TURNING_S);
        }
        let max_leg_mps = MAX_LEG_SPEED_SHARE * RUNNING_FACTOR * walking_mps;
        let leg_mps = avatar.velocity.truncate().length().min(max_leg_mps);
        let covered_m = leg_mps * STEP_S * f32::from(avatar.is_grounded);
        avatar.spin = (avatar.spin + covered_m) % LEG_DISTANCE_WRAP_M;
    }
}
