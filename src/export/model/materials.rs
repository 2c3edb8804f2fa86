//! The materials of a model, and the swatches that their textures are baked from.

use super::document::GlbBuilder;
use super::facade_styles::FacadeStyle;
use crate::base::color::{hex_digits, srgb_to_linear};
use crate::base::id::ThingId;
use crate::city::BuildingFamily;
use crate::mesh::models::leaf_mask;
use crate::mesh::painted_details::{ASPHALT_REPEATS_PER_M, SLAB_M};
use crate::mesh::{Finish, LAWN, Material, Paint, Swatch, UNMARKED, WALL_BLANK, WALL_SHOPS};
use anyhow::Result;
use glam::{UVec2, Vec2, Vec3, Vec4};
use gltf::json::material::{AlphaMode, EmissiveFactor, StrengthFactor};
use gltf::json::validation::Checked::Valid;
use gltf::json::{self, Index};
use image::codecs::jpeg::JpegEncoder;
use image::{ImageFormat, RgbImage, RgbaImage};
use std::collections::BTreeMap;

/// A facade's texture repeats after so many bays and floors. Shops and offices take three bays
/// each.
const TEXTURE_BAYS: f32 = 6.0;
const TEXTURE_FLOORS: f32 = 5.0;
/// The height of a floor in a facade's texture.
const BAKED_FLOOR_HEIGHT_M: f32 = 3.6;
/// The length of the road that is baked.
pub const BAKED_ROAD_LENGTH_M: f32 = 81.0;
/// The length of each of its ends, where its lines are unbroken. Between them are whole dashes.
pub const BAKED_ROAD_END_M: f32 = 22.5;
const LEAF_TEXTURE_SIDE: u32 = 256;
const JPEG_QUALITY: u8 = 88;

/// The textures that are baked from one swatch.
pub struct BakedTextures {
    pub color: RgbImage,
    /// Only a facade with windows has them.
    pub windows: Option<WindowTextures>,
}

/// The textures that make a facade's windows glow and shine.
pub struct WindowTextures {
    /// The emissive texture.
    pub glow: RgbImage,
    /// Roughness in green, and metalness in blue.
    pub gloss: RgbImage,
}

/// A band of a facade that has a texture of its own. The variants' names appear in the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum FacadeBand {
    /// A ground floor of shops.
    Shops,
    /// Floors with windows.
    Upper,
    /// A wall with no windows.
    Blank,
}

/// Everything that tells one material from another. The variants' names appear in the file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum MaterialKey {
    Matte,
    Satin,
    Glossy,
    Water,
    Glowing {
        color: [u8; 3],
        strength_percent: u8,
    },
    Leaves,
    /// Asphalt with no markings.
    Asphalt,
    /// A finish whose pattern repeats, such as masonry or paving.
    Tiled(Finish),
    /// A road with its markings.
    Road {
        /// The number of lanes along it, the number against it, and 1 if it has parking.
        layout: [u8; 3],
        /// A bit for each end that has a crossing.
        flags: u8,
        half_width_cm: u16,
    },
    Facade {
        style: FacadeStyle,
        family: BuildingFamily,
        flags: u8,
        band: FacadeBand,
    },
}

impl FacadeBand {
    /// The bay (x) and the floor (y) at the bottom left of its texture. A shop starts at the second
    /// bay, and the lowest floors have another walling.
    pub fn first_cell(self) -> Vec2 {
        let floor = if self == Self::Shops { 0.0 } else { 2.0 };
        Vec2::new(1.0, floor)
    }

    /// How many bays (x) and floors (y) its texture holds.
    pub fn cell_counts(self) -> Vec2 {
        let floors = if self == Self::Shops {
            1.0
        } else {
            TEXTURE_FLOORS
        };
        Vec2::new(TEXTURE_BAYS, floors)
    }
}

impl MaterialKey {
    pub fn has_texture(self) -> bool {
        !matches!(
            self,
            Self::Matte | Self::Satin | Self::Glossy | Self::Water | Self::Glowing { .. }
        )
    }

    /// The sample of surface from which its textures are baked, if they are.
    pub fn swatch(self) -> Option<Swatch> {
        /// One repeat of the mottling in `road.frag`.
        const ASPHALT_SIZE_M: Vec2 = Vec2::splat(1.0 / ASPHALT_REPEATS_PER_M);
        match self {
            Self::Asphalt => Some(plain_swatch(Material::Road, UNMARKED, ASPHALT_SIZE_M)),
            Self::Tiled(finish) => Some(tiled_swatch(finish)),
            Self::Road {
                layout,
                flags,
                half_width_cm,
            } => Some(road_swatch(layout, flags, f32::from(half_width_cm) / 100.0)),
            Self::Facade {
                style,
                family,
                flags,
                band,
            } => Some(facade_swatch(style, family, flags, band)),
            _ => None,
        }
    }

