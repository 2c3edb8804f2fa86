//! Elevation tints, hillshade, contours and shores, for the countryside and the parks.

use super::elevation_tints::elevation_tint;
use super::height_grid::{CELL_PT, HeightGrid, TerrainSample, drawn_spacing_m};
use super::marks::{CONTOUR_INK, ChartColor, Mark, WATER_INK, with_opacity};
use super::shores::shoreline_marks;
use super::town::YARD;
use super::{Basemap, ChartViewport};
use crate::base::job::Progress;
use crate::base::math::{pow, smoothstep};
use crate::base::polygon::Rect;
use crate::city::{City, Park, STREET_LEVEL_M};
use glam::{DVec2, Vec2, Vec3};
use std::ops::RangeInclusive;
use tiny_skia::{ColorU8, Pixmap, PremultipliedColorU8};

/// Every fifth contour is an index contour, which is bold.
pub const CONTOURS_PER_INDEX: f32 = 5.0;
/// The depths that have a contour besides those at even intervals, where the scale has room.
const SHOAL_CONTOURS_M: [f32; 7] = [5.0, 10.0, 15.0, 20.0, 50.0, 100.0, 200.0];
/// What woods multiply the tint by.
const WOODS_FACTOR: Vec3 = Vec3::new(0.86, 0.94, 0.85);
/// What a park's lawns multiply the tint by.
const LAWN_FACTOR: Vec3 = Vec3::new(0.9, 0.98, 0.88);
/// The light comes from the top left of the page.
const TO_LIGHT: Vec3 = Vec3::new(-0.55, -0.55, 0.63);
/// How strongly the hillshade changes red, green and blue. Shade is a little blue, as outdoors.
const SHADE_STRENGTH: Vec3 = Vec3::new(0.42, 0.4, 0.3);
/// Shallower water than this has no hillshade.
const SHADED_DEPTH_M: f32 = 200.0;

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
    /// How strongly the contours and the hatching are drawn, from 0 to 1.
    line_strength: f32,
}

/// The height between contours on land, at a scale in points per metre.
pub fn contour_interval_m(scale: f32) -> f32 {
    match scale {
        ..0.0007 => 1000.0,
        0.0007..0.003 => 500.0,
        0.003..0.01 => 200.0,
        0.01..0.025 => 100.0,
        0.025..0.05 => 50.0,
        0.05..0.1 => 20.0,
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
    let spacing_m = drawn_spacing_m(viewport.scale);
    let terrain_at = |ground: DVec2| {
        let height_m = basemap.elevation_m(ground, spacing_m);
        let tree_cover = tree_cover(basemap, ground, height_m, spacing_m);
        TerrainSample {
            height_m: height_m.max(0.0),
            depth_m: -height_m,
            tree_cover,
        }
    };
    let grid = HeightGrid::sample(viewport, bounds, terrain_at, progress).await;
    let land_interval_m = contour_interval_m(viewport.scale);
    let style = ReliefStyle {
        // Slopes flatten as the samples spread out.
        exaggeration: 4.0 * pow((spacing_m / 150.0).max(1.0), 0.42),
        land_factor: Vec3::ONE,
        land_interval_m,
        depth_interval_m: land_interval_m,
        line_strength: 0.45 + 0.55 * smoothstep(1500.0, 60.0, spacing_m),
    };
    relief_marks(&grid, &style, viewport, density, progress).await
}

/// How wooded the countryside is, from 0 to 1. Woods fade from the chart before they are specks.
fn tree_cover(basemap: &Basemap, ground: DVec2, height_m: f32, spacing_m: f32) -> f32 {
    let presence = smoothstep(450.0, 60.0, spacing_m);
    if height_m <= 0.0 || presence == 0.0 {
        return 0.0;
    }
    let home = &basemap.city.terrain.mainland;
    presence
        * basemap
            .far_land
            .tree_cover(home, ground, height_m, spacing_m)
}

/// A few samples of a viewport's tints, which are quick enough to stand in for it at once.
pub fn sketch(basemap: &Basemap, viewport: &ChartViewport) -> Pixmap {
    const SIDE_PX: u32 = 28;
    let pixel_pt = viewport.size / SIDE_PX as f32;
    let spacing_m = 2.0 * pixel_pt.x / viewport.scale;
    let terrain = &basemap.city.terrain;
    let shows_town = viewport.shows_town_of(&basemap.city);
    let mut picture = Pixmap::new(SIDE_PX, SIDE_PX).expect("the size is not zero");
    for (index, pixel) in (0..).zip(picture.pixels_mut()) {
        let pixel_centre = Vec2::new((index % SIDE_PX) as f32, (index / SIDE_PX) as f32) + 0.5;
        let ground = viewport.unproject(pixel_centre * pixel_pt);
        let is_in_town = shows_town && terrain.land_at(ground.as_vec2()).is_some();
        *pixel = opaque_pixel(if is_in_town {
            Vec3::new(YARD[0].into(), YARD[1].into(), YARD[2].into())
        } else {
            elevation_tint(basemap.elevation_m(ground, spacing_m))
        });
    }
    picture
}

/// `color` has channels from 0 to 255.
fn opaque_pixel(color: Vec3) -> PremultipliedColorU8 {
    ColorU8::from_rgba(color.x as u8, color.y as u8, color.z as u8, 255).premultiply()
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
    let terrain_at = |ground: DVec2| {
        /// The lake's banks end within this multiple of its radius.
        const BANKS: f32 = 1.3;
        let ground = ground.as_vec2();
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
        line_strength: 1.0,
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
    let terrain_at = |ground: DVec2| TerrainSample {
        height_m: STREET_LEVEL_M + relief.rise_at(ground.as_vec2()),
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
        line_strength: 1.0,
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
    marks.extend(shoreline_marks(grid, style.line_strength, viewport));
    marks
}

/// For each sample, what the tint is multiplied by: the hillshade and the vegetation.
fn shading_factors(grid: &HeightGrid, style: &ReliefStyle, scale: f32) -> Vec<Vec3> {
    /// The sea bed is shaded faintly, and only where it is deep.
    const BED_SHADE: f32 = 0.16;
    /// No slope is shaded as steeper than this, so that mountains stay light enough to read.
    const MAX_SLOPE: f32 = 1.0;
    let factor = |(index, &tree_cover): (usize, &f32)| {
        let depth_m = grid.depths_m[index];
        let fall_m = if depth_m > 0.0 {
            -BED_SHADE
                * smoothstep(SHADED_DEPTH_M, 600.0, depth_m)
                * grid.fall_around_m(&grid.depths_m, index)
        } else {
            grid.fall_around_m(&grid.heights_m, index)
        };
        let downhill = fall_m * style.exaggeration * scale / (2.0 * CELL_PT);
        let normal = (downhill / (1.0 + downhill.length() / MAX_SLOPE))
            .extend(1.0)
            .normalize();
        // Level ground keeps its tint.
        let hillshade = Vec3::ONE + SHADE_STRENGTH * (normal.dot(TO_LIGHT) - TO_LIGHT.z);
        hillshade * style.land_factor * Vec3::ONE.lerp(WOODS_FACTOR, tree_cover)
    };
    grid.tree_cover.iter().enumerate().map(factor).collect()
}

/// A picture of the grid's bounds in elevation tints, multiplied by the samples'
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
            } else if depth_m > SHADED_DEPTH_M {
                elevation_tint(-depth_m) * grid.interpolate(shading, point)
            } else {
                elevation_tint(-depth_m)
            };
            *pixel = opaque_pixel(color);
        }
        progress.yield_at(0.0).await;
    }
    Some(Mark::Image { picture, bounds })
}

