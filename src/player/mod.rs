//! The player's body: a walker, a car, a bicycle or a helicopter among rapier's colliders, at 60 steps a second.

mod arrival;
mod bicycle;
mod boom;
mod capsule;
mod car;
mod colliders;
mod controls;
mod helicopter;
mod movers;
mod placement;
mod surroundings;
mod walker;

pub use arrival::Arrival;
pub use controls::Controls;
pub use movers::movers_near;

use crate::base::math::{KMH_PER_MPS, lerp};
use crate::city::{City, EYE_HEIGHT_M, Pose, VehicleKind};
use crate::sim::environment::weather::Conditions;
use crate::sim::{Presence, Simulation};
use bicycle::Bicycle;
use car::Car;
use glam::{Quat, Vec2, Vec3};
use helicopter::Helicopter;
use rapier3d::prelude::{
    self as rapier, Collider, PhysicsWorld, QueryFilter, Ray, RigidBodyHandle,
};
use serde::{Deserialize, Serialize};
use std::f32::consts::SQRT_2;
use surroundings::Surroundings;
use walker::Walker;

pub const STEPS_PER_SECOND: u32 = 60;
pub const STEP_S: f32 = 1.0 / STEPS_PER_SECOND as f32;

const GRAVITY_MPS2: f32 = 9.81;
/// Tyre friction on dry asphalt, on wet asphalt and on snow.
const GRIPS: [f32; 3] = [0.8, 0.5, 0.3];
/// A walker this near to the helicopter that they left takes off in it again.
const BOARDING_M: f32 = 25.0;
/// A body that sinks below this height above the sea is put back on land.
const SUNK_LEVEL_M: f32 = -0.5;
/// A body is put down on a floor that is no further than this below its feet, as in the middle of a jump.
const LONGEST_DROP_M: f32 = 1.5;
/// A body fits somewhere if it touches nothing but with this much of its outside, or of its underside.
const SKIN_M: f32 = 0.15;
const UNDERSIDE_M: f32 = 0.6;

/// How the player gets about.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Travel {
    Walk,
    Drive,
    Cycle,
    Fly,
}

/// What the rest of the program sees of the player. `position` is on the ground under the body.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Avatar {
    pub travel: Travel,
    pub position: Vec3,
    pub rotation: Quat,
    pub velocity: Vec3,
    /// The wheels' or the rotor's angle in radians, or the metres that a walker's legs have covered.
    pub spin: f32,
    /// Of the front wheels, in radians to the left.
    pub steering: f32,
    pub braking: bool,
    pub is_grounded: bool,
    pub is_touring: bool,
}

#[derive(Serialize, Deserialize)]
enum Body {
    Walker(Walker),
    Car(Car),
    Bicycle(Bicycle),
    Helicopter(Helicopter),
}

#[derive(Serialize, Deserialize)]
pub struct Player {
    physics: PhysicsWorld,
    surroundings: Surroundings,
    body: Body,
    now: Avatar,
    before: Avatar,
    /// The helicopter that the player has stepped out of.
    left_behind: Option<Avatar>,
}

/// The player as plain data.
#[derive(Clone)]
pub struct State {
    pub avatar: Avatar,
    pub left_behind: Option<Avatar>,
    /// All of the body and of rapier's world around it. Only the rules that wrote it can read it.
    pub physics: Option<Vec<u8>>,
}

impl Avatar {
    fn at_rest(travel: Travel, position: Vec3, yaw: f32) -> Self {
        Self {
            travel,
            position,
            rotation: Quat::from_rotation_z(yaw),
            velocity: Vec3::ZERO,
            spin: 0.0,
            steering: 0.0,
            braking: false,
            is_grounded: false,
            is_touring: false,
        }
    }

