//! Drawn with whatever OpenGL is installed; Mesa's software renderer will do.

use super::*;
use crate::app::Graphics;
use crate::camera::{Mode, Rig};
use crate::city::Pose;
use crate::fixtures::recipe;
use image::RgbImage;

const SIZE: UVec2 = UVec2::new(400, 240);

fn world_at(time: &str) -> World {
    World::new(&recipe(&[("scale", "0.1"), ("time", time)])).unwrap()
}

fn avenue(world: &World) -> Frame<'_> {
    let pose = world.city().place("avenue").unwrap().view;
    Frame::of(world, Camera::perspective(world.city(), pose, 1.0, 0.0), 0.0)
}

/// The share of pixels that differ visibly.
fn difference(a: &RgbImage, b: &RgbImage) -> f32 {
    let differs =
        |(a, b): &(&image::Rgb<u8>, &image::Rgb<u8>)| (0..3).any(|channel| a[channel].abs_diff(b[channel]) > 12);
    a.pixels().zip(b.pixels()).filter(differs).count() as f32 / a.pixels().len() as f32
}

#[test]
fn every_quality_shows_shade_by_day_and_lights_by_night() {
    let (graphics, day, night) = (Graphics::off_screen().unwrap(), world_at("13:00"), world_at("22:00"));
    let mut scene = Scene::new(&graphics.context, day.shared_city());
    for quality in Quality::ALL {
        let mut renderer = Renderer::new(&graphics.context, quality).unwrap();
        let [day, night] = [&day, &night].map(|world| {
            let mut levels: Vec<u8> = renderer.still(&mut scene, &avenue(world), SIZE).pixels().map(|p| p[1]).collect();
            levels.sort_unstable();
            [0.05, 0.5, 0.99].map(|share| levels[(levels.len() as f32 * share) as usize])
        });
        assert!(day[0] > 12 && (60..190).contains(&day[1]) && day[2] > 170, "{quality:?} by day: {day:?}");
        assert!(night[1] > 8 && night[1] < day[1] && night[2] > 130, "{quality:?} by night: {night:?}");
    }
}

#[test]
fn a_still_is_the_same_after_other_views_and_in_tiles() {
    let (graphics, world) = (Graphics::off_screen().unwrap(), world_at("09:00"));
    let (mut renderer, mut scene) = (
        Renderer::new(&graphics.context, Quality::Medium).unwrap(),
        Scene::new(&graphics.context, world.shared_city()),
    );
    let first = renderer.still(&mut scene, &avenue(&world), SIZE);
    let iso = Rig::at(&world.city().place("midtown").unwrap(), Mode::Iso, 1.0).camera(&world, 0.0);
    assert!(difference(&first, &renderer.still(&mut scene, &Frame::of(&world, iso, 0.0), SIZE)) > 0.5);
    assert!(first == renderer.still(&mut scene, &avenue(&world), SIZE));
    let seams = difference(&first, &renderer.tiled(&mut scene, &avenue(&world), SIZE, 384));
    assert!(seams < 0.005, "{seams}");
}

#[test]
fn the_street_wall_hides_nothing_that_can_be_seen() {
    let world = world_at("09:00");
    let (city, Pose { position: eye, .. }) = (world.city(), avenue(&world).camera.pose);
    let horizon = Horizon::new(city, eye);
    let hidden: Vec<Vec3> = (city.props.iter().map(|prop| prop.position + Vec3::Z * 8.0))
        .filter(|top| horizon.hides(top.truncate(), 0.5, top.z))
        .collect();
    assert!(hidden.len() > city.props.len() / 2);
    for &top in hidden.iter().step_by(17) {
        let steps = (eye.distance(top) * 5.0) as u32;
        assert!((0..=steps).any(|step| city.is_built(eye.lerp(top, step as f32 / steps as f32), 0.1)), "{top}");
    }
}

#[test]
fn the_sky_is_blue_at_noon_and_the_setting_sun_is_red() {
    let zenith = atmosphere::radiance(Vec3::Z, Vec3::new(0.6, 0.0, 0.8));
    assert!(zenith.z > zenith.y && zenith.y > zenith.x, "{zenith}");
    let sunset = atmosphere::sunlight(0.02);
    assert!(sunset.x > 2.0 * sunset.y && sunset.y > sunset.z, "{sunset}");
}
