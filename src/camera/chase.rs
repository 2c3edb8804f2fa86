//! The camera behind the player. Its boom shortens rather than let anything come between the two.

use super::Camera;
use crate::base::math::{atan2, tan};
use crate::city::{Pose, Sight};
use crate::player::{Avatar, Player, Travel, movers_near};
use crate::world::World;
use glam::{Vec2, Vec3};

/// The camera stays this far short of a wall, and this far from everything else.
const WALL_MARGIN_M: f32 = 0.6;
const MARGIN_M: f32 = 0.3;
/// A pole within this share of the boom from the player hides less of them than so short a boom would.
const NEAREST_POLE_SHARE: f32 = 0.45;
/// Below this share of the way from the middle of the picture to its lower edge, the dock may cover it.
const ABOVE_DOCK: f32 = 0.55;
/// The field of view that the booms are made for, in radians.
const BOOM_FOV: f32 = 0.96;
/// On a short boom the camera tips down to keep the player in the picture, but keeps the way ahead in it too.
const STEEPEST_TIP: f32 = 0.35;

pub struct Chase<'a> {
    world: &'a World,
    player: &'a Player,
    avatar: Avatar,
    aim: Pose,
    step_lag: f32,
    pivot: Vec3,
    /// The unit vector from the pivot to the camera.
    backwards: Vec3,
}

impl<'a> Chase<'a> {
    pub fn new(world: &'a World, player: &'a Player, aim: Pose, step_lag: f32) -> Self {
        let avatar = player.avatar(step_lag);
        let boom = avatar.travel.boom();
        // Under a deck or a ledge the pivot is lower.
        let waist = avatar.position + Vec3::Z;
        let headroom_m =
            player.clear_distance(waist, Vec3::Z, boom.pivot_m - 1.0 + MARGIN_M) - MARGIN_M;
        let pivot = waist + Vec3::Z * headroom_m.max(0.0);
        Self {
            world,
            player,
            avatar,
            aim,
            step_lag,
            pivot,
            backwards: boom.direction(aim),
        }
    }

    /// The share of the boom's length for which there is room.
    pub fn free_share(&self) -> f32 {
        let city = self.world.city();
        let length_m = self.avatar.travel.boom().length_m;
        let tick_lag = self.world.tick_lag(self.step_lag);
        let movers = movers_near(
            city,
            self.world.simulation(),
            self.pivot.truncate(),
            length_m,
            tick_lag,
        );
        let sight = Sight {
            margin_m: MARGIN_M,
            ..Sight::new(city, &movers)
        };

        let to_wall_m =
            self.player
                .clear_distance(self.pivot, self.backwards, length_m + WALL_MARGIN_M)
                - WALL_MARGIN_M;
        let to_bulk_m = Sight {
            passes_poles: true,
            ..sight
        }
        .reach_m(self.pivot, self.backwards, length_m);
        // A pole beside the boom would still hide a flank of something as wide as a car.
        let end = self.pivot + self.backwards * length_m;
        let flank = Vec2::from_angle(self.aim.yaw).perp().extend(0.0) * flank_m(self.avatar.travel);
        let pole_share = |offset: Vec3| {
            let start = (self.pivot + offset).lerp(end, NEAREST_POLE_SHARE);
            let (direction, rest_m) = (end - start).normalize_and_length();
            NEAREST_POLE_SHARE
                + (1.0 - NEAREST_POLE_SHARE) * sight.reach_m(start, direction, rest_m) / rest_m
        };
        let share = to_wall_m.min(to_bulk_m).max(0.0) / length_m;
        [Vec3::ZERO, flank, -flank]
            .into_iter()
            .map(pole_share)
            .fold(share, f32::min)
    }

    /// At a share of the boom's length.
    pub fn camera(&self, share: f32, fov: f32) -> Camera {
        let city = self.world.city();
        let length_m = self.avatar.travel.boom().length_m;
        let mut position = self.pivot + self.backwards * share * length_m;
        position.z = position
            .z
            .max(city.terrain.mainland.height(position.truncate()).max(0.0) + 0.5);

        let to_feet = |from: Vec3| Pose::looking_at(from, self.avatar.position).pitch;
        let for_boom = (to_feet(self.pivot + self.backwards * length_m) - to_feet(position))
            .clamp(0.0, STEEPEST_TIP);
        let to_dock = |fov: f32| atan2(ABOVE_DOCK * tan(fov / 2.0), 1.0);
        let for_lens = (to_dock(BOOM_FOV) - to_dock(fov)).max(0.0);
        let pitch = (self.aim.pitch - for_boom - for_lens).max(-super::STEEPEST_PITCH);
        Camera::perspective(
            city,
            Pose {
                position,
                pitch,
                ..self.aim
            },
            fov,
            0.6 * share * length_m,
        )
    }
}

/// From the middle of the body to its side, less the margin.
fn flank_m(travel: Travel) -> f32 {
    match travel {
        Travel::Walk | Travel::Cycle => 0.1,
        Travel::Drive | Travel::Fly => 0.7,
    }
}
