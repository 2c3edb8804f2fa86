//! A model's levels of detail.

/// The number of levels of detail that each model has. Level 0 is the finest.
pub const MODEL_LOD_COUNT: usize = 3;

/// A model's level of detail, named for the distance from which it is seen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ModelLod {
    Near,
    Middle,
    Far,
}

impl ModelLod {
    /// By the level's number.
    pub const ALL: [Self; MODEL_LOD_COUNT] = [Self::Near, Self::Middle, Self::Far];

    pub fn is_near(self) -> bool {
        self == Self::Near
    }

    pub fn is_far(self) -> bool {
        self == Self::Far
    }

    /// Returns the usual number of facets round a round part, such as a post.
    pub fn sides(self) -> u32 {
        match self {
            Self::Near => 10,
            Self::Middle => 5,
            Self::Far => 3,
        }
    }
}
