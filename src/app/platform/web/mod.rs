//! A browser: a page with a canvas and one thread, and workers that run the exports.

mod background;
mod command_runner;
pub mod disk;
mod graphics;
pub mod page;
pub mod storage;

pub use background::Background;
pub use command_runner::CommandRunner;
pub use graphics::Graphics;

use super::KeyLegend;
use crate::audio::{Mixer, PullBackend, SAMPLE_RATE, Soundscape, Volumes};
use crate::base::glyph::{BASELINE_EM, GlyphBitmap};
use anyhow::Result;
use std::sync::OnceLock;
use wasm_bindgen::closure::Closure;
use web_time::{Duration, Instant};

/// A page cannot save as it is closed, so it does so this soon after each change.
pub const AUTOSAVE_AFTER_CHANGE_S: Option<f64> = Some(1.0);

/// Puts a link on the clipboard, and returns the notice for the user.
pub fn copy_link(_: &egui::Context, link: String) -> String {
    page::copy_link(&link);
    "Copied the link.".into()
}

/// What each key types, or nothing if the browser does not tell.
pub fn keyboard_layout() -> Vec<KeyLegend> {
    serde_json::from_str(&page::keyboard_layout_json()).unwrap_or_default()
}

/// Rasterises a letter in whatever font the browser has for it.
pub fn draw_letter(letter: char) -> Option<GlyphBitmap> {
    const HEIGHT_PX: usize = 64;
    let baseline_px = BASELINE_EM * HEIGHT_PX as f32;
    let pixels = page::draw_letter(&letter.to_string(), HEIGHT_PX, baseline_px);
    let coverage: Vec<f32> = pixels
        .into_iter()
        .map(|opacity| f32::from(opacity) / 255.0)
        .collect();
    Some(GlyphBitmap {
        width: coverage.len() / HEIGHT_PX,
        height: HEIGHT_PX,
        coverage,
    })
}

/// The time since the first call. A page has one thread, and no measure of it but the clock.
pub fn cpu_time() -> Duration {
    static START: OnceLock<Instant> = OnceLock::new();
    START.get_or_init(Instant::now).elapsed()
}

/// The sound device. The page pulls samples from it, once the user has made a gesture and while the
/// tab is shown.
pub struct Speaker(Mixer<PullBackend>);

impl Speaker {
    /// Gives the page a function that pulls so many stereo frames from the mixer.
    pub fn open() -> Result<Self> {
        let (mixer, mut pull_samples) = Mixer::with_pull_callback()?;
        let pull = Closure::<dyn FnMut(usize) -> Vec<f32>>::new(move |frames: usize| {
            let mut samples = vec![0.0; 2 * frames];
            pull_samples(&mut samples);
            samples
        });
        page::start_sound(pull.into_js_value(), SAMPLE_RATE);
        Ok(Self(mixer))
    }

    /// Sets what is heard from now on.
    pub fn play(&mut self, soundscape: &Soundscape, volumes: &Volumes) {
        self.0.play(soundscape, volumes);
    }
}
