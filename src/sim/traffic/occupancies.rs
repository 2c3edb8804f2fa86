//! What drivers know of one another: the room in each lane, what stands across it, and who has claimed
//! which turn.

use super::idm::{Idm, Rear};
use super::vehicle::{Course, Passage};
use super::{STOP_SHORT_M, Traffic, Vehicle};
use crate::base::math::square;
use crate::city::{LaneId, Network, Passing, TICKS_PER_SECOND, Turn};
use crate::sim::street_control::crosswalks::Crosswalks;
use serde::Serialize;

/// A tail slower than this may be staying where it is, m/s.
const CRAWL_MPS: f32 = 2.0;
/// A queue that has just stopped is longer than its vehicles need.
const LOOSENESS_M: f32 = 3.0;

/// A driver who has stood for so many ticks lends that wait to the first in the lane that they need, and so on down
/// the line. Otherwise each lane of a jam would add its own wait to theirs.
const LENDING_TICKS: u16 = 70 * TICKS_PER_SECOND as u16;

/// A lane, as those who would enter it see it.
#[derive(Clone, Copy, Serialize)]
pub struct Entrance {
    pub tail: Rear,
    /// What is in the lane without being in its queue. There is never more than one.
    pub obstacle: Option<Rear>,
    /// The length that its vehicles would take up standing, and that of those who have claimed a way in.
    pub taken_m: f32,
    pub booked_m: f32,
    /// The front of the first of those, from the lane's start, and its speed.
    pub incoming: [f32; 2],
}

/// One junction's turns, a bit each: of all vehicles, and of the long ones.
#[derive(Clone, Copy, Default, Serialize)]
pub struct TurnSet(pub [u64; 2]);

/// Room kept in a lane for the driver who has waited longest for it.
#[derive(Clone, Copy, Default, Serialize)]
pub struct Reservation {
    pub waited: u16,
    pub length_m: f32,
    pub raw_tick: u64,
}

#[derive(Clone, Copy, Default, Serialize)]
pub struct Claims {
    /// In the last tick, and so far in this one.
    pub wanted: [u64; 2],
    pub insisted: [TurnSet; 2],
    /// Of those who insist, the one who has waited longest, and for how many ticks.
    pub senior: [(TurnSet, u16); 2],
}

/// What follows from where the vehicles are.
#[derive(Clone, Serialize)]
pub struct OccupancySnapshot {
    /// By lane.
    pub entrances: Vec<Entrance>,
    /// By junction.
    pub claimed: Vec<TurnSet>,
}

#[derive(Clone, Serialize)]
pub struct Occupancies {
    /// As things stood after the last tick, and as they will after this one.
    pub now: OccupancySnapshot,
    pub coming: OccupancySnapshot,
    /// By lane.
    pub reservations: Vec<Reservation>,
    /// By junction.
    pub claims: Vec<Claims>,
    /// How many have been taken.
    pub raw_tick: u64,
}

impl Entrance {
    const EMPTY: Self = Self {
        tail: Rear::NONE,
        obstacle: None,
        taken_m: 0.0,
        booked_m: 0.0,
        incoming: [f32::NEG_INFINITY, 0.0],
    };
}

impl TurnSet {
    pub fn add(&mut self, turn: &Turn, vehicle: &Vehicle) {
        self.0[0] |= if vehicle.is_off_its_way() {
            u64::MAX
        } else {
            turn.bit
        };
        self.0[vehicle.size_class()] |= turn.bit;
    }

    pub fn blocks(&self, turn: &Turn, vehicle: &Vehicle) -> bool {
        let conflicts = if vehicle.is_off_its_way() {
            u64::MAX
        } else {
            turn.conflicts[vehicle.size_class()]
        };
        conflicts & self.0[0] | turn.conflicts[1] & self.0[1] != 0
    }
}

impl Claims {
    pub fn insist(&mut self, turn: &Turn, vehicle: &Vehicle) {
        self.insisted[1].add(turn, vehicle);
        if vehicle.waited > self.senior[1].1 {
            self.senior[1] = (TurnSet::default(), vehicle.waited);
            self.senior[1].0.add(turn, vehicle);
        }
    }
}

impl Vehicle {
    pub(super) fn rear(&self) -> Rear {
        Rear {
            along_m: self.rear_m(),
            speed: self.speed,
        }
    }

