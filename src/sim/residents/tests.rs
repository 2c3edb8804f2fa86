//! The register, where residents are, and the spread of news.

use super::{NewsReach, *};
use crate::city::RoadId;
use crate::fixtures::{populated, recipe};
use crate::sim::Simulation;
use crate::sim::causes::Event;
use crate::sim::environment::clock::TimeOfWeek;
use crate::sim::interventions::Intervention;
use glam::Vec2;

/// A small city with no traffic, as people set off for work.
fn town(seed: &str) -> (City, Simulation) {
    populated(&recipe(&[
        ("seed", seed),
        ("scale", "0.1"),
        ("cars", "0"),
        ("time", "07:40"),
    ]))
}

#[test]
fn everyone_has_a_home_with_room_and_those_whom_they_know_know_them() {
    for seed in ["1", "2", "3"] {
        let (city, simulation) = town(seed);
        let register = &simulation.residents.register;
        let mut staff = BTreeMap::<u32, u32>::new();
        assert!(register.population() > 5000);
        for resident in 0..register.population() {
            let home = register.home_rank(resident);
            let work = register.workplace_rank(resident);
            assert_eq!(
                city.buildings[register.premises[home as usize].building].usage,
                BuildingUse::Homes
            );
            assert!(
                register
                    .housemates(resident)
                    .all(|other| register.home_rank(other) == home)
            );
            assert!(
                register
                    .workmates(resident)
                    .all(|other| register.workplace_rank(other) == work)
            );
            let mut known = register
                .housemates(resident)
                .chain(register.workmates(resident));
            assert!(known.all(|other| register.are_acquainted(other, resident)));
            work.into_iter()
                .for_each(|rank| *staff.entry(rank).or_default() += 1);
        }
        for (rank, count) in staff {
            assert_eq!(register.working_in(rank).count() as u32, count);
            assert!(count <= register.premises[rank as usize].capacity.jobs + 1);
        }
    }
}

#[test]
fn each_resident_is_in_one_building_or_on_the_street_and_walks_to_the_door_that_they_name() {
    let (city, mut simulation) = town("whereabouts");
    let population = simulation.residents.register.population();
    let mut arrivals = 0;
    for _ in 0..3000 {
        let before = simulation.crowd.people().to_vec();
        simulation.step(&city, None);
        for person in before
            .iter()
            .filter(|person| person.id.person_number() < population)
        {
            if let Some((rank, door)) = simulation
                .residents
                .current_rank(person.id.person_number())
                .zip(person.destination_door)
            {
                assert_eq!(
                    simulation.residents.register.premises[rank as usize].building,
                    door as usize
                );
                assert!(city.walks.doors[door as usize].way_in[3].distance(person.position) < 0.6);
                arrivals += 1;
            }
        }
    }
    let residents = &simulation.residents;
    let numbers = simulation
        .crowd
        .people()
        .iter()
        .map(|person| person.id.person_number());
    let bodies: BTreeSet<u32> = numbers
        .chain(simulation.journeys.outdoors())
        .filter(|&number| number < population)
        .collect();
    assert!(
        (0..population)
            .filter(|&resident| residents.current_rank(resident).is_none())
            .eq(bodies.iter().copied())
    );
    let inside: u32 = (0..city.buildings.slot_count())
        .map(|building| residents.headcount(building))
        .sum();
    assert!(
        inside + bodies.len() as u32 == population && bodies.len() > 1000 && arrivals > 100,
        "{arrivals}"
    );
}

#[test]
fn offices_fill_by_day_and_no_window_of_an_empty_building_is_lit() {
    let (city, mut simulation) = town("windows");
    let mut in_offices = |hour: u16| {
        simulation.residents.catch_up_with_clock(TimeOfWeek {
            minute: 60 * hour,
            is_weekend: false,
        });
        let residents = &simulation.residents;
        let mut count = 0;
        for (index, building) in city.buildings.indexed() {
            assert!(
                residents.headcount(index) > 0
                    || residents.lit_share(&city, index, hour.into()) == 0.0
            );
            count += residents.headcount(index) * u32::from(building.usage == BuildingUse::Offices);
        }
        count
    };
    let night = in_offices(3);
    let day = in_offices(11);
    assert!(
        day > 4 * night && day > 500,
        "{night} at night, {day} by day"
    );
}

/// The road with the most people within 50 m of its middle.
fn busiest_road(city: &City, simulation: &Simulation) -> RoadId {
    let people_near = |&road: &RoadId| {
        let middle = city.streets.roads[road].midpoint();
        let people = simulation.crowd.people().iter();
        people
            .filter(|person| person.position.truncate().distance(middle) < 50.0)
            .count()
    };
    city.streets.roads.ids().max_by_key(people_near).unwrap()
}

