//! Finished pictures are lit as the hour says, are repeatable, and are calm.

use super::{SIZE, frame_at, share_changed, world_at, world_with};
use crate::app::Graphics;
use crate::camera::{Camera, Mode, Rig};
use crate::city::Pose;
use crate::recipe::Weather;
use crate::render::capture::tiling::TileLimit;
use crate::render::gl::gpu::Sampling;
use crate::render::passes::offscreen::OffscreenTarget;
use crate::render::shading::atmosphere;
use crate::render::{Canvas, Frame, Quality, Renderer, Scene};
use crate::sim::environment::weather::WeatherConditions;
use crate::world::Command;
use glam::{UVec2, Vec3};
use image::RgbImage;

const GREEN: usize = 1;

/// The 5th, 50th and 99th percentiles of a picture's green channel.
#[derive(Debug)]
struct Tones {
    shadows: u8,
    median: u8,
    highlights: u8,
}

impl Tones {
    fn measure(picture: &RgbImage) -> Self {
        let mut levels: Vec<u8> = picture.pixels().map(|pixel| pixel[GREEN]).collect();
        levels.sort_unstable();
        let percentile = |share: f32| levels[(levels.len() as f32 * share) as usize];
        Self {
            shadows: percentile(0.05),
            median: percentile(0.5),
            highlights: percentile(0.99),
        }
    }
}

#[test]
fn every_quality_shows_shade_by_day_and_lights_by_night() {
    let graphics = Graphics::off_screen().unwrap();
    let day_world = world_at("13:00");
    let night_world = world_at("22:00");
    let mut scene = Scene::new(&graphics.context, day_world.shared_city());
    for quality in Quality::ALL {
        let mut renderer = Renderer::new(&graphics.context, quality).unwrap();
        let [day, night] = [&day_world, &night_world].map(|world| {
            let picture = renderer.render_still(&mut scene, &frame_at(world, "avenue"), SIZE);
            Tones::measure(&picture.unwrap())
        });
        let tones = format!("{quality:?} by day: {day:?}, and by night: {night:?}");
        assert!(day.shadows > 12, "{tones}");
        assert!((60..190).contains(&day.median), "{tones}");
        assert!(day.highlights > 170, "{tones}");
        assert!(night.median > 8 && night.median < day.median, "{tones}");
        assert!(night.highlights > 130, "{tones}");
    }
}

#[test]
fn a_still_is_the_same_after_other_views_and_in_tiles() {
    let graphics = Graphics::off_screen().unwrap();
    let world = world_at("09:00");
    let mut renderer = Renderer::new(&graphics.context, Quality::Medium).unwrap();
    let mut scene = Scene::new(&graphics.context, world.shared_city());
    let avenue = frame_at(&world, "avenue");
    let first = renderer.render_still(&mut scene, &avenue, SIZE).unwrap();

    let iso_rig =
        Rig::looking_at_place(&world.city().find_place("midtown").unwrap(), Mode::Iso, 1.0);
    let iso = Frame::from_world(&world, iso_rig.camera(&world, 0.0), 0.0);
    let other_view = renderer.render_still(&mut scene, &iso, SIZE).unwrap();
    assert!(share_changed(&first, &other_view) > 0.5);
    assert!(first == renderer.render_still(&mut scene, &avenue, SIZE).unwrap());

    let small_tiles = TileLimit {
        max_side: 384,
        max_pixels: u32::MAX,
    };
    let tiled = renderer.render_still_in_tiles(&mut scene, &avenue, SIZE, small_tiles);
    let seams = share_changed(&first, &tiled.unwrap());
    assert!(seams < 0.005, "{seams}");
}

#[test]
fn the_sky_is_blue_at_noon_and_the_setting_sun_is_red() {
    let zenith = atmosphere::sky_radiance(Vec3::Z, Vec3::new(0.6, 0.0, 0.8));
    assert!(zenith.z > zenith.y && zenith.y > zenith.x, "{zenith}");
    let sunset = atmosphere::direct_sunlight(0.02);
    assert!(sunset.x > 2.0 * sunset.y && sunset.y > sunset.z, "{sunset}");
}

/// Asserts that the frame just drawn on `target` holds no NaN, infinity or negative light, and that
/// it is not black.
fn assert_light_is_valid(renderer: &Renderer, target: &OffscreenTarget, case: &str) {
    // Low has no buffer of linear light. It writes the root of its light, in which negative light
    // is a NaN too.
    let (drawn, min_value) = match &renderer.frame_buffers {
        Some(buffers) => (&buffers.scene, 0.0),
        None => (target, f32::MIN),
    };
    let pixels: Vec<[f32; 4]> = drawn.color.as_color_target(None).read();
    let is_valid = |value: &f32| value.is_finite() && *value >= min_value;
    let faults: Vec<&[f32; 4]> = pixels
        .iter()
        .filter(|pixel| !pixel.iter().all(is_valid))
        .collect();
    assert!(faults.is_empty(), "{case}: {faults:?}");
    assert!(pixels.iter().any(|pixel| pixel[GREEN] > 0.01), "{case}");
}

