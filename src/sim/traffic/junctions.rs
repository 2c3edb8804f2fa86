//! Who may enter a junction.
//!
//! A driver claims a turn just before the last point for a comfortable stop, and holds it until
//! the tail is through. A claim needs a green light, clear crossings, no claim on a conflicting
//! turn, and room in the lane beyond; so bodies never meet, and nobody is stranded inside.

use super::following::UP_TO_THE_LINE_MPS2;
use super::idm::Idm;
use super::navigation::Navigation;
use super::occupancies::Occupancies;
use super::vehicle::{Course, LaneTask, Passage};
use super::{Traffic, TrafficContext, Vehicle};
use crate::base::math::square;
use crate::city::{LaneId, TICKS_PER_SECOND, TurnId};
use crate::sim::street_control::crosswalks::Crosswalks;
use crate::sim::street_control::signals::Aspect;

const SECOND: u16 = TICKS_PER_SECOND as u16;

/// A driver with priority makes others wait from this many seconds before claiming.
const NOTICE_S: f32 = 1.5;
/// Ticks of green after which a driver with no room ahead looks for another way.
const RETHINK_TICKS: u16 = 6 * SECOND;
/// Ticks of green after which a short and a long vehicle go before everyone, so that no stream can starve a turn.
/// At a dead signal, where people never stop coming, the shorter is for all.
const INSIST_TICKS: [u16; 2] = [7 * SECOND, 3 * SECOND];
/// Ticks for which every driver stands at a dead signal.
const FULL_STOP_TICKS: u16 = SECOND;
/// Ticks of standing after which room in the lane beyond is kept for a driver.
const RESERVE_TICKS: u16 = 30 * SECOND;
/// A driver weighs up the other lanes once in this many ticks, or more often if the route needs one.
const LANE_CHOICE_TICKS: [u32; 2] = [16, 2];

impl Traffic {
    /// Also lists the drivers who have a lane task or a choice of lane to see to.
    #[inline]
    pub(super) fn negotiate(
        &mut self,
        around: &TrafficContext,
        crosswalks: &mut Crosswalks,
        id: LaneId,
    ) {
        let network = around.network;
        let raw_tick = around.raw_tick;

        let queue = &mut self.queues[id.index()];
        let lane = &network.lanes[id];
        if raw_tick >= queue.changes_at {
            (queue.aspect, queue.changes_at) =
                around
                    .signals
                    .aspect_until(network, lane.junction, lane.phase, raw_tick);
        }
        let is_shut = matches!(queue.aspect, Aspect::Red | Aspect::Amber);
        // Claims are made in the queue's order, so none is held by a vehicle that is stuck behind.
        let mut way_is_clear = true;
        let mut place = 0;
        loop {
            if place == queue.asleep.start && !queue.asleep.is_empty() {
                way_is_clear = false;
                place = queue.asleep.end;
            }
            let Some(vehicle) = queue.vehicles.get_mut(place) else {
                break;
            };
            place += 1;
            let idm = &self.idms[vehicle.body.kind as usize];
            let to_line_m = lane.length_m - vehicle.front_m;
            let must_stop = || {
                is_shut && square(vehicle.speed) <= 2.0 * UP_TO_THE_LINE_MPS2 * (to_line_m - 0.06)
            };
            // A claim from behind the player would hold the junction for as long as they stay.
            way_is_clear &= vehicle.course != Course::InLane
                || !self
                    .blockages
                    .iter()
                    .any(|blockage| blockage.is_ahead_of(vehicle));
            if vehicle.passage != Passage::Claimed || !way_is_clear || must_stop() {
                let slack_m =
                    to_line_m - (idm.braking_distance(vehicle.speed) + 0.4 * vehicle.speed + 3.0);
                vehicle.passage = if way_is_clear && vehicle.lane_task == LaneTask::None {
                    let mut driver = Driver {
                        around,
                        vehicle,
                        idm,
                        slack_m,
                    };
                    driver.approach(
                        queue.aspect,
                        &mut self.occupancies,
                        crosswalks,
                        &self.navigation,
                    )
                } else if slack_m < 0.0 {
                    Passage::Held
                } else {
                    Passage::Approaching
                };
                way_is_clear = vehicle.passage == Passage::Claimed;
            }
            let is_keen = vehicle.gains_s[0].max(vehicle.gains_s[1]) > 0.0;
            let is_due = (raw_tick as u32).wrapping_add(vehicle.id.0)
                & (LANE_CHOICE_TICKS[usize::from(is_keen)] - 1)
                == 0;
            if vehicle.lane_task != LaneTask::None
                || is_due && to_line_m > 6.0 && (vehicle.speed > 0.5 || !self.blockages.is_empty())
            {
                self.restless.push((id, vehicle.id));
            }
        }
    }
}

