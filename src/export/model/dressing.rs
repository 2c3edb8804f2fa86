//! Gives each facet its material and its texture coordinates, and cuts it where the texture
//! changes.

use super::facade_styles::FacadeStyle;
use super::materials::{BAKED_ROAD_END_M, BAKED_ROAD_LENGTH_M, FacadeBand, MaterialKey};
use super::mesh_builder::{GltfMeshBuilder, VertexAppearance};
use crate::base::color::srgb_to_linear;
use crate::city::BuildingFamily;
use crate::export::color::{glow_strength, reflectance, takes_tint};
use crate::export::facets::{Facet, FacetVertex, RoadSize};
use crate::mesh::painted_details::LEVEL_NORMAL_Z;
use crate::mesh::{Finish, Material, WALL_BLANK, WALL_SHOPS};
use glam::{Vec2, Vec3};

/// Slates are projected from above only where their normal's z exceeds this.
const MIN_SLATES_TOP_NORMAL_Z: f32 = 0.99;
/// A facade that ends below this share of the ground floor's height is a shop's own front.
const SHOPFRONT_TOP_FLOORS: f32 = 0.95;
/// Anything that glows less strongly than this gets an ordinary material.
const MIN_GLOW: f32 = 0.01;

/// Adds facets to meshes. It holds what their colours depend on, besides their own paint.
#[derive(Clone, Copy)]
pub struct FacetPainter {
    /// The building's style, if the facets are a building's.
    pub facade_style: Option<FacadeStyle>,
    /// The instance's own colour, in sRGB.
    pub tint: [u8; 3],
    /// How far the lamps are on, from 0 to 1.
    pub lamp_brightness: f32,
    /// Which lens is lit on a signal, and on anything else 1 if it is running.
    pub lights: u8,
    /// Whether roofs and masonry get textures too.
    pub textures_solids: bool,
}

impl FacetPainter {
    pub fn add_facets(&self, mesh: &mut GltfMeshBuilder, facets: &[Facet]) {
        for facet in facets {
            self.add_facet(mesh, facet);
        }
    }

    /// Adds a facet with the glTF material that stands in for its shader.
    fn add_facet(&self, mesh: &mut GltfMeshBuilder, facet: &Facet) {
        match (facet.material, self.facade_style) {
            (Material::Facade, Some(style)) => add_facade(mesh, facet, style),
            (Material::Road, _) if has_lanes(facet) => add_marked_road(mesh, facet),
            (Material::Road, _) => add_tiled(mesh, facet, MaterialKey::Asphalt),
            (Material::Ground, _) => add_tiled(mesh, facet, MaterialKey::Tiled(facet.finish())),
            (Material::Water, _) => mesh.add_facet(facet, MaterialKey::Water, |vertex| {
                VertexAppearance::untextured(linear_color(vertex))
            }),
            (Material::Leaves, _) => {
                mesh.add_facet(facet, MaterialKey::Leaves, |vertex| VertexAppearance {
                    uv: vertex.uv(),
                    color: linear_color(vertex) * self.tint_of(facet.finish()),
                });
            }
            _ => self.add_solid(mesh, facet),
        }
    }

    /// The factor by which the instance's colour multiplies a finish.
    fn tint_of(&self, finish: Finish) -> Vec3 {
        if takes_tint(finish) {
            srgb_to_linear(self.tint)
        } else {
            Vec3::ONE
        }
    }

    /// Adds a facet of a roof, a fitting or a model. Most finishes become plain vertex colours.
    fn add_solid(&self, mesh: &mut GltfMeshBuilder, facet: &Facet) {
        let finish = facet.finish();
        let has_pattern = matches!(finish, Finish::Masonry | Finish::Roofing | Finish::Slates);
        if has_pattern && self.textures_solids {
            return add_tiled(mesh, facet, MaterialKey::Tiled(finish));
        }
        let tint = self.tint_of(finish);
        let color_factor = reflectance(finish) * tint;
        mesh.add_facet(facet, self.untextured_material(facet), |vertex| {
            VertexAppearance::untextured(linear_color(vertex) * color_factor)
        });
    }

    /// The material of a facet with no texture: a glowing one if it is lit, or else one as smooth
    /// as its finish.
    fn untextured_material(&self, facet: &Facet) -> MaterialKey {
        let finish = facet.finish();
        let glow = glow_strength(finish, self.lamp_brightness, self.lights);
        if glow >= MIN_GLOW {
            return MaterialKey::Glowing {
                color: facet.paint.color,
                strength_percent: (glow * 100.0) as u8,
            };
        }
        match finish {
            Finish::Glass
            | Finish::Bodywork
            | Finish::LitCabin
            | Finish::CabinGlass
            | Finish::BusGlass
            | Finish::Headlight
            | Finish::Taillight => MaterialKey::Glossy,
            Finish::Metal => MaterialKey::Satin,
            _ => MaterialKey::Matte,
        }
    }
}

fn linear_color(vertex: &FacetVertex) -> Vec3 {
    srgb_to_linear(vertex.color.round().as_u8vec3().into())
}

/// Whether a facet of asphalt has lanes to mark. A road's "colour" holds its numbers of lanes.
fn has_lanes(road: &Facet) -> bool {
    let [lanes_along, lanes_against, _] = road.paint.color;
    lanes_along + lanes_against > 0
}

