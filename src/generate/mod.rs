//! Recipe in, [`City`] out, one file a stage. Each stage draws from its own random stream.

mod berths;
mod blocks;
mod bridges;
mod buildings;
mod coast;
mod districts;
mod doors;
mod grid;
mod junctions;
mod lanes;
mod layout;
mod outline;
mod parks;
mod piers;
mod places;
mod promenades;
mod props;
mod railway;
mod signals;
mod sweep;
mod terrain;
#[cfg(test)]
mod tests;
#[cfg(test)]
pub mod tiny;
mod turns;
mod walks;
mod waterfront;

use crate::base::job::{Job, Progress};
use crate::base::math::{exp, pow};
use crate::base::random::Stream;
use crate::city::names::{PROPER_NAMES, proper_name};
use crate::city::{Centre, Character, City, District, Mainland, district_index, strongest_centre};
use crate::recipe::{Parameters, Recipe};
use glam::Vec2;

/// Raised whenever equal recipes stop giving the cities that they gave; links carry it.
pub const GENERATOR: u32 = 1;

impl City {
    /// Builds the city that a recipe describes.
    pub fn generate(recipe: &Recipe) -> Self {
        Job::new(|progress| generate(recipe, progress)).finish()
    }
}

/// What every stage after the layout may ask.
struct Site<'a> {
    recipe: &'a Recipe,
    parameters: &'a Parameters,
    centres: &'a [Centre],
    districts: &'a [District],
    mainland: Mainland,
}

/// The name of one of the things of a `kind`, such as "Avenue". Different numbers give different names.
fn name(recipe: &Recipe, kind: &str, number: i32) -> String {
    /// None shares a factor with the number of names, so each visits them all.
    const STRIDES: [usize; 6] = [331, 467, 587, 743, 911, 1033];
    let rng = &mut recipe
        .root_seed()
        .stream(&format!("name of a {kind}"))
        .rng(0);
    let index = rng.below(PROPER_NAMES)
        + rng.pick(&STRIDES) * number.rem_euclid(PROPER_NAMES as i32) as usize;
    format!("{} {kind}", proper_name(index))
}

impl Site<'_> {
    fn stream(&self, name: &str) -> Stream {
        self.recipe.root_seed().stream(name)
    }

    fn name(&self, kind: &str, number: i32) -> String {
        name(self.recipe, kind, number)
    }

    /// L/L0 = exp(-d/λ): 1 at a centre, falling towards 0.
    fn land_value(&self, point: Vec2) -> f32 {
        exp(-strongest_centre(self.centres, point, self.parameters)
            .position
            .distance(point)
            / self.parameters.lambda_m)
    }

    fn district_index(&self, point: Vec2) -> u16 {
        district_index(self.districts, &self.mainland, point) as u16
    }

    fn character(&self, district: u16) -> Character {
        self.districts[usize::from(district)].character
    }

    /// How busy the streets are for their land value: less so across the rivers.
    fn bustle(&self, point: Vec2) -> f32 {
        if self.mainland.town_at(point).is_some() {
            0.3
        } else {
            1.0
        }
    }
}

/// [`City::generate`], in slices.
pub async fn generate(recipe: &Recipe, progress: Progress) -> City {
    build(recipe, true, progress).await
}

/// The land, streets and buildings alone, which is enough for a thumbnail and takes half the time.
pub async fn sketch(recipe: &Recipe, progress: Progress) -> City {
    build(recipe, false, progress).await
}

async fn build(recipe: &Recipe, is_whole: bool, progress: Progress) -> City {
    let mut island = outline::Outline::island(recipe);
    let waterfront = waterfront::Waterfront::plan(recipe, &island);
    island.straighten(waterfront.harbour.side, waterfront.harbour.rows);
    let (mut terrain, towns) = terrain::shape(recipe, &island, &waterfront);
    let layout = layout::Layout::new(recipe, &island);
    let districts = districts::draw(recipe, &island, &towns, &layout, &terrain.harbour);
    let centres = &layout.centres;
    let mainland = terrain.mainland.clone();
    let site = Site {
        recipe,
        parameters: &recipe.parameters,
        centres,
        districts: &districts,
        mainland,
    };
    let mut streets = grid::streets(&site, &island, &towns, &layout, &waterfront);
    junctions::shape(&mut streets);
    railway::lay(&site, &mut streets, |road| {
        layout
            .parks
            .iter()
            .any(|park| park.depth(road.middle()) > -1.0)
    });
    let bridges = bridges::design(&site, &streets, &terrain);
    progress.reach(0.05).await;

    let traffic = |point: Vec2| site.bustle(point) * (0.35 + site.land_value(point));
    let network = if is_whole {
        lanes::network(&streets, site.parameters, traffic)
    } else {
        Default::default()
    };
    progress.reach(0.3).await;

    let mut blocks = blocks::trace(&site, &streets, &layout, &mut terrain.lands);
    let footfall = |point: Vec2| site.bustle(point) * (0.07 + pow(site.land_value(point), 1.4));
    let (mut walks, shore_corners) = walks::sidewalks(&streets, footfall);
    let parks = parks::lay_out(&site, &blocks, &mut walks);
    promenades::lay_out(&site, &streets, &mut terrain, &shore_corners, &mut walks);
    progress.reach(0.4).await;

    let mut buildings = buildings::raise(
        &site,
        &mut streets,
        &mut blocks,
        &parks,
        &terrain,
        progress.part(0.4, 0.7),
    )
    .await;
    places::christen(&site, &mut buildings);
    let mut city = City {
        recipe: recipe.clone(),
        terrain,
        centres: centres.clone(),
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
    if !is_whole {
        city.rebuild_index();
        return city;
    }
    city.props = props::furnish(&site, &city);
    berths::open(&site, &mut city);
    doors::connect(&mut city);
    progress.reach(0.85).await;

    city.rebuild_index();
    city.places = places::find(&site, &city);
    progress.reach(1.0).await;
    city
}
