//! Each driver's acceleration: for the vehicle ahead, the curve ahead, the stop line and the player.

use super::{Passage, STOP_SHORT_M, Traffic, Vehicle};
use crate::base::math::square;
use crate::city::{LaneId, Network};
use crate::sim::{Presence, TICK_S};
use rayon::prelude::*;

/// Fewer vehicles than this are not worth waking another thread for.
const VEHICLES_PER_THREAD: usize = 8192;
/// Tyres allow no more, m/s².
const HARDEST_BRAKING_MPS2: f32 = 8.0;

impl Traffic {
    pub(super) fn choose_accelerations(&mut self, network: &Network) {
        let mut accelerations = std::mem::take(&mut self.accelerations);
        let indices = (0..self.vehicles.len()).into_par_iter().with_min_len(VEHICLES_PER_THREAD);
        indices.map(|index| self.acceleration(network, index)).collect_into_vec(&mut accelerations);
        self.accelerations = accelerations;
    }

    fn acceleration(&self, network: &Network, index: usize) -> f32 {
        let vehicle = &self.vehicles[index];
        let (lane, turn) = (&network.lanes[vehicle.lane], &network.turns[vehicle.turn]);
        let to_line_m = lane.length_m - vehicle.front_m;
        let restraint = |leader: &Vehicle, offset_m: f32| {
            self.idm.restraint(
                vehicle.speed,
                vehicle.headway_s,
                leader.rear_m() + offset_m - vehicle.front_m,
                leader.speed,
            )
        };

        let ahead = index.checked_sub(1).map(|ahead| &self.vehicles[ahead]).filter(|ahead| ahead.lane == vehicle.lane);
        let mut held_back = ahead.map_or(0.0, |leader| restraint(leader, 0.0));
        if ahead.is_none_or(|leader| leader.turn != vehicle.turn)
            && let Some(leader) = self.on_lane(turn.to).last()
        {
            held_back = held_back.max(restraint(leader, lane.length_m + turn.length_m));
        }

        let free = self.free_acceleration(vehicle, lane.speed_limit_mps, to_line_m);
        let following = free - held_back;
        if vehicle.passage == Passage::Held {
            following.min(self.stopping(vehicle, free, to_line_m - STOP_SHORT_M))
        } else {
            following
        }
    }

    /// Drives at the limit, but slows evenly so as to cross the line at the turn's speed.
    fn free_acceleration(&self, vehicle: &Vehicle, limit: f32, to_line_m: f32) -> f32 {
        let braking = self.idm.braking;
        if to_line_m <= 0.0 {
            return self.idm.free(vehicle.speed, vehicle.turn_speed).max(-braking);
        }
        let needed = (square(vehicle.speed) - square(vehicle.turn_speed)) / (2.0 * to_line_m.max(0.5));
        if needed > 0.8 * braking {
            -needed.min(1.5 * braking)
        } else {
            self.idm.free(vehicle.speed, limit).max(-braking)
        }
    }

    /// The IDM's answer to a standing obstacle, but never harder than the even braking that stops
    /// in `distance_m`: the IDM overreacts to an obstacle that appears suddenly, as a red light does.
    fn stopping(&self, vehicle: &Vehicle, free: f32, distance_m: f32) -> f32 {
        let by_idm =
            free - self.idm.restraint(vehicle.speed, vehicle.headway_s, distance_m + self.idm.standing_gap, 0.0);
        let even = if distance_m > 0.01 { square(vehicle.speed) / (2.0 * distance_m) } else { vehicle.speed / TICK_S };
        // Nor so softly that it is left too late, as it is by drivers who brake far better than they speed up.
        if even > self.idm.braking || distance_m < 0.1 { -even } else { by_idm.max(-even) }
    }

    /// Makes the drivers of one lane stop for a player who is in their way.
    pub fn brake_for(&mut self, network: &Network, lane: LaneId, player: Presence) {
        for index in self.lane_range(lane) {
            let vehicle = &self.vehicles[index];
            let reach_m = player.radius_m + vehicle.size().y / 2.0 + 0.2;
            let in_the_way = |&ahead_m: &f32| {
                network.route_point(vehicle.turn, vehicle.front_m + ahead_m).distance(player.position) < reach_m
            };
            let look_ahead_m = self.idm.braking_distance(vehicle.speed) + 8.0;
            if let Some(ahead_m) = (0..look_ahead_m as u32).map(|metres| metres as f32).find(in_the_way) {
                let stopping = self.stopping(vehicle, self.idm.acceleration, ahead_m - 2.5).max(-HARDEST_BRAKING_MPS2);
                self.accelerations[index] = self.accelerations[index].min(stopping);
            }
        }
    }
}
