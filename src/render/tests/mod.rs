//! Drawn with whatever OpenGL is installed; Mesa's software renderer will do.

mod drivers;
mod ground;
pub mod mock_driver;

use super::capture::tiling;
use super::shading::atmosphere;
use super::*;
use crate::app::Graphics;
use crate::camera::{Mode, Rig};
use crate::city::{Pose, VIEWPOINTS};
use crate::fixtures::recipe;
use crate::mesh::Detail;
use crate::recipe::Weather;
use crate::sim::environment::weather::Conditions;
use crate::world::Command;
use glam::Vec3;
use image::RgbImage;
use three_d::context::{self as gl, HasContext};

const SIZE: UVec2 = UVec2::new(400, 240);

fn world_at(time: &str) -> World {
    World::new(&recipe(&[("scale", "0.1"), ("time", time)])).unwrap()
}

fn avenue(world: &World) -> Frame<'_> {
    let pose = world.city().place("avenue").unwrap().view;
    Frame::of(
        world,
        Camera::perspective(world.city(), pose, 1.0, 0.0),
        0.0,
    )
}

/// The share of pixels that differ visibly.
fn difference(a: &RgbImage, b: &RgbImage) -> f32 {
    let differs = |(a, b): &(&image::Rgb<u8>, &image::Rgb<u8>)| {
        (0..3).any(|channel| a[channel].abs_diff(b[channel]) > 12)
    };
    a.pixels().zip(b.pixels()).filter(differs).count() as f32 / a.pixels().len() as f32
}

#[test]
fn every_quality_shows_shade_by_day_and_lights_by_night() {
    let graphics = Graphics::off_screen().unwrap();
    let day = world_at("13:00");
    let night = world_at("22:00");
    let mut scene = Scene::new(&graphics.context, day.shared_city());
    for quality in Quality::ALL {
        let mut renderer = Renderer::new(&graphics.context, quality).unwrap();
        let [day, night] = [&day, &night].map(|world| {
            let mut levels: Vec<u8> = renderer
                .still(&mut scene, &avenue(world), SIZE)
                .unwrap()
                .pixels()
                .map(|p| p[1])
                .collect();
            levels.sort_unstable();
            [0.05, 0.5, 0.99].map(|share| levels[(levels.len() as f32 * share) as usize])
        });
        assert!(
            day[0] > 12 && (60..190).contains(&day[1]) && day[2] > 170,
            "{quality:?} by day: {day:?}"
        );
        assert!(
            night[1] > 8 && night[1] < day[1] && night[2] > 130,
            "{quality:?} by night: {night:?}"
        );
    }
}

#[test]
fn a_still_is_the_same_after_other_views_and_in_tiles() {
    let graphics = Graphics::off_screen().unwrap();
    let world = world_at("09:00");
    let mut renderer = Renderer::new(&graphics.context, Quality::Medium).unwrap();
    let mut scene = Scene::new(&graphics.context, world.shared_city());
    let first = renderer.still(&mut scene, &avenue(&world), SIZE).unwrap();
    let iso = Rig::at(&world.city().place("midtown").unwrap(), Mode::Iso, 1.0).camera(&world, 0.0);
    assert!(
        difference(
            &first,
            &renderer
                .still(&mut scene, &Frame::of(&world, iso, 0.0), SIZE)
                .unwrap()
        ) > 0.5
    );
    assert!(first == renderer.still(&mut scene, &avenue(&world), SIZE).unwrap());
    let small_tiles = tiling::TileLimit {
        side: 384,
        pixels: u32::MAX,
    };
    let seams = difference(
        &first,
        &renderer
            .tiled(&mut scene, &avenue(&world), SIZE, small_tiles)
            .unwrap(),
    );
    assert!(seams < 0.005, "{seams}");
}

