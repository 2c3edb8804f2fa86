//! Draws a city off screen, reads its labels and exports a district: `cargo run --release --example render`.

use isolario::{Recipe, Studio, View, World};
use std::error::Error;

fn main() -> Result<(), Box<dyn Error + Send + Sync>> {
    let mut recipe = Recipe::default();
    recipe.set("scale", "0.2")?;
    recipe.set("time", "17:30")?;
    let world = World::new(&recipe)?;
    let mut studio = Studio::new()?;

    let picture = studio.shoot(&world, &View::at("skyline"), [960, 540])?;
    picture.save("skyline.png")?;
    let middle = 270 * 960 + 480;
    if let Some(building) = world
        .city()
        .buildings()
        .find(|building| building.id == picture.ids()[middle])
    {
        println!(
            "In the middle is {}, {:.0} m away.",
            building.name,
            picture.depths_m()[middle]
        );
    }

    studio.export(&world, "street.svg", Some((&View::at("street"), 80.0)))?;
    Ok(())
}
