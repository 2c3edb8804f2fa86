//! Where each model stands and what state it is in.

use super::looks::{self, Look};
use super::models::{Model, TREE_SHAPES, WHEEL_RADIUS_M};
use crate::base::math::{atan2, lerp};
use crate::base::random::hashed_unit;
use crate::city::{Building, Network, Prop, PropKind, VehicleKind};
use crate::player::{Avatar, Travel};
use crate::sim::crowd::Person;
use crate::sim::signals::aspect;
use crate::sim::traffic::Vehicle;
use glam::{Quat, Vec2, Vec3, Vec4};

const PLAYER_RED: [u8; 3] = [190, 36, 30];

#[derive(Clone, Copy, Debug)]
pub struct Instance {
    pub model: Model,
    pub position: Vec3,
    pub scale: f32,
    pub rotation: Quat,
    /// An sRGB colour, or a person's outfit.
    pub tint: [u8; 4],
    /// | Model | x | y | z | w |
    /// |---|---|---|---|---|
    /// | vehicle | spin | steering | braking | running |
    /// | tree | whim | | | deciduous |
    /// | signal | | | aspect | |
    /// | person | walk phase | gait | extras | girth |
    pub state: Vec4,
}

impl Instance {
    fn new(model: Model, position: Vec3, facing: Vec2, scale: f32, [red, green, blue]: [u8; 3]) -> Self {
        // Halfway between x and `facing` lies the quaternion's direction, with no trigonometry.
        let half = (facing + Vec2::X * facing.length()).normalize_or(Vec2::Y);
        let rotation = Quat::from_xyzw(0.0, 0.0, half.y, half.x);
        Self { model, position, scale, rotation, tint: [red, green, blue, 0], state: Vec4::ZERO }
    }

    /// The centre and radius of a sphere that holds it.
    pub fn sphere(&self) -> (Vec3, f32) {
        let radius_m = self.model.radius_m() * self.scale;
        (self.position + Vec3::Z * radius_m / 2.0, radius_m)
    }

    /// `index` is the prop's place in the city's list.
    pub fn prop(prop: &Prop, index: u32) -> Self {
        let (model, tint) = match prop.kind {
            PropKind::StreetLamp => (Model::StreetLamp, [0; 3]),
            PropKind::ParkLamp => (Model::ParkLamp, [0; 3]),
            PropKind::Signal { .. } => (Model::Signal, [0; 3]),
            PropKind::Tree => (Model::Tree(index % TREE_SHAPES), looks::leaf_tint(index)),
            PropKind::BannerLamp(character) => (Model::BannerLamp, character.livery()),
            PropKind::SignPost(_) => (Model::SignPost, [0; 3]),
            PropKind::Conifer => (Model::Conifer, looks::needle_tint(index)),
            PropKind::BusStop => (Model::BusStop, [0; 3]),
            PropKind::Fountain => (Model::Fountain, [0; 3]),
            PropKind::Parasol => (Model::Parasol, looks::canvas_tint(index)),
            PropKind::Trestle => (Model::Trestle, [0; 3]),
            PropKind::Stairs => (Model::Stairs, [0; 3]),
            PropKind::BigWheel => (Model::BigWheel, [0; 3]),
            PropKind::Bollard => (Model::Bollard, [0; 3]),
            PropKind::Container => (Model::Container, looks::container_tint(index)),
            PropKind::Crane => (Model::Crane, [0; 3]),
            PropKind::Ship => (Model::Ship, [255; 3]),
            PropKind::Ferry => (Model::Ferry, [0; 3]),
            PropKind::Yacht => (Model::Yacht, looks::hull_tint(index)),
            PropKind::Launch => (Model::Launch, looks::hull_tint(index)),
            PropKind::Bench => (Model::Bench, [0; 3]),
            PropKind::Hydrant => (Model::Hydrant, [0; 3]),
            PropKind::Bin => (Model::Bin, [0; 3]),
            PropKind::Parked(kind) => (Model::Vehicle(kind), looks::vehicle_tint(kind, index)),
        };
        // The lowest whims blossom, and the great trees of the woods do not.
        let least_whim = if prop.scale > 2.0 { 0.14 } else { 0.0 };
        let state = if prop.kind == PropKind::Tree {
            Vec4::new(lerp(least_whim, 1.0, hashed_unit(index, 1)), 0.0, 0.0, 1.0)
        } else {
            Vec4::ZERO
        };
        Self { state, ..Self::new(model, prop.position, prop.facing, prop.scale, tint) }
    }

