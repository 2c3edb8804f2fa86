//! The numbers on the chart: soundings on the water, and heights on the index contours.

use super::labels::Label;
use super::lettering::{ChartFont, LabelStyle};
use super::marks::{CONTOUR_INK, WATER_INK};
use super::relief::{CONTOURS_PER_INDEX, contour_interval_m};
use super::{Basemap, ChartViewport};
use crate::base::random::hashed_fraction;
use glam::{IVec2, Vec2};

/// The chart is divided into square cells of this side, and each has at most one figure.
const CELL_PT: f32 = 58.0;
/// The ground is sampled this far to each side of a figure.
const SAMPLE_REACH_PT: f32 = 11.0;
const FONT_SIZE_PT: f32 = 9.0;
/// The share of the cells on land that try to label a contour.
const LABELLED_LAND_SHARE: f32 = 0.3;

/// The soundings and contour heights in and around a viewport. The cells are sized for
/// `layout_scale`, so the figures keep their places on the ground while only the viewport zooms.
pub fn elevation_figures(
    basemap: &Basemap,
    viewport: &ChartViewport,
    layout_scale: f32,
) -> Vec<Label> {
    let cell_m = CELL_PT / layout_scale;
    let area = viewport.ground_area(CELL_PT);
    let first = (area.min / cell_m).floor().as_ivec2();
    let last = (area.max / cell_m).floor().as_ivec2();
    let mut figures = Vec::new();
    for y in first.y..=last.y {
        for x in first.x..=last.x {
            figures.extend(figure_in_cell(basemap, viewport, IVec2::new(x, y), cell_m));
        }
    }
    figures
}

/// The depth at a random spot of a cell, or the height of an index contour near that spot.
fn figure_in_cell(
    basemap: &Basemap,
    viewport: &ChartViewport,
    cell: IVec2,
    cell_m: f32,
) -> Option<Label> {
    let seed = (cell.x as u32)
        .wrapping_mul(0x1_0001)
        .wrapping_add(cell.y as u32);
    let jitter = Vec2::new(hashed_fraction(seed, 0), hashed_fraction(seed, 1));
    let spot = (cell.as_vec2() + 0.2 + 0.6 * jitter) * cell_m;
    let elevation_m = basemap.elevation_m(spot);
    if elevation_m < 0.0 {
        return sounding_label(basemap, viewport, spot, -elevation_m);
    }
    let index_interval_m = CONTOURS_PER_INDEX * contour_interval_m(viewport.scale);
    let contour_m = (elevation_m / index_interval_m).round() * index_interval_m;
    let is_shoreline = contour_m == 0.0;
    if is_shoreline || hashed_fraction(seed, 2) > LABELLED_LAND_SHARE {
        return None;
    }
    contour_label(basemap, viewport, spot, contour_m, cell_m)
}

/// The label for the depth at `spot`, or None unless there is open water all around it.
fn sounding_label(
    basemap: &Basemap,
    viewport: &ChartViewport,
    spot: Vec2,
    depth_m: f32,
) -> Option<Label> {
    let reach_m = SAMPLE_REACH_PT / viewport.scale;
    let is_surrounded_by_water = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
        .into_iter()
        .all(|side| is_open_water(basemap, spot + side * reach_m));
    if !is_surrounded_by_water || basemap.city.nearest_road_within(spot, reach_m).is_some() {
        return None;
    }
    let text = if depth_m < 10.0 {
        format!("{depth_m:.1}")
    } else {
        format!("{depth_m:.0}")
    };
    let style = LabelStyle::new(ChartFont::Italic, FONT_SIZE_PT, WATER_INK).without_halo();
    Some(Label::horizontal(text, style, viewport.project(spot)))
}

/// Whether the ground is below sea level, with no land, pier or beach over it.
fn is_open_water(basemap: &Basemap, ground: Vec2) -> bool {
    let terrain = &basemap.city.terrain;
    terrain.land_at(ground).is_none()
        && !terrain.is_on_pier(ground)
        && terrain.beach.height_at(ground).is_none()
        && basemap.elevation_m(ground) < 0.0
}

/// A label that runs along the contour at height `contour_m`, if that passes near `start`.
fn contour_label(
    basemap: &Basemap,
    viewport: &ChartViewport,
    start: Vec2,
    contour_m: f32,
    cell_m: f32,
) -> Option<Label> {
    const NEWTON_STEPS: u32 = 3;
    let reach_m = SAMPLE_REACH_PT / viewport.scale;

    // Newton's method walks to the contour.
    let mut spot = start;
    for _ in 0..NEWTON_STEPS {
        let gradient = elevation_gradient(basemap, spot, reach_m);
        let rise_m = contour_m - basemap.elevation_m(spot);
        let step = gradient * rise_m / gradient.length_squared().max(1e-9);
        spot += step.clamp_length_max(cell_m);
    }

    let gradient = elevation_gradient(basemap, spot, reach_m);
    let rise_per_point_m = gradient.length() / viewport.scale;
    let is_on_contour = (basemap.elevation_m(spot) - contour_m).abs() < rise_per_point_m;
    let is_near_start = spot.distance(start) < 0.6 * cell_m;
    (is_on_contour && is_near_start).then(|| {
        let style = LabelStyle::new(ChartFont::Italic, FONT_SIZE_PT, CONTOUR_INK);
        Label::horizontal(format!("{contour_m}"), style, viewport.project(spot))
            .rotated_along(gradient.perp().normalize())
    })
}

/// The rise per metre in x and in y, by central differences `reach_m` to each side.
fn elevation_gradient(basemap: &Basemap, ground: Vec2, reach_m: f32) -> Vec2 {
    let rise_m = |axis: Vec2| {
        basemap.elevation_m(ground + axis * reach_m) - basemap.elevation_m(ground - axis * reach_m)
    };
    Vec2::new(rise_m(Vec2::X), rise_m(Vec2::Y)) / (2.0 * reach_m)
}