/// The id and depth of each pixel, and how many triangles were sent for them.
fn ids(
    renderer: &mut Renderer,
    scene: &mut Scene,
    frame: &Frame,
    has_horizon: bool,
) -> (Vec<[f32; 4]>, u64) {
    let mut view = frame.view(SIZE, Mat4::IDENTITY);
    let lod_metric = renderer.lod_metric(&frame.camera, SIZE * 3);
    scene.stream(&renderer.context, &view, lod_metric, &|| true);
    view.samples = has_horizon.then_some(SIZE.as_vec2());
    let patches = if has_horizon {
        scene.survey(&mut view, 0.0)
    } else {
        scene.patches(&view, 0.0)
    };
    renderer.cast.gather(scene, None, &view, lod_metric, 0.0);
    let offscreen =
        frame_buffers::OffscreenTarget::new::<[f32; 4]>(&renderer.context, SIZE, Sampling::Exact);
    let mut draw_stats = DrawStats::default();
    let purpose = PassKind::Ids(frame.camera.pose.forward());
    let viewport = gpu::viewport(SIZE);
    let ambience = &frame.ambience;
    let view = &view;
    let mut pass = Pass {
        renderer,
        scene,
        ambience,
        view,
        lod_metric,
        viewport,
        purpose,
        draw_stats: &mut draw_stats,
    };
    offscreen.expose(|| pass.opaque(&patches));
    let pixels = offscreen.color.as_color_target(None).read();
    (pixels, draw_stats.triangles)
}

#[test]
fn culling_spares_most_triangles_and_changes_at_most_a_few_pixels() {
    let graphics = Graphics::off_screen().unwrap();
    let mut renderer = Renderer::new(&graphics.context, Quality::Low).unwrap();
    let mut all = 0;
    let mut sent = 0;
    for seed in ["1", "2", "3"] {
        let world = World::new(&recipe(&[
            ("seed", seed),
            ("scale", "0.2"),
            ("cars", "0"),
            ("people", "0"),
        ]))
        .unwrap();
        let [mut whole, mut sifted] = [Drawn::Whole, Drawn::Sifted]
            .map(|drawn| Scene::drawn(&graphics.context, world.shared_city(), drawn));
        for (name, turn) in VIEWPOINTS.into_iter().zip(0..) {
            let own = world.city().place(name).unwrap().view;
            // From the height of roofs, and now and then from inside a building.
            let raised = own.position + Vec3::new(15.0, 15.0, 6.0 * turn as f32);
            for pose in [
                own,
                Pose {
                    position: raised,
                    yaw: turn as f32,
                    pitch: 0.9 - 0.2 * turn as f32,
                },
            ] {
                let frame = Frame::of(
                    &world,
                    Camera::perspective(world.city(), pose, 1.0, 0.0),
                    0.0,
                );
                let (expected, count) = ids(&mut renderer, &mut whole, &frame, false);
                let (culled, culled_count) = ids(&mut renderer, &mut sifted, &frame, true);
                // A slit that falls between the horizon's rays may still hold a pixel's centre.
                for culled in [culled, ids(&mut renderer, &mut whole, &frame, true).0] {
                    let changed = expected.iter().zip(&culled).filter(|(a, b)| a != b).count();
                    assert!(
                        changed <= 20,
                        "seed {seed}, {name}, {pose:?}: {changed} pixels"
                    );
                }
                all += count;
                sent += culled_count;
            }
        }
    }
    assert!(sent < all / 3, "{sent} of {all}");
}

#[test]
fn the_sky_is_blue_at_noon_and_the_setting_sun_is_red() {
    let zenith = atmosphere::radiance(Vec3::Z, Vec3::new(0.6, 0.0, 0.8));
    assert!(zenith.z > zenith.y && zenith.y > zenith.x, "{zenith}");
    let sunset = atmosphere::sunlight(0.02);
    assert!(sunset.x > 2.0 * sunset.y && sunset.y > sunset.z, "{sunset}");
}

