//! The colour of each vertex of a figure: its material's, times its own and its texture's at that vertex.

use super::accessors::Buffers;
use crate::base::math::pow;
use anyhow::{Context, Result, bail};
use base64::prelude::{BASE64_STANDARD, Engine};
use glam::{Affine2, Vec2, Vec3, Vec4};
use gltf::accessor::Dimensions;
use gltf::image::Source;
use gltf::texture::{Info, WrappingMode};
use gltf::{Image, Primitive, Semantic};
use image::{ImageFormat, RgbImage};
use std::collections::BTreeMap;
use std::collections::btree_map::Entry;

const GAMMA: f32 = 2.2;
const WHITE: [u8; 3] = [255; 3];
const UNKNOWN_FORMAT: &str = "its base colour texture is in a format such as WebP or KTX2, which is not supported; \
     export it with PNG or JPEG textures";

/// Decodes only the images that hold base colours, and each of them once.
pub struct ColorReader<'a> {
    buffers: &'a Buffers,
    images: BTreeMap<usize, RgbImage>,
}

impl<'a> ColorReader<'a> {
    pub fn new(buffers: &'a Buffers) -> Self {
        Self {
            buffers,
            images: BTreeMap::new(),
        }
    }

    /// In sRGB, for each of a primitive's `count` vertices.
    pub fn read(&mut self, primitive: &Primitive, count: usize) -> Result<Vec<[u8; 3]>> {
        let material = primitive.material();
        let (factor, texture) = match (
            material.pbr_specular_glossiness(),
            material.pbr_metallic_roughness(),
        ) {
            (Some(older), _) => (older.diffuse_factor(), older.diffuse_texture()),
            (None, usual) => (usual.base_color_factor(), usual.base_color_texture()),
        };
        let tints = self.tints(primitive)?;
        let texels = texture
            .map(|texture| self.texels(primitive, &texture))
            .transpose()?
            .unwrap_or_default();
        let color = |vertex: usize| {
            let linear = Vec4::from(factor).truncate() * tints.get(vertex).unwrap_or(&Vec3::ONE);
            let texel = texels.get(vertex).unwrap_or(&WHITE);
            [0, 1, 2].map(|channel| {
                (pow(linear[channel], 1.0 / GAMMA) * f32::from(texel[channel])) as u8
            })
        };
        Ok((0..count).map(color).collect())
    }

    /// The vertices' own linear colours, if they have any.
    fn tints(&self, primitive: &Primitive) -> Result<Vec<Vec3>> {
        let Some(accessor) = primitive.get(&Semantic::Colors(0)) else {
            return Ok(Vec::new());
        };
        Ok(if accessor.dimensions() == Dimensions::Vec4 {
            self.buffers
                .normalised::<4>(&accessor)?
                .iter()
                .map(|rgba| Vec3::from_slice(rgba))
                .collect()
        } else {
            self.buffers
                .normalised::<3>(&accessor)?
                .into_iter()
                .map(Vec3::from)
                .collect()
        })
    }

    /// The texel under each vertex, if the vertices have texture coordinates.
    fn texels(&mut self, primitive: &Primitive, info: &Info) -> Result<Vec<[u8; 3]>> {
        // Optimisers store coordinates as integers, and put their scale in `KHR_texture_transform`.
        let extension = info.texture_transform();
        let set = extension
            .as_ref()
            .and_then(|own| own.tex_coord())
            .unwrap_or(info.tex_coord());
        // Its angle is anticlockwise with v pointing down.
        let transform = extension.map_or(Affine2::IDENTITY, |own| {
            Affine2::from_scale_angle_translation(
                own.scale().into(),
                -own.rotation(),
                own.offset().into(),
            )
        });
        let Some(accessor) = primitive.get(&Semantic::TexCoords(set)) else {
            return Ok(Vec::new());
        };
        let coordinates = self.buffers.floats::<2>(&accessor)?;
        let sampler = info.texture().sampler();
        let image = self.image(&info.texture().source().context(UNKNOWN_FORMAT)?)?;
        let texel = |coordinates: [f32; 2]| {
            let uv = transform.transform_point2(Vec2::from(coordinates));
            let column = texel_index(uv.x, sampler.wrap_s(), image.width());
            let row = texel_index(uv.y, sampler.wrap_t(), image.height());
            image[(column, row)].0
        };
        Ok(coordinates.into_iter().map(texel).collect())
    }

    fn image(&mut self, image: &Image) -> Result<&RgbImage> {
        Ok(match self.images.entry(image.index()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => place.insert(decode(image, self.buffers)?),
        })
    }
}

fn decode(image: &Image, buffers: &Buffers) -> Result<RgbImage> {
    let file = match image.source() {
        Source::View { view, .. } => buffers.bytes(&view).map(Vec::from),
        Source::Uri { uri, .. } => uri
            .split_once(";base64,")
            .and_then(|(_, text)| BASE64_STANDARD.decode(text).ok()),
    };
    let damaged = || format!("image {} is damaged", image.index());
    let file = file.with_context(damaged)?;
    let Ok(format @ (ImageFormat::Png | ImageFormat::Jpeg)) = image::guess_format(&file) else {
        bail!(UNKNOWN_FORMAT)
    };
    Ok(image::load_from_memory_with_format(&file, format)
        .with_context(damaged)?
        .into_rgb8())
}

/// Along one side of an image, which is `texels` long.
fn texel_index(coordinate: f32, wrapping: WrappingMode, texels: u32) -> u32 {
    let wrapped = match wrapping {
        WrappingMode::Repeat => coordinate.rem_euclid(1.0),
        WrappingMode::MirroredRepeat => 1.0 - (coordinate.rem_euclid(2.0) - 1.0).abs(),
        WrappingMode::ClampToEdge => coordinate.clamp(0.0, 1.0),
    };
    ((wrapped * texels as f32) as u32).min(texels - 1)
}
