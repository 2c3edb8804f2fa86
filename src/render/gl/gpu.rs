//! Textures, render targets and uniforms. three-d's own vector types stay in this file.

use super::driver::GUARANTEED_TEXTURE_SIDE;
use glam::{Mat3, Mat4, UVec2, Vec2, Vec3, Vec4};
use std::convert::Infallible;
use three_d::context::{self as gl, HasContext, PixelUnpackData};
use three_d::{
    Context, DepthTexture2D, Interpolation, Mipmap, Program, RenderTarget, Texture2D,
    TextureDataType, Viewport, Wrapping,
};

/// The most columns that [`upload_folded_table`] puts side by side.
pub const FOLDED_WIDTH: usize = GUARANTEED_TEXTURE_SIDE as usize;

/// How a texture is filtered and wrapped.
#[derive(Clone, Copy, PartialEq)]
pub enum Sampling {
    /// Unfiltered, and clamped at the edges.
    Nearest,
    /// Bilinear, and clamped at the edges.
    Linear,
    /// Repeating, with mipmaps.
    Repeating,
}

/// Allocates a texture with texels of type `T`, and leaves its contents undefined.
pub fn empty_texture<T: TextureDataType>(
    context: &Context,
    size: UVec2,
    sampling: Sampling,
) -> Texture2D {
    let filter = match sampling {
        Sampling::Nearest => Interpolation::Nearest,
        Sampling::Linear | Sampling::Repeating => Interpolation::Linear,
    };
    let wrap = match sampling {
        Sampling::Nearest | Sampling::Linear => Wrapping::ClampToEdge,
        Sampling::Repeating => Wrapping::Repeat,
    };
    // Anisotropic filtering is off, because it all but halts Mesa's software renderer.
    let mipmap = (sampling == Sampling::Repeating).then(|| Mipmap {
        max_ratio: 1,
        ..Mipmap::default()
    });
    Texture2D::new_empty::<T>(context, size.x, size.y, filter, filter, mipmap, wrap, wrap)
}

/// Allocates a 32-bit depth texture that is clamped at its edges, and leaves it bound.
pub fn empty_depth_texture(context: &Context, size: UVec2) -> DepthTexture2D {
    let wrap = Wrapping::ClampToEdge;
    DepthTexture2D::new::<f32>(context, size.x, size.y, wrap, wrap)
}

/// Makes a texture from rows of `width` texels. The first row is at texture coordinate 0.
pub fn upload_texture<T: TextureDataType + Copy>(
    context: &Context,
    width: u32,
    texels: &[T],
    sampling: Sampling,
) -> Texture2D {
    let size = UVec2::new(width, texels.len() as u32 / width);
    let texture = empty_texture::<T>(context, size, sampling);
    // three-d takes the top row first.
    let flipped: Vec<T> = texels.rchunks(width as usize).flatten().copied().collect();
    texture.fill(&flipped);
    texture
}

/// A texture of four bytes a texel, any part of which can be filled. three-d fills only the whole.
pub struct PatchableTexture {
    pub whole: Texture2D,
    name: Option<gl::Texture>,
}

impl PatchableTexture {
    /// Its contents are undefined.
    pub fn new(context: &Context, size: UVec2, sampling: Sampling) -> Self {
        let whole = empty_texture::<[u8; 4]>(context, size, sampling);
        // SAFETY: the context is current, and this only asks for the texture that three-d has just
        // made and left bound.
        let name = unsafe { context.get_parameter_texture(gl::TEXTURE_BINDING_2D) };
        Self { whole, name }
    }

    /// Fills a rectangle with rows of texels, from the least texture coordinate.
    pub fn fill_part(&self, context: &Context, start: UVec2, size: UVec2, texels: &[[u8; 4]]) {
        assert_eq!(texels.len(), size.element_product() as usize);
        let [start, size] = [start, size].map(|vector| vector.as_ivec2());
        let bytes = PixelUnpackData::Slice(Some(texels.as_flattened()));
        // SAFETY: the context is current, the texture is alive, and the bytes fill the rectangle.
        unsafe {
            context.bind_texture(gl::TEXTURE_2D, self.name);
            context.tex_sub_image_2d(
                gl::TEXTURE_2D,
                0,
                start.x,
                start.y,
                size.x,
                size.y,
                gl::RGBA,
                gl::UNSIGNED_BYTE,
                bytes,
            );
        }
    }
}

