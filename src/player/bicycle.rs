//! A bicycle: it steers by its wheelbase, and leans by as much as balances the turn.

use super::capsule::{CharacterCapsule, Way};
use super::controls::TopSpeeds;
use super::steering::SteeringModel;
use super::{Avatar, Controls, GRAVITY_MPS2, STEP_S};
use crate::base::math::{atan2, lerp, move_towards, square, tan, wrap_angle};
use crate::city::WHEEL_RADIUS_M;
use glam::{Quat, Vec2, Vec3};
use rapier3d::prelude::PhysicsWorld;
use serde::{Deserialize, Serialize};
use std::f32::consts::TAU;

const WHEELBASE_M: f32 = 1.1;
const TOP_SPEEDS: TopSpeeds = TopSpeeds {
    cruising_mps: 7.5,
    hurrying_mps: 12.0,
    reversing_mps: 1.2,
};
const PEDALLING_MPS2: f32 = 2.8;
const COASTING_MPS2: f32 = 0.35;
/// A rider uses this share of the tyres' grip.
const USED_GRIP_SHARE: f32 = 0.7;
/// At a standstill the rider lifts it round this fast.
const STANDING_TURN_RAD_PER_S: f32 = 1.2;
const HOP_MPS: f32 = 2.6;
/// The pedals turn more slowly than the wheels, so the wheels' angle is kept over many turns.
const SPIN_WRAP_RAD: f32 = 110.0 * TAU;

#[derive(Serialize, Deserialize)]
pub struct Bicycle {
    capsule: CharacterCapsule,
    /// It is negative backwards.
    speed_mps: f32,
    yaw_rad: f32,
    /// They are positive to the left, and nose up.
    lean_rad: f32,
    pitch_rad: f32,
}

impl Bicycle {
    pub fn new(avatar: &Avatar) -> Self {
        Self {
            capsule: CharacterCapsule::default(),
            speed_mps: 0.0,
            yaw_rad: avatar.yaw(),
            lean_rad: 0.0,
            pitch_rad: 0.0,
        }
    }

    /// Takes the part of a velocity that lies along the bicycle.
    pub fn set_velocity(&mut self, velocity: Vec3) {
        self.speed_mps = velocity.truncate().dot(Vec2::from_angle(self.yaw_rad));
    }

    /// Rides for one step. `friction` is the coefficient between the tyres and the road.
    pub fn step(
        &mut self,
        physics: &mut PhysicsWorld,
        avatar: &mut Avatar,
        controls: Controls,
        friction: f32,
    ) {
        let axes = controls.axes();
        let grip_mps2 = USED_GRIP_SHARE * friction * GRAVITY_MPS2;
        // The pedal that opposes the motion is the brake.
        avatar.braking = axes.forward * self.speed_mps < -0.05;
        self.speed_mps = if avatar.braking {
            move_towards(self.speed_mps, 0.0, grip_mps2 * STEP_S)
        } else {
            self.speed_after_pedalling_mps(controls, grip_mps2)
        };

        let steering = SteeringModel {
            wheelbase_m: WHEELBASE_M,
            max_lateral_mps2: grip_mps2,
            rate_per_s: 3.5,
        };
        avatar.steering = steering.next_angle_rad(avatar.steering, axes.right, self.speed_mps);
        let yaw_rate = self.speed_mps * tan(avatar.steering) / WHEELBASE_M;
        let standing_share = (1.0 - self.speed_mps.abs()).max(0.0);
        let standing_yaw_rate = -axes.right * STANDING_TURN_RAD_PER_S * standing_share;
        self.yaw_rad = wrap_angle(self.yaw_rad + (yaw_rate + standing_yaw_rate) * STEP_S);

        let actual_mps = self.roll_forward(physics, avatar, HOP_MPS * axes.up.max(0.0));
        self.ease_lean_and_pitch(actual_mps, avatar.velocity.z, yaw_rate);
        avatar.rotation = Quat::from_rotation_z(self.yaw_rad)
            * Quat::from_rotation_y(-self.pitch_rad)
            * Quat::from_rotation_x(-self.lean_rad);
        avatar.spin = (avatar.spin + actual_mps * STEP_S / WHEEL_RADIUS_M) % SPIN_WRAP_RAD;
    }

    /// Returns the speed after one step of pedalling, or of coasting if the pedals are still. The
    /// push fades towards the top speed, and above that it holds the bicycle back a little.
    fn speed_after_pedalling_mps(&self, controls: Controls, grip_mps2: f32) -> f32 {
        let pedal = controls.axes().forward;
        if pedal == 0.0 {
            return move_towards(self.speed_mps, 0.0, COASTING_MPS2 * STEP_S);
        }
        let push_share =
            (1.0 - square(self.speed_mps / controls.top_speed_mps(&TOP_SPEEDS))).max(-0.3);
        self.speed_mps + pedal * PEDALLING_MPS2.min(grip_mps2) * push_share * STEP_S
    }

    /// Moves the avatar along the bicycle's heading, and returns the speed that it really made.
    /// A wall takes the speed away, but a kerb, which holds it up for one step, hardly does.
    fn roll_forward(
        &mut self,
        physics: &mut PhysicsWorld,
        avatar: &mut Avatar,
        hop_mps: f32,
    ) -> f32 {
        const SLOWING_PER_S: f32 = 8.0;
        let heading = Vec2::from_angle(self.yaw_rad);
        self.capsule.move_and_slide(
            physics,
            avatar,
            heading * self.speed_mps,
            hop_mps,
            Way::OUTDOORS,
        );
        let actual_mps = avatar.velocity.truncate().dot(heading);
        let is_obstructed = actual_mps.abs() < 0.8 * self.speed_mps.abs();
        if is_obstructed {
            self.speed_mps = lerp(self.speed_mps, actual_mps, SLOWING_PER_S * STEP_S);
        }
        actual_mps
    }

    /// Eases the lean towards what balances a turn of `yaw_rate` radians a second, and the pitch
    /// towards the slope that is being climbed.
    fn ease_lean_and_pitch(&mut self, forward_mps: f32, upward_mps: f32, yaw_rate: f32) {
        const LEAN_RATE_PER_S: f32 = 8.0;
        const PITCH_RATE_PER_S: f32 = 6.0;
        const MAX_PITCH_RAD: f32 = 0.3;
        let balanced_lean_rad = atan2(forward_mps * yaw_rate, GRAVITY_MPS2);
        self.lean_rad = lerp(self.lean_rad, balanced_lean_rad, LEAN_RATE_PER_S * STEP_S);
        let slope_rad =
            atan2(upward_mps, forward_mps.max(2.0)).clamp(-MAX_PITCH_RAD, MAX_PITCH_RAD);
        self.pitch_rad = lerp(self.pitch_rad, slope_rad, PITCH_RATE_PER_S * STEP_S);
    }
}
