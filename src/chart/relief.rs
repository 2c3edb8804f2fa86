//! Elevation tints, hillshade, contours and hatched shores, for the countryside and the parks.

use super::height_grid::{CELL_PT, HeightGrid, TerrainSample};
use super::marks::{CONTOUR_INK, Mark, WATER_INK, with_opacity};
use super::{Basemap, ChartViewport};
use crate::base::job::Progress;
use crate::base::polygon::Rect;
use crate::city::{City, Park, STREET_LEVEL_M};
use glam::{Vec2, Vec3};
use std::ops::RangeInclusive;
use tiny_skia::{Pixmap, PremultipliedColorU8};

/// Every fifth contour is an index contour, which is bold.
pub const CONTOURS_PER_INDEX: f32 = 5.0;
/// The colour up to each height, in metres above the sea. Water is tinted by its depth, as a
/// negative height.
const ELEVATION_TINTS: [(f32, [u8; 3]); 13] = [
    (-20.0, [232, 240, 236]),
    (-15.0, [220, 234, 234]),
    (-10.0, [205, 226, 230]),
    (-5.0, [188, 216, 225]),
    (0.0, [168, 204, 219]),
    (10.0, [219, 226, 188]),
    (20.0, [227, 229, 186]),
    (50.0, [235, 229, 182]),
    (100.0, [234, 218, 168]),
    (150.0, [227, 201, 152]),
    (200.0, [216, 183, 140]),
    (300.0, [202, 166, 130]),
    (f32::INFINITY, [188, 156, 134]),
];
/// What woods multiply the tint by.
const WOODS_FACTOR: Vec3 = Vec3::new(0.86, 0.94, 0.85);
/// What a park's lawns multiply the tint by.
const LAWN_FACTOR: Vec3 = Vec3::new(0.9, 0.98, 0.88);
/// The light comes from the top left of the page.
const TO_LIGHT: Vec3 = Vec3::new(-0.55, -0.55, 0.63);
/// How strongly the hillshade changes red, green and blue. Shade is a little blue, as outdoors.
const SHADE_STRENGTH: Vec3 = Vec3::new(0.42, 0.4, 0.3);
/// A shore is hatched with horizontal strokes, this far apart and this long.
const HATCH_SPACING_PT: f32 = 2.0;
const HATCH_LENGTH_PT: f32 = 7.0;

/// What differs between the relief of the countryside and that of a park.
struct ReliefStyle {
    /// The vertical exaggeration of the hillshade.
    exaggeration: f32,
    /// What the tint is multiplied by above the water.
    land_factor: Vec3,
    /// The height between contours on land.
    land_interval_m: f32,
    /// The depth between contours under water.
    depth_interval_m: f32,
}

/// The height between contours on land, at a scale in points per metre.
pub fn contour_interval_m(scale: f32) -> f32 {
    match scale {
        ..0.04 => 50.0,
        0.04..0.1 => 20.0,
        0.1..0.3 => 10.0,
        0.3..0.8 => 5.0,
        0.8..2.0 => 2.0,
        _ => 1.0,
    }
}

/// The relief of the mainland and the sea bed, over the whole viewport.
pub async fn countryside_marks(
    basemap: &Basemap,
    viewport: &ChartViewport,
    density: f32,
    progress: &Progress,
) -> Vec<Mark> {
    let bounds = Rect {
        min: Vec2::ZERO,
        max: viewport.size,
    };
    let terrain_at = |ground: Vec2| {
        let height_m = basemap.elevation_m(ground);
        let tree_cover = if height_m > 0.0 {
            basemap.city.terrain.mainland.tree_cover(ground)
        } else {
            0.0
        };
        TerrainSample {
            height_m: height_m.max(0.0),
            depth_m: -height_m,
            tree_cover,
        }
    };
    let grid = HeightGrid::sample(viewport, bounds, terrain_at, progress).await;
    let land_interval_m = contour_interval_m(viewport.scale);
    let style = ReliefStyle {
        exaggeration: 4.0,
        land_factor: Vec3::ONE,
        land_interval_m,
        depth_interval_m: if land_interval_m >= 5.0 { 5.0 } else { 1.0 },
    };
    relief_marks(&grid, &style, viewport, density, progress).await
}

