//! An upright capsule that slides along walls and mounts kerbs, by rapier's character controller.

use super::{Avatar, GRAVITY_MPS2, STEP_S};
use glam::{Vec2, Vec3};
use rapier3d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
use rapier3d::prelude::{Capsule, Collider, ColliderHandle, PhysicsWorld, Pose, QueryFilter};
use serde::{Deserialize, Serialize};

pub const RADIUS_M: f32 = 0.35;
/// Through doors and among furniture, a walker turns their shoulders.
const NARROW_RADIUS_M: f32 = 0.25;
const HEIGHT_M: f32 = 1.8;
/// It floats this far from everything, so that it never starts a step in contact.
const SKIN_M: f32 = 0.03;
const MAX_FALL_MPS: f32 = 55.0;

/// What a capsule moves among.
#[derive(Clone, Copy)]
pub struct Way<'a> {
    pub is_solid: &'a dyn Fn(ColliderHandle, &Collider) -> bool,
    pub is_narrow: bool,
    pub is_indoors: bool,
}

impl Way<'_> {
    pub const OUTDOORS: Self = Self {
        is_solid: &|_, _| true,
        is_narrow: false,
        is_indoors: false,
    };
}

#[derive(Default, Serialize, Deserialize)]
pub struct CharacterCapsule {
    upward_mps: f32,
    is_grounded: bool,
}

impl CharacterCapsule {
    /// Steps the physics, and moves the avatar at `velocity` as far as the way is free. It jumps at
    /// `jump_mps` if it is on the ground, and falls if it is not.
    pub fn move_and_slide(
        &mut self,
        physics: &mut PhysicsWorld,
        avatar: &mut Avatar,
        velocity: Vec2,
        jump_mps: f32,
        way: Way,
    ) {
        physics.step();
        let is_standing = self.is_grounded && self.upward_mps <= 0.0;
        self.upward_mps = if is_standing {
            jump_mps
        } else {
            (self.upward_mps - GRAVITY_MPS2 * STEP_S).max(-MAX_FALL_MPS)
        };
        let radius_m = if way.is_narrow {
            NARROW_RADIUS_M
        } else {
            RADIUS_M
        };
        let shape = Capsule::new_z(HEIGHT_M / 2.0 - radius_m, radius_m);
        let obstacles = physics
            .query_pipeline()
            .with_filter(QueryFilter::new().predicate(&way.is_solid));
        let centre = avatar.position + Vec3::Z * (HEIGHT_M / 2.0 + SKIN_M);
        let wanted_translation = velocity.extend(self.upward_mps) * STEP_S;
        let move_from = |lift: Vec3| {
            let start = Pose::from_translation(centre + lift);
            let mut movement = character_controller().move_shape(
                STEP_S,
                &obstacles,
                &shape,
                &start,
                wanted_translation,
                |_collision| {},
            );
            movement.translation += lift;
            movement
        };
        let is_held =
            |translation: Vec3| translation.truncate().length() < 0.1 * velocity.length() * STEP_S;
        let mut movement = move_from(Vec3::ZERO);
        // Rounding may sink it into its skin, where the edge between two level triangles acts as a
        // wall.
        if is_standing && is_held(movement.translation) {
            let lifted = move_from(Vec3::Z * SKIN_M);
            if !is_held(lifted.translation) {
                movement = lifted;
            }
        }
        self.is_grounded = movement.grounded;
        avatar.position += movement.translation;
        avatar.velocity = movement.translation / STEP_S;
        avatar.is_grounded = self.is_grounded;
    }
}

/// Returns a controller that climbs kerbs and steep steps, and keeps to the ground on the way down.
fn character_controller() -> KinematicCharacterController {
    KinematicCharacterController {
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
    }
}
