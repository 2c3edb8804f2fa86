//! The renderer's sun against spherical trigonometry, with the declination and the equation of time
//! from the short series that NOAA publishes.

use super::{AxisLabels, Check, Plot, Prediction, SECONDS_PER_HOUR};
use crate::recipe::Recipe;
use crate::sim::environment::clock::{Clock, SECONDS_PER_DAY};
use chrono::NaiveDate;
use glam::{DVec2, DVec3, Vec3};
use libm::{acos, asin, cos, sin, tan};

const DIRECTION_FORMULA: &str = "The sun's altitude and azimuth follow from the latitude, its \
                                 declination and the hour angle.";
const DAY_LENGTH_FORMULA: &str = "The cosine of half the day's arc is minus the tangent of the \
                                  latitude times that of the declination.";
const TOLERANCE_DEG: f64 = 0.02;
/// This is added to the tolerance that the declination's drift gives a day's length.
const BASE_TOLERANCE_H: f64 = 0.01;
const SAMPLE_INTERVAL_S: usize = 300;
/// The plot shows one sample an hour.
const SAMPLES_PER_PLOTTED_POINT: usize = 12;
const NOON_H: f64 = 12.0;
const HOURS_PER_DAY: f64 = 24.0;
/// How fast the hour angle turns.
const DEGREES_PER_HOUR: f64 = 15.0;
const DAYS_PER_JULIAN_CENTURY: f64 = 36_525.0;

/// What the Earth's place in its orbit does to the sun in the sky.
struct SolarCoordinates {
    declination_rad: f64,
    /// How far the true sun's hour angle is ahead of the mean sun's.
    equation_of_time_rad: f64,
}

impl SolarCoordinates {
    /// Evaluates NOAA's series for a time, in days after noon on 1 January 2000 at Greenwich.
    fn after_j2000(days: f64) -> Self {
        let centuries = days / DAYS_PER_JULIAN_CENTURY;
        let angle_rad = |at_epoch_deg: f64, deg_per_century: f64| {
            (at_epoch_deg + deg_per_century * centuries).to_radians()
        };
        let mean_longitude = angle_rad(280.466_46, 36_000.769_83);
        let mean_anomaly = angle_rad(357.529_11, 35_999.050_29);
        let lunar_node = angle_rad(125.04, -1934.136);
        let eccentricity = 0.016_708_634 - 0.000_042_037 * centuries;

        let equation_of_centre_deg = (1.914_602 - 0.004_817 * centuries) * sin(mean_anomaly)
            + 0.019_993 * sin(2.0 * mean_anomaly)
            + 0.000_289 * sin(3.0 * mean_anomaly);
        // The two small terms are for aberration and nutation.
        let correction_deg = equation_of_centre_deg - 0.005_69 - 0.004_78 * sin(lunar_node);
        let apparent_longitude = mean_longitude + correction_deg.to_radians();
        let obliquity =
            angle_rad(23.439_291, -0.013_004_2) + (0.002_56 * cos(lunar_node)).to_radians();

        let y = tan(obliquity / 2.0) * tan(obliquity / 2.0);
        let equation_of_time_rad = y * sin(2.0 * mean_longitude)
            - 2.0 * eccentricity * sin(mean_anomaly)
            + 4.0 * eccentricity * y * sin(mean_anomaly) * cos(2.0 * mean_longitude)
            - 0.5 * y * y * sin(4.0 * mean_longitude)
            - 1.25 * eccentricity * eccentricity * sin(2.0 * mean_anomaly);
        Self {
            declination_rad: asin(sin(obliquity) * sin(apparent_longitude)),
            equation_of_time_rad,
        }
    }

