//! The roof map: each building's height and colour, for glass to reflect.
//!
//! A texel holds the walls' sRGB colour, and the square root of the roof's height as a share of
//! [`ROOF_RANGE_M`]. Open ground is 0.

use super::ROOF_RANGE_M;
use super::raster::Raster;
use crate::base::polygon::Rect;
use crate::city::City;

const TEXEL_M: f32 = 4.0;

/// Paints the roof map of an area, which is blank if there is no city. `max_side` is the driver's
/// limit on a texture.
pub fn paint_roof_map(city: Option<&City>, area: Rect, max_side: u32) -> Raster<[u8; 4]> {
    let mut map = Raster::new(area, TEXEL_M, max_side, [0; 4]);
    for building in city.iter().flat_map(|city| city.buildings.iter()) {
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
