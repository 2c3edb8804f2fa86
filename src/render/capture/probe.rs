//! Reads one pixel of the id buffer without waiting for the GPU.
//!
//! A plain read stops the CPU until the whole frame has been drawn. Here the GPU copies the pixel into a buffer when it
//! gets that far, and a fence tells when it has.

use crate::camera::Camera;
use crate::render::{Frame, Hit, Renderer, Scene};
use glam::{IVec2, UVec2};
use three_d::Context;
use three_d::context::{self as gl, HasContext};

const TEXEL_BYTES: i32 = size_of::<[f32; 4]>() as i32;

/// A pixel that is on its way. Dropping it cancels the read.
pub struct Probe {
    context: Context,
    buffer: gl::Buffer,
    fence: gl::Fence,
    camera: Camera,
    size: UVec2,
    pixel: IVec2,
}

// SAFETY, for every block in this file: the context is current on this thread, it made the buffer and the fence, they
// are deleted only on drop, and the buffer holds exactly the one texel that is written and read.

impl Renderer {
    /// Starts what [`Self::identify`] does for one pixel. None if the context has been lost.
    pub fn probe(
        &mut self,
        scene: &Scene,
        frame: &Frame,
        size: UVec2,
        pixel: IVec2,
    ) -> Option<Probe> {
        let offscreen = self.draw_part_ids(scene, frame, size, (pixel, UVec2::ONE), UVec2::ONE);
        let context = &self.context;
        let buffer = unsafe { context.create_buffer() }.ok()?;
        offscreen.as_source(context, || unsafe {
            context.bind_buffer(gl::PIXEL_PACK_BUFFER, Some(buffer));
            context.buffer_data_size(gl::PIXEL_PACK_BUFFER, TEXEL_BYTES, gl::STREAM_READ);
            context.read_pixels(
                0,
                0,
                1,
                1,
                gl::RGBA,
                gl::FLOAT,
                gl::PixelPackData::BufferOffset(0),
            );
            // Left bound, it would take every later read too.
            context.bind_buffer(gl::PIXEL_PACK_BUFFER, None);
        });
        let fence = unsafe { context.fence_sync(gl::SYNC_GPU_COMMANDS_COMPLETE, 0) }.ok()?;
        // A fence that has not been sent is never reached.
        unsafe { context.flush() };
        Some(Probe {
            context: context.clone(),
            buffer,
            fence,
            camera: frame.camera,
            size,
            pixel,
        })
    }
}

impl Probe {
    /// None until the GPU has drawn it. The scene must be the one that was probed.
    pub fn answer(&self, scene: &Scene) -> Option<Hit> {
        if unsafe { self.context.get_sync_status(self.fence) } != gl::SIGNALED {
            return None;
        }
        let mut texel = [0.0; 4];
        unsafe {
            self.context
                .bind_buffer(gl::PIXEL_PACK_BUFFER, Some(self.buffer));
            self.context.get_buffer_sub_data(
                gl::PIXEL_PACK_BUFFER,
                0,
                bytemuck::bytes_of_mut(&mut texel),
            );
            self.context.bind_buffer(gl::PIXEL_PACK_BUFFER, None);
        }
        Some(Hit::decode(
            texel,
            scene,
            &self.camera,
            self.size,
            self.pixel.as_vec2() + 0.5,
        ))
    }
}

impl Drop for Probe {
    fn drop(&mut self) {
        unsafe {
            self.context.delete_sync(self.fence);
            self.context.delete_buffer(self.buffer);
        }
    }
}
