//! The time, the sun, the weather and the season.

pub mod clock;
pub mod moon;
pub mod season;
pub mod sun;
pub mod weather;
