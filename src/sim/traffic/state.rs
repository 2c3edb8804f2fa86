//! All that traffic must keep to go on exactly as it would have.

pub use super::Occupancy;
pub use super::idm::Rear;
pub use super::navigation::Knowledge;
pub use super::occupancies::{
    Claims, Entrance, Occupancies, OccupancySnapshot, Reservation, TurnSet,
};
pub use super::queue::Queue;
pub use super::routes::Timings;
pub use super::vehicle::{LaneTask, Passage, Swerve};

use super::navigation::Navigation;
use super::trips::Trips;
use super::{Driving, Traffic, Vehicle};
use crate::base::id::ThingId;
use crate::base::random::Seed;
use crate::city::{LaneId, Network, VehicleKind};
use crate::recipe::Parameters;
use serde::Serialize;

#[derive(Clone, Serialize)]
pub struct State {
    pub queues: Vec<Queue>,
    pub berthing: Vec<Vehicle>,
    pub berths: Vec<Occupancy>,
    pub occupancies: Occupancies,
    pub driving: Driving,
    pub knowledge: Knowledge,
    pub next_serial: u32,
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
            knowledge: Knowledge::of_empty_roads(network),
            next_serial: 0,
            restless: Vec::new(),
        }
    }
}

impl Traffic {
    pub fn state(&self) -> State {
        State {
            queues: self.queues.clone(),
            berthing: self.berthing.clone(),
            berths: self.berths.clone(),
            occupancies: self.occupancies.clone(),
            driving: self.driving,
            knowledge: self.navigation.knowledge(),
            next_serial: self.trips.next_serial,
            restless: self.restless.clone(),
        }
    }

    /// `shut` is as in [`Traffic::shut`].
    pub fn resume(
        network: &Network,
        parameters: &Parameters,
        seed: Seed,
        state: State,
        shut: Vec<[bool; 2]>,
    ) -> Self {
        let State {
            queues,
            berthing,
            berths,
            occupancies,
            driving,
            knowledge,
            next_serial,
            restless,
        } = state;
        let mut navigation = Navigation::new(network, seed, knowledge, shut);
        let mut trips = Trips::new(network, parameters, seed);
        let vehicles = queues
            .iter()
            .flat_map(|queue| &queue.vehicles)
            .chain(&berthing);
        vehicles
            .clone()
            .filter_map(|vehicle| vehicle.callout)
            .for_each(|lane| navigation.call_out(lane));
        trips.next_serial = next_serial;
        Self {
            count: vehicles.count(),
            queues,
            berthing,
            berths,
            occupancies,
            driving,
            idms: VehicleKind::ALL.map(|kind| driving.for_kind(kind)),
            navigation,
            trips,
            blockages: Vec::new(),
            restless,
            handed_over: Vec::new(),
            idm_batch: Default::default(),
            awake: Vec::new(),
        }
    }
}
