//! The canyon map: how high the buildings and the ground stand round about, and what the water is
//! like.

use super::raster::{BLUR_REACH, Raster, TexelWindow};
use super::{CANYON_RANGE_M, LOWEST_RISE_M, RISE_RANGE_M};
use crate::base::polygon::{Polygon, Rect};
use crate::city::{City, TUNNEL_HEIGHT_M};
use glam::{UVec2, Vec2};

pub const TEXEL_M: f32 = 12.0;

/// Paints a window of the canyon map.
///
/// A texel holds the square root of the walls' height as a share of [`CANYON_RANGE_M`], and then
/// the shallowness of the water, the rise of the ground, and whether the sea is kept out.
pub fn paint_canyon_map(city: &City, window: TexelWindow) -> Raster<[u8; 4]> {
    let mut heights_m = Raster::new(window.grown(BLUR_REACH), 0.0);
    let mut shallows = Raster::new(heights_m.window, 0.0);
    paint_building_heights(&mut heights_m, city);
    heights_m.blur();
    for land in &city.terrain.lands {
        paint_coastal_shallows(&mut shallows, &land.coast);
    }
    paint_beach_shallows(&mut shallows, city);
    shallows.blur();
    let texels = window
        .texels()
        .map(|texel| encode_texel(heights_m.at(texel), shallows.at(texel)))
        .collect();
    let mut map = Raster { window, texels };
    paint_relief(&mut map, city);
    paint_dry_roads(&mut map, city);
    map
}

/// The texel of open, level ground.
pub fn blank_texel() -> [u8; 4] {
    encode_texel(0.0, 0.0)
}

/// Packs the buildings' mean height, and a shallowness from 0 to 1, into a byte each.
fn encode_texel(mean_height_m: f32, shallowness: f32) -> [u8; 4] {
    /// Streets take up a third of the ground, so walls stand higher than the mean.
    const WALL_OVER_MEAN_HEIGHT: f32 = 1.4;
    let height_root = (WALL_OVER_MEAN_HEIGHT * mean_height_m / CANYON_RANGE_M).sqrt();
    let [height, shallowness] = [height_root, shallowness].map(|share| (share * 255.0) as u8);
    [height, shallowness, encode_rise(0.0), 0]
}

fn encode_rise(rise_m: f32) -> u8 {
    ((rise_m - LOWEST_RISE_M) / RISE_RANGE_M * 255.0).round() as u8
}

fn paint_relief(map: &mut Raster<[u8; 4]>, city: &City) {
    let relief = &city.terrain.relief;
    if !relief.is_flat() {
        map.for_each_texel_in(map.window.area(), |centre, [_, _, rise, _]| {
            *rise = encode_rise(relief.rise_at(centre))
        });
    }
}

/// Marks where the level of the sea passes through a cutting or a tunnel.
fn paint_dry_roads(map: &mut Raster<[u8; 4]>, city: &City) {
    for road in city
        .roads_in(map.window.area().grown(2.0 * TEXEL_M))
        .map(|id| &city.streets.roads[id])
    {
        let stations_m = road
            .structures
            .iter()
            .flat_map(|structure| structure.span.steps(TEXEL_M / 2.0));
        for along_m in
            stations_m.filter(|&along_m| (-TUNNEL_HEIGHT_M..0.5).contains(&road.level_at(along_m)))
        {
            let region = Rect::from_centre(
                road.point_at(along_m, 0.0),
                Vec2::splat(road.building_line_m() + TEXEL_M / 2.0),
            );
            map.for_each_texel_in(region, |_, [.., is_dry]| *is_dry = u8::MAX);
        }
    }
}

/// Raises each texel to the height, in metres, of the tallest tier whose bounding box covers it.
fn paint_building_heights(map: &mut Raster<f32>, city: &City) {
    for index in city.buildings_in(map.window.area().grown(TEXEL_M)) {
        let building = &city.buildings[index];
        for tier in &building.tiers {
            let height_m = tier.top_floor as f32 * building.floor_height_m();
            map.for_each_texel_in(tier.outline.bounds(), |_, texel| {
                *texel = texel.max(height_m);
            });
        }
    }
}

/// Marks the land within a coast, and a strip to each side of it, as fairly shallow. The polygon is
/// filled one row at a time.
fn paint_coastal_shallows(map: &mut Raster<f32>, coast: &Polygon) {
    const SHALLOWNESS: f32 = 0.6;
    const STRIP_M: f32 = 20.0;
    let window = map.window;
    let row_height_m = window.area().size().y / window.size().y as f32;
    for row in window.start.y..window.end.y {
        let y = window.centre_of(UVec2::new(0, row)).y;
        let mut crossings: Vec<f32> = coast.crossings_at_y(y).collect();
        crossings.sort_by(f32::total_cmp);
        let (land_spans, _) = crossings.as_chunks();
        for &[west, east] in land_spans {
            let span = Rect::from_corners(
                Vec2::new(west - STRIP_M, y - row_height_m / 2.0),
                Vec2::new(east + STRIP_M, y + row_height_m / 2.0),
            );
            map.for_each_texel_in(span, |_, texel| *texel = SHALLOWNESS);
        }
    }
}

/// Marks the beach, and the water round it, as wholly shallow.
fn paint_beach_shallows(map: &mut Raster<f32>, city: &City) {
    const MARGIN_M: f32 = 30.0;
    for [head, toe] in &city.terrain.beach.sections {
        let region = Rect::from_corners(head.truncate(), toe.truncate()).grown(MARGIN_M);
        map.for_each_texel_in(region, |_, texel| *texel = 1.0);
    }
}
