//! The ground that a vehicle covers in a turn. Its axles keep to the path, so its middle cuts the
//! corner, which is called off-tracking.

use crate::base::polygon::Polygon;
use crate::base::polyline::Polyline;
use crate::city::{
    BySize, CROSSING_FAR_EDGE_M, CROSSING_NEAR_EDGE_M, Lane, Strip, StripId, StripSweep,
    VehicleKind,
};
use glam::Vec2;

/// How far beyond a junction's stop lines a turning bus can be out of line.
pub const KERB_REACH_M: f32 = 8.7;
/// How far a van reaches from its path in the tightest turn.
const VAN_SWEPT_HALF_WIDTH_M: f32 = 1.45;
/// Outside the junction a bus may be this far off track, and still clear another in the next lane.
const MAX_OFF_TRACKING_M: f32 = 0.7;
/// This holds a bus and the margins for stopping at the line.
const MIN_BUS_LANE_M: f32 = 14.0;
/// A bus keeps this far from kerbs and from people.
const BUS_MARGIN_M: f32 = 0.1;
const STEP_M: f32 = 1.0;

pub struct SweptPath<'a> {
    path: &'a Polyline,
    /// How far the longest vehicle reaches from the path.
    pub half_width_m: f32,
    /// Whether a bus has room in both lanes, and keeps off the kerb and the lanes beside it.
    pub bus_fits: bool,
}

impl<'a> SweptPath<'a> {
    /// Drives a bus in steps from one lane along a turn's `path` into another, and measures it.
    pub fn of_bus(from: &Lane, path: &'a Polyline, to: &Lane, kerb: &Polygon) -> Self {
        let bus = VehicleKind::Bus;
        let bus_half_width_m = bus.size().y / 2.0;
        let wheelbase_m = bus.size().x * (1.0 - 2.0 * bus.overhang_share());
        let turn_length_m = path.length_m();
        let mut swept = Self {
            path,
            half_width_m: bus_half_width_m,
            bus_fits: from.length_m > MIN_BUS_LANE_M && to.length_m > MIN_BUS_LANE_M,
        };
        let is_straight = path.segments().count() == 1;
        if is_straight {
            return swept;
        }
        // Distances are from the turn's start, and carry on into the lane at either end.
        let point_at = |along_m: f32| match along_m {
            ..0.0 => from.path.point_at(from.length_m + along_m).truncate(),
            _ if along_m > turn_length_m => to.path.point_at(along_m - turn_length_m).truncate(),
            _ => path.point_at(along_m).truncate(),
        };
        let mut last_checked = Vec2::ZERO;
        let mut leeway_m = 0.0;
        for step in 1..=((turn_length_m + wheelbase_m) / STEP_M) as u32 {
            let front_m = step as f32 * STEP_M;
            let front = point_at(front_m);
            let rear = point_at(front_m - wheelbase_m);
            let left = (front - rear).normalize().perp();
            for share_of_wheelbase in [0.25, 0.5, 0.75] {
                let along_m = front_m - wheelbase_m * share_of_wheelbase;
                let off_tracking_m = left.dot(point_at(along_m) - front).abs();
                let is_in_junction = (0.0..turn_length_m).contains(&along_m);
                swept.half_width_m = swept.half_width_m.max(bus_half_width_m + off_tracking_m);
                swept.bus_fits &= off_tracking_m < MAX_OFF_TRACKING_M || is_in_junction;
            }
            // The kerb is looked for again only once the bus could have reached it.
            let centre = front.midpoint(rear);
            if swept.bus_fits && centre.distance(last_checked) >= leeway_m {
                leeway_m = kerb.distance_to_outline(centre) - (bus_half_width_m + BUS_MARGIN_M);
                last_checked = centre;
                swept.bus_fits = leeway_m > 0.0;
            }
        }
        swept
    }

    /// Returns the cells of a crossing's strip that a short and a long vehicle sweep.
    pub fn cells_on_strip(&self, id: StripId, strips: &[Strip]) -> StripSweep {
        let strip = strips[id.index()];
        let swept_cells = |radius_m: f32| {
            let steps = 0..=(self.path.length_m() / STEP_M) as u32;
            let centres = steps.map(|step| self.path.point_at(step as f32 * STEP_M).truncate());
            centres.fold(0, |cells, centre| {
                cells | cells_under_circle(strip, centre, radius_m)
            })
        };
        StripSweep {
            strip: id,
            cell_masks: BySize {
                short: swept_cells(VAN_SWEPT_HALF_WIDTH_M),
                long: swept_cells(self.half_width_m + BUS_MARGIN_M),
            },
        }
    }
}

/// Returns a bit for each cell of a crossing's strip that a circle touches.
fn cells_under_circle(strip: Strip, centre: Vec2, radius_m: f32) -> u32 {
    const EDGE_MARGIN_M: f32 = 0.3;
    let half_depth_m = (CROSSING_FAR_EDGE_M - CROSSING_NEAR_EDGE_M) / 2.0 + EDGE_MARGIN_M;
    let gap_m = (strip.axis.perp_dot(centre - strip.centre).abs() - half_depth_m).max(0.0);
    if gap_m >= radius_m {
        return 0;
    }
    let half_chord_m = (radius_m * radius_m - gap_m * gap_m).max(0.0).sqrt();
    let along_m = strip.distance_along_m(centre);
    Strip::cell_mask(along_m - half_chord_m, along_m + half_chord_m)
}
