//! What follows from a cut in the water, the gas, the drains or the post.

use super::{
    act, citywide, main_serving, quiet_town, run_minutes, run_until, tallied, town_with,
    without_and_with,
};
use crate::sim::causes::Event;
use crate::sim::civic::{Happening, Mission, Pressure};
use crate::sim::interventions::Intervention::{self, Close, Cut, Storm};
use crate::sim::residents::Activity;
use crate::sim::utilities::Utility;
use crate::world::World;
use crate::world::explanations::Statement;

/// How many are doing something in the buildings that `cut_off` has without a utility.
fn count_in_cut_off(world: &World, cut_off: &World, utility: Utility, activity: Activity) -> usize {
    let residents = &world.simulation.residents;
    let people = (0..residents.register.population())
        .filter(|&person| residents.activity(person) == activity);
    let buildings = people.filter_map(|person| residents.current_building(person));
    buildings
        .filter(|&building| {
            cut_off
                .simulation
                .utilities
                .cut_upstream_of_building(utility, building)
                .is_some()
        })
        .count()
}

fn cut_off(world: World, utility: Utility, share: f32, minutes: u64) -> [World; 2] {
    let main = main_serving(&world, utility, share);
    without_and_with(world, Cut(utility, main), minutes)
}

#[test]
fn a_dry_building_changes_its_peoples_plans_and_why_leads_from_the_wards_anger_to_the_cut() {
    for seed in 0..3 {
        let [usual, dry] = cut_off(quiet_town(seed, "10:40"), Utility::Water, 0.4, 20);
        let count = |world: &World, activity: Activity| {
            count_in_cut_off(world, &dry, Utility::Water, activity)
        };
        assert!(
            count(&usual, Activity::Work) > 100 && count(&dry, Activity::Work) < 5,
            "seed {seed}"
        );

        let wards = &dry.simulation.civic.wards;
        let moods = wards.iter().map(|ward| ward.level(Pressure::Mood)).zip(0..);
        let (mood, angriest) = moods
            .min_by(|one, other| one.0.total_cmp(&other.0))
            .unwrap();
        assert!(mood < 0.47, "seed {seed}: {mood}");
        let chain = dry.explain_pressure(angriest, Pressure::Mood);
        assert!(chain.iter().all(|statement| dry.is_true(statement)));
        let Statement::Influenced { influence, .. } = chain[0] else {
            panic!("{chain:?}");
        };
        let first_cause = chain
            .iter()
            .find(|statement| !matches!(statement, Statement::Influenced { .. }))
            .unwrap();
        let Statement::Recorded(record) = first_cause else {
            panic!("{chain:?}");
        };
        let points = chain.iter().map(|statement| match statement {
            Statement::Influenced { influence, .. } => {
                (100.0 * influence.shift_of(Pressure::Mood)).round()
            }
            Statement::Remainder { points } => *points as f32,
            _ => 0.0,
        });
        assert_eq!(50.0 + points.sum::<f32>(), (100.0 * mood).round());
        assert_eq!(influence.happening, Happening::WithoutWater);
        assert_eq!(
            record.event,
            Event::Cut(Utility::Water, dry.simulation.utilities.cuts()[0].road)
        );
        assert!(
            dry.statement_text(first_cause)
                .starts_with("At 10:40 you cut the water main under")
        );
        for ward in wards {
            assert!(
                (ward.level(Pressure::Mood) - 0.5 - ward.shift_of(Pressure::Mood)).abs() < 1e-6
            );
        }
    }
}

#[test]
fn with_no_gas_kitchens_shut_and_homes_are_cold_but_only_in_the_cold() {
    let [usual, winter] = cut_off(quiet_town(0, "12:30"), Utility::Gas, 0.5, 5);
    let count = |world: &World| count_in_cut_off(world, &winter, Utility::Gas, Activity::Lunch);
    assert!(count(&usual) > 20 && 10 * count(&winter) < count(&usual));
    assert!(
        tallied(&winter, Happening::InColdHome) > 0 && tallied(&winter, Happening::WithoutMeal) > 0
    );

    let [_, summer] = cut_off(
        town_with(
            0,
            "12:30",
            &[("date", "2025-07-16"), ("cars", "0"), ("people", "0")],
        ),
        Utility::Gas,
        0.5,
        2,
    );
    assert!(
        tallied(&summer, Happening::InColdHome) == 0
            && tallied(&summer, Happening::WithoutMeal) > 0
    );
}

