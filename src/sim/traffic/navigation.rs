//! Which turn a driver takes, and the measured times that routes follow.

use super::queue::Queue;
use super::routes::{Routes, Scratch, turn_seconds};
use super::vehicle::Errand;
use super::{FIRM_BRAKING_MPS2, STOP_SHORT_M, Surroundings, Vehicle};
use crate::base::random::{Seed, Stream, hashed_unit};
use crate::city::{Bend, BerthId, Lane, LaneId, Network, TICKS_PER_SECOND, TurnId, VehicleKind};
use crate::sim::TICK_S;

/// How much likelier a driver with no goal is to go straight on than to take one turning lane.
const STRAIGHT_ODDS: f32 = 9.0;
/// Each driver misjudges each turn by up to this, which spreads traffic over equal routes.
const WHIM_S: f32 = 5.0;
/// What a way counts as if it is beyond the table in use.
const OFF_TABLE_S: f32 = 1e4;
/// Each lane is looked at, and each table renewed, once in so many ticks.
const SAMPLING_TICKS: usize = 4 * TICKS_PER_SECOND as usize;
const RENEWAL_TICKS: u64 = 90 * TICKS_PER_SECOND as u64;
/// The weight of a new look in a lane's time, which so remembers about a minute.
const SAMPLE_WEIGHT: f32 = 0.07;
/// A lane takes as long as its first vehicle has been in it, and at least this for each that stands in it.
const PER_STANDING_S: f32 = 2.5;
/// A full lane holds up those behind it too, and counts for this many times more.
const FULL_FACTOR: f32 = 1.5;

pub(super) struct Navigation {
    /// For short and for long vehicles.
    pub routes: [Routes; 2],
    lane_seconds: Vec<f32>,
    scratch: Scratch,
    wandering: Stream,
}

fn free_seconds(lane: &Lane) -> f32 {
    lane.length_m / lane.speed_limit_mps + if lane.is_side_street { 8.0 } else { 2.0 }
}

impl Navigation {
    pub fn new(network: &Network, seed: Seed) -> Self {
        let lane_seconds: Vec<f32> = network.lanes.iter().map(free_seconds).collect();
        Self {
            routes: [VehicleKind::Saloon, VehicleKind::Bus].map(|kind| Routes::new(network, kind, &lane_seconds)),
            lane_seconds,
            scratch: Scratch::new(network.lanes.len()),
            wandering: seed.stream("turning"),
        }
    }

    pub fn refresh(&mut self, around: &Surroundings, queues: &[Queue]) {
        for index in (around.beat as usize % SAMPLING_TICKS..queues.len()).step_by(SAMPLING_TICKS) {
            let (lane, vehicles) = (&around.network.lanes[index], &queues[index].vehicles);
            let standing = vehicles.iter().filter(|vehicle| vehicle.speed < 1.0).count() as f32;
            let fill = (standing * 6.6 / lane.length_m).min(1.0);
            let longest_s = vehicles
                .first()
                .map_or(0.0, |head| f32::from((around.beat as u16).wrapping_sub(head.entered)) * TICK_S);
            let seconds =
                (free_seconds(lane) + PER_STANDING_S * standing).max(longest_s) * (1.0 + FULL_FACTOR * fill * fill);
            self.lane_seconds[index] += SAMPLE_WEIGHT * (seconds - self.lane_seconds[index]);
        }
        for routes in &mut self.routes {
            routes.renew(around.beat, RENEWAL_TICKS, &self.lane_seconds, &mut self.scratch);
        }
    }

    /// Roughly: from afar, it is the time to an anchor near the goal.
    pub fn seconds_to(&self, goal: BerthId, vehicle: &Vehicle) -> f32 {
        self.routes[vehicle.size_class()]
            .towards(goal)
            .find_map(|table| table.seconds_from(vehicle.lane))
            .unwrap_or(OFF_TABLE_S)
    }

