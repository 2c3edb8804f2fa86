//! Where each model stands and what state it is in.

use super::figure::SPORTING_EXTRAS;
use super::looks::{self, Look};
use super::models::{HEAVY_WHEEL_RADIUS_M, Model, STEERING_HUB, STEERING_RAKE, TREE_SHAPES};
use crate::base::id::ThingId;
use crate::base::math::{atan2, lerp};
use crate::base::random::hashed_unit;
use crate::city::{Building, LaneId, Network, Prop, PropKind, VehicleKind, WHEEL_RADIUS_M};
use crate::player::{Avatar, Travel};
use crate::sim::crowd::{BATCH, Person};
use crate::sim::lines::{Craft, Sighting};
use crate::sim::traffic::{Body, Parked, Vehicle};
use crate::world::World;
use glam::{Affine3A, Quat, Vec2, Vec3, Vec4};
use rayon::prelude::*;
use std::f32::consts::TAU;

/// No lane ends further than this from the middle of its junction.
const WIDEST_JUNCTION_M: f32 = 100.0;

const PLAYER_RED: [u8; 3] = [190, 36, 30];
const CREW_ORANGE: [u8; 3] = [244, 128, 20];
/// What the player's clothes are derived from.
const PLAYER_LOOK: u32 = 11;
/// Any faster, and the player is shown to jog.
const JOGGING_MPS: f32 = 2.6;

#[derive(Clone, Copy, Debug)]
pub struct Instance {
    pub model: Model,
    /// What picking it picks.
    pub thing: ThingId,
    pub position: Vec3,
    pub scale: f32,
    pub rotation: Quat,
    /// An sRGB colour and which indicator is lit (1 left, 2 right), or a person's outfit.
    pub tint: [u8; 4],
    /// | Model | x | y | z | w |
    /// |---|---|---|---|---|
    /// | vehicle | spin | steering | braking | running |
    /// | tree | whim | | | deciduous |
    /// | signal | | | aspect | |
    /// | lamp | | | -1 if it has no power | |
    /// | person | walk phase | gait | extras | girth |
    pub state: Vec4,
}

impl Instance {
    fn new(
        model: Model,
        position: Vec3,
        facing: Vec2,
        scale: f32,
        [red, green, blue]: [u8; 3],
    ) -> Self {
        // Halfway between x and `facing` lies the quaternion's direction, with no trigonometry.
        let half = (facing + Vec2::X * facing.length()).normalize_or(Vec2::Y);
        let rotation = Quat::from_xyzw(0.0, 0.0, half.y, half.x);
        Self {
            model,
            thing: ThingId::NOTHING,
            position,
            scale,
            rotation,
            tint: [red, green, blue, 0],
            state: Vec4::ZERO,
        }
    }

    /// The centre and radius of a sphere that holds it.
    pub fn sphere(&self) -> (Vec3, f32) {
        let radius_m = self.model.radius_m() * self.scale;
        (self.position + Vec3::Z * radius_m / 2.0, radius_m)
    }

    /// From its model's frame to the grid frame.
    pub fn placement(&self) -> Affine3A {
        Affine3A::from_scale_rotation_translation(
            Vec3::splat(self.scale),
            self.rotation,
            self.position,
        )
    }

    pub fn is_deciduous(&self) -> bool {
        matches!(self.model, Model::Tree(_))
    }

    /// Which lens is lit on a signal, and on anything else whether it is running.
    pub fn lights(&self) -> u8 {
        (if self.model == Model::Signal {
            self.state.z
        } else {
            self.state.w
        }) as u8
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
            PropKind::GarageDoor => (Model::GarageDoor, [0; 3]),
            PropKind::Highway => (Model::Highway, [0; 3]),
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
        let thing = if let PropKind::Parked(_) = prop.kind {
            ThingId::prop(index as usize)
        } else {
            ThingId::NOTHING
        };
        Self {
            state,
            thing,
            ..Self::new(model, prop.position, prop.facing, prop.scale, tint)
        }
    }

