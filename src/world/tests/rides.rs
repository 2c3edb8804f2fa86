//! Long rides neither stick, nor fall through, nor leave the world.

use super::*;
use crate::base::job::Job;
use crate::checks::rides;
use crate::city::{PlaceKind, Pose};

#[test]
fn on_five_seeds_a_bridge_is_walked_driven_and_cycled_and_the_tour_is_flown() {
    for seed in 0..5 {
        let mut world = World::new(&empty_streets(seed)).unwrap();
        let city = world.shared_city().clone();
        let road = &city.streets.roads[city.bridges[seed as usize % city.bridges.len()].road];
        for travel in [Travel::Walk, Travel::Drive, Travel::Cycle] {
            let left_m = if travel == Travel::Walk {
                -road.class.walking_line_m()
            } else {
                -4.8
            };
            let eye = Pose {
                position: road.point(10.0, left_m).extend(5.0),
                yaw: 0.0,
                pitch: 0.0,
            };
            world.apply(if travel == Travel::Cycle {
                Command::Put {
                    travel,
                    eye,
                    heading: 0.0,
                }
            } else {
                Command::Enter { travel, near: eye }
            });
            let is_across = (0..400).any(|second| {
                let avatar = steer(
                    &mut world,
                    Controls {
                        hurry: travel != Travel::Drive,
                        ..AHEAD
                    },
                    0.0,
                    1,
                );
                let along_m = road.locate(avatar.position.truncate()).x;
                let is_well = (avatar.position.z - road.level(along_m)).abs() < 0.3
                    && (second < 3 || avatar.velocity.x > 4.0);
                assert!(
                    along_m > road.length_m - 30.0 || is_well,
                    "seed {seed}: {avatar:?}"
                );
                along_m > road.length_m - 10.0
            });
            assert!(is_across, "seed {seed}: {:?}", world.avatar(0.0));
        }
        let track = Job::new(|progress| rides::fly_tour(&mut world, progress)).finish();
        assert!(
            track[0].distance(track[track.len() - 1]) < 1.0,
            "seed {seed}"
        );
        assert!(
            track
                .iter()
                .step_by(10)
                .all(|point| point.z > city.skyline_height(point.truncate(), 30.0) + 20.0),
            "seed {seed}"
        );
        let passed = city
            .places
            .iter()
            .filter(|place| place.kind == PlaceKind::Landmark)
            .filter(|place| {
                track
                    .iter()
                    .any(|point| (point - place.position).truncate().length() < 650.0)
            });
        assert!(passed.count() >= 6, "seed {seed}");
        assert!(!steer(&mut world, AHEAD, 0.0, 1).is_touring);
    }
}

#[test]
fn there_is_no_gap_between_a_junction_and_a_bridge() {
    for seed in 0..3 {
        let mut world = World::new(&empty_streets(seed)).unwrap();
        let city = world.shared_city().clone();
        for road in city
            .bridges
            .iter()
            .map(|bridge| &city.streets.roads[bridge.road])
        {
            for along_m in
                (0..12).flat_map(|step| [2.0 * step as f32, road.length_m - 2.0 * step as f32])
            {
                let eye = Pose {
                    position: road.point(along_m, 4.0).extend(5.0),
                    yaw: 0.0,
                    pitch: 0.0,
                };
                world.apply(Command::Put {
                    travel: Travel::Walk,
                    eye,
                    heading: 0.0,
                });
                assert!(
                    world.avatar(0.0).unwrap().is_under(eye.position),
                    "seed {seed}, {along_m} m along {road:?}"
                );
                world.run_ticks(3);
                assert!(
                    world.avatar(0.0).unwrap().position.z > 2.95,
                    "seed {seed}, {along_m} m along {road:?}"
                );
            }
        }
    }
}

