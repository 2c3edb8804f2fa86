//! The city in other programs' formats, one file or folder a format. All share one set of
//! coordinates and ids.

mod boxes;
mod color;
pub mod drawing;
mod facets;
pub mod geojson;
mod labels;
pub mod model;
mod order;
mod stage;
pub mod sumo;
#[cfg(test)]
mod tests;
mod trajectories;

pub use boxes::BuildingBoxes;
pub use labels::Labels;
pub use model::Sheets;
pub use order::ExportOrder;
pub use stage::{Level, Light, Stage};
pub use trajectories::Trajectories;

use crate::base::polygon::Rect;
use crate::city::{Building, City};
use crate::recipe::Recipe;
use glam::Vec2;
use serde_json::{Value, json};

/// The part of the city that is exported.
#[derive(Clone, Copy)]
pub struct Crop {
    /// In the grid frame.
    pub centre: Vec2,
    pub radius_m: f32,
}

impl Crop {
    pub const NOTHING_LEFT_OUT: Self = Self {
        centre: Vec2::ZERO,
        radius_m: f32::INFINITY,
    };

    /// Things are kept whole if their bounds reach into the circle.
    fn keeps(&self, bounds: Rect) -> bool {
        self.centre
            .clamp(bounds.min, bounds.max)
            .distance(self.centre)
            <= self.radius_m
    }
}

/// The program's version and the recipe, for a format that has room for them.
fn provenance(recipe: &Recipe) -> Value {
    json!({ "version": env!("CARGO_PKG_VERSION"), "recipe": recipe.to_toml() })
}

/// What every export says of a building.
fn building_properties(city: &City, building: &Building) -> Value {
    let mut properties = json!({
        "kind": "building",
        "id": building.id,
        "family": building.reported_family(),
        "park_side": building.park_side,
        "bid_rent": building.bid_rent,
    });
    if let (Value::Object(properties), Value::Object(dossier)) =
        (&mut properties, json!(city.dossier(building)))
    {
        properties.extend(dossier);
    }
    properties["height_m"] = tidy(building.main_roof_height_m()).into();
    properties["peak_m"] = tidy(building.peak_m()).into();
    properties
}

/// To a thousandth, so that single precision is printed with no more digits than it has.
fn tidy(value: f32) -> f64 {
    (f64::from(value) * 1000.0).round() / 1000.0
}
