//! Vehicles on the lane graph.
//!
//! A vehicle belongs to a lane's queue until its tail has cleared the turn at that lane's end, so
//! those in a junction still lead the queue behind them. Those on the way into or out of a berth
//! are listed apart. Whatever drivers know of one another comes from an occupancy snapshot that is
//! rebuilt in each tick, so no claim can be left behind.

mod berthing;
mod callouts;
mod departures;
mod edits;
pub mod facts;
mod following;
mod idm;
mod idm_batch;
mod junctions;
mod lane_changes;
mod lane_tasks;
mod making_room;
mod navigation;
mod occupancies;
mod passing;
mod player;
mod population;
mod pose;
mod queue;
mod roundabouts;
mod route_hierarchy;
mod route_search;
mod routes;
mod services;
pub mod state;
mod street_rules;
#[cfg(test)]
mod tests;
mod trips;
mod turn_choice;
mod turn_claims;
mod vehicle;

pub use callouts::{Fleet, can_stop_in};
pub use edits::FormerLanes;
pub use idm::{DrivingParameters, EMERGENCY_BRAKING_MPS2, Idm, RoadCondition};
pub use pose::MoverPose;
pub use services::{BusOrders, Holdup, Parking};
pub use vehicle::{Manoeuvre, ParkedVehicle, Vehicle, VehicleBody};

use self::roundabouts::Roundabouts;
use super::PlayerFootprint;
use super::street_control::closures::ShutLanes;
use super::street_control::crosswalks::Crosswalks;
use super::street_control::signals;
use super::street_control::signals::Signals;
use crate::base::id::ThingId;
use crate::base::random::Seed;
use crate::city::{BerthId, LaneId, Network, VehicleKind};
use crate::recipe::Parameters;
use berthing::BerthOccupancy;
use following::BatchedVehicle;
use idm_batch::IdmBatch;
use navigation::Navigation;
use occupancies::Occupancies;
use player::Blockage;
use queue::LaneQueue;
use state::TrafficState;
use trips::Trips;
use vehicle::LaneTask;

/// The deceleration that drivers plan on when they must be sure of stopping.
const FIRM_BRAKING_MPS2: f32 = 2.8;
/// How far short of a stop line a driver stops.
const STOP_LINE_MARGIN_M: f32 = 0.5;
/// The vehicles of this many lanes are fetched from memory, and then driven, at a time.
const LANES_PER_BATCH: usize = 64;

pub struct Traffic {
    /// By lane.
    queues: Vec<LaneQueue>,
    /// The vehicles on the way into or out of a berth, in the order in which they set off.
    berthing: Vec<Vehicle>,
    /// By berth.
    berths: Vec<BerthOccupancy>,
    /// The number of vehicles in the queues and in `berthing`.
    count: usize,
    occupancies: Occupancies,
    roundabouts: Roundabouts,
    /// How many vehicles can stand on the roads at once.
    capacity: usize,
    driving: DrivingParameters,
    road_condition: RoadCondition,
    /// By kind of vehicle.
    idms: [Idm; VehicleKind::ALL.len()],
    navigation: Navigation,
    trips: Trips,
    blockages: Vec<Blockage>,
    /// The drivers who start the next tick with a lane task or a choice of lane to see to.
    pending_decisions: Vec<(LaneId, ThingId)>,
    /// The trips that have ended in this tick.
    parkings: Vec<Parking>,
    // The rest are buffers, which are kept so that a tick allocates nothing.
    /// The vehicles that have cleared a junction in this tick and are not yet in their next lane.
    past_junction: Vec<Vehicle>,
    idm_batch: IdmBatch,
    /// The vehicle behind each row of `idm_batch`.
    batched: Vec<BatchedVehicle>,
}

/// What a tick of traffic needs from the rest of the simulation.
pub struct TrafficContext<'a> {
    pub network: &'a Network,
    pub signals: &'a Signals,
    pub raw_tick: u64,
    pub hour: f32,
    /// How many vehicles there should be.
    pub target_count: usize,
    /// Residents and buses still set off while there are fewer than this.
    pub max_count: usize,
    pub player: Option<PlayerInTraffic<'a>>,
}

