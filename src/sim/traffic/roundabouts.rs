//! Roundabouts, where drivers accept gaps and follow one another in place of claiming whole turns.
//!
//! From the moment of a claim a vehicle has a *virtual* place on the ring: as far short of where it
//! will join as it has yet to drive. Those whose ways overlap keep their order and their distance
//! in those places, so they merge without meeting. The ring is never let fill, so it cannot lock.

use super::idm::{Idm, Rear};
use super::vehicle::RightOfWay;
use super::{Traffic, Vehicle};
use crate::base::id::ThingId;
use crate::city::{EntryRule, JunctionId, LaneId, Network, RoadId, Span};

/// A way in or out sweeps this share of the ring, beyond where it joins or leaves.
const SLIP_SHARE: f32 = 0.1;
/// A driver enters only this far ahead of one who is circling.
const MIN_LAG_S: f32 = 1.2;
/// The vehicles on a ring may take up this share of it.
const MAX_FILL: f32 = 0.7;

/// A vehicle that has claimed a way round. Its distances are round the ring, and do not wrap.
#[derive(Clone, Copy)]
struct RingUser {
    id: ThingId,
    lane: LaneId,
    exit_road: RoadId,
    front_m: f32,
    length_m: f32,
    jam_spacing_m: f32,
    speed_mps: f32,
    /// The part of the ring that it has yet to clear.
    way: Span,
    circumference_m: f32,
}

struct Ring {
    junction: JunctionId,
    entries: Vec<LaneId>,
    users: Vec<RingUser>,
}

/// Who is on each roundabout. It is worked out afresh in each tick, and is in the junctions' order.
pub(super) struct Roundabouts(Vec<Ring>);

impl RingUser {
    /// There is none unless the vehicle's turn leads round a roundabout.
    fn new(network: &Network, vehicle: &Vehicle, idm: &Idm) -> Option<Self> {
        let run = network.turns[vehicle.turn].ring?;
        let front_m = run.joins_at_m + vehicle.front_m
            - network.lanes[vehicle.lane].length_m
            - run.span.start_m;
        let slip_m = SLIP_SHARE * run.circumference_m;
        Some(Self {
            id: vehicle.id,
            lane: vehicle.lane,
            exit_road: network.road_of(vehicle.next_lane),
            front_m,
            length_m: vehicle.body.length_m,
            jam_spacing_m: vehicle.jam_spacing_m(idm),
            speed_mps: vehicle.speed_mps,
            way: Span {
                start_m: (front_m - vehicle.body.length_m).max(run.joins_at_m - slip_m),
                end_m: run.joins_at_m + run.span.length_m() + slip_m,
            },
            circumference_m: run.circumference_m,
        })
    }

    /// The gap to the rear of another, counted forwards round the ring, if that one is in its way.
    fn gap_to_m(&self, leader: &Self) -> Option<f32> {
        let ahead_m = (leader.front_m - self.front_m).rem_euclid(self.circumference_m);
        let shift_m = self.front_m + ahead_m - leader.front_m;
        let leaders_way = Span {
            start_m: leader.way.start_m + shift_m,
            end_m: leader.way.end_m + shift_m,
        };
        let leave_together = self.exit_road == leader.exit_road
            && (leaders_way.end_m - self.way.end_m).abs() < self.circumference_m / 2.0;
        let is_in_way = leave_together || !self.way.intersection(leaders_way).is_empty();
        (is_in_way && self.id != leader.id).then_some(ahead_m - leader.length_m)
    }

    /// Whether it could follow another, keeping `lag_s` behind, and brake no more than is
    /// comfortable.
    fn can_follow(&self, leader: &Self, lag_s: f32, idm: &Idm) -> bool {
        let closing_m = (idm.braking_distance_m(self.speed_mps)
            - idm.braking_distance_m(leader.speed_mps))
        .max(0.0);
        self.gap_to_m(leader)
            .is_none_or(|gap_m| gap_m > idm.standing_gap_m + lag_s * self.speed_mps + closing_m)
    }
}

