//! Pigeons and gulls. Where each one is follows from its haunt and the time, so none is simulated.

use super::Instance;
use super::state::BirdState;
use crate::base::math::smoothstep;
use crate::base::random::hashed_fraction;
use crate::city::{FurnitureKind, Prop, PropKind};
use crate::mesh::models::{Bird, Model};
use glam::{Quat, Vec2, Vec3};
use std::f64::consts::TAU;

/// Some birds that keep to one prop.
#[derive(Clone, Copy)]
pub struct Flock {
    centre: Vec3,
    /// They peck or circle within about this distance of it.
    radius_m: f32,
    bird: Bird,
    count: u32,
    seed: u32,
}

impl Flock {
    /// The flocks that a prop draws: pigeons where crumbs fall, and gulls by the water.
    pub fn at_prop(prop: &Prop, index: u32) -> impl Iterator<Item = Self> + use<> {
        let flock = |bird: Bird, count: u32, ahead_m: f32, up_m: f32, radius_m: f32| Self {
            centre: prop.position + (prop.facing * ahead_m).extend(up_m),
            radius_m,
            bird,
            count,
            seed: index,
        };
        let roll = hashed_fraction(index, 60);
        let on_ground = match prop.kind {
            PropKind::Fountain => Some(flock(Bird::Pigeon, 14, 5.2, 0.0, 1.8)),
            PropKind::Furniture(FurnitureKind::FoodCart) => {
                Some(flock(Bird::Pigeon, 5, 1.4, 0.0, 0.8))
            }
            PropKind::Furniture(FurnitureKind::CafeTable) if roll < 0.15 => {
                Some(flock(Bird::Pigeon, 3, 1.5, 0.0, 0.6))
            }
            _ => None,
        };
        let in_air = match prop.kind {
            PropKind::Fountain => Some(flock(Bird::FlyingPigeon, 12, 0.0, 17.0, 9.0)),
            PropKind::Ship | PropKind::Crane | PropKind::BigWheel => {
                Some(flock(Bird::Gull, 7, 0.0, 48.0, 45.0))
            }
            PropKind::Yacht | PropKind::Launch | PropKind::Parasol if roll < 0.25 => {
                Some(flock(Bird::Gull, 2, 0.0, 14.0, 18.0))
            }
            _ => None,
        };
        on_ground.into_iter().chain(in_air)
    }

    pub fn centre(&self) -> Vec3 {
        self.centre
    }

    /// Its birds at a time in the world. Those on the ground fly up while the player is near.
    pub fn birds(self, seconds: f64, player: Option<Vec3>) -> impl Iterator<Item = Instance> {
        (0..self.count).map(move |number| {
            let random =
                |trait_index: u32| hashed_fraction(self.seed, 100 + 8 * number + trait_index);
            // The angle of something that goes round in about so many seconds, at this bird's pace.
            let angle_rad = |period_s: f32, trait_index: u32| {
                let turns = seconds / f64::from(period_s * (0.8 + 0.4 * random(trait_index)));
                ((turns + f64::from(random(trait_index + 1))).fract() * TAU) as f32
            };
            let radius_m = self.radius_m * (0.4 + 0.6 * random(0));
            if self.bird == Bird::Pigeon {
                let spot = Vec2::from_angle(angle_rad(70.0, 1));
                let position = self.centre + (spot * radius_m).extend(0.0);
                let alarm = player.map_or(0.0, |player| {
                    smoothstep(3.2, 1.2, player.distance(position))
                });
                pigeon(
                    position,
                    spot.perp(),
                    angle_rad(2.3, 3),
                    alarm,
                    angle_rad(0.2, 5),
                )
            } else {
                let is_gull = self.bird == Bird::Gull;
                let speed_mps = if is_gull { 7.0 } else { 9.0 };
                let spot = Vec2::from_angle(angle_rad(TAU as f32 * radius_m / speed_mps, 1));
                let swell = Vec2::from_angle(angle_rad(11.0, 3)).y;
                let height_m = 0.15 * self.radius_m * (swell + 2.0 * random(7) - 1.0);
                // A gull beats its wings only on the way up.
                let effort = if is_gull {
                    smoothstep(0.3, -0.6, swell)
                } else {
                    1.0
                };
                let state = BirdState {
                    beat_rad: angle_rad(if is_gull { 0.45 } else { 0.2 }, 5),
                    effort,
                };
                let level = Instance::upright(
                    Model::Bird(self.bird),
                    self.centre + (spot * radius_m).extend(height_m),
                    spot.perp(),
                );
                Instance {
                    rotation: level.rotation * Quat::from_rotation_x(-0.35),
                    state: state.pack(),
                    ..level
                }
            }
        })
    }
}

/// A pigeon that walks and pecks, or with any `alarm` (0 to 1) flutters above its place.
fn pigeon(position: Vec3, facing: Vec2, peck_rad: f32, alarm: f32, beat_rad: f32) -> Instance {
    const MAX_RISE_M: f32 = 4.5;
    if alarm > 0.0 {
        let in_air = position + (facing * alarm).extend(0.1 + MAX_RISE_M * alarm);
        return Instance {
            state: BirdState {
                beat_rad,
                effort: 1.0,
            }
            .pack(),
            ..Instance::upright(Model::Bird(Bird::FlyingPigeon), in_air, facing)
        };
    }
    let stoop_rad = 0.8 * smoothstep(0.5, 1.0, Vec2::from_angle(peck_rad).x);
    let upright = Instance::upright(Model::Bird(Bird::Pigeon), position, facing);
    Instance {
        rotation: upright.rotation * Quat::from_rotation_y(stoop_rad),
        ..upright
    }
}
