//! A render target that is not the screen.

use crate::render::gl::gpu::{self, Sampling};
use glam::UVec2;
use three_d::context::{self as gl, HasContext};
use three_d::{ClearState, Context, DepthTexture2D, RenderTarget, Texture2D, TextureDataType};

/// Clears the colour to transparent black, and the depth to the far plane.
pub const CLEAR_TO_EMPTY: ClearState = ClearState {
    red: Some(0.0),
    green: Some(0.0),
    blue: Some(0.0),
    alpha: Some(0.0),
    depth: Some(1.0),
};

/// A colour texture with a depth buffer.
pub struct OffscreenTarget {
    pub color: Texture2D,
    pub depth: DepthTexture2D,
    pub size: UVec2,
}

impl OffscreenTarget {
    /// Allocates a target whose colour texels are of type `T`.
    pub fn new<T: TextureDataType>(context: &Context, size: UVec2, sampling: Sampling) -> Self {
        Self {
            depth: gpu::empty_depth_texture(context, size),
            color: gpu::empty_texture::<T>(context, size, sampling),
            size,
        }
    }

    pub fn as_render_target(&self) -> RenderTarget<'_> {
        RenderTarget::new(
            self.color.as_color_target(None),
            self.depth.as_depth_target(),
        )
    }

    /// Clears this target, and calls `draw` while it is bound.
    pub fn clear_and_draw(&self, draw: impl FnOnce()) {
        gpu::draw_to_target(self.as_render_target().clear(CLEAR_TO_EMPTY), draw);
    }

    /// Calls `read` while this is the frame buffer that OpenGL reads pixels from.
    pub fn while_bound_for_reading(&self, context: &Context, read: impl FnOnce()) {
        let target = self.as_render_target();
        // three-d attaches the textures only when it draws.
        gpu::draw_to_target(&target, || {});
        let framebuffer = target
            .into_framebuffer()
            .expect("an offscreen target is not the screen");
        // SAFETY: the context is current, and three-d has given up the frame buffer.
        unsafe { context.bind_framebuffer(gl::READ_FRAMEBUFFER, Some(framebuffer)) };
        read();
        // SAFETY: as above.
        unsafe { context.delete_framebuffer(framebuffer) };
    }
}
