//! Where the program starts, and which command it then performs.

#[cfg(not(target_arch = "wasm32"))]
mod desktop;
#[cfg(target_arch = "wasm32")]
mod web;

#[cfg(not(target_arch = "wasm32"))]
pub use desktop::run;
#[cfg(target_arch = "wasm32")]
pub use web::run;

use super::commands::cli::{Arguments, Task};
use super::commands::{bench, chart, figures, gallery, listen, targets};
use super::options::source::Source;
use super::window;
use anyhow::Result;

fn perform(mut arguments: Arguments) -> Result<()> {
    if let Some(threads) = arguments.city.threads {
        rayon::ThreadPoolBuilder::new()
            .num_threads(threads.into())
            .build_global()?;
    }
    targets::check(&arguments)?;
    let source = Source::new(&arguments.city, &mut arguments.view)?;
    let view = &arguments.view;
    let json = arguments.json;
    match &arguments.task {
        None => {
            let save = arguments
                .city
                .load
                .as_ref()
                .map(|path| path.display().to_string());
            let opening = window::Opening::new(source.world_to_run()?, view, arguments.report)?;
            window::explore(window::Opening { save, ..opening })
        }
        Some(Task::Shot(shot)) => shot.run(source, view, json),
        Some(Task::Film(film)) => film.run(source, view, json),
        Some(Task::Gallery { output }) => gallery::run(source, view, output, json),
        Some(Task::Info) => figures::info(&source.world()?, json),
        Some(Task::Config) => figures::config(&source.recipe, json),
        Some(Task::Check { plots }) => {
            figures::check(source.world()?.city(), plots.as_deref(), json)
        }
        // Inside the pool, so that no tick waits for a thread to wake.
        Some(Task::Simulate(simulate)) => rayon::scope(|_| simulate.run(source, json)),
        Some(Task::Sun {
            latitude,
            longitude,
            utc,
        }) => figures::sun(&source.recipe, *latitude, *longitude, *utc, json),
        Some(Task::Export(export)) => export.run(source, view, json),
        Some(Task::Chart { output, overlay }) => chart::run(source, view, output, *overlay, json),
        Some(Task::Listen {
            output,
            seconds,
            music,
        }) => listen::run(source, view, output, (*seconds, *music), json),
        Some(Task::Bench { frames }) => bench::run(source, view, *frames, json),
    }
}
