//! What is drawn in one pass, and the buffers that it is drawn into.

pub mod frame_buffers;
pub mod instances;
mod interior;
pub mod offscreen;
pub mod render_pass;
mod uniforms;
