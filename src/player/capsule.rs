//! An upright capsule that slides along walls and mounts kerbs, by rapier's character controller.

use super::{Avatar, GRAVITY_MPS2, STEP_S};
use glam::{Vec2, Vec3};
use rapier3d::control::{CharacterAutostep, CharacterLength, KinematicCharacterController};
use rapier3d::prelude::{self as rapier, PhysicsWorld, Pose, QueryFilter, Ray};

pub const RADIUS_M: f32 = 0.35;
const HEIGHT_M: f32 = 1.8;
/// It floats this far from everything, so that it never starts a step in contact.
const SKIN_M: f32 = 0.03;
/// Higher than it can sink in one step.
const KNEE_M: f32 = 1.0;
const FASTEST_FALL_MPS: f32 = 55.0;

#[derive(Default)]
pub struct Capsule {
    rising_mps: f32,
    pub is_grounded: bool,
}

impl Capsule {
    /// Moves the avatar for one step, as far as the way is free. `jump_mps` counts only on the ground.
    pub fn slide(&mut self, physics: &mut PhysicsWorld, avatar: &mut Avatar, velocity: Vec2, jump_mps: f32) {
        physics.step();
        let is_standing = self.is_grounded && self.rising_mps <= 0.0;
        self.rising_mps =
            if is_standing { jump_mps } else { (self.rising_mps - GRAVITY_MPS2 * STEP_S).max(-FASTEST_FALL_MPS) };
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
        let shape = rapier::Capsule::new_z(HEIGHT_M / 2.0 - RADIUS_M, RADIUS_M);
        let centre = Pose::from_translation(avatar.position + Vec3::Z * (HEIGHT_M / 2.0 + SKIN_M));
        let wanted = velocity.extend(self.rising_mps) * STEP_S;
        let moved = controller.move_shape(STEP_S, &physics.query_pipeline(), &shape, &centre, wanted, |_| {});
        // Now and then the controller's sweep misses a floor that it touches, and would sink through it.
        let knee = avatar.position + moved.translation + Vec3::Z * KNEE_M;
        let floor =
            physics.cast_ray(&Ray::new(knee, Vec3::NEG_Z), KNEE_M - SKIN_M / 2.0, true, QueryFilter::only_fixed());
        let sunk_m = floor.filter(|&(_, down_m)| down_m > 0.0).map_or(0.0, |(_, down_m)| KNEE_M - down_m);
        let step = moved.translation + Vec3::Z * sunk_m;
        self.is_grounded = moved.grounded || sunk_m > 0.0;
        if std::env::var("TRACE").is_ok() {
            eprintln!("{} {} {} {:?}", avatar.position, moved.translation, moved.grounded, floor.map(|f| f.1));
        }
        avatar.position += step;
        (avatar.velocity, avatar.is_grounded) = (step / STEP_S, self.is_grounded);
    }
}
