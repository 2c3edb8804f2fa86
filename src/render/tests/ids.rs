//! The id buffer tells the truth.

use super::{SIZE, frame_at, world_at};
use crate::app::Graphics;
use crate::base::id::Thing;
use crate::camera::Camera;
use crate::render::{Frame, PictureRegion, Quality, Renderer, Scene};
use glam::{UVec2, Vec3};

/// How many of the checked pixels showed each kind of thing.
#[derive(Debug, Default)]
struct HitCounts {
    buildings: u32,
    merged_buildings: u32,
    people: u32,
    others: u32,
}

#[test]
fn the_id_buffer_names_what_stands_behind_each_pixel_near_and_far() {
    const PIXEL_STRIDE: usize = 7;
    /// About one pixel in this many is also read by itself.
    const LONE_READ_PERIOD: usize = 5003;
    let graphics = Graphics::off_screen().unwrap();
    let world = world_at("09:00");
    let mut scene = Scene::new(&graphics.context, world.shared_city());
    let mut renderer = Renderer::new(&graphics.context, Quality::Low).unwrap();
    let mut counts = HitCounts::default();
    let person = world.simulation().crowd.people()[0].position;
    let cameras = [
        Camera::iso(person, 0, 12.0),
        frame_at(&world, "avenue").camera,
        Camera::iso(world.city().midtown().position.extend(3.0), 1, 200.0),
        Camera::iso(Vec3::ZERO, 2, 2500.0),
    ];
    for frame in cameras.map(|camera| Frame::from_world(&world, camera, 0.0)) {
        renderer.render_still(&mut scene, &frame, SIZE).unwrap();
        let hits = renderer.read_hits(&scene, &frame, PictureRegion::whole(SIZE), SIZE);
        for (index, hit) in hits.iter().enumerate().step_by(PIXEL_STRIDE) {
            let (Some(subject), Some(point)) = (world.subject(hit.thing), hit.point) else {
                continue;
            };
            let min = subject.bounds_min;
            let max = subject.bounds_max;
            let miss_m = (point.clamp(min, max) - point).truncate().length();
            assert!(miss_m < 3.0, "{point} is not on {subject:?}");
            match hit.thing.decode() {
                Thing::Building(_) if hit.thing == hit.drawn_as => counts.buildings += 1,
                Thing::Building(_) => counts.merged_buildings += 1,
                Thing::Person => counts.people += 1,
                _ => counts.others += 1,
            }
            if index % LONE_READ_PERIOD < PIXEL_STRIDE {
                let pixel = UVec2::new(index as u32 % SIZE.x, index as u32 / SIZE.x).as_ivec2();
                let lone_hits = renderer.read_hits(
                    &scene,
                    &frame,
                    PictureRegion::pixel(SIZE, pixel),
                    UVec2::ONE,
                );
                assert_eq!(lone_hits[0].thing, hit.thing);
            }
        }
    }
    let all_counts = [
        counts.buildings,
        counts.merged_buildings,
        counts.people,
        counts.others,
    ];
    assert!(all_counts.iter().all(|&count| count > 3), "{counts:?}");
}
