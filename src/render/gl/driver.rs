//! What the graphics driver is, what it can hold, and whether it has failed.

use thiserror::Error;
use three_d::Context;
use three_d::context::{self as gl, HasContext};

/// OpenGL 3.3 guarantees textures of this many texels a side, and WebGL2 twice as many.
pub const GUARANTEED_TEXTURE_SIDE: u32 = 1024;
/// A browser gives the renderer's real name only by an extension.
const UNMASKED_RENDERER_WEBGL: u32 = 0x9246;
const CONTEXT_LOST_WEBGL: u32 = 0x9242;
/// More than a driver can have waiting. A lost context may report itself for ever.
const MAX_PENDING_ERRORS: usize = 16;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Error)]
pub enum DriverFailure {
    #[error(
        "the graphics card has too little free memory; close other programs, or choose a lower quality"
    )]
    OutOfMemory,
    #[error("the graphics driver was reset while it drew")]
    ContextLost,
}

/// The graphics driver's name for its renderer.
pub fn driver_name(context: &Context) -> String {
    let is_masked = context
        .supported_extensions()
        .contains("WEBGL_debug_renderer_info");
    // SAFETY: the context is current, and this only reads a string.
    unsafe {
        context.get_parameter_string(if is_masked {
            UNMASKED_RENDERER_WEBGL
        } else {
            gl::RENDERER
        })
    }
}

pub fn is_software(context: &Context) -> bool {
    let name = driver_name(context).to_lowercase();
    [
        "llvmpipe",
        "softpipe",
        "swiftshader",
        "software",
        "basic render",
    ]
    .iter()
    .any(|sign| name.contains(sign))
}

/// Of a texture, and of anything else that is drawn on.
pub fn max_texture_side(context: &Context) -> u32 {
    // SAFETY: the context is current, and this only reads a limit.
    let limit = |name: u32| unsafe { context.get_parameter_i32(name) } as u32;
    // A lost context answers 0.
    limit(gl::MAX_TEXTURE_SIZE)
        .min(limit(gl::MAX_RENDERBUFFER_SIZE))
        .max(GUARANTEED_TEXTURE_SIDE)
}

/// Returns once the GPU has done all that it was asked.
pub fn wait_for_gpu(context: &Context) {
    // SAFETY: the context is current.
    unsafe { context.finish() }
}

/// Fails if the driver has left work undone since the last check. OpenGL says so only when it is asked, and until then
/// draws black. Asking makes a browser wait for the GPU, so it is not for every frame.
pub fn check_driver(context: &Context) -> Result<(), DriverFailure> {
    // SAFETY: the context is current, and this only takes an error off its list.
    let errors = std::iter::repeat_with(|| unsafe { context.get_error() });
    let failure = |error: u32| match error {
        // A buffer that got no memory cannot be drawn on.
        gl::OUT_OF_MEMORY | gl::INVALID_FRAMEBUFFER_OPERATION => Some(DriverFailure::OutOfMemory),
        gl::CONTEXT_LOST | CONTEXT_LOST_WEBGL => Some(DriverFailure::ContextLost),
        _ => None,
    };
    let pending = errors
        .take(MAX_PENDING_ERRORS)
        .take_while(|&error| error != gl::NO_ERROR);
    pending.filter_map(failure).max().map_or(Ok(()), Err)
}
