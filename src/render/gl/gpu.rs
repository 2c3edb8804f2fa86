//! Textures and uniforms. three-d's own vector types stay in this file.

use super::driver::GUARANTEED_TEXTURE_SIDE;
use glam::{Mat3, Mat4, UVec2, Vec2, Vec3, Vec4};
use three_d::{
    Context, Interpolation, Mipmap, Program, Texture2D, TextureDataType, Viewport, Wrapping,
};

pub const FOLDED_WIDTH: usize = GUARANTEED_TEXTURE_SIDE as usize;

#[derive(Clone, Copy, PartialEq)]
pub enum Sampling {
    Exact,
    Smooth,
    /// Repeating, with mipmaps.
    Tiled,
}

pub fn empty_texture<T: TextureDataType>(
    context: &Context,
    size: UVec2,
    sampling: Sampling,
) -> Texture2D {
    let filter = if sampling == Sampling::Exact {
        Interpolation::Nearest
    } else {
        Interpolation::Linear
    };
    let (mipmap, wrap) = match sampling {
        Sampling::Tiled => (
            Some(Mipmap {
                max_ratio: 1,
                ..Mipmap::default()
            }),
            Wrapping::Repeat,
        ),
        _ => (None, Wrapping::ClampToEdge),
    };
    Texture2D::new_empty::<T>(context, size.x, size.y, filter, filter, mipmap, wrap, wrap)
}

/// The first of `texels`' rows is at coordinate 0.
pub fn texture<T: TextureDataType + Copy>(
    context: &Context,
    width: u32,
    texels: &[T],
    sampling: Sampling,
) -> Texture2D {
    let texture = empty_texture::<T>(
        context,
        UVec2::new(width, texels.len() as u32 / width),
        sampling,
    );
    // three-d takes the top row first.
    texture.fill(
        &texels
            .rchunks(width as usize)
            .flatten()
            .copied()
            .collect::<Vec<T>>(),
    );
    texture
}

/// A table that may be wider than a texture can be. Its columns are cut into blocks of [`FOLDED_WIDTH`], and each block
/// has all of its rows before the next begins.
pub fn folded_table(context: &Context, column_count: usize, cells: &[[f32; 4]]) -> Texture2D {
    let width = column_count.min(FOLDED_WIDTH);
    let mut texels = Vec::new();
    for first_column in (0..column_count).step_by(width) {
        for row in cells.chunks(column_count) {
            texels.extend(
                row[first_column..]
                    .iter()
                    .copied()
                    .chain(std::iter::repeat([0.0; 4]))
                    .take(width),
            );
        }
    }
    texture(context, width as u32, &texels, Sampling::Exact)
}

pub fn viewport(size: UVec2) -> Viewport {
    Viewport::new_at_origo(size.x, size.y)
}

/// A value that can be given to a shader. One that the compiler removed is passed over.
pub trait Uniform {
    fn send(&self, program: &Program, name: &str);
}

pub fn send(program: &Program, values: &[(&str, &dyn Uniform)]) {
    for (name, value) in values
        .iter()
        .filter(|(name, _)| program.requires_uniform(name))
    {
        value.send(program, name);
    }
}

macro_rules! uniforms {
    ($($own:ty => |$value:ident, $program:ident, $name:ident| $send:expr;)*) => {
        $(impl Uniform for $own {
            fn send(&self, $program: &Program, $name: &str) {
                let $value = self;
                $send
            }
        })*
    };
}

uniforms! {
    i32 => |value, program, name| program.use_uniform(name, value);
    f32 => |value, program, name| program.use_uniform(name, value);
    Vec2 => |value, program, name| program.use_uniform(name, three_d::Vec2::from(value.to_array()));
    Vec3 => |value, program, name| program.use_uniform(name, three_d::Vec3::from(value.to_array()));
    Vec4 => |value, program, name| program.use_uniform(name, three_d::Vec4::from(value.to_array()));
    Mat3 => |value, program, name| program.use_uniform(name, three_d::Mat3::from(value.to_cols_array_2d()));
    Mat4 => |value, program, name| program.use_uniform(name, three_d::Mat4::from(value.to_cols_array_2d()));
    Vec<Vec3> => |all, program, name| program.use_uniform_array(name, &all.iter().map(|v| v.to_array().into()).collect::<Vec<three_d::Vec3>>());
    Vec<Vec4> => |all, program, name| program.use_uniform_array(name, &all.iter().map(|v| v.to_array().into()).collect::<Vec<three_d::Vec4>>());
    Texture2D => |texture, program, name| program.use_texture(name, texture);
    three_d::DepthTexture2D => |texture, program, name| program.use_depth_texture(name, texture);
}
