//! The two sides of a land, and the two sides of a road.

use crate::base::random::Rng;
use crate::city::LaneCounts;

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

/// One side of a road or of a junction's arm, for someone who looks along its direction.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum KerbSide {
    Right,
    Left,
}

impl KerbSide {
    pub const BOTH: [Self; 2] = [Self::Right, Self::Left];

    /// Returns the side that an offset to the left of the centre line lies on.
    pub fn of_offset(left_m: f32) -> Self {
        if left_m > 0.0 {
            Self::Left
        } else {
            Self::Right
        }
    }

    /// Returns its place in a `[right, left]` pair. Traffic keeps right, so that is also its place
    /// in a pair of things along and against the road's direction.
    pub fn index(self) -> usize {
        self as usize
    }

    /// Returns how many of a road's lanes keep to this side.
    pub fn lane_count(self, counts: LaneCounts) -> usize {
        match self {
            Self::Right => counts.along,
            Self::Left => counts.against,
        }
    }

    /// Returns the sign of an offset towards this side. Offsets are measured to the left.
    pub fn sign(self) -> f32 {
        match self {
            Self::Right => -1.0,
            Self::Left => 1.0,
        }
    }

    pub fn opposite(self) -> Self {
        match self {
            Self::Right => Self::Left,
            Self::Left => Self::Right,
        }
    }
}
