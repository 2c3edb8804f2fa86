//! The survey chart, for the minimap, the map and its export. The avenues run up the page.
//!
//! | Word | Meaning |
//! |---|---|
//! | window | A rectangle of the city at one scale, measured in points from its top left |
//! | mark | One thing to draw, in points; a list of them becomes pixels or SVG |
//! | page | The framed sheet, with its title, rose and scale |
//! | tint | The colour that an overlay gives one building or road |

mod labels;
mod lettering;
mod marks;
mod page;
mod relief;
mod route;
mod svg;
#[cfg(test)]
mod tests;
mod tiles;
mod tints;
mod town;

pub use labels::{Label, Names};
pub use lettering::Face;
pub use marks::{CLOSED, Color, PAPER};
pub use page::{Page, scale_bar_m};
pub use route::{Directions, Route};
pub use tiles::Tiles;
pub use tints::{Layer, Tints};

use crate::base::job::Progress;
use crate::base::polygon::Rect;
use crate::city::{City, SHOAL_M};
use glam::Vec2;
use marks::Mark;
use rstar::primitives::Line;
use rstar::{PointDistance, RTree};
use std::sync::Arc;
use tiny_skia::Pixmap;

/// A city, ready to be charted.
pub struct Survey {
    pub city: Arc<City>,
    coast: RTree<Line<[f32; 2]>>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Window {
    pub centre: Vec2,
    /// In points.
    pub size: Vec2,
    /// Points to a metre.
    pub scale: f32,
}

impl Window {
    /// The largest scale at which all of `area` is seen.
    pub fn fitting(area: Rect, size: Vec2) -> Self {
        Self {
            centre: area.centre(),
            size,
            scale: (size / area.size()).min_element(),
        }
    }

    pub fn point(&self, ground: Vec2) -> Vec2 {
        (ground - self.centre) * Vec2::new(self.scale, -self.scale) + self.size / 2.0
    }

    pub fn ground(&self, point: Vec2) -> Vec2 {
        (point - self.size / 2.0) / Vec2::new(self.scale, -self.scale) + self.centre
    }

    /// The ground that it shows, and that within `margin` points of its edge.
    pub fn area(&self, margin: f32) -> Rect {
        Rect::around(self.centre, (self.size / 2.0 + margin) / self.scale)
    }
}

impl Survey {
    pub fn new(city: Arc<City>) -> Self {
        let edges = city
            .terrain
            .island()
            .coast
            .edges()
            .map(|(a, b)| Line::new(a.into(), b.into()));
        Self {
            coast: RTree::bulk_load(edges.collect()),
            city,
        }
    }

    /// The height of the country or of the water's bed. It means nothing under the island and the towns.
    fn height(&self, point: Vec2) -> f32 {
        let is_near = self.city.terrain.bounds.depth(point) > -SHOAL_M;
        let nearest = is_near
            .then(|| self.coast.nearest_neighbor(&point.into()))
            .flatten();
        self.city.terrain.bed(
            point,
            nearest.map_or(SHOAL_M, |edge| edge.distance_2(&point.into()).sqrt()),
        )
    }

    /// Everything but the lettering, from the bottom up.
    async fn marks(
        &self,
        window: &Window,
        density: f32,
        tints: Option<&Tints>,
        progress: &Progress,
    ) -> Vec<Mark> {
        let mut marks = relief::country(self, window, density, progress).await;
        marks.extend(town::ground(&self.city, window));
        for park in &self.city.parks {
            marks.extend(relief::park(park, window, density, progress).await);
        }
        marks.extend(town::built(&self.city, window, tints));
        marks
    }

    /// With `density` pixels to a point, and no lettering.
    pub async fn picture(
        &self,
        window: &Window,
        density: f32,
        tints: Option<&Tints>,
        progress: &Progress,
    ) -> Pixmap {
        marks::paint(
            &self.marks(window, density, tints, progress).await,
            window.size,
            density,
            progress,
        )
        .await
    }
}
