//! Writes the plan of a recipe's [`City`], with one file for each stage, and has the rest derived.
//!
//! A stored seed keeps its streets and buildings for ever. Each stage therefore draws from its own
//! random stream, and within a stage neither the order of the draws nor the order of the
//! floating-point operations may change.

mod blank;
mod blocks;
mod bridges;
mod buildings;
mod coast;
mod districts;
mod exits;
mod faces;
mod grid;
mod hills;
#[cfg(test)]
pub mod invariants;
mod layout;
mod mainland;
mod organic;
mod outline;
mod parks;
mod piers;
mod places;
mod plain;
mod promenades;
mod props;
mod railway;
mod sides;
mod site;
mod terrain;
#[cfg(test)]
mod tests;
#[cfg(test)]
pub mod tiny;
mod waterfront;

use crate::base::job::{Job, Progress};
use crate::city::{City, Foundation};
use crate::derive::{CityContext, derive_city, foundation_of};
use crate::recipe::{Pattern, Recipe};
pub use buildings::on_lots::{LotDesign, convert_to_works, design_lot};
pub use places::{best_typical_road, viewpoint_along_road};
use site::Site;

/// The version of generation, which links carry. It is raised whenever equal recipes stop giving
/// the cities that they gave.
pub const GENERATOR_VERSION: u32 = 1;

impl City {
    /// Builds the city that a recipe describes.
    pub fn generate(recipe: &Recipe) -> Self {
        Job::new(|progress| generate(recipe, progress)).run_to_end()
    }
}

/// How much of a city to generate.
#[derive(Clone, Copy, PartialEq, Eq)]
enum CityDetail {
    /// The city has no lanes, walks, props or named places.
    Preview,
    Full,
}

/// Does what [`City::generate`] does, as a job that yields between slices of work.
pub async fn generate(recipe: &Recipe, progress: Progress) -> City {
    run_stages(recipe, CityDetail::Full, progress).await
}

/// Generates the land, streets and buildings alone, which is enough for a thumbnail and takes half
/// the time.
pub async fn generate_preview(recipe: &Recipe, progress: Progress) -> City {
    run_stages(recipe, CityDetail::Preview, progress).await
}

/// Runs the stages of generation in order, and reports progress between them.
async fn run_stages(recipe: &Recipe, detail: CityDetail, progress: Progress) -> City {
    // The land and its districts.
    let (site, terrain) = Site::new(recipe);
    let centres = &site.layout.centres;
    let districts = districts::place_districts(recipe, &site, terrain.harbour.as_ref());
    let mainland = terrain.mainland.clone();
    let context = CityContext {
        recipe,
        parameters: &recipe.parameters,
        centres,
        districts: &districts,
        mainland: &mainland,
    };
    let mut city = City::unbuilt(recipe.clone(), terrain, centres.clone(), districts.clone());

    // The streets and the blocks between them, and the ground that they stand on.
    match recipe.choices.pattern {
        Pattern::Grid => grid::lay_out_grid(&context, &site, &mut city),
        Pattern::Organic => organic::lay_out_old_town(&context, &site, &mut city),
        Pattern::Blank => blank::lay_out_first_road(&context, &mut city),
    }
    bridges::design_bridges(&context, &mut city);
    parks::lay_out_parks(&context, &mut city);
    progress.yield_at(0.1).await;
    hills::raise_hills(&context, &site, &mut city);
    railway::route_railway(&context, &site.layout, &mut city.streets);
    city.index_streets();
    progress.yield_at(0.15).await;

    let mut buildings =
        buildings::generate_buildings(&context, &mut city, progress.subrange(0.15, 0.4)).await;
    places::name_landmark_buildings(&context, &mut buildings);
    city.buildings = buildings.into();
    if detail == CityDetail::Preview {
        let foundations: Vec<Foundation> = city
            .buildings
            .iter()
            .map(|building| foundation_of(&city, building))
            .collect();
        for (building, foundation) in city.buildings.iter_mut().zip(foundations) {
            building.foundation = foundation;
        }
        city.index_others();
        return city;
    }

    promenades::add_waterside_footways(&mut city);
    exits::choose_exits(&mut city);
    city.index_streets();
    city.index_others();
    city.props = props::plant_and_furnish(&context, &city).into();
    progress.yield_at(0.5).await;

    derive_city(&mut city, progress.subrange(0.5, 0.95)).await;
    props::clear_walks(&mut city);
    city.places = places::list_places(&context, &city).into();
    progress.yield_at(1.0).await;
    city
}