    /// The material's name in the file.
    fn name(self) -> String {
        match self {
            Self::Glowing {
                color,
                strength_percent,
            } => format!("Light {} at {strength_percent}%", hex_digits(color)),
            Self::Tiled(finish) => format!("{finish:?}"),
            Self::Road {
                layout: [along, against, _],
                flags,
                half_width_cm,
            } => {
                let width_cm = 2 * half_width_cm;
                format!("Road {along}+{against} lanes, {width_cm} cm, crossings {flags:02b}")
            }
            Self::Facade {
                style,
                family,
                band,
                ..
            } => format!("{family:?} {} {band:?}", style.representative.0),
            _ => format!("{self:?}"),
        }
    }

    fn roughness(self) -> f32 {
        match self {
            Self::Satin => 0.45,
            Self::Glossy => 0.15,
            Self::Water => 0.12,
            _ => 0.9,
        }
    }

    /// Describes the material, and embeds its textures in the file. `baked` holds those of its
    /// swatch.
    fn to_material(
        self,
        glb: &mut GlbBuilder,
        baked: Option<BakedTextures>,
    ) -> Result<json::Material> {
        let name = self.name();
        let mut material = json::Material::default();
        material.pbr_metallic_roughness.metallic_factor = StrengthFactor(0.0);
        material.pbr_metallic_roughness.roughness_factor = StrengthFactor(self.roughness());
        if let Some(baked) = baked {
            apply_baked_textures(&mut material, &name, baked, glb)?;
        }
        match self {
            Self::Glowing {
                color,
                strength_percent,
            } => {
                let glow = srgb_to_linear(color) * f32::from(strength_percent) / 100.0;
                material.emissive_factor = EmissiveFactor(glow.min(Vec3::ONE).to_array());
            }
            Self::Leaves => {
                let texture = glb.add_texture(&name, "image/png", leaf_png()?);
                material.pbr_metallic_roughness.base_color_texture = Some(texture);
                material.alpha_mode = Valid(AlphaMode::Mask);
                material.double_sided = true;
            }
            _ => {}
        }
        material.name = Some(name);
        Ok(material)
    }
}

/// Embeds a swatch's textures as JPEG images, and makes a material use them.
fn apply_baked_textures(
    material: &mut json::Material,
    material_name: &str,
    baked: BakedTextures,
    glb: &mut GlbBuilder,
) -> Result<()> {
    let mut embed = |role: &str, image: &RgbImage| -> Result<json::texture::Info> {
        let mut file = Vec::new();
        image.write_with_encoder(JpegEncoder::new_with_quality(&mut file, JPEG_QUALITY))?;
        Ok(glb.add_texture(&format!("{material_name} {role}"), "image/jpeg", file))
    };
    let surface = &mut material.pbr_metallic_roughness;
    surface.base_color_texture = Some(embed("colour", &baked.color)?);
    if let Some(WindowTextures { glow, gloss }) = baked.windows {
        // The factors multiply the textures, so they are 1.
        material.emissive_texture = Some(embed("glow", &glow)?);
        material.emissive_factor = EmissiveFactor([1.0; 3]);
        surface.metallic_roughness_texture = Some(embed("gloss", &gloss)?);
        surface.metallic_factor = StrengthFactor(1.0);
        surface.roughness_factor = StrengthFactor(1.0);
    }
    Ok(())
}

/// A swatch of a surface that needs no flags or vertex data.
fn plain_swatch(material: Material, paint: Paint, size_m: Vec2) -> Swatch {
    Swatch {
        material,
        paint,
        flags: 0,
        thing: ThingId::NOTHING,
        size_m,
        texels: UVec2::splat(512),
        bottom_left_data: Vec4::ZERO,
        top_right_data: Vec4::ZERO,
    }
}