    /// Lights the right lens, if `prop` is a signal.
    pub fn showing(mut self, prop: &Prop, network: &Network, beat: u64) -> Self {
        if let PropKind::Signal { junction, phase } = prop.kind {
            self.state.z = f32::from(aspect(network, junction, phase, beat) as u8);
        }
        self
    }

    /// As it was `lag` ticks (0 to 1) ago.
    pub fn vehicle(vehicle: &Vehicle, network: &Network, lag: f32) -> Self {
        let (position, heading) = vehicle.pose(network, lag);
        let scale = vehicle.length_m / vehicle.kind.size().x;
        let front_axle = vehicle.front_m - vehicle.stride_m * lag - 0.18 * vehicle.length_m;
        let [behind, ahead] =
            [-0.7, 0.7].map(|offset| network.route_point(vehicle.turn, front_axle + offset).truncate());
        let state = Vec4::new(
            (vehicle.odometer_m - vehicle.stride_m * lag) / (WHEEL_RADIUS_M * scale),
            atan2(heading.perp_dot(ahead - behind), heading.dot(ahead - behind)),
            f32::from(vehicle.acceleration < -0.4 || vehicle.speed < 0.1),
            1.0,
        );
        let tint = looks::vehicle_tint(vehicle.kind, vehicle.id.0);
        let level = Self::new(Model::Vehicle(vehicle.kind), position, heading, scale, tint);
        // On a grade of a few per cent, half the slope is as good as the sine of half the angle.
        let nose_up = Quat::from_xyzw(0.0, -vehicle.grade(network, lag) / 2.0, 0.0, 1.0).normalize();
        Self { state, rotation: level.rotation * nose_up, ..level }
    }

    /// `cycle_m` is the ground that the figure covers in one cycle of its walk, so feet do not slide.
    pub fn person(person: &Person, lag: f32, cycle_m: f32, cold_and_rain: [f32; 2]) -> Self {
        let look = Look::of(person.id.0, cold_and_rain);
        let walked_m = person.walked_m - person.stride.truncate().length() * lag;
        let phase = (look.phase + walked_m / (cycle_m * look.stature)).rem_euclid(1.0);
        Self {
            tint: look.outfit,
            state: Vec4::new(phase, person.gait, look.extras.into(), look.girth),
            ..Self::new(Model::Person, person.position - person.stride * lag, person.facing, look.stature, [0; 3])
        }
    }

    /// The light that sweeps from a lighthouse, once round in 18 s.
    pub fn beam(lighthouse: &Building, seconds: f64) -> Self {
        let lamp = lighthouse.lot.centroid().extend(lighthouse.eaves() + lighthouse.roof_rise_m - 3.8);
        let facing = Vec2::from_angle(1.25 - (seconds / 18.0).fract() as f32 * std::f32::consts::TAU);
        Self::new(Model::Beam, lamp, facing, 1.0, [0; 3])
    }

    /// The player's car or helicopter; a walker sees with their own eyes, and is not drawn.
    pub fn avatar(avatar: &Avatar) -> Option<Self> {
        let model = match avatar.travel {
            Travel::Walk => return None,
            Travel::Drive => Model::Vehicle(VehicleKind::Saloon),
            Travel::Fly => Model::Helicopter,
        };
        let state = Vec4::new(avatar.spin, avatar.steering, f32::from(avatar.braking), 1.0);
        Some(Self { rotation: avatar.rotation, state, ..Self::new(model, avatar.position, Vec2::X, 1.0, PLAYER_RED) })
    }
}