    /// Where the eyes of the walker, the driver, the rider or the pilot are.
    pub fn eye(&self) -> Vec3 {
        let seat = match self.travel {
            Travel::Walk => Vec3::Z * EYE_HEIGHT_M,
            Travel::Drive => Vec3::new(-0.12, 0.36, 1.2),
            Travel::Cycle => Vec3::new(-0.34, 0.0, 1.5),
            Travel::Fly => Vec3::new(0.75, 0.0, 1.62),
        };
        self.position + self.rotation * seat
    }

    /// Whether it stands straight under or over a point.
    pub fn is_under(&self, point: Vec3) -> bool {
        self.position.truncate() == point.truncate()
    }

    pub fn yaw(&self) -> f32 {
        (self.rotation * Vec3::X).truncate().to_angle()
    }
}

impl Player {
    pub fn arriving(city: &City, arrival: Arrival) -> Self {
        Self::placed(
            city,
            Avatar::at_rest(arrival.travel, arrival.foot, arrival.heading),
        )
    }

    /// At rest under `eye`. None if the body does not fit there, or has nothing to stand on.
    pub fn exactly(city: &City, travel: Travel, eye: Vec3, heading: f32) -> Option<Self> {
        let mut foot = eye - Vec3::Z * EYE_HEIGHT_M;
        let scout = Self::placed(city, Avatar::at_rest(Travel::Walk, foot, heading));
        if travel != Travel::Fly {
            let reach_m = EYE_HEIGHT_M + LONGEST_DROP_M;
            let (_, drop_m) = scout.physics.cast_ray(
                &Ray::new(eye, Vec3::NEG_Z),
                reach_m,
                true,
                QueryFilter::only_fixed(),
            )?;
            foot.z = eye.z - drop_m;
        }
        let avatar = Avatar::at_rest(travel, foot, heading);
        let is_in_range = travel != Travel::Fly || helicopter::is_in_range(city, foot);
        (foot.z > SUNK_LEVEL_M && is_in_range && scout.has_room_for(&avatar))
            .then(|| Self::placed(city, avatar))
    }

    fn has_room_for(&self, avatar: &Avatar) -> bool {
        let size = match avatar.travel {
            Travel::Walk | Travel::Cycle => {
                Vec2::splat(2.0 * capsule::RADIUS_M).extend(EYE_HEIGHT_M)
            }
            Travel::Drive => VehicleKind::Saloon.size(),
            // The largest square within the rotor's circle.
            Travel::Fly => Vec2::splat(SQRT_2 * helicopter::RADIUS_M).extend(helicopter::HEIGHT_M),
        };
        let half_size = (size - Vec3::new(2.0 * SKIN_M, 2.0 * SKIN_M, UNDERSIDE_M + SKIN_M)) / 2.0;
        let centre = rapier::Pose::from_parts(
            avatar.position + Vec3::Z * (UNDERSIDE_M + half_size.z),
            avatar.rotation,
        );
        self.physics
            .intersect_shape(
                centre,
                &rapier::Cuboid::new(half_size),
                QueryFilter::only_fixed(),
            )
            .next()
            .is_none()
    }

    /// At the safe spot nearest to `near`, whose position is that of the eye. A helicopter that has landed is stepped
    /// out of, and waits to be boarded again.
    pub fn change(&self, city: &City, simulation: &Simulation, travel: Travel, near: Pose) -> Self {
        let is_near = |avatar: &Avatar| avatar.position.distance(near.position) < BOARDING_M;
        let landed = Some(self.now)
            .filter(|now| now.travel == Travel::Fly && now.is_grounded && is_near(now));
        match (travel, landed, self.left_behind.filter(is_near)) {
            (Travel::Walk, Some(landed), _) => {
                let position = placement::beside_helicopter(city, &landed) + Vec3::Z * EYE_HEIGHT_M;
                let arrival = match city.roof_under(position, EYE_HEIGHT_M + 1.0, 0.0) {
                    Some(level) => {
                        Arrival::on_roof(city, simulation, position.with_z(level), near.yaw)
                    }
                    None => Arrival::near(city, simulation, travel, Pose { position, ..near }),
                };
                let parked = Avatar::at_rest(Travel::Fly, landed.position, landed.yaw());
                Self {
                    left_behind: Some(parked),
                    ..Self::arriving(city, arrival)
                }
            }
            (Travel::Fly, _, Some(parked)) => Self::placed(city, parked),
            _ => Self::arriving(city, Arrival::near(city, simulation, travel, near)),
        }
    }

