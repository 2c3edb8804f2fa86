//! Textures, uniforms and what the driver can do.

pub mod driver;
pub mod gpu;
