//! Bid rent: ln(H/H0) falls with distance at the slope -β/λ, with scatter σ.

use super::statistics::{Fit, STANDARD_ERRORS};
use super::{Check, Claim, Plot};
use crate::city::{Building, City};
use libm::{exp, log};

const FEWEST_BUILDINGS: usize = 40;
const QUANTILES: usize = 40;

pub fn check(city: &City) -> [Check; 2] {
    let parameters = &city.recipe.parameters;
    let slope = -1000.0 * f64::from(parameters.beta / parameters.lambda_m);
    let sigma = f64::from(parameters.sigma);
    let lowest_m = f64::from(parameters.min_height_m);
    let floor_m = f64::from(parameters.floor_m);
    // Where less than this is expected, the minimum height and whole floors would bend the line.
    let threshold_m = (lowest_m * exp(4.0 * sigma).max(3.6)).max(8.0 * floor_m);

    let sample = |building: &Building| {
        let from_centres = city.centres.iter().map(|centre| {
            let km = f64::from(centre.position.distance(building.lot.centroid())) / 1000.0;
            let h0_m = f64::from(centre.h0_m);
            (h0_m * exp(slope * km), km, h0_m)
        });
        let (expected_m, km, h0_m) = from_centres.max_by(|a, b| a.0.total_cmp(&b.0))?;
        let height_m = f64::from(building.height_m);
        // Rounding to whole floors adds the variance of a uniform error.
        let rounding = floor_m * floor_m / (12.0 * height_m * height_m);
        (expected_m > threshold_m && building.bid_rent && !building.park_side)
            .then(|| ([km, log(height_m / h0_m)], rounding))
    };
    let (points, roundings): (Vec<[f64; 2]>, Vec<f64>) =
        city.buildings.iter().filter_map(sample).unzip();
    let count = points.len();
    let rounding = roundings.iter().sum::<f64>() / count.max(1) as f64;
    let slope_claim = Claim {
        name: "height slope",
        expected: slope,
        unit: "per km",
    };
    let scatter_claim = Claim {
        name: "height scatter",
        expected: (sigma * sigma + rounding).sqrt(),
        unit: "",
    };
    if count < FEWEST_BUILDINGS {
        let reason = format!(
            "only {count} buildings are expected to be over {threshold_m:.0} m; the fit needs {FEWEST_BUILDINGS}"
        );
        return [slope_claim.skip(&reason), scatter_claim.skip(&reason)];
    }

    let fit = Fit::new(&points);
    let furthest_km = points.iter().map(|point| point[0]).fold(0.0, f64::max);
    let mut residuals: Vec<f64> = points
        .iter()
        .map(|&[km, log_height]| log_height - slope * km)
        .collect();
    residuals.sort_by(f64::total_cmp);
    let spread = spread_plot(&residuals, scatter_claim.expected);
    let plot = Plot {
        axes: ["distance to the stronger centre, km", "ln(H/H0)"],
        theory: vec![[0.0, 0.0], [furthest_km, slope * furthest_km]],
        points,
    };
    let note = format!(
        "ln(H/H0) against distance, over {count} buildings that are well above the minimum height and not beside a park"
    );
    let scatter_error = scatter_claim.expected / (2.0 * count as f64).sqrt();
    let scatter_note =
        "standard deviation about that line, against σ with rounding to whole floors";
    [
        slope_claim
            .judge(fit.slope, STANDARD_ERRORS * fit.slope_error, note)
            .plotted(plot),
        scatter_claim
            .judge(fit.scatter, STANDARD_ERRORS * scatter_error, scatter_note)
            .plotted(spread),
    ]
}

/// Quantiles of the sorted residuals, against the normal distribution within three standard deviations.
fn spread_plot(residuals: &[f64], sigma: f64) -> Plot {
    let count = residuals.len();
    let deviations = (-30..=30).map(|tenth| f64::from(tenth) / 10.0);
    let ranks = (0..QUANTILES).map(|quantile| (2 * quantile + 1) * count / (2 * QUANTILES));
    Plot {
        axes: ["ln(H) above the line", "share of buildings under that"],
        theory: deviations
            .map(|z| [z * sigma, 0.5 * libm::erfc(-z / std::f64::consts::SQRT_2)])
            .collect(),
        points: ranks
            .map(|rank| [residuals[rank], rank as f64 / count as f64])
            .collect(),
    }
}
