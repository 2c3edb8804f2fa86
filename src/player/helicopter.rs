//! Arcade flight: the helicopter hovers by itself and eases towards the velocity that is asked for.

use super::{Avatar, Controls, STEP_S};
use crate::base::math::wrap_angle;
use crate::base::polyline::Polyline;
use crate::city::{City, TOUR_SPEED_MPS};
use glam::{Quat, Vec2, Vec3};
use rapier3d::prelude::{ColliderBuilder, PhysicsWorld, RigidBodyBuilder, RigidBodyHandle};
use serde::{Deserialize, Serialize};
use std::f32::consts::{FRAC_PI_2, TAU};

/// The rotor's reach, which is what must clear a wall.
pub const RADIUS_M: f32 = 4.6;
pub const HEIGHT_M: f32 = 3.0;
const MASS_KG: f32 = 1500.0;
const CRUISING_MPS: f32 = 42.0;
const HURRYING_MPS: f32 = 90.0;
const CLIMB_MPS: f32 = 16.0;
/// The time constants with which the velocity along each axis, and then the heading, answer.
const RESPONSE_S: Vec3 = Vec3::new(1.5, 1.5, 0.5);
const TURN_RESPONSE_S: f32 = 0.3;
const CEILING_M: f32 = 2500.0;
/// How far from the island it may fly.
const RANGE_M: f32 = 4000.0;
const ROTOR_RAD_PER_S: f32 = 31.0;

#[derive(Serialize, Deserialize)]
pub struct Helicopter {
    body: RigidBodyHandle,
    yaw_rad: f32,
    /// The lean forwards (x) and to the left (y). It is for show: the collider stays level.
    lean_rad: Vec2,
    autopilot: Option<TourAutopilot>,
}

/// Flies round a closed path.
#[derive(Serialize, Deserialize)]
struct TourAutopilot {
    path: Polyline,
    along_m: f32,
}

/// How the helicopter is to move in one step.
struct FlightTarget {
    velocity: Vec3,
    yaw_rad: f32,
}

impl TourAutopilot {
    /// Moves on by one step, and returns what takes the helicopter there from `position`.
    fn advance(&mut self, position: Vec3) -> FlightTarget {
        self.along_m = (self.along_m + TOUR_SPEED_MPS * STEP_S) % self.path.length_m();
        FlightTarget {
            velocity: (self.path.point_at(self.along_m) - position) / STEP_S,
            yaw_rad: self.path.direction_at(self.along_m).to_angle(),
        }
    }
}

impl Helicopter {
    /// Adds a hovering helicopter at the avatar's position to the physics, as an upright cylinder.
    pub fn new(physics: &mut PhysicsWorld, avatar: &Avatar) -> Self {
        let body = RigidBodyBuilder::dynamic()
            .translation(avatar.position)
            .lock_rotations()
            .gravity_scale(0.0)
            .ccd_enabled(true)
            .can_sleep(false);
        // Rapier's cylinders stand along y.
        let collider = ColliderBuilder::cylinder(HEIGHT_M / 2.0, RADIUS_M)
            .rotation(Vec3::X * FRAC_PI_2)
            .translation(Vec3::Z * HEIGHT_M / 2.0)
            .mass(MASS_KG)
            .friction(0.1);
        let (body, _) = physics.insert(body, collider);
        Self {
            body,
            yaw_rad: avatar.yaw(),
            lean_rad: Vec2::ZERO,
            autopilot: None,
        }
    }

    /// Flies on from `along_m` of a closed path, until the player takes the controls.
    pub fn begin_tour(&mut self, path: Polyline, along_m: f32) {
        self.autopilot = Some(TourAutopilot { path, along_m });
    }

    /// Flies on along a closed path from a `position` that is on it already.
    pub fn rejoin_tour(&mut self, path: Polyline, position: Vec3) {
        const SAMPLE_SPACING_M: f32 = 0.5;
        let distance_m = |along_m: f32| path.point_at(along_m).distance(position);
        let along_m = sample_distances_m(&path, SAMPLE_SPACING_M)
            .min_by(|&a, &b| distance_m(a).total_cmp(&distance_m(b)))
            .unwrap_or_default();
        self.begin_tour(path, along_m);
    }

    /// Flies for one step, by the controls or along the tour. Any input ends the tour.
    pub fn step(
        &mut self,
        city: &City,
        physics: &mut PhysicsWorld,
        avatar: &mut Avatar,
        controls: Controls,
    ) {
        const MAX_SHOWN_ACCELERATION_MPS2: f32 = 60.0;
        if !controls.is_idle() {
            self.autopilot = None;
        }
        let target = match &mut self.autopilot {
            Some(autopilot) => autopilot.advance(avatar.position),
            None => FlightTarget {
                velocity: piloted_velocity(city, avatar, controls),
                yaw_rad: controls.yaw_radians(),
            },
        };
        let acceleration = ((target.velocity - avatar.velocity) / STEP_S)
            .truncate()
            .clamp_length_max(MAX_SHOWN_ACCELERATION_MPS2);
        physics.bodies[self.body].set_linvel(target.velocity, true);
        physics.step();

        avatar.copy_motion_from(&physics.bodies[self.body]);
        avatar.is_touring = self.autopilot.is_some();
        avatar.is_grounded = has_landed(city, avatar.position);
        let to_turn_rad = wrap_angle(target.yaw_rad - self.yaw_rad);
        self.yaw_rad = wrap_angle(self.yaw_rad + to_turn_rad * STEP_S / TURN_RESPONSE_S);
        self.ease_lean(acceleration, avatar.velocity.truncate());
        avatar.rotation = Quat::from_rotation_z(self.yaw_rad)
            * Quat::from_rotation_y(self.lean_rad.x)
            * Quat::from_rotation_x(-self.lean_rad.y);
        avatar.spin = (avatar.spin + ROTOR_RAD_PER_S * STEP_S) % TAU;
    }

