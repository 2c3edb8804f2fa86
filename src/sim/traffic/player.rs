//! How drivers treat the player: they stop for them, and go round a car that is left in their lane.

use super::idm::HARDEST_BRAKING_MPS2;
use super::lane_changes::CLEAR_SHARE;
use super::vehicle::{Course, Swerve};
use super::{Surroundings, Traffic, Vehicle};
use crate::city::{LANE_WIDTH_M, LaneId, Network};
use crate::sim::Presence;

/// Half the width of the widest vehicle, and the room that drivers leave beside the player.
const TRACK_M: f32 = 1.2;
const ELBOW_ROOM_M: f32 = 0.2;

/// A stretch of a lane that the player stands in.
#[derive(Clone, Copy)]
pub(super) struct Blockage {
    lane: LaneId,
    pub span_m: [f32; 2],
}

impl Traffic {
    /// The blockage of a lane that a point has not yet passed.
    pub(super) fn blockage(&self, lane: LaneId, along_m: f32) -> Option<Blockage> {
        self.blockages.iter().copied().find(|blockage| blockage.lane == lane && blockage.span_m[1] > along_m)
    }

    pub(super) fn notice_player(&mut self, around: &Surroundings) {
        self.blockages.clear();
        let (network, Some((player, lanes))) = (around.network, around.player) else { return };
        for &id in lanes {
            let (lane, reach_m) = (&network.lanes[id], player.radius_m + TRACK_M + ELBOW_ROOM_M);
            let [one, other] = player.ends().map(|end| lane.locate(end));
            let (low, high) = (one.min(other), one.max(other));
            let is_in_lane = low.y < reach_m
                && high.y > -reach_m
                && high.x > 0.0
                && low.x < lane.length_m
                && (lane.path.at(low.x).z - player.position.z).abs() < 2.0;
            if is_in_lane && player.is_still {
                self.blockages.push(Blockage { lane: id, span_m: [low.x - player.radius_m, high.x + player.radius_m] });
            }
        }
        let mut brake = |vehicle: &mut Vehicle| {
            vehicle.ceiling = ceiling(vehicle, &self.idms[vehicle.body.kind as usize], network, &player)
        };
        lanes.iter().for_each(|lane| self.queues[lane.index()].vehicles.iter_mut().for_each(&mut brake));
        self.berthing.iter_mut().filter(|vehicle| lanes.contains(&vehicle.lane)).for_each(brake);
    }

    /// Goes round the player by the oncoming lane, if that is empty and there is room to come back.
    pub(super) fn consider_passing(&mut self, around: &Surroundings, id: LaneId, place: usize, opposite: LaneId) {
        let (vehicle, length_m) = (&self.queues[id.index()].vehicles[place], around.network.lanes[id].length_m);
        let Some(Blockage { span_m: [near_m, far_m], .. }) = self.blockage(id, vehicle.front_m) else { return };
        let (run_m, back_m) = (vehicle.swerve_run_m(), far_m + 0.5);
        let (gap_m, end_m) = (near_m - vehicle.front_m, back_m + run_m + vehicle.body.length_m + 2.0);
        let leader_m =
            place.checked_sub(1).map_or(length_m, |leader| self.queues[id.index()].vehicles[leader].rear_m());
        let oncoming = [length_m - back_m - run_m - 1.0, length_m - vehicle.rear_m()];
        if (CLEAR_SHARE * run_m..run_m + 6.0).contains(&gap_m)
            && end_m < leader_m.min(length_m)
            && self.blockage(opposite, 0.0).is_none()
            && !self.survey.now.is_obstructed(id)
            && self.is_free(opposite, oncoming)
        {
            let swerve = Swerve { other: opposite, left_m: LANE_WIDTH_M, out_m: vehicle.front_axle_m(), back_m, run_m };
            self.queues[id.index()].vehicles[place].course = Course::Swerving(swerve);
            self.survey.now.obstruct(opposite, super::idm::Rear::standing(oncoming[0]));
        }
    }
}

/// The most that a vehicle may accelerate, if the player is on its way.
fn ceiling(vehicle: &Vehicle, idm: &super::idm::Idm, network: &Network, player: &Presence) -> f32 {
    let reach_m = vehicle.body.size().y / 2.0 + ELBOW_ROOM_M;
    let is_in_the_way =
        |ahead_m: &f32| player.distance(vehicle.way_point(network, vehicle.front_m + ahead_m)) < reach_m;
    // Behind something that is not moving, a driver leaves room to pull out.
    let short_m =
        if player.is_still { CLEAR_SHARE * Vehicle { speed: 0.0, ..*vehicle }.swerve_run_m() + 2.0 } else { 2.5 };
    let steps = (idm.braking_distance(vehicle.speed) + short_m + 6.0) as u32;
    (0..steps).map(|metres| metres as f32).find(is_in_the_way).map_or(f32::INFINITY, |ahead_m| {
        // That room is not worth braking hard for.
        let distance_m = (ahead_m - short_m).max((idm.braking_distance(vehicle.speed) / 1.5).min(ahead_m - 1.5));
        idm.stopping(idm.acceleration, vehicle.speed, vehicle.temper, distance_m).max(-HARDEST_BRAKING_MPS2)
    })
}
