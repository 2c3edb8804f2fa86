//! Gives each face its skin and its place in that skin's texture, cutting it where the texture
//! changes.

use super::geometry::Geometry;
use super::looks::Look;
use super::skins::{ROAD_END_M, ROAD_M, Skin, Storey};
use crate::city::Family;
use crate::export::color::{dimming, glow, srgb_to_linear, takes_tint};
use crate::export::facets::Facet;
use crate::mesh::{BLANK, Finish, Material, SHOPS};
use glam::{Vec2, Vec3};

/// What a face's colour depends on, besides its paint.
#[derive(Clone, Copy)]
pub struct ColorInputs {
    /// The building's, if it has facades.
    pub look: Option<Look>,
    pub tint: [u8; 3],
    pub lamps: f32,
    pub lights: u8,
    /// Whether roofs and parts get textures too.
    pub is_rich: bool,
}

fn color_at(facet: &Facet, corner: usize) -> Vec3 {
    srgb_to_linear(facet.corners[corner].color.round().as_u8vec3().into())
}

impl ColorInputs {
    pub fn add(&self, geometry: &mut Geometry, facet: &Facet) {
        match (facet.material, self.look) {
            (Material::Facade, Some(look)) => facade(geometry, facet, look),
            (Material::Road, _) if facet.paint.color[0] > 0 => road(geometry, facet),
            (Material::Road, _) => tiled(geometry, facet, Skin::Asphalt),
            (Material::Ground, _) => tiled(geometry, facet, Skin::Tiled(facet.finish())),
            (Material::Water, _) => geometry.add(facet, Skin::Water, |corner| {
                (Vec2::ZERO, color_at(facet, corner))
            }),
            (Material::Leaves, _) => geometry.add(facet, Skin::Leaves, |corner| {
                (
                    facet.corners[corner].data.truncate().truncate(),
                    color_at(facet, corner) * srgb_to_linear(self.tint),
                )
            }),
            _ => self.solid(geometry, facet),
        }
    }

    fn solid(&self, geometry: &mut Geometry, facet: &Facet) {
        let finish = facet.finish();
        if self.is_rich && matches!(finish, Finish::Masonry | Finish::Roofing | Finish::Slates) {
            return tiled(geometry, facet, Skin::Tiled(finish));
        }
        let skin = match (glow(finish, self.lamps, self.lights), finish) {
            (strength @ 0.01.., _) => Skin::Glowing {
                color: facet.paint.color,
                percent: (strength * 100.0) as u8,
            },
            (
                _,
                Finish::Glass
                | Finish::Bodywork
                | Finish::Saloon
                | Finish::Headlight
                | Finish::Taillight,
            ) => Skin::Glossy,
            (_, Finish::Metal) => Skin::Satin,
            _ => Skin::Matte,
        };
        let factor = dimming(finish)
            * if takes_tint(finish) {
                srgb_to_linear(self.tint)
            } else {
                Vec3::ONE
            };
        geometry.add(facet, skin, |corner| {
            (Vec2::ZERO, color_at(facet, corner) * factor)
        });
    }
}

/// Laid as the shaders lay it: from above, or along the nearer axis of the grid.
fn tiled(geometry: &mut Geometry, facet: &Facet, skin: Skin) {
    let swatch = skin.swatch().expect("a tiled skin is baked");
    let normal = facet.normal().abs();
    let is_from_above = normal.z
        > if skin == Skin::Tiled(Finish::Slates) {
            0.99
        } else {
            0.7
        };
    let flat = |point: Vec3| {
        let along_wall = if normal.x > normal.y {
            point.y
        } else {
            point.x
        };
        let spot = if is_from_above {
            point.truncate()
        } else {
            Vec2::new(along_wall, point.z)
        };
        spot / swatch.size_m * Vec2::new(1.0, -1.0)
    };
    // The "colours" of roads and the country are not colours.
    let has_color = !matches!(skin, Skin::Asphalt | Skin::Tiled(Finish::Country));
    geometry.add(facet, skin, |corner| {
        let tint = if has_color {
            color_at(facet, corner) / srgb_to_linear(swatch.paint.color)
        } else {
            Vec3::ONE
        };
        (flat(facet.corners[corner].position), tint)
    });
}

fn facade(geometry: &mut Geometry, facet: &Facet, look: Look) {
    let family = Family::ALL[usize::from(facet.paint.style)];
    let has_shops = facet.flags & SHOPS != 0 || family == Family::GlassTower;
    let storeys: &[(Storey, [f32; 2])] = match () {
        // A shop's own front, which would lie just before the wall's.
        _ if facet.corners.iter().all(|corner| corner.data.y < 0.95) => &[],
        _ if facet.flags & BLANK != 0 => &[(Storey::Blank, [0.0, f32::MAX])],
        _ if has_shops => &[
            (Storey::Shops, [0.0, 1.0]),
            (Storey::Upper, [1.0, f32::MAX]),
        ],
        _ => &[(Storey::Upper, [0.0, f32::MAX])],
    };
    let tint = srgb_to_linear(facet.paint.color) / srgb_to_linear(look.color);
    for (storey, part) in storeys
        .iter()
        .filter_map(|&(storey, floors)| Some((storey, facet.band(1, floors)?)))
    {
        let skin = Skin::Facade {
            look,
            family,
            flags: facet.flags & !(SHOPS | BLANK),
            storey,
        };
        let first = storey.first_cell();
        let size = storey.cells();
        geometry.add(&part, skin, |corner| {
            let share = (part.corners[corner].data.truncate().truncate() - first) / size;
            (Vec2::new(share.x, 1.0 - share.y), tint)
        });
    }
}

/// The texture is of a short road: its ends are used as they are, and its middle as often as it
/// fits.
fn road(geometry: &mut Geometry, facet: &Facet) {
    let length_m = facet.corners[0].data.z;
    let half_m = facet.corners[0].data.w;
    let middle_m = ROAD_M - 2.0 * ROAD_END_M;
    let skin = Skin::Road {
        lanes: facet.paint.color,
        flags: facet.flags,
        half_width_cm: (half_m * 100.0).round() as u16,
    };
    let end_m = ROAD_END_M.min(length_m / 2.0);
    let between_m = length_m - 2.0 * end_m;
    let count = (between_m / middle_m).ceil();
    let middles = (0..count as u32).map(|piece| {
        (
            [piece, piece + 1].map(|edge| end_m + between_m * edge as f32 / count),
            ROAD_END_M,
        )
    });
    let ends = [
        ([0.0, end_m], 0.0),
        ([length_m - end_m, length_m], ROAD_M - end_m),
    ];
    for (span_m, from_m) in ends.into_iter().chain(middles) {
        let Some(part) = facet.band(0, span_m) else {
            continue;
        };
        geometry.add(&part, skin, |corner| {
            let data = part.corners[corner].data;
            (
                Vec2::new(
                    (from_m + data.x - span_m[0]) / ROAD_M,
                    0.5 - 0.5 * data.y / half_m,
                ),
                Vec3::ONE,
            )
        });
    }
}
