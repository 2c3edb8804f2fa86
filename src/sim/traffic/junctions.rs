//! Who may enter a junction.
//!
//! A driver claims a turn just before the last point for a comfortable stop, and holds it until
//! the tail is through. A claim needs a green light, clear crossings, no claim on a conflicting
//! turn, and room in the lane beyond; so bodies never meet, and nobody is stranded inside.

use super::{Passage, STOP_SHORT_M, Traffic, Vehicle};
use crate::base::math::square;
use crate::city::{LaneId, Network, TICKS_PER_SECOND, Turn, TurnId};
use crate::sim::crosswalks::Crosswalks;
use crate::sim::signals::{Aspect, aspect};

/// At amber a driver stops if that takes no more than this many times the comfortable deceleration.
const AMBER_BRAKING: f32 = 1.6;
/// A driver with priority makes others wait from this many seconds before claiming.
const NOTICE_S: f32 = 1.5;
/// Ticks of standing first in line after which a driver looks for another way, at this interval.
const RETHINK_TICKS: u16 = 4 * TICKS_PER_SECOND as u16;
/// Ticks after which a driver goes before everyone, so that no stream can starve a turn.
const INSIST_TICKS: u16 = 55 * TICKS_PER_SECOND as u16;

/// One junction's turns, a bit each.
#[derive(Clone, Copy, Default)]
struct Masks {
    claimed: u64,
    /// In the last tick, and so far in this one.
    wanted: [u64; 2],
    insisted: [u64; 2],
}

pub(super) struct Junctions {
    masks: Vec<Masks>,
    /// By turn.
    claims: Vec<u8>,
    /// By lane: centimetres promised to the vehicles on it and to those that have claimed a way in.
    promised_cm: Vec<u32>,
    standing_gap_m: f32,
}

impl Junctions {
    pub fn new(network: &Network, standing_gap_m: f32) -> Self {
        Self {
            masks: vec![Masks::default(); network.signals.len()],
            claims: vec![0; network.turns.len()],
            promised_cm: vec![0; network.lanes.len()],
            standing_gap_m,
        }
    }

    fn footprint_cm(&self, vehicle: &Vehicle) -> u32 {
        ((vehicle.length_m + self.standing_gap_m) * 100.0) as u32
    }

    pub fn is_empty(&self, lane: LaneId) -> bool {
        self.promised_cm[lane.index()] == 0
    }

    fn has_room(&self, network: &Network, lane: LaneId, vehicle: &Vehicle) -> bool {
        let needed_m = (self.promised_cm[lane.index()] + self.footprint_cm(vehicle)) as f32 / 100.0;
        // The first in a queue needs no gap ahead, only a margin for stopping short.
        self.is_empty(lane) || needed_m - self.standing_gap_m + 3.0 * STOP_SHORT_M <= network.lanes[lane].length_m
    }

    pub fn enter_lane(&mut self, lane: LaneId, vehicle: &Vehicle) {
        self.promised_cm[lane.index()] += self.footprint_cm(vehicle);
    }

    pub fn leave_lane(&mut self, lane: LaneId, vehicle: &Vehicle) {
        self.promised_cm[lane.index()] -= self.footprint_cm(vehicle);
    }

    /// Whether the crossings and the lane beyond would let a vehicle through.
    fn is_open(&self, network: &Network, crosswalks: &Crosswalks, turn: &Turn, vehicle: &Vehicle) -> bool {
        turn.crossings.iter().flatten().all(|&crossing| crosswalks[crossing].people == 0)
            && self.has_room(network, turn.to, vehicle)
    }

    /// A claim also books room in the lane beyond.
    fn claim(&mut self, network: &Network, crosswalks: &mut Crosswalks, vehicle: &Vehicle) {
        let turn = &network.turns[vehicle.turn];
        self.claims[vehicle.turn.index()] += 1;
        self.masks[network.lanes[vehicle.lane].junction.index()].claimed |= turn.bit;
        turn.crossings.iter().flatten().for_each(|&crossing| crosswalks[crossing].vehicles += 1);
        self.enter_lane(turn.to, vehicle);
    }

    fn release(&mut self, network: &Network, crosswalks: &mut Crosswalks, vehicle: &Vehicle) {
        let turn = &network.turns[vehicle.turn];
        self.claims[vehicle.turn.index()] -= 1;
        if self.claims[vehicle.turn.index()] == 0 {
            self.masks[network.lanes[vehicle.lane].junction.index()].claimed &= !turn.bit;
        }
        turn.crossings.iter().flatten().for_each(|&crossing| crosswalks[crossing].vehicles -= 1);
    }

