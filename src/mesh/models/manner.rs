//! What someone on foot is doing, which chooses the clips that they are drawn with.

/// A way of moving and of keeping still, other than the plain walk and the jog.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Manner {
    /// Its moving clip is that of someone seated, so the blend between its clips sits them down.
    Sitting,
    Texting,
    Ambling,
    /// With both hands in their pockets.
    Pocketed,
    Talking,
    /// With both hands on a pram.
    Pushing,
    /// With the right hand on a lead or a handlebar.
    Leading,
}

impl Manner {
    pub const ALL: [Self; 7] = [
        Self::Sitting,
        Self::Texting,
        Self::Ambling,
        Self::Pocketed,
        Self::Talking,
        Self::Pushing,
        Self::Leading,
    ];
}
