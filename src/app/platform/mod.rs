//! Files, storage, sound, graphics contexts and background work.
//!
//! `desktop` and `web` offer the same items, and this module passes on those of the one that is built.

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
