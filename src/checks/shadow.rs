//! A pole's shadow is h/tan(altitude) long, and points away from the sun.

use super::sun::predicted_sun_direction;
use super::{AxisLabels, Check, Plot, Prediction, SECONDS_PER_HOUR, SpecimenRenderer};
use crate::base::polygon::{Polygon, Rect};
use crate::camera::{Camera, Lens};
use crate::city::{Compass, Pose};
use crate::mesh::{Finish, Material, Patch};
use crate::recipe::Recipe;
use crate::sim::environment::clock::{Clock, SECONDS_PER_DAY, time_text};
use crate::sim::environment::sun::Sun;
use glam::{DVec2, DVec3, UVec2, Vec2};
use image::RgbImage;
use std::f32::consts::FRAC_PI_2;
use std::ops::Range;

const LENGTH_FORMULA: &str =
    "A shadow is as long as its pole's height over the tangent of the sun's altitude.";
const BEARING_FORMULA: &str = "A shadow points straight away from the sun.";
const POLE_HEIGHT_M: f32 = 20.0;
const POLE_RADIUS_M: f32 = 0.8;
const PICTURE_SIDE_PX: u32 = 320;
/// The width of ground in each picture. The first holds the whole shadow, and the others close in
/// on its tip.
const PICTURE_SPANS_M: [f32; 3] = [220.0, 36.0, 6.0];
/// The sun's altitudes at which the shadow fits the picture and clears the pole.
const MEASURABLE_ALTITUDES_DEG: Range<f64> = 12.0..62.0;
/// The day is searched for such an altitude at this interval.
const SEARCH_INTERVAL_S: usize = 600;
/// A few pixels and shadow texels of the last picture.
const TOLERANCE_M: f64 = 0.2;

/// Checks the length and the bearing of a rendered pole's shadow, at the recipe's time or at the
/// nearest with a suitable sun. `sun_at` gives the sun that the renderer draws with.
pub fn check_shadow(
    recipe: &Recipe,
    renderer: &mut Result<&mut dyn SpecimenRenderer, String>,
    sun_at: impl Fn(&Clock) -> Sun,
) -> [Check; 2] {
    let measurable_second = nearest_measurable_second(recipe);
    let second = measurable_second.unwrap_or(recipe.start.second_of_day);
    let to_sun = predicted_sun_at_second(recipe, second);
    let length = predict_length(to_sun);
    let bearing = predict_bearing(to_sun);
    let skip_both = |reason: &str| [length.skip(reason), bearing.skip(reason)];

    let renderer = match renderer {
        Ok(renderer) => renderer,
        Err(reason) => return skip_both(reason),
    };
    if measurable_second.is_none() {
        return skip_both(
            "the sun stays too low on this day to throw a shadow that can be measured",
        );
    }
    let mut clock = Clock::new(recipe.start);
    clock.set_time(second);
    let compass = Compass::new(recipe.parameters.rotation_deg);
    let tip = match measure_shadow_tip(*renderer, sun_at(&clock), compass) {
        Ok(tip_in_grid) => compass.to_east_north(tip_in_grid).as_dvec2(),
        Err(reason) => return skip_both(&reason),
    };

    let length_note = format!(
        "a {POLE_HEIGHT_M} m pole drawn from above at {}, against h/tan(altitude)",
        time_text(second)
    );
    let length_check = length
        .compare(tip.length(), TOLERANCE_M, length_note)
        .with_plot(plot_length_by_altitude(to_sun, tip.length()));

    let tolerance_deg = (TOLERANCE_M / 2.0 / length.expected).to_degrees();
    let bearing_note = "the same shadow, against the sun's azimuth turned by 180°";
    let bearing_check = bearing
        .compare(
            bearing_near_deg(tip, bearing.expected),
            tolerance_deg,
            bearing_note,
        )
        .with_plot(plot_from_above(to_sun, length.expected, tip));
    [length_check, bearing_check]
}

/// Returns the closed form's unit vector towards the sun at a second of the recipe's day, as east,
/// north and up.
fn predicted_sun_at_second(recipe: &Recipe, second: u32) -> DVec3 {
    predicted_sun_direction(recipe, f64::from(second) / SECONDS_PER_HOUR)
}

fn altitude_deg(to_sun: DVec3) -> f64 {
    libm::asin(to_sun.z).to_degrees()
}

/// Returns the second of the day, nearest to the recipe's own, at which the sun's altitude suits
/// the measurement. Returns None if it never does.
fn nearest_measurable_second(recipe: &Recipe) -> Option<u32> {
    let start_second = recipe.start.second_of_day;
    let is_measurable = |&second: &u32| {
        let to_sun = predicted_sun_at_second(recipe, second);
        MEASURABLE_ALTITUDES_DEG.contains(&altitude_deg(to_sun))
    };
    std::iter::once(start_second)
        .chain((0..SECONDS_PER_DAY).step_by(SEARCH_INTERVAL_S))
        .filter(is_measurable)
        .min_by_key(|second| second.abs_diff(start_second))
}

/// Predicts the shadow's length from the unit vector towards the sun.
fn predict_length(to_sun: DVec3) -> Prediction {
    Prediction {
        name: "shadow length",
        formula: LENGTH_FORMULA,
        expected: f64::from(POLE_HEIGHT_M) * to_sun.truncate().length() / to_sun.z.abs(),
        unit: "m",
    }
}

