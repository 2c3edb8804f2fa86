//! Whole cities: the audit, trips and routes.

use crate::checks::audit::Audit;
use crate::city::{
    BerthId, BerthKind, City, Lane, LaneId, Network, RoadClass, TICKS_PER_SECOND, TurnDirection,
    VehicleKind,
};
use crate::fixtures::{any_recipe, cases, populated, recipe, small_recipe};
use crate::sim::Simulation;
use crate::sim::street_control::signals::{AS_BUILT, Aspect};
use crate::sim::traffic::routes::{RouteTable, Routes, TravelTimeHistory};
use crate::sim::traffic::vehicle::{LaneTask, Manoeuvre};
use proptest::prelude::*;
use std::collections::{BTreeMap, BTreeSet};

/// Runs a simulation for some seconds, and returns the audit of that time.
fn run_audited(city: &City, simulation: &mut Simulation, seconds: u32) -> Audit {
    let mut audit = Audit::default();
    for _ in 0..seconds * TICKS_PER_SECOND {
        simulation.step(city, None);
        audit.observe_city(city, simulation);
    }
    audit
}

fn mean_speed_mps(simulation: &Simulation) -> f32 {
    simulation
        .traffic
        .vehicles()
        .map(|vehicle| vehicle.speed_mps)
        .sum::<f32>()
        / simulation.traffic.count() as f32
}

#[test]
fn the_rush_hour_flows_without_a_fault() {
    for seed in 0..4 {
        let (city, mut simulation) = populated(&small_recipe(seed));
        let Audit {
            faults,
            vehicle_ticks,
            ..
        } = run_audited(&city, &mut simulation, 400);
        assert!(
            !faults.has_forbidden() && faults.longest_stop_s <= 240.0,
            "seed {seed}: {faults:?}"
        );
        assert!(
            faults.hard_braking_ticks * 10_000 < vehicle_ticks,
            "seed {seed}: {faults:?}"
        );
        assert!(
            mean_speed_mps(&simulation) > 2.5,
            "seed {seed}: {} m/s",
            mean_speed_mps(&simulation)
        );
    }
}

#[test]
fn three_times_the_traffic_is_slow_but_does_not_lock() {
    let (city, mut simulation) = populated(&recipe(&[("scale", "0.1"), ("cars", "1800")]));
    let faults = run_audited(&city, &mut simulation, 1200).faults;
    assert!(
        !faults.has_forbidden() && faults.longest_stop_s < 600.0,
        "{faults:?}"
    );
    assert!(
        (0.5..4.0).contains(&mean_speed_mps(&simulation)),
        "{} m/s",
        mean_speed_mps(&simulation)
    );
}

proptest! {
    #![proptest_config(cases(24))]
    #[test]
    fn any_recipe_keeps_everyone_apart_and_behind_red_lights(recipe in any_recipe(0.12)) {
        let (city, mut simulation) = populated(&recipe);
        let faults = run_audited(&city, &mut simulation, 90).faults;
        prop_assert!(!faults.has_forbidden(), "{faults:?}");
    }
}

