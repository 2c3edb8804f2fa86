//! The survey chart, for the minimap, the map and its export. The avenues run up the page, and the
//! land runs on without end.
//!
//! | Word | Meaning |
//! |---|---|
//! | ground | A position in metres. One that may be far from the city is a `DVec2` |
//! | home | The city and its country, as the 3D view has them; all beyond is the far land |
//! | spacing | The metres between samples of the land; finer detail is left out |
//! | point (`_pt`) | The unit of length on the chart, with y running down |
//! | scale | Points per metre |
//! | density | Pixels per point |
//! | viewport | A rectangle of the ground at one scale, measured in points from its top left |
//! | mark | One thing to draw, in points; a list of them becomes pixels or SVG |
//! | page | The framed sheet, with its title, compass rose and scale bar |
//! | tint | The colour that an overlay gives one building or road |

mod compass_rose;
mod elevation_tints;
mod extremes;
mod far_land;
mod far_noise;
#[cfg(test)]
mod far_tests;
mod figures;
mod flight;
mod height_grid;
mod labels;
mod lettering;
mod lot_tints;
mod marks;
mod minor_names;
mod names;
mod page;
mod raster;
mod relief;
mod route;
mod shores;
mod streets;
mod svg;
mod territories;
#[cfg(test)]
mod tests;
#[cfg(test)]
mod tile_tests;
mod tiles;
mod tints;
mod title_block;
mod town;
mod transit;

pub use flight::ChartFlight;
pub use labels::{AnchoredLabel, DOT_RADIUS_PT, Label};
pub use lettering::ChartFont;
pub use marks::{CLOSED_ROAD, ChartColor, PAPER};
pub use names::NameLayout;
pub use page::{Page, PageArea, PageOptions};
pub use route::{Directions, WaypointRoute};
pub use territories::{Territory, find_territories, whereabouts};
pub use tiles::{MAX_SCALE, MIN_SCALE, TileCache};
pub use tints::{Layer, Tints, ward_color};
pub use title_block::scale_bar_length_m;
pub use transit::TransitDirections;

use crate::base::job::Progress;
use crate::base::polygon::{Polygon, Rect};
use crate::city::{City, Road, SHOAL_WIDTH_M, STREET_LEVEL_M};
use far_land::{FarLand, HOME_REACH_M};
use glam::{DVec2, I64Vec2, Vec2};
use marks::Mark;
use minor_names::LandformMemo;
use rstar::primitives::Line;
use rstar::{PointDistance, RTree};
use std::sync::Arc;
use tiny_skia::Pixmap;

/// The chart's centre stays within this distance of the city along each axis. An `f64` still holds
/// a tenth of a millimetre there.
pub const MAX_REACH_M: f64 = 1e12;
/// At a smaller scale than this, the city is only a name.
const MIN_TOWN_SCALE: f32 = 1.0 / 200.0;

/// A city and the land around it, with the indexes that charting them needs.
pub struct Basemap {
    pub city: Arc<City>,
    /// The segments of the island's coast. The water's depth depends on the distance to them.
    coast: RTree<Line<[f32; 2]>>,
    far_land: FarLand,
    landform_memo: LandformMemo,
}

/// A rectangle of the ground at one scale.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ChartViewport {
    /// The ground in its middle.
    pub centre: DVec2,
    /// In points.
    pub size: Vec2,
    /// Points per metre.
    pub scale: f32,
}

impl ChartViewport {
    /// A viewport of `size` points, at the largest scale that shows all of `area`.
    pub fn fitting(area: Rect, size: Vec2) -> Self {
        Self {
            centre: area.centre().as_dvec2(),
            size,
            scale: (size / area.size()).min_element(),
        }
    }

    /// Converts a position on the ground to points from the viewport's top left.
    pub fn project(&self, ground: impl Into<DVec2>) -> Vec2 {
        let from_centre_m = (ground.into() - self.centre).as_vec2();
        from_centre_m * Vec2::new(self.scale, -self.scale) + self.size / 2.0
    }

    /// Converts points from the viewport's top left to a position on the ground.
    pub fn unproject(&self, point: Vec2) -> DVec2 {
        let from_centre_m = (point - self.size / 2.0) / Vec2::new(self.scale, -self.scale);
        self.centre + from_centre_m.as_dvec2()
    }

    /// Where a pattern starts that is fixed to the ground and repeats every `period_pt` both ways.
    fn pattern_origin(&self, period_pt: f32) -> Vec2 {
        let origin = self.centre * f64::from(self.scale) * DVec2::new(-1.0, 1.0)
            + self.size.as_dvec2() / 2.0;
        origin.rem_euclid(DVec2::splat(period_pt.into())).as_vec2()
    }

    /// The squares of a grid over the ground that the viewport overlaps, by their indexes.
    fn grid_squares(&self, side_m: f64) -> impl Iterator<Item = I64Vec2> + use<> {
        let half_size_m = self.size.as_dvec2() / f64::from(2.0 * self.scale);
        let first = ((self.centre - half_size_m) / side_m).floor().as_i64vec2();
        let end = ((self.centre + half_size_m) / side_m).ceil().as_i64vec2();
        (first.y..end.y).flat_map(move |y| (first.x..end.x).map(move |x| I64Vec2::new(x, y)))
    }