/// The player, and the lanes whose drivers look out for them.
#[derive(Clone, Copy)]
pub struct PlayerInTraffic<'a> {
    pub footprint: PlayerFootprint,
    pub nearby_lanes: &'a [LaneId],
}

impl<'a> TrafficContext<'a> {
    /// A context in which no trip starts, for a map whose vehicles are placed by hand.
    pub fn without_demand(network: &'a Network, raw_tick: u64) -> Self {
        Self {
            network,
            signals: &signals::AS_BUILT,
            raw_tick,
            hour: 12.0,
            target_count: 0,
            max_count: 0,
            player: None,
        }
    }
}

impl Traffic {
    /// Creates traffic with no vehicles and no closed roads.
    pub fn new(network: &Network, parameters: &Parameters, seed: Seed) -> Self {
        let state = TrafficState::of_empty_roads(network, parameters);
        Self::resume(network, parameters, seed, state, ShutLanes::new())
    }

    /// Tells drivers which lanes are shut, so that they route round them.
    pub fn set_shut_lanes(&mut self, shut_lanes: ShutLanes, raw_tick: u64) {
        self.navigation.set_shut_lanes(shut_lanes, raw_tick);
    }

    /// Makes each lane read its signal again. It must follow any change to the signals.
    pub fn invalidate_signal_aspects(&mut self) {
        for queue in &mut self.queues {
            queue.aspect_expiry_tick = 0;
        }
    }

    /// What a lane's drivers have lately taken over it, as a multiple of the time with no traffic.
    pub fn delay_ratio(&self, lane: LaneId) -> f32 {
        self.navigation.delay_ratio(lane)
    }

    /// A lane's vehicles from the front, including those that have entered the junction.
    pub fn vehicles_in(&self, lane: LaneId) -> &[Vehicle] {
        &self.queues[lane.index()].vehicles
    }

    pub fn find(&self, id: ThingId) -> Option<&Vehicle> {
        self.vehicles().find(|vehicle| vehicle.id == id)
    }

    /// The number of vehicles that are on a trip.
    pub fn count(&self) -> usize {
        self.count
    }

    /// Every vehicle that is on a trip: lane by lane, and then those at berths.
    pub fn vehicles(&self) -> impl Iterator<Item = &Vehicle> + Clone {
        self.queues
            .iter()
            .flat_map(|queue| &queue.vehicles)
            .chain(&self.berthing)
    }

