//! Where a vehicle's state puts its body, and which way it indicates.

use super::vehicle::{LaneTask, Manoeuvre, ParkedVehicle, Swerve, Vehicle, VehicleBody};
use crate::base::math::{lerp, smoothstep};
use crate::city::{BerthId, Lane, Network, TurnDirection, VehicleKind};
use crate::sim::traffic::LaneId;
use glam::{Vec2, Vec3};

/// A cyclist keeps this far towards the kerb, which is still within the track of a car.
const CYCLIST_OFFSET_M: f32 = 0.6;
/// Drivers indicate from this far before they turn.
const INDICATING_M: f32 = 30.0;
/// A swerve is measured square to a chord of the lane that is this long.
const CHORD_M: f32 = 6.0;
const INDICATE_LEFT: f32 = 1.0;
const INDICATE_RIGHT: f32 = -1.0;
const INDICATOR_OFF: f32 = 0.0;

impl VehicleBody {
    /// The body's centre when it is at a point of its path. Only a cyclist's lies off the path.
    fn centre_on_path(&self, network: &Network, path_point: Vec3, heading: Vec2) -> Vec3 {
        let offset_m = CYCLIST_OFFSET_M * f32::from(self.kind == VehicleKind::Cyclist);
        path_point + heading.perp().extend(0.0) * network.side.kerb_sign() * offset_m
    }
}

/// Where a vehicle or a person is, and which way they face.
#[derive(Clone, Copy, Debug)]
pub struct MoverPose {
    /// The middle of its footprint, on the ground.
    pub position: Vec3,
    /// A unit vector.
    pub heading: Vec2,
}

impl ParkedVehicle {
    /// The body's centre and unit heading.
    pub fn pose(&self, network: &Network) -> MoverPose {
        let way_out = &network.berths[self.berth].way_out;
        let heading = way_out.direction_at(0.0);
        MoverPose {
            position: self
                .body
                .centre_on_path(network, way_out.point_at(0.0), heading),
            heading,
        }
    }
}

/// The unit vector to the left of a lane along which a swerve is measured. It is the normal of a
/// chord, which turns smoothly where that of a segment would jump.
pub(super) fn swerve_normal(lane: &Lane, along_m: f32) -> Vec3 {
    let [behind, ahead] =
        [-CHORD_M, CHORD_M].map(|run_m| lane.path.point_at(along_m + run_m / 2.0));
    (ahead - behind).truncate().normalize().perp().extend(0.0)
}

impl Swerve {
    /// How far left of the lane's centre line the path lies, at a distance along the lane.
    fn lateral_offset_m(&self, along_m: f32) -> f32 {
        let progress = |start_m: f32| smoothstep(0.0, self.taper_m, along_m - start_m);
        self.left_m * (progress(self.out_start_m) - progress(self.back_start_m))
    }
}

impl Vehicle {
    /// The point of its path at a distance from the lane's start, with any swerve or berth.
    pub fn path_point(&self, network: &Network, along_m: f32) -> Vec3 {
        let on_centre_line = || network.point_through_turn(self.turn, along_m);
        match self.manoeuvre {
            Manoeuvre::InLane => on_centre_line(),
            Manoeuvre::Swerving(swerve) => {
                let left = swerve_normal(&network.lanes[self.lane], along_m);
                on_centre_line() + left * swerve.lateral_offset_m(along_m)
            }
            Manoeuvre::Arriving(berth) => {
                let berth = &network.berths[berth];
                if along_m > berth.diverge_m {
                    berth.way_in.point_at(along_m - berth.diverge_m)
                } else {
                    on_centre_line()
                }
            }
            Manoeuvre::Leaving(berth) => {
                let berth = &network.berths[berth];
                let to_merge_m = berth.merge_m - along_m;
                if to_merge_m > 0.0 {
                    berth
                        .way_out
                        .point_at(berth.way_out.length_m() - to_merge_m)
                } else {
                    on_centre_line()
                }
            }
        }
    }

    /// The front and the rear axle, `lag_ticks` (0 to 1) ago. Both lie on its path.
    fn axle_positions(&self, network: &Network, lag_ticks: f32) -> [Vec3; 2] {
        let front_m = self.front_m - self.last_step_m * lag_ticks;
        let overhang = self.body.kind.overhang_share();
        [overhang, 1.0 - overhang]
            .map(|share| self.path_point(network, front_m - self.body.length_m * share))
    }

