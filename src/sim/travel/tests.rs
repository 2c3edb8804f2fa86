//! Trips, and the journeys that make them.

use super::trips::latest_trip;
use super::*;
use crate::checks::audit::{Audit, VehicleFootprint};
use crate::fixtures::{populated, recipe, seeds};
use crate::sim::Simulation;
use crate::sim::interventions::Intervention;
use crate::sim::transit::CabinPose;
use std::collections::BTreeSet;

fn town(seed: u32, settings: &[(&str, &str)]) -> (City, Simulation) {
    let seed = seed.to_string();
    populated(&recipe(
        &[
            &[
                ("seed", seed.as_str()),
                ("scale", "0.15"),
                ("time", "08:00"),
            ],
            settings,
        ]
        .concat(),
    ))
}

/// Asserts that each resident is in exactly one place: a building, the crowd, or one vehicle.
fn assert_everyone_is_in_one_place(simulation: &Simulation) {
    let walkers = simulation
        .crowd
        .people()
        .iter()
        .map(|person| person.id.person_number());
    let passengers = simulation
        .transit
        .state
        .runs
        .values()
        .flat_map(|run| &run.passengers)
        .map(|passenger| passenger.person);
    let drivers = simulation
        .traffic
        .vehicles()
        .filter_map(|vehicle| vehicle.body.resident())
        .collect::<Vec<_>>();
    let journeys = simulation.journeys.under_way.iter();
    let in_doors = journeys
        .filter(|(_, journey)| matches!(journey.stage, Stage::Alighting(_)))
        .map(|(&person, _)| person);
    let mut outdoors = BTreeSet::new();
    for driver in &drivers {
        assert!(
            simulation.journeys.vehicle_of(*driver).is_some(),
            "{driver} is no driver"
        );
    }
    for person in walkers.chain(passengers).chain(drivers).chain(in_doors) {
        assert!(
            outdoors.insert(person),
            "{person} is in two places: {:?}",
            simulation.journeys.under_way.get(&person)
        );
    }
    let residents = &simulation.residents;
    for person in 0..residents.register.population() {
        let activity = residents.activity(person);
        assert_eq!(
            activity == Activity::Outdoors,
            outdoors.contains(&person),
            "{person} {activity:?} {:?}",
            simulation.journeys.under_way.get(&person)
        );
    }
    for run in simulation.transit.state.runs.values() {
        let places = BTreeSet::from_iter(run.passengers.iter().map(|passenger| passenger.place));
        assert_eq!(places.len(), run.passengers.len(), "two share a seat");
    }
}

/// Describes each person whom a vehicle touches.
fn touches(city: &City, simulation: &Simulation) -> Vec<String> {
    let mut touches = Vec::new();
    for vehicle in simulation.traffic.vehicles() {
        let footprint = VehicleFootprint::new(vehicle, &city.network);
        for person in simulation
            .crowd
            .people()
            .iter()
            .filter(|person| footprint.touches_person_at(person.position))
        {
            let journey = simulation
                .journeys
                .under_way
                .get(&person.id.person_number());
            let local = CabinPose::of_vehicle(vehicle, city, 0.0).to_local(person.position);
            touches.push(format!(
                "{:?} {journey:?} at {local} of {:?} {:?} {}",
                person.phase, vehicle.body.kind, vehicle.manoeuvre, vehicle.speed_mps
            ));
        }
    }
    touches
}

/// Runs on under audit, and asserts that passengers are conserved and nobody is lost or left waiting.
fn run_audited(city: &City, simulation: &mut Simulation, minutes: u64) {
    let mut audit = Audit::default();
    let (at_start, aboard_at_start) = (
        simulation.transit.state.counts,
        simulation.transit.aboard() as u64,
    );
    for tick in 0..minutes * 600 {
        simulation.step(city, None);
        audit.observe_city(city, simulation);
        assert!(
            !audit.faults.has_forbidden(),
            "{} {:?}: {:?}",
            city.recipe.seed(),
            audit.faults,
            touches(city, simulation)
        );
        if tick % 293 == 0 {
            assert_everyone_is_in_one_place(simulation);
            for (person, journey) in &simulation.journeys.under_way {
                let limit_s = match journey.stage {
                    Stage::SettingOut(_) | Stage::Alighting(_) => 4,
                    Stage::Entering | Stage::Boarding(_) | Stage::Leaving => 180,
                    Stage::Waiting => legs::MAX_WAIT_AT_STOP_S + 1,
                    Stage::Approaching | Stage::Riding(_) => 5400,
                };
                assert!(
                    simulation.raw_tick - journey.since_tick <= 10 * limit_s,
                    "{person} {journey:?}"
                );
            }
        }
    }
    let counts = simulation.transit.state.counts;
    let [boardings, alightings] = [
        counts.boardings - at_start.boardings,
        counts.alightings - at_start.alightings,
    ];
    assert_eq!(
        aboard_at_start + boardings - alightings,
        simulation.transit.aboard() as u64
    );
    assert!(
        boardings > minutes && alightings > minutes / 2,
        "{boardings} {alightings}"
    );
}

