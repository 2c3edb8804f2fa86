//! The explorer in a window of its own.

use super::running::Running;
use super::{Application, Opening};
use anyhow::{Result, anyhow};
use winit::event_loop::EventLoop;

const NO_DISPLAY: &str = "there is no display to open the explorer on. To draw a picture without one, run: isolario shot -o city.png";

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
