//! How far each intervention reaches, found here by other means, and that no effect comes before its body.

use crate::base::id::ThingId;
use crate::checks::audit::Audit;
use crate::city::{City, JunctionId, LaneId, RoadId, VehicleKind};
use crate::fixtures::recipe;
use crate::recipe::{Moment, Weather};
use crate::sim::causes::{Event, Hindrance};
use crate::sim::crowd::Purpose;
use crate::sim::interventions::Intervention::{self, *};
use crate::sim::street_control::signals::Aspect;
use crate::sim::utilities::Utility;
use crate::world::why::Statement;
use crate::world::{Command, World};
use glam::Vec2;
use std::collections::{BTreeMap, BTreeSet};

fn town(seed: u32, settings: &[(&str, &str)]) -> World {
    World::new(&recipe(
        &[
            &[
                ("seed", &seed.to_string()[..]),
                ("scale", "0.15"),
                ("time", "08:00"),
            ],
            settings,
        ]
        .concat(),
    ))
    .unwrap()
}

fn act(world: &mut World, intervention: Intervention) {
    world.apply(Command::Intervene(intervention));
}

fn roads(city: &City) -> impl Iterator<Item = RoadId> + use<> {
    (0..city.streets.roads.len()).map(RoadId::new)
}

/// The mains that fill from the plant, when one is cut.
fn flooded(world: &World, utility: Utility, cut: RoadId) -> BTreeSet<RoadId> {
    let feeders = &world.simulation.utilities.mains.feeders[utility as usize];
    let mut frontier: Vec<RoadId> = roads(world.city())
        .filter(|road| feeders[road.index()].is_none())
        .collect();
    assert_eq!(frontier.len(), 1, "one main is at the plant");
    let mut filled = BTreeSet::new();
    while let Some(main) = frontier.pop() {
        if main != cut && filled.insert(main) {
            frontier.extend(roads(world.city()).filter(|road| feeders[road.index()] == Some(main)));
        }
    }
    filled
}

/// The power main that feeds the nearest to a third of the roads.
fn trunk(world: &World) -> RoadId {
    let mains = &world.simulation.utilities.mains;
    let mut fed = BTreeMap::<RoadId, usize>::new();
    roads(world.city())
        .flat_map(|road| mains.upstream(Utility::Power, road))
        .for_each(|main| *fed.entry(main).or_default() += 1);
    *fed.iter()
        .min_by_key(|(_, count)| count.abs_diff(fed.len() / 3))
        .unwrap()
        .0
}

#[test]
fn exactly_what_lies_downstream_of_a_cut_goes_without() {
    for seed in 0..3 {
        let mut world = town(seed, &[("cars", "0"), ("people", "0")]);
        let city = world.city.clone();
        let mains = world.simulation.utilities.mains.clone();
        let mut history = crate::world::History::default();
        let distance_m = |road: RoadId, point: Vec2| {
            let road = &city.streets.roads[road];
            crate::base::path::nearest_on_segment(point, road.start, road.point(road.length_m, 0.0))
                .distance(point)
        };
        for (building, &main) in city.buildings.iter().zip(&mains.served_by).step_by(7) {
            let spot = building.lot.centroid();
            assert!(
                roads(&city).all(|road| distance_m(main, spot) <= distance_m(road, spot) + 0.01)
            );
        }
        history.keep(&world);
        for (utility, cut) in Utility::ALL
            .into_iter()
            .flat_map(|utility| {
                roads(&city)
                    .step_by(41)
                    .chain([trunk(&world)])
                    .map(move |road| (utility, road))
            })
            .collect::<Vec<_>>()
        {
            let feeder = mains.feeders[utility as usize][cut.index()];
            assert!(feeder.is_none_or(|feeder| {
                city.streets.roads[feeder]
                    .ends
                    .iter()
                    .any(|end| city.streets.roads[cut].ends.contains(end))
            }));
            act(&mut world, Cut(utility, cut));
            let filled = flooded(&world, utility, cut);
            let simulation = &world.simulation;
            for (index, main) in mains.served_by.iter().enumerate() {
                let lacking =
                    Utility::ALL.map(|own| simulation.utilities.lacks(own, index).is_some());
                assert_eq!(
                    lacking,
                    Utility::ALL.map(|own| own == utility && !filled.contains(main))
                );
                assert_eq!(
                    world.why(ThingId::building(index)).is_empty(),
                    filled.contains(main)
                );
            }
            for (index, junction) in city
                .streets
                .junctions
                .iter()
                .enumerate()
                .filter(|own| city.network.signals[own.0].is_some())
            {
                let live = junction
                    .arms
                    .iter()
                    .filter(|arm| utility == Utility::Water || filled.contains(&arm.road))
                    .count();
                assert!(if simulation.signals.is_dark(JunctionId::new(index)) {
                    live < junction.arms.len()
                } else {
                    live > 0
                });
            }
            history.rewind(&mut world, 0);
        }
    }
}

