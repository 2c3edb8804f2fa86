//! How the player's head moves on their body: the bob of a walk, the give of the knees at a kerb,
//! and the jolt of a bump. It is felt and heard, and changes nothing in the world.

use super::{Avatar, STEP_S, Travel};
use crate::base::math::smoothstep;
use glam::{Vec2, Vec3};
use serde::{Deserialize, Serialize};
use std::f32::consts::{PI, TAU};

/// The ground that one footstep covers at a walk.
const FOOTSTEP_M: f32 = 0.72;
const BOB_M: f32 = 0.011;
/// A rise or a drop of more than this in one step of the physics is a kerb or a stair.
const MIN_KERB_M: f32 = 0.04;
const MAX_KERB_LAG_M: f32 = 0.35;
/// The time constants with which the head catches up after a kerb, and a jolt dies away.
const KERB_RECOVERY_S: f32 = 0.12;
const JOLT_DECAY_S: f32 = 0.22;
/// A change of velocity in one step begins to be a bump at the first, which is more than any brake
/// can do, and is the hardest kind at the second.
const BUMP_MPS: [f32; 2] = [0.25, 4.0];
const SHAKE_M: f32 = 0.09;
const SHAKES_PER_S: f32 = 9.0;

#[derive(Clone, Copy, Default, Serialize, Deserialize)]
pub struct Sway {
    /// How hard the last bump still is, from 0 to 1.
    pub jolt: f32,
    since_bump_s: f32,
    kerb_lag_m: f32,
}

impl Sway {
    /// Follows one step of the physics.
    pub(super) fn step(&mut self, before: &Avatar, after: &Avatar) {
        self.jolt *= 1.0 - STEP_S / JOLT_DECAY_S;
        self.kerb_lag_m *= 1.0 - STEP_S / KERB_RECOVERY_S;
        self.since_bump_s += STEP_S;
        if after.travel == Travel::Drive {
            let [gentlest, hardest] = BUMP_MPS;
            let change_mps = after.velocity.distance(before.velocity);
            let hardness = ((change_mps - gentlest) / (hardest - gentlest))
                .clamp(0.0, 1.0)
                .sqrt();
            if hardness > self.jolt {
                self.jolt = hardness;
                self.since_bump_s = 0.0;
            }
        }
        let rise_m = after.position.z - before.position.z;
        let is_on_feet = after.travel == Travel::Walk && before.is_grounded && after.is_grounded;
        if is_on_feet && rise_m.abs() > MIN_KERB_M {
            self.kerb_lag_m = (self.kerb_lag_m - rise_m).clamp(-MAX_KERB_LAG_M, MAX_KERB_LAG_M);
        }
    }

    /// How far the eye is from where the body would carry it.
    pub fn eye_offset(&self, avatar: &Avatar) -> Vec3 {
        let is_walking = avatar.travel == Travel::Walk && avatar.is_grounded;
        let speed_mps = avatar.velocity.truncate().length() * f32::from(is_walking);
        // It fades out at a run, when the steps come too fast to be pleasant.
        let bob_m = BOB_M * smoothstep(0.2, 1.2, speed_mps) * smoothstep(4.0, 2.0, speed_mps);
        let stride = Vec2::from_angle(PI * avatar.spin / FOOTSTEP_M);
        let shake =
            Vec2::from_angle(TAU * SHAKES_PER_S * self.since_bump_s).y * SHAKE_M * self.jolt;
        let in_body_frame = Vec3::new(
            shake,
            0.6 * bob_m * stride.y,
            2.0 * bob_m * stride.x * stride.y + 0.5 * shake,
        );
        avatar.rotation * in_body_frame + Vec3::Z * self.kerb_lag_m
    }
}
