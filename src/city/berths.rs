//! Where trips begin and end: places at the kerb, garages, and the roads off the map.

use super::lanes::{LaneId, StripSweep};
use super::vehicles::VehicleKind;
use crate::base::id::typed_index;
use crate::base::polyline::Polyline;
use serde::Serialize;

typed_index!(BerthId => Berth);

/// How far the way in and the way out lie from the middle of a garage's door, or of a road off the
/// map.
pub const DRIVEWAY_LANE_OFFSET_M: f32 = 1.7;
/// The length of a road off the map, from the back of the sidewalk to the mouth of its tunnel.
pub const HIGHWAY_LENGTH_M: f32 = 190.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum BerthKind {
    Kerb,
    /// A stretch of kerb that is long enough for a lorry or a bus.
    Bay,
    Garage,
    /// A road that leaves the map.
    Highway,
}

/// How far along either of a berth's ways, from its end at the lane, a vehicle is clear.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct BerthClearance {
    pub of_lane_m: f32,
    pub of_sidewalk_m: f32,
}

/// A place beside a lane where trips begin and end. A trip ends with the vehicle's centre at the
/// end of `way_in`, and begins with it at the start of `way_out`.
#[derive(Clone, Debug, Serialize)]
pub struct Berth {
    pub kind: BerthKind,
    pub lane: LaneId,
    /// Where along the lane the way in leaves it.
    pub diverge_m: f32,
    /// Where along the lane the way out joins it.
    pub merge_m: f32,
    pub way_in: Polyline,
    pub way_out: Polyline,
    pub clearance: BerthClearance,
    /// Where its ways cross the sidewalk, if they do.
    pub driveway: Option<StripSweep>,
    /// Whether it has room for a lorry or a bus.
    pub fits_long_vehicles: bool,
    /// Whether it has, and its lane admits them.
    pub admits_long_vehicles: bool,
    /// How strongly the homes around it draw trips.
    pub home_weight: f32,
    /// How strongly the workplaces around it draw trips.
    pub job_weight: f32,
}

impl Berth {
    /// Whether a kind of vehicle may begin or end a trip here.
    pub fn admits(&self, kind: VehicleKind) -> bool {
        match kind {
            VehicleKind::Cyclist => self.kind != BerthKind::Highway,
            _ => self.admits_long_vehicles || !kind.is_long(),
        }
    }

    /// Whether it lies at the kerb, so that a vehicle that has arrived stays in sight.
    pub fn is_kerbside(&self) -> bool {
        matches!(self.kind, BerthKind::Kerb | BerthKind::Bay)
    }
}