#[test]
fn power_returns_only_after_the_van_has_driven_there_and_stood() {
    for seed in 0..3 {
        let mut world = town(seed, &[("people", "0"), ("cars", "300")]);
        let cut = trunk(&world);
        let city = world.city.clone();
        act(&mut world, Cut(Utility::Power, cut));
        world.run_ticks(300);
        act(&mut world, Mend(Utility::Power, cut));
        let mut track = Vec::new();
        while world
            .simulation
            .utilities
            .stopped_at(Utility::Power, cut)
            .is_some()
        {
            let van = world
                .simulation
                .traffic
                .vehicles()
                .find(|own| own.callout.is_some());
            track.extend(van.map(|van| van.pose(&city.network, 0.0).0.truncate()));
            world.run_ticks(1);
            assert!(world.tick() < 12_000, "seed {seed}: no crew came");
        }
        let site = track[track.len() - 1];
        let road = &city.streets.roads[cut];
        assert!(
            track.windows(2).all(|pair| pair[0].distance(pair[1]) < 2.5),
            "seed {seed}"
        );
        assert!(
            track[0].distance(site) > 30.0 && site.distance(road.middle()) < 150.0,
            "seed {seed}"
        );
        assert!(
            track
                .iter()
                .rev()
                .take_while(|spot| spot.distance(site) < 1.0)
                .count()
                >= 290,
            "seed {seed}"
        );
        assert!(
            (0..city.network.signals.len())
                .all(|index| !world.simulation.signals.is_dark(JunctionId::new(index)))
        );
    }
}

/// Seconds from one end of a road to the other without it, by relaxing every other road until nothing changes.
fn seconds_round(city: &City, closed: RoadId, from: usize) -> f32 {
    let streets = &city.streets;
    let ends = city.streets.roads[closed].ends;
    let mut best = vec![f32::INFINITY; streets.junctions.len()];
    best[ends[from].index()] = 0.0;
    loop {
        let before = best.clone();
        for (road, end) in roads(city)
            .filter(|&road| road != closed)
            .flat_map(|road| [(&streets.roads[road], 0), (&streets.roads[road], 1)])
        {
            let [near, far] = [end, 1 - end].map(|end| road.ends[end].index());
            if road.class.lanes()[end] > 0 {
                best[far] = best[far].min(
                    best[near]
                        + road.length_m / road.class.speed_limit_mps(&city.recipe.parameters),
                );
            }
        }
        if best == before {
            return best[ends[1 - from].index()];
        }
    }
}

/// How many came into each road, and how many people on to the sidewalks of the closed ones.
fn entries(world: &mut World, seconds: u32) -> (BTreeMap<RoadId, u32>, usize) {
    let mut seen = BTreeMap::new();
    let mut counts = BTreeMap::new();
    let mut trespassers = BTreeSet::new();
    for _ in 0..2 * seconds {
        world.run_ticks(5);
        let simulation = &world.simulation;
        for vehicle in simulation.traffic.vehicles() {
            let road = world.city.network.road_of(vehicle.lane);
            *counts.entry(road).or_default() += u32::from(
                seen.insert(vehicle.id, road)
                    .is_some_and(|before| before != road),
            );
        }
        let is_beside = |spot: glam::Vec3, road: &crate::city::Road| {
            let own = road.locate(spot.truncate());
            (own.x / road.length_m - 0.5).abs() < 0.2
                && own.y.abs() < road.class.walking_line_m() + 1.0
                && (spot.z - road.level(own.x)).abs() < 1.5
        };
        let closed = || {
            simulation
                .closures
                .roads
                .keys()
                .map(|&road| &world.city.streets.roads[road])
        };
        trespassers.extend(
            simulation
                .crowd
                .people()
                .iter()
                .filter(|one| closed().any(|road| is_beside(one.position, road)))
                .map(|one| one.id),
        );
    }
    (counts, trespassers.len())
}

