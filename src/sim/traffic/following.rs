//! Moves each vehicle along its lane: behind its leader, slowed for the curve, and up to the line.

use super::idm::{Idm, Rear, advance, least};
use super::idm_batch::Situation;
use super::occupancies::Entrance;
use super::vehicle::{Course, LaneTask, Passage};
use super::{STOP_SHORT_M, Traffic, TrafficContext, Vehicle};
use crate::base::math::square;
use crate::city::{Lane, LaneId, Network, TICKS_PER_SECOND};
use crate::sim::street_control::crosswalks::Crosswalks;

/// At amber a driver stops if that takes no more than this, right up at the line if need be, m/s².
pub(super) const UP_TO_THE_LINE_MPS2: f32 = 3.2;
/// After so long in one lane, a driver parks at the next chance and walks.
const EXASPERATION_TICKS: u16 = 200 * TICKS_PER_SECOND as u16;

impl Vehicle {
    pub(super) fn follow(&self, idm: &Idm, free: f32, leader: Rear) -> f32 {
        idm.following(free, self.speed, self.temper, self.front_m, leader)
    }

    /// The distance in which to stop for the line.
    fn stop_m(&self, lane: &Lane) -> f32 {
        let to_line_m = lane.length_m - self.front_m;
        (to_line_m - STOP_SHORT_M)
            .max((square(self.speed) / (2.0 * UP_TO_THE_LINE_MPS2)).min(to_line_m - 0.04))
    }

    pub(super) fn stop_at_line(&self, idm: &Idm, free: f32, lane: &Lane) -> f32 {
        idm.stopping(free, self.speed, self.temper, self.stop_m(lane))
    }

    pub(super) fn accelerate(&mut self, acceleration: f32) {
        self.acceleration = acceleration.min(std::mem::replace(&mut self.ceiling, f32::INFINITY));
        (self.speed, self.stride_m) = advance(self.speed, self.acceleration);
        self.front_m += self.stride_m;
        self.odometer_m += self.stride_m
            - if self.odometer_m > 1000.0 {
                1000.0
            } else {
                0.0
            };
    }

    /// What a vehicle across its lane, or a lane task of its own, leaves of an acceleration.
    #[inline]
    fn allow_for_rare(
        &self,
        idm: &Idm,
        entrance: &Entrance,
        (free, mut acceleration): (f32, f32),
    ) -> f32 {
        if let Some(obstacle) = entrance
            .obstacle
            .filter(|obstacle| obstacle.along_m > self.front_m)
        {
            acceleration = least(acceleration, self.follow(idm, free, obstacle));
        }
        if let LaneTask::Halt(halt_m) | LaneTask::Berth(halt_m) = self.lane_task {
            acceleration = least(
                acceleration,
                idm.stopping(free, self.speed, self.temper, halt_m - self.front_m),
            );
        }
        acceleration
    }
}

/// A driver in the IDM batch: where they are kept, and whom they followed before this tick.
#[derive(Clone, Copy)]
pub(super) struct Awake {
    lane: LaneId,
    place: u32,
    leader: Rear,
}

