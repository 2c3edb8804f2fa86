//! The flags that choose a city and a view of it, which every command shares.

mod city;
pub mod compass_pose;
pub mod lens;
pub mod link;
pub mod mount;
pub mod values;
mod view;
pub mod viewpoint;
mod world_source;

pub use city::CityOptions;
pub use view::{CameraPerson, DEFAULT_FOV_DEG, PictureStyle, ViewOptions};
pub use world_source::WorldSource;
