//! The player's body: a walker, a car, a bicycle or a helicopter among rapier's colliders, at 60
//! steps a second.

mod arrival;
mod avatar;
mod bicycle;
mod boom;
mod capsule;
mod car;
mod colliders;
mod controls;
mod helicopter;
mod indoors;
mod lift;
mod movers;
mod passage;
mod placement;
mod spawn;
mod steering;
mod surroundings;
mod sway;
#[cfg(test)]
mod tests;
mod walker;

pub use arrival::Arrival;
pub use avatar::{Avatar, Travel};
pub use controls::Controls;
pub use indoors::IndoorPlace;
pub use movers::temporary_obstacles_near;
pub use passage::CabinPassage;

use crate::base::math::{KMH_PER_MPS, lerp, wrap_angle};
use crate::city::{City, Pose};
use crate::sim::environment::weather::WeatherConditions;
use crate::sim::{Aboard, PlayerFootprint, Simulation};
use bicycle::Bicycle;
use capsule::Way;
use car::Car;
use glam::{Vec2, Vec3};
use helicopter::Helicopter;
use indoors::BuildingVisit;
use passage::{PassageContext, PassageOutcome};
use rapier3d::prelude::{Collider, ColliderHandle, PhysicsWorld, QueryFilter, Ray};
use serde::{Deserialize, Serialize};
use surroundings::Surroundings;
use sway::Sway;
use walker::Walker;

pub const STEPS_PER_SECOND: u32 = 60;
pub const STEP_S: f32 = 1.0 / STEPS_PER_SECOND as f32;

const GRAVITY_MPS2: f32 = 9.81;
/// A body that sinks below this height above the sea is put back on land.
const SUNK_LEVEL_M: f32 = -0.5;

/// Whether someone is under the water, or has fallen through the ground. A tunnel or a hollow may
/// lie below the sea.
fn has_sunk(city: &City, foot: Vec3) -> bool {
    foot.z < SUNK_LEVEL_M && foot.z < city.standing_height_m(foot) + SUNK_LEVEL_M
}

#[derive(Serialize, Deserialize)]
enum PlayerBody {
    Walker(Walker),
    Car(Car),
    Bicycle(Bicycle),
    Helicopter(Helicopter),
}

#[derive(Serialize, Deserialize)]
pub struct Player {
    physics: PhysicsWorld,
    surroundings: Surroundings,
    visit: BuildingVisit,
    body: PlayerBody,
    /// The avatar after the latest step, and before it.
    current: Avatar,
    previous: Avatar,
    pub sway: Sway,
    /// The last helicopter, car and bicycle that the player has stepped out of.
    pub left_vehicles: Vec<Avatar>,
    /// Some while another's vehicle carries them.
    pub passage: Option<CabinPassage>,
}

/// The player as plain data.
#[derive(Clone)]
pub struct PlayerState {
    pub avatar: Avatar,
    pub left_vehicles: Vec<Avatar>,
    pub passage: Option<CabinPassage>,
    /// All of the body and of rapier's world around it. Only the rules that wrote it can read it.
    pub physics: Option<Vec<u8>>,
}

impl Player {
    /// Returns a player at rest in the avatar's pose, in a new physics world of what is nearby.
    fn new(city: &City, avatar: Avatar) -> Self {
        let mut physics = PhysicsWorld::new();
        physics.gravity = Vec3::NEG_Z * GRAVITY_MPS2;
        physics.integration_parameters.dt = STEP_S;
        let mut surroundings = Surroundings::new(city, &mut physics);
        surroundings.load_colliders_around(city, &mut physics, avatar.position);
        let mut visit = BuildingVisit::default();
        if avatar.travel == Travel::Walk {
            visit.update(city, &mut physics, avatar.position);
        }
        // Queries see new colliders only after a step.
        physics.step();
        let body = match avatar.travel {
            Travel::Walk => PlayerBody::Walker(Walker::default()),
            Travel::Drive => PlayerBody::Car(Car::new(&mut physics, &avatar)),
            Travel::Cycle => PlayerBody::Bicycle(Bicycle::new(&avatar)),
            Travel::Fly => PlayerBody::Helicopter(Helicopter::new(&mut physics, &avatar)),
        };
        Self {
            physics,
            surroundings,
            visit,
            body,
            current: avatar,
            previous: avatar,
            sway: Sway::default(),
            left_vehicles: Vec::new(),
            passage: None,
        }
    }

    /// Replaces the colliders of a city that has been edited.
    pub fn reload_surroundings(&mut self, city: &City) {
        self.visit.forget_city(&mut self.physics);
        self.surroundings.unload(&mut self.physics);
        self.surroundings
            .load_colliders_around(city, &mut self.physics, self.current.position);
        self.visit.recall(city, self.current.position);
    }