#[test]
fn no_nan_reaches_the_linear_picture_over_a_day_in_any_weather() {
    let graphics = Graphics::off_screen().unwrap();
    let mut world = world_at("00:00");
    let mut scene = Scene::new(&graphics.context, world.shared_city());
    let places = ["avenue", "harbour", "park", "street", "overview"]
        .map(|name| world.city().place(name).unwrap());
    let offscreen = frame_buffers::OffscreenTarget::new::<[f32; 4]>(
        &graphics.context,
        UVec2::new(161, 91),
        Sampling::Exact,
    );
    for quality in [Quality::Low, Quality::Medium] {
        let mut renderer = Renderer::new(&graphics.context, quality).unwrap();
        for (weather, index) in Weather::ALL.into_iter().zip(0..) {
            for (hour, turn) in [0.0, 4.9, 5.2, 9.0, 12.0, 18.8, 19.0, 21.0]
                .into_iter()
                .zip(index..)
            {
                world.apply(Command::SetTime {
                    second: (hour * 3600.0) as u32,
                });
                let camera = Rig::at(
                    &places[turn % 5],
                    if turn % 4 == 3 {
                        Mode::Iso
                    } else {
                        Mode::Orbit
                    },
                    1.0,
                )
                .camera(&world, 0.0);
                let camera = if turn % 4 == 3 {
                    camera
                } else {
                    Camera::perspective(world.city(), places[turn % 5].view, 1.0, 0.0)
                };
                let mut frame = Frame::of(&world, camera, 0.0);
                frame.ambience.conditions = Conditions::settled(weather);
                renderer.draw(&mut scene, &frame, &offscreen.target(), &|| true);
                // Low has no film. It writes the root of its light, in which negative light is a NaN too.
                let (drawn, least) = renderer
                    .frame_buffers
                    .as_ref()
                    .map_or((&offscreen, f32::MIN), |frame_buffers| {
                        (&frame_buffers.scene, 0.0)
                    });
                let light: Vec<[f32; 4]> = drawn.color.as_color_target(None).read();
                let faults: Vec<&[f32; 4]> = light
                    .iter()
                    .filter(|pixel| {
                        !pixel
                            .iter()
                            .all(|value| value.is_finite() && *value >= least)
                    })
                    .collect();
                assert!(
                    faults.is_empty(),
                    "{quality:?}, {weather:?} at {hour}: {faults:?}"
                );
                assert!(light.iter().any(|pixel| pixel[1] > 0.01));
            }
        }
    }
}

/// `BLESS=1` replaces them.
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
        let world = World::new(&recipe(&[
            ("scale", "0.2"),
            ("time", time),
            ("weather", weather),
            ("cars", "0"),
            ("people", "0"),
        ]))
        .unwrap();
        let camera = Camera::perspective(
            world.city(),
            world.city().place(name).unwrap().view,
            1.0,
            0.0,
        );
        let drawn = renderer
            .still(
                &mut Scene::new(&graphics.context, world.shared_city()),
                &Frame::of(&world, camera, 0.0),
                SIZE,
            )
            .unwrap();
        let small = image::imageops::thumbnail(&drawn, SIZE.x / 2, SIZE.y / 2);
        let path = format!("{}/tests/data/{name}.png", env!("CARGO_MANIFEST_DIR"));
        if std::env::var_os("BLESS").is_some() {
            small.save(&path).unwrap();
        }
        let changed = difference(&small, &image::open(&path).unwrap().into_rgb8());
        assert!(changed < 0.02, "{changed} of {name} has changed");
    }
}

