//! Measurements of the product's own output, set beside closed forms. No check computes both sides
//! with the same code, and each follows the recipe.

pub mod audit;
mod detour;
mod formulas;
mod heights;
mod iso;
mod little;
mod plot;
mod queue;
mod replay;
pub mod rides;
pub mod ring;
mod shadow;
mod statistics;
mod sun;
pub mod test_track;
#[cfg(test)]
mod tests;
mod waves;

pub use plot::Plot;

use crate::base::job::Progress;
use crate::camera::Camera;
use crate::city::{City, Compass};
use crate::mesh::Patch;
use crate::recipe::Recipe;
use crate::sim::environment::sun::Sun;
use glam::UVec2;
use image::RgbImage;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Status {
    Pass,
    Fail,
    Skipped,
}

#[derive(Clone, Debug, Serialize)]
pub struct Check {
    pub name: &'static str,
    pub expected: f64,
    /// None if it was skipped.
    pub measured: Option<f64>,
    pub tolerance: f64,
    pub unit: &'static str,
    pub status: Status,
    /// What was measured, or why nothing was.
    pub note: String,
    /// The closed form, in words.
    pub formula: Option<&'static str>,
    #[serde(skip)]
    pub plot: Option<Plot>,
}

/// Draws a lone mesh on black under a clear sky, with the product's own renderer.
pub trait Photographer {
    fn photograph(
        &mut self,
        specimen: &Patch,
        camera: Camera,
        size: UVec2,
        light: (Sun, Compass),
    ) -> Result<RgbImage, String>;
}

/// The side of a check that theory gives.
#[derive(Clone, Copy)]
struct Claim {
    name: &'static str,
    expected: f64,
    unit: &'static str,
}

impl Claim {
    fn judge(self, measured: f64, tolerance: f64, note: impl Into<String>) -> Check {
        let status = if (measured - self.expected).abs() <= tolerance {
            Status::Pass
        } else {
            Status::Fail
        };
        Check {
            measured: Some(measured),
            tolerance,
            status,
            ..self.skip(note)
        }
    }

    fn skip(self, reason: impl Into<String>) -> Check {
        let Self {
            name,
            expected,
            unit,
        } = self;
        Check {
            name,
            expected,
            measured: None,
            tolerance: 0.0,
            unit,
            status: Status::Skipped,
            note: reason.into(),
            formula: formulas::of(name),
            plot: None,
        }
    }
}

impl Check {
    fn plotted(self, plot: Plot) -> Self {
        Self {
            plot: Some(plot),
            ..self
        }
    }

    /// The two sides, as one line.
    pub fn summary(&self) -> String {
        // Enough decimals to show two digits of the tolerance.
        let decimals = if self.tolerance > 0.0 {
            (1.0 - libm::log10(self.tolerance).floor()).clamp(0.0, 6.0) as usize
        } else {
            0
        };
        let Self {
            expected,
            tolerance,
            unit,
            ..
        } = self;
        self.measured.map_or("not measured".into(), |measured| {
            format!("{measured:.decimals$} against {expected:.decimals$} ± {tolerance:.decimals$} {unit}")
                .trim_end()
                .into()
        })
    }
}

/// The checks that need no pixels. Each goes to `report` as soon as it has ended.
pub async fn of_the_models(city: &City, progress: Progress, mut report: impl FnMut(Check)) {
    let recipe = city.recipe();
    heights::check(city).into_iter().for_each(&mut report);
    report(
        ring::check(
            &recipe.parameters,
            &recipe.parameters,
            progress.part(0.02, 0.06),
        )
        .await,
    );
    report(queue::check(&recipe.parameters, &recipe.parameters));
    report(
        waves::check(
            &recipe.parameters,
            &recipe.parameters,
            progress.part(0.07, 0.1),
        )
        .await,
    );
    report(little::judge(
        &little::watch(city, progress.part(0.1, 0.5)).await,
    ));
    report(detour::check(city));
    rides::check(city, progress.part(0.5, 0.64))
        .await
        .into_iter()
        .for_each(&mut report);
    let sun = sun::check(recipe, |clock| {
        Sun::over_site(&recipe.parameters, clock).direction(city.compass())
    });
    sun.into_iter().for_each(&mut report);
    report(replay::check(city, recipe, progress.part(0.64, 1.0)).await);
}

/// The checks that measure the renderer's pixels; skipped, with the reason, if there is no renderer.
pub fn of_the_pictures(
    recipe: &Recipe,
    mut photographer: Result<&mut dyn Photographer, String>,
) -> Vec<Check> {
    let shadow = shadow::check(recipe, &mut photographer, |clock| {
        Sun::over_site(&recipe.parameters, clock)
    });
    shadow
        .into_iter()
        .chain([iso::check(&mut photographer, Camera::iso)])
        .collect()
}
