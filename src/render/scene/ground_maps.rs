//! Two pictures of the city from above, which light thousands of lamps and shade every canyon at
//! the price of one look-up each.

use crate::base::math::square;
use crate::base::polygon::Rect;
use crate::city::{City, PropKind, STREET_LEVEL_M};
use crate::render::gl::driver::max_texture_side;
use crate::render::gl::gpu;
use crate::render::gl::gpu::Sampling;
use crate::sim::utilities::{Utilities, Utility};
use crate::world::World;
use glam::{UVec2, Vec2, Vec3};
use three_d::{Context, Program, Texture2D};

/// The height that the canyon map's brightest texel stands for.
pub const CANYON_RANGE_M: f32 = 400.0;
const CANYON_TEXEL_M: f32 = 12.0;
const LAMP_TEXEL_M: f32 = 2.5;
/// The height above the street that the lamp map's last channel stands for when it is full.
pub const LAMP_RANGE_M: f32 = 127.5;
/// A map has no more texels a side than this, even where the driver would take them.
const MOST_TEXELS: u32 = 8192;

const UNLIT: [u8; 4] = [0, 128, 128, 0];

pub struct GroundMaps {
    area: Rect,
    lamps: Texture2D,
    canyons: Texture2D,
}

struct Raster<T> {
    area: Rect,
    size: UVec2,
    texels: Vec<T>,
}

impl<T: Copy> Raster<T> {
    /// Its texels are larger than `texel_m` if there would otherwise be more than `max_side` of them each way.
    fn new(area: Rect, texel_m: f32, max_side: u32, blank: T) -> Self {
        let finest_m = area.size().max_element() / max_side.min(MOST_TEXELS) as f32;
        let size = (area.size() / texel_m.max(finest_m))
            .as_uvec2()
            .max(UVec2::ONE);
        Self {
            area,
            size,
            texels: vec![blank; size.element_product() as usize],
        }
    }

    /// Visits the texels under `region`, with their centres.
    fn paint(&mut self, region: Rect, mut brush: impl FnMut(Vec2, &mut T)) {
        let texel = self.area.size() / self.size.as_vec2();
        let [first, end] = [region.min, region.max].map(|corner| {
            ((corner - self.area.min) / texel)
                .round()
                .as_uvec2()
                .min(self.size)
        });
        for y in first.y..end.y {
            for x in first.x..end.x {
                let centre = self.area.min + (UVec2::new(x, y).as_vec2() + 0.5) * texel;
                brush(centre, &mut self.texels[(y * self.size.x + x) as usize]);
            }
        }
    }
}

/// The maps before they go to the GPU, so that any thread can paint them.
pub struct Painting {
    lamps: Raster<[u8; 4]>,
    canyons: Raster<[u8; 2]>,
}

impl Painting {
    /// With no city, there are no lamps and no canyons. `max_side` is the driver's limit on a texture.
    pub fn of(city: Option<&City>, max_side: u32) -> Self {
        let area = city.map_or(Rect::around(Vec2::ZERO, Vec2::ONE), |city| {
            city.terrain.built_bounds.grown(150.0)
        });
        let mut lamps = Raster::new(area, LAMP_TEXEL_M, max_side, UNLIT);
        let mut heights = Raster::new(area, CANYON_TEXEL_M, max_side, 0.0);
        let mut shores = Raster::new(area, CANYON_TEXEL_M, max_side, 0.0);
        if let Some(city) = city {
            shoal(&mut shores, city);
            light(&mut lamps, city, None);
            raise(&mut heights, city);
        }
        // Streets take up a third of the ground, so walls stand higher than the mean.
        let texel = |(height, land): (&f32, &f32)| {
            [(1.4 * height / CANYON_RANGE_M).sqrt(), *land].map(|share| (share * 255.0) as u8)
        };
        let texels = heights
            .texels
            .iter()
            .zip(&shores.texels)
            .map(texel)
            .collect();
        Self {
            lamps,
            canyons: Raster {
                area,
                size: heights.size,
                texels,
            },
        }
    }
}

impl GroundMaps {
    pub fn new(context: &Context, Painting { lamps, canyons }: Painting) -> Self {
        Self {
            area: lamps.area,
            lamps: gpu::texture(context, lamps.size.x, &lamps.texels, Sampling::Smooth),
            canyons: gpu::texture(context, canyons.size.x, &canyons.texels, Sampling::Smooth),
        }
    }

    /// Leaves out the lamps and the shops that have no power.
    pub fn relight(&mut self, context: &Context, world: &World) {
        let mut lamps = Raster::new(self.area, LAMP_TEXEL_M, max_texture_side(context), UNLIT);
        light(
            &mut lamps,
            world.city(),
            Some(&world.simulation().utilities),
        );
        self.lamps = gpu::texture(context, lamps.size.x, &lamps.texels, Sampling::Smooth);
    }

