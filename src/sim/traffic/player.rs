//! How drivers treat the player: they stop for them, and keep out of lanes that they block.

use super::idm::{EMERGENCY_BRAKING_MPS2, Idm};
use super::lane_changes::TAPER_CLEAR_SHARE;
use super::{Traffic, TrafficContext, Vehicle};
use crate::city::{LaneId, Network};
use crate::sim::PlayerFootprint;
use glam::Vec2;

/// Half the width of the widest vehicle, and the room that drivers leave beside the player.
const MAX_HALF_WIDTH_M: f32 = 1.2;
const SIDE_CLEARANCE_M: f32 = 0.2;
/// A player further than this above or below a lane is on another level.
const OTHER_LEVEL_M: f32 = 2.0;
/// The lane that a bus needs behind an obstacle, to be out of the junction and still pull out.
const PULL_OUT_ROOM_M: f32 = 28.0;
/// To keep room for pulling out, a driver brakes by at most this multiple of the comfortable rate.
const MAX_COURTESY_BRAKING: f32 = 1.5;

/// A stretch of a lane that the player stands in.
#[derive(Clone, Copy)]
pub(super) struct Blockage {
    lane: LaneId,
    pub start_m: f32,
    pub end_m: f32,
}

impl Blockage {
    /// The stretch of a lane that the player's footprint covers, if it is in any vehicle's way.
    fn find(network: &Network, lane_id: LaneId, player: &PlayerFootprint) -> Option<Self> {
        let lane = &network.lanes[lane_id];
        let reach_m = player.radius_m + MAX_HALF_WIDTH_M + SIDE_CLEARANCE_M;
        // In the lane's frame, x runs along it and y to its left.
        let [one_end, other_end] = player.ends().map(|end| {
            let offset = lane.offset_of(end);
            Vec2::new(offset.along_m, offset.left_m)
        });
        let min = one_end.min(other_end);
        let max = one_end.max(other_end);
        let overlaps_across = min.y < reach_m && max.y > -reach_m;
        let overlaps_along = max.x > 0.0 && min.x < lane.length_m;
        let is_on_same_level =
            || (lane.path.point_at(min.x).z - player.position.z).abs() < OTHER_LEVEL_M;
        (overlaps_across && overlaps_along && is_on_same_level()).then_some(Self {
            lane: lane_id,
            start_m: min.x - player.radius_m,
            end_m: max.x + player.radius_m,
        })
    }

    pub fn is_ahead_of(&self, vehicle: &Vehicle) -> bool {
        self.lane == vehicle.lane && self.start_m > vehicle.front_m
    }
}

impl Traffic {
    /// The blockage of a lane whose end lies beyond a point.
    pub(super) fn blockage_ahead(&self, lane: LaneId, along_m: f32) -> Option<Blockage> {
        self.blockages
            .iter()
            .copied()
            .find(|blockage| blockage.lane == lane && blockage.end_m > along_m)
    }

    /// Finds the lanes that the player blocks in this tick, and caps the acceleration of the
    /// drivers who must stop for them.
    pub(super) fn react_to_player(&mut self, context: &TrafficContext) {
        self.blockages.clear();
        let Some(player) = context.player else {
            return;
        };
        let network = context.network;
        if player.footprint.is_still {
            for &lane in player.nearby_lanes {
                self.blockages
                    .extend(Blockage::find(network, lane, &player.footprint));
            }
        }
        self.close_impassable_lanes(network, player.nearby_lanes);
        self.brake_for_player(network, &player.footprint, player.nearby_lanes);
        self.keep_room_to_change_lanes(network);
    }

    /// Keeps drivers from turning into a lane that is blocked so near its start that they could not
    /// get round. A lane that leads nowhere else then counts as blocked at its end.
    fn close_impassable_lanes(&mut self, network: &Network, nearby_lanes: &[LaneId]) {
        let impassable: Vec<LaneId> = self
            .blockages
            .iter()
            .filter(|blockage| blockage.start_m < PULL_OUT_ROOM_M)
            .map(|blockage| blockage.lane)
            .collect();
        if impassable.is_empty() {
            return;
        }
        for &lane in &impassable {
            self.occupancies.current.mark_full(lane);
        }
        for &lane_id in nearby_lanes {
            let lane = &network.lanes[lane_id];
            let is_dead_end = lane
                .turn_ids()
                .all(|turn| impassable.contains(&network.turns[turn].to));
            if is_dead_end && lane.opposite.is_none() {
                self.blockages.push(Blockage {
                    lane: lane_id,
                    start_m: lane.length_m,
                    end_m: lane.length_m,
                });
            }
        }
    }

