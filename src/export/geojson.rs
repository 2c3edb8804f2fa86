//! RFC 7946 GeoJSON, with the island's centre at the recipe's site.

use super::projection::{LonLat, SiteProjection};
use super::{Crop, building_properties, provenance, round_to_thousandths};
use crate::base::id::ThingId;
use crate::base::polygon::{Polygon, Rect};
use crate::city::{Block, City, FootwayKind, PlaceKind, RoadId, STOP_LINE_SETBACK_M};
use crate::recipe::InputError;
use glam::{Vec2, Vec3};
use serde::Serialize;
use serde_json::{Value, json};

#[derive(Serialize)]
#[serde(tag = "type")]
pub struct FeatureCollection {
    /// The program's version and the recipe.
    isolario: Value,
    features: Vec<Feature>,
}

impl FeatureCollection {
    pub fn is_empty(&self) -> bool {
        self.features.is_empty()
    }
}

#[derive(Serialize)]
#[serde(tag = "type")]
struct Feature {
    id: FeatureId,
    geometry: Geometry,
    properties: Value,
}

#[derive(Serialize)]
#[serde(tag = "type", content = "coordinates")]
enum Geometry {
    Point(LonLat),
    /// Each point also has its height above the sea, in metres.
    LineString(Vec<[f64; 3]>),
    /// One closed ring, with no holes.
    Polygon([Vec<LonLat>; 1]),
}

/// An integer, which GDAL takes as the feature's own id. It does not depend on the crop.
#[derive(Clone, Copy, Serialize)]
struct FeatureId(u64);

impl From<ThingId> for FeatureId {
    fn from(id: ThingId) -> Self {
        Self(id.0.into())
    }
}

/// The kinds of feature that have no id in other exports. The ids of each count from its number
/// times 2³², and so lie above every [`ThingId`].
#[derive(Clone, Copy)]
enum FeatureIdRange {
    Land = 1,
    Pier = 2,
    Junction = 3,
    Park = 4,
    Square = 5,
    Lot = 6,
    Centre = 7,
    Place = 8,
    CentreLine = 9,
    JunctionPoint = 10,
    Path = 11,
}

impl FeatureIdRange {
    /// The id of the feature of this kind at `index` in the city's list.
    fn id(self, index: usize) -> FeatureId {
        FeatureId((self as u64) << u32::BITS | index as u64)
    }
}

/// Gathers the features of a city that reach into a crop.
struct FeatureCollector<'a> {
    city: &'a City,
    crop: Crop,
    projection: SiteProjection,
    features: Vec<Feature>,
}

