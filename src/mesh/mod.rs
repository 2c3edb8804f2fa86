//! Triangles and instances from city data. Nothing here touches a GPU.
//!
//! | Word | Meaning |
//! |---|---|
//! | patch | The meshes of one square of ground at one level of detail |
//! | massing | Ground, walls and roofs |
//! | outline | What stands in for the massing where a pixel is metres wide |
//! | merged | What stands in for the outline in turn, with low buildings merged |
//! | parts | What is added nearer the camera: cornices, balconies, tanks and the like |
//! | signage | What is added nearest: lettering |
//! | model | A small mesh that is drawn many times, as instances |
//! | finish | How a surface responds to light, and which pattern it carries |
//! | profile | A line of `[outwards, up]` points that is turned or swept into a surface |
//!
//! All coordinates are in metres. A name that ends in `_x`, `_y` or `_z` is a coordinate in the
//! frame that is being drawn in, and one that ends in `_m` is a length.

mod asphalt;
mod bridges;
mod builder;
mod class;
mod crowns;
mod facades;
mod facings;
pub mod figure;
mod ground;
mod height_field;
pub mod instances;
pub mod interior;
mod items;
mod lettering;
pub mod looks;
mod lots;
mod mainland;
mod merged;
pub mod model_bounds;
pub mod models;
mod paint;
pub mod painted_details;
mod parks;
mod parts;
mod patches;
mod precipitation;
mod railway;
mod roofs;
mod roundabouts;
mod sea;
mod shapes;
mod signage;
mod smooth_shapes;
mod structures;
mod swatches;
#[cfg(test)]
mod tests;
mod vertex_data;
mod waterside;
mod wires;

pub use asphalt::UNMARKED;
pub use builder::{Bounds, Mesh, SQUARE, WallOccluder};
pub use class::Class;
pub use facades::{WALL_BLANK, WALL_FLAGS, WALL_SHOPS};
pub use facings::FacingRun;
pub use ground::LAWN;
pub use items::{MeshItem, StandaloneItem, building_without_walls};
pub use mainland::{CountryMesh, CountryTile, HeightError};
pub use merged::MAX_MERGED_HEIGHT_M;
pub use paint::{Finish, Motion, Paint};
pub use patches::{Detail, Material, Patch, PatchIndex, PatchKey};
pub use precipitation::precipitation_mesh;
pub use sea::{SEA, sea_mesh};
use shapes::{BeamSection, Sides};
pub use swatches::Swatch;