#[test]
fn every_kind_travels_by_every_kind_of_berth_and_most_reach_their_own_goal() {
    let (city, mut simulation) = populated(&recipe(&[("people", "0"), ("scale", "0.5")]));
    let mut kinds = BTreeSet::new();
    let mut berths = Vec::new();
    let mut arrivals = BTreeMap::new();
    let mut dwelt = BTreeMap::new();
    let mut swerved = BTreeSet::new();
    for _ in 0..6000 {
        simulation.step(&city, None);
        for vehicle in simulation.traffic.vehicles() {
            match (vehicle.manoeuvre, vehicle.lane_task) {
                (Manoeuvre::Arriving(id), _) => {
                    let place = |id: BerthId| city.network.berths[id].way_out.point_at(0.0);
                    // A bus parks wherever its line ends.
                    if vehicle.body.kind != VehicleKind::Bus {
                        arrivals.insert(
                            vehicle.id,
                            place(id).distance(place(vehicle.destination.unwrap())),
                        );
                    }
                    kinds.insert(vehicle.body.kind);
                }
                (Manoeuvre::Leaving(id), _) if !berths.contains(&city.network.berths[id].kind) => {
                    berths.push(city.network.berths[id].kind)
                }
                (Manoeuvre::Swerving(_), _) => drop(swerved.insert(vehicle.id)),
                (_, LaneTask::Halt(front_m))
                    if vehicle.speed_mps < 0.3 && (front_m - vehicle.front_m).abs() < 1.5 =>
                {
                    *dwelt.entry((vehicle.id, vehicle.lane)).or_insert(0) += 1;
                }
                _ => {}
            }
        }
    }
    assert!(kinds.into_iter().eq(VehicleKind::ALL));
    assert!(
        [
            BerthKind::Kerb,
            BerthKind::Bay,
            BerthKind::Garage,
            BerthKind::Highway
        ]
        .iter()
        .all(|kind| berths.contains(kind)),
        "{berths:?}"
    );
    let near = arrivals
        .values()
        .filter(|&&from_goal_m| from_goal_m < 300.0)
        .count();
    assert!(
        arrivals.len() > 1000 && 10 * near > 9 * arrivals.len(),
        "{near} of {}",
        arrivals.len()
    );
    assert!(dwelt.values().filter(|&&ticks| ticks >= 100).count() > 30 && swerved.len() > 1000);
}

#[test]
fn a_car_that_keeps_to_an_avenues_limit_meets_green_after_green() {
    let city = City::generate(&small_recipe("wave"));
    let network = &city.network;
    let avenues = city
        .streets
        .roads
        .iter()
        .zip(&network.road_lanes)
        .filter(|(road, _)| road.class == RoadClass::Avenue);
    let mut greens = Vec::new();
    for turn in avenues
        .flat_map(|(_, lanes)| lanes.clone())
        .flat_map(|lane| network.lanes[LaneId(lane)].turn_ids())
    {
        let turn = &network.turns[turn];
        let here = &network.lanes[turn.from];
        let next = &network.lanes[turn.to];
        let is_plain = |lane: &Lane| {
            network.signals[lane.junction.index()]
                .as_ref()
                .is_some_and(|plan| plan.phase_end_ticks.len() == 2)
        };
        if turn.direction != TurnDirection::Straight || !is_plain(here) || !is_plain(next) {
            continue;
        }
        let is_green = |lane: &Lane, raw_tick| {
            AS_BUILT.aspect(network, lane.junction, lane.phase, raw_tick) == Aspect::Green
        };
        let onset = (1..)
            .find(|&raw_tick| is_green(here, raw_tick) && !is_green(here, raw_tick - 1))
            .unwrap();
        let way = (10.0 * (turn.length_m + next.length_m) / here.speed_limit_mps) as u64;
        // Both early and late in the green.
        greens.extend([30, 200].map(|ticks| is_green(next, onset + ticks + way)));
    }
    assert!(
        greens.len() > 200 && greens.iter().all(|&is_green| is_green),
        "{greens:?}"
    );
}

#[test]
fn the_morning_leads_to_workplaces_and_the_evening_back() {
    let jobs_at_goals = |time: &str| {
        let (city, simulation) = populated(&recipe(&[
            ("people", "0"),
            ("scale", "0.5"),
            ("time", time),
        ]));
        let goals = simulation
            .traffic
            .vehicles()
            .filter_map(|vehicle| Some(&city.network.berths[vehicle.destination?]));
        goals
            .map(|berth| berth.job_weight / (berth.job_weight + berth.home_weight))
            .sum::<f32>()
            / simulation.traffic.count() as f32
    };
    let morning = jobs_at_goals("08:00");
    let evening = jobs_at_goals("17:30");
    assert!(morning > evening + 0.05, "{morning} {evening}");
}

