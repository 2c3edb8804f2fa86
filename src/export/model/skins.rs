//! The materials of a model, and the swatches that their textures are baked from.

use super::document::Document;
use super::looks::Look;
use crate::base::color::hex;
use crate::base::id::ThingId;
use crate::city::Family;
use crate::export::color::srgb_to_linear;
use crate::mesh::models::leaf_mask;
use crate::mesh::{BLANK, Finish, LAWN, Material, Paint, SHOPS, Swatch, UNMARKED};
use anyhow::Result;
use glam::{UVec2, Vec2, Vec4};
use image::codecs::jpeg::JpegEncoder;
use image::{ImageFormat, RgbImage, RgbaImage};
use serde_json::{Value, json};
use std::collections::BTreeMap;

/// A facade's texture repeats after so many bays and floors; shops and offices take three bays
/// each.
const BAYS: f32 = 6.0;
const FLOORS: f32 = 5.0;
/// The length of the road that is baked, and of each end, where its lines are unbroken. Between
/// them are whole dashes.
pub const ROAD_M: f32 = 81.0;
pub const ROAD_END_M: f32 = 22.5;
const LEAF_TEXELS: u32 = 256;
const JPEG_QUALITY: u8 = 88;

/// A swatch's textures. Only windows have a glow, and a roughness (green) and metalness (blue) of
/// their own.
pub struct Sheets {
    pub color: RgbImage,
    pub glow_and_gloss: Option<[RgbImage; 2]>,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Storey {
    Shops,
    Upper,
    Blank,
}

/// One material. Those from `Leaves` on have a texture.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Skin {
    Matte,
    Satin,
    Glossy,
    Water,
    Glowing {
        color: [u8; 3],
        percent: u8,
    },
    Leaves,
    Asphalt,
    Tiled(Finish),
    Road {
        lanes: [u8; 3],
        flags: u8,
        half_width_cm: u16,
    },
    Facade {
        look: Look,
        family: Family,
        flags: u8,
        storey: Storey,
    },
}

/// The skins in use, each with its material's index.
#[derive(Default)]
pub struct Skins(BTreeMap<Skin, usize>);

impl Storey {
    /// The bay and the floor at the bottom left of its texture. A shop starts at the second bay,
    /// and the lowest floors have another walling.
    pub fn first_cell(self) -> Vec2 {
        Vec2::new(1.0, if self == Self::Shops { 0.0 } else { 2.0 })
    }

    /// How many bays and floors its texture holds.
    pub fn cells(self) -> Vec2 {
        Vec2::new(BAYS, if self == Self::Shops { 1.0 } else { FLOORS })
    }
}

impl Skin {
    pub fn has_texture(self) -> bool {
        self >= Self::Leaves
    }

    pub fn swatch(self) -> Option<Swatch> {
        let square = |material: Material, paint: Paint, side_m: f32| Swatch {
            material,
            paint,
            flags: 0,
            thing: ThingId::NOTHING,
            size_m: Vec2::splat(side_m),
            texels: UVec2::splat(512),
            data: [Vec4::ZERO; 2],
        };
        Some(match self {
            // One repeat of the mottling in `road.frag`.
            Self::Asphalt => square(Material::Road, UNMARKED, 1.0 / 0.071),
            // Each side holds a whole number of its pattern.
            Self::Tiled(finish @ (Finish::Masonry | Finish::Slates | Finish::Roofing)) => Swatch {
                size_m: Vec2::new(if finish == Finish::Roofing { 7.2 } else { 6.6 }, 7.0),
                ..square(Material::Solid, finish.of([240; 3]), 0.0)
            },
            Self::Tiled(Finish::Country) => {
                square(Material::Ground, Finish::Country.of([100, 255, 0]), 1000.0)
            }
            Self::Tiled(Finish::Lawn) => square(Material::Ground, LAWN.shaded(1.1), 3.0 / 0.31),
            Self::Tiled(finish) => square(
                Material::Ground,
                finish.of([235; 3]),
                if finish == Finish::Paving { 11.2 } else { 7.2 },
            ),
            Self::Road {
                lanes,
                flags,
                half_width_cm,
            } => {
                let half_m = f32::from(half_width_cm) / 100.0;
                Swatch {
                    flags,
                    size_m: Vec2::new(ROAD_M, 2.0 * half_m),
                    texels: UVec2::new(2048, 512),
                    data: [
                        Vec4::new(0.0, -half_m, ROAD_M, half_m),
                        Vec4::new(ROAD_M, half_m, ROAD_M, half_m),
                    ],
                    ..square(
                        Material::Road,
                        Paint {
                            color: lanes,
                            style: 0,
                        },
                        0.0,
                    )
                }
            }
            Self::Facade {
                look,
                family,
                flags,
                storey,
            } => {
                let (own_flag, texels) = match storey {
                    Storey::Shops => (SHOPS, UVec2::new(1024, 256)),
                    Storey::Upper => (0, UVec2::splat(512)),
                    Storey::Blank => (BLANK, UVec2::splat(256)),
                };
                let first = storey.first_cell();
                let cells = storey.cells();
                let cell_m = Vec2::new(family.bay_m(), 3.6);
                Swatch {
                    material: Material::Facade,
                    paint: Paint {
                        color: look.color,
                        style: family as u8,
                    },
                    flags: flags | own_flag,
                    thing: look.building,
                    size_m: cells * cell_m,
                    texels,
                    data: [first, first + cells].map(|cell| cell.extend(cell_m.x).extend(cell_m.y)),
                }
            }
            _ => return None,
        })
    }

