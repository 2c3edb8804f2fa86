//! Shares the island's two shores out between the harbour, the bridges, the beach and the piers.
//!
//! A northing here is a place along a land, from -1 at its south end to 1 at its north end.

use super::outline::Outline;
use super::sides::ShoreSide;
use crate::base::random::Rng;
use crate::city::PierKind;
use crate::recipe::Recipe;

/// The least length of shore between any two of them.
const MIN_GAP_M: f32 = 130.0;

/// Part of one shore, from one street's row to another's.
#[derive(Clone, Copy)]
pub struct ShoreStretch {
    pub side: ShoreSide,
    pub first_row: i32,
    pub last_row: i32,
}

/// The end of one street on one shore, where a bridge or a pier begins.
#[derive(Clone, Copy)]
pub struct ShoreRow {
    pub side: ShoreSide,
    pub row: i32,
}

pub struct Waterfront {
    pub harbour: ShoreStretch,
    /// The first two are on opposite sides.
    pub bridges: Vec<ShoreRow>,
    pub beach: Option<ShoreStretch>,
    pub piers: Vec<(PierKind, ShoreRow)>,
}

/// Hands out stretches of a land's shores, and keeps them apart.
pub struct ShoreAllocator<'a> {
    outline: &'a Outline,
    taken: Vec<ShoreStretch>,
}

impl<'a> ShoreAllocator<'a> {
    pub fn new(outline: &'a Outline) -> Self {
        Self {
            outline,
            taken: Vec::new(),
        }
    }

    pub fn mark_taken(&mut self, ShoreRow { side, row }: ShoreRow) {
        self.taken.push(ShoreStretch {
            side,
            first_row: row,
            last_row: row,
        });
    }

    /// Takes the free stretch of `length_m` that is nearest to `northing`, if any is free.
    fn allocate_stretch(
        &mut self,
        side: ShoreSide,
        northing: f32,
        length_m: f32,
    ) -> Option<ShoreStretch> {
        let outline = self.outline;
        let length_rows = (length_m / outline.pitch.y).ceil() as i32;
        let wanted_middle_row = (outline.relative_point(northing, 0.5).y / outline.pitch.y) as i32;
        let wanted_first_row = wanted_middle_row - length_rows / 2;
        let stretch = (outline.first_row + 1..outline.last_row - length_rows)
            .map(|first_row| ShoreStretch {
                side,
                first_row,
                last_row: first_row + length_rows,
            })
            .filter(|stretch| self.is_free(stretch))
            .min_by_key(|stretch| stretch.first_row.abs_diff(wanted_first_row))?;
        self.taken.push(stretch);
        Some(stretch)
    }

    /// Takes the free row that is nearest to `northing`, if any is free.
    pub fn allocate_row(&mut self, side: ShoreSide, northing: f32) -> Option<ShoreRow> {
        let stretch = self.allocate_stretch(side, northing, 0.0)?;
        Some(ShoreRow {
            side,
            row: stretch.first_row,
        })
    }

    /// Whether a stretch keeps its distance from all that are taken on the same shore.
    fn is_free(&self, stretch: &ShoreStretch) -> bool {
        let mut same_shore = self.taken.iter().filter(|other| other.side == stretch.side);
        same_shore.all(|other| {
            let gap_rows =
                (stretch.first_row - other.last_row).max(other.first_row - stretch.last_row);
            gap_rows as f32 * self.outline.pitch.y >= MIN_GAP_M
        })
    }
}

impl Waterfront {
    /// Places the harbour in the south, then the bridges, then the beach in the north, and then
    /// the piers. Each gets the free shore nearest to where it is wanted.
    pub fn plan(recipe: &Recipe, island: &Outline) -> Self {
        let rng = &mut recipe.root_seed().stream("waterfront").rng(0);
        let linear_scale = recipe.parameters.scale.sqrt();
        let mut shores = ShoreAllocator::new(island);

        let harbour_side = ShoreSide::random(rng);
        let is_small_island = linear_scale < 0.6;
        let harbour_northing = if is_small_island {
            -1.0
        } else {
            rng.between(-0.72, -0.4)
        };
        let quay_length_m = (540.0 * linear_scale).clamp(280.0, 700.0);
        let harbour = shores
            .allocate_stretch(harbour_side, harbour_northing, quay_length_m)
            .expect("the island is long enough");

        let bridge_count = ((rng.between(2.8, 4.6) * linear_scale).round() as usize).max(3);
        let bridges = allocate_bridges(&mut shores, bridge_count, harbour_side.opposite(), rng);

        let beach_side = ShoreSide::random(rng);
        let beach_length_m = (420.0 * linear_scale).clamp(140.0, 700.0);
        let beach = shores.allocate_stretch(beach_side, rng.between(0.3, 0.9), beach_length_m);

        let beside_beach =
            beach.map_or(0.5, |beach| beach.first_row as f32 / island.last_row as f32);
        let wanted_piers = [
            (PierKind::Ferry, ShoreSide::West, rng.between(-0.5, 0.1)),
            (PierKind::Ferry, ShoreSide::East, rng.between(-0.3, 0.3)),
            (PierKind::Pleasure, beach_side, beside_beach),
        ];
        let mut piers = Vec::new();
        for (kind, side, northing) in wanted_piers {
            if let Some(root) = shores.allocate_row(side, northing) {
                piers.push((kind, root));
            }
        }
        Self {
            harbour,
            bridges,
            beach,
            piers,
        }
    }

    /// Returns the rows of the bridges over the river on one side of the island.
    pub fn bridge_rows(&self, side: ShoreSide) -> impl Iterator<Item = i32> + '_ {
        let bridges = self
            .bridges
            .iter()
            .filter(move |bridge| bridge.side == side);
        bridges.map(|bridge| bridge.row)
    }
}

/// Places up to `count` bridges from the south. Each is in its own part of the island, and on the
/// other side from the one before.
fn allocate_bridges(
    shores: &mut ShoreAllocator,
    count: usize,
    first_side: ShoreSide,
    rng: &mut Rng,
) -> Vec<ShoreRow> {
    const FIRST_NORTHING: f32 = -0.72;
    const NORTHING_SPAN: f32 = 1.4;
    let mut bridges = Vec::new();
    let mut side = first_side;
    for index in 0..count {
        let part = index as f32 + rng.between(0.15, 0.85);
        let northing = FIRST_NORTHING + NORTHING_SPAN * part / count as f32;
        bridges.extend(shores.allocate_row(side, northing));
        side = side.opposite();
    }
    bridges
}
