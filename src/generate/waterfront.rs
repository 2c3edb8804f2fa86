//! Shares the island's two shores out between the harbour, the bridges, the beach and the piers.

use super::outline::Outline;
use crate::city::PierKind;
use crate::recipe::Recipe;

/// The least shore between any two of them.
const GAP_M: f32 = 130.0;

/// Part of one shore, from one street's row to another's.
#[derive(Clone, Copy)]
pub struct Stretch {
    pub side: usize,
    pub rows: [i32; 2],
}

pub struct Waterfront {
    pub harbour: Stretch,
    /// The first two are on opposite sides.
    pub bridges: Vec<Stretch>,
    pub beach: Option<Stretch>,
    pub piers: Vec<(PierKind, Stretch)>,
}

/// The stretches of an outline's shores that are spoken for.
pub struct Claims<'a> {
    pub outline: &'a Outline,
    pub taken: Vec<Stretch>,
}

impl Claims<'_> {
    /// The free stretch nearest to `along`, which runs from -1 in the south to 1.
    pub fn claim(&mut self, side: usize, along: f32, length_m: f32) -> Option<Stretch> {
        let Outline {
            pitch,
            first_row,
            last_row,
            ..
        } = *self.outline;
        let length = (length_m / pitch.y).ceil() as i32;
        let is_free = |&first: &i32| {
            let gap = |other: &Stretch| (first - other.rows[1]).max(other.rows[0] - first - length);
            self.taken
                .iter()
                .all(|other| other.side != side || gap(other) as f32 * pitch.y >= GAP_M)
        };
        let wanted = (self.outline.spot(along, 0.5).y / pitch.y) as i32 - length / 2;
        let first = (first_row + 1..last_row - length)
            .filter(is_free)
            .min_by_key(|first| first.abs_diff(wanted))?;
        self.taken.push(Stretch {
            side,
            rows: [first, first + length],
        });
        self.taken.last().copied()
    }
}

impl Waterfront {
    pub fn plan(recipe: &Recipe, island: &Outline) -> Self {
        let rng = &mut recipe.root_seed().stream("waterfront").rng(0);
        let size = recipe.parameters.scale.sqrt();
        let mut claims = Claims {
            outline: island,
            taken: Vec::new(),
        };
        let side = rng.below(2);
        let along = if size < 0.6 {
            -1.0
        } else {
            rng.between(-0.72, -0.4)
        };
        let harbour = claims
            .claim(side, along, (540.0 * size).clamp(280.0, 700.0))
            .expect("the island is long enough");

        let count = ((rng.between(2.8, 4.6) * size).round() as usize).max(3);
        let bridges = (0..count).filter_map(|index| {
            // From the south, each in its own part of the island and on the other side from the last.
            let along = -0.72 + 1.4 * (index as f32 + rng.between(0.15, 0.85)) / count as f32;
            claims.claim((side + 1 + index) % 2, along, 0.0)
        });
        let bridges = bridges.collect();
        let beach_side = rng.below(2);
        let beach = claims.claim(
            beach_side,
            rng.between(0.3, 0.9),
            (420.0 * size).clamp(140.0, 700.0),
        );
        let beside_beach = beach.map_or(0.5, |beach| beach.rows[0] as f32 / island.last_row as f32);
        let wishes = [
            (PierKind::Ferry, 0, rng.between(-0.5, 0.1)),
            (PierKind::Ferry, 1, rng.between(-0.3, 0.3)),
            (PierKind::Pleasure, beach_side, beside_beach),
        ];
        let piers = wishes
            .into_iter()
            .filter_map(|(kind, side, along)| Some((kind, claims.claim(side, along, 0.0)?)));
        Self {
            harbour,
            bridges,
            beach,
            piers: piers.collect(),
        }
    }

    pub fn bridges_on(&self, side: usize) -> impl Iterator<Item = Stretch> + Clone + '_ {
        self.bridges
            .iter()
            .copied()
            .filter(move |bridge| bridge.side == side)
    }
}
