//! The gates, the supply, and the rise and fall of lots.

use super::*;
use crate::city::{LotCondition, Service, TOWER_LEVEL};
use crate::fixtures::{seeds, small_recipe};
use crate::game::{Decree, Gate};
use crate::recipe::Difficulty;

fn shut_gates(world: &World, zone: Zone) -> Vec<Option<Gate>> {
    zoned_lots(world, zone)
        .map(|(id, ..)| game(world).shut_gate(world.city(), id))
        .collect()
}

/// Everybody that the lots hold, whether living or working there.
fn occupants(world: &World) -> u32 {
    world
        .city()
        .lots
        .ids()
        .map(|id| game(world).occupants(world.city(), id))
        .sum()
}

fn tower_count(world: &World) -> usize {
    world
        .city()
        .lots
        .iter()
        .filter(|lot| !lot.parts.is_empty())
        .count()
}

#[test]
fn a_road_power_water_and_demand_each_alone_stop_growth_until_they_come() {
    let remedies = [
        (Gate::Road, "road street 0,0 0,200"),
        (Gate::Power, "build wind_turbine 80,220"),
        (Gate::Water, "build water_tower -80,220"),
    ];
    for lacking in [Gate::Road, Gate::Power, Gate::Water, Gate::Demand] {
        let mut world = land(1, "sandbox", "0");
        build(&mut world, &["road street -150,200 150,200"]);
        let (missing, present): (Vec<_>, Vec<_>) =
            remedies.iter().partition(|(gate, _)| *gate == lacking);
        for &(_, line) in present {
            build(&mut world, &[line]);
        }
        if lacking == Gate::Demand {
            world.govern(Decree::Tax { percent: 100 }).unwrap();
            run_days(&mut world, 60);
        }
        build(&mut world, &["zone homes 30,160 150,200"]);
        run_days(&mut world, 200);
        assert_eq!(top_level(&world), 0, "{lacking:?}");
        let gates = shut_gates(&world, Zone::Homes);
        assert!(
            gates.len() > 3 && gates.iter().all(|&gate| gate == Some(lacking)),
            "{gates:?}"
        );

        match missing.first() {
            Some(&&(_, line)) => build(&mut world, &[line]),
            None => drop(world.govern(Decree::Tax { percent: 9 }).unwrap()),
        }
        run_days(&mut world, 200);
        assert!(population(&world) > 0, "{lacking:?}");
    }
}

#[test]
fn cheap_land_stops_homes_and_not_industry() {
    let mut world = town(land(2, "sandbox", "0"), &[&UTILITIES]);
    run_days(&mut world, 900);
    let held_back: Vec<_> = zoned_lots(&world, Zone::Homes)
        .filter(|&(id, ..)| game(&world).shut_gate(world.city(), id) == Some(Gate::LandValue))
        .collect();
    let (_, home, life) = held_back
        .iter()
        .min_by_key(|(_, lot, _)| lot.level)
        .unwrap();
    let is_higher_on_cheaper_land = |(_, lot, other): (LotId, &Lot, &LotLife)| {
        lot.level > home.level && other.reading.land_value < life.reading.land_value
    };
    assert!(zoned_lots(&world, Zone::Industry).any(is_higher_on_cheaper_land));
    assert!(!shut_gates(&world, Zone::Industry).contains(&Some(Gate::LandValue)));
}

#[test]
fn schools_and_leisure_each_alone_stop_towers_until_they_come() {
    for (present, missing, gate) in [
        (&PARKS[..], &SCHOOLS[..], Gate::Education),
        (&SCHOOLS, &PARKS, Gate::Leisure),
    ] {
        let mut world = town(
            land(3, "sandbox", "0"),
            &[&UTILITIES, &PUMP, &SERVICES, present],
        );
        world.govern(Decree::Tax { percent: 3 }).unwrap();
        let mut was_shut = false;
        for _ in 0..22 {
            run_days(&mut world, 50);
            was_shut |= Zone::ALL
                .iter()
                .any(|&zone| shut_gates(&world, zone).contains(&Some(gate)));
        }
        assert!(was_shut && top_level(&world) == TOWER_LEVEL - 1, "{gate:?}");
        build(
            &mut world,
            &[
                missing,
                &["build solar_farm -280,-300", "build solar_farm 100,-280"],
            ]
            .concat(),
        );
        run_days(&mut world, 1100);
        assert!(tower_count(&world) > 0, "{gate:?}");
    }
}

