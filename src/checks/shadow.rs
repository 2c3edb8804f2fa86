//! A pole's shadow is h/tan(altitude) long, and points away from the sun.

use super::sun::closed_form;
use super::{Check, Claim, Photographer, Plot};
use crate::base::polygon::{Polygon, Rect};
use crate::camera::{Camera, Lens};
use crate::city::{Compass, Pose};
use crate::mesh::{Finish, Material, Patch};
use crate::recipe::Recipe;
use crate::sim::environment::clock::{Clock, SECONDS_PER_DAY, time_text};
use crate::sim::environment::sun::Sun;
use glam::{UVec2, Vec2};

const POLE_M: f32 = 20.0;
const RADIUS_M: f32 = 0.8;
const PIXELS: u32 = 320;
/// The first picture holds the whole shadow, and the others close in on its tip.
const SPANS_M: [f32; 3] = [220.0, 36.0, 6.0];
/// The sun's altitudes, in degrees, at which the shadow fits the picture and clears the pole.
const ALTITUDES: std::ops::Range<f64> = 12.0..62.0;
/// A few pixels and shadow texels of the last picture.
const TOLERANCE_M: f64 = 0.2;

/// The middle of the shadow of the pole's top, from the darkened ground furthest from the pole.
fn tip(photographer: &mut dyn Photographer, light: (Sun, Compass)) -> Result<Vec2, String> {
    let mut context = Patch::default();
    let white = Finish::Matte.of([200; 3]);
    context[Material::Solid].lid(
        &Rect::around(Vec2::ZERO, Vec2::splat(SPANS_M[0])).polygon(),
        0.0,
        white,
    );
    context[Material::Solid].prism(
        &Polygon::regular(Vec2::ZERO, RADIUS_M, 24, Vec2::X),
        [0.0, POLE_M],
        white,
        white,
    );
    SPANS_M.into_iter().try_fold(Vec2::ZERO, |centre, span_m| {
        let pose = Pose {
            position: centre.extend(0.0),
            yaw: std::f32::consts::FRAC_PI_2,
            pitch: -std::f32::consts::FRAC_PI_2,
        };
        let picture = photographer.photograph(
            &context,
            Camera {
                pose,
                lens: Lens::Parallel { span_m },
            },
            UVec2::splat(PIXELS),
            light,
        )?;
        let (darkest, lightest) = picture.pixels().fold((255, 0), |(low, high), pixel| {
            (pixel[0].min(low), pixel[0].max(high))
        });
        let shaded = picture
            .enumerate_pixels()
            .filter(|(_, _, pixel)| pixel[0] < darkest.midpoint(lightest));
        let on_ground = |x: u32, y: u32| {
            centre
                + ((Vec2::new(x as f32, y as f32) + 0.5) / PIXELS as f32 - 0.5)
                    * Vec2::new(span_m, -span_m)
        };
        let points: Vec<Vec2> = shaded.map(|(x, y, _)| on_ground(x, y)).collect();
        let reach_m = points
            .iter()
            .map(|point| point.length())
            .fold(0.0, f32::max);
        let end = points
            .iter()
            .filter(|point| point.length() > reach_m - 2.0 * RADIUS_M)
            .sum::<Vec2>();
        Ok(end.normalize_or_zero() * (reach_m - RADIUS_M))
    })
}

/// Measures at the recipe's time, or at the nearest hour with a suitable sun. `sun_at` is the sun
/// that the renderer is given.
pub fn check(
    recipe: &Recipe,
    photographer: &mut Result<&mut dyn Photographer, String>,
    sun_at: impl Fn(&Clock) -> Sun,
) -> [Check; 2] {
    let towards = |second: u32| closed_form(recipe, f64::from(second) / 3600.0);
    let seconds = [recipe.start.second]
        .into_iter()
        .chain((0..SECONDS_PER_DAY).step_by(600));
    let suitable =
        seconds.filter(|&second| ALTITUDES.contains(&libm::asin(towards(second).z).to_degrees()));
    let second = suitable.min_by_key(|second| second.abs_diff(recipe.start.second));
    let sun = towards(second.unwrap_or(recipe.start.second));
    let length = Claim {
        name: "shadow length",
        expected: f64::from(POLE_M) * sun.truncate().length() / sun.z.abs(),
        unit: "m",
    };
    let bearing = Claim {
        name: "shadow bearing",
        expected: libm::atan2(-sun.x, -sun.y).to_degrees().rem_euclid(360.0),
        unit: "degrees",
    };
    let (photographer, second) = match (photographer, second) {
        (Ok(photographer), Some(second)) => (photographer, second),
        (Err(reason), _) => return [length, bearing].map(|claim| claim.skip(reason.as_str())),
        _ => {
            return [length, bearing].map(|claim| {
                claim.skip(
                    "the sun stays too low on this day to throw a shadow that can be measured",
                )
            });
        }
    };
    let mut clock = Clock::new(recipe.start);
    let compass = Compass::new(recipe.parameters.rotation_deg);
    clock.set_time(second);
    let tip = match tip(*photographer, (sun_at(&clock), compass)) {
        Ok(tip) => compass.east_north(tip).as_dvec2(),
        Err(reason) => return [length, bearing].map(|claim| claim.skip(reason.as_str())),
    };
    let off_deg = (libm::atan2(tip.x, tip.y).to_degrees() - bearing.expected + 180.0)
        .rem_euclid(360.0)
        - 180.0;
    let note = format!(
        "a {POLE_M} m pole drawn from above at {}, against h/tan(altitude)",
        time_text(second)
    );
    let lengths = Plot {
        axes: ["altitude of the sun, degrees", "length of the shadow, m"],
        theory: (ALTITUDES.start as u32..=ALTITUDES.end as u32)
            .map(f64::from)
            .map(|degrees| [degrees, f64::from(POLE_M) / libm::tan(degrees.to_radians())])
            .collect(),
        points: vec![[libm::asin(sun.z).to_degrees(), tip.length()]],
    };
    let line = (-sun.truncate().normalize() * length.expected).into();
    let plan = Plot {
        axes: ["east of the pole, m", "north of the pole, m"],
        theory: vec![[0.0; 2], line],
        points: vec![tip.into()],
    };
    let tolerance_deg = (TOLERANCE_M / 2.0 / length.expected).to_degrees();
    let bearing_note = "the same shadow, against the sun's azimuth turned by 180°";
    [
        length
            .judge(tip.length(), TOLERANCE_M, note)
            .plotted(lengths),
        bearing
            .judge(bearing.expected + off_deg, tolerance_deg, bearing_note)
            .plotted(plan),
    ]
}
