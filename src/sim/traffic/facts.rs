//! The part of traffic that holds under any rules: who is on the road, where they are, and where
//! they are going.

use super::vehicle::{Body, Course, LaneTask, Passage, Vehicle};
use super::{Driving, Traffic, state::State};
use crate::base::id::ThingId;
use crate::city::{BerthId, LaneId, Network, TurnId};
use crate::sim::street_control::crosswalks::Crosswalks;

#[derive(Clone)]
pub struct TrafficFacts {
    pub vehicles: Vec<VehicleFacts>,
    /// By berth.
    pub parked: Vec<Option<Body>>,
    pub driving: Driving,
    pub next_serial: u32,
}

/// Each field is the one of the same name in [`Vehicle`].
#[derive(Clone, Copy, Debug)]
pub struct VehicleFacts {
    pub id: ThingId,
    pub body: Body,
    // RENAME: headway_fraction
    pub temper: f32,
    pub lane: LaneId,
    pub turn: TurnId,
    // RENAME: manoeuvre
    pub course: Course,
    pub front_m: f32,
    // RENAME: speed_mps
    pub speed: f32,
    // RENAME: right_of_way
    pub passage: Passage,
    pub lane_task: LaneTask,
    // RENAME: waited_ticks
    pub waited: u16,
    // RENAME: destination
    pub goal: Option<BerthId>,
    // RENAME: callout_lane
    pub callout: Option<LaneId>,
}

impl State {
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
            temper: vehicle.temper,
            lane: vehicle.lane,
            turn: vehicle.turn,
            course: vehicle.course,
            front_m: vehicle.front_m,
            speed: vehicle.speed,
            passage: vehicle.passage,
            lane_task: vehicle.lane_task,
            waited: vehicle.waited,
            goal: vehicle.goal,
            callout: vehicle.callout,
        }
    }

    /// A vehicle with these facts, which counts as having entered its lane at `raw_tick`.
    fn into_vehicle(self, network: &Network, raw_tick: u64) -> Vehicle {
        let mut vehicle = Vehicle {
            course: self.course,
            speed: self.speed,
            passage: self.passage,
            lane_task: self.lane_task,
            waited: self.waited,
            goal: self.goal,
            callout: self.callout,
            entered: raw_tick as u16,
            ..Vehicle::new(self.id, self.body, self.temper, self.lane, self.front_m)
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
            if let Some(lane) = vehicle.callout {
                self.navigation.add_callout_route(lane);
            }
            match vehicle.course {
                Course::Arriving(_) | Course::Leaving(_) => self.add_berthing(vehicle),
                Course::InLane | Course::Swerving(_) => {
                    self.enqueue_moved(network, crosswalks, vehicle)
                }
            }
        }
        self.occupancies.swap_snapshots();
        self.record_berthing_vehicles(network, crosswalks);
    }
}
