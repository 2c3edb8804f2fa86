//! Generates a city, runs it for a minute, and asks it some questions:
//! `cargo run --release --example query`.

use isolario::{InputError, Mover, Recipe, World};

const TICKS_PER_SECOND: u64 = 10;
const KMH_PER_MPS: f32 = 3.6;

fn main() -> Result<(), InputError> {
    let mut recipe = Recipe::default();
    recipe.set("seed", "lisbon")?;
    recipe.set("scale", "0.2")?;
    let mut world = World::new(&recipe)?;

    let buildings = world.city().buildings();
    if let Some(tallest) = buildings.max_by_key(|building| building.floors) {
        println!(
            "{} in {} is {:.0} m tall.",
            tallest.name, tallest.district, tallest.height_m
        );
    }

    world.run_ticks(60 * TICKS_PER_SECOND);
    let taxis: Vec<Mover> = world
        .movers()
        .into_iter()
        .filter(|mover| mover.kind == "taxi")
        .collect();
    let mean_speed_mps = taxis.iter().map(|taxi| taxi.speed_mps).sum::<f32>() / taxis.len() as f32;
    println!(
        "{} taxis are doing {:.0} km/h on average.",
        taxis.len(),
        KMH_PER_MPS * mean_speed_mps
    );
    Ok(())
}
