//! Lines, timetables, journey plans and boats.

use super::*;
use crate::base::polygon::Polygon;
use crate::city::{OverheadRailway, TICKS_PER_SECOND};
use crate::fixtures::{populated, recipe, seeds};
use crate::sim::Simulation;
use crate::sim::interventions::Intervention;
use crate::sim::residents::Capacity;
use std::collections::BTreeSet;

/// Runs only the trains and the boats, and shows them to `observe` once a second.
fn run_shuttles(city: &City, seconds: u32, mut observe: impl FnMut(&Transit)) {
    let capacities = Vec::from_iter(city.buildings.slots().map(Capacity::of_building));
    let mut state = Transit::new(city, &Register::new(city, &capacities), 0).state;
    state.plans.clear();
    let mut transit = Transit::resume(city, &ShutLanes::new(), state);
    let mut traffic = Traffic::new(
        &city.network,
        &city.recipe.parameters,
        city.recipe.root_seed(),
    );
    let mut crosswalks = Crosswalks::new(&city.network);
    for tick_of_day in 1..seconds * TICKS_PER_SECOND {
        let roads = &TrafficContext::without_demand(&city.network, tick_of_day.into());
        transit.step(&mut TransitContext {
            city,
            roads,
            traffic: &mut traffic,
            crosswalks: &mut crosswalks,
            tick_of_day,
        });
        if tick_of_day % TICKS_PER_SECOND == 0 {
            observe(&transit);
        }
    }
}

#[derive(Debug)]
struct Hull {
    is_ferry: bool,
    /// Its bow, its shoulders, its quarters and its stern.
    outline: Polygon,
}

fn hulls(transit: &Transit) -> Vec<Hull> {
    let hull = |is_ferry: bool, position: Vec3, heading: Vec2| {
        let half = if is_ferry {
            Vec2::new(17.0, 4.5)
        } else {
            Vec2::new(5.0, 1.6)
        };
        let corners = [
            [1.0, 0.0],
            [0.7, 1.0],
            [-0.7, 1.0],
            [-1.0, 0.0],
            [-0.7, -1.0],
            [0.7, -1.0],
        ];
        let vertices =
            corners.map(|corner| position.truncate() + heading.rotate(Vec2::from(corner) * half));
        Hull {
            is_ferry,
            outline: Polygon {
                vertices: vertices.into(),
            },
        }
    };
    let ferries = transit
        .shuttles(0.0)
        .filter(|(_, run, _)| transit.cabin_kind(run) == CabinKind::Ferry);
    let ferries = ferries.map(|(_, _, pose)| hull(true, pose.position, pose.heading()));
    ferries
        .chain(
            transit
                .boats(0.0)
                .map(|boat| hull(false, boat.position, boat.heading)),
        )
        .collect()
}

fn is_dry(city: &City, point: Vec2) -> bool {
    city.terrain.land_at(point).is_some()
        || city.terrain.mainland.height_at(point) > -1.0
        || city.terrain.is_on_pier(point)
}

/// Asserts that a point has headroom, and is clear of the piers, under any bridge that it is
/// beneath. Returns how many bridges that is.
fn assert_clears_bridges(city: &City, point: Vec2, seed: &str, boat: &Hull) -> u32 {
    let mut bridges_overhead = 0;
    for bridge in &city.bridges {
        let road = &city.streets.roads[bridge.road];
        let at = road.offset_of(point);
        let is_beneath = at.left_m.abs() < 16.0 && (0.0..road.length_m).contains(&at.along_m);
        if is_beneath {
            bridges_overhead += 1;
            let mut piers = bridge
                .main_piers_m(road)
                .ends_m()
                .into_iter()
                .chain(bridge.approach_piers_m(road));
            let has_headroom = road.level_at(at.along_m) > 14.0;
            let is_clear_of_piers = piers.all(|pier| (pier - at.along_m).abs() > 6.0);
            assert!(
                has_headroom && is_clear_of_piers,
                "seed {seed}: {at:?} on {} {:?} {:?}, {boat:?}",
                road.length_m,
                bridge.main_piers_m(road),
                bridge.kind
            );
        }
    }
    bridges_overhead
}

