//! One vehicle's state. Distances along a lane are measured from that lane's start.

use super::idm::{Follower, Idm, Rear};
use crate::base::id::ThingId;
use crate::city::{BerthId, BySide, LaneId, SizeClass, TurnId, VehicleKind};
use glam::Vec3;
use serde::Serialize;

/// A vehicle slower than this counts as queueing.
const QUEUEING_MPS: f32 = 1.0;
/// A vehicle slower than this counts as stopped, and its waits run.
const STOPPED_MPS: f32 = 0.3;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Vehicle {
    pub id: ThingId,
    pub body: VehicleBody,
    pub lane: LaneId,
    /// The turn that it will take, or is taking, at the lane's end.
    pub turn: TurnId,
    pub manoeuvre: Manoeuvre,
    /// From the lane's start to the front bumper; beyond the lane's length it is in the turn.
    pub front_m: f32,
    pub speed_mps: f32,
    pub acceleration_mps2: f32,
    /// The distance covered in the last tick.
    pub last_step_m: f32,
    /// The distance covered in all, modulo a kilometre.
    pub odometer_m: f32,
    /// Where the driver's time headway lies in the recipe's range, from 0 to 1.
    pub headway_fraction: f32,
    /// The lane after the turn.
    pub next_lane: LaneId,
    /// From this lane's start, through the turn, to the next lane's start.
    pub next_lane_start_m: f32,
    /// The speed at which it means to cross the stop line.
    pub turn_speed_mps: f32,
    pub right_of_way: RightOfWay,
    pub lane_task: LaneTask,
    /// A vehicle with none turns at random, as on a map that has no berths.
    pub destination: Option<BerthId>,
    /// The lane that it must stop in before it goes to its destination: a crew for its work, a bus
    /// for its next stop, or a taxi for its fare.
    pub callout_lane: Option<LaneId>,
    /// How often it has failed to get into a berth. From the first time, any berth will do.
    pub missed_berths: u8,
    /// The seconds that its route would gain from the lanes on each side.
    pub lane_gains_s: BySide<f32>,
    /// How long it has stood first in line, at a halt or at a berth.
    pub waited_ticks: u16,
    /// How much of that wait was at a green light or a dark signal.
    pub green_wait_ticks: u16,
    /// The low bits of the raw tick at which it came into its lane.
    pub lane_entry_tick: u16,
    /// The most that it may accelerate in this tick on account of the player.
    pub acceleration_cap_mps2: f32,
}

/// What stays the same while a vehicle is parked between trips.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct VehicleBody {
    pub kind: VehicleKind,
    pub length_m: f32,
    /// The random number that its colour is derived from.
    pub paint: u32,
}

/// How a vehicle's path relates to the centre line of its lane.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Manoeuvre {
    InLane,
    Swerving(Swerve),
    Arriving(BerthId),
    Leaving(BerthId),
}

/// A lateral move out to the side of a lane and back. A lane change is only the move back, from
/// the old lane to the new one.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Swerve {
    /// The lane that the vehicle is partly in.
    pub other_lane: LaneId,
    /// How far to the left that lane lies.
    pub left_m: f32,
    /// Where the move out begins.
    pub out_start_m: f32,
    /// Where the move back begins.
    pub back_start_m: f32,
    /// The distance along the lane that each move takes.
    pub taper_m: f32,
    pub ends_in_junction: bool,
}

/// Whether a vehicle may enter the junction ahead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum RightOfWay {
    /// It is too far off for that to be decided.
    Undecided,
    /// It must stop at the line.
    MustStop,
    /// Its turn, or its way into or out of a berth, is reserved for it.
    Claimed,
}

/// What a vehicle has to do in this lane before it thinks of the junction. Each task holds the
/// distance along the lane at which the front bumper is to stop.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum LaneTask {
    None,
    /// A bus dwells at its stop, or a crew at its work.
    Halt(f32),
    /// It turns off into the lane's berth.
    Berth(f32),
}

/// A vehicle that is not in traffic, at a place at the kerb.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct ParkedVehicle {
    pub berth: BerthId,
    pub body: VehicleBody,
}

