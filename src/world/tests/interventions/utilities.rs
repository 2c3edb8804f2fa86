//! Cutting and mending the mains.

use super::{intervene, morning_town, road_ids, trunk_main};
use crate::base::id::ThingId;
use crate::base::polyline::nearest_on_segment;
use crate::city::{JunctionId, RoadId};
use crate::sim::interventions::Intervention::{Cut, Mend};
use crate::sim::utilities::Utility;
use crate::world::{History, World};
use glam::Vec2;
use std::collections::BTreeSet;

/// Returns the mains that are still supplied from the plant when one is cut, by a flood fill.
fn supplied_mains(world: &World, utility: Utility, cut: RoadId) -> BTreeSet<RoadId> {
    let feeders = world
        .simulation
        .utilities
        .mains
        .feeders(world.city(), utility);
    let fed_by = |feeder: Option<RoadId>| {
        road_ids(world.city()).filter(move |road| feeders[road.index()] == feeder)
    };
    let mut frontier: Vec<RoadId> = fed_by(None).collect();
    assert_eq!(frontier.len(), 1, "one main is at the plant");
    let mut supplied = BTreeSet::new();
    while let Some(main) = frontier.pop() {
        if main != cut && supplied.insert(main) {
            frontier.extend(fed_by(Some(main)));
        }
    }
    supplied
}

/// Asserts that every seventh building draws on the main under its nearest road.
fn assert_buildings_use_nearest_main(world: &World) {
    let city = world.city();
    let distance_m = |road: RoadId, point: Vec2| {
        let road = &city.streets.roads[road];
        nearest_on_segment(point, road.start(), road.point_at(road.length_m, 0.0)).distance(point)
    };
    let served_by = &world.simulation.utilities.mains.served_by;
    for (building, &main) in city.buildings.iter().zip(served_by).step_by(7) {
        let centre = building.lot.centroid();
        let to_main_m = distance_m(main, centre);
        assert!(road_ids(city).all(|road| to_main_m <= distance_m(road, centre) + 0.01));
    }
}

/// Asserts that a main shares a junction with the one that feeds it, if one does.
fn assert_main_meets_its_feeder(world: &World, utility: Utility, main: RoadId) {
    let roads = &world.city.streets.roads;
    let feeders = world
        .simulation
        .utilities
        .mains
        .feeders(world.city(), utility);
    if let Some(feeder) = feeders[main.index()] {
        let main_ends = roads[main].ends;
        assert!(roads[feeder].ends.iter().any(|end| main_ends.contains(end)));
    }
}

/// Asserts that exactly the buildings on unsupplied mains lack a utility, lack no other, and have
/// an explanation.
fn assert_outages_match(world: &World, cut_utility: Utility, supplied: &BTreeSet<RoadId>) {
    let utilities = &world.simulation.utilities;
    for (index, main) in utilities.mains.served_by.iter().enumerate() {
        let is_supplied = supplied.contains(main);
        for utility in Utility::ALL {
            let lacks = utilities.cut_upstream_of_building(utility, index).is_some();
            assert_eq!(lacks, utility == cut_utility && !is_supplied);
        }
        assert_eq!(
            world.explain(ThingId::building(index)).is_empty(),
            is_supplied
        );
    }
}

/// Asserts that a dark signal has an arm without power, and a working one has an arm with power.
fn assert_dark_signals_match(world: &World, cut_utility: Utility, supplied: &BTreeSet<RoadId>) {
    let city = world.city();
    for (index, junction) in city.streets.junctions.indexed() {
        if city.network.signals[index].is_none() {
            continue;
        }
        let powered_arms = junction
            .arms
            .iter()
            .filter(|arm| cut_utility != Utility::Power || supplied.contains(&arm.road))
            .count();
        if world.simulation.signals.is_dark(JunctionId::new(index)) {
            assert!(powered_arms < junction.arms.len());
        } else {
            assert!(powered_arms > 0);
        }
    }
}

#[test]
fn exactly_what_lies_downstream_of_a_cut_goes_without() {
    for seed in 0..3 {
        let mut world = morning_town(seed, &[("cars", "0"), ("people", "0")]);
        assert_buildings_use_nearest_main(&world);
        let mut history = History::default();
        history.snapshot_if_due(&world);
        let mut cuts: Vec<RoadId> = road_ids(world.city()).step_by(41).collect();
        cuts.push(trunk_main(&world));
        for utility in Utility::ALL {
            for &cut in &cuts {
                assert_main_meets_its_feeder(&world, utility, cut);
                intervene(&mut world, Cut(utility, cut));
                let supplied = supplied_mains(&world, utility, cut);
                assert_outages_match(&world, utility, &supplied);
                assert_dark_signals_match(&world, utility, &supplied);
                history.rewind(&mut world, 0);
            }
        }
    }
}

/// Returns where the van that has been called out is, if there is one.
fn repair_van_position(world: &World) -> Option<Vec2> {
    let mut vehicles = world.simulation.traffic.vehicles();
    let van = vehicles.find(|vehicle| vehicle.is_crew())?;
    let centre = van.pose(&world.city.network, 0.0).position;
    Some(centre.truncate())
}

#[test]
fn power_returns_only_after_the_van_has_driven_there_and_stood() {
    for seed in 0..3 {
        let mut world = morning_town(seed, &[("people", "0"), ("cars", "300")]);
        let cut = trunk_main(&world);
        intervene(&mut world, Cut(Utility::Power, cut));
        world.run_ticks(300);
        intervene(&mut world, Mend(Utility::Power, cut));

        let is_power_off = |world: &World| {
            let utilities = &world.simulation.utilities;
            utilities
                .cut_upstream_of_road(Utility::Power, cut)
                .is_some()
        };
        let mut van_path = Vec::new();
        while is_power_off(&world) {
            van_path.extend(repair_van_position(&world));
            world.run_ticks(1);
            assert!(world.tick() < 12_000, "seed {seed}: no crew came");
        }

        let work_site = van_path[van_path.len() - 1];
        let never_jumps = van_path
            .windows(2)
            .all(|pair| pair[0].distance(pair[1]) < 2.5);
        assert!(never_jumps, "seed {seed}");
        assert!(van_path[0].distance(work_site) > 30.0, "seed {seed}");
        let cut_middle = world.city.streets.roads[cut].midpoint();
        assert!(work_site.distance(cut_middle) < 150.0, "seed {seed}");
        let ticks_at_site = van_path
            .iter()
            .rev()
            .take_while(|position| position.distance(work_site) < 1.0)
            .count();
        assert!(ticks_at_site >= 290, "seed {seed}");
        for junction in (0..world.city.network.signals.len()).map(JunctionId::new) {
            assert!(!world.simulation.signals.is_dark(junction));
        }
    }
}
