//! Vehicles on the lane graph.
//!
//! A vehicle belongs to a lane's queue until its tail has cleared the turn at that lane's end, so
//! those in a junction still lead the queue behind them. Those on the way into or out of a berth are
//! listed apart. Whatever drivers know of one another comes from a survey that is made afresh after
//! each tick, so no claim or booking can be left behind.

mod berthing;
pub mod facts;
mod following;
mod idm;
mod idm_batch;
mod junctions;
mod lane_changes;
mod making_room;
mod navigation;
mod occupancies;
mod player;
mod population;
mod queue;
mod routes;
pub mod state;
#[cfg(test)]
mod tests;
mod trips;
mod vehicle;

pub use idm::{Driving, HARDEST_BRAKING_MPS2, Idm};
pub use vehicle::{Body, Course, Parked, Vehicle};

use super::Presence;
use super::street_control::crosswalks::Crosswalks;
use super::street_control::signals;
use super::street_control::signals::Signals;
use crate::base::id::ThingId;
use crate::base::random::Seed;
use crate::city::{BerthId, LaneId, Network, VehicleKind};
use crate::recipe::Parameters;
use navigation::Navigation;
use occupancies::Occupancies;
use player::Blockage;
use queue::Queue;
use serde::Serialize;
use state::State;
use trips::Trips;

/// What drivers plan on when they must be sure of stopping, m/s².
const FIRM_BRAKING_MPS2: f32 = 2.8;
/// How far short of a stop line a driver stops.
const STOP_SHORT_M: f32 = 0.5;
/// The vehicles of this many lanes are fetched from memory at a time.
const WARMED_LANES: usize = 64;

/// Who is at a berth.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Occupancy {
    pub parked: Option<Body>,
    /// How many are on the way in, and on the way out.
    pub moving: [u8; 2],
}

pub struct Traffic {
    /// By lane.
    queues: Vec<Queue>,
    /// On the way into or out of a berth, in the order in which they set off.
    berthing: Vec<Vehicle>,
    /// By berth.
    berths: Vec<Occupancy>,
    count: usize,
    occupancies: Occupancies,
    driving: Driving,
    /// By kind.
    idms: [Idm; VehicleKind::ALL.len()],
    navigation: Navigation,
    trips: Trips,
    blockages: Vec<Blockage>,
    /// Buffers that are kept so that a tick allocates nothing.
    restless: Vec<(LaneId, ThingId)>,
    handed_over: Vec<Vehicle>,
    idm_batch: idm_batch::IdmBatch,
    awake: Vec<following::Awake>,
}

/// What a tick is told from outside.
pub struct TrafficContext<'a> {
    pub network: &'a Network,
    pub signals: &'a Signals,
    pub raw_tick: u64,
    pub hour: f32,
    /// How many vehicles there should be.
    pub wanted: usize,
    /// The player, and the lanes near them.
    pub player: Option<(Presence, &'a [LaneId])>,
}

impl<'a> TrafficContext<'a> {
    /// For a map with no berths, whose vehicles are placed by hand.
    pub fn closed(network: &'a Network, raw_tick: u64) -> Self {
        Self {
            network,
            signals: &signals::AS_BUILT,
            raw_tick,
            hour: 12.0,
            wanted: 0,
            player: None,
        }
    }
}

impl Traffic {
    /// Empty roads.
    pub fn new(network: &Network, parameters: &Parameters, seed: Seed) -> Self {
        Self::resume(
            network,
            parameters,
            seed,
            State::of_empty_roads(network, parameters),
            Vec::new(),
        )
    }

    /// `lanes` says which are shut to short and to long vehicles, and is empty if none is.
    pub fn shut(&mut self, lanes: Vec<[bool; 2]>, raw_tick: u64) {
        self.navigation.shut(lanes, raw_tick);
    }

    /// Must follow any change to the signals.
    pub fn look_at_signals(&mut self) {
        self.queues
            .iter_mut()
            .for_each(|queue| queue.changes_at = 0);
    }

    /// For when no crew is out.
    pub fn forget_callouts(&mut self) {
        self.navigation.forget_callouts();
    }

    /// From the front, with those who have entered the junction.
    pub fn queue(&self, lane: LaneId) -> &[Vehicle] {
        &self.queues[lane.index()].vehicles
    }

