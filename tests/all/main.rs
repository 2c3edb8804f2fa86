//! Tests of the built program. They share one binary, because each would take long to link.

mod architecture;
mod commands;
mod limits;
mod program;
#[cfg(target_os = "linux")]
mod screen;
mod sound;
mod window;
mod window_faults;
