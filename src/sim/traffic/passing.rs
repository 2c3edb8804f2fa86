//! Going round the player by the oncoming lane, on a street that has one lane each way.

use super::Traffic;
use super::idm::Rear;
use super::lane_changes::TAPER_CLEAR_SHARE;
use super::vehicle::{Manoeuvre, RightOfWay, Swerve};
use crate::city::{LANE_WIDTH_M, LaneId, Network};

/// A driver pulls out from no further behind the player than a taper and this.
const MAX_EXTRA_GAP_M: f32 = 6.0;
/// The move back begins this far past the player.
const PAST_PLAYER_M: f32 = 0.5;
/// The room that a vehicle needs ahead once its tail is back in the lane.
const RETURN_MARGIN_M: f32 = 2.0;

impl Traffic {
    /// Starts the vehicle at `index` in a lane's queue round the player, if it safely can.
    pub(super) fn consider_passing_player(
        &mut self,
        network: &Network,
        lane: LaneId,
        index: usize,
        opposite: LaneId,
    ) {
        let Some(swerve) = self.plan_pass(network, lane, index, opposite) else {
            return;
        };
        let queue = &mut self.queues[lane.index()];
        queue.vehicles[index].manoeuvre = Manoeuvre::Swerving(swerve);
        queue.vehicles[index].right_of_way = RightOfWay::Undecided;
        queue.wake();
        let oncoming_stop_m = swerve.oncoming_stop_m(network.lanes[lane].length_m);
        self.occupancies
            .current
            .obstruct(opposite, Rear::standing(oncoming_stop_m));
    }

    /// The swerve that would take the vehicle at `index` round the player. There is one only if the
    /// `opposite` lane is free and there is room to come back, which may be in the junction.
    fn plan_pass(
        &self,
        network: &Network,
        lane: LaneId,
        index: usize,
        opposite: LaneId,
    ) -> Option<Swerve> {
        let queue = &self.queues[lane.index()];
        let vehicle = &queue.vehicles[index];
        let blockage = self.blockage_ahead(lane, vehicle.front_m)?;
        let lane_length_m = network.lanes[lane].length_m;
        let taper_m = vehicle.taper_m_at(vehicle.speed_mps);
        let return_from_m = blockage.end_m + PAST_PLAYER_M;
        let needed_to_m = return_from_m + taper_m + vehicle.body.length_m + RETURN_MARGIN_M;
        let swerve = Swerve {
            other_lane: opposite,
            left_m: -network.side.kerb_sign() * LANE_WIDTH_M,
            out_start_m: vehicle.front_axle_m(),
            back_start_m: return_from_m,
            taper_m,
            ends_in_junction: needed_to_m > lane_length_m,
        };

        let gap_m = blockage.start_m - vehicle.front_m;
        let is_placed_to_pull_out =
            (TAPER_CLEAR_SHARE * taper_m..taper_m + MAX_EXTRA_GAP_M).contains(&gap_m);
        let has_room_to_return = needed_to_m < queue.leader_of(index).along_m
            && swerve.end_m() < vehicle.next_lane_start_m;
        if !is_placed_to_pull_out
            || !has_room_to_return
            || self.occupancies.current.is_obstructed(lane)
        {
            return None;
        }

        // The opposite lane's distances run from the other end.
        let oncoming_stretch_m =
            swerve.oncoming_stop_m(lane_length_m)..lane_length_m - vehicle.rear_m();
        let is_opposite_free = self.blockage_ahead(opposite, 0.0).is_none()
            && self.has_safe_gap(opposite, oncoming_stretch_m);
        let avoids_turning_traffic =
            needed_to_m < lane_length_m || !self.occupancies.current.lane(opposite).has_incoming();
        (is_opposite_free && avoids_turning_traffic).then_some(swerve)
    }
}
