//! Instances of road vehicles.

use super::Instance;
use super::state::{BodyAttitude, RunningVehicleState};
use crate::base::id::ThingId;
use crate::base::math::{atan2, square};
use crate::base::random::hashed_fraction;
use crate::city::{Network, VehicleKind, WHEEL_RADIUS_M};
use crate::mesh::looks;
use crate::mesh::models::{BodyStyle, HEAVY_WHEEL_RADIUS_M, Model};
use crate::mesh::painted_details::{INDICATOR_BITS, LEFT_INDICATOR, RIGHT_INDICATOR};
use crate::sim::traffic::{Fleet, MoverPose, ParkedVehicle, Vehicle, VehicleBody};
use crate::sim::transit::TransitNetwork;
use glam::{Vec2, Vec3};

impl Instance {
    /// Returns a level vehicle with its lights off, scaled to its own length and in its own colour.
    fn from_vehicle_body(
        body: &VehicleBody,
        network: &Network,
        position: Vec3,
        heading: Vec2,
    ) -> Self {
        let color = match body.fleet() {
            Some(Fleet::Repair) => [244, 128, 20],
            Some(Fleet::Fire) => [196, 24, 20],
            Some(Fleet::Police | Fleet::Ambulance) => [236, 236, 232],
            Some(Fleet::Refuse) => [40, 120, 70],
            None => body.line_number().map_or_else(
                || looks::vehicle_tint(body.kind, body.paint),
                TransitNetwork::color_of_bus_line,
            ),
        };
        Self::upright(
            Model::Vehicle(BodyStyle::of(body, network.side)),
            position,
            heading,
        )
        .with_scale(body.length_m / body.kind.size().x)
        .with_color(color)
    }

    /// Returns the vehicle with an indicator lit, and with the speed that throws up its spray.
    pub(super) fn with_signals(mut self, indicator: u8, speed_mps: f32) -> Self {
        const MAX_SPEED_MPS: u8 = u8::MAX >> INDICATOR_BITS;
        let [.., signals] = &mut self.tint;
        *signals = (speed_mps as u8).min(MAX_SPEED_MPS) << INDICATOR_BITS | indicator;
        self
    }

    /// Returns the instance of a vehicle that the traffic has parked.
    pub(super) fn from_parked_vehicle(parked: &ParkedVehicle, network: &Network) -> Self {
        let MoverPose { position, heading } = parked.pose(network);
        Self {
            thing: ThingId::parked(parked.berth.index()),
            ..Self::from_vehicle_body(&parked.body, network, position, heading)
        }
    }

    /// Returns a driving vehicle as it was `lag_ticks` (0 to 1) ago. `seconds` is the time in the
    /// world, by which its indicator blinks.
    pub(super) fn from_driving_vehicle(
        vehicle: &Vehicle,
        network: &Network,
        lag_ticks: f32,
        seconds: f64,
    ) -> Self {
        const BRAKING_MPS2: f32 = -0.4;
        const STANDING_MPS: f32 = 0.1;
        let MoverPose { position, heading } = vehicle.pose(network, lag_ticks);
        let mut instance = Self::from_vehicle_body(&vehicle.body, network, position, heading);
        instance.thing = vehicle.id;

        let wheel_radius_m = if vehicle.body.kind.is_long() {
            HEAVY_WHEEL_RADIUS_M
        } else {
            WHEEL_RADIUS_M * instance.scale
        };
        let driven_m = vehicle.odometer_m - vehicle.last_step_m * lag_ticks;
        let steering_rad = steering_angle(vehicle, network, heading, lag_ticks);
        let state = RunningVehicleState {
            attitude: body_attitude(vehicle, steering_rad),
            spin_rad: driven_m / wheel_radius_m,
            steering_rad,
            is_braking: vehicle.acceleration_mps2 < BRAKING_MPS2
                || vehicle.speed_mps < STANDING_MPS,
        };
        instance.state = state.pack();
        instance =
            instance.with_signals(lit_indicator(vehicle, network, seconds), vehicle.speed_mps);

        instance = instance.on_grade(vehicle.grade(network, lag_ticks));
        instance
    }
}

/// Returns the angle in radians from a vehicle's heading to the direction of its path at the front
/// axle. It is positive to the left.
fn steering_angle(vehicle: &Vehicle, network: &Network, heading: Vec2, lag_ticks: f32) -> f32 {
    const HALF_CHORD_M: f32 = 0.7;
    let body = &vehicle.body;
    let front_axle_m = vehicle.front_m
        - vehicle.last_step_m * lag_ticks
        - body.kind.overhang_share() * body.length_m;
    let behind = vehicle.path_point(network, front_axle_m - HALF_CHORD_M);
    let ahead = vehicle.path_point(network, front_axle_m + HALF_CHORD_M);
    let along_path = ahead.truncate() - behind.truncate();
    atan2(heading.perp_dot(along_path), heading.dot(along_path))
}

/// How far a body dips and leans on its springs. A bicycle has none.
fn body_attitude(vehicle: &Vehicle, steering_rad: f32) -> BodyAttitude {
    /// A soft saloon's, for each m/s² of acceleration.
    const PITCH_RAD: f32 = 0.0065;
    const ROLL_RAD: f32 = 0.014;
    const MAX_MPS2: f32 = 4.0;
    let body = &vehicle.body;
    if body.kind == VehicleKind::Cyclist {
        return BodyAttitude::default();
    }
    let wheelbase_m = body.length_m * (1.0 - 2.0 * body.kind.overhang_share());
    let leftward_mps2 = square(vehicle.speed_mps) * steering_rad / wheelbase_m;
    // The springs let go as it comes to rest, and a long body turns less for the same travel.
    let share = (vehicle.speed_mps / 1.5).min(1.0) * VehicleKind::MODEL_CAR_LENGTH_M
        / body.length_m.max(VehicleKind::MODEL_CAR_LENGTH_M);
    BodyAttitude {
        nose_up_rad: share * PITCH_RAD * vehicle.acceleration_mps2.clamp(-MAX_MPS2, MAX_MPS2),
        left_up_rad: share * ROLL_RAD * leftward_mps2.clamp(-MAX_MPS2, MAX_MPS2),
    }
}

/// Returns which indicator is lit at a time in the world, or 0 for neither or between blinks.
fn lit_indicator(vehicle: &Vehicle, network: &Network, seconds: f64) -> u8 {
    const BLINKS_PER_S: f64 = 1.4;
    const LIT_SHARE: f64 = 0.55;
    let own_phase = f64::from(hashed_fraction(vehicle.id.0, 1));
    let is_lit = (seconds * BLINKS_PER_S + own_phase).fract() < LIT_SHARE;
    if !is_lit {
        return 0;
    }
    match vehicle.indicator(network) {
        side if side > 0.0 => LEFT_INDICATOR,
        side if side < 0.0 => RIGHT_INDICATOR,
        _ => 0,
    }
}