    /// The vehicles in `lanes`, which must be sorted, and those entering or leaving their berths.
    pub fn vehicles_on_lanes<'a>(
        &'a self,
        lanes: &'a [LaneId],
    ) -> impl Iterator<Item = &'a Vehicle> {
        let at_berths = self
            .berthing
            .iter()
            .filter(|vehicle| lanes.binary_search(&vehicle.lane).is_ok());
        lanes
            .iter()
            .flat_map(|&lane| self.vehicles_in(lane))
            .chain(at_berths)
    }

    /// The vehicles that stand at the kerb between trips.
    pub fn parked(&self) -> impl Iterator<Item = ParkedVehicle> {
        (0..self.berths.len()).filter_map(|index| self.parked_at(BerthId::new(index)))
    }

    pub fn parked_at(&self, berth: BerthId) -> Option<ParkedVehicle> {
        let body = self.berths.get(berth.index())?.parked?;
        Some(ParkedVehicle { berth, body })
    }

    pub fn driving(&self) -> DrivingParameters {
        self.driving
    }

    /// Changes every driver's IDM parameters, and wakes standing queues so that they adapt.
    pub fn set_driving(&mut self, driving: DrivingParameters) {
        self.queues.iter_mut().for_each(LaneQueue::wake);
        self.driving = driving;
        self.set_road_condition(self.road_condition);
    }

    /// Makes drivers as careful as the weather calls for.
    pub fn set_road_condition(&mut self, condition: RoadCondition) {
        self.road_condition = condition;
        self.idms = VehicleKind::ALL.map(|kind| self.driving.idm_for(kind, condition));
    }

    /// The IDM parameters of a vehicle's kind.
    pub fn idm(&self, vehicle: &Vehicle) -> &Idm {
        &self.idms[vehicle.body.kind as usize]
    }

    /// The lanes after its own that a vehicle would take to its destination, if the traffic stayed
    /// as it is.
    pub fn predicted_route(&self, network: &Network, vehicle: &Vehicle) -> Vec<LaneId> {
        self.navigation.predicted_route(network, *vehicle)
    }

    /// Advances every vehicle by one tick.
    pub fn step(&mut self, context: &TrafficContext, crosswalks: &mut Crosswalks) {
        let network = context.network;
        crosswalks.clear_vehicles();
        self.parkings.clear();
        self.react_to_player(context);
        self.make_pending_decisions(context, crosswalks);
        self.follow_round_rings(network);
        self.drive_berthing_vehicles(context, crosswalks);
        self.drive_lanes(context, crosswalks);
        self.move_to_next_lanes(context, crosswalks);
        self.merge_from_berths(network, crosswalks);
        self.start_and_end_trips(context, crosswalks);
        self.occupancies.swap_snapshots();
        self.record_berthing_vehicles(network, crosswalks);
        self.navigation.update_travel_times(context, &self.queues);
    }

    /// Lets each driver who was listed in the last tick see to a lane task or weigh a lane change.
    fn make_pending_decisions(&mut self, context: &TrafficContext, crosswalks: &mut Crosswalks) {
        let mut pending = std::mem::take(&mut self.pending_decisions);
        for (lane, id) in pending.drain(..) {
            let queue = self.vehicles_in(lane);
            let Some(index) = queue.iter().position(|vehicle| vehicle.id == id) else {
                continue;
            };
            match queue[index].lane_task {
                LaneTask::None => self.consider_lane_change(context, lane, index),
                _ => self.run_lane_task(context, crosswalks, lane, index),
            }
        }
        self.pending_decisions = pending;
    }

    /// Moves the vehicles of every queue. It takes a few lanes at a time, since fetching the
    /// vehicles from memory costs more than driving them.
    fn drive_lanes(&mut self, context: &TrafficContext, crosswalks: &mut Crosswalks) {
        for first in (0..self.queues.len()).step_by(LANES_PER_BATCH) {
            let lanes = first..self.queues.len().min(first + LANES_PER_BATCH);
            self.queues[lanes.clone()]
                .iter()
                .for_each(LaneQueue::prefetch);
            for lane in lanes.map(LaneId::new) {
                if !self.vehicles_in(lane).is_empty() {
                    self.control_junction_entry(context, crosswalks, lane);
                    self.add_lane_to_batch(context.network, lane);
                }
            }
            self.drive_batch(context.network, crosswalks);
        }
    }

    /// Enqueues a vehicle that has already moved in this tick, and so must also be recorded in the
    /// next snapshot.
    fn enqueue_moved(&mut self, network: &Network, crosswalks: &mut Crosswalks, vehicle: Vehicle) {
        let idm = &self.idms[vehicle.body.kind as usize];
        self.occupancies
            .next
            .record_vehicle(network, crosswalks, &vehicle, idm);
        self.enqueue(vehicle);
    }

    /// Enqueues a vehicle that has yet to move in this tick, and takes up its room at once.
    fn enqueue_unmoved(&mut self, vehicle: Vehicle) {
        let idm = &self.idms[vehicle.body.kind as usize];
        self.occupancies
            .current
            .take_room(vehicle.lane, &vehicle, idm);
        self.enqueue(vehicle);
    }

    /// Puts a vehicle in its place in its lane's queue.
    fn enqueue(&mut self, vehicle: Vehicle) {
        self.queues[vehicle.lane.index()].insert(vehicle);
        self.occupancies
            .current
            .record_rear(vehicle.lane, vehicle.rear());
    }
}
