//! Where lorries and buses may go: the largest part of the network within which they can get
//! everywhere. It is the one thing that depends on the whole city, and takes one pass over the
//! turns.

use super::sorted;
use crate::city::{City, JunctionId, LaneId, Network, TurnId};
use std::cmp::Reverse;
use std::ops::Range;

/// The turns that long vehicles fit, packed tightly, since a search of the turns themselves mostly
/// waits for memory.
struct LongTurns {
    /// By lane, the indices in `exits` of the lanes that it leads to.
    rows: Vec<Range<u32>>,
    exits: Vec<LaneId>,
}

impl LongTurns {
    fn new(network: &Network) -> Self {
        let mut rows = vec![0..0; network.lanes.slot_count()];
        let mut exits = Vec::new();
        for turn in network.turns.iter().filter(|turn| turn.fits_long_vehicles) {
            let row = &mut rows[turn.from.index()];
            if row.start == row.end {
                row.start = exits.len() as u32;
            }
            exits.push(turn.to);
            row.end = exits.len() as u32;
        }
        Self { rows, exits }
    }
}

/// Marks the lanes, turns and berths of the largest strongly connected component, over the turns
/// that long vehicles fit. `junctions` are those with new turns. Returns the lanes whose mark has
/// changed.
pub fn admit_long_vehicles(city: &mut City, junctions: &[JunctionId]) -> Vec<LaneId> {
    let network = &mut city.network;
    let is_admitted = largest_component(network);
    let readmitted: Vec<LaneId> = network
        .lanes
        .ids()
        .filter(|&lane| network.lanes[lane].admits_long_vehicles != is_admitted[lane.index()])
        .collect();
    for &lane in &readmitted {
        network.lanes[lane].admits_long_vehicles = is_admitted[lane.index()];
    }
    let ends = readmitted
        .iter()
        .flat_map(|&lane| city.streets.roads[network.road_of(lane)].ends);
    for junction in sorted(ends.chain(junctions.iter().copied())) {
        for id in city.ownership.junctions[junction.index()].turns.clone() {
            let turn = &mut network.turns[TurnId(id)];
            turn.admits_long_vehicles = turn.fits_long_vehicles
                && is_admitted[turn.from.index()]
                && is_admitted[turn.to.index()];
            if let Some(berth) = network.lanes[turn.from].berth {
                let berth = &mut network.berths[berth];
                berth.admits_long_vehicles =
                    berth.fits_long_vehicles && is_admitted[berth.lane.index()];
            }
        }
    }
    readmitted
}

/// Returns, by lane, whether it is in that component, by Tarjan's algorithm. Of equal components it
/// takes the one with the lowest road, which does not depend on how the lanes are numbered.
fn largest_component(network: &Network) -> Vec<bool> {
    const UNSEEN: u32 = 0;
    const FINISHED: u32 = u32::MAX;
    let lane_count = network.lanes.slot_count();
    let LongTurns { rows, exits } = LongTurns::new(network);
    // By lane: the order in which it was reached, and the earliest lane that it leads back to.
    let mut reached = vec![UNSEEN; lane_count];
    let mut earliest = vec![0; lane_count];
    let mut reached_count = 0;
    let mut unfinished: Vec<LaneId> = Vec::new();
    let mut largest: Vec<LaneId> = Vec::new();
    let merit = |lanes: &[LaneId]| {
        let places = lanes.iter().map(|&lane| {
            let road = network.road_of(lane);
            (road, lane.0 - network.road_lanes[road.index()].start)
        });
        (lanes.len(), Reverse(places.min()))
    };

    let mut path: Vec<(LaneId, Range<u32>)> = Vec::new();
    for root in network.lanes.ids() {
        if reached[root.index()] == UNSEEN {
            path.push((root, rows[root.index()].clone()));
        }
        while let Some((lane, row)) = path.last_mut() {
            let index = lane.index();
            if reached[index] == UNSEEN {
                reached_count += 1;
                reached[index] = reached_count;
                earliest[index] = reached_count;
                unfinished.push(*lane);
            }
            if let Some(next) = row.next().map(|exit| exits[exit as usize]) {
                match reached[next.index()] {
                    UNSEEN => path.push((next, rows[next.index()].clone())),
                    order => earliest[index] = earliest[index].min(order),
                }
                continue;
            }
            path.pop();
            if let Some((parent, _)) = path.last() {
                earliest[parent.index()] = earliest[parent.index()].min(earliest[index]);
            }
            if earliest[index] == reached[index] {
                let first = unfinished
                    .iter()
                    .rposition(|other| other.index() == index)
                    .unwrap_or(0);
                let component = &unfinished[first..];
                for member in component {
                    reached[member.index()] = FINISHED;
                }
                if component.len() >= largest.len().max(2) && merit(component) > merit(&largest) {
                    largest = component.into();
                }
                unfinished.truncate(first);
            }
        }
    }
    let mut is_member = vec![false; lane_count];
    for lane in largest {
        is_member[lane.index()] = true;
    }
    is_member
}
