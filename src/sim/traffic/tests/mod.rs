//! Traffic, judged from outside by where everyone is.

mod citywide;
mod courtesy;
mod notorious_faults;
mod scene;
