//! Finds what lies at or near a point, through an R-tree of bounding boxes.

use super::{
    Building, City, District, Footway, FootwayId, Junction, JunctionId, LaneId, Park, Prop, Road,
    RoadId, RoadOffset, district_index_at,
};
use crate::base::polygon::Rect;
use crate::base::shared::Shared;
use crate::city::LotId;
use glam::Vec2;
use rstar::primitives::{GeomWithData, Rectangle};
use rstar::{AABB, RTree};
use serde::{Deserialize, Serialize};

type IndexEntry = GeomWithData<Rectangle<[f32; 2]>, CityFeature>;

/// The streets have a tree of their own, since the ground's height depends on them alone.
#[derive(Clone, Default)]
pub struct FeatureIndex {
    streets: Shared<RTree<IndexEntry>>,
    others: Shared<RTree<IndexEntry>>,
    /// Only the builder looks for lots.
    lots: Shared<RTree<IndexEntry>>,
}

/// Something with a footprint, by its index in the city's lists.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub enum CityFeature {
    Road(RoadId),
    Junction(JunctionId),
    Footway(FootwayId),
    Block(usize),
    Building(usize),
    Prop(usize),
    Lot(LotId),
}

fn index_entry(bounds: Rect, feature: CityFeature) -> IndexEntry {
    let rectangle = Rectangle::from_corners(bounds.min.into(), bounds.max.into());
    GeomWithData::new(rectangle, feature)
}

fn features_of(tree: &RTree<IndexEntry>, area: Rect) -> impl Iterator<Item = CityFeature> {
    let envelope = AABB::from_corners(area.min.into(), area.max.into());
    tree.locate_in_envelope_intersecting(&envelope)
        .map(|entry| entry.data)
}

impl FeatureIndex {
    fn tree_for(&mut self, feature: CityFeature) -> &mut RTree<IndexEntry> {
        match feature {
            CityFeature::Road(_) | CityFeature::Junction(_) | CityFeature::Footway(_) => {
                &mut self.streets
            }
            CityFeature::Block(_) | CityFeature::Building(_) | CityFeature::Prop(_) => {
                &mut self.others
            }
            CityFeature::Lot(_) => &mut self.lots,
        }
    }

    /// Moves a feature from the bounds that it was listed with to new ones. With `None` it was not
    /// listed, or no longer is.
    pub fn relist(&mut self, feature: CityFeature, old: Option<Rect>, new: Option<Rect>) {
        if old == new {
            return;
        }
        let tree = self.tree_for(feature);
        if let Some(bounds) = old {
            tree.remove(&index_entry(bounds, feature));
        }
        if let Some(bounds) = new {
            tree.insert(index_entry(bounds, feature));
        }
    }
}

impl City {
    /// The bounds with which a feature is listed, unless it has been removed.
    pub(crate) fn bounds_of(&self, feature: CityFeature) -> Option<Rect> {
        match feature {
            CityFeature::Road(id) => self.streets.roads.get(id.index()).map(Road::bounds),
            CityFeature::Junction(id) => {
                self.streets.junctions.get(id.index()).map(Junction::bounds)
            }
            CityFeature::Footway(id) => self.footways.get(id.index()).map(Footway::bounds),
            CityFeature::Block(index) => {
                let interior = &self.blocks[index].interior;
                (!interior.vertices.is_empty()).then(|| interior.bounds())
            }
            CityFeature::Building(index) => self
                .buildings
                .get(index)
                .map(|building| building.lot.bounds()),
            CityFeature::Prop(index) => self.props.get(index).map(Prop::bounds),
            CityFeature::Lot(id) => self.lots.get(id.index()).map(|lot| lot.outline.bounds()),
        }
    }

    fn tree_of(&self, features: impl Iterator<Item = CityFeature>) -> Shared<RTree<IndexEntry>> {
        let entries =
            features.filter_map(|feature| Some(index_entry(self.bounds_of(feature)?, feature)));
        RTree::bulk_load(entries.collect()).into()
    }

    /// Lists the roads, the junctions and the footways afresh.
    pub(crate) fn index_streets(&mut self) {
        let roads = self.streets.roads.ids().map(CityFeature::Road);
        let junctions = self.streets.junctions.ids().map(CityFeature::Junction);
        let footways = self.footways.ids().map(CityFeature::Footway);
        self.index.streets = self.tree_of(roads.chain(junctions).chain(footways));
    }

    /// Lists the blocks, the buildings and the props afresh.
    pub(crate) fn index_others(&mut self) {
        let blocks = (0..self.blocks.len()).map(CityFeature::Block);
        let buildings = (0..self.buildings.slot_count()).map(CityFeature::Building);
        let props = (0..self.props.slot_count()).map(CityFeature::Prop);
        self.index.others = self.tree_of(blocks.chain(buildings).chain(props));
    }

    /// Lists the lots afresh.
    pub(crate) fn index_lots(&mut self) {
        self.index.lots = self.tree_of(self.lots.ids().map(CityFeature::Lot));
    }

    /// The lots whose bounds touch `area`, in order.
    pub(crate) fn lots_in(&self, area: Rect) -> Vec<LotId> {
        let lots = features_of(&self.index.lots, area).filter_map(|feature| match feature {
            CityFeature::Lot(id) => Some(id),
            _ => None,
        });
        let mut lots: Vec<LotId> = lots.collect();
        lots.sort_unstable();
        lots
    }

    /// The lot that a point lies on.
    pub(crate) fn lot_at(&self, point: Vec2) -> Option<LotId> {
        let near = self.lots_in(Rect::from_corners(point, point));
        near.into_iter()
            .find(|&id| self.lots[id].outline.contains(point))
    }

