//! Where a vehicle's state puts its body, and which way it indicates.

use super::vehicle::{Body, Course, LaneTask, Parked, Swerve, Vehicle};
use crate::base::math::smoothstep;
use crate::city::{Bend, BerthId, Network, VehicleKind};
use glam::{Vec2, Vec3};

/// A cyclist keeps this far to the right, which is still within the track of a car.
const CYCLIST_OFFSET_M: f32 = 0.6;
/// Drivers indicate from this far before they turn.
const INDICATING_M: f32 = 30.0;
const INDICATE_LEFT: f32 = 1.0;
const INDICATE_RIGHT: f32 = -1.0;
const INDICATOR_OFF: f32 = 0.0;

impl Body {
    /// The body's centre when it is at a point of its path. Only a cyclist's lies off the path.
    // RENAME: centre_on_path
    pub fn placed(&self, path_point: Vec3, heading: Vec2) -> Vec3 {
        let right_m = if self.kind == VehicleKind::Cyclist {
            CYCLIST_OFFSET_M
        } else {
            0.0
        };
        path_point - heading.perp().extend(0.0) * right_m
    }
}

impl Parked {
    /// The body's centre and unit heading.
    pub fn pose(&self, network: &Network) -> (Vec3, Vec2) {
        let way_out = &network.berths[self.berth].way_out;
        let heading = way_out.direction(0.0);
        (self.body.placed(way_out.at(0.0), heading), heading)
    }
}

impl Swerve {
    /// How far left of the lane's centre line the path lies, at a distance along the lane.
    fn lateral_offset_m(&self, along_m: f32) -> f32 {
        let progress = |start_m: f32| smoothstep(0.0, self.run_m, along_m - start_m);
        self.left_m * (progress(self.out_m) - progress(self.back_m))
    }
}

impl Vehicle {
    /// The point of its path at a distance from the lane's start, with any swerve or berth.
    // RENAME: path_point
    pub fn way_point(&self, network: &Network, along_m: f32) -> Vec3 {
        let on_centre_line = || network.route_point(self.turn, along_m);
        match self.course {
            Course::InLane => on_centre_line(),
            Course::Swerving(swerve) => {
                let left = network.lanes[self.lane].direction().perp();
                on_centre_line() + (left * swerve.lateral_offset_m(along_m)).extend(0.0)
            }
            Course::Arriving(berth) => {
                let berth = &network.berths[berth];
                if along_m > berth.fork_m {
                    berth.way_in.at(along_m - berth.fork_m)
                } else {
                    on_centre_line()
                }
            }
            Course::Leaving(berth) => {
                let berth = &network.berths[berth];
                let to_join_m = berth.join_m - along_m;
                if to_join_m > 0.0 {
                    berth.way_out.at(berth.way_out.length() - to_join_m)
                } else {
                    on_centre_line()
                }
            }
        }
    }

    /// The front and the rear axle, `lag_ticks` (0 to 1) ago. Both lie on its path.
    fn axle_positions(&self, network: &Network, lag_ticks: f32) -> [Vec3; 2] {
        let front_m = self.front_m - self.stride_m * lag_ticks;
        let overhang = self.body.kind.overhang();
        [overhang, 1.0 - overhang]
            .map(|share| self.way_point(network, front_m - self.body.length_m * share))
    }

    /// The body's centre and unit heading, `lag_ticks` (0 to 1) ago.
    pub fn pose(&self, network: &Network, lag_ticks: f32) -> (Vec3, Vec2) {
        let [front, rear] = self.axle_positions(network, lag_ticks);
        let heading = (front - rear).truncate().normalize();
        (self.body.placed(front.midpoint(rear), heading), heading)
    }

    /// The sine of the angle at which it was climbing, `lag_ticks` (0 to 1) ago.
    pub fn grade(&self, network: &Network, lag_ticks: f32) -> f32 {
        let [front, rear] = self.axle_positions(network, lag_ticks);
        (front - rear).normalize().z
    }

    /// 1 if it indicates left, -1 if right, and otherwise 0.
    pub fn indicator(&self, network: &Network) -> f32 {
        match self.course {
            Course::InLane => self.indicator_in_lane(network),
            Course::Swerving(swerve) if self.front_axle_m() < swerve.back_m => {
                swerve.left_m.signum()
            }
            Course::Swerving(swerve) => -swerve.left_m.signum(),
            // It pulls away from a kerb, but turns out of a garage or a side road.
            Course::Leaving(berth) if network.berths[berth].is_in_the_open() => {
                -self.side_of_berth(network, berth)
            }
            Course::Arriving(berth) | Course::Leaving(berth) => self.side_of_berth(network, berth),
        }
    }

    /// The indicator for a berth or a halt in this lane, or else for the turn at its end.
    fn indicator_in_lane(&self, network: &Network) -> f32 {
        let lane = &network.lanes[self.lane];
        match (self.lane_task, lane.berth) {
            (LaneTask::Berth(_), Some(berth)) => self.side_of_berth(network, berth),
            (LaneTask::Halt(_), _) => INDICATE_RIGHT,
            _ if lane.length_m - self.front_m > INDICATING_M => INDICATOR_OFF,
            _ => match network.turns[self.turn].bend {
                Bend::Straight => INDICATOR_OFF,
                Bend::Right => INDICATE_RIGHT,
                Bend::Left => INDICATE_LEFT,
            },
        }
    }

    /// 1 if a berth lies to the left of its lane, and -1 if to the right.
    fn side_of_berth(&self, network: &Network, berth: BerthId) -> f32 {
        let parking_spot = network.berths[berth].way_out.at(0.0).truncate();
        let left_m = network.lanes[self.lane].locate(parking_spot).y;
        left_m.signum()
    }
}
