//! Long rides neither stick, nor fall through, nor leave the world.

use super::*;
use crate::base::job::Job;
use crate::checks::tour::fly_tour;
use crate::city::{Building, Pose, Road, Roof};

/// Returns the pose of an eye that looks level along the grid's x axis.
fn eye_at(position: Vec3) -> Pose {
    Pose {
        position,
        yaw: 0.0,
        pitch: 0.0,
    }
}

fn enter_near(world: &mut World, travel: Travel, position: Vec3) {
    let near = eye_at(position);
    world.apply(Command::Enter { travel, near });
}

/// Puts the player exactly under a position, facing along the grid's x axis.
fn put_under(world: &mut World, travel: Travel, position: Vec3) {
    world.apply(Command::PlaceExactly {
        travel,
        eye: eye_at(position),
        heading: 0.0,
    });
}

/// Sends the player over a bridge, and asserts that they stay on its deck and keep moving.
fn assert_bridge_is_crossed(world: &mut World, road: &Road, travel: Travel, seed: u32) {
    let left_m = match travel {
        Travel::Walk => -road.widths().walking_line_m(),
        _ => -4.8,
    };
    let start = road.point_at(10.0, left_m).extend(5.0);
    match travel {
        Travel::Cycle => put_under(world, travel, start),
        _ => enter_near(world, travel, start),
    }
    let controls = match travel {
        Travel::Drive => AHEAD,
        _ => HURRY_AHEAD,
    };
    for second in 0..400 {
        let avatar = steer(world, controls, 0.0, 1);
        let along_m = road.offset_of(avatar.position.truncate()).along_m;
        let is_on_deck = (avatar.position.z - road.level_at(along_m)).abs() < 0.3;
        let keeps_moving = second < 3 || avatar.velocity.x > 4.0;
        let is_near_end = along_m > road.length_m - 30.0;
        assert!(
            is_near_end || (is_on_deck && keeps_moving),
            "seed {seed}: {avatar:?}"
        );
        if along_m > road.length_m - 10.0 {
            return;
        }
    }
    panic!("seed {seed}: {:?}", world.current_avatar());
}

/// Flies the tour, and asserts that it closes, clears the skyline and passes the landmarks.
fn assert_tour_is_flown(world: &mut World, seed: u32) {
    let flight = Job::new(|progress| fly_tour(world, progress)).run_to_end();
    let city = world.city();
    let gap_m = flight[0].distance(flight[flight.len() - 1]);
    assert!(gap_m < 1.0, "seed {seed}");
    for point in flight.iter().step_by(10) {
        let skyline_m = city.skyline_height_m(point.truncate(), 30.0);
        assert!(point.z > skyline_m + 20.0, "seed {seed}");
    }
    let is_passed = |position: Vec3| {
        let mut offsets = flight.iter().map(|point| (point - position).truncate());
        offsets.any(|offset| offset.length() < 650.0)
    };
    let places = city.places.iter();
    let landmarks_passed =
        places.filter(|place| place.kind == PlaceKind::Landmark && is_passed(place.position));
    assert!(landmarks_passed.count() >= 6, "seed {seed}");
}

#[test]
fn on_five_seeds_a_bridge_is_walked_driven_and_cycled_and_the_tour_is_flown() {
    for seed in 0..5 {
        let mut world = World::new(&empty_streets(seed)).unwrap();
        let city = world.shared_city().clone();
        let bridge = &city.bridges[seed as usize % city.bridges.len()];
        let road = &city.streets.roads[bridge.road];
        for travel in [Travel::Walk, Travel::Drive, Travel::Cycle] {
            assert_bridge_is_crossed(&mut world, road, travel, seed);
        }
        assert_tour_is_flown(&mut world, seed);
        assert!(!steer(&mut world, AHEAD, 0.0, 1).is_touring);
    }
}

