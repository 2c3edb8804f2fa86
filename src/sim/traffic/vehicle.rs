//! One vehicle: its state, and where that puts its body.

use crate::base::id::ThingId;
use crate::base::math::smoothstep;
use crate::city::{Bend, BerthId, LaneId, Network, TurnId, VehicleKind};
use glam::{Vec2, Vec3};
use serde::Serialize;

/// A cyclist keeps this far to the right, which is still within the track of a car.
const CYCLIST_ASIDE_M: f32 = 0.6;
/// Slower than this is standing in line, m/s.
const STANDING_MPS: f32 = 1.0;
/// Drivers indicate from this far before they turn.
const INDICATING_M: f32 = 30.0;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Vehicle {
    pub id: ThingId,
    pub body: Body,
    pub lane: LaneId,
    /// The turn that it will take, or is taking, at the lane's end.
    pub turn: TurnId,
    pub course: Course,
    /// From the lane's start to the front bumper; beyond the lane's length it is in the turn.
    pub front_m: f32,
    pub speed: f32,
    pub acceleration: f32,
    /// The distance covered in the last tick, and in all (modulo a kilometre).
    pub stride_m: f32,
    pub odometer_m: f32,
    /// Where the driver's headway lies in the recipe's range, from 0 to 1.
    pub temper: f32,
    /// The lane after the turn, and the distance from this lane's start to that one's.
    pub next: LaneId,
    pub route_m: f32,
    /// The speed at which it means to cross the stop line.
    pub turn_speed: f32,
    pub passage: Passage,
    pub lane_task: LaneTask,
    /// None wanders, on a map that has no berths.
    pub goal: Option<BerthId>,
    /// The lane that a repair crew must stop in before it goes there.
    pub callout: Option<LaneId>,
    /// How often it has failed to get into a berth. From the first time, any will do.
    pub misses: u8,
    /// Seconds that its route would gain from the lane to the right, and to the left.
    pub gains_s: [f32; 2],
    /// Ticks spent standing first in line, and how many of those at a green light.
    pub waited: u16,
    pub denied: u16,
    /// The low bits of the raw tick at which it came into its lane.
    pub entered: u16,
    /// The most that the player lets it accelerate in this tick.
    pub ceiling: f32,
}

/// What stays the same while a vehicle is parked between trips.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Body {
    pub kind: VehicleKind,
    pub length_m: f32,
    /// What its colour is derived from.
    pub paint: u32,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum Course {
    InLane,
    Swerving(Swerve),
    Arriving(BerthId),
    Leaving(BerthId),
}

/// A way out to the side of a lane and back. A change of lane is only the way back, to the new lane.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Swerve {
    /// The lane that it is partly in, and how far to the left that lies.
    pub other: LaneId,
    pub left_m: f32,
    /// Where the way out and the way back begin, and the length of each.
    pub out_m: f32,
    pub back_m: f32,
    pub run_m: f32,
    pub ends_in_junction: bool,
}

/// Where a vehicle stands with the junction ahead.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Passage {
    Approaching,
    /// It must stop at the line.
    Held,
    /// Its turn is reserved for it.
    Claimed,
}

/// What it has to do in this lane before it thinks of the junction, and where.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub enum LaneTask {
    None,
    /// A bus at its stop, or a crew at its work.
    Halt(f32),
    Berth(f32),
}

impl Body {
    /// The paint of a repair crew's van.
    pub const LIVERY: u32 = u32::MAX;

    /// Length, width and height.
    pub fn size(&self) -> Vec3 {
        self.kind.size() * (self.length_m / self.kind.size().x)
    }
}

/// A vehicle that is not in traffic, at a place at the kerb.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Parked {
    pub berth: BerthId,
    pub body: Body,
}

impl Parked {
    /// The body's centre and unit heading.
    pub fn pose(&self, network: &Network) -> (Vec3, Vec2) {
        let way_out = &network.berths[self.berth].way_out;
        (
            self.body.placed(way_out.at(0.0), way_out.direction(0.0)),
            way_out.direction(0.0),
        )
    }
}

impl Swerve {
    fn left_at(&self, along_m: f32) -> f32 {
        let share = |from_m: f32| smoothstep(0.0, self.run_m, along_m - from_m);
        self.left_m * (share(self.out_m) - share(self.back_m))
    }
}