#[test]
fn ten_minutes_of_random_input_in_each_mode_leave_neither_the_world_nor_the_camera_in_a_wall() {
    for (seed, mode) in [Mode::Walk, Mode::Drive, Mode::Bike, Mode::Heli]
        .into_iter()
        .enumerate()
    {
        let (mut world, _) = entered(
            &recipe(&[("seed", &seed.to_string()), ("scale", "0.1")]),
            mode.travel().unwrap(),
        );
        let city = world.shared_city().clone();
        let mut rng = city.recipe.root_seed().stream("test").rng(0);
        let mut rig = Rig::at(&city.places[0], mode, 1.0);
        for _ in 0..200 {
            let [right, up] = [(); 2].map(|()| rng.pick(&[-127, 0, 0, 0, 127]));
            let forward = rng.pick(&[127, 127, 127, 0, -127]);
            world.apply(Command::Steer(Controls {
                forward,
                right,
                up,
                hurry: rng.chance(0.7),
                yaw: rng.bits() as u16,
            }));
            for _ in 0..30 {
                world.run_ticks(1);
                let position = world.avatar(0.0).unwrap().position;
                assert!(
                    !city.is_built(position + Vec3::Z * 0.9, 0.0),
                    "{mode:?} at {position}"
                );
                assert!(
                    position.z > -1.0 && city.terrain.bounds.depth(position.truncate()) > -4100.0,
                    "{mode:?} at {position}"
                );
                rig.look(Vec2::new(rng.between(-1.0, 1.0), rng.between(-0.4, 0.4)));
                rig.set_within(rng.chance(0.3));
                assert!(
                    !city.is_built(rig.camera(&world, 0.0).pose.position, 0.0),
                    "{rig:?} at {position}"
                );
            }
        }
    }
}

#[test]
fn a_bicycle_leans_into_a_turn_by_the_angle_that_balances_it() {
    let (mut world, yaw) = entered(&empty_streets(0), Travel::Drive);
    let position = world.avatar(0.0).unwrap().position + Vec3::Z;
    world.apply(Command::Put {
        travel: Travel::Cycle,
        eye: Pose {
            position,
            yaw,
            pitch: 0.0,
        },
        heading: yaw,
    });
    steer(&mut world, AHEAD, yaw, 6);
    let before = steer(&mut world, Controls { right: 12, ..AHEAD }, yaw, 1);
    world.run_ticks(1);
    let after = world.avatar(0.0).unwrap();
    let sideways = (after.velocity - before.velocity).dot(before.rotation * Vec3::Y) / 0.1;
    let tilt = (after.rotation * Vec3::Z)
        .truncate()
        .dot(Vec2::from_angle(after.yaw()).perp());
    assert!(
        sideways < -0.3 && (tilt - sideways / 9.81).abs() < 0.01,
        "{sideways} m/s², tilt {tilt}"
    );
}

#[test]
fn a_bicycle_rides_round_the_park() {
    let mut world = World::new(&empty_streets(3)).unwrap();
    let park = world.city().parks[0].clone();
    let path = &park.circuits[0].0;
    let near = Pose::looking_at(
        path[0].extend(park.height(path[0]) + 1.7),
        path[1].extend(5.0),
    );
    world.apply(Command::Enter {
        travel: Travel::Cycle,
        near,
    });
    for &goal in &path[1..] {
        let is_reached = (0..600).any(|_| {
            let avatar = world.avatar(0.0).unwrap();
            let offset = goal - avatar.position.truncate();
            let right = (-400.0 * Vec2::from_angle(avatar.yaw()).angle_to(offset)) as i8;
            world.apply(Command::Steer(Controls { right, ..AHEAD }));
            world.run_ticks(1);
            assert!(
                (avatar.position.z - park.height(avatar.position.truncate())).abs() < 0.3,
                "{avatar:?}"
            );
            offset.length() < 4.0
        });
        assert!(is_reached, "{:?}", world.avatar(0.0));
    }
}

