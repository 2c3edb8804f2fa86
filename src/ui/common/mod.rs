//! What every part of the interface uses: its style, widgets, notices and key names.

pub mod bindings;
pub mod fallback_glyphs;
pub mod key_caps;
pub mod notices;
mod plot_backend;
pub mod plots;
pub mod style;
pub mod widgets;