#[test]
fn boats_keep_to_the_water_clear_of_piers_and_of_one_another_and_pass_under_bridges() {
    for (seed, scale) in [
        ("1", "1"),
        ("lisbon", "1"),
        ("3", "0.25"),
        ("4", "0.05"),
        ("5", "0.5"),
        ("6", "2"),
    ] {
        let city = City::generate(&recipe(&[("seed", seed), ("scale", scale)]));
        let [mut passages, mut ferries] = [0, 0];
        let mut stood_s = BTreeMap::new();
        run_shuttles(&city, 3000, |transit| {
            let hulls = hulls(transit);
            for (index, boat) in hulls.iter().enumerate() {
                ferries += u32::from(boat.is_ferry);
                for &point in &boat.outline.vertices {
                    assert!(!is_dry(&city, point), "seed {seed}: {boat:?}");
                    passages += assert_clears_bridges(&city, point, seed, boat);
                    let mut others = hulls[..index].iter().chain(&hulls[index + 1..]);
                    assert!(
                        others.all(|other| other.outline.distance_outside(point) > 2.0),
                        "seed {seed}: {boat:?}"
                    );
                }
            }
            for boat in transit.boats(0.0) {
                let stood_s = stood_s.entry(boat.number).or_insert(0);
                *stood_s = if boat.speed_mps < 0.1 {
                    *stood_s + 1
                } else {
                    0
                };
                assert!(*stood_s < 600, "seed {seed}: {boat:?} waits for ever");
            }
        });
        assert!(
            passages > 0 && (ferries > 0 || scale != "1"),
            "seed {seed}: {passages} {ferries}"
        );
    }
}

#[test]
fn a_train_stops_at_every_station_and_nowhere_else_and_keeps_its_timetable() {
    let city = City::generate(&recipe(&[]));
    let mut stood = BTreeMap::new();
    run_shuttles(&city, 1500, |transit| {
        let (_, run, train) = transit.shuttles(0.0).next().unwrap();
        assert!(transit.cabin_kind(run) == CabinKind::Train && train.speed_mps.abs() < 16.1);
        let is_under = |road: &&crate::city::Road| {
            let at = road.offset_of(train.position.truncate());
            at.left_m.abs() < 2.0 && (0.0..=road.length_m).contains(&at.along_m)
        };
        let road = city.streets.roads.iter().find(is_under).unwrap();
        assert_ne!(road.overhead, OverheadRailway::Absent);
        if run.dwell.is_some() {
            assert_eq!(
                (road.overhead, train.speed_mps),
                (OverheadRailway::Station, 0.0)
            );
            *stood.entry(road.ends[0]).or_insert(0) += 1;
        } else {
            let due_s = transit.route_of(run).calls[run.call].arrival_offset_s;
            assert!(run.age_ticks / 10 <= due_s + 1, "it is late");
        }
    });
    let stations = city
        .streets
        .roads
        .iter()
        .filter(|road| road.overhead == OverheadRailway::Station);
    assert_eq!(stood.len(), stations.count());
    assert!(
        stood.len() > 2 && stood.values().all(|&seconds| seconds >= 19),
        "{stood:?}"
    );
}

fn town(seed: u32) -> (City, Simulation) {
    populated(&recipe(&[
        ("seed", &seed.to_string()),
        ("scale", "0.25"),
        ("time", "10:00"),
        ("people", "1500"),
    ]))
}

#[test]
fn buses_call_at_the_stops_of_their_routes_in_order_and_open_their_doors_only_there() {
    for seed in seeds(2) {
        let (city, mut simulation) = town(seed);
        let mut last_calls = BTreeMap::new();
        let [mut made, mut skipped] = [0, 0];
        for _ in 0..6000 {
            simulation.step(&city, None);
            let transit = &simulation.transit;
            for (&id, run) in transit
                .state
                .runs
                .iter()
                .filter(|(_, run)| run.door_openness(0.0) > 0.9)
            {
                let pose = simulation.cabin_pose(&city, id, 0.0).unwrap();
                let stop = transit.stop_of(run);
                assert!(
                    pose.speed_mps.abs() < 0.3,
                    "seed {seed}: it moves with its doors open"
                );
                assert!(stop.doorway_near(pose.position).unwrap()[1].distance(pose.position) < 7.0);
                match last_calls.insert(id, (run.route, run.call)) {
                    Some((route, call)) if route == run.route && call != run.call => {
                        assert!(call < run.call);
                        made += 1;
                        skipped +=
                            u32::from(transit.route_of(run).call_after(call) != Some(run.call));
                    }
                    _ => {}
                }
            }
        }
        assert!(
            made > 60 && 30 * skipped < made,
            "seed {seed}: {made} calls, {skipped} skipped"
        );
    }
}

