//! Cuts a block into lots that all front a street and grow with land value.

use crate::base::math::lerp;
use crate::base::polygon::Polygon;
use crate::base::random::Rng;
use glam::Vec2;

const THINNEST_M: f32 = 6.0;
const SHORTEST_FRONT_M: f32 = 5.5;
/// A smaller wedge is built on whole.
const LARGEST_FLATIRON_M2: f32 = 1300.0;

struct Cutter<'a> {
    block: &'a Polygon,
    rng: &'a mut Rng,
    /// The frontage that lots are cut down to.
    frontage_m: f32,
    lots: Vec<Polygon>,
}

/// Cuts up `piece`, which is all or one end of `block`.
pub fn cut(block: &Polygon, piece: Polygon, frontage_m: f32, rng: &mut Rng) -> Vec<Polygon> {
    if piece.0.len() == 3 && piece.area() < LARGEST_FLATIRON_M2 {
        return vec![piece];
    }
    let mut cutter = Cutter {
        block,
        rng,
        frontage_m,
        lots: Vec::new(),
    };
    let bounds = piece.bounds();
    // The block's two ends face the avenues; its middle is two rows, back to back.
    let end_depth_m = frontage_m.max(19.0) * cutter.rng.between(0.95, 1.2);
    let mut middle = piece;
    for (edge, inward) in [(bounds.min, Vec2::X), (bounds.max, -Vec2::X)] {
        if let Some([end, rest]) = cutter
            .split(&middle, edge + inward * end_depth_m, inward)
            .filter(|[_, rest]| rest.thickness() > 14.0)
        {
            cutter.slice(end, Vec2::Y);
            middle = rest;
        }
    }
    let through_block = cutter.rng.chance((frontage_m - 32.0) / 16.0);
    match cutter
        .split(&middle, bounds.centre(), Vec2::Y)
        .filter(|_| !through_block)
    {
        Some(rows) => rows.into_iter().for_each(|row| cutter.slice(row, Vec2::X)),
        None => cutter.slice(middle, Vec2::X),
    }
    cutter.lots
}

/// Whether the edge from `a` to `b` lies on the block's building line.
pub fn is_frontage(block: &Polygon, a: Vec2, b: Vec2) -> bool {
    block.distance_to_outline((a + b) / 2.0) < 0.1
}

impl Cutter<'_> {
    /// The parts behind and ahead of a line, if both would make sound lots.
    fn split(&self, piece: &Polygon, on_line: Vec2, ahead: Vec2) -> Option<[Polygon; 2]> {
        let is_sound = |part: &Polygon| {
            part.thickness() >= THINNEST_M
                && part.edges().any(|(a, b)| {
                    a.distance(b) >= SHORTEST_FRONT_M && is_frontage(self.block, a, b)
                })
        };
        Some([
            piece.clipped(on_line, -ahead),
            piece.clipped(on_line, ahead),
        ])
        .filter(|parts| parts.iter().all(is_sound))
    }

    fn slice(&mut self, piece: Polygon, axis: Vec2) {
        let bounds = piece.bounds();
        let lots =
            (bounds.size().dot(axis) / (self.frontage_m * self.rng.between(0.85, 1.2))).round();
        let share = ((lots / 2.0).floor() + self.rng.between(-0.2, 0.2)) / lots.max(1.0);
        let on_line = axis * lerp(bounds.min.dot(axis), bounds.max.dot(axis), share);
        match self.split(&piece, on_line, axis).filter(|_| lots >= 2.0) {
            Some(parts) => parts.into_iter().for_each(|part| self.slice(part, axis)),
            None => self.lots.push(piece),
        }
    }
}
