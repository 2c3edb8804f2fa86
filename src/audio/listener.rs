//! Summing the world up as the soundscape that is heard from a camera.

use super::CueKind;
use super::music::{MusicOccasion, MusicVenue};
use super::signal::pan_gains;
use super::soundscape::{
    AmbientLevels, GroundCondition, MAX_VOICES, SoundSource, Soundscape, Underfoot, Voice,
};
use super::surroundings::{muffling_between, nearby_greenery, nearby_sea};
use crate::audio::Cue;
use crate::base::math::{smoothstep, square};
use crate::base::random::hashed_fraction;
use crate::camera::{Camera, Lens};
use crate::city::CabinKind;
use crate::city::{BuildingUse, LaneId, TICKS_PER_SECOND, VehicleKind};
use crate::interior::Interior;
use crate::player::{Avatar, Travel};
use crate::sim::TICK_S;
use crate::sim::traffic::Vehicle;
use crate::world::World;
use glam::{Vec2, Vec3};

/// The ids of the player's voices, one for each way to travel, count down from this.
const FIRST_PLAYER_VOICE_ID: u32 = u32::MAX;
const SPEED_OF_SOUND_MPS: f32 = 343.0;
/// Only the vehicles on lanes this near are heard.
const TRAFFIC_EARSHOT_M: f32 = 120.0;
/// People who are further off are only part of the crowd.
const FOOTSTEPS_EARSHOT_M: f32 = 7.0;
/// People who are further off are not heard at all.
const CROWD_EARSHOT_M: f32 = 45.0;

impl Soundscape {
    /// What is heard at a camera.
    pub fn heard_from(world: &World, camera: &Camera, is_player_horn_on: bool) -> Self {
        let listener = Listener::at_camera(world, camera);
        let lanes = world
            .city()
            .lanes_near(listener.position.truncate(), TRAFFIC_EARSHOT_M);

        let vehicles = world.simulation().traffic.vehicles_on_lanes(&lanes);
        let mut voices: Vec<Voice> = vehicles
            .map(|vehicle| listener.vehicle_voice(vehicle))
            .collect();
        let crowd = listener.hear_crowd();
        voices.extend(crowd.footsteps);
        voices.extend(listener.transit_voices());
        if let Some(avatar) = world.current_avatar() {
            voices.push(listener.player_voice(&avatar, is_player_horn_on));
        }

        let weather = world.simulation().conditions;
        let outdoors = Self {
            voices: loudest_voices(voices),
            ambient: listener.ambient_levels(listener.traffic_level(&lanes), crowd.level),
            ground: GroundCondition {
                wetness: weather.wetness,
                snow: weather.snow_cover,
            },
            cue: world
                .announcement()
                .map_or_else(Cue::default, |announcement| Cue {
                    number: announcement.number.wrapping_neg(),
                    kind: CueKind::Announcement,
                }),
            occasion: Some(MusicOccasion::new(
                world.city().recipe().root_seed(),
                world.simulation().clock.hour(),
                MusicVenue::at(world.city(), camera),
            )),
        };
        match Interior::around(world.city(), listener.position) {
            Some(interior) => outdoors.heard_indoors(world, &interior, listener.position),
            None => outdoors,
        }
    }

    /// What is left of it behind a building's walls, with the murmur of those who are inside. The
    /// street fades as the door is left behind.
    fn heard_indoors(mut self, world: &World, interior: &Interior, ear: Vec3) -> Self {
        const THROUGH_WALLS: f32 = 0.18;
        /// So many people to a storey murmur half as loudly as any number can.
        const HALF_MURMUR_PEOPLE: f32 = 25.0;
        let doors = interior.doors.iter();
        let distance_m = doors
            .map(|door| door.threshold.distance(ear))
            .fold(f32::MAX, f32::min);
        let enclosure = smoothstep(1.7, 3.5, distance_m);
        self.ambient
            .smooth_towards(&AmbientLevels::default(), (1.0 - THROUGH_WALLS) * enclosure);
        let headcount = world.simulation().residents.headcount(interior.index) as f32;
        let per_storey = headcount / interior.storeys.len() as f32;
        self.ambient.crowd += 0.6 * enclosure * per_storey / (per_storey + HALF_MURMUR_PEOPLE);
        self.ground = GroundCondition::default();
        for voice in &mut self.voices {
            if voice.id == FIRST_PLAYER_VOICE_ID - Travel::Walk as u32 {
                voice.underfoot = if interior.building.usage == BuildingUse::Homes {
                    Underfoot::Planks
                } else {
                    Underfoot::Paving
                };
            } else {
                voice.muffling = voice.muffling.max(enclosure);
            }
        }
        self
    }
}

