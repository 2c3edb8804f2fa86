//! The ways in which a player enters the city, or is put somewhere else in it.

use super::{
    Arrival, Avatar, CabinPassage, Player, PlayerBody, Travel, capsule, has_sunk, helicopter,
    placement,
};
use crate::city::{City, EYE_HEIGHT_M, Pose, VehicleKind};
use crate::sim::Simulation;
use glam::{Vec2, Vec3};
use rapier3d::prelude::{self as rapier, QueryFilter, Ray};
use std::f32::consts::SQRT_2;

/// A walker this near to a vehicle that they left gets back into it.
pub(super) const BOARDING_M: f32 = 25.0;
/// A body is put down on a floor that is no further than this below its feet, as in the middle of
/// a jump.
const MAX_DROP_M: f32 = 1.5;
/// A body fits somewhere if it touches nothing but with this much of its outside, or of its
/// underside.
const OVERLAP_TOLERANCE_M: f32 = 0.15;
const UNDERSIDE_TOLERANCE_M: f32 = 0.6;

impl Player {
    /// Returns a player at rest where an arrival says.
    pub fn from_arrival(city: &City, arrival: Arrival) -> Self {
        Self::new(
            city,
            Avatar::at_rest(arrival.travel, arrival.foot, arrival.heading),
        )
    }

    /// Returns a player at rest right under `eye`, or none if the body does not fit there or has
    /// nothing to stand on.
    pub fn try_under_eye(city: &City, travel: Travel, eye: Vec3, heading_rad: f32) -> Option<Self> {
        let mut foot = eye - Vec3::Z * EYE_HEIGHT_M;
        // A walker has no collider of its own, so its world holds only the scenery.
        let probe = Self::new(city, Avatar::at_rest(Travel::Walk, foot, heading_rad));
        if travel != Travel::Walk && probe.is_indoors() {
            return None;
        }
        if travel != Travel::Fly {
            foot.z = probe.floor_level_under(eye)?;
        }
        let avatar = Avatar::at_rest(travel, foot, heading_rad);
        let is_above_water = !has_sunk(city, foot);
        let is_in_range = travel != Travel::Fly || helicopter::is_in_flying_range(city, foot);
        (is_above_water && is_in_range && probe.has_room_for(&avatar))
            .then(|| Self::new(city, avatar))
    }

    /// Returns a passenger who stands in a bus, a train or a ferry, if an eye is in one.
    pub fn try_aboard(
        city: &City,
        simulation: &Simulation,
        eye: Vec3,
        heading_rad: f32,
    ) -> Option<Self> {
        let passage = simulation
            .transit
            .state
            .runs
            .iter()
            .find_map(|(&vehicle, run)| {
                let cabin = simulation.transit.cabin_kind(run).cabin();
                let pose = simulation.cabin_pose(city, vehicle, 0.0)?;
                let local = Some(pose.to_local(eye)).filter(|&local| cabin.contains(local))?;
                let local = cabin
                    .nearest_in_aisles(local.truncate())
                    .extend(cabin.floor_z);
                Some((CabinPassage::at(vehicle, pose, local), pose.to_world(local)))
            });
        let (passage, foot) = passage?;
        Some(Self {
            passage: Some(passage),
            ..Self::new(city, Avatar::at_rest(Travel::Walk, foot, heading_rad))
        })
    }

    /// Returns the height above the sea of the fixed floor under an eye, unless it is too far down.
    fn floor_level_under(&self, eye: Vec3) -> Option<f32> {
        let down = Ray::new(eye, Vec3::NEG_Z);
        let reach_m = EYE_HEIGHT_M + MAX_DROP_M;
        let is_solid = |handle, collider: &_| self.is_solid(handle, collider);
        let filter = QueryFilter::only_fixed().predicate(&is_solid);
        let (_, drop_m) = self.physics.cast_ray(&down, reach_m, true, filter)?;
        Some(eye.z - drop_m)
    }