#[test]
fn supply_follows_the_roads_and_a_second_station_adds_no_cover() {
    let mut world = land(4, "sandbox", "0");
    build(
        &mut world,
        &[
            "road street 0,0 0,300",
            "road street 120,100 120,300",
            "build wind_turbine 100,280",
            "build fire_station 140,200",
            "zone homes -40,40 40,300",
        ],
    );
    let cover = |world: &mut World, service: Service| -> Vec<f32> {
        run_days(world, 5);
        zoned_lots(world, Zone::Homes)
            .map(|(.., life)| life.reading.cover(service))
            .collect()
    };
    for service in [Service::Power, Service::Fire] {
        assert!(
            cover(&mut world, service).iter().all(|&share| share == 0.0),
            "{service:?} crosses the grass"
        );
    }
    build(&mut world, &["road street 0,300 120,300"]);
    assert!(
        cover(&mut world, Service::Power)
            .iter()
            .all(|&share| share == 1.0)
    );
    let with_one = cover(&mut world, Service::Fire);
    assert!(with_one.contains(&1.0));
    build(&mut world, &["build fire_station 140,165"]);
    assert_eq!(cover(&mut world, Service::Fire), with_one);
    build(&mut world, &["remove road 60,300"]);
    assert!(
        cover(&mut world, Service::Power)
            .iter()
            .all(|&share| share == 0.0)
    );
}

/// In a round a building loses at most a fiftieth of its people and one more, so any who vanished
/// in a merge or a split would show.
#[test]
fn a_merge_and_a_split_lose_nobody() {
    let mut world = thriving_town(5);
    let mut counts = [0, 0];
    for round in 0..420 {
        if round == 320 {
            build(&mut world, &["remove building 285,-200"]);
        }
        let before = (world.shared_city().clone(), game(&world).clone());
        run_days(&mut world, 5);
        let sum = |game: &Game, lots: &[LotId]| {
            lots.iter()
                .map(|id| game.lots[id.index()].occupants)
                .sum::<u32>()
        };
        let is_whole = |after: u32, before: u32| after + before / 50 + 4 >= before && before > 0;
        for (id, tower) in world
            .city()
            .lots
            .entries()
            .filter(|(id, _)| !before.0.lots.is_live(id.index()))
        {
            if !tower.parts.is_empty() {
                assert!(is_whole(
                    sum(game(&world), &[id]),
                    sum(&before.1, &tower.parts)
                ));
                counts[0] += 1;
            }
        }
        for (id, tower) in before
            .0
            .lots
            .entries()
            .filter(|(id, _)| !world.city().lots.is_live(id.index()))
        {
            if !tower.parts.is_empty() {
                assert_eq!(sum(game(&world), &tower.parts), sum(game(&world), &[id]));
                assert!(is_whole(
                    sum(game(&world), &tower.parts),
                    sum(&before.1, &[id])
                ));
                counts[1] += 1;
            }
        }
        // The register rounds each building to whole households.
        let register = &world.simulation().residents.register;
        if game(&world).day.is_multiple_of(30) {
            let living: u32 = zoned_lots(&world, Zone::Homes)
                .filter(|(_, lot, _)| lot.condition == LotCondition::Standing)
                .map(|(id, ..)| game(&world).occupants(world.city(), id))
                .sum();
            assert!(
                register.population().abs_diff(living) <= living / 8,
                "{} of {living}",
                register.population()
            );
        }
    }
    assert!(
        counts[0] > 0 && counts[1] > 0,
        "{counts:?} merges and splits"
    );
}

#[test]
fn a_town_without_power_declines_until_it_is_abandoned() {
    let mut world = thriving_town(6);
    run_days(&mut world, 360);
    assert!(population(&world) > 1000);
    build(&mut world, &["remove building 285,-200"]);
    run_days(&mut world, 1200);
    assert_eq!(occupants(&world), 0);
    assert!(
        zoned_lots(&world, Zone::Homes).any(|(_, lot, _)| lot.condition == LotCondition::Abandoned)
    );
}

