//! Lane changing by MOBIL (minimising overall braking induced by lane changes). A driver changes
//! lane if both of these hold:
//!
//! ```text
//! safety:     ã_n > -b_safe
//! incentive:  (ã_c - a_c) + p [(ã_n - a_n) + (ã_o - a_o)] + a_bias > Δa_th
//! ```
//!
//! | Symbol | Meaning |
//! |---|---|
//! | a, ã | An acceleration before the change, and after it |
//! | c, n, o | The driver who changes, the new follower and the old follower |
//! | p | The politeness factor |
//! | a_bias | The route's need for the lane, and any preference for the kerb |
//! | Δa_th, b_safe | The threshold of the incentive, and the safe deceleration |
//!
//! A change leaves each driver's free-road term as it is, so only the IDM's interaction terms are
//! compared. The safety criterion is held against that term too, for both c and n.

use super::idm::Rear;
use super::pose::swerve_normal;
use super::vehicle::{Manoeuvre, Swerve};
use super::{FIRM_BRAKING_MPS2, STOP_LINE_MARGIN_M, Traffic, TrafficContext, Vehicle};
use crate::base::math::square;
use crate::city::{LANE_WIDTH_M, LaneId, LaneSide, Network, VehicleKind};

/// The politeness factor p, which is the weight of what a change does to others.
const POLITENESS: f32 = 0.3;
/// The threshold Δa_th, which is the least gain that is worth a change.
const THRESHOLD_MPS2: f32 = 0.25;
/// The safe deceleration b_safe, which is the most braking that a change may cause.
const SAFE_BRAKING_MPS2: f32 = 2.0;
/// The bias, in m/s², for each second that a lane takes off the route.
const BIAS_PER_S: f32 = 0.15;
/// The most that the route adds to the bias, and the bias out of a lane that the player blocks.
const MAX_BIAS_MPS2: f32 = 2.0;
/// Buses, lorries and cyclists prefer the kerb by this much.
const KERB_BIAS_MPS2: f32 = 0.5;
/// A lateral move takes at least this long.
const MIN_DURATION_S: f32 = 2.2;
/// After this share of a taper, the front is clear of the old lane.
pub(super) const TAPER_CLEAR_SHARE: f32 = 0.8;

impl Vehicle {
    /// The distance along the lane over which it would move one lane aside at a speed.
    pub(super) fn taper_m_at(&self, speed_mps: f32) -> f32 {
        const BODY_LENGTHS: f32 = 1.7;
        const MARGIN_M: f32 = 1.5;
        const MIN_TAPER_M: f32 = 7.0;
        let for_body_m = (BODY_LENGTHS * self.body.length_m + MARGIN_M).max(MIN_TAPER_M);
        for_body_m.max(MIN_DURATION_S * speed_mps)
    }

    /// Whether its axles lie a lane's width from the same distances along the lane on one side. In
    /// a sharp bend they do not, and a change of lane would begin with a jump.
    fn is_abreast_of_lane(&self, network: &Network, side: LaneSide) -> bool {
        const TOLERANCE_M: f32 = 0.08;
        let own = &network.lanes[self.lane];
        let Some(other) = own.neighbours[side].map(|other| &network.lanes[other]) else {
            return false;
        };
        let left_m = if side == LaneSide::Right {
            LANE_WIDTH_M
        } else {
            -LANE_WIDTH_M
        };
        [self.front_m, self.rear_m().max(0.0)]
            .into_iter()
            .all(|along_m| {
                let seen_from_other =
                    other.path.point_at(along_m) + swerve_normal(other, along_m) * left_m;
                seen_from_other.distance(own.path.point_at(along_m)) < TOLERANCE_M
            })
    }

    /// Whether it could react and then brake firmly to a stop within a distance.
    fn can_stop_within(&self, distance_m: f32) -> bool {
        const REACTION_S: f32 = 0.2;
        square(self.speed_mps)
            < 2.0 * FIRM_BRAKING_MPS2 * (distance_m - REACTION_S * self.speed_mps)
    }
}

