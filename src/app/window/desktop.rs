//! The explorer in a window of its own.

use super::explorer_window::ExplorerWindow;
use super::{Application, Startup};
use anyhow::{Result, anyhow};
use winit::event_loop::EventLoop;

const NO_DISPLAY: &str = "there is no display to open the explorer on. To draw a picture without one, run: isolario shot -o city.png";

/// Opens the explorer's window, and returns when it is closed or has failed.
pub fn run_explorer(startup: Startup) -> Result<()> {
    let event_loop = EventLoop::with_user_event()
        .build()
        .map_err(|_| anyhow!(NO_DISPLAY))?;
    let mut result = Ok(());
    event_loop.run_app(&mut Application::new(startup, |error| result = Err(error)))?;
    result
}

/// What surrounds the picture, which on a desktop is the title bar.
#[derive(Default)]
pub struct Host {
    title: String,
}

impl Host {
    /// Saves what would be lost, and drops the explorer, which waits for what it is writing.
    pub fn close(mut window: ExplorerWindow) {
        window.explorer.save_before_leaving(&window.ui.settings);
    }

    /// Brings the title up to date.
    pub fn after_frame(&mut self, window: &mut ExplorerWindow) {
        let title = window.explorer.window_title();
        if title != self.title {
            window.graphics.window().set_title(&title);
            self.title = title;
        }
    }
}
