//! On foot: a capsule moved by rapier's character controller.

use super::{Avatar, Controls, GRAVITY_MPS2, STEP_S};
use glam::{Quat, Vec3};
use rapier3d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
use rapier3d::prelude::{Capsule, PhysicsWorld, Pose};

pub const RADIUS_M: f32 = 0.35;
const HEIGHT_M: f32 = 1.8;
/// The capsule floats this far from everything, so that it never starts a step in contact.
const SKIN_M: f32 = 0.03;
const RUNNING_FACTOR: f32 = 4.0;
const ACCELERATION_MPS2: f32 = 22.0;
const JUMP_MPS: f32 = 4.0;

#[derive(Default)]
pub struct Walker {
    /// What the legs are doing, whatever is in the way.
    effort: Vec3,
    grounded: bool,
}

impl Walker {
    pub fn step(&mut self, physics: &mut PhysicsWorld, avatar: &mut Avatar, controls: Controls, walking_speed: f32) {
        physics.step();
        let wanted = controls.heading() * walking_speed * if controls.hurry { RUNNING_FACTOR } else { 1.0 };
        let rising = match (self.grounded && self.effort.z <= 0.0, controls.up > 0) {
            (true, true) => JUMP_MPS,
            (true, false) => 0.0,
            (false, _) => self.effort.z - GRAVITY_MPS2 * STEP_S,
        };
        self.effort = self.effort.truncate().move_towards(wanted, ACCELERATION_MPS2 * STEP_S).extend(rising);

        let controller = KinematicCharacterController {
            up: Vec3::Z,
            offset: CharacterLength::Absolute(SKIN_M),
            autostep: Some(CharacterAutostep {
                max_height: CharacterLength::Absolute(0.35),
                min_width: CharacterLength::Absolute(0.1),
                include_dynamic_bodies: false,
            }),
            max_slope_climb_angle: 62_f32.to_radians(),
            snap_to_ground: Some(CharacterLength::Absolute(0.3)),
            ..Default::default()
        };
        let shape = Capsule::new_z(HEIGHT_M / 2.0 - RADIUS_M, RADIUS_M);
        let centre = Pose::from_translation(avatar.position + Vec3::Z * (HEIGHT_M / 2.0 + SKIN_M));
        let moved =
            controller.move_shape(STEP_S, &physics.query_pipeline(), &shape, &centre, self.effort * STEP_S, |_| {});
        self.grounded = moved.grounded;
        avatar.position += moved.translation;
        avatar.velocity = moved.translation / STEP_S;
        avatar.rotation = Quat::from_rotation_z(controls.yaw_radians());
    }
}