    /// Returns the player as plain data, from which they can be restored exactly.
    pub fn to_state(&self) -> PlayerState {
        let physics = postcard::to_stdvec(self).expect("plain data always serialises");
        PlayerState {
            avatar: self.current,
            left_vehicles: self.left_vehicles.clone(),
            passage: self.passage,
            physics: Some(physics),
        }
    }

    /// Restores a player exactly. If the state has no physics that can be read, the player carries
    /// on from the same pose at the same speed.
    pub fn from_state(city: &City, state: &PlayerState) -> Self {
        if let Some(bytes) = &state.physics
            && let Ok(mut player) = postcard::from_bytes::<Self>(bytes)
        {
            player.visit.recall(city, player.current.position);
            return player;
        }
        let avatar = state.avatar;
        let mut player = Self::new(city, avatar);
        player.left_vehicles.clone_from(&state.left_vehicles);
        player.passage = state.passage;
        match &mut player.body {
            PlayerBody::Bicycle(bicycle) => bicycle.set_velocity(avatar.velocity),
            PlayerBody::Car(car) => car.set_velocity(&mut player.physics, avatar.velocity),
            PlayerBody::Helicopter(helicopter) if avatar.is_touring => {
                helicopter.rejoin_tour(city.tour_path(), avatar.position)
            }
            PlayerBody::Walker(_) | PlayerBody::Helicopter(_) => {}
        }
        player
    }

    /// Advances the player by one step, and puts them back on the street if they have sunk or
    /// wrecked their car. `traffic_lag` is how many ticks (0 to 1) the simulation's state is ahead
    /// of this step.
    pub fn step(
        &mut self,
        city: &City,
        simulation: &Simulation,
        controls: Controls,
        traffic_lag: f32,
    ) {
        self.previous = self.current;
        let walking_mps = city.recipe.parameters.walking_speed_kmh / KMH_PER_MPS;
        if self.step_as_passenger(&PassageContext {
            city,
            simulation,
            controls,
            walking_mps,
            lag: traffic_lag,
        }) {
            return;
        }
        let physics = &mut self.physics;
        let avatar = &mut self.current;
        self.surroundings
            .load_colliders_around(city, physics, avatar.position);
        self.surroundings.sync_vehicle_bodies(
            city,
            simulation,
            physics,
            avatar.position,
            traffic_lag,
        );

        let friction = tyre_friction(&simulation.conditions);
        match &mut self.body {
            PlayerBody::Walker(_) => self.step_walker(city, controls, walking_mps),
            PlayerBody::Car(car) => car.step(physics, avatar, controls, friction),
            PlayerBody::Bicycle(bicycle) => bicycle.step(physics, avatar, controls, friction),
            PlayerBody::Helicopter(helicopter) => helicopter.step(city, physics, avatar, controls),
        }

        self.sway.step(&self.previous, &self.current);
        let has_sunk = has_sunk(city, self.current.position);
        let is_wrecked = matches!(&self.body, PlayerBody::Car(car) if car.is_wrecked());
        if has_sunk || is_wrecked {
            *self = self.recovered(city, simulation);
        }
    }

    /// Moves a player who is aboard, or is getting on. Returns whether they are.
    fn step_as_passenger(&mut self, context: &PassageContext) -> bool {
        if self.passage.is_none() && self.current.travel == Travel::Walk {
            self.passage = CabinPassage::start(context, self.current.position);
        }
        let Some(passage) = &mut self.passage else {
            return false;
        };
        match passage.step(context, &mut self.current) {
            PassageOutcome::GoesOn => self.sway.step(&self.previous, &self.current),
            PassageOutcome::SteppedOff => {
                *self = Self {
                    left_vehicles: self.left_vehicles.clone(),
                    previous: self.previous,
                    ..Self::new(context.city, self.current)
                }
            }
            PassageOutcome::Stranded => *self = self.recovered(context.city, context.simulation),
        }
        true
    }

    /// Moves a player who is on foot, in the street, in a building or in its lift.
    fn step_walker(&mut self, city: &City, controls: Controls, walking_mps: f32) {
        let PlayerBody::Walker(walker) = &mut self.body else {
            return;
        };
        let (visit, physics, avatar) = (&mut self.visit, &mut self.physics, &mut self.current);
        visit.update(city, physics, avatar.position);
        if visit.ride_lift(avatar, controls) {
            // The car's arrival is no flight to be followed.
            self.previous.position = avatar.position;
            physics.step();
            return;
        }
        let hull = self.surroundings.hull_of(visit.open_building());
        let way = Way {
            is_solid: &|handle, collider| visit.is_solid(hull, handle, collider),
            is_narrow: visit.open_building().is_some(),
            is_indoors: visit.is_inside(),
        };
        walker.step(physics, avatar, controls, walking_mps, way);
    }

