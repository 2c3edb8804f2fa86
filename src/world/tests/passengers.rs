//! The player aboard, in a taxi, and back in a vehicle that they left.

use super::*;
use crate::base::id::ThingId;
use crate::city::CabinKind;
use crate::city::Pose;
use crate::fixtures::seeds;
use crate::sim::interventions::Intervention;
use crate::sim::transit::StopId;
use crate::sim::travel::HireStage;

fn town(seed: u32, scale: &str) -> World {
    let settings = [
        ("scale", scale),
        ("cars", "400"),
        ("people", "600"),
        ("time", "09:00"),
    ];
    World::new(&recipe(
        &[&[("seed", seed.to_string().as_str())], &settings[..]].concat(),
    ))
    .unwrap()
}

fn foot(world: &World) -> Vec3 {
    world.current_avatar().unwrap().position
}

fn carrier(world: &World) -> Option<ThingId> {
    Some(world.player()?.passage?.vehicle)
}

fn push(world: &mut World, direction: Vec2) {
    let forward = if direction == Vec2::ZERO { 0 } else { 127 };
    world.apply(Command::Steer(Controls {
        forward,
        yaw: Controls::quantise_yaw(direction.to_angle()),
        ..Controls::default()
    }));
}

fn run_until(world: &mut World, limit_s: u32, what: &str, is_done: impl Fn(&World) -> bool) {
    for _ in 0..limit_s * STEPS_PER_SECOND {
        if is_done(world) {
            return;
        }
        world.step();
    }
    panic!(
        "seed {}: never {what}; at {}",
        world.city().recipe.seed(),
        foot(world)
    );
}

fn walk_to(world: &mut World, point: Vec3) {
    for _ in 0..60 * STEPS_PER_SECOND {
        let offset = (point - foot(world)).truncate();
        if offset.length() < 0.08 {
            return push(world, Vec2::ZERO);
        }
        push(world, offset);
        world.step();
    }
    panic!(
        "seed {}: stuck at {} on the way to {point}",
        world.city().recipe.seed(),
        foot(world)
    );
}

fn stand_at(world: &mut World, point: Vec3, facing: Vec2) {
    let eye = Pose {
        position: point + Vec3::Z * crate::city::EYE_HEIGHT_M,
        yaw: facing.to_angle(),
        pitch: 0.0,
    };
    world.apply(Command::PlaceExactly {
        travel: Travel::Walk,
        eye,
        heading: 0.0,
    });
}

/// The stop at which the player's vehicle stands with its doors open.
fn open_at(world: &World) -> Option<StopId> {
    let open_runs = world.simulation().transit.open_runs();
    open_runs
        .into_iter()
        .find(|&(_, id)| Some(id) == carrier(world))
        .map(|(stop, _)| stop)
}

/// From the sidewalk, in at a door, on to a seat, out at the next stop, and down to the sidewalk.
fn ride_one_stop(world: &mut World, is_wanted: impl Fn(CabinKind) -> bool) {
    let network = &world.simulation().transit.network;
    let route = network
        .routes
        .iter()
        .find(|route| is_wanted(network.lines[route.line].cabin))
        .unwrap();
    let from = route.calls[usize::from(route.calls.len() > 2)].stop;
    let stop = network.stop(from);
    let (way_up, [row, _], facing) = (
        stop.access.clone().unwrap().points,
        stop.doorways[0],
        stop.facing,
    );
    stand_at(world, way_up[0], facing);
    for &point in way_up.iter().chain([&row]) {
        walk_to(world, point);
    }
    assert_eq!(world.stop_at(foot(world)), Some(from));
    assert!(!world.departures_from(from).is_empty());
    run_until(world, 2400, "came", |world| {
        world
            .simulation()
            .transit
            .open_runs()
            .iter()
            .any(|&(stop, _)| stop == from)
    });
    push(world, facing);
    run_until(world, 10, "boarded", |world| carrier(world).is_some());
    world.run_ticks(25);
    push(world, Vec2::ZERO);
    let by_door = world.player().unwrap().passage.unwrap().local;

    world.apply(Command::Steer(Controls {
        up: 127,
        ..Controls::default()
    }));
    run_until(world, 600, "left", |world| {
        world
            .announcement()
            .unwrap()
            .message
            .starts_with("Next stop")
    });
    world.run_ticks(50);
    assert!(world.player().unwrap().passage.unwrap().seat.is_some());
    let mut opened = World::load(&world.save()).unwrap();
    opened.run_ticks(30);
    world.run_ticks(30);
    assert_eq!(opened.digest(), world.digest());

    run_until(world, 1800, "arrived", |world| {
        open_at(world).is_some_and(|stop| stop != from)
    });
    let stop = world
        .simulation()
        .transit
        .network
        .stop(open_at(world).unwrap());
    let (way_down, facing) = (stop.access.clone().unwrap().points, stop.facing);
    let pose = world
        .simulation()
        .cabin_pose(world.city(), carrier(world).unwrap(), 0.0)
        .unwrap();
    let [row, _] = stop.doorway_near(pose.to_world(by_door)).unwrap();
    while world
        .player()
        .unwrap()
        .passage
        .is_some_and(|passage| passage.seat.is_some() || passage.is_rising)
    {
        push(world, facing);
        world.step();
    }
    walk_to(world, pose.to_world(by_door.with_y(0.0)));
    push(world, -facing);
    run_until(world, 10, "got off", |world| carrier(world).is_none());
    for &point in [&row].into_iter().chain(way_down.iter().rev()) {
        walk_to(world, point);
    }
    assert!(foot(world).distance(way_down[0]) < 0.3);
}