#[test]
fn the_midnight_sun_is_day_and_the_polar_noon_is_night() {
    let graphics = Graphics::off_screen().unwrap();
    let mut renderer = Renderer::new(&graphics.context, Quality::Low).unwrap();
    let mut sky = |latitude: &str, date: &str, time: &str| {
        let world = World::new(&recipe(&[
            ("scale", "0.05"),
            ("site.latitude_deg", latitude),
            ("date", date),
            ("time", time),
        ]))
        .unwrap();
        let camera = Camera::perspective(
            world.city(),
            world.city().place("skyline").unwrap().view,
            1.0,
            0.0,
        );
        let picture = renderer
            .still(
                &mut Scene::new(&graphics.context, world.shared_city()),
                &Frame::of(&world, camera, 0.0),
                SIZE,
            )
            .unwrap();
        (0..SIZE.x)
            .map(|x| u32::from(picture.get_pixel(x, 5)[1]))
            .sum::<u32>()
            / SIZE.x
    };
    assert!(sky("82", "2026-06-21", "00:00") > 120 && sky("-90", "2026-12-21", "00:00") > 120);
    assert!(sky("82", "2026-12-21", "12:00") < 60 && sky("-90", "2026-06-21", "12:00") < 60);
}

#[test]
fn distant_towers_stay_calm_as_the_camera_creeps() {
    let graphics = Graphics::off_screen().unwrap();
    let world = world_at("15:00");
    let mut scene = Scene::new(&graphics.context, world.shared_city());
    let mut flicker = |quality: Quality| {
        let mut renderer = Renderer::new(&graphics.context, quality).unwrap();
        let canvas = Canvas::new(&graphics.context, SIZE);
        // A tenth of a pixel apart.
        let [before, after] = [0.0, 0.05 / SIZE.y as f32].map(|turn| {
            let pose = world.city().place("midtown").unwrap().view;
            let camera = Camera::perspective(
                world.city(),
                Pose {
                    yaw: pose.yaw + turn,
                    ..pose
                },
                0.5,
                f32::INFINITY,
            );
            renderer.draw(
                &mut scene,
                &Frame::of(&world, camera, 0.0),
                &canvas.target(),
                &|| true,
            );
            canvas.target().read_color::<[u8; 4]>()
        });
        before
            .iter()
            .zip(after)
            .filter(|(a, b)| a[1].abs_diff(b[1]) > 40)
            .count()
    };
    let rough = flicker(Quality::Low);
    let calm = flicker(Quality::High);
    assert!(
        calm * 1000 < SIZE.element_product() as usize && calm * 4 < rough,
        "{calm} pixels jump at High, and {rough} at Low"
    );
}

#[test]
fn detail_comes_within_its_budget_and_does_not_flap_at_its_edge() {
    let graphics = Graphics::off_screen().unwrap();
    let world = world_at("09:00");
    let mut scene = Scene::new(&graphics.context, world.shared_city());
    let frame = avenue(&world);
    let mut stream = |back_m: f32, has_time: bool| {
        let lod_metric = LodMetric {
            eye: frame.camera.pose.position - Vec3::Y * back_m,
            pixel: glam::Vec2::Y * 0.003,
        };
        scene.stream(
            &graphics.context,
            &frame.view(SIZE, Mat4::IDENTITY),
            lod_metric,
            &|| has_time,
        );
        scene.details()
    };
    assert!((1..=4).contains(&stream(0.0, false).len()));
    let all = stream(0.0, true);
    assert!(
        Detail::ALL[1..]
            .iter()
            .all(|&detail| all.iter().any(|key| key.detail == detail))
    );
    let swayed = stream(15.0, true);
    assert!(all.iter().all(|key| swayed.contains(key)) && stream(0.0, true) == swayed);
    assert!(
        stream(9000.0, true)
            .iter()
            .all(|key| key.detail == Detail::Outline)
    );
}

