//! The command line, the platform's contexts, input and the frame loop.
//!
//! `desktop` and `web` offer the same items under the name `platform`, and nothing else knows which it runs on.

mod archive;
mod arguments;
mod bench;
mod chart;
mod commands;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;
mod director;
mod events;
mod explorer;
mod export;
mod export_job;
mod film;
mod gallery;
#[cfg(any(feature = "gamepad", not(target_os = "linux")))]
mod gamepads;
mod governor;
mod input;
mod keys;
mod library;
mod link;
mod listen;
mod mount;
mod output;
mod panels;
mod picker;
mod reading;
mod report;
mod reporter;
mod running;
mod settings_file;
mod shot;
mod simulate;
mod source;
mod studio;
mod targets;
#[cfg(test)]
mod tests;
mod timeline;
mod touch;
mod values;
mod viewpoint;
#[cfg(target_arch = "wasm32")]
mod web;
mod window;
mod window_renderer;

#[cfg(not(target_arch = "wasm32"))]
use desktop as platform;
#[cfg(target_arch = "wasm32")]
use web as platform;

use anyhow::Result;
use arguments::{Arguments, Task};
use source::Source;

pub use library::{Picture, View};
#[cfg(test)]
pub use platform::Graphics;
pub use platform::run;
pub use studio::Studio;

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
            platform::explore(window::Opening { save, ..opening })
        }
        Some(Task::Shot(shot)) => shot.run(source, view, json),
        Some(Task::Film(film)) => film.run(source, view, json),
        Some(Task::Gallery { output }) => gallery::run(source, view, output, json),
        Some(Task::Info) => commands::info(&source.world()?, json),
        Some(Task::Config) => commands::config(&source.recipe, json),
        Some(Task::Check { plots }) => {
            commands::check(source.world()?.city(), plots.as_deref(), json)
        }
        // Inside the pool, so that no tick waits for a thread to wake.
        Some(Task::Simulate(simulate)) => rayon::scope(|_| simulate.run(source, json)),
        Some(Task::Sun {
            latitude,
            longitude,
            utc,
        }) => commands::sun(&source.recipe, *latitude, *longitude, *utc, json),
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
