//! Closing and reopening roads.

use super::{intervene, morning_town, road_ids};
use crate::base::id::ThingId;
use crate::city::{City, Road, RoadId};
use crate::sim::interventions::Intervention::{Close, Reopen};
use crate::world::World;
use crate::world::tests::tiny_town;
use glam::{Vec2, Vec3};
use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

/// Returns the time to drive a road at its speed limit.
fn free_flow_s(city: &City, road: &Road) -> f32 {
    road.length_m / road.class.speed_limit_mps(&city.recipe.parameters)
}

/// Lists the ends of a road (0, 1 or both) from which it has lanes.
fn entry_ends(road: &Road) -> impl Iterator<Item = usize> {
    (0..2).filter(|&end| road.lane_counts().leaving_end(end) > 0)
}

/// Returns the time from one end of a road to the other without it, by relaxing every other road
/// until nothing changes.
fn quickest_detour_s(city: &City, closed: RoadId, from_end: usize) -> f32 {
    let streets = &city.streets;
    let closed_ends = streets.roads[closed].ends;
    let mut best_s = vec![f32::INFINITY; streets.junctions.slot_count()];
    best_s[closed_ends[from_end].index()] = 0.0;
    loop {
        let previous_s = best_s.clone();
        for id in road_ids(city).filter(|&id| id != closed) {
            let road = &streets.roads[id];
            for end in entry_ends(road) {
                let from = road.ends[end].index();
                let to = road.ends[1 - end].index();
                best_s[to] = best_s[to].min(best_s[from] + free_flow_s(city, road));
            }
        }
        if best_s == previous_s {
            return best_s[closed_ends[1 - from_end].index()];
        }
    }
}

/// Whether a position is on a road or its sidewalks, in the middle two fifths of its length.
fn is_midway_along(road: &Road, position: Vec3) -> bool {
    let local = road.offset_of(position.truncate());
    (local.along_m / road.length_m - 0.5).abs() < 0.2
        && local.left_m.abs() < road.widths().walking_line_m() + 1.0
        && (position.z - road.level_at(local.along_m)).abs() < 1.5
}

/// How the roads were used over some time.
struct RoadUse {
    /// How many vehicles came into each road.
    entries: BTreeMap<RoadId, u32>,
    /// How many people were seen midway along a closed road.
    trespassers: usize,
}

impl RoadUse {
    /// Runs the world for four minutes, and looks at it twice a second. It does not count the entries
    /// of the `exempt` vehicles.
    fn observe(world: &mut World, exempt: &[ThingId]) -> Self {
        let mut last_roads = BTreeMap::new();
        let mut entries = BTreeMap::new();
        let mut trespassers = BTreeSet::new();
        for _ in 0..2 * 240 {
            world.run_ticks(5);
            let simulation = &world.simulation;
            for vehicle in simulation.traffic.vehicles() {
                let road = world.city.network.road_of(vehicle.lane);
                let last_road = last_roads.insert(vehicle.id, road);
                let has_entered =
                    last_road.is_some_and(|last| last != road) && !exempt.contains(&vehicle.id);
                *entries.entry(road).or_default() += u32::from(has_entered);
            }
            for &closed in simulation.closures.roads.keys() {
                for person in simulation.crowd.people() {
                    if is_midway_along(&world.city.streets.roads[closed], person.position) {
                        trespassers.insert(person.id);
                    }
                }
            }
        }
        Self {
            entries,
            trespassers: trespassers.len(),
        }
    }

    fn total_entries(&self, roads: &[RoadId]) -> u32 {
        roads.iter().filter_map(|road| self.entries.get(road)).sum()
    }
}

