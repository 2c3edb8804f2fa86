//! Shader programs, and the light that they are given.

pub mod atmosphere;
pub mod environment;
pub mod header;
pub mod lighting;
pub mod noise;
pub mod programs;
pub mod shadows;
mod sky;
mod sources;