    /// Lights the right lens of a signal, and puts out a lamp or a poster that has no power.
    pub fn showing(mut self, prop: &Prop, world: &World) -> Self {
        let simulation = world.simulation();
        match prop.kind {
            PropKind::Signal { junction, phase } => {
                self.state.z = f32::from(simulation.signals.aspect(
                    &world.city().network,
                    junction,
                    phase,
                    simulation.raw_tick,
                ) as u8)
            }
            _ if self.model.draws_power()
                && !simulation.utilities.has_power_at(prop.position.truncate()) =>
            {
                self.state.z = -1.0
            }
            _ => {}
        }
        self
    }

    /// The barriers of closed roads, and the stalls of a market.
    fn fixtures(world: &World) -> impl Iterator<Item = Self> {
        let simulation = world.simulation();
        let barriers = simulation
            .closures
            .barriers(world.city(), |lane| simulation.traffic.is_mouth_clear(lane));
        let stalls = simulation
            .market
            .iter()
            .flat_map(|market| &market.stalls)
            .zip(0..)
            .filter(|(stall, _)| stall.is_up);
        let stalls = stalls.map(|(stall, number)| {
            Self::new(
                Model::Stall,
                stall.position,
                stall.facing(),
                1.0,
                looks::canvas_tint(number),
            )
        });
        barriers
            .into_iter()
            .map(|(foot, facing)| Self::new(Model::Barrier, foot, facing, 1.0, [0; 3]))
            .chain(stalls)
    }

    fn of_body(body: &Body, (position, heading): (Vec3, Vec2)) -> Self {
        Self::new(
            Model::Vehicle(body.kind),
            position,
            heading,
            body.length_m / body.kind.size().x,
            if body.paint == Body::LIVERY {
                CREW_ORANGE
            } else {
                looks::vehicle_tint(body.kind, body.paint)
            },
        )
    }

    pub fn parked(parked: &Parked, network: &Network) -> Self {
        Self {
            thing: ThingId::parked(parked.berth.index()),
            ..Self::of_body(&parked.body, parked.pose(network))
        }
    }

    /// As it was `lag` ticks (0 to 1) ago.
    pub fn vehicle(vehicle: &Vehicle, network: &Network, lag: f32, seconds: f64) -> Self {
        const BLINKS_PER_S: f64 = 1.4;
        let (position, heading) = vehicle.pose(network, lag);
        let kind = vehicle.body.kind;
        let mut level = Self::of_body(&vehicle.body, (position, heading));
        let front_axle =
            vehicle.front_m - vehicle.stride_m * lag - kind.overhang() * vehicle.body.length_m;
        let [behind, ahead] =
            [-0.7, 0.7].map(|offset| vehicle.way_point(network, front_axle + offset).truncate());
        let wheel_m = if kind.is_long() {
            HEAVY_WHEEL_RADIUS_M
        } else {
            WHEEL_RADIUS_M * level.scale
        };
        let state = Vec4::new(
            (vehicle.odometer_m - vehicle.stride_m * lag) / wheel_m,
            atan2(
                heading.perp_dot(ahead - behind),
                heading.dot(ahead - behind),
            ),
            f32::from(vehicle.acceleration < -0.4 || vehicle.speed < 0.1),
            1.0,
        );
        if (seconds * BLINKS_PER_S + f64::from(hashed_unit(vehicle.id.0, 1))).fract() < 0.55 {
            level.tint[3] = vehicle.indicator(network).rem_euclid(3.0) as u8;
        }
        // On a grade of a few per cent, half the slope is as good as the sine of half the angle.
        let nose_up =
            Quat::from_xyzw(0.0, -vehicle.grade(network, lag) / 2.0, 0.0, 1.0).normalize();
        Self {
            thing: vehicle.id,
            state,
            rotation: level.rotation * nose_up,
            ..level
        }
    }

