//! Linux, macOS and Windows: a process with arguments, files, threads and a window.

mod background;
pub mod disk;
mod graphics;
mod keyboard;
mod replace;
mod runner;
mod speaker;
pub mod storage;

pub use crate::base::glyph::built_in as draw_letter;
pub use background::Background;
pub use graphics::Graphics;
pub use keyboard::keyboard_layout;
pub use runner::Runner;
pub use speaker::Speaker;

use super::arguments::Arguments;
use super::running::Running;
use super::window::{Application, Opening};
use crate::recipe::InputError;
use anyhow::{Result, anyhow};
use clap::Parser;
use std::io;
use std::process::ExitCode;
use std::time::Duration;
use winit::event_loop::EventLoop;

/// A window saves as it is closed, so it need not after each change.
pub const AUTOSAVE_AFTER_CHANGE_S: Option<f64> = None;
const NO_DISPLAY: &str = "there is no display to open the explorer on. To draw a picture without one, run: isolario shot -o city.png";

/// Runs the program with the process's own arguments.
pub fn run() -> ExitCode {
    // The reader of standard output may go away, as `head` does.
    let is_closed_pipe = |error: &io::Error| error.kind() == io::ErrorKind::BrokenPipe;
    match super::perform(Arguments::parse()) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) if error.downcast_ref().is_some_and(is_closed_pipe) => ExitCode::SUCCESS,
        Err(error) => {
            eprintln!("error: {error:#}");
            ExitCode::from(if error.is::<InputError>() { 2 } else { 1 })
        }
    }
}

pub fn explore(opening: Opening) -> Result<()> {
    let event_loop = EventLoop::with_user_event()
        .build()
        .map_err(|_| anyhow!(NO_DISPLAY))?;
    let mut outcome = Ok(());
    event_loop.run_app(&mut Application::new(opening, |error| outcome = Err(error)))?;
    outcome
}

/// What surrounds the picture, and is brought up to date after each frame.
#[derive(Default)]
pub struct Host {
    title: String,
}

impl Host {
    /// The window has closed. Dropping the explorer waits for what it is writing.
    pub fn part(mut running: Running) {
        running.explorer.leave(&running.overlay.settings);
    }

    pub fn attend(&mut self, running: &mut Running) {
        if self.title != running.explorer.title() {
            self.title = running.explorer.title();
            running.graphics.window().set_title(&self.title);
        }
    }
}

/// Puts a link on the clipboard, and returns what to tell the user.
pub fn share(context: &egui::Context, link: String) -> String {
    let notice = format!("Copied. Reopen it with --link \"{link}\"");
    context.copy_text(link);
    notice
}

/// Of all threads.
pub fn cpu_time() -> Duration {
    cpu_time::ProcessTime::now().as_duration()
}
