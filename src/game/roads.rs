//! The roads as services see them: which hang together, and how long each takes to drive.

use super::{Game, LotLife};
use crate::city::{City, JunctionId, Lot, LotId, RoadId};
use crate::derive::fronted_road;
use crate::sim::traffic::Traffic;
use std::cmp::Reverse;
use std::collections::BinaryHeap;

/// What a junction adds to a drive, with no traffic.
const JUNCTION_DELAY_S: f32 = 5.0;
/// Searches count in these, so that their order is exact.
const STEPS_PER_S: f32 = 10.0;

/// A way off the map leaves from a road within this distance of it.
const EXIT_REACH_M: f32 = 30.0;

pub struct RoadMap<'a> {
    city: &'a City,
    /// By road, what its drivers take over what they would with no traffic.
    delay_ratios: Vec<f32>,
    /// By junction, the number of the group of roads that it hangs together with.
    networks: Vec<usize>,
    /// By network, whether it leads off the map or is the largest.
    pub is_main: Vec<bool>,
}

/// Where a lot meets its road.
#[derive(Clone, Copy)]
pub struct RoadAccess {
    pub road: RoadId,
    pub network: usize,
    /// The junction at each end of the road, and the drive to it.
    ends: [(JunctionId, f32); 2],
}

/// By junction, the most that is left of any works' reach on arriving there.
pub struct Reach(Vec<f32>);

impl<'a> RoadMap<'a> {
    pub fn new(city: &'a City, traffic: &Traffic) -> Self {
        let delay_ratio = |index: usize| {
            let lanes = city.network.lanes_of(RoadId::new(index));
            lanes
                .map(|lane| traffic.delay_ratio(lane))
                .fold(1.0, f32::max)
        };
        let (networks, is_main) = find_main_networks(city);
        Self {
            city,
            delay_ratios: (0..city.streets.roads.slot_count())
                .map(delay_ratio)
                .collect(),
            networks,
            is_main,
        }
    }

    /// How badly a road's drivers are held up, from 0 to 1. Waiting at a signal is not congestion.
    pub fn congestion(&self, road: RoadId) -> f32 {
        const USUAL_RATIO: f32 = 1.8;
        const JAMMED_RATIO: f32 = 6.0;
        ((self.delay_ratios[road.index()] - USUAL_RATIO) / (JAMMED_RATIO - USUAL_RATIO))
            .clamp(0.0, 1.0)
    }

    /// How long a service's vehicle takes over some of a road. Others make way for it, so a jam
    /// only doubles that.
    fn drive_s(&self, road: RoadId, length_m: f32) -> f32 {
        length_m / self.city.streets.roads[road].speed_limit_mps * (1.0 + self.congestion(road))
    }

    pub fn access(&self, lot: &Lot) -> Option<RoadAccess> {
        let id = lot.road?;
        let road = self.city.streets.roads.get(id.index())?;
        let along_m = road
            .offset_of(lot.front_middle())
            .along_m
            .clamp(0.0, road.length_m);
        let [start, end] = road.ends;
        Some(RoadAccess {
            road: id,
            network: self.networks[start.index()],
            ends: [
                (start, self.drive_s(id, along_m)),
                (end, self.drive_s(id, road.length_m - along_m)),
            ],
        })
    }

