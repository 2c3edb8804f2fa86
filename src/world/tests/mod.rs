//! Equal recipes and commands give equal worlds, and the player's body obeys the city.

mod any_street;
mod builder;
mod civic;
mod edits;
mod indoors;
mod interventions;
mod passengers;
mod pins;
mod rides;
mod scripts;

use super::*;
use crate::base::math::wrap_angle;
use crate::camera::{Mode, Rig};
use crate::city::{EYE_HEIGHT_M, PlaceKind, SIDEWALK_LEVEL_M, STREET_LEVEL_M};
use crate::fixtures::{recipe, small_recipe};
use crate::player::Travel;
use glam::{Vec2, Vec3};

const AHEAD: Controls = Controls {
    forward: 127,
    right: 0,
    up: 0,
    hurry: false,
    yaw: 0,
};
const CLIMB: Controls = Controls {
    forward: 0,
    up: 127,
    ..AHEAD
};
/// In a car, the control for climbing is the handbrake.
const HANDBRAKE: Controls = CLIMB;
const DESCEND: Controls = Controls { up: -127, ..CLIMB };
const HURRY_AHEAD: Controls = Controls {
    hurry: true,
    ..AHEAD
};

/// Returns a world with the player on the avenue, and the yaw that they face.
fn world_with_player(recipe: &Recipe, travel: Travel) -> (World, f32) {
    let mut world = World::new(recipe).unwrap();
    let near = world.city().find_place("avenue").unwrap().view;
    world.apply(Command::Enter { travel, near });
    let yaw = world.current_avatar().unwrap().yaw();
    (world, yaw)
}

/// Holds the controls for some seconds, looking towards `yaw`. Returns the player afterwards.
fn steer(world: &mut World, controls: Controls, yaw: f32, seconds: u64) -> Avatar {
    world.apply(Command::Steer(Controls {
        yaw: Controls::quantise_yaw(yaw),
        ..controls
    }));
    world.run_ticks(10 * seconds);
    world.current_avatar().unwrap()
}

/// Whether a walker is on the threshold of a door, through which they may go in.
fn is_in_doorway(city: &City, foot: Vec3) -> bool {
    let visited = crate::interior::NearbyInteriors::default().visited_at(city, foot);
    let mut doors = visited.iter().flat_map(|interior| &interior.doors);
    doors.any(|door| door.threshold.distance(foot) < door.width_m / 2.0 + 0.3)
}

/// Returns a very small city, with a little traffic and a few people.
fn tiny_town() -> World {
    let settings = [
        ("seed", "marlow"),
        ("scale", "0.06"),
        ("cars", "20"),
        ("people", "50"),
    ];
    World::new(&recipe(&settings)).unwrap()
}

fn empty_streets(seed: u32) -> Recipe {
    recipe(&[
        ("seed", &seed.to_string()),
        ("scale", "0.25"),
        ("cars", "0"),
        ("people", "0"),
    ])
}

#[test]
fn frame_rate_and_camera_change_nothing() {
    let tick_and_digests = |frames_per_second: u32, mode: Mode| {
        let (mut world, yaw) = world_with_player(&small_recipe("pace"), Travel::Drive);
        world.apply(Command::Steer(Controls {
            yaw: Controls::quantise_yaw(yaw),
            ..AHEAD
        }));
        let mut pacer = Pacer::default();
        let mut rig = Rig::looking_at_place(&world.city().places[0], mode, 1.0);
        // Powers of two, so that the frames add up to exactly the same time.
        for _ in 0..8 * frames_per_second {
            pacer.run_frame(&mut world, 1.0 / f64::from(frames_per_second), &|| true);
            rig.turn_view(Vec2::new(0.1, 0.0));
            assert!(
                rig.camera(&world, pacer.step_lag())
                    .pose
                    .position
                    .is_finite()
            );
        }
        (world.tick(), world.subsystem_digests())
    };
    let slow = tick_and_digests(4, Mode::Drive);
    assert_eq!(slow.0, 80);
    assert_eq!(slow, tick_and_digests(32, Mode::Iso));
    assert_eq!(slow, tick_and_digests(256, Mode::Orbit));
}

#[test]
fn a_command_changes_the_digest() {
    let digest = |right: i8| {
        let (mut world, yaw) = world_with_player(&empty_streets(0), Travel::Walk);
        steer(&mut world, Controls { right, ..AHEAD }, yaw, 1);
        world.digest()
    };
    assert_ne!(digest(0), digest(1));
}

#[test]
fn a_walker_keeps_the_recipes_pace_mounts_the_kerb_and_is_stopped_by_a_wall() {
    let mut stopped_count = 0;
    // Many a walk towards a building's middle ends at its door, and shows nothing of its walls.
    'seeds: for seed in 0..24 {
        let (mut world, yaw) = world_with_player(&empty_streets(seed), Travel::Walk);
        let walking = steer(&mut world, AHEAD, yaw, 3);
        assert!(
            (walking.velocity.length() - 5.0 / 3.6).abs() < 0.02,
            "{walking:?}"
        );
        let building = world
            .city()
            .buildings_near(walking.position.truncate(), 60.0)
            .max_by_key(|building| building.floor_count())
            .unwrap();
        let target = building.lot.centroid();
        for _ in 0..400 {
            let here = world.current_avatar().unwrap().position;
            world.apply(Command::Steer(Controls {
                yaw: Controls::quantise_yaw((target - here.truncate()).to_angle()),
                ..HURRY_AHEAD
            }));
            world.run_ticks(1);
            let avatar = world.current_avatar().unwrap();
            if is_in_doorway(world.city(), avatar.position) {
                continue 'seeds;
            }
            assert!(
                !world
                    .city()
                    .is_inside_building(avatar.position + Vec3::Z, 0.2),
                "seed {seed}: {avatar:?}"
            );
        }
        let stopped = world.current_avatar().unwrap();
        assert!(
            world
                .city()
                .is_inside_building(stopped.position + Vec3::Z, 0.6),
            "seed {seed}: {stopped:?}"
        );
        assert!(
            (stopped.position.z - SIDEWALK_LEVEL_M).abs() < 0.06,
            "seed {seed}: {stopped:?}"
        );
        stopped_count += 1;
        if stopped_count == 4 {
            return;
        }
    }
    panic!("only {stopped_count} met a wall");
}

