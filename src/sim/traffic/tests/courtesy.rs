//! How drivers treat one another and the player.

use super::scene::{TestMap, TestScene};
use crate::city::LaneId;
use crate::city::RoadClass::{Boulevard, Street};
use crate::city::VehicleKind::{Bus, Cyclist, Saloon};
use crate::sim::PlayerFootprint;
use crate::sim::traffic::vehicle::Manoeuvre;

/// A player who stands in a lane, lined up with it.
fn player_in_lane(
    map: &TestMap,
    lane: LaneId,
    along_m: f32,
    half_length_m: f32,
    radius_m: f32,
) -> PlayerFootprint {
    let lane = &map.city.network.lanes[lane];
    PlayerFootprint {
        aboard: None,
        position: lane.path.point_at(along_m),
        half_length: lane.direction_at(along_m) * half_length_m,
        radius_m,
        is_still: true,
    }
}

/// From the player to the nearest corner or side of any vehicle.
fn clearance_m(scene: &TestScene) -> f32 {
    let outlines = scene.traffic.vehicles().flat_map(|vehicle| {
        let pose = vehicle.pose(&scene.city.network, 0.0);
        let half = vehicle.body.size() / 2.0;
        let at = move |along: f32, left: f32| {
            pose.position
                + (pose.heading * half.x * along + pose.heading.perp() * half.y * left).extend(0.0)
        };
        (-8..=8).flat_map(move |step| [-1.0, 0.0, 1.0].map(|left| at(step as f32 / 8.0, left)))
    });
    outlines
        .map(|point| scene.player.unwrap().distance(point))
        .fold(f32::MAX, f32::min)
}

#[test]
fn drivers_stop_for_a_player_who_walks_about_in_the_road() {
    let mut map = TestMap::three_rows(Street, &[0.0, 250.0, 400.0]);
    let east = map.force_route(&[[0, 1], [1, 1], [2, 1]]);
    let mut scene = TestScene::new(&map, 0);
    scene.player = Some(PlayerFootprint {
        is_still: false,
        ..player_in_lane(&map, east[0], 120.0, 0.0, 0.3)
    });
    let cars = [170.0, 200.0].map(|to_line_m| scene.place(Saloon, east[0], to_line_m, 11.0));
    assert!(!scene.run_until(30, |scene| clearance_m(scene) < 1.0));
    assert!(clearance_m(&scene) < 4.0 && scene.vehicle(cars[0]).speed_mps == 0.0);
    scene.player = None;
    assert!(scene.all_reach(&cars, &[east[1]], 70));
    scene.assert_faultless();
}

#[test]
fn traffic_goes_round_a_car_that_is_left_in_its_lane() {
    for (class, kind) in [Street, Boulevard]
        .into_iter()
        .flat_map(|class| [Saloon, Bus, Cyclist].map(|kind| (class, kind)))
    {
        let mut map = TestMap::three_rows(class, &[0.0, 250.0, 400.0]);
        let east = map.force_route(&[[0, 1], [1, 1], [2, 1]]);
        let west = map.lane([1, 1], [0, 1]);
        let mut scene = TestScene::new(&map, 0);
        scene.player = Some(player_in_lane(&map, east[0], 120.0, 1.4, 0.9));
        let mut left = [(kind, 160.0), (Saloon, 185.0), (Saloon, 210.0)]
            .map(|(kind, m)| scene.place(kind, east[0], m, 5.0))
            .to_vec();
        let _oncoming =
            [170.0, 195.0, 220.0].map(|to_line_m| scene.place(Saloon, west, to_line_m, 8.0));
        let all_passed = scene.run_until(120, |scene| {
            assert!(clearance_m(scene) > 0.15, "{kind:?} on a {class:?}");
            left.retain(|&id| scene.vehicle(id).front_m < 150.0);
            left.is_empty()
        });
        assert!(
            all_passed,
            "{kind:?} on a {class:?}: {:?}",
            scene.vehicle(left[0])
        );
        scene.assert_faultless();
    }
}

#[test]
fn a_car_overtakes_a_cyclist_gradually_and_indicates() {
    let map = TestMap::three_rows(Boulevard, &[0.0, 500.0, 600.0]);
    let lane = map.lane([0, 1], [1, 1]);
    let mut scene = TestScene::new(&map, 0);
    let cyclist = scene.place(Cyclist, lane, 400.0, 5.0);
    let car = scene.place(Saloon, lane, 460.0, 11.0);
    let mut swerving_ticks = 0;
    assert!(scene.run_until(30, |scene| {
        let car = scene.vehicle(car);
        if car.manoeuvre != Manoeuvre::InLane {
            swerving_ticks += 1;
            assert_eq!(car.indicator(&map.city.network), 1.0);
        }
        car.rear_m() > scene.vehicle(cyclist).front_m
    }));
    assert!((20..45).contains(&swerving_ticks), "{swerving_ticks}");
    scene.assert_faultless();
}

#[test]
fn a_left_turn_yields_to_oncoming_cars() {
    let mut map = TestMap::three_rows(Street, &[0.0, 150.0, 300.0]);
    let turning = map.force_route(&[[1, 0], [1, 1], [0, 1]]);
    let oncoming = map.force_route(&[[1, 2], [1, 1], [1, 0]]);
    map.signal([1, 1]).offset_ticks = 20;
    let mut scene = TestScene::new(&map, 0);
    let turner = scene.place_queue(turning[0], 1)[0];
    let others = scene.place_queue(oncoming[0], 2);
    assert!(scene.run_until(25, |scene| scene.is_in_junction(&scene.vehicle(turner))));
    assert!(
        others
            .iter()
            .all(|&id| scene.vehicle(id).lane == oncoming[1])
    );
    assert_eq!(scene.vehicle(turner).indicator(&map.city.network), 1.0);
    assert!(
        !scene.run_until(8, |scene| scene.is_in_junction(&scene.vehicle(turner))
            && scene.vehicle(turner).speed_mps > 6.5)
    );
    scene.assert_faultless();
}

#[test]
fn a_car_left_at_either_end_of_a_lane_holds_nobody_up_for_long() {
    for class in [Street, Boulevard] {
        let map = TestMap::three_rows(class, &[0.0, 150.0, 300.0, 450.0]);
        let blocked = map.lane([1, 1], [2, 1]);
        let network = &map.city.network;
        let length_m = network.lanes[blocked].length_m;
        for along_m in [
            3.0,
            12.0,
            25.0,
            33.0,
            length_m - 20.0,
            length_m - 10.0,
            length_m - 3.0,
        ] {
            let mut scene = TestScene::new(&map, 150);
            scene.player = Some(player_in_lane(&map, blocked, along_m, 1.4, 0.9));
            for lane in network.lanes.ids().filter(|&lane| lane != blocked) {
                scene.place(Saloon, lane, 40.0, 5.0);
            }
            let mut passed = std::collections::BTreeSet::new();
            scene.run_until(600, |scene| {
                passed.extend(
                    scene
                        .traffic
                        .vehicles()
                        .filter(|car| car.lane == map.lane([0, 1], [1, 1]))
                        .map(|car| car.id),
                );
                assert!(
                    scene.raw_tick % 5 > 0 || clearance_m(scene) > 0.15,
                    "{along_m} m along a {class:?}"
                );
                false
            });
            let faults = &scene.audit.faults;
            assert!(
                !faults.has_forbidden() && faults.longest_stop_s < 150.0,
                "{along_m} m along a {class:?}: {faults:?}"
            );
            assert!(passed.len() > 3);
        }
    }
}
