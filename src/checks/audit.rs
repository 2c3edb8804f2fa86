//! Watches traffic from outside. It judges by where the bodies are, not by the logic that put them there.

use crate::base::id::ThingId;
use crate::base::lattice::Lattice;
use crate::base::math::square;
use crate::city::{City, LaneId, Network};
use crate::sim::crowd::Person;
use crate::sim::street_control::signals::{Aspect, Signals};
use crate::sim::traffic::Vehicle;
use crate::sim::{Simulation, TICK_S};
use glam::{UVec2, Vec2, Vec3};
use rustc_hash::FxHashMap;
use serde::Serialize;

/// No part of a vehicle is further than this from its centre.
const REACH_M: f32 = 5.4;
/// Things further apart than this in height pass over one another.
const HEADROOM_M: f32 = 3.0;
/// A vehicle that has moved less than this is still in the same stop.
const CREEP_M: f32 = 0.5;
const HARD_BRAKING_MPS2: f32 = 4.5;
/// A jump is a step that differs by this much from the last, or a turn with this cosine in one tick.
const JUMP_M: f32 = 0.25;
const JUMP_COSINE: f32 = 0.97;
/// How near to a berth a vehicle must be when it appears or vanishes.
const BERTH_M: f32 = 1.0;
/// A nose that passes a stop line further than this from the lane's middle is on another road.
const STOP_LINE_REACH_M: f32 = 4.0;
/// The cover's squares, and how many lie along each side before it repeats.
const COVER_CELL_M: f32 = 2.0;
const COVER_SIDE: u32 = 1024;

#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Faults {
    /// One for each pair of bodies that overlap on each tick.
    pub overlaps: u64,
    pub red_light_runs: u64,
    pub longest_stop_s: f64,
    /// One for each person whom a vehicle touches on each tick.
    pub people_touched: u64,
    pub jumps: u64,
    /// Vehicles that appeared or vanished anywhere but at a berth.
    pub strays: u64,
    pub hard_braking_ticks: u64,
}

pub struct Audit {
    pub faults: Faults,
    pub vehicle_ticks: u64,
    tracks: FxHashMap<ThingId, Track>,
    /// For finding the vehicles near a vehicle, and near a person.
    near_vehicles: Lattice<Body>,
    near_people: Lattice<Body>,
    /// A bit for each square that a vehicle may reach into, which rules out most people at once. It repeats.
    cover: Vec<u64>,
}

/// A rectangle on the ground.
#[derive(Clone, Copy, Debug, Default)]
pub struct Body {
    pub centre: Vec3,
    pub heading: Vec2,
    pub half_size: Vec2,
}

struct Track {
    body: Body,
    lane: LaneId,
    raw_tick: u64,
    /// Its last move, once it has made one.
    step: Option<Vec3>,
    /// Where and when it last was more than a creep from where it is.
    stop: (Vec3, u64),
}

impl Faults {
    /// Those that must never happen at all.
    #[cfg(test)]
    pub fn grave(&self) -> [u64; 5] {
        [
            self.overlaps,
            self.red_light_runs,
            self.people_touched,
            self.jumps,
            self.strays,
        ]
    }
}

impl Body {
    pub fn of(vehicle: &Vehicle, network: &Network) -> Self {
        let (centre, heading) = vehicle.pose(network, 0.0);
        Self {
            centre,
            heading,
            half_size: vehicle.body.size().truncate() / 2.0,
        }
    }

    fn reach(&self, axis: Vec2) -> f32 {
        self.half_size
            .dot(Vec2::new(axis.dot(self.heading), axis.perp_dot(self.heading)).abs())
    }

    fn nose(&self) -> Vec2 {
        self.centre.truncate() + self.heading * self.half_size.x
    }

    /// By separating axes.
    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        let offset = other.centre - self.centre;
        let axes = || {
            [
                self.heading,
                self.heading.perp(),
                other.heading,
                other.heading.perp(),
            ]
        };
        offset.z.abs() < HEADROOM_M
            && offset.truncate().length_squared()
                < square(self.half_size.element_sum() + other.half_size.element_sum())
            && axes().into_iter().all(|axis| {
                axis.dot(offset.truncate()).abs() < self.reach(axis) + other.reach(axis)
            })
    }

    fn touches(&self, foot: Vec3) -> bool {
        let offset = (foot - self.centre).truncate();
        let outside = Vec2::new(self.heading.dot(offset), self.heading.perp_dot(offset)).abs()
            - self.half_size;
        outside.max(Vec2::ZERO).length_squared() < Person::RADIUS_M * Person::RADIUS_M
            && (foot.z - self.centre.z).abs() < HEADROOM_M
    }

    fn is_at_berth(&self, lane: LaneId, network: &Network) -> bool {
        let ends = network.lanes[lane]
            .berth
            .map(|berth| &network.berths[berth])
            .map(|berth| {
                [
                    berth.way_in.at(berth.way_in.length()),
                    berth.way_out.at(0.0),
                ]
            });
        ends.into_iter()
            .flatten()
            .any(|end| end.distance(self.centre) < BERTH_M)
    }
}

impl Default for Audit {
    fn default() -> Self {
        Self {
            faults: Faults::default(),
            vehicle_ticks: 0,
            tracks: FxHashMap::default(),
            near_vehicles: Lattice::new(2.0 * REACH_M),
            near_people: Lattice::new(REACH_M + Person::RADIUS_M),
            cover: vec![0; (COVER_SIDE * COVER_SIDE / u64::BITS) as usize],
        }
    }
}

