//! The numbers on the chart: soundings on the water, and heights on the index contours.

use super::far_noise::{hash_lattice_point, signed_pair};
use super::height_grid::drawn_spacing_m;
use super::labels::{AnchoredLabel, Label, LabelRank};
use super::lettering::{ChartFont, LabelStyle};
use super::marks::{CONTOUR_INK, WATER_INK};
use super::relief::{CONTOURS_PER_INDEX, contour_interval_m};
use super::{Basemap, ChartViewport};
use crate::base::job::Progress;
use glam::{DVec2, I64Vec2, Vec2};

/// The chart is divided into square cells of this side, and each has at most one figure.
const CELL_PT: f32 = 64.0;
/// A sounding has water for this far to each side.
const SOUNDING_REACH_PT: f32 = 12.0;
/// A contour's direction is taken over this far to each side of its figure.
const GRADIENT_REACH_PT: f32 = 6.0;
const FONT_SIZE_PT: f32 = 9.0;
/// The share of the cells on land that try to label a contour.
const LABELLED_LAND_SHARE: f32 = 0.25;
/// The share of the cells that have a sounding, beyond the home waters.
const SOUNDED_FAR_SHARE: f32 = 0.6;

/// Places figures on the chart at one scale.
struct FigurePlacer<'a> {
    basemap: &'a Basemap,
    /// Points per metre.
    scale: f32,
}

/// The soundings and contour heights of the cells that a viewport overlaps. The job yields after
/// each cell.
pub async fn elevation_figures(
    basemap: &Basemap,
    viewport: &ChartViewport,
    progress: &Progress,
) -> Vec<AnchoredLabel> {
    let placer = FigurePlacer {
        basemap,
        scale: viewport.scale,
    };
    let mut figures = Vec::new();
    for cell in viewport.grid_squares(placer.cell_m()) {
        figures.extend(placer.figure_in_cell(cell));
        progress.yield_at(0.0).await;
    }
    figures
}

fn figure(anchor: DVec2, label: Label) -> AnchoredLabel {
    AnchoredLabel {
        anchor,
        label,
        rank: LabelRank::Figure,
    }
}

impl FigurePlacer<'_> {
    fn cell_m(&self) -> f64 {
        f64::from(CELL_PT / self.scale)
    }

    /// The elevation that the contours of this scale follow.
    fn drawn_elevation_m(&self, ground: DVec2) -> f32 {
        self.basemap
            .elevation_m(ground, drawn_spacing_m(self.scale))
    }

    /// The depth at a random spot of a cell, or the height of an index contour near that spot.
    fn figure_in_cell(&self, cell: I64Vec2) -> Option<AnchoredLabel> {
        let random_pair = |seed: u64| signed_pair(hash_lattice_point(seed, cell.x, cell.y));
        let spot = (cell.as_dvec2() + 0.5 + 0.3 * random_pair(1).as_dvec2()) * self.cell_m();
        let luck = random_pair(2).x.abs();
        let elevation_m = self.drawn_elevation_m(spot);
        if luck > SOUNDED_FAR_SHARE && !self.basemap.far_land.is_home(spot) {
            return None;
        }
        if elevation_m < 0.0 {
            return self.sounding(spot);
        }
        let index_interval_m = CONTOURS_PER_INDEX * contour_interval_m(self.scale);
        let contour_m = (elevation_m / index_interval_m).round() * index_interval_m;
        let is_shoreline = contour_m == 0.0;
        if is_shoreline || luck > LABELLED_LAND_SHARE {
            return None;
        }
        self.contour_figure(spot, contour_m)
    }

    /// The true depth at `spot`, or None unless there is open water all around it.
    fn sounding(&self, spot: DVec2) -> Option<AnchoredLabel> {
        let reach_m = SOUNDING_REACH_PT / self.scale;
        let is_surrounded_by_water = [DVec2::X, DVec2::Y, DVec2::NEG_X, DVec2::NEG_Y]
            .into_iter()
            .all(|side| self.is_open_water(spot + side * f64::from(reach_m)));
        let city = &self.basemap.city;
        let depth_m = -self.basemap.elevation_m(spot, 0.0);
        if depth_m <= 0.0
            || !is_surrounded_by_water
            || city.nearest_road_within(spot.as_vec2(), reach_m).is_some()
        {
            return None;
        }
        let text = if depth_m < 10.0 {
            format!("{depth_m:.1}")
        } else {
            format!("{depth_m:.0}")
        };
        let style = LabelStyle::new(ChartFont::Italic, FONT_SIZE_PT, WATER_INK).without_halo();
        Some(figure(spot, Label::horizontal(text, style, Vec2::ZERO)))
    }

    /// Whether the ground is below sea level, with no land, pier or beach over it.
    fn is_open_water(&self, ground: DVec2) -> bool {
        let terrain = &self.basemap.city.terrain;
        let near = ground.as_vec2();
        terrain.land_at(near).is_none()
            && !terrain.is_on_pier(near)
            && terrain.beach.height_at(near).is_none()
            && self.drawn_elevation_m(ground) < 0.0
    }

    /// A label that runs along the contour at height `contour_m`, if that passes near `start`.
    fn contour_figure(&self, start: DVec2, contour_m: f32) -> Option<AnchoredLabel> {
        const NEWTON_STEPS: u32 = 4;

        // Newton's method walks to the contour.
        let mut spot = start;
        for _ in 0..NEWTON_STEPS {
            let gradient = self.gradient(spot);
            let rise_m = contour_m - self.drawn_elevation_m(spot);
            let step = gradient * rise_m / gradient.length_squared().max(1e-9);
            spot += step.as_dvec2().clamp_length_max(self.cell_m());
        }

        let gradient = self.gradient(spot);
        let rise_per_point_m = gradient.length() / self.scale;
        let is_on_contour = (self.drawn_elevation_m(spot) - contour_m).abs() < rise_per_point_m;
        let is_near_start = spot.distance(start) < 0.6 * self.cell_m();
        (is_on_contour && is_near_start).then(|| {
            let style = LabelStyle::new(ChartFont::Italic, FONT_SIZE_PT, CONTOUR_INK);
            let label = Label::horizontal(format!("{contour_m}"), style, Vec2::ZERO);
            figure(spot, label.rotated_along(gradient.perp().normalize()))
        })
    }

    /// The rise per metre in x and in y, by central differences.
    fn gradient(&self, ground: DVec2) -> Vec2 {
        let reach_m = GRADIENT_REACH_PT / self.scale;
        let rise_m = |axis: DVec2| {
            let step = axis * f64::from(reach_m);
            self.drawn_elevation_m(ground + step) - self.drawn_elevation_m(ground - step)
        };
        Vec2::new(rise_m(DVec2::X), rise_m(DVec2::Y)) / (2.0 * reach_m)
    }
}
