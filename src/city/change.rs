//! A change to the plan, and the record of those that have been made.

use super::{
    Building, BusLine, City, Footway, FootwayId, Junction, JunctionId, Mound, Place, Prop, Road,
    RoadId,
};
use crate::base::digest::Digest;
use crate::base::polygon::Rect;
use crate::city::{Lot, LotId};
use serde::Serialize;
use std::collections::BTreeMap;
use std::sync::Arc;

/// For each thing of the plan that is touched, what is to be in its slot. `None` removes it.
///
/// Making a change gives its inverse, which holds what was there before.
#[derive(Clone, Debug, Default)]
pub struct PlanChange {
    pub junctions: BTreeMap<JunctionId, Option<Junction>>,
    pub roads: BTreeMap<RoadId, Option<Road>>,
    pub footways: BTreeMap<FootwayId, Option<Footway>>,
    pub buildings: BTreeMap<usize, Option<Building>>,
    pub props: BTreeMap<usize, Option<Prop>>,
    pub places: BTreeMap<usize, Option<Place>>,
    pub lots: BTreeMap<LotId, Option<Lot>>,
    /// All the mounds, if they change.
    pub mounds: Option<Vec<Mound>>,
    /// All the lines that users have drawn, if they change.
    pub bus_lines: Option<Vec<BusLine>>,
}

/// One area that an edit or growth has changed, which pictures of the city must draw again.
#[derive(Clone, Copy, Debug)]
pub struct Revision {
    /// All that looks different lies in this.
    pub area: Rect,
    /// It tells the revision from another at the same place in the list, made after a rewind.
    pub digest: Digest,
}

/// An edit that can be taken back, or made again.
#[derive(Clone, Debug)]
pub struct PastEdit {
    /// What the edit does, such as "builds Ashford Street".
    pub summary: String,
    /// What would take it back, or make it again.
    pub change: PlanChange,
}

/// What has been done to a city since it was generated or opened.
#[derive(Clone, Default)]
pub struct EditHistory {
    /// The edits that can be taken back, with the very latest last.
    pub undo: Vec<PastEdit>,
    /// The same for the edits that have been taken back.
    pub redo: Vec<PastEdit>,
    pub revisions: Vec<Revision>,
    /// Every copy of a city shares it, however edited, and no other city does.
    lineage: Arc<()>,
}

impl EditHistory {
    /// Lists the areas that a change has touched. Its `cause` tells it from any other change.
    pub fn revise(&mut self, areas: &[Rect], cause: &impl Serialize) {
        let previous = self.revisions.last().map(|revision| revision.digest);
        let digest = Digest::of(&(previous, cause));
        self.revisions
            .extend(areas.iter().map(|&area| Revision { area, digest }));
    }

    /// Forgets each edit that touched something which `growth` has since changed, and all that
    /// could only be undone or redone after it.
    pub fn forget_edits_overtaken_by(&mut self, growth: &PlanChange) {
        let is_overtaken = |PastEdit { change, .. }: &PastEdit| {
            growth.lots.keys().any(|id| change.lots.contains_key(id))
                || growth
                    .buildings
                    .keys()
                    .any(|index| change.buildings.contains_key(index))
        };
        for changes in [&mut self.undo, &mut self.redo] {
            if let Some(latest) = changes.iter().rposition(is_overtaken) {
                changes.drain(..=latest);
            }
        }
    }
}

impl City {
    /// Whether another revision of a city is sure to differ only in what stands on its lots, and in
    /// its props.
    pub(crate) fn shares_ground_with(&self, other: &Self) -> bool {
        self.terrain.is_shared_with(&other.terrain)
            && self.blocks.is_shared_with(&other.blocks)
            && self.footways.is_shared_with(&other.footways)
            && self.streets.roads.is_shared_with(&other.streets.roads)
            && (self.streets.junctions).is_shared_with(&other.streets.junctions)
    }

    /// The areas outside which two cities look alike, if they are revisions of one.
    pub(crate) fn areas_changed_from(&self, other: &Self) -> Option<Vec<Rect>> {
        if !Arc::ptr_eq(&self.history.lineage, &other.history.lineage) {
            return None;
        }
        let [ours, theirs] = [self, other].map(|city| &city.history.revisions);
        let shared = ours
            .iter()
            .zip(theirs)
            .take_while(|(a, b)| a.digest == b.digest)
            .count();
        let differing = ours[shared..].iter().chain(&theirs[shared..]);
        Some(differing.map(|revision| revision.area).collect())
    }
}