impl Traffic {
    /// Lets the driver at `index` in a lane's queue change to the better neighbouring lane, if
    /// MOBIL allows it. On a street with one lane each way, they may pass the player instead.
    pub(super) fn consider_lane_change(
        &mut self,
        context: &TrafficContext,
        lane_id: LaneId,
        index: usize,
    ) {
        let vehicle = self.vehicles_in(lane_id)[index];
        let lane = &context.network.lanes[lane_id];
        let to_stop_m = lane.length_m - vehicle.front_m - STOP_LINE_MARGIN_M;
        if vehicle.manoeuvre != Manoeuvre::InLane || !vehicle.can_stop_within(to_stop_m) {
            return;
        }
        if vehicle.is_line_bus() && self.blockage_ahead(lane_id, vehicle.rear_m()).is_none() {
            return;
        }
        if let Some(opposite) = lane.opposite {
            self.consider_passing_player(context.network, lane_id, index, opposite);
            return;
        }
        let needed_m = vehicle.taper_m_at(vehicle.speed_mps) + vehicle.body.length_m;
        if needed_m > to_stop_m {
            return;
        }
        let best = LaneSide::BOTH
            .into_iter()
            .filter_map(|side| {
                Some((
                    side,
                    self.mobil_incentive(context.network, &vehicle, index, side)?,
                ))
            })
            .filter(|&(_, incentive_mps2)| incentive_mps2 > THRESHOLD_MPS2)
            .max_by(|(_, one), (_, other)| one.total_cmp(other));
        if let Some((side, _)) = best
            && vehicle.is_abreast_of_lane(context.network, side)
        {
            self.begin_lane_change(context, lane_id, index, side);
        }
    }

    /// Moves a vehicle to the queue of the lane on one side. It stays an obstacle in the old lane
    /// until its swerve ends.
    fn begin_lane_change(
        &mut self,
        context: &TrafficContext,
        old_lane: LaneId,
        index: usize,
        side: LaneSide,
    ) {
        let mut vehicle = self.queues[old_lane.index()].remove(index);
        vehicle.manoeuvre = Manoeuvre::Swerving(Swerve {
            other_lane: old_lane,
            left_m: if side == LaneSide::Right {
                LANE_WIDTH_M
            } else {
                -LANE_WIDTH_M
            },
            // Seen from the new lane, the move out lies far behind.
            out_start_m: f32::MIN,
            back_start_m: vehicle.front_axle_m(),
            taper_m: vehicle.taper_m_at(vehicle.speed_mps),
            ends_in_junction: false,
        });
        vehicle.lane = context.network.lanes[old_lane].neighbours[side]
            .expect("only a lane that is there has an incentive");
        self.plan_for_new_lane(context, &mut vehicle);
        self.occupancies.current.obstruct(old_lane, vehicle.rear());
        self.enqueue_unmoved(vehicle);
    }

    /// The left side of the incentive criterion, in m/s², for a move of the vehicle at `index` in
    /// its queue to `side`. There is none if the move is not safe, or if it might have to stop half
    /// way.
    fn mobil_incentive(
        &self,
        network: &Network,
        vehicle: &Vehicle,
        index: usize,
        side: LaneSide,
    ) -> Option<f32> {
        const OLD_LEADER_MARGIN_M: f32 = 1.0;
        let target = self.usable_lane_beside(network, vehicle, side)?;
        let taper_m = vehicle.taper_m_at(vehicle.speed_mps);
        let bias_mps2 = self.lane_bias_mps2(network, vehicle, side);
        let old_leader = self.leader_or_player(vehicle.lane, index, vehicle.rear_m());
        let braking_before_mps2 = self.braking_behind(vehicle, old_leader);

        let could_gain = braking_before_mps2 + bias_mps2 > 0.0;
        let clears_old_leader = old_leader.earliest_stop_m()
            > vehicle.front_m + TAPER_CLEAR_SHARE * taper_m + OLD_LEADER_MARGIN_M;
        if !(could_gain && clears_old_leader && self.has_room_to_change(network, vehicle, target)) {
            return None;
        }

        let target_index = self.queues[target.index()].count_ahead_of(vehicle.front_m);
        let new_leader = self.leader_or_player(target, target_index, vehicle.rear_m());
        let new_follower = self.vehicles_in(target).get(target_index);
        let braking_after_mps2 = self.braking_behind(vehicle, new_leader);
        let imposed_mps2 = match new_follower {
            Some(follower) => self.braking_behind(follower, vehicle.rear()),
            None => self.braking_imposed_on_incoming(target, vehicle),
        };
        let is_safe = braking_after_mps2.max(imposed_mps2) < SAFE_BRAKING_MPS2;
        let needed_to_m =
            vehicle.front_m + taper_m + vehicle.body.length_m + self.idm(vehicle).standing_gap_m;
        let can_finish = new_leader.earliest_stop_m() > needed_to_m;

        // ã_c - a_c
        let own_gain_mps2 = braking_before_mps2 - braking_after_mps2;
        // ã_n - a_n
        let new_follower_gain_mps2 = new_follower
            .map_or(0.0, |follower| self.braking_behind(follower, new_leader))
            - imposed_mps2;
        // ã_o - a_o
        let old_follower_gain_mps2 = self.old_follower_gain_mps2(vehicle, index, old_leader);
        let others_gain_mps2 = new_follower_gain_mps2 + old_follower_gain_mps2;
        (is_safe && can_finish).then_some(own_gain_mps2 + POLITENESS * others_gain_mps2 + bias_mps2)
    }

