//! Cuts a picture into equal tiles that overlap, so that a large one needs no more video memory
//! than a small one.

use glam::UVec2;

/// The overlap on each side of a seam. It is wider than bloom and ripples reach.
const MARGIN_PX: u32 = 128;
/// Tiles lie a multiple of this apart, which is the period of the dither and twice the coarsest
/// bloom texel.
const ALIGNMENT_PX: u32 = 64;
/// A tile of a smaller side would be nearly all margin.
pub const MIN_TILE_SIDE: u32 = 3 * MARGIN_PX;

/// The largest tile that may be drawn at once. Both limits must allow a square of
/// [`MIN_TILE_SIDE`].
#[derive(Clone, Copy, Debug)]
pub struct TileLimit {
    pub max_side: u32,
    pub max_pixels: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Tiling {
    columns: AxisTiling,
    rows: AxisTiling,
}

/// One tile, in pixels from the picture's top left corner.
pub struct Tile {
    pub top_left: UVec2,
    /// The top left of the part that goes into the picture.
    pub kept_start: UVec2,
    /// One past the bottom right of that part.
    pub kept_end: UVec2,
}

/// How a picture's width, or its height, is cut into tiles. Lengths are in pixels.
#[derive(Clone, Copy, Debug)]
struct AxisTiling {
    picture_side: u32,
    tile_side: u32,
    tile_count: u32,
}

impl AxisTiling {
    /// Covers a side with the fewest tiles that are no longer than `max_tile_side`, and makes them
    /// as short as that number allows.
    fn new(picture_side: u32, max_tile_side: u32) -> Self {
        if picture_side <= max_tile_side {
            return Self {
                picture_side,
                tile_side: picture_side,
                tile_count: 1,
            };
        }
        // The picture's own edges need no margin.
        let inner_side = picture_side - 2 * MARGIN_PX;
        let max_aligned_side = max_tile_side / ALIGNMENT_PX * ALIGNMENT_PX;
        let max_stride = max_aligned_side - 2 * MARGIN_PX;
        let tile_count = inner_side.div_ceil(max_stride);
        let stride = inner_side
            .div_ceil(tile_count)
            .next_multiple_of(ALIGNMENT_PX);
        Self {
            picture_side,
            tile_side: stride + 2 * MARGIN_PX,
            tile_count,
        }
    }

    /// Returns where a tile begins, its margin included.
    fn tile_start(self, index: u32) -> u32 {
        index * self.tile_side.saturating_sub(2 * MARGIN_PX)
    }

    /// Returns where a tile takes over from the one before it. The index after the last tile gives
    /// the picture's far edge.
    fn seam_before(self, index: u32) -> u32 {
        if index == 0 {
            0
        } else if index == self.tile_count {
            self.picture_side
        } else {
            self.tile_start(index) + MARGIN_PX
        }
    }

    /// Returns the length of all tiles together, overlaps included.
    fn total_length(self) -> u32 {
        self.tile_count * self.tile_side
    }
}

impl Tiling {
    /// Finds the tiling within a limit that draws the fewest pixels in all, by trying each width.
    pub fn new(picture_size: UVec2, limit: TileLimit) -> Self {
        let min_height = MIN_TILE_SIDE.min(picture_size.y);
        let max_width = limit.max_side.min(limit.max_pixels / min_height);
        (MIN_TILE_SIDE..max_width)
            .step_by(ALIGNMENT_PX as usize)
            .chain([max_width])
            .map(|width| Self::with_max_width(picture_size, width, limit))
            .min_by_key(|tiling| tiling.drawn_pixels())
            .expect("there is at least the widest")
    }

    /// Returns the tiling whose tiles are at most `max_width` wide, and as tall as the limit then
    /// allows.
    fn with_max_width(picture_size: UVec2, max_width: u32, limit: TileLimit) -> Self {
        let columns = AxisTiling::new(picture_size.x, max_width);
        let max_height = limit.max_side.min(limit.max_pixels / columns.tile_side);
        Self {
            columns,
            rows: AxisTiling::new(picture_size.y, max_height),
        }
    }

    /// Returns how many pixels all tiles hold together, overlaps included.
    fn drawn_pixels(self) -> u64 {
        u64::from(self.columns.total_length()) * u64::from(self.rows.total_length())
    }

    pub fn tile_size(self) -> UVec2 {
        UVec2::new(self.columns.tile_side, self.rows.tile_side)
    }

    /// Returns the tiles row by row, from the top left.
    pub fn tiles(self) -> impl Iterator<Item = Tile> {
        let Self { columns, rows } = self;
        (0..rows.tile_count).flat_map(move |row| {
            (0..columns.tile_count).map(move |column| Tile {
                top_left: UVec2::new(columns.tile_start(column), rows.tile_start(row)),
                kept_start: UVec2::new(columns.seam_before(column), rows.seam_before(row)),
                kept_end: UVec2::new(columns.seam_before(column + 1), rows.seam_before(row + 1)),
            })
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::fixtures::cases;
    use proptest::prelude::*;

    proptest! {
        #![proptest_config(cases(2000))]
        #[test]
        fn tiles_keep_to_their_limit_and_cover_the_picture_once_with_a_margin_at_each_seam(
            size in prop_oneof![[1..2500_u32, 1..2500_u32], [1..=16_384_u32, 1..=16_384_u32]],
            max_side in MIN_TILE_SIDE..4096,
            max_pixels in MIN_TILE_SIDE * MIN_TILE_SIDE..5_000_000,
        ) {
            let picture = UVec2::from(size);
            let tiling = Tiling::new(picture, TileLimit { max_side, max_pixels });
            let tile_size = tiling.tile_size();
            prop_assert!(tile_size.max_element() <= max_side);
            prop_assert!(tile_size.element_product() <= max_pixels);
            let mut kept_pixels = 0;
            for Tile { top_left, kept_start, kept_end } in tiling.tiles() {
                let needed_start = kept_start.saturating_sub(UVec2::splat(MARGIN_PX));
                let needed_end = (kept_end + MARGIN_PX).min(picture);
                prop_assert!(top_left.cmple(needed_start).all());
                prop_assert!((top_left + tile_size).cmpge(needed_end).all());
                prop_assert!(kept_end.cmple(picture).all());
                prop_assert!(top_left % ALIGNMENT_PX == UVec2::ZERO);
                kept_pixels += (kept_end - kept_start).element_product();
            }
            prop_assert_eq!(kept_pixels, picture.element_product());
        }
    }
}