    /// The vehicle's tail has left the turn.
    pub fn finish(&mut self, network: &Network, crosswalks: &mut Crosswalks, vehicle: &Vehicle) {
        self.release(network, crosswalks, vehicle);
        self.leave_lane(vehicle.lane, vehicle);
    }

    /// The vehicle will stop at the line after all.
    fn withdraw(&mut self, network: &Network, crosswalks: &mut Crosswalks, vehicle: &Vehicle) {
        self.release(network, crosswalks, vehicle);
        self.leave_lane(network.turns[vehicle.turn].to, vehicle);
    }
}

impl Traffic {
    pub(super) fn negotiate(&mut self, network: &Network, crosswalks: &mut Crosswalks, beat: u64) {
        for masks in &mut self.junctions.masks {
            (masks.wanted, masks.insisted) = ([masks.wanted[1], 0], [masks.insisted[1], 0]);
        }
        let mut first = 0;
        while let Some(head) = self.vehicles.get(first) {
            let queue = self.lane_range(head.lane);
            first = queue.end;
            let lane = &network.lanes[head.lane];
            let green = aspect(network, lane.junction, lane.phase, beat) == Aspect::Green;
            // Claims are made in the queue's order, so none is held by a vehicle that is stuck behind.
            let mut way_is_clear = true;
            for index in queue {
                let mut vehicle = self.vehicles[index];
                let to_line_m = lane.length_m - vehicle.front_m;
                let can_stop = square(vehicle.speed) < 2.0 * AMBER_BRAKING * self.idm.braking * (to_line_m - 0.1);
                if vehicle.passage == Passage::Claimed && (!way_is_clear || !green && can_stop) {
                    self.junctions.withdraw(network, crosswalks, &vehicle);
                    vehicle.passage = Passage::Held;
                }
                if vehicle.passage != Passage::Claimed {
                    let slack_m = to_line_m - (self.idm.braking_distance(vehicle.speed) + 0.4 * vehicle.speed + 3.0);
                    vehicle.passage = if way_is_clear {
                        self.approach(network, crosswalks, &mut vehicle, green, slack_m, beat)
                    } else if slack_m < 0.0 || !green {
                        Passage::Held
                    } else {
                        Passage::Approaching
                    };
                    way_is_clear = vehicle.passage == Passage::Claimed;
                }
                self.vehicles[index] = vehicle;
            }
        }
    }

    /// Decides for the first vehicle without a claim, which is `slack_m` short of having to decide.
    fn approach(
        &mut self,
        network: &Network,
        crosswalks: &mut Crosswalks,
        vehicle: &mut Vehicle,
        green: bool,
        slack_m: f32,
        beat: u64,
    ) -> Passage {
        if vehicle.speed < 0.1 && slack_m < 0.0 {
            vehicle.waited = vehicle.waited.saturating_add(1);
        }
        if !green {
            return Passage::Held;
        }
        let junctions = &mut self.junctions;
        let is_open =
            |turn: TurnId, vehicle: &Vehicle| junctions.is_open(network, crosswalks, &network.turns[turn], vehicle);
        let is_due =
            vehicle.waited >= RETHINK_TICKS && (beat + u64::from(vehicle.id.0)).is_multiple_of(RETHINK_TICKS.into());
        if is_due && !is_open(vehicle.turn, vehicle) {
            vehicle.choose_turn(network, &self.turning, beat, is_open);
        }

        let turn = &network.turns[vehicle.turn];
        let insists = vehicle.waited > INSIST_TICKS;
        if insists && junctions.has_room(network, turn.to, vehicle) {
            turn.crossings.iter().flatten().for_each(|&crossing| crosswalks[crossing].yielded_until = beat + 1);
        }
        if !junctions.is_open(network, crosswalks, turn, vehicle) {
            return Passage::Held;
        }
        let masks = &mut junctions.masks[network.lanes[vehicle.lane].junction.index()];
        masks.wanted[1] |= if slack_m < NOTICE_S * vehicle.speed { turn.bit } else { 0 };
        masks.insisted[1] |= if insists { turn.bit } else { 0 };
        let rivals = if insists {
            0
        } else {
            (masks.wanted[0] | masks.wanted[1]) & turn.yields_to | masks.insisted[0] & turn.conflicts
        };
        if rivals | masks.claimed & turn.conflicts != 0 {
            Passage::Held
        } else if slack_m < 0.0 {
            junctions.claim(network, crosswalks, vehicle);
            Passage::Claimed
        } else {
            Passage::Approaching
        }
    }
}
