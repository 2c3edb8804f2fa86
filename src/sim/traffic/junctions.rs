//! Who may enter a junction.
//!
//! A driver claims a turn just before the *decision point*, the last point for a comfortable stop,
//! and holds it until the tail is through. A claim needs a green light, clear crossings, no claim
//! on a conflicting turn, and room in the lane beyond; so bodies never meet, and nobody is stranded
//! inside. Without signals the same claims are made, in the order that the lane's entry rule gives.

use super::following::MAX_AMBER_BRAKING_MPS2;
use super::idm::Idm;
use super::navigation::Navigation;
use super::occupancies::Occupancies;
use super::player::Blockage;
use super::queue::LaneQueue;
use super::roundabouts::Roundabouts;
use super::turn_claims::TurnRequests;
use super::vehicle::{LaneTask, Manoeuvre, RightOfWay};
use super::{Traffic, TrafficContext, Vehicle};
use crate::base::math::square;
use crate::city::{EntryRule, Lane, LaneId, TICKS_PER_SECOND, Turn, TurnId};
use crate::sim::stagger::StaggeredInterval;
use crate::sim::street_control::crosswalks::Crosswalks;
use crate::sim::street_control::signals::Aspect;

const ONE_SECOND_TICKS: u16 = TICKS_PER_SECOND as u16;

/// A driver requests a turn this long before claiming it, so that those who must yield wait.
const REQUEST_LEAD_S: f32 = 1.5;
/// The same on a main road, whose drivers can be seen from afar. With the time that they take from
/// the decision point, it makes the *critical gap* that a driver who gives way needs.
const PRIORITY_LEAD_S: f32 = 0.25;
/// A driver starts to look at the junction this far before the point of the request.
const LOOK_AHEAD_M: f32 = 20.0;
/// The green time after which a driver with no room ahead looks for another way.
const REROUTE_TICKS: u16 = 6 * ONE_SECOND_TICKS;
/// The green time after which a driver goes before everyone, so that no stream can starve a turn.
const PATIENCE_TICKS: u16 = 7 * ONE_SECOND_TICKS;
/// The same for a long vehicle, and for all at a dark signal, where people never stop coming.
const SHORT_PATIENCE_TICKS: u16 = 3 * ONE_SECOND_TICKS;
/// The same for a driver who gives way, or waits to enter a roundabout. In the end someone lets
/// them in.
const GIVE_WAY_PATIENCE_TICKS: u16 = 30 * ONE_SECOND_TICKS;
/// A dark signal is an all-way stop, at which every driver stands for this long.
const FULL_STOP_TICKS: u16 = ONE_SECOND_TICKS;
/// The wait after which room in the lane beyond is reserved for a driver.
const RESERVE_TICKS: u16 = 30 * ONE_SECOND_TICKS;
/// How often a driver weighs up the other lanes, and how often if the route needs one of them.
const ROUTINE_LANE_CHECK: StaggeredInterval = StaggeredInterval { ticks: 16 };
const URGENT_LANE_CHECK: StaggeredInterval = StaggeredInterval { ticks: 2 };

impl LaneQueue {
    /// Reads the lane's signal again if its aspect may have changed.
    #[inline]
    fn refresh_aspect(&mut self, context: &TrafficContext, lane: &Lane) {
        if context.raw_tick >= self.aspect_expiry_tick {
            let shown = context.signals.timed_aspect(
                context.network,
                lane.junction,
                lane.phase,
                context.raw_tick,
            );
            // A stop sign is obeyed as a dark signal is.
            self.aspect = if lane.entry == EntryRule::Stop {
                Aspect::Dark
            } else {
                shown.aspect
            };
            self.aspect_expiry_tick = shown.expiry_tick;
        }
    }
}

impl Vehicle {
    /// Whether the signal says stop, and the driver can still stop before the line.
    #[inline]
    fn must_stop_for(&self, aspect: Aspect, to_line_m: f32) -> bool {
        const MARGIN_M: f32 = 0.06;
        matches!(aspect, Aspect::Red | Aspect::Amber)
            && square(self.speed_mps) <= 2.0 * MAX_AMBER_BRAKING_MPS2 * (to_line_m - MARGIN_M)
    }