    /// Sets the acceleration cap of every vehicle in the nearby lanes, or at their berths.
    fn brake_for_player(
        &mut self,
        network: &Network,
        player: &PlayerFootprint,
        nearby_lanes: &[LaneId],
    ) {
        let set_cap = |vehicle: &mut Vehicle| {
            let idm = &self.idms[vehicle.body.kind as usize];
            vehicle.acceleration_cap_mps2 = vehicle.acceleration_cap_for(player, idm, network);
        };
        for lane in nearby_lanes {
            self.queues[lane.index()]
                .vehicles
                .iter_mut()
                .for_each(set_cap);
        }
        for vehicle in &mut self.berthing {
            if nearby_lanes.contains(&vehicle.lane) {
                set_cap(vehicle);
            }
        }
    }

    /// Makes the drivers behind a blockage wait where there is still room to change lanes before
    /// the stop line, if their lane has a neighbour.
    fn keep_room_to_change_lanes(&mut self, network: &Network) {
        const MARGIN_M: f32 = 1.5;
        const OVERSHOOT_M: f32 = 0.5;
        for blockage in &self.blockages {
            let lane = &network.lanes[blockage.lane];
            if lane.neighbours.right.is_none() && lane.neighbours.left.is_none() {
                continue;
            }
            for vehicle in &mut self.queues[blockage.lane.index()].vehicles {
                let idm = &self.idms[vehicle.body.kind as usize];
                let last_chance_m =
                    lane.length_m - vehicle.taper_m_at(0.0) - vehicle.body.length_m - MARGIN_M;
                let distance_m = last_chance_m - vehicle.front_m;
                let can_stop = distance_m + OVERSHOOT_M
                    > idm.braking_distance_m(vehicle.speed_mps) / MAX_COURTESY_BRAKING;
                if vehicle.front_m < blockage.start_m && can_stop {
                    let stopping_mps2 = idm.stopping_acceleration(
                        vehicle.as_follower(),
                        idm.acceleration_mps2,
                        distance_m,
                    );
                    vehicle.acceleration_cap_mps2 =
                        vehicle.acceleration_cap_mps2.min(stopping_mps2);
                }
            }
        }
    }
}

impl Vehicle {
    /// The most that it may accelerate and still stop short of the player; infinite if they are not
    /// on its path.
    fn acceleration_cap_for(&self, player: &PlayerFootprint, idm: &Idm, network: &Network) -> f32 {
        const GAP_TO_MOVING_PLAYER_M: f32 = 2.5;
        const PULL_OUT_MARGIN_M: f32 = 2.0;
        const MIN_GAP_M: f32 = 1.5;
        const LOOK_FURTHER_M: f32 = 6.0;

        // Behind something that is not moving, a driver leaves room to pull out.
        let wanted_gap_m = if player.is_still {
            TAPER_CLEAR_SHARE * self.taper_m_at(0.0) + PULL_OUT_MARGIN_M
        } else {
            GAP_TO_MOVING_PLAYER_M
        };
        let braking_m = idm.braking_distance_m(self.speed_mps);
        let range_m = braking_m + wanted_gap_m + LOOK_FURTHER_M;
        let Some(to_player_m) = self.distance_along_path_to(player, network, range_m) else {
            return f32::INFINITY;
        };
        // That room is not worth braking hard for.
        let gentle_stop_m = (braking_m / MAX_COURTESY_BRAKING).min(to_player_m - MIN_GAP_M);
        let stop_m = (to_player_m - wanted_gap_m).max(gentle_stop_m);
        idm.stopping_acceleration(self.as_follower(), idm.acceleration_mps2, stop_m)
            .max(-EMERGENCY_BRAKING_MPS2)
    }

    /// The whole metres from its front, along its path, to where it would pass too close to the
    /// player, if that is within `range_m`.
    fn distance_along_path_to(
        &self,
        player: &PlayerFootprint,
        network: &Network,
        range_m: f32,
    ) -> Option<f32> {
        let reach_m = self.body.size().y / 2.0 + SIDE_CLEARANCE_M;
        let is_too_close = |ahead_m: &f32| {
            player.distance(self.path_point(network, self.front_m + ahead_m)) < reach_m
        };
        (0..range_m as u32)
            .map(|metres| metres as f32)
            .find(is_too_close)
    }
}
