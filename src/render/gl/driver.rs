//! What the graphics driver is, what it can hold, and whether it has failed.

use thiserror::Error;
use three_d::Context;
use three_d::context::{self as gl, HasContext};

/// OpenGL 3.3 guarantees textures of this many texels a side, and WebGL2 twice as many.
pub const GUARANTEED_TEXTURE_SIDE: u32 = 1024;
/// A browser gives the renderer's real name only by an extension.
const UNMASKED_RENDERER_WEBGL: u32 = 0x9246;
const CONTEXT_LOST_WEBGL: u32 = 0x9242;
/// This is more errors than a driver can have waiting. The limit is needed because a lost context
/// may report itself for ever.
const MAX_PENDING_ERRORS: usize = 16;
/// A renderer draws on the CPU if its name, in lower case, holds one of these.
const SOFTWARE_RENDERER_NAMES: [&str; 5] = [
    "llvmpipe",
    "softpipe",
    "swiftshader",
    "software",
    "basic render",
];

/// A failure that leaves work undone. The variants go from the less to the more severe.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Error)]
pub enum DriverFailure {
    #[error(
        "the graphics card has too little free memory; close other programs, or choose a lower quality"
    )]
    OutOfMemory,
    #[error("the graphics driver was reset while it drew")]
    ContextLost,
}

impl DriverFailure {
    /// Returns the failure that an OpenGL error code stands for, if any.
    fn from_gl_error(error: u32) -> Option<Self> {
        match error {
            // A buffer that got no memory cannot be drawn on.
            gl::OUT_OF_MEMORY | gl::INVALID_FRAMEBUFFER_OPERATION => Some(Self::OutOfMemory),
            gl::CONTEXT_LOST | CONTEXT_LOST_WEBGL => Some(Self::ContextLost),
            _ => None,
        }
    }
}

/// Returns the graphics driver's name for its renderer.
pub fn driver_name(context: &Context) -> String {
    let can_unmask = context
        .supported_extensions()
        .contains("WEBGL_debug_renderer_info");
    let parameter = if can_unmask {
        UNMASKED_RENDERER_WEBGL
    } else {
        gl::RENDERER
    };
    // SAFETY: the context is current, and this only reads a string.
    unsafe { context.get_parameter_string(parameter) }
}

/// Returns whether the driver draws on the CPU, judging by its name.
pub fn is_software_renderer(context: &Context) -> bool {
    let name = driver_name(context).to_lowercase();
    SOFTWARE_RENDERER_NAMES
        .iter()
        .any(|known_name| name.contains(known_name))
}

/// Returns the longest side, in texels, that both a texture and a render buffer may have.
pub fn max_texture_side(context: &Context) -> u32 {
    let texture_limit = read_limit(context, gl::MAX_TEXTURE_SIZE);
    let render_buffer_limit = read_limit(context, gl::MAX_RENDERBUFFER_SIZE);
    // A lost context answers 0.
    texture_limit
        .min(render_buffer_limit)
        .max(GUARANTEED_TEXTURE_SIDE)
}

/// Returns the most samples that a pixel of a multisampled buffer may have.
pub fn max_multisamples(context: &Context) -> u32 {
    read_limit(context, gl::MAX_SAMPLES)
}

/// Asks the driver for one of its `GL_MAX_*` limits.
fn read_limit(context: &Context, parameter: u32) -> u32 {
    // SAFETY: the context is current, and this only reads a limit.
    unsafe { context.get_parameter_i32(parameter) as u32 }
}

/// Returns once the GPU has done all that it was asked.
pub fn wait_for_gpu(context: &Context) {
    // SAFETY: the context is current.
    unsafe { context.finish() }
}

/// Drains OpenGL's error queue, and fails with the most severe failure since the last check.
///
/// OpenGL reports a failure only when it is asked, and until then draws black. Asking makes a
/// browser wait for the GPU, so this should not be called for every frame.
pub fn check_driver(context: &Context) -> Result<(), DriverFailure> {
    // SAFETY: the context is current, and this only takes an error off its list.
    let pending_errors = std::iter::repeat_with(|| unsafe { context.get_error() })
        .take(MAX_PENDING_ERRORS)
        .take_while(|&error| error != gl::NO_ERROR);
    let worst_failure = pending_errors
        .filter_map(DriverFailure::from_gl_error)
        .max();
    worst_failure.map_or(Ok(()), Err)
}