#[test]
fn a_closed_street_empties_and_its_traffic_takes_the_quickest_way_round() {
    let mut growth = [0, 0];
    for seed in 0..3 {
        let mut world = town(seed, &[("people", "1500")]);
        let city = world.city.clone();
        let mut twin = World::load(&world.save()).unwrap();
        twin.run_ticks(1500);
        let (usual, _) = entries(&mut twin, 240);
        let has_way_round = |road: RoadId| {
            (0..2).all(|end| {
                city.streets.roads[road].class.lanes()[end] == 0
                    || seconds_round(&city, road, end) < 70.0
            })
        };
        let mut busiest: Vec<RoadId> = usual
            .keys()
            .copied()
            .filter(|&road| city.streets.roads[road].length_m > 60.0)
            .collect();
        busiest.sort_by_key(|road| std::cmp::Reverse(usual[road]));
        let closed = busiest
            .into_iter()
            .find(|&road| has_way_round(road))
            .unwrap();
        act(&mut world, Close(closed));
        let detour = world.simulation.closures.roads[&closed].detour.clone();
        let seconds = |&road: &RoadId| {
            city.streets.roads[road].length_m
                / city.streets.roads[road]
                    .class
                    .speed_limit_mps(&city.recipe.parameters)
        };
        let ways = (0..2).filter(|&end| city.streets.roads[closed].class.lanes()[end] > 0);
        assert!(
            (detour.iter().map(seconds).sum::<f32>()
                - ways
                    .map(|end| seconds_round(&city, closed, end))
                    .sum::<f32>())
            .abs()
                < 1.0
        );
        world.run_ticks(1500);
        let (now, trespassers) = entries(&mut world, 240);
        assert!(
            usual[&closed] > 15
                && now.get(&closed).is_none_or(|&count| count == 0)
                && trespassers == 0,
            "seed {seed}: {:?} {trespassers}",
            now.get(&closed)
        );
        assert!(
            !world
                .simulation
                .closures
                .barriers(&city, |lane| world.simulation.traffic.is_mouth_clear(lane))
                .is_empty()
        );
        for (sum, counts) in growth.iter_mut().zip([&usual, &now]) {
            *sum += detour
                .iter()
                .filter_map(|road| counts.get(road))
                .sum::<u32>();
        }
        act(&mut world, Reopen(closed));
        assert!(entries(&mut world, 240).0[&closed] > 5, "seed {seed}");
    }
    assert!(growth[1] > growth[0], "{growth:?}");
}

#[test]
fn a_new_timing_changes_one_signal_and_no_other() {
    let mut world = town(0, &[("people", "0")]);
    let city = world.city.clone();
    let junction = city
        .streets
        .nearest_signal(city.centres[0].position)
        .unwrap();
    act(
        &mut world,
        Retime {
            junction,
            greens_s: [50, 10, 10],
        },
    );
    world.run_ticks(1000);
    let signals = &world.simulation.signals;
    let raw_tick = world.simulation.raw_tick;
    for lane in &city.network.lanes {
        let aspects = |signals: &crate::sim::street_control::signals::Signals| {
            (raw_tick..raw_tick + 2000)
                .map(|raw_tick| signals.aspect(&city.network, lane.junction, lane.phase, raw_tick))
                .collect::<Vec<Aspect>>()
        };
        let own = aspects(signals);
        let longest_green = own
            .split(|&aspect| aspect != Aspect::Green)
            .map(<[Aspect]>::len)
            .max();
        match lane.junction == junction {
            true => assert_eq!(longest_green, Some(if lane.phase == 0 { 500 } else { 100 })),
            false => assert_eq!(own, aspects(&crate::sim::street_control::signals::AS_BUILT)),
        }
    }
}

