//! Stopping within a lane: buses at their stops, crews at their work, and drivers who wait to turn
//! off into a berth.

use super::berthing::request_driveway;
use super::vehicle::{LaneTask, Manoeuvre, RightOfWay};
use super::{FIRM_BRAKING_MPS2, Traffic, TrafficContext, Vehicle};
use crate::base::id::ThingId;
use crate::base::math::square;
use crate::city::{BerthId, BerthKind, Lane, LaneId, Network, TICKS_PER_SECOND, VehicleKind};
use crate::sim::street_control::crosswalks::Crosswalks;
use glam::Vec2;

/// A bus or a taxi that is not sent on drives off after this long.
const MAX_HALT_TICKS: u16 = 120 * TICKS_PER_SECOND as u16;
/// How long a crew stands at its work.
const REPAIR_TICKS: u16 = 30 * TICKS_PER_SECOND as u16;
/// A driver who has waited this long to turn into a berth drives on.
const GIVE_UP_TICKS: u16 = 9 * TICKS_PER_SECOND as u16;
/// After missing this many berths, a driver takes the place of a parked vehicle that the player is
/// far from.
const MAX_MISSED_BERTHS: u8 = 3;

/// Where the front of a crew's van stops: just past the middle of the lane, and short of its end.
fn repair_stop_m(lane: &Lane) -> f32 {
    const PAST_MIDDLE_M: f32 = 4.0;
    const SHORT_OF_LINE_M: f32 = 1.0;
    (lane.length_m / 2.0 + PAST_MIDDLE_M).min(lane.length_m - SHORT_OF_LINE_M)
}

impl Vehicle {
    /// What it would stop for in a lane, if it could stop in time. A berth must be its destination,
    /// unless it has missed one.
    pub(super) fn lane_task_in(&self, network: &Network, lane: LaneId) -> LaneTask {
        self.lane_task_accepting(network, lane, |berth| {
            self.missed_berths > 0 || self.destination == Some(berth)
        })
    }

    /// What it would stop for in a lane, where `accepts` says which berths will do. One that is called to
    /// a lane stops nowhere else.
    fn lane_task_accepting(
        &self,
        network: &Network,
        lane_id: LaneId,
        accepts: impl Fn(BerthId) -> bool,
    ) -> LaneTask {
        let lane = &network.lanes[lane_id];
        let kind = self.body.kind;
        if let Some(callout_lane) = self.callout_lane {
            return match kind {
                _ if lane_id != callout_lane => LaneTask::None,
                VehicleKind::Bus => LaneTask::Halt(lane.bus_front_m()),
                _ => LaneTask::Halt(repair_stop_m(lane)),
            };
        }
        match lane.berth {
            Some(berth) if network.berths[berth].admits(kind) && accepts(berth) => {
                LaneTask::Berth(network.berths[berth].diverge_m)
            }
            _ => LaneTask::None,
        }
    }

    /// Whether it can finish any swerve, and brake to a stop, before a point of its lane.
    fn can_stop_at(&self, stop_m: f32) -> bool {
        const SWERVE_MARGIN_M: f32 = 1.0;
        /// This takes the place of the 2 in v² < 2bs, so a tenth more than firm braking will do.
        const BRAKING_FACTOR: f32 = 2.2;
        let straight_from_m = match self.manoeuvre {
            Manoeuvre::Swerving(swerve) => swerve.end_m() + self.body.length_m + SWERVE_MARGIN_M,
            _ => 0.0,
        };
        stop_m > straight_from_m
            && square(self.speed_mps) < BRAKING_FACTOR * FIRM_BRAKING_MPS2 * (stop_m - self.front_m)
    }

    /// Whether its lane leads to the same junction as that of its destination.
    fn is_level_with_destination(&self, network: &Network) -> bool {
        let junction_of = |lane: LaneId| network.lanes[lane].junction;
        self.destination
            .is_some_and(|berth| junction_of(network.berths[berth].lane) == junction_of(self.lane))
    }

    /// How long it stands for its lane task before it drives on.
    fn lane_task_limit_ticks(&self) -> u16 {
        match self.lane_task {
            LaneTask::Halt(_) if self.is_crew() => REPAIR_TICKS,
            LaneTask::Halt(_) => MAX_HALT_TICKS,
            LaneTask::Berth(_) | LaneTask::None => GIVE_UP_TICKS,
        }
    }

    /// Drives on after a halt, or gives up on a berth.
    fn end_lane_task(&mut self) {
        if matches!(self.lane_task, LaneTask::Berth(_)) {
            self.missed_berths = self.missed_berths.saturating_add(1);
        }
        self.lane_task = LaneTask::None;
        self.waited_ticks = 0;
        self.callout_lane = None;
    }
}

impl Traffic {
    /// Has a crew that has just entered its lane stop beside a point, or as soon after that as it
    /// gently can.
    pub fn stop_crew_beside(&mut self, network: &Network, id: ThingId, point: Vec2) {
        const GENTLE_BRAKING_MPS2: f32 = 2.0;
        /// It keeps this far from the ends of the lane, so that the junctions stay clear.
        const END_MARGIN_M: f32 = 12.0;
        let Some(lane_id) = self.find(id).and_then(|crew| crew.callout_lane) else {
            return;
        };
        let lane = &network.lanes[lane_id];
        let crew = self.queues[lane_id.index()]
            .vehicles
            .iter_mut()
            .find(|vehicle| vehicle.id == id);
        if let Some(crew) =
            crew.filter(|crew| crew.lane_task == LaneTask::Halt(repair_stop_m(lane)))
        {
            let soonest_m = crew.front_m + square(crew.speed_mps) / (2.0 * GENTLE_BRAKING_MPS2);
            let stop_m = lane
                .offset_of(point)
                .along_m
                .max(soonest_m)
                .max(END_MARGIN_M);
            let stop_m = stop_m.min(lane.length_m - END_MARGIN_M);
            if stop_m >= END_MARGIN_M && crew.waited_ticks == 0 && crew.can_stop_at(stop_m) {
                crew.lane_task = LaneTask::Halt(stop_m);
            }
        }
    }

