//! What the stages share once the centres and the districts are placed.

use crate::base::math::{exp, pow};
use crate::base::random::RandomStream;
use crate::city::names::{PROPER_NAME_COUNT, proper_name};
use crate::city::{
    City, CityCentre, District, DistrictCharacter, Mainland, district_index_at, strongest_centre,
};
use crate::recipe::{Parameters, Recipe};
use glam::Vec2;

/// The recipe and the early decisions that every later stage may read.
pub struct CityContext<'a> {
    pub recipe: &'a Recipe,
    pub parameters: &'a Parameters,
    /// The first is midtown.
    pub centres: &'a [CityCentre],
    pub districts: &'a [District],
    pub mainland: &'a Mainland,
}

/// Returns a proper name followed by `suffix`, such as "Avenue". With one suffix, different
/// numbers give different names.
pub fn place_name(recipe: &Recipe, suffix: &str, number: i32) -> String {
    /// No stride shares a factor with the number of names, so each visits them all.
    const STRIDES: [usize; 6] = [331, 467, 587, 743, 911, 1033];
    let stream = recipe.root_seed().stream(&format!("name of a {suffix}"));
    let rng = &mut stream.rng(0);
    let first_index = rng.index_below(PROPER_NAME_COUNT);
    let stride = rng.pick(&STRIDES);
    let index = first_index + stride * number.rem_euclid(PROPER_NAME_COUNT as i32) as usize;
    format!("{} {suffix}", proper_name(index))
}

impl<'a> CityContext<'a> {
    pub fn of(city: &'a City) -> Self {
        Self {
            recipe: &city.recipe,
            parameters: &city.recipe.parameters,
            centres: &city.centres,
            districts: &city.districts,
            mainland: &city.terrain.mainland,
        }
    }

    /// The centre that every city has, however small.
    pub fn midtown(&self) -> &CityCentre {
        &self.centres[0]
    }

    /// Returns the city's random stream of that name.
    pub fn stream(&self, name: &str) -> RandomStream {
        self.recipe.root_seed().stream(name)
    }

    /// Returns a proper name followed by `suffix`. Different numbers give different names.
    pub fn place_name(&self, suffix: &str, number: i32) -> String {
        place_name(self.recipe, suffix, number)
    }

    /// Returns the land value relative to a centre's, L/L0 = exp(-d/λ). It is 1 at a centre and
    /// falls towards 0.
    pub fn land_value(&self, point: Vec2) -> f32 {
        let centre = strongest_centre(self.centres, point, self.parameters);
        exp(-centre.position.distance(point) / self.parameters.lambda_m)
    }

    pub fn district_index_at(&self, point: Vec2) -> u16 {
        district_index_at(self.districts, self.mainland, point) as u16
    }

    pub fn district_character(&self, district: u16) -> DistrictCharacter {
        self.districts[usize::from(district)].character
    }

    /// Returns how busy the streets are for their land value: 1 on the island, and less in the
    /// towns across the rivers.
    pub fn activity_factor(&self, point: Vec2) -> f32 {
        const IN_TOWNS: f32 = 0.3;
        if self.mainland.town_index_at(point).is_some() {
            IN_TOWNS
        } else {
            1.0
        }
    }

    /// Returns how strongly a place attracts vehicles, relative to other places.
    pub fn traffic_demand(&self, point: Vec2) -> f32 {
        const BASE_DEMAND: f32 = 0.35;
        self.activity_factor(point) * (BASE_DEMAND + self.land_value(point))
    }

    /// Returns how strongly a place attracts people on foot, relative to other places.
    pub fn foot_traffic_demand(&self, point: Vec2) -> f32 {
        const BASE_DEMAND: f32 = 0.07;
        const LAND_VALUE_EXPONENT: f32 = 1.4;
        self.activity_factor(point)
            * (BASE_DEMAND + pow(self.land_value(point), LAND_VALUE_EXPONENT))
    }
}