impl Roundabouts {
    pub fn new(network: &Network) -> Self {
        let mut entries: Vec<LaneId> = network
            .lanes
            .ids()
            .filter(|&lane| network.lanes[lane].entry == EntryRule::Roundabout)
            .collect();
        let junction_of = |lane: &LaneId| network.lanes[*lane].junction;
        entries.sort_by_key(junction_of);
        let by_junction = entries.chunk_by(|a, b| junction_of(a) == junction_of(b));
        Self(
            by_junction
                .map(|entries| Ring {
                    junction: junction_of(&entries[0]),
                    entries: entries.into(),
                    users: Vec::new(),
                })
                .collect(),
        )
    }

    /// The index of the ring that a lane leads to.
    fn ring_index(&self, network: &Network, lane: LaneId) -> Option<usize> {
        self.0
            .binary_search_by_key(&network.lanes[lane].junction, |ring| ring.junction)
            .ok()
    }

    /// Gap acceptance: whether a driver could go round without crowding anyone, or filling the
    /// ring.
    pub fn has_gap_for(&self, network: &Network, vehicle: &Vehicle, idm: &Idm) -> bool {
        let Some((entrant, index)) =
            RingUser::new(network, vehicle, idm).zip(self.ring_index(network, vehicle.lane))
        else {
            return true;
        };
        let users = &self.0[index].users;
        let filled_m: f32 = users.iter().map(|user| user.jam_spacing_m).sum();
        let mut others = users.iter().filter(|user| user.lane != entrant.lane);
        filled_m + entrant.jam_spacing_m < MAX_FILL * entrant.circumference_m
            && others.all(|other| {
                entrant.can_follow(other, 0.0, idm) && other.can_follow(&entrant, MIN_LAG_S, idm)
            })
    }

    /// Notes a claim that has just been made, if it is at a roundabout.
    pub fn admit(&mut self, network: &Network, vehicle: &Vehicle, idm: &Idm) {
        if let Some(user) = RingUser::new(network, vehicle, idm)
            && let Some(index) = self.ring_index(network, vehicle.lane)
        {
            self.0[index].users.push(user);
        }
    }
}

impl Traffic {
    /// Finds who is on each ring, and caps the acceleration of each by whoever is next ahead there.
    pub(super) fn follow_round_rings(&mut self, network: &Network) {
        let has_claim = |vehicle: &Vehicle| vehicle.right_of_way == RightOfWay::Claimed;
        for ring in &mut self.roundabouts.0 {
            let vehicles = ring
                .entries
                .iter()
                .flat_map(|lane| &self.queues[lane.index()].vehicles);
            ring.users.clear();
            ring.users
                .extend(
                    vehicles
                        .filter(|vehicle| has_claim(vehicle))
                        .filter_map(|vehicle| {
                            RingUser::new(network, vehicle, &self.idms[vehicle.body.kind as usize])
                        }),
                );
            for user in &ring.users {
                let queue = &mut self.queues[user.lane.index()].vehicles;
                let Some(vehicle) = queue.iter_mut().find(|vehicle| vehicle.id == user.id) else {
                    continue;
                };
                let idm = &self.idms[vehicle.body.kind as usize];
                let rear_of = |leader: &RingUser| {
                    Some(Rear {
                        along_m: vehicle.front_m + user.gap_to_m(leader)?,
                        speed_mps: leader.speed_mps,
                    })
                };
                let leader = ring
                    .users
                    .iter()
                    .filter_map(rear_of)
                    .fold(Rear::NONE, Rear::nearer);
                let following_mps2 = idm.following_acceleration(
                    vehicle.as_follower(),
                    idm.acceleration_mps2,
                    leader,
                );
                vehicle.acceleration_cap_mps2 = vehicle.acceleration_cap_mps2.min(following_mps2);
            }
        }
    }
}
