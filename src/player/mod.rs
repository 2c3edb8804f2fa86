//! The player's body: a walker, a car or a helicopter among rapier's colliders, at 60 steps a second.

mod car;
mod colliders;
mod helicopter;
mod placement;
mod surroundings;
mod walker;

use crate::city::{City, EYE_HEIGHT_M, Pose, STREET_LEVEL_M};
use crate::sim::{Presence, Simulation};
use car::Car;
use glam::{Quat, Vec2, Vec3};
use helicopter::Helicopter;
use rapier3d::prelude::{PhysicsWorld, QueryFilter, Ray, RigidBodyHandle};
use serde::Serialize;
use surroundings::Surroundings;
use walker::Walker;

pub const STEPS_PER_SECOND: u32 = 60;
pub const STEP_S: f32 = 1.0 / STEPS_PER_SECOND as f32;

const GRAVITY_MPS2: f32 = 9.81;

/// How the player gets about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Travel {
    Walk,
    Drive,
    Fly,
}

/// What the player is asking for, quantised so that a replay is exact. Axes run from -127 to 127.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize)]
pub struct Controls {
    pub forward: i8,
    pub right: i8,
    /// Jump, handbrake or climb; negative to descend.
    pub up: i8,
    pub hurry: bool,
    /// The direction of view, in 65,536ths of a turn anticlockwise from the grid's x axis.
    pub yaw: u16,
}

impl Controls {
    pub fn quantise_yaw(radians: f32) -> u16 {
        (radians / std::f32::consts::TAU * 65536.0).round() as i64 as u16
    }

    fn yaw_radians(&self) -> f32 {
        f32::from(self.yaw) / 65536.0 * std::f32::consts::TAU
    }

    /// Forward, right and up, each from -1 to 1.
    fn axes(&self) -> Vec3 {
        Vec3::from_array([self.forward, self.right, self.up].map(|axis| (f32::from(axis) / 127.0).max(-1.0)))
    }

    /// The wanted direction over the ground, at most 1 long.
    fn heading(&self) -> Vec2 {
        Vec2::from_angle(self.yaw_radians()).rotate(Vec2::new(self.axes().x, -self.axes().y)).clamp_length_max(1.0)
    }
}

/// What the rest of the program sees of the player. `position` is on the ground under the body.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Avatar {
    pub travel: Travel,
    pub position: Vec3,
    pub rotation: Quat,
    pub velocity: Vec3,
    /// The wheels' or the rotor's angle, and the front wheels' steering, in radians.
    pub spin: f32,
    pub steering: f32,
    pub braking: bool,
}

enum Body {
    Walker(Walker),
    Car(Car),
    Helicopter(Helicopter),
}

pub struct Player {
    physics: PhysicsWorld,
    surroundings: Surroundings,
    body: Body,
    now: Avatar,
    before: Avatar,
}

impl Avatar {
    fn at_rest(travel: Travel, position: Vec3, rotation: Quat) -> Self {
        Self { travel, position, rotation, velocity: Vec3::ZERO, spin: 0.0, steering: 0.0, braking: false }
    }

    pub fn yaw(&self) -> f32 {
        (self.rotation * Vec3::X).truncate().to_angle()
    }
}

impl Player {
    /// Enters the city at the sensible spot nearest to `near`, whose position is that of the eye.
    pub fn enter(city: &City, simulation: &Simulation, travel: Travel, near: Pose) -> Self {
        let mut physics = PhysicsWorld::new();
        physics.gravity = Vec3::NEG_Z * GRAVITY_MPS2;
        physics.integration_parameters.dt = STEP_S;
        let (position, yaw) = placement::find(city, simulation, travel, near);
        let now = Avatar::at_rest(travel, position, Quat::from_rotation_z(yaw));
        let mut surroundings = Surroundings::new(city, &mut physics);
        surroundings.follow(city, &mut physics, position);
        // Queries see new colliders only after a step.
        physics.step();
        let body = match travel {
            Travel::Walk => Body::Walker(Walker::default()),
            Travel::Drive => Body::Car(Car::new(&mut physics, &now)),
            Travel::Fly => Body::Helicopter(Helicopter::new(&mut physics, &now)),
        };
        Self { physics, surroundings, body, now, before: now }
    }

    /// `traffic_lag` is how many ticks (0 to 1) the simulation's state is ahead of this step.
    pub fn step(&mut self, city: &City, simulation: &Simulation, controls: Controls, traffic_lag: f32) {
        self.before = self.now;
        self.surroundings.follow(city, &mut self.physics, self.now.position);
        self.surroundings.mirror_traffic(city, simulation, &mut self.physics, self.now.position, traffic_lag);
        match &mut self.body {
            Body::Walker(walker) => {
                walker.step(&mut self.physics, &mut self.now, controls, city.recipe.parameters.walking_speed_kmh / 3.6)
            }
            Body::Car(car) => car.step(&mut self.physics, &mut self.now, controls),
            Body::Helicopter(helicopter) => helicopter.step(city, &mut self.physics, &mut self.now, controls),
        }
        let in_the_water = self.now.position.z < 0.5 * STREET_LEVEL_M - 2.0;
        if in_the_water || matches!(&self.body, Body::Car(car) if car.is_wrecked()) {
            let eye = self.now.position + Vec3::Z * EYE_HEIGHT_M;
            *self =
                Self::enter(city, simulation, self.now.travel, Pose { position: eye, yaw: self.now.yaw(), pitch: 0.0 });
        }
    }

    /// The player as they were `lag` steps (0 to 1) ago.
    pub fn avatar(&self, lag: f32) -> Avatar {
        let (now, before) = (self.now, self.before);
        Avatar {
            position: now.position.lerp(before.position, lag),
            rotation: now.rotation.lerp(before.rotation, lag),
            ..now
        }
    }

    /// The room that traffic must keep clear of.
    pub fn presence(&self) -> Presence {
        let (half_length_m, radius_m) = match self.now.travel {
            Travel::Walk => (0.0, 0.35),
            Travel::Drive => (1.5, 0.95),
            Travel::Fly => (0.0, 3.5),
        };
        let half_length = Vec2::from_angle(self.now.yaw()) * half_length_m;
        Presence { position: self.now.position, half_length, radius_m, is_still: self.now.velocity.length() < 0.3 }
    }

    /// How far a line of sight runs before it meets the fixed scenery near the player, up to `limit_m`.
    pub fn clear_distance(&self, from: Vec3, direction: Vec3, limit_m: f32) -> f32 {
        let is_large = |_, collider: &rapier3d::prelude::Collider| collider.user_data != colliders::FURNITURE;
        let filter = QueryFilter::only_fixed().predicate(&is_large);
        self.physics
            .cast_ray(&Ray::new(from, direction), limit_m, true, filter)
            .map_or(limit_m, |(_, distance)| distance)
    }
}

/// Copies a rigid body's motion into the avatar.
fn read_body(physics: &PhysicsWorld, handle: RigidBodyHandle, avatar: &mut Avatar) {
    let body = &physics.bodies[handle];
    (avatar.position, avatar.rotation, avatar.velocity) = (body.translation(), *body.rotation(), body.linvel());
}