    /// Whether there are so many more vehicles than the target that trips are cut short.
    fn has_surplus(&self, context: &TrafficContext) -> bool {
        let tolerance = context.target_count / 40 + 2;
        self.count > context.target_count.max(context.max_count) + tolerance
    }

    /// Whether a berth is empty, or its parked vehicle may vanish unseen to make room for this one.
    fn can_park(&self, context: &TrafficContext, vehicle: &Vehicle, berth: BerthId) -> bool {
        if self.berths[berth.index()].parked.is_none() {
            return true;
        }
        // One space at the kerb stands for all those of its block, so a resident always finds one.
        let may_displace = vehicle.missed_berths >= MAX_MISSED_BERTHS
            || vehicle.body.resident().is_some()
            || self.has_surplus(context);
        may_displace && context.is_out_of_sight(berth)
    }

    /// Sets what a vehicle will stop for in the lane that it has just entered. Passing up a berth
    /// that it wanted, or the road of its destination, counts as a missed berth.
    pub(super) fn choose_lane_task(&self, context: &TrafficContext, vehicle: &mut Vehicle) {
        let network = context.network;
        let wanted_task = if self.has_surplus(context) && vehicle.body.resident().is_none() {
            vehicle.lane_task_accepting(network, vehicle.lane, |_| true)
        } else {
            vehicle.lane_task_in(network, vehicle.lane)
        };
        let is_feasible = match (wanted_task, network.lanes[vehicle.lane].berth) {
            (LaneTask::Halt(stop_m), _) => vehicle.can_stop_at(stop_m),
            (LaneTask::Berth(diverge_m), Some(berth)) => {
                vehicle.can_stop_at(diverge_m) && self.can_park(context, vehicle, berth)
            }
            _ => false,
        };
        if is_feasible {
            vehicle.lane_task = wanted_task;
            return;
        }
        vehicle.lane_task = LaneTask::None;
        if matches!(wanted_task, LaneTask::Berth(_)) || vehicle.is_level_with_destination(network) {
            vehicle.missed_berths = vehicle.missed_berths.saturating_add(1);
        }
    }

    /// Does one tick of the lane task of the vehicle at `index` in a lane's queue: it counts the
    /// wait, ends the task when its time is up, and turns off into a berth when the way is free.
    pub(super) fn run_lane_task(
        &mut self,
        context: &TrafficContext,
        crosswalks: &mut Crosswalks,
        lane: LaneId,
        index: usize,
    ) {
        /// A vehicle this near to its stop has reached it.
        const AT_STOP_M: f32 = 1.5;
        /// A driver tries for a berth from this far before they would have to brake for it.
        const BERTH_LEAD_M: f32 = 4.0;

        let vehicle = &mut self.queues[lane.index()].vehicles[index];
        let Some(stop_m) = vehicle.lane_task.stop_m() else {
            return;
        };
        let to_stop_m = stop_m - vehicle.front_m;
        vehicle.waited_ticks += u16::from(vehicle.is_stopped() && to_stop_m < AT_STOP_M);
        if vehicle.waited_ticks > vehicle.lane_task_limit_ticks() {
            vehicle.end_lane_task();
            return;
        }
        let idm = &self.idms[vehicle.body.kind as usize];
        let is_near_berth = matches!(vehicle.lane_task, LaneTask::Berth(_))
            && to_stop_m < idm.braking_distance_m(vehicle.speed_mps) + BERTH_LEAD_M;
        if is_near_berth && let Some(berth) = context.network.lanes[lane].berth {
            self.try_to_enter_berth(context, crosswalks, berth, lane, index);
        }
    }

    /// Takes the vehicle at `index` out of a lane's queue and starts it on its way into a berth, if
    /// the lane, the berth and the sidewalk between them are all free.
    fn try_to_enter_berth(
        &mut self,
        context: &TrafficContext,
        crosswalks: &mut Crosswalks,
        berth_id: BerthId,
        lane: LaneId,
        index: usize,
    ) {
        const LEADER_MARGIN_M: f32 = 2.5;
        let berth = &context.network.berths[berth_id];
        let vehicle = self.vehicles_in(lane)[index];
        let leader = self.queues[lane.index()].leader_of(index);
        let is_lane_free = vehicle.manoeuvre == Manoeuvre::InLane
            && leader.along_m > berth.diverge_m + berth.clearance.of_lane_m + LEADER_MARGIN_M
            && !self.occupancies.current.is_obstructed(lane);
        let is_berth_free = (berth.kind == BerthKind::Highway
            || self.berths[berth_id.index()].is_idle())
            && !self.is_anyone_overdue_to_leave(berth_id)
            && self.can_park(context, &vehicle, berth_id);
        if is_lane_free && is_berth_free && request_driveway(crosswalks, berth, &vehicle) {
            self.queues[lane.index()].remove(index);
            self.berths[berth_id.index()].parked = None;
            self.add_berthing(Vehicle {
                manoeuvre: Manoeuvre::Arriving(berth_id),
                lane_task: LaneTask::None,
                right_of_way: RightOfWay::Claimed,
                waited_ticks: 0,
                ..vehicle
            });
            self.occupancies.current.obstruct(lane, vehicle.rear());
        }
    }
}
