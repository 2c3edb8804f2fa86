//! Each ordinance does what it is for, and backfires as `docs/civic-life.md` says.

use super::{act, citywide, quiet_town, run_minutes, tallied, town_with, without_and_with};
use crate::city::VehicleKind;
use crate::sim::causes::Event;
use crate::sim::civic::{Happening, Pressure};
use crate::sim::interventions::Intervention::{Cut, Enact, Repeal};
use crate::sim::ordinances::{Law, Ordinance, Stake};
use crate::sim::residents::Activity;
use crate::sim::travel::{Trip, TripMode, trips_of};
use crate::sim::utilities::Utility;
use crate::world::World;

/// Every trip of the day, with its usual mode and its mode under the law.
fn modes_of_trips(world: &World) -> Vec<(Trip, TripMode, TripMode)> {
    let simulation = &world.simulation;
    let register = &simulation.residents.register;
    let trips =
        (0..register.population()).flat_map(|person| trips_of(register, person, &simulation.clock));
    let mode_under = |trip: &Trip, law: &Law| trip.mode(register, &simulation.transit.network, law);
    trips
        .map(|trip| {
            (
                trip,
                mode_under(&trip, &Law::default()),
                mode_under(&trip, &simulation.law),
            )
        })
        .collect()
}

fn count_doing(world: &World, activity: Activity) -> usize {
    let activities = &world.simulation.residents.whereabouts.activities;
    activities
        .iter()
        .filter(|&&theirs| theirs == activity)
        .count()
}

#[test]
fn the_more_is_at_stake_the_fewer_obey_and_nobody_obeys_only_when_it_costs_more() {
    for ordinance in Ordinance::ALL {
        let mut counts = [0; 3];
        for person in 0..10_000 {
            let obeys = [Stake::Whim, Stake::Convenience, Stake::Livelihood]
                .map(|stake| ordinance.is_obeyed_by(person, stake));
            assert!(obeys.is_sorted_by(|cheap, dear| cheap >= dear));
            counts = std::array::from_fn(|index| counts[index] + i32::from(obeys[index]));
        }
        for (count, expected) in counts.into_iter().zip([8850, 7430, 2140]) {
            assert!((count - expected).abs() < 200, "{counts:?}");
        }
    }
}

#[test]
fn an_ordinance_moves_no_number_by_itself() {
    let mut world = quiet_town(0, "21:30");
    for ordinance in Ordinance::ALL {
        act(&mut world, Enact(ordinance));
    }
    world.run_ticks(1);
    assert_eq!(
        world.simulation.law.in_force().count(),
        Ordinance::ALL.len()
    );
    for ward in &world.simulation.civic.wards {
        assert_eq!((ward.pressures, ward.support), ([0.5; 4], 0.5));
    }
}

#[test]
fn a_curfew_empties_the_streets_but_makes_offenders_and_kills_the_evening_trade() {
    for seed in 0..2 {
        let [usual, mut curfew] = without_and_with(
            town_with(seed, "21:45", &[("cars", "20")]),
            Enact(Ordinance::Curfew),
            15,
        );
        assert!(
            2 * curfew.people_count() < usual.people_count(),
            "{} of {}",
            curfew.people_count(),
            usual.people_count()
        );
        assert!(
            curfew
                .simulation
                .crowd
                .people()
                .iter()
                .any(|person| person.defies_curfew())
        );
        assert!(3 * count_doing(&curfew, Activity::Out) < count_doing(&usual, Activity::Out));
        for pressure in [Pressure::Order, Pressure::Trade] {
            assert!(
                citywide(&curfew, pressure) < citywide(&usual, pressure) - 0.002,
                "seed {seed}, {pressure:?}"
            );
        }

        act(&mut curfew, Repeal(Ordinance::Curfew));
        run_minutes(&mut curfew, 12);
        assert!(4 * curfew.people_count() > 3 * usual.people_count());
    }
}

#[test]
fn car_free_streets_lose_their_cars_and_their_shops_lose_the_drivers_custom() {
    let mut cars_seen = [0, 0];
    let mut worlds = without_and_with(
        town_with(1, "10:00", &[("people", "100"), ("scale", "0.2")]),
        Enact(Ordinance::CarFree),
        4,
    );
    for _ in 0..24 {
        for index in 0..2 {
            worlds[index].run_ticks(100);
            let law = &worlds[1].simulation.law;
            let vehicles = worlds[index].simulation.traffic.vehicles();
            let cars =
                vehicles.filter(|vehicle| VehicleKind::PRIVATE_CARS.contains(&vehicle.body.kind));
            cars_seen[index] += cars
                .filter(|car| law.bans_cars_from(&worlds[index].city.network.lanes[car.lane]))
                .count();
        }
    }
    assert!(
        cars_seen[0] > 100 && 3 * cars_seen[1] < 2 * cars_seen[0],
        "{cars_seen:?}"
    );
    let [usual, banned] = &worlds;
    assert!(
        tallied(banned, Happening::LostCustom) > 0
            && tallied(banned, Happening::DrivingOffence) > 0
    );
    assert!(tallied(banned, Happening::Purchase) < tallied(usual, Happening::Purchase));
}

