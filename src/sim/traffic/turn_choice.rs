//! Route choice: which turn a driver takes at the end of a lane, and which lane would be better.

use super::navigation::{Navigation, OFF_TABLE_S};
use super::route_search::turn_cost_s;
use super::routes::RouteTable;
use super::{FIRM_BRAKING_MPS2, STOP_LINE_MARGIN_M, Vehicle};
use crate::base::random::hashed_fraction;
use crate::city::{BySide, LaneId, LaneSide, Network, TurnDirection, TurnId, VehicleKind};

/// How much likelier a driver with no destination is to go straight on than to take one turning
/// lane.
const STRAIGHT_ODDS: f32 = 9.0;
/// Each driver misjudges each turn by up to this, which spreads traffic over equal routes.
const PERCEPTION_ERROR_S: f32 = 5.0;
/// So much of a difference between lanes is ignored, since it is only the queues of a minute ago.
const LANE_GAIN_DEAD_BAND_S: f32 = 3.0;

/// The turns out of a lane that a kind of vehicle can sweep.
fn usable_turns(
    network: &Network,
    lane: LaneId,
    kind: VehicleKind,
) -> impl Iterator<Item = TurnId> + Clone {
    network.lanes[lane]
        .turn_ids()
        .filter(move |&turn| !kind.is_long() || network.turns[turn].admits_long_vehicles)
}

impl RouteTable {
    /// The time from a stop line, through a turn, to the table's target.
    fn seconds_via(&self, network: &Network, turn: TurnId, kind: VehicleKind) -> f32 {
        let turn = &network.turns[turn];
        turn_cost_s(network, turn, kind.is_long())
            + self.seconds_from(turn.to).unwrap_or(OFF_TABLE_S)
    }

    /// The time from a lane's stop line to the table's target, by the best turn.
    fn seconds_via_best_turn(&self, network: &Network, lane: LaneId, kind: VehicleKind) -> f32 {
        usable_turns(network, lane, kind)
            .map(|turn| self.seconds_via(network, turn, kind))
            .fold(OFF_TABLE_S, f32::min)
    }

    /// The seconds that a vehicle would gain from the best lane to its right, and to its left.
    fn lane_gains_s(&self, network: &Network, vehicle: &Vehicle) -> BySide<f32> {
        let seconds_from =
            |lane: LaneId| self.seconds_via_best_turn(network, lane, vehicle.body.kind);
        let own_lane_s = seconds_from(vehicle.lane);
        let gain_towards = |side: LaneSide| {
            let beside = |&lane: &LaneId| network.lanes[lane].neighbours[side];
            let lanes_on_side = std::iter::successors(beside(&vehicle.lane), beside);
            let gain_s = own_lane_s - lanes_on_side.map(seconds_from).fold(OFF_TABLE_S, f32::min);
            gain_s - gain_s.clamp(-LANE_GAIN_DEAD_BAND_S, LANE_GAIN_DEAD_BAND_S)
        };
        BySide {
            right: gain_towards(LaneSide::Right),
            left: gain_towards(LaneSide::Left),
        }
    }

    /// The turn that looks quickest to a driver, whose error on each turn is always the same.
    fn quickest_turn(
        &self,
        network: &Network,
        vehicle: &Vehicle,
        options: impl Iterator<Item = TurnId>,
    ) -> Option<TurnId> {
        let perceived_s = |turn: TurnId| {
            self.seconds_via(network, turn, vehicle.body.kind)
                + PERCEPTION_ERROR_S * hashed_fraction(vehicle.id.0, turn.0)
        };
        let (turn, _) = options
            .map(|turn| (turn, perceived_s(turn)))
            .min_by(|(_, one), (_, other)| one.total_cmp(other))?;
        Some(turn)
    }
}

impl Navigation {
    /// Whether a vehicle's turn leads into a lane that is shut, and another turn does not.
    pub fn should_avoid_next_lane(&self, network: &Network, vehicle: &Vehicle) -> bool {
        self.is_shut(vehicle.next_lane, vehicle) && self.has_open_turn(network, vehicle)
    }

    /// Whether a driver has come to the edge of the car-free streets in which their goal lies.
    pub fn has_come_to_car_ban(&self, network: &Network, vehicle: &Vehicle) -> bool {
        let is_banned = |lane: LaneId| self.street_rules.keeps_out(lane, vehicle);
        vehicle
            .destination
            .is_some_and(|berth| is_banned(network.berths[berth].lane))
            && usable_turns(network, vehicle.lane, vehicle.body.kind)
                .any(|turn| is_banned(network.turns[turn].to))
    }

    /// Whether any turn that a vehicle could take leads into a lane that is not shut to it.
    fn has_open_turn(&self, network: &Network, vehicle: &Vehicle) -> bool {
        usable_turns(network, vehicle.lane, vehicle.body.kind)
            .any(|turn| !self.is_shut(network.turns[turn].to, vehicle))
    }

    /// Gives a vehicle the best of its lane's open turns, and updates its gains from other lanes.
    pub fn choose_turn(&self, network: &Network, vehicle: &mut Vehicle, raw_tick: u64) {
        self.choose_turn_among(network, vehicle, raw_tick, |_| true);
    }

