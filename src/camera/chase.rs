//! The third-person camera. It sits at the end of a boom behind the player, and the boom shortens
//! rather than let anything come between the two.

use super::{Camera, MAX_PITCH_RAD};
use crate::base::math::{atan2, tan};
use crate::city::{Pose, Raycaster};
use crate::player::{Avatar, Player, Travel, temporary_obstacles_near};
use crate::world::World;
use glam::{Vec2, Vec3};

/// The camera stays this far short of a wall.
const WALL_MARGIN_M: f32 = 0.6;
/// It stays this far from everything else.
const MARGIN_M: f32 = 0.3;
/// It stays this far above the mainland and the sea.
const GROUND_MARGIN_M: f32 = 0.5;
const WAIST_HEIGHT_M: f32 = 1.0;
/// Poles shorten the boom to no less than this share. A nearer pole hides less of the player than
/// so short a boom would.
const MIN_SHARE_FOR_POLES: f32 = 0.45;
/// Beyond this share of the way from the middle of the picture to its lower edge, the dock may
/// cover the picture.
const DOCK_TOP_SHARE: f32 = 0.55;
/// The field of view that the booms are made for.
const DESIGN_FOV_RAD: f32 = 0.96;
/// On a short boom the camera tilts down to keep the player in the picture, but by no more than
/// this, to keep the way ahead in it too.
const MAX_TILT_RAD: f32 = 0.35;

pub struct ChaseCamera<'a> {
    world: &'a World,
    player: &'a Player,
    avatar: Avatar,
    /// Only its yaw and pitch count: the direction in which the user looks, tilted with the hill.
    aim: Pose,
    /// How far behind the world's state the picture is, in steps from 0 to 1.
    step_lag: f32,
    /// The point over the player about which the boom swings.
    pivot: Vec3,
    /// The unit vector from the pivot to the camera.
    boom_direction: Vec3,
    /// The boom's length when nothing is in its way.
    full_length_m: f32,
}

impl<'a> ChaseCamera<'a> {
    /// Sets up the boom for one frame, `step_lag` steps behind the world's state.
    pub fn new(world: &'a World, player: &'a Player, aim: Pose, step_lag: f32) -> Self {
        let avatar = player.avatar(step_lag);
        let boom = avatar
            .travel
            .camera_boom_at(world.city(), avatar.position, aim.yaw);
        // Under a deck or a ledge the pivot is lower.
        let waist = avatar.position + Vec3::Z * WAIST_HEIGHT_M;
        let wanted_rise_m = boom.pivot_height_m - WAIST_HEIGHT_M;
        let rise_m = player.clear_distance_m(waist, Vec3::Z, wanted_rise_m + MARGIN_M) - MARGIN_M;
        Self {
            world,
            player,
            avatar,
            aim: Pose {
                pitch: aim.pitch + boom.slope_rad,
                ..aim
            },
            step_lag,
            pivot: waist + Vec3::Z * rise_m.max(0.0),
            boom_direction: boom.direction_to_camera(aim),
            full_length_m: boom.length_m,
        }
    }

    /// Where the camera is when nothing is in the boom's way.
    fn full_boom_end(&self) -> Vec3 {
        self.pivot + self.boom_direction * self.full_length_m
    }

    /// The share of the boom's length that is clear of walls, vehicles and poles.
    pub fn unobstructed_share(&self) -> f32 {
        let city = self.world.city();
        let movers = temporary_obstacles_near(
            city,
            self.world.simulation(),
            self.pivot.truncate(),
            self.full_length_m,
            self.world.tick_lag(self.step_lag),
        );
        let raycaster = Raycaster {
            margin_m: MARGIN_M,
            ..Raycaster::new(city, &movers)
        };
        // A pole beside the boom would still hide a flank of something as wide as a car.
        let left = Vec2::from_angle(self.aim.yaw).perp().extend(0.0);
        let flank = left * flank_offset_m(self.avatar.travel);
        [Vec3::ZERO, flank, -flank]
            .into_iter()
            .map(|offset| self.share_clear_of_poles(&raycaster, offset))
            .fold(self.share_clear_of_large_obstacles(raycaster), f32::min)
    }

