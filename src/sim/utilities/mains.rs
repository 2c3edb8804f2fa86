//! Where the mains run: a tree for each utility, with one main under every road.

use crate::city::{City, JunctionId, RoadId, Use};
use glam::Vec2;
use pathfinding::prelude::dijkstra_all;
use rstar::RTree;
use rstar::primitives::{GeomWithData, Line};
use serde::Serialize;

/// Trunk mains follow the wide roads, so a metre of side street counts as this many.
const SIDE_STREET_COST: f32 = 2.5;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Utility {
    Power,
    Water,
}

pub struct Mains {
    /// For each utility, by road: the road whose main feeds its own. The main at the plant has none.
    pub feeders: [Vec<Option<RoadId>>; 2],
    /// By building.
    pub served_by: Vec<RoadId>,
    centre_lines: RTree<GeomWithData<Line<[f32; 2]>, RoadId>>,
}

impl Utility {
    pub const ALL: [Self; 2] = [Self::Power, Self::Water];

    pub fn name(self) -> &'static str {
        ["power", "water"][self as usize]
    }

    pub fn works(self) -> Use {
        [Use::PowerPlant, Use::Waterworks][self as usize]
    }

    /// The door of its works. A town with no room for them is fed from the harbour.
    pub fn source(self, city: &City) -> Vec2 {
        let works = city
            .buildings
            .iter()
            .find(|building| building.usage == self.works());
        works.map_or(city.terrain.harbour.start, |works| works.door().0)
    }
}

impl Mains {
    pub fn lay(city: &City) -> Self {
        let mut mains = Self::along(city, Default::default());
        mains.feeders = Utility::ALL.map(|utility| tree(city, mains.nearest(utility.source(city))));
        mains
    }

    pub fn along(city: &City, feeders: [Vec<Option<RoadId>>; 2]) -> Self {
        let lines = city.streets.roads.iter().enumerate().map(|(index, road)| {
            GeomWithData::new(
                Line::new(road.start.into(), road.point(road.length_m, 0.0).into()),
                RoadId::new(index),
            )
        });
        let mut mains = Self {
            feeders,
            served_by: Vec::new(),
            centre_lines: RTree::bulk_load(lines.collect()),
        };
        mains.served_by = city
            .buildings
            .iter()
            .map(|building| mains.nearest(building.lot.centroid()))
            .collect();
        mains
    }

    /// Buildings and lamps draw on the nearest main.
    pub fn nearest(&self, point: Vec2) -> RoadId {
        self.centre_lines
            .nearest_neighbor(&point.into())
            .expect("every city has roads")
            .data
    }

    /// A main, and each that feeds it, back to the plant.
    pub fn upstream(&self, utility: Utility, road: RoadId) -> impl Iterator<Item = RoadId> {
        let feeders = &self.feeders[utility as usize];
        std::iter::successors(Some(road), |road| feeders[road.index()]).take(feeders.len())
    }

    /// A signal draws on whichever of its roads' mains is fewest mains from the plant.
    pub fn at_junction(&self, city: &City, junction: JunctionId) -> Option<RoadId> {
        let roads = city.streets.junctions[junction]
            .arms
            .iter()
            .map(|arm| arm.road);
        roads.min_by_key(|&road| self.upstream(Utility::Power, road).count())
    }
}

/// Each main is fed by the cheapest way from the `first`.
fn tree(city: &City, first: RoadId) -> Vec<Option<RoadId>> {
    let streets = &city.streets;
    let cost = |road: RoadId| {
        let road = &streets.roads[road];
        (road.length_m
            * if road.class.is_side_street() {
                SIDE_STREET_COST
            } else {
                1.0
            }) as u32
            + 1
    };
    let adjoining = |&road: &RoadId| {
        let arms = streets.roads[road]
            .ends
            .into_iter()
            .flat_map(|end| &streets.junctions[end].arms);
        arms.map(move |arm| (arm.road, cost(road)))
    };
    let reached = dijkstra_all(&first, adjoining);
    (0..streets.roads.len())
        .map(|road| reached.get(&RoadId::new(road)).map(|&(feeder, _)| feeder))
        .collect()
}
