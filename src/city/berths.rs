//! Where trips begin and end: places at the kerb, garages, and the roads off the map.

use super::lanes::{LaneId, Passing};
use super::vehicles::VehicleKind;
use crate::base::id::typed_index;
use crate::base::path::Path;
use serde::Serialize;

typed_index!(BerthId => Berth);

/// From the middle of a road off the map, or of a garage's door, to the way in and the way out.
pub const DRIVEWAY_LANE_M: f32 = 1.7;
/// From the back of the sidewalk to the mouth of the tunnel that a road leaves the map by.
pub const HIGHWAY_M: f32 = 190.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum BerthKind {
    Kerb,
    /// A stretch of kerb that is long enough for a lorry or a bus.
    Bay,
    Garage,
    Highway,
}

/// A vehicle's trip ends with its centre at the end of `way_in`, and begins with it at the start of `way_out`.
#[derive(Clone, Debug, Serialize)]
pub struct Berth {
    pub kind: BerthKind,
    pub lane: LaneId,
    /// Where along the lane the way in leaves it, and the way out joins it.
    pub fork_m: f32,
    pub join_m: f32,
    pub way_in: Path,
    pub way_out: Path,
    /// How far from the lane's end of either way a vehicle is clear of the lane, and of the sidewalk.
    pub clear_m: [f32; 2],
    pub driveway: Option<Passing>,
    pub takes_long: bool,
    /// How strongly the homes and the workplaces around it draw trips.
    pub homes: f32,
    pub jobs: f32,
}

impl Berth {
    pub fn takes(&self, kind: VehicleKind) -> bool {
        match kind {
            VehicleKind::Cyclist => self.kind != BerthKind::Highway,
            _ => self.takes_long || !kind.is_long(),
        }
    }

    /// Whether a vehicle that has arrived stays in sight.
    pub fn is_in_the_open(&self) -> bool {
        matches!(self.kind, BerthKind::Kerb | BerthKind::Bay)
    }
}
