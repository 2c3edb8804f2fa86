//! The `check` command.

use crate::app::platform::Graphics;
use crate::app::platform::atomic_file::AtomicFile;
use crate::app::platform::output::{self, ResultFormat, print_result};
use crate::base::job::Job;
use crate::checks::{self, Check, CheckStatus};
use crate::city::City;
use crate::game::Game;
use crate::recipe::Recipe;
use crate::render::{Quality, Renderer};
use anyhow::{Result, ensure};
use serde_json::json;
use std::path::Path;

/// Runs and prints every check, and then fails if any of them has.
pub fn run(
    city: &City,
    game: Option<&Game>,
    plots_folder: Option<&Path>,
    format: ResultFormat,
) -> Result<()> {
    let _lock = plots_folder.map(output::make_locked_folder).transpose()?;
    let recipe = city.recipe();
    let mut checks = Vec::new();
    Job::new(|progress| checks::run_model_checks(city, game, progress, |check| checks.push(check)))
        .run_to_end();
    checks.extend(run_picture_checks(recipe));
    if let Some(folder) = plots_folder {
        write_plots(&checks, recipe, folder)?;
    }

    let result = json!({ "seed": recipe.seed(), "checks": checks });
    print_result(format, &result, || checks.iter().map(check_rows).collect())?;
    let is_failure = |check: &&Check| check.status == CheckStatus::Fail;
    let failed = checks.iter().filter(is_failure).count();
    ensure!(failed == 0, "{failed} of {} checks failed", checks.len());
    Ok(())
}

/// Runs the checks that need a renderer. If there is none to be had, they are told why.
fn run_picture_checks(recipe: &Recipe) -> Vec<Check> {
    let run_with_renderer = || -> Result<Vec<Check>> {
        let graphics = Graphics::off_screen()?;
        let mut renderer = Renderer::new(&graphics.context, Quality::Low)?;
        Ok(checks::run_picture_checks(recipe, Ok(&mut renderer)))
    };
    run_with_renderer()
        .unwrap_or_else(|error| checks::run_picture_checks(recipe, Err(error.to_string())))
}

/// Writes an SVG file for each check that has a plot.
fn write_plots(checks: &[Check], recipe: &Recipe, folder: &Path) -> Result<()> {
    for check in checks {
        let Some(plot) = &check.plot else {
            continue;
        };
        let title = format!("{}: {}", check.name, check.summary());
        let svg = plot.to_svg(&title, &output::provenance(recipe))?;
        let path = folder.join(check.name.replace(' ', "-") + ".svg");
        AtomicFile::with_extension(&path, "svg")?.write_text(&svg)?;
    }
    Ok(())
}

/// A line with a check's status, name and summary, and an indented one with its note.
fn check_rows(check: &Check) -> String {
    let status = format!("{:?}", check.status).to_lowercase();
    let heading = format!("{status:<8} {:<20} {}", check.name, check.summary());
    format!("{heading}\n{:9}{}\n", "", check.note)
}
