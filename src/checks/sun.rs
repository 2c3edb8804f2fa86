//! The renderer's sun against spherical trigonometry, with the declination and the equation of time
//! from the short series that NOAA publishes.

use super::{Check, Claim, Plot};
use crate::recipe::Recipe;
use crate::sim::environment::clock::{Clock, SECONDS_PER_DAY};
use chrono::NaiveDate;
use glam::{DVec2, DVec3, Vec3};
use libm::{acos, asin, cos, sin, tan};

const TOLERANCE_DEG: f64 = 0.02;
const STEP_S: u32 = 300;

/// The declination and the equation of time, in radians, so many days after noon on 1 January 2000.
fn declination_and_lead(days: f64) -> (f64, f64) {
    let centuries = days / 36_525.0;
    let angle = |at_epoch: f64, rate: f64| (at_epoch + rate * centuries).to_radians();
    let mean_longitude = angle(280.466_46, 36_000.769_83);
    let anomaly = angle(357.529_11, 35_999.050_29);
    let node = angle(125.04, -1934.136);
    let eccentricity = 0.016_708_634 - 0.000_042_037 * centuries;
    let centre_deg = (1.914_602 - 0.004_817 * centuries) * sin(anomaly)
        + 0.019_993 * sin(2.0 * anomaly)
        + 0.000_289 * sin(3.0 * anomaly);
    let longitude = mean_longitude + (centre_deg - 0.005_69 - 0.004_78 * sin(node)).to_radians();
    let obliquity = angle(23.439_291, -0.013_004_2) + (0.002_56 * cos(node)).to_radians();
    let y = tan(obliquity / 2.0) * tan(obliquity / 2.0);
    let lead = y * sin(2.0 * mean_longitude) - 2.0 * eccentricity * sin(anomaly)
        + 4.0 * eccentricity * y * sin(anomaly) * cos(2.0 * mean_longitude)
        - 0.5 * y * y * sin(4.0 * mean_longitude)
        - 1.25 * eccentricity * eccentricity * sin(2.0 * anomaly);
    (asin(sin(obliquity) * sin(longitude)), lead)
}

/// The same at an hour of the recipe's day.
fn orbit(recipe: &Recipe, hour: f64) -> (f64, f64) {
    let epoch = NaiveDate::from_ymd_opt(2000, 1, 1).expect("a real date");
    let midnight_days = (recipe.start.date - epoch).num_days() as f64
        - 0.5
        - f64::from(recipe.parameters.longitude_deg) / 360.0;
    declination_and_lead(midnight_days + hour / 24.0)
}

/// The unit vector towards the sun at an hour of the recipe's day, as east, north and up.
pub fn closed_form(recipe: &Recipe, hour: f64) -> DVec3 {
    let (declination, lead) = orbit(recipe, hour);
    let latitude = f64::from(recipe.parameters.latitude_deg).to_radians();
    let hour_angle = (15.0 * (hour - 12.0)).to_radians() + lead;
    DVec3::new(
        -cos(declination) * sin(hour_angle),
        sin(declination) * cos(latitude) - cos(declination) * sin(latitude) * cos(hour_angle),
        sin(declination) * sin(latitude) + cos(declination) * cos(latitude) * cos(hour_angle),
    )
}

/// `sun_at` gives the unit vector towards the sun in the grid frame.
pub fn check(recipe: &Recipe, sun_at: impl Fn(&Clock) -> Vec3) -> [Check; 2] {
    // East, north and up.
    let rendered = |second: u32| {
        let mut clock = Clock::new(recipe.start);
        clock.set_time(second);
        let grid = sun_at(&clock).as_dvec3();
        DVec2::from_angle(-f64::from(recipe.parameters.rotation_deg).to_radians())
            .rotate(grid.truncate())
            .extend(grid.z)
    };

    let seconds = (0..SECONDS_PER_DAY)
        .step_by(STEP_S as usize)
        .chain([SECONDS_PER_DAY - 1]);
    let day: Vec<(f64, DVec3)> = seconds
        .map(|second| (f64::from(second) / 3600.0, rendered(second)))
        .collect();
    [direction(recipe, &day), day_length(recipe, &day)]
}

/// `day` has hours from one midnight to the next, each with the renderer's sun.
fn direction(recipe: &Recipe, day: &[(f64, DVec3)]) -> Check {
    let closed_form = |hour: f64| closed_form(recipe, hour);
    let apart_deg = |&(hour, sun): &(f64, DVec3)| {
        (2.0 * asin(sun.distance(closed_form(hour)) / 2.0)).to_degrees()
    };
    let altitude = |hour: f64, sun: DVec3| [hour, asin(sun.z.clamp(-1.0, 1.0)).to_degrees()];
    let plot = Plot {
        axes: ["mean solar time, hours", "altitude, degrees"],
        theory: day
            .iter()
            .map(|&(hour, _)| altitude(hour, closed_form(hour)))
            .collect(),
        points: day
            .iter()
            .step_by(12)
            .map(|&(hour, sun)| altitude(hour, sun))
            .collect(),
    };
    let claim = Claim {
        name: "sun direction",
        expected: 0.0,
        unit: "degrees",
    };
    let note = "the greatest angle between the renderer's sun and the closed form, over the day";
    claim
        .judge(
            day.iter().map(apart_deg).fold(0.0, f64::max),
            TOLERANCE_DEG,
            note,
        )
        .plotted(plot)
}

fn day_length(recipe: &Recipe, day: &[(f64, DVec3)]) -> Check {
    let latitude = f64::from(recipe.parameters.latitude_deg).to_radians();
    let declination_at = |hour: f64| orbit(recipe, hour).0;
    let daylight = |pair: &[(f64, DVec3)]| {
        let low = pair[0].1.z.min(pair[1].1.z);
        let high = pair[0].1.z.max(pair[1].1.z);
        (pair[1].0 - pair[0].0) * (high / (high - low).max(1e-12)).clamp(0.0, 1.0)
    };
    let length_h = |declination: f64| {
        acos((-tan(latitude) * tan(declination)).clamp(-1.0, 1.0))
            .to_degrees()
            .abs()
            * 2.0
            / 15.0
    };
    let claim = Claim {
        name: "day length",
        expected: length_h(declination_at(12.0)),
        unit: "hours",
    };
    // The closed form holds the declination still, so allow for how far it moves in half a day.
    let drift = (declination_at(0.0) - declination_at(12.0)).abs() + TOLERANCE_DEG.to_radians();
    let slack_h = [-drift, drift]
        .map(|by| (length_h(declination_at(12.0) + by) - claim.expected).abs())
        .into_iter()
        .fold(0.0, f64::max);
    let note = "hours with the sun's centre above the horizon, against cos H = -tan φ tan δ";
    let measured = day.windows(2).map(daylight).sum();
    let year = Plot {
        axes: ["days from this one", "daylight, hours"],
        theory: (-61..=61)
            .map(|step| f64::from(3 * step))
            .map(|days| [days, length_h(declination_at(12.0 + 24.0 * days))])
            .collect(),
        points: vec![[0.0, measured]],
    };
    claim.judge(measured, slack_h + 0.01, note).plotted(year)
}
