//! What any rules of traffic must be told: who is on the road, where they are, and where they are going.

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
    pub temper: f32,
    pub lane: LaneId,
    pub turn: TurnId,
    pub course: Course,
    pub front_m: f32,
    pub speed: f32,
    pub passage: Passage,
    pub lane_task: LaneTask,
    pub waited: u16,
    pub goal: Option<BerthId>,
    pub callout: Option<LaneId>,
}

impl State {
    pub fn facts(&self) -> TrafficFacts {
        let in_lanes = self.queues.iter().flat_map(|queue| &queue.vehicles);
        TrafficFacts {
            vehicles: in_lanes
                .chain(&self.berthing)
                .map(VehicleFacts::of)
                .collect(),
            parked: self.berths.iter().map(|berth| berth.parked).collect(),
            driving: self.driving,
            next_serial: self.next_serial,
        }
    }
}

impl VehicleFacts {
    fn of(vehicle: &Vehicle) -> Self {
        let Vehicle {
            id,
            body,
            temper,
            lane,
            turn,
            course,
            front_m,
            speed,
            passage,
            lane_task,
            waited,
            goal,
            callout,
            ..
        } = *vehicle;
        Self {
            id,
            body,
            temper,
            lane,
            turn,
            course,
            front_m,
            speed,
            passage,
            lane_task,
            waited,
            goal,
            callout,
        }
    }

    fn vehicle(self, network: &Network, raw_tick: u64) -> Vehicle {
        let Self {
            id,
            body,
            temper,
            lane,
            turn,
            course,
            front_m,
            speed,
            passage,
            lane_task,
            waited,
            goal,
            callout,
        } = self;
        let fresh = Vehicle::new(id, body, temper, lane, front_m);
        let mut vehicle = Vehicle {
            course,
            speed,
            passage,
            lane_task,
            waited,
            goal,
            callout,
            entered: raw_tick as u16,
            ..fresh
        };
        vehicle.take_turn(network, turn);
        vehicle
    }
}

impl Traffic {
    /// Puts vehicles back on empty roads, with the claims and the room that follow from where they are.
    pub fn put_back(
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
        for vehicle in facts.vehicles {
            let vehicle = vehicle.vehicle(network, raw_tick);
            if let Some(lane) = vehicle.callout {
                self.navigation.call_out(lane);
            }
            match vehicle.course {
                Course::Arriving(_) | Course::Leaving(_) => self.set_off(vehicle),
                Course::InLane | Course::Swerving(_) => {
                    self.enqueue_moved(network, crosswalks, vehicle)
                }
            }
        }
        self.occupancies.turn_page();
        self.survey_berths(network, crosswalks);
    }
}
