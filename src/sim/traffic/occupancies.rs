//! What drivers know of one another: the room in each lane, what stands across it, and who has
//! claimed which turn.

use super::idm::{Idm, Rear};
use super::turn_claims::{TurnRequests, TurnSet};
use super::vehicle::{Manoeuvre, RightOfWay, Swerve};
use super::{STOP_LINE_MARGIN_M, Traffic, Vehicle};
use crate::base::math::square;
use crate::city::{JunctionId, LaneId, Network, TICKS_PER_SECOND};
use crate::sim::street_control::crosswalks::Crosswalks;
use serde::Serialize;
use std::ops::Range;

/// A tail slower than this may be staying where it is.
const CRAWL_MPS: f32 = 2.0;
/// A queue that has just stopped is this much longer than its vehicles need.
const QUEUE_SLACK_M: f32 = 3.0;
/// A driver who has stood for this long passes that wait on to the first in the lane that they
/// need, and so on downstream. Otherwise each lane of a jam would add its own wait to theirs.
const WAIT_INHERITANCE_TICKS: u16 = 70 * TICKS_PER_SECOND as u16;

/// A lane, as those who would enter it see it.
#[derive(Clone, Copy, Serialize)]
pub struct LaneOccupancy {
    /// The rear that is nearest to the lane's start.
    pub tail: Rear,
    /// What is in the lane without being in its queue. There is never more than one.
    pub obstacle: Option<Rear>,
    /// The length that its vehicles would take up standing.
    pub occupied_m: f32,
    /// The same for the vehicles that have claimed a turn into it.
    pub claimed_m: f32,
    /// The front of the first of those, in metres from the lane's start.
    pub incoming_front_m: f32,
    /// The speed of that vehicle.
    pub incoming_speed_mps: f32,
}

/// Room kept in a lane for the driver who has waited longest for it.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Reservation {
    pub waited_ticks: u16,
    pub length_m: f32,
    /// When it was last renewed.
    pub raw_tick: u64,
}

/// What follows from where the vehicles are at one tick.
#[derive(Clone, Serialize)]
pub struct OccupancySnapshot {
    /// By lane.
    pub lanes: Vec<LaneOccupancy>,
    /// By junction.
    pub claimed_turns: Vec<TurnSet>,
}

#[derive(Clone, Serialize)]
pub struct Occupancies {
    /// How things stood after the last tick. Drivers decide by this.
    pub current: OccupancySnapshot,
    /// How they will stand after this one. It is filled in as vehicles move.
    pub next: OccupancySnapshot,
    /// By lane.
    pub reservations: Vec<Reservation>,
    /// By junction.
    pub turn_requests: Vec<TurnRequests>,
    /// How many snapshots have been taken.
    pub raw_tick: u64,
}

impl LaneOccupancy {
    const EMPTY: Self = Self {
        tail: Rear::NONE,
        obstacle: None,
        occupied_m: 0.0,
        claimed_m: 0.0,
        incoming_front_m: f32::NEG_INFINITY,
        incoming_speed_mps: 0.0,
    };

    /// Whether any vehicle has claimed a turn into the lane.
    pub(super) fn has_incoming(&self) -> bool {
        !self.incoming_front_m.is_infinite()
    }
}

impl Reservation {
    /// Whether it was renewed in this tick or the last.
    fn is_live(&self, raw_tick: u64) -> bool {
        self.raw_tick + 1 >= raw_tick
    }
}

impl Swerve {
    /// Where oncoming drivers must wait for it, along their own lane of `lane_length_m`.
    pub(super) fn oncoming_stop_m(&self, lane_length_m: f32) -> f32 {
        const MARGIN_M: f32 = 1.0;
        lane_length_m - self.back_start_m - self.taper_m - MARGIN_M
    }
}

impl Occupancies {
    pub fn new(network: &Network) -> Self {
        let lane_count = network.lanes.slot_count();
        let junction_count = network.signals.len();
        let empty = OccupancySnapshot {
            lanes: vec![LaneOccupancy::EMPTY; lane_count],
            claimed_turns: vec![TurnSet::default(); junction_count],
        };
        Self {
            current: empty.clone(),
            next: empty,
            reservations: vec![Reservation::default(); lane_count],
            turn_requests: vec![TurnRequests::default(); junction_count],
            raw_tick: 0,
        }
    }

    /// The longer of a driver's own wait, and any that they inherit from a driver who is waiting
    /// for room in their lane.
    pub fn effective_wait_ticks(&self, vehicle: &Vehicle) -> u16 {
        let reservation = self.reservations[vehicle.lane.index()];
        let is_inherited =
            reservation.is_live(self.raw_tick) && reservation.waited_ticks > WAIT_INHERITANCE_TICKS;
        // It loses a tick each time that it is passed on, so that it dies away in a ring of lanes.
        let inherited_ticks = if is_inherited {
            reservation.waited_ticks - 1
        } else {
            0
        };
        vehicle.waited_ticks.max(inherited_ticks)
    }

