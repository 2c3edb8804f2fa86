//! A browser: a page with a canvas and one thread, and workers that run the exports.

mod background;
pub mod disk;
mod graphics;
pub mod page;
mod runner;
pub mod storage;

pub use background::Background;
pub use graphics::Graphics;
pub use runner::Runner;

use crate::audio::{Mixer, SAMPLE_RATE, Soundscape, Tap, Volumes};
use crate::base::glyph::{BASELINE_EM, Bitmap};
use anyhow::Result;
use std::sync::OnceLock;
use wasm_bindgen::closure::Closure;
use web_time::{Duration, Instant};

/// A page cannot save as it is closed, so it does so this soon after each change.
pub const AUTOSAVE_AFTER_CHANGE_S: Option<f64> = Some(1.0);

/// Puts a link on the clipboard, and returns what to tell the user.
pub fn share(_: &egui::Context, link: String) -> String {
    page::share(&link);
    "Copied the link.".into()
}

/// Each key's web name with what it types, if the browser tells.
pub fn keyboard_layout() -> Vec<(String, String)> {
    serde_json::from_str(&page::keyboard_layout()).unwrap_or_default()
}

/// In whatever font the browser has for it.
pub fn draw_letter(letter: char) -> Option<Bitmap> {
    const HEIGHT: usize = 64;
    let pixels = page::draw_letter(&letter.to_string(), HEIGHT, BASELINE_EM * HEIGHT as f32);
    let coverage: Vec<f32> = pixels
        .into_iter()
        .map(|opacity| f32::from(opacity) / 255.0)
        .collect();
    Some(Bitmap {
        width: coverage.len() / HEIGHT,
        height: HEIGHT,
        coverage,
    })
}

/// A page has one thread and no measure of it but the clock.
pub fn cpu_time() -> Duration {
    static START: OnceLock<Instant> = OnceLock::new();
    START.get_or_init(Instant::now).elapsed()
}

/// The page pulls samples from it, once the user has made a gesture and while the tab is shown.
pub struct Speaker(Mixer<Tap>);

impl Speaker {
    pub fn open() -> Result<Self> {
        let (mixer, mut fill) = Mixer::tapped()?;
        let pull = Closure::<dyn FnMut(usize) -> Vec<f32>>::new(move |frames: usize| {
            let mut samples = vec![0.0; 2 * frames];
            fill(&mut samples);
            samples
        });
        page::play(pull.into_js_value(), SAMPLE_RATE);
        Ok(Self(mixer))
    }

    pub fn play(&mut self, scape: &Soundscape, volumes: &Volumes) {
        self.0.play(scape, volumes);
    }
}
