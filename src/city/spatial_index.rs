//! Finds what lies at or near a point, through an R-tree of bounding boxes.

use super::{Building, City, District, LaneId, Park, RoadId, district_index_at};
use crate::base::polygon::Rect;
use glam::Vec2;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};
use serde::{Deserialize, Serialize};

type IndexEntry = GeomWithData<Rectangle<[f32; 2]>, CityFeature>;
pub type FeatureIndex = RTree<IndexEntry>;

/// Something with a footprint, by its index in the city's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum CityFeature {
    Road(RoadId),
    Block(usize),
    Building(usize),
    Prop(usize),
}

fn index_entry(bounds: Rect, feature: CityFeature) -> IndexEntry {
    let rectangle = Rectangle::from_corners(bounds.min.into(), bounds.max.into());
    GeomWithData::new(rectangle, feature)
}

impl City {
    /// Rebuilds the spatial index from the lists of roads, blocks, buildings and props.
    pub(crate) fn rebuild_index(&mut self) {
        let mut entries = Vec::new();
        for (index, road) in self.streets.roads.iter().enumerate() {
            entries.push(index_entry(
                road.bounds(),
                CityFeature::Road(RoadId::new(index)),
            ));
        }
        for (index, block) in self.blocks.iter().enumerate() {
            entries.push(index_entry(block.kerb.bounds(), CityFeature::Block(index)));
        }
        for (index, building) in self.buildings.iter().enumerate() {
            entries.push(index_entry(
                building.lot.bounds(),
                CityFeature::Building(index),
            ));
        }
        for (index, prop) in self.props.iter().enumerate() {
            entries.push(index_entry(prop.bounds(), CityFeature::Prop(index)));
        }
        self.index = RTree::bulk_load(entries);
    }

    /// The features whose bounds touch `area`, in a fixed order.
    pub(crate) fn features_in(&self, area: Rect) -> Vec<CityFeature> {
        let mut features: Vec<CityFeature> = self.unordered_features_in(area).collect();
        features.sort_unstable();
        features
    }

    /// The features whose bounds touch `area`, in whatever order the R-tree holds them.
    pub(super) fn unordered_features_in(&self, area: Rect) -> impl Iterator<Item = CityFeature> {
        let envelope = AABB::from_corners(area.min.into(), area.max.into());
        self.index
            .locate_in_envelope_intersecting(&envelope)
            .map(|entry| entry.data)
    }

    /// The features whose bounds come within `radius_m` of a point along both axes, in a fixed
    /// order.
    pub(crate) fn features_near(&self, point: Vec2, radius_m: f32) -> Vec<CityFeature> {
        self.features_in(Rect::from_centre(point, Vec2::splat(radius_m)))
    }

    /// The roads whose bounds come within about `radius_m` of a point, in order.
    fn roads_near(&self, point: Vec2, radius_m: f32) -> impl Iterator<Item = RoadId> {
        self.features_near(point, radius_m)
            .into_iter()
            .filter_map(|feature| match feature {
                CityFeature::Road(road) => Some(road),
                _ => None,
            })
    }

    /// The road whose centre line is nearest to a point, if any comes within about `radius_m`.
    pub(crate) fn nearest_road_within(&self, point: Vec2, radius_m: f32) -> Option<RoadId> {
        let roads = self.roads_near(point, radius_m);
        self.streets.nearest_road_among(roads, point)
    }

    /// The lanes of the roads that come within about `radius_m` of a point, in order.
    pub(crate) fn lanes_near(&self, point: Vec2, radius_m: f32) -> Vec<LaneId> {
        self.roads_near(point, radius_m)
            .flat_map(|road| self.network.lanes_of(road))
            .collect()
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
                CityFeature::Building(index) => Some(&self.buildings[index]),
                _ => None,
            })
    }

    /// The building on whose lot a point lies.
    pub(crate) fn building_at(&self, point: Vec2) -> Option<&Building> {
        self.buildings_near(point, 0.0)
            .find(|building| building.lot.contains(point))
    }

    /// The park that a point lies in.
    pub(super) fn park_at(&self, point: Vec2) -> Option<&Park> {
        self.parks
            .iter()
            .find(|park| park.bounds.distance_inside(point) > 0.0)
    }

    /// The district that a point of the island or a town belongs to.
    pub(crate) fn district_at(&self, point: Vec2) -> &District {
        &self.districts[district_index_at(&self.districts, &self.terrain.mainland, point)]
    }

    /// Whether the ground at a point is asphalt: inside a shore drive's outer kerb, and on no
    /// block.
    pub(crate) fn is_asphalt(&self, point: Vec2) -> bool {
        let lands = &self.terrain.lands;
        let is_within_shore_kerb = lands.iter().any(|land| land.shore_kerb.contains(point));
        is_within_shore_kerb && !self.is_on_block(point)
    }

    fn is_on_block(&self, point: Vec2) -> bool {
        self.features_near(point, 0.0)
            .into_iter()
            .any(|feature| match feature {
                CityFeature::Block(index) => self.blocks[index].kerb.contains(point),
                _ => false,
            })
    }
}