    /// Whether a vehicle could stand in a lane together with all who are in it, have claimed a way
    /// in, or have reserved room by a longer wait.
    pub fn has_storage_for(&self, network: &Network, lane: LaneId, vehicle: &Vehicle) -> bool {
        let occupancy = self.current.lane(lane);
        let reservation = self.reservations[lane.index()];
        let is_reserved = reservation.is_live(self.raw_tick)
            && reservation.waited_ticks > self.effective_wait_ticks(vehicle);
        let reserved_m = if is_reserved {
            reservation.length_m
        } else {
            0.0
        };
        let others_m = occupancy.occupied_m + occupancy.claimed_m + reserved_m;
        // The first in a queue needs no gap ahead, only a margin for stopping short.
        let needed_m = others_m + vehicle.body.length_m + 3.0 * STOP_LINE_MARGIN_M;
        others_m == 0.0 || needed_m <= network.lanes[lane].length_m
    }

    /// Whether a vehicle that entered the junction now could leave it by `lane`.
    pub fn can_enter(&self, network: &Network, lane: LaneId, vehicle: &Vehicle, idm: &Idm) -> bool {
        /// A slow tail is expected to go on at its speed for this long.
        const ANTICIPATION_S: f32 = 2.0;
        let occupancy = self.current.lane(lane);
        let tail = occupancy.tail;
        let fits_behind_tail = tail.speed_mps > CRAWL_MPS
            || occupancy.claimed_m + vehicle.jam_spacing_m(idm)
                <= tail.along_m + ANTICIPATION_S * tail.speed_mps;
        fits_behind_tail && self.has_storage_for(network, lane, vehicle)
    }

    /// Reserves room in a vehicle's next lane, unless a driver who has waited longer has done so.
    pub fn reserve_next_lane(&mut self, vehicle: &Vehicle, idm: &Idm) {
        let wait_ticks = self.effective_wait_ticks(vehicle);
        let reservation = &mut self.reservations[vehicle.next_lane.index()];
        if !reservation.is_live(self.raw_tick) || reservation.waited_ticks <= wait_ticks {
            *reservation = Reservation {
                waited_ticks: wait_ticks,
                length_m: vehicle.jam_spacing_m(idm) + QUEUE_SLACK_M,
                raw_tick: self.raw_tick,
            };
        }
    }

    /// Ends a tick: the next snapshot becomes the current one, and an empty one takes its place.
    pub fn swap_snapshots(&mut self) {
        self.exchange_snapshots();
        self.next.clear();
        self.raw_tick += 1;
        for requests in &mut self.turn_requests {
            requests.start_next_tick();
        }
    }

    /// Swaps the two snapshots, and does nothing else.
    pub fn exchange_snapshots(&mut self) {
        std::mem::swap(&mut self.current, &mut self.next);
    }

    /// Fits the lists to an edited network.
    pub fn resize(&mut self, network: &Network) {
        let lane_count = network.lanes.slot_count();
        let junction_count = network.signals.len();
        for snapshot in [&mut self.current, &mut self.next] {
            snapshot.lanes.resize(lane_count, LaneOccupancy::EMPTY);
            snapshot
                .claimed_turns
                .resize(junction_count, TurnSet::default());
        }
        self.reservations.resize(lane_count, Reservation::default());
        self.turn_requests
            .resize(junction_count, TurnRequests::default());
    }

    /// Copies some lanes and junctions from the next snapshot to the current one, and empties the
    /// next.
    pub fn take_from_next(&mut self, lanes: &[LaneId], junctions: &[JunctionId]) {
        for &lane in lanes {
            *self.current.lane_mut(lane) = *self.next.lane(lane);
        }
        for junction in junctions {
            self.current.claimed_turns[junction.index()] =
                self.next.claimed_turns[junction.index()];
        }
        self.next.clear();
    }
}

impl OccupancySnapshot {
    fn clear(&mut self) {
        self.lanes.fill(LaneOccupancy::EMPTY);
        self.claimed_turns.fill(TurnSet::default());
    }

    #[inline]
    pub fn lane(&self, lane: LaneId) -> &LaneOccupancy {
        &self.lanes[lane.index()]
    }

    #[inline]
    fn lane_mut(&mut self, lane: LaneId) -> &mut LaneOccupancy {
        &mut self.lanes[lane.index()]
    }

    /// Makes `rear` the lane's tail if nothing is nearer to the lane's start.
    pub fn record_rear(&mut self, lane: LaneId, rear: Rear) {
        let occupancy = self.lane_mut(lane);
        occupancy.tail = occupancy.tail.nearer(rear);
    }

    /// Records something that is in a lane without being in its queue.
    pub fn obstruct(&mut self, lane: LaneId, rear: Rear) {
        self.lane_mut(lane).obstacle = Some(rear);
        self.record_rear(lane, rear);
    }

    /// Leaves a lane no room for anyone who has not yet claimed a way in.
    pub fn mark_full(&mut self, lane: LaneId) {
        self.lane_mut(lane).occupied_m = f32::INFINITY;
    }

    pub fn is_obstructed(&self, lane: LaneId) -> bool {
        self.lane(lane).obstacle.is_some()
    }

