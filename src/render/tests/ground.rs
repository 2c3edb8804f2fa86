//! Wherever a player can get to, the drawn ground is the ground that they stand on.

use super::{frame_from, world_with};
use crate::app::Graphics;
use crate::base::random::hashed_fraction;
use crate::city::Pose;
use crate::mesh::Class;
use crate::render::{Canvas, Frame, Hit, PictureRegion, Quality, Renderer, Scene};
use crate::world::World;
use glam::{UVec2, Vec2, Vec3};
use std::f32::consts::{FRAC_PI_2, TAU};

const PICTURE: UVec2 = UVec2::new(96, 64);
const EYE_HEIGHT_M: f32 = 1.7;

/// How much time a frame has for building detail.
#[derive(Clone, Copy, PartialEq)]
enum DetailTime {
    None,
    Ample,
}

/// Draws a run of frames, and reads the ground's height from them.
struct GroundProbe {
    renderer: Renderer,
    scene: Scene,
    canvas: Canvas,
}

impl GroundProbe {
    fn new(graphics: &Graphics, world: &World) -> Self {
        Self {
            renderer: Renderer::new(&graphics.context, Quality::Low).unwrap(),
            scene: Scene::new(&graphics.context, world.shared_city()),
            canvas: Canvas::new(&graphics.context, PICTURE),
        }
    }

    /// Draws the next frame, with nobody in it, and returns what each pixel shows.
    fn draw_hits(&mut self, world: &World, pose: Pose, time: DetailTime) -> Vec<Hit> {
        let frame = Frame {
            live_world: None,
            ..frame_from(world, pose)
        };
        let has_time = || time == DetailTime::Ample;
        self.renderer.draw(
            &mut self.scene,
            &frame,
            &self.canvas.as_render_target(),
            &has_time,
        );
        self.renderer
            .read_hits(&self.scene, &frame, PictureRegion::whole(PICTURE), PICTURE)
    }

    /// Looks straight down, and returns the height of what is drawn under a pair of feet.
    fn height_under(&mut self, world: &World, feet: Vec3, time: DetailTime) -> f32 {
        let pose = Pose {
            position: feet + Vec3::Z * EYE_HEIGHT_M,
            yaw: 0.0,
            pitch: -FRAC_PI_2,
        };
        let middle = PICTURE.y / 2 * PICTURE.x + PICTURE.x / 2;
        let hit = self.draw_hits(world, pose, time)[middle as usize];
        hit.point.map_or(f32::NAN, |point| point.z)
    }
}

/// Makes a small world with no cars and no people, and with these further settings.
fn empty_world(settings: &[(&str, &str)]) -> World {
    let empty = [("scale", "0.05"), ("cars", "0"), ("people", "0")];
    world_with(&[&empty, settings].concat())
}

#[test]
fn a_rider_stays_on_the_drawn_ground_all_the_way_into_the_hills() {
    const STOP_EVERY_TICKS: u64 = 250;
    let graphics = Graphics::off_screen().unwrap();
    let mut world = empty_world(&[]);
    world
        .schedule("0 enter bike 3300,-2400\n1 steer 1,0,0,120")
        .unwrap();
    let mut ground_probe = GroundProbe::new(&graphics, &world);
    let mut highest_m: f32 = 0.0;
    for _ in 0..20 {
        world.run_ticks(STOP_EVERY_TICKS);
        let feet = world.current_avatar().unwrap().position;
        let drawn_m = ground_probe.height_under(&world, feet, DetailTime::Ample);
        assert!(
            (drawn_m - feet.z.max(0.0)).abs() < 0.1,
            "the rider is at {feet}, and the ground at {drawn_m}"
        );
        highest_m = highest_m.max(feet.z);
    }
    assert!(highest_m > 20.0, "{highest_m}");
}

#[test]
fn near_and_far_the_country_is_drawn_where_it_is_and_has_no_cracks() {
    /// There are colliders out to this distance.
    const REACH_M: f32 = 20_000.0;
    let graphics = Graphics::off_screen().unwrap();
    let mut checked_pixels = 0;
    for (seed, hills) in [("1", "1"), ("2", "2"), ("3", "0.3")] {
        let world = empty_world(&[("seed", seed), ("land.hills", hills)]);
        let city = world.city();
        let mut ground_probe = GroundProbe::new(&graphics, &world);
        let is_country = |spot: Vec2| city.terrain.built_bounds.distance_outside(spot) > 600.0;
        let spots = (0..).map(|index| {
            let share = hashed_fraction(index, 0);
            Vec2::from_angle(TAU * hashed_fraction(index, 1)) * REACH_M * share * share
        });
        for (spot, turn) in spots.filter(|&spot| is_country(spot)).take(10).zip(0_u8..) {
            let feet = spot.extend(city.ground_height_m(spot));
            // Even the first frame after a leap, with no time for detail, must not bury anyone.
            let hurried_m = ground_probe.height_under(&world, feet, DetailTime::None);
            assert!(
                (hurried_m - feet.z).abs() < 0.3,
                "seed {seed}: {hurried_m} is drawn at {feet}"
            );

            let eye_height_m = if turn % 2 == 0 { EYE_HEIGHT_M } else { 30.0 };
            let eye = feet + Vec3::Z * eye_height_m;
            let pose = Pose {
                position: eye,
                yaw: turn.into(),
                pitch: -0.3,
            };
            let hits = ground_probe.draw_hits(&world, pose, DetailTime::Ample);
            // Through a crack, the sea would show under the hills.
            let country_points = hits
                .iter()
                .filter(|hit| matches!(hit.class, Class::Terrain | Class::Ground))
                .filter_map(|hit| hit.point)
                .filter(|point| is_country(point.truncate()));
            for point in country_points {
                let error_m = (point.z - city.ground_height_m(point.truncate())).abs();
                assert!(
                    error_m < 0.05 + 0.02 * eye.distance(point),
                    "seed {seed}: {point} is drawn from {eye}"
                );
                checked_pixels += 1;
            }
        }
    }
    assert!(
        checked_pixels > 15 * PICTURE.element_product(),
        "{checked_pixels}"
    );
}

#[test]
fn the_lawns_of_a_park_are_drawn_where_they_are_walked_on() {
    let graphics = Graphics::off_screen().unwrap();
    let world = empty_world(&[("scale", "0.25"), ("land.hills", "2"), ("land.trees", "0")]);
    let mut ground_probe = GroundProbe::new(&graphics, &world);
    let park = &world.city().parks[0];
    let spots = (0..).map(|index| {
        let share = Vec2::new(hashed_fraction(index, 0), hashed_fraction(index, 1));
        park.bounds.min + park.bounds.size() * share
    });
    let dry_spots = spots.filter(|&spot| park.relative_lake_distance(spot) > 1.3);
    for spot in dry_spots.take(20) {
        let feet = spot.extend(world.city().ground_height_m(spot));
        let drawn_m = ground_probe.height_under(&world, feet, DetailTime::Ample);
        // The lawn lies 7 cm low, so that its paths are clear of it.
        assert!(
            (drawn_m - feet.z).abs() < 0.15,
            "{drawn_m} is drawn at {feet}"
        );
    }
}
