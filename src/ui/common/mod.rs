//! What every part of the interface uses: its style, widgets, notices and key names.

pub mod bindings;
pub mod key_caps;
pub mod notices;
pub mod spare_letters;
pub mod style;
pub mod widgets;