    /// How much further out than usual a cyclist rides, `lag_ticks` ago. They take a cycle lane
    /// between junctions, unless a driveway crosses it.
    fn shift_into_cycle_lane(&self, network: &Network, lag_ticks: f32) -> Vec3 {
        const TAPER_M: f32 = 18.0;
        let along_m = self.front_m - self.last_step_m * lag_ticks;
        let further_out_m = |lane: LaneId| {
            let lane = &network.lanes[lane];
            let from_ends_m = [along_m - self.body.length_m, lane.length_m - along_m];
            let [out_share, in_share] =
                from_ends_m.map(|from_end_m| smoothstep(1.0, TAPER_M, from_end_m));
            f32::from(lane.berth.is_none())
                * (lane.cycle_lane_m - CYCLIST_OFFSET_M).max(0.0)
                * out_share
                * in_share
        };
        let extra_m = match self.manoeuvre {
            Manoeuvre::Swerving(swerve) => lerp(
                further_out_m(self.lane),
                further_out_m(swerve.other_lane),
                swerve.lateral_offset_m(along_m) / swerve.left_m,
            ),
            _ => further_out_m(self.lane),
        };
        swerve_normal(
            &network.lanes[self.lane],
            along_m.clamp(0.0, network.lanes[self.lane].length_m),
        ) * network.side.kerb_sign()
            * extra_m
    }

    /// The body's centre and unit heading, `lag_ticks` (0 to 1) ago.
    pub fn pose(&self, network: &Network, lag_ticks: f32) -> MoverPose {
        let [front, rear] = self.axle_positions(network, lag_ticks);
        let heading = (front - rear).truncate().normalize();
        let mut position = self
            .body
            .centre_on_path(network, front.midpoint(rear), heading);
        if self.body.kind == VehicleKind::Cyclist {
            position += self.shift_into_cycle_lane(network, lag_ticks);
        }
        MoverPose { position, heading }
    }

    /// Its speed over the ground. `speed_mps` is along the lane, and a swerve adds a part across it.
    pub fn ground_speed_mps(&self) -> f32 {
        let Manoeuvre::Swerving(swerve) = self.manoeuvre else {
            return self.speed_mps;
        };
        let centre_m = self.front_m - self.body.length_m / 2.0;
        let slope =
            swerve.lateral_offset_m(centre_m + 0.5) - swerve.lateral_offset_m(centre_m - 0.5);
        self.speed_mps * Vec2::new(1.0, slope).length()
    }

    /// The sine of the angle at which it was climbing, `lag_ticks` (0 to 1) ago.
    pub fn grade(&self, network: &Network, lag_ticks: f32) -> f32 {
        let [front, rear] = self.axle_positions(network, lag_ticks);
        (front - rear).normalize().z
    }

    /// 1 if it indicates left, -1 if right, and otherwise 0.
    pub fn indicator(&self, network: &Network) -> f32 {
        match self.manoeuvre {
            Manoeuvre::InLane => self.indicator_in_lane(network),
            Manoeuvre::Swerving(swerve) if self.front_axle_m() < swerve.back_start_m => {
                swerve.left_m.signum()
            }
            Manoeuvre::Swerving(swerve) => -swerve.left_m.signum(),
            // It pulls away from a kerb, but turns out of a garage or a side road.
            Manoeuvre::Leaving(berth) if network.berths[berth].is_kerbside() => {
                -self.side_of_berth(network, berth)
            }
            Manoeuvre::Arriving(berth) | Manoeuvre::Leaving(berth) => {
                self.side_of_berth(network, berth)
            }
        }
    }

    /// The indicator for a berth or a halt in this lane, or else for the turn at its end.
    fn indicator_in_lane(&self, network: &Network) -> f32 {
        let lane = &network.lanes[self.lane];
        match (self.lane_task, lane.berth) {
            (LaneTask::Berth(_), Some(berth)) => self.side_of_berth(network, berth),
            (LaneTask::Halt(_), _) => network.side.kerb_sign(),
            _ if lane.length_m - self.front_m > INDICATING_M => INDICATOR_OFF,
            _ => match network.turns[self.turn].direction {
                TurnDirection::Straight => INDICATOR_OFF,
                TurnDirection::Right => INDICATE_RIGHT,
                TurnDirection::Left => INDICATE_LEFT,
            },
        }
    }

    /// 1 if a berth lies to the left of its lane, and -1 if to the right.
    fn side_of_berth(&self, network: &Network, berth: BerthId) -> f32 {
        let parking_spot = network.berths[berth].way_out.point_at(0.0).truncate();
        let left_m = network.lanes[self.lane].offset_of(parking_spot).left_m;
        left_m.signum()
    }
}
