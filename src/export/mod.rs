//! The city in other programs' formats, one file or folder a format. All share one set of
//! coordinates and ids.

mod boxes;
mod color;
pub mod drawing;
mod facets;
pub mod geojson;
pub mod gtfs;
mod labels;
pub mod model;
mod order;
pub mod page;
mod projection;
mod scene;
pub mod sumo;
#[cfg(test)]
mod tests;
mod trajectories;

pub use boxes::BuildingBoxes;
pub use labels::Labels;
pub use model::{BakedTextures, WindowTextures};
pub use order::ExportOrder;
pub use scene::{ExportDetail, ExportLighting, ExportScene};
pub use trajectories::TrajectoryWriter;

use crate::base::id::Thing;
use crate::base::polygon::Rect;
use crate::city::{Building, City, Dossier, Zone};
use crate::game::inherited_lot;
use crate::recipe::Recipe;
use glam::Vec2;
use serde_json::{Value, json};

/// The circle of the city that is exported.
#[derive(Clone, Copy)]
pub struct Crop {
    /// In the grid frame.
    pub centre: Vec2,
    pub radius_m: f32,
}

impl Crop {
    pub const WHOLE_CITY: Self = Self {
        centre: Vec2::ZERO,
        radius_m: f32::INFINITY,
    };

    /// Whether a bounding box reaches into the circle. Whatever does is exported whole.
    fn overlaps(&self, bounds: Rect) -> bool {
        let nearest_point = self.centre.clamp(bounds.min, bounds.max);
        nearest_point.distance(self.centre) <= self.radius_m
    }
}

/// The program's version and the recipe, for a JSON format to embed.
fn provenance(recipe: &Recipe) -> Value {
    json!({ "version": env!("CARGO_PKG_VERSION"), "recipe": recipe.to_toml() })
}

/// The same as text, for a format that has room only for a comment or a description.
fn provenance_text(recipe: &Recipe) -> String {
    format!(
        "Isolario {}\n{}",
        env!("CARGO_PKG_VERSION"),
        recipe.to_toml()
    )
}

/// The properties that every export gives a building: its dossier, its zone, and how it was
/// generated.
fn building_properties(city: &City, building: &Building, dossier: &Dossier) -> Value {
    let mut properties = json!({
        "kind": "building",
        "id": building.id,
        "family": building.reported_family(),
        "park_side": building.faces_park,
        "bid_rent": building.has_bid_rent_height,
    });
    if let Value::Object(dossier_fields) = json!(dossier) {
        for (name, value) in dossier_fields {
            properties[name] = value;
        }
    }
    properties["height_m"] = round_to_thousandths(building.main_roof_height_m()).into();
    properties["base_m"] = round_to_thousandths(building.foundation.base_level_m).into();
    properties["peak_m"] = round_to_thousandths(building.peak_height_m()).into();
    if let Thing::Building(index) = building.id.decode() {
        let lot = city
            .lot_of_building(index)
            .map_or_else(|| inherited_lot(city, index), |id| city.lots[id].clone());
        properties["zone"] = json!(lot.zone().map(Zone::name));
        properties["level"] = json!(lot.zone().map(|_| lot.level));
    }
    properties
}

/// Rounds a number for JSON, so that single precision is printed with no more digits than it has.
fn round_to_thousandths(value: f32) -> f64 {
    (f64::from(value) * 1000.0).round() / 1000.0
}
