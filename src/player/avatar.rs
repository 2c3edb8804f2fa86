//! What the rest of the program sees of the player.

use crate::city::EYE_HEIGHT_M;
use crate::recipe::TrafficSide;
use glam::{Quat, Vec3};
use rapier3d::prelude::RigidBody;
use serde::{Deserialize, Serialize};

/// How the player gets about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Travel {
    Walk,
    Drive,
    Cycle,
    Fly,
}

/// The player's pose and motion. The body's own frame has x forward, y to the left and z up.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Avatar {
    pub travel: Travel,
    /// It is on the ground under the body.
    pub position: Vec3,
    pub rotation: Quat,
    pub velocity: Vec3,
    /// The wheels' or the rotor's angle in radians, or the metres that a walker's legs have
    /// covered.
    pub spin: f32,
    /// The front wheels' angle, in radians to the left.
    pub steering: f32,
    pub braking: bool,
    pub is_grounded: bool,
    /// Whether the helicopter is flying the city's tour by itself.
    pub is_touring: bool,
}

impl Avatar {
    pub fn at_rest(travel: Travel, position: Vec3, yaw_rad: f32) -> Self {
        Self {
            travel,
            position,
            rotation: Quat::from_rotation_z(yaw_rad),
            velocity: Vec3::ZERO,
            spin: 0.0,
            steering: 0.0,
            braking: false,
            is_grounded: false,
            is_touring: false,
        }
    }

    /// Returns where the eyes of the walker, the driver, the rider or the pilot are. A driver sits
    /// away from the kerb.
    pub fn eye_position(&self, side: TrafficSide) -> Vec3 {
        let in_body_frame = match self.travel {
            Travel::Walk => Vec3::Z * EYE_HEIGHT_M,
            Travel::Drive => Vec3::new(-0.12, -0.36 * side.kerb_sign(), 1.2),
            Travel::Cycle => Vec3::new(-0.34, 0.0, 1.5),
            Travel::Fly => Vec3::new(0.75, 0.0, 1.62),
        };
        self.position + self.rotation * in_body_frame
    }

    /// Whether it stands straight under or over a point.
    pub fn has_same_xy(&self, point: Vec3) -> bool {
        self.position.truncate() == point.truncate()
    }

    /// Returns the way that the body faces, in radians anticlockwise from the x axis.
    pub fn yaw(&self) -> f32 {
        (self.rotation * Vec3::X).truncate().to_angle()
    }

    /// Takes the position, rotation and velocity of a rigid body.
    pub(super) fn copy_motion_from(&mut self, body: &RigidBody) {
        self.position = body.translation();
        self.rotation = *body.rotation();
        self.velocity = body.linvel();
    }
}