#[test]
fn numbers_drift_to_a_new_hour_and_a_held_count_stays() {
    let (city, mut simulation) = populated(&recipe(&[("scale", "0.1"), ("people", "700")]));
    assert_eq!(simulation.traffic.count(), 600);
    simulation.clock.set_time(3 * 3600);
    assert_eq!(run_audited(&city, &mut simulation, 700).faults.strays, 0);
    assert!(
        (70..85).contains(&simulation.traffic.count()),
        "{}",
        simulation.traffic.count()
    );
    assert_eq!(simulation.crowd.people().len(), 700);
}

/// By lane, the time to drive it at its limit.
fn free_seconds(city: &City) -> Vec<f32> {
    city.network
        .lanes
        .iter()
        .map(|lane| lane.length_m / lane.speed_limit_mps)
        .collect()
}

#[test]
fn route_tables_grow_little_faster_than_the_city() {
    let [small, large] = ["0.5", "4"].map(|scale| {
        let city = City::generate(&recipe(&[("scale", scale)]));
        let routes = Routes::new(
            &city.network,
            VehicleKind::Saloon,
            TravelTimeHistory::starting_with(free_seconds(&city)),
            Default::default(),
        );
        routes.entry_count() / city.network.lanes.slot_count()
    });
    assert!(
        2 * large < 3 * small,
        "{small} and then {large} entries a lane"
    );
}

/// The lane after `lane`, by a turn or a lane change, that is best by the finest table that knows
/// the way to `goal`.
fn best_onward_lane(
    network: &Network,
    routes: &Routes,
    lane: LaneId,
    goal: BerthId,
) -> Option<LaneId> {
    let lane = &network.lanes[lane];
    let by_turns = lane.turn_ids().map(|turn| network.turns[turn].to);
    let options: Vec<LaneId> = by_turns
        .chain(lane.neighbours.both().into_iter().flatten())
        .collect();
    let best_by = |table: &RouteTable| {
        options
            .iter()
            .filter_map(|&option| Some((table.seconds_from(option)?, option)))
            .min_by(|(one, _), (other, _)| one.total_cmp(other))
    };
    routes
        .tables_to(goal)
        .find_map(best_by)
        .map(|(_, best)| best)
}

/// The lanes from `from` to a berth's lane, or the first 200 of them.
fn follow_tables(network: &Network, routes: &Routes, from: LaneId, goal: BerthId) -> Vec<LaneId> {
    let onward = |&lane: &LaneId| {
        if lane == network.berths[goal].lane {
            None
        } else {
            best_onward_lane(network, routes, lane, goal)
        }
    };
    std::iter::successors(Some(from), onward)
        .take(200)
        .collect()
}

#[test]
fn routes_reach_every_berth_and_bend_round_a_jam() {
    let city = City::generate(&small_recipe("routes"));
    let network = &city.network;
    let mut seconds = free_seconds(&city);
    let mut routes = Routes::new(
        network,
        VehicleKind::Saloon,
        TravelTimeHistory::starting_with(seconds.clone()),
        Default::default(),
    );
    let mut jammed = Vec::new();
    let count = network.berths.slot_count();
    for goal in (0..count).map(BerthId::new) {
        let lanes = follow_tables(
            network,
            &routes,
            network.berths[(goal.index() + count / 2) % count].lane,
            goal,
        );
        assert_eq!(lanes.last(), Some(&network.berths[goal].lane));
        jammed.extend((lanes.len() > 20 && goal.0 % 10 == 0).then(|| (lanes[0], lanes[4], goal)));
    }
    jammed
        .iter()
        .for_each(|&(_, lane, _)| seconds[lane.index()] += 600.0);
    routes.history.snapshots.push(seconds);
    routes.renew_due_tables(0, 1);
    let avoided = jammed
        .iter()
        .filter(|&&(from, lane, goal)| !follow_tables(network, &routes, from, goal).contains(&lane))
        .count();
    assert!(
        avoided > 3 && 10 * avoided >= 8 * jammed.len(),
        "{avoided} of {}",
        jammed.len()
    );
}
