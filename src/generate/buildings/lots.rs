//! Cuts a block into lots that all front a street and grow with land value.

use crate::base::math::lerp;
use crate::base::polygon::Polygon;
use crate::base::random::Rng;
use glam::Vec2;

const MIN_LOT_THICKNESS_M: f32 = 6.0;
const MIN_FRONT_M: f32 = 5.5;
/// A smaller wedge is built on whole, as a flatiron.
const MAX_FLATIRON_M2: f32 = 1300.0;
/// An end of the block is cut off only if what remains is thicker than this.
const MIN_MIDDLE_THICKNESS_M: f32 = 14.0;

struct LotCutter<'a> {
    block: &'a Polygon,
    rng: &'a mut Rng,
    /// The frontage that lots are cut down to.
    frontage_m: f32,
    lots: Vec<Polygon>,
}

/// Cuts `piece`, which is all or one end of `block`, into lots about `frontage_m` wide. The two
/// ends face the avenues, and the middle is two rows, back to back.
pub fn cut_into_lots(
    block: &Polygon,
    piece: Polygon,
    frontage_m: f32,
    rng: &mut Rng,
) -> Vec<Polygon> {
    let is_triangle = piece.vertices.len() == 3;
    if is_triangle && piece.area() < MAX_FLATIRON_M2 {
        return vec![piece];
    }
    let bounds = piece.bounds();
    let end_depth_m = frontage_m.max(19.0) * rng.between(0.95, 1.2);
    let mut cutter = LotCutter {
        block,
        rng,
        frontage_m,
        lots: Vec::new(),
    };
    let mut middle = piece;
    for (on_end, inward) in [(bounds.min, Vec2::X), (bounds.max, -Vec2::X)] {
        if let Some([end, rest]) = cutter.try_split(&middle, on_end + inward * end_depth_m, inward)
            && rest.min_width() > MIN_MIDDLE_THICKNESS_M
        {
            cutter.cut_row(end, Vec2::Y);
            middle = rest;
        }
    }
    // Lots wider than 32 m may run right through the block, and from 48 m they always do.
    let lots_run_through = cutter.rng.chance((frontage_m - 32.0) / 16.0);
    match cutter.try_split(&middle, bounds.centre(), Vec2::Y) {
        Some([south_row, north_row]) if !lots_run_through => {
            cutter.cut_row(south_row, Vec2::X);
            cutter.cut_row(north_row, Vec2::X);
        }
        _ => cutter.cut_row(middle, Vec2::X),
    }
    cutter.lots
}

/// Whether the edge from `start` to `end` lies on the block's building line.
pub fn is_frontage(block: &Polygon, start: Vec2, end: Vec2) -> bool {
    const TOLERANCE_M: f32 = 0.1;
    block.distance_to_outline((start + end) / 2.0) < TOLERANCE_M
}

impl LotCutter<'_> {
    /// Whether a piece is thick enough to build on, and has a long enough front on a street.
    fn is_viable_lot(&self, piece: &Polygon) -> bool {
        let is_front = |(start, end): (Vec2, Vec2)| {
            start.distance(end) >= MIN_FRONT_M && is_frontage(self.block, start, end)
        };
        piece.min_width() >= MIN_LOT_THICKNESS_M && piece.edges().any(is_front)
    }

    /// Returns the parts of a piece behind and ahead of a line, if both would make viable lots.
    fn try_split(&self, piece: &Polygon, on_line: Vec2, normal: Vec2) -> Option<[Polygon; 2]> {
        let parts = [
            piece.clipped_to_half_plane(on_line, -normal),
            piece.clipped_to_half_plane(on_line, normal),
        ];
        parts
            .iter()
            .all(|part| self.is_viable_lot(part))
            .then_some(parts)
    }

    /// Cuts a piece into a row of lots along an axis, by splitting it near its middle until each
    /// part is about one frontage wide.
    fn cut_row(&mut self, piece: Polygon, axis: Vec2) {
        let bounds = piece.bounds();
        let lot_width_m = self.frontage_m * self.rng.between(0.85, 1.2);
        let lot_count = (bounds.size().dot(axis) / lot_width_m).round();
        let lots_before_cut = (lot_count / 2.0).floor() + self.rng.between(-0.2, 0.2);
        let share = lots_before_cut / lot_count.max(1.0);
        let on_line = axis * lerp(bounds.min.dot(axis), bounds.max.dot(axis), share);
        match self.try_split(&piece, on_line, axis) {
            Some([behind, ahead]) if lot_count >= 2.0 => {
                self.cut_row(behind, axis);
                self.cut_row(ahead, axis);
            }
            _ => self.lots.push(piece),
        }
    }
}