impl Vehicle {
    pub(super) fn new(id: ThingId, body: Body, temper: f32, lane: LaneId, front_m: f32) -> Self {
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
            temper,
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

    pub fn rear_m(&self) -> f32 {
        self.front_m - self.body.length_m
    }

    /// Whether it is standing in traffic, and not at a stop or a berth.
    pub fn is_in_line(&self) -> bool {
        self.speed < STANDING_MPS
            && self.course == Course::InLane
            && (self.lane_task == LaneTask::None || self.waited == 0)
    }

    /// 0 for a short vehicle and 1 for a long one.
    pub(super) fn size_class(&self) -> usize {
        usize::from(self.body.kind.is_long())
    }

    pub(super) fn front_axle_m(&self) -> f32 {
        self.front_m - self.body.length_m * self.body.kind.overhang()
    }

    /// The point of its way at a distance from the lane's start.
    pub fn way_point(&self, network: &Network, along_m: f32) -> Vec3 {
        let on_route = || network.route_point(self.turn, along_m);
        match self.course {
            Course::InLane => on_route(),
            Course::Swerving(swerve) => {
                on_route()
                    + (network.lanes[self.lane].direction().perp() * swerve.left_at(along_m))
                        .extend(0.0)
            }
            Course::Arriving(berth) => {
                let berth = &network.berths[berth];
                if along_m > berth.fork_m {
                    berth.way_in.at(along_m - berth.fork_m)
                } else {
                    on_route()
                }
            }
            Course::Leaving(berth) => {
                let berth = &network.berths[berth];
                let short_m = berth.join_m - along_m;
                if short_m > 0.0 {
                    berth.way_out.at(berth.way_out.length() - short_m)
                } else {
                    on_route()
                }
            }
        }
    }

    /// The front and rear axle, `lag` ticks (0 to 1) ago. Both lie on its way.
    fn axles(&self, network: &Network, lag: f32) -> [Vec3; 2] {
        let front_m = self.front_m - self.stride_m * lag;
        let overhang = self.body.kind.overhang();
        [overhang, 1.0 - overhang]
            .map(|share| self.way_point(network, front_m - self.body.length_m * share))
    }

    /// The body's centre and unit heading.
    pub fn pose(&self, network: &Network, lag: f32) -> (Vec3, Vec2) {
        let [front, rear] = self.axles(network, lag);
        let heading = (front - rear).truncate().normalize();
        (self.body.placed(front.midpoint(rear), heading), heading)
    }

    /// The sine of the angle at which it is climbing.
    pub fn grade(&self, network: &Network, lag: f32) -> f32 {
        let [front, rear] = self.axles(network, lag);
        (front - rear).normalize().z
    }

    /// 1 if it indicates left, -1 if right, and otherwise 0.
    pub fn indicator(&self, network: &Network) -> f32 {
        let lane = &network.lanes[self.lane];
        let side_of = |berth: BerthId| {
            lane.locate(network.berths[berth].way_out.at(0.0).truncate())
                .y
                .signum()
        };
        match (self.course, self.lane_task, lane.berth) {
            (Course::Swerving(swerve), ..) if self.front_axle_m() < swerve.back_m => {
                swerve.left_m.signum()
            }
            (Course::Swerving(swerve), ..) => -swerve.left_m.signum(),
            (Course::Arriving(berth), ..) | (Course::InLane, LaneTask::Berth(_), Some(berth)) => {
                side_of(berth)
            }
            (Course::Leaving(berth), ..) if network.berths[berth].is_in_the_open() => {
                -side_of(berth)
            }
            (Course::Leaving(berth), ..) => side_of(berth),
            (_, LaneTask::Halt(_), _) => -1.0,
            _ if lane.length_m - self.front_m > INDICATING_M => 0.0,
            _ => match network.turns[self.turn].bend {
                Bend::Straight => 0.0,
                Bend::Right => -1.0,
                Bend::Left => 1.0,
            },
        }
    }
}

impl Body {
    /// Its centre, given the point of its way that it is at.
    pub fn placed(&self, on_way: Vec3, heading: Vec2) -> Vec3 {
        on_way
            - heading.perp().extend(0.0)
                * if self.kind == VehicleKind::Cyclist {
                    CYCLIST_ASIDE_M
                } else {
                    0.0
                }
    }
}
