//! Which of the derived things belong to which thing of the plan, so that they can be derived
//! again.

use super::{CityFeature, WalkNodeId};
use std::ops::Range;

/// What is derived from one road, junction or footway, as runs of indices into the city's lists.
#[derive(Clone, Debug, Default)]
pub struct OwnedParts {
    pub turns: Range<u32>,
    pub crossings: Range<u32>,
    pub nodes: Range<u32>,
    pub walks: Range<u32>,
    pub props: Range<u32>,
}

/// Each list is by the owner's index.
#[derive(Clone, Debug, Default)]
pub struct Ownership {
    pub roads: Vec<OwnedParts>,
    pub junctions: Vec<OwnedParts>,
    pub footways: Vec<OwnedParts>,
    /// By road, by end, and then by the side of that end's arm: the node of the junction's at which
    /// a sidewalk ends.
    pub sidewalk_ends: Vec<[[WalkNodeId; 2]; 2]>,
}

impl Ownership {
    /// What a feature owns, if it is of a kind that owns anything.
    pub fn of(&self, feature: CityFeature) -> Option<&OwnedParts> {
        match feature {
            CityFeature::Road(id) => self.roads.get(id.index()),
            CityFeature::Junction(id) => self.junctions.get(id.index()),
            CityFeature::Footway(id) => self.footways.get(id.index()),
            CityFeature::Block(_)
            | CityFeature::Building(_)
            | CityFeature::Prop(_)
            | CityFeature::Lot(_) => None,
        }
    }
}
