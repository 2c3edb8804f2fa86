//! The ways in which other simulators lock or crash, each staged on a tiny map.

use super::scene::{TestMap, TestScene};
use crate::city::RoadClass::{Boulevard, Shore, Street};
use crate::city::VehicleKind::{Bus, Saloon};
use crate::sim::crowd::WalkPhase;
use crate::sim::street_control::signals::{AS_BUILT, Aspect};
use std::collections::BTreeSet;

#[test]
fn nobody_enters_a_junction_that_they_cannot_leave() {
    let mut map = TestMap::three_rows(Street, &[0.0, 150.0, 205.0, 350.0]);
    let east = map.force_route(&[[0, 1], [1, 1], [2, 1], [3, 1]]);
    let north = map.force_route(&[[1, 0], [1, 1], [1, 2]]);
    // The far signal holds the short link for 150 s, while the near one gives it three greens.
    let far = map.signal([2, 1]);
    far.phase_end_ticks = vec![1500, 9000];
    far.offset_ticks = 0;
    let mut scene = TestScene::new(&map, 0);
    let eastbound = scene.place_queue(east[0], 12);
    let northbound = scene.place_queue(north[0], 12);
    let stands_inside = |scene: &mut TestScene| {
        scene.traffic.vehicles().any(|car| {
            scene.is_in_junction(car) && car.speed_mps == 0.0 && car.acceleration_mps2 <= 0.0
        })
    };
    assert!(!scene.run_until(145, stands_inside));
    assert!(
        northbound
            .iter()
            .all(|&id| scene.vehicle(id).lane != north[0] || scene.vehicle(id).odometer_m > 300.0)
    );
    assert_eq!(
        eastbound
            .iter()
            .filter(|&&id| scene.vehicle(id).lane == east[1])
            .count(),
        5,
        "the link is full"
    );
    assert!(scene.all_reach(&eastbound, &[east[2]], 200));
    scene.assert_faultless();
}

#[test]
fn opposing_left_turners_do_not_lock_on_a_link_that_holds_one_car() {
    for offset in (0..480).step_by(60) {
        let mut map = TestMap::three_rows(Street, &[0.0, 150.0, 179.0, 330.0]);
        let ways = [
            [[0, 1], [1, 1], [2, 1], [2, 2]],
            [[3, 1], [2, 1], [1, 1], [1, 0]],
        ]
        .map(|route| map.force_route(&route));
        assert!(map.city.network.lanes[ways[0][1]].length_m < 8.0);
        map.signal([2, 1]).offset_ticks = offset;
        let mut scene = TestScene::new(&map, 0);
        let cars = [0, 1]
            .map(|way| {
                [
                    scene.place_queue(ways[way][1], 1),
                    scene.place_queue(ways[way][0], 3),
                ]
                .concat()
            })
            .concat();
        assert!(
            scene.all_reach(&cars, &[ways[0][2], ways[1][2]], 300),
            "offset {offset}"
        );
        scene.assert_faultless();
    }
}

#[test]
fn a_full_ring_of_four_blocks_does_not_lock() {
    let lines = [0.0, 110.0, 160.0, 210.0, 320.0];
    let map = TestMap::new(Street, &lines, &lines);
    let ring = map.lanes(&[
        [1, 1],
        [1, 2],
        [1, 3],
        [2, 3],
        [3, 3],
        [3, 2],
        [3, 1],
        [2, 1],
        [1, 1],
    ]);
    let feeders = [
        [[1, 0], [1, 1]],
        [[0, 3], [1, 3]],
        [[3, 4], [3, 3]],
        [[4, 1], [3, 1]],
    ];
    let mut scene = TestScene::new(&map, 0);
    let on_ring: Vec<_> = ring
        .iter()
        .flat_map(|&lane| scene.place_queue(lane, 99))
        .collect();
    feeders
        .into_iter()
        .for_each(|[from, to]| drop(scene.place_queue(map.lane(from, to), 10)));
    // Every driver who can go on round the ring means to, whenever they come into a lane.
    let network = &map.city.network;
    let mut lanes_of = std::collections::BTreeMap::new();
    let mut was_full = false;
    for tick in 0..9000 {
        for car in scene
            .traffic
            .queues
            .iter_mut()
            .flat_map(|queue| &mut queue.vehicles)
        {
            let onward = network.lanes[car.lane]
                .turn_ids()
                .find(|&turn| ring.contains(&network.turns[turn].to));
            if let Some(turn) =
                onward.filter(|_| lanes_of.insert(car.id, car.lane) != Some(car.lane))
            {
                car.set_turn(network, turn);
            }
        }
        scene.step();
        was_full |= tick == 50 && on_ring.iter().all(|&id| scene.vehicle(id).odometer_m < 1.0);
    }
    assert!(was_full, "at first nobody on the ring has anywhere to go");
    assert!(on_ring.iter().all(|&id| scene.vehicle(id).odometer_m > 0.0));
    scene.assert_faultless();
}

