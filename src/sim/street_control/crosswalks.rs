//! Who is using each cell of each strip, which is a crossing or a driveway. Traffic and crowd meet
//! here and nowhere else.
//!
//! People mark the cells that they are in or about to enter, and vehicles claim only unmarked
//! cells. People never step into a claimed cell.

use crate::city::{Network, StripId};
use serde::Serialize;
use std::ops::{Index, IndexMut};

/// The use of one strip. Each field has a bit for each cell.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Crosswalk {
    pub people: u32,
    pub vehicles: u32,
    /// People keep out of these for a driver who has waited too long.
    pub yielded: u32,
}

/// By strip.
#[derive(Clone, Serialize)]
pub struct Crosswalks(pub Vec<Crosswalk>);

/// The cells of a strip that one person is in, or is about to enter.
#[derive(Clone, Copy)]
pub struct CellMark {
    pub strip: StripId,
    pub cells: u32,
}

impl Crosswalks {
    pub fn new(network: &Network) -> Self {
        Self(vec![Crosswalk::default(); network.strips.slot_count()])
    }

    /// Returns whether some cells are clear of people, so that a driver could claim them. A driver
    /// who `insists` also makes people keep out of them in this tick.
    pub fn request_cells(&mut self, strip: StripId, cells: u32, insists: bool) -> bool {
        let crosswalk = &mut self[strip];
        if insists {
            crosswalk.yielded |= cells;
        }
        (crosswalk.people & cells) == 0
    }

    /// Drops the drivers' claims and requests, which they make afresh in each tick.
    pub fn clear_vehicles(&mut self) {
        for crosswalk in &mut self.0 {
            crosswalk.vehicles = 0;
            crosswalk.yielded = 0;
        }
    }

    /// Forgets where people were, and marks where they are.
    pub fn mark_people(&mut self, marks: impl Iterator<Item = CellMark>) {
        for crosswalk in &mut self.0 {
            crosswalk.people = 0;
        }
        for mark in marks {
            self[mark.strip].people |= mark.cells;
        }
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
