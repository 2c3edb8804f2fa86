//! One seed becomes a living island city.
//!
//! ```
//! use isolario::{Recipe, World};
//!
//! let mut recipe = Recipe::default();
//! recipe.set("seed", "harbour")?;
//! recipe.set("scale", "0.1")?;
//! let mut world = World::new(&recipe)?;
//! world.run_ticks(50);
//! println!("{} buildings, {} vehicles", world.city().building_count(), world.vehicle_count());
//! # assert!(world.vehicle_count() > 0);
//! # Ok::<(), isolario::InputError>(())
//! ```
//!
//! [`City::buildings`] and [`World::movers`] query it, and a [`Studio`] draws and exports it. The
//! crate's `examples` folder has a short program for each.

#![cfg_attr(not(feature = "internals"), warn(missing_docs))]

// `docs/architecture.md` lists these from the lowest layer to the highest.
mod app;
mod audio;
mod base;
mod camera;
mod chart;
mod checks;
mod city;
mod derive;
mod edit;
mod export;
mod game;
mod generate;
mod interior;
mod mesh;
mod player;
mod recipe;
mod render;
mod sim;
mod ui;
mod world;

#[cfg(test)]
mod fixtures;

pub use app::{Picture, Studio, View};
pub use base::digest::Digest;
pub use city::City;
pub use recipe::{InputError, Recipe};
pub use world::{Building, EditEffects, Mover, World};

#[doc(hidden)]
pub use app::run;

/// For the benches. It promises nothing.
#[cfg(feature = "internals")]
#[doc(hidden)]
pub mod internals {
    pub use crate::mesh::interior::make_ground_floor;
    pub use crate::mesh::{Detail, PatchIndex};
}
