//! Triangles and instances from city data. Nothing here touches a GPU.
//!
//! | Word | Meaning |
//! |---|---|
//! | patch | The meshes of one square of ground at one level of detail |
//! | massing | Ground, walls and roofs |
//! | outline | What stands in for the massing where a pixel is metres wide |
//! | merged | What stands in for that in turn, with low buildings merged |
//! | parts | What is added nearer the eye: cornices, balconies, tanks and the like |
//! | signage | What is added nearest: lettering |
//! | model | A small mesh that is drawn many times, as instances |
//! | finish | How a surface answers light, and which pattern it carries |

pub mod appearance;
mod bridges;
mod builder;
mod class;
mod crowns;
pub mod extents;
mod facades;
mod facings;
pub mod figure;
mod ground;
pub mod instances;
mod items;
mod landscape;
mod lettering;
pub mod looks;
mod merged;
pub mod models;
mod paint;
mod parts;
mod patches;
mod precipitation;
mod railway;
mod roofs;
mod shapes;
mod signage;
mod swatches;
#[cfg(test)]
mod tests;
mod waterside;

pub use builder::{Bounds, Mesh, SQUARE, Screen};
pub use class::Class;
pub use facades::{BLANK, SHOPS, WALL_FLAGS};
pub use facings::Facing;
pub use ground::{LAWN, UNMARKED};
pub use items::{Item, Piece};
pub use landscape::{CountryMesh, CountryTile, HeightError, SEA, sea};
pub use merged::TALLEST_M as TALLEST_MERGED_M;
pub use paint::{Finish, Motion, Paint};
pub use patches::{Atlas, Detail, Material, Patch, PatchKey};
pub use precipitation::drops;
pub use swatches::Swatch;
