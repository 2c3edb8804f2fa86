//! Ways for people on foot that are no road's sidewalk.

use super::CentreLine;
use crate::base::id::typed_index;
use crate::base::polygon::{Polygon, Rect};
use glam::Vec2;
use serde::Serialize;

typed_index!(FootwayId => Footway);

/// A steeper path has steps.
pub const MAX_RAMP_GRADE: f32 = 0.17;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum FootwayKind {
    /// Along the water's edge, or out on a pier. The shore and the pier have its paving.
    Promenade,
    /// Gravel, which its park draws.
    ParkPath,
    /// Paving of its own, with steps wherever it is steep.
    Path,
}

/// It lies on the ground. Footways meet wherever they have a point in common.
#[derive(Clone, Debug, Serialize)]
pub struct Footway {
    pub kind: FootwayKind,
    pub line: CentreLine,
    /// How far a person's centre may stray to either side of the line.
    pub room_m: f32,
    /// Whether each end is a *gate*, which joins the nearest sidewalk.
    pub gates: [bool; 2],
}

impl Footway {
    /// The room on an alley or a flight of stairs.
    pub const PATH_ROOM_M: f32 = 1.0;

    pub fn half_width_m(&self) -> f32 {
        const MARGIN_M: f32 = 0.6;
        self.room_m + MARGIN_M
    }

    /// The points at which it joins sidewalks.
    pub fn gate_points(&self) -> impl Iterator<Item = Vec2> + '_ {
        (0..2)
            .filter(|&end| self.gates[end])
            .map(|end| self.line.end_point(end))
    }

    pub fn outline(&self) -> Polygon {
        self.line.strip(self.line.whole(), self.half_width_m())
    }

    pub fn bounds(&self) -> Rect {
        self.line.bounds().grown(self.half_width_m())
    }
}
