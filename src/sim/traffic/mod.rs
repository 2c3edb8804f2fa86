//! Vehicles on the lane graph.
//!
//! A vehicle belongs to a lane until its tail has cleared the turn at that lane's end, so those in
//! a junction still lead the queue behind them. Vehicles live in one array, ordered by lane and
//! then from the front. A tick is [`Traffic::plan`] and then [`Traffic::drive`].

mod following;
mod idm;
mod junctions;
mod population;

use super::crosswalks::Crosswalks;
use crate::base::id::ThingId;
use crate::base::random::{Seed, Stream};
use crate::city::{Bend, LaneId, Network, TurnId, VehicleKind};
use crate::recipe::Parameters;
use glam::{Vec2, Vec3};
use idm::Idm;
use junctions::Junctions;
use population::Fleet;
use serde::Serialize;

/// How much likelier a driver is to go straight on than to take one turning lane.
const STRAIGHT_ODDS: f32 = 9.0;
/// A driver enters a lane slowly enough to stop at its end at this deceleration, m/s².
const FIRM_BRAKING_MPS2: f32 = 2.8;
/// How far short of a stop line a driver stops.
const STOP_SHORT_M: f32 = 0.5;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Vehicle {
    pub id: ThingId,
    pub kind: VehicleKind,
    pub lane: LaneId,
    /// The turn that it will take, or is taking, at the lane's end.
    pub turn: TurnId,
    /// From the lane's start to the front bumper; beyond the lane's length it is in the turn.
    pub front_m: f32,
    pub speed: f32,
    pub acceleration: f32,
    pub length_m: f32,
    /// The distance covered in the last tick, and in all (modulo a kilometre).
    pub stride_m: f32,
    pub odometer_m: f32,
    headway_s: f32,
    /// The speed at which it means to cross the stop line.
    turn_speed: f32,
    passage: Passage,
    /// Ticks spent standing first at the stop line.
    waited: u16,
}

/// Where a vehicle stands with the junction ahead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
enum Passage {
    Approaching,
    /// It must stop at the line.
    Held,
    /// Its turn is reserved for it.
    Claimed,
}

pub struct Traffic {
    vehicles: Vec<Vehicle>,
    /// Each lane's first index in `vehicles`, and one more entry for the end.
    lane_starts: Vec<u32>,
    junctions: Junctions,
    idm: Idm,
    fleet: Fleet,
    turning: Stream,
    /// Buffers that are kept so that a tick allocates nothing.
    arrivals: Vec<Vehicle>,
    merged: Vec<Vehicle>,
    accelerations: Vec<f32>,
}

impl Vehicle {
    fn rear_m(&self) -> f32 {
        self.front_m - self.length_m
    }

    /// The front and rear axle, `lag` ticks (0 to 1) ago. Both lie on the route.
    fn axles(&self, network: &Network, lag: f32) -> [Vec3; 2] {
        let front = self.front_m - self.stride_m * lag;
        [0.18, 0.82].map(|share| network.route_point(self.turn, front - self.length_m * share))
    }

    /// The body's centre and unit heading.
    pub fn pose(&self, network: &Network, lag: f32) -> (Vec3, Vec2) {
        let [front, rear] = self.axles(network, lag);
        (front.midpoint(rear), (front - rear).truncate().normalize())
    }

    /// The sine of the angle at which it is climbing.
    pub fn grade(&self, network: &Network, lag: f32) -> f32 {
        let [front, rear] = self.axles(network, lag);
        (front - rear).normalize().z
    }

    /// The body's length, width and height.
    pub fn size(&self) -> Vec3 {
        self.kind.size() * (self.length_m / self.kind.size().x)
    }

    /// Picks one of the lane's turns that `allowed` accepts; keeps the present one if there is none.
    fn choose_turn(&mut self, network: &Network, turning: &Stream, beat: u64, allowed: impl Fn(TurnId, &Self) -> bool) {
        let weigh = |id: TurnId| {
            let turn = &network.turns[id];
            let appeal = network.lanes[turn.to].appeal;
            (id, appeal * appeal * if turn.bend == Bend::Straight { STRAIGHT_ODDS } else { 1.0 })
        };
        let options = network.lanes[self.lane].turn_ids().filter(|&id| allowed(id, self)).map(weigh);
        if let Some(id) = turning.dice_at(self.id.0.into(), beat).weighted(options) {
            let turn = &network.turns[id];
            let run_out_m = (network.lanes[turn.to].length_m - self.length_m - STOP_SHORT_M - 1.5).max(0.7);
            self.turn = id;
            self.turn_speed = turn.speed_limit_mps.min((2.0 * FIRM_BRAKING_MPS2 * run_out_m).sqrt());
        }
    }
}