/// The contours on land, and then those under water. The job yields after each.
async fn contour_marks(grid: &HeightGrid, style: &ReliefStyle, progress: &Progress) -> Vec<Mark> {
    let heights_m = range_of(&grid.heights_m);
    // No contour runs along the lowest ground, which may be level.
    let land_m = heights_m.start() + 0.1..=*heights_m.end();
    let ink = |color: ChartColor, opacity: f32| {
        with_opacity(color, (opacity * style.line_strength) as u8)
    };

    let mut marks = Vec::new();
    for number in contour_numbers(land_m, style.land_interval_m) {
        let lines = grid.contour_lines(&grid.heights_m, number as f32 * style.land_interval_m);
        let is_index = number % CONTOURS_PER_INDEX as i32 == 0;
        marks.extend(if is_index {
            Mark::lines(lines, ink(CONTOUR_INK, 230.0), 1.1)
        } else {
            Mark::lines(lines, ink(CONTOUR_INK, 150.0), 0.5)
        });
        progress.yield_at(0.0).await;
    }
    for depth_m in contour_depths_m(range_of(&grid.depths_m), style.depth_interval_m) {
        let lines = grid.contour_lines(&grid.depths_m, depth_m);
        marks.extend(Mark::lines(lines, ink(WATER_INK, 110.0), 0.5));
        progress.yield_at(0.0).await;
    }
    marks
}

fn range_of(values: &[f32]) -> RangeInclusive<f32> {
    let values = values.iter().copied();
    values.clone().fold(f32::MAX, f32::min)..=values.fold(f32::MIN, f32::max)
}

/// The depths within `range_m` that have a contour.
fn contour_depths_m(range_m: RangeInclusive<f32>, interval_m: f32) -> Vec<f32> {
    let is_extra = |depth_m: &f32| {
        range_m.contains(depth_m) && depth_m % interval_m != 0.0 && *depth_m >= interval_m / 5.0
    };
    let even =
        contour_numbers(range_m.clone(), interval_m).map(|number| number as f32 * interval_m);
    SHOAL_CONTOURS_M
        .into_iter()
        .filter(is_extra)
        .chain(even)
        .collect()
}

/// The positive numbers n for which n × `interval_m` lies in `range_m`.
fn contour_numbers(range_m: RangeInclusive<f32>, interval_m: f32) -> RangeInclusive<i32> {
    let first = (range_m.start() / interval_m).ceil().max(1.0) as i32;
    let last = (range_m.end() / interval_m).floor() as i32;
    first..=last
}