    /// Whoever rides this, if it is a bicycle.
    pub fn rider(&self, paint: u32) -> Option<Self> {
        /// Turns of the wheel to one of the pedals.
        const GEAR: f32 = 2.2;
        (self.model == Model::Vehicle(VehicleKind::Cyclist)).then(|| {
            let look = Look::of(paint, [0.0; 2]);
            let phase = (self.state.x / TAU / GEAR).rem_euclid(1.0);
            Self {
                model: Model::Rider,
                tint: look.outfit,
                state: Vec4::new(
                    phase,
                    1.0,
                    (look.extras & SPORTING_EXTRAS).into(),
                    look.girth,
                ),
                ..*self
            }
        })
    }

    /// A train's carriage, or a boat and its wake.
    pub fn craft(
        &Sighting {
            craft,
            number,
            position,
            facing,
            speed,
        }: &Sighting,
    ) -> impl Iterator<Item = Self> + use<> {
        let (model, wake_scale) = match craft {
            Craft::Carriage => (Model::Carriage, 0.0),
            Craft::Ferry => (Model::Ferry, 3.4),
            Craft::Launch => (Model::Launch, 1.0),
            Craft::Yacht => (Model::Yacht, 1.0),
        };
        let wake = Self::new(
            Model::Wake,
            position,
            facing * speed.signum(),
            wake_scale * (speed.abs() / 4.0).min(1.0),
            [0; 3],
        );
        let own = Self {
            state: Vec4::W,
            ..Self::new(model, position, facing, 1.0, looks::hull_tint(number))
        };
        [own, wake]
            .into_iter()
            .filter(|instance| instance.scale > 0.1)
    }

    /// `cycles_m` is the ground that the figure covers in one cycle of its walk and its jog, so feet do not slide.
    pub fn person(person: &Person, lag: f32, cycles_m: [f32; 2], cold_and_rain: [f32; 2]) -> Self {
        let look = Look::of(person.id.0, cold_and_rain);
        let (model, cycle_m, extras) = if person.is_jogger {
            (Model::Jogger, cycles_m[1], look.extras & SPORTING_EXTRAS)
        } else {
            (Model::Person, cycles_m[0], look.extras)
        };
        let walked_m = person.walked_m - person.stride.truncate().length() * lag;
        let phase = (look.phase + walked_m / (cycle_m * look.stature)).rem_euclid(1.0);
        Self {
            thing: person.id,
            tint: look.outfit,
            state: Vec4::new(phase, person.gait, extras.into(), look.girth),
            ..Self::new(
                model,
                person.position - person.stride * lag,
                person.facing,
                look.stature,
                [0; 3],
            )
        }
    }

    /// Adds the vehicles, boats, trains, barriers, stalls and people of a world, as they were so many steps ago.
    /// `shows` may rule out vehicles and people by where they roughly are, and `may_show` a whole circle on the map.
    pub fn add_movers(
        movers: &mut Vec<Self>,
        (world, step_lag): (&World, f32),
        cycles_m: [f32; 2],
        shows: impl Fn(Model, Vec3) -> bool + Sync,
        may_show: impl Fn(Vec2, f32) -> bool + Sync,
    ) {
        let simulation = world.simulation();
        let network = &world.city().network;
        let lag = world.tick_lag(step_lag);
        let traffic = &simulation.traffic;
        let crowd = simulation.crowd.people();
        let seconds = world.seconds(step_lag);
        let is_seen = |body: &Body, lane: LaneId, along_m: f32| {
            shows(
                Model::Vehicle(body.kind),
                network.lanes[lane].path.at(along_m),
            )
        };
        let junctions = &world.city().streets.junctions;
        let add_vehicles = || {
            // Lanes lie in order in memory, and vehicles do not, so whole lanes are ruled out first.
            let is_near = |&lane: &LaneId| {
                let lane = &network.lanes[lane];
                may_show(
                    junctions[lane.junction].position,
                    lane.length_m + WIDEST_JUNCTION_M,
                )
            };
            let lanes: Vec<LaneId> = (0..network.lanes.len())
                .map(LaneId::new)
                .filter(is_near)
                .collect();
            let driving = traffic.on_lanes(&lanes);
            for vehicle in
                driving.filter(|vehicle| is_seen(&vehicle.body, vehicle.lane, vehicle.front_m))
            {
                let instance = Self::vehicle(vehicle, network, lag, seconds);
                movers.extend(
                    [instance]
                        .into_iter()
                        .chain(instance.rider(vehicle.body.paint)),
                );
            }
            for parked in lanes
                .iter()
                .filter_map(|&lane| traffic.parked_at(network.lanes[lane].berth?))
            {
                let berth = &network.berths[parked.berth];
                if is_seen(&parked.body, berth.lane, berth.fork_m) {
                    movers.push(Self::parked(&parked, network));
                }
            }
        };
        let cold_and_rain = [1.0 - world.season().leaves, simulation.conditions.rain];
        let find_people = || -> Vec<Self> {
            let seen = crowd
                .par_iter()
                .with_min_len(BATCH)
                .filter(|person| shows(Model::Person, person.position));
            seen.map(|person| Self::person(person, lag, cycles_m, cold_and_rain))
                .collect()
        };
        let ((), people) = rayon::join(add_vehicles, find_people);
        movers.extend(
            simulation
                .lines
                .at(seconds)
                .flat_map(|sighting| Self::craft(&sighting)),
        );
        movers.extend(Self::fixtures(world));
        movers.extend(people);
    }

