//! Triangles and instances from city data. Nothing here touches a GPU.
//!
//! | Word | Meaning |
//! |---|---|
//! | patch | The meshes of one square of ground at one level of detail |
//! | massing | The level that is always drawn: ground, walls and roofs |
//! | parts | What is added nearer the eye: cornices, balconies, tanks and the like |
//! | model | A small mesh that is drawn many times, as instances |
//! | finish | How a surface answers light, and which pattern it carries |

mod builder;
pub mod figure;
mod ground;
pub mod instances;
mod landscape;
pub mod looks;
pub mod models;
mod paint;
mod parts;
mod patches;
mod roofs;
mod shapes;
#[cfg(test)]
mod tests;
mod walls;

pub use builder::{Bounds, Mesh};
pub use landscape::sea;
pub use paint::{Finish, Motion, Paint};
pub use patches::{Atlas, Detail, Material, Patch, PatchKey};
pub use walls::WALL_FLAGS;
