//! All that traffic must keep to go on exactly as it would have.

pub use super::berthing::Occupancy;
pub use super::idm::Rear;
pub use super::navigation::Knowledge;
pub use super::occupancies::{Entrance, Occupancies, OccupancySnapshot, Reservation};
pub use super::queue::Queue;
pub use super::routes::Timings;
pub use super::turn_claims::{Claims, TurnSet};
pub use super::vehicle::{LaneTask, Passage, Swerve};

use super::navigation::Navigation;
use super::trips::Trips;
use super::{Driving, Traffic, Vehicle};
use crate::base::id::ThingId;
use crate::base::random::Seed;
use crate::city::{LaneId, Network, VehicleKind};
use crate::recipe::Parameters;
use crate::sim::street_control::closures::ShutLanes;
use serde::Serialize;

/// [`Traffic`] as plain data, without what can be worked out again.
#[derive(Clone, Serialize)]
// RENAME: TrafficState
pub struct State {
    /// By lane.
    pub queues: Vec<Queue>,
    /// The vehicles on the way into or out of a berth.
    pub berthing: Vec<Vehicle>,
    /// By berth.
    pub berths: Vec<Occupancy>,
    pub occupancies: Occupancies,
    pub driving: Driving,
    // RENAME: travel_times
    pub knowledge: Knowledge,
    /// The number that the next vehicle's id is made from.
    pub next_serial: u32,
    /// The drivers who start the next tick with a lane task or a choice of lane to see to.
    // RENAME: pending_decisions
    pub restless: Vec<(LaneId, ThingId)>,
}

impl State {
    pub fn of_empty_roads(network: &Network, parameters: &Parameters) -> Self {
        Self {
            queues: vec![Queue::default(); network.lanes.len()],
            berthing: Vec::new(),
            berths: vec![Occupancy::default(); network.berths.len()],
            occupancies: Occupancies::new(network),
            driving: Driving::of(parameters),
            knowledge: Knowledge::free_flow(network),
            next_serial: 0,
            restless: Vec::new(),
        }
    }

    /// Every vehicle that is on a trip: lane by lane, and then those at berths.
    pub(super) fn vehicles(&self) -> impl Iterator<Item = &Vehicle> {
        let in_lanes = self.queues.iter().flat_map(|queue| &queue.vehicles);
        in_lanes.chain(&self.berthing)
    }
}

impl Traffic {
    /// Copies out all that [`Self::resume`] needs.
    pub fn state(&self) -> State {
        State {
            queues: self.queues.clone(),
            berthing: self.berthing.clone(),
            berths: self.berths.clone(),
            occupancies: self.occupancies.clone(),
            driving: self.driving,
            knowledge: self.navigation.travel_times(),
            next_serial: self.trips.next_serial,
            restless: self.pending_decisions.clone(),
        }
    }

    /// Rebuilds traffic from its state, which includes working out the route tables again.
    pub fn resume(
        network: &Network,
        parameters: &Parameters,
        seed: Seed,
        state: State,
        shut_lanes: ShutLanes,
    ) -> Self {
        let count = state.vehicles().count();
        let callout_lanes: Vec<LaneId> = state
            .vehicles()
            .filter_map(|vehicle| vehicle.callout)
            .collect();
        let mut navigation = Navigation::new(network, seed, state.knowledge, shut_lanes);
        for lane in callout_lanes {
            navigation.add_callout_route(lane);
        }
        let mut trips = Trips::new(network, parameters, seed);
        trips.next_serial = state.next_serial;
        Self {
            queues: state.queues,
            berthing: state.berthing,
            berths: state.berths,
            count,
            occupancies: state.occupancies,
            driving: state.driving,
            idms: VehicleKind::ALL.map(|kind| state.driving.idm_for(kind)),
            navigation,
            trips,
            blockages: Vec::new(),
            pending_decisions: state.restless,
            past_junction: Vec::new(),
            idm_batch: Default::default(),
            batched: Vec::new(),
        }
    }
}