    /// Returns the player as they were `lag` steps (0 to 1) ago.
    pub fn avatar(&self, lag: f32) -> Avatar {
        Avatar {
            position: self.current.position.lerp(self.previous.position, lag),
            rotation: self.current.rotation.lerp(self.previous.rotation, lag),
            ..self.current
        }
    }

    /// The vehicle for a way of travel that they have left, if it is near enough to a point for them
    /// to get back in.
    pub fn left_vehicle_at_hand(&self, travel: Travel, point: Vec3) -> Option<Avatar> {
        let mut left = self.left_vehicles.iter().copied();
        left.find(|vehicle| {
            vehicle.travel == travel && vehicle.position.distance(point) < spawn::BOARDING_M
        })
    }

    /// The heading of the vehicle that carries them, `lag` steps (0 to 1) ago.
    pub fn carrier_heading_rad(&self, lag: f32) -> Option<f32> {
        let [now, before] = self.passage?.headings_rad;
        Some(now + wrap_angle(before - now) * lag)
    }

    /// Whether the player is inside a building.
    pub fn is_indoors(&self) -> bool {
        self.visit.is_inside()
    }

    /// Where in a building the player is, if they are in one.
    pub fn indoor_place(&self) -> Option<IndoorPlace<'_>> {
        self.visit.place(self.current.position)
    }

    /// How far the doors of the lift near the player stand open, from 0 to 1.
    pub fn lift_openness(&self) -> f32 {
        self.visit.lift_openness(self.current.position)
    }

    /// Whether a collider is in the player's way, where they are now.
    fn is_solid(&self, handle: ColliderHandle, collider: &Collider) -> bool {
        let hull = self.surroundings.hull_of(self.visit.open_building());
        self.visit.is_solid(hull, handle, collider)
    }

    /// Returns the capsule on the ground that traffic must keep clear of.
    pub fn footprint(&self) -> PlayerFootprint {
        const MAX_STILL_MPS: f32 = 0.3;
        let (half_length_m, radius_m) = match self.current.travel {
            Travel::Walk => (0.0, capsule::RADIUS_M),
            Travel::Drive => (1.5, 0.95),
            Travel::Cycle => (0.55, capsule::RADIUS_M),
            Travel::Fly => (0.0, 3.5),
        };
        PlayerFootprint {
            position: self.current.position,
            half_length: Vec2::from_angle(self.current.yaw()) * half_length_m,
            radius_m,
            is_still: self
                .passage
                .map_or(self.current.velocity.length() < MAX_STILL_MPS, |passage| {
                    !passage.is_moving
                }),
            aboard: self.passage.map(|passage| Aboard {
                vehicle: passage.vehicle,
                seat: passage.seat,
            }),
        }
    }

    /// Returns the capsule on the ground between the player and the chase camera, for a direction
    /// of view.
    pub fn boom_footprint(&self, view: Pose) -> PlayerFootprint {
        let boom = self.current.travel.camera_boom();
        let half_length = boom.direction_to_camera(view).truncate() * boom.length_m / 2.0;
        PlayerFootprint {
            position: self.current.position + half_length.extend(0.0),
            half_length,
            radius_m: capsule::RADIUS_M,
            is_still: true,
            aboard: None,
        }
    }

    /// Returns how far a line of sight runs before it meets the fixed scenery near the player, up
    /// to `limit_m`. It passes through street furniture.
    pub fn clear_distance_m(&self, from: Vec3, direction: Vec3, limit_m: f32) -> f32 {
        let is_not_furniture =
            |_, collider: &Collider| collider.user_data != colliders::FURNITURE_TAG;
        let filter = QueryFilter::only_fixed().predicate(&is_not_furniture);
        let hit = self
            .physics
            .cast_ray(&Ray::new(from, direction), limit_m, true, filter);
        hit.map_or(limit_m, |(_, distance_m)| distance_m)
    }
}

/// Returns the coefficient of friction between tyres and the road in some weather.
fn tyre_friction(conditions: &WeatherConditions) -> f32 {
    const DRY: f32 = 0.8;
    const WET: f32 = 0.5;
    const SNOW: f32 = 0.3;
    let on_asphalt = lerp(DRY, WET, conditions.wetness);
    lerp(on_asphalt, SNOW, conditions.snow_cover)
}
