//! Shared by the unit tests.

use crate::base::job::Job;
use crate::city::City;
use crate::recipe::{KEYS, Recipe};
use crate::sim::Simulation;
use proptest::prelude::*;
use proptest::test_runner::RngSeed;

/// Seeded, so that a failure is the same on every machine.
pub fn cases(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        max_shrink_iters: 0,
        ..ProptestConfig::default()
    }
}

/// How many cities to try: `CITIES`, if that is set.
pub fn cities(usual: u32) -> u32 {
    std::env::var("CITIES").map_or(usual, |count| count.parse().unwrap())
}

/// The seeds to try: those listed in `SEEDS`, or else the first [`cities`].
pub fn seeds(usual: u32) -> Vec<u32> {
    match std::env::var("SEEDS") {
        Ok(list) => list.split(',').map(|seed| seed.parse().unwrap()).collect(),
        Err(_) => (0..cities(usual)).collect(),
    }
}

pub fn recipe(settings: &[(&str, &str)]) -> Recipe {
    let mut recipe = Recipe::default();
    for (key, value) in settings {
        recipe.set(key, value).unwrap();
    }
    recipe
}

/// A quarter of the default land: quick, but with two of most things.
pub fn small_recipe(seed: impl ToString) -> Recipe {
    recipe(&[("seed", &seed.to_string()), ("scale", "0.25")])
}

/// Every key at its default, at either limit or anywhere between.
pub fn any_recipe(largest_scale: f32) -> impl Strategy<Value = Recipe> {
    let shares = prop::collection::vec(
        prop_oneof![
            Just(None),
            Just(Some(0.0)),
            Just(Some(1.0)),
            (0f32..1.0).prop_map(Some)
        ],
        KEYS.len(),
    );
    (any::<u32>(), shares, 0.05..largest_scale).prop_map(|(seed, shares, scale)| {
        let mut recipe = recipe(&[("seed", &seed.to_string())]);
        for (key, share) in KEYS.iter().zip(shares) {
            if let Some(share) = share {
                *(key.field_mut)(&mut recipe.parameters) =
                    (key.min + (key.max - key.min) * share).clamp(key.min, key.max);
            }
        }
        recipe.parameters.scale = scale;
        recipe
    })
}

/// A city with its streets filled.
pub fn populated(recipe: &Recipe) -> (City, Simulation) {
    let city = City::generate(recipe);
    let simulation = Job::new(|progress| Simulation::populate(&city, progress))
        .run_to_end()
        .unwrap();
    (city, simulation)
}

/// The angles of three to six spokes, of which no two are less than 20° or more than 180° apart.
pub fn any_spokes() -> impl Strategy<Value = Vec<f32>> {
    let weights = prop::collection::vec(0.02f32..1.0, 3..=6);
    let spokes = (0f32..360.0, weights).prop_map(|(first_deg, weights)| {
        let spare_deg = 360.0 - 20.0 * weights.len() as f32;
        let total: f32 = weights.iter().sum();
        let gaps_deg = weights
            .iter()
            .map(|weight| 20.0 + spare_deg * weight / total);
        (first_deg, gaps_deg.collect::<Vec<f32>>())
    });
    spokes
        .prop_filter("a gap is too wide", |(_, gaps_deg)| {
            gaps_deg.iter().all(|&gap| gap < 180.0)
        })
        .prop_map(|(first_deg, gaps_deg)| {
            let angles = gaps_deg.iter().scan(first_deg, |angle_deg, gap_deg| {
                *angle_deg += gap_deg;
                Some(*angle_deg)
            });
            angles.collect()
        })
}
