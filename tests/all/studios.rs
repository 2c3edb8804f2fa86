//! A program may have any number of studios, on any threads, and drop them in any order.

use isolario::{Recipe, Studio, View, World};

fn empty_world(seed: &str) -> World {
    let mut recipe = Recipe::default();
    for (key, value) in [
        ("seed", seed),
        ("scale", "0.05"),
        ("cars", "0"),
        ("people", "0"),
    ] {
        recipe.set(key, value).unwrap();
    }
    World::new(&recipe).unwrap()
}

/// Draws a small picture of midtown, and returns its colours and its ids.
fn shoot(studio: &mut Studio, world: &World) -> (Vec<u8>, Vec<u32>) {
    let picture = studio.shoot(world, &View::at("midtown"), [48, 32]).unwrap();
    assert!(picture.ids().iter().any(|&id| id != 0));
    (picture.rgb().into(), picture.ids().into())
}

#[test]
fn studios_share_a_thread_and_outlive_each_other() {
    let [first_world, second_world] = ["1", "2"].map(empty_world);
    let mut oldest = Studio::new().unwrap();
    let first_picture = shoot(&mut oldest, &first_world);
    let mut middle = Studio::new().unwrap();
    let second_picture = shoot(&mut middle, &second_world);
    assert!(second_picture != first_picture);
    assert!(shoot(&mut oldest, &first_world) == first_picture);

    drop(Studio::new().unwrap());
    assert!(shoot(&mut middle, &second_world) == second_picture);
    drop(oldest);
    assert!(shoot(&mut middle, &second_world) == second_picture);
    assert!(shoot(&mut middle, &first_world) == first_picture);
}

/// A thread of a pool that waits inside one studio takes up other work, which may use another
/// studio.
#[test]
fn studios_work_side_by_side_in_a_pool_of_threads() {
    use rayon::prelude::*;
    let pool = rayon::ThreadPoolBuilder::new()
        .num_threads(2)
        .build()
        .unwrap();
    let shoot_alone = |_| shoot(&mut Studio::new().unwrap(), &empty_world("1"));
    let pictures: Vec<_> = pool.install(|| (0..3).into_par_iter().map(shoot_alone).collect());
    assert!(pictures.iter().all(|picture| *picture == pictures[0]));
}