    /// Whether it will cross the stop line in the oncoming lane, and so needs the whole junction.
    fn is_off_its_way(&self) -> bool {
        matches!(self.course, Course::Swerving(swerve) if swerve.ends_in_junction)
    }

    pub(super) fn cells(&self, passing: &Passing) -> u32 {
        if self.is_off_its_way() {
            u32::MAX
        } else {
            passing.cells[self.size_class()]
        }
    }

    pub(super) fn footprint_m(&self, idm: &Idm) -> f32 {
        self.body.length_m + idm.standing_gap
    }
}

impl Occupancies {
    pub fn new(network: &Network) -> Self {
        let empty = OccupancySnapshot {
            entrances: vec![Entrance::EMPTY; network.lanes.len()],
            claimed: vec![TurnSet::default(); network.signals.len()],
        };
        Self {
            now: empty.clone(),
            coming: empty,
            reservations: vec![Reservation::default(); network.lanes.len()],
            claims: vec![Claims::default(); network.signals.len()],
            raw_tick: 0,
        }
    }

    /// The ticks that a driver has waited, or that someone has waited for room in their lane.
    pub fn urgency(&self, vehicle: &Vehicle) -> u16 {
        let kept = self.reservations[vehicle.lane.index()];
        // One less at each hand, so that it dies away in a ring.
        let lent = if kept.raw_tick + 1 >= self.raw_tick && kept.waited > LENDING_TICKS {
            kept.waited - 1
        } else {
            0
        };
        vehicle.waited.max(lent)
    }

    /// Whether one more could stand in a lane with all who are in it, on their way, or have had room kept.
    pub fn holds(&self, network: &Network, lane: LaneId, vehicle: &Vehicle) -> bool {
        let entrance = &self.now.entrances[lane.index()];
        let kept = self.reservations[lane.index()];
        let is_kept = kept.raw_tick + 1 >= self.raw_tick && kept.waited > self.urgency(vehicle);
        let kept_m = if is_kept { kept.length_m } else { 0.0 };
        let others_m = entrance.taken_m + entrance.booked_m + kept_m;
        // The first in a queue needs no gap ahead, only a margin for stopping short.
        others_m == 0.0
            || others_m + vehicle.body.length_m + 3.0 * STOP_SHORT_M <= network.lanes[lane].length_m
    }

    /// Whether a vehicle that entered the junction now could leave it by this lane.
    pub fn has_room(&self, network: &Network, lane: LaneId, vehicle: &Vehicle, idm: &Idm) -> bool {
        let Entrance { tail, booked_m, .. } = self.now.entrances[lane.index()];
        (tail.speed > CRAWL_MPS
            || booked_m + vehicle.footprint_m(idm) <= tail.along_m + 2.0 * tail.speed)
            && self.holds(network, lane, vehicle)
    }

    pub fn reserve(&mut self, vehicle: &Vehicle, idm: &Idm) {
        let waited = self.urgency(vehicle);
        let raw_tick = self.raw_tick;
        let kept = &mut self.reservations[vehicle.next.index()];

        if kept.raw_tick + 1 < raw_tick || kept.waited <= waited {
            *kept = Reservation {
                waited,
                length_m: vehicle.footprint_m(idm) + LOOSENESS_M,
                raw_tick,
            };
        }
    }

    /// Makes the coming snapshot the present one.
    pub fn turn_page(&mut self) {
        std::mem::swap(&mut self.now, &mut self.coming);
        self.coming.entrances.fill(Entrance::EMPTY);
        self.coming.claimed.fill(TurnSet::default());
        self.raw_tick += 1;
        for claims in &mut self.claims {
            *claims = Claims {
                wanted: [claims.wanted[1], 0],
                insisted: [claims.insisted[1], TurnSet::default()],
                senior: [claims.senior[1], Default::default()],
            };
        }
    }
}

impl OccupancySnapshot {
    pub fn note_rear(&mut self, lane: LaneId, rear: Rear) {
        let entrance = &mut self.entrances[lane.index()];
        entrance.tail = entrance.tail.nearer(rear);
    }

    pub fn obstruct(&mut self, lane: LaneId, rear: Rear) {
        self.entrances[lane.index()].obstacle = Some(rear);
        self.note_rear(lane, rear);
    }

