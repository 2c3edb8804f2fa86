//! Reads one pixel of the id buffer without waiting for the GPU.
//!
//! A plain read stops the CPU until the whole frame has been drawn. Here the GPU copies the pixel
//! into a buffer when it gets that far, and a fence tells when it has.

use super::ids::IdTexel;
use crate::camera::Camera;
use crate::render::frame::PictureRegion;
use crate::render::gl::gpu;
use crate::render::{Frame, Hit, Renderer, Scene};
use glam::{IVec2, UVec2};
use three_d::Context;
use three_d::context::{self as gl, HasContext};

/// A read of one pixel that is on its way. Dropping it cancels the read.
pub struct PendingHit {
    context: Context,
    pixel_buffer: gl::Buffer,
    fence: gl::Fence,
    camera: Camera,
    picture_size: UVec2,
    pixel: IVec2,
}

// SAFETY, for every block in this file: the context is current on this thread, it made the buffer
// and the fence, they are deleted only on drop, and the buffer holds exactly the one texel that is
// written and read.

impl Renderer {
    /// Starts to find what one pixel of a picture shows, and returns at once. Returns `None` if the
    /// context has been lost.
    pub fn request_hit(
        &mut self,
        scene: &Scene,
        frame: &Frame,
        picture_size: UVec2,
        pixel: IVec2,
    ) -> Option<PendingHit> {
        let region = PictureRegion {
            picture_size,
            top_left: pixel,
            size: UVec2::ONE,
        };
        let id_buffer = self.new_id_buffer(region.size);
        self.draw_ids(
            scene,
            frame,
            region,
            &id_buffer,
            gpu::full_viewport(region.size),
        );

        let context = &self.context;
        let pixel_buffer = unsafe { context.create_buffer() }.ok()?;
        id_buffer.while_bound_for_reading(context, || queue_texel_copy(context, pixel_buffer));
        let fence = unsafe { context.fence_sync(gl::SYNC_GPU_COMMANDS_COMPLETE, 0) }.ok()?;
        // A fence that has not been sent is never reached.
        unsafe { context.flush() };
        Some(PendingHit {
            context: context.clone(),
            pixel_buffer,
            fence,
            camera: frame.camera,
            picture_size,
            pixel,
        })
    }
}

/// Asks the GPU to copy the first texel of the frame buffer that is bound for reading into a pixel
/// buffer, and does not wait for it.
fn queue_texel_copy(context: &Context, pixel_buffer: gl::Buffer) {
    let byte_count = size_of::<IdTexel>() as i32;
    let destination = gl::PixelPackData::BufferOffset(0);
    unsafe {
        context.bind_buffer(gl::PIXEL_PACK_BUFFER, Some(pixel_buffer));
        context.buffer_data_size(gl::PIXEL_PACK_BUFFER, byte_count, gl::STREAM_READ);
        context.read_pixels(0, 0, 1, 1, gl::RGBA, gl::FLOAT, destination);
        // Left bound, it would take every later read too.
        context.bind_buffer(gl::PIXEL_PACK_BUFFER, None);
    }
}

impl PendingHit {
    /// Returns what the pixel shows, or `None` until the GPU has drawn it. The scene must be the
    /// one that the request was for.
    pub fn poll(&self, scene: &Scene) -> Option<Hit> {
        let context = &self.context;
        let is_ready = unsafe { context.get_sync_status(self.fence) } == gl::SIGNALED;
        if !is_ready {
            return None;
        }
        let mut texel: IdTexel = [0.0; 4];
        unsafe {
            context.bind_buffer(gl::PIXEL_PACK_BUFFER, Some(self.pixel_buffer));
            context.get_buffer_sub_data(
                gl::PIXEL_PACK_BUFFER,
                0,
                bytemuck::bytes_of_mut(&mut texel),
            );
            context.bind_buffer(gl::PIXEL_PACK_BUFFER, None);
        }
        let pixel_centre = self.pixel.as_vec2() + 0.5;
        Some(Hit::decode(
            texel,
            scene,
            &self.camera,
            self.picture_size,
            pixel_centre,
        ))
    }
}

impl Drop for PendingHit {
    fn drop(&mut self) {
        unsafe {
            self.context.delete_sync(self.fence);
            self.context.delete_buffer(self.pixel_buffer);
        }
    }
}
