//! One vehicle's state. Distances along a lane are measured from that lane's start.

use super::idm::{Follower, Idm, Rear};
use crate::base::id::ThingId;
use crate::city::{BerthId, LaneId, TurnId, VehicleKind};
use glam::Vec3;
use serde::Serialize;

/// Indices into the pairs that hold a value for the neighbouring lane on each side.
pub(super) const RIGHT: usize = 0;
pub(super) const LEFT: usize = 1;

/// A vehicle slower than this counts as queueing.
const QUEUEING_MPS: f32 = 1.0;
/// A vehicle slower than this counts as stopped, and its waits run.
const STOPPED_MPS: f32 = 0.3;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Vehicle {
    pub id: ThingId,
    pub body: Body,
    pub lane: LaneId,
    /// The turn that it will take, or is taking, at the lane's end.
    pub turn: TurnId,
    // RENAME: manoeuvre
    pub course: Course,
    /// From the lane's start to the front bumper; beyond the lane's length it is in the turn.
    pub front_m: f32,
    // RENAME: speed_mps
    pub speed: f32,
    // RENAME: acceleration_mps2
    pub acceleration: f32,
    /// The distance covered in the last tick.
    // RENAME: last_step_m
    pub stride_m: f32,
    /// The distance covered in all, modulo a kilometre.
    pub odometer_m: f32,
    /// Where the driver's time headway lies in the recipe's range, from 0 to 1.
    // RENAME: headway_fraction
    pub temper: f32,
    /// The lane after the turn.
    // RENAME: next_lane
    pub next: LaneId,
    /// From this lane's start, through the turn, to the next lane's start.
    // RENAME: next_lane_start_m
    pub route_m: f32,
    /// The speed at which it means to cross the stop line.
    // RENAME: turn_speed_mps
    pub turn_speed: f32,
    // RENAME: right_of_way
    pub passage: Passage,
    pub lane_task: LaneTask,
    /// A vehicle with none turns at random, as on a map that has no berths.
    // RENAME: destination
    pub goal: Option<BerthId>,
    /// The lane that a repair crew must stop in before it goes to its destination.
    // RENAME: callout_lane
    pub callout: Option<LaneId>,
    /// How often it has failed to get into a berth. From the first time, any berth will do.
    // RENAME: missed_berths
    pub misses: u8,
    /// The seconds that its route would gain from the lanes to the [`RIGHT`] and to the [`LEFT`].
    // RENAME: lane_gains_s
    pub gains_s: [f32; 2],
    /// How long it has stood first in line, at a halt or at a berth.
    // RENAME: waited_ticks
    pub waited: u16,
    /// How much of that wait was at a green light or a dark signal.
    // RENAME: green_wait_ticks
    pub denied: u16,
    /// The low bits of the raw tick at which it came into its lane.
    // RENAME: lane_entry_tick
    pub entered: u16,
    /// The most that it may accelerate in this tick on account of the player.
    // RENAME: acceleration_cap_mps2
    pub ceiling: f32,
}

/// What stays the same while a vehicle is parked between trips.
#[derive(Clone, Copy, Debug, Serialize)]
// RENAME: VehicleBody
pub struct Body {
    pub kind: VehicleKind,
    pub length_m: f32,
    /// The random number that its colour is derived from.
    pub paint: u32,
}

/// How a vehicle's path relates to the centre line of its lane.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
// RENAME: Manoeuvre
pub enum Course {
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
    // RENAME: other_lane
    pub other: LaneId,
    /// How far to the left that lane lies.
    pub left_m: f32,
    /// Where the move out begins.
    // RENAME: out_start_m
    pub out_m: f32,
    /// Where the move back begins.
    // RENAME: back_start_m
    pub back_m: f32,
    /// The distance along the lane that each move takes.
    // RENAME: taper_m
    pub run_m: f32,
    pub ends_in_junction: bool,
}

