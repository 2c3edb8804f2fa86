//! Car following: each vehicle moves along its lane behind its leader, slows for the turn, and
//! stops at the line if it must.

use super::idm::{Idm, Rear, SlowZone, ballistic_update, fast_min};
use super::idm_batch::{Accelerations, IdmInputs};
use super::occupancies::OccupancySnapshot;
use super::vehicle::{Manoeuvre, RightOfWay};
use super::{STOP_LINE_MARGIN_M, Traffic, TrafficContext, Vehicle};
use crate::base::math::square;
use crate::city::{Lane, LaneId, Network, TICKS_PER_SECOND, TurnId};
use crate::sim::street_control::crosswalks::Crosswalks;

/// At amber a driver stops if that takes no more than this, right up at the line if need be.
pub(super) const MAX_AMBER_BRAKING_MPS2: f32 = 3.2;
/// After so long in one lane, a driver parks at the next chance and walks.
const MAX_TICKS_IN_LANE: u16 = 200 * TICKS_PER_SECOND as u16;
const ODOMETER_WRAP_M: f32 = 1000.0;

/// A vehicle in the IDM batch: where it is kept, and what it followed before this tick's move.
#[derive(Clone, Copy)]
pub(super) struct BatchedVehicle {
    lane: LaneId,
    queue_index: u32,
    leader: Rear,
}

/// The vehicle ahead in a queue.
#[derive(Clone, Copy)]
struct Leader {
    rear: Rear,
    turn: Option<TurnId>,
}

impl Leader {
    const NONE: Self = Self {
        rear: Rear::NONE,
        turn: None,
    };

    fn from_vehicle(vehicle: &Vehicle) -> Self {
        Self {
            rear: vehicle.rear(),
            turn: Some(vehicle.turn),
        }
    }
}

impl Vehicle {
    /// The distance in which to stop for the line. A driver who would have to brake too hard for
    /// the usual margin uses up that margin.
    pub(super) fn stop_line_distance_m(&self, lane: &Lane) -> f32 {
        const MIN_MARGIN_M: f32 = 0.04;
        let to_line_m = lane.length_m - self.front_m;
        let shortest_stop_m = square(self.speed_mps) / (2.0 * MAX_AMBER_BRAKING_MPS2);
        (to_line_m - STOP_LINE_MARGIN_M).max(shortest_stop_m.min(to_line_m - MIN_MARGIN_M))
    }

    /// Moves it on by one tick, within any cap on its acceleration, which then lapses.
    pub(super) fn advance(&mut self, acceleration_mps2: f32) {
        self.acceleration_mps2 = acceleration_mps2.min(self.acceleration_cap_mps2);
        self.acceleration_cap_mps2 = f32::INFINITY;
        let step = ballistic_update(self.speed_mps, self.acceleration_mps2);
        self.speed_mps = step.speed_mps;
        self.last_step_m = step.distance_m;
        self.front_m += step.distance_m;
        let wrap_m = if self.odometer_m > ODOMETER_WRAP_M {
            ODOMETER_WRAP_M
        } else {
            0.0
        };
        self.odometer_m += step.distance_m - wrap_m;
    }

    /// Gathers what the IDM needs to know of a vehicle in `lane`'s queue.
    #[inline]
    fn idm_inputs(
        &self,
        idm: &Idm,
        lane: &Lane,
        leader: Leader,
        snapshot: &OccupancySnapshot,
        speed_cap_mps: f32,
    ) -> IdmInputs {
        let must_stop = self.right_of_way == RightOfWay::MustStop;
        // A leader who takes the same turn hides the lane beyond.
        let sees_next_lane = !must_stop && leader.turn != Some(self.turn);
        let tail = if sees_next_lane {
            snapshot.lane(self.next_lane).tail
        } else {
            Rear::NONE
        };
        IdmInputs {
            idm: *idm,
            follower: self.as_follower(),
            speed_limit_mps: fast_min(lane.speed_limit_mps * idm.limit_share, speed_cap_mps),
            turn: SlowZone {
                distance_m: lane.length_m - self.front_m,
                speed_mps: fast_min(self.turn_speed_mps * idm.limit_share, speed_cap_mps),
            },
            leader: leader.rear,
            next_lane_tail: Rear {
                along_m: tail.along_m + self.next_lane_start_m,
                ..tail
            },
            stop_distance_m: if must_stop {
                self.stop_line_distance_m(lane)
            } else {
                f32::INFINITY
            },
        }
    }

    /// Lowers the batch's acceleration for the two cases that are too rare to be in the batch: an
    /// obstacle across the lane, and a stop for a lane task.
    #[inline]
    fn final_acceleration(
        &self,
        idm: &Idm,
        obstacle: Option<Rear>,
        from_batch: Accelerations,
    ) -> f32 {
        let Accelerations {
            free_mps2,
            mut chosen_mps2,
        } = from_batch;
        if let Some(obstacle) = obstacle
            && obstacle.along_m > self.front_m
        {
            let following_mps2 =
                idm.following_acceleration(self.as_follower(), free_mps2, obstacle);
            chosen_mps2 = fast_min(chosen_mps2, following_mps2);
        }
        if let Some(stop_m) = self.lane_task.stop_m() {
            let stopping_mps2 =
                idm.stopping_acceleration(self.as_follower(), free_mps2, stop_m - self.front_m);
            chosen_mps2 = fast_min(chosen_mps2, stopping_mps2);
        }
        chosen_mps2
    }

