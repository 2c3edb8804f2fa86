//! The roof map: each building's height and colour, for glass to reflect.
//!
//! A texel holds the walls' sRGB colour, and the square root of the roof's height as a share of
//! [`ROOF_RANGE_M`]. Open ground is 0.

use super::ROOF_RANGE_M;
use super::raster::{Raster, TexelWindow};
use crate::city::City;

pub const TEXEL_M: f32 = 4.0;

/// Paints a window of the roof map.
pub fn paint_roof_map(city: &City, window: TexelWindow) -> Raster<[u8; 4]> {
    let mut map = Raster::new(window, [0; 4]);
    for index in city.buildings_in(window.area()) {
        let building = &city.buildings[index];
        let [red, green, blue] = building.wall_color;
        for tier in &building.tiers {
            let height_m = tier.top_floor as f32 * building.floor_height_m();
            let texel = [
                red,
                green,
                blue,
                ((height_m / ROOF_RANGE_M).sqrt() * 255.0) as u8,
            ];
            let is_box = tier.outline.is_axis_aligned_rectangle();
            map.for_each_texel_in(tier.outline.bounds(), |centre, painted| {
                if is_box || tier.outline.contains(centre) {
                    *painted = texel;
                }
            });
        }
    }
    map
}
