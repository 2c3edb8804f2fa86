//! Buses, trains and ferries with their passengers, and the boats that make way for the ferries.
//!
//! | Word | Meaning |
//! |---|---|
//! | line | What has a name on the map, such as bus 7 |
//! | route | One direction of a line, on one track if it has tracks |
//! | call | A route's visit to a stop |
//! | run | One vehicle's journey along a route |
//! | shuttle | A train or a ferry. It goes to and fro on a way of its own |
//! | headway | The time from one departure to the next |

mod boards;
mod boats;
mod bus_paths;
mod buses;
mod network;
mod planning;
mod railway;
mod raptor;
mod runs;
mod shuttles;
mod stops;
#[cfg(test)]
mod tests;
mod timetable;
mod waterways;

pub use boards::StopDeparture;
pub use boats::Boat;
pub use buses::Dispatch;
pub use network::{Line, Route, TransitNetwork};
pub use planning::LinePlan;
pub use raptor::{Connection, Ride, walking_time_s};
pub use runs::{Alighting, Dwell, Passenger, Run};
pub use stops::{Access, Stop, StopId};

use super::residents::Register;
use super::street_control::closures::ShutLanes;
use super::street_control::crosswalks::Crosswalks;
use super::traffic::{Traffic, TrafficContext, Vehicle};
use crate::base::id::ThingId;
use crate::city::{CabinKind, City};
use boats::BoatLoop;
use glam::{Quat, Vec2, Vec3};
use serde::Serialize;
use std::collections::BTreeMap;

pub struct Transit {
    pub network: TransitNetwork,
    pub state: TransitState,
    boat_loops: Vec<BoatLoop>,
}

/// All of transit that does not follow from the city and its closures.
#[derive(Clone, Default, Serialize)]
pub struct TransitState {
    /// It is only added to, so that the indices of routes and stops stay as they are.
    pub plans: Vec<LinePlan>,
    /// By the id of the vehicle that makes each.
    pub runs: BTreeMap<ThingId, Run>,
    pub dispatches: Vec<Dispatch>,
    pub boats: Vec<Boat>,
    pub counts: PassengerCounts,
}

/// Counted since the streets were first filled.
#[derive(Clone, Copy, Default, Serialize)]
pub struct PassengerCounts {
    pub boardings: u64,
    pub alightings: u64,
    /// The sum of the waits that ended in a boarding.
    pub waited_ticks: u64,
}

/// What a tick of transit reads, and what it changes in the rest of the simulation.
pub struct TransitContext<'a> {
    pub city: &'a City,
    pub roads: &'a TrafficContext<'a>,
    pub traffic: &'a mut Traffic,
    pub crosswalks: &'a mut Crosswalks,
    pub tick_of_day: u32,
}

/// Where a cabin is, and how it is turned.
#[derive(Clone, Copy, Debug)]
pub struct CabinPose {
    pub position: Vec3,
    pub rotation: Quat,
    /// Negative if it is going against the way that it faces.
    pub speed_mps: f32,
}

impl CabinPose {
    pub fn new(position: Vec3, heading: Vec2, grade: f32, speed_mps: f32) -> Self {
        let rotation = Quat::from_rotation_z(heading.to_angle()) * Quat::from_rotation_y(-grade);
        Self {
            position,
            rotation,
            speed_mps,
        }
    }

    pub fn of_vehicle(vehicle: &Vehicle, city: &City, lag_ticks: f32) -> Self {
        let pose = vehicle.pose(&city.network, lag_ticks);
        let grade = vehicle.grade(&city.network, lag_ticks);
        Self::new(pose.position, pose.heading, grade, vehicle.speed_mps)
    }

    pub fn to_world(self, local: Vec3) -> Vec3 {
        self.position + self.rotation * local
    }

    pub fn to_local(self, point: Vec3) -> Vec3 {
        self.rotation.inverse() * (point - self.position)
    }