/// Each side street takes its share of what room there is, so the share of the last in line halves
/// at every junction.
#[test]
fn side_streets_do_not_starve_the_back_of_a_long_jam() {
    let mut map = TestMap::three_rows(
        Street,
        &[0.0, 150.0, 190.0, 230.0, 270.0, 310.0, 350.0, 500.0],
    );
    let main = map.force_route(
        &(0..8)
            .map(|column| [column, 1])
            .collect::<Vec<[usize; 2]>>(),
    );
    let sides: Vec<_> = (1..6)
        .map(|column| map.force_route(&[[column, 0], [column, 1], [column + 1, 1]])[0])
        .collect();
    let mut scene = TestScene::new(&map, 0);
    main[..6]
        .iter()
        .chain(&sides)
        .for_each(|&lane| drop(scene.place_queue(lane, 99)));
    scene.run_until(900, |_| false);
    // Without the inheritance of waits it is 186 s.
    assert!(
        scene.audit.faults.longest_stop_s < 150.0,
        "{:?}",
        scene.audit.faults
    );
    scene.assert_faultless();
}

#[test]
fn a_stream_of_people_does_not_starve_a_turn() {
    let mut map = TestMap::new(Street, &[0.0, 70.0, 140.0], &[0.0, 70.0, 140.0]);
    let way = map.force_route(&[[1, 0], [1, 1], [2, 1]]);
    let mut scene = TestScene::new(&map, 3000);
    scene.run_until(60, |_| false);
    scene.audit = Default::default();
    let cars = scene.place_queue(way[0], 4);
    let strip = map.city.network.turns[scene.vehicle(cars[0]).turn]
        .crossings
        .unwrap()[1]
        .strip;
    let mut crossers = BTreeSet::new();
    let mut through = BTreeSet::<crate::base::id::ThingId>::new();
    let all_turned = scene.run_until(220, |scene| {
        let is_on_strip = |walk: crate::city::WalkId| {
            map.city.walks.walks[walk]
                .crossing
                .is_some_and(|id| map.city.network.crossings[id].strip == strip)
        };
        let people = scene.crowd.people().iter();

        crossers.extend(
            people
                .filter(|one| one.phase == WalkPhase::Crossing && is_on_strip(one.walk))
                .map(|one| one.id),
        );
        through.extend(cars.iter().filter(|&&id| scene.vehicle(id).lane == way[1]));
        through.len() == cars.len()
    });
    assert!(
        all_turned && crossers.len() > 30,
        "{} turned across {} people",
        through.len(),
        crossers.len()
    );
    scene.assert_faultless();
}

#[test]
fn cross_traffic_waits_for_the_tail_of_a_slow_bus() {
    let mut map = TestMap::three_rows(Boulevard, &[0.0, 150.0, 300.0]);
    let north = map.force_route(&[[1, 0], [1, 1], [1, 2]]);
    let east = map.force_route(&[[0, 1], [1, 1], [2, 1]]);
    let mut close_calls = 0;
    // The bus sets off in the last moments of its green, and a car comes at speed as the other
    // green begins.
    for (green_left, car_to_line_m) in (1..20)
        .step_by(3)
        .flat_map(|ticks| [70.0, 85.0, 100.0].map(|m| (ticks, m)))
    {
        let plan = map.signal([1, 1]);
        plan.offset_ticks =
            480 - (plan.phase_end_ticks[0] - plan.all_red_ticks - plan.amber_ticks - green_left);
        let mut scene = TestScene::new(&map, 0);
        let bus = scene.place(Bus, north[0], 0.5, 0.0);
        let car = scene.place(Saloon, east[0], car_to_line_m, 11.0);
        let lane = &map.city.network.lanes[east[0]];
        let mut is_close = false;
        assert!(scene.run_until(30, |scene| {
            let is_green =
                AS_BUILT.aspect(&map.city.network, lane.junction, lane.phase, scene.raw_tick)
                    == Aspect::Green;
            is_close |= is_green && scene.is_in_junction(&scene.vehicle(bus));
            scene.vehicle(car).lane == east[1]
        }));
        close_calls += u32::from(is_close);
        scene.assert_faultless();
    }
    assert!(close_calls > 10, "{close_calls}");
}

#[test]
fn nobody_brakes_hard_wherever_amber_finds_them() {
    let mut map = TestMap::new(Shore, &[0.0, 150.0, 300.0], &[0.0, 300.0, 600.0]);
    map.city.network.turns.iter_mut().for_each(|turn| {
        turn.admits_long_vehicles |= turn.direction == crate::city::TurnDirection::Straight
    });
    let north = map.force_route(&[[1, 0], [1, 1], [1, 2]]);
    let plan = map.signal([1, 1]);
    plan.offset_ticks =
        480 - (plan.phase_end_ticks[0] - plan.all_red_ticks - plan.amber_ticks - 50);
    for (kind, speed) in [(Saloon, 15.0), (Bus, 12.5)] {
        let mut went = 0;
        for metres in 0..100 {
            let mut scene = TestScene::new(&map, 0);
            let id = scene.place(kind, north[0], 5.0 * speed + metres as f32, speed);
            let mut hardest = 0_f32;
            went += u32::from(scene.run_until(20, |scene| {
                hardest = hardest.max(-scene.vehicle(id).acceleration_mps2);
                scene.is_in_junction(&scene.vehicle(id))
            }));
            assert!(
                hardest < 3.3,
                "{kind:?} brakes at {hardest} m/s² from {metres} m"
            );
            scene.assert_faultless();
        }
        assert!(
            (15..45).contains(&went),
            "{went} of the {kind:?}s went through"
        );
    }
}