    /// Gives a vehicle the best of the open turns that `is_allowed` accepts, and updates its gains
    /// from other lanes. It keeps its present turn if none is accepted.
    pub fn choose_turn_among(
        &self,
        network: &Network,
        vehicle: &mut Vehicle,
        raw_tick: u64,
        is_allowed: impl Fn(TurnId) -> bool,
    ) {
        let driver = *vehicle;
        // Whoever was in a lane with no other way out when it was shut is let through.
        let ignores_closures = !self.is_any_lane_shut() || !self.has_open_turn(network, &driver);
        let is_open =
            |turn: TurnId| ignores_closures || !self.is_shut(network.turns[turn].to, &driver);
        let options = usable_turns(network, driver.lane, driver.body.kind)
            .filter(|&turn| is_open(turn) && is_allowed(turn));
        let is_lawful =
            |turn: TurnId| !self.street_rules.keeps_out(network.turns[turn].to, &driver);
        let has_lawful_turn = options.clone().any(is_lawful);
        let options = options.filter(|&turn| is_lawful(turn) || !has_lawful_turn);
        if let Some(next_lane) = self.next_on_itinerary(&driver)
            && let Some(turn) = options
                .clone()
                .find(|&turn| network.turns[turn].to == next_lane)
        {
            vehicle.lane_gains_s = BySide::default();
            vehicle.set_turn(network, turn);
            return;
        }
        let chosen = match self.guiding_table(network, &driver) {
            Some(table) => {
                vehicle.lane_gains_s = table.lane_gains_s(network, &driver);
                table.quickest_turn(network, &driver, options)
            }
            None => self.random_turn(network, &driver, raw_tick, options),
        };
        if let Some(turn) = chosen {
            vehicle.set_turn(network, turn);
        }
    }

    /// The best of a vehicle's tables that covers a lane which it could turn into.
    fn guiding_table(&self, network: &Network, vehicle: &Vehicle) -> Option<&RouteTable> {
        self.tables_for(vehicle).find(|table| {
            usable_turns(network, vehicle.lane, vehicle.body.kind)
                .any(|turn| table.seconds_from(network.turns[turn].to).is_some())
        })
    }

    /// Draws one of `options`, most likely one that goes straight on.
    fn random_turn(
        &self,
        network: &Network,
        vehicle: &Vehicle,
        raw_tick: u64,
        options: impl Iterator<Item = TurnId>,
    ) -> Option<TurnId> {
        let odds = |turn: TurnId| {
            if network.turns[turn].direction == TurnDirection::Straight {
                STRAIGHT_ODDS
            } else {
                1.0
            }
        };
        let weighted: Vec<(TurnId, f32)> = options.map(|turn| (turn, odds(turn))).collect();
        let mut rng = self.random_turns.rng_at(vehicle.id.0.into(), raw_tick);
        rng.pick_weighted(weighted.into_iter())
    }

    /// The lanes that a vehicle would turn into on its way to its destination, by the present
    /// tables.
    pub fn predicted_route(&self, network: &Network, mut vehicle: Vehicle) -> Vec<LaneId> {
        let Some(destination) = vehicle.destination else {
            return Vec::new();
        };
        let last_lane = network.kerb_lane(network.berths[destination].lane);
        let move_into = |vehicle: &mut Vehicle, lane: LaneId| {
            vehicle.lane = lane;
            vehicle.lane_gains_s = BySide::default();
            self.choose_turn(network, vehicle, 0);
        };
        let mut route: Vec<LaneId> = Vec::new();
        // Tables of different ages can lead round a block, which ends the route.
        while network.kerb_lane(vehicle.lane) != last_lane && !route.contains(&vehicle.next_lane) {
            let next_lane = vehicle.next_lane;
            route.push(next_lane);
            move_into(&mut vehicle, next_lane);
            let side = if vehicle.lane_gains_s.left > vehicle.lane_gains_s.right {
                LaneSide::Left
            } else {
                LaneSide::Right
            };
            while vehicle.lane_gains_s[side] > 0.0
                && let Some(beside) = network.lanes[vehicle.lane].neighbours[side]
            {
                move_into(&mut vehicle, beside);
            }
        }
        route
    }
}

impl Vehicle {
    /// Sets its turn, its next lane and its turning speed. It will come out of the turn slowly
    /// enough for the first place at which it may have to stop.
    pub(super) fn set_turn(&mut self, network: &Network, turn_id: TurnId) {
        const MARGIN_M: f32 = 1.5;
        const MIN_BRAKING_ROOM_M: f32 = 0.7;
        let turn = &network.turns[turn_id];
        let at_next_line_m = network.lanes[turn.to].length_m - STOP_LINE_MARGIN_M;
        let first_stop_m = self
            .lane_task_in(network, turn.to)
            .stop_m()
            .unwrap_or(at_next_line_m);
        let braking_room_m = (first_stop_m - self.body.length_m - MARGIN_M).max(MIN_BRAKING_ROOM_M);
        let stoppable_mps = (2.0 * FIRM_BRAKING_MPS2 * braking_room_m).sqrt();
        self.turn = turn_id;
        self.next_lane = turn.to;
        self.next_lane_start_m = network.lanes[self.lane].length_m + turn.length_m;
        self.turn_speed_mps = turn.speed_limit_mps.min(stoppable_mps);
    }
}
