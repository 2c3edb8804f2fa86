//! A target for finished pictures that is not on the screen.

use crate::render::gl::gpu::{self, Sampling};
use crate::render::passes::offscreen::OffscreenTarget;
use glam::UVec2;
use three_d::context::{self as gl, HasContext};
use three_d::{Context, RenderTarget};

/// An offscreen target with a byte for each channel, and a depth buffer.
pub struct Canvas {
    offscreen: OffscreenTarget,
}

impl Canvas {
    pub fn new(context: &Context, size: UVec2) -> Self {
        Self {
            offscreen: OffscreenTarget::new::<[u8; 4]>(context, size, Sampling::Nearest),
        }
    }

    pub fn as_render_target(&self) -> RenderTarget<'_> {
        self.offscreen.as_render_target()
    }

    pub fn size(&self) -> UVec2 {
        self.offscreen.size
    }

    /// Copies its colours over the whole of another target, with bilinear filtering.
    pub fn stretch_onto(&self, context: &Context, target: &RenderTarget) {
        let source = self.size().as_ivec2();
        let destination = gpu::target_size(target).as_ivec2();
        // SAFETY: the context is current, and both frame buffers are bound.
        let blit = || unsafe {
            context.blit_framebuffer(
                0,
                0,
                source.x,
                source.y,
                0,
                0,
                destination.x,
                destination.y,
                gl::COLOR_BUFFER_BIT,
                gl::LINEAR,
            );
        };
        self.offscreen
            .while_bound_for_reading(context, || gpu::draw_to_target(target, blit));
    }
}
