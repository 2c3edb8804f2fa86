//! Linux, macOS and Windows: files, threads, sound and graphics contexts.

mod background;
mod command_runner;
pub mod disk;
mod graphics;
mod keyboard;
mod replace;
mod speaker;
pub mod storage;

pub use crate::base::glyph::built_in_bitmap as draw_letter;
pub use background::Background;
pub use command_runner::CommandRunner;
pub use graphics::Graphics;
pub use keyboard::keyboard_layout;
pub use speaker::Speaker;

use std::time::Duration;

/// A window saves as it is closed, so it need not after each change.
pub const AUTOSAVE_AFTER_CHANGE_S: Option<f64> = None;

/// Puts a link on the clipboard, and returns the notice for the user.
pub fn copy_link(context: &egui::Context, link: String) -> String {
    let notice = format!("Copied. Reopen it with --link \"{link}\"");
    context.copy_text(link);
    notice
}

/// The processor time that all of this process's threads have used.
pub fn cpu_time() -> Duration {
    cpu_time::ProcessTime::now().as_duration()
}
