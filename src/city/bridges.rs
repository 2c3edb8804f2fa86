//! What holds a bridge's road up. Distances are along that road, from its western junction.

use super::roads::{Road, RoadId};
use crate::base::math::lerp;
use serde::Serialize;

/// How far from the road's centre line the towers, cables, ribs and trusses stand.
pub const BRIDGE_FRAME_OFFSET_M: f32 = 12.2;
/// The usual distance between the piers of the approaches.
const APPROACH_SPAN_M: f32 = 58.0;
/// From the asphalt down to the deck's underside.
pub const DECK_DEPTH_M: f32 = 1.2;
/// From the sidewalk up to the top of its railing.
pub const RAILING_HEIGHT_M: f32 = 1.15;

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
    /// Where it crosses the western and the eastern shore.
    pub shores_m: [f32; 2],
    /// The colour of its steel, in sRGB.
    pub color: [u8; 3],
}

impl Bridge {
    /// Where the western and the eastern pier of the main span stand. The span is centred on the
    /// crest of the road.
    pub fn main_piers_m(&self, road: &Road) -> [f32; 2] {
        let (share_of_water, max_span_m) = match self.kind {
            BridgeKind::Suspension => (0.56, 900.0),
            BridgeKind::Arch => (0.42, 340.0),
            BridgeKind::Truss => (0.36, 300.0),
        };
        let [west_shore_m, east_shore_m] = self.shores_m;
        let span_m = (share_of_water * (east_shore_m - west_shore_m)).min(max_span_m);
        let [start_m, end_m] = road.span_m(0.0);
        let crest_m = (start_m + end_m) / 2.0;
        [crest_m - span_m / 2.0, crest_m + span_m / 2.0]
    }

    /// The western and the eastern end of the stretch that hangs from the cables, the arch or the
    /// truss: the main span and any side spans.
    pub fn superstructure_ends_m(&self, road: &Road) -> [f32; 2] {
        let [west_pier_m, east_pier_m] = self.main_piers_m(road);
        let [west_shore_m, east_shore_m] = self.shores_m;
        let side_span_m = match self.kind {
            BridgeKind::Suspension | BridgeKind::Truss => 0.5 * (east_pier_m - west_pier_m),
            BridgeKind::Arch => 0.0,
        };
        [
            (west_pier_m - side_span_m).max(west_shore_m),
            (east_pier_m + side_span_m).min(east_shore_m),
        ]
    }

    /// Where the western and the eastern solid ramp end.
    pub fn abutments_m(&self) -> [f32; 2] {
        /// This leaves room for the promenade to pass under the deck.
        const SETBACK_M: f32 = 12.0;
        let [west_shore_m, east_shore_m] = self.shores_m;
        [west_shore_m - SETBACK_M, east_shore_m + SETBACK_M]
    }

    /// Where the plain piers stand, evenly spaced between each shore and the superstructure.
    pub fn approach_piers_m(&self, road: &Road) -> impl Iterator<Item = f32> + use<> {
        let approaches = self
            .shores_m
            .into_iter()
            .zip(self.superstructure_ends_m(road));
        approaches.flat_map(|(shore_m, end_m)| {
            let count = ((end_m - shore_m).abs() / APPROACH_SPAN_M).round();
            (1..=count as u32).map(move |pier| lerp(shore_m, end_m, pier as f32 / count))
        })
    }

    /// The height above the sea of its highest part.
    pub fn top_level_m(&self, road: &Road) -> f32 {
        const MIN_RISE_M: f32 = 8.0;
        let [west_pier_m, east_pier_m] = self.main_piers_m(road);
        let rise_per_span = match self.kind {
            BridgeKind::Suspension => 0.15,
            BridgeKind::Arch => 0.17,
            BridgeKind::Truss => 0.13,
        };
        let crest_level_m = road.level_at((west_pier_m + east_pier_m) / 2.0);
        crest_level_m + MIN_RISE_M + rise_per_span * (east_pier_m - west_pier_m)
    }
}
