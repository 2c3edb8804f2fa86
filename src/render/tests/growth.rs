//! A scene that has followed a city's growth shows what a new scene would.

use super::{SIZE, frame_from, share_changed, world_with};
use crate::app::Graphics;
use crate::city::Pose;
use crate::mesh::PatchIndex;
use crate::render::{Quality, Renderer, Scene};
use crate::world::World;
use glam::Vec3;

const SCRIPT: &str = "
    0 road street 0,-120 0,120
    0 road street -120,0 120,0
    0 build wind_turbine 20,110
    0 build water_tower -20,110
    0 zone industry 40,-40 120,40
    0 zone homes -120,-120 40,90
    0 days 400
";

fn zoned_land() -> World {
    let mut world = world_with(&[("plan.pattern", "blank"), ("cars", "0"), ("people", "0")]);
    world.schedule(SCRIPT).unwrap();
    world.run_ticks(1);
    world
}

#[test]
fn a_scene_that_has_followed_growth_draws_as_a_new_one() {
    let graphics = Graphics::off_screen().unwrap();
    let context = &graphics.context;
    let mut world = zoned_land();
    let draw = |scene: &mut Scene, world: &World| {
        let pose = Pose::looking_at(Vec3::new(-90.0, -90.0, 60.0), Vec3::ZERO);
        let mut renderer = Renderer::new(context, Quality::Low).unwrap();
        renderer
            .render_still(scene, &frame_from(world, pose), SIZE)
            .unwrap()
    };
    let mut scene = Scene::new(context, world.shared_city());
    let before = draw(&mut scene, &world);
    for _ in 0..80 {
        world.run_ticks(5);
        assert!(scene.follow_edits(context, world.shared_city()));
    }
    let followed = draw(&mut scene, &world);
    let fresh = draw(&mut Scene::new(context, world.shared_city()), &world);
    assert!(share_changed(&before, &fresh) > 0.03);
    assert!(share_changed(&followed, &fresh) < 0.001);
}

#[test]
fn an_index_that_has_followed_growth_or_decline_equals_a_new_one() {
    let mut declining = world_with(&[("scale", "0.05"), ("cars", "0"), ("people", "0")]);
    declining
        .schedule("0 mayor normal\n0 tax 40\n0 days 400")
        .unwrap();
    for mut world in [zoned_land(), declining] {
        let mut index = PatchIndex::new(world.city());
        let mut revised_in_place_count = 0;
        for _ in 0..40 {
            let former = world.shared_city().clone();
            world.run_ticks(10);
            let city = world.city();
            let areas = city.areas_changed_from(&former).unwrap();
            revised_in_place_count +=
                u32::from(!areas.is_empty() && city.shares_ground_with(&former));
            index.revise(&former, city, &areas);
            assert!(index == PatchIndex::new(city));
        }
        assert!(revised_in_place_count > 5, "{revised_in_place_count}");
    }
}
