//! Watches our own traffic, and records each vehicle's trip for SUMO to drive again.

use super::EdgesByKerbLane;
use crate::base::id::ThingId;
use crate::base::job::Progress;
use crate::city::{LaneId, Network};
use crate::sim::traffic::{Manoeuvre, Traffic, Vehicle};
use crate::world::World;
use serde::Serialize;
use std::collections::BTreeMap;

/// How our traffic fared, counted as SUMO's summary counts.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct TripSummary {
    pub trips: usize,
    /// How many of the trips ended before the recording did.
    pub arrived: usize,
    /// The mean over every vehicle on every tick.
    pub mean_speed_mps: f64,
}

/// A vehicle's way from where it joins a lane of the crop to where it leaves the last.
pub struct RecordedTrip {
    /// The ticks, from the start of the recording, on which the vehicle was first and last seen.
    pub first_tick: u64,
    last_tick: u64,
    /// The vehicle as it was on those ticks.
    pub first_state: Vehicle,
    pub last_state: Vehicle,
    /// The edges that it drives along, by their kerb lanes.
    pub route: Vec<LaneId>,
}

struct TripRecorder<'a> {
    network: &'a Network,
    edges: &'a EdgesByKerbLane,
    trips: Vec<RecordedTrip>,
    /// For each vehicle, the index of its latest trip.
    latest_trips: BTreeMap<ThingId, usize>,
    speed_sum_mps: f64,
    speed_sample_count: u64,
}

impl TripRecorder<'_> {
    /// Records every vehicle that is in a lane of the crop on this tick.
    fn observe_traffic(&mut self, traffic: &Traffic, tick: u64) {
        for &vehicle in traffic.vehicles() {
            if !matches!(
                vehicle.manoeuvre,
                Manoeuvre::InLane | Manoeuvre::Swerving(_)
            ) {
                continue;
            }
            let kerb_lane = self.network.kerb_lane(vehicle.lane);
            if self.edges.contains_key(&kerb_lane) {
                self.speed_sum_mps += f64::from(vehicle.speed_mps);
                self.speed_sample_count += 1;
                self.extend_or_start_trip(vehicle, kerb_lane, tick);
            }
        }
    }

    /// Extends a vehicle's trip if it was also seen on the tick before, or else starts a new one.
    fn extend_or_start_trip(&mut self, vehicle: Vehicle, kerb_lane: LaneId, tick: u64) {
        let latest_trip = self
            .latest_trips
            .get(&vehicle.id)
            .map(|&index| &mut self.trips[index]);
        if let Some(trip) = latest_trip
            && trip.last_tick + 1 == tick
        {
            if trip.route.last() != Some(&kerb_lane) {
                trip.route.push(kerb_lane);
            }
            trip.last_state = vehicle;
            trip.last_tick = tick;
            return;
        }
        self.latest_trips.insert(vehicle.id, self.trips.len());
        self.trips.push(RecordedTrip {
            first_tick: tick,
            last_tick: tick,
            first_state: vehicle,
            last_state: vehicle,
            route: vec![kerb_lane],
        });
    }

    /// Extends each trip that is still under way on the final tick by the way that its vehicle
    /// would take, as far as that stays in the crop.
    fn complete_unfinished_routes(&mut self, traffic: &Traffic, final_tick: u64) {
        for trip in &mut self.trips {
            if trip.last_tick != final_tick {
                continue;
            }
            let edges_ahead = traffic
                .predicted_route(self.network, &trip.last_state)
                .into_iter()
                .map(|lane| self.network.kerb_lane(lane))
                .take_while(|kerb_lane| self.edges.contains_key(kerb_lane));
            trip.route.extend(edges_ahead);
        }
    }

    fn summary(&self, final_tick: u64) -> TripSummary {
        let has_arrived = |trip: &&RecordedTrip| trip.last_tick < final_tick;
        TripSummary {
            trips: self.trips.len(),
            arrived: self.trips.iter().filter(has_arrived).count(),
            mean_speed_mps: self.speed_sum_mps / self.speed_sample_count.max(1) as f64,
        }
    }
}

/// Runs the world on for `ticks`. Returns the trips that are made on `edges`, in the order in which
/// they start, and their summary.
pub async fn record_trips(
    world: &mut World,
    edges: &EdgesByKerbLane,
    ticks: u64,
    progress: Progress,
) -> (Vec<RecordedTrip>, TripSummary) {
    let city = world.shared_city().clone();
    let mut recorder = TripRecorder {
        network: &city.network,
        edges,
        trips: Vec::new(),
        latest_trips: BTreeMap::new(),
        speed_sum_mps: 0.0,
        speed_sample_count: 0,
    };
    for tick in 0..=ticks {
        // Tick 0 is the world as it stands.
        let ticks_to_run = if tick == 0 { 0 } else { 1 };
        world.run_ticks(ticks_to_run);
        recorder.observe_traffic(&world.simulation().traffic, tick);
        progress.yield_at(tick as f32 / ticks.max(1) as f32).await;
    }
    recorder.complete_unfinished_routes(&world.simulation().traffic, ticks);
    let summary = recorder.summary(ticks);
    (recorder.trips, summary)
}