#[test]
fn a_closure_diverts_a_line_and_its_buses_still_arrive() {
    let (city, mut simulation) = town(3);
    let roads_of = |transit: &Transit, route: usize| {
        let lanes = transit.network.routes[route]
            .calls
            .iter()
            .flat_map(|call| &call.lanes);
        BTreeSet::from_iter(lanes.map(|&lane| city.network.road_of(lane)))
    };
    let route = 2 * simulation.transit.network.shuttle_count();
    let before = roads_of(&simulation.transit, route);
    let calls = &simulation.transit.network.routes[route].calls;
    let past_closure = calls.len() / 2;
    let closed = city.network.road_of(calls[past_closure].lanes[0]);
    simulation.intervene(&city, Intervention::Close(closed));
    simulation.apply_closures(&city);
    let after = roads_of(&simulation.transit, route);
    assert!(!after.contains(&closed) && !after.is_subset(&before));

    let mut short_of_it = BTreeSet::new();
    let has_come_round = (0..12_000).any(|_| {
        simulation.step(&city, None);
        let mut runs = simulation
            .transit
            .state
            .runs
            .iter()
            .filter(|(_, run)| run.route == route && run.dwell.is_some());
        runs.any(|(&id, run)| {
            short_of_it.extend((run.call < past_closure).then_some(id));
            run.call >= past_closure && short_of_it.contains(&id)
        })
    });
    assert!(has_come_round);
    simulation.intervene(&city, Intervention::Reopen(closed));
    simulation.apply_closures(&city);
    assert_eq!(roads_of(&simulation.transit, route), before);
}

#[test]
fn a_planned_journey_can_be_made_by_the_timetables_and_no_single_ride_beats_it() {
    let (city, simulation) = populated(&recipe(&[("people", "0"), ("scale", "0.6")]));
    let network = &simulation.transit.network;
    let stops = Vec::from_iter(
        network
            .served_stops()
            .filter(|(_, stop)| stop.access.is_some()),
    );
    let entrance = |id: StopId| network.stop(id).access.as_ref().unwrap().points[0].truncate();
    let mut rng = city.recipe.root_seed().stream("test").rng(0);
    let mut with_changes = 0;
    for _ in 0..300 {
        let [(from, _), (to, _)] = [rng.pick(&stops), rng.pick(&stops)];
        let now_s = rng.index_below(86_400) as i32;
        let connections = network.plan_journey(entrance(from), entrance(to), now_s);
        let (mut here, mut time_s) = (entrance(from), now_s);
        for connection in &connections {
            let route = &network.routes[connection.route];
            let [first, last] = connection.calls.map(|call| &route.calls[call]);
            let start_s = connection.departure_s - first.offset_s;
            assert_eq!(route.timetable.next_s(start_s), start_s);
            assert_eq!(
                (first.stop, last.stop),
                (connection.ride.from, connection.ride.to)
            );
            assert_eq!(connection.arrival_s, start_s + last.arrival_offset_s);
            assert!(time_s + walking_time_s(here, entrance(first.stop)) <= connection.departure_s);
            (here, time_s) = (entrance(last.stop), connection.arrival_s);
        }
        with_changes += u32::from(connections.len() > 1);
        let felt_s = time_s
            + (1.5 * walking_time_s(here, entrance(to)) as f32) as i32
            + 180 * connections.len() as i32;
        for route in &network.routes {
            let [boards, alights] =
                [from, to].map(|stop| route.served_calls().find(|(_, call)| call.stop == stop));
            if let (Some((first, boards)), Some((last, alights))) = (boards, alights)
                && first < last
            {
                let direct_s =
                    route.timetable.next_s(now_s - boards.offset_s) + alights.arrival_offset_s;
                assert!(felt_s <= direct_s + 180, "{connections:?}");
            }
        }
    }
    assert!(with_changes > 30, "{with_changes}");
}

#[test]
fn every_stop_and_its_doors_can_be_reached_on_foot() {
    for seed in seeds(4) {
        let (city, simulation) = populated(&recipe(&[
            ("seed", &seed.to_string()),
            ("people", "0"),
            ("cars", "0"),
        ]));
        for (_, stop) in simulation.transit.network.served_stops() {
            let is_blocked = |&&[row, doorstep]: &&[Vec3; 2]| !city.is_way_clear(row, doorstep);
            assert_eq!(
                stop.doorways.iter().find(is_blocked),
                None,
                "seed {seed}: {}",
                stop.name
            );
            let road = &city.streets.roads[city.streets.nearest_road(stop.position.truncate())];
            assert!(
                stop.access.is_some(),
                "seed {seed}: {}, over {} m of road",
                stop.name,
                road.length_m
            );
        }
    }
}
