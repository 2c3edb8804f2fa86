//! The colour of each vertex of a figure: its material's, times its own and its texture's at that
//! vertex.

use super::TextureAtlas;
use super::accessors::Buffers;
use crate::base::math::pow;
use crate::base::polygon::Rect;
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
const UNKNOWN_FORMAT: &str = "its base colour texture is in a format such as WebP or KTX2, \
     which is not supported; export it with PNG or JPEG textures";

/// How one vertex is coloured.
#[derive(Clone, Copy)]
pub struct VertexColor {
    /// In sRGB. It is what shows from afar, and where there is no tile.
    pub color: [u8; 3],
    /// The vertex's own factor in that, without its material and its texture.
    pub tint: [u8; 3],
    /// Its tile of the atlas, counted from 1, or 0 for none; and its place in that.
    pub tile: usize,
    pub uv: Vec2,
}

/// Decodes only the images that hold base colours, and each of them once.
pub struct ColorReader<'a> {
    buffers: &'a Buffers,
    images: BTreeMap<usize, RgbImage>,
    pub atlas: TextureAtlas,
}

impl<'a> ColorReader<'a> {
    pub fn new(buffers: &'a Buffers) -> Self {
        Self {
            buffers,
            images: BTreeMap::new(),
            atlas: TextureAtlas::default(),
        }
    }

    /// Returns the sRGB colour of each of a primitive's `count` vertices: the product of its
    /// material's base colour, its own colour and the texel under it.
    pub fn vertex_colors(
        &mut self,
        primitive: &Primitive,
        count: usize,
    ) -> Result<Vec<VertexColor>> {
        let material = primitive.material();
        let (factor, texture) = match material.pbr_specular_glossiness() {
            Some(legacy) => (legacy.diffuse_factor(), legacy.diffuse_texture()),
            None => {
                let pbr = material.pbr_metallic_roughness();
                (pbr.base_color_factor(), pbr.base_color_texture())
            }
        };
        let tints = self.read_tints(primitive)?;
        let to_srgb = |linear: Vec3| linear.map(|channel| pow(channel, 1.0 / GAMMA));
        let factor = Vec4::from(factor).truncate();
        let mut samples = match &texture {
            Some(texture) => self.sample_texture(primitive, texture)?,
            None => Vec::new(),
        };
        let mut tile = 0;
        let is_untinted = tints.iter().all(|&tint| tint == Vec3::ONE);
        if let Some(source) = texture.and_then(|info| info.texture().source())
            && is_untinted
            && move_into_unit_square(&mut samples)
        {
            let image = &self.images[&source.index()];
            tile = self
                .atlas
                .tile_for(material.index(), image, to_srgb(factor))
                .unwrap_or(0);
        }
        let color = |vertex: usize| {
            let tint = *tints.get(vertex).unwrap_or(&Vec3::ONE);
            let scale = to_srgb(factor * tint);
            let (uv, texel) = samples.get(vertex).copied().unwrap_or((Vec2::ZERO, WHITE));
            let color = [0, 1, 2].map(|channel| (scale[channel] * f32::from(texel[channel])) as u8);
            let tint = (to_srgb(tint) * 255.0).as_u8vec3().into();
            VertexColor {
                color,
                tint,
                tile,
                uv,
            }
        };
        Ok((0..count).map(color).collect())
    }

    /// Reads the vertices' own linear colours. The list is empty if they have none.
    fn read_tints(&self, primitive: &Primitive) -> Result<Vec<Vec3>> {
        let Some(accessor) = primitive.get(&Semantic::Colors(0)) else {
            return Ok(Vec::new());
        };
        if accessor.dimensions() == Dimensions::Vec4 {
            let colors = self.buffers.normalised::<4>(&accessor)?;
            Ok(colors.iter().map(|rgba| Vec3::from_slice(rgba)).collect())
        } else {
            let colors = self.buffers.normalised::<3>(&accessor)?;
            Ok(colors.into_iter().map(Vec3::from).collect())
        }
    }

    /// Returns each vertex's place in a texture, and the texel there. The list is empty if the
    /// vertices have no texture coordinates.
    fn sample_texture(
        &mut self,
        primitive: &Primitive,
        info: &Info,
    ) -> Result<Vec<(Vec2, [u8; 3])>> {
        // Optimisers store coordinates as integers, and put their scale in `KHR_texture_transform`.
        let extension = info.texture_transform();
        let uv_set = extension
            .as_ref()
            .and_then(|transform| transform.tex_coord())
            .unwrap_or(info.tex_coord());
        // Its angle is anticlockwise with v pointing down.
        let transform = extension.map_or(Affine2::IDENTITY, |transform| {
            Affine2::from_scale_angle_translation(
                transform.scale().into(),
                -transform.rotation(),
                transform.offset().into(),
            )
        });
        let Some(accessor) = primitive.get(&Semantic::TexCoords(uv_set)) else {
            return Ok(Vec::new());
        };
        let coordinates = self.buffers.floats::<2>(&accessor)?;
        let sampler = info.texture().sampler();
        let image = self.decoded_image(&info.texture().source().context(UNKNOWN_FORMAT)?)?;
        let texel = |coordinates: [f32; 2]| {
            let uv = transform.transform_point2(Vec2::from(coordinates));
            let column = texel_index(uv.x, sampler.wrap_s(), image.width());
            let row = texel_index(uv.y, sampler.wrap_t(), image.height());
            (uv, image[(column, row)].0)
        };
        Ok(coordinates.into_iter().map(texel).collect())
    }

    /// Returns an image's pixels, and decodes them if this is the first time.
    fn decoded_image(&mut self, image: &Image) -> Result<&RgbImage> {
        Ok(match self.images.entry(image.index()) {
            Entry::Occupied(known) => known.into_mut(),
            Entry::Vacant(place) => place.insert(decode_image(image, self.buffers)?),
        })
    }
}

/// Shifts texture coordinates by whole repeats, and returns whether they then lie in one copy of
/// the texture. A tile of an atlas cannot repeat.
fn move_into_unit_square(samples: &mut [(Vec2, [u8; 3])]) -> bool {
    const OVERHANG: f32 = 0.01;
    let bounds = Rect::around(samples.iter().map(|&(uv, _)| uv));
    let corner = (bounds.min + OVERHANG).floor();
    for (uv, _) in samples.iter_mut() {
        *uv = (*uv - corner).clamp(Vec2::ZERO, Vec2::ONE);
    }
    !samples.is_empty() && (bounds.max - corner).max_element() < 1.0 + OVERHANG
}

/// Decodes a PNG or a JPEG that lies in a buffer or in a data URI. Fails on any other format.
fn decode_image(image: &Image, buffers: &Buffers) -> Result<RgbImage> {
    // A page has no `--person`, and this keeps the decoders out of the site.
    if cfg!(target_arch = "wasm32") {
        bail!("a browser cannot read a figure's textures");
    }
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

/// Returns the column or row at a texture coordinate, along a side of an image that is `texels`
/// long.
fn texel_index(coordinate: f32, wrapping: WrappingMode, texels: u32) -> u32 {
    let wrapped = match wrapping {
        WrappingMode::Repeat => coordinate.rem_euclid(1.0),
        WrappingMode::MirroredRepeat => 1.0 - (coordinate.rem_euclid(2.0) - 1.0).abs(),
        WrappingMode::ClampToEdge => coordinate.clamp(0.0, 1.0),
    };
    ((wrapped * texels as f32) as u32).min(texels - 1)
}