    /// The share of the boom's length up to the first wall or other obstacle that is not a pole.
    fn share_clear_of_large_obstacles(&self, raycaster: Raycaster) -> f32 {
        let Self {
            pivot,
            boom_direction,
            full_length_m,
            ..
        } = *self;
        let probe_m = full_length_m + WALL_MARGIN_M;
        let to_wall_m =
            self.player.clear_distance_m(pivot, boom_direction, probe_m) - WALL_MARGIN_M;
        let past_poles = Raycaster {
            ignores_poles: true,
            ..raycaster
        };
        let to_obstacle_m = past_poles.clear_distance_m(pivot, boom_direction, full_length_m);
        to_wall_m.min(to_obstacle_m).max(0.0) / full_length_m
    }

    /// The share that is clear of the line from `offset` beside the pivot to the boom's end. The
    /// part that is nearest to the player is not tested.
    fn share_clear_of_poles(&self, raycaster: &Raycaster, offset: Vec3) -> f32 {
        let end = self.full_boom_end();
        let start = (self.pivot + offset).lerp(end, MIN_SHARE_FOR_POLES);
        let (direction, tested_m) = (end - start).normalize_and_length();
        let clear_m = raycaster.clear_distance_m(start, direction, tested_m);
        MIN_SHARE_FOR_POLES + (1.0 - MIN_SHARE_FOR_POLES) * clear_m / tested_m
    }

    /// The camera at a share of the boom's length.
    pub fn camera(&self, boom_share: f32, fov_rad: f32) -> Camera {
        let city = self.world.city();
        let mut position = self.pivot + self.boom_direction * boom_share * self.full_length_m;
        let feet = self.avatar.position;
        // A tunnel or a hollow lies under the mainland's own height, and perhaps under the sea's.
        let floor_z = if feet.z < 0.0 || city.is_below_ground(feet) {
            feet.z
        } else {
            city.terrain
                .mainland
                .height_at(position.truncate())
                .max(0.0)
        };
        position.z = position.z.max(floor_z + GROUND_MARGIN_M);
        let pitch =
            self.aim.pitch - self.tilt_for_short_boom(position) - tilt_for_narrow_lens(fov_rad);
        let pose = Pose {
            position,
            pitch: pitch.clamp(-MAX_PITCH_RAD, MAX_PITCH_RAD),
            ..self.aim
        };
        let max_clearance_m = 0.6 * boom_share * self.full_length_m;
        Camera::perspective(city, pose, fov_rad, max_clearance_m)
    }

    /// How many radians a camera at `position` tilts down, to keep the player's feet where the
    /// full boom would show them.
    fn tilt_for_short_boom(&self, position: Vec3) -> f32 {
        let pitch_to_feet = |from: Vec3| Pose::looking_at(from, self.avatar.position).pitch;
        (pitch_to_feet(self.full_boom_end()) - pitch_to_feet(position)).clamp(0.0, MAX_TILT_RAD)
    }
}

/// How many radians the camera tilts down, so that a narrow lens does not put the player behind
/// the dock.
fn tilt_for_narrow_lens(fov_rad: f32) -> f32 {
    let angle_to_dock = |fov_rad: f32| atan2(DOCK_TOP_SHARE * tan(fov_rad / 2.0), 1.0);
    (angle_to_dock(DESIGN_FOV_RAD) - angle_to_dock(fov_rad)).max(0.0)
}

/// From the middle of the player's body or vehicle to its side, less the margin.
fn flank_offset_m(travel: Travel) -> f32 {
    match travel {
        Travel::Walk | Travel::Cycle => 0.1,
        Travel::Drive | Travel::Fly => 0.7,
    }
}