#[test]
fn the_player_climbs_to_a_platform_rides_a_train_and_comes_down_again() {
    for seed in seeds(2) {
        ride_one_stop(&mut town(seed, "0.5"), |kind| kind == CabinKind::Train);
    }
}

#[test]
fn the_player_rides_a_bus() {
    for seed in seeds(2) {
        ride_one_stop(&mut town(seed, "0.15"), |kind| {
            matches!(kind, CabinKind::Bus(_))
        });
    }
}

#[test]
fn the_player_rides_a_ferry() {
    ride_one_stop(&mut town(1, "1"), |kind| kind == CabinKind::Ferry);
}

#[test]
fn a_taxi_comes_and_takes_the_player_to_a_waypoint() {
    for seed in seeds(3) {
        let mut world = town(seed, "0.15");
        world.schedule("0 enter walk street\n1 taxi park").unwrap();
        let stage = |world: &World| world.simulation().journeys.hire.map(|hire| hire.stage);
        run_until(&mut world, 600, "came", |world| {
            stage(world) == Some(HireStage::Waiting)
        });
        let hire = world.simulation().journeys.hire.unwrap();
        let taxi = world
            .simulation()
            .cabin_pose(world.city(), hire.taxi, 0.0)
            .unwrap();
        assert!(taxi.position.distance(foot(&world)) < 120.0);
        let leftward = taxi.heading().perp();
        stand_at(
            &mut world,
            taxi.to_world(Vec3::new(0.0, -4.0, 0.2)),
            leftward,
        );
        push(&mut world, leftward);
        run_until(&mut world, 5, "got in", |world| {
            stage(world) == Some(HireStage::Carrying)
        });
        push(&mut world, Vec2::ZERO);
        run_until(&mut world, 1500, "arrived", |world| stage(world).is_none());
        let lane = &world.city().network.lanes[hire.set_down];
        assert!(
            carrier(&world).is_none()
                && lane
                    .path
                    .point_at(lane.length_m / 2.0)
                    .distance(foot(&world))
                    < 8.0
        );
    }
}

#[test]
fn a_car_and_a_bicycle_wait_where_they_were_left() {
    for (travel, verb) in [(Travel::Drive, "drive"), (Travel::Cycle, "bike")] {
        let mut world = town(2, "0.15");
        world.schedule(&format!("0 enter {verb} street")).unwrap();
        let here = |world: &World| Pose {
            position: foot(world) + Vec3::Z,
            yaw: 0.0,
            pitch: 0.0,
        };
        world.apply(Command::Enter {
            travel: Travel::Walk,
            near: here(&world),
        });
        let left = world.player().unwrap().left_vehicles[0];
        assert!(left.position.distance(foot(&world)) < 25.0, "{travel:?}");
        let beside = here(&world);
        world.schedule("0 enter walk park").unwrap();
        for _ in 0..1200 {
            world.run_ticks(1);
            let movers = world
                .simulation()
                .traffic
                .vehicles()
                .map(|vehicle| vehicle.pose(&world.city().network, 0.0));
            assert!(
                movers
                    .map(|pose| pose.position.distance(left.position))
                    .all(|distance_m| distance_m > 1.2)
            );
        }
        let mut world = World::load(&world.save()).unwrap();
        world.apply(Command::Enter {
            travel: Travel::Walk,
            near: beside,
        });
        world.apply(Command::Enter {
            travel,
            near: here(&world),
        });
        assert_eq!(
            (foot(&world), world.player().unwrap().left_vehicles.len()),
            (left.position, 0)
        );
    }
}

