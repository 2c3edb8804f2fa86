//! The chart's flight from one place to another, which rises on the way and descends at the end.
//!
//! It follows the path of van Wijk and Nuij (2003), along which the picture seems to move at an
//! even pace: a geodesic in the hyperbolic plane of position and width of view.

use super::{ChartViewport, MAX_SCALE, MIN_SCALE};
use crate::base::math::smoothstep;
use libm::{asinh, cosh, sinh};

/// How much the flight prefers rising to sliding: the paper's ρ².
const RISE: f64 = 2.0;
/// A flight takes this long for each unit of its path, within limits.
const PACE_S: f32 = 0.3;
const MIN_DURATION_S: f32 = 0.5;
const MAX_DURATION_S: f32 = 4.5;

pub struct ChartFlight {
    from: ChartViewport,
    to: ChartViewport,
    /// The distance between their centres. It is never quite 0.
    distance_m: f64,
    /// The path's parameter at its two ends. It is 0 where the path is highest.
    start: f64,
    end: f64,
    elapsed_s: f32,
}

fn width_m(viewport: &ChartViewport) -> f64 {
    f64::from(viewport.size.min_element().max(1.0) / viewport.scale)
}

impl ChartFlight {
    pub fn new(from: ChartViewport, to: ChartViewport) -> Self {
        let from_m = width_m(&from);
        let to_m = width_m(&to);
        let distance_m = from.centre.distance(to.centre).max(1e-3 * from_m.min(to_m));
        let reach_m = RISE * distance_m;
        let widening = to_m * to_m - from_m * from_m;
        Self {
            from,
            to,
            distance_m,
            start: -asinh((widening + reach_m * reach_m) / (2.0 * from_m * reach_m)),
            end: -asinh((widening - reach_m * reach_m) / (2.0 * to_m * reach_m)),
            elapsed_s: 0.0,
        }
    }

    fn duration_s(&self) -> f32 {
        (PACE_S * (self.end - self.start) as f32).clamp(MIN_DURATION_S, MAX_DURATION_S)
    }

    pub fn has_landed(&self) -> bool {
        self.elapsed_s >= self.duration_s()
    }

    /// Flies on, and returns what the chart then shows.
    pub fn advance(&mut self, seconds: f32) -> ChartViewport {
        self.elapsed_s += seconds;
        if self.has_landed() {
            return self.to;
        }
        let share = smoothstep(0.0, self.duration_s(), self.elapsed_s);
        let flown = f64::from(share) * (self.end - self.start);
        let height = 1.0 / cosh(self.start + flown);
        let travelled_m = width_m(&self.from) / RISE * sinh(flown) * height;
        let widening = cosh(self.start) * height;
        ChartViewport {
            centre: self
                .from
                .centre
                .lerp(self.to.centre, travelled_m / self.distance_m),
            scale: (self.from.scale / widening as f32).clamp(MIN_SCALE, MAX_SCALE),
            ..self.to
        }
    }
}
