//! Where vehicles come from: the first placement, and the drift from one hour's number to the next.

use super::{Passage, Traffic, Vehicle};
use crate::base::id::ThingId;
use crate::base::math::ln;
use crate::base::random::{Lottery, Seed, Stream};
use crate::city::{LaneId, Network, VehicleKind};
use crate::recipe::Parameters;
use crate::sim::demand::drift_per_tick;
use glam::Vec2;

const TAXI_SHARE: f32 = 0.2;
/// Tries at finding a free lane or an unseen vehicle, for each one that should come or go.
const ATTEMPTS: usize = 4;

pub(super) struct Fleet {
    next_serial: u32,
    drivers: Stream,
    placement: Stream,
    drift: Stream,
    lanes_by_appeal: Lottery,
    headways_s: [f32; 2],
    /// The recipe's car length over the modelled one.
    size_factor: f32,
    /// The room in which any vehicle can stand, and how many such slots each lane has.
    slot_m: f32,
    slots: Vec<usize>,
}

impl Fleet {
    pub fn new(network: &Network, parameters: &Parameters, seed: Seed) -> Self {
        let size_factor = parameters.car_length_m / VehicleKind::MODEL_CAR_LENGTH_M;
        let slot_m = VehicleKind::Van.size().x * size_factor + parameters.standing_gap_m;
        Self {
            next_serial: 0,
            drivers: seed.stream("drivers"),
            placement: seed.stream("vehicle placement"),
            drift: seed.stream("vehicle drift"),
            lanes_by_appeal: Lottery::new(network.lanes.iter().map(|lane| lane.appeal * lane.length_m)),
            headways_s: [parameters.headway_min_s, parameters.headway_max_s],
            size_factor,
            slot_m,
            slots: network.lanes.iter().map(|lane| ((lane.length_m - 1.0) / slot_m) as usize).collect(),
        }
    }
}

impl Traffic {
    /// How many vehicles can stand on the roads at once.
    pub fn capacity(&self) -> usize {
        self.fleet.slots.iter().sum()
    }

    /// Fills empty roads, busier where lanes appeal more, at speeds from which everyone can stop.
    pub fn populate(&mut self, network: &Network, count: usize) {
        // Exponential keys draw a weighted sample in which no slot is taken twice.
        let mut slots: Vec<(f32, LaneId, usize)> = Vec::new();
        for (index, lane) in network.lanes.iter().enumerate() {
            let mut dice = self.fleet.placement.dice(index as u64);
            slots.extend(
                (0..self.fleet.slots[index])
                    .map(|slot| (-ln(1.0 - dice.unit()) / lane.appeal, LaneId::new(index), slot)),
            );
        }
        slots.sort_by(|a, b| a.0.total_cmp(&b.0));
        slots.truncate(count);
        slots.sort_unstable_by_key(|&(_, lane, slot)| (lane, slot));

        for (_, id, slot) in slots {
            let lane = &network.lanes[id];
            let to_line_m = 1.0 + slot as f32 * self.fleet.slot_m;
            let front_m = lane.length_m - to_line_m;
            let ahead = self.arrivals.last().filter(|ahead| ahead.lane == id);
            let clear_m =
                ahead.map_or(to_line_m - 1.0, |ahead| (ahead.rear_m() - front_m - self.idm.standing_gap).max(0.0));
            self.add(network, id, front_m, (self.idm.braking * clear_m).sqrt().min(lane.speed_limit_mps), None);
        }
        self.admit_arrivals();
    }

    /// Spaces saloons evenly around a [`Network::ring`], at rest.
    pub fn populate_ring(&mut self, network: &Network, count: usize) {
        let spacing_m = (network.lanes[0].length_m + network.turns[0].length_m) / count as f32;
        let last_front_m = network.lanes[0].length_m - 1.0;
        for place in 0..count {
            self.add(network, LaneId(0), last_front_m - place as f32 * spacing_m, 0.0, Some(VehicleKind::Saloon));
        }
        self.admit_arrivals();
    }

    /// Adds vehicles on empty lanes, or takes some off, wherever `unseen` allows.
    pub fn drift_towards(&mut self, network: &Network, wanted: usize, beat: u64, unseen: impl Fn(Vec2) -> bool) {
        let (present, change) = (self.vehicles.len(), drift_per_tick(self.vehicles.len(), wanted));
        if change == 0 {
            return;
        }
        let mut dice = self.fleet.drift.dice(beat);
        for _ in 0..change * ATTEMPTS {
            if (self.vehicles.len() + self.arrivals.len()).abs_diff(present) == change {
                break;
            }
            if wanted > present {
                let id = LaneId::new(self.fleet.lanes_by_appeal.draw(&mut dice));
                if self.junctions.is_empty(id)
                    && self.fleet.slots[id.index()] > 1
                    && unseen(network.lanes[id].path.at(0.0).truncate())
                {
                    self.add(network, id, self.fleet.slot_m, 3.0, None);
                }
            } else {
                let index = dice.below(self.vehicles.len());
                let vehicle = self.vehicles[index];
                if vehicle.passage != Passage::Claimed && unseen(vehicle.pose(network, 0.0).0.truncate()) {
                    self.junctions.leave_lane(vehicle.lane, &self.vehicles.remove(index));
                }
            }
        }
        self.admit_arrivals();
    }

    fn add(&mut self, network: &Network, lane: LaneId, front_m: f32, speed: f32, kind: Option<VehicleKind>) {
        let fleet = &mut self.fleet;
        let id = ThingId::vehicle(fleet.next_serial);
        fleet.next_serial = fleet.next_serial.wrapping_add(1);
        let mut dice = fleet.drivers.dice(id.0.into());
        let kind = kind.unwrap_or_else(|| VehicleKind::draw(&mut dice, TAXI_SHARE));
        let mut vehicle = Vehicle {
            id,
            kind,
            lane,
            turn: network.lanes[lane].turn_ids().next().expect("every lane has a way out"),
            front_m,
            speed,
            acceleration: 0.0,
            length_m: kind.size().x * fleet.size_factor,
            stride_m: 0.0,
            odometer_m: 0.0,
            headway_s: dice.between(fleet.headways_s[0], fleet.headways_s[1]),
            turn_speed: 0.0,
            passage: Passage::Approaching,
            waited: 0,
        };
        vehicle.choose_turn(network, &self.turning, 0, |_, _| true);
        self.junctions.enter_lane(lane, &vehicle);
        self.arrivals.push(vehicle);
    }
}
