//! Which turn a driver takes, and the measured times that routes follow.

use super::queue::Queue;
use super::routes::{Routes, Scratch, Table, Timings, turn_seconds};
use super::vehicle::LaneTask;
use super::{FIRM_BRAKING_MPS2, STOP_SHORT_M, TrafficContext, Vehicle};
use crate::base::random::{Seed, Stream, hashed_unit};
use crate::city::{Bend, BerthId, Lane, LaneId, Network, TICKS_PER_SECOND, TurnId, VehicleKind};
use crate::sim::TICK_S;
use serde::Serialize;
use std::collections::BTreeMap;

/// How much likelier a driver with no goal is to go straight on than to take one turning lane.
const STRAIGHT_ODDS: f32 = 9.0;
/// Each driver misjudges each turn by up to this, which spreads traffic over equal routes.
const WHIM_S: f32 = 5.0;
/// What a way counts as if it is beyond the table in use.
const OFF_TABLE_S: f32 = 1e4;
/// Each lane is looked at, and each table renewed, once in so many ticks.
const SAMPLING_TICKS: usize = 4 * TICKS_PER_SECOND as usize;
const RENEWAL_TICKS: u64 = 90 * TICKS_PER_SECOND as u64;
/// Tables take up the lanes' times this often, and after a closure all are renewed within as long.
const TIMING_TICKS: u64 = 10 * TICKS_PER_SECOND as u64;
/// What a lane that is shut counts as. It is not left out, since a table may lead to it or out of it.
const SHUT_S: f32 = 1500.0;
/// The weight of a new look in a lane's time, which so remembers about a minute.
const SAMPLE_WEIGHT: f32 = 0.07;
/// A lane takes as long as its first vehicle has been in it, and at least this for each that stands in it.
const PER_STANDING_S: f32 = 2.5;
/// A full lane holds up those behind it too, and counts for this many times more.
const FULL_FACTOR: f32 = 1.5;

pub(super) struct Navigation {
    /// For short and for long vehicles.
    pub routes: [Routes; 2],
    free_seconds: Vec<f32>,
    lane_seconds: Vec<f32>,
    hurried_until: u64,
    /// By lane, for short and for long vehicles; empty while no road is closed.
    shut: Vec<[bool; 2]>,
    /// To the lanes that crews have been called to.
    callouts: BTreeMap<LaneId, Table>,
    scratch: Scratch,
    wandering: Stream,
}

/// What drivers have learnt of the traffic.
#[derive(Clone, Serialize)]
pub struct Knowledge {
    pub lane_seconds: Vec<f32>,
    pub timings: [Timings; 2],
    pub hurried_until: u64,
}

fn turns_for(network: &Network, lane: LaneId, kind: VehicleKind) -> impl Iterator<Item = TurnId> {
    network.lanes[lane]
        .turn_ids()
        .filter(move |&turn| !kind.is_long() || network.turns[turn].takes_long)
}

fn free_seconds(lane: &Lane) -> f32 {
    lane.length_m / lane.speed_limit_mps + if lane.is_side_street { 8.0 } else { 2.0 }
}

impl Knowledge {
    pub fn of_empty_roads(network: &Network) -> Self {
        let lane_seconds: Vec<f32> = network.lanes.iter().map(free_seconds).collect();
        Self {
            timings: [(); 2].map(|()| Timings::of(lane_seconds.clone())),
            lane_seconds,
            hurried_until: 0,
        }
    }
}

impl Navigation {
    pub fn new(network: &Network, seed: Seed, knowledge: Knowledge, shut: Vec<[bool; 2]>) -> Self {
        let Knowledge {
            lane_seconds,
            timings: [short, long],
            hurried_until,
        } = knowledge;
        Self {
            routes: [
                Routes::new(network, VehicleKind::Saloon, short),
                Routes::new(network, VehicleKind::Bus, long),
            ],
            free_seconds: network.lanes.iter().map(free_seconds).collect(),
            lane_seconds,
            hurried_until,
            shut,
            callouts: BTreeMap::new(),
            scratch: Scratch::new(network.lanes.len()),
            wandering: seed.stream("turning"),
        }
    }