#[test]
fn passengers_are_conserved_nobody_is_in_two_places_and_nobody_waits_for_ever() {
    let kinds: [&[(&str, &str)]; 3] = [
        &[],
        &[
            ("traffic.side", "left"),
            ("people", "1500"),
            ("cars", "400"),
        ],
        &[("plan.pattern", "organic"), ("scale", "0.3")],
    ];
    for seed in seeds(3) {
        let (city, mut simulation) = town(seed, kinds[seed as usize % 3]);
        run_audited(&city, &mut simulation, 15);
    }
}

#[test]
fn the_audit_stays_clean_for_hours() {
    let hours = std::env::var("HOURS").map_or(1, |hours| hours.parse().unwrap());
    for seed in seeds(1) {
        let (city, mut simulation) = town(
            seed,
            &[("scale", "0.08"), ("time", "16:30"), ("date", "2026-05-01")],
        );
        run_audited(&city, &mut simulation, 60 * hours);
    }
}

#[test]
fn those_at_a_stop_give_up_in_a_storm_when_no_bus_can_come_and_when_they_have_waited_too_long() {
    let waiting = |simulation: &Simulation| {
        let journeys = simulation.journeys.under_way.iter();
        BTreeMap::from_iter(journeys.filter_map(|(&person, journey)| {
            let ride = journey
                .next_ride()
                .filter(|_| journey.stage == Stage::Waiting)?;
            Some((person, ride.from))
        }))
    };
    for cause in ["none", "storm", "closure", "patience"] {
        let (city, mut simulation) = town(3, &[]);
        let mut at_stops = waiting(&simulation);
        match cause {
            "storm" => simulation.intervene(&city, Intervention::Storm { minutes: 30 }),
            "closure" => {
                let network = &simulation.transit.network;
                let lane = at_stops.values().find_map(|&stop| network.stop(stop).lane);
                at_stops.retain(|_, stop| network.stop(*stop).lane == lane);
                let road = city.network.road_of(lane.unwrap());
                simulation.intervene(&city, Intervention::Close(road));
                simulation.apply_closures(&city);
            }
            "patience" => simulation.raw_tick += 10 * legs::MAX_WAIT_AT_STOP_S,
            _ => {}
        }
        assert!(!at_stops.is_empty());
        for _ in 0..100 {
            simulation.step(&city, None);
        }
        let still_there = waiting(&simulation);
        let stays = at_stops
            .keys()
            .any(|person| still_there.contains_key(person));
        assert_eq!(stays, cause == "none", "{cause}");
        assert_everyone_is_in_one_place(&simulation);
    }
}

#[test]
fn a_fixed_count_is_kept_however_many_want_to_travel() {
    let (city, mut simulation) = town(1, &[("people", "400"), ("cars", "120")]);
    for _ in 0..4000 {
        simulation.step(&city, None);
        assert_eq!(
            (simulation.crowd.people().len(), simulation.traffic.count()),
            (400, 120)
        );
    }
    assert!(
        simulation
            .traffic
            .vehicles()
            .any(|vehicle| vehicle.body.resident().is_some())
    );
}