#[test]
fn the_id_buffer_names_what_stands_behind_each_pixel_near_and_far() {
    use crate::base::id::Thing;
    let graphics = Graphics::off_screen().unwrap();
    let world = world_at("09:00");
    let mut scene = Scene::new(&graphics.context, world.shared_city());
    let city = world.city();
    let mut renderer = Renderer::new(&graphics.context, Quality::Low).unwrap();
    let mut seen = [0; 4];
    let cameras = [
        avenue(&world).camera,
        Camera::iso(city.centres[0].position.extend(3.0), 1, 200.0),
        Camera::iso(Vec3::ZERO, 2, 2500.0),
    ];
    for frame in cameras.map(|camera| Frame::of(&world, camera, 0.0)) {
        renderer.still(&mut scene, &frame, SIZE).unwrap();
        let hits = renderer.identify(&scene, &frame, SIZE, (glam::IVec2::ZERO, SIZE), SIZE);
        for (index, hit) in hits.iter().enumerate().step_by(7) {
            let (Some(subject), Some(point)) = (world.subject(hit.thing), hit.point) else {
                continue;
            };
            let nearest = point.clamp(subject.bounds[0], subject.bounds[1]);
            assert!(
                (nearest - point).truncate().length() < 3.0,
                "{point} is not on {subject:?}"
            );
            seen[match hit.thing.thing() {
                Thing::Building(_) => usize::from(hit.thing != hit.drawn_as),
                Thing::Person => 2,
                _ => 3,
            }] += 1;
            if index % 5003 < 7 {
                let pixel = UVec2::new(index as u32 % SIZE.x, index as u32 / SIZE.x).as_ivec2();
                assert_eq!(
                    renderer.identify(&scene, &frame, SIZE, (pixel, UVec2::ONE), UVec2::ONE)[0]
                        .thing,
                    hit.thing
                );
            }
        }
    }
    assert!(seen.iter().all(|&count| count > 3), "{seen:?}");
}

/// The buffers, textures, programs, vertex arrays and frame buffers that exist, found by asking after every name so far.
fn live_objects(context: &Context) -> [usize; 5] {
    let names = || (1..200_000).filter_map(std::num::NonZeroU32::new);
    // SAFETY: the context is current, these only ask, and binding a name that is free only raises an error.
    unsafe {
        let is_array = |&name: &_| {
            context.bind_vertex_array(Some(gl::NativeVertexArray(name)));
            context.get_error() == gl::NO_ERROR
        };
        [
            names()
                .filter(|&name| context.is_buffer(gl::NativeBuffer(name)))
                .count(),
            names()
                .filter(|&name| context.is_texture(gl::NativeTexture(name)))
                .count(),
            names()
                .filter(|&name| context.is_program(gl::NativeProgram(name)))
                .count(),
            names().filter(is_array).count(),
            names()
                .filter(|&name| context.is_framebuffer(gl::NativeFramebuffer(name)))
                .count(),
        ]
    }
}

#[test]
fn flights_over_one_new_city_after_another_leave_no_gl_object_behind() {
    let graphics = Graphics::off_screen().unwrap();
    let context = &graphics.context;
    let size = UVec2::new(96, 64);
    let mut renderer = Renderer::new(context, Quality::Low).unwrap();
    let canvas = Canvas::new(context, size);
    let counts = ["1", "2", "3"].map(|seed| {
        let world = World::new(&recipe(&[
            ("seed", seed),
            ("scale", "0.05"),
            ("time", "13:00"),
        ]))
        .unwrap();
        let mut scene = Scene::new(context, world.shared_city());
        let tour = world.city().tour();
        renderer.change_scene();
        for share in 0..12 {
            let eye = tour.at(tour.length() * share as f32 / 12.0) * Vec3::new(0.3, 0.3, 0.2);
            let frame = Frame::of(
                &world,
                Camera::perspective(world.city(), Pose::looking_at(eye, Vec3::ZERO), 0.3, 0.0),
                0.0,
            );
            renderer.draw(&mut scene, &frame, &canvas.target(), &|| true);
            renderer.identify(&scene, &frame, size, (glam::IVec2::ZERO, size), UVec2::ONE);
        }
        let in_flight = live_objects(context);
        drop(scene);
        (in_flight, live_objects(context))
    });
    assert!(
        counts
            .iter()
            .all(|(in_flight, after)| in_flight[0] > after[0] && *after == counts[0].1),
        "{counts:?}"
    );
}
