//! The player as traffic and the crowd see them.

use crate::base::id::ThingId;
use crate::base::polyline::nearest_on_segment;
use glam::{Vec2, Vec3};

/// A point further than this above or below the player is on another level.
const OTHER_LEVEL_M: f32 = 2.5;
/// No parked vehicle appears or vanishes this close to the player.
const IN_SIGHT_M: f32 = 220.0;

/// The ground that the player takes up: everything within `radius_m` of a level segment.
#[derive(Clone, Copy, Debug)]
pub struct PlayerFootprint {
    pub position: Vec3,
    /// From the position to one end of the segment.
    pub half_length: Vec2,
    pub radius_m: f32,
    /// Whether it is standing, and so is something to go round.
    pub is_still: bool,
    /// A passenger is in nobody's way.
    pub aboard: Option<Aboard>,
}

/// The vehicle that carries the player.
#[derive(Clone, Copy, Debug)]
pub struct Aboard {
    pub vehicle: ThingId,
    /// An index into its cabin's places, if they are sitting.
    pub seat: Option<usize>,
}

impl PlayerFootprint {
    /// The two ends of the segment, seen from above.
    pub fn ends(&self) -> [Vec2; 2] {
        [-self.half_length, self.half_length].map(|offset| self.position.truncate() + offset)
    }

    /// The metres from its edge to a point on the ground: negative inside it, and infinite if the
    /// point is on another level.
    pub fn distance(&self, point: Vec3) -> f32 {
        if self.aboard.is_some() || (point.z - self.position.z).abs() > OTHER_LEVEL_M {
            return f32::INFINITY;
        }
        let [one_end, other_end] = self.ends();
        let on_map = point.truncate();
        nearest_on_segment(on_map, one_end, other_end).distance(on_map) - self.radius_m
    }

    /// Whether a vehicle could appear or vanish at a point without the player noticing.
    pub(super) fn is_out_of_sight(&self, point: Vec3) -> bool {
        self.position.distance(point) > IN_SIGHT_M
    }
}