    /// Eases the lean into the acceleration and the velocity over the ground.
    fn ease_lean(&mut self, acceleration: Vec2, velocity: Vec2) {
        const RAD_PER_MPS2: f32 = 0.008;
        const RAD_PER_MPS: f32 = 0.003;
        const MAX_LEAN_RAD: f32 = 0.35;
        const RATE_PER_S: f32 = 3.0;
        let in_grid_frame = acceleration * RAD_PER_MPS2 + velocity * RAD_PER_MPS;
        let wanted_rad = Vec2::from_angle(-self.yaw_rad)
            .rotate(in_grid_frame)
            .clamp_length_max(MAX_LEAN_RAD);
        self.lean_rad = self.lean_rad.lerp(wanted_rad, RATE_PER_S * STEP_S);
    }
}

/// Returns distances along a path from its start, `spacing_m` apart.
pub fn sample_distances_m(path: &Polyline, spacing_m: f32) -> impl Iterator<Item = f32> + use<> {
    (0..(path.length_m() / spacing_m) as u32).map(move |sample| spacing_m * sample as f32)
}

/// Whether it could have flown to a point, as far as the water, the hills, the ceiling and the
/// range's edge go.
pub fn is_in_flying_range(city: &City, position: Vec3) -> bool {
    /// It may overshoot each limit by a little.
    const SLACK_M: f32 = 0.5;
    let xy = position.truncate();
    let levels_m = city.ground_height_m(xy) - SLACK_M..CEILING_M + SLACK_M;
    city.terrain.island_bounds.distance_outside(xy) < RANGE_M + SLACK_M
        && levels_m.contains(&position.z)
}

/// Returns the height above the sea of a roof within `roof_reach_m` under a position, or else of
/// the floor there.
fn surface_level_m(city: &City, position: Vec3, roof_reach_m: f32) -> f32 {
    city.roof_height_under_m(position, roof_reach_m, 0.0)
        .unwrap_or_else(|| city.standing_height_m(position))
}

/// Whether a helicopter at a position is down on a roof or on dry ground.
fn has_landed(city: &City, position: Vec3) -> bool {
    const MIN_DRY_LEVEL_M: f32 = 1.5;
    const MAX_GAP_M: f32 = 0.4;
    let surface_m = surface_level_m(city, position, 1.0);
    surface_m > MIN_DRY_LEVEL_M && position.z < surface_m + MAX_GAP_M
}

/// Returns the velocity after one more step of easing towards what the controls ask.
fn piloted_velocity(city: &City, avatar: &Avatar, controls: Controls) -> Vec3 {
    let speed_mps = if controls.hurry {
        HURRYING_MPS
    } else {
        CRUISING_MPS
    };
    let mut climb_mps = controls.axes().up * CLIMB_MPS;
    if climb_mps < 0.0 {
        climb_mps = climb_mps.max(-max_descent_mps(city, avatar.position));
    }
    let wanted = (controls.move_direction() * speed_mps).extend(climb_mps);
    let acceleration = (wanted - avatar.velocity) / RESPONSE_S;
    limit_to_flying_range(
        city,
        avatar.position,
        avatar.velocity + acceleration * STEP_S,
    )
}

/// Returns how fast it may descend. It flares by itself, so that a held key lands it gently.
fn max_descent_mps(city: &City, position: Vec3) -> f32 {
    const ROOF_REACH_M: f32 = 30.0;
    const TOUCHDOWN_MPS: f32 = 2.0;
    const MPS_PER_M_OF_HEIGHT: f32 = 0.8;
    let height_m = (position.z - surface_level_m(city, position, ROOF_REACH_M)).max(0.0);
    TOUCHDOWN_MPS + MPS_PER_M_OF_HEIGHT * height_m
}

/// Slows a velocity as it nears the water, the hills, the ceiling or the range's edge. Beyond the
/// island there are no colliders to do that.
fn limit_to_flying_range(city: &City, position: Vec3, velocity: Vec3) -> Vec3 {
    const MPS_PER_M_OF_ROOM: f32 = 2.0;
    let range = city.terrain.island_bounds.grown(RANGE_M);
    let lowest_m = city
        .terrain
        .mainland
        .height_at(position.truncate())
        .max(0.0)
        + 1.0;
    let velocity_towards = |limit: Vec3| (limit - position) * MPS_PER_M_OF_ROOM;
    velocity.clamp(
        velocity_towards(range.min.extend(lowest_m)),
        velocity_towards(range.max.extend(CEILING_M)),
    )
}