/// The velocity of the vehicle that the player is a passenger in.
fn carrier_velocity(world: &World) -> Option<Vec3> {
    let pose =
        world
            .simulation()
            .cabin_pose(world.city(), world.player()?.passage?.vehicle, 0.0)?;
    Some(pose.heading().extend(0.0) * pose.speed_mps)
}

/// Fills the slots with the audible voices of the highest priority, and leaves the rest empty.
fn loudest_voices(mut voices: Vec<Voice>) -> [Voice; MAX_VOICES] {
    const INAUDIBLE: f32 = 0.005;
    voices.retain(|voice| voice.priority() > INAUDIBLE);
    voices.sort_by(|a, b| b.priority().total_cmp(&a.priority()));
    std::array::from_fn(|index| voices.get(index).copied().unwrap_or_default())
}

/// What is heard of the people outdoors.
struct CrowdSound {
    /// Of their chatter, from 0 to 1.
    level: f32,
    footsteps: Vec<Voice>,
}

struct Listener<'a> {
    world: &'a World,
    position: Vec3,
    /// The unit vector towards the right ear.
    right: Vec3,
    velocity: Vec3,
}

impl<'a> Listener<'a> {
    /// A listener at the camera, who moves with the player if the player is near.
    fn at_camera(world: &'a World, camera: &Camera) -> Self {
        const NEAR_PLAYER_M: f32 = 30.0;
        // The iso view is heard from above its middle, the higher the wider it is.
        let lift_m = match camera.lens {
            Lens::Orthographic { span_m } => 0.15 * span_m,
            Lens::Perspective { .. } => 0.0,
        };
        let position = camera.pose.position + Vec3::Z * lift_m;
        let velocity = world
            .current_avatar()
            .filter(|avatar| avatar.position.distance(position) < NEAR_PLAYER_M)
            .map_or(Vec3::ZERO, |avatar| {
                avatar.velocity + carrier_velocity(world).unwrap_or_default()
            });
        Self {
            world,
            position,
            right: camera.axes().x_axis,
            velocity,
        }
    }

    /// The voice of a source at `position`, with its panning, attenuation and Doppler shift.
    fn spatialise(&self, id: u32, source: SoundSource, position: Vec3, velocity: Vec3) -> Voice {
        let (direction, distance_m) = (position - self.position).normalize_and_length();
        // What is very near is heard in the middle.
        let side = 0.85 * direction.dot(self.right) * smoothstep(1.0, 3.0, distance_m);
        // Sound pressure falls as one over the distance, and is faded out altogether far off.
        let reference_m = source.reference_distance_m();
        let far_fade = smoothstep(24.0 * reference_m, 12.0 * reference_m, distance_m);
        let gains = pan_gains(side) * reference_m / distance_m.max(reference_m) * far_fade;
        let city = self.world.city();
        let receding_mps = (velocity - self.velocity).dot(direction);
        Voice {
            id,
            source,
            gains,
            doppler: SPEED_OF_SOUND_MPS / (SPEED_OF_SOUND_MPS + receding_mps),
            speed_mps: velocity.length(),
            muffling: if far_fade > 0.0 {
                muffling_between(city, position, self.position)
            } else {
                0.0
            },
            underfoot: if source == SoundSource::Feet {
                Underfoot::at(city, position)
            } else {
                Underfoot::default()
            },
            ..Voice::default()
        }
    }

    /// The voice of the player's feet or vehicle. Feet are silent in mid-air.
    fn player_voice(&self, avatar: &Avatar, is_horn_on: bool) -> Voice {
        let source = match avatar.travel {
            Travel::Walk => SoundSource::Feet,
            Travel::Drive => SoundSource::Car,
            Travel::Cycle => SoundSource::Bicycle,
            Travel::Fly => SoundSource::Rotor,
        };
        let id = FIRST_PLAYER_VOICE_ID - avatar.travel as u32;
        let voice = self.spatialise(id, source, avatar.position, avatar.velocity);

        let is_in_mid_air = source == SoundSource::Feet && !avatar.is_grounded;
        let speed_mps = if is_in_mid_air { 0.0 } else { voice.speed_mps };
        let load = if avatar.braking {
            0.0
        } else {
            smoothstep(0.0, 3.0, speed_mps)
        };
        let sideways_mps = (avatar.rotation.inverse() * avatar.velocity).y.abs();
        let braking_slip_mps = 0.2 * voice.speed_mps * f32::from(avatar.braking);
        Voice {
            is_horn_on,
            speed_mps,
            load,
            skid: smoothstep(2.0, 6.0, sideways_mps + braking_slip_mps),
            jolt: self.world.player().map_or(0.0, |player| player.sway.jolt),
            ..voice
        }
    }

