//! Traffic, judged from outside by where everyone is.

mod any_angle;
mod citywide;
mod controls;
mod courtesy;
mod notorious_faults;
mod scene;
