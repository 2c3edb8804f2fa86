//! Recipe in, [`City`] out, one file a stage. Each stage draws from its own random stream.

mod blocks;
mod buildings;
mod coast;
mod grid;
mod junctions;
mod lanes;
mod layout;
mod lots;
mod massing;
mod parks;
mod places;
mod props;
mod signals;
#[cfg(test)]
mod tests;
mod turns;
mod walks;

use crate::base::job::{Job, Progress};
use crate::base::math::exp;
use crate::base::random::Stream;
use crate::city::{Centre, City, strongest_centre};
use crate::recipe::{Parameters, Recipe};
use glam::Vec2;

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
}

impl Site<'_> {
    fn stream(&self, name: &str) -> Stream {
        self.recipe.root_seed().stream(name)
    }

    /// L/L0 = exp(-d/λ): 1 at a centre, falling towards 0.
    fn land_value(&self, point: Vec2) -> f32 {
        exp(-strongest_centre(self.centres, point, self.parameters).position.distance(point) / self.parameters.lambda_m)
    }
}

pub async fn generate(recipe: &Recipe, progress: Progress) -> City {
    let outline = coast::Outline::new(recipe);
    let layout = layout::Layout::new(recipe, &outline);
    let site = Site { recipe, parameters: &recipe.parameters, centres: &layout.centres };
    let mut streets = grid::streets(&site, &outline, &layout);
    junctions::shape(&mut streets);
    progress.reach(0.05).await;

    let network = lanes::network(&site, &streets);
    progress.reach(0.3).await;

    let (blocks, shore) = blocks::trace(&streets, &layout);
    let terrain = outline.terrain(recipe, shore);
    let mut walks = walks::sidewalks(&site, &streets);
    let parks = parks::lay_out(&site, &blocks, &mut walks);
    progress.reach(0.4).await;

    let buildings = buildings::raise(&site, &blocks, &parks, progress.part(0.4, 0.7)).await;
    let props = props::furnish(&site, &streets, &blocks, &parks, &terrain);
    progress.reach(0.85).await;

    let mut city = City {
        recipe: recipe.clone(),
        terrain,
        centres: layout.centres,
        streets,
        network,
        walks,
        blocks,
        parks,
        buildings,
        props,
        places: Vec::new(),
        index: rstar::RTree::new(),
    };
    city.rebuild_index();
    city.places = places::find(&city);
    progress.reach(1.0).await;
    city
}
