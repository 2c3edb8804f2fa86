//! The part of traffic that holds under any rules: who is on the road, where they are, and where
//! they are going.

use super::services::anybodys_paint;
use super::state::TrafficState;
use super::vehicle::{LaneTask, Manoeuvre, RightOfWay, Vehicle, VehicleBody};
use super::{DrivingParameters, Traffic};
use crate::base::id::ThingId;
use crate::city::{BerthId, LaneId, Network, TurnId};
use crate::sim::street_control::crosswalks::Crosswalks;

#[derive(Clone)]
pub struct TrafficFacts {
    pub vehicles: Vec<VehicleFacts>,
    /// By berth.
    pub parked: Vec<Option<VehicleBody>>,
    pub driving: DrivingParameters,
    pub next_serial: u32,
}

/// Each field is the one of the same name in [`Vehicle`].
#[derive(Clone, Copy, Debug)]
pub struct VehicleFacts {
    pub id: ThingId,
    pub body: VehicleBody,
    pub headway_fraction: f32,
    pub lane: LaneId,
    pub turn: TurnId,
    pub manoeuvre: Manoeuvre,
    pub front_m: f32,
    pub speed_mps: f32,
    pub right_of_way: RightOfWay,
    pub lane_task: LaneTask,
    pub waited_ticks: u16,
    pub destination: Option<BerthId>,
    pub callout_lane: Option<LaneId>,
}

impl TrafficFacts {
    /// Repaints those that would pass for a resident's or a line's, for a save that has no owners.
    pub fn disown_vehicles(&mut self) {
        let moving = self.vehicles.iter_mut().map(|vehicle| &mut vehicle.body);
        for body in moving.chain(self.parked.iter_mut().flatten()) {
            if body.resident().is_some() || body.line_number().is_some() || body.is_players() {
                body.paint = anybodys_paint(body.paint);
            }
        }
    }
}

impl TrafficState {
    /// The part of the state that holds under any rules.
    pub fn facts(&self) -> TrafficFacts {
        TrafficFacts {
            vehicles: self.vehicles().map(VehicleFacts::from_vehicle).collect(),
            parked: self.berths.iter().map(|berth| berth.parked).collect(),
            driving: self.driving,
            next_serial: self.next_serial,
        }
    }
}

impl VehicleFacts {
    fn from_vehicle(vehicle: &Vehicle) -> Self {
        Self {
            id: vehicle.id,
            body: vehicle.body,
            headway_fraction: vehicle.headway_fraction,
            lane: vehicle.lane,
            turn: vehicle.turn,
            manoeuvre: vehicle.manoeuvre,
            front_m: vehicle.front_m,
            speed_mps: vehicle.speed_mps,
            right_of_way: vehicle.right_of_way,
            lane_task: vehicle.lane_task,
            waited_ticks: vehicle.waited_ticks,
            destination: vehicle.destination,
            callout_lane: vehicle.callout_lane,
        }
    }

    /// A vehicle with these facts, which counts as having entered its lane at `raw_tick`.
    fn into_vehicle(self, network: &Network, raw_tick: u64) -> Vehicle {
        let mut vehicle = Vehicle {
            manoeuvre: self.manoeuvre,
            speed_mps: self.speed_mps,
            right_of_way: self.right_of_way,
            lane_task: self.lane_task,
            waited_ticks: self.waited_ticks,
            destination: self.destination,
            callout_lane: self.callout_lane,
            lane_entry_tick: raw_tick as u16,
            ..Vehicle::new(
                self.id,
                self.body,
                self.headway_fraction,
                self.lane,
                self.front_m,
            )
        };
        vehicle.set_turn(network, self.turn);
        vehicle
    }
}

impl Traffic {
    /// Puts vehicles back on empty roads, with the claims and the room that follow from where they
    /// are.
    pub fn restore_from_facts(
        &mut self,
        network: &Network,
        crosswalks: &mut Crosswalks,
        raw_tick: u64,
        facts: TrafficFacts,
    ) {
        self.set_driving(facts.driving);
        self.trips.next_serial = facts.next_serial;
        self.count = facts.vehicles.len();
        for (berth, parked) in self.berths.iter_mut().zip(facts.parked) {
            berth.parked = parked;
        }
        for vehicle_facts in facts.vehicles {
            let vehicle = vehicle_facts.into_vehicle(network, raw_tick);
            if let Some(lane) = vehicle.lane_to_find() {
                self.navigation
                    .add_callout_route(lane, vehicle.size_class());
            }
            match vehicle.manoeuvre {
                Manoeuvre::Arriving(_) | Manoeuvre::Leaving(_) => self.add_berthing(vehicle),
                Manoeuvre::InLane | Manoeuvre::Swerving(_) => {
                    self.enqueue_moved(network, crosswalks, vehicle)
                }
            }
        }
        self.occupancies.swap_snapshots();
        self.record_berthing_vehicles(network, crosswalks);
    }
}
