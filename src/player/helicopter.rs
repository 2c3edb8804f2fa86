//! Arcade flight: the helicopter hovers by itself and eases towards the velocity that is asked for.

use super::{Avatar, Controls, STEP_S, read_body};
use crate::base::math::wrap_angle;
use crate::base::path::Path;
use crate::city::{City, TOUR_MPS};
use glam::{Quat, Vec2, Vec3};
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle};
use serde::{Deserialize, Serialize};

/// The rotor's reach, which is what must clear a wall.
pub const RADIUS_M: f32 = 4.6;
pub const HEIGHT_M: f32 = 3.0;
/// Cruising and in a hurry, m/s.
const SPEEDS: [f32; 2] = [42.0, 90.0];
const CLIMB_MPS: f32 = 16.0;
/// The time constants with which the velocity along each axis, and then the heading, answer.
const RESPONSE_S: Vec3 = Vec3::new(1.5, 1.5, 0.5);
const TURN_RESPONSE_S: f32 = 0.3;
const CEILING_M: f32 = 2500.0;
/// How far from the island it may fly.
const RANGE_M: f32 = 4000.0;
const ROTOR_RADIANS_PER_S: f32 = 31.0;

#[derive(Serialize, Deserialize)]
pub struct Helicopter {
    body: RigidBodyHandle,
    yaw: f32,
    /// Forward and leftward lean in radians. It is for show: the collider stays level.
    lean: Vec2,
    /// The tour, while it flies that, and how far along it is.
    tour: Option<(Path, f32)>,
}

impl Helicopter {
    pub fn new(physics: &mut PhysicsWorld, avatar: &Avatar) -> Self {
        let body = RigidBodyBuilder::dynamic()
            .translation(avatar.position)
            .lock_rotations()
            .gravity_scale(0.0)
            .ccd_enabled(true)
            .can_sleep(false);
        // Rapier's cylinders stand along y.
        let drum = ColliderBuilder::cylinder(HEIGHT_M / 2.0, RADIUS_M)
            .rotation(Vec3::X * std::f32::consts::FRAC_PI_2)
            .translation(Vec3::Z * HEIGHT_M / 2.0)
            .mass(1500.0)
            .friction(0.1);
        Self {
            body: physics.insert(body, drum).0,
            yaw: avatar.yaw(),
            lean: Vec2::ZERO,
            tour: None,
        }
    }

    /// Flies on from `along_m` of a closed path, until the player takes the controls.
    pub fn begin_tour(&mut self, path: Path, along_m: f32) {
        self.tour = Some((path, along_m));
    }

    /// For a helicopter that is on the tour already.
    pub fn rejoin_tour(&mut self, path: Path, position: Vec3) {
        const SPACING_M: f32 = 0.5;
        let stations =
            (0..(path.length() / SPACING_M) as u32).map(|station| SPACING_M * station as f32);
        let distance_m = |along_m: f32| path.at(along_m).distance(position);
        let along_m = stations
            .min_by(|&a, &b| distance_m(a).total_cmp(&distance_m(b)))
            .unwrap_or_default();
        self.begin_tour(path, along_m);
    }

    pub fn step(
        &mut self,
        city: &City,
        physics: &mut PhysicsWorld,
        avatar: &mut Avatar,
        controls: Controls,
    ) {
        if controls.axes() != Vec3::ZERO {
            self.tour = None;
        }
        let (velocity, yaw) = match &mut self.tour {
            Some((path, along_m)) => {
                *along_m = (*along_m + TOUR_MPS * STEP_S) % path.length();
                (
                    (path.at(*along_m) - avatar.position) / STEP_S,
                    path.direction(*along_m).to_angle(),
                )
            }
            None => (piloted(city, avatar, controls), controls.yaw_radians()),
        };
        let acceleration = ((velocity - avatar.velocity) / STEP_S)
            .truncate()
            .clamp_length_max(60.0);
        physics.bodies[self.body].set_linvel(velocity, true);
        physics.step();
        read_body(physics, self.body, avatar);
        avatar.is_touring = self.tour.is_some();
        let below = city
            .roof_under(avatar.position, 1.0, 0.0)
            .unwrap_or_else(|| city.floor_height(avatar.position));
        avatar.is_grounded = below > 1.5 && avatar.position.z < below + 0.4;

        self.yaw = wrap_angle(self.yaw + wrap_angle(yaw - self.yaw) * STEP_S / TURN_RESPONSE_S);
        let thrust = Vec2::from_angle(-self.yaw)
            .rotate(acceleration * 0.008 + avatar.velocity.truncate() * 0.003);
        self.lean = self.lean.lerp(thrust.clamp_length_max(0.35), 3.0 * STEP_S);
        avatar.rotation = Quat::from_rotation_z(self.yaw)
            * Quat::from_rotation_y(self.lean.x)
            * Quat::from_rotation_x(-self.lean.y);
        avatar.spin = (avatar.spin + ROTOR_RADIANS_PER_S * STEP_S) % std::f32::consts::TAU;
    }
}

/// Whether it could have flown to a point, as far as the water, the hills, the ceiling and the range's edge go.
pub fn is_in_range(city: &City, position: Vec3) -> bool {
    /// It may overshoot each limit by a little.
    const SLACK_M: f32 = 0.5;
    let flat = position.truncate();
    let levels = city.ground_height(flat) - SLACK_M..CEILING_M + SLACK_M;
    city.terrain.bounds.depth(flat) > -RANGE_M - SLACK_M && levels.contains(&position.z)
}

/// The velocity after one more step of easing towards what the controls ask.
fn piloted(city: &City, avatar: &Avatar, controls: Controls) -> Vec3 {
    let mut wanted = (controls.heading() * SPEEDS[usize::from(controls.hurry)])
        .extend(controls.axes().z * CLIMB_MPS);
    if wanted.z < 0.0 {
        // It flares by itself, so that a held key lands it gently.
        let below = city
            .roof_under(avatar.position, 30.0, 0.0)
            .unwrap_or_else(|| city.floor_height(avatar.position));
        wanted.z = wanted
            .z
            .max(-2.0 - 0.8 * (avatar.position.z - below).max(0.0));
    }
    let acceleration = (wanted - avatar.velocity) / RESPONSE_S;
    // Beyond the island there are no colliders, so the water, the hills and the range's edge
    // limit the velocity instead.
    let range = city.terrain.bounds.grown(RANGE_M);
    let flat = avatar.position.truncate();
    let floor = city.terrain.mainland.height(flat).max(0.0) + 1.0;
    let room = |limit: Vec3| (limit - avatar.position) * 2.0;
    (avatar.velocity + acceleration * STEP_S).clamp(
        room(range.min.extend(floor)),
        room(range.max.extend(CEILING_M)),
    )
}