    /// In the helicopter, at the point of the tour that is nearest to `near`.
    pub fn on_tour(city: &City, near: Vec3) -> Self {
        let path = city.tour();
        let stations = (0..(path.length() / 20.0) as u32).map(|station| 20.0 * station as f32);
        let along_m = stations
            .min_by_key(|&along_m| path.at(along_m).distance(near) as u32)
            .unwrap_or_default();
        let start = Avatar::at_rest(
            Travel::Fly,
            path.at(along_m),
            path.direction(along_m).to_angle(),
        );
        let mut player = Self::placed(
            city,
            Avatar {
                is_touring: true,
                ..start
            },
        );
        if let Body::Helicopter(helicopter) = &mut player.body {
            helicopter.begin_tour(path, along_m);
        }
        player
    }

    /// Upright on the nearest sidewalk or lane, or in the air above it, wherever the player had got to.
    pub fn recovered(&self, city: &City, simulation: &Simulation) -> Self {
        let near = Pose {
            position: self.now.position + Vec3::Z * EYE_HEIGHT_M,
            yaw: self.now.yaw(),
            pitch: 0.0,
        };
        let arrival = Arrival::recovering(city, simulation, self.now.travel, near);
        Self {
            left_behind: self.left_behind,
            ..Self::arriving(city, arrival)
        }
    }

    pub fn state(&self) -> State {
        let physics = Some(postcard::to_stdvec(self).expect("plain data always serialises"));
        State {
            avatar: self.now,
            left_behind: self.left_behind,
            physics,
        }
    }

    /// Without the physics, the player carries on from the same pose at the same speed.
    pub fn resume(city: &City, state: &State) -> Self {
        let exact = state
            .physics
            .as_ref()
            .and_then(|physics| postcard::from_bytes(physics).ok());
        exact.unwrap_or_else(|| Self {
            left_behind: state.left_behind,
            ..Self::under_way(city, state.avatar)
        })
    }

    fn under_way(city: &City, avatar: Avatar) -> Self {
        let mut player = Self::placed(city, avatar);
        match &mut player.body {
            Body::Walker(_) => {}
            Body::Bicycle(bicycle) => bicycle.set_velocity(avatar.velocity),
            Body::Car(car) => car.set_velocity(&mut player.physics, avatar.velocity),
            Body::Helicopter(helicopter) if avatar.is_touring => {
                helicopter.rejoin_tour(city.tour(), avatar.position)
            }
            Body::Helicopter(_) => {}
        }
        player
    }

    fn placed(city: &City, now: Avatar) -> Self {
        let mut physics = PhysicsWorld::new();
        physics.gravity = Vec3::NEG_Z * GRAVITY_MPS2;
        physics.integration_parameters.dt = STEP_S;
        let mut surroundings = Surroundings::new(city, &mut physics);
        surroundings.follow(city, &mut physics, now.position);
        // Queries see new colliders only after a step.
        physics.step();
        let body = match now.travel {
            Travel::Cycle => Body::Bicycle(Bicycle::new(&now)),
            Travel::Walk => Body::Walker(Walker::default()),
            Travel::Drive => Body::Car(Car::new(&mut physics, &now)),
            Travel::Fly => Body::Helicopter(Helicopter::new(&mut physics, &now)),
        };
        Self {
            physics,
            surroundings,
            body,
            now,
            before: now,
            left_behind: None,
        }
    }

