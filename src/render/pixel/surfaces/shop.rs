//! Shop fronts: a lettered board or a striped awning, over a window full of goods and a door.

use super::facade::BayPixel;
use crate::render::pixel::grid::DotEffect;
use crate::render::pixel::ink::{DEEP, GLINT, Ink, LIGHT, MID, Ramp, SHADE, cell_hash};
use crate::render::pixel::stamp::Stamp;
use glam::IVec2;

const BAYS_PER_SHOP: i32 = 3;
const BOARD_ROWS: i32 = 6;
const RISER_ROWS: i32 = 2;
const DOOR_COLUMNS: i32 = 6;
const MULLION_COLUMNS: i32 = 12;
/// Shops are lit while their building has any light at all.
const SHOP_RANK: u8 = 0;
const PAINTS: [Ramp; 8] = {
    use Ramp::*;
    [Red, Teal, Blue, Leaf, Yellow, Navy, Rose, Red]
};
/// Shapes that pass for letters on a board.
#[rustfmt::skip]
const LETTERS: [Stamp; 6] = [
    Stamp(&["xx", "x.", "xx"]),
    Stamp(&["xx", "xx", "x."]),
    Stamp(&["x.", "x.", "xx"]),
    Stamp(&["xx", ".x", "xx"]),
    Stamp(&["x.", "xx", "xx"]),
    Stamp(&["..", "xx", "xx"]),
];

/// The shops along the foot of one wall.
pub struct ShopRow {
    pub key: u32,
    pub first_bay: i32,
    pub bay_count: i32,
    pub bay_columns: i32,
    pub wall: Ink,
    pub trim: Ink,
}

impl ShopRow {
    pub fn paint(&self, place: BayPixel) -> (Ink, DotEffect) {
        let number = (place.bay - self.first_bay) / BAYS_PER_SHOP;
        let first_bay = self.first_bay + number * BAYS_PER_SHOP;
        let width = (self.bay_count - first_bay).min(BAYS_PER_SHOP) * self.bay_columns;
        let column = (place.bay - first_bay) * self.bay_columns + place.column;
        let hash = cell_hash(IVec2::splat(number), self.key);
        let [color, design, ..] = hash.to_le_bytes();
        let sunlit = i32::from(self.wall.tone() > SHADE);
        let paint = PAINTS[usize::from(color) % PAINTS.len()].at(SHADE + sunlit);
        let below_top = place.rows_in_floor - 1 - place.row;
        let from_end = column.min(width - 1 - column);

        let ink = match below_top {
            _ if from_end == 0 => self.wall,
            0..BOARD_ROWS if design.is_multiple_of(2) => {
                let stripe = if column & 2 == 0 {
                    paint
                } else {
                    Ramp::White.at(SHADE + sunlit)
                };
                match below_top {
                    0 => self.wall.shifted(-1),
                    1..=3 => stripe.shifted(1),
                    4 => stripe,
                    _ if column & 2 == 0 => stripe.shifted(-1),
                    _ => Ramp::Iron.at(DEEP),
                }
            }
            0 => self.trim,
            1..BOARD_ROWS => {
                let shape = cell_hash(IVec2::X * (column / 4), hash) as usize % LETTERS.len();
                let letter = LETTERS[shape].letter_at(IVec2::new(column % 4, below_top - 2));
                if from_end > 3 && letter.is_some() {
                    return (paint.ramp.at(GLINT), DotEffect::Neon);
                }
                paint.shifted(-1)
            }
            _ if from_end == 1 || column % MULLION_COLUMNS == DOOR_COLUMNS => paint,
            _ if column > DOOR_COLUMNS && place.row < RISER_ROWS => paint,
            BOARD_ROWS => return (Ramp::Navy.at(DEEP), DotEffect::Silhouette(SHOP_RANK)),
            _ => return display(hash, column, place.row, sunlit),
        };
        (ink, DotEffect::None)
    }
}

/// The glass of a shop, with goods of several heights standing behind it.
fn display(shop: u32, column: i32, row: i32, sunlit: i32) -> (Ink, DotEffect) {
    const GOODS: [Ramp; 5] = [Ramp::Cream, Ramp::Red, Ramp::Ochre, Ramp::Mint, Ramp::Rose];
    let [kind, height, ..] = cell_hash(IVec2::X * (column / 4), !shop).to_le_bytes();
    let is_goods =
        column > DOOR_COLUMNS + 1 && column % 4 < 2 && row < RISER_ROWS + i32::from(height % 4) + 1;
    if is_goods {
        let ink = GOODS[usize::from(kind) % GOODS.len()].at(SHADE + sunlit);
        return (ink, DotEffect::Silhouette(SHOP_RANK));
    }
    let is_glint = (column - row).rem_euclid(12) < 2;
    let tone = if is_glint { LIGHT } else { MID };
    (Ramp::Navy.at(tone - 1 + sunlit), DotEffect::Pane(SHOP_RANK))
}
