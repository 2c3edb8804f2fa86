//! How far the ground of the lands lies above the level of a flat city.

use crate::base::math::{smoothstep, square};
use crate::base::polygon::Rect;
use glam::{IVec2, Vec2};
use serde::Serialize;

/// The side of a cell of the grid of heights.
pub const RELIEF_CELL_M: f32 = 25.0;

/// The seed's hills, and what has been sculpted since.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Relief {
    /// Where the first of the heights lies.
    pub origin: Vec2,
    pub columns: u32,
    /// Row by row, with 0 all round the edge. There are none if the seed's land is flat.
    pub heights_m: Vec<f32>,
    pub mounds: Vec<Mound>,
}

/// A smooth, round hill, or a hollow if its height is negative.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
pub struct Mound {
    pub centre: Vec2,
    pub radius_m: f32,
    pub height_m: f32,
}

impl Mound {
    pub fn rise_at(&self, point: Vec2) -> f32 {
        self.height_m * smoothstep(self.radius_m, 0.0, point.distance(self.centre))
    }

    pub fn bounds(&self) -> Rect {
        Rect::from_centre(self.centre, Vec2::splat(self.radius_m))
    }
}

impl Relief {
    pub fn is_flat(&self) -> bool {
        self.heights_m.is_empty() && self.mounds.is_empty()
    }

    /// Whether the rise is surely 0 all over an area.
    pub fn is_flat_in(&self, area: Rect) -> bool {
        if self
            .mounds
            .iter()
            .any(|mound| mound.bounds().touches(&area))
        {
            return false;
        }
        if self.heights_m.is_empty() {
            return true;
        }
        let size = IVec2::new(
            self.columns as i32,
            self.heights_m.len() as i32 / self.columns as i32,
        );
        let first = (self.nearest_cell(area.min) - 1).max(IVec2::ZERO);
        let last = (self.nearest_cell(area.max) + 1).min(size - 1);
        (first.y..=last.y).all(|row| {
            (first.x..=last.x).all(|column| self.height_m(IVec2::new(column, row)) == 0.0)
        })
    }

    pub fn rise_at(&self, point: Vec2) -> f32 {
        let sculpted_m = self.mounds.iter().map(|mound| mound.rise_at(point));
        sculpted_m.fold(self.seed_rise_at(point), |total_m, rise_m| total_m + rise_m)
    }

    /// The grid of heights as a quadratic B-spline, whose slope has no jumps.
    fn seed_rise_at(&self, point: Vec2) -> f32 {
        if self.heights_m.is_empty() {
            return 0.0;
        }
        let cell = self.nearest_cell(point);
        let off_centre = (point - self.origin) / RELIEF_CELL_M - cell.as_vec2();
        let weights = |t: f32| [square(0.5 - t) / 2.0, 0.75 - t * t, square(0.5 + t) / 2.0];
        let mut rise_m = 0.0;
        for (row_weight, row) in weights(off_centre.y).into_iter().zip(-1..) {
            for (column_weight, column) in weights(off_centre.x).into_iter().zip(-1..) {
                rise_m +=
                    row_weight * column_weight * self.height_m(cell + IVec2::new(column, row));
            }
        }
        rise_m
    }

    fn nearest_cell(&self, point: Vec2) -> IVec2 {
        ((point - self.origin) / RELIEF_CELL_M).round().as_ivec2()
    }

    /// The height at a point of the grid, or 0 outside it.
    fn height_m(&self, cell: IVec2) -> f32 {
        if cell.y < 0 || !(0..self.columns as i32).contains(&cell.x) {
            return 0.0;
        }
        let index = cell.y as usize * self.columns as usize + cell.x as usize;
        self.heights_m.get(index).copied().unwrap_or_default()
    }
}
