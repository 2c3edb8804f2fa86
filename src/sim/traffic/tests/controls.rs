//! The cases in which junctions without signals, and links between near ones, are known to lock.

use glam::Vec2;

use super::scene::{TestMap, TestScene};
use crate::base::id::ThingId;
use crate::checks::crossroads::{Arrivals, Crossroads};
use crate::city::{Control, EntryRule, LaneId, RoadClass, VehicleKind};
use crate::edit::{Edit, WayKind};
use crate::recipe::Recipe;

/// Well clear of the land's own road.
const HUB: Vec2 = Vec2::new(600.0, 600.0);

fn road(class: RoadClass, from: Vec2, to: Vec2) -> Edit {
    Edit::Build {
        kind: WayKind::Road(class),
        points: vec![HUB + from, HUB + to],
    }
}

/// Dead ends that meet at a hub, evenly spaced.
fn star(side: &str, class: RoadClass, arm_count: u32, control: Control) -> TestMap {
    let spoke = |arm: u32| {
        road(
            class,
            Vec2::ZERO,
            Vec2::from_angle(0.3 + std::f32::consts::TAU * arm as f32 / arm_count as f32) * 220.0,
        )
    };
    let mut edits: Vec<Edit> = (0..arm_count).map(spoke).collect();
    edits.push(Edit::Control { control, near: HUB });
    TestMap::edited(side, &edits)
}

fn lanes_where(map: &TestMap, holds: impl Fn(&crate::city::Lane) -> bool) -> Vec<LaneId> {
    map.city
        .network
        .lanes
        .entries()
        .filter(|(_, lane)| holds(lane))
        .map(|(id, _)| id)
        .collect()
}

/// Queues cars in some lanes, and checks that each gets out of its own in time, with no fault.
#[track_caller]
fn assert_queues_clear(
    map: &TestMap,
    lanes: &[LaneId],
    cars_each: usize,
    people: usize,
    seconds: u32,
) {
    let mut scene = TestScene::new(map, people);
    let mut waiting: Vec<(ThingId, LaneId)> = Vec::new();
    for &lane in lanes {
        waiting.extend(
            scene
                .place_queue(lane, cars_each)
                .into_iter()
                .map(|id| (id, lane)),
        );
    }
    let road_of = |lane: LaneId| map.city.network.road_of(lane);
    let has_cleared = scene.run_until(seconds, |scene| {
        waiting.retain(|&(id, lane)| road_of(scene.vehicle(id).lane) == road_of(lane));
        waiting.is_empty()
    });
    assert!(has_cleared, "{} cars are left", waiting.len());
    scene.assert_faultless();
}

#[test]
fn a_roundabout_with_a_queue_on_every_arm_keeps_turning() {
    for (side, class, arm_count) in [
        ("right", RoadClass::Street, 3),
        ("left", RoadClass::Street, 4),
        ("right", RoadClass::Lane, 6),
        ("right", RoadClass::Boulevard, 4),
        ("left", RoadClass::Parkway, 5),
    ] {
        println!("{arm_count} arms of {class:?}");
        let map = star(side, class, arm_count, Control::Roundabout);
        assert_queues_clear(
            &map,
            &lanes_where(&map, |lane| lane.entry == EntryRule::Roundabout),
            12,
            200,
            900,
        );
    }
}

#[test]
fn traffic_circles_a_roundabout_with_its_own_kerb_on_the_outside() {
    for (side, spin) in [("right", 1.0), ("left", -1.0)] {
        let map = star(side, RoadClass::Street, 4, Control::Roundabout);
        let runs = map
            .city
            .network
            .turns
            .iter()
            .filter_map(|turn| Some((turn, turn.ring?.span.middle_m())));
        let spins: Vec<f32> = runs
            .map(|(turn, along_m)| {
                (turn.path.point_at(along_m).truncate() - HUB)
                    .perp_dot(turn.path.direction_at(along_m))
                    .signum()
            })
            .collect();
        assert_eq!(spins, [spin; 12]);
    }
}

#[test]
fn everyone_halts_at_an_all_way_stop_and_goes_in_turn() {
    let map = star("right", RoadClass::Street, 4, Control::Stop);
    let lanes = lanes_where(&map, |lane| lane.entry == EntryRule::Stop);
    assert_queues_clear(&map, &lanes, 10, 200, 500);
    let mut scene = TestScene::new(&map, 0);
    let lone = scene.place(VehicleKind::Saloon, lanes[0], 100.0, 8.0);
    let mut has_halted = false;
    assert!(scene.run_until(60, |scene| {
        has_halted |= scene.vehicle(lone).speed_mps < 0.1;
        scene.is_in_junction(&scene.vehicle(lone))
    }));
    assert!(has_halted);
}

#[test]
fn a_link_of_any_shortness_between_two_signals_does_not_lock() {
    for apart_m in [22.0, 30.0, 38.0, 46.0] {
        println!("{apart_m} m apart");
        let mut edits = vec![road(RoadClass::Street, Vec2::X * -250.0, Vec2::X * 250.0)];
        edits.extend(
            [(0.0, 250.0), (apart_m, -250.0)]
                .map(|(x, y)| road(RoadClass::Street, Vec2::X * x, Vec2::new(x, y))),
        );
        edits.push(Edit::Control {
            control: Control::Signals,
            near: HUB,
        });
        let is_cluster = TestMap::edited("right", &edits)
            .city
            .streets
            .junctions
            .iter()
            .any(|junction| junction.arms.len() == 4);
        edits.extend((!is_cluster).then_some(Edit::Control {
            control: Control::Signals,
            near: HUB + Vec2::X * apart_m,
        }));
        let map = TestMap::edited("right", &edits);
        assert_eq!(is_cluster, apart_m < 35.0);
        assert_queues_clear(
            &map,
            &lanes_where(&map, |lane| {
                map.city.network.signals[lane.junction.index()].is_some()
            }),
            14,
            100,
            1200,
        );
    }
}

#[test]
fn a_minor_road_gets_out_against_an_endless_stream() {
    let crossroads = Crossroads::new(&Recipe::default(), Control::GiveWay);
    let mut run = crossroads.start([Arrivals::Endless; 2]);
    run.run_seconds(900.0);
    let [main, minor] = run
        .streams
        .each_ref()
        .map(|stream| stream.count_since(300.0));
    assert!(minor >= 12 && main > 5 * minor, "{minor} against {main}");
}

#[test]
fn a_full_dead_end_turns_round_and_empties() {
    for (side, class) in [
        ("right", RoadClass::Lane),
        ("left", RoadClass::Street),
        ("right", RoadClass::Boulevard),
    ] {
        let map = TestMap::edited(
            side,
            &[
                road(RoadClass::Street, Vec2::X * -300.0, Vec2::X * 300.0),
                road(class, Vec2::ZERO, Vec2::Y * 90.0),
            ],
        );
        assert_queues_clear(
            &map,
            &lanes_where(&map, |lane| lane.length_m < 90.0),
            20,
            50,
            600,
        );
    }
}