    pub fn way_ahead(&self, network: &Network, mut vehicle: Vehicle) -> Vec<LaneId> {
        let Some(goal) = vehicle.goal.map(|goal| network.kerb_lane(network.berths[goal].lane)) else {
            return Vec::new();
        };
        let mut way: Vec<LaneId> = Vec::new();
        // Tables of different ages can lead round a block, which ends the way.
        while network.kerb_lane(vehicle.lane) != goal && !way.contains(&vehicle.next) {
            way.push(vehicle.next);
            (vehicle.lane, vehicle.gains_s) = (vehicle.next, [0.0; 2]);
            self.choose_turn(network, &mut vehicle, 0, |_| true);
            let side = usize::from(vehicle.gains_s[1] > vehicle.gains_s[0]);
            while let Some(beside) = network.lanes[vehicle.lane].beside[side].filter(|_| vehicle.gains_s[side] > 0.0) {
                (vehicle.lane, vehicle.gains_s) = (beside, [0.0; 2]);
                self.choose_turn(network, &mut vehicle, 0, |_| true);
            }
        }
        way
    }

    /// Picks the best of the lane's turns that `allowed` accepts; keeps the present one if there is none.
    pub fn choose_turn(&self, network: &Network, vehicle: &mut Vehicle, beat: u64, allowed: impl Fn(TurnId) -> bool) {
        let (is_long, driver) = (vehicle.body.kind.is_long(), vehicle.id.0);
        let turns = |lane: LaneId| {
            network.lanes[lane].turn_ids().filter(move |&turn| !is_long || network.turns[turn].takes_long)
        };
        let mut tables = vehicle.goal.into_iter().flat_map(|goal| self.routes[usize::from(is_long)].towards(goal));
        let table =
            tables.find(|table| turns(vehicle.lane).any(|turn| table.seconds_from(network.turns[turn].to).is_some()));
        let options = turns(vehicle.lane).filter(|&turn| allowed(turn));
        let chosen = if let Some(table) = table {
            let seconds = |turn: TurnId| {
                turn_seconds(&network.turns[turn]) + table.seconds_from(network.turns[turn].to).unwrap_or(OFF_TABLE_S)
            };
            let best_of = |lane: LaneId| turns(lane).map(seconds).fold(OFF_TABLE_S, f32::min);
            let own_s = best_of(vehicle.lane);
            vehicle.gains_s = [0, 1].map(|side| {
                let lanes = std::iter::successors(network.lanes[vehicle.lane].beside[side], |&lane| {
                    network.lanes[lane].beside[side]
                });
                // Small differences are only the queues of a minute ago.
                let gain_s = own_s - lanes.map(best_of).fold(OFF_TABLE_S, f32::min);
                gain_s - gain_s.clamp(-3.0, 3.0)
            });
            options
                .map(|turn| (turn, seconds(turn) + WHIM_S * hashed_unit(driver, turn.0)))
                .min_by(|a, b| a.1.total_cmp(&b.1))
                .map(|best| best.0)
        } else {
            let odds = |turn: TurnId| if network.turns[turn].bend == Bend::Straight { STRAIGHT_ODDS } else { 1.0 };
            let options: Vec<(TurnId, f32)> = options.map(|turn| (turn, odds(turn))).collect();
            self.wandering.dice_at(driver.into(), beat).weighted(options.into_iter())
        };
        if let Some(turn) = chosen {
            vehicle.take_turn(network, turn);
        }
    }
}

impl Vehicle {
    /// It will come out of the turn slowly enough for the first place at which it may have to stop.
    pub(super) fn take_turn(&mut self, network: &Network, id: TurnId) {
        let turn = &network.turns[id];
        let halt_m = match self.errand_in(network, turn.to, false) {
            Errand::BusStop(halt_m) | Errand::Berth(halt_m) => halt_m,
            Errand::None => network.lanes[turn.to].length_m - STOP_SHORT_M,
        };
        let run_out_m = (halt_m - self.body.length_m - 1.5).max(0.7);
        (self.turn, self.next, self.route_m) = (id, turn.to, network.lanes[self.lane].length_m + turn.length_m);
        self.turn_speed = turn.speed_limit_mps.min((2.0 * FIRM_BRAKING_MPS2 * run_out_m).sqrt());
    }
}