    /// The voice of a vehicle in the traffic. A driver who is annoyed hoots now and then.
    fn vehicle_voice(&self, vehicle: &Vehicle) -> Voice {
        const FULL_LOAD_MPS2: f32 = 1.2;
        const HOOT_CHANCE_PER_HALF_SECOND: f32 = 0.1;
        let world = self.world;
        let pose = vehicle.pose(&world.city().network, world.tick_lag(0.0));
        let source = match vehicle.body.kind {
            VehicleKind::Cyclist => SoundSource::Bicycle,
            VehicleKind::Lorry | VehicleKind::Bus => SoundSource::Diesel,
            _ => SoundSource::Car,
        };
        let velocity = pose.heading.extend(0.0) * vehicle.speed_mps;
        let half_second = (world.tick() / u64::from(TICKS_PER_SECOND / 2)) as u32;
        let is_horn_on = is_driver_annoyed(world, vehicle, pose.position, pose.heading)
            && hashed_fraction(vehicle.id.0, half_second) < HOOT_CHANCE_PER_HALF_SECOND;
        Voice {
            load: (vehicle.acceleration_mps2 / FULL_LOAD_MPS2).clamp(0.0, 1.0),
            is_horn_on,
            ..self.spatialise(vehicle.id.0, source, pose.position, velocity)
        }
    }

    /// The voices of the trains and of the boats that have engines.
    fn transit_voices(&self) -> Vec<Voice> {
        let transit = &self.world.simulation().transit;
        let shuttles = transit.shuttles(0.0).map(|(id, run, pose)| {
            let kind = transit.cabin_kind(run);
            let source = if kind == CabinKind::Train {
                SoundSource::Train
            } else {
                SoundSource::Diesel
            };
            // It is heard from its nearest part.
            let half_length_m = kind.cabin().half_size.x;
            let nearest = pose.to_world(
                Vec3::X
                    * pose
                        .to_local(self.position)
                        .x
                        .clamp(-half_length_m, half_length_m),
            );
            self.spatialise(
                id.0,
                source,
                nearest,
                pose.heading().extend(0.0) * pose.speed_mps,
            )
        });
        let launches = transit
            .boats(0.0)
            .filter(|boat| !boat.is_yacht())
            .map(|boat| {
                self.spatialise(
                    1 + boat.number,
                    SoundSource::Diesel,
                    boat.position,
                    boat.heading.extend(0.0) * boat.speed_mps,
                )
            });
        shuttles.chain(launches).collect()
    }

    /// The chatter of everyone within earshot, and the footsteps of the nearest.
    fn hear_crowd(&self) -> CrowdSound {
        /// A person this far off counts for half.
        const HALF_WEIGHT_M: f32 = 9.0;
        const PEOPLE_AT_FULL_LEVEL: f32 = 14.0;
        const FOOTSTEPS_GAIN: f32 = 0.6;
        let people = self.world.simulation().crowd.people();
        let within_earshot = people.iter().filter(|person| {
            person.position.distance_squared(self.position) < square(CROWD_EARSHOT_M)
        });
        let mut weighted_count = 0.0;
        let mut footsteps = Vec::new();
        for person in within_earshot {
            let distance_m = person.position.distance(self.position);
            weighted_count += 1.0 / (1.0 + square(distance_m / HALF_WEIGHT_M));
            if distance_m < FOOTSTEPS_EARSHOT_M {
                let velocity = person.last_step / TICK_S;
                let mut voice =
                    self.spatialise(person.id.0, SoundSource::Feet, person.position, velocity);
                voice.gains *= FOOTSTEPS_GAIN;
                footsteps.push(voice);
            }
        }
        CrowdSound {
            level: (weighted_count / PEOPLE_AT_FULL_LEVEL).sqrt().min(1.0),
            footsteps,
        }
    }

