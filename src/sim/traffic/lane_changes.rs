//! MOBIL: a driver changes lane if that is safe for the new follower, and gains more than it costs
//! the others. The route's need for a lane is added to the gain.

use super::idm::Rear;
use super::vehicle::{Course, Swerve};
use super::{FIRM_BRAKING_MPS2, STOP_SHORT_M, Traffic, TrafficContext, Vehicle};
use crate::base::math::square;
use crate::city::{LANE_WIDTH_M, LaneId, VehicleKind};

/// The weight of what a change does to others.
const POLITENESS: f32 = 0.3;
/// The least gain that is worth a change, and the most braking that it may cause, m/s².
const THRESHOLD_MPS2: f32 = 0.25;
const SAFE_BRAKING_MPS2: f32 = 2.0;
/// What a second off the route is worth, m/s².
const BIAS_PER_S: f32 = 0.15;
/// Buses, lorries and cyclists prefer the kerb by this much, m/s².
const KERB_BIAS_MPS2: f32 = 0.5;
const DURATION_S: f32 = 2.2;
/// After this share of a swerve, the front is clear of the old lane.
pub(super) const CLEAR_SHARE: f32 = 0.8;

impl Vehicle {
    /// The distance over which it would move one lane aside.
    pub(super) fn swerve_run_m(&self) -> f32 {
        (1.7 * self.body.length_m + 1.5)
            .max(7.0)
            .max(DURATION_S * self.speed)
    }
}

impl Traffic {
    pub(super) fn consider_lanes(&mut self, around: &TrafficContext, id: LaneId, place: usize) {
        let vehicle = self.queues[id.index()].vehicles[place];
        let lane = &around.network.lanes[id];
        let to_line_m = lane.length_m - vehicle.front_m - STOP_SHORT_M;
        let can_stop =
            square(vehicle.speed) < 2.0 * FIRM_BRAKING_MPS2 * (to_line_m - 0.2 * vehicle.speed);
        if vehicle.course != Course::InLane || !can_stop {
            return;
        }
        if let Some(opposite) = lane.opposite {
            return self.consider_passing(around, id, place, opposite);
        }
        if vehicle.swerve_run_m() + vehicle.body.length_m > to_line_m {
            return;
        }
        let options =
            (0..2).filter_map(|side| Some((side, self.incentive(around, &vehicle, place, side)?)));
        let Some((side, _)) = options
            .filter(|&(_, gain)| gain > THRESHOLD_MPS2)
            .max_by(|a, b| a.1.total_cmp(&b.1))
        else {
            return;
        };

        let mut vehicle = self.queues[id.index()].remove(place);
        let left_m = [LANE_WIDTH_M, -LANE_WIDTH_M][side];
        let back_m = vehicle.front_axle_m();
        vehicle.course = Course::Swerving(Swerve {
            other: id,
            left_m,
            out_m: f32::MIN,
            back_m,
            run_m: vehicle.swerve_run_m(),
            ends_in_junction: false,
        });
        vehicle.lane = lane.beside[side].expect("only a lane that is there has an incentive");
        self.enter_lane(around, &mut vehicle);
        self.occupancies.now.obstruct(id, vehicle.rear());
        self.occupancies.now.take_room(
            vehicle.lane,
            &vehicle,
            &self.idms[vehicle.body.kind as usize],
        );
        self.enqueue(vehicle);
    }

    /// What is ahead of a point of a lane, the player included, given the number in its queue who are.
    pub(super) fn ahead_of(&self, lane: LaneId, ahead: usize, along_m: f32) -> Rear {
        let leader = ahead.checked_sub(1).map_or(Rear::NONE, |leader| {
            self.queues[lane.index()].vehicles[leader].rear()
        });
        self.blockage(lane, along_m).map_or(leader, |blockage| {
            leader.nearer(Rear::standing(blockage.span_m[0]))
        })
    }

    /// The gain from moving to the right (0) or the left (1), in m/s²; none if that is not safe, or if the
    /// vehicle might have to stop half way.
    fn incentive(
        &self,
        around: &TrafficContext,
        vehicle: &Vehicle,
        place: usize,
        side: usize,
    ) -> Option<f32> {
        let network = around.network;
        let kind = vehicle.body.kind;
        let target = network.lanes[vehicle.lane].beside[side]
            .filter(|&lane| !kind.is_long() || network.lanes[lane].takes_long)
            .filter(|&lane| {
                !self.navigation.is_shut(lane, vehicle)
                    || self.navigation.is_shut(vehicle.lane, vehicle)
            })?;
        let restraint = |follower: &Vehicle, leader: Rear| {
            self.idm(follower).restraint(
                follower.speed,
                follower.temper,
                leader.along_m - follower.front_m,
                leader.speed,
            )
        };
        let old_leader = self.ahead_of(vehicle.lane, place, vehicle.rear_m());
        let is_blocked = self.blockage(vehicle.lane, vehicle.rear_m()).is_some();
        let keeps_right = kind.is_long() || kind == VehicleKind::Cyclist;
        let bias = if is_blocked {
            2.0
        } else {
            (BIAS_PER_S * vehicle.gains_s[side]).clamp(-2.0, 2.0)
                + f32::from(keeps_right) * [KERB_BIAS_MPS2, -KERB_BIAS_MPS2][side]
        };
        let held_back = restraint(vehicle, old_leader);
        let run_m = vehicle.swerve_run_m();
        let is_possible = held_back + bias > 0.0
            && old_leader.sure_reach_m() > vehicle.front_m + CLEAR_SHARE * run_m + 1.0
            && !self.occupancies.now.is_obstructed(vehicle.lane)
            && !self.occupancies.now.is_obstructed(target)
            && self.occupancies.holds(network, target, vehicle);
        if !is_possible {
            return None;
        }

        let queue = &self.queues[target.index()].vehicles;
        let ahead = queue.partition_point(|other| other.front_m > vehicle.front_m);
        let new_leader = self.ahead_of(target, ahead, vehicle.rear_m());
        let [front_m, speed] = self.occupancies.now.entrances[target.index()].incoming;
        let follower = queue.get(ahead).copied().unwrap_or(Vehicle {
            front_m,
            speed,
            ..*vehicle
        });
        let own = restraint(vehicle, new_leader);
        let imposed = restraint(&follower, vehicle.rear());
        let is_safe = own.max(imposed) < SAFE_BRAKING_MPS2
            && new_leader.sure_reach_m()
                > vehicle.front_m + run_m + vehicle.body.length_m + self.idm(vehicle).standing_gap;
        let spared = queue
            .get(ahead)
            .map_or(0.0, |follower| restraint(follower, new_leader));
        let relieved = self.queues[vehicle.lane.index()]
            .vehicles
            .get(place + 1)
            .map_or(0.0, |behind| {
                restraint(behind, vehicle.rear()) - restraint(behind, old_leader)
            });
        is_safe.then_some(held_back - own + POLITENESS * (spared - imposed + relieved) + bias)
    }
}
