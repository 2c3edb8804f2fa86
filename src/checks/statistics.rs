//! The few numerical methods that the checks need.

use std::ops::Range;

/// A tolerance of this many standard errors fails by chance about once in 150,000 times.
pub const TOLERATED_STANDARD_ERRORS: f64 = 4.5;

/// The least-squares line through some points.
pub struct LinearFit {
    pub slope: f64,
    /// The standard error of the slope.
    pub slope_error: f64,
    /// The standard deviation of the points about the line.
    pub scatter: f64,
}

impl LinearFit {
    /// Fits y to x over `[x, y]` points. With no points, the slope is NaN.
    pub fn new(points: &[[f64; 2]]) -> Self {
        let count = points.len() as f64;
        let mean_x = points.iter().map(|[x, _]| x).sum::<f64>() / count;
        let mean_y = points.iter().map(|[_, y]| y).sum::<f64>() / count;
        let centred = || points.iter().map(|[x, y]| (x - mean_x, y - mean_y));

        let sum_xx: f64 = centred().map(|(x, _)| x * x).sum();
        let sum_xy: f64 = centred().map(|(x, y)| x * y).sum();
        let slope = sum_xy / sum_xx;

        let residuals = centred().map(|(x, y)| y - slope * x);
        let sum_of_squares: f64 = residuals.map(|residual| residual * residual).sum();
        let degrees_of_freedom = count - 2.0;
        let scatter = (sum_of_squares / degrees_of_freedom).sqrt();
        Self {
            slope,
            slope_error: scatter / sum_xx.sqrt(),
            scatter,
        }
    }
}

/// Finds the point of a range at which `is_too_low` turns from true to false, by halving the range
/// `iterations` times.
pub fn bisect(
    mut range: Range<f64>,
    iterations: u32,
    mut is_too_low: impl FnMut(f64) -> bool,
) -> f64 {
    for _ in 0..iterations {
        let guess = middle_of(&range);
        if is_too_low(guess) {
            range.start = guess;
        } else {
            range.end = guess;
        }
    }
    middle_of(&range)
}

pub fn middle_of(range: &Range<f64>) -> f64 {
    (range.start + range.end) / 2.0
}