#[test]
fn homes_alone_stop_growing() {
    let mut world = land(7, "sandbox", "0");
    lay_grid(&mut world);
    build(
        &mut world,
        &[
            &UTILITIES[..],
            &SERVICES,
            &SCHOOLS,
            &PARKS,
            &["zone homes -270,-270 240,270"],
        ]
        .concat(),
    );
    run_days(&mut world, 1080);
    let settled = population(&world);
    run_days(&mut world, 1080);
    assert!(settled > 0 && population(&world) <= settled + settled / 50);
    assert!(
        zoned_lots(&world, Zone::Homes).any(|(_, lot, _)| lot.level == 0),
        "land ran out first"
    );
}

/// The power goes whenever towers stand, and comes back once they have split.
#[test]
fn a_tower_that_splits_waits_ever_longer_to_merge_again() {
    let mut world = thriving_town(8);
    let mut rests: Vec<(u8, u32)> = Vec::new();
    let mut has_power = true;
    for _ in 0..240 {
        run_days(&mut world, 30);
        if has_power == (tower_count(&world) > 0) {
            has_power = !has_power;
            let percent = if has_power { 100 } else { 0 };
            world
                .govern(Decree::Fund {
                    service: Service::Power,
                    percent,
                })
                .unwrap();
        }
        let game = game(&world);
        let lives = game
            .lots_of(world.city())
            .map(|(.., life)| life)
            .filter(|life| life.split_count > 0);
        rests.extend(lives.map(|life| {
            (
                life.split_count,
                life.resting_until_day.saturating_sub(game.day),
            )
        }));
    }
    let longest_rest = |splits: u8| {
        rests
            .iter()
            .filter(|rest| rest.0 == splits)
            .map(|rest| rest.1)
            .max()
    };
    assert!(
        longest_rest(2) > longest_rest(1).map(|days| days * 3 / 2),
        "{:?}",
        [1, 2].map(longest_rest)
    );
    assert_eq!(longest_rest(5), None);
}

#[test]
fn a_city_that_is_taken_over_is_served_and_stays_as_it_is() {
    for seed in seeds(3) {
        let mut recipe = small_recipe(seed);
        recipe
            .set("plan.pattern", ["grid", "organic"][seed as usize % 2])
            .unwrap();
        let mut world = World::new(&recipe).unwrap();
        world
            .govern(Decree::TakeOffice(Difficulty::Normal))
            .unwrap();
        let (people, money) = (population(&world), game(&world).books.money);
        let supplied = zoned_lots(&world, Zone::Homes)
            .filter(|(.., life)| life.reading.is_supplied())
            .count();
        assert!(
            supplied * 100 >= zoned_lots(&world, Zone::Homes).count() * 98,
            "seed {seed}"
        );
        run_days(&mut world, 1500);
        assert!(
            population(&world).abs_diff(people) < people / 50,
            "seed {seed}: {people} became {}",
            population(&world)
        );
        assert!(
            game(&world).books.money > money && game(&world).monthly_balance() > 0,
            "seed {seed}"
        );
    }
}

#[test]
fn nothing_grows_once_the_way_off_the_map_is_gone() {
    let mut world = town(land(9, "sandbox", "0"), &[&UTILITIES]);
    build(&mut world, &["remove road 0,-700"]);
    run_days(&mut world, 100);
    assert!(
        shut_gates(&world, Zone::Homes)
            .iter()
            .all(|&gate| gate == Some(Gate::Road))
    );
}

#[test]
fn a_widened_street_keeps_its_zone() {
    let mut world = thriving_town(10);
    let before = zoned_lots(&world, Zone::Homes).count();
    build(&mut world, &["road avenue -240,120 0,120"]);
    assert!(zoned_lots(&world, Zone::Homes).count() + 6 >= before);
    build(&mut world, &["undo"]);
    assert_eq!(zoned_lots(&world, Zone::Homes).count(), before);
}
