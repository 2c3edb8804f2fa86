//! What can be heard from a camera: the nearest things one by one, and everything else as levels.

use super::signal::pan;
use crate::base::math::{smoothstep, square};
use crate::base::random::hashed_unit;
use crate::camera::{Camera, Lens};
use crate::city::{City, TICKS_PER_SECOND, VehicleKind};
use crate::player::{Avatar, Travel};
use crate::sim::TICK_S;
use crate::sim::lines::Craft;
use crate::sim::traffic::Vehicle;
use crate::world::World;
use glam::{Vec2, Vec3};

pub const VOICES: usize = 14;
const SOUND_MPS: f32 = 343.0;
/// Only the vehicles on lanes this near are heard.
const EARSHOT_M: f32 = 120.0;
/// People further off are only part of the crowd.
const FOOTSTEPS_M: f32 = 7.0;
/// People further off are not heard at all.
const CHATTER_M: f32 = 45.0;
/// The ids of the player's voices, one for each way to travel, count down from this.
const PLAYER: u32 = u32::MAX;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Source {
    #[default]
    Car,
    Diesel,
    Bicycle,
    Rotor,
    Train,
    Feet,
}

#[derive(Clone, Copy, Debug, Default)]
pub struct Voice {
    /// The same for as long as it is the same thing; 0 for none.
    pub id: u32,
    pub source: Source,
    /// For the left ear and the right.
    pub gains: Vec2,
    /// The factor on its pitch.
    pub doppler: f32,
    pub speed: f32,
    /// How hard the engine works, and how much the tyres slide, from 0 to 1.
    pub load: f32,
    pub skid: f32,
    pub horn: bool,
}

/// Levels run from 0 to 1. The default is silence.
#[derive(Clone, Copy, Debug, Default)]
pub struct Soundscape {
    pub voices: [Voice; VOICES],
    pub hum: f32,
    pub crowd: f32,
    pub rain: f32,
    pub wind: f32,
    pub water: f32,
    pub gulls: f32,
    pub birds: f32,
    pub crickets: f32,
    pub wetness: f32,
    pub snow_cover: f32,
}

struct Listener {
    position: Vec3,
    right: Vec3,
    velocity: Vec3,
}

impl Listener {
    /// Sound pressure falls as one over the distance, beyond about the size of the thing.
    fn voice(&self, id: u32, source: Source, position: Vec3, velocity: Vec3) -> Voice {
        let size_m = match source {
            Source::Feet | Source::Bicycle => 1.6,
            Source::Car => 5.0,
            Source::Diesel => 7.0,
            Source::Rotor | Source::Train => 18.0,
        };
        let (way, distance_m) = (position - self.position).normalize_and_length();
        let side = 0.85 * way.dot(self.right) * smoothstep(1.0, 3.0, distance_m);
        let gains = pan(side) * size_m / distance_m.max(size_m)
            * smoothstep(24.0 * size_m, 12.0 * size_m, distance_m);
        let doppler = SOUND_MPS / (SOUND_MPS + (velocity - self.velocity).dot(way));
        Voice {
            id,
            source,
            gains,
            doppler,
            speed: velocity.length(),
            ..Voice::default()
        }
    }

    fn player(&self, avatar: &Avatar, horn: bool) -> Voice {
        let source = match avatar.travel {
            Travel::Walk => Source::Feet,
            Travel::Drive => Source::Car,
            Travel::Cycle => Source::Bicycle,
            Travel::Fly => Source::Rotor,
        };
        let voice = self.voice(
            PLAYER - avatar.travel as u32,
            source,
            avatar.position,
            avatar.velocity,
        );
        let sliding = (avatar.rotation.inverse() * avatar.velocity).y.abs()
            + 0.2 * voice.speed * f32::from(avatar.braking);
        let speed = if source == Source::Feet && !avatar.is_grounded {
            0.0
        } else {
            voice.speed
        };
        Voice {
            horn,
            speed,
            load: if avatar.braking {
                0.0
            } else {
                smoothstep(0.0, 3.0, speed)
            },
            skid: smoothstep(2.0, 6.0, sliding),
            ..voice
        }
    }

    fn vehicle(&self, world: &World, vehicle: &Vehicle) -> Voice {
        let (position, facing) = vehicle.pose(&world.city().network, world.tick_lag(0.0));
        let source = match vehicle.body.kind {
            VehicleKind::Cyclist => Source::Bicycle,
            VehicleKind::Lorry | VehicleKind::Bus => Source::Diesel,
            _ => Source::Car,
        };
        // Some drivers hoot when a green light does them no good, and most when the player is in their way.
        let is_in_the_way = |avatar: Avatar| {
            let ahead =
                Vec2::new(facing.x, -facing.y).rotate((avatar.position - position).truncate());
            (0.0..10.0).contains(&ahead.x)
                && ahead.y.abs() < 1.2
                && avatar.travel == Travel::Walk
                && (avatar.position.z - position.z).abs() < 2.0
        };
        let is_cross = vehicle.speed < 0.3
            && (vehicle.denied > 30 && hashed_unit(vehicle.id.0, 70) < 0.3
                || world.avatar(0.0).is_some_and(is_in_the_way));
        let half_second = (world.tick() / u64::from(TICKS_PER_SECOND / 2)) as u32;
        let voice = self.voice(
            vehicle.id.0,
            source,
            position,
            facing.extend(0.0) * vehicle.speed,
        );
        Voice {
            load: (vehicle.acceleration / 1.2).clamp(0.0, 1.0),
            horn: is_cross && hashed_unit(vehicle.id.0, half_second) < 0.1,
            ..voice
        }
    }
}