/// Whether a vehicle may enter the junction ahead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
// RENAME: RightOfWay
pub enum Passage {
    /// It is too far off for that to be decided.
    // RENAME: Undecided
    Approaching,
    /// It must stop at the line.
    // RENAME: MustStop
    Held,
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
// RENAME: ParkedVehicle
pub struct Parked {
    pub berth: BerthId,
    pub body: Body,
}

impl Body {
    /// The paint of a repair crew's van.
    // RENAME: CREW_LIVERY
    pub const LIVERY: u32 = u32::MAX;

    /// Length, width and height in metres.
    pub fn size(&self) -> Vec3 {
        let model_size = self.kind.size();
        model_size * (self.length_m / model_size.x)
    }
}

impl Swerve {
    /// Where the move back ends.
    pub(super) fn end_m(&self) -> f32 {
        self.back_m + self.run_m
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
        body: Body,
        headway_fraction: f32,
        lane: LaneId,
        front_m: f32,
    ) -> Self {
        Self {
            id,
            body,
            lane,
            turn: TurnId(0),
            course: Course::InLane,
            front_m,
            speed: 0.0,
            acceleration: 0.0,
            stride_m: 0.0,
            odometer_m: 0.0,
            temper: headway_fraction,
            next: lane,
            route_m: f32::INFINITY,
            turn_speed: 0.0,
            passage: Passage::Approaching,
            lane_task: LaneTask::None,
            goal: None,
            callout: None,
            misses: 0,
            gains_s: [0.0; 2],
            waited: 0,
            denied: 0,
            entered: 0,
            ceiling: f32::INFINITY,
        }
    }

    /// From the lane's start to the rear bumper.
    pub fn rear_m(&self) -> f32 {
        self.front_m - self.body.length_m
    }

    /// From the lane's start to the front axle.
    pub(super) fn front_axle_m(&self) -> f32 {
        self.front_m - self.body.length_m * self.body.kind.overhang()
    }

    /// The vehicle as the driver behind sees it.
    pub(super) fn rear(&self) -> Rear {
        Rear {
            along_m: self.rear_m(),
            speed: self.speed,
        }
    }

    /// What the IDM needs to know of the vehicle.
    pub(super) fn as_follower(&self) -> Follower {
        Follower {
            speed_mps: self.speed,
            headway_fraction: self.temper,
            front_m: self.front_m,
        }
    }

    /// The length of lane that it takes up in a standing queue, with the gap ahead of it.
    pub(super) fn jam_spacing_m(&self, idm: &Idm) -> f32 {
        self.body.length_m + idm.standing_gap
    }

    /// Whether it is standing in traffic, and not at a stop or a berth.
    // RENAME: is_queueing
    pub fn is_in_line(&self) -> bool {
        let is_at_task = self.lane_task != LaneTask::None && self.waited > 0;
        self.speed < QUEUEING_MPS && self.course == Course::InLane && !is_at_task
    }

    pub(super) fn is_stopped(&self) -> bool {
        self.speed < STOPPED_MPS
    }

    /// Whether it is a crew's van that stands where it was called to.
    pub fn is_at_work(&self) -> bool {
        let is_halted = matches!(self.lane_task, LaneTask::Halt(_)) && self.waited > 0;
        self.callout.is_some() && is_halted
    }

    /// How long it has been in its lane. The count wraps after 65,536 ticks.
    pub fn ticks_in_lane(&self, raw_tick: u64) -> u16 {
        (raw_tick as u16).wrapping_sub(self.entered)
    }

    /// Whether its route would be quicker from a neighbouring lane.
    pub(super) fn route_needs_other_lane(&self) -> bool {
        self.gains_s[RIGHT].max(self.gains_s[LEFT]) > 0.0
    }

    /// Makes it take the next free berth in place of its own.
    pub(super) fn settle_for_any_berth(&mut self) {
        self.misses = self.misses.max(1);
    }

    /// Its index in a pair that is kept by size class: `SHORT` or `LONG`.
    pub(super) fn size_class(&self) -> usize {
        usize::from(self.body.kind.is_long())
    }
}
