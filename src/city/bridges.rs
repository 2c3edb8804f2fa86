//! What holds a bridge's road up. Distances are along that road, from its western junction.

use super::streets::{Road, RoadId};
use crate::base::math::lerp;
use serde::Serialize;

/// From the road's centre line to the planes of the towers, cables, ribs and trusses.
pub const BRIDGE_FRAME_M: f32 = 12.2;
const APPROACH_SPAN_M: f32 = 58.0;
/// From the asphalt to the deck's underside, and from the sidewalk to the top of its railing.
pub const DECK_DEPTH_M: f32 = 1.2;
pub const RAILING_M: f32 = 1.15;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum BridgeKind {
    Suspension,
    Arch,
    Truss,
}

#[derive(Clone, Debug, Serialize)]
pub struct Bridge {
    pub kind: BridgeKind,
    pub road: RoadId,
    /// Where it leaves and meets the coast.
    pub shores_m: [f32; 2],
    /// Of the steel, in sRGB.
    pub color: [u8; 3],
}

impl Bridge {
    /// The two that carry the main span, which is at the crest of the road.
    pub fn main_piers(&self, road: &Road) -> [f32; 2] {
        let (share, longest_m) = match self.kind {
            BridgeKind::Suspension => (0.56, 900.0),
            BridgeKind::Arch => (0.42, 340.0),
            BridgeKind::Truss => (0.36, 300.0),
        };
        let half_m = (share * (self.shores_m[1] - self.shores_m[0])).min(longest_m) / 2.0;
        let [from, to] = road.span(0.0);
        [-half_m, half_m].map(|offset| (from + to) / 2.0 + offset)
    }

    /// The stretch that hangs from the cables, the arch or the truss.
    pub fn carried(&self, road: &Road) -> [f32; 2] {
        let [west, east] = self.main_piers(road);
        let side_m = match self.kind {
            BridgeKind::Suspension | BridgeKind::Truss => 0.5 * (east - west),
            BridgeKind::Arch => 0.0,
        };
        [
            (west - side_m).max(self.shores_m[0]),
            (east + side_m).min(self.shores_m[1]),
        ]
    }

    /// Where the solid ramps end, leaving room for the promenade to pass.
    pub fn abutments(&self) -> [f32; 2] {
        [self.shores_m[0] - 12.0, self.shores_m[1] + 12.0]
    }

    /// The plain piers under the rest of the deck.
    pub fn approach_piers(&self, road: &Road) -> impl Iterator<Item = f32> + use<> {
        self.shores_m
            .into_iter()
            .zip(self.carried(road))
            .flat_map(|(shore, carried)| {
                let count = ((carried - shore).abs() / APPROACH_SPAN_M).round();
                (1..=count as u32).map(move |pier| lerp(shore, carried, pier as f32 / count))
            })
    }

    /// The height above the sea of its highest part.
    pub fn top(&self, road: &Road) -> f32 {
        let [west, east] = self.main_piers(road);
        let share = match self.kind {
            BridgeKind::Suspension => 0.15,
            BridgeKind::Arch => 0.17,
            BridgeKind::Truss => 0.13,
        };
        road.level((west + east) / 2.0) + 8.0 + share * (east - west)
    }
}