    fn name(self) -> String {
        match self {
            Self::Glowing { color, percent } => format!("Light {} at {percent}%", hex(color)),
            Self::Tiled(finish) => format!("{finish:?}"),
            Self::Road {
                lanes: [along, against, _],
                flags,
                half_width_cm,
            } => {
                format!(
                    "Road {along}+{against} lanes, {} cm, crossings {flags:02b}",
                    2 * half_width_cm
                )
            }
            Self::Facade {
                look,
                family,
                storey,
                ..
            } => format!("{family:?} {} {storey:?}", look.building.0),
            _ => format!("{self:?}"),
        }
    }

    fn material(self, document: &mut Document, sheets: Option<Sheets>) -> Result<Value> {
        let roughness = match self {
            Self::Satin => 0.45,
            Self::Glossy => 0.15,
            Self::Water => 0.12,
            _ => 0.9,
        };
        let name = self.name();
        let mut surface = json!({ "metallicFactor": 0, "roughnessFactor": roughness });
        let mut material = json!({ "name": name });
        let mut texture = |role: &str, picture: &RgbImage| -> Result<Value> {
            let mut file = Vec::new();
            picture.write_with_encoder(JpegEncoder::new_with_quality(&mut file, JPEG_QUALITY))?;
            Ok(json!({ "index": document.texture(&format!("{name} {role}"), "image/jpeg", file) }))
        };
        if let Some(Sheets {
            color,
            glow_and_gloss,
        }) = sheets
        {
            surface["baseColorTexture"] = texture("colour", &color)?;
            if let Some([glow, gloss]) = glow_and_gloss {
                material["emissiveTexture"] = texture("glow", &glow)?;
                material["emissiveFactor"] = json!([1, 1, 1]);
                surface = json!({
                    "baseColorTexture": surface["baseColorTexture"],
                    "metallicRoughnessTexture": texture("gloss", &gloss)?,
                });
            }
        }
        if let Self::Glowing { color, percent } = self {
            material["emissiveFactor"] =
                json!((srgb_to_linear(color) * f32::from(percent) / 100.0).min(glam::Vec3::ONE));
        }
        if self == Self::Leaves {
            surface["baseColorTexture"] =
                json!({ "index": document.texture(&name, "image/png", leaf_png()?) });
            material["alphaMode"] = "MASK".into();
            material["doubleSided"] = true.into();
        }
        material["pbrMetallicRoughness"] = surface;
        Ok(material)
    }
}

fn leaf_png() -> Result<Vec<u8>> {
    let texels = leaf_mask(LEAF_TEXELS)
        .into_iter()
        .flat_map(|[cover, shade]| [shade, shade, shade, cover]);
    let picture = RgbaImage::from_vec(LEAF_TEXELS, LEAF_TEXELS, texels.collect())
        .expect("the mask is square");
    let mut file = std::io::Cursor::default();
    picture.write_to(&mut file, ImageFormat::Png)?;
    Ok(file.into_inner())
}

impl Skins {
    pub fn material(&mut self, skin: Skin) -> usize {
        let next = self.0.len();
        *self.0.entry(skin).or_insert(next)
    }

    /// `bake` is also told the share of the work that is done.
    pub fn write(
        self,
        document: &mut Document,
        mut bake: impl FnMut(&Swatch, f32) -> Result<Sheets>,
    ) -> Result<()> {
        let by_index: BTreeMap<usize, Skin> = self
            .0
            .into_iter()
            .map(|(skin, index)| (index, skin))
            .collect();
        for (&index, skin) in &by_index {
            let sheets = skin
                .swatch()
                .map(|swatch| bake(&swatch, index as f32 / by_index.len() as f32))
                .transpose()?;
            let material = skin.material(document, sheets)?;
            document.push("materials", &material);
        }
        Ok(())
    }
}
