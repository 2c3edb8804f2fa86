//! All that traffic must keep to go on exactly as it would have.

pub use super::berthing::BerthOccupancy;
pub use super::idm::Rear;
pub use super::navigation::TravelTimes;
pub use super::occupancies::{LaneOccupancy, Occupancies, OccupancySnapshot, Reservation};
pub use super::queue::LaneQueue;
pub use super::route_search::{LaneLink, LinksInto};
pub use super::routes::{RecentEdits, TravelTimeHistory};
pub use super::turn_claims::{ByTick, TurnRequests, TurnSet, WaitingTurn};
pub use super::vehicle::{LaneTask, RightOfWay, Swerve};

use super::navigation::Navigation;
use super::population::capacity_of;
use super::roundabouts::Roundabouts;
use super::trips::Trips;
use super::{DrivingParameters, RoadCondition, Traffic, Vehicle};
use crate::base::id::ThingId;
use crate::base::random::Seed;
use crate::city::{LaneId, Network, SizeClass, VehicleKind};
use crate::recipe::Parameters;
use crate::sim::street_control::closures::ShutLanes;
use serde::Serialize;
use std::collections::BTreeMap;

/// [`Traffic`] as plain data, without what can be worked out again.
#[derive(Clone, Serialize)]
pub struct TrafficState {
    /// By lane.
    pub queues: Vec<LaneQueue>,
    /// The vehicles on the way into or out of a berth.
    pub berthing: Vec<Vehicle>,
    /// By berth.
    pub berths: Vec<BerthOccupancy>,
    pub occupancies: Occupancies,
    pub driving: DrivingParameters,
    pub travel_times: TravelTimes,
    /// By size class.
    pub recent_edits: [RecentEdits; 2],
    /// The lanes that each line bus is to follow.
    pub itineraries: BTreeMap<ThingId, Vec<LaneId>>,
    /// The number that the next vehicle's id is made from.
    pub next_serial: u32,
    /// The drivers who start the next tick with a lane task or a choice of lane to see to.
    pub pending_decisions: Vec<(LaneId, ThingId)>,
}

impl TrafficState {
    pub fn of_empty_roads(network: &Network, parameters: &Parameters) -> Self {
        Self {
            queues: vec![LaneQueue::default(); network.lanes.slot_count()],
            berthing: Vec::new(),
            berths: vec![BerthOccupancy::default(); network.berths.slot_count()],
            occupancies: Occupancies::new(network),
            driving: DrivingParameters::from_recipe(parameters),
            travel_times: TravelTimes::free_flow(network),
            recent_edits: Default::default(),
            itineraries: BTreeMap::new(),
            next_serial: 0,
            pending_decisions: Vec::new(),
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
    pub fn state(&self) -> TrafficState {
        TrafficState {
            queues: self.queues.clone(),
            berthing: self.berthing.clone(),
            berths: self.berths.clone(),
            occupancies: self.occupancies.clone(),
            driving: self.driving,
            travel_times: self.navigation.travel_times(),
            recent_edits: self.navigation.recent_edits(),
            itineraries: self.navigation.itineraries.clone(),
            next_serial: self.trips.next_serial,
            pending_decisions: self.pending_decisions.clone(),
        }
    }

    /// Rebuilds traffic from its state, which includes working out the route tables again.
    pub fn resume(
        network: &Network,
        parameters: &Parameters,
        seed: Seed,
        state: TrafficState,
        shut_lanes: ShutLanes,
    ) -> Self {
        let count = state.vehicles().count();
        let callouts: Vec<(LaneId, SizeClass)> = state
            .vehicles()
            .filter_map(|vehicle| Some((vehicle.lane_to_find()?, vehicle.size_class())))
            .collect();
        let mut navigation = Navigation::new(
            network,
            seed,
            state.travel_times,
            state.recent_edits,
            shut_lanes,
        );
        navigation.itineraries = state.itineraries;
        for (lane, size_class) in callouts {
            navigation.add_callout_route(lane, size_class);
        }
        let mut trips = Trips::new(network, parameters, seed);
        trips.next_serial = state.next_serial;
        Self {
            queues: state.queues,
            berthing: state.berthing,
            berths: state.berths,
            count,
            occupancies: state.occupancies,
            roundabouts: Roundabouts::new(network),
            capacity: capacity_of(network, parameters),
            driving: state.driving,
            road_condition: RoadCondition::DRY,
            idms: VehicleKind::ALL.map(|kind| state.driving.idm_for(kind, RoadCondition::DRY)),
            navigation,
            trips,
            blockages: Vec::new(),
            pending_decisions: state.pending_decisions,
            parkings: Vec::new(),
            past_junction: Vec::new(),
            idm_batch: Default::default(),
            batched: Vec::new(),
        }
    }
}