    /// `traffic_lag` is how many ticks (0 to 1) the simulation's state is ahead of this step.
    pub fn step(
        &mut self,
        city: &City,
        simulation: &Simulation,
        controls: Controls,
        traffic_lag: f32,
    ) {
        self.before = self.now;
        self.surroundings
            .follow(city, &mut self.physics, self.now.position);
        self.surroundings.mirror_traffic(
            city,
            simulation,
            &mut self.physics,
            self.now.position,
            traffic_lag,
        );
        let physics = &mut self.physics;
        let avatar = &mut self.now;
        let walking_mps = city.recipe.parameters.walking_speed_kmh / KMH_PER_MPS;
        match &mut self.body {
            Body::Walker(walker) => walker.step(physics, avatar, controls, walking_mps),
            Body::Car(car) => car.step(physics, avatar, controls, grip(&simulation.conditions)),
            Body::Bicycle(bicycle) => {
                bicycle.step(physics, avatar, controls, grip(&simulation.conditions))
            }
            Body::Helicopter(helicopter) => helicopter.step(city, physics, avatar, controls),
        }
        let in_the_water = self.now.position.z < SUNK_LEVEL_M;
        if in_the_water || matches!(&self.body, Body::Car(car) if car.is_wrecked()) {
            *self = self.recovered(city, simulation);
        }
    }

    /// The player as they were `lag` steps (0 to 1) ago.
    pub fn avatar(&self, lag: f32) -> Avatar {
        let now = self.now;
        let before = self.before;
        Avatar {
            position: now.position.lerp(before.position, lag),
            rotation: now.rotation.lerp(before.rotation, lag),
            ..now
        }
    }

    pub fn left_behind(&self) -> Option<Avatar> {
        self.left_behind
    }

    /// The room that traffic must keep clear of.
    pub fn presence(&self) -> Presence {
        let (half_length_m, radius_m) = match self.now.travel {
            Travel::Walk => (0.0, capsule::RADIUS_M),
            Travel::Drive => (1.5, 0.95),
            Travel::Cycle => (0.55, capsule::RADIUS_M),
            Travel::Fly => (0.0, 3.5),
        };
        let half_length = Vec2::from_angle(self.now.yaw()) * half_length_m;
        Presence {
            position: self.now.position,
            half_length,
            radius_m,
            is_still: self.now.velocity.length() < 0.3,
        }
    }

    /// The ground under the chase camera's boom, for a direction of view.
    pub fn boom_presence(&self, view: Pose) -> Presence {
        let boom = self.now.travel.boom();
        let half_length = boom.direction(view).truncate() * boom.length_m / 2.0;
        let position = self.now.position + half_length.extend(0.0);
        Presence {
            position,
            half_length,
            radius_m: capsule::RADIUS_M,
            is_still: true,
        }
    }

    /// How far a line of sight runs before it meets the fixed scenery near the player, up to `limit_m`.
    pub fn clear_distance(&self, from: Vec3, direction: Vec3, limit_m: f32) -> f32 {
        let is_large = |_, collider: &Collider| collider.user_data != colliders::FURNITURE;
        let filter = QueryFilter::only_fixed().predicate(&is_large);
        self.physics
            .cast_ray(&Ray::new(from, direction), limit_m, true, filter)
            .map_or(limit_m, |(_, distance)| distance)
    }
}

fn grip(conditions: &Conditions) -> f32 {
    lerp(
        lerp(GRIPS[0], GRIPS[1], conditions.wetness),
        GRIPS[2],
        conditions.snow_cover,
    )
}

/// Copies a rigid body's motion into the avatar.
fn read_body(physics: &PhysicsWorld, handle: RigidBodyHandle, avatar: &mut Avatar) {
    let body = &physics.bodies[handle];
    avatar.position = body.translation();
    avatar.rotation = *body.rotation();
    avatar.velocity = body.linvel();
}
