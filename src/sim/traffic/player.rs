//! How drivers treat the player: they stop for them, and go round a car that is left in their lane.

use super::idm::HARDEST_BRAKING_MPS2;
use super::lane_changes::CLEAR_SHARE;
use super::vehicle::{Course, Passage, Swerve};
use super::{Traffic, TrafficContext, Vehicle};
use crate::city::{LANE_WIDTH_M, LaneId, Network};
use crate::sim::Presence;

/// Half the width of the widest vehicle, and the room that drivers leave beside the player.
const TRACK_M: f32 = 1.2;
const ELBOW_ROOM_M: f32 = 0.2;
/// The lane that a bus needs behind an obstacle, to be out of the junction and still pull out.
const PULLING_OUT_M: f32 = 28.0;

/// A stretch of a lane that the player stands in.
#[derive(Clone, Copy)]
pub(super) struct Blockage {
    lane: LaneId,
    pub span_m: [f32; 2],
}

impl Blockage {
    pub fn is_ahead_of(&self, vehicle: &Vehicle) -> bool {
        self.lane == vehicle.lane && self.span_m[0] > vehicle.front_m
    }
}

impl Traffic {
    /// The blockage of a lane that a point has not yet passed.
    pub(super) fn blockage(&self, lane: LaneId, along_m: f32) -> Option<Blockage> {
        self.blockages
            .iter()
            .copied()
            .find(|blockage| blockage.lane == lane && blockage.span_m[1] > along_m)
    }

    pub(super) fn notice_player(&mut self, around: &TrafficContext) {
        self.blockages.clear();
        let (network, Some((player, lanes))) = (around.network, around.player) else {
            return;
        };
        for &id in lanes {
            let lane = &network.lanes[id];
            let reach_m = player.radius_m + TRACK_M + ELBOW_ROOM_M;
            let [one, other] = player.ends().map(|end| lane.locate(end));
            let low = one.min(other);
            let high = one.max(other);
            let is_in_lane = low.y < reach_m
                && high.y > -reach_m
                && high.x > 0.0
                && low.x < lane.length_m
                && (lane.path.at(low.x).z - player.position.z).abs() < 2.0;
            if is_in_lane && player.is_still {
                self.blockages.push(Blockage {
                    lane: id,
                    span_m: [low.x - player.radius_m, high.x + player.radius_m],
                });
            }
        }
        self.shut_lanes(network, lanes);
        let mut brake = |vehicle: &mut Vehicle| {
            vehicle.ceiling = ceiling(
                vehicle,
                &self.idms[vehicle.body.kind as usize],
                network,
                &player,
            )
        };
        lanes.iter().for_each(|lane| {
            self.queues[lane.index()]
                .vehicles
                .iter_mut()
                .for_each(&mut brake)
        });
        self.berthing
            .iter_mut()
            .filter(|vehicle| lanes.contains(&vehicle.lane))
            .for_each(brake);
        self.hang_back(network);
    }

    /// Nobody turns into a lane that is blocked so near its start that they could not get round, and a lane
    /// that leads nowhere else counts as blocked at its end.
    fn shut_lanes(&mut self, network: &Network, near: &[LaneId]) {
        let is_shut = |blockage: &&Blockage| blockage.span_m[0] < PULLING_OUT_M;
        let shut: Vec<LaneId> = self
            .blockages
            .iter()
            .filter(is_shut)
            .map(|blockage| blockage.lane)
            .collect();
        for &lane in &shut {
            self.occupancies.now.close(lane);
        }
        for &id in near.iter().filter(|_| !shut.is_empty()) {
            let lane = &network.lanes[id];
            if lane.opposite.is_none()
                && lane
                    .turn_ids()
                    .all(|turn| shut.contains(&network.turns[turn].to))
            {
                self.blockages.push(Blockage {
                    lane: id,
                    span_m: [lane.length_m; 2],
                });
            }
        }
    }

