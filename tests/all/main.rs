//! Tests of the built program. They share one binary, because each would take long to link.

mod architecture;
#[cfg(target_os = "linux")]
mod browser;
mod chart;
mod commands;
mod drawing;
mod exports;
mod gtfs;
mod labels;
mod limits;
mod model;
#[cfg(target_os = "linux")]
mod outputs;
mod pixel;
mod program;
mod released;
mod saves;
#[cfg(target_os = "linux")]
mod screen;
mod sound;
mod studios;
mod sumo;
#[cfg(target_os = "linux")]
mod wayland;
#[cfg(target_os = "linux")]
mod window;
#[cfg(target_os = "linux")]
mod window_building;
#[cfg(target_os = "linux")]
mod window_faults;
#[cfg(target_os = "linux")]
mod window_living;
#[cfg(target_os = "linux")]
mod window_panels;
#[cfg(target_os = "linux")]
mod window_pixel;
