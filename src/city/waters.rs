//! The river, the sea or the lake of a plain that has one.

use crate::base::math::{smoothstep, square};
use crate::base::noise::FractalNoise;
use crate::base::polyline::distance_to_segment;
use glam::Vec2;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum WatersKind {
    River,
    Coast,
    /// It drains by a river, so that the land around it is in one piece.
    Lake,
    Archipelago,
}

/// The water lies around a *core* that is kept dry for the first streets: all that is within a
/// radius of a line.
#[derive(Clone, Debug, Serialize)]
pub struct Waters {
    pub kind: WatersKind,
    /// The tail and the head of the core's line.
    pub core: [Vec2; 2],
    pub core_radius_m: f32,
    /// The recipe's `land.water`.
    pub amount: f32,
    /// Half the size of the plain, which is centred on the origin. No island lies beyond it.
    pub half_size_m: Vec2,
    pub noise: FractalNoise,
}

impl Waters {
    /// Roughly how far a point lies out from the shore. It is below 0 on land.
    pub fn offshore_m(&self, point: Vec2) -> f32 {
        let [tail, head] = self.core;
        let ahead = (head - tail).normalize();
        // From the core's head: x runs to its right, and y on beyond it.
        let local = Vec2::new(-ahead.perp_dot(point - head), ahead.dot(point - head));
        let roughness = self.noise.sample(point);
        // The far country is meshed coarsely, and would swallow a river that did not widen.
        let widening_m = 0.1 * (point.abs() - self.half_size_m).max_element().max(0.0);
        let beyond_core_m = distance_to_segment(point, tail, head) - self.core_radius_m;
        let offshore_m = match self.kind {
            WatersKind::River => {
                self.in_river_m(local.x - self.core_radius_m - 330.0, local.y)
                    + 25.0 * roughness
                    + widening_m
            }
            WatersKind::Coast => {
                let bay_m =
                    420.0 * self.amount * self.noise.sample(Vec2::new(0.5 * local.x, 7000.0));
                local.y - self.core_radius_m - 420.0
                    + 150.0 * self.amount
                    + bay_m
                    + 130.0 * roughness
            }
            WatersKind::Lake => {
                let radius_m = 180.0 + 220.0 * self.amount;
                let from_centre = local - Vec2::new(-self.core_radius_m - radius_m - 20.0, 160.0);
                let in_lake_m =
                    radius_m - (from_centre * Vec2::new(1.0, 0.75)).length() + 150.0 * roughness;
                let meander_share = smoothstep(0.0, -2.0 * radius_m, from_centre.x);
                let in_outflow_m = 55.0 + widening_m
                    - (from_centre.y - meander_share * self.meander_m(from_centre.x)).abs();
                in_lake_m.max(in_outflow_m.min(-from_centre.x))
            }
            WatersKind::Archipelago => {
                let in_channels_m =
                    420.0 * (0.04 + 0.07 * self.amount - self.noise.sample(1.3 * point).abs());
                let from_edge_m = (self.half_size_m - point.abs()).min_element();
                let open_sea_m =
                    900.0 * square(smoothstep(700.0, 0.0, from_edge_m)) - 260.0 + 380.0 * roughness;
                let moat_m =
                    40.0 + 30.0 * self.amount - (beyond_core_m - 220.0 + 260.0 * roughness).abs();
                in_channels_m
                    .max(open_sea_m)
                    .max(moat_m)
                    .max(80.0 - from_edge_m)
            }
        };
        offshore_m.min(beyond_core_m)
    }

    /// How far a river lies to one side of its mean line, so far along that.
    fn meander_m(&self, along_m: f32) -> f32 {
        380.0 * self.noise.sample(Vec2::new(9000.0, 0.55 * along_m))
    }

    /// How far a point lies inside the banks of a river, from its place beside the mean line.
    fn in_river_m(&self, aside_m: f32, along_m: f32) -> f32 {
        45.0 + 40.0 * self.amount - (aside_m - self.meander_m(along_m)).abs()
    }
}