/// The first in a queue without a claim, who is `slack_m` short of having to decide.
struct Driver<'a> {
    around: &'a TrafficContext<'a>,
    vehicle: &'a mut Vehicle,
    idm: &'a Idm,
    slack_m: f32,
}

impl Driver<'_> {
    fn approach(
        &mut self,
        aspect: Aspect,
        occupancies: &mut Occupancies,
        crosswalks: &mut Crosswalks,
        navigation: &Navigation,
    ) -> Passage {
        let network = self.around.network;
        let raw_tick = self.around.raw_tick;
        let vehicle = &mut *self.vehicle;
        let is_dark = aspect == Aspect::Dark;
        let is_green = matches!(aspect, Aspect::Green | Aspect::Dark);
        if navigation.is_barred(network, vehicle) {
            navigation.choose_turn(network, vehicle, raw_tick, |_| true);
        }
        if vehicle.speed < 0.3 && self.slack_m < 0.0 {
            vehicle.waited = vehicle.waited.saturating_add(1);
            vehicle.denied = vehicle.denied.saturating_add(is_green.into());
            if occupancies.urgency(vehicle) > RESERVE_TICKS {
                occupancies.reserve(vehicle, self.idm);
            }
        }
        if !is_green || is_dark && vehicle.waited < FULL_STOP_TICKS {
            return Passage::Held;
        }
        if self.slack_m > NOTICE_S * vehicle.speed + 20.0 {
            return Passage::Approaching;
        }
        let turn = &network.turns[vehicle.turn];
        let size = vehicle.size_class();
        // A queue may stand round a mere bend, where it is in nobody's way.
        let is_bend = turn.crossings.is_none() && turn.conflicts[1] == 0;
        if !is_bend && !occupancies.has_room(network, vehicle.next, vehicle, self.idm) {
            if vehicle.denied >= RETHINK_TICKS && vehicle.denied.is_multiple_of(SECOND) {
                let waiting = *vehicle;
                let has_room = |turn: TurnId| {
                    occupancies.has_room(network, network.turns[turn].to, &waiting, self.idm)
                };
                navigation.choose_turn(network, vehicle, raw_tick, has_room);
            }
            return Passage::Held;
        }

        let is_pressed = occupancies.urgency(vehicle) > vehicle.waited && vehicle.denied > 1;
        let is_overdue = is_pressed || vehicle.denied > INSIST_TICKS[size.max(is_dark.into())];
        // At a dead signal everyone has stopped, and goes in the order in which they did.
        let insists = is_overdue || is_dark;
        let junction = network.lanes[vehicle.lane].junction.index();
        let claims = &mut occupancies.claims[junction];
        // Even with people in the way, since the other streams may be what keeps those people there.
        if is_overdue {
            claims.insist(turn, vehicle);
        }
        let mut is_clear_of_people = true;
        for passing in turn.crossings.iter().flatten() {
            is_clear_of_people &= crosswalks.ask(passing.strip, vehicle.cells(passing), is_overdue);
        }
        if !is_clear_of_people {
            return Passage::Held;
        }
        claims.wanted[1] |= if self.slack_m < NOTICE_S * vehicle.speed {
            turn.bit
        } else {
            0
        };
        if is_dark {
            claims.insist(turn, vehicle);
        }
        // In the first tick of a green, those with priority may not have shown themselves yet.
        let wanted = if vehicle.denied == 1 {
            u64::MAX
        } else {
            claims.wanted[0] | claims.wanted[1]
        };
        let has_rival = wanted & turn.yields_to != 0 || claims.insisted[0].blocks(turn, vehicle);
        let (senior, seniors_wait) = claims.senior[0];
        let defers = if insists {
            seniors_wait >= vehicle.waited && senior.blocks(turn, vehicle)
        } else {
            has_rival
        };
        if defers || occupancies.now.claimed[junction].blocks(turn, vehicle) {
            Passage::Held
        } else if self.slack_m < 0.0 {
            occupancies
                .now
                .claim(network, crosswalks, vehicle, self.idm);
            Passage::Claimed
        } else {
            Passage::Approaching
        }
    }
}
