//! What holds a bridge's road up. Distances are along that road, from its western junction.

use super::roads::Road;
use super::{RoadId, Span};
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
    pub shores_m: Span,
    /// The colour of its steel, in sRGB.
    pub color: [u8; 3],
}

impl Bridge {
    /// Where the western and the eastern pier of the main span stand. The span is centred on the
    /// crest of the road.
    pub fn main_piers_m(&self, road: &Road) -> Span {
        let (share_of_water, max_span_m) = match self.kind {
            BridgeKind::Suspension => (0.56, 900.0),
            BridgeKind::Arch => (0.42, 340.0),
            BridgeKind::Truss => (0.36, 300.0),
        };
        let span_m = (share_of_water * self.shores_m.length_m()).min(max_span_m);
        let crest_m = road.span_m(0.0).middle_m();
        Span {
            start_m: crest_m - span_m / 2.0,
            end_m: crest_m + span_m / 2.0,
        }
    }

    /// The western and the eastern end of the stretch that hangs from the cables, the arch or the
    /// truss: the main span and any side spans.
    pub fn superstructure_ends_m(&self, road: &Road) -> Span {
        let main_span = self.main_piers_m(road);

        let side_span_m = match self.kind {
            BridgeKind::Suspension | BridgeKind::Truss => 0.5 * main_span.length_m(),
            BridgeKind::Arch => 0.0,
        };
        Span {
            start_m: (main_span.start_m - side_span_m).max(self.shores_m.start_m),
            end_m: (main_span.end_m + side_span_m).min(self.shores_m.end_m),
        }
    }

    /// Where the western and the eastern solid ramp end.
    pub fn abutments_m(&self) -> Span {
        /// This leaves room for the promenade to pass under the deck.
        const SETBACK_M: f32 = 12.0;
        Span {
            start_m: self.shores_m.start_m - SETBACK_M,
            end_m: self.shores_m.end_m + SETBACK_M,
        }
    }

    /// Where the plain piers stand, evenly spaced between each shore and the superstructure.
    pub fn approach_piers_m(&self, road: &Road) -> impl Iterator<Item = f32> + use<> {
        let approaches = self
            .shores_m
            .ends_m()
            .into_iter()
            .zip(self.superstructure_ends_m(road).ends_m());
        approaches.flat_map(|(shore_m, end_m)| {
            let count = ((end_m - shore_m).abs() / APPROACH_SPAN_M).round();
            (1..=count as u32).map(move |pier| lerp(shore_m, end_m, pier as f32 / count))
        })
    }

    /// The height above the sea of its highest part.
    pub fn top_level_m(&self, road: &Road) -> f32 {
        const MIN_RISE_M: f32 = 8.0;
        let main_span = self.main_piers_m(road);
        let rise_per_span = match self.kind {
            BridgeKind::Suspension => 0.15,
            BridgeKind::Arch => 0.17,
            BridgeKind::Truss => 0.13,
        };
        let crest_level_m = road.level_at(main_span.middle_m());
        crest_level_m + MIN_RISE_M + rise_per_span * main_span.length_m()
    }
}
