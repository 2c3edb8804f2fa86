//! Draws a city off screen, reads its labels and exports a district:
//! `cargo run --release --example render`.

use isolario::{Recipe, Studio, View, World};
use std::error::Error;

const WIDTH: u32 = 960;
const HEIGHT: u32 = 540;
const EXPORT_RADIUS_M: f32 = 80.0;

fn main() -> Result<(), Box<dyn Error + Send + Sync>> {
    let mut recipe = Recipe::default();
    recipe.set("scale", "0.2")?;
    recipe.set("time", "17:30")?;
    let world = World::new(&recipe)?;
    let mut studio = Studio::new()?;

    let picture = studio.shoot(&world, &View::at("skyline"), [WIDTH, HEIGHT])?;
    picture.save("skyline.png")?;
    let middle = (HEIGHT / 2 * WIDTH + WIDTH / 2) as usize;
    let middle_id = picture.ids()[middle];
    let mut buildings = world.city().buildings();
    if let Some(building) = buildings.find(|building| building.id == middle_id) {
        println!(
            "In the middle is {}, {:.0} m away.",
            building.name,
            picture.depths_m()[middle]
        );
    }

    studio.export(
        &world,
        "street.svg",
        Some((&View::at("street"), EXPORT_RADIUS_M)),
    )?;
    Ok(())
}