    /// Adds a vehicle to the length that is occupied in a lane.
    pub fn take_room(&mut self, lane: LaneId, vehicle: &Vehicle, idm: &Idm) {
        self.lane_mut(lane).occupied_m += vehicle.jam_spacing_m(idm);
    }

    /// Takes a vehicle's turn, the crossings that it has yet to clear, and room in the lane beyond.
    pub fn record_claim(
        &mut self,
        network: &Network,
        crosswalks: &mut Crosswalks,
        vehicle: &Vehicle,
        idm: &Idm,
    ) {
        /// A tail this far past the stop line has cleared the crossing on the way in.
        const PAST_FIRST_CROSSING_M: f32 = 7.0;
        let lane = &network.lanes[vehicle.lane];
        let turn = &network.turns[vehicle.turn];
        self.claimed_turns[lane.junction.index()].insert(turn, vehicle);

        let crossings_cleared =
            usize::from(vehicle.rear_m() > lane.length_m + PAST_FIRST_CROSSING_M);
        for crossing in turn.crossings.iter().flatten().skip(crossings_cleared) {
            crosswalks[crossing.strip].vehicles |= vehicle.swept_cells(crossing);
        }

        let next_lane = self.lane_mut(vehicle.next_lane);
        next_lane.claimed_m += vehicle.jam_spacing_m(idm);
        let front_m = vehicle.front_m - vehicle.next_lane_start_m;
        if front_m > next_lane.incoming_front_m {
            next_lane.incoming_front_m = front_m;
            next_lane.incoming_speed_mps = vehicle.speed_mps;
        }
    }

    /// Records all that a vehicle in a lane's queue takes up: room in that lane, any claim, and any
    /// other lane that it is swerving through.
    #[inline]
    pub fn record_vehicle(
        &mut self,
        network: &Network,
        crosswalks: &mut Crosswalks,
        vehicle: &Vehicle,
        idm: &Idm,
    ) {
        let lane = &network.lanes[vehicle.lane];
        let has_claim = vehicle.right_of_way == RightOfWay::Claimed;
        self.record_rear(vehicle.lane, vehicle.rear());
        if has_claim {
            self.record_claim(network, crosswalks, vehicle, idm);
        }
        if !has_claim || vehicle.rear_m() < lane.length_m {
            self.take_room(vehicle.lane, vehicle, idm);
        }
        if let Manoeuvre::Swerving(swerve) = vehicle.manoeuvre {
            let is_in_oncoming_lane = lane.opposite.is_some();
            let obstacle = if is_in_oncoming_lane {
                Rear::standing(swerve.oncoming_stop_m(lane.length_m))
            } else {
                vehicle.rear()
            };
            self.obstruct(swerve.other_lane, obstacle);
        }
    }

    /// Records a run of sleeping vehicles by its last rear and its length.
    pub fn record_sleepers(&mut self, lane: LaneId, last_rear: Rear, length_m: f32) {
        self.record_rear(lane, last_rear);
        self.lane_mut(lane).occupied_m += length_m;
    }
}

/// Whether a driver could react and then brake gently to a stop short of `obstacle_m`.
fn can_stop_gently(front_m: f32, speed_mps: f32, obstacle_m: f32) -> bool {
    const MARGIN_M: f32 = 1.5;
    const REACTION_S: f32 = 0.5;
    const GENTLE_BRAKING_MPS2: f32 = 2.0;
    let braking_m = square(speed_mps) / (2.0 * GENTLE_BRAKING_MPS2);
    front_m + MARGIN_M + REACTION_S * speed_mps + braking_m < obstacle_m
}

impl Traffic {
    /// Whether a lane stands so full that a vehicle could not come into it.
    pub fn is_lane_full(&self, network: &Network, lane: LaneId, vehicle: &Vehicle) -> bool {
        !self
            .occupancies
            .can_enter(network, lane, vehicle, self.idm(vehicle))
    }

    /// Whether no vehicle is within a few metres of a lane's start, or has claimed a way in.
    pub fn is_lane_start_clear(&self, lane: LaneId) -> bool {
        let occupancy = self.occupancies.current.lane(lane);
        occupancy.claimed_m == 0.0 && occupancy.tail.along_m > QUEUE_SLACK_M
    }

    /// Gap acceptance: whether a vehicle could move on to a stretch of a lane without making anyone
    /// brake hard.
    pub(super) fn has_safe_gap(&self, lane: LaneId, stretch_m: Range<f32>) -> bool {
        let occupancy = self.occupancies.current.lane(lane);
        let incoming_front_m = occupancy.incoming_front_m;
        let incoming_speed_mps = occupancy.incoming_speed_mps;
        let keeps_clear = |vehicle: &Vehicle| {
            vehicle.rear_m() > stretch_m.end
                || can_stop_gently(vehicle.front_m, vehicle.speed_mps, stretch_m.start)
        };
        !self.occupancies.current.is_obstructed(lane)
            && can_stop_gently(incoming_front_m, incoming_speed_mps, stretch_m.start)
            && self.vehicles_in(lane).iter().all(keeps_clear)
    }
}
