//! The canyon map: how high the buildings and the ground stand round about, and what the water is
//! like.

use super::raster::Raster;
use super::{CANYON_RANGE_M, LOWEST_RISE_M, RISE_RANGE_M};
use crate::base::polygon::{Polygon, Rect};
use crate::city::{City, TUNNEL_HEIGHT_M};
use glam::Vec2;

const TEXEL_M: f32 = 12.0;

/// Paints the canyon map of an area, which is blank if there is no city.
///
/// A texel holds the square root of the walls' height as a share of [`CANYON_RANGE_M`], and then
/// the shallowness of the water, the rise of the ground, and whether the sea is kept out.
/// `max_side` is the driver's limit on a texture.
pub fn paint_canyon_map(city: Option<&City>, area: Rect, max_side: u32) -> Raster<[u8; 4]> {
    let mut heights_m = Raster::new(area, TEXEL_M, max_side, 0.0);
    let mut shallows = Raster::new(area, TEXEL_M, max_side, 0.0);
    if let Some(city) = city {
        paint_building_heights(&mut heights_m, city);
        heights_m.blur();
        for land in &city.terrain.lands {
            paint_coastal_shallows(&mut shallows, &land.coast);
        }
        paint_beach_shallows(&mut shallows, city);
        shallows.blur();
    }
    let texels = heights_m
        .texels
        .iter()
        .zip(&shallows.texels)
        .map(|(&height_m, &shallowness)| encode_texel(height_m, shallowness))
        .collect();
    let mut map = Raster {
        area,
        size: heights_m.size,
        texels,
    };
    if let Some(city) = city {
        paint_relief(&mut map, city);
        paint_dry_roads(&mut map, city);
    }
    map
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
        map.for_each_texel_in(map.area, |centre, [_, _, rise, _]| {
            *rise = encode_rise(relief.rise_at(centre))
        });
    }
}

/// Marks where the level of the sea passes through a cutting or a tunnel.
fn paint_dry_roads(map: &mut Raster<[u8; 4]>, city: &City) {
    for road in city.streets.roads.iter() {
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
    for building in city.buildings.iter() {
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
    let row_height_m = map.area.size().y / map.size.y as f32;
    for row in 0..map.size.y {
        let y = map.area.min.y + (row as f32 + 0.5) * row_height_m;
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
