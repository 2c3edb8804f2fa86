//! The player's car: rapier's ray-cast vehicle with the size of a saloon.

use super::{Avatar, Controls, GRAVITY_MPS2, STEP_S, read_body};
use crate::base::math::{approach, atan2, square};
use crate::city::{VehicleKind, WHEEL_RADIUS_M};
use glam::Vec3;
use rapier3d::control::{DynamicRayCastVehicleController, WheelTuning};
use rapier3d::prelude::{
    ColliderBuilder, MassProperties, PhysicsWorld, Pose, QueryFilter, RigidBodyBuilder,
};
use serde::{Deserialize, Serialize};

const MASS_KG: f32 = 1400.0;
const WHEELBASE_M: f32 = 2.8;
const TRACK_M: f32 = 1.56;
/// Enough to mount a kerb.
const GROUND_CLEARANCE_M: f32 = 0.3;
const SPRING_REST_M: f32 = 0.3;
/// Per wheel and per kilogram of the whole car, as rapier counts it, in 1/s².
const SPRING_STIFFNESS: f32 = 26.0;
/// What the brakes could do on a road that held; the tyres give way first.
const BRAKES_MPS2: f32 = 25.0;
/// Tyres hold this much better sideways than a real car's, so that corners forgive.
const SIDE_GRIP: f32 = 1.8;
/// The share of that which the rear tyres keep under the handbrake.
const HANDBRAKE_GRIP: f32 = 0.3;
const ENGINE_MPS2: f32 = 4.5;
const COASTING_MPS2: f32 = 0.7;
/// Forwards, forwards in a hurry, and in reverse, m/s.
const TOP_SPEEDS: [f32; 3] = [22.0, 38.0, 7.0];
/// The front wheels' greatest angle, in radians.
const FULL_LOCK: f32 = 0.6;
/// Steering is limited to what asks this much sideways acceleration, m/s².
const CORNERING_MPS2: f32 = 10.0;
/// A car that has lain on its side or roof this long is put back on the road.
const WRECKED_AFTER_S: f32 = 2.5;

#[derive(Serialize, Deserialize)]
pub struct Car {
    controller: DynamicRayCastVehicleController,
    overturned_s: f32,
}

impl Car {
    pub fn new(physics: &mut PhysicsWorld, avatar: &Avatar) -> Self {
        let mass = MassProperties::new(Vec3::Z * 0.42, MASS_KG, Vec3::new(0.6, 1.9, 1.9) * MASS_KG);
        let body = RigidBodyBuilder::dynamic()
            .pose(Pose::from_parts(avatar.position, avatar.rotation))
            .additional_mass_properties(mass)
            .angular_damping(0.6)
            .ccd_enabled(true)
            .can_sleep(false);
        let half = (VehicleKind::Saloon.size() - Vec3::Z * GROUND_CLEARANCE_M) / 2.0;
        let shell = ColliderBuilder::cuboid(half.x, half.y, half.z)
            .translation(Vec3::Z * (GROUND_CLEARANCE_M + half.z))
            .density(0.0)
            .friction(0.1);
        let chassis = physics.insert(body, shell).0;
        // Rapier would leave the mass at zero until the first step, and the brakes divide by it.
        physics.bodies[chassis].recompute_mass_properties_from_colliders(&physics.colliders);
        let mut controller = DynamicRayCastVehicleController::new(chassis);
        controller.index_up_axis = 2;

        let tuning = WheelTuning {
            suspension_stiffness: SPRING_STIFFNESS,
            suspension_compression: 2.6,
            suspension_damping: 3.2,
            max_suspension_travel: SPRING_REST_M,
            max_suspension_force: 40_000.0,
            ..WheelTuning::default()
        };
        // Mounted so that, under the car's own weight, its origin is on the road.
        let mount_height = WHEEL_RADIUS_M + SPRING_REST_M - GRAVITY_MPS2 / (4.0 * SPRING_STIFFNESS);
        for (ahead, left) in [(0.5, 0.5), (0.5, -0.5), (-0.5, 0.5), (-0.5, -0.5)] {
            let mount = Vec3::new(ahead * WHEELBASE_M, left * TRACK_M, mount_height);
            controller.add_wheel(
                mount,
                Vec3::NEG_Z,
                Vec3::NEG_Y,
                SPRING_REST_M,
                WHEEL_RADIUS_M,
                &tuning,
            );
        }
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

    pub fn step(
        &mut self,
        physics: &mut PhysicsWorld,
        avatar: &mut Avatar,
        controls: Controls,
        grip: f32,
    ) {
        let Vec3 {
            x: pedal,
            y: wheel,
            z: handbrake,
        } = controls.axes();
        let speed = avatar.velocity.dot(avatar.rotation * Vec3::X);
        let lock = atan2(CORNERING_MPS2 * WHEELBASE_M, square(speed)).min(FULL_LOCK);
        avatar.steering = approach(
            avatar.steering,
            -wheel * lock,
            4.0 * lock.max(avatar.steering.abs()) * STEP_S,
        );
        // The pedal that opposes the motion is the brake; once stopped, it drives the other way.
        avatar.braking = pedal * speed < -0.3 || handbrake > 0.0;
        let top_speed = controls.top_speed(TOP_SPEEDS);
        let thrust = if avatar.braking {
            0.0
        } else {
            pedal * ENGINE_MPS2 * (1.0 - square(speed / top_speed))
        };
        let drag = if avatar.braking {
            BRAKES_MPS2
        } else {
            COASTING_MPS2
        };
        for (index, wheel) in self.controller.wheels_mut().iter_mut().enumerate() {
            let is_front = index < 2;
            wheel.steering = if is_front { avatar.steering } else { 0.0 };
            // No tyre pushes or brakes with more than its load times the road's grip.
            let most_n = grip * wheel.wheel_suspension_force;
            wheel.engine_force = (thrust * MASS_KG / 4.0).clamp(-most_n, most_n);
            // Rapier takes the brake as an impulse, and only while the engine force is zero.
            wheel.brake = (drag * MASS_KG / 4.0).min(most_n) * STEP_S;
            wheel.friction_slip = grip * SIDE_GRIP;
            wheel.side_friction_stiffness = if !is_front && handbrake > 0.0 {
                HANDBRAKE_GRIP
            } else {
                1.0
            };
        }
        let chassis = self.controller.chassis;
        let others = QueryFilter::only_fixed();
        let queries = physics.broad_phase.as_query_pipeline_mut(
            physics.narrow_phase.query_dispatcher(),
            &mut physics.bodies,
            &mut physics.colliders,
            others,
        );
        self.controller.update_vehicle(STEP_S, queries);
        physics.step();

        read_body(physics, chassis, avatar);
        avatar.is_grounded = self
            .controller
            .wheels()
            .iter()
            .any(|wheel| wheel.raycast_info().is_in_contact);
        avatar.spin = (avatar.spin + speed * STEP_S / WHEEL_RADIUS_M) % std::f32::consts::TAU;
        self.overturned_s = if (avatar.rotation * Vec3::Z).z < 0.4 {
            self.overturned_s + STEP_S
        } else {
            0.0
        };
    }
}