    /// The light that sweeps from a lighthouse, once round in 18 s.
    pub fn beam(lighthouse: &Building, seconds: f64) -> Self {
        let lamp = lighthouse
            .lot
            .centroid()
            .extend(lighthouse.eaves() + lighthouse.roof_rise_m - 3.8);
        let facing = Vec2::from_angle(1.25 - (seconds / 18.0).fract() as f32 * TAU);
        Self::new(Model::Beam, lamp, facing, 1.0, [0; 3])
    }

    /// The player and what they ride. From within, they see a cockpit and not themselves.
    pub fn avatar(avatar: &Avatar, is_within: bool, cycles_m: [f32; 2]) -> Vec<Self> {
        let state = Vec4::new(avatar.spin, avatar.steering, f32::from(avatar.braking), 1.0);
        let part = |model: Model| Self {
            rotation: avatar.rotation,
            state,
            ..Self::new(model, avatar.position, Vec2::X, 1.0, PLAYER_RED)
        };
        let (always, within, without): (Option<Self>, Vec<Self>, Option<Self>) = match avatar.travel
        {
            Travel::Walk => {
                let look = Look::of(PLAYER_LOOK, [0.0; 2]);
                let speed = avatar.velocity.truncate().length();
                let (model, cycle_m) = if speed > JOGGING_MPS {
                    (Model::Jogger, cycles_m[1])
                } else {
                    (Model::Person, cycles_m[0])
                };
                let state = Vec4::new(
                    (avatar.spin / cycle_m).fract(),
                    speed.min(1.0),
                    (look.extras & SPORTING_EXTRAS).into(),
                    look.girth,
                );
                (
                    None,
                    Vec::new(),
                    Some(Self {
                        tint: look.outfit,
                        state,
                        ..part(model)
                    }),
                )
            }
            Travel::Drive => {
                let turn = Quat::from_rotation_y(STEERING_RAKE)
                    * Quat::from_rotation_x(-4.0 * avatar.steering);
                let wheel = Self {
                    position: avatar.position + avatar.rotation * STEERING_HUB,
                    rotation: avatar.rotation * turn,
                    ..part(Model::SteeringWheel)
                };
                (
                    Some(part(Model::Vehicle(VehicleKind::Saloon))),
                    vec![part(Model::CarCockpit), wheel],
                    None,
                )
            }
            Travel::Cycle => {
                let bicycle = part(Model::Vehicle(VehicleKind::Cyclist));
                (Some(bicycle), Vec::new(), bicycle.rider(PLAYER_LOOK))
            }
            Travel::Fly => (
                Some(part(Model::Helicopter)),
                vec![part(Model::HelicopterCockpit)],
                None,
            ),
        };
        let own = |instance: Option<Self>| {
            instance.map(|own| Self {
                thing: ThingId::PLAYER,
                ..own
            })
        };
        own(always)
            .into_iter()
            .chain(if is_within {
                within
            } else {
                Vec::from_iter(own(without))
            })
            .collect()
    }
}
