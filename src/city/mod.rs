//! The city as plain data with look-ups. Nothing here changes once it is generated.
//!
//! Positions are metres in the **grid frame**: x along the streets, y along the avenues, z up from
//! sea level. [`Compass`] converts to east and north at the program's edges.
//!
//! | Word | Meaning |
//! |---|---|
//! | road | The asphalt between two junctions |
//! | arm | One end of a road, seen from its junction |
//! | mouth | Where an arm leaves the junction's asphalt |
//! | lane | One file of traffic, from stop line to stop line |
//! | turn | A path through a junction from one lane to another, straight on included |
//! | berth | A place beside a lane where trips begin and end |
//! | strip | Where people and vehicles take turns: a crossing, or a sidewalk over a driveway |
//! | block | A raised slab, bounded by kerbs |
//! | land | The island or a town: level ground within one coast |
//! | lot | The part of a block that belongs to one building |
//! | tier | One prism of a building; each stands on the last |

mod berths;
mod bridges;
mod buildings;
mod compass;
mod destination;
mod directory;
mod districts;
mod dossier;
mod footing;
mod ground;
mod lanes;
pub mod names;
mod places;
mod props;
mod sight;
mod silhouettes;
mod solid;
mod streets;
mod target;
mod terrain;
mod tour;
mod vantage;
mod vehicles;
mod views;
mod walks;
mod walls;
mod whereabouts;

pub use berths::{Berth, BerthId, BerthKind, DRIVEWAY_LANE_M, HIGHWAY_M};
pub use bridges::{BRIDGE_FRAME_M, Bridge, BridgeKind, DECK_DEPTH_M, RAILING_M};
pub use buildings::{
    Building, Centre, Family, NEEDLE_POD_HEIGHT_M, NEEDLE_POD_RADIUS_M, NEEDLE_POD_SHARE,
    NEEDLE_POD_SIDES, Roof, STOOP_M, STOOP_RISE_M, Tier, Use, strongest_centre,
};
pub use compass::{Compass, Pose};
pub use destination::Destination;
pub use directory::{Directory, loose_spelling};
pub use districts::{Character, District, index_at as district_index};
pub use dossier::Fittings;
pub use ground::{Block, BlockUse, KERB_M, LAKE_LEVEL_M, Park, SIDEWALK_LEVEL_M, STREET_LEVEL_M};
pub use lanes::{
    Bend, Crossing, CrossingId, Lane, LaneId, Network, Passing, SignalPlan, Strip, StripId,
    TICKS_PER_SECOND, Turn, TurnId,
};
pub use places::{EYE_HEIGHT_M, Place, PlaceKind, VIEWPOINTS};
pub use props::{CONTAINER_M, FURNITURE_LINE_M, LAMP_REACH_M, Prop, PropKind, STAIRS_RUN_M};
pub use sight::Sight;
pub use solid::{Shape, Solid};
pub use streets::{
    Arm, CROSSING_M, Corner, Junction, JunctionId, LANE_WIDTH_M, Overhead, PARKING_WIDTH_M, Road,
    RoadClass, RoadId, SAG_M, STOP_LINE_M, Streets, VIADUCT_HALF_WIDTH_M, VIADUCT_LEVELS_M,
};
pub use target::{HALF_PICTURE, Target};
pub use terrain::{
    Beach, Edge, Harbour, Land, Mainland, PROMENADE_M, Pier, PierKind, SEA_WALL_M, SHOAL_M, Terrain,
};
pub use tour::TOUR_MPS;
pub use vantage::{Candidate, Vantage, cheapest};
pub use vehicles::{VehicleKind, WHEEL_RADIUS_M};
pub use walks::{Door, Walk, WalkId, WalkNode, WalkNodeId, Walks};
pub use walls::{Shopfront, Wall};

use crate::base::digest::Digest;
use crate::base::polygon::Rect;
use crate::recipe::Recipe;
use glam::{Vec2, Vec3};
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};
use serde::{Deserialize, Serialize};

/// A generated city: its land, streets and buildings.
#[derive(Clone)]
pub struct City {
    pub(crate) recipe: Recipe,
    pub(crate) terrain: Terrain,
    pub(crate) centres: Vec<Centre>,
    pub(crate) districts: Vec<District>,
    pub(crate) streets: Streets,
    pub(crate) bridges: Vec<Bridge>,
    pub(crate) network: Network,
    pub(crate) walks: Walks,
    pub(crate) blocks: Vec<Block>,
    pub(crate) parks: Vec<Park>,
    pub(crate) buildings: Vec<Building>,
    pub(crate) props: Vec<Prop>,
    pub(crate) places: Vec<Place>,
    pub(crate) index: RTree<GeomWithData<Rectangle<[f32; 2]>, Feature>>,
}

