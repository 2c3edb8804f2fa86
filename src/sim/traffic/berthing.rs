//! Stopping on the way: buses at their stops, crews at their work, and everyone on the way into and out of a berth.

use super::idm::Rear;
use super::vehicle::{Course, LaneTask, Passage};
use super::{FIRM_BRAKING_MPS2, Traffic, TrafficContext, Vehicle};
use crate::base::math::square;
use crate::city::{Berth, BerthId, BerthKind, LaneId, Network, TICKS_PER_SECOND, VehicleKind};
use crate::sim::street_control::crosswalks::Crosswalks;

const DWELL_TICKS: u16 = 10 * TICKS_PER_SECOND as u16;
const REPAIR_TICKS: u16 = 30 * TICKS_PER_SECOND as u16;
/// After standing this long for a driveway people let a driver by, and after this long the driver gives up.
const INSIST_TICKS: u16 = 2 * TICKS_PER_SECOND as u16;
const GIVE_UP_TICKS: u16 = 9 * TICKS_PER_SECOND as u16;
const MANOEUVRING_MPS: f32 = 3.6;
const PARKING_BRAKING_MPS2: f32 = 1.6;
/// After so many full berths, a driver takes the place of a parked vehicle that the player is far from.
const PATIENT_MISSES: u8 = 3;

impl Berth {
    /// Where a vehicle's front is when its trip ends, and when it begins.
    pub(super) fn ends_m(&self, length_m: f32) -> [f32; 2] {
        [
            self.fork_m + self.way_in.length(),
            self.join_m - self.way_out.length(),
        ]
        .map(|centre_m| centre_m + length_m / 2.0)
    }

    /// The back of the stretch of lane that a vehicle needs on its way out.
    fn out_from_m(&self) -> f32 {
        self.join_m - self.clear_m[0] - if self.is_in_the_open() { 2.5 } else { 0.0 }
    }
}

impl Vehicle {
    pub(super) fn has_arrived(&self, network: &Network) -> bool {
        matches!(self.course, Course::Arriving(berth) if self.speed == 0.0 && self.front_m > network.berths[berth].ends_m(self.body.length_m)[0] - 0.1)
    }

    /// Whether it is a crew's van that stands where it was called to.
    pub fn is_at_work(&self) -> bool {
        self.callout.is_some() && matches!(self.lane_task, LaneTask::Halt(_)) && self.waited > 0
    }

    /// Where it would stop in a lane, if it can.
    pub(super) fn lane_task_in(
        &self,
        network: &Network,
        lane: LaneId,
        takes_any_berth: bool,
    ) -> LaneTask {
        if let Some(callout) = self.callout {
            let length_m = network.lanes[lane].length_m;
            return if lane == callout {
                LaneTask::Halt((length_m / 2.0 + 4.0).min(length_m - 1.0))
            } else {
                LaneTask::None
            };
        }
        let lane = &network.lanes[lane];
        let kind = self.body.kind;
        let will_do = |&berth: &BerthId| {
            network.berths[berth].takes(kind)
                && (takes_any_berth || self.misses > 0 || self.goal == Some(berth))
        };
        match (
            lane.bus_stop_m.filter(|_| kind == VehicleKind::Bus),
            lane.berth.filter(will_do),
        ) {
            (Some(front_m), _) => LaneTask::Halt(front_m),
            (_, Some(berth)) => LaneTask::Berth(network.berths[berth].fork_m),
            (None, None) => LaneTask::None,
        }
    }
}

impl Traffic {
    /// Whether there are so many more vehicles than wanted that trips are cut short.
    fn is_thinning(&self, around: &TrafficContext) -> bool {
        self.count > around.wanted + around.wanted / 40 + 2
    }

    fn can_park(&self, around: &TrafficContext, vehicle: &Vehicle, berth: BerthId) -> bool {
        self.berths[berth.index()].parked.is_none()
            || (vehicle.misses >= PATIENT_MISSES || self.is_thinning(around))
                && around.is_unseen(berth)
    }

    pub(super) fn choose_lane_task(&self, around: &TrafficContext, vehicle: &mut Vehicle) {
        let network = around.network;
        let lane = &around.network.lanes[vehicle.lane];
        let lane_task = vehicle.lane_task_in(network, vehicle.lane, self.is_thinning(around));
        let swerve_end_m = if let Course::Swerving(swerve) = vehicle.course {
            swerve.back_m + swerve.run_m + vehicle.body.length_m + 1.0
        } else {
            0.0
        };
        let can_stop = |halt_m: f32| {
            halt_m > swerve_end_m
                && square(vehicle.speed) < 2.2 * FIRM_BRAKING_MPS2 * (halt_m - vehicle.front_m)
        };
        vehicle.lane_task = match (lane_task, lane.berth) {
            (LaneTask::Halt(halt_m), _) if can_stop(halt_m) => lane_task,
            (LaneTask::Berth(halt_m), Some(berth))
                if can_stop(halt_m) && self.can_park(around, vehicle, berth) =>
            {
                lane_task
            }
            _ => LaneTask::None,
        };
        let is_there = vehicle
            .goal
            .is_some_and(|goal| network.lanes[network.berths[goal].lane].junction == lane.junction);
        if vehicle.lane_task == LaneTask::None
            && (is_there || matches!(lane_task, LaneTask::Berth(_)))
        {
            vehicle.misses = vehicle.misses.saturating_add(1);
        }
    }

