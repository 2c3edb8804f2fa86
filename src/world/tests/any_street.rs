//! Hills, crooked lanes, roundabouts, bridges and tunnels can be walked, driven and cycled.

use super::*;
use crate::base::random::{Rng, Seed};
use crate::city::Pose;
use crate::edit::tests::random::random_tangle_edit;
use crate::fixtures::seeds;
use glam::Vec2;

const ROUTE_POINTS: usize = 600;

/// An empty town on hills, an old town, or a tangle of edits.
fn empty_town(seed: u32, rng: &mut Rng) -> World {
    let kind = [
        ("land.relief_m", "90"),
        ("plan.pattern", "organic"),
        ("plan.pattern", "blank"),
    ][seed as usize % 3];
    let side = ("traffic.side", ["right", "left"][seed as usize % 2]);
    let keys = [
        ("seed", &*seed.to_string()),
        ("scale", "0.3"),
        ("cars", "0"),
        ("people", "0"),
        kind,
        side,
    ];
    let mut world = World::new(&recipe(&keys)).unwrap();
    if world.city().building_count() == 0 {
        for _ in 0..80 {
            world.apply(Command::Edit(random_tangle_edit(world.city(), rng)));
        }
    }
    world
}

/// Points a metre apart along lanes and random turns, from the highest lane on.
fn route_by_lanes(city: &City, rng: &mut Rng) -> Vec<Vec3> {
    let network = &city.network;
    let mut lane = network
        .lanes
        .iter()
        .max_by_key(|lane| lane.path.point_at(0.0).z as u32)
        .unwrap();
    let mut route = Vec::new();
    while route.len() < ROUTE_POINTS {
        let turn = &network.turns[rng.pick(&Vec::from_iter(lane.turn_ids()))];
        for path in [&lane.path, &turn.path] {
            route.extend((0..path.length_m() as u32).map(|along_m| path.point_at(along_m as f32)));
        }
        lane = &network.lanes[turn.to];
    }
    route
}

/// Points about a metre apart along random walks, from the highest on.
fn route_by_walks(city: &City, rng: &mut Rng) -> Vec<Vec3> {
    let walks = &city.walks;
    let mut walk = walks
        .walks
        .iter()
        .max_by_key(|walk| walks.end_positions(walk).0.z as u32)
        .unwrap();
    let mut route = Vec::new();
    while route.len() < ROUTE_POINTS {
        let (from, to) = walks.end_positions(walk);
        let length_m = from.distance(to).ceil();
        route.extend((0..length_m as u32).map(|along_m| from.lerp(to, along_m as f32 / length_m)));
        let exits = walks.nodes[walk.to]
            .exits
            .iter()
            .map(|&exit| &walks.walks[exit]);
        let onward: Vec<_> = exits.filter(|next| next.to != walk.from).collect();
        if onward.is_empty() {
            break;
        }
        walk = rng.pick(&onward);
    }
    route
}

/// Steers the player along a route by pure pursuit. Returns where they stick or leave its level.
fn follow(world: &mut World, travel: Travel, route: &[Vec3]) -> Result<(), String> {
    const PATIENCE_TICKS: u32 = 50;
    const PACE_MPS: f32 = 4.5;
    let look_ahead_m = if travel == Travel::Walk { 1.0 } else { 4.0 };
    let yaw = (route[1] - route[0]).truncate().to_angle();
    let eye = Pose {
        position: route[0] + Vec3::Z * EYE_HEIGHT_M,
        yaw,
        pitch: 0.0,
    };
    world.apply(Command::PlaceExactly {
        travel,
        eye,
        heading: yaw,
    });
    for (index, &target) in route.iter().enumerate().skip(4) {
        for waited_ticks in 0.. {
            let avatar = world.current_avatar().unwrap();
            let ahead = (target - avatar.position).truncate();
            let passed = route[index - 4..=index].iter();
            let is_on_level = passed
                .clone()
                .any(|point| (point.z - avatar.position.z).abs() < 0.4);
            if waited_ticks > PATIENCE_TICKS || !is_on_level {
                return Err(format!("{avatar:?} does not get to {target}"));
            }
            if ahead.length() < look_ahead_m {
                break;
            }
            let leftward_rad = wrap_angle(ahead.to_angle() - avatar.yaw());
            let is_on_foot = travel == Travel::Walk;
            let throttle = if is_on_foot {
                1.0
            } else {
                PACE_MPS - avatar.velocity.length()
            };
            world.apply(Command::Steer(Controls {
                forward: (127.0 * throttle.clamp(-1.0, 1.0)) as i8,
                right: if is_on_foot {
                    0
                } else {
                    (-300.0 * leftward_rad).clamp(-127.0, 127.0) as i8
                },
                up: 0,
                hurry: is_on_foot,
                yaw: Controls::quantise_yaw(ahead.to_angle()),
            }));
            world.run_ticks(1);
        }
    }
    Ok(())
}

