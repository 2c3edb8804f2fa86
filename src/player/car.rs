//! The player's car: rapier's ray-cast vehicle with the size of a saloon.

use super::controls::TopSpeeds;
use super::steering::SteeringModel;
use super::{Avatar, Controls, GRAVITY_MPS2, STEP_S};
use crate::base::math::square;
use crate::city::{VehicleKind, WHEEL_RADIUS_M};
use glam::Vec3;
use rapier3d::control::{DynamicRayCastVehicleController, WheelTuning};
use rapier3d::prelude::{
    ColliderBuilder, MassProperties, PhysicsWorld, Pose, QueryFilter, RigidBodyBuilder,
    RigidBodyHandle,
};
use serde::{Deserialize, Serialize};
use std::f32::consts::TAU;

const MASS_KG: f32 = 1400.0;
const WHEELBASE_M: f32 = 2.8;
const TRACK_M: f32 = 1.56;
const WHEEL_COUNT: f32 = 4.0;
/// This is enough to mount a kerb.
const GROUND_CLEARANCE_M: f32 = 0.3;
const SPRING_REST_M: f32 = 0.3;
/// It is per wheel and per kilogram of the whole car, as rapier counts it, in 1/s².
const SPRING_STIFFNESS: f32 = 26.0;
/// This is what the brakes could do on a road that held; the tyres give way first.
const BRAKES_MPS2: f32 = 25.0;
/// Tyres hold this much better sideways than a real car's, so that corners forgive.
const SIDE_GRIP_FACTOR: f32 = 1.8;
/// The rear tyres keep this share of their sideways grip under the handbrake.
const HANDBRAKE_GRIP_SHARE: f32 = 0.3;
const ENGINE_MPS2: f32 = 4.5;
const COASTING_MPS2: f32 = 0.7;
const TOP_SPEEDS: TopSpeeds = TopSpeeds {
    cruising_mps: 22.0,
    hurrying_mps: 38.0,
    reversing_mps: 7.0,
};
const STEERING: SteeringModel = SteeringModel {
    wheelbase_m: WHEELBASE_M,
    max_lateral_mps2: 10.0,
    rate_per_s: 4.0,
};
/// The car is overturned if the cosine of its tilt is less than this.
const MIN_UPRIGHT_COSINE: f32 = 0.4;
/// A car that has lain on its side or roof this long is put back on the road.
const WRECKED_AFTER_S: f32 = 2.5;

#[derive(Serialize, Deserialize)]
pub struct Car {
    controller: DynamicRayCastVehicleController,
    overturned_s: f32,
}

/// What the driver asks of the wheels for one step.
struct WheelDemand {
    steering_rad: f32,
    /// It is negative in reverse.
    engine_mps2: f32,
    braking_mps2: f32,
    is_handbrake_on: bool,
}

impl Car {
    /// Adds a car at rest in the avatar's pose to the physics.
    pub fn new(physics: &mut PhysicsWorld, avatar: &Avatar) -> Self {
        const Z_AXIS: usize = 2;
        let mut controller = DynamicRayCastVehicleController::new(insert_chassis(physics, avatar));
        controller.index_up_axis = Z_AXIS;
        add_wheels(&mut controller);
        Self {
            controller,
            overturned_s: 0.0,
        }
    }

    pub fn set_velocity(&self, physics: &mut PhysicsWorld, velocity: Vec3) {
        physics.bodies[self.controller.chassis].set_linvel(velocity, true);
    }

    pub fn is_wrecked(&self) -> bool {
        self.overturned_s > WRECKED_AFTER_S
    }

    /// Drives for one step. `friction` is the coefficient between the tyres and the road.
    pub fn step(
        &mut self,
        physics: &mut PhysicsWorld,
        avatar: &mut Avatar,
        controls: Controls,
        friction: f32,
    ) {
        let axes = controls.axes();
        let speed_mps = avatar.velocity.dot(avatar.rotation * Vec3::X);
        avatar.steering = STEERING.next_angle_rad(avatar.steering, axes.right, speed_mps);
        // The pedal that opposes the motion is the brake; once stopped, it drives the other way.
        let is_handbrake_on = axes.up > 0.0;
        avatar.braking = axes.forward * speed_mps < -0.3 || is_handbrake_on;
        let (engine_mps2, braking_mps2) = if avatar.braking {
            (0.0, BRAKES_MPS2)
        } else {
            let power_share = 1.0 - square(speed_mps / controls.top_speed_mps(&TOP_SPEEDS));
            (axes.forward * ENGINE_MPS2 * power_share, COASTING_MPS2)
        };
        let demand = WheelDemand {
            steering_rad: avatar.steering,
            engine_mps2,
            braking_mps2,
            is_handbrake_on,
        };
        self.set_wheel_forces(&demand, friction);
        self.step_physics(physics);

        avatar.copy_motion_from(&physics.bodies[self.controller.chassis]);
        let wheels = self.controller.wheels();
        avatar.is_grounded = wheels
            .iter()
            .any(|wheel| wheel.raycast_info().is_in_contact);
        avatar.spin = (avatar.spin + speed_mps * STEP_S / WHEEL_RADIUS_M) % TAU;
        let is_overturned = (avatar.rotation * Vec3::Z).z < MIN_UPRIGHT_COSINE;
        self.overturned_s = if is_overturned {
            self.overturned_s + STEP_S
        } else {
            0.0
        };
    }