/// The relief of the part of a park that is in the viewport, with finer contours.
pub async fn park_marks(
    city: &City,
    park: &Park,
    viewport: &ChartViewport,
    density: f32,
    progress: &Progress,
) -> Vec<Mark> {
    let whole_park = Rect::from_corners(
        viewport.project(park.bounds.min),
        viewport.project(park.bounds.max),
    );
    let visible = Rect {
        min: whole_park.min.max(Vec2::ZERO),
        max: whole_park.max.min(viewport.size),
    };
    let is_out_of_view = visible.min.cmpge(visible.max).any();
    if is_out_of_view {
        return Vec::new();
    }
    let surface = city.surface_in(park.bounds);
    let terrain_at = |ground: Vec2| {
        /// The lake's banks end within this multiple of its radius.
        const BANKS: f32 = 1.3;
        let level_m = surface.level_at(ground);
        let mut depth_m = park.lake_level_m - level_m;
        // On a hill, the land further off may lie below the lake.
        if park.relative_lake_distance(ground) > BANKS {
            depth_m = -depth_m.abs();
        }
        TerrainSample {
            height_m: level_m + depth_m.max(0.0),
            depth_m,
            tree_cover: park.tree_cover(ground),
        }
    };
    let grid = HeightGrid::sample(viewport, visible, terrain_at, progress).await;
    let style = ReliefStyle {
        exaggeration: 3.0,
        land_factor: LAWN_FACTOR,
        land_interval_m: (contour_interval_m(viewport.scale) / 2.5).max(1.0).round(),
        depth_interval_m: 5.0,
    };
    relief_marks(&grid, &style, viewport, density, progress).await
}

/// The contours of the hills that the streets stand on.
pub async fn hill_marks(city: &City, viewport: &ChartViewport, progress: &Progress) -> Vec<Mark> {
    let relief = &city.terrain.relief;
    if relief.is_flat_in(viewport.ground_area(CELL_PT)) {
        return Vec::new();
    }
    let bounds = Rect {
        min: Vec2::ZERO,
        max: viewport.size,
    };
    let terrain_at = |ground: Vec2| TerrainSample {
        height_m: STREET_LEVEL_M + relief.rise_at(ground),
        depth_m: -STREET_LEVEL_M,
        tree_cover: 0.0,
    };
    let grid = HeightGrid::sample(viewport, bounds, terrain_at, progress).await;
    let land_interval_m = contour_interval_m(viewport.scale);
    let style = ReliefStyle {
        exaggeration: 1.0,
        land_factor: Vec3::ONE,
        land_interval_m,
        depth_interval_m: land_interval_m,
    };
    contour_marks(&grid, &style, progress).await
}

/// The shaded picture of a grid, with its contours and its shoreline on top.
async fn relief_marks(
    grid: &HeightGrid,
    style: &ReliefStyle,
    viewport: &ChartViewport,
    density: f32,
    progress: &Progress,
) -> Vec<Mark> {
    let shading = shading_factors(grid, style, viewport.scale);
    let mut marks = Vec::new();
    marks.extend(shaded_image(grid, &shading, density, progress).await);
    marks.extend(contour_marks(grid, style, progress).await);
    marks.extend(shoreline_marks(grid, viewport));
    marks
}

/// For each sample, what the land's tint is multiplied by: the hillshade and the vegetation.
fn shading_factors(grid: &HeightGrid, style: &ReliefStyle, scale: f32) -> Vec<Vec3> {
    let factor = |(index, &tree_cover): (usize, &f32)| {
        let downhill = grid.fall_around_m(index) * style.exaggeration * scale / (2.0 * CELL_PT);
        let normal = downhill.extend(1.0).normalize();
        // Level ground keeps its tint.
        let hillshade = Vec3::ONE + SHADE_STRENGTH * (normal.dot(TO_LIGHT) - TO_LIGHT.z);
        hillshade * style.land_factor * Vec3::ONE.lerp(WOODS_FACTOR, tree_cover)
    };
    grid.tree_cover.iter().enumerate().map(factor).collect()
}

/// A picture of the grid's bounds in elevation tints, multiplied on land by the samples'
/// `shading`. The job yields after each row.
async fn shaded_image(
    grid: &HeightGrid,
    shading: &[Vec3],
    density: f32,
    progress: &Progress,
) -> Option<Mark> {
    let bounds = grid.bounds;
    let size_pt = bounds.size();
    let size_px = (size_pt * density).ceil().as_uvec2();
    let mut picture = Pixmap::new(size_px.x, size_px.y)?;
    for (y, row) in picture
        .pixels_mut()
        .chunks_mut(size_px.x as usize)
        .enumerate()
    {
        for (x, pixel) in row.iter_mut().enumerate() {
            let pixel_centre = Vec2::new(x as f32, y as f32) + 0.5;
            let point = bounds.min + pixel_centre / size_px.as_vec2() * size_pt;
            let depth_m = grid.depth_m(point);
            let color = if depth_m < 0.0 {
                elevation_tint(grid.interpolate(&grid.heights_m, point).max(f32::EPSILON))
                    * grid.interpolate(shading, point)
            } else {
                elevation_tint(-depth_m)
            };
            *pixel =
                PremultipliedColorU8::from_rgba(color.x as u8, color.y as u8, color.z as u8, 255)?;
        }
        progress.yield_at(0.0).await;
    }
    Some(Mark::Image { picture, bounds })
}