    /// The vertices of a polygon on the ground, in points.
    fn project_polygon(&self, polygon: &Polygon) -> impl Iterator<Item = Vec2> {
        polygon.vertices.iter().map(|&vertex| self.project(vertex))
    }

    /// A road's centre line, in points.
    fn project_road(&self, road: &Road) -> Vec<Vec2> {
        road.line
            .points()
            .map(|point| self.project(point))
            .collect()
    }

    /// The ground that the viewport shows, with `margin_pt` more on every side. It is exact only
    /// near the city.
    pub fn ground_area(&self, margin_pt: f32) -> Rect {
        Rect::from_centre(
            self.centre.as_vec2(),
            (self.size / 2.0 + margin_pt) / self.scale,
        )
    }

    /// Whether any of the city's home country is in view.
    pub fn shows_home_of(&self, city: &City) -> bool {
        let home = city.terrain.built_bounds.grown(HOME_REACH_M);
        self.ground_area(0.0).touches(&home)
    }

    /// Whether the city's streets would be drawn, if any are in view.
    pub fn shows_town_of(&self, city: &City) -> bool {
        self.scale >= MIN_TOWN_SCALE && self.shows_home_of(city)
    }
}

impl Basemap {
    pub fn new(city: Arc<City>) -> Self {
        let coast = &city.terrain.island().coast;
        let segments = coast
            .edges()
            .map(|(from, to)| Line::new(from.into(), to.into()));
        let built = city.terrain.built_bounds;
        let built_radius_m = built.min.abs().max(built.max.abs()).length();
        let stream = city.recipe.root_seed().stream("far land");
        Self {
            coast: RTree::bulk_load(segments.collect()),
            far_land: FarLand::new(&stream, &city.terrain.mainland, built_radius_m),
            landform_memo: LandformMemo::default(),
            city,
        }
    }

    /// The basemap of a revision of the same city. No edit moves a coast or the far land.
    pub fn revised(&self, city: Arc<City>) -> Self {
        Self {
            city,
            coast: self.coast.clone(),
            far_land: self.far_land.clone(),
            landform_memo: LandformMemo::default(),
        }
    }

    /// The elevation of the countryside or of the sea bed, as samples `spacing_m` apart show it.
    /// With a spacing of 0 it is the true one. It means nothing under the island and the towns.
    fn elevation_m(&self, ground: DVec2, spacing_m: f32) -> f32 {
        /// From this spacing on, the hollow under a town would show beyond its coast.
        const COARSE_SPACING_M: f32 = 100.0;
        let terrain = &self.city.terrain;
        if !self.far_land.is_home(ground) {
            return self.far_land.height_m(&terrain.mainland, ground, spacing_m);
        }
        let ground = ground.as_vec2();
        if spacing_m >= COARSE_SPACING_M && terrain.land_at(ground).is_some() {
            return STREET_LEVEL_M;
        }
        let is_near_island = terrain.island_bounds.distance_outside(ground) < SHOAL_WIDTH_M;
        let nearest_segment = if is_near_island {
            self.coast.nearest_neighbor(&ground.into())
        } else {
            None
        };
        let to_coast_m = nearest_segment.map_or(SHOAL_WIDTH_M, |segment| {
            segment.distance_2(&ground.into()).sqrt()
        });
        terrain.bed_height_m(ground, to_coast_m)
    }

    /// The marks for everything but the labels, from the bottom layer up.
    async fn marks(
        &self,
        viewport: &ChartViewport,
        density: f32,
        tints: Option<&Tints>,
        progress: &Progress,
    ) -> Vec<Mark> {
        let mut marks = relief::countryside_marks(self, viewport, density, progress).await;
        if !viewport.shows_town_of(&self.city) {
            return marks;
        }
        marks.extend(town::ground_marks(&self.city, viewport));
        for park in &self.city.parks {
            marks.extend(relief::park_marks(&self.city, park, viewport, density, progress).await);
        }
        marks.extend(streets::street_marks(&self.city, viewport));
        marks.extend(relief::hill_marks(&self.city, viewport, progress).await);
        marks.extend(town::built_marks(&self.city, viewport, tints));
        marks
    }

    /// The minor names, soundings and contour figures of a viewport. Those of two that adjoin are
    /// the same as those of one that covers both.
    async fn annotations(
        &self,
        viewport: &ChartViewport,
        progress: &Progress,
    ) -> Vec<AnchoredLabel> {
        let mut labels = minor_names::minor_names(self, viewport, progress).await;
        labels.extend(figures::elevation_figures(self, viewport, progress).await);
        labels
    }

    /// Draws a viewport without labels, at `density` pixels per point.
    pub async fn render(
        &self,
        viewport: &ChartViewport,
        density: f32,
        tints: Option<&Tints>,
        progress: &Progress,
    ) -> Pixmap {
        let marks = self.marks(viewport, density, tints, progress).await;
        raster::rasterise_tile(&marks, viewport.size, density, progress).await
    }
}
