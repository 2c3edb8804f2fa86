//! The command line, the platform's contexts, input and the frame loop.

mod arguments;
mod background;
mod bench;
mod chart;
mod director;
mod events;
mod link;
mod listen;
mod picker;
mod report;
mod settings_file;
mod speaker;
mod commands;
mod explorer;
mod errand;
mod export;
mod film;
mod library;
mod meter;
mod shot;
mod studio;
mod gallery;
mod governor;
mod graphics;
mod input;
mod output;
mod simulate;
mod viewpoint;
mod window;

use crate::recipe::InputError;
use anyhow::Result;
use arguments::{Arguments, Task};
use clap::Parser;
use std::process::ExitCode;

#[cfg(test)]
pub use graphics::Graphics;

pub use library::{Picture, View};
pub use studio::Studio;

/// Runs the program with the process's own arguments.
pub fn run() -> ExitCode {
    match perform(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if output::is_closed_pipe(&error) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(if error.is::<InputError>() { 2 } else { 1 })
        }
    }
}

fn perform(mut arguments: Arguments) -> Result<()> {
    if let Some(link) = &arguments.city.link {
        arguments.view.follow(link);
        link.warning().into_iter().for_each(|warning| eprintln!("warning: {warning}"));
    }
    let (recipe, view, json) = (arguments.city.recipe()?, &arguments.view, arguments.json);
    if let Some(threads) = arguments.city.threads {
        rayon::ThreadPoolBuilder::new().num_threads(threads.into()).build_global()?;
    }
    match &arguments.task {
        None => window::explore(&recipe, view, arguments.report),
        Some(Task::Shot(shot)) => shot.run(&recipe, view, json),
        Some(Task::Film(film)) => film.run(&recipe, view, json),
        Some(Task::Gallery { output }) => gallery::run(&recipe, view, output, json),
        Some(Task::Info) => commands::info(&recipe, json),
        Some(Task::Config) => commands::config(&recipe, json),
        Some(Task::Check { plots }) => commands::check(&recipe, plots.as_deref(), json),
        Some(Task::Simulate { seconds, trajectories, every }) => {
            simulate::run(&recipe, *seconds, trajectories.as_deref(), *every, json)
        }
        Some(Task::Sun { latitude, longitude, utc }) => commands::sun(&recipe, *latitude, *longitude, *utc, json),
        Some(Task::Export(export)) => export.run(&recipe, view, json),
        Some(Task::Chart { output, overlay }) => chart::run(&recipe, view, output, *overlay, json),
        Some(Task::Listen { output, seconds, music }) => listen::run(&recipe, view, output, (*seconds, *music), json),
        Some(Task::Bench { frames }) => bench::run(&recipe, view, *frames, json),
    }
}