/// Something with a footprint, by its position in the city's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum Feature {
    Road(RoadId),
    Block(usize),
    Building(usize),
    Prop(usize),
}

impl City {
    /// The recipe that this city was made from.
    pub fn recipe(&self) -> &Recipe {
        &self.recipe
    }

    /// A fingerprint of everything that was generated.
    pub fn digest(&self) -> Digest {
        let Self {
            recipe: _,
            index: _,
            terrain,
            centres,
            districts,
            streets,
            bridges,
            network,
            walks,
            blocks,
            parks,
            buildings,
            props,
            places,
        } = self;
        Digest::of(&(
            terrain, centres, districts, streets, bridges, network, walks, blocks, parks,
            buildings, props, places,
        ))
    }

    /// How many buildings stand in the city.
    pub fn building_count(&self) -> usize {
        self.buildings.len()
    }

    pub(crate) fn compass(&self) -> Compass {
        Compass::new(self.recipe.parameters.rotation_deg)
    }

    /// Makes [`City::features_in`] agree with the lists.
    pub(crate) fn rebuild_index(&mut self) {
        let roads = self
            .streets
            .roads
            .iter()
            .map(Road::bounds)
            .zip((0..).map(RoadId).map(Feature::Road));
        let blocks = self
            .blocks
            .iter()
            .map(|block| block.kerb.bounds())
            .zip((0..).map(Feature::Block));
        let buildings = self
            .buildings
            .iter()
            .map(|building| building.lot.bounds())
            .zip((0..).map(Feature::Building));
        let props = self
            .props
            .iter()
            .map(Prop::bounds)
            .zip((0..).map(Feature::Prop));
        let entry = |(rect, feature): (Rect, Feature)| {
            GeomWithData::new(
                Rectangle::from_corners(rect.min.into(), rect.max.into()),
                feature,
            )
        };
        self.index = RTree::bulk_load(
            roads
                .chain(blocks)
                .chain(buildings)
                .chain(props)
                .map(entry)
                .collect(),
        );
    }

    /// The features whose bounds touch `area`, in a fixed order.
    pub(crate) fn features_in(&self, area: Rect) -> Vec<Feature> {
        let mut found: Vec<Feature> = self.unordered_features_in(area).collect();
        found.sort_unstable();
        found
    }

    fn unordered_features_in(&self, area: Rect) -> impl Iterator<Item = Feature> {
        let envelope = AABB::from_corners(area.min.into(), area.max.into());
        self.index
            .locate_in_envelope_intersecting(&envelope)
            .map(|entry| entry.data)
    }

    /// The features whose bounds come within `radius_m` of a point along both axes, in a fixed order.
    pub(crate) fn features_near(&self, point: Vec2, radius_m: f32) -> Vec<Feature> {
        self.features_in(Rect::around(point, Vec2::splat(radius_m)))
    }

    fn roads_near(&self, point: Vec2, radius_m: f32) -> impl Iterator<Item = RoadId> {
        self.features_near(point, radius_m)
            .into_iter()
            .filter_map(|feature| match feature {
                Feature::Road(road) => Some(road),
                _ => None,
            })
    }

    fn park_at(&self, point: Vec2) -> Option<&Park> {
        self.parks
            .iter()
            .find(|park| park.bounds.depth(point) > 0.0)
    }

    /// The height of the ground or the water at a point, ignoring buildings and bridges.
    pub(crate) fn ground_height(&self, point: Vec2) -> f32 {
        if let Some(park) = self.park_at(point) {
            park.height(point)
        } else if self.terrain.is_on_pier(point) {
            SIDEWALK_LEVEL_M
        } else if self.terrain.land_at(point).is_none() {
            self.terrain
                .beach
                .height(point)
                .unwrap_or_else(|| self.terrain.mainland.height(point))
                .max(0.0)
        } else if self.is_asphalt(point) {
            STREET_LEVEL_M
        } else {
            SIDEWALK_LEVEL_M
        }
    }

