//! Finds the turns that car following cannot keep apart.
//!
//! Drivers who set out from one lane, or who share a roundabout, keep a gap in one measure of
//! distance: from the stop line, or round the ring. That is enough unless two of their paths come
//! together at places that are far apart in that measure.

use crate::base::math::square;
use crate::city::Turn;
use glam::Vec2;

const STEP_M: f32 = 1.0;
/// The width of a van, and a little for its overhang.
const TOUCHING_M: f32 = 2.3;
const SAFE_GAP_M: f32 = 4.0;

/// Points along a turn, each with its place in the order in which drivers follow one another.
pub struct OrderedPath {
    points: Vec<OrderedPoint>,
    /// On a roundabout, the places wrap round at this distance.
    circumference_m: Option<f32>,
}

struct OrderedPoint {
    position: Vec2,
    place_m: f32,
    is_on_ring: bool,
}

impl OrderedPath {
    pub fn new(turn: &Turn) -> Self {
        let first_place_m = turn
            .ring
            .map_or(0.0, |run| run.joins_at_m - run.span.start_m);
        let point = |step: u32| {
            let along_m = step as f32 * STEP_M;
            OrderedPoint {
                position: turn.path.point_at(along_m).truncate(),
                place_m: first_place_m + along_m,
                is_on_ring: turn
                    .ring
                    .is_some_and(|run| (run.span.start_m..run.span.end_m).contains(&along_m)),
            }
        };
        Self {
            points: (0..=(turn.length_m / STEP_M) as u32).map(point).collect(),
            circumference_m: turn.ring.map(|run| run.circumference_m),
        }
    }

    /// Whether two vehicles could touch although their places are a safe gap apart.
    pub fn meets_out_of_order(&self, other: &Self) -> bool {
        let is_hazard = |own: &OrderedPoint, others: &OrderedPoint| {
            own.position.distance_squared(others.position) < square(TOUCHING_M)
                && self.gap_m(own.place_m, others.place_m) > SAFE_GAP_M
        };
        [(self, other), (other, self)]
            .into_iter()
            .any(|(one, another)| {
                let mut off_ring = one.points.iter().filter(|point| !point.is_on_ring);
                off_ring.any(|own| another.points.iter().any(|others| is_hazard(own, others)))
            })
    }

    /// The distance between two places, the shorter way round.
    fn gap_m(&self, one_m: f32, other_m: f32) -> f32 {
        let direct_m = (one_m - other_m).abs();
        self.circumference_m.map_or(direct_m, |round_m| {
            (direct_m % round_m).min(round_m - direct_m % round_m)
        })
    }
}
