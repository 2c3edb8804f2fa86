//! RFC 7946 GeoJSON, with the island's centre at the recipe's site.

use super::{Crop, building_properties, provenance, tidy};
use crate::base::id::ThingId;
use crate::base::polygon::{Polygon, Rect};
use crate::city::{City, PlaceKind, RoadId};
use crate::recipe::InputError;
use glam::{DVec2, Vec2};
use serde::Serialize;
use serde_json::{Value, json};

/// WGS 84.
const EQUATORIAL_RADIUS_M: f64 = 6_378_137.0;
const ECCENTRICITY_SQUARED: f64 = 0.006_694_379_990_14;
/// Where a road's polygon meets its junction's, beyond the mouth: clear of the rounded corners.
const JOIN_M: f32 = 4.0;

#[derive(Serialize)]
#[serde(tag = "type")]
pub struct FeatureCollection {
    /// The program's version and the recipe.
    isolario: Value,
    features: Vec<Feature>,
}

#[derive(Serialize)]
#[serde(tag = "type")]
struct Feature {
    id: FeatureId,
    geometry: Geometry,
    properties: Value,
}

/// A whole number, which GDAL takes as the feature's own. It does not depend on the crop.
#[derive(Clone, Copy, Serialize)]
struct FeatureId(u64);

/// The features that have no id in other exports. Each series counts from its number times 2³²,
/// above all that do.
#[derive(Clone, Copy)]
enum Series {
    Land = 1,
    Pier = 2,
    Junction = 3,
    Park = 4,
    Square = 5,
    Lot = 6,
    Centre = 7,
    Place = 8,
}

impl Series {
    fn id(self, index: usize) -> FeatureId {
        FeatureId((self as u64) << u32::BITS | index as u64)
    }
}

impl From<ThingId> for FeatureId {
    fn from(id: ThingId) -> Self {
        Self(id.0.into())
    }
}

#[derive(Serialize)]
#[serde(tag = "type", content = "coordinates")]
enum Geometry {
    Point([f64; 2]),
    Polygon([Vec<[f64; 2]>; 1]),
}

struct Writer<'a> {
    city: &'a City,
    crop: Crop,
    /// The site's longitude and latitude, and the degrees in a metre east and north there.
    site: DVec2,
    degrees_per_m: DVec2,
    features: Vec<Feature>,
}

impl FeatureCollection {
    pub fn is_empty(&self) -> bool {
        self.features.is_empty()
    }
}

impl<'a> Writer<'a> {
    fn new(city: &'a City, crop: Crop) -> Result<Self, InputError> {
        let parameters = &city.recipe.parameters;
        let site = DVec2::new(
            parameters.longitude_deg.into(),
            parameters.latitude_deg.into(),
        )
        .map(|degrees| (degrees * 1e5).round() / 1e5);
        let (sine, cosine) = libm::sincos(site.y.to_radians());
        let squash = 1.0 - ECCENTRICITY_SQUARED * sine * sine;
        let radii_m = EQUATORIAL_RADIUS_M / squash.sqrt()
            * DVec2::new(cosine, (1.0 - ECCENTRICITY_SQUARED) / squash);
        let writer = Self {
            city,
            crop,
            site,
            degrees_per_m: radii_m.recip().map(f64::to_degrees),
            features: Vec::new(),
        };

        let places = city
            .places
            .iter()
            .map(|place| Rect::around(place.position.truncate(), Vec2::ZERO));
        let extent = places.fold(city.terrain.built_bounds, |all, place| all.union(place));
        let is_off_map = |corner: Vec2| {
            DVec2::from(writer.position(corner))
                .abs()
                .cmpgt(DVec2::new(180.0, 89.0))
                .any()
        };
        if extent.polygon().0.into_iter().any(is_off_map) {
            return Err(InputError(format!(
                "at latitude {} and longitude {} the city would reach past longitude ±180 or latitude ±89, \
                 where it cannot be laid flat; move site.latitude_deg or site.longitude_deg",
                site.y, site.x
            )));
        }
        Ok(writer)
    }

    /// To about a millimetre.
    fn position(&self, point: Vec2) -> [f64; 2] {
        let east_north =
            DVec2::from_angle(-f64::from(self.city.recipe.parameters.rotation_deg).to_radians())
                .rotate(point.as_dvec2());
        (((self.site + east_north * self.degrees_per_m) * 1e8).round() / 1e8).into()
    }