#[test]
fn a_pilot_lands_on_a_roof_steps_out_and_takes_off_again() {
    let mut world = World::new(&empty_streets(0)).unwrap();
    let city = world.shared_city().clone();
    let is_pad = |building: &&crate::city::Building| {
        let top = &building.top_tier().outline;
        building.roof == crate::city::Roof::Flat && top.is_convex() && top.thickness() > 18.0
    };
    let building = city
        .buildings
        .iter()
        .filter(is_pad)
        .max_by_key(|building| building.floors())
        .unwrap();
    let pad = building
        .top_tier()
        .outline
        .centroid()
        .extend(building.eaves());
    let enter = |world: &mut World, travel, position| {
        world.apply(Command::Enter {
            travel,
            near: Pose {
                position,
                yaw: 0.0,
                pitch: 0.0,
            },
        })
    };
    enter(&mut world, Travel::Fly, pad + Vec3::Z * 40.0);
    let landed = steer(
        &mut world,
        Controls {
            up: -127,
            ..Controls::default()
        },
        0.0,
        12,
    );
    assert!(
        landed.is_grounded && landed.position.distance(pad) < 0.3,
        "{landed:?} for {pad}"
    );
    enter(&mut world, Travel::Walk, landed.position);
    let standing = steer(&mut world, Controls::default(), 0.0, 2);
    assert!(
        (standing.position.z - pad.z).abs() < 0.1
            && (2.0..4.0).contains(&standing.position.distance(pad)),
        "{standing:?}"
    );
    assert!(world.player().unwrap().left_behind().is_some());
    enter(&mut world, Travel::Fly, standing.position);
    assert!(
        world.avatar(0.0).unwrap().position.distance(pad) < 0.3
            && world.player().unwrap().left_behind().is_none()
    );

    steer(&mut world, Controls::default(), 0.0, 1);
    enter(&mut world, Travel::Walk, pad + Vec3::Z);
    world.apply(Command::Recover);
    assert!(world.player().unwrap().left_behind().is_some());
    assert!(
        (steer(&mut world, Controls::default(), 0.0, 1).position.z - SIDEWALK_LEVEL_M).abs() < 0.1
    );
}

#[test]
fn a_pilot_lands_gently_on_a_bridge_and_beside_chimneys() {
    let mut world = World::new(&empty_streets(0)).unwrap();
    let city = world.shared_city().clone();
    let plant = city
        .buildings
        .iter()
        .find(|building| building.roof == crate::city::Roof::Stacks)
        .unwrap();
    let road = city
        .bridges
        .iter()
        .map(|bridge| &city.streets.roads[bridge.road]);
    let road = road
        .max_by_key(|road| road.level(road.length_m / 2.0) as u32)
        .unwrap();
    let [first, second, _] = plant.chimneys();
    // The rotor is wider than the gap between two of them.
    let deck = (first.midpoint(second) + glam::Vec2::Y * 5.0).extend(plant.eaves());
    for pad in [deck, road.surface(road.length_m / 2.0, 0.0)] {
        let near = Pose {
            position: pad + Vec3::Z * 150.0,
            yaw: 0.0,
            pitch: 0.0,
        };
        world.apply(Command::Enter {
            travel: Travel::Fly,
            near,
        });
        world.apply(Command::Steer(Controls {
            up: -127,
            ..Controls::default()
        }));
        let has_landed = (0..400).any(|_| {
            world.run_ticks(1);
            let avatar = world.avatar(0.0).unwrap();
            assert!(
                avatar.position.z > pad.z + 2.0 || avatar.velocity.z > -8.0,
                "{avatar:?} over {pad}"
            );
            avatar.is_grounded && avatar.position.distance(pad) < 1.0
        });
        assert!(has_landed, "{:?} for {pad}", world.avatar(0.0));
    }
}

#[test]
fn a_walker_climbs_a_stoop() {
    let mut world = World::new(&empty_streets(0)).unwrap();
    let city = world.shared_city().clone();
    for door in city
        .walks
        .doors
        .iter()
        .filter(|door| door.way_in[2].z > door.way_in[0].z)
        .step_by(40)
        .take(5)
    {
        let near = Pose::looking_at(door.way_in[0] + Vec3::Z * 1.7, door.way_in[3]);
        world.apply(Command::Enter {
            travel: Travel::Walk,
            near,
        });
        let avatar = steer(&mut world, AHEAD, near.yaw, 5);
        assert!(
            avatar.position.distance(door.way_in[2]) < 0.8
                && avatar.position.z > door.way_in[2].z - 0.05,
            "{avatar:?}"
        );
    }
}

#[test]
fn a_car_at_full_speed_is_stopped_by_a_vehicle_in_its_lane() {
    let (mut world, yaw) = entered(&small_recipe("crash"), Travel::Drive);
    world.apply(Command::Steer(Controls {
        hurry: true,
        yaw: Controls::quantise_yaw(yaw),
        ..AHEAD
    }));
    let mut nearest_m = f32::MAX;
    for _ in 0..400 {
        world.run_ticks(1);
        let here = world.avatar(0.0).unwrap().position;
        let centres = world
            .simulation()
            .traffic
            .vehicles()
            .map(|vehicle| vehicle.pose(&world.city().network, 0.0).0);
        nearest_m = centres
            .map(|centre| centre.distance(here))
            .fold(nearest_m, f32::min);
    }
    assert!((1.0..6.0).contains(&nearest_m), "{nearest_m}");
}
