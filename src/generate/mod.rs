//! Turns a recipe into a [`City`], with one file for each stage.
//!
//! A stored seed keeps its streets and buildings for ever. Each stage therefore draws from its own
//! random stream, and within a stage neither the order of the draws nor the order of the
//! floating-point operations may change.

mod berths;
mod blocks;
mod bridges;
mod buildings;
mod coast;
mod context;
mod crossings;
mod districts;
mod doors;
mod grid;
mod junctions;
mod lanes;
mod layout;
mod mainland;
mod outline;
mod parks;
mod phases;
mod piers;
mod places;
mod promenades;
mod props;
mod railway;
mod sides;
mod signals;
mod swept_path;
mod terrain;
#[cfg(test)]
mod tests;
#[cfg(test)]
pub mod tiny;
mod turn_paths;
mod turns;
mod walks;
mod waterfront;

use crate::base::job::{Job, Progress};
use crate::city::{City, Network};
use crate::recipe::Recipe;
use context::CityContext;
use layout::Layout;
use outline::Outline;
use waterfront::Waterfront;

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
    /// The city has no lanes, props, berths, doors or named places.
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
    let mut island = Outline::of_island(recipe);
    let waterfront = Waterfront::plan(recipe, &island);
    let quay = waterfront.harbour;
    island.straighten_shore_drive(quay.side, quay.first_row..=quay.last_row);
    let (mut terrain, towns) = terrain::shape_terrain(recipe, &island, &waterfront);
    let layout = Layout::new(recipe, &island);
    let districts = districts::place_districts(recipe, &island, &towns, &layout, &terrain.harbour);
    let context = CityContext {
        recipe,
        parameters: &recipe.parameters,
        centres: &layout.centres,
        districts: &districts,
        mainland: terrain.mainland.clone(),
    };

    // The roads and their lanes.
    let mut streets = grid::build_streets(&context, &island, &towns, &layout, &waterfront);
    junctions::shape_junctions(&mut streets);
    railway::route_railway(&context, &layout, &mut streets);
    let bridges = bridges::design_bridges(&context, &streets, &terrain);
    progress.yield_at(0.05).await;
    let network = match detail {
        CityDetail::Preview => Network::default(),
        CityDetail::Full => lanes::build_network(&streets, context.parameters, |point| {
            context.traffic_demand(point)
        }),
    };
    progress.yield_at(0.3).await;

    // The blocks, and the ways for people on foot.
    let mut blocks = blocks::trace_blocks(&context, &streets, &layout, &mut terrain.lands);
    let walks::Sidewalks {
        mut walks,
        shore_corners,
    } = walks::build_sidewalks(&streets, |point| context.foot_traffic_demand(point));
    let parks = parks::lay_out_parks(&context, &blocks, &mut walks);
    promenades::add_waterside_walks(&context, &streets, &mut terrain, &shore_corners, &mut walks);
    progress.yield_at(0.4).await;

    let mut buildings = buildings::generate_buildings(
        &context,
        &mut streets,
        &mut blocks,
        &parks,
        &terrain,
        progress.subrange(0.4, 0.7),
    )
    .await;
    places::name_landmark_buildings(&context, &mut buildings);
    let mut city = City {
        recipe: recipe.clone(),
        terrain,
        centres: layout.centres.clone(),
        districts: districts.clone(),
        streets,
        bridges,
        network,
        walks,
        blocks,
        parks,
        buildings,
        props: Vec::new(),
        places: Vec::new(),
        index: rstar::RTree::new(),
    };
    if detail == CityDetail::Preview {
        city.rebuild_index();
        return city;
    }

    // What depends on the finished streets and buildings.
    city.props = props::place_props(&context, &city);
    berths::add_berths_and_bus_stops(&context, &mut city);
    doors::connect_doors(&mut city);
    progress.yield_at(0.85).await;
    city.rebuild_index();
    city.places = places::list_places(&context, &city);
    progress.yield_at(1.0).await;
    city
}