    /// How loud the vehicles on some lanes are together, from 0 to 1.
    fn traffic_level(&self, lanes: &[LaneId]) -> f32 {
        /// A vehicle this far off counts for half.
        const HALF_WEIGHT_M: f32 = 35.0;
        const VEHICLES_AT_FULL_LEVEL: f32 = 16.0;
        let weight = |vehicle: &Vehicle| {
            let position = vehicle.pose(&self.world.city().network, 0.0).position;
            1.0 / (1.0 + square(position.distance(self.position) / HALF_WEIGHT_M))
        };
        let vehicles = self.world.simulation().traffic.vehicles_on_lanes(lanes);
        let weighted_count: f32 = vehicles.map(weight).sum();
        (weighted_count / VEHICLES_AT_FULL_LEVEL).sqrt().min(1.0)
    }

    /// The ambient levels, from the listener's surroundings and height, the weather, the hour and
    /// the season. Every factor in it runs from 0 to 1.
    fn ambient_levels(&self, traffic_level: f32, crowd_level: f32) -> AmbientLevels {
        let city = self.world.city();
        let simulation = self.world.simulation();
        let weather = simulation.conditions;
        let spot = self.position.truncate();

        let height_m = (self.position.z - city.ground_height_m(spot)).max(0.0);
        let near_ground = 1.0 / (1.0 + height_m / 60.0);
        let sea = nearby_sea(city, spot);
        let greenery = nearby_greenery(city, spot, sea);
        let daylight = smoothstep(-8.0, 0.0, self.world.sun().altitude_deg as f32);
        let dry_weather = 1.0 - 0.9 * weather.rain.max(weather.snowfall);
        let leaves = self.world.season().leaves;
        let dawn_chorus = 0.65 + 0.35 * smoothstep(10.0, 7.0, simulation.clock.hour());
        // Walls keep the hum in a street, and grass and snow absorb it.
        let hard_surfaces = 1.0 - 0.5 * weather.snow_cover.max(greenery);
        let breeze = 0.1 + 0.15 * weather.cloud + 0.15 * sea + 0.45 * (1.0 - near_ground);
        let slipstream = self.velocity.length() / 70.0;

        AmbientLevels {
            hum: (0.12 + 0.88 * traffic_level) * near_ground.sqrt() * hard_surfaces,
            crowd: crowd_level,
            rain: weather.rain * (0.4 + 0.6 * near_ground),
            wind: (breeze + slipstream).min(1.0),
            water: sea * near_ground,
            gulls: sea * daylight * dry_weather * near_ground.sqrt(),
            birds: greenery
                * daylight
                * dry_weather
                * near_ground
                * dawn_chorus
                * (0.4 + 0.6 * leaves),
            crickets: greenery * (1.0 - daylight) * dry_weather * near_ground * leaves,
        }
    }
}

/// Whether the driver of a standing vehicle is annoyed. Some are when a green light does them no
/// good, and all are when the player stands in their way.
fn is_driver_annoyed(world: &World, vehicle: &Vehicle, position: Vec3, facing: Vec2) -> bool {
    const STANDING_MPS: f32 = 0.3;
    const PATIENCE_TICKS: u16 = 30;
    const IMPATIENT_SHARE: f32 = 0.3;
    const TEMPER_TRAIT: u32 = 70;
    let is_out_of_patience = || {
        vehicle.green_wait_ticks > PATIENCE_TICKS
            && hashed_fraction(vehicle.id.0, TEMPER_TRAIT) < IMPATIENT_SHARE
    };
    let is_blocked_by_player = || {
        world
            .current_avatar()
            .is_some_and(|avatar| is_on_foot_ahead_of(&avatar, position, facing))
    };
    vehicle.speed_mps < STANDING_MPS && (is_out_of_patience() || is_blocked_by_player())
}

/// Whether the player is on foot in the path of a vehicle at `position`.
fn is_on_foot_ahead_of(avatar: &Avatar, position: Vec3, facing: Vec2) -> bool {
    let offset = avatar.position - position;
    let to_vehicle_frame = Vec2::new(facing.x, -facing.y);
    let Vec2 {
        x: ahead_m,
        y: aside_m,
    } = to_vehicle_frame.rotate(offset.truncate());
    let is_in_path = (0.0..10.0).contains(&ahead_m) && aside_m.abs() < 1.2;
    let is_on_same_level = offset.z.abs() < 2.0;
    avatar.travel == Travel::Walk && is_in_path && is_on_same_level
}