    fn point(&mut self, id: FeatureId, point: Vec2, properties: Value) {
        if self.crop.keeps(Rect::around(point, Vec2::ZERO)) {
            self.features.push(Feature {
                id,
                geometry: Geometry::Point(self.position(point)),
                properties,
            });
        }
    }

    fn polygon(&mut self, id: FeatureId, polygon: &Polygon, properties: Value) {
        if self.crop.keeps(polygon.bounds()) {
            self.uncropped(id, polygon, properties);
        }
    }

    fn uncropped(&mut self, id: FeatureId, polygon: &Polygon, properties: Value) {
        let ring = polygon
            .0
            .iter()
            .chain(&polygon.0[..1])
            .map(|&corner| self.position(corner))
            .collect();
        self.features.push(Feature {
            id,
            geometry: Geometry::Polygon([ring]),
            properties,
        });
    }

    fn add_land(&mut self) {
        let terrain = &self.city.terrain;
        for (index, (land, part)) in terrain
            .lands
            .iter()
            .zip(["island", "town", "town"])
            .enumerate()
        {
            self.polygon(
                Series::Land.id(index),
                &land.coast,
                json!({ "kind": "land", "part": part }),
            );
        }
        for (index, pier) in terrain.piers.iter().enumerate() {
            self.polygon(
                Series::Pier.id(index),
                &pier.outline,
                json!({ "kind": "land", "part": "pier" }),
            );
        }
    }

    fn add_roads(&mut self) {
        let streets = &self.city.streets;
        for (index, road) in streets.roads.iter().enumerate() {
            let id = ThingId::road(index);
            let properties = json!({
                "kind": "road",
                "road_id": id,
                "name": streets.name(RoadId::new(index)),
                "class": road.class,
                "lanes": road.class.lanes(),
            });
            self.polygon(id.into(), &road.outline(JOIN_M), properties);
        }
        for (index, junction) in streets.junctions.iter().enumerate() {
            let properties = json!({ "kind": "road", "class": "junction" });
            self.polygon(
                Series::Junction.id(index),
                &junction.outline(JOIN_M),
                properties,
            );
        }
    }

    fn add_open_spaces(&mut self) {
        let city = self.city;
        for (index, park) in city.parks.iter().enumerate() {
            self.polygon(
                Series::Park.id(index),
                &park.bounds.polygon(),
                json!({ "kind": "park", "name": park.name }),
            );
        }
        for (index, block) in city
            .blocks
            .iter()
            .enumerate()
            .filter(|(_, block)| block.fountain().is_some())
        {
            let square = city.places.iter().find(|place| {
                place.kind == PlaceKind::Square
                    && block.interior.contains(place.position.truncate())
            });
            let properties = json!({ "kind": "square", "name": square.map(|place| &place.name) });
            self.polygon(Series::Square.id(index), &block.interior, properties);
        }
    }

    fn add_buildings(&mut self) {
        let city = self.city;
        for (index, building) in city.buildings.iter().enumerate() {
            if self.crop.keeps(building.lot.bounds()) {
                let lot = json!({ "kind": "lot", "building": building.id, "land_value_per_m2": building.land_price() });
                self.uncropped(Series::Lot.id(index), &building.lot, lot);
                self.uncropped(
                    building.id.into(),
                    &building.footprint(),
                    building_properties(city, building),
                );
            }
        }
    }

    fn add_places(&mut self) {
        let city = self.city;
        for (index, centre) in city.centres.iter().enumerate() {
            let properties =
                json!({ "kind": "centre", "name": centre.name, "h0_m": tidy(centre.h0_m) });
            self.point(Series::Centre.id(index), centre.position, properties);
        }
        for (index, place) in city.places.iter().enumerate() {
            let properties = json!({ "kind": "place", "name": place.name, "place_kind": place.kind, "note": place.note });
            self.point(
                Series::Place.id(index),
                place.position.truncate(),
                properties,
            );
        }
    }
}

/// Fails if the city would straddle a pole or the antimeridian.
pub fn collect(city: &City, crop: Crop) -> Result<FeatureCollection, InputError> {
    let mut writer = Writer::new(city, crop)?;
    writer.add_land();
    writer.add_roads();
    writer.add_open_spaces();
    writer.add_buildings();
    writer.add_places();
    Ok(FeatureCollection {
        isolario: provenance(&city.recipe),
        features: writer.features,
    })
}
