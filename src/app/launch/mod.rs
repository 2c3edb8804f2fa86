//! Where the program starts, and which command it then runs.

#[cfg(not(target_arch = "wasm32"))]
mod desktop;
#[cfg(target_arch = "wasm32")]
mod web;

#[cfg(not(target_arch = "wasm32"))]
pub use desktop::run;
#[cfg(target_arch = "wasm32")]
pub use web::run;

use super::commands::cli::{Arguments, Task};
use super::commands::{bench, check, gallery, info, targets};
use super::options::WorldSource;
use super::window::{self, Startup};
use anyhow::{Result, bail};

/// Checks the outputs, reads the inputs, and runs the command. With none, it opens the explorer.
fn run_command(mut arguments: Arguments) -> Result<()> {
    if let Some(threads) = arguments.city.threads {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads.into())
            .build_global()?;
    }
    arguments.check_style()?;
    targets::check_outputs(&arguments)?;
    let source = WorldSource::read(&arguments.city, &mut arguments.view)?;
    let Some(task) = &arguments.task else {
        return open_explorer(source, &arguments);
    };
    let view = &arguments.view;
    let format = arguments.result_format();
    match task {
        // The page never asks for these, and this arm keeps their code out of the site.
        Task::Gallery { .. } | Task::Check { .. } | Task::Listen(_) | Task::Bench { .. }
            if cfg!(target_arch = "wasm32") =>
        {
            bail!("this command does not run in a browser")
        }
        Task::Shot(shot) => shot.run(source, view, format),
        Task::Film(film) => film.run(source, view, format),
        Task::Gallery { output } => gallery::run(source, view, output, format),
        Task::Info => info::run_info(&source.into_still_world()?, format),
        Task::Config => info::run_config(&source.recipe, format),
        Task::Check { plots } => {
            let world = source.into_still_world()?;
            check::run(world.city(), world.game(), plots.as_deref(), format)
        }
        // It runs inside the pool, so that no tick waits for a thread to wake.
        Task::Simulate(simulate) => rayon::scope(|_| simulate.run(source, format)),
        Task::Sun(sun) => sun.run(&source.recipe, format),
        Task::Export(export) => export.run(source, view, format),
        Task::Chart(chart) => chart.run(source, view, format),
        Task::Listen(listen) => listen.run(source, view, format),
        Task::Bench { frames } => bench::run(source, view, *frames, format),
    }
}

fn open_explorer(source: WorldSource, arguments: &Arguments) -> Result<()> {
    let save_path = arguments.city.load.as_ref();
    window::run_explorer(Startup {
        save_name: save_path.map(|path| path.display().to_string()),
        reports_frames: arguments.report,
        ..Startup::new(source.into_world()?, &arguments.view)?
    })
}