impl FeatureCollector<'_> {
    fn add_point_if_in_crop(&mut self, id: FeatureId, point: Vec2, properties: Value) {
        if self.crop.overlaps(Rect::from_centre(point, Vec2::ZERO)) {
            self.features.push(Feature {
                id,
                geometry: Geometry::Point(self.projection.lon_lat(point)),
                properties,
            });
        }
    }

    fn add_polygon_if_in_crop(&mut self, id: FeatureId, polygon: &Polygon, properties: Value) {
        if self.crop.overlaps(polygon.bounds()) {
            self.add_polygon(id, polygon, properties);
        }
    }

    /// Adds a polygon wherever it lies. GeoJSON wants its first vertex repeated at the end.
    fn add_polygon(&mut self, id: FeatureId, polygon: &Polygon, properties: Value) {
        let vertices = &polygon.vertices;
        let ring = vertices
            .iter()
            .chain(&vertices[..1])
            .map(|&vertex| self.projection.lon_lat(vertex))
            .collect();
        self.features.push(Feature {
            id,
            geometry: Geometry::Polygon([ring]),
            properties,
        });
    }

    /// Adds the island, the two towns and the piers.
    fn add_land(&mut self) {
        let terrain = &self.city.terrain;
        for (index, land) in terrain.lands.iter().enumerate() {
            let part = match index {
                0 if terrain.is_island() => "island",
                0 => "plain",
                _ => "town",
            };
            let properties = json!({ "kind": "land", "part": part });
            self.add_polygon_if_in_crop(FeatureIdRange::Land.id(index), &land.coast, properties);
        }
        for (index, pier) in terrain.piers.iter().enumerate() {
            let properties = json!({ "kind": "land", "part": "pier" });
            self.add_polygon_if_in_crop(FeatureIdRange::Pier.id(index), &pier.outline, properties);
        }
    }

    /// Adds the asphalt of the roads and of the junctions.
    fn add_roads(&mut self) {
        let streets = &self.city.streets;
        for (index, road) in streets.roads.indexed() {
            let id = ThingId::road(index);
            let properties = json!({
                "kind": "road",
                "road_id": id,
                "name": streets.road_name(RoadId::new(index)),
                "class": road.class,
                "lanes": road.lane_counts().to_array(),
            });
            self.add_polygon_if_in_crop(id.into(), &road.outline(STOP_LINE_SETBACK_M), properties);
        }
        for (index, junction) in streets.junctions.indexed() {
            let id = FeatureIdRange::Junction.id(index);
            let properties = json!({ "kind": "road", "class": "junction" });
            self.add_polygon_if_in_crop(id, &junction.outline(0.0), properties);
        }
    }

    fn add_line_if_in_crop(&mut self, id: FeatureId, points: Vec<Vec3>, properties: Value) {
        if self
            .crop
            .overlaps(Rect::around(points.iter().map(|point| point.truncate())))
        {
            let coordinates = |point: Vec3| {
                let [longitude, latitude] = self.projection.lon_lat(point.truncate());
                [longitude, latitude, round_to_thousandths(point.z)]
            };
            let geometry = Geometry::LineString(points.into_iter().map(coordinates).collect());
            self.features.push(Feature {
                id,
                geometry,
                properties,
            });
        }
    }

    /// Adds the streets as a graph: the roads' centre lines, the junctions as points, and the
    /// paths.
    fn add_network(&mut self) {
        let city = self.city;
        let streets = &city.streets;
        for (id, road) in streets.roads.entries() {
            let points = road
                .stations_m(road.line.whole())
                .into_iter()
                .map(|along_m| road.surface_at(along_m, 0.0));
            let properties = json!({
                "kind": "centre_line",
                "road_id": ThingId::road(id.index()),
                "class": road.class,
                "name": streets.road_name(id),
                "junctions": road.ends.map(|end| FeatureIdRange::JunctionPoint.id(end.index())),
            });
            self.add_line_if_in_crop(
                FeatureIdRange::CentreLine.id(id.index()),
                points.collect(),
                properties,
            );
        }
        for (index, junction) in streets.junctions.indexed() {
            let properties = json!({
                "kind": "junction",
                "control": junction.control,
                "arms": junction.arms.len(),
            });
            self.add_point_if_in_crop(
                FeatureIdRange::JunctionPoint.id(index),
                junction.position,
                properties,
            );
        }
        for (index, path) in city
            .footways
            .indexed()
            .filter(|(_, footway)| footway.kind == FootwayKind::Path)
        {
            let points = path.line.points().map(|point| city.on_pavement(point));
            self.add_line_if_in_crop(
                FeatureIdRange::Path.id(index),
                points.collect(),
                json!({ "kind": "path" }),
            );
        }
    }

    /// Adds the parks, and the squares that are large enough to have a fountain.
    fn add_open_spaces(&mut self) {
        let city = self.city;
        for (index, park) in city.parks.iter().enumerate() {
            let id = FeatureIdRange::Park.id(index);
            let properties = json!({ "kind": "park", "name": park.name });
            self.add_polygon_if_in_crop(id, &park.bounds.to_polygon(), properties);
        }
        for (index, block) in city.blocks.iter().enumerate() {
            if block.fountain_position().is_some() {
                let id = FeatureIdRange::Square.id(index);
                let properties = json!({ "kind": "square", "name": square_name(city, block) });
                self.add_polygon_if_in_crop(id, &block.interior, properties);
            }
        }
    }

    /// Adds each lot that reaches into the crop, and the footprint of its building.
    fn add_buildings(&mut self) {
        let city = self.city;
        for (index, building) in city.buildings.indexed() {
            if !self.crop.overlaps(building.lot.bounds()) {
                continue;
            }
            let lot_properties = json!({
                "kind": "lot",
                "building": building.id,
                "land_value_per_m2": building.land_price_per_m2(),
            });
            self.add_polygon(FeatureIdRange::Lot.id(index), &building.lot, lot_properties);
            let properties = building_properties(city, building, &city.dossier(building));
            self.add_polygon(building.id.into(), &building.footprint(), properties);
        }
    }

    /// Adds the centres of land value and the named places, as points.
    fn add_places(&mut self) {
        let city = self.city;
        for (index, centre) in city.centres.iter().enumerate() {
            let id = FeatureIdRange::Centre.id(index);
            let properties = json!({
                "kind": "centre",
                "name": centre.name,
                "h0_m": round_to_thousandths(centre.median_height_m),
            });
            self.add_point_if_in_crop(id, centre.position, properties);
        }
        for (index, place) in city.places.indexed() {
            let id = FeatureIdRange::Place.id(index);
            let properties = json!({
                "kind": "place",
                "name": place.name,
                "place_kind": place.kind,
                "note": place.note,
            });
            self.add_point_if_in_crop(id, place.position.truncate(), properties);
        }
    }
}

/// The name of the square on a block, if it has one.
fn square_name<'a>(city: &'a City, block: &Block) -> Option<&'a str> {
    city.places
        .iter()
        .filter(|place| place.kind == PlaceKind::Square)
        .find(|place| block.interior.contains(place.position.truncate()))
        .map(|place| place.name.as_str())
}

/// Collects the features that reach into a crop. It fails if the city would straddle a pole or the
/// antimeridian.
pub fn collect_features(city: &City, crop: Crop) -> Result<FeatureCollection, InputError> {
    let projection = SiteProjection::new(&city.recipe.parameters);
    projection.check_fits(city)?;
    let mut collector = FeatureCollector {
        city,
        crop,
        projection,
        features: Vec::new(),
    };
    collector.add_land();
    collector.add_roads();
    collector.add_open_spaces();
    collector.add_buildings();
    collector.add_places();
    collector.add_network();
    Ok(FeatureCollection {
        isolario: provenance(&city.recipe),
        features: collector.features,
    })
}