/// Makes a texture from a table that may be wider than a texture can be.
///
/// The table's columns are cut into blocks of [`FOLDED_WIDTH`], and the blocks are stacked: each
/// has all of its rows before the next begins. The last block is padded with zeros.
pub fn upload_folded_table(
    context: &Context,
    column_count: usize,
    cells: &[[f32; 4]],
) -> Texture2D {
    let width = column_count.min(FOLDED_WIDTH);
    let mut texels = Vec::new();
    for first_column in (0..column_count).step_by(width) {
        for row in cells.chunks(column_count) {
            let padding = std::iter::repeat([0.0; 4]);
            let padded_row = row[first_column..].iter().copied().chain(padding);
            texels.extend(padded_row.take(width));
        }
    }
    upload_texture(context, width as u32, &texels, Sampling::Nearest)
}

pub fn texture_size(texture: &Texture2D) -> UVec2 {
    UVec2::new(texture.width(), texture.height())
}

pub fn target_size(target: &RenderTarget) -> UVec2 {
    UVec2::new(target.width(), target.height())
}

/// Returns the viewport that covers a whole target of this size.
pub fn full_viewport(size: UVec2) -> Viewport {
    Viewport::new_at_origo(size.x, size.y)
}

/// Adapts drawing that cannot fail to three-d's `write`, which wants a `Result`.
pub fn infallible(draw: impl FnOnce()) -> impl FnOnce() -> Result<(), Infallible> {
    || {
        draw();
        Ok(())
    }
}

/// Calls `draw` while `target` is bound for drawing.
pub fn draw_to_target(target: &RenderTarget, draw: impl FnOnce()) {
    let Ok(_) = target.write(infallible(draw));
}

/// Calls `draw` while `texture` is bound for drawing, with no depth buffer.
pub fn draw_to_texture(texture: &Texture2D, draw: impl FnOnce()) {
    let Ok(_) = texture.as_color_target(None).write(infallible(draw));
}

/// A value that can be given to a shader.
pub trait Uniform {
    /// Gives this value to the program's uniform called `name`, which must exist.
    fn set_uniform(&self, program: &Program, name: &str);
}

/// Sets a program's uniforms by name. It skips those that the program does not have, which
/// includes any that the shader compiler has optimised away.
pub fn set_uniforms(program: &Program, uniforms: &[(&str, &dyn Uniform)]) {
    for (name, value) in uniforms {
        if program.requires_uniform(name) {
            value.set_uniform(program, name);
        }
    }
}

impl Uniform for i32 {
    fn set_uniform(&self, program: &Program, name: &str) {
        program.use_uniform(name, self);
    }
}

impl Uniform for f32 {
    fn set_uniform(&self, program: &Program, name: &str) {
        program.use_uniform(name, self);
    }
}

impl Uniform for Vec2 {
    fn set_uniform(&self, program: &Program, name: &str) {
        program.use_uniform(name, three_d::Vec2::from(self.to_array()));
    }
}

impl Uniform for Vec3 {
    fn set_uniform(&self, program: &Program, name: &str) {
        program.use_uniform(name, three_d::Vec3::from(self.to_array()));
    }
}

impl Uniform for Vec4 {
    fn set_uniform(&self, program: &Program, name: &str) {
        program.use_uniform(name, three_d::Vec4::from(self.to_array()));
    }
}

impl Uniform for Mat3 {
    fn set_uniform(&self, program: &Program, name: &str) {
        program.use_uniform(name, three_d::Mat3::from(self.to_cols_array_2d()));
    }
}

impl Uniform for Mat4 {
    fn set_uniform(&self, program: &Program, name: &str) {
        program.use_uniform(name, three_d::Mat4::from(self.to_cols_array_2d()));
    }
}

impl Uniform for Vec<Vec3> {
    fn set_uniform(&self, program: &Program, name: &str) {
        let vectors: Vec<three_d::Vec3> = self.iter().map(|v| v.to_array().into()).collect();
        program.use_uniform_array(name, &vectors);
    }
}

impl Uniform for Vec<Vec4> {
    fn set_uniform(&self, program: &Program, name: &str) {
        let vectors: Vec<three_d::Vec4> = self.iter().map(|v| v.to_array().into()).collect();
        program.use_uniform_array(name, &vectors);
    }
}

impl Uniform for Texture2D {
    fn set_uniform(&self, program: &Program, name: &str) {
        program.use_texture(name, self);
    }
}

impl Uniform for DepthTexture2D {
    fn set_uniform(&self, program: &Program, name: &str) {
        program.use_depth_texture(name, self);
    }
}