#[test]
fn no_nan_reaches_the_linear_picture_over_a_day_in_any_weather() {
    const HOURS: [f64; 8] = [0.0, 4.9, 5.2, 9.0, 12.0, 18.8, 19.0, 21.0];
    let graphics = Graphics::off_screen().unwrap();
    let mut world = world_at("00:00");
    let mut scene = Scene::new(&graphics.context, world.shared_city());
    let places = ["avenue", "harbour", "park", "street", "overview"]
        .map(|name| world.city().find_place(name).unwrap());
    let target =
        OffscreenTarget::new::<[f32; 4]>(&graphics.context, UVec2::new(161, 91), Sampling::Nearest);
    for quality in [Quality::Low, Quality::Medium] {
        let mut renderer = Renderer::new(&graphics.context, quality).unwrap();
        for (weather_index, weather) in Weather::ALL.into_iter().enumerate() {
            // Each weather starts at another place, and every fourth view is isometric.
            for (hour, turn) in HOURS.into_iter().zip(weather_index..) {
                world.apply(Command::SetTime {
                    second: (hour * 3600.0) as u32,
                });
                let place = &places[turn % places.len()];
                let camera = if turn % 4 == 3 {
                    Rig::looking_at_place(place, Mode::Iso, 1.0).camera(&world, 0.0)
                } else {
                    Camera::perspective(world.city(), place.view, 1.0, 0.0)
                };
                let mut frame = Frame::from_world(&world, camera, 0.0);
                frame.environment.weather = WeatherConditions::settled(weather);
                renderer.draw(&mut scene, &frame, &target.as_render_target(), &|| true);
                let case = format!("{quality:?}, {weather:?} at {hour}");
                assert_light_is_valid(&renderer, &target, &case);
            }
        }
    }
}

/// `BLESS=1` replaces the stored pictures.
#[test]
fn stored_views_are_drawn_as_they_were() {
    let graphics = Graphics::off_screen().unwrap();
    let mut renderer = Renderer::new(&graphics.context, Quality::Medium).unwrap();
    for (name, time, weather) in [
        ("avenue", "11:00", "clear"),
        ("street", "21:30", "rain"),
        ("harbour", "17:30", "clear"),
        ("park", "13:00", "snow"),
    ] {
        let world = world_with(&[
            ("scale", "0.2"),
            ("time", time),
            ("weather", weather),
            ("cars", "0"),
            ("people", "0"),
        ]);
        let mut scene = Scene::new(&graphics.context, world.shared_city());
        let drawn = renderer
            .render_still(&mut scene, &frame_at(&world, name), SIZE)
            .unwrap();
        let thumbnail = image::imageops::thumbnail(&drawn, SIZE.x / 2, SIZE.y / 2);
        let path = format!("{}/tests/data/{name}.png", env!("CARGO_MANIFEST_DIR"));
        if std::env::var_os("BLESS").is_some() {
            thumbnail.save(&path).unwrap();
        }
        let changed = share_changed(&thumbnail, &image::open(&path).unwrap().into_rgb8());
        assert!(changed < 0.02, "{changed} of {name} has changed");
    }
}

#[test]
fn the_midnight_sun_is_day_and_the_polar_noon_is_night() {
    const SKY_ROW: u32 = 5;
    let graphics = Graphics::off_screen().unwrap();
    let mut renderer = Renderer::new(&graphics.context, Quality::Low).unwrap();
    let mut sky_brightness = |latitude: &str, date: &str, time: &str| {
        let world = world_with(&[
            ("scale", "0.05"),
            ("site.latitude_deg", latitude),
            ("date", date),
            ("time", time),
        ]);
        let mut scene = Scene::new(&graphics.context, world.shared_city());
        let picture = renderer
            .render_still(&mut scene, &frame_at(&world, "skyline"), SIZE)
            .unwrap();
        let row = (0..SIZE.x).map(|x| u32::from(picture.get_pixel(x, SKY_ROW)[GREEN]));
        row.sum::<u32>() / SIZE.x
    };
    assert!(sky_brightness("82", "2026-06-21", "00:00") > 120);
    assert!(sky_brightness("-90", "2026-12-21", "00:00") > 120);
    assert!(sky_brightness("82", "2026-12-21", "12:00") < 60);
    assert!(sky_brightness("-90", "2026-06-21", "12:00") < 60);
}

#[test]
fn distant_towers_stay_calm_as_the_camera_creeps() {
    const FOV_RAD: f32 = 0.5;
    const TENTH_OF_A_PIXEL_RAD: f32 = 0.05 / SIZE.y as f32;
    let graphics = Graphics::off_screen().unwrap();
    let world = world_at("15:00");
    let mut scene = Scene::new(&graphics.context, world.shared_city());
    let start = world.city().find_place("midtown").unwrap().view;
    let mut count_jumping_pixels = |quality: Quality| {
        let mut renderer = Renderer::new(&graphics.context, quality).unwrap();
        let canvas = Canvas::new(&graphics.context, SIZE);
        let [before, after] = [0.0, TENTH_OF_A_PIXEL_RAD].map(|turn_rad| {
            let pose = Pose {
                yaw: start.yaw + turn_rad,
                ..start
            };
            let camera = Camera::perspective(world.city(), pose, FOV_RAD, f32::INFINITY);
            let frame = Frame::from_world(&world, camera, 0.0);
            renderer.draw(&mut scene, &frame, &canvas.as_render_target(), &|| true);
            canvas.as_render_target().read_color::<[u8; 4]>()
        });
        let pixel_pairs = before.iter().zip(after);
        pixel_pairs
            .filter(|(a, b)| a[GREEN].abs_diff(b[GREEN]) > 40)
            .count()
    };
    let at_low = count_jumping_pixels(Quality::Low);
    let at_high = count_jumping_pixels(Quality::High);
    assert!(
        at_high * 1000 < SIZE.element_product() as usize && at_high * 4 < at_low,
        "{at_high} pixels jump at High, and {at_low} at Low"
    );
}
