//! The vehicles of one lane. Most of a city's vehicles stand in line, so a run of those *sleeps*:
//! it costs nothing until the vehicle ahead of it moves.

use super::idm::{Idm, Rear};
use super::vehicle::{LaneTask, Manoeuvre, RightOfWay, Vehicle};
use crate::sim::street_control::signals::Aspect;
use serde::Serialize;
use std::ops::Range;

/// A vehicle slower than this is at rest.
const REST_MPS: f32 = 0.04;
/// A driver this close to the standing gap does not bother to close up.
const GAP_TOLERANCE_M: f32 = 0.3;

#[derive(Clone, Default, Serialize)]
pub struct LaneQueue {
    /// From the front. Whoever adds or removes one calls [`Self::wake`].
    pub vehicles: Vec<Vehicle>,
    /// The indices of the run that sleeps.
    pub asleep: Range<usize>,
    /// The length that the sleepers take up.
    pub asleep_m: f32,
    /// What the lane's signal shows.
    pub aspect: Aspect,
    /// The raw tick at which the signal must be read again.
    pub aspect_expiry_tick: u64,
}

impl Vehicle {
    /// Whether its leader is at rest, and too near to be worth closing up to.
    fn is_blocked_by(&self, leader: Rear, idm: &Idm) -> bool {
        leader.speed_mps < REST_MPS
            && leader.along_m - self.front_m < idm.standing_gap_m + GAP_TOLERANCE_M
    }

    /// Whether it has no manoeuvre, lane task or claim to see through.
    fn has_nothing_to_do(&self) -> bool {
        self.manoeuvre == Manoeuvre::InLane
            && self.lane_task == LaneTask::None
            && self.right_of_way != RightOfWay::Claimed
    }
}

impl LaneQueue {
    /// Wakes all the sleepers.
    pub fn wake(&mut self) {
        self.asleep = 0..0;
        self.asleep_m = 0.0;
    }

    /// Inserts a vehicle by its position, and wakes the sleepers.
    pub fn insert(&mut self, vehicle: Vehicle) {
        self.wake();
        self.vehicles
            .insert(self.count_ahead_of(vehicle.front_m), vehicle);
    }

    /// Takes a vehicle out, and wakes the sleepers.
    pub fn remove(&mut self, index: usize) -> Vehicle {
        self.wake();
        self.vehicles.remove(index)
    }

    /// The number of vehicles whose fronts are further along the lane than a point.
    pub(super) fn count_ahead_of(&self, along_m: f32) -> usize {
        self.vehicles
            .partition_point(|vehicle| vehicle.front_m > along_m)
    }

    /// The rear of the vehicle just ahead of an index, or an empty road ahead of the first.
    pub(super) fn leader_of(&self, index: usize) -> Rear {
        index
            .checked_sub(1)
            .map_or(Rear::NONE, |leader| self.vehicles[leader].rear())
    }

    /// Pulls the vehicles into the cache by reading a little of each. With nothing waiting on the
    /// reads, the processor makes many at once.
    #[inline]
    pub fn prefetch(&self) {
        for vehicle in &self.vehicles {
            std::hint::black_box((
                vehicle.manoeuvre == Manoeuvre::InLane,
                vehicle.front_m,
                vehicle.right_of_way,
            ));
        }
    }

    #[inline]
    pub(super) fn is_first_sleeper(&self, index: usize) -> bool {
        index == self.asleep.start && !self.asleep.is_empty()
    }

    /// Wakes the vehicle at `index` if it is the first sleeper and its leader has moved off.
    #[inline]
    pub(super) fn wake_first_sleeper_if_free(&mut self, index: usize, idm: &Idm, leader: Rear) {
        if self.is_first_sleeper(index) && !self.vehicles[index].is_blocked_by(leader, idm) {
            self.asleep.start += 1;
            self.asleep_m -= self.vehicles[index].jam_spacing_m(idm);
        }
    }

    /// Puts the vehicle at `index` to sleep if it is idle, and either starts a run of sleepers or
    /// stands just behind the run that there is.
    pub(super) fn sleep_if_idle(&mut self, index: usize, idm: &Idm, leader: Rear) {
        let vehicle = &mut self.vehicles[index];
        let is_idle = vehicle.speed_mps < REST_MPS
            && vehicle.is_blocked_by(leader, idm)
            && vehicle.has_nothing_to_do();
        if !is_idle {
            return;
        }
        if self.asleep.is_empty() {
            self.asleep = index..index;
            self.asleep_m = 0.0;
        }
        if self.asleep.end == index {
            vehicle.speed_mps = 0.0;
            vehicle.acceleration_mps2 = 0.0;
            vehicle.last_step_m = 0.0;
            self.asleep.end += 1;
            self.asleep_m += vehicle.jam_spacing_m(idm);
        }
    }
}