    /// What someone at or above `point` would stand on: a bridge, unless they are under it, or the ground.
    pub(crate) fn floor_height(&self, point: Vec3) -> f32 {
        let deck = self.bridges.iter().find_map(|bridge| {
            let road = &self.streets.roads[bridge.road];
            let [west, east] = bridge.abutments();
            let at = road.locate(point.truncate());
            let [from, to] = road.span(STOP_LINE_M);
            let level = road.level(at.x)
                + if at.y.abs() > road.class.half_width_m() {
                    KERB_M
                } else {
                    0.0
                };
            let is_under = (west..east).contains(&at.x) && point.z < level - DECK_DEPTH_M;
            ((from..to).contains(&at.x) && at.y.abs() < road.class.building_line_m() && !is_under)
                .then_some(level)
        });
        deck.unwrap_or_else(|| self.ground_height(point.truncate()))
    }

    /// The district that a point of the island or a town belongs to.
    pub(crate) fn district_at(&self, point: Vec2) -> &District {
        &self.districts[districts::index_at(&self.districts, &self.terrain.mainland, point)]
    }

    /// The road whose centre line is nearest to a point, if any comes within about `radius_m`.
    pub(crate) fn road_near(&self, point: Vec2, radius_m: f32) -> Option<RoadId> {
        self.streets
            .nearest_of(self.roads_near(point, radius_m), point)
    }

    pub(crate) fn is_asphalt(&self, point: Vec2) -> bool {
        let on_block = |feature: &Feature| matches!(*feature, Feature::Block(i) if self.blocks[i].kerb.contains(point));
        self.terrain
            .lands
            .iter()
            .any(|land| land.shore_kerb.contains(point))
            && !self.features_near(point, 0.0).iter().any(on_block)
    }

    /// The buildings whose lots come within about `radius_m` of a point.
    pub(crate) fn buildings_near(
        &self,
        point: Vec2,
        radius_m: f32,
    ) -> impl Iterator<Item = &Building> {
        self.features_near(point, radius_m)
            .into_iter()
            .filter_map(|feature| match feature {
                Feature::Building(i) => Some(&self.buildings[i]),
                _ => None,
            })
    }

    /// The building on whose lot a point lies.
    pub(crate) fn building_at(&self, point: Vec2) -> Option<&Building> {
        self.buildings_near(point, 0.0)
            .find(|building| building.lot.contains(point))
    }

    /// The lanes of the roads that come within about `radius_m` of a point, in order.
    pub(crate) fn lanes_near(&self, point: Vec2, radius_m: f32) -> Vec<LaneId> {
        self.roads_near(point, radius_m)
            .flat_map(|road| self.network.lanes_of(road))
            .collect()
    }

    /// Whether a point is in a building or within `margin_m` of one.
    pub(crate) fn is_built(&self, point: Vec3, margin_m: f32) -> bool {
        self.buildings_near(point.truncate(), margin_m)
            .any(|building| building.encloses(point, margin_m))
    }

    /// The height of a flat roof that `point` stands on or hovers within `reach_m` of, at least `margin_m` from its edge.
    pub(crate) fn roof_under(&self, point: Vec3, reach_m: f32, margin_m: f32) -> Option<f32> {
        let flat = point.truncate();
        let decks = self.buildings_near(flat, 0.0).flat_map(|building| {
            building
                .decks()
                .map(move |tier| (building.level(tier.top_floor as f32), &tier.outline))
        });
        let under = decks.filter(|(level, outline)| {
            (-0.3..reach_m).contains(&(point.z - level))
                && outline.contains(flat)
                && outline.distance_to_outline(flat) >= margin_m
        });
        under
            .map(|(level, _)| level)
            .find(|level| !self.is_built(point.with_z(level + 1.0), 0.5))
    }

    /// The height of the highest thing within `radius_m` of a point.
    pub(crate) fn skyline_height(&self, point: Vec2, radius_m: f32) -> f32 {
        let tops = self
            .buildings_near(point, radius_m)
            .map(|building| SIDEWALK_LEVEL_M + building.peak_m());
        let bridges = self
            .bridges
            .iter()
            .map(|bridge| (bridge, &self.streets.roads[bridge.road]));
        let near =
            bridges.filter(|(_, road)| road.bounds().depth(point) > -radius_m - BRIDGE_FRAME_M);
        tops.chain(near.map(|(bridge, road)| bridge.top(road)))
            .fold(self.ground_height(point), f32::max)
    }
}