#[test]
fn there_is_no_gap_between_a_junction_and_a_bridge() {
    for seed in 0..3 {
        let mut world = World::new(&empty_streets(seed)).unwrap();
        let city = world.shared_city().clone();
        for bridge in &city.bridges {
            let road = &city.streets.roads[bridge.road];
            let from_end_m = (0..12).map(|step| 2.0 * step as f32);
            for along_m in from_end_m.flat_map(|inset_m| [inset_m, road.length_m - inset_m]) {
                let eye = road.point_at(along_m, 4.0).extend(5.0);
                put_under(&mut world, Travel::Walk, eye);
                assert!(
                    world.current_avatar().unwrap().has_same_xy(eye),
                    "seed {seed}, {along_m} m along {road:?}"
                );
                world.run_ticks(3);
                assert!(
                    world.current_avatar().unwrap().position.z > 2.95,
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
        let (mut world, _) = world_with_player(
            &recipe(&[("seed", &seed.to_string()), ("scale", "0.1")]),
            mode.travel().unwrap(),
        );
        let city = world.shared_city().clone();
        let mut rng = city.recipe.root_seed().stream("test").rng(0);
        let mut rig = Rig::looking_at_place(&city.places[0], mode, 1.0);
        for _ in 0..200 {
            let right = rng.pick(&[-127, 0, 0, 0, 127]);
            let up = rng.pick(&[-127, 0, 0, 0, 127]);
            let forward = rng.pick(&[127, 127, 127, 0, -127]);
            world.apply(Command::Steer(Controls {
                forward,
                right,
                up,
                hurry: rng.chance(0.7),
                yaw: rng.next_u32() as u16,
            }));
            for _ in 0..30 {
                world.run_ticks(1);
                let position = world.current_avatar().unwrap().position;
                let has_walked_in = mode == Mode::Walk
                    && (world.player().unwrap().is_indoors() || is_in_doorway(&city, position));
                assert!(
                    has_walked_in || !city.is_inside_building(position + Vec3::Z * 0.9, 0.0),
                    "{mode:?} at {position}"
                );
                assert!(
                    position.z > -1.0
                        && city
                            .terrain
                            .island_bounds
                            .distance_inside(position.truncate())
                            > -4100.0,
                    "{mode:?} at {position}"
                );
                rig.turn_view(Vec2::new(rng.between(-1.0, 1.0), rng.between(-0.4, 0.4)));
                rig.set_first_person_view(rng.chance(0.3));
                let eye = rig.camera(&world, 0.0).pose.position;
                assert!(
                    !city.is_inside_building(eye, 0.0)
                        || has_walked_in && eye.truncate().distance(position.truncate()) < 0.3,
                    "{rig:?} at {position}"
                );
            }
        }
    }
}

#[test]
fn a_bicycle_leans_into_a_turn_by_the_angle_that_balances_it() {
    // On empty land there is no kerb to meet.
    let mut world = World::new(&recipe(&[("plan.pattern", "blank")])).unwrap();
    let position = world.city().on_pavement(Vec2::new(100.0, 100.0)) + Vec3::Z;
    let yaw = 0.0;
    world.apply(Command::PlaceExactly {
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
    let after = world.current_avatar().unwrap();
    let lateral_mps2 = (after.velocity - before.velocity).dot(before.rotation * Vec3::Y) / 0.1;
    let tilt = (after.rotation * Vec3::Z)
        .truncate()
        .dot(Vec2::from_angle(after.yaw()).perp());
    assert!(
        lateral_mps2 < -0.3 && (tilt - lateral_mps2 / 9.81).abs() < 0.01,
        "{lateral_mps2} m/s², tilt {tilt}"
    );
}

#[test]
fn a_bicycle_rides_round_the_park() {
    let mut world = World::new(&empty_streets(3)).unwrap();
    let park = world.city().parks[0].clone();
    let path = &park.outer_loop.vertices;
    let near = Pose::looking_at(
        path[0].extend(world.city().pavement_level_m(path[0]) + 1.7),
        path[1].extend(5.0),
    );
    world.apply(Command::Enter {
        travel: Travel::Cycle,
        near,
    });
    for &goal in &path[1..] {
        let is_reached = (0..600).any(|_| {
            let avatar = world.current_avatar().unwrap();
            let offset = goal - avatar.position.truncate();
            let right = (-400.0 * Vec2::from_angle(avatar.yaw()).angle_to(offset)) as i8;
            world.apply(Command::Steer(Controls { right, ..AHEAD }));
            world.run_ticks(1);
            assert!(
                (avatar.position.z - world.city().pavement_level_m(avatar.position.truncate()))
                    .abs()
                    < 0.3,
                "{avatar:?}"
            );
            offset.length() < 4.0
        });
        assert!(is_reached, "{:?}", world.current_avatar());
    }
}

#[test]
fn a_pilot_lands_on_a_roof_steps_out_and_takes_off_again() {
    let mut world = World::new(&empty_streets(0)).unwrap();
    let city = world.shared_city().clone();
    let is_pad = |building: &&Building| {
        let top = &building.top_tier().outline;
        building.roof == Roof::Flat && top.is_convex() && top.min_width() > 18.0
    };
    let building = city
        .buildings
        .iter()
        .filter(is_pad)
        .max_by_key(|building| building.floor_count())
        .unwrap();
    let pad = building
        .top_tier()
        .outline
        .centroid()
        .extend(building.eaves_level_m());
    enter_near(&mut world, Travel::Fly, pad + Vec3::Z * 40.0);
    let landed = steer(&mut world, DESCEND, 0.0, 12);
    assert!(
        landed.is_grounded && landed.position.distance(pad) < 0.3,
        "{landed:?} for {pad}"
    );
    enter_near(&mut world, Travel::Walk, landed.position);
    let standing = steer(&mut world, Controls::default(), 0.0, 2);
    // The head of the stairs takes the middle of this roof, so the pilot stands at its door.
    let bulkhead = crate::interior::Interior::around(&city, pad + Vec3::Z).unwrap();
    let door = bulkhead.doors.last().unwrap().threshold;
    assert!(
        (standing.position.z - pad.z).abs() < 0.1
            && standing.position.distance(door) < 1.0
            && !world.player().unwrap().is_indoors(),
        "{standing:?} for {door}"
    );
    assert!(!world.player().unwrap().left_vehicles.is_empty());
    enter_near(&mut world, Travel::Fly, standing.position);
    assert!(
        world.current_avatar().unwrap().position.distance(pad) < 0.3
            && world.player().unwrap().left_vehicles.is_empty()
    );

    steer(&mut world, Controls::default(), 0.0, 1);
    enter_near(&mut world, Travel::Walk, pad + Vec3::Z);
    world.apply(Command::Recover);
    assert!(!world.player().unwrap().left_vehicles.is_empty());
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
        .find(|building| building.roof == Roof::Stacks)
        .unwrap();
    let highest_bridge = city
        .bridges
        .iter()
        .map(|bridge| &city.streets.roads[bridge.road])
        .max_by_key(|road| road.level_at(road.length_m / 2.0) as u32)
        .unwrap();
    let [first, second, _] = plant.chimney_positions();
    // The rotor is wider than the gap between two of them.
    let plant_roof = (first.midpoint(second) + Vec2::Y * 5.0).extend(plant.eaves_level_m());
    let mid_span = highest_bridge.surface_at(highest_bridge.length_m / 2.0, 0.0);
    for pad in [plant_roof, mid_span] {
        enter_near(&mut world, Travel::Fly, pad + Vec3::Z * 150.0);
        world.apply(Command::Steer(DESCEND));
        let has_landed = (0..400).any(|_| {
            world.run_ticks(1);
            let avatar = world.current_avatar().unwrap();
            assert!(
                avatar.position.z > pad.z + 2.0 || avatar.velocity.z > -8.0,
                "{avatar:?} over {pad}"
            );
            avatar.is_grounded && avatar.position.distance(pad) < 1.0
        });
        assert!(has_landed, "{:?} for {pad}", world.current_avatar());
    }
}

#[test]
fn a_walker_climbs_a_stoop() {
    let mut world = World::new(&empty_streets(0)).unwrap();
    let city = world.shared_city().clone();
    let ways_in = city.walks.doors.iter().map(|door| door.way_in);
    let stoops = ways_in.filter(|[sidewalk, _, top_step, _]| top_step.z > sidewalk.z);
    for [sidewalk, _, top_step, indoors] in stoops.step_by(40).take(5) {
        let near = Pose::looking_at(sidewalk + Vec3::Z * 1.7, indoors);
        world.apply(Command::Enter {
            travel: Travel::Walk,
            near,
        });
        let avatar = steer(&mut world, AHEAD, near.yaw, 5);
        assert!(
            avatar.position.distance(top_step) < 0.8 && avatar.position.z > top_step.z - 0.05,
            "{avatar:?}"
        );
    }
}

#[test]
fn a_car_at_full_speed_is_stopped_by_a_vehicle_in_its_lane() {
    let (mut world, yaw) = world_with_player(&small_recipe("crash"), Travel::Drive);
    world.apply(Command::Steer(Controls {
        hurry: true,
        yaw: Controls::quantise_yaw(yaw),
        ..AHEAD
    }));
    let mut nearest_m = f32::MAX;
    for _ in 0..400 {
        world.run_ticks(1);
        let here = world.current_avatar().unwrap().position;
        let centres = world
            .simulation()
            .traffic
            .vehicles()
            .map(|vehicle| vehicle.pose(&world.city().network, 0.0).position);
        nearest_m = centres
            .map(|centre| centre.distance(here))
            .fold(nearest_m, f32::min);
    }
    assert!((1.0..6.0).contains(&nearest_m), "{nearest_m}");
}