#[test]
fn a_stall_goes_up_only_once_its_vendor_has_walked_there() {
    for seed in 0..2 {
        let mut world = town(seed, &[("cars", "0"), ("people", "1500")]);
        let near = world.city.parks[0].bounds.centre();
        act(&mut world, Market { near, minutes: 20 });
        let mut raised = BTreeSet::new();
        let mut walked = BTreeMap::new();
        for _ in 0..1100 {
            let stalls = &world.simulation.market.as_ref().unwrap().stalls;
            let people = world.simulation.crowd.people();
            for (number, stall) in stalls.iter().enumerate() {
                let vendor = people
                    .iter()
                    .find(|one| matches!(one.purpose, Purpose::Vending(own) if usize::from(own) == number));
                let start = vendor.map(|vendor| *walked.entry(number).or_insert(vendor.position));
                if stall.is_up && raised.insert(number) {
                    assert!(
                        vendor.unwrap().position.distance(stall.position) < 2.0
                            && start.unwrap().distance(stall.position) > 10.0
                    );
                }
            }
            world.run_ticks(10);
        }
        assert!(raised.len() >= 8, "seed {seed}: {raised:?}");
        world.run_ticks(1010);
        assert!(world.simulation.market.is_none());
    }
}

#[test]
fn a_storm_empties_the_streets_by_their_doors_and_then_clears() {
    let mut world = town(1, &[("cars", "0")]);
    let before = world.people_count();
    act(&mut world, Storm { minutes: 5 });
    for _ in 0..2900 {
        let earlier = world.simulation.crowd.people().to_vec();
        world.run_ticks(1);
        if world.people_count() < earlier.len() {
            let left: BTreeSet<ThingId> = world
                .simulation
                .crowd
                .people()
                .iter()
                .map(|one| one.id)
                .collect();
            let is_at_door = |spot: glam::Vec3| {
                world
                    .city
                    .walks
                    .doors
                    .iter()
                    .any(|door| door.way_in[3].distance(spot) < 0.6)
            };
            assert!(
                earlier
                    .iter()
                    .all(|one| left.contains(&one.id) || is_at_door(one.position))
            );
        }
        assert!(world.tick() > 20 || world.people_count() > before * 9 / 10);
    }
    assert!(
        world.people_count() < before / 5,
        "{} of {before}",
        world.people_count()
    );
    world.run_ticks(1200);
    assert!(
        world.simulation.conditions.weather == Weather::Clear
            && world.people_count() > before * 3 / 4
    );
}

#[test]
fn weather_that_is_chosen_during_a_storm_outlasts_it() {
    for (chosen, after) in [
        (Weather::Snow, Weather::Snow),
        (Weather::Rain, Weather::Clear),
    ] {
        let mut world = town(1, &[("cars", "0"), ("people", "0")]);
        act(&mut world, Storm { minutes: 1 });
        world.apply(Command::SetMoment(Moment {
            second: 3600,
            weather: chosen,
            ..world.simulation.moment()
        }));
        world.run_ticks(610);
        assert_eq!(world.simulation.conditions.weather, after);
    }
}

#[test]
fn at_a_dead_signal_every_driver_halts_before_going_on() {
    let mut world = town(1, &[("people", "0")]);
    let city = world.shared_city().clone();
    let road = trunk(&world);
    act(&mut world, Cut(Utility::Power, road));
    // Those who had set off under a green are through by then.
    world.run_ticks(300);
    let mut stood = BTreeSet::new();
    let mut waiting = BTreeSet::new();
    let mut entered = 0;
    for _ in 0..600 {
        world.run_ticks(1);
        for vehicle in world.simulation.traffic.vehicles() {
            let lane = &city.network.lanes[vehicle.lane];
            let visit = (vehicle.id, vehicle.lane);
            if !world.simulation.signals.is_dark(lane.junction)
                || city.network.signals[lane.junction.index()].is_none()
            {
                continue;
            }
            let to_line_m = lane.length_m - vehicle.front_m;
            if to_line_m > 10.0 {
                waiting.insert(visit);
            } else if to_line_m > 0.0 && vehicle.speed < 0.3 {
                stood.insert(visit);
            } else if to_line_m < 0.0 && waiting.remove(&visit) {
                assert!(stood.remove(&visit), "{vehicle:?}");
                entered += 1;
            }
        }
    }
    assert!(entered > 30, "{entered}");
}

