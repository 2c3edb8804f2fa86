//! A bicycle: it steers by its wheelbase, and leans by as much as balances the turn.

use super::capsule::Capsule;
use super::{Avatar, Controls, GRAVITY_MPS2, STEP_S};
use crate::base::math::{approach, atan2, lerp, square, tan, wrap_angle};
use crate::city::WHEEL_RADIUS_M;
use glam::{Quat, Vec2, Vec3};
use rapier3d::prelude::PhysicsWorld;
use serde::{Deserialize, Serialize};

const WHEELBASE_M: f32 = 1.1;
/// Pedalling, pedalling hard, and paddling backwards, m/s.
const TOP_SPEEDS: [f32; 3] = [7.5, 12.0, 1.2];
const PEDALLING_MPS2: f32 = 2.8;
const COASTING_MPS2: f32 = 0.35;
/// The front wheel's greatest angle, in radians.
const FULL_LOCK: f32 = 0.6;
/// A rider uses this share of the tyres' grip.
const NERVE: f32 = 0.7;
/// At a standstill the rider lifts it round, at so many radians a second.
const SHUFFLE_PER_S: f32 = 1.2;
const HOP_MPS: f32 = 2.6;

#[derive(Serialize, Deserialize)]
pub struct Bicycle {
    capsule: Capsule,
    speed: f32,
    yaw: f32,
    /// To the left and nose up, in radians.
    lean: f32,
    slope: f32,
}

impl Bicycle {
    pub fn new(avatar: &Avatar) -> Self {
        Self {
            capsule: Capsule::default(),
            speed: 0.0,
            yaw: avatar.yaw(),
            lean: 0.0,
            slope: 0.0,
        }
    }

    pub fn set_velocity(&mut self, velocity: Vec3) {
        self.speed = velocity.truncate().dot(Vec2::from_angle(self.yaw));
    }

    pub fn step(
        &mut self,
        physics: &mut PhysicsWorld,
        avatar: &mut Avatar,
        controls: Controls,
        grip: f32,
    ) {
        let Vec3 {
            x: pedal,
            y: bars,
            z: hop,
        } = controls.axes();
        let most_mps2 = NERVE * grip * GRAVITY_MPS2;
        avatar.braking = pedal * self.speed < -0.05;
        self.speed = if avatar.braking {
            approach(self.speed, 0.0, most_mps2 * STEP_S)
        } else if pedal == 0.0 {
            approach(self.speed, 0.0, COASTING_MPS2 * STEP_S)
        } else {
            let headroom = (1.0 - square(self.speed / controls.top_speed(TOP_SPEEDS))).max(-0.3);
            self.speed + pedal * PEDALLING_MPS2.min(most_mps2) * headroom * STEP_S
        };
        let lock = atan2(most_mps2 * WHEELBASE_M, square(self.speed)).min(FULL_LOCK);
        avatar.steering = approach(
            avatar.steering,
            -bars * lock,
            3.5 * lock.max(avatar.steering.abs()) * STEP_S,
        );
        let turning = self.speed * tan(avatar.steering) / WHEELBASE_M;
        let shuffle = -bars * SHUFFLE_PER_S * (1.0 - self.speed.abs()).max(0.0);
        self.yaw = wrap_angle(self.yaw + (turning + shuffle) * STEP_S);

        let heading = Vec2::from_angle(self.yaw);
        self.capsule.slide(
            physics,
            avatar,
            heading * self.speed,
            HOP_MPS * hop.max(0.0),
        );
        // A wall takes the speed away; a kerb, which holds it up for a step, hardly does.
        let made = avatar.velocity.truncate().dot(heading);
        if made.abs() < 0.8 * self.speed.abs() {
            self.speed = lerp(self.speed, made, 8.0 * STEP_S);
        }
        self.lean = lerp(self.lean, atan2(made * turning, GRAVITY_MPS2), 8.0 * STEP_S);
        self.slope = lerp(
            self.slope,
            atan2(avatar.velocity.z, made.max(2.0)).clamp(-0.3, 0.3),
            6.0 * STEP_S,
        );
        avatar.rotation = Quat::from_rotation_z(self.yaw)
            * Quat::from_rotation_y(-self.slope)
            * Quat::from_rotation_x(-self.lean);
        // The pedals turn more slowly than the wheels, so the angle is kept over many turns.
        avatar.spin =
            (avatar.spin + made * STEP_S / WHEEL_RADIUS_M) % (110.0 * std::f32::consts::TAU);
    }
}
