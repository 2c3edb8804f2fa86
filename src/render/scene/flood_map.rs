//! Where the streets are under water, as a coarse map that the asphalt and the paving read.

use crate::base::polygon::Rect;
use crate::city::{City, RoadId};
use crate::render::gl::gpu::{self, Sampling};
use crate::world::World;
use glam::{IVec2, Vec2, Vec4};
use three_d::{Context, Program, Texture2D};

const MIN_TEXEL_M: f32 = 2.0;
const MAX_TEXELS: f32 = 1024.0;
/// The water is half as deep this far beyond the kerb, and runs out over this distance.
const SPILL_M: f32 = 1.0;
const SHORE_M: f32 = 8.0;

#[derive(Default)]
pub struct FloodMap {
    /// The roads that it shows.
    roads: Vec<RoadId>,
    texture: Option<Texture2D>,
    /// Its least corner, and the reciprocal of its size. It is all 0 with no flood.
    frame: Vec4,
}

impl FloodMap {
    pub fn update(&mut self, context: &Context, world: &World) {
        let city = world.city();
        let roads = Vec::from_iter(world.simulation().flooded_roads(city));
        if roads != self.roads {
            *self = if roads.is_empty() {
                Self::default()
            } else {
                Self::new(context, city, roads)
            };
        }
    }

    fn new(context: &Context, city: &City, roads: Vec<RoadId>) -> Self {
        let reach_of = |id: RoadId| {
            let road = &city.streets.roads[id];
            road.bounds().grown(road.half_width_m() + SHORE_M)
        };
        let corners = roads
            .iter()
            .map(|&id| reach_of(id))
            .flat_map(|reach| [reach.min, reach.max]);
        let area = Rect::around(corners);
        let texel_m = (area.size().max_element() / MAX_TEXELS).max(MIN_TEXEL_M);
        let size = (area.size() / texel_m).ceil().as_ivec2();
        let texel_at = |point: Vec2| {
            ((point - area.min) / texel_m)
                .as_ivec2()
                .clamp(IVec2::ONE, size - 2)
        };
        let mut depths = vec![0_u8; size.element_product() as usize];
        for &id in &roads {
            let road = &city.streets.roads[id];
            let [first, last] = [reach_of(id).min, reach_of(id).max].map(texel_at);
            for row in first.y..=last.y {
                for column in first.x..=last.x {
                    let point = area.min + (IVec2::new(column, row).as_vec2() + 0.5) * texel_m;
                    let outside_m =
                        road.distance_to_centre_line_m(point) - road.half_width_m() - SPILL_M;
                    let depth = &mut depths[(row * size.x + column) as usize];
                    *depth = (*depth).max((255.0 * (0.5 - outside_m / SHORE_M)) as u8);
                }
            }
        }
        Self {
            roads,
            texture: Some(gpu::upload_texture(
                context,
                size.x as u32,
                &depths,
                Sampling::Linear,
            )),
            frame: Vec4::from((area.min, (size.as_vec2() * texel_m).recip())),
        }
    }

    /// A sampler needs a texture even with no flood, so `placeholder` is then bound, and is never read.
    pub fn set_uniforms(&self, program: &Program, placeholder: &Texture2D) {
        let texture = self.texture.as_ref().unwrap_or(placeholder);
        gpu::set_uniforms(
            program,
            &[("u_floods", texture), ("u_flood_frame", &self.frame)],
        );
    }
}
