//! Who is using each cell of each strip. Traffic and crowd meet here and nowhere else.
//!
//! People mark the cells that they are in or about to enter, and vehicles claim only unmarked cells.
//! People never step into a claimed cell.

use crate::city::{Network, StripId};
use serde::Serialize;
use std::ops::{Index, IndexMut};

/// A bit for each cell.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Crosswalk {
    pub people: u32,
    pub vehicles: u32,
    /// People keep out of these for a driver who has waited too long.
    pub yielded: u32,
}

#[derive(Clone, Serialize)]
pub struct Crosswalks(pub Vec<Crosswalk>);

impl Crosswalks {
    pub fn new(network: &Network) -> Self {
        Self(vec![Crosswalk::default(); network.strips.len()])
    }

    /// Whether a driver could claim some cells. One who `insists` makes people keep out of them in this tick.
    pub fn ask(&mut self, strip: StripId, cells: u32, insists: bool) -> bool {
        self[strip].yielded |= if insists { cells } else { 0 };
        self[strip].people & cells == 0
    }

    pub fn clear_vehicles(&mut self) {
        self.0
            .iter_mut()
            .for_each(|crosswalk| (crosswalk.vehicles, crosswalk.yielded) = (0, 0));
    }

    /// Forgets where people were, and marks where they are.
    pub fn mark_people(&mut self, marks: impl Iterator<Item = (StripId, u32)>) {
        self.0.iter_mut().for_each(|crosswalk| crosswalk.people = 0);
        marks.for_each(|(strip, cells)| self[strip].people |= cells);
    }
}

impl Index<StripId> for Crosswalks {
    type Output = Crosswalk;

    fn index(&self, id: StripId) -> &Crosswalk {
        &self.0[id.index()]
    }
}

impl IndexMut<StripId> for Crosswalks {
    fn index_mut(&mut self, id: StripId) -> &mut Crosswalk {
        &mut self.0[id.index()]
    }
}
