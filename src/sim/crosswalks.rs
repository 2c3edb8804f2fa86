//! Who is using each crossing. Traffic and crowd meet here and nowhere else.

use crate::city::{CrossingId, Network};
use serde::Serialize;
use std::ops::{Index, IndexMut};

#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct Crosswalk {
    pub people: u32,
    /// Vehicles that have claimed a turn over it.
    pub vehicles: u32,
    /// Until this beat, people hold back for a driver who has waited too long.
    pub yielded_until: u64,
}

#[derive(Serialize)]
pub struct Crosswalks(Vec<Crosswalk>);

impl Crosswalks {
    pub fn new(network: &Network) -> Self {
        Self(vec![Crosswalk::default(); network.crossings.len()])
    }
}

impl Index<CrossingId> for Crosswalks {
    type Output = Crosswalk;

    fn index(&self, id: CrossingId) -> &Crosswalk {
        &self.0[id.index()]
    }
}

impl IndexMut<CrossingId> for Crosswalks {
    fn index_mut(&mut self, id: CrossingId) -> &mut Crosswalk {
        &mut self.0[id.index()]
    }
}