    /// How far before the stop line the decision point lies, at its present speed.
    #[inline]
    fn decision_distance_m(&self, idm: &Idm) -> f32 {
        const REACTION_S: f32 = 0.4;
        const MARGIN_M: f32 = 3.0;
        idm.braking_distance_m(self.speed_mps) + REACTION_S * self.speed_mps + MARGIN_M
    }

    /// Whether the player stands ahead in its lane, and it has not begun to go round them.
    #[inline]
    fn is_stuck_behind_player(&self, blockages: &[Blockage]) -> bool {
        self.manoeuvre == Manoeuvre::InLane
            && blockages.iter().any(|blockage| blockage.is_ahead_of(self))
    }

    /// Whether the driver weighs up a lane change after this tick. One who is standing does so only
    /// while the player blocks some lane.
    #[inline]
    fn should_check_lanes(&self, raw_tick: u64, to_line_m: f32, blockages: &[Blockage]) -> bool {
        const MIN_TO_LINE_M: f32 = 6.0;
        const MIN_SPEED_MPS: f32 = 0.5;
        let interval = if self.route_needs_other_lane() {
            URGENT_LANE_CHECK
        } else {
            ROUTINE_LANE_CHECK
        };
        interval.is_due(raw_tick, self.id)
            && to_line_m > MIN_TO_LINE_M
            && (self.speed_mps > MIN_SPEED_MPS || !blockages.is_empty())
    }
}

impl Traffic {
    /// Decides which of a lane's drivers may enter the junction, and which must stop. In the same
    /// pass it lists those who have a lane task or a choice of lane to see to.
    #[inline]
    pub(super) fn control_junction_entry(
        &mut self,
        context: &TrafficContext,
        crosswalks: &mut Crosswalks,
        lane_id: LaneId,
    ) {
        let queue = &mut self.queues[lane_id.index()];
        let lane = &context.network.lanes[lane_id];
        queue.refresh_aspect(context, lane);
        let aspect = queue.aspect;
        // Claims are made in the queue's order, so none is held by a vehicle that is stuck behind.
        let mut is_way_clear = true;
        let mut index = 0;
        loop {
            if queue.is_first_sleeper(index) {
                is_way_clear = false;
                index = queue.asleep.end;
            }
            let Some(vehicle) = queue.vehicles.get_mut(index) else {
                break;
            };
            index += 1;
            let to_line_m = lane.length_m - vehicle.front_m;
            // A claim from behind the player would hold the junction for as long as they stay.
            is_way_clear &= !vehicle.is_stuck_behind_player(&self.blockages);
            let keeps_claim = vehicle.right_of_way == RightOfWay::Claimed
                && is_way_clear
                && !vehicle.must_stop_for(aspect, to_line_m);
            if !keeps_claim {
                let idm = &self.idms[vehicle.body.kind as usize];
                let to_decision_m = to_line_m - vehicle.decision_distance_m(idm);
                vehicle.right_of_way = if is_way_clear && vehicle.lane_task == LaneTask::None {
                    let mut approach = JunctionApproach {
                        context,
                        navigation: &self.navigation,
                        occupancies: &mut self.occupancies,
                        roundabouts: &mut self.roundabouts,
                        entry: lane.entry,
                        crosswalks,
                        vehicle,
                        idm,
                        aspect,
                        to_decision_m,
                    };
                    approach.decide_right_of_way()
                } else if to_decision_m < 0.0 {
                    RightOfWay::MustStop
                } else {
                    RightOfWay::Undecided
                };
                is_way_clear = vehicle.right_of_way == RightOfWay::Claimed;
            }
            if vehicle.lane_task != LaneTask::None
                || vehicle.should_check_lanes(context.raw_tick, to_line_m, &self.blockages)
            {
                self.pending_decisions.push((lane_id, vehicle.id));
            }
        }
    }
}

/// The first driver in a queue who has no claim, with all that their decision depends on.
struct JunctionApproach<'a> {
    context: &'a TrafficContext<'a>,
    navigation: &'a Navigation,
    occupancies: &'a mut Occupancies,
    roundabouts: &'a mut Roundabouts,
    entry: EntryRule,
    crosswalks: &'a mut Crosswalks,
    vehicle: &'a mut Vehicle,
    idm: &'a Idm,
    aspect: Aspect,
    /// From the front bumper to the decision point; negative once past it.
    to_decision_m: f32,
}

