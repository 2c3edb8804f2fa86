//! Pictures of the city from above, which light thousands of lamps, shade every street canyon and
//! fill the glass with its neighbours, at the price of a few look-ups.

mod canyons;
mod lamps;
mod raster;
mod roofs;

use crate::base::polygon::Rect;
use crate::city::City;
use crate::render::gl::gpu::{self, PatchableTexture, Sampling};
use crate::sim::utilities::Utilities;
use crate::world::World;
use glam::{IVec2, Vec2, Vec4};
use raster::{Raster, TexelWindow};
use three_d::{Context, Program};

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

/// The maps are painted again in squares of this side.
const TILE_M: f32 = 240.0;

pub struct GroundMaps {
    area: Rect,
    lamps: GroundMap,
    canyons: GroundMap,
    /// Whether any road has lain below the sea.
    pub has_sunken_roads: bool,
    roofs: GroundMap,
}

struct GroundMap {
    window: TexelWindow,
    texture: PatchableTexture,
}

/// One of the squares in which the maps are painted again.
#[derive(Clone, Copy, PartialEq)]
pub struct MapTile(IVec2);

/// The maps before they go to the GPU, so that any thread can paint them.
pub struct GroundMapRasters {
    area: Rect,
    lamps: Raster<[u8; 4]>,
    canyons: Raster<[u8; 4]>,
    roofs: Raster<[u8; 4]>,
}

fn mapped_area(city: &City) -> Rect {
    city.terrain.built_bounds.grown(MARGIN_M)
}

impl GroundMapRasters {
    /// Paints the maps, with every lamp powered. With no city, they are blank. `max_side` is the
    /// driver's limit on a texture.
    pub fn paint(city: Option<&City>, max_side: u32) -> Self {
        let area = city.map_or(Rect::from_centre(Vec2::ZERO, Vec2::ONE), mapped_area);
        let [lamps, canyons, roofs] = [lamps::TEXEL_M, canyons::TEXEL_M, roofs::TEXEL_M]
            .map(|texel_m| TexelWindow::over(area, texel_m, max_side));
        match city {
            Some(city) => Self {
                area,
                lamps: lamps::paint_lamp_map(city, None, lamps),
                canyons: canyons::paint_canyon_map(city, canyons),
                roofs: roofs::paint_roof_map(city, roofs),
            },
            None => Self {
                area,
                lamps: Raster::new(lamps, lamps::UNLIT_TEXEL),
                canyons: Raster::new(canyons, canyons::blank_texel()),
                roofs: Raster::new(roofs, [0; 4]),
            },
        }
    }
}

impl GroundMap {
    fn new(context: &Context, raster: &Raster<[u8; 4]>, sampling: Sampling) -> Self {
        let map = Self {
            window: raster.window,
            texture: PatchableTexture::new(context, raster.window.size(), sampling),
        };
        map.fill(context, raster);
        map
    }

    fn fill(&self, context: &Context, raster: &Raster<[u8; 4]>) {
        self.texture.fill_part(
            context,
            raster.window.start,
            raster.window.size(),
            &raster.texels,
        );
    }
}

fn has_sunken_roads(canyons: &Raster<[u8; 4]>) -> bool {
    canyons.texels.iter().any(|&[.., is_dry]| is_dry > 0)
}

impl GroundMaps {
    pub fn new(context: &Context, rasters: GroundMapRasters) -> Self {
        Self {
            area: rasters.area,
            lamps: GroundMap::new(context, &rasters.lamps, Sampling::Linear),
            canyons: GroundMap::new(context, &rasters.canyons, Sampling::Linear),
            has_sunken_roads: has_sunken_roads(&rasters.canyons),
            // A blend of a roof and the street would be a slope.
            roofs: GroundMap::new(context, &rasters.roofs, Sampling::Nearest),
        }
    }

    /// Whether they cover the ground that a city's would.
    pub fn suit(&self, city: &City) -> bool {
        let area = mapped_area(city);
        (area.min, area.max) == (self.area.min, self.area.max)
    }

    /// The tiles in which a change of an area may show.
    pub fn tiles_affected_by(&self, area: Rect) -> impl Iterator<Item = MapTile> + use<> {
        let blur_reach_m = (raster::BLUR_REACH + 1) as f32 * self.area.size().x
            / self.canyons.window.size().x as f32;
        let reach = area.grown(blur_reach_m);
        let [first, last] = [reach.min, reach.max].map(|corner| {
            (corner.clamp(self.area.min, self.area.max) / TILE_M)
                .floor()
                .as_ivec2()
        });
        (first.y..=last.y).flat_map(move |row| {
            (first.x..=last.x).map(move |column| MapTile(IVec2::new(column, row)))
        })
    }

    pub fn repaint_tile(
        &mut self,
        context: &Context,
        city: &City,
        utilities: Option<&Utilities>,
        tile: MapTile,
    ) {
        let region = Rect::from_corners(tile.0.as_vec2() * TILE_M, (tile.0 + 1).as_vec2() * TILE_M);
        let canyons = canyons::paint_canyon_map(city, self.canyons.window.within(region));
        self.has_sunken_roads |= has_sunken_roads(&canyons);
        self.canyons.fill(context, &canyons);
        self.lamps.fill(
            context,
            &lamps::paint_lamp_map(city, utilities, self.lamps.window.within(region)),
        );
        self.roofs.fill(
            context,
            &roofs::paint_roof_map(city, self.roofs.window.within(region)),
        );
    }

    /// Paints the lamp map again, leaving out the lamps and the shops that have no power.
    pub fn repaint_lamps(&mut self, context: &Context, world: &World) {
        let utilities = Some(&world.simulation().utilities);
        self.lamps.fill(
            context,
            &lamps::paint_lamp_map(world.city(), utilities, self.lamps.window),
        );
    }

    /// Gives a program the maps, with their lower corner and the reciprocal of their size.
    pub fn set_uniforms(&self, program: &Program) {
        let origin = self.area.min;
        let inverse_size = self.area.size().recip();
        let area = Vec4::new(origin.x, origin.y, inverse_size.x, inverse_size.y);
        gpu::set_uniforms(
            program,
            &[
                ("u_lamp_map", &self.lamps.texture.whole),
                ("u_canyon_map", &self.canyons.texture.whole),
                ("u_roof_map", &self.roofs.texture.whole),
                ("u_map_area", &area),
            ],
        );
    }
}
