//! Where the mains run: a tree for each utility, with one main under every road.

use crate::city::{BuildingUse, City, JunctionId, RoadId};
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
    /// For each utility, by road: the road whose main feeds its own. The main at the plant has
    /// none.
    pub feeders: [Vec<Option<RoadId>>; 2],
    /// By building, the road whose main it draws on.
    pub served_by: Vec<RoadId>,
    centre_lines: RTree<GeomWithData<Line<[f32; 2]>, RoadId>>,
}

impl Utility {
    pub const ALL: [Self; 2] = [Self::Power, Self::Water];

    pub fn name(self) -> &'static str {
        match self {
            Self::Power => "power",
            Self::Water => "water",
        }
    }

    /// The use of the building that it comes from.
    pub fn plant_use(self) -> BuildingUse {
        match self {
            Self::Power => BuildingUse::PowerPlant,
            Self::Water => BuildingUse::Waterworks,
        }
    }

    /// Where it enters the mains: at the door of its plant. A town with no room for one is fed from
    /// the harbour.
    pub fn source(self, city: &City) -> Vec2 {
        match city
            .buildings
            .iter()
            .find(|building| building.usage == self.plant_use())
        {
            Some(plant) => plant.door().threshold,
            None => city.terrain.harbour.start,
        }
    }
}

impl Mains {
    /// Works out each utility's tree, from the road that is nearest to its source.
    pub fn new(city: &City) -> Self {
        let mut mains = Self::with_feeders(city, Default::default());
        mains.feeders = Utility::ALL.map(|utility| {
            let root = mains.nearest(utility.source(city));
            shortest_path_tree(city, root)
        });
        mains
    }

    /// Mains whose trees are already known. Each building is connected to the nearest.
    pub fn with_feeders(city: &City, feeders: [Vec<Option<RoadId>>; 2]) -> Self {
        let centre_lines = city.streets.roads.iter().enumerate().map(|(index, road)| {
            let end = road.point_at(road.length_m, 0.0);
            GeomWithData::new(Line::new(road.start.into(), end.into()), RoadId::new(index))
        });
        let mut mains = Self {
            feeders,
            served_by: Vec::new(),
            centre_lines: RTree::bulk_load(centre_lines.collect()),
        };
        mains.served_by = city
            .buildings
            .iter()
            .map(|building| mains.nearest(building.lot.centroid()))
            .collect();
        mains
    }

    /// The road whose main is nearest to a point. Buildings and lamps draw on that one.
    pub fn nearest(&self, point: Vec2) -> RoadId {
        self.centre_lines
            .nearest_neighbor(&point.into())
            .expect("every city has roads")
            .data
    }

    /// A road's main, and each that feeds it, back to the plant.
    pub fn upstream(&self, utility: Utility, road: RoadId) -> impl Iterator<Item = RoadId> {
        let feeders = &self.feeders[utility as usize];
        // The limit ends the walk even if the feeders form a loop.
        std::iter::successors(Some(road), |road| feeders[road.index()]).take(feeders.len())
    }

    /// The main that a junction's signal draws on: that of whichever of its roads is fewest mains
    /// from the power plant.
    pub fn main_feeding_signal(&self, city: &City, junction: JunctionId) -> Option<RoadId> {
        let roads = city.streets.junctions[junction]
            .arms
            .iter()
            .map(|arm| arm.road);
        roads.min_by_key(|&road| self.upstream(Utility::Power, road).count())
    }
}

/// By road, the road before it on the cheapest way from `root`.
fn shortest_path_tree(city: &City, root: RoadId) -> Vec<Option<RoadId>> {
    let streets = &city.streets;
    let adjoining_roads = |&id: &RoadId| {
        let road = &streets.roads[id];
        let cost_per_m = if road.class.is_side_street() {
            SIDE_STREET_COST
        } else {
            1.0
        };
        let cost = (road.length_m * cost_per_m) as u32 + 1;
        let arms = road
            .ends
            .into_iter()
            .flat_map(|end| &streets.junctions[end].arms);
        arms.map(move |arm| (arm.road, cost))
    };
    let reached = dijkstra_all(&root, adjoining_roads);
    let feeder_of = |road: RoadId| reached.get(&road).map(|&(feeder, _)| feeder);
    (0..streets.roads.len())
        .map(RoadId::new)
        .map(feeder_of)
        .collect()
}