/// The vehicles that a closure has just caught in a lane with no other way out, or on their way into
/// one. They are let through, however long their queue takes.
fn caught_by_closure(world: &mut World) -> Vec<ThingId> {
    world.run_ticks(1);
    let traffic = &world.simulation.traffic;
    let is_shut = |lane| !traffic.is_open_to_cars(&world.city.network, lane);
    let caught = traffic
        .vehicles()
        .filter(|vehicle| is_shut(vehicle.lane) || is_shut(vehicle.next_lane));
    caught.map(|vehicle| vehicle.id).collect()
}

/// Returns the busiest road that is over 60 m long, and has a detour of under 70 s each way.
fn busiest_road_with_detour(city: &City, usual: &RoadUse) -> RoadId {
    let roads = &city.streets.roads;
    let mut candidates: Vec<RoadId> = usual.entries.keys().copied().collect();
    candidates.retain(|&id| roads[id].length_m > 60.0);
    candidates.sort_by_key(|id| Reverse(usual.entries[id]));
    let has_detour =
        |&id: &RoadId| entry_ends(&roads[id]).all(|end| quickest_detour_s(city, id, end) < 70.0);
    candidates.into_iter().find(has_detour).unwrap()
}

/// Asserts that the roads of a detour take as long as the quickest ways round, in all directions
/// together.
fn assert_is_quickest_detour(city: &City, closed: RoadId, detour: &[RoadId]) {
    let roads = &city.streets.roads;
    let detour_s: f32 = detour.iter().map(|&id| free_flow_s(city, &roads[id])).sum();
    let quickest_s: f32 = entry_ends(&roads[closed])
        .map(|end| quickest_detour_s(city, closed, end))
        .sum();
    assert!((detour_s - quickest_s).abs() < 1.0);
}

#[test]
fn a_closed_street_empties_and_its_traffic_takes_the_quickest_way_round() {
    let mut usual_on_detours = 0;
    let mut diverted_on_detours = 0;
    for seed in 0..3 {
        let mut world = morning_town(seed, &[("people", "1500")]);
        let city = world.city.clone();
        let mut untouched = World::load(&world.save()).unwrap();
        untouched.run_ticks(1500);
        let usual = RoadUse::observe(&mut untouched, &[]);
        let closed = busiest_road_with_detour(&city, &usual);
        assert!(usual.entries[&closed] > 15, "seed {seed}");

        intervene(&mut world, Close(closed));
        let detour = world.simulation.closures.roads[&closed].detour.clone();
        assert_is_quickest_detour(&city, closed, &detour);
        let caught = caught_by_closure(&mut world);
        world.run_ticks(1500);
        let diverted = RoadUse::observe(&mut world, &caught);
        assert_eq!(diverted.total_entries(&[closed]), 0, "seed {seed}");
        assert_eq!(diverted.trespassers, 0, "seed {seed}");
        let simulation = &world.simulation;
        let is_mouth_clear = |lane| simulation.traffic.is_lane_start_clear(lane);
        assert!(
            !simulation
                .closures
                .barriers(&city, is_mouth_clear)
                .is_empty()
        );
        usual_on_detours += usual.total_entries(&detour);
        diverted_on_detours += diverted.total_entries(&detour);

        intervene(&mut world, Reopen(closed));
        let reopened = RoadUse::observe(&mut world, &[]);
        assert!(reopened.entries[&closed] > 5, "seed {seed}");
    }
    assert!(
        diverted_on_detours > usual_on_detours,
        "{diverted_on_detours} against {usual_on_detours}"
    );
}

#[test]
fn closing_and_reopening_over_and_over_keeps_no_more_routing_tables_than_doing_it_once() {
    let table_counts_after = |repeats: usize| {
        let mut world = tiny_town();
        let road = world.city.streets.nearest_road(Vec2::ZERO);
        for _ in 0..repeats {
            intervene(&mut world, Close(road));
            intervene(&mut world, Reopen(road));
        }
        let travel_times = world.simulation.traffic.state().travel_times;
        travel_times
            .histories
            .map(|history| history.snapshots.len())
    };
    assert_eq!(table_counts_after(50), table_counts_after(1));
}
