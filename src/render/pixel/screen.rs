//! Shows a pixel picture in a window.

use super::picture::PixelPicture;
use crate::render::Renderer;
use crate::render::gl::gpu::{self, PatchableTexture, Sampling};
use glam::UVec2;
use three_d::{Blend, RenderTarget};

impl Renderer {
    /// Fills a target with a picture of its size, with each art pixel as an exact block.
    pub fn show_pixel_picture(&mut self, picture: &PixelPicture, target: &RenderTarget) {
        let size = picture.dots.rect.size().as_uvec2();
        let fits =
            |kept: &PatchableTexture| UVec2::new(kept.whole.width(), kept.whole.height()) == size;
        let texture = (self.pixel_texture.take().filter(fits))
            .unwrap_or_else(|| PatchableTexture::new(&self.context, size, Sampling::Nearest));
        texture.fill_part(&self.context, UVec2::ZERO, size, &picture.art_colors());

        let program = &self.programs.pixel_blocks;
        let target_size = gpu::target_size(target);
        gpu::draw_to_target(target, || {
            gpu::set_uniforms(
                program,
                &[
                    ("u_art", &texture.whole),
                    ("u_block_px", &(picture.viewport.block_px as i32)),
                    ("u_height_px", &(target_size.y as i32)),
                ],
            );
            self.programs.draw_fullscreen(
                program,
                Blend::Disabled,
                gpu::full_viewport(target_size),
            );
        });
        self.pixel_texture = Some(texture);
    }
}