impl Audit {
    /// To be called once after every tick.
    pub fn watch_city(&mut self, city: &City, simulation: &Simulation) {
        let Simulation {
            signals,
            traffic,
            crowd,
            raw_tick,
            ..
        } = simulation;
        self.watch(
            (&city.network, signals),
            traffic.vehicles(),
            crowd.people(),
            *raw_tick,
        );
    }

    /// The same for any vehicles and people; `raw_tick` is what the signals count.
    pub fn watch<'a>(
        &mut self,
        (network, signals): (&Network, &Signals),
        vehicles: impl Iterator<Item = &'a Vehicle>,
        people: &[Person],
        raw_tick: u64,
    ) {
        let is_first = self.vehicle_ticks == 0;
        let mut bodies = Vec::with_capacity(self.tracks.len());
        for vehicle in vehicles {
            let body = Body::of(vehicle, network);
            bodies.push(body);
            if let Some(track) = self.tracks.get_mut(&vehicle.id) {
                track.follow(body, raw_tick, (network, signals), &mut self.faults);
                track.lane = vehicle.lane;
            } else {
                self.faults.strays +=
                    u64::from(!is_first && !body.is_at_berth(vehicle.lane, network));
                self.tracks.insert(
                    vehicle.id,
                    Track {
                        body,
                        lane: vehicle.lane,
                        raw_tick,
                        step: None,
                        stop: (body.centre, raw_tick),
                    },
                );
            }
        }
        for (_, gone) in self
            .tracks
            .extract_if(|_, track| track.raw_tick != raw_tick)
        {
            self.faults.strays += u64::from(!gone.body.is_at_berth(gone.lane, network));
        }
        self.vehicle_ticks += bodies.len() as u64;
        self.count_overlaps(&bodies);
        self.count_touches(&bodies, people);
    }

    fn count_overlaps(&mut self, bodies: &[Body]) {
        let mut pairs = 0;
        self.near_vehicles
            .fill(bodies, |body| body.centre.truncate(), |&body| body);
        for body in bodies {
            self.near_vehicles.visit(body.centre.truncate(), |other| {
                pairs += u64::from(body.overlaps(other))
            });
        }
        // Each has met itself, and every other twice.
        self.faults.overlaps += (pairs - bodies.len() as u64) / 2;
    }

    fn count_touches(&mut self, bodies: &[Body], people: &[Person]) {
        self.near_people
            .fill(bodies, |body| body.centre.truncate(), |&body| body);
        self.cover.fill(0);
        for body in bodies {
            let reach =
                Vec2::from([Vec2::X, Vec2::Y].map(|axis| body.reach(axis) + Person::RADIUS_M));
            let [first, last] = [-reach, reach].map(|offset| cell(body.centre.truncate() + offset));
            for (x, y) in (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| (x, y))) {
                let (word, bit) = cover_bit(UVec2::new(x, y));
                self.cover[word] |= bit;
            }
        }
        let is_near_vehicle = |person: &&Person| {
            let (word, bit) = cover_bit(cell(person.position.truncate()));
            self.cover[word] & bit != 0
        };
        for person in people.iter().filter(is_near_vehicle) {
            self.near_people.visit(person.position.truncate(), |body| {
                self.faults.people_touched += u64::from(body.touches(person.position))
            });
        }
    }
}

/// Offset so that it is positive everywhere on the map.
fn cell(point: Vec2) -> UVec2 {
    (point / COVER_CELL_M + 32_768.0).as_uvec2()
}

fn cover_bit(cell: UVec2) -> (usize, u64) {
    let index = cell.y % COVER_SIDE * COVER_SIDE + cell.x % COVER_SIDE;
    ((index / u64::BITS) as usize, 1 << (index % u64::BITS))
}

impl Track {
    fn follow(
        &mut self,
        body: Body,
        raw_tick: u64,
        (network, signals): (&Network, &Signals),
        faults: &mut Faults,
    ) {
        let lane = &network.lanes[self.lane];
        let step = body.centre - self.body.centre;
        if step != Vec3::ZERO {
            let line = lane.path.at(lane.length_m).truncate();
            let [before, now] =
                [self.body, body].map(|body| (body.nose() - line).dot(lane.direction()));
            if before <= 0.0 && now > 0.0 && body.nose().distance(line) < STOP_LINE_REACH_M {
                faults.red_light_runs += u64::from(
                    signals.aspect(network, lane.junction, lane.phase, raw_tick) == Aspect::Red,
                );
            }
        }
        if let Some(last) = self.step {
            faults.jumps += u64::from(
                step.distance(last) > JUMP_M || body.heading.dot(self.body.heading) < JUMP_COSINE,
            );
            faults.hard_braking_ticks +=
                u64::from(last.length() - step.length() > HARD_BRAKING_MPS2 * TICK_S * TICK_S);
        }
        if self.stop.0.distance(body.centre) > CREEP_M {
            self.stop = (body.centre, raw_tick);
        }
        faults.longest_stop_s = faults
            .longest_stop_s
            .max((raw_tick - self.stop.1) as f64 / f64::from(1.0 / TICK_S));
        self.body = body;
        self.step = Some(step);
        self.raw_tick = raw_tick;
    }
}
