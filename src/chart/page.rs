//! The framed sheet: the chart inside a graduated border, with a title block and a compass rose.
//!
//! The neatline is the rectangle that bounds the charted area, just inside the border.

use super::compass_rose::{self, compass_rose_marks};
use super::labels::{DOT_RADIUS_PT, Label};
use super::marks::{CLOSED_ROAD, INK, Mark, PAPER, rect_corners};
use super::names::NameLayout;
use super::raster::rasterise;
use super::title_block::{TitleBlock, scale_bar_length_m};
use super::{AnchoredLabel, Basemap, ChartViewport, Territory, Tints};
use crate::base::job::Progress;
use crate::base::polygon::Rect;
use crate::city::{City, RoadId};
use glam::{DVec2, UVec2, Vec2};
use tiny_skia::Pixmap;

/// Whatever its size in pixels, a page is laid out with this area in square points.
const PAGE_AREA: f32 = 1300.0 * 1650.0;
/// From the page's edge to the neatline.
const MARGIN_PT: f32 = 44.0;
/// The relief is computed at no more than this many pixels per point.
const MAX_RELIEF_DENSITY: f32 = 2.0;

pub struct Page {
    pub(super) marks: Vec<Mark>,
    pub(super) size_pt: Vec2,
    /// Pixels per point.
    pub(super) density: f32,
}

/// A part of the ground, in the shape of the page.
#[derive(Clone, Copy)]
pub struct PageArea {
    pub centre: DVec2,
    pub width_m: f32,
}

/// What a page shows, and how large it is.
pub struct PageOptions<'a> {
    /// What to show; None for the whole city.
    pub area: Option<PageArea>,
    pub territories: &'a [Territory],
    pub size_px: UVec2,
    /// The colours of an overlay.
    pub tints: Option<&'a Tints>,
    pub closed_roads: &'a [RoadId],
}

impl Page {
    /// Lays out a chart of `area`, or by default of the whole city, for a picture of `size_px`.
    pub async fn new(basemap: &Basemap, options: PageOptions<'_>, progress: Progress) -> Self {
        let PageOptions {
            area,
            territories,
            size_px,
            tints,
            closed_roads,
        } = options;
        let city = &*basemap.city;
        let density = (size_px.as_vec2().element_product() / PAGE_AREA).sqrt();
        let size_pt = size_px.as_vec2() / density;
        let viewport = page_viewport(city, area, size_pt);
        let neatline = Rect {
            min: Vec2::splat(MARGIN_PT),
            max: size_pt - MARGIN_PT,
        };
        let margins = margin_rects(size_pt, neatline);
        let title_block = TitleBlock::in_top_left(neatline);
        let rose_bounds = compass_rose::bounds_in_bottom_right(neatline);
        let reserved = [&margins[..], &[title_block.bounds, rose_bounds]].concat();

        let relief_density = density.min(MAX_RELIEF_DENSITY);
        let mut marks = basemap
            .marks(&viewport, relief_density, tints, &progress)
            .await;
        if viewport.shows_town_of(city) {
            marks.extend(closed_roads_mark(city, &viewport, closed_roads));
        }
        let mut annotations: Vec<AnchoredLabel> = territories
            .iter()
            .flat_map(|territory| territory.labels(city))
            .collect();
        annotations.extend(basemap.annotations(&viewport, &progress).await);
        let labels =
            NameLayout::new(city, viewport.scale).labels_in(&viewport, &annotations, &reserved);
        marks.extend(label_marks(labels));
        for margin in margins {
            marks.extend(Mark::fill_rect(margin, PAPER));
        }
        marks.extend(border_marks(&viewport, neatline));
        marks.extend(title_block.marks(city, &viewport, tints));
        marks.extend(compass_rose_marks(city, rose_bounds.centre()));
        Self {
            marks,
            size_pt,
            density,
        }
    }

    /// Draws the page as pixels.
    pub async fn rasterise(&self, progress: Progress) -> Pixmap {
        rasterise(&self.marks, self.size_pt, self.density, &progress).await
    }
}

/// All that is built, with some country around it.
fn whole_city_area(city: &City) -> Rect {
    let built = city.terrain.built_bounds;
    built.grown(0.1 * built.size().y + 400.0)
}