    /// In a blocked lane, drivers wait where there is still room to change lanes before the stop line.
    fn hang_back(&mut self, network: &Network) {
        for &Blockage { lane: id, span_m } in &self.blockages {
            let lane = &network.lanes[id];
            for vehicle in self.queues[id.index()]
                .vehicles
                .iter_mut()
                .filter(|_| lane.beside != [None; 2])
            {
                let idm = &self.idms[vehicle.body.kind as usize];
                let run_m = Vehicle {
                    speed: 0.0,
                    ..*vehicle
                }
                .swerve_run_m();
                let left_m = lane.length_m - run_m - vehicle.body.length_m - 1.5 - vehicle.front_m;
                if vehicle.front_m < span_m[0]
                    && left_m + 0.5 > idm.braking_distance(vehicle.speed) / 1.5
                {
                    vehicle.ceiling = vehicle.ceiling.min(idm.stopping(
                        idm.acceleration,
                        vehicle.speed,
                        vehicle.temper,
                        left_m,
                    ));
                }
            }
        }
    }

    /// Goes round the player by the oncoming lane, if that is empty and there is room to come back,
    /// which may be in the junction.
    pub(super) fn consider_passing(
        &mut self,
        around: &TrafficContext,
        id: LaneId,
        place: usize,
        opposite: LaneId,
    ) {
        let vehicle = &self.queues[id.index()].vehicles[place];
        let length_m = around.network.lanes[id].length_m;
        let Some(Blockage {
            span_m: [near_m, far_m],
            ..
        }) = self.blockage(id, vehicle.front_m)
        else {
            return;
        };
        let run_m = vehicle.swerve_run_m();
        let back_m = far_m + 0.5;
        let gap_m = near_m - vehicle.front_m;
        let end_m = back_m + run_m + vehicle.body.length_m + 2.0;
        let leader_m = place.checked_sub(1).map_or(f32::INFINITY, |leader| {
            self.queues[id.index()].vehicles[leader].rear_m()
        });
        let oncoming = [length_m - back_m - run_m - 1.0, length_m - vehicle.rear_m()];
        if (CLEAR_SHARE * run_m..run_m + 6.0).contains(&gap_m)
            && end_m < leader_m
            && back_m + run_m < vehicle.route_m
            && self.blockage(opposite, 0.0).is_none()
            && !self.occupancies.now.is_obstructed(id)
            && self.is_free(opposite, oncoming)
            && (end_m < length_m
                || self.occupancies.now.entrances[opposite.index()].incoming[0].is_infinite())
        {
            let swerve = Swerve {
                other: opposite,
                left_m: LANE_WIDTH_M,
                out_m: vehicle.front_axle_m(),
                back_m,
                run_m,
                ends_in_junction: end_m > length_m,
            };
            self.queues[id.index()].vehicles[place].course = Course::Swerving(swerve);
            self.queues[id.index()].vehicles[place].passage = Passage::Approaching;
            self.queues[id.index()].wake();
            self.occupancies
                .now
                .obstruct(opposite, super::idm::Rear::standing(oncoming[0]));
        }
    }
}

/// The most that a vehicle may accelerate, if the player is on its way.
fn ceiling(vehicle: &Vehicle, idm: &super::idm::Idm, network: &Network, player: &Presence) -> f32 {
    let reach_m = vehicle.body.size().y / 2.0 + ELBOW_ROOM_M;
    let is_in_the_way = |ahead_m: &f32| {
        player.distance(vehicle.way_point(network, vehicle.front_m + ahead_m)) < reach_m
    };
    // Behind something that is not moving, a driver leaves room to pull out.
    let short_m = if player.is_still {
        CLEAR_SHARE
            * Vehicle {
                speed: 0.0,
                ..*vehicle
            }
            .swerve_run_m()
            + 2.0
    } else {
        2.5
    };
    let steps = (idm.braking_distance(vehicle.speed) + short_m + 6.0) as u32;
    (0..steps)
        .map(|metres| metres as f32)
        .find(is_in_the_way)
        .map_or(f32::INFINITY, |ahead_m| {
            // That room is not worth braking hard for.
            let distance_m = (ahead_m - short_m)
                .max((idm.braking_distance(vehicle.speed) / 1.5).min(ahead_m - 1.5));
            idm.stopping(idm.acceleration, vehicle.speed, vehicle.temper, distance_m)
                .max(-HARDEST_BRAKING_MPS2)
        })
}