#[test]
fn streets_with_no_drain_flood_only_in_a_storm_and_drivers_wade_through_them() {
    let [_, mut world] = cut_off(
        town_with(1, "10:00", &[("people", "0")]),
        Utility::Drains,
        0.5,
        1,
    );
    assert_eq!(world.simulation.flooded_roads(&world.city).count(), 0);
    act(&mut world, Storm { minutes: 5 });
    run_minutes(&mut world, 4);
    let flooded = Vec::from_iter(world.simulation.flooded_roads(&world.city));
    let (mut wading, mut fastest_elsewhere_mps) = (0, 0.0_f32);
    for vehicle in world
        .simulation
        .traffic
        .vehicles()
        .filter(|vehicle| vehicle.front_m > 45.0)
    {
        if flooded.contains(&world.city.network.road_of(vehicle.lane)) {
            assert!(vehicle.speed_mps < 3.2, "{vehicle:?}");
            wading += 1;
        } else {
            fastest_elsewhere_mps = fastest_elsewhere_mps.max(vehicle.speed_mps);
        }
    }
    assert!(wading > 5 && fastest_elsewhere_mps > 6.0);
    assert!(tallied(&world, Happening::FloodedIn) > 0);
    run_minutes(&mut world, 2);
    assert_eq!(world.simulation.flooded_roads(&world.city).count(), 0);
}

#[test]
fn news_travels_slowly_where_the_post_does_not_go() {
    let mut world = town_with(0, "09:55", &[("cars", "0"), ("people", "0")]);
    let road = world.city.streets.roads.ids().next().unwrap();
    act(&mut world, Close(road));
    let record = world.simulation.causes.written - 1;
    let [usual, cut] = cut_off(world, Utility::Post, 1.0, 66);
    let informed = |world: &World| {
        world
            .simulation
            .residents
            .whereabouts
            .news
            .count_witnesses_and_informed(record)
            .informed
    };
    let population = usual.simulation.residents.register.population() as usize;
    assert!(
        2 * informed(&usual) > population && 10 * informed(&cut) < population,
        "{} and {}",
        informed(&usual),
        informed(&cut)
    );
}

#[test]
fn a_refuge_helps_only_those_who_have_walked_into_it() {
    let mut world = town_with(0, "19:45", &[("cars", "0")]);
    let main = main_serving(&world, Utility::Power, 1.0);
    act(&mut world, Cut(Utility::Power, main));
    act(&mut world, Storm { minutes: 20 });
    let mut without = World::load(&world.save()).unwrap();
    let near = world.city.midtown().position;
    act(&mut world, Intervention::Refuge { near: Some(near) });
    run_until(&mut world, 2, |world| {
        world.simulation.civic.envoys.len() > 20
    });
    assert_eq!(tallied(&world, Happening::InRefuge), 0);

    run_until(&mut world, 16, |world| {
        let simulation = &world.simulation;
        let refuge = simulation.civic.refuge.unwrap() as usize;
        let mut helped = simulation
            .civic
            .envoys
            .keys()
            .filter(|&&person| simulation.civic.is_in_refuge(person));
        assert!(
            helped.all(|&person| simulation.residents.current_building(person) == Some(refuge))
        );
        simulation.clock.hour() >= 20.0
    });
    assert!(world.count_in_refuge() > 10);
    without.run_ticks(world.tick() - without.tick());
    assert!(citywide(&world, Pressure::Mood) > citywide(&without, Pressure::Mood));

    run_minutes(&mut world, 6);
    assert!(
        world
            .simulation
            .civic
            .envoys
            .values()
            .all(|envoy| envoy.mission != Mission::TakeRefuge)
    );
}