    /// Shares a demand out between the wheels. No tyre pushes or brakes with more than its load
    /// times the road's `friction`.
    fn set_wheel_forces(&mut self, demand: &WheelDemand, friction: f32) {
        let engine_n = demand.engine_mps2 * MASS_KG / WHEEL_COUNT;
        let braking_n = demand.braking_mps2 * MASS_KG / WHEEL_COUNT;
        for (index, wheel) in self.controller.wheels_mut().iter_mut().enumerate() {
            let is_front = index < 2;
            let max_force_n = friction * wheel.wheel_suspension_force;
            wheel.steering = if is_front { demand.steering_rad } else { 0.0 };
            wheel.engine_force = engine_n.clamp(-max_force_n, max_force_n);
            // Rapier takes the brake as an impulse, and only while the engine force is zero.
            wheel.brake = braking_n.min(max_force_n) * STEP_S;
            wheel.friction_slip = friction * SIDE_GRIP_FACTOR;
            let is_locked = demand.is_handbrake_on && !is_front;
            wheel.side_friction_stiffness = if is_locked { HANDBRAKE_GRIP_SHARE } else { 1.0 };
        }
    }

    /// Applies the wheels' forces against the fixed scenery, and steps the physics.
    fn step_physics(&mut self, physics: &mut PhysicsWorld) {
        let queries = physics.broad_phase.as_query_pipeline_mut(
            physics.narrow_phase.query_dispatcher(),
            &mut physics.bodies,
            &mut physics.colliders,
            QueryFilter::only_fixed(),
        );
        self.controller.update_vehicle(STEP_S, queries);
        physics.step();
    }
}

/// Adds the car's rigid body, a box that is held clear of the road, in the avatar's pose.
fn insert_chassis(physics: &mut PhysicsWorld, avatar: &Avatar) -> RigidBodyHandle {
    let centre_of_mass = Vec3::Z * 0.42;
    let inertia_kg_m2 = Vec3::new(0.6, 1.9, 1.9) * MASS_KG;
    let body = RigidBodyBuilder::dynamic()
        .pose(Pose::from_parts(avatar.position, avatar.rotation))
        .additional_mass_properties(MassProperties::new(centre_of_mass, MASS_KG, inertia_kg_m2))
        .angular_damping(0.6)
        .ccd_enabled(true)
        .can_sleep(false);
    let half_size = (VehicleKind::Saloon.size() - Vec3::Z * GROUND_CLEARANCE_M) / 2.0;
    let collider = ColliderBuilder::cuboid(half_size.x, half_size.y, half_size.z)
        .translation(Vec3::Z * (GROUND_CLEARANCE_M + half_size.z))
        .density(0.0)
        .friction(0.1);
    let (chassis, _) = physics.insert(body, collider);
    // Rapier would leave the mass at zero until the first step, and the brakes divide by it.
    physics.bodies[chassis].recompute_mass_properties_from_colliders(&physics.colliders);
    chassis
}

/// Adds the two front wheels and then the two rear ones. They are mounted so that, under the car's
/// own weight, its origin is on the road.
fn add_wheels(controller: &mut DynamicRayCastVehicleController) {
    const SUSPENSION_DIRECTION: Vec3 = Vec3::NEG_Z;
    const AXLE_DIRECTION: Vec3 = Vec3::NEG_Y;
    let tuning = WheelTuning {
        suspension_stiffness: SPRING_STIFFNESS,
        suspension_compression: 2.6,
        suspension_damping: 3.2,
        max_suspension_travel: SPRING_REST_M,
        max_suspension_force: 40_000.0,
        ..WheelTuning::default()
    };
    let sag_m = GRAVITY_MPS2 / (WHEEL_COUNT * SPRING_STIFFNESS);
    let mount_height_m = WHEEL_RADIUS_M + SPRING_REST_M - sag_m;
    for ahead_m in [0.5 * WHEELBASE_M, -0.5 * WHEELBASE_M] {
        for left_m in [0.5 * TRACK_M, -0.5 * TRACK_M] {
            let mount = Vec3::new(ahead_m, left_m, mount_height_m);
            controller.add_wheel(
                mount,
                SUSPENSION_DIRECTION,
                AXLE_DIRECTION,
                SPRING_REST_M,
                WHEEL_RADIUS_M,
                &tuning,
            );
        }
    }
}