impl JunctionApproach<'_> {
    /// Goes through the conditions of a claim, and makes it if they hold at the decision point.
    fn decide_right_of_way(&mut self) -> RightOfWay {
        let network = self.context.network;
        if self
            .navigation
            .should_avoid_next_lane(network, self.vehicle)
        {
            self.navigation
                .choose_turn(network, self.vehicle, self.context.raw_tick);
        }
        self.count_wait();
        if !self.signal_allows_entry() {
            return RightOfWay::MustStop;
        }
        if self.to_decision_m > REQUEST_LEAD_S * self.vehicle.speed_mps + LOOK_AHEAD_M {
            return RightOfWay::Undecided;
        }
        let turn = &network.turns[self.vehicle.turn];
        if self.would_block_junction(turn) {
            self.reroute_if_due();
            return RightOfWay::MustStop;
        }

        let is_overdue = self.is_overdue();
        // Even with people in the way, since the other streams may be what keeps those people
        // there.
        if is_overdue {
            self.insist_on(turn);
        }
        // People never stop coming over a zebra crossing, so a driver soon edges on to it.
        let has_waited_for_people =
            self.entry != EntryRule::Signal && self.vehicle.green_wait_ticks > SHORT_PATIENCE_TICKS;
        let insists = (is_overdue || has_waited_for_people) && !self.is_waving_people_on();
        if !self.ask_for_crossings(turn, insists) {
            return RightOfWay::MustStop;
        }
        self.request(turn);

        if self.must_yield(turn, is_overdue) || self.conflicts_with_claim(turn) {
            RightOfWay::MustStop
        } else if self.to_decision_m < 0.0 {
            self.occupancies
                .current
                .record_claim(network, self.crosswalks, self.vehicle, self.idm);
            self.roundabouts.admit(network, self.vehicle, self.idm);
            RightOfWay::Claimed
        } else {
            RightOfWay::Undecided
        }
    }

    fn is_signal_dark(&self) -> bool {
        self.aspect == Aspect::Dark
    }

    fn junction_index(&self) -> usize {
        self.context.network.lanes[self.vehicle.lane]
            .junction
            .index()
    }

    /// Counts a tick of waiting if the driver stands at the line, and after a long wait reserves
    /// room for them in the lane beyond.
    fn count_wait(&mut self) {
        let vehicle = &mut *self.vehicle;
        if vehicle.is_stopped() && self.to_decision_m < 0.0 {
            let could_go = matches!(self.aspect, Aspect::Green | Aspect::Dark);
            vehicle.waited_ticks = vehicle.waited_ticks.saturating_add(1);
            vehicle.green_wait_ticks = vehicle.green_wait_ticks.saturating_add(could_go.into());
            if self.occupancies.effective_wait_ticks(vehicle) > RESERVE_TICKS {
                self.occupancies.reserve_next_lane(vehicle, self.idm);
            }
        }
    }

    /// Whether the light is green, or is dark and the driver has made a full stop.
    fn signal_allows_entry(&self) -> bool {
        match self.aspect {
            Aspect::Green => true,
            Aspect::Dark => self.vehicle.waited_ticks >= FULL_STOP_TICKS,
            Aspect::Red | Aspect::Amber => false,
        }
    }

    /// Whether the vehicle would be stranded in others' way for lack of room in the lane beyond.
    fn would_block_junction(&self, turn: &Turn) -> bool {
        // A queue may stand round a mere bend, where it is in nobody's way.
        let is_mere_bend = turn.crossings.is_none() && turn.conflicts.long == 0;
        !is_mere_bend
            && !self.occupancies.can_enter(
                self.context.network,
                self.vehicle.next_lane,
                self.vehicle,
                self.idm,
            )
    }

    /// Once a second after a long wait at green, switches to a turn whose lane has room, if any
    /// has.
    fn reroute_if_due(&mut self) {
        let green_wait_ticks = self.vehicle.green_wait_ticks;
        if green_wait_ticks >= REROUTE_TICKS && green_wait_ticks.is_multiple_of(ONE_SECOND_TICKS) {
            let network = self.context.network;
            let waiting = *self.vehicle;
            let has_room = |turn: TurnId| {
                self.occupancies
                    .can_enter(network, network.turns[turn].to, &waiting, self.idm)
            };
            self.navigation.choose_turn_among(
                network,
                self.vehicle,
                self.context.raw_tick,
                has_room,
            );
        }
    }

    /// Whether the driver has waited so long at green, or holds up a driver upstream who has waited
    /// so long, that others must let them go.
    fn is_overdue(&self) -> bool {
        let vehicle = &*self.vehicle;
        let has_inherited_wait =
            self.occupancies.effective_wait_ticks(vehicle) > vehicle.waited_ticks;
        let patience_ticks = if matches!(self.entry, EntryRule::GiveWay | EntryRule::Roundabout) {
            GIVE_WAY_PATIENCE_TICKS
        } else if vehicle.body.kind.is_long() || self.is_signal_dark() {
            SHORT_PATIENCE_TICKS
        } else {
            PATIENCE_TICKS
        };
        (has_inherited_wait && vehicle.green_wait_ticks > 1)
            || vehicle.green_wait_ticks > patience_ticks
    }

    /// Whether a driver who has edged in vain on to a crossing with no lights gives it up for a while.
    /// People who wait for one driver may be standing in the way of another, or of those who are.
    /// So all such drivers give up together, by the clock: by turns, they would never leave it
    /// free.
    fn is_waving_people_on(&self) -> bool {
        const PERIOD_TICKS: u16 = 20 * ONE_SECOND_TICKS;
        const INSISTING_TICKS: u16 = 15 * ONE_SECOND_TICKS;
        (self.entry != EntryRule::Signal || self.is_signal_dark())
            && self.vehicle.green_wait_ticks >= INSISTING_TICKS
            && self.context.raw_tick % u64::from(PERIOD_TICKS) >= INSISTING_TICKS.into()
    }

    /// Makes drivers on conflicting turns yield from the next tick, unless they have waited longer.
    fn insist_on(&mut self, turn: &Turn) {
        let junction = self.junction_index();
        self.occupancies.turn_requests[junction].insist(turn, self.vehicle);
    }

    /// Returns whether the turn's crossings are clear of people. An overdue driver also makes
    /// people keep out of the way, so every crossing is asked, whatever the first answers.
    fn ask_for_crossings(&mut self, turn: &Turn, is_overdue: bool) -> bool {
        let mut are_clear = true;
        for crossing in turn.crossings.iter().flatten() {
            let cells = self.vehicle.swept_cells(crossing);
            are_clear &= self
                .crosswalks
                .request_cells(crossing.strip, cells, is_overdue);
        }
        are_clear
    }

    /// Lets the junction's other drivers know that this one is about to claim a turn.
    fn request(&mut self, turn: &Turn) {
        let lead_s = if self.entry == EntryRule::Priority {
            PRIORITY_LEAD_S
        } else {
            REQUEST_LEAD_S
        };
        if self.to_decision_m < lead_s * self.vehicle.speed_mps {
            let junction = self.junction_index();
            self.occupancies.turn_requests[junction].request(turn);
        }
        // At a dark signal everyone has stopped, and goes in the order in which they did.
        if self.is_signal_dark() {
            self.insist_on(turn);
        }
    }

    /// Whether a driver who has yet to claim a conflicting turn goes first.
    fn must_yield(&self, turn: &Turn, is_overdue: bool) -> bool {
        let requests: &TurnRequests = &self.occupancies.turn_requests[self.junction_index()];
        if self.entry == EntryRule::Roundabout {
            return requests.has_anyone_waited_longer(self.vehicle)
                || !self
                    .roundabouts
                    .has_gap_for(self.context.network, self.vehicle, self.idm);
        }
        if is_overdue || self.is_signal_dark() {
            return requests.has_longer_waiting_rival(turn, self.vehicle);
        }
        // In the first tick of a green, those with priority may not have made their requests yet.
        let is_first_green_tick = self.vehicle.green_wait_ticks == 1;
        let requested_turns = if is_first_green_tick {
            u64::MAX
        } else {
            requests.requested_turns()
        };
        (requested_turns & turn.yields_to) != 0 || requests.has_insistent_rival(turn, self.vehicle)
    }

    fn conflicts_with_claim(&self, turn: &Turn) -> bool {
        self.occupancies.current.claimed_turns[self.junction_index()]
            .conflicts_with(turn, self.vehicle)
    }
}