/// A viewport over the whole page, at the scale that fits `area` or the city inside the neatline.
fn page_viewport(city: &City, area: Option<PageArea>, page_size_pt: Vec2) -> ChartViewport {
    let inner_size_pt = (page_size_pt - 2.0 * MARGIN_PT).max(Vec2::ONE);
    let Some(PageArea { centre, width_m }) = area else {
        return ChartViewport {
            size: page_size_pt,
            ..ChartViewport::fitting(whole_city_area(city), inner_size_pt)
        };
    };
    let area_size_m = page_size_pt / page_size_pt.x * width_m;
    ChartViewport {
        centre,
        size: page_size_pt,
        scale: (inner_size_pt / area_size_m).min_element(),
    }
}

/// Four rectangles that cover all that is outside the neatline, to well beyond the page's edge.
fn margin_rects(page_size_pt: Vec2, neatline: Rect) -> [Rect; 4] {
    const BLEED_PT: f32 = 500.0;
    let outer_min = Vec2::splat(-BLEED_PT);
    let outer_max = page_size_pt + BLEED_PT;
    let top = Rect::from_corners(outer_min, Vec2::new(outer_max.x, neatline.min.y));
    let left = Rect::from_corners(outer_min, Vec2::new(neatline.min.x, outer_max.y));
    let bottom = Rect::from_corners(outer_max, Vec2::new(outer_min.x, neatline.max.y));
    let right = Rect::from_corners(outer_max, Vec2::new(neatline.max.x, outer_min.y));
    [top, left, bottom, right]
}

/// Red lines along the closed roads, or None if there are none.
fn closed_roads_mark(
    city: &City,
    viewport: &ChartViewport,
    closed_roads: &[RoadId],
) -> Option<Mark> {
    let centrelines = closed_roads
        .iter()
        .map(|&road| viewport.project_road(&city.streets.roads[road]));
    Mark::lines(centrelines, CLOSED_ROAD, 3.0)
}

/// The labels' dots, each on a halo of paper, and then their texts.
fn label_marks(labels: Vec<Label>) -> Vec<Mark> {
    const DOT_HALO_RADIUS_PT: f32 = 3.4;
    let dots = |radius: f32| {
        labels
            .iter()
            .filter_map(move |label| Some((label.dot?, radius)))
    };
    let mut marks = Vec::new();
    marks.extend(Mark::discs(dots(DOT_HALO_RADIUS_PT), PAPER));
    marks.extend(Mark::discs(dots(DOT_RADIUS_PT), INK));
    marks.extend(labels.into_iter().map(Mark::Text));
    marks
}

/// The graduated border: a band of black and white bars around the neatline, in a heavy frame.
fn border_marks(viewport: &ChartViewport, neatline: Rect) -> Vec<Mark> {
    let band = neatline.grown(5.0);
    let frame = neatline.grown(12.0);
    let bars = border_bars(viewport, neatline, band);
    let mut marks = Vec::new();
    marks.extend(Mark::fill(bars.into_iter().map(rect_corners), INK));
    marks.extend(Mark::outline_rect(neatline, INK, 0.8));
    marks.extend(Mark::outline_rect(band, INK, 0.8));
    marks.extend(Mark::outline_rect(frame, INK, 2.4));
    marks
}

/// The black bars between the neatline and the outer edge of the `band`. Bars and gaps are a round
/// distance long, counted from the city's origin.
fn border_bars(viewport: &ChartViewport, neatline: Rect, band: Rect) -> Vec<Rect> {
    const MAX_BAR_PT: f32 = 90.0;
    let bar_pt = scale_bar_length_m(MAX_BAR_PT / viewport.scale) * viewport.scale;
    let period_pt = 2.0 * bar_pt;
    let origin = viewport.pattern_origin(period_pt);
    let mut bars = Vec::new();
    for axis in [Vec2::X, Vec2::Y] {
        let across = Vec2::ONE - axis;
        let side_start = neatline.min.dot(axis);
        let side_end = neatline.max.dot(axis);
        let first_start = side_start - (side_start - origin.dot(axis)).rem_euclid(period_pt);
        let starts = (0..).map(|index| first_start + period_pt * index as f32);
        for start in starts.take_while(|&start| start < side_end) {
            let from = axis * start.clamp(side_start, side_end);
            let to = axis * (start + bar_pt).clamp(side_start, side_end);
            // Opposite sides of the page have the same bar.
            bars.push(Rect::from_corners(
                from + band.min * across,
                to + neatline.min * across,
            ));
            bars.push(Rect::from_corners(
                from + neatline.max * across,
                to + band.max * across,
            ));
        }
    }
    bars
}