    /// Spreads out from some works, each with its reach in seconds, by Dijkstra's algorithm.
    pub fn reach_from(&self, works: impl Iterator<Item = (RoadAccess, f32)>) -> Reach {
        let streets = &self.city.streets;
        let to_steps = |seconds: f32| (seconds * STEPS_PER_S) as i32;
        let mut left_steps = vec![i32::MIN; streets.junctions.slot_count()];
        let mut frontier: BinaryHeap<(i32, Reverse<JunctionId>)> = BinaryHeap::new();
        for (access, reach_s) in works {
            frontier.extend(
                access
                    .ends
                    .map(|(end, drive_s)| (to_steps(reach_s - drive_s), Reverse(end))),
            );
        }
        while let Some((left, Reverse(junction))) = frontier.pop() {
            if left <= left_steps[junction.index()] {
                continue;
            }
            left_steps[junction.index()] = left;
            for arm in streets.junctions[junction].arms.iter().filter(|_| left > 0) {
                let drive_s =
                    JUNCTION_DELAY_S + self.drive_s(arm.road, streets.roads[arm.road].length_m);
                frontier.push((left - to_steps(drive_s), Reverse(streets.far_end(arm))));
            }
        }
        Reach(
            left_steps
                .into_iter()
                .map(|left| left as f32 / STEPS_PER_S)
                .collect(),
        )
    }
}

impl Reach {
    /// The most that is left of any works' reach at a lot. It is below 0 beyond them all.
    pub fn left_s(&self, access: &RoadAccess) -> f32 {
        let [one, other] = access
            .ends
            .map(|(end, drive_s)| self.0[end.index()] - drive_s);
        one.max(other)
    }
}

impl RoadAccess {
    /// The drive to another lot, if that is on the same road.
    pub fn drive_along_s(&self, other: &Self) -> Option<f32> {
        (self.road == other.road).then(|| (self.ends[0].1 - other.ends[0].1).abs())
    }
}

/// The road by which each way off the map leaves, if it is still there.
fn exit_roads(city: &City) -> impl Iterator<Item = RoadId> {
    let exits = city.exits.iter();
    exits.filter_map(|&exit| city.nearest_road_within(exit, EXIT_REACH_M))
}

/// Whether it had a way off the map, and no road leads there any more.
pub fn has_lost_way_out(city: &City) -> bool {
    !city.exits.is_empty() && exit_roads(city).next().is_none()
}

/// Returns each junction's network, and whether each network is a main one.
fn find_main_networks(city: &City) -> (Vec<usize>, Vec<bool>) {
    let (networks, sizes) = find_networks(city);
    let largest = sizes.iter().max();
    let mut is_main: Vec<bool> = sizes
        .iter()
        .map(|size| Some(size) == largest && city.exits.is_empty())
        .collect();
    for road in exit_roads(city) {
        is_main[networks[city.streets.roads[road].ends[0].index()]] = true;
    }
    (networks, is_main)
}

impl Game {
    /// How many lots that have a way out would have none in `edited`, which lacks a road.
    pub fn count_lots_cut_off(&self, edited: &City) -> usize {
        let (networks, is_main) = find_main_networks(edited);
        let is_cut_off = |&(_, lot, life): &(LotId, &Lot, &LotLife)| {
            let live = |id: RoadId| edited.streets.roads.get(id.index());
            // A road may have been joined to the next one, now that nothing branches off there.
            let road = lot
                .road
                .and_then(live)
                .or_else(|| live(fronted_road(edited, lot)?));
            life.reading.network.is_some()
                && road.is_none_or(|road| !is_main[networks[road.ends[0].index()]])
        };
        self.lots_of(edited).filter(is_cut_off).count()
    }
}

/// Returns each junction's network, and how many junctions each network has.
fn find_networks(city: &City) -> (Vec<usize>, Vec<usize>) {
    let streets = &city.streets;
    let mut networks = vec![usize::MAX; streets.junctions.slot_count()];
    let mut sizes = Vec::new();
    for first in streets.junctions.ids() {
        let mut size = 0;
        let mut to_visit = vec![first];
        while let Some(junction) = to_visit.pop() {
            if networks[junction.index()] == usize::MAX {
                networks[junction.index()] = sizes.len();
                size += 1;
                to_visit.extend(
                    streets.junctions[junction]
                        .arms
                        .iter()
                        .map(|arm| streets.far_end(arm)),
                );
            }
        }
        sizes.extend((size > 0).then_some(size));
    }
    (networks, sizes)
}
