//! Generates a city, runs it for a minute, and asks it some questions: `cargo run --release --example query`.

use isolario::{InputError, Mover, Recipe, World};

fn main() -> Result<(), InputError> {
    let mut recipe = Recipe::default();
    recipe.set("seed", "lisbon")?;
    recipe.set("scale", "0.2")?;
    let mut world = World::new(&recipe)?;

    if let Some(tallest) = world
        .city()
        .buildings()
        .max_by_key(|building| building.floors)
    {
        println!(
            "{} in {} is {:.0} m tall.",
            tallest.name, tallest.district, tallest.height_m
        );
    }

    // A tick is 0.1 s.
    world.run_ticks(600);
    let taxis: Vec<Mover> = world
        .movers()
        .into_iter()
        .filter(|mover| mover.kind == "taxi")
        .collect();
    let speed_mps = taxis.iter().map(|taxi| taxi.speed_mps).sum::<f32>() / taxis.len() as f32;
    println!(
        "{} taxis are doing {:.0} km/h on average.",
        taxis.len(),
        3.6 * speed_mps
    );
    Ok(())
}