    /// The lot of the building with an index, if the city has lots.
    pub(crate) fn lot_of_building(&self, index: usize) -> Option<LotId> {
        let near = self.lots_in(self.buildings[index].lot.bounds());
        near.into_iter()
            .find(|&id| self.lots[id].building == Some(index))
    }

    /// The features whose bounds touch `area`, in a fixed order.
    pub(crate) fn features_in(&self, area: Rect) -> Vec<CityFeature> {
        let mut features: Vec<CityFeature> = self.unordered_features_in(area).collect();
        features.sort_unstable();
        features
    }

    /// The same for the roads, the junctions and the footways alone.
    pub(crate) fn street_features_in(&self, area: Rect) -> Vec<CityFeature> {
        let mut features: Vec<CityFeature> = features_of(&self.index.streets, area).collect();
        features.sort_unstable();
        features
    }

    /// The features whose bounds touch `area`, in whatever order the R-trees hold them.
    pub(super) fn unordered_features_in(&self, area: Rect) -> impl Iterator<Item = CityFeature> {
        features_of(&self.index.streets, area).chain(features_of(&self.index.others, area))
    }

    /// The roads whose bounds touch `area`, in order.
    pub(crate) fn roads_in(&self, area: Rect) -> impl Iterator<Item = RoadId> + use<> {
        self.street_features_in(area)
            .into_iter()
            .filter_map(|feature| match feature {
                CityFeature::Road(id) => Some(id),
                _ => None,
            })
    }

    /// The junctions whose bounds touch `area`, in order.
    pub(crate) fn junctions_in(&self, area: Rect) -> impl Iterator<Item = JunctionId> + use<> {
        self.street_features_in(area)
            .into_iter()
            .filter_map(|feature| match feature {
                CityFeature::Junction(id) => Some(id),
                _ => None,
            })
    }

    /// The footways whose bounds touch `area`, in order.
    pub(crate) fn footways_in(&self, area: Rect) -> impl Iterator<Item = FootwayId> + use<> {
        self.street_features_in(area)
            .into_iter()
            .filter_map(|feature| match feature {
                CityFeature::Footway(id) => Some(id),
                _ => None,
            })
    }

    /// The indices of the blocks whose bounds touch `area`, in order.
    pub(crate) fn blocks_in(&self, area: Rect) -> Vec<usize> {
        self.others_in(area, |feature| match feature {
            CityFeature::Block(index) => Some(index),
            _ => None,
        })
    }

    /// The indices of the buildings whose lots' bounds touch `area`, in order.
    pub(crate) fn buildings_in(&self, area: Rect) -> Vec<usize> {
        self.others_in(area, |feature| match feature {
            CityFeature::Building(index) => Some(index),
            _ => None,
        })
    }

    /// The indices of the props whose bounds touch `area`, in order.
    pub(crate) fn props_in(&self, area: Rect) -> Vec<usize> {
        self.others_in(area, |feature| match feature {
            CityFeature::Prop(index) => Some(index),
            _ => None,
        })
    }

    fn others_in(&self, area: Rect, index_of: fn(CityFeature) -> Option<usize>) -> Vec<usize> {
        let mut indices: Vec<usize> = features_of(&self.index.others, area)
            .filter_map(index_of)
            .collect();
        indices.sort_unstable();
        indices
    }

    /// The features whose bounds come within `radius_m` of a point along both axes, in a fixed
    /// order.
    pub(crate) fn features_near(&self, point: Vec2, radius_m: f32) -> Vec<CityFeature> {
        self.features_in(Rect::from_centre(point, Vec2::splat(radius_m)))
    }

    /// The roads whose bounds come within about `radius_m` of a point, in order.
    pub(crate) fn roads_near(
        &self,
        point: Vec2,
        radius_m: f32,
    ) -> impl Iterator<Item = RoadId> + use<> {
        self.roads_in(Rect::from_centre(point, Vec2::splat(radius_m)))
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
        let indices = self.buildings_in(Rect::from_centre(point, Vec2::splat(radius_m)));
        indices.into_iter().map(|index| &self.buildings[index])
    }

    /// The building on whose lot a point lies.
    pub(crate) fn building_at(&self, point: Vec2) -> Option<&Building> {
        self.buildings_near(point, 0.0)
            .find(|building| building.lot.contains(point))
    }

    /// The park that a point lies in.
    pub(crate) fn park_at(&self, point: Vec2) -> Option<&Park> {
        self.parks
            .iter()
            .find(|park| park.bounds.distance_inside(point) > 0.0)
    }

    /// The district that a point of the island or a town belongs to.
    pub(crate) fn district_at(&self, point: Vec2) -> &District {
        &self.districts[district_index_at(&self.districts, &self.terrain.mainland, point)]
    }

    /// Whether the ground at a point is asphalt.
    pub(crate) fn is_asphalt(&self, point: Vec2) -> bool {
        let is_asphalt_of = |feature: CityFeature| match feature {
            CityFeature::Road(id) => {
                let road = &self.streets.roads[id];
                let RoadOffset { along_m, left_m } = road.offset_of(point);
                left_m.abs() < road.half_width_m()
                    && road.span_m(0.0).contains(along_m)
                    && road.structure_at(along_m).is_none()
            }
            CityFeature::Junction(id) => {
                let junction = &self.streets.junctions[id];
                junction.outline(0.0).contains(point)
                    && !junction
                        .island()
                        .is_some_and(|island| island.contains(point))
            }
            _ => false,
        };
        features_of(&self.index.streets, Rect::from_centre(point, Vec2::ZERO)).any(is_asphalt_of)
    }
}
