//! A program that uses every public item, with its types written out.

use isolario::{Building, City, Digest, InputError, Mover, Picture, Recipe, Studio, View, World};
use std::error::Error;
use std::fmt::{Debug, Display};
use std::process::ExitCode;

type Failure = Box<dyn Error + Send + Sync>;

fn small_recipe() -> Result<Recipe, InputError> {
    let mut recipe = Recipe::default();
    for (key, value) in [
        ("seed", "harbour"),
        ("scale", "0.06"),
        ("cars", "60"),
        ("people", "150"),
    ] {
        recipe.set(key, value)?;
    }
    Ok(recipe)
}

/// It passes by compiling.
const _: () = {
    const fn is_value<T: Clone + Debug + PartialEq>() {}
    const fn is_copied<T: Copy>() {}
    const fn is_cloned<T: Clone>() {}
    const fn is_ordered_and_shown<T: Ord + Display + serde::Serialize>() {}
    const fn is_error<T: Error + 'static>() {}
    const fn crosses_threads<T: Send + Sync>() {}

    is_value::<(Recipe, Building, Mover, Digest)>();
    is_copied::<(Mover, Digest)>();
    is_cloned::<(City, View, InputError)>();
    is_ordered_and_shown::<Digest>();
    is_error::<InputError>();
    crosses_threads::<(
        Recipe,
        City,
        World,
        Building,
        Mover,
        Digest,
        InputError,
        View,
        Picture,
    )>();
    let _: fn() -> ExitCode = isolario::run;
};

#[test]
fn a_program_makes_a_recipe_and_asks_about_its_city() -> Result<(), InputError> {
    let recipe: Recipe = small_recipe()?;
    let seed: &str = recipe.seed();
    let toml: String = recipe.to_toml();
    assert_eq!(seed, "harbour");
    assert_eq!(Recipe::from_toml(&toml)?, recipe);
    let refusal: InputError = recipe.clone().set("scale", "99").unwrap_err();
    assert!(refusal.to_string().contains("scale"));

    let city: City = City::generate(&recipe);
    let own_recipe: &Recipe = city.recipe();
    let digest: Digest = city.digest();
    let count: usize = city.building_count();
    let buildings: Vec<Building> = city.buildings().collect();
    assert_eq!(own_recipe, &recipe);
    assert_eq!(
        serde_json::to_value(digest).unwrap(),
        serde_json::to_value(city.clone().digest()).unwrap()
    );
    assert_eq!(buildings.len(), count);
    assert!(buildings.is_sorted_by_key(|building| building.id));

    let Building {
        id,
        name,
        address,
        district,
        floors,
        height_m,
        footprint_m,
        ..
    } = buildings[0].clone();
    let _: (u32, &String, &String, &String) = (id, &name, &address, &district);
    let _: (u32, f32, &Vec<[f32; 2]>) = (floors, height_m, &footprint_m);
    assert!(!name.is_empty() && !address.is_empty() && !district.is_empty());
    assert!(floors > 0 && height_m > 2.0 && footprint_m.len() > 2);
    Ok(())
}

#[test]
fn a_program_scripts_runs_saves_and_loads_a_world() -> Result<(), InputError> {
    let mut world: World = World::new(&small_recipe()?)?;
    world.schedule("1 close bridge\n2 cut power avenue")?;
    world.run_ticks(30_u64);
    let city: &City = world.city();
    let counts: (u64, usize, usize) = (world.tick(), world.vehicle_count(), world.people_count());
    let movers: Vec<Mover> = world.movers();
    assert_eq!(city.recipe().seed(), "harbour");
    assert_eq!((counts.0, movers.len()), (30, counts.1 + counts.2));

    let Mover {
        id,
        kind,
        position_m,
        heading_deg,
        speed_mps,
        size_m,
        ..
    } = movers[0];
    let _: (u32, &'static str, [f32; 3], f32, f32, [f32; 2]) =
        (id, kind, position_m, heading_deg, speed_mps, size_m);
    assert!(
        movers.iter().any(|mover| mover.kind == "person")
            && movers.iter().any(|mover| mover.kind == "car")
    );

    let bytes: Vec<u8> = world.save();
    let loaded: World = World::load(&bytes)?;
    let digest: Digest = world.digest();
    assert_eq!(loaded.digest(), digest);
    Ok(())
}

#[test]
fn a_program_draws_and_exports() -> Result<(), Failure> {
    let folder = tempfile::tempdir()?;
    let world = World::new(&small_recipe()?)?;
    let mut studio: Studio = Studio::new()?;
    let street: View = View::at("street");
    let posed: Result<View, InputError> = View::posed([0.0_f32, 0.0, 300.0], 20.0_f32, -40.0_f32);
    let views: [View; 3] = [
        street.clone(),
        posed?.with_fov(70.0_f32)?,
        View::at("midtown").isometric(1_u8, 300.0_f32)?,
    ];
    for view in &views {
        let picture: Picture = studio.shoot(&world, view, [48_u32, 32])?;
        let size: [u32; 2] = picture.size();
        let rgb: &[u8] = picture.rgb();
        let depths_m: &[f32] = picture.depths_m();
        let ids: &[u32] = picture.ids();
        assert_eq!(
            (size, rgb.len(), depths_m.len(), ids.len()),
            ([48, 32], 3 * 1536, 1536, 1536)
        );
        assert!(
            world
                .city()
                .buildings()
                .any(|building| ids.contains(&building.id))
        );
        picture.save(folder.path().join("picture.png"))?;
    }

    studio.export(&world, folder.path().join("city.geojson"), None)?;
    for name in ["street.svg", "street.glb"] {
        studio.export(&world, folder.path().join(name), Some((&street, 30.0_f32)))?;
    }
    assert_eq!(folder.path().read_dir()?.count(), 4);

    let refusal: Failure = studio
        .shoot(&world, &View::at("nowhere at all"), [48, 32])
        .err()
        .unwrap();
    assert!(refusal.is::<InputError>());
    Ok(())
}