    pub fn send(&self, program: &Program) {
        let corner = self.area.min;
        let scale = self.area.size().recip();
        let area = corner.extend(scale.x).extend(scale.y);
        gpu::send(
            program,
            &[
                ("u_lamp_map", &self.lamps),
                ("u_canyon_map", &self.canyons),
                ("u_map_area", &area),
            ],
        );
    }
}

/// A texel holds the square root of the light, the mean level direction to its sources, and the
/// height of the ground that they stand on.
fn light(map: &mut Raster<[u8; 4]>, city: &City, utilities: Option<&Utilities>) {
    let mut shine = |source: Vec3, ground: f32, strength: f32| {
        let reach_m = 2.6 * source.z;
        map.paint(
            Rect::around(source.truncate(), Vec2::splat(reach_m)),
            |centre, texel| {
                let (toward, distance_m) = (source - centre.extend(0.0)).normalize_and_length();
                // The cosine-cubed law of a point source over level ground, brought to zero at its reach.
                let added = strength
                    * toward.z
                    * square(toward.z)
                    * (1.0 - square(square(distance_m / reach_m))).max(0.0);
                texel[3] = texel[3].max(((ground - STREET_LEVEL_M) / LAMP_RANGE_M * 255.0) as u8);
                if added > 1e-3 {
                    let before = square(f32::from(texel[0]) / 255.0);
                    let way = Vec2::new(texel[1].into(), texel[2].into())
                        .lerp(128.0 + 127.0 * toward.truncate(), added / (before + added));
                    texel[..3].copy_from_slice(
                        &[(before + added).sqrt() * 255.0, way.x, way.y]
                            .map(|value| value.round() as u8),
                    );
                }
            },
        );
    };
    for prop in &city.props {
        let (height_m, strength) = if prop.kind == PropKind::ParkLamp {
            (4.2, 0.6)
        } else {
            (8.0, 0.72)
        };
        let lantern = prop
            .lantern()
            .filter(|_| utilities.is_none_or(|own| own.has_power_at(prop.position.truncate())));
        lantern
            .into_iter()
            .for_each(|lantern| shine(lantern.extend(height_m), prop.position.z, strength));
    }
    // Shop windows spill light over the sidewalk.
    let has_power =
        |index: usize| utilities.is_none_or(|own| own.lacks(Utility::Power, index).is_none());
    for (_, building) in city
        .buildings
        .iter()
        .enumerate()
        .filter(|&(index, building)| building.has_shops && has_power(index))
    {
        for (_, (a, b)) in building.tiers[0]
            .outline
            .edges()
            .enumerate()
            .filter(|&(edge, _)| building.is_front(edge))
        {
            let count = (a.distance(b) / 4.0).ceil();
            (0..count as u32).for_each(|window| {
                shine(
                    a.lerp(b, (window as f32 + 0.5) / count).extend(3.0),
                    STREET_LEVEL_M,
                    0.16,
                )
            });
        }
    }
}

fn raise(map: &mut Raster<f32>, city: &City) {
    for building in &city.buildings {
        for tier in &building.tiers {
            let height_m = tier.top_floor as f32 * building.floor_m();
            map.paint(tier.outline.bounds(), |_, texel| {
                *texel = texel.max(height_m)
            });
        }
    }
    blur(map);
}

/// How much land there is round about, which makes the water beside it shallow.
fn shoal(map: &mut Raster<f32>, city: &City) {
    let step_m = map.area.size().y / map.size.y as f32;
    let rows: Vec<f32> = (0..map.size.y)
        .map(|row| map.area.min.y + (row as f32 + 0.5) * step_m)
        .collect();
    for (land, &y) in city
        .terrain
        .lands
        .iter()
        .flat_map(|land| rows.iter().map(move |y| (land, y)))
    {
        let mut crossings: Vec<f32> = land.coast.crossings(y).collect();
        crossings.sort_by(f32::total_cmp);
        for pair in crossings.chunks_exact(2) {
            map.paint(
                Rect::between(
                    Vec2::new(pair[0] - 20.0, y - step_m / 2.0),
                    Vec2::new(pair[1] + 20.0, y + step_m / 2.0),
                ),
                |_, texel| *texel = 0.6,
            );
        }
    }
    for [head, toe] in &city.terrain.beach.sections {
        map.paint(
            Rect::between(head.truncate(), toe.truncate()).grown(30.0),
            |_, texel| *texel = 1.0,
        );
    }
    blur(map);
}

fn blur(map: &mut Raster<f32>) {
    // Three box blurs each way come close to a Gaussian.
    let last = map.texels.len() - 1;
    for stride in [1, map.size.x as usize].repeat(3) {
        let sharp = map.texels.clone();
        for (index, texel) in map.texels.iter_mut().enumerate() {
            *texel = (0..5)
                .map(|tap| sharp[(index + tap * stride).saturating_sub(2 * stride).min(last)])
                .sum::<f32>()
                / 5.0;
        }
    }
}
