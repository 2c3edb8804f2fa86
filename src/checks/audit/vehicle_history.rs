//! Finds the faults that show in how one vehicle moves from tick to tick.

use super::{Faults, VehicleFootprint};
use crate::city::{LaneId, Network};
use crate::sim::TICK_S;
use crate::sim::street_control::signals::{Aspect, Signals};
use glam::Vec3;

/// A vehicle that has moved less than this is still in the same stop.
const MAX_CREEP_M: f32 = 0.5;
const HARD_BRAKING_MPS2: f32 = 4.5;
/// A move is a jump if it differs by more than this from the last.
const MAX_MOVE_CHANGE_M: f32 = 0.25;
/// So is a turn, within one tick, whose cosine is less than this.
const MIN_TURN_COSINE: f32 = 0.97;
/// A vehicle that passes a stop line further than this from the lane's middle is on another road.
const STOP_LINE_REACH_M: f32 = 4.0;

/// What an audit remembers of a vehicle.
pub struct VehicleHistory {
    /// Where it was when it was last seen.
    pub footprint: VehicleFootprint,
    pub lane: LaneId,
    pub last_seen_tick: u64,
    /// Its displacement over the last tick, once it has been seen twice.
    last_move: Option<Vec3>,
    /// Where and when its present stop began. A vehicle that moves keeps beginning new ones.
    stop_position: Vec3,
    stop_start_tick: u64,
}

impl VehicleHistory {
    /// Starts the history of a vehicle that is seen for the first time.
    pub fn new(footprint: VehicleFootprint, lane: LaneId, raw_tick: u64) -> Self {
        Self {
            footprint,
            lane,
            last_seen_tick: raw_tick,
            last_move: None,
            stop_position: footprint.centre,
            stop_start_tick: raw_tick,
        }
    }

    /// Whether a move to `next` takes the vehicle's front over its lane's stop line at a red light.
    pub fn runs_red_light(
        &self,
        next: &VehicleFootprint,
        network: &Network,
        signals: &Signals,
        raw_tick: u64,
    ) -> bool {
        if next.centre - self.footprint.centre == Vec3::ZERO {
            return false;
        }
        let lane = &network.lanes[self.lane];
        let stop_line = lane.path.point_at(lane.length_m).truncate();
        let past_line_m = |footprint: &VehicleFootprint| {
            (footprint.front() - stop_line).dot(lane.path.direction_at(lane.length_m))
        };
        let crosses_line = past_line_m(&self.footprint) <= 0.0 && past_line_m(next) > 0.0;
        crosses_line
            && next.front().distance(stop_line) < STOP_LINE_REACH_M
            && signals.aspect(network, lane.junction, lane.phase, raw_tick) == Aspect::Red
    }

    /// Remembers where the vehicle is at a new tick. Any jump, hard braking or record-long stop is
    /// added to `faults`.
    pub fn record_move(
        &mut self,
        next: VehicleFootprint,
        lane: LaneId,
        raw_tick: u64,
        faults: &mut Faults,
    ) {
        let this_move = next.centre - self.footprint.centre;
        if let Some(last_move) = self.last_move {
            let lurches = this_move.distance(last_move) > MAX_MOVE_CHANGE_M;
            let spins = next.heading.dot(self.footprint.heading) < MIN_TURN_COSINE;
            faults.jumps += u64::from(lurches || spins);

            let shortening_m = last_move.length() - this_move.length();
            let brakes_hard = shortening_m > HARD_BRAKING_MPS2 * TICK_S * TICK_S;
            faults.hard_braking_ticks += u64::from(brakes_hard);
        }

        if self.stop_position.distance(next.centre) > MAX_CREEP_M {
            self.stop_position = next.centre;
            self.stop_start_tick = raw_tick;
        }
        let stop_s = (raw_tick - self.stop_start_tick) as f64 / f64::from(1.0 / TICK_S);
        faults.longest_stop_s = faults.longest_stop_s.max(stop_s);

        self.footprint = next;
        self.lane = lane;
        self.last_seen_tick = raw_tick;
        self.last_move = Some(this_move);
    }
}