/// How much open water and how much park or country there is around a spot, each from 0 to 1.
fn sea_and_green(city: &City, spot: Vec2) -> (f32, f32) {
    // A golden-angle spiral, out to about 120 m.
    let around = (0..16).map(|step: u8| {
        spot + Vec2::from_angle(2.4 * f32::from(step)) * (12.0 + 7.0 * f32::from(step))
    });
    let is_sea =
        |point: &Vec2| city.terrain.land_at(*point).is_none() && city.ground_height(*point) <= 0.0;
    let sea = (around.filter(is_sea).count() as f32 / 7.0).min(1.0);
    let in_parks = city
        .parks
        .iter()
        .map(|park| smoothstep(-50.0, 30.0, park.bounds.depth(spot)));
    let green = in_parks.fold(
        f32::from(city.terrain.land_at(spot).is_none()) * (1.0 - sea),
        f32::max,
    );
    (sea, green)
}

impl Soundscape {
    /// `horn` is whether the player is sounding theirs.
    pub fn at(world: &World, camera: &Camera, horn: bool) -> Self {
        let city = world.city();
        let simulation = world.simulation();
        let weather = world.simulation().conditions;
        // The iso view is heard from above its middle, the higher the wider it is.
        let position = camera.pose.position
            + Vec3::Z
                * if let Lens::Parallel { span_m } = camera.lens {
                    0.15 * span_m
                } else {
                    0.0
                };
        let spot = position.truncate();
        let avatar = world.avatar(0.0);
        let velocity = avatar
            .filter(|own| own.position.distance(position) < 30.0)
            .map_or(Vec3::ZERO, |own| own.velocity);
        let listener = Listener {
            position,
            right: camera.axes().x_axis,
            velocity,
        };

        let lanes = city.lanes_near(spot, EARSHOT_M);
        let mut voices: Vec<Voice> = simulation
            .traffic
            .on_lanes(&lanes)
            .map(|vehicle| listener.vehicle(world, vehicle))
            .collect();
        let nearness = |vehicle: &Vehicle| {
            1.0 / (1.0 + square(vehicle.pose(&city.network, 0.0).0.distance(position) / 35.0))
        };
        let hum = (simulation
            .traffic
            .on_lanes(&lanes)
            .map(nearness)
            .sum::<f32>()
            / 16.0)
            .sqrt()
            .min(1.0);
        let mut chatter = 0.0;
        let people = simulation.crowd.people();
        for person in people
            .iter()
            .filter(|person| person.position.distance_squared(position) < square(CHATTER_M))
        {
            let distance_m = person.position.distance(position);
            chatter += 1.0 / (1.0 + square(distance_m / 9.0));
            let steps = (distance_m < FOOTSTEPS_M).then(|| {
                listener.voice(
                    person.id.0,
                    Source::Feet,
                    person.position,
                    person.stride / TICK_S,
                )
            });
            voices.extend(steps.map(|voice| Voice {
                gains: voice.gains * 0.6,
                ..voice
            }));
        }
        let crafts = simulation
            .lines
            .at(world.seconds(0.0))
            .filter(|sighting| sighting.craft != Craft::Yacht);
        voices.extend(crafts.map(|own| {
            let source = if own.craft == Craft::Carriage {
                Source::Train
            } else {
                Source::Diesel
            };
            listener.voice(
                1 + own.number,
                source,
                own.position,
                own.facing.extend(0.0) * own.speed,
            )
        }));
        voices.extend(avatar.map(|avatar| listener.player(&avatar, horn)));
        let loudness = |voice: &Voice| voice.gains.length() * if voice.horn { 4.0 } else { 1.0 };
        voices.retain(|voice| loudness(voice) > 0.005);
        voices.sort_by(|a, b| loudness(b).total_cmp(&loudness(a)));

        let height_m = (position.z - city.ground_height(spot)).max(0.0);
        let low = 1.0 / (1.0 + height_m / 60.0);
        let day = smoothstep(-8.0, 0.0, world.sun().altitude_deg as f32);
        let (sea, green) = sea_and_green(city, spot);
        let fair = 1.0 - 0.9 * weather.rain.max(weather.snowfall);
        let leaves = world.season().leaves;
        let dawn_chorus = 0.65 + 0.35 * smoothstep(10.0, 7.0, simulation.clock.hour());
        Self {
            voices: std::array::from_fn(|index| voices.get(index).copied().unwrap_or_default()),
            // Walls keep the hum in a street, and grass and snow take it up.
            hum: (0.12 + 0.88 * hum) * low.sqrt() * (1.0 - 0.5 * weather.snow_cover.max(green)),
            crowd: (chatter / 14.0).sqrt().min(1.0),
            rain: weather.rain * (0.4 + 0.6 * low),
            wind: (0.1
                + 0.15 * weather.cloud
                + 0.15 * sea
                + 0.45 * (1.0 - low)
                + velocity.length() / 70.0)
                .min(1.0),
            water: sea * low,
            gulls: sea * day * fair * low.sqrt(),
            birds: green * day * fair * low * dawn_chorus * (0.4 + 0.6 * leaves),
            crickets: green * (1.0 - day) * fair * low * leaves,
            wetness: weather.wetness,
            snow_cover: weather.snow_cover,
        }
    }
}