/// A swatch of a finish that repeats. Each side holds a whole number of its pattern.
fn tiled_swatch(finish: Finish) -> Swatch {
    // Most are baked nearly white, since vertex colours can only darken them.
    let solid = |size_m: Vec2| plain_swatch(Material::Solid, finish.colored([240; 3]), size_m);
    let ground =
        |paint: Paint, side_m: f32| plain_swatch(Material::Ground, paint, Vec2::splat(side_m));
    match finish {
        Finish::Masonry | Finish::Slates => solid(Vec2::new(6.6, 7.0)),
        Finish::Roofing => solid(Vec2::new(7.2, 7.0)),
        Finish::Country => ground(finish.colored([100, 255, 0]), 1000.0),
        Finish::Lawn => ground(LAWN.shaded(1.1), 3.0 / 0.31),
        Finish::Paving => ground(finish.colored([235; 3]), 12.0 * SLAB_M),
        _ => ground(finish.colored([235; 3]), 7.2),
    }
}

/// A swatch of a short road, from kerb to kerb. The road shader reads its layout from its colour.
fn road_swatch(layout: [u8; 3], flags: u8, half_width_m: f32) -> Swatch {
    let length_m = BAKED_ROAD_LENGTH_M;
    let data_at = |along_m: f32, left_m: f32| Vec4::new(along_m, left_m, length_m, half_width_m);
    Swatch {
        material: Material::Road,
        paint: Paint {
            color: layout,
            style: 0,
        },
        flags,
        thing: ThingId::NOTHING,
        size_m: Vec2::new(length_m, 2.0 * half_width_m),
        texels: UVec2::new(2048, 512),
        bottom_left_data: data_at(0.0, -half_width_m),
        top_right_data: data_at(length_m, half_width_m),
    }
}

/// A swatch of one repeat of a band of a facade.
fn facade_swatch(
    style: FacadeStyle,
    family: BuildingFamily,
    flags: u8,
    band: FacadeBand,
) -> Swatch {
    let (band_flag, texels) = match band {
        FacadeBand::Shops => (WALL_SHOPS, UVec2::new(1024, 256)),
        FacadeBand::Upper => (0, UVec2::splat(512)),
        FacadeBand::Blank => (WALL_BLANK, UVec2::splat(256)),
    };
    let first_cell = band.first_cell();
    let cell_counts = band.cell_counts();
    let cell_size_m = Vec2::new(family.usual_bay_width_m(), BAKED_FLOOR_HEIGHT_M);
    let data_at = |cell: Vec2| Vec4::new(cell.x, cell.y, cell_size_m.x, cell_size_m.y);
    Swatch {
        material: Material::Facade,
        paint: Paint {
            color: style.color,
            style: family as u8,
        },
        flags: flags | band_flag,
        thing: style.representative,
        size_m: cell_counts * cell_size_m,
        texels,
        bottom_left_data: data_at(first_cell),
        top_right_data: data_at(first_cell + cell_counts),
    }
}

/// A PNG file of a spray of grey leaves on a transparent background.
fn leaf_png() -> Result<Vec<u8>> {
    let bytes = leaf_mask(LEAF_TEXTURE_SIDE)
        .into_iter()
        .flat_map(|[coverage, grey]| [grey, grey, grey, coverage])
        .collect();
    let image = RgbaImage::from_vec(LEAF_TEXTURE_SIDE, LEAF_TEXTURE_SIDE, bytes)
        .expect("the mask is square");
    let mut file = std::io::Cursor::default();
    image.write_to(&mut file, ImageFormat::Png)?;
    Ok(file.into_inner())
}

/// The materials in use, each with its index in the file.
#[derive(Default)]
pub struct MaterialTable {
    indices: BTreeMap<MaterialKey, u32>,
}

impl MaterialTable {
    /// The index of a material. One that is new gets the next index.
    pub fn index_of(&mut self, key: MaterialKey) -> Index<json::Material> {
        let next_index = self.indices.len() as u32;
        Index::new(*self.indices.entry(key).or_insert(next_index))
    }

    /// Adds all the materials to a file, in the order of their indices. `bake` renders the textures
    /// of a swatch, and is also told the share of the materials that is done.
    pub fn write(
        self,
        glb: &mut GlbBuilder,
        mut bake: impl FnMut(&Swatch, f32) -> Result<BakedTextures>,
    ) -> Result<()> {
        let count = self.indices.len();
        let mut entries = Vec::from_iter(self.indices);
        entries.sort_by_key(|&(_, index)| index);
        for (key, index) in entries {
            let baked = match key.swatch() {
                Some(swatch) => Some(bake(&swatch, index as f32 / count as f32)?),
                None => None,
            };
            let material = key.to_material(glb, baked)?;
            glb.add_material(material);
        }
        Ok(())
    }
}
