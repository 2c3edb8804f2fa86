//! Counts faults in traffic from outside. It goes by where the vehicles and people are, and not by
//! the logic that put them there.

mod coverage;
mod footprint;
mod vehicle_history;

pub use footprint::VehicleFootprint;

use crate::base::id::ThingId;
use crate::base::spatial_hash::SpatialHash;
use crate::city::{City, Network, Revision};
use crate::sim::Simulation;
use crate::sim::crowd::Person;
use crate::sim::street_control::signals::Signals;
use crate::sim::traffic::Vehicle;
use coverage::CoverageMask;
use glam::Vec2;
use rustc_hash::FxHashMap;
use serde::Serialize;
use vehicle_history::VehicleHistory;

/// No part of a vehicle is further than this from its centre.
const MAX_VEHICLE_RADIUS_M: f32 = 5.4;

/// What an audit has seen go wrong.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
pub struct Faults {
    /// One for each pair of vehicles that overlap on each tick.
    pub overlaps: u64,
    pub red_light_runs: u64,
    pub longest_stop_s: f64,
    /// One for each person whom a vehicle touches on each tick.
    pub people_touched: u64,
    /// One for each tick on which a vehicle's velocity or heading changes abruptly.
    pub jumps: u64,
    /// Vehicles that appeared or vanished anywhere but at a berth.
    pub strays: u64,
    pub hard_braking_ticks: u64,
}

impl Faults {
    /// Whether there has been any of the faults that must never happen at all.
    #[cfg(test)]
    pub fn has_forbidden(&self) -> bool {
        let counts = [
            self.overlaps,
            self.red_light_runs,
            self.people_touched,
            self.jumps,
            self.strays,
        ];
        counts.iter().any(|&count| count > 0)
    }
}

/// An observer that is shown the traffic after every tick, and counts its faults.
pub struct Audit {
    pub faults: Faults,
    /// The sum, over all ticks, of the number of vehicles.
    pub vehicle_ticks: u64,
    histories: FxHashMap<ThingId, VehicleHistory>,
    /// How many revisions the city had at the last tick.
    revision_count: usize,
    /// A spatial hash of the vehicles, with cells sized for finding those near another vehicle.
    overlap_grid: SpatialHash<VehicleFootprint>,
    /// The same, with cells sized for finding those near a person.
    touch_grid: SpatialHash<VehicleFootprint>,
    /// Where a vehicle may touch someone, which rules out most people at once.
    touch_mask: CoverageMask,
}

impl Default for Audit {
    fn default() -> Self {
        Self {
            faults: Faults::default(),
            vehicle_ticks: 0,
            histories: FxHashMap::default(),
            revision_count: 0,
            overlap_grid: SpatialHash::new(2.0 * MAX_VEHICLE_RADIUS_M),
            touch_grid: SpatialHash::new(MAX_VEHICLE_RADIUS_M + Person::RADIUS_M),
            touch_mask: CoverageMask::default(),
        }
    }
}

impl Audit {
    /// Counts the faults of a city's traffic in the last tick. Call it once after every tick.
    pub fn observe_city(&mut self, city: &City, simulation: &Simulation) {
        let revisions = city
            .history
            .revisions
            .get(self.revision_count..)
            .unwrap_or_default();
        self.revision_count = city.history.revisions.len();
        // An edit may lift the road under a vehicle or take it off. The world counts those apart.
        for Revision { area, .. } in revisions {
            self.histories.retain(|_, history| {
                area.distance_inside(history.footprint.centre.truncate()) < 0.0
            });
        }
        let strays = self.faults.strays;
        self.observe(
            &city.network,
            &simulation.signals,
            simulation.traffic.vehicles(),
            simulation.crowd.people(),
            simulation.raw_tick,
        );
        if !revisions.is_empty() {
            self.faults.strays = strays;
        }
    }

    /// Counts the faults of any vehicles and people in the last tick. Call it once after every
    /// tick, with the tick that the signals count as `raw_tick`.
    pub fn observe<'a>(
        &mut self,
        network: &Network,
        signals: &Signals,
        vehicles: impl Iterator<Item = &'a Vehicle>,
        people: &[Person],
        raw_tick: u64,
    ) {
        let is_first_tick = self.vehicle_ticks == 0;
        let mut footprints = Vec::with_capacity(self.histories.len());
        for vehicle in vehicles {
            let footprint = VehicleFootprint::new(vehicle, network);
            footprints.push(footprint);
            if let Some(history) = self.histories.get_mut(&vehicle.id) {
                if history.runs_red_light(&footprint, network, signals, raw_tick) {
                    self.faults.red_light_runs += 1;
                }
                history.record_move(footprint, vehicle.lane, raw_tick, &mut self.faults);
            } else {
                if !is_first_tick && !footprint.is_at_berth(vehicle.lane, network) {
                    self.faults.strays += 1;
                }
                let history = VehicleHistory::new(footprint, vehicle.lane, raw_tick);
                self.histories.insert(vehicle.id, history);
            }
        }
        self.forget_vanished_vehicles(network, raw_tick);
        self.vehicle_ticks += footprints.len() as u64;
        self.count_overlaps(&footprints);
        self.count_people_touched(&footprints, people);
    }

    /// Drops the histories of the vehicles that were not seen at this tick, and counts as strays
    /// those that were not at a berth.
    fn forget_vanished_vehicles(&mut self, network: &Network, raw_tick: u64) {
        let vanished = self
            .histories
            .extract_if(|_, history| history.last_seen_tick != raw_tick);
        for (_, history) in vanished {
            if !history.footprint.is_at_berth(history.lane, network) {
                self.faults.strays += 1;
            }
        }
    }

    /// Adds a fault for each pair of vehicles that overlap.
    fn count_overlaps(&mut self, footprints: &[VehicleFootprint]) {
        fill_grid(&mut self.overlap_grid, footprints);
        let mut ordered_pairs = 0;
        for footprint in footprints {
            self.overlap_grid
                .for_each_near(footprint.centre.truncate(), |other| {
                    ordered_pairs += u64::from(footprint.overlaps(other));
                });
        }
        // Each vehicle has been counted with itself, and each true pair twice.
        self.faults.overlaps += (ordered_pairs - footprints.len() as u64) / 2;
    }

    /// Adds a fault for each vehicle and person that touch.
    fn count_people_touched(&mut self, footprints: &[VehicleFootprint], people: &[Person]) {
        fill_grid(&mut self.touch_grid, footprints);
        self.touch_mask.clear();
        for footprint in footprints {
            let centre = footprint.centre.truncate();
            let reach = Vec2::new(
                footprint.half_extent_along(Vec2::X) + Person::RADIUS_M,
                footprint.half_extent_along(Vec2::Y) + Person::RADIUS_M,
            );
            self.touch_mask.cover_rect(centre - reach, centre + reach);
        }
        for person in people {
            let position = person.position.truncate();
            if self.touch_mask.may_cover(position) {
                self.touch_grid.for_each_near(position, |footprint| {
                    let is_touched = footprint.touches_person_at(person.position);
                    self.faults.people_touched += u64::from(is_touched);
                });
            }
        }
    }
}

/// Replaces the contents of a spatial hash with the footprints, each filed under its centre.
fn fill_grid(grid: &mut SpatialHash<VehicleFootprint>, footprints: &[VehicleFootprint]) {
    grid.rebuild(
        footprints,
        |footprint| footprint.centre.truncate(),
        |&footprint| footprint,
    );
}
