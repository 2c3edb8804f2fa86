//! Bid rent: ln(H/H0) falls with distance at the slope -β/λ, with scatter σ. H is a building's
//! height, and H0 the median height at the centre.

use super::statistics::{LinearFit, TOLERATED_STANDARD_ERRORS};
use super::{AxisLabels, Check, METRES_PER_KM, Plot, Prediction};
use crate::city::{Building, City};
use crate::recipe::Parameters;
use libm::{exp, log};
use std::f64::consts::SQRT_2;

const SLOPE_FORMULA: &str = "Land value falls off exponentially from a centre and height is a \
                             power of value, so the logarithm of height falls in a straight line, \
                             by β/λ a metre.";
const SCATTER_FORMULA: &str =
    "Heights scatter about that line in a bell curve whose standard deviation is σ.";
const MIN_BUILDINGS: usize = 40;
const PLOTTED_QUANTILES: usize = 40;

/// A building that the line is fitted to.
struct HeightSample {
    /// The distance to the centre that predicts the greatest height for it.
    distance_km: f64,
    /// ln(H/H0), with that centre's H0.
    log_height: f64,
    /// The variance that rounding to whole floors adds to `log_height`.
    rounding_variance: f64,
}

/// What one centre predicts for a building.
struct CentreInfluence {
    distance_km: f64,
    h0_m: f64,
    expected_height_m: f64,
}

/// Fits a line to the logarithm of height against distance, and checks its slope and the scatter
/// about it.
pub fn check_heights(city: &City) -> [Check; 2] {
    let parameters = &city.recipe.parameters;
    let samples: Vec<HeightSample> = city
        .buildings
        .iter()
        .filter_map(|building| sample_building(city, building))
        .collect();
    let count = samples.len();
    let slope = Prediction {
        name: "height slope",
        formula: SLOPE_FORMULA,
        expected: predicted_slope_per_km(parameters),
        unit: "per km",
    };
    let scatter = Prediction {
        name: "height scatter",
        formula: SCATTER_FORMULA,
        expected: predicted_scatter(parameters, &samples),
        unit: "",
    };
    if count < MIN_BUILDINGS {
        let threshold_m = min_expected_height_m(parameters);
        let reason = format!(
            "only {count} buildings are expected to be over {threshold_m:.0} m; the fit needs \
             {MIN_BUILDINGS}"
        );
        return [slope.skip(&reason), scatter.skip(&reason)];
    }

    let points: Vec<[f64; 2]> = samples
        .iter()
        .map(|sample| [sample.distance_km, sample.log_height])
        .collect();
    let fit = LinearFit::new(&points);

    let slope_tolerance = TOLERATED_STANDARD_ERRORS * fit.slope_error;
    let slope_note = format!(
        "ln(H/H0) against distance, over {count} buildings that are well above the minimum height \
         and not beside a park"
    );
    let slope_check = slope
        .compare(fit.slope, slope_tolerance, slope_note)
        .with_plot(plot_log_heights(points, slope.expected));

    let scatter_error = scatter.expected / (2.0 * count as f64).sqrt();
    let scatter_tolerance = TOLERATED_STANDARD_ERRORS * scatter_error;
    let scatter_note =
        "standard deviation about that line, against σ with rounding to whole floors";
    let scatter_check = scatter
        .compare(fit.scatter, scatter_tolerance, scatter_note)
        .with_plot(plot_residuals(&samples, slope.expected, scatter.expected));
    [slope_check, scatter_check]
}

/// Returns -β/λ, the change in ln(H) with each kilometre from a centre.
fn predicted_slope_per_km(parameters: &Parameters) -> f64 {
    -METRES_PER_KM * f64::from(parameters.beta / parameters.lambda_m)
}

/// Returns the standard deviation of ln(H) about the line: σ, widened by the rounding of the
/// samples to whole floors.
fn predicted_scatter(parameters: &Parameters, samples: &[HeightSample]) -> f64 {
    let sigma = f64::from(parameters.sigma);
    let variances = samples.iter().map(|sample| sample.rounding_variance);
    let mean_rounding_variance = variances.sum::<f64>() / samples.len().max(1) as f64;
    (sigma * sigma + mean_rounding_variance).sqrt()
}

