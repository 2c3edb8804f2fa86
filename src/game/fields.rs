//! Quantities that spread over the map as the crow flies, such as smoke.

use crate::base::math::{exp, lerp};
use crate::base::polygon::Rect;
use glam::{UVec2, Vec2};

const CELL_M: f32 = 50.0;
const CELLS_PER_HECTARE: f32 = 1e4 / (CELL_M * CELL_M);

/// An amount for each cell of a grid.
pub struct Field {
    origin: Vec2,
    size: UVec2,
    cells: Vec<f32>,
}

impl Field {
    /// An empty field. Its cells are fixed to the map, whatever its area.
    pub fn over(area: Rect) -> Self {
        let origin = (area.min / CELL_M).floor() * CELL_M;
        let size = ((area.max - origin) / CELL_M).as_uvec2() + 2;
        Self {
            origin,
            size,
            cells: vec![0.0; size.element_product() as usize],
        }
    }

    /// Adds to the nearest cell, unless a point lies outside them all.
    pub fn add(&mut self, point: Vec2, amount: f32) {
        let cell = ((point - self.origin) / CELL_M + 0.5).floor();
        if cell.cmpge(Vec2::ZERO).all() && cell.cmplt(self.size.as_vec2()).all() {
            self.cells[cell.y as usize * self.size.x as usize + cell.x as usize] += amount;
        }
    }

    /// Spreads each amount about, and keeps the sum. An exponential filter runs both ways along
    /// each axis. It runs twice, which rounds off its peak and its corners.
    pub fn blurred(mut self, range_m: f32) -> Self {
        let kept = exp(-CELL_M / range_m);
        let width = self.size.x as usize;
        for _ in 0..2 {
            for row in self.cells.chunks_exact_mut(width) {
                smooth(row.iter_mut(), kept);
                smooth(row.iter_mut().rev(), kept);
            }
            smooth_rows(self.cells.chunks_exact_mut(width), width, kept);
            smooth_rows(self.cells.chunks_exact_mut(width).rev(), width, kept);
        }
        self
    }

    /// The amount on a hectare at a point of its area, between the four cells around that.
    pub fn per_hectare_at(&self, point: Vec2) -> f32 {
        let in_cells = (point - self.origin) / CELL_M;
        let cell = in_cells.as_uvec2().min(self.size - 2);
        let share = in_cells - cell.as_vec2();
        let along_row = |row: u32| {
            let first = (row * self.size.x + cell.x) as usize;
            lerp(self.cells[first], self.cells[first + 1], share.x)
        };
        CELLS_PER_HECTARE * lerp(along_row(cell.y), along_row(cell.y + 1), share.y)
    }
}

/// Less than this counts as nothing. Far smaller numbers are very slow to multiply.
const NEGLIGIBLE: f32 = 1e-12;

fn carry(carried: &mut f32, cell: &mut f32, kept: f32) {
    *carried = lerp(*cell, *carried, kept).max(NEGLIGIBLE);
    *cell = *carried;
}

fn smooth<'a>(cells: impl Iterator<Item = &'a mut f32>, kept: f32) {
    let mut carried = 0.0;
    for cell in cells {
        carry(&mut carried, cell, kept);
    }
}

/// The same down every column at once.
fn smooth_rows<'a>(rows: impl Iterator<Item = &'a mut [f32]>, width: usize, kept: f32) {
    let mut carried = vec![0.0; width];
    for row in rows {
        for (carried, cell) in carried.iter_mut().zip(row) {
            carry(carried, cell, kept);
        }
    }
}
