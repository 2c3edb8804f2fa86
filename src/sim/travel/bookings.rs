//! Keeps the passengers who are seen within what the vehicles hold. Each journey books its places on
//! the runs of the timetable, and one that finds a run full is made unseen. This goes by the plans
//! alone, however late the vehicles are.

use crate::sim::environment::clock::SECONDS_PER_DAY;
use crate::sim::transit::{Connection, TransitNetwork};
use serde::Serialize;
use std::collections::BTreeMap;

/// The rest is for those who miss their run, since buses bunch.
const BOOKABLE_SHARE: f32 = 0.7;
/// No run is booked this long after it has started, or before.
const MAX_AGE_S: u32 = 2 * 3600;

/// A run's way from one of its calls to the next.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub struct Hop {
    pub route: usize,
    /// The second of the day at which the run leaves its first stop.
    pub start_s: u32,
    pub call: usize,
}

#[derive(Clone, Default, Serialize)]
pub struct Bookings {
    pub places: BTreeMap<Hop, u16>,
}

fn hops_of(network: &TransitNetwork, connection: &Connection) -> impl Iterator<Item = Hop> + use<> {
    let [first, last] = connection.calls;
    let route = connection.route;
    let start_s = connection.departure_s - network.routes[route].calls[first].offset_s;
    let start_s = start_s.rem_euclid(SECONDS_PER_DAY as i32) as u32;
    (first..last).map(move |call| Hop {
        route,
        start_s,
        call,
    })
}

impl Bookings {
    /// Books a place on each connection, and returns true, if all of them have one left.
    pub fn book(&mut self, network: &TransitNetwork, connections: &[Connection]) -> bool {
        let hops = || {
            connections
                .iter()
                .flat_map(|connection| hops_of(network, connection))
        };
        let has_room = hops().all(|hop| {
            let capacity = network.lines[network.routes[hop.route].line]
                .cabin
                .cabin()
                .places
                .len();
            f32::from(self.places.get(&hop).copied().unwrap_or(0))
                < BOOKABLE_SHARE * capacity as f32
        });
        for hop in hops().filter(|_| has_room) {
            *self.places.entry(hop).or_default() += 1;
        }
        has_room
    }

    /// Forgets the runs that are long over.
    pub fn expire(&mut self, second_of_day: u32) {
        self.places.retain(|hop, _| {
            let apart_s = hop.start_s.abs_diff(second_of_day) % SECONDS_PER_DAY;
            apart_s.min(SECONDS_PER_DAY - apart_s) < MAX_AGE_S
        });
    }
}