/// Returns the expected height that a building must exceed to be sampled. Where less is expected,
/// the minimum height and whole floors would bend the line.
fn min_expected_height_m(parameters: &Parameters) -> f64 {
    const SIGMAS_ABOVE_MIN_HEIGHT: f64 = 4.0;
    const MIN_MULTIPLE_OF_MIN_HEIGHT: f64 = 3.6;
    const MIN_FLOORS: f64 = 8.0;
    let sigma = f64::from(parameters.sigma);
    let multiple = exp(SIGMAS_ABOVE_MIN_HEIGHT * sigma).max(MIN_MULTIPLE_OF_MIN_HEIGHT);
    let clear_of_minimum_m = f64::from(parameters.min_height_m) * multiple;
    clear_of_minimum_m.max(MIN_FLOORS * f64::from(parameters.floor_m))
}

/// Measures a building. Returns None unless the bid-rent model set its height, it is not beside a
/// park, and it is expected to be tall enough.
fn sample_building(city: &City, building: &Building) -> Option<HeightSample> {
    if !building.has_bid_rent_height || building.faces_park {
        return None;
    }
    let parameters = &city.recipe.parameters;
    let centre = strongest_centre(city, building)?;
    let is_tall_enough = centre.expected_height_m > min_expected_height_m(parameters);
    let height_m = f64::from(building.height_m);
    let floor_m = f64::from(parameters.floor_m);
    is_tall_enough.then(|| HeightSample {
        distance_km: centre.distance_km,
        log_height: log(height_m / centre.h0_m),
        // A uniform error over a width w has the variance w²/12; in ln(H), w is a floor over H.
        rounding_variance: floor_m * floor_m / (12.0 * height_m * height_m),
    })
}

/// Finds the centre that predicts the greatest height for a building.
fn strongest_centre(city: &City, building: &Building) -> Option<CentreInfluence> {
    let slope_per_km = predicted_slope_per_km(&city.recipe.parameters);
    let position = building.lot.centroid();
    let influences = city.centres.iter().map(|centre| {
        let distance_km = f64::from(centre.position.distance(position)) / METRES_PER_KM;
        let h0_m = f64::from(centre.median_height_m);
        CentreInfluence {
            distance_km,
            h0_m,
            expected_height_m: h0_m * exp(slope_per_km * distance_km),
        }
    });
    influences.max_by(|a, b| a.expected_height_m.total_cmp(&b.expected_height_m))
}

/// Plots `[distance in km, ln(H/H0)]` points, with the predicted line.
fn plot_log_heights(points: Vec<[f64; 2]>, slope_per_km: f64) -> Plot {
    let furthest_km = points.iter().map(|&[km, _]| km).fold(0.0, f64::max);
    Plot {
        axis_labels: AxisLabels {
            x: "distance to the stronger centre, km",
            y: "ln(H/H0)",
        },
        theory: vec![[0.0, 0.0], [furthest_km, slope_per_km * furthest_km]],
        points,
    }
}

/// Plots the cumulative distribution of the residuals about the predicted line, against that of a
/// normal distribution within three standard deviations.
fn plot_residuals(samples: &[HeightSample], slope_per_km: f64, sigma: f64) -> Plot {
    let mut residuals: Vec<f64> = samples
        .iter()
        .map(|sample| sample.log_height - slope_per_km * sample.distance_km)
        .collect();
    residuals.sort_by(f64::total_cmp);
    let count = residuals.len();
    let points = (0..PLOTTED_QUANTILES).map(|quantile| {
        let middle_rank = (2 * quantile + 1) * count / (2 * PLOTTED_QUANTILES);
        [residuals[middle_rank], middle_rank as f64 / count as f64]
    });
    let theory = (-30..=30).map(|tenths| {
        let z_score = f64::from(tenths) / 10.0;
        let share_below = 0.5 * libm::erfc(-z_score / SQRT_2);
        [z_score * sigma, share_below]
    });
    Plot {
        axis_labels: AxisLabels {
            x: "ln(H) above the line",
            y: "share of buildings under that",
        },
        theory: theory.collect(),
        points: points.collect(),
    }
}
