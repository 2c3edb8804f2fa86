//! Equal recipes and commands give equal worlds.

use super::{Check, Claim, Plot};
use crate::base::digest::Digest;
use crate::base::job::Progress;
use crate::city::City;
use crate::generate::generate;
use crate::player::{Controls, STEPS_PER_SECOND, Travel};
use crate::recipe::{InputError, Recipe};
use crate::world::{Command, World};
use std::sync::Arc;

const SECONDS_EACH_WAY: u32 = 3;

/// Walks, drives, cycles and flies along a fixed script, and returns the digest of each part of the world.
async fn ride(city: City, progress: Progress) -> Result<Vec<(&'static str, Digest)>, InputError> {
    let near = city.places[0].view;
    let city_digest = ("city", city.digest());
    let mut world = World::populate(Arc::new(city), progress.part(0.0, 0.5)).await?;
    for (leg, travel) in [Travel::Walk, Travel::Drive, Travel::Cycle, Travel::Fly]
        .into_iter()
        .enumerate()
    {
        world.apply(Command::Enter { travel, near });
        for step in 0..SECONDS_EACH_WAY * STEPS_PER_SECOND {
            let yaw = Controls::quantise_yaw(near.yaw + 0.002 * step as f32);
            world.apply(Command::Steer(Controls {
                forward: 127,
                right: (step % 90) as i8 - 45,
                up: 0,
                hurry: true,
                yaw,
            }));
            world.step();
            progress.reach(0.5 + leg as f32 / 8.0).await;
        }
    }
    Ok([city_digest].into_iter().chain(world.digests()).collect())
}

/// Compares a ride through `city` with one through a city made afresh from `recipe`.
pub async fn check(city: &City, recipe: &Recipe, progress: Progress) -> Check {
    let claim = Claim {
        name: "reproducibility",
        expected: 0.0,
        unit: "digests that differ",
    };
    let first = ride(city.clone(), progress.part(0.0, 0.35)).await;
    let second = ride(
        generate(recipe, progress.part(0.35, 0.65)).await,
        progress.part(0.65, 1.0),
    )
    .await;
    match (first, second) {
        (Ok(first), Ok(second)) => {
            let differing: Vec<&str> = first
                .iter()
                .zip(&second)
                .filter(|(a, b)| a != b)
                .map(|(a, _)| a.0)
                .collect();
            let note = if differing.is_empty() {
                "the city generated twice, and the same walk, drive, ride and flight replayed in each".into()
            } else {
                format!(
                    "two runs of the same recipe and commands differ in: {}",
                    differing.join(", ")
                )
            };
            let points = first
                .iter()
                .zip(&second)
                .map(|(a, b)| [a.1.fraction(), b.1.fraction()])
                .collect();
            let plot = Plot {
                axes: ["digests of one run", "digests of another"],
                theory: vec![[0.0; 2], [1.0; 2]],
                points,
            };
            claim.judge(differing.len() as f64, 0.0, note).plotted(plot)
        }
        (Err(error), _) | (_, Err(error)) => claim.skip(error.to_string()),
    }
}