#[test]
fn travellers_by_every_mode_get_from_their_door_to_the_door_of_their_plan() {
    let (city, mut simulation) = town(2, &[]);
    let register = simulation.residents.register.clone();
    let mut planned = BTreeMap::new();
    let mut has_ridden = BTreeSet::new();
    let mut arrivals = [0; TripMode::ALL.len()];
    let mut astray = 0;
    for _ in 0..15_000 {
        simulation.step(&city, None);
        for (&person, journey) in simulation.journeys.under_way.range(..register.population()) {
            if matches!(journey.stage, Stage::Riding(_)) {
                has_ridden.insert(person);
            } else if journey.stage == Stage::Approaching
                && journey.since_tick == simulation.raw_tick
            {
                planned
                    .entry(person)
                    .or_insert_with(|| latest_trip(&register, person, &simulation.clock).unwrap());
            }
        }
        for (person, trip) in planned.extract_if(.., |&person, _| {
            simulation.residents.activity(person) != Activity::Outdoors
        }) {
            astray += u32::from(simulation.residents.current_rank(person) != Some(trip.ranks[1]));
            arrivals
                [trip.mode(&register, &simulation.transit.network, &simulation.law) as usize] +=
                u32::from(has_ridden.remove(&person));
        }
    }
    let [_, by_bicycle, by_car, by_taxi, by_transit] = arrivals;
    assert!(
        by_bicycle > 5 && by_car > 100 && by_taxi > 5 && by_transit > 20 && 20 * astray < by_car,
        "{arrivals:?} {astray}"
    );
}

#[test]
fn the_same_trips_set_out_at_their_planned_second_whatever_happens_to_others() {
    let departures = |closes_a_road: bool| {
        let (city, mut simulation) = town(4, &[]);
        if closes_a_road {
            simulation.intervene(
                &city,
                Intervention::Close(city.streets.nearest_road(city.midtown().position)),
            );
            simulation.apply_closures(&city);
        }
        let register = simulation.residents.register.clone();
        let mut ids = BTreeSet::new();
        for _ in 0..3000 {
            let clock = simulation.clock;
            simulation.step(&city, None);
            let drivers = simulation.journeys.under_way.iter().filter(|(_, journey)| {
                matches!(journey.means, Means::Road { .. })
                    && journey.stage == Stage::Approaching
                    && journey.since_tick == simulation.raw_tick
            });
            let trips = drivers.map(|(&person, _)| latest_trip(&register, person, &clock).unwrap());
            ids.extend(
                trips
                    .filter(|trip| trip.departure_s == clock.second_of_day())
                    .map(|trip| trip.id),
            );
        }
        ids
    };
    let [usual, with_closure] = [false, true].map(departures);
    // Those of the closed street stay in, and some choose again when their bus is diverted.
    let common = usual.intersection(&with_closure).count();
    assert!(
        common > 100 && 20 * common > 19 * usual.len().max(with_closure.len()),
        "{common} of {}",
        usual.len()
    );
}

#[test]
fn a_days_trips_join_up_and_an_own_vehicle_is_always_where_it_was_left() {
    let (_, simulation) = town(5, &[("scale", "0.4"), ("people", "0")]);
    let register = &simulation.residents.register;
    let mut ids = BTreeSet::new();
    let mut to_work = [0; 7];
    for day in 0..7 {
        let clock = Clock {
            day: simulation.clock.day + day,
            tick_of_day: 0,
        };
        for person in (0..register.population()).step_by(23) {
            let trips = Vec::from_iter(trips_of(register, person, &clock));
            assert!(trips.iter().all(|trip| ids.insert(trip.id)));
            assert!(
                trips
                    .windows(2)
                    .all(|pair| pair[0].ranks[1] == pair[1].ranks[0]
                        && pair[0].departure_s < pair[1].departure_s),
                "{trips:?}"
            );
            to_work[day as usize] += u32::from(
                trips
                    .iter()
                    .any(|trip| trip.activities[1] == Activity::Work),
            );
            for mode in [TripMode::Car, TripMode::Bicycle] {
                let drives = trips.iter().filter(|trip| {
                    trip.mode(register, &simulation.transit.network, &simulation.law) == mode
                });
                let ends = Vec::from_iter(drives.map(|trip| trip.parking_ranks(register)));
                let next = ends.iter().cycle().skip(1);
                assert!(
                    ends.iter()
                        .zip(next)
                        .all(|([_, left_at], [taken_from, _])| left_at == taken_from),
                    "{trips:?} {ends:?}"
                );
            }
        }
    }
    let [monday, .., friday, saturday, sunday] = to_work;
    assert!(
        monday == friday && saturday == sunday && 2 * saturday < monday && saturday > 0,
        "{to_work:?}"
    );
}
