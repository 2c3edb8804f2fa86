//! Moves each vehicle along its lane: behind its leader, slowed for the curve, and up to the line.

use super::idm::{Idm, Rear, advance};
use super::survey::Entrance;
use super::vehicle::{Course, Errand, Passage};
use super::{STOP_SHORT_M, Surroundings, Traffic, Vehicle};
use crate::base::math::square;
use crate::city::{Lane, LaneId, Network, TICKS_PER_SECOND};
use crate::sim::crosswalks::Crosswalks;

/// At amber a driver stops if that takes no more than this, right up at the line if need be, m/s².
pub(super) const UP_TO_THE_LINE_MPS2: f32 = 3.2;
/// After so long in one lane, a driver parks at the next chance and walks.
const EXASPERATION_TICKS: u16 = 200 * TICKS_PER_SECOND as u16;

impl Vehicle {
    pub(super) fn follow(&self, idm: &Idm, free: f32, leader: Rear) -> f32 {
        idm.following(free, self.speed, self.temper, self.front_m, leader)
    }

    pub(super) fn stop_at_line(&self, idm: &Idm, free: f32, lane: &Lane) -> f32 {
        let to_line_m = lane.length_m - self.front_m;
        let least_m = (square(self.speed) / (2.0 * UP_TO_THE_LINE_MPS2)).min(to_line_m - 0.04);
        idm.stopping(free, self.speed, self.temper, (to_line_m - STOP_SHORT_M).max(least_m))
    }

    pub(super) fn accelerate(&mut self, acceleration: f32) {
        self.acceleration = acceleration.min(std::mem::replace(&mut self.ceiling, f32::INFINITY));
        (self.speed, self.stride_m) = advance(self.speed, self.acceleration);
        self.front_m += self.stride_m;
        self.odometer_m += self.stride_m - if self.odometer_m > 1000.0 { 1000.0 } else { 0.0 };
    }

    /// `leads_all_the_way` if the leader takes the same turn, and so hides the lane beyond.
    #[inline]
    fn choose_acceleration(
        &self,
        idm: &Idm,
        lane: &Lane,
        entrances: &[Entrance],
        leader: Rear,
        leads_all_the_way: bool,
    ) -> f32 {
        let free = idm.slowing(self.speed, lane.speed_limit_mps, lane.length_m - self.front_m, self.turn_speed);
        let mut acceleration = self.follow(idm, free, leader);
        if let Some(obstacle) = entrances[self.lane.index()].obstacle.filter(|obstacle| obstacle.along_m > self.front_m)
        {
            acceleration = acceleration.min(self.follow(idm, free, obstacle));
        }
        if self.passage == Passage::Held {
            acceleration = acceleration.min(self.stop_at_line(idm, free, lane));
        } else if !leads_all_the_way {
            let tail = entrances[self.next.index()].tail;
            acceleration =
                acceleration.min(self.follow(idm, free, Rear { along_m: tail.along_m + self.route_m, ..tail }));
        }
        if let Errand::Halt(halt_m) | Errand::Berth(halt_m) = self.errand {
            acceleration = acceleration.min(idm.stopping(free, self.speed, self.temper, halt_m - self.front_m));
        }
        acceleration
    }
}

impl Traffic {
    /// Also counts them for the coming census, or lists them for their next lane if they have cleared the junction.
    #[inline]
    pub(super) fn drive(&mut self, network: &Network, crosswalks: &mut Crosswalks, id: LaneId) {
        let (queue, lane) = (&mut self.queues[id.index()], &network.lanes[id]);
        // Everyone reacts to where the others were before this tick.
        let (mut leader, mut leaders_turn, mut place, handed_before) = (Rear::NONE, None, 0, self.handed_over.len());
        while let Some(idm) = queue.vehicles.get(place).map(|vehicle| &self.idms[vehicle.body.kind as usize]) {
            if queue.sleeps_on(place, idm, leader) {
                place = queue.asleep.end;
                (leader, leaders_turn) = (queue.vehicles[place - 1].rear(), Some(queue.vehicles[place - 1].turn));
                self.survey.coming.note_sleepers(id, leader, queue.asleep_m);
                continue;
            }
            let (vehicle, followed) = (&mut queue.vehicles[place], leader);
            let acceleration = vehicle.choose_acceleration(
                idm,
                lane,
                &self.survey.now.entrances,
                leader,
                leaders_turn == Some(vehicle.turn),
            );
            (leader, leaders_turn) = (vehicle.rear(), Some(vehicle.turn));
            vehicle.accelerate(acceleration);
            if matches!(vehicle.course, Course::Swerving(swerve) if vehicle.rear_m() > swerve.back_m + swerve.run_m) {
                vehicle.course = Course::InLane;
            }
            if vehicle.rear_m() >= vehicle.route_m {
                self.handed_over.push(*vehicle);
            } else {
                self.survey.coming.note(network, crosswalks, vehicle, idm);
            }
            queue.doze(place, idm, followed);
            place += 1;
        }
        if self.handed_over.len() > handed_before {
            queue.wake();
            queue.vehicles.retain(|vehicle| vehicle.rear_m() < vehicle.route_m);
        }
    }

    pub(super) fn hand_over(&mut self, around: &Surroundings, crosswalks: &mut Crosswalks) {
        while let Some(mut vehicle) = self.handed_over.pop() {
            (vehicle.lane, vehicle.front_m) = (vehicle.next, vehicle.front_m - vehicle.route_m);
            let stay = (around.beat as u16).wrapping_sub(std::mem::replace(&mut vehicle.entered, around.beat as u16));
            vehicle.misses = vehicle.misses.max((stay > EXASPERATION_TICKS).into());
            self.enter_lane(around, &mut vehicle);
            self.enqueue_moved(around.network, crosswalks, vehicle);
        }
    }

    /// Makes a driver's plans for the lane that they have come into.
    pub(super) fn enter_lane(&self, around: &Surroundings, vehicle: &mut Vehicle) {
        (vehicle.passage, vehicle.waited, vehicle.denied) = (Passage::Approaching, 0, 0);
        vehicle.misses = vehicle.misses.max(self.navigation.is_cut_off(around.network, vehicle).into());
        self.choose_errand(around, vehicle);
        self.navigation.choose_turn(around.network, vehicle, around.beat, |_| true);
    }
}
