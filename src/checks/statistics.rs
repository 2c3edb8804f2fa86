//! The little statistics that the checks need.

/// A tolerance of this many standard errors fails by chance about once in 150,000 times.
pub const STANDARD_ERRORS: f64 = 4.5;

/// The least-squares line through some points.
pub struct Fit {
    pub slope: f64,
    pub slope_error: f64,
    /// The standard deviation about the line.
    pub scatter: f64,
}

impl Fit {
    pub fn new(points: &[[f64; 2]]) -> Self {
        let count = points.len() as f64;
        let [mean_x, mean_y] =
            [0, 1].map(|axis| points.iter().map(|point| point[axis]).sum::<f64>() / count);
        let sum = |term: &dyn Fn(f64, f64) -> f64| {
            points
                .iter()
                .map(|[x, y]| term(x - mean_x, y - mean_y))
                .sum::<f64>()
        };
        let spread = sum(&|x, _| x * x);
        let slope = sum(&|x, y| x * y) / spread;
        let scatter = (sum(&|x, y| (y - slope * x) * (y - slope * x)) / (count - 2.0)).sqrt();
        Self {
            slope,
            slope_error: scatter / spread.sqrt(),
            scatter,
        }
    }
}

/// The point of a range at which `is_below` turns from true to false.
pub fn bisect(
    [mut low, mut high]: [f64; 2],
    steps: u32,
    mut is_below: impl FnMut(f64) -> bool,
) -> f64 {
    for _ in 0..steps {
        let middle = (low + high) / 2.0;
        (low, high) = if is_below(middle) {
            (middle, high)
        } else {
            (low, middle)
        };
    }
    (low + high) / 2.0
}