#[test]
fn lanes_and_walks_of_any_shape_can_be_followed_without_sticking_or_falling() {
    let mut faults = Vec::new();
    for seed in seeds(6) {
        let rng = &mut Seed::from_text("routes").stream("test").rng(seed.into());
        let mut world = empty_town(seed, rng);
        let by_lanes = route_by_lanes(world.city(), rng);
        let by_walks = route_by_walks(world.city(), rng);
        for (travel, route) in [
            (Travel::Walk, &by_walks),
            (Travel::Walk, &by_lanes),
            (Travel::Drive, &by_lanes),
            (Travel::Cycle, &by_lanes),
        ] {
            faults.extend(
                follow(&mut world, travel, route)
                    .map_err(|fault| format!("seed {seed}: {fault}"))
                    .err(),
            );
        }
    }
    assert!(faults.is_empty(), "{}", faults.join("\n"));
}

/// Empty land with a tunnel under a hill, and the middle of that tunnel's floor. It lies below the
/// sea.
fn land_with_tunnel() -> (World, Vec3) {
    let mut world = World::new(&recipe(&[
        ("plan.pattern", "blank"),
        ("grid.rotation_deg", "0"),
        ("cars", "0"),
        ("people", "0"),
    ]))
    .unwrap();
    for line in [
        "road street 0,-300 400,-200",
        "raise 25 120 300,100",
        "road tunnel 400,-200 330,50 280,350",
    ] {
        world.edit(line).unwrap();
    }
    let points = world
        .city()
        .network
        .lanes
        .iter()
        .map(|lane| lane.path.point_at(lane.length_m / 2.0));
    let deepest = points.min_by(|a, b| a.z.total_cmp(&b.z)).unwrap();
    assert!(deepest.z < -1.0 && world.city().is_below_ground(deepest));
    (world, deepest)
}

fn enter(world: &mut World, travel: Travel, foot: Vec3, yaw: f32) -> Avatar {
    let near = Pose {
        position: foot + Vec3::Z * EYE_HEIGHT_M,
        yaw,
        pitch: 0.0,
    };
    world.apply(Command::Enter { travel, near });
    world.current_avatar().unwrap()
}

fn chase_pose(world: &World) -> Pose {
    let mut rig = Rig::looking_at_place(
        &world.city().find_place("street").unwrap(),
        Mode::Drive,
        1.0,
    );
    rig.look_with_player(world);
    rig.set_first_person_view(false);
    rig.camera(world, 0.0).pose
}

#[test]
fn the_player_and_the_chase_camera_stay_in_a_tunnel() {
    let (mut world, floor) = land_with_tunnel();
    for travel in [Travel::Drive, Travel::Walk, Travel::Cycle] {
        let avatar = enter(&mut world, travel, floor, 1.8);
        assert!(avatar.position.distance(floor) < 15.0, "{avatar:?}");
        let eye = chase_pose(&world).position;
        assert!(world.city().is_below_ground(eye), "{travel:?}: {eye}");
    }
}

#[test]
fn a_slope_turns_nobody_round_and_the_chase_camera_tilts_with_it() {
    let (mut world, _) = land_with_tunnel();
    let summit = Vec2::new(300.0, 100.0);
    for bearing in [0.0, 0.7, 3.0, 3.7] {
        let spot = summit + Vec2::from_angle(bearing) * 75.0;
        let foot = spot.extend(world.city().ground_height_m(spot));
        let uphill = (summit - spot).to_angle();
        let avatar = enter(&mut world, Travel::Cycle, foot, uphill);
        assert!(
            avatar.position.distance(foot) < 1.0 && wrap_angle(avatar.yaw() - uphill).abs() < 0.3,
            "{bearing}: {avatar:?}"
        );
        let camera = chase_pose(&world);
        let height_m = camera.position.z - world.city().ground_height_m(camera.position.truncate());
        assert!(
            camera.pitch > 0.0 && (1.5..3.0).contains(&height_m),
            "{bearing}: {camera:?}"
        );
    }
}