impl Traffic {
    /// Puts those of a lane who are awake in the IDM batch, and counts the sleepers for the coming snapshot.
    #[inline]
    pub(super) fn line_up(&mut self, network: &Network, id: LaneId) {
        let queue = &mut self.queues[id.index()];
        let lane = &network.lanes[id];
        let mut leader = Rear::NONE;
        let mut leaders_turn = None;
        let mut place = 0;
        while let Some(idm) = queue
            .vehicles
            .get(place)
            .map(|vehicle| &self.idms[vehicle.body.kind as usize])
        {
            if queue.sleeps_on(place, idm, leader) {
                place = queue.asleep.end;
                leader = queue.vehicles[place - 1].rear();
                leaders_turn = Some(queue.vehicles[place - 1].turn);
                self.occupancies
                    .coming
                    .note_sleepers(id, leader, queue.asleep_m);
                continue;
            }
            let vehicle = &queue.vehicles[place];
            // A leader who takes the same turn hides the lane beyond.
            let sees_beyond =
                vehicle.passage != Passage::Held && leaders_turn != Some(vehicle.turn);
            let tail = if sees_beyond {
                self.occupancies.now.entrances[vehicle.next.index()].tail
            } else {
                Rear::NONE
            };
            self.idm_batch.push(Situation {
                idm: *idm,
                speed: vehicle.speed,
                temper: vehicle.temper,
                front_m: vehicle.front_m,
                limit: lane.speed_limit_mps,
                to_line_m: lane.length_m - vehicle.front_m,
                turn_speed: vehicle.turn_speed,
                leader,
                beyond: Rear {
                    along_m: tail.along_m + vehicle.route_m,
                    ..tail
                },
                stop_m: if vehicle.passage == Passage::Held {
                    vehicle.stop_m(lane)
                } else {
                    f32::INFINITY
                },
            });
            self.awake.push(Awake {
                lane: id,
                place: place as u32,
                leader,
            });
            leader = vehicle.rear();
            leaders_turn = Some(vehicle.turn);
            place += 1;
        }
    }

    /// Moves all who are in the IDM batch. Counts them for the coming snapshot, or lists them for their next lane if they
    /// have cleared the junction.
    pub(super) fn drive(&mut self, network: &Network, crosswalks: &mut Crosswalks) {
        self.idm_batch.decide();
        let handed_before = self.handed_over.len();
        for (
            index,
            Awake {
                lane,
                place,
                leader,
            },
        ) in self.awake.drain(..).enumerate()
        {
            let queue = &mut self.queues[lane.index()];
            let vehicle = &mut queue.vehicles[place as usize];
            let idm = &self.idms[vehicle.body.kind as usize];
            let entrance = &self.occupancies.now.entrances[lane.index()];
            vehicle.accelerate(vehicle.allow_for_rare(
                idm,
                entrance,
                self.idm_batch.accelerations(index),
            ));
            if matches!(vehicle.course, Course::Swerving(swerve) if vehicle.rear_m() > swerve.back_m + swerve.run_m)
            {
                vehicle.course = Course::InLane;
            }
            if vehicle.rear_m() >= vehicle.route_m {
                self.handed_over.push(*vehicle);
            } else {
                self.occupancies
                    .coming
                    .note(network, crosswalks, vehicle, idm);
            }
            queue.doze(place as usize, idm, leader);
        }
        self.idm_batch.clear();
        for gone in &self.handed_over[handed_before..] {
            let queue = &mut self.queues[gone.lane.index()];
            queue.wake();
            queue.vehicles.retain(|vehicle| vehicle.id != gone.id);
        }
    }

    pub(super) fn hand_over(&mut self, around: &TrafficContext, crosswalks: &mut Crosswalks) {
        while let Some(mut vehicle) = self.handed_over.pop() {
            vehicle.lane = vehicle.next;
            vehicle.front_m -= vehicle.route_m;
            let stay = (around.raw_tick as u16).wrapping_sub(std::mem::replace(
                &mut vehicle.entered,
                around.raw_tick as u16,
            ));
            vehicle.misses = vehicle.misses.max((stay > EXASPERATION_TICKS).into());
            self.enter_lane(around, &mut vehicle);
            self.enqueue_moved(around.network, crosswalks, vehicle);
        }
    }

    /// Makes a driver's plans for the lane that they have come into.
    pub(super) fn enter_lane(&self, around: &TrafficContext, vehicle: &mut Vehicle) {
        vehicle.passage = Passage::Approaching;
        vehicle.waited = 0;
        vehicle.denied = 0;
        vehicle.misses = vehicle
            .misses
            .max(self.navigation.is_cut_off(around.network, vehicle).into());
        self.choose_lane_task(around, vehicle);
        self.navigation
            .choose_turn(around.network, vehicle, around.raw_tick, |_| true);
    }
}
