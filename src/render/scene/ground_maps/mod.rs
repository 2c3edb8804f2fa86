//! Pictures of the city from above, which light thousands of lamps, shade every street canyon and
//! fill the glass with its neighbours, at the price of a few look-ups.

mod canyons;
mod lamps;
mod raster;
mod roofs;

use crate::base::polygon::Rect;
use crate::city::City;
use crate::render::gl::driver::max_texture_side;
use crate::render::gl::gpu::{self, Sampling};
use crate::world::World;
use glam::{Vec2, Vec4};
use raster::Raster;
use three_d::{Context, Program, Texture2D, TextureDataType};

/// The height that the canyon map's brightest texel stands for.
pub const CANYON_RANGE_M: f32 = 400.0;
/// The lowest rise of the ground that the canyon map can hold, and how far above that it reaches.
pub const LOWEST_RISE_M: f32 = -44.0;
pub const RISE_RANGE_M: f32 = 510.0;
/// The height above the open ground that the lamp map's last channel stands for when it is full.
pub const LAMP_RANGE_M: f32 = 127.5;
/// The height that the roof map's last channel stands for when it is full.
pub const ROOF_RANGE_M: f32 = 700.0;
/// The maps reach this far beyond what is built.
const MARGIN_M: f32 = 150.0;

pub struct GroundMaps {
    area: Rect,
    lamps: Texture2D,
    canyons: Texture2D,
    /// Whether any road lies below the sea.
    pub has_sunken_roads: bool,
    roofs: Texture2D,
}

/// The maps before they go to the GPU, so that any thread can paint them.
pub struct GroundMapRasters {
    lamps: Raster<[u8; 4]>,
    canyons: Raster<[u8; 4]>,
    roofs: Raster<[u8; 4]>,
}

impl GroundMapRasters {
    /// Paints the maps, with every lamp powered. With no city, they are blank. `max_side` is the
    /// driver's limit on a texture.
    pub fn paint(city: Option<&City>, max_side: u32) -> Self {
        let area = match city {
            Some(city) => city.terrain.built_bounds.grown(MARGIN_M),
            None => Rect::from_centre(Vec2::ZERO, Vec2::ONE),
        };
        let mut lamps = lamps::unlit_map(area, max_side);
        if let Some(city) = city {
            lamps::paint_all_lights(&mut lamps, city, None);
        }
        Self {
            lamps,
            canyons: canyons::paint_canyon_map(city, area, max_side),
            roofs: roofs::paint_roof_map(city, area, max_side),
        }
    }
}

impl GroundMaps {
    pub fn new(context: &Context, rasters: GroundMapRasters) -> Self {
        Self {
            area: rasters.lamps.area,
            lamps: upload_raster(context, &rasters.lamps),
            canyons: upload_raster(context, &rasters.canyons),
            has_sunken_roads: rasters
                .canyons
                .texels
                .iter()
                .any(|&[.., is_dry]| is_dry > 0),
            // A blend of a roof and the street would be a slope.
            roofs: gpu::upload_texture(
                context,
                rasters.roofs.size.x,
                &rasters.roofs.texels,
                Sampling::Nearest,
            ),
        }
    }

    /// Paints the lamp map again, leaving out the lamps and the shops that have no power.
    pub fn repaint_lamps(&mut self, context: &Context, world: &World) {
        let mut map = lamps::unlit_map(self.area, max_texture_side(context));
        lamps::paint_all_lights(&mut map, world.city(), Some(&world.simulation().utilities));
        self.lamps = upload_raster(context, &map);
    }

    /// Gives a program the maps, with their lower corner and the reciprocal of their size.
    pub fn set_uniforms(&self, program: &Program) {
        let origin = self.area.min;
        let inverse_size = self.area.size().recip();
        let area = Vec4::new(origin.x, origin.y, inverse_size.x, inverse_size.y);
        gpu::set_uniforms(
            program,
            &[
                ("u_lamp_map", &self.lamps),
                ("u_canyon_map", &self.canyons),
                ("u_roof_map", &self.roofs),
                ("u_map_area", &area),
            ],
        );
    }
}

fn upload_raster<T: TextureDataType + Copy>(context: &Context, raster: &Raster<T>) -> Texture2D {
    gpu::upload_texture(context, raster.size.x, &raster.texels, Sampling::Linear)
}