/// The colour for a height above the water, with channels from 0 to 255.
fn elevation_tint(height_m: f32) -> Vec3 {
    let class = ELEVATION_TINTS.partition_point(|&(max_height_m, _)| max_height_m < height_m);
    let (_, rgb) = ELEVATION_TINTS[class];
    Vec3::from(rgb.map(f32::from))
}

/// The contours on land, and then those under water. The job yields after each.
async fn contour_marks(grid: &HeightGrid, style: &ReliefStyle, progress: &Progress) -> Vec<Mark> {
    let lowest_m = grid.heights_m.iter().copied().fold(f32::MAX, f32::min);
    let highest_m = grid.heights_m.iter().copied().fold(f32::MIN, f32::max);
    // No contour runs along the lowest ground, which may be level.
    let land_m = lowest_m + 0.1..=highest_m;
    let depths_m = 0.0..=grid.depths_m.iter().copied().fold(0.0, f32::max);

    let mut marks = Vec::new();
    for number in contour_numbers(land_m, style.land_interval_m) {
        let lines = grid.contour_lines(&grid.heights_m, number as f32 * style.land_interval_m);
        let is_index = number % CONTOURS_PER_INDEX as i32 == 0;
        marks.extend(if is_index {
            Mark::lines(lines, with_opacity(CONTOUR_INK, 230), 1.1)
        } else {
            Mark::lines(lines, with_opacity(CONTOUR_INK, 150), 0.5)
        });
        progress.yield_at(0.0).await;
    }
    for number in contour_numbers(depths_m, style.depth_interval_m) {
        let lines = grid.contour_lines(&grid.depths_m, number as f32 * style.depth_interval_m);
        marks.extend(Mark::lines(lines, with_opacity(WATER_INK, 110), 0.5));
        progress.yield_at(0.0).await;
    }
    marks
}

/// The positive numbers n for which n × `interval_m` lies in `range_m`.
fn contour_numbers(range_m: RangeInclusive<f32>, interval_m: f32) -> RangeInclusive<i32> {
    let first = (range_m.start() / interval_m).ceil().max(1.0) as i32;
    let last = (range_m.end() / interval_m).floor() as i32;
    first..=last
}

/// The line where the grid meets the water, with its hatching.
fn shoreline_marks(grid: &HeightGrid, viewport: &ChartViewport) -> Vec<Mark> {
    let shoreline = grid.contour_lines(&grid.depths_m, 0.0);
    let segments = shoreline
        .iter()
        .flat_map(|line| line.windows(2).map(|pair| [pair[0], pair[1]]));
    let is_water_right = |point: Vec2, _direction: Vec2| grid.depth_m(point + Vec2::X) > 0.0;
    let mut marks = Vec::new();
    marks.extend(shore_hatching(viewport, segments, is_water_right));
    marks.extend(Mark::lines(shoreline, WATER_INK, 0.9));
    marks
}

/// Horizontal strokes from the segments of a shore out over the water. `is_water_right` is called
/// with a point of a segment and the segment's direction, both in points.
pub fn shore_hatching(
    viewport: &ChartViewport,
    segments: impl Iterator<Item = [Vec2; 2]>,
    is_water_right: impl Fn(Vec2, Vec2) -> bool,
) -> Option<Mark> {
    const OVERSCAN_PT: f32 = 2.0;
    // Rows are fixed to the ground, so that they run on from one tile to the next.
    let first_row_y = viewport.project(Vec2::ZERO).y.rem_euclid(HATCH_SPACING_PT) + 0.5;
    let first_row_from = |y: f32| ((y - first_row_y) / HATCH_SPACING_PT).ceil() as i32;
    let mut strokes = Vec::new();
    for [from, to] in segments {
        let top = from.y.min(to.y).max(-OVERSCAN_PT);
        let bottom = from.y.max(to.y).min(viewport.size.y + OVERSCAN_PT);
        for row in first_row_from(top)..first_row_from(bottom) {
            let y = first_row_y + row as f32 * HATCH_SPACING_PT;
            let on_shore = from.lerp(to, (y - from.y) / (to.y - from.y));
            let rightwards_pt = if is_water_right(on_shore, to - from) {
                HATCH_LENGTH_PT
            } else {
                -HATCH_LENGTH_PT
            };
            strokes.push([on_shore, on_shore + Vec2::X * rightwards_pt]);
        }
    }
    Mark::lines(strokes, with_opacity(WATER_INK, 170), 0.5)
}