/// Adds a facet with a repeating texture. That is projected as the shaders project it: from above,
/// or else along the axis of the grid that is nearer to the facet's normal.
fn add_tiled(mesh: &mut GltfMeshBuilder, facet: &Facet, material: MaterialKey) {
    let swatch = material.swatch().expect("a tiled material is baked");
    let normal = facet.normal().abs();
    let min_top_normal_z = match material {
        MaterialKey::Tiled(Finish::Slates) => MIN_SLATES_TOP_NORMAL_Z,
        _ => LEVEL_NORMAL_Z,
    };
    let project = |position: Vec3| {
        if normal.z > min_top_normal_z {
            Vec2::new(position.x, position.y)
        } else if normal.x > normal.y {
            Vec2::new(position.y, position.z)
        } else {
            Vec2::new(position.x, position.z)
        }
    };
    // The "colours" of roads and of the country hold other data.
    let has_color = !matches!(
        material,
        MaterialKey::Asphalt | MaterialKey::Tiled(Finish::Country)
    );
    mesh.add_facet(facet, material, |vertex| VertexAppearance {
        // In glTF, v runs downwards.
        uv: project(vertex.position) / swatch.size_m * Vec2::new(1.0, -1.0),
        color: if has_color {
            linear_color(vertex) / srgb_to_linear(swatch.paint.color)
        } else {
            Vec3::ONE
        },
    });
}

/// Adds a wall, cut into the bands that have textures of their own.
fn add_facade(mesh: &mut GltfMeshBuilder, facet: &Facet, style: FacadeStyle) {
    let family = BuildingFamily::ALL[usize::from(facet.paint.style)];
    let tint = srgb_to_linear(facet.paint.color) / srgb_to_linear(style.color);
    for &(band, floors) in facade_bands(facet, family) {
        let Some(part) = facet.clipped_to_v(floors) else {
            continue;
        };
        let material = MaterialKey::Facade {
            style,
            family,
            flags: facet.flags & !(WALL_SHOPS | WALL_BLANK),
            band,
        };
        mesh.add_facet(&part, material, |vertex| {
            let repeats = (vertex.uv() - band.first_cell()) / band.cell_counts();
            VertexAppearance {
                uv: Vec2::new(repeats.x, 1.0 - repeats.y),
                color: tint,
            }
        });
    }
}

/// The bands of a wall, each with the floors at its bottom and its top. A shop's own front has
/// none, since it would lie just before the wall's band of shops.
fn facade_bands(facet: &Facet, family: BuildingFamily) -> &'static [(FacadeBand, [f32; 2])] {
    const ALL_FLOORS: [f32; 2] = [0.0, f32::MAX];
    const GROUND_FLOOR: [f32; 2] = [0.0, 1.0];
    const UPPER_FLOORS: [f32; 2] = [1.0, f32::MAX];
    let mut floors = facet.vertices.iter().map(|vertex| vertex.uv().y);
    let is_shopfront = floors.all(|floor| floor < SHOPFRONT_TOP_FLOORS);
    let has_shops = facet.flags & WALL_SHOPS != 0 || family == BuildingFamily::GlassTower;
    if is_shopfront {
        &[]
    } else if facet.flags & WALL_BLANK != 0 {
        &[(FacadeBand::Blank, ALL_FLOORS)]
    } else if has_shops {
        &[
            (FacadeBand::Shops, GROUND_FLOOR),
            (FacadeBand::Upper, UPPER_FLOORS),
        ]
    } else {
        &[(FacadeBand::Upper, ALL_FLOORS)]
    }
}

/// A stretch of a road that takes one unbroken run of the baked road's texture.
struct TexturedStretch {
    /// Its start and end, as distances along the real road.
    span_m: [f32; 2],
    /// The distance along the baked road at which its texture starts.
    baked_start_m: f32,
}

/// Adds a facet of a road with its markings, cut wherever the texture starts again.
fn add_marked_road(mesh: &mut GltfMeshBuilder, facet: &Facet) {
    let RoadSize {
        length_m,
        half_width_m,
    } = facet.road_size();
    let material = MaterialKey::Road {
        layout: facet.paint.color,
        flags: facet.flags,
        half_width_cm: (half_width_m * 100.0).round() as u16,
    };
    for stretch in textured_stretches(length_m) {
        let Some(part) = facet.clipped_to_u(stretch.span_m) else {
            continue;
        };
        let [start_m, _] = stretch.span_m;
        mesh.add_facet(&part, material, |vertex| {
            let [along_m, left_m] = vertex.uv().to_array();
            let u = (stretch.baked_start_m + along_m - start_m) / BAKED_ROAD_LENGTH_M;
            let v = 0.5 - 0.5 * left_m / half_width_m;
            VertexAppearance {
                uv: Vec2::new(u, v),
                color: Vec3::ONE,
            }
        });
    }
}

/// Divides a road among the parts of the short road that is baked. Its two ends are used as they
/// are, and its middle is used as often as is needed.
fn textured_stretches(length_m: f32) -> Vec<TexturedStretch> {
    const BAKED_MIDDLE_M: f32 = BAKED_ROAD_LENGTH_M - 2.0 * BAKED_ROAD_END_M;
    let end_m = BAKED_ROAD_END_M.min(length_m / 2.0);
    let mut stretches = vec![
        TexturedStretch {
            span_m: [0.0, end_m],
            baked_start_m: 0.0,
        },
        TexturedStretch {
            span_m: [length_m - end_m, length_m],
            baked_start_m: BAKED_ROAD_LENGTH_M - end_m,
        },
    ];
    let middle_m = length_m - 2.0 * end_m;
    let repeat_count = (middle_m / BAKED_MIDDLE_M).ceil();
    let repeat_start_m = |repeat: u32| end_m + middle_m * repeat as f32 / repeat_count;
    for repeat in 0..repeat_count as u32 {
        stretches.push(TexturedStretch {
            span_m: [repeat_start_m(repeat), repeat_start_m(repeat + 1)],
            baked_start_m: BAKED_ROAD_END_M,
        });
    }
    stretches
}