    /// Whether a box a little smaller than an avatar's body is clear of the fixed scenery.
    fn has_room_for(&self, avatar: &Avatar) -> bool {
        let size = match avatar.travel {
            Travel::Walk | Travel::Cycle => {
                Vec2::splat(2.0 * capsule::RADIUS_M).extend(EYE_HEIGHT_M)
            }
            Travel::Drive => VehicleKind::Saloon.size(),
            // This is the largest square within the rotor's circle.
            Travel::Fly => Vec2::splat(SQRT_2 * helicopter::RADIUS_M).extend(helicopter::HEIGHT_M),
        };
        let tolerance = Vec2::splat(2.0 * OVERLAP_TOLERANCE_M)
            .extend(UNDERSIDE_TOLERANCE_M + OVERLAP_TOLERANCE_M);
        let half_size = (size - tolerance) / 2.0;
        let centre = avatar.position + Vec3::Z * (UNDERSIDE_TOLERANCE_M + half_size.z);
        let pose = rapier::Pose::from_parts(centre, avatar.rotation);
        let shape = rapier::Cuboid::new(half_size);
        let is_solid = |handle, collider: &_| self.is_solid(handle, collider);
        self.physics
            .intersect_shape(pose, &shape, QueryFilter::only_fixed().predicate(&is_solid))
            .next()
            .is_none()
    }

    /// Returns the player with another way of travel, at the safe spot nearest to the `eye`. A
    /// helicopter that has landed is stepped out of, and waits to be boarded again.
    pub fn with_travel(
        &self,
        city: &City,
        simulation: &Simulation,
        travel: Travel,
        eye: Pose,
    ) -> Self {
        let is_at_hand = |avatar: &Avatar| avatar.position.distance(eye.position) < BOARDING_M;
        let has_landed = self.current.travel == Travel::Fly && self.current.is_grounded;
        if travel == Travel::Walk && has_landed && is_at_hand(&self.current) {
            return Self::out_of_helicopter(city, simulation, &self.current, eye);
        }
        let is_on_wheels = matches!(self.current.travel, Travel::Drive | Travel::Cycle);
        if travel == Travel::Walk && is_on_wheels && is_at_hand(&self.current) {
            return Self::from_arrival(city, Arrival::beside_vehicle(city, simulation, eye));
        }
        match self.left_vehicle_at_hand(travel, eye.position) {
            Some(parked) => Self::new(city, parked),
            None => Self::from_arrival(city, Arrival::near_eye(city, simulation, travel, eye)),
        }
    }

    /// Returns a walker beside a helicopter that has `landed`, on a roof or on the ground, who
    /// looks about the way of `view`.
    fn out_of_helicopter(
        city: &City,
        simulation: &Simulation,
        landed: &Avatar,
        view: Pose,
    ) -> Self {
        let eye = placement::beside_helicopter(city, landed) + Vec3::Z * EYE_HEIGHT_M;
        let arrival = match city.roof_height_under_m(eye, EYE_HEIGHT_M + 1.0, 0.0) {
            Some(level_m) => Arrival::on_roof(city, simulation, eye.with_z(level_m), view.yaw),
            None => Arrival::near_eye(
                city,
                simulation,
                Travel::Walk,
                Pose {
                    position: eye,
                    ..view
                },
            ),
        };
        let parked = Avatar::at_rest(Travel::Fly, landed.position, landed.yaw());
        Self {
            left_vehicles: vec![parked],
            ..Self::from_arrival(city, arrival)
        }
    }

    /// Returns a player whose helicopter flies the city's tour, from its point nearest to `near`.
    pub fn on_tour(city: &City, near: Vec3) -> Self {
        const SAMPLE_SPACING_M: f32 = 20.0;
        let path = city.tour_path();
        let along_m = helicopter::sample_distances_m(&path, SAMPLE_SPACING_M)
            .min_by_key(|&along_m| path.point_at(along_m).distance(near) as u32)
            .unwrap_or_default();
        let mut avatar = Avatar::at_rest(
            Travel::Fly,
            path.point_at(along_m),
            path.direction_at(along_m).to_angle(),
        );
        avatar.is_touring = true;
        let mut player = Self::new(city, avatar);
        if let PlayerBody::Helicopter(helicopter) = &mut player.body {
            helicopter.begin_tour(path, along_m);
        }
        player
    }

    /// Returns the player upright on the nearest sidewalk or lane, or in the air above it, wherever
    /// they had got to.
    pub fn recovered(&self, city: &City, simulation: &Simulation) -> Self {
        let eye = Pose {
            position: self.current.position + Vec3::Z * EYE_HEIGHT_M,
            yaw: self.current.yaw(),
            pitch: 0.0,
        };
        let arrival = Arrival::for_recovery(city, simulation, self.current.travel, eye);
        Self {
            left_vehicles: self.left_vehicles.clone(),
            ..Self::from_arrival(city, arrival)
        }
    }
}