/// Predicts the shadow's bearing, clockwise from north, from the unit vector towards the sun.
fn predict_bearing(to_sun: DVec3) -> Prediction {
    let bearing_deg = libm::atan2(-to_sun.x, -to_sun.y).to_degrees();
    Prediction {
        name: "shadow bearing",
        formula: BEARING_FORMULA,
        expected: bearing_deg.rem_euclid(360.0),
        unit: "degrees",
    }
}

/// Returns the bearing of an east-north vector, in the turn that puts it within 180° of
/// `reference_deg`.
fn bearing_near_deg(vector: DVec2, reference_deg: f64) -> f64 {
    let bearing_deg = libm::atan2(vector.x, vector.y).to_degrees();
    let difference_deg = (bearing_deg - reference_deg + 180.0).rem_euclid(360.0) - 180.0;
    reference_deg + difference_deg
}

/// Renders the pole from above, each time closer in on its shadow's tip. Returns where the middle
/// of the pole's top casts its shadow, in the grid frame.
fn measure_shadow_tip(
    renderer: &mut dyn SpecimenRenderer,
    sun: Sun,
    compass: Compass,
) -> Result<Vec2, String> {
    let scene = pole_on_ground();
    let size = UVec2::splat(PICTURE_SIDE_PX);
    let mut tip = Vec2::ZERO;
    for span_m in PICTURE_SPANS_M {
        let camera = overhead_camera(tip, span_m);
        let picture = renderer.render_specimen(&scene, camera, size, sun, compass)?;
        tip = estimate_tip(&shaded_ground_points(&picture, tip, span_m));
    }
    Ok(tip)
}

/// Builds a pale pole at the origin, on level ground of the same colour.
fn pole_on_ground() -> Patch {
    const POLE_SIDES: u32 = 24;
    let paint = Finish::Matte.colored([200; 3]);
    let ground = Rect::from_centre(Vec2::ZERO, Vec2::splat(PICTURE_SPANS_M[0])).to_polygon();
    let pole = Polygon::regular(Vec2::ZERO, POLE_RADIUS_M, POLE_SIDES, Vec2::X);
    let mut scene = Patch::default();
    scene[Material::Solid].add_horizontal_face(&ground, 0.0, paint);
    scene[Material::Solid].add_prism(&pole, 0.0..POLE_HEIGHT_M, paint, paint);
    scene
}

/// Returns an orthographic camera that looks straight down on `centre`, with the grid's y axis up.
fn overhead_camera(centre: Vec2, span_m: f32) -> Camera {
    Camera {
        pose: Pose {
            position: centre.extend(0.0),
            yaw: FRAC_PI_2,
            pitch: -FRAC_PI_2,
        },
        lens: Lens::Orthographic { span_m },
    }
}

/// Returns the point on the ground under each shaded pixel of an overhead picture, which shows
/// `span_m` of ground round `centre`. A pixel is shaded if its red is nearer to the picture's
/// darkest than to its lightest.
fn shaded_ground_points(picture: &RgbImage, centre: Vec2, span_m: f32) -> Vec<Vec2> {
    let reds = || picture.pixels().map(|pixel| pixel[0]);
    let darkest = reds().fold(u8::MAX, u8::min);
    let lightest = reds().fold(u8::MIN, u8::max);
    let threshold = darkest.midpoint(lightest);

    let mut points = Vec::new();
    for (column, row, pixel) in picture.enumerate_pixels() {
        if pixel[0] < threshold {
            let pixel_centre = Vec2::new(column as f32, row as f32) + 0.5;
            let from_middle = pixel_centre / PICTURE_SIDE_PX as f32 - 0.5;
            // Rows run down the picture, and y runs up it.
            points.push(centre + from_middle * Vec2::new(span_m, -span_m));
        }
    }
    points
}

/// Estimates the middle of the shadow of the pole's top, from the shaded ground that is furthest
/// from the pole. That shadow is a disc as wide as the pole.
fn estimate_tip(shaded_points: &[Vec2]) -> Vec2 {
    let distances_m = shaded_points.iter().map(|point| point.length());
    let furthest_m = distances_m.fold(0.0, f32::max);
    let sum_near_end: Vec2 = shaded_points
        .iter()
        .filter(|point| point.length() > furthest_m - 2.0 * POLE_RADIUS_M)
        .sum();
    sum_near_end.normalize_or_zero() * (furthest_m - POLE_RADIUS_M)
}

/// Plots the measured length on the curve of h/tan(altitude).
fn plot_length_by_altitude(to_sun: DVec3, measured_m: f64) -> Plot {
    let whole_degrees = MEASURABLE_ALTITUDES_DEG.start as u32..=MEASURABLE_ALTITUDES_DEG.end as u32;
    let theory = whole_degrees.map(f64::from).map(|degrees| {
        let length_m = f64::from(POLE_HEIGHT_M) / libm::tan(degrees.to_radians());
        [degrees, length_m]
    });
    Plot {
        axis_labels: AxisLabels {
            x: "altitude of the sun, degrees",
            y: "length of the shadow, m",
        },
        theory: theory.collect(),
        points: vec![[altitude_deg(to_sun), measured_m]],
    }
}

/// Plots the predicted shadow as a line from the pole, with the measured tip.
fn plot_from_above(to_sun: DVec3, expected_length_m: f64, measured_tip: DVec2) -> Plot {
    let expected_tip = -to_sun.truncate().normalize() * expected_length_m;
    Plot {
        axis_labels: AxisLabels {
            x: "east of the pole, m",
            y: "north of the pole, m",
        },
        theory: vec![[0.0; 2], expected_tip.into()],
        points: vec![measured_tip.into()],
    }
}
