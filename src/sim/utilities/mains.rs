//! Where the mains run: a tree for each utility, with one main under every road.

use crate::base::polygon::Rect;
use crate::base::shared::Shared;
use crate::city::{BuildingUse, City, JunctionId, RoadId};
use crate::derive::{Stale, sorted};
use glam::Vec2;
use pathfinding::prelude::dijkstra_all;
use rstar::primitives::{GeomWithData, Line};
use rstar::{AABB, RTree};
use serde::Serialize;
use std::collections::BTreeMap;
use std::sync::OnceLock;

/// Trunk mains follow the wide roads, so a metre of side street counts as this many.
const SIDE_STREET_COST: f32 = 2.5;
/// Nearly every building is this near to its main.
const USUAL_SERVICE_PIPE_M: f32 = 60.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
#[serde(rename_all = "lowercase")]
pub enum Utility {
    Power,
    Water,
    Gas,
    Drains,
    Post,
}

/// By road, the road whose main feeds its own. The main at the source has none.
pub type Feeders = Vec<Option<RoadId>>;

type MainSegment = GeomWithData<Line<[f32; 2]>, RoadId>;

#[derive(Clone)]
pub struct Mains {
    /// The trees span the city, and matter only to a cut or to someone who asks. So they are worked
    /// out when first needed.
    feeders: [OnceLock<Feeders>; Utility::ALL.len()],
    /// By building, the road whose main it draws on.
    pub served_by: Vec<RoadId>,
    /// The buildings that are gone, or further from that main than [`USUAL_SERVICE_PIPE_M`]. Each
    /// has the area in which a nearer main would have to lie.
    remote: BTreeMap<usize, Rect>,
    centre_lines: Shared<RTree<MainSegment>>,
}

impl Utility {
    pub const ALL: [Self; 5] = [
        Self::Power,
        Self::Water,
        Self::Gas,
        Self::Drains,
        Self::Post,
    ];

    pub fn name(self) -> &'static str {
        match self {
            Self::Power => "power",
            Self::Water => "water",
            Self::Gas => "gas",
            Self::Drains => "drains",
            Self::Post => "post",
        }
    }

    /// Its name as a label.
    pub fn title(self) -> &'static str {
        match self {
            Self::Power => "Power",
            Self::Water => "Water",
            Self::Gas => "Gas",
            Self::Drains => "Drains",
            Self::Post => "Post",
        }
    }

    /// Its name before another noun, as in "the drain cut".
    pub fn attribute(self) -> &'static str {
        match self {
            Self::Drains => "drain",
            Self::Post => "postal",
            _ => self.name(),
        }
    }

    /// What it passes through on one road, before that road's name.
    pub fn conduit(self) -> &'static str {
        match self {
            Self::Power | Self::Water | Self::Gas => "main under",
            Self::Drains => "pipe under",
            Self::Post => "route along",
        }
    }

    /// The use of the building that it comes from, if one does.
    pub fn plant_use(self) -> Option<BuildingUse> {
        match self {
            Self::Power => Some(BuildingUse::PowerPlant),
            Self::Water => Some(BuildingUse::Waterworks),
            Self::Post => Some(BuildingUse::Government),
            Self::Gas | Self::Drains => None,
        }
    }

    /// The root of its tree: the door of its plant. Gas is landed at the harbour, as is whatever a
    /// town has no plant for. The drains run to the lowest junction, and of those the southernmost.
    pub fn source(self, city: &City) -> Vec2 {
        if self == Self::Drains {
            let junctions = city.streets.junctions.iter();
            let outfall = junctions
                .min_by_key(|junction| (junction.level_m as i32, junction.position.y as i32));
            return outfall.map_or(Vec2::ZERO, |junction| junction.position);
        }
        match city
            .buildings
            .iter()
            .find(|building| Some(building.usage) == self.plant_use())
        {
            Some(plant) => plant.door().threshold,
            None => city
                .terrain
                .harbour
                .as_ref()
                .map_or(Vec2::ZERO, |harbour| harbour.start),
        }
    }
}

