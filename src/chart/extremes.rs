//! Climbing to a true summit, and sinking to a true deep.

use super::Basemap;
use crate::base::job::Progress;
use glam::{DVec2, IVec2};
use std::collections::BTreeSet;

/// A climb ends when no step of about this length leads higher.
const LAST_STEP_M: f64 = 0.5;
/// The eight steps from a point of a grid to those around it.
pub const NEIGHBOURS: [IVec2; 8] = [
    IVec2::new(1, 0),
    IVec2::new(1, 1),
    IVec2::new(0, 1),
    IVec2::new(-1, 1),
    IVec2::new(-1, 0),
    IVec2::new(-1, -1),
    IVec2::new(0, -1),
    IVec2::new(1, -1),
];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Extreme {
    Summit,
    Deep,
}

/// A position, with its true elevation.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct SpotHeight {
    pub ground: DVec2,
    pub elevation_m: f32,
}

/// Seeks one kind of extreme. "Higher" and "climb" are meant the other way up for a deep.
#[derive(Clone, Copy)]
pub struct Climber<'a> {
    pub basemap: &'a Basemap,
    pub goal: Extreme,
}

impl Extreme {
    /// An elevation, negated for a deep, so that more is always nearer the goal.
    pub fn merit(self, elevation_m: f32) -> f32 {
        match self {
            Self::Summit => elevation_m,
            Self::Deep => -elevation_m,
        }
    }
}

impl Climber<'_> {
    pub fn spot_at(self, ground: DVec2) -> SpotHeight {
        SpotHeight {
            ground,
            elevation_m: self.basemap.elevation_m(ground, 0.0),
        }
    }

    pub fn merit(self, spot: &SpotHeight) -> f32 {
        self.goal.merit(spot.elevation_m)
    }

    fn around(self, ground: DVec2, step_m: f64) -> [SpotHeight; 8] {
        NEIGHBOURS.map(|step| self.spot_at(ground + step.as_dvec2() * step_m))
    }

    /// Steps uphill from `start`, and halves the step whenever none leads higher.
    pub fn climb(self, start: DVec2, first_step_m: f64) -> SpotHeight {
        let mut best = self.spot_at(start);
        let mut step_m = first_step_m;
        while step_m >= LAST_STEP_M {
            let from = best.ground;
            for spot in self.around(from, step_m) {
                if self.merit(&spot) > self.merit(&best) {
                    best = spot;
                }
            }
            if best.ground == from {
                step_m /= 2.0;
            }
        }
        best
    }

    /// Whether a shore closes round a spot within `reach_m`, with nothing higher inside: whether it
    /// is the summit of an island, or the deep of a mere. A flood from the spot finds out.
    pub fn crowns_own_shore(self, spot: SpotHeight, reach_m: f64) -> bool {
        const STEPS_OUT: i32 = 20;
        let step_m = reach_m / f64::from(STEPS_OUT);
        let mut seen = BTreeSet::from([[0, 0]]);
        let mut frontier = vec![IVec2::ZERO];
        while let Some(from) = frontier.pop() {
            for point in NEIGHBOURS.map(|step| from + step) {
                if !seen.insert(point.into()) {
                    continue;
                }
                let merit = self.merit(&self.spot_at(spot.ground + point.as_dvec2() * step_m));
                if merit <= 0.0 {
                    continue;
                }
                if merit > self.merit(&spot) || point.abs().max_element() > STEPS_OUT {
                    return false;
                }
                frontier.push(point);
            }
        }
        // A spot with no neighbour like it may lie in a channel that the flood stepped over.
        seen.len() > 1 + NEIGHBOURS.len()
    }

    /// The highest of the summits whose slopes come within `reach_m` of a point along both axes.
    /// It climbs from the best points of a grid, since the very best may be on a lesser hill. The
    /// job yields after each row and each climb.
    pub async fn best_near(self, centre: DVec2, reach_m: f64, progress: &Progress) -> SpotHeight {
        const HALF_ROWS: i32 = 14;
        const CLIMBS: usize = 6;
        let step_m = reach_m / f64::from(HALF_ROWS);
        let mut starts = Vec::new();
        for y in -HALF_ROWS..=HALF_ROWS {
            for x in -HALF_ROWS..=HALF_ROWS {
                starts.push(self.spot_at(centre + IVec2::new(x, y).as_dvec2() * step_m));
            }
            progress.yield_at(0.0).await;
        }
        starts.sort_by(|a, b| self.merit(b).total_cmp(&self.merit(a)));
        let mut best = starts[0];
        for start in &starts[..CLIMBS] {
            let top = self.climb(start.ground, step_m / 2.0);
            if self.merit(&top) > self.merit(&best) {
                best = top;
            }
            progress.yield_at(0.0).await;
        }
        best
    }
}