    pub fn heading(self) -> Vec2 {
        (self.rotation * Vec3::X).truncate().normalize()
    }
}

impl Transit {
    /// Plans a city's lines, with the trains and the ferries where their timetables have them. The
    /// buses have yet to be placed.
    pub fn new(city: &City, register: &Register, tick_of_day: u32) -> Self {
        let mut state = TransitState {
            plans: planning::plan_lines(city, register),
            ..TransitState::default()
        };
        planning::follow_drawn_lines(&mut state.plans, city);
        let mut transit = Self::resume(city, &ShutLanes::new(), state);
        transit.place_shuttles(tick_of_day);
        transit.state.boats = boats::first_boats(&transit.boat_loops);
        transit
    }

    pub fn resume(city: &City, shut_lanes: &ShutLanes, state: TransitState) -> Self {
        let network = TransitNetwork::new(city, &state.plans, shut_lanes);
        Self {
            boat_loops: BoatLoop::of_city(city, &network.shuttles),
            network,
            state,
        }
    }

    /// Takes in the lines that have been drawn or withdrawn.
    pub fn follow_drawn_lines(&mut self, city: &City) {
        planning::follow_drawn_lines(&mut self.state.plans, city);
    }

    /// Finds the stops and the ways between them again, after an edit or a closure. Each bus takes
    /// up its new way.
    pub fn reroute(&mut self, city: &City, shut_lanes: &ShutLanes, traffic: &mut Traffic) {
        self.network = TransitNetwork::new(city, &self.state.plans, shut_lanes);
        traffic.forget_itineraries();
    }

    /// Moves everything on by one tick, and returns those who have got off.
    pub fn step(&mut self, context: &mut TransitContext) -> Vec<Alighting> {
        let mut alightings = Vec::new();
        self.dispatch_buses(context);
        self.watch_buses(context, &mut alightings);
        self.advance_runs(context, &mut alightings);
        self.move_boats();
        self.state.counts.alightings += alightings.len() as u64;
        alightings
    }

    /// How many passengers are aboard.
    pub fn aboard(&self) -> usize {
        self.state
            .runs
            .values()
            .map(|run| run.passengers.len())
            .sum()
    }

    pub fn route_of(&self, run: &Run) -> &Route {
        &self.network.routes[run.route]
    }

    pub fn line_of(&self, run: &Run) -> &Line {
        &self.network.lines[self.route_of(run).line]
    }

    pub fn cabin_kind(&self, run: &Run) -> CabinKind {
        self.line_of(run).cabin
    }

    /// The stop that a run is at, or is on its way to.
    pub fn stop_of(&self, run: &Run) -> &Stop {
        self.network.stop(self.route_of(run).calls[run.call].stop)
    }

    /// Where the vehicle of a run was, `lag_ticks` (0 to 1) ago.
    pub fn pose_of(
        &self,
        city: &City,
        traffic: &Traffic,
        id: ThingId,
        lag_ticks: f32,
    ) -> Option<CabinPose> {
        let run = self.state.runs.get(&id)?;
        match self.network.shuttle_of(run.route) {
            Some(shuttle) => Some(shuttle.pose(run, lag_ticks)),
            None => {
                let at_stop = self
                    .stop_of(run)
                    .lane
                    .and_then(|lane| traffic.find_in(lane, id));
                let bus = at_stop.or_else(|| traffic.find(id))?;
                Some(CabinPose::of_vehicle(bus, city, lag_ticks))
            }
        }
    }

    /// The trains and the ferries, as they were `lag_ticks` (0 to 1) ago.
    pub fn shuttles(&self, lag_ticks: f32) -> impl Iterator<Item = (ThingId, &Run, CabinPose)> {
        let shuttles = self.network.shuttles.iter().enumerate();
        shuttles.filter_map(move |(index, shuttle)| {
            let id = ThingId::shuttle(index);
            let run = self.state.runs.get(&id)?;
            Some((id, run, shuttle.pose(run, lag_ticks)))
        })
    }
}
