//! Files, storage, sound, graphics contexts and background work.
//!
//! `desktop` and `web` offer the same items, and this module passes on those of the one that is
//! built.

pub mod atomic_file;
#[cfg(not(target_arch = "wasm32"))]
mod desktop;
pub mod output;
pub mod reading;
pub mod reporter;
#[cfg(target_arch = "wasm32")]
mod web;

#[cfg(not(target_arch = "wasm32"))]
pub use desktop::*;
#[cfg(target_arch = "wasm32")]
pub use web::*;

use glam::UVec2;

/// The size of the picture in a window or on a canvas.
#[derive(Clone, Copy)]
pub struct SurfaceSize {
    pub pixels: UVec2,
    /// The picture's pixels to one logical pixel, which on a page may be fewer than the screen's.
    pub density: f32,
}

/// What one key types in the user's keyboard layout. The page sends each as a pair of strings.
#[derive(serde::Deserialize)]
pub struct KeyLegend {
    /// The key's name on the web, such as `KeyW`.
    pub code: String,
    pub text: String,
}