impl VehicleBody {
    /// Length, width and height in metres.
    pub fn size(&self) -> Vec3 {
        let model_size = self.kind.size();
        model_size * (self.length_m / model_size.x)
    }
}

impl Swerve {
    /// Where the move back ends.
    pub(super) fn end_m(&self) -> f32 {
        self.back_start_m + self.taper_m
    }
}

impl LaneTask {
    /// Where the task has the front bumper stop, if there is a task.
    pub(super) fn stop_m(self) -> Option<f32> {
        match self {
            Self::Halt(stop_m) | Self::Berth(stop_m) => Some(stop_m),
            Self::None => None,
        }
    }
}

impl Vehicle {
    /// The headway fraction of a driver in the middle of the recipe's range.
    pub(super) const MEDIAN_HEADWAY: f32 = 0.5;

    /// A standing vehicle that has no destination and has not yet chosen a turn.
    pub(super) fn new(
        id: ThingId,
        body: VehicleBody,
        headway_fraction: f32,
        lane: LaneId,
        front_m: f32,
    ) -> Self {
        Self {
            id,
            body,
            lane,
            turn: TurnId(0),
            manoeuvre: Manoeuvre::InLane,
            front_m,
            speed_mps: 0.0,
            acceleration_mps2: 0.0,
            last_step_m: 0.0,
            odometer_m: 0.0,
            headway_fraction,
            next_lane: lane,
            next_lane_start_m: f32::INFINITY,
            turn_speed_mps: 0.0,
            right_of_way: RightOfWay::Undecided,
            lane_task: LaneTask::None,
            destination: None,
            callout_lane: None,
            missed_berths: 0,
            lane_gains_s: BySide::default(),
            waited_ticks: 0,
            green_wait_ticks: 0,
            lane_entry_tick: 0,
            acceleration_cap_mps2: f32::INFINITY,
        }
    }

    /// From the lane's start to the rear bumper.
    pub fn rear_m(&self) -> f32 {
        self.front_m - self.body.length_m
    }

    /// From the lane's start to the front axle.
    pub(super) fn front_axle_m(&self) -> f32 {
        self.front_m - self.body.length_m * self.body.kind.overhang_share()
    }

    /// The vehicle as the driver behind sees it.
    pub(super) fn rear(&self) -> Rear {
        Rear {
            along_m: self.rear_m(),
            speed_mps: self.speed_mps,
        }
    }

    /// What the IDM needs to know of the vehicle.
    pub(super) fn as_follower(&self) -> Follower {
        Follower {
            speed_mps: self.speed_mps,
            headway_fraction: self.headway_fraction,
            front_m: self.front_m,
        }
    }

    /// The length of lane that it takes up in a standing queue, with the gap ahead of it.
    pub(super) fn jam_spacing_m(&self, idm: &Idm) -> f32 {
        self.body.length_m + idm.standing_gap_m
    }

    /// Whether it is standing in traffic, and not at a stop or a berth.
    pub fn is_queueing(&self) -> bool {
        let is_at_task = self.lane_task != LaneTask::None && self.waited_ticks > 0;
        self.speed_mps < QUEUEING_MPS && self.manoeuvre == Manoeuvre::InLane && !is_at_task
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.speed_mps < STOPPED_MPS
    }

    /// Whether it is a crew's van that stands where it was called to.
    pub fn is_at_work(&self) -> bool {
        self.is_crew() && self.is_at_halt()
    }

    /// How long it has been in its lane. The count wraps after 65,536 ticks.
    pub fn ticks_in_lane(&self, raw_tick: u64) -> u16 {
        (raw_tick as u16).wrapping_sub(self.lane_entry_tick)
    }

    /// Whether its route would be quicker from a neighbouring lane.
    pub(super) fn route_needs_other_lane(&self) -> bool {
        self.lane_gains_s.right.max(self.lane_gains_s.left) > 0.0
    }

    /// Makes it take the next free berth in place of its own.
    pub(super) fn settle_for_any_berth(&mut self) {
        self.missed_berths = self.missed_berths.max(1);
    }

    pub(super) fn size_class(&self) -> SizeClass {
        if self.body.kind.is_long() {
            SizeClass::Long
        } else {
            SizeClass::Short
        }
    }
}
