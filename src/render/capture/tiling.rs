//! Cuts a picture into equal tiles that overlap, so that a large one needs no more video memory than a small one.

use glam::UVec2;

/// The overlap on each side of a seam: wider than bloom and ripples reach.
const MARGIN: u32 = 128;
/// Tiles lie a multiple of this apart, which is the period of the dither and twice the coarsest bloom texel.
const ALIGNMENT: u32 = 64;
/// A tile of a smaller side would be nearly all margin.
pub const MIN_TILE_SIDE: u32 = 3 * MARGIN;

/// The largest tile that may be drawn at once. Both limits must allow a square of [`MIN_TILE_SIDE`].
#[derive(Clone, Copy, Debug)]
pub struct TileLimit {
    pub side: u32,
    pub pixels: u32,
}

#[derive(Clone, Copy, Debug)]
pub struct Tiling {
    columns: Cuts,
    rows: Cuts,
}

/// One tile, in pixels from the picture's top left corner.
pub struct Tile {
    pub corner: UVec2,
    /// The part that goes into the picture.
    pub kept_from: UVec2,
    pub kept_until: UVec2,
}

/// How one side of a picture is cut.
#[derive(Clone, Copy, Debug)]
struct Cuts {
    picture_side: u32,
    tile_side: u32,
    count: u32,
}

impl Cuts {
    fn new(picture_side: u32, max_tile_side: u32) -> Self {
        if picture_side <= max_tile_side {
            return Self {
                picture_side,
                tile_side: picture_side,
                count: 1,
            };
        }
        // The picture's own edges need no margin.
        let inner = picture_side - 2 * MARGIN;
        let count = inner.div_ceil(max_tile_side / ALIGNMENT * ALIGNMENT - 2 * MARGIN);
        Self {
            picture_side,
            tile_side: inner.div_ceil(count).next_multiple_of(ALIGNMENT) + 2 * MARGIN,
            count,
        }
    }

    fn tile_start(self, index: u32) -> u32 {
        index * self.tile_side.saturating_sub(2 * MARGIN)
    }

    /// Where a tile takes over from the one before it.
    fn seam(self, index: u32) -> u32 {
        match index {
            0 => 0,
            _ if index == self.count => self.picture_side,
            _ => self.tile_start(index) + MARGIN,
        }
    }

    fn drawn_pixels(self) -> u32 {
        self.count * self.tile_side
    }
}

impl Tiling {
    /// The one that draws the fewest pixels twice.
    pub fn new(picture: UVec2, limit: TileLimit) -> Self {
        let widest = limit.side.min(limit.pixels / MIN_TILE_SIDE.min(picture.y));
        let widths = (MIN_TILE_SIDE..widest)
            .step_by(ALIGNMENT as usize)
            .chain([widest]);
        let tilings = widths.map(|width| {
            let columns = Cuts::new(picture.x, width);
            Self {
                columns,
                rows: Cuts::new(picture.y, limit.side.min(limit.pixels / columns.tile_side)),
            }
        });
        let cost = |tiling: &Self| {
            u64::from(tiling.columns.drawn_pixels()) * u64::from(tiling.rows.drawn_pixels())
        };
        tilings
            .min_by_key(cost)
            .expect("there is at least the widest")
    }

    pub fn tile_size(self) -> UVec2 {
        UVec2::new(self.columns.tile_side, self.rows.tile_side)
    }

    pub fn tiles(self) -> impl Iterator<Item = Tile> {
        let Self { columns, rows } = self;
        (0..rows.count).flat_map(move |row| {
            (0..columns.count).map(move |column| Tile {
                corner: UVec2::new(columns.tile_start(column), rows.tile_start(row)),
                kept_from: UVec2::new(columns.seam(column), rows.seam(row)),
                kept_until: UVec2::new(columns.seam(column + 1), rows.seam(row + 1)),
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
            side in MIN_TILE_SIDE..4096,
            pixels in MIN_TILE_SIDE * MIN_TILE_SIDE..5_000_000,
        ) {
            let picture = UVec2::from(size);
            let tiling = Tiling::new(picture, TileLimit { side, pixels });
            let tile_size = tiling.tile_size();
            prop_assert!(tile_size.max_element() <= side && tile_size.element_product() <= pixels);
            let mut kept_pixels = 0;
            for Tile { corner, kept_from, kept_until } in tiling.tiles() {
                prop_assert!(corner.cmple(kept_from.saturating_sub(UVec2::splat(MARGIN))).all());
                prop_assert!((corner + tile_size).cmpge((kept_until + MARGIN).min(picture)).all());
                prop_assert!(kept_until.cmple(picture).all() && corner % ALIGNMENT == UVec2::ZERO);
                kept_pixels += (kept_until - kept_from).element_product();
            }
            prop_assert_eq!(kept_pixels, picture.element_product());
        }
    }
}
