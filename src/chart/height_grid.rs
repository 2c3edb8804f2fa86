//! The terrain, sampled on a regular grid over part of a viewport.

use super::ChartViewport;
use crate::base::job::Progress;
use crate::base::polygon::Rect;
use contour::ContourBuilder;
use glam::{DVec2, UVec2, Vec2};
use std::ops::{Add, Mul};

/// The distance between samples. A whole number of them fit a tile.
pub const CELL_PT: f32 = 3.2;
/// Samples run on this far beyond the bounds, so that a neighbouring tile's hatching reaches in.
const MARGIN_PT: f32 = 3.0 * CELL_PT;

/// The spacing of the land that is drawn at a scale. It is a little wider than a cell, which keeps
/// the finest contours from turning into zigzags.
pub fn drawn_spacing_m(scale: f32) -> f32 {
    1.3 * CELL_PT / scale
}

pub struct TerrainSample {
    /// Above the sea. Water counts as level.
    pub height_m: f32,
    /// Below the surface of the sea or of a lake. It is negative on land.
    pub depth_m: f32,
    /// From 0 for open ground to 1 for woods.
    pub tree_cover: f32,
}

/// Samples of the terrain, in rows from the top.
pub struct HeightGrid {
    /// The part of the viewport that the grid is for, in points.
    pub bounds: Rect,
    /// Where the first sample is in the viewport.
    origin: Vec2,
    /// Columns and rows.
    size: UVec2,
    pub heights_m: Vec<f32>,
    pub depths_m: Vec<f32>,
    pub tree_cover: Vec<f32>,
}

impl HeightGrid {
    /// Calls `terrain_at` with the ground under each grid point in and around `bounds`. The job
    /// yields after each row.
    pub async fn sample(
        viewport: &ChartViewport,
        bounds: Rect,
        terrain_at: impl Fn(DVec2) -> TerrainSample,
        progress: &Progress,
    ) -> Self {
        let origin = (bounds.min / CELL_PT).floor() * CELL_PT - MARGIN_PT;
        let size = ((bounds.max + MARGIN_PT - origin) / CELL_PT)
            .ceil()
            .as_uvec2()
            + 1;
        let mut heights_m = Vec::new();
        let mut depths_m = Vec::new();
        let mut tree_cover = Vec::new();
        for row in 0..size.y {
            for column in 0..size.x {
                let point = origin + UVec2::new(column, row).as_vec2() * CELL_PT;
                let sample = terrain_at(viewport.unproject(point));
                heights_m.push(sample.height_m);
                depths_m.push(sample.depth_m);
                tree_cover.push(sample.tree_cover);
            }
            progress.yield_at(0.0).await;
        }
        Self {
            bounds,
            origin,
            size,
            heights_m,
            depths_m,
            tree_cover,
        }
    }

    /// The depth of the water at a point of the viewport, which is negative on land.
    pub fn depth_m(&self, point: Vec2) -> f32 {
        self.interpolate(&self.depths_m, point)
    }

    /// Interpolates bilinearly at a point of the viewport. `values` has one entry for each sample.
    pub fn interpolate<T>(&self, values: &[T], point: Vec2) -> T
    where
        T: Copy + Add<Output = T> + Mul<f32, Output = T>,
    {
        // Just short of the last sample, so that there is always one to the right and one below.
        let max_cell = self.size.as_vec2() - 1.001;
        let cell = ((point - self.origin) / CELL_PT).clamp(Vec2::ZERO, max_cell);
        let columns = self.size.x as usize;
        let top_left = cell.y as usize * columns + cell.x as usize;
        let fraction = cell - cell.as_uvec2().as_vec2();
        let along_row =
            |left: usize| values[left] * (1.0 - fraction.x) + values[left + 1] * fraction.x;
        along_row(top_left) * (1.0 - fraction.y) + along_row(top_left + columns) * fraction.y
    }

    /// How much `values_m` fall across the two cells around a sample, rightwards and down the
    /// page.
    pub fn fall_around_m(&self, values_m: &[f32], index: usize) -> Vec2 {
        let surface_m = |offset: isize| {
            let neighbour = values_m.get(index.wrapping_add_signed(offset));
            *neighbour.unwrap_or(&values_m[index])
        };
        let row = self.size.x as isize;
        Vec2::new(
            surface_m(-1) - surface_m(1),
            surface_m(-row) - surface_m(row),
        )
    }

    /// The polylines, in points, along which the heights or the depths have a value.
    pub fn contour_lines(&self, samples_m: &[f32], value_m: f32) -> Vec<Vec<Vec2>> {
        const IS_SMOOTHED: bool = true;
        let builder = ContourBuilder::new(self.size.x as usize, self.size.y as usize, IS_SMOOTHED);
        let contours = builder.lines(samples_m, &[value_m]).unwrap_or_default();
        // The builder puts a sample in the middle of its cell.
        let builder_origin = self.origin - CELL_PT / 2.0;
        let last_sample = self.origin + (self.size - 1).as_vec2() * CELL_PT;
        let is_inside =
            |point: &Vec2| point.cmpgt(self.origin).all() && point.cmplt(last_sample).all();

        let mut polylines = Vec::new();
        for ring in contours
            .iter()
            .flat_map(|contour| contour.geometry().iter())
        {
            let points: Vec<Vec2> = ring
                .coords()
                .map(|cell| builder_origin + Vec2::new(cell.x, cell.y) * CELL_PT)
                .collect();
            // The builder closes its rings along the edge of the grid; those parts are left out.
            for run in points.split(|point| !is_inside(point)) {
                if run.len() > 1 {
                    polylines.push(run.to_vec());
                }
            }
        }
        polylines
    }
}