/// The residents who know of a record's event.
fn informed_residents(simulation: &Simulation, record: u32) -> BTreeSet<u32> {
    let residents = &simulation.residents;
    let knows = |&resident: &u32| {
        residents
            .whereabouts
            .news
            .awareness(resident, record)
            .is_some()
    };
    (0..residents.register.population()).filter(knows).collect()
}

/// Where a resident is, if they are outdoors.
fn position_outdoors(simulation: &Simulation, resident: u32) -> Option<Vec2> {
    let mut people = simulation.crowd.people().iter();
    let person = people.find(|person| person.id.person_number() == resident)?;
    Some(person.position.truncate())
}

/// Whether two residents are near each other outdoors, or shared a building in the last tick. They
/// may have parted later in that tick, so their `earlier` activities count too.
fn have_met(simulation: &Simulation, earlier: &[Activity], pair: [u32; 2]) -> bool {
    let residents = &simulation.residents;
    let ranks_visited = |resident: u32| -> BTreeSet<u32> {
        let activity = earlier[resident as usize];
        let earlier_rank = matches!(activity, Activity::Home | Activity::Work)
            .then(|| residents.register.rank_for(resident, activity));
        earlier_rank
            .into_iter()
            .chain(residents.current_rank(resident))
            .collect()
    };
    let [ones_ranks, others_ranks] = pair.map(ranks_visited);
    let are_near_outdoors = match pair.map(|resident| position_outdoors(simulation, resident)) {
        [Some(one), Some(other)] => one.distance(other) < 10.0,
        _ => false,
    };
    are_near_outdoors || !ones_ranks.is_disjoint(&others_ranks)
}

#[test]
fn news_starts_with_those_who_were_there_and_passes_only_between_acquaintances_who_meet() {
    let (city, mut simulation) = town("news");
    let road_id = busiest_road(&city, &simulation);
    let road = &city.streets.roads[road_id];
    simulation.intervene(&city, Intervention::Close(road_id));
    simulation.apply_closures(&city);
    let record = simulation
        .causes
        .latest(Event::Closed(road_id))
        .unwrap()
        .number;
    let register = simulation.residents.register.clone();

    let mut informed = informed_residents(&simulation, record);
    let witnesses = informed.len();
    for &witness in &informed {
        let position = position_outdoors(&simulation, witness).unwrap();
        assert!(position.distance(road.midpoint()) < road.length_m / 2.0 + 110.0);
    }

    for _ in 0..12_000 {
        let earlier = simulation.residents.whereabouts.activities.clone();
        simulation.step(&city, None);
        let NewsReach {
            witnesses: _,
            informed: informed_count,
        } = simulation
            .residents
            .whereabouts
            .news
            .count_witnesses_and_informed(record);
        if informed_count == informed.len() {
            continue;
        }
        let now_informed = informed_residents(&simulation, record);
        for &listener in now_informed.difference(&informed) {
            let could_have_told = |teller: u32| {
                now_informed.contains(&teller)
                    && have_met(&simulation, &earlier, [teller, listener])
            };
            let mut acquaintances = register
                .housemates(listener)
                .chain(register.workmates(listener));
            assert!(acquaintances.any(could_have_told), "{listener}");
        }
        informed = now_informed;
    }
    assert!(
        witnesses > 20 && informed.len() > witnesses + 10 && informed.len() < 10 * witnesses,
        "{witnesses} then {}",
        informed.len()
    );
}

#[test]
fn a_headcount_is_those_who_are_in_the_building_even_after_a_change_of_register() {
    let (city, mut simulation) = town("4");
    let residents = &mut simulation.residents;
    for (jobs_share, minute) in [(1, 8 * 60), (3, 12 * 60 + 30), (1, 19 * 60)] {
        let capacity = |building| {
            let Capacity { dwellings, jobs } = Capacity::of_building(building);
            Capacity {
                dwellings,
                jobs: jobs / jobs_share,
            }
        };
        let capacities: Vec<Capacity> = city.buildings.slots().map(capacity).collect();
        residents.change_register(
            Arc::new(Register::new(&city, &capacities)),
            TimeOfWeek {
                minute,
                is_weekend: false,
            },
        );
        let mut expected = vec![0; residents.register.premises.len()];
        for rank in (0..residents.register.population())
            .filter_map(|resident| residents.current_rank(resident))
        {
            expected[rank as usize] += 1;
        }
        assert_eq!(residents.headcounts, expected, "at minute {minute}");
    }
}