    /// Evaluates the series for an hour of mean solar time, counted from the start of the recipe's
    /// day at its longitude.
    fn at_hour(recipe: &Recipe, hour: f64) -> Self {
        let epoch_date = NaiveDate::from_ymd_opt(2000, 1, 1).expect("a real date");
        // The epoch is at noon, half a day after its date began.
        let greenwich_midnight_days = (recipe.start.date - epoch_date).num_days() as f64 - 0.5;
        let days_ahead_of_greenwich = f64::from(recipe.parameters.longitude_deg) / 360.0;
        let local_midnight_days = greenwich_midnight_days - days_ahead_of_greenwich;
        Self::after_j2000(local_midnight_days + hour / HOURS_PER_DAY)
    }
}

/// Returns the unit vector towards the sun at an hour of the recipe's day, as east, north and up,
/// by the closed form.
pub fn predicted_sun_direction(recipe: &Recipe, hour: f64) -> DVec3 {
    let solar = SolarCoordinates::at_hour(recipe, hour);
    let declination = solar.declination_rad;
    let latitude = f64::from(recipe.parameters.latitude_deg).to_radians();
    let hour_angle = (DEGREES_PER_HOUR * (hour - NOON_H)).to_radians() + solar.equation_of_time_rad;
    DVec3::new(
        -cos(declination) * sin(hour_angle),
        sin(declination) * cos(latitude) - cos(declination) * sin(latitude) * cos(hour_angle),
        sin(declination) * sin(latitude) + cos(declination) * cos(latitude) * cos(hour_angle),
    )
}

/// Returns the hours from sunrise to sunset, by the sunrise equation cos H = -tan φ tan δ. It gives
/// 0 or 24 for a polar night or day.
fn predicted_day_length_h(latitude_rad: f64, declination_rad: f64) -> f64 {
    let cosine = (-tan(latitude_rad) * tan(declination_rad)).clamp(-1.0, 1.0);
    let half_arc_deg = acos(cosine).to_degrees().abs();
    half_arc_deg * 2.0 / DEGREES_PER_HOUR
}

/// The renderer's sun at one time of day.
struct SunSample {
    hour: f64,
    /// The unit vector towards the sun, as east, north and up.
    direction: DVec3,
}

/// Checks the sun's direction and the day's length, over the recipe's day. `sun_direction` gives
/// the renderer's unit vector towards the sun, in the grid frame.
pub fn check_sun(recipe: &Recipe, sun_direction: impl Fn(&Clock) -> Vec3) -> [Check; 2] {
    let samples = sample_day(recipe, sun_direction);
    [
        check_direction(recipe, &samples),
        check_day_length(recipe, &samples),
    ]
}

/// Samples the renderer's sun from the first second of the recipe's day to the last, and turns it
/// from the grid frame to east and north.
fn sample_day(recipe: &Recipe, sun_direction: impl Fn(&Clock) -> Vec3) -> Vec<SunSample> {
    let grid_to_compass =
        DVec2::from_angle(-f64::from(recipe.parameters.rotation_deg).to_radians());
    let last_second = SECONDS_PER_DAY - 1;
    let seconds = (0..SECONDS_PER_DAY).step_by(SAMPLE_INTERVAL_S);
    let mut samples = Vec::new();
    for second in seconds.chain([last_second]) {
        let mut clock = Clock::new(recipe.start);
        clock.set_time(second);
        let in_grid = sun_direction(&clock).as_dvec3();
        samples.push(SunSample {
            hour: f64::from(second) / SECONDS_PER_HOUR,
            direction: grid_to_compass.rotate(in_grid.truncate()).extend(in_grid.z),
        });
    }
    samples
}

/// Checks the greatest angle between a sampled sun and the closed form.
fn check_direction(recipe: &Recipe, samples: &[SunSample]) -> Check {
    let prediction = Prediction {
        name: "sun direction",
        formula: DIRECTION_FORMULA,
        expected: 0.0,
        unit: "degrees",
    };
    let errors_deg = samples.iter().map(|sample| {
        let predicted = predicted_sun_direction(recipe, sample.hour);
        let chord = sample.direction.distance(predicted);
        (2.0 * asin(chord / 2.0)).to_degrees()
    });
    let worst_deg = errors_deg.fold(0.0, f64::max);
    let note = "the greatest angle between the renderer's sun and the closed form, over the day";
    prediction
        .compare(worst_deg, TOLERANCE_DEG, note)
        .with_plot(plot_altitude(recipe, samples))
}

