//! RFC 7946 GeoJSON, with the island's centre at the recipe's site.

use super::{Crop, building_properties, provenance, tidy};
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
    geometry: Geometry,
    properties: Value,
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
        let site = DVec2::new(parameters.longitude_deg.into(), parameters.latitude_deg.into())
            .map(|degrees| (degrees * 1e5).round() / 1e5);
        let (sine, cosine) = libm::sincos(site.y.to_radians());
        let squash = 1.0 - ECCENTRICITY_SQUARED * sine * sine;
        let radii_m = EQUATORIAL_RADIUS_M / squash.sqrt() * DVec2::new(cosine, (1.0 - ECCENTRICITY_SQUARED) / squash);
        let writer =
            Self { city, crop, site, degrees_per_m: radii_m.recip().map(f64::to_degrees), features: Vec::new() };

        let places = city.places.iter().map(|place| Rect::around(place.position.truncate(), Vec2::ZERO));
        let extent = places.fold(city.terrain.built_bounds, |all, place| all.union(place));
        let is_off_map = |corner: Vec2| DVec2::from(writer.position(corner)).abs().cmpgt(DVec2::new(180.0, 89.0)).any();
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
        let east_north = DVec2::from_angle(-f64::from(self.city.recipe.parameters.rotation_deg).to_radians())
            .rotate(point.as_dvec2());
        (((self.site + east_north * self.degrees_per_m) * 1e8).round() / 1e8).into()
    }

    fn point(&mut self, point: Vec2, properties: Value) {
        if self.crop.keeps(Rect::around(point, Vec2::ZERO)) {
            self.features.push(Feature { geometry: Geometry::Point(self.position(point)), properties });
        }
    }

    fn polygon(&mut self, polygon: &Polygon, properties: Value) {
        if self.crop.keeps(polygon.bounds()) {
            self.uncropped(polygon, properties);
        }
    }

    fn uncropped(&mut self, polygon: &Polygon, properties: Value) {
        let ring = polygon.0.iter().chain(&polygon.0[..1]).map(|&corner| self.position(corner)).collect();
        self.features.push(Feature { geometry: Geometry::Polygon([ring]), properties });
    }
}

/// Fails if the city would straddle a pole or the antimeridian.
pub fn collect(city: &City, crop: Crop) -> Result<FeatureCollection, InputError> {
    let (terrain, streets) = (&city.terrain, &city.streets);
    let mut writer = Writer::new(city, crop)?;
    for (land, part) in terrain.lands.iter().zip(["island", "town", "town"]) {
        writer.polygon(&land.coast, json!({ "kind": "land", "part": part }));
    }
    for pier in &terrain.piers {
        writer.polygon(&pier.outline, json!({ "kind": "land", "part": "pier" }));
    }
    for (road, id) in streets.roads.iter().zip((0..).map(RoadId)) {
        let properties =
            json!({ "kind": "road", "name": streets.name(id), "class": road.class, "lanes": road.class.lanes() });
        writer.polygon(&road.outline(JOIN_M), properties);
    }
    for junction in &streets.junctions {
        writer.polygon(&junction.outline(JOIN_M), json!({ "kind": "road", "class": "junction" }));
    }
    for park in &city.parks {
        writer.polygon(&park.bounds.polygon(), json!({ "kind": "park", "name": park.name }));
    }
    for block in city.blocks.iter().filter(|block| block.fountain().is_some()) {
        let square = city
            .places
            .iter()
            .find(|place| place.kind == PlaceKind::Square && block.interior.contains(place.position.truncate()));
        writer.polygon(&block.interior, json!({ "kind": "square", "name": square.map(|place| &place.name) }));
    }
    for building in city.buildings.iter().filter(|building| crop.keeps(building.lot.bounds())) {
        writer.polygon(
            &building.lot,
            json!({ "kind": "lot", "building": building.id, "land_value_per_m2": building.land_price() }),
        );
        writer.uncropped(&building.tiers[0].outline, building_properties(city, building));
    }
    for centre in &city.centres {
        writer.point(centre.position, json!({ "kind": "centre", "name": centre.name, "h0_m": tidy(centre.h0_m) }));
    }
    for place in &city.places {
        writer.point(
            place.position.truncate(),
            json!({ "kind": "place", "name": place.name, "place_kind": place.kind, "note": place.note }),
        );
    }
    Ok(FeatureCollection { isolario: provenance(&city.recipe), features: writer.features })
}