#[test]
fn a_lower_limit_slows_those_who_obey_it_and_so_makes_the_buses_late() {
    const LIMIT_MPS: f32 = 30.0 / 3.6;
    let mut worlds = without_and_with(
        town_with(
            0,
            "10:00",
            &[("cars", "80"), ("people", "0"), ("scale", "0.2")],
        ),
        Enact(Ordinance::SpeedLimit),
        1,
    );
    let mut lateness_s = [0, 0];
    let mut speeding = [0, 0];
    for _ in 0..120 {
        for (index, world) in worlds.iter_mut().enumerate() {
            world.run_ticks(100);
            let transit = &world.simulation.transit;
            for vehicle in world
                .simulation
                .traffic
                .vehicles()
                .filter(|vehicle| vehicle.speed_mps > LIMIT_MPS + 0.5)
            {
                speeding[index] += 1;
                let driver = vehicle.body.resident().unwrap_or(vehicle.body.paint);
                assert!(
                    index == 0 || !Ordinance::SpeedLimit.is_obeyed_by(driver, Stake::Convenience),
                    "{vehicle:?}"
                );
            }
            for run in transit.state.runs.values() {
                lateness_s[index] +=
                    (run.age_ticks / 10 - transit.route_of(run).calls[run.call].offset_s).max(0);
            }
        }
    }
    assert!(
        speeding[1] > 0 && 2 * speeding[1] < speeding[0],
        "{speeding:?}"
    );
    assert!(lateness_s[1] > lateness_s[0], "{lateness_s:?}");
}

#[test]
fn late_opening_brings_trade_and_wakes_those_who_live_over_the_shops() {
    for seed in 0..2 {
        let [usual, late] =
            without_and_with(quiet_town(seed, "23:45"), Enact(Ordinance::LateOpening), 15);
        assert!(count_doing(&late, Activity::Out) > 2 * count_doing(&usual, Activity::Out));
        assert!(citywide(&late, Pressure::Trade) > citywide(&usual, Pressure::Trade) + 0.002);
        let mut influences = late
            .simulation
            .civic
            .wards
            .iter()
            .flat_map(|ward| &ward.influences);
        assert!(
            influences.any(|influence| influence.happening == Happening::Woken
                && influence.shift_of(Pressure::Health) < 0.0)
        );
    }
}

#[test]
fn a_toll_takes_cars_off_the_bridges_and_keeps_their_drivers_from_the_shops_across() {
    let mut world = town_with(
        0,
        "14:20",
        &[("cars", "0"), ("people", "0"), ("scale", "0.3")],
    );
    act(&mut world, Enact(Ordinance::BridgeToll));
    run_minutes(&mut world, 30);
    let register = &world.simulation.residents.register;
    let crosses = |trip: &Trip| {
        world
            .simulation
            .law
            .has_toll_between(trip.ranks.map(|rank| register.building_at(rank)))
    };
    let trips = modes_of_trips(&world);
    let usual = trips
        .iter()
        .filter(|(trip, usual, _)| crosses(trip) && *usual == TripMode::Car)
        .count();
    let tolled = trips
        .iter()
        .filter(|(trip, _, mode)| crosses(trip) && *mode == TripMode::Car)
        .count();
    assert!(tolled > 0 && 10 * tolled < 9 * usual, "{tolled} of {usual}");
    assert!(tallied(&world, Happening::LostCustom) > 0 && tallied(&world, Happening::TollPaid) > 0);
}

#[test]
fn rationing_first_sets_off_hoarding_that_dries_tall_buildings_and_then_saves_enough_to_get_round_a_cut()
 {
    let mut world = town_with(2, "19:00", &[("cars", "0"), ("people", "0")]);
    let count_dry = |world: &World, cause: Event| {
        let buildings = world.city.buildings.indexed();
        buildings
            .filter(|&(index, _)| {
                world.simulation.lack_in(&world.city, index, Utility::Water) == Some(cause)
            })
            .count()
    };
    let main = super::main_serving(&world, Utility::Water, 0.2);
    let [cut, rationing] = [
        Event::Cut(Utility::Water, main),
        Event::Enacted(Ordinance::WaterRationing),
    ];
    act(&mut world, Cut(Utility::Water, main));
    act(&mut world, Enact(Ordinance::WaterRationing));
    assert_eq!(count_dry(&world, rationing), 0);
    run_minutes(&mut world, 3);
    assert!(count_dry(&world, rationing) > 10 && count_dry(&world, cut) > 0);
    run_minutes(&mut world, 120);
    assert_eq!(
        [count_dry(&world, rationing), count_dry(&world, cut)],
        [0, 0]
    );
}

#[test]
fn free_fares_win_more_walkers_and_cyclists_than_drivers_which_costs_health() {
    for seed in 0..2 {
        let [usual, free] = without_and_with(
            town_with(
                seed,
                "07:45",
                &[("cars", "20"), ("people", "50"), ("scale", "0.2")],
            ),
            Enact(Ordinance::FreeFares),
            15,
        );
        let trips = modes_of_trips(&free);
        let converts = trips
            .iter()
            .filter(|(_, usual, mode)| usual != mode && *mode == TripMode::Transit);
        let from_active = converts
            .clone()
            .filter(|(_, usual, _)| usual.is_active())
            .count();
        let from_cars = converts
            .filter(|(_, usual, _)| *usual == TripMode::Car)
            .count();
        assert!(
            from_cars > 0 && from_active > from_cars,
            "{from_active} and {from_cars}"
        );
        assert!(citywide(&free, Pressure::Health) < citywide(&usual, Pressure::Health));
        assert!(citywide(&free, Pressure::Mood) > citywide(&usual, Pressure::Mood));
    }
}
