//! The survey chart, for the minimap, the map and its export. The avenues run up the page.
//!
//! | Word | Meaning |
//! |---|---|
//! | ground | A position in the city, in metres |
//! | point (`_pt`) | The unit of length on the chart, with y running down |
//! | scale | Points per metre |
//! | density | Pixels per point |
//! | viewport | A rectangle of the city at one scale, measured in points from its top left |
//! | mark | One thing to draw, in points; a list of them becomes pixels or SVG |
//! | page | The framed sheet, with its title, compass rose and scale bar |
//! | tint | The colour that an overlay gives one building or road |

mod compass_rose;
mod figures;
mod height_grid;
mod labels;
mod lettering;
mod lot_tints;
mod marks;
mod names;
mod page;
mod raster;
mod relief;
mod route;
mod streets;
mod svg;
#[cfg(test)]
mod tests;
mod tiles;
mod tints;
mod title_block;
mod town;
mod transit;

pub use labels::{DOT_RADIUS_PT, Label};
pub use lettering::ChartFont;
pub use marks::{CLOSED_ROAD, ChartColor, PAPER};
pub use names::NameLayout;
pub use page::{Page, PageOptions};
pub use route::{Directions, WaypointRoute};
pub use tiles::{MAX_SCALE, MIN_SCALE, TileCache};
pub use tints::{Layer, Tints, ward_color};
pub use title_block::scale_bar_length_m;
pub use transit::TransitDirections;

use crate::base::job::Progress;
use crate::base::polygon::{Polygon, Rect};
use crate::city::{City, Road, SHOAL_WIDTH_M};
use glam::Vec2;
use marks::Mark;
use rstar::primitives::Line;
use rstar::{PointDistance, RTree};
use std::sync::Arc;
use tiny_skia::Pixmap;

/// A city, with the spatial index that charting it needs.
pub struct Basemap {
    pub city: Arc<City>,
    /// The segments of the island's coast. The water's depth depends on the distance to them.
    coast: RTree<Line<[f32; 2]>>,
}

/// A rectangle of the city at one scale.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct ChartViewport {
    /// The ground in its middle.
    pub centre: Vec2,
    /// In points.
    pub size: Vec2,
    /// Points per metre.
    pub scale: f32,
}

impl ChartViewport {
    /// A viewport of `size` points, at the largest scale that shows all of `area`.
    pub fn fitting(area: Rect, size: Vec2) -> Self {
        Self {
            centre: area.centre(),
            size,
            scale: (size / area.size()).min_element(),
        }
    }

    /// Converts a position on the ground to points from the viewport's top left.
    pub fn project(&self, ground: Vec2) -> Vec2 {
        (ground - self.centre) * Vec2::new(self.scale, -self.scale) + self.size / 2.0
    }

    /// Converts points from the viewport's top left to a position on the ground.
    pub fn unproject(&self, point: Vec2) -> Vec2 {
        (point - self.size / 2.0) / Vec2::new(self.scale, -self.scale) + self.centre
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

    /// The ground that the viewport shows, with `margin_pt` more on every side.
    pub fn ground_area(&self, margin_pt: f32) -> Rect {
        Rect::from_centre(self.centre, (self.size / 2.0 + margin_pt) / self.scale)
    }
}

impl Basemap {
    pub fn new(city: Arc<City>) -> Self {
        let coast = &city.terrain.island().coast;
        let segments = coast
            .edges()
            .map(|(from, to)| Line::new(from.into(), to.into()));
        Self {
            coast: RTree::bulk_load(segments.collect()),
            city,
        }
    }

    /// The elevation of the countryside or of the sea bed. It means nothing under the island and
    /// the towns.
    fn elevation_m(&self, ground: Vec2) -> f32 {
        let terrain = &self.city.terrain;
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
        marks.extend(town::ground_marks(&self.city, viewport));
        for park in &self.city.parks {
            marks.extend(relief::park_marks(&self.city, park, viewport, density, progress).await);
        }
        marks.extend(streets::street_marks(&self.city, viewport));
        marks.extend(relief::hill_marks(&self.city, viewport, progress).await);
        marks.extend(town::built_marks(&self.city, viewport, tints));
        marks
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
        raster::rasterise(&marks, viewport.size, density, progress).await
    }
}