#[test]
fn traffic_keeps_its_guarantees_with_a_bridge_closed_and_a_district_dark_and_a_late_bus_is_traced_to_the_cut()
 {
    let mut traced = 0;
    for seed in 0..3 {
        let mut world = town(seed, &[("scale", "0.25")]);
        let cut = trunk(&world);
        let city = world.city.clone();
        let mut audit = Audit::default();
        act(&mut world, Close(city.bridges[0].road));
        act(&mut world, Cut(Utility::Power, cut));
        let dark = |lane: &LaneId| {
            world
                .simulation
                .signals
                .is_dark(city.network.lanes[*lane].junction)
        };
        assert!(
            (0..city.network.lanes.len())
                .map(LaneId::new)
                .filter(dark)
                .count()
                > 40
        );
        for tick in 0..5000 {
            world.run_ticks(1);
            audit.watch_city(&city, &world.simulation);
            for bus in world
                .simulation
                .traffic
                .vehicles()
                .filter(|own| tick % 500 == 499 && own.body.kind == VehicleKind::Bus)
            {
                let chain = world.why(bus.id);
                assert!(
                    chain.iter().all(|statement| world.holds(statement)
                        && world.sentence(statement).ends_with('.'))
                );
                let events: Vec<Event> = chain
                    .iter()
                    .filter_map(|own| {
                        if let Statement::Recorded(record) = own {
                            Some(record.event)
                        } else {
                            None
                        }
                    })
                    .collect();
                if let [
                    Event::BusHeld { .. },
                    Event::Hindered(Hindrance::DeadSignal(junction)),
                    Event::Cut(Utility::Power, main),
                    ..,
                ] = events[..]
                {
                    assert!(main == cut && world.simulation.signals.is_dark(junction));
                    traced += 1;
                }
            }
        }
        let Audit {
            faults,
            vehicle_ticks,
            ..
        } = audit;
        assert!(
            faults.grave() == [0; 5] && faults.longest_stop_s <= 240.0,
            "seed {seed}: {faults:?}"
        );
        assert!(
            faults.hard_braking_ticks * 10_000 < vehicle_ticks,
            "seed {seed}: {faults:?}"
        );
    }
    assert!(traced > 0);
}

#[test]
fn a_statement_that_has_ceased_to_be_true_is_not_made() {
    let mut world = town(0, &[("cars", "0"), ("people", "0")]);
    let mut history = crate::world::History::default();
    history.keep(&world);
    let cut = trunk(&world);
    act(&mut world, Cut(Utility::Power, cut));
    let dark = (0..world.city.buildings.len())
        .find(|&index| {
            world
                .simulation
                .utilities
                .lacks(Utility::Power, index)
                .is_some()
        })
        .unwrap();
    let chain = world.why(ThingId::building(dark));
    assert!(
        world
            .sentence(&chain[2])
            .starts_with("At 08:00 you cut the power main under"),
        "{chain:?}"
    );
    history.rewind(&mut world, 0);
    assert_eq!(
        chain
            .iter()
            .map(|statement| world.holds(statement))
            .collect::<Vec<bool>>(),
        [false, true, false, false]
    );
    assert!(world.why(ThingId::building(dark)).is_empty());
}

#[test]
fn a_script_reads_the_same_however_it_is_typed_and_a_bad_line_is_named() {
    let digest = |script: &str| {
        let mut world = town(0, &[("scale", "0.05")]);
        world
            .schedule(script)
            .map(|()| world.run_ticks(30))
            .map(|()| world.digest())
            .map_err(|error| error.to_string())
    };
    let clean = digest("1 cut power midtown\n2 storm 5");
    assert_eq!(
        digest("# a comment\r\n\r\n  2\tSTORM  5 # a short one\r\n1.0 Cut Power \"Midtown\"\r\n"),
        clean
    );
    assert_ne!(digest(""), clean);
    for (script, cause) in [
        ("\n5 explode", "line 2"),
        ("1 cut gas midtown", "power or water"),
        ("x storm 5", "the time"),
        ("1 retime 2 midtown", "8 to 90"),
        ("1 close Atlantis", "Atlantis"),
        ("1 close", "lacks a place"),
        ("1 close 50000,50000", "outside the city"),
        ("1 retime 30,12,20,20 midtown", "at most 3 phases"),
    ] {
        assert!(
            digest(script).unwrap_err().contains(cause),
            "{script}: {:?}",
            digest(script)
        );
    }
}