    /// The acceleration that the driver behind the vehicle at `index` in its queue would gain by
    /// following `old_leader` instead; 0 if nobody is behind.
    fn old_follower_gain_mps2(&self, vehicle: &Vehicle, index: usize, old_leader: Rear) -> f32 {
        let Some(follower) = self.vehicles_in(vehicle.lane).get(index + 1) else {
            return 0.0;
        };
        self.braking_behind(follower, vehicle.rear()) - self.braking_behind(follower, old_leader)
    }

    /// The lane on one side of a vehicle's, if it fits there. A shut lane will do only in place of
    /// another that is shut.
    fn usable_lane_beside(
        &self,
        network: &Network,
        vehicle: &Vehicle,
        side: LaneSide,
    ) -> Option<LaneId> {
        let target = network.lanes[vehicle.lane].neighbours[side]?;
        let fits = !vehicle.body.kind.is_long() || network.lanes[target].admits_long_vehicles;
        let is_shut = |lane: LaneId| self.navigation.is_shut(lane, vehicle);
        (fits && (!is_shut(target) || is_shut(vehicle.lane))).then_some(target)
    }

    /// Whether neither lane has an obstacle, and the `target` lane can store one more vehicle.
    fn has_room_to_change(&self, network: &Network, vehicle: &Vehicle, target: LaneId) -> bool {
        !self.occupancies.current.is_obstructed(vehicle.lane)
            && !self.occupancies.current.is_obstructed(target)
            && self.occupancies.has_storage_for(network, target, vehicle)
    }

    /// The bias a_bias for a move to one side: the most there is out of a lane that the player
    /// blocks, and otherwise what the route and a liking for the kerb give.
    fn lane_bias_mps2(&self, network: &Network, vehicle: &Vehicle, side: LaneSide) -> f32 {
        let blockage = self.blockage_ahead(vehicle.lane, vehicle.rear_m());
        if blockage.is_some() {
            return MAX_BIAS_MPS2;
        }
        let route_bias_mps2 =
            (BIAS_PER_S * vehicle.lane_gains_s[side]).clamp(-MAX_BIAS_MPS2, MAX_BIAS_MPS2);
        let kind = vehicle.body.kind;
        let keeps_to_kerb = kind.is_long() || kind == VehicleKind::Cyclist;
        let kerb_bias_mps2 = if side == LaneSide::kerbside(network.side) {
            KERB_BIAS_MPS2
        } else {
            -KERB_BIAS_MPS2
        };
        if keeps_to_kerb {
            return route_bias_mps2 + kerb_bias_mps2;
        }
        // Everyone else leaves a bus lane, and enters it only if their route does.
        let lane = &network.lanes[vehicle.lane];
        let is_beside_bus_lane =
            lane.neighbours[side].is_some_and(|target| network.lanes[target].is_bus_lane);
        route_bias_mps2
            + KERB_BIAS_MPS2 * (f32::from(lane.is_bus_lane) - 2.0 * f32::from(is_beside_bus_lane))
    }

    /// What a driver at `index` in a lane's queue would follow: the vehicle ahead, or the player if
    /// they block the lane nearer than that and beyond `along_m`.
    fn leader_or_player(&self, lane: LaneId, index: usize, along_m: f32) -> Rear {
        let leader = self.queues[lane.index()].leader_of(index);
        match self.blockage_ahead(lane, along_m) {
            Some(blockage) => leader.nearer(Rear::standing(blockage.start_m)),
            None => leader,
        }
    }

    /// The IDM's interaction term for a vehicle behind a leader, in m/s².
    fn braking_behind(&self, follower: &Vehicle, leader: Rear) -> f32 {
        self.idm(follower)
            .interaction_term(follower.as_follower(), leader)
    }

    /// The braking, in m/s², that `vehicle` would impose on the first driver who is turning into
    /// `lane`. Only that driver's place and speed are known, so they are taken to be of its kind.
    fn braking_imposed_on_incoming(&self, lane: LaneId, vehicle: &Vehicle) -> f32 {
        let mut incoming = *vehicle;
        let occupancy = self.occupancies.current.lane(lane);
        incoming.front_m = occupancy.incoming_front_m;
        incoming.speed_mps = occupancy.incoming_speed_mps;
        self.braking_behind(&incoming, vehicle.rear())
    }
}
