//! Where lorries and buses may go: the largest part of the network within which they can get
//! everywhere. It is the one thing that depends on the whole city, and takes one pass over the
//! turns.

use crate::city::{LaneId, Network, TurnId};
use std::cmp::Reverse;

/// Marks the lanes, turns and berths of the largest strongly connected component, over the turns
/// that long vehicles fit.
pub fn admit_long_vehicles(network: &mut Network) {
    let is_admitted = largest_component(network);
    for (index, &is_admitted) in is_admitted.iter().enumerate() {
        network.lanes[index].admits_long_vehicles = is_admitted;
    }
    for turn in network.turns.iter_mut() {
        turn.admits_long_vehicles = turn.fits_long_vehicles
            && is_admitted[turn.from.index()]
            && is_admitted[turn.to.index()];
    }
    for berth in network.berths.iter_mut() {
        berth.admits_long_vehicles = berth.fits_long_vehicles && is_admitted[berth.lane.index()];
    }
}

/// Returns, by lane, whether it is in that component, by Tarjan's algorithm. Of equal components it
/// takes the one with the lowest road, which does not depend on how the lanes are numbered.
fn largest_component(network: &Network) -> Vec<bool> {
    const UNSEEN: u32 = 0;
    const FINISHED: u32 = u32::MAX;
    let lane_count = network.lanes.slot_count();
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

    for root in network.lanes.ids() {
        let mut path = Vec::new();
        if reached[root.index()] == UNSEEN {
            path.push((root, network.lanes[root].turns.clone()));
        }
        while let Some((lane, turns)) = path.last_mut() {
            let index = lane.index();
            if reached[index] == UNSEEN {
                reached_count += 1;
                reached[index] = reached_count;
                earliest[index] = reached_count;
                unfinished.push(*lane);
            }
            if let Some(turn) = turns.next().map(|turn| &network.turns[TurnId(turn)]) {
                match reached[turn.to.index()] {
                    _ if !turn.fits_long_vehicles => {}
                    UNSEEN => path.push((turn.to, network.lanes[turn.to].turns.clone())),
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
                let component = unfinished.split_off(first);
                for member in &component {
                    reached[member.index()] = FINISHED;
                }
                if component.len() >= largest.len().max(2) && merit(&component) > merit(&largest) {
                    largest = component;
                }
            }
        }
    }
    let mut is_member = vec![false; lane_count];
    for lane in largest {
        is_member[lane.index()] = true;
    }
    is_member
}
