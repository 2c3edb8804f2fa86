//! Thin wrappers over OpenGL: buffers, textures, uniforms and what the driver can do.

pub mod buffers;
pub mod driver;
pub mod gpu;
