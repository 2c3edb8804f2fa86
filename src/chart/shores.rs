//! The shoreline, and the hatching on its water.

use super::ChartViewport;
use super::height_grid::HeightGrid;
use super::marks::{Mark, WATER_INK, with_opacity};
use glam::Vec2;

/// A shore is hatched with horizontal strokes, this far apart and this long.
const HATCH_SPACING_PT: f32 = 2.0;
const HATCH_LENGTH_PT: f32 = 7.0;

/// The line where the grid meets the water, with its hatching.
pub fn shoreline_marks(
    grid: &HeightGrid,
    hatching_strength: f32,
    viewport: &ChartViewport,
) -> Vec<Mark> {
    let shoreline = grid.contour_lines(&grid.depths_m, 0.0);
    let segments = shoreline
        .iter()
        .flat_map(|line| line.windows(2).map(|pair| [pair[0], pair[1]]));
    let is_water_right = |point: Vec2, _direction: Vec2| grid.depth_m(point + Vec2::X) > 0.0;
    let mut marks = Vec::new();
    marks.extend(shore_hatching(
        viewport,
        segments,
        hatching_strength,
        is_water_right,
    ));
    marks.extend(Mark::lines(shoreline, WATER_INK, 0.9));
    marks
}

/// Horizontal strokes from the segments of a shore out over the water. `is_water_right` is called
/// with a point of a segment and the segment's direction, both in points. A `strength` under 1 makes
/// the strokes shorter and fainter.
pub fn shore_hatching(
    viewport: &ChartViewport,
    segments: impl Iterator<Item = [Vec2; 2]>,
    strength: f32,
    is_water_right: impl Fn(Vec2, Vec2) -> bool,
) -> Option<Mark> {
    const OVERSCAN_PT: f32 = 2.0;
    // Rows are fixed to the ground, so that they run on from one tile to the next.
    let first_row_y = viewport.pattern_origin(HATCH_SPACING_PT).y + 0.5;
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
            strokes.push([on_shore, on_shore + Vec2::X * strength * rightwards_pt]);
        }
    }
    Mark::lines(
        strokes,
        with_opacity(WATER_INK, (170.0 * strength) as u8),
        0.5,
    )
}