impl Mains {
    /// Connects each building to the nearest main.
    pub fn new(city: &City) -> Self {
        let segments = city
            .streets
            .roads
            .ids()
            .flat_map(|road| segments_under(city, road));
        let count = city.buildings.slot_count();
        let mut mains = Self {
            feeders: Default::default(),
            served_by: vec![RoadId(0); count],
            remote: BTreeMap::new(),
            centre_lines: RTree::bulk_load(segments.collect()).into(),
        };
        for index in 0..count {
            mains.connect(city, index);
        }
        mains
    }

    /// A utility's tree, from the road that is nearest to its source.
    pub fn feeders(&self, city: &City, utility: Utility) -> &Feeders {
        self.feeders[utility as usize]
            .get_or_init(|| shortest_path_tree(city, self.nearest(utility.source(city))))
    }

    /// Lays the mains of the roads that an edit has changed, and connects what stands near them.
    pub fn follow_edit(&mut self, city: &City, stale: &Stale) {
        let is_stale = |road: RoadId| stale.roads.binary_search(&road).is_ok();
        self.served_by
            .resize(city.buildings.slot_count(), RoadId(0));
        let mut concerned = stale.buildings.clone();
        // A building has another nearest main only if it, or a road, has changed.
        let areas_of_roads: &[Rect] = if stale.roads.is_empty() {
            &[]
        } else {
            &stale.areas
        };
        for area in areas_of_roads {
            let envelope = AABB::from_corners(area.min.into(), area.max.into());
            let old: Vec<MainSegment> = self
                .centre_lines
                .locate_in_envelope_intersecting(&envelope)
                .filter(|segment| is_stale(segment.data))
                .copied()
                .collect();
            for segment in old {
                self.centre_lines.remove(&segment);
            }
            concerned.extend(city.buildings_in(area.grown(USUAL_SERVICE_PIPE_M)));
            let in_reach = self.remote.iter().filter(|(_, reach)| reach.touches(area));
            concerned.extend(in_reach.map(|(&index, _)| index));
        }
        for segment in stale
            .roads
            .iter()
            .flat_map(|&road| segments_under(city, road))
        {
            self.centre_lines.insert(segment);
        }
        for index in sorted(concerned) {
            self.connect(city, index);
        }
        self.feeders = Default::default();
    }

    /// Mains whose trees of power and water are already known.
    pub fn with_feeders(city: &City, [power, water]: [Feeders; 2]) -> Self {
        let mut mains = Self::new(city);
        mains.feeders[Utility::Power as usize] = power.into();
        mains.feeders[Utility::Water as usize] = water.into();
        mains
    }

    /// Connects the building with an index to the nearest main. One that has been pulled down keeps
    /// its pipe.
    fn connect(&mut self, city: &City, index: usize) {
        let centre = city.buildings[index].lot.centroid();
        let main = self.nearest(centre);
        self.served_by[index] = main;
        let pipe_m = city.streets.roads[main].line.distance_m(centre);
        if pipe_m > USUAL_SERVICE_PIPE_M || !city.buildings.is_live(index) {
            self.remote
                .insert(index, Rect::from_centre(centre, Vec2::splat(pipe_m)));
        } else {
            self.remote.remove(&index);
        }
    }

    /// The road whose main is nearest to a point. Buildings and lamps draw on that one.
    pub fn nearest(&self, point: Vec2) -> RoadId {
        // Ties go to the lowest id, whatever the order of the tree.
        let nearest = self.centre_lines.nearest_neighbors(&point.into());
        nearest
            .into_iter()
            .map(|segment| segment.data)
            .min()
            .expect("every city has roads")
    }

    /// A road's main, and each that feeds it, back to the plant.
    pub fn upstream(
        &self,
        city: &City,
        utility: Utility,
        road: RoadId,
    ) -> impl Iterator<Item = RoadId> {
        let feeders = self.feeders(city, utility);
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
        roads.min_by_key(|&road| self.upstream(city, Utility::Power, road).count())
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
    (0..streets.roads.slot_count())
        .map(RoadId::new)
        .map(feeder_of)
        .collect()
}

/// The segments of the main under a road, of which one that has been removed has none.
fn segments_under(city: &City, id: RoadId) -> impl Iterator<Item = MainSegment> {
    let segments = city
        .streets
        .roads
        .get(id.index())
        .into_iter()
        .flat_map(|road| road.line.segments());
    segments.map(move |(from, to)| GeomWithData::new(Line::new(from.into(), to.into()), id))
}