    pub(super) fn run_lane_task(
        &mut self,
        around: &TrafficContext,
        crosswalks: &mut Crosswalks,
        lane: LaneId,
        place: usize,
    ) {
        let queue = &mut self.queues[lane.index()].vehicles;
        let leader_m = place
            .checked_sub(1)
            .map_or(f32::INFINITY, |leader| queue[leader].rear_m());
        let vehicle = &mut queue[place];
        let (LaneTask::Halt(halt_m) | LaneTask::Berth(halt_m)) = vehicle.lane_task else {
            return;
        };
        vehicle.waited += u16::from(vehicle.speed < 0.3 && halt_m - vehicle.front_m < 1.5);
        let is_halt = matches!(vehicle.lane_task, LaneTask::Halt(_));
        let dwell_ticks = if vehicle.callout.is_some() {
            REPAIR_TICKS
        } else {
            DWELL_TICKS
        };
        if vehicle.waited > if is_halt { dwell_ticks } else { GIVE_UP_TICKS } {
            vehicle.lane_task = LaneTask::None;
            vehicle.waited = 0;
            vehicle.callout = None;
            vehicle.misses = vehicle.misses.saturating_add((!is_halt).into());
            return;
        }
        let vehicle = *vehicle;
        let is_near =
            halt_m - vehicle.front_m < self.idm(&vehicle).braking_distance(vehicle.speed) + 4.0;
        let Some(id) = around.network.lanes[lane]
            .berth
            .filter(|_| is_near && !is_halt)
        else {
            return;
        };
        let berth = &around.network.berths[id];
        let may_go = vehicle.course == Course::InLane
            && leader_m > berth.fork_m + berth.clear_m[0] + 2.5
            && !self.occupancies.now.is_obstructed(lane)
            && (berth.kind == BerthKind::Highway || self.berths[id.index()].moving == [0; 2])
            && self.can_park(around, &vehicle, id)
            && berth.driveway.is_none_or(|way| {
                crosswalks.ask(way.strip, way.cells[0], vehicle.waited > INSIST_TICKS)
            });
        if may_go {
            self.queues[lane.index()].remove(place);
            self.berths[id.index()].parked = None;
            self.set_off(Vehicle {
                course: Course::Arriving(id),
                lane_task: LaneTask::None,
                passage: Passage::Claimed,
                waited: 0,
                ..vehicle
            });
            self.occupancies.now.obstruct(lane, vehicle.rear());
        }
    }

    /// Lists a vehicle that is on its way into or out of a berth.
    pub(super) fn set_off(&mut self, vehicle: Vehicle) {
        let (berth, way) = vehicle.at_berth();
        self.berths[berth.index()].moving[way] += 1;
        self.berthing.push(vehicle);
    }

    /// Gives a vehicle that is leaving a berth the lane and the sidewalk, if both are free.
    pub(super) fn claim_way_out(
        &mut self,
        network: &Network,
        crosswalks: &mut Crosswalks,
        vehicle: &mut Vehicle,
    ) -> bool {
        let berth = &network.berths[vehicle.at_berth().0];
        let idm = &self.idms[vehicle.body.kind as usize];
        let stretch = [
            berth.out_from_m(),
            berth.join_m + vehicle.body.length_m + idm.standing_gap + 0.5,
        ];
        let may_go = self.is_free(berth.lane, stretch)
            && self.occupancies.holds(network, berth.lane, vehicle)
            && self.blockage(berth.lane, stretch[0]).is_none()
            && berth.driveway.is_none_or(|way| {
                crosswalks.ask(way.strip, way.cells[0], vehicle.waited > INSIST_TICKS)
            });
        if may_go {
            vehicle.passage = Passage::Claimed;
            self.occupancies
                .now
                .obstruct(berth.lane, Rear::standing(stretch[0]));
        }
        may_go
    }

    pub(super) fn drive_at_berths(&mut self, around: &TrafficContext, crosswalks: &mut Crosswalks) {
        let network = around.network;
        let mut berthing = std::mem::take(&mut self.berthing);
        for index in (0..berthing.len()).rev() {
            let (ahead, [vehicle, ..]) = berthing.split_at_mut(index) else {
                continue;
            };
            let (id, way) = vehicle.at_berth();
            let berth = &network.berths[id];
            let leader = (self.berths[id.index()].moving[way] > 1)
                .then(|| ahead.iter().rfind(|other| other.course == vehicle.course))
                .flatten()
                .map_or(Rear::NONE, Vehicle::rear);
            let acceleration = if way == 0 {
                self.on_way_in(network, berth, vehicle)
            } else {
                self.on_way_out(network, crosswalks, berth, vehicle)
            };
            vehicle.accelerate(vehicle.follow(self.idm(vehicle), acceleration, leader));
        }
        self.berthing = berthing;
    }