    /// Ends a swerve once the tail is back in the lane.
    #[inline]
    fn end_finished_swerve(&mut self) {
        if let Manoeuvre::Swerving(swerve) = self.manoeuvre
            && self.rear_m() > swerve.end_m()
        {
            self.manoeuvre = Manoeuvre::InLane;
        }
    }
}

impl Traffic {
    /// Adds a lane's awake vehicles to the IDM batch. Those that sleep will not move, so they go
    /// straight into the next snapshot.
    #[inline]
    pub(super) fn add_lane_to_batch(&mut self, network: &Network, lane_id: LaneId) {
        let queue = &mut self.queues[lane_id.index()];
        let lane = &network.lanes[lane_id];
        let mut leader = Leader::NONE;
        let mut index = 0;
        while index < queue.vehicles.len() {
            let idm = &self.idms[queue.vehicles[index].body.kind as usize];
            queue.wake_first_sleeper_if_free(index, idm, leader.rear);
            if queue.is_first_sleeper(index) {
                index = queue.asleep.end;
                leader = Leader::from_vehicle(&queue.vehicles[index - 1]);
                self.occupancies
                    .next
                    .record_sleepers(lane_id, leader.rear, queue.asleep_m);
                continue;
            }
            let vehicle = &queue.vehicles[index];
            let speed_cap_mps = self.navigation.street_rules.speed_cap_mps(vehicle);
            self.idm_batch.push(vehicle.idm_inputs(
                idm,
                lane,
                leader,
                &self.occupancies.current,
                speed_cap_mps,
            ));
            self.batched.push(BatchedVehicle {
                lane: lane_id,
                queue_index: index as u32,
                leader: leader.rear,
            });
            leader = Leader::from_vehicle(vehicle);
            index += 1;
        }
    }

    /// Moves every vehicle in the IDM batch, and empties it. Each is recorded in the next snapshot,
    /// or taken out of its queue if it has cleared the junction.
    pub(super) fn drive_batch(&mut self, network: &Network, crosswalks: &mut Crosswalks) {
        self.idm_batch.compute_accelerations();
        let already_past = self.past_junction.len();
        for (row, batched) in self.batched.drain(..).enumerate() {
            let index = batched.queue_index as usize;
            let queue = &mut self.queues[batched.lane.index()];
            let vehicle = &mut queue.vehicles[index];
            let idm = &self.idms[vehicle.body.kind as usize];
            let obstacle = self.occupancies.current.lane(batched.lane).obstacle;
            let from_batch = self.idm_batch.accelerations(row);
            vehicle.advance(vehicle.final_acceleration(idm, obstacle, from_batch));
            vehicle.end_finished_swerve();
            let has_cleared_junction = vehicle.rear_m() >= vehicle.next_lane_start_m;
            if has_cleared_junction {
                self.past_junction.push(*vehicle);
            } else {
                self.occupancies
                    .next
                    .record_vehicle(network, crosswalks, vehicle, idm);
            }
            queue.sleep_if_idle(index, idm, batched.leader);
        }
        self.idm_batch.clear();
        for departed in &self.past_junction[already_past..] {
            let queue = &mut self.queues[departed.lane.index()];
            queue.wake();
            queue.vehicles.retain(|vehicle| vehicle.id != departed.id);
        }
    }

    /// Puts each vehicle that has cleared a junction in the queue of the lane beyond.
    pub(super) fn move_to_next_lanes(
        &mut self,
        context: &TrafficContext,
        crosswalks: &mut Crosswalks,
    ) {
        while let Some(mut vehicle) = self.past_junction.pop() {
            if vehicle.ticks_in_lane(context.raw_tick) > MAX_TICKS_IN_LANE {
                vehicle.settle_for_any_berth();
            }
            vehicle.lane = vehicle.next_lane;
            vehicle.front_m -= vehicle.next_lane_start_m;
            vehicle.lane_entry_tick = context.raw_tick as u16;
            self.plan_for_new_lane(context, &mut vehicle);
            self.enqueue_moved(context.network, crosswalks, vehicle);
        }
    }

    /// Resets a driver's waits, and chooses the lane task and the turn for a lane just entered.
    pub(super) fn plan_for_new_lane(&self, context: &TrafficContext, vehicle: &mut Vehicle) {
        vehicle.right_of_way = RightOfWay::Undecided;
        vehicle.waited_ticks = 0;
        vehicle.green_wait_ticks = 0;
        if self
            .navigation
            .is_destination_cut_off(context.network, vehicle)
            || self
                .navigation
                .has_come_to_car_ban(context.network, vehicle)
        {
            vehicle.settle_for_any_berth();
        }
        self.choose_lane_task(context, vehicle);
        self.navigation
            .choose_turn(context.network, vehicle, context.raw_tick);
    }
}