    pub fn knowledge(&self) -> Knowledge {
        let timings = self.routes.each_ref().map(|routes| routes.timings.clone());
        Knowledge {
            lane_seconds: self.lane_seconds.clone(),
            timings,
            hurried_until: self.hurried_until,
        }
    }

    pub fn shut(&mut self, lanes: Vec<[bool; 2]>, raw_tick: u64) {
        self.shut = lanes;
        self.hurried_until = raw_tick + TIMING_TICKS;
        self.take_timings();
        std::mem::take(&mut self.callouts)
            .into_keys()
            .for_each(|lane| self.call_out(lane));
    }

    /// A crew keeps to open roads where it can, and reckons on no traffic.
    pub fn call_out(&mut self, lane: LaneId) {
        let seconds = self.with_closures(&self.free_seconds, 0);
        self.callouts.insert(
            lane,
            self.routes[0].table_to(lane, &seconds, &mut self.scratch),
        );
    }

    pub fn forget_callouts(&mut self) {
        self.callouts.clear();
    }

    fn with_closures(&self, lane_seconds: &[f32], size: usize) -> Vec<f32> {
        let mut seconds = lane_seconds.to_vec();
        seconds
            .iter_mut()
            .zip(&self.shut)
            .for_each(|(seconds, shut)| *seconds += SHUT_S * f32::from(shut[size]));
        seconds
    }

    fn take_timings(&mut self) {
        for size in 0..2 {
            let seconds = self.with_closures(&self.lane_seconds, size);
            self.routes[size].retime(seconds);
        }
    }

    /// A crew is let through the barriers.
    pub fn is_shut(&self, lane: LaneId, vehicle: &Vehicle) -> bool {
        self.shut
            .get(lane.index())
            .is_some_and(|shut| shut[vehicle.size_class()] && vehicle.callout.is_none())
    }

    /// Whether its turn leads into a lane that is shut, and another does not.
    pub fn is_barred(&self, network: &Network, vehicle: &Vehicle) -> bool {
        self.is_shut(vehicle.next, vehicle) && self.has_open_turn(network, vehicle)
    }

    fn has_open_turn(&self, network: &Network, vehicle: &Vehicle) -> bool {
        turns_for(network, vehicle.lane, vehicle.body.kind)
            .any(|turn| !self.is_shut(network.turns[turn].to, vehicle))
    }

    /// Whether closures lie between a vehicle and its goal.
    pub fn is_cut_off(&self, network: &Network, vehicle: &Vehicle) -> bool {
        vehicle
            .goal
            .filter(|_| !self.shut.is_empty())
            .is_some_and(|goal| {
                self.is_shut(network.berths[goal].lane, vehicle)
                    || self.seconds_to(goal, vehicle) >= SHUT_S
            })
    }

    pub fn refresh(&mut self, around: &TrafficContext, queues: &[Queue]) {
        for index in
            (around.raw_tick as usize % SAMPLING_TICKS..queues.len()).step_by(SAMPLING_TICKS)
        {
            let lane = &around.network.lanes[index];
            let vehicles = &queues[index].vehicles;
            let standing = vehicles
                .iter()
                .filter(|vehicle| vehicle.speed < 1.0)
                .count() as f32;
            let fill = (standing * 6.6 / lane.length_m).min(1.0);
            let longest_s = vehicles.first().map_or(0.0, |head| {
                f32::from((around.raw_tick as u16).wrapping_sub(head.entered)) * TICK_S
            });
            let seconds = (self.free_seconds[index] + PER_STANDING_S * standing).max(longest_s)
                * (1.0 + FULL_FACTOR * fill * fill);
            self.lane_seconds[index] += SAMPLE_WEIGHT * (seconds - self.lane_seconds[index]);
        }
        if around.raw_tick.is_multiple_of(TIMING_TICKS) {
            self.take_timings();
        }
        let period = if around.raw_tick <= self.hurried_until {
            TIMING_TICKS
        } else {
            RENEWAL_TICKS
        };
        self.routes
            .iter_mut()
            .for_each(|routes| routes.renew(around.raw_tick, period, &mut self.scratch));
    }