    pub fn find(&self, id: ThingId) -> Option<&Vehicle> {
        self.vehicles().find(|vehicle| vehicle.id == id)
    }

    pub fn count(&self) -> usize {
        self.count
    }

    pub fn vehicles(&self) -> impl Iterator<Item = &Vehicle> + Clone {
        self.queues
            .iter()
            .flat_map(|queue| &queue.vehicles)
            .chain(&self.berthing)
    }

    /// Those in some lanes, which must be in order, or at their berths.
    pub fn on_lanes<'a>(&'a self, lanes: &'a [LaneId]) -> impl Iterator<Item = &'a Vehicle> {
        let at_berths = self
            .berthing
            .iter()
            .filter(|vehicle| lanes.binary_search(&vehicle.lane).is_ok());
        lanes
            .iter()
            .flat_map(|lane| &self.queues[lane.index()].vehicles)
            .chain(at_berths)
    }

    /// What stands at the kerb between trips.
    pub fn parked(&self) -> impl Iterator<Item = Parked> {
        (0..self.berths.len()).filter_map(|index| self.parked_at(BerthId::new(index)))
    }

    pub fn parked_at(&self, berth: BerthId) -> Option<Parked> {
        self.berths[berth.index()]
            .parked
            .map(|body| Parked { berth, body })
    }

    pub fn driving(&self) -> Driving {
        self.driving
    }

    pub fn set_driving(&mut self, driving: Driving) {
        self.queues.iter_mut().for_each(Queue::wake);
        self.driving = driving;
        self.idms = VehicleKind::ALL.map(|kind| driving.for_kind(kind));
    }

    pub fn idm(&self, vehicle: &Vehicle) -> &Idm {
        &self.idms[vehicle.body.kind as usize]
    }

    /// The lanes after its own that a vehicle would take to its goal, if the traffic stayed as it is.
    pub fn way_ahead(&self, network: &Network, vehicle: &Vehicle) -> Vec<LaneId> {
        self.navigation.way_ahead(network, *vehicle)
    }

    pub fn step(&mut self, around: &TrafficContext, crosswalks: &mut Crosswalks) {
        crosswalks.clear_vehicles();
        self.notice_player(around);
        let mut restless = std::mem::take(&mut self.restless);
        for (lane, id) in restless.drain(..) {
            let Some(place) = self.queues[lane.index()]
                .vehicles
                .iter()
                .position(|vehicle| vehicle.id == id)
            else {
                continue;
            };
            match self.queues[lane.index()].vehicles[place].lane_task {
                vehicle::LaneTask::None => self.consider_lanes(around, lane, place),
                _ => self.run_lane_task(around, crosswalks, lane, place),
            }
        }
        self.restless = restless;
        self.drive_at_berths(around, crosswalks);
        // A few lanes at a time, since fetching the vehicles from memory costs more than driving them.
        for first in (0..self.queues.len()).step_by(WARMED_LANES) {
            let lanes = first..self.queues.len().min(first + WARMED_LANES);
            self.queues[lanes.clone()].iter().for_each(Queue::warm);
            for lane in lanes.map(LaneId::new) {
                if !self.queues[lane.index()].vehicles.is_empty() {
                    self.negotiate(around, crosswalks, lane);
                    self.line_up(around.network, lane);
                }
            }
            self.drive(around.network, crosswalks);
        }
        self.hand_over(around, crosswalks);
        self.merge_from_berths(around.network, crosswalks);
        self.turn_over(around, crosswalks);
        self.occupancies.turn_page();
        self.survey_berths(around.network, crosswalks);
        self.navigation.refresh(around, &self.queues);
    }

    /// For one that has already been driven in this tick.
    fn enqueue_moved(&mut self, network: &Network, crosswalks: &mut Crosswalks, vehicle: Vehicle) {
        self.occupancies.coming.note(
            network,
            crosswalks,
            &vehicle,
            &self.idms[vehicle.body.kind as usize],
        );
        self.enqueue(vehicle);
    }

    /// Puts a vehicle in its place in its lane's queue.
    fn enqueue(&mut self, vehicle: Vehicle) {
        self.queues[vehicle.lane.index()].insert(vehicle);
        self.occupancies.now.note_rear(vehicle.lane, vehicle.rear());
    }
}
