//! Equal recipes and commands give equal worlds.

use super::{AxisLabels, Check, Plot, Prediction};
use crate::base::digest::Digest;
use crate::base::job::Progress;
use crate::city::City;
use crate::generate::generate;
use crate::player::{Controls, STEPS_PER_SECOND, Travel};
use crate::recipe::{InputError, Recipe};
use crate::world::{Command, World};
use std::sync::Arc;

const FORMULA: &str = "Equal recipes and commands give equal worlds.";
/// The ride has a leg for each way to travel.
const LEGS: [Travel; 4] = [Travel::Walk, Travel::Drive, Travel::Cycle, Travel::Fly];
const LEG_STEPS: u32 = 3 * STEPS_PER_SECOND;

/// The name of a part of the world, and its digest.
type NamedDigest = (&'static str, Digest);

/// Walks, drives, cycles and flies with fixed commands, and returns the digest of the city and of
/// each subsystem.
async fn digests_after_ride(
    city: City,
    progress: Progress,
) -> Result<Vec<NamedDigest>, InputError> {
    let start = city.places[0].view;
    let mut digests = vec![("city", city.digest())];
    let mut world = World::populate(Arc::new(city), progress.subrange(0.0, 0.5)).await?;
    for (leg, travel) in LEGS.into_iter().enumerate() {
        world.apply(Command::Enter {
            travel,
            near: start,
        });
        let share_of_legs = leg as f32 / LEGS.len() as f32;
        for step in 0..LEG_STEPS {
            world.apply(Command::Steer(weaving_controls(step, start.yaw)));
            world.step();
            progress.yield_at(0.5 + share_of_legs / 2.0).await;
        }
    }
    digests.extend(world.subsystem_digests());
    Ok(digests)
}

/// Returns the controls for a step of a leg: full speed ahead, with steering that sweeps from left
/// to right over and over, and a view that slowly turns.
fn weaving_controls(step: u32, start_yaw_rad: f32) -> Controls {
    const SWEEP_STEPS: u32 = 90;
    const YAW_RAD_PER_STEP: f32 = 0.002;
    Controls {
        forward: i8::MAX,
        right: (step % SWEEP_STEPS) as i8 - (SWEEP_STEPS / 2) as i8,
        up: 0,
        hurry: true,
        yaw: Controls::quantise_yaw(start_yaw_rad + YAW_RAD_PER_STEP * step as f32),
    }
}

/// Compares a ride through `city` with one through a city made afresh from `recipe`.
pub async fn check_reproducibility(city: &City, recipe: &Recipe, progress: Progress) -> Check {
    let prediction = Prediction {
        name: "reproducibility",
        formula: FORMULA,
        expected: 0.0,
        unit: "digests that differ",
    };
    if city.has_lots() || !city.history.undo.is_empty() || !city.history.redo.is_empty() {
        return prediction.skip("the city has been edited, so its recipe alone does not give it");
    }
    let first_run = digests_after_ride(city.clone(), progress.subrange(0.0, 0.35)).await;
    let fresh_city = generate(recipe, progress.subrange(0.35, 0.65)).await;
    let second_run = digests_after_ride(fresh_city, progress.subrange(0.65, 1.0)).await;
    match (first_run, second_run) {
        (Ok(first), Ok(second)) => compare_runs(prediction, &first, &second),
        (Err(error), _) | (_, Err(error)) => prediction.skip(error.to_string()),
    }
}

/// Counts the digests that differ between two runs, and names their parts in the check's note.
fn compare_runs(prediction: Prediction, first: &[NamedDigest], second: &[NamedDigest]) -> Check {
    let mut differing_parts = Vec::new();
    let mut points = Vec::new();
    for ((part, first_digest), (_, second_digest)) in first.iter().zip(second) {
        if first_digest != second_digest {
            differing_parts.push(*part);
        }
        points.push([first_digest.to_fraction(), second_digest.to_fraction()]);
    }
    let note = if differing_parts.is_empty() {
        "the city generated twice, and the same walk, drive, ride and flight replayed in each"
            .into()
    } else {
        let parts = differing_parts.join(", ");
        format!("two runs of the same recipe and commands differ in: {parts}")
    };
    // Equal digests lie on the diagonal.
    let plot = Plot {
        axis_labels: AxisLabels {
            x: "digests of one run",
            y: "digests of another",
        },
        theory: vec![[0.0; 2], [1.0; 2]],
        points,
    };
    prediction
        .compare(differing_parts.len() as f64, 0.0, note)
        .with_plot(plot)
}