impl Traffic {
    /// Empty roads.
    pub fn new(network: &Network, parameters: &Parameters, seed: Seed) -> Self {
        Self {
            vehicles: Vec::new(),
            lane_starts: vec![0; network.lanes.len() + 1],
            junctions: Junctions::new(network, parameters.standing_gap_m),
            idm: Idm::new(parameters),
            fleet: Fleet::new(network, parameters, seed),
            turning: seed.stream("turning"),
            arrivals: Vec::new(),
            merged: Vec::new(),
            accelerations: Vec::new(),
        }
    }

    pub fn vehicles(&self) -> &[Vehicle] {
        &self.vehicles
    }

    /// From the front of the queue.
    pub fn on_lane(&self, lane: LaneId) -> &[Vehicle] {
        &self.vehicles[self.lane_range(lane)]
    }

    fn lane_range(&self, lane: LaneId) -> std::ops::Range<usize> {
        self.lane_starts[lane.index()] as usize..self.lane_starts[lane.index() + 1] as usize
    }

    /// Settles who may enter each junction, and every driver's acceleration.
    pub fn plan(&mut self, network: &Network, crosswalks: &mut Crosswalks, beat: u64) {
        self.negotiate(network, crosswalks, beat);
        self.choose_accelerations(network);
    }

    /// Moves every vehicle, and hands those that have cleared a junction to their next lane.
    pub fn drive(&mut self, network: &Network, crosswalks: &mut Crosswalks, beat: u64) {
        self.merged.clear();
        for (vehicle, &acceleration) in self.vehicles.iter().zip(&self.accelerations) {
            let (speed, stride_m) = idm::advance(vehicle.speed, acceleration);
            let odometer_m = vehicle.odometer_m + stride_m - if vehicle.odometer_m > 1000.0 { 1000.0 } else { 0.0 };
            let mut moved =
                Vehicle { speed, acceleration, stride_m, odometer_m, front_m: vehicle.front_m + stride_m, ..*vehicle };
            if moved.passage == Passage::Claimed {
                let turn = &network.turns[moved.turn];
                let route_m = network.lanes[moved.lane].length_m + turn.length_m;
                if moved.rear_m() >= route_m {
                    self.junctions.finish(network, crosswalks, &moved);
                    moved = Vehicle {
                        lane: turn.to,
                        front_m: moved.front_m - route_m,
                        passage: Passage::Approaching,
                        waited: 0,
                        ..moved
                    };
                    moved.choose_turn(network, &self.turning, beat, |_, _| true);
                    self.arrivals.push(moved);
                    continue;
                }
            }
            self.merged.push(moved);
        }
        std::mem::swap(&mut self.vehicles, &mut self.merged);
        self.admit_arrivals();
    }

    /// Puts the arrivals at the back of their lanes' queues.
    fn admit_arrivals(&mut self) {
        self.arrivals
            .sort_unstable_by(|a, b| a.lane.cmp(&b.lane).then(b.front_m.total_cmp(&a.front_m)).then(a.id.cmp(&b.id)));
        self.merged.clear();
        let mut rest = self.vehicles.as_slice();
        for arrival in self.arrivals.drain(..) {
            let ahead = rest.split_off(..rest.partition_point(|vehicle| vehicle.lane <= arrival.lane));
            self.merged.extend_from_slice(ahead.unwrap_or_default());
            self.merged.push(arrival);
        }
        self.merged.extend_from_slice(rest);
        std::mem::swap(&mut self.vehicles, &mut self.merged);

        self.lane_starts.fill(0);
        for vehicle in &self.vehicles {
            self.lane_starts[vehicle.lane.index() + 1] += 1;
        }
        let mut total = 0;
        for start in &mut self.lane_starts {
            total += *start;
            *start = total;
        }
    }
}
