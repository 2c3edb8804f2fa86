//! The two sides of a land.

use crate::base::random::Rng;

/// One side of the island or of a town. It also names the river and the town on that side of the
/// island.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ShoreSide {
    West,
    East,
}

impl ShoreSide {
    pub const BOTH: [Self; 2] = [Self::West, Self::East];

    pub fn random(rng: &mut Rng) -> Self {
        rng.pick(&Self::BOTH)
    }

    /// Returns its place in a `[west, east]` pair.
    pub fn index(self) -> usize {
        self as usize
    }

    /// Returns the sign of x on this side.
    pub fn sign(self) -> f32 {
        match self {
            Self::West => -1.0,
            Self::East => 1.0,
        }
    }

    pub fn opposite(self) -> Self {
        match self {
            Self::West => Self::East,
            Self::East => Self::West,
        }
    }
}