/// Plots the sun's sampled and predicted altitude over the day.
fn plot_altitude(recipe: &Recipe, samples: &[SunSample]) -> Plot {
    let altitude_deg = |direction: DVec3| asin(direction.z.clamp(-1.0, 1.0)).to_degrees();
    let theory = samples.iter().map(|sample| {
        let predicted = predicted_sun_direction(recipe, sample.hour);
        [sample.hour, altitude_deg(predicted)]
    });
    let points = samples
        .iter()
        .step_by(SAMPLES_PER_PLOTTED_POINT)
        .map(|sample| [sample.hour, altitude_deg(sample.direction)]);
    Plot {
        axis_labels: AxisLabels {
            x: "mean solar time, hours",
            y: "altitude, degrees",
        },
        theory: theory.collect(),
        points: points.collect(),
    }
}

/// Checks the hours for which the sampled sun is above the horizon, against the sunrise equation
/// with the declination at noon.
fn check_day_length(recipe: &Recipe, samples: &[SunSample]) -> Check {
    let latitude_rad = f64::from(recipe.parameters.latitude_deg).to_radians();
    let noon_declination = SolarCoordinates::at_hour(recipe, NOON_H).declination_rad;
    let prediction = Prediction {
        name: "day length",
        formula: DAY_LENGTH_FORMULA,
        expected: predicted_day_length_h(latitude_rad, noon_declination),
        unit: "hours",
    };

    // The closed form holds the declination still, so allow for how far it moves in half a day.
    let midnight_declination = SolarCoordinates::at_hour(recipe, 0.0).declination_rad;
    let drift_rad = (midnight_declination - noon_declination).abs() + TOLERANCE_DEG.to_radians();
    let mut drift_error_h: f64 = 0.0;
    for shift_rad in [-drift_rad, drift_rad] {
        let length_h = predicted_day_length_h(latitude_rad, noon_declination + shift_rad);
        drift_error_h = drift_error_h.max((length_h - prediction.expected).abs());
    }

    let measured_h = samples
        .windows(2)
        .map(|pair| daylight_between_h(&pair[0], &pair[1]))
        .sum();
    let note = "hours with the sun's centre above the horizon, against cos H = -tan φ tan δ";
    prediction
        .compare(measured_h, drift_error_h + BASE_TOLERANCE_H, note)
        .with_plot(plot_day_lengths(recipe, measured_h))
}

/// Returns the hours between two samples for which the sun is up, taking its height to change
/// linearly.
fn daylight_between_h(earlier: &SunSample, later: &SunSample) -> f64 {
    const MIN_RISE: f64 = 1e-12;
    let low = earlier.direction.z.min(later.direction.z);
    let high = earlier.direction.z.max(later.direction.z);
    let share_up = (high / (high - low).max(MIN_RISE)).clamp(0.0, 1.0);
    (later.hour - earlier.hour) * share_up
}

/// Plots the predicted length of the days for half a year to either side of the measured one.
fn plot_day_lengths(recipe: &Recipe, measured_h: f64) -> Plot {
    const HALF_YEAR_DAYS: i32 = 183;
    const DAYS_PER_POINT: usize = 3;
    let latitude_rad = f64::from(recipe.parameters.latitude_deg).to_radians();
    let mut theory = Vec::new();
    for day in (-HALF_YEAR_DAYS..=HALF_YEAR_DAYS).step_by(DAYS_PER_POINT) {
        let day = f64::from(day);
        let solar = SolarCoordinates::at_hour(recipe, NOON_H + HOURS_PER_DAY * day);
        let length_h = predicted_day_length_h(latitude_rad, solar.declination_rad);
        theory.push([day, length_h]);
    }
    Plot {
        axis_labels: AxisLabels {
            x: "days from this one",
            y: "daylight, hours",
        },
        theory,
        points: vec![[0.0, measured_h]],
    }
}