#[test]
fn a_car_speeds_up_steers_right_and_brakes() {
    let (mut world, yaw) = world_with_player(&empty_streets(0), Travel::Drive);
    let idle = steer(&mut world, Controls::default(), yaw, 2);
    assert!(
        idle.velocity.truncate().length() < 0.01 && (idle.position.z - STREET_LEVEL_M).abs() < 0.02,
        "{idle:?}"
    );
    let fast = steer(&mut world, AHEAD, yaw, 4);
    assert!(
        fast.velocity.dot(Vec2::from_angle(yaw).extend(0.0)) > 11.0,
        "{fast:?}"
    );
    assert!((fast.position.z - STREET_LEVEL_M).abs() < 0.05, "{fast:?}");
    let stopped = steer(&mut world, HANDBRAKE, yaw, 3);
    assert!(stopped.velocity.length() < 0.2, "{stopped:?}");
    let full_right = Controls {
        right: 127,
        ..AHEAD
    };
    let turned = steer(&mut world, full_right, yaw, 1);
    assert!(wrap_angle(turned.yaw() - yaw) < -0.1, "{turned:?}");
}

#[test]
fn a_helicopter_hovers_climbs_and_lands() {
    let (mut world, yaw) = world_with_player(&empty_streets(0), Travel::Fly);
    let start = world.current_avatar().unwrap().position;
    let hovering = steer(&mut world, Controls::default(), yaw, 3);
    assert!(hovering.position.distance(start) < 0.01);
    let climbed = steer(&mut world, CLIMB, yaw, 3);
    assert!(climbed.position.z > start.z + 30.0);
    let landed = steer(&mut world, DESCEND, yaw, 20);
    assert!(
        landed.velocity.length() < 0.5 && landed.position.z > STREET_LEVEL_M - 0.1,
        "{landed:?}"
    );
}

#[test]
fn a_long_stall_slows_the_world_instead_of_flinging_it() {
    let mut world = World::new(&empty_streets(0)).unwrap();
    Pacer::default().run_frame(&mut world, 600.0, &|| true);
    assert_eq!(world.tick(), 5);
}

#[test]
fn a_walker_stands_firm_wherever_a_name_puts_them() {
    let mut world = World::new(&empty_streets(2)).unwrap();
    let city = world.shared_city().clone();
    for place in city.places.iter() {
        if place.is_aerial || place.kind == PlaceKind::Street {
            continue;
        }
        world.apply(Command::PlaceExactly {
            travel: Travel::Walk,
            eye: place.view,
            heading: place.view.yaw,
        });
        let avatar = steer(&mut world, Controls::default(), 0.0, 1);
        let foot = place.view.position - Vec3::Z * EYE_HEIGHT_M;
        assert!(
            avatar.position.distance(foot) < 2.5,
            "{}: {avatar:?}",
            place.name
        );
    }
}

#[test]
fn a_world_that_cannot_keep_up_takes_one_tick_a_frame_and_says_so() {
    let mut world = World::new(&empty_streets(0)).unwrap();
    let mut pacer = Pacer::default();
    pacer.set_speed(16.0);
    for _ in 0..100 {
        pacer.run_frame(&mut world, 0.05, &|| false);
    }
    assert!(
        world.tick() == 100
            && pacer
                .achieved_speed_if_behind()
                .is_some_and(|pace| pace < 5.0),
        "{:?}",
        pacer.achieved_speed_if_behind()
    );
    for _ in 0..200 {
        pacer.run_frame(&mut world, 0.05, &|| true);
    }
    assert_eq!(pacer.achieved_speed_if_behind(), None);
}

#[test]
fn a_barrier_stops_a_walker() {
    let (mut world, _) = world_with_player(&empty_streets(1), Travel::Walk);
    world.schedule("0 close street").unwrap();
    world.run_ticks(20);
    let barriers = world.simulation.closures.barriers(&world.city, |_| true);
    let (foot, facing) = (barriers[0].foot, barriers[0].facing);
    let eye = foot + (facing * 2.0).extend(EYE_HEIGHT_M);
    let yaw = (-facing).to_angle();
    let before_barrier = |avatar: &Avatar| (avatar.position - foot).truncate().dot(facing);
    world.apply(Command::Enter {
        travel: Travel::Walk,
        near: crate::city::Pose::looking_at(eye, foot + Vec3::Z * EYE_HEIGHT_M),
    });
    // They are put on the sidewalk, and first walk out to the middle of the lane.
    for _ in 0..60 {
        let here = world.current_avatar().unwrap().position;
        let towards_start = (eye - here).truncate();
        if towards_start.length() > 0.8 {
            steer(&mut world, AHEAD, towards_start.to_angle(), 1);
        }
    }
    let stopped = steer(&mut world, AHEAD, yaw, 5);
    assert!(
        (0.2..0.8).contains(&before_barrier(&stopped)),
        "{stopped:?}"
    );
}