    /// Leaves it no room for anyone who has not yet claimed a way in.
    pub fn close(&mut self, lane: LaneId) {
        self.entrances[lane.index()].taken_m = f32::INFINITY;
    }

    pub fn is_obstructed(&self, lane: LaneId) -> bool {
        self.entrances[lane.index()].obstacle.is_some()
    }

    pub fn take_room(&mut self, lane: LaneId, vehicle: &Vehicle, idm: &Idm) {
        self.entrances[lane.index()].taken_m += vehicle.footprint_m(idm);
    }

    /// Takes the turn, the crossings that the vehicle has yet to clear, and room in the lane beyond.
    pub fn claim(
        &mut self,
        network: &Network,
        crosswalks: &mut Crosswalks,
        vehicle: &Vehicle,
        idm: &Idm,
    ) {
        /// By then its tail has passed the crossing on the way in.
        const OVER_CROSSING_M: f32 = 7.0;
        let lane = &network.lanes[vehicle.lane];
        let turn = &network.turns[vehicle.turn];
        self.claimed[lane.junction.index()].add(turn, vehicle);
        for passing in turn.crossings.iter().flatten().skip(usize::from(
            vehicle.rear_m() > lane.length_m + OVER_CROSSING_M,
        )) {
            crosswalks[passing.strip].vehicles |= vehicle.cells(passing);
        }
        let entrance = &mut self.entrances[vehicle.next.index()];
        let front_m = vehicle.front_m - vehicle.route_m;
        entrance.booked_m += vehicle.footprint_m(idm);
        if front_m > entrance.incoming[0] {
            entrance.incoming = [front_m, vehicle.speed];
        }
    }

    /// Counts a vehicle that is in its lane's queue.
    #[inline]
    pub fn note(
        &mut self,
        network: &Network,
        crosswalks: &mut Crosswalks,
        vehicle: &Vehicle,
        idm: &Idm,
    ) {
        let lane = &network.lanes[vehicle.lane];
        self.note_rear(vehicle.lane, vehicle.rear());
        if vehicle.passage == Passage::Claimed {
            self.claim(network, crosswalks, vehicle, idm);
        }
        if vehicle.passage != Passage::Claimed || vehicle.rear_m() < lane.length_m {
            self.take_room(vehicle.lane, vehicle, idm);
        }
        if let Course::Swerving(swerve) = vehicle.course {
            let oncoming = Rear::standing(lane.length_m - swerve.back_m - swerve.run_m - 1.0);
            self.obstruct(
                swerve.other,
                if lane.opposite.is_some() {
                    oncoming
                } else {
                    vehicle.rear()
                },
            );
        }
    }

    pub fn note_sleepers(&mut self, lane: LaneId, rear: Rear, length_m: f32) {
        self.note_rear(lane, rear);
        self.entrances[lane.index()].taken_m += length_m;
    }
}

impl Traffic {
    /// Whether a lane stands so full that a vehicle could not come into it.
    pub fn is_full(&self, network: &Network, lane: LaneId, vehicle: &Vehicle) -> bool {
        !self
            .occupancies
            .has_room(network, lane, vehicle, self.idm(vehicle))
    }

    /// Whether no vehicle is within a few metres of a lane's start, or has claimed a way in.
    pub fn is_mouth_clear(&self, lane: LaneId) -> bool {
        let entrance = &self.occupancies.now.entrances[lane.index()];
        entrance.booked_m == 0.0 && entrance.tail.along_m > LOOSENESS_M
    }

    /// Whether something could be put across a stretch of a lane without making anyone brake hard.
    pub(super) fn is_free(&self, lane: LaneId, [from_m, to_m]: [f32; 2]) -> bool {
        const EASY_BRAKING_MPS2: f32 = 2.0;
        let can_stop = |[front_m, speed]: [f32; 2]| {
            front_m + 1.5 + 0.5 * speed + square(speed) / (2.0 * EASY_BRAKING_MPS2) < from_m
        };
        let is_clear = |vehicle: &Vehicle| {
            vehicle.rear_m() > to_m || can_stop([vehicle.front_m, vehicle.speed])
        };
        !self.occupancies.now.is_obstructed(lane)
            && can_stop(self.occupancies.now.entrances[lane.index()].incoming)
            && self.queues[lane.index()].vehicles.iter().all(is_clear)
    }
}