#[test]
fn a_driver_and_a_passenger_are_followed_to_their_door() {
    let mut world = World::new(&recipe(&[("scale", "0.15"), ("time", "08:00")])).unwrap();
    let simulation = world.simulation();
    let passenger = simulation
        .transit
        .state
        .runs
        .values()
        .find_map(|run| run.passengers.first())
        .unwrap();
    let car = simulation
        .traffic
        .vehicles()
        .find(|vehicle| vehicle.body.resident().is_some())
        .unwrap();
    let followed = [
        ThingId::person(passenger.person),
        world.traveller_of(car.id).unwrap(),
    ];
    let goal_of = |world: &World, person: ThingId| {
        let facts = world.subject(person).unwrap().facts;
        facts
            .into_iter()
            .find(|fact| fact.label == "Bound for")
            .unwrap()
            .value
    };
    let mut trails = Vec::from(followed.map(|person| {
        (
            person,
            goal_of(&world, person),
            world.pose_of(person, 0.0).unwrap().position,
        )
    }));
    while !trails.is_empty() && world.tick() < 30_000 {
        world.run_ticks(1);
        trails.retain_mut(|(person, goal, last)| match world.pose_of(*person, 0.0) {
            // The longest jump is between a door and a seat, or from a garage's floor to its door.
            Some(pose) => {
                assert!(
                    pose.position
                        .distance(std::mem::replace(last, pose.position))
                        < 60.0
                );
                true
            }
            None => {
                assert_eq!(
                    &world
                        .subject(world.building_containing(*person).unwrap())
                        .unwrap()
                        .title,
                    goal
                );
                false
            }
        });
    }
    assert!(trails.is_empty(), "{trails:?}");
}

#[test]
fn a_drawn_line_carries_passengers_and_goes_again_when_it_is_undone() {
    let mut world = World::new(&recipe(&[("scale", "0.15"), ("time", "08:00")])).unwrap();
    let line_count = |world: &World| world.simulation().transit.network.running_lines().len();
    let before = line_count(&world);
    let sites = world.simulation().transit.state.plans[0].line.directions[0].iter();
    let points = sites
        .map(|site| world.city().compass().to_east_north(site.position))
        .map(|point| format!("{},{}", point.x, point.y));
    world
        .edit(&format!("line bus {}", Vec::from_iter(points).join(" ")))
        .unwrap();
    assert_eq!(line_count(&world), before + 1);
    let is_carrying = |world: &World| {
        let transit = &world.simulation().transit;
        transit
            .state
            .runs
            .values()
            .any(|run| transit.line_of(run).short_name == "101" && !run.passengers.is_empty())
    };
    assert!((0..1500).any(|_| {
        world.run_ticks(10);
        is_carrying(&world)
    }));
    let mut world = World::load(&world.save()).unwrap();
    world.edit("undo").unwrap();
    world.run_ticks(1200);
    assert!(line_count(&world) == before && !is_carrying(&world));
}

#[test]
fn a_line_between_streets_that_do_not_meet_is_refused() {
    let mut world = World::new(&recipe(&[("plan.pattern", "blank")])).unwrap();
    for west_m in [-100, 300] {
        let corners = [(0, -700), (0, -400), (200, -400), (200, -700), (0, -700)]
            .map(|(east_m, north_m)| format!("{},{north_m}", west_m + east_m));
        for side in corners.windows(2) {
            world
                .edit(&format!("road street {}", side.join(" ")))
                .unwrap();
        }
    }
    let refusal = world.edit("line bus -100,-550 300,-550").unwrap_err();
    assert!(
        refusal.to_string().contains("where a bus could stop"),
        "{refusal}"
    );
}

#[test]
fn a_taxi_gives_up_a_goal_that_is_closed_and_the_next_stops_short_of_it() {
    let mut world = town(1, "0.15");
    world.schedule("0 enter walk street\n1 taxi park").unwrap();
    let goal = |world: &World| {
        let hire = world.simulation().journeys.hire?;
        Some(world.city().network.road_of(hire.set_down))
    };
    run_until(&mut world, 5, "was hailed", |world| goal(world).is_some());
    let road = goal(&world).unwrap();
    world.apply(Command::Intervene(Intervention::Close(road)));
    run_until(&mut world, 5, "gave up", |world| goal(world).is_none());
    world.schedule("15 taxi park").unwrap();
    run_until(&mut world, 20, "was hailed", |world| goal(world).is_some());
    assert_ne!(goal(&world), Some(road));
}
