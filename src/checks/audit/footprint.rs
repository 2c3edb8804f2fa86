//! The ground that a vehicle covers, and the tests of contact with it.

use crate::base::math::square;
use crate::city::{LaneId, Network};
use crate::sim::crowd::Person;
use crate::sim::traffic::{MoverPose, Vehicle};
use glam::{Vec2, Vec3};

/// Things further apart than this in height pass over one another.
const HEADROOM_M: f32 = 3.0;
/// How near to a berth a vehicle must be when it appears or vanishes.
const MAX_BERTH_DISTANCE_M: f32 = 1.0;

/// An oriented rectangle on the ground.
#[derive(Clone, Copy, Debug, Default)]
pub struct VehicleFootprint {
    pub centre: Vec3,
    /// A unit vector towards the vehicle's front.
    pub heading: Vec2,
    /// Half its length, and half its width.
    pub half_size: Vec2,
}

impl VehicleFootprint {
    /// Returns the footprint of a vehicle where the last tick left it.
    pub fn new(vehicle: &Vehicle, network: &Network) -> Self {
        let MoverPose {
            position: centre,
            heading,
        } = vehicle.pose(network, 0.0);
        Self {
            centre,
            heading,
            half_size: vehicle.body.size().truncate() / 2.0,
        }
    }

    /// Returns half the length of the rectangle's projection on to a unit vector.
    pub fn half_extent_along(&self, axis: Vec2) -> f32 {
        let cosine = axis.dot(self.heading);
        let sine = axis.perp_dot(self.heading);
        self.half_size.dot(Vec2::new(cosine, sine).abs())
    }

    /// Returns the middle of the rectangle's front edge.
    pub fn front(&self) -> Vec2 {
        self.centre.truncate() + self.heading * self.half_size.x
    }

    /// Whether two vehicles overlap, by the separating axis test.
    #[inline]
    pub fn overlaps(&self, other: &Self) -> bool {
        let offset = (other.centre - self.centre).truncate();
        let is_same_level = (other.centre.z - self.centre.z).abs() < HEADROOM_M;
        let max_distance_m = self.half_size.element_sum() + other.half_size.element_sum();
        let is_near = offset.length_squared() < square(max_distance_m);
        if !is_same_level || !is_near {
            return false;
        }
        let axes = [
            self.heading,
            self.heading.perp(),
            other.heading,
            other.heading.perp(),
        ];
        axes.into_iter().all(|axis| {
            axis.dot(offset).abs() < self.half_extent_along(axis) + other.half_extent_along(axis)
        })
    }

    /// Whether the vehicle touches a person who stands at `foot`.
    pub fn touches_person_at(&self, foot: Vec3) -> bool {
        let offset = (foot - self.centre).truncate();
        let local = Vec2::new(self.heading.dot(offset), self.heading.perp_dot(offset));
        let gap = (local.abs() - self.half_size).max(Vec2::ZERO);
        let is_same_level = (foot.z - self.centre.z).abs() < HEADROOM_M;
        gap.length_squared() < Person::RADIUS_M * Person::RADIUS_M && is_same_level
    }

    /// Whether the vehicle is at the end of the way into a lane's berth, or at the start of the way
    /// out. Those are the only places where it may vanish or appear.
    pub fn is_at_berth(&self, lane: LaneId, network: &Network) -> bool {
        let Some(berth) = network.lanes[lane].berth else {
            return false;
        };
        let berth = &network.berths[berth];
        let arrival_point = berth.way_in.point_at(berth.way_in.length_m());
        let departure_point = berth.way_out.point_at(0.0);
        let is_at = |point: Vec3| point.distance(self.centre) < MAX_BERTH_DISTANCE_M;
        is_at(arrival_point) || is_at(departure_point)
    }
}