    /// Moves those who have pulled out into their lanes' queues.
    pub(super) fn merge_from_berths(&mut self, network: &Network, crosswalks: &mut Crosswalks) {
        let mut berthing = std::mem::take(&mut self.berthing);
        let is_out = |vehicle: &mut Vehicle| matches!(vehicle.course, Course::Leaving(berth) if vehicle.rear_m() > network.berths[berth].join_m);
        for vehicle in berthing.extract_if(.., is_out) {
            self.berths[vehicle.at_berth().0.index()].moving[1] -= 1;
            self.enqueue_moved(
                network,
                crosswalks,
                Vehicle {
                    course: Course::InLane,
                    passage: Passage::Approaching,
                    waited: 0,
                    ..vehicle
                },
            );
        }
        self.berthing = berthing;
    }

    fn on_way_in(&self, network: &Network, berth: &Berth, vehicle: &Vehicle) -> f32 {
        let idm = self.idm(vehicle);
        let limit = network.lanes[berth.lane].speed_limit_mps;
        let left_m = berth.ends_m(vehicle.body.length_m)[0] - vehicle.front_m;
        let even = square(vehicle.speed) / (2.0 * left_m.max(0.02));
        if even > PARKING_BRAKING_MPS2 && vehicle.front_m > berth.fork_m || left_m < 0.1 {
            -even.max(PARKING_BRAKING_MPS2)
        } else if berth.kind == BerthKind::Highway
            && vehicle.rear_m() > berth.fork_m + berth.clear_m[0]
        {
            idm.free(vehicle.speed, limit)
        } else {
            idm.slowing(
                vehicle.speed,
                limit,
                berth.fork_m - vehicle.front_m,
                MANOEUVRING_MPS,
            )
        }
    }

    fn on_way_out(
        &mut self,
        network: &Network,
        crosswalks: &mut Crosswalks,
        berth: &Berth,
        vehicle: &mut Vehicle,
    ) -> f32 {
        let idm = *self.idm(vehicle);
        let lane = &network.lanes[berth.lane];
        let to_sidewalk_m = berth.join_m - berth.clear_m[1] - 0.5 - vehicle.front_m;
        let free = idm.slowing(
            vehicle.speed,
            lane.speed_limit_mps,
            to_sidewalk_m,
            MANOEUVRING_MPS + 1.0,
        );
        vehicle.waited = vehicle.waited.saturating_add((vehicle.speed < 0.3).into());
        if vehicle.passage != Passage::Claimed
            && (to_sidewalk_m > 4.0 || !self.claim_way_out(network, crosswalks, vehicle))
        {
            return idm.stopping(free, vehicle.speed, vehicle.temper, to_sidewalk_m);
        }
        let queue = &self.queues[berth.lane.index()].vehicles;
        let leader = queue
            .iter()
            .rfind(|other| other.rear_m() > berth.join_m)
            .map_or(Rear::NONE, Vehicle::rear);
        vehicle
            .follow(&idm, free, leader)
            .min(vehicle.stop_at_line(&idm, free, lane))
    }

    pub(super) fn survey_berths(&mut self, network: &Network, crosswalks: &mut Crosswalks) {
        for vehicle in self
            .berthing
            .iter()
            .filter(|vehicle| vehicle.passage == Passage::Claimed)
        {
            let (id, way) = vehicle.at_berth();
            let berth = &network.berths[id];
            let rear = vehicle.rear();
            let is_within =
                |clear: usize| way == 1 || rear.along_m < berth.fork_m + berth.clear_m[clear];
            if let Some(driveway) = berth.driveway.filter(|_| is_within(1)) {
                crosswalks[driveway.strip].vehicles |= driveway.cells[0];
            }
            if way == 1 {
                self.occupancies.now.take_room(
                    berth.lane,
                    vehicle,
                    &self.idms[vehicle.body.kind as usize],
                );
                self.occupancies.now.obstruct(
                    berth.lane,
                    if rear.along_m > berth.join_m - 1.0 {
                        rear
                    } else {
                        Rear::standing(berth.out_from_m())
                    },
                );
            } else if is_within(0) {
                self.occupancies.now.obstruct(
                    berth.lane,
                    rear.nearer(Rear::standing(berth.fork_m + berth.clear_m[0] / 4.0)),
                );
            }
        }
    }
}

impl Vehicle {
    /// Its berth, and 0 on the way in or 1 on the way out.
    pub(super) fn at_berth(&self) -> (BerthId, usize) {
        match self.course {
            Course::Arriving(berth) => (berth, 0),
            Course::Leaving(berth) => (berth, 1),
            Course::InLane | Course::Swerving(_) => {
                unreachable!("only vehicles at berths are listed apart")
            }
        }
    }
}

impl TrafficContext<'_> {
    pub(super) fn is_unseen(&self, berth: BerthId) -> bool {
        self.player.is_none_or(|(player, _)| {
            player.is_far_from(self.network.berths[berth].way_out.at(0.0))
        })
    }
}
