//! The vehicles of one lane. Most of a city's vehicles stand in line, so a run of those sleeps: it
//! costs nothing until the one ahead of it moves.

use super::idm::{Idm, Rear};
use super::vehicle::{Course, LaneTask, Passage, Vehicle};
use crate::sim::street_control::signals::Aspect;
use serde::Serialize;
use std::ops::Range;

/// Slower than this is standing, m/s.
const REST_MPS: f32 = 0.04;
/// A driver this close to the standing gap does not bother to close up.
const SLACK_M: f32 = 0.3;

#[derive(Clone, Default, Serialize)]
pub struct Queue {
    /// From the front. Whoever adds or removes one calls [`Queue::wake`].
    pub vehicles: Vec<Vehicle>,
    pub asleep: Range<usize>,
    /// The length that the sleepers take up.
    pub asleep_m: f32,
    pub aspect: Aspect,
    /// The raw tick at which the signal next changes.
    pub changes_at: u64,
}

impl Vehicle {
    fn is_penned(&self, idm: &Idm, leader: Rear) -> bool {
        leader.speed < REST_MPS && leader.along_m - self.front_m < idm.standing_gap + SLACK_M
    }
}

impl Queue {
    pub fn wake(&mut self) {
        self.asleep = 0..0;
        self.asleep_m = 0.0;
    }

    pub fn insert(&mut self, vehicle: Vehicle) {
        self.wake();
        self.vehicles.insert(
            self.vehicles
                .partition_point(|ahead| ahead.front_m > vehicle.front_m),
            vehicle,
        );
    }

    pub fn remove(&mut self, place: usize) -> Vehicle {
        self.wake();
        self.vehicles.remove(place)
    }

    /// Reads a little of each vehicle. With nothing waiting on the reads, the processor makes many at once.
    #[inline]
    pub fn warm(&self) {
        for vehicle in &self.vehicles {
            std::hint::black_box((
                vehicle.course == Course::InLane,
                vehicle.front_m,
                vehicle.passage,
            ));
        }
    }

    /// Whether a vehicle is the first sleeper and has no reason to wake. If it has one, it does.
    pub(super) fn sleeps_on(&mut self, place: usize, idm: &Idm, leader: Rear) -> bool {
        if place != self.asleep.start || self.asleep.is_empty() {
            return false;
        }
        let is_penned = self.vehicles[place].is_penned(idm, leader);
        if !is_penned {
            self.asleep.start += 1;
            self.asleep_m -= self.vehicles[place].footprint_m(idm);
        }
        is_penned
    }

    /// Adds a vehicle to the sleepers if it is next to them and has nothing to do.
    pub(super) fn doze(&mut self, place: usize, idm: &Idm, leader: Rear) {
        let vehicle = &mut self.vehicles[place];
        let is_idle = vehicle.speed < REST_MPS
            && vehicle.is_penned(idm, leader)
            && (vehicle.course, vehicle.lane_task) == (Course::InLane, LaneTask::None)
            && vehicle.passage != Passage::Claimed;
        if is_idle && self.asleep.is_empty() {
            self.asleep = place..place;
            self.asleep_m = 0.0;
        }
        if is_idle && self.asleep.end == place {
            vehicle.speed = 0.0;
            vehicle.acceleration = 0.0;
            vehicle.stride_m = 0.0;
            self.asleep.end += 1;
            self.asleep_m += vehicle.footprint_m(idm);
        }
    }
}
