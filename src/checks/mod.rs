//! Measurements of the product's own output, set beside closed forms. No check computes both sides
//! with the same code, and each follows the recipe.

pub mod audit;
mod builder;
pub mod crossroads;
mod detour;
mod give_way;
mod heights;
mod iso;
mod littles_law;
mod plot;
mod queue;
mod replay;
mod rides;
pub mod ring;
mod shadow;
mod statistics;
mod sun;
pub mod test_track;
#[cfg(test)]
mod tests;
pub mod tour;
mod waiting;
mod waves;
mod webster;

pub use plot::{AxisLabels, Plot, padded_range};

use crate::base::job::Progress;
use crate::camera::Camera;
use crate::city::{City, Compass};
use crate::game::Game;
use crate::mesh::Patch;
use crate::recipe::Recipe;
use crate::sim::environment::clock::Clock;
use crate::sim::environment::sun::Sun;
use glam::UVec2;
use image::RgbImage;
use serde::Serialize;

const KMH_PER_MPS: f64 = 3.6;
const METRES_PER_KM: f64 = 1000.0;
const SECONDS_PER_HOUR: f64 = 3600.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum CheckStatus {
    Pass,
    Fail,
    Skipped,
}

/// The result of one check: what theory predicts, and what was measured.
#[derive(Clone, Debug, Serialize)]
pub struct Check {
    pub name: &'static str,
    pub expected: f64,
    /// None if the check was skipped.
    pub measured: Option<f64>,
    /// How far `measured` may be from `expected` and still pass.
    pub tolerance: f64,
    pub unit: &'static str,
    pub status: CheckStatus,
    /// What was measured, or why nothing was.
    pub note: String,
    /// The closed form, in words.
    pub formula: Option<&'static str>,
    #[serde(skip)]
    pub plot: Option<Plot>,
}

/// Draws a lone mesh on black under a clear sky, with the product's own renderer.
pub trait SpecimenRenderer {
    /// Returns a picture of `size` pixels, or the reason why none could be drawn. The compass turns
    /// the sun's azimuth into the grid frame.
    fn render_specimen(
        &mut self,
        specimen: &Patch,
        camera: Camera,
        size: UVec2,
        sun: Sun,
        compass: Compass,
    ) -> Result<RgbImage, String>;
}

/// The side of a check that theory gives.
#[derive(Clone, Copy)]
struct Prediction {
    name: &'static str,
    /// The closed form, in words.
    formula: &'static str,
    expected: f64,
    unit: &'static str,
}

impl Prediction {
    /// Returns a check that passes if `measured` is within `tolerance` of what is expected. The
    /// note says what was measured.
    fn compare(self, measured: f64, tolerance: f64, note: impl Into<String>) -> Check {
        let status = if (measured - self.expected).abs() <= tolerance {
            CheckStatus::Pass
        } else {
            CheckStatus::Fail
        };
        Check {
            measured: Some(measured),
            tolerance,
            status,
            ..self.skip(note)
        }
    }

    /// Returns a check that says why nothing could be measured.
    fn skip(self, reason: impl Into<String>) -> Check {
        Check {
            name: self.name,
            expected: self.expected,
            measured: None,
            tolerance: 0.0,
            unit: self.unit,
            status: CheckStatus::Skipped,
            note: reason.into(),
            formula: Some(self.formula),
            plot: None,
        }
    }
}

impl Check {
    fn with_plot(self, plot: Plot) -> Self {
        Self {
            plot: Some(plot),
            ..self
        }
    }

    /// Returns both sides as one line, such as "50.46 against 50.40 ± 0.50 s".
    pub fn summary(&self) -> String {
        let Some(measured) = self.measured else {
            return "not measured".into();
        };
        let Self {
            expected,
            tolerance,
            unit,
            ..
        } = *self;
        let decimals = decimals_for_two_digits(tolerance);
        let line = format!(
            "{measured:.decimals$} against {expected:.decimals$} ± {tolerance:.decimals$} {unit}"
        );
        // A ratio has no unit.
        line.trim_end().into()
    }
}

/// Returns how many decimals, up to six, show two significant digits of a tolerance.
fn decimals_for_two_digits(tolerance: f64) -> usize {
    if tolerance > 0.0 {
        let leading_exponent = libm::log10(tolerance).floor();
        (1.0 - leading_exponent).clamp(0.0, 6.0) as usize
    } else {
        0
    }
}

/// Runs the checks that need no pixels. Each goes to `report` as soon as it has ended. `game`
/// is the builder's, if the city has a mayor.
pub async fn run_model_checks(
    city: &City,
    game: Option<&Game>,
    progress: Progress,
    mut report: impl FnMut(Check),
) {
    let recipe = city.recipe();
    let parameters = &recipe.parameters;
    for check in heights::check_heights(city) {
        report(check);
    }

    // Only a test simulates with other parameters than it predicts with.
    report(
        ring::check_fundamental_diagram(parameters, parameters, progress.subrange(0.02, 0.06))
            .await,
    );
    report(queue::check_queue_discharge(parameters, parameters));
    report(waves::check_wave_onset(parameters, parameters, progress.subrange(0.07, 0.1)).await);

    report(give_way::check_give_way_capacity(recipe, progress.subrange(0.1, 0.13)).await);
    report(webster::check_signal_delay(recipe, progress.subrange(0.13, 0.16)).await);
    report(
        waiting::check_mean_wait(
            recipe,
            waiting::PassengerHabit::AtRandom,
            progress.subrange(0.16, 0.2),
        )
        .await,
    );
    let cordon_counts = littles_law::count_at_cordon(city, progress.subrange(0.2, 0.5)).await;
    report(littles_law::check_littles_law(&cordon_counts));
    report(detour::check_detour_ratio(city));
    for check in rides::check_rides(city, progress.subrange(0.5, 0.64)).await {
        report(check);
    }

    let sun_direction = |clock: &Clock| Sun::over_site(parameters, clock).direction(city.compass());
    for check in sun::check_sun(recipe, sun_direction) {
        report(check);
    }
    report(replay::check_reproducibility(city, recipe, progress.subrange(0.64, 0.9)).await);
    for check in builder::check_builder(city, game, progress.subrange(0.9, 1.0)).await {
        report(check);
    }
}

/// Runs the checks that measure the renderer's pixels. If `renderer` is the reason why there is
/// none, they are skipped with that reason.
pub fn run_picture_checks(
    recipe: &Recipe,
    mut renderer: Result<&mut dyn SpecimenRenderer, String>,
) -> Vec<Check> {
    let sun_at = |clock: &Clock| Sun::over_site(&recipe.parameters, clock);
    let [shadow_length, shadow_bearing] = shadow::check_shadow(recipe, &mut renderer, sun_at);
    let iso_slope = iso::check_iso_slope(&mut renderer, Camera::iso);
    vec![shadow_length, shadow_bearing, iso_slope]
}