    /// Roughly: from afar, it is the time to an anchor near the goal.
    pub fn seconds_to(&self, goal: BerthId, vehicle: &Vehicle) -> f32 {
        self.routes[vehicle.size_class()]
            .towards(goal)
            .find_map(|table| table.seconds_from(vehicle.lane))
            .unwrap_or(OFF_TABLE_S)
    }

    pub fn way_ahead(&self, network: &Network, mut vehicle: Vehicle) -> Vec<LaneId> {
        let Some(goal) = vehicle
            .goal
            .map(|goal| network.kerb_lane(network.berths[goal].lane))
        else {
            return Vec::new();
        };
        let mut way: Vec<LaneId> = Vec::new();
        // Tables of different ages can lead round a block, which ends the way.
        while network.kerb_lane(vehicle.lane) != goal && !way.contains(&vehicle.next) {
            way.push(vehicle.next);
            vehicle.lane = vehicle.next;
            vehicle.gains_s = [0.0; 2];
            self.choose_turn(network, &mut vehicle, 0, |_| true);
            let side = usize::from(vehicle.gains_s[1] > vehicle.gains_s[0]);
            while let Some(beside) =
                network.lanes[vehicle.lane].beside[side].filter(|_| vehicle.gains_s[side] > 0.0)
            {
                vehicle.lane = beside;
                vehicle.gains_s = [0.0; 2];
                self.choose_turn(network, &mut vehicle, 0, |_| true);
            }
        }
        way
    }

    /// Picks the best of the lane's open turns that `allowed` accepts; keeps the present one if there is none.
    pub fn choose_turn(
        &self,
        network: &Network,
        vehicle: &mut Vehicle,
        raw_tick: u64,
        allowed: impl Fn(TurnId) -> bool,
    ) {
        let kind = vehicle.body.kind;
        let driver = vehicle.id.0;
        let turns = |lane: LaneId| turns_for(network, lane, kind);
        let to_goal = vehicle
            .goal
            .into_iter()
            .flat_map(|goal| self.routes[usize::from(kind.is_long())].towards(goal));
        let mut tables = vehicle
            .callout
            .and_then(|lane| self.callouts.get(&lane))
            .into_iter()
            .chain(to_goal);
        let table = tables.find(|table| {
            turns(vehicle.lane).any(|turn| table.seconds_from(network.turns[turn].to).is_some())
        });
        // Whoever was in a lane with no other way out when it was shut is let through.
        let own = *vehicle;
        let is_free = self.shut.is_empty() || !self.has_open_turn(network, vehicle);
        let is_open = |turn: TurnId| is_free || !self.is_shut(network.turns[turn].to, &own);
        let options = turns(vehicle.lane).filter(|&turn| is_open(turn) && allowed(turn));
        let chosen = if let Some(table) = table {
            let seconds = |turn: TurnId| {
                turn_seconds(&network.turns[turn])
                    + table
                        .seconds_from(network.turns[turn].to)
                        .unwrap_or(OFF_TABLE_S)
            };
            let best_of = |lane: LaneId| turns(lane).map(seconds).fold(OFF_TABLE_S, f32::min);
            let own_s = best_of(vehicle.lane);
            vehicle.gains_s = [0, 1].map(|side| {
                let lanes =
                    std::iter::successors(network.lanes[vehicle.lane].beside[side], |&lane| {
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
            let odds = |turn: TurnId| {
                if network.turns[turn].bend == Bend::Straight {
                    STRAIGHT_ODDS
                } else {
                    1.0
                }
            };
            let options: Vec<(TurnId, f32)> = options.map(|turn| (turn, odds(turn))).collect();
            self.wandering
                .rng_at(driver.into(), raw_tick)
                .weighted(options.into_iter())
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
        let halt_m = match self.lane_task_in(network, turn.to, false) {
            LaneTask::Halt(halt_m) | LaneTask::Berth(halt_m) => halt_m,
            LaneTask::None => network.lanes[turn.to].length_m - STOP_SHORT_M,
        };
        let run_out_m = (halt_m - self.body.length_m - 1.5).max(0.7);
        self.turn = id;
        self.next = turn.to;
        self.route_m = network.lanes[self.lane].length_m + turn.length_m;
        self.turn_speed = turn
            .speed_limit_mps
            .min((2.0 * FIRM_BRAKING_MPS2 * run_out_m).sqrt());
    }
}
