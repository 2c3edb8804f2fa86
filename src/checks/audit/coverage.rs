//! A coarse bitmap of the ground, for ruling out most points at once.

use glam::{UVec2, Vec2};

const CELL_M: f32 = 2.0;
/// The bitmap repeats after this many cells along each axis.
const CELLS_PER_SIDE: u32 = 1024;
/// Added to a cell's coordinates, so that they are positive everywhere on the map.
const CELL_OFFSET: f32 = 32_768.0;

/// One bit for each square cell of the ground. It wraps round, so it may give false positives, but
/// never false negatives.
pub struct CoverageMask {
    words: Vec<u64>,
}

impl Default for CoverageMask {
    fn default() -> Self {
        Self {
            words: vec![0; (CELLS_PER_SIDE * CELLS_PER_SIDE / u64::BITS) as usize],
        }
    }
}

impl CoverageMask {
    pub fn clear(&mut self) {
        self.words.fill(0);
    }

    /// Sets the bit of every cell that an axis-aligned rectangle reaches into.
    pub fn cover_rect(&mut self, min: Vec2, max: Vec2) {
        let first = cell_at(min);
        let last = cell_at(max);
        for y in first.y..=last.y {
            for x in first.x..=last.x {
                let (word_index, bit) = word_and_bit(UVec2::new(x, y));
                self.words[word_index] |= bit;
            }
        }
    }

    /// Returns false only if no rectangle covers the point.
    #[inline]
    pub fn may_cover(&self, point: Vec2) -> bool {
        let (word_index, bit) = word_and_bit(cell_at(point));
        self.words[word_index] & bit != 0
    }
}

/// Returns the coordinates of the cell that holds a point, before they wrap round.
fn cell_at(point: Vec2) -> UVec2 {
    (point / CELL_M + CELL_OFFSET).as_uvec2()
}

/// Returns the index of the word that holds a cell's bit, and the mask for that bit.
fn word_and_bit(cell: UVec2) -> (usize, u64) {
    let wrapped = cell % CELLS_PER_SIDE;
    let index = wrapped.y * CELLS_PER_SIDE + wrapped.x;
    ((index / u64::BITS) as usize, 1 << (index % u64::BITS))
}
