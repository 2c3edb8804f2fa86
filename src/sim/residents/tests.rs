use super::*;
use crate::fixtures::{populated, recipe};
use crate::sim::causes::Event;
use crate::sim::interventions::Intervention;

fn town(seed: &str) -> (City, crate::sim::Simulation) {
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
            let home = register.home(resident);
            let work = register.workplace(resident);
            assert_eq!(
                city.buildings[register.premises[home as usize].building].usage,
                Use::Homes
            );
            assert!(
                register
                    .household(resident)
                    .all(|other| register.home(other) == home)
            );
            assert!(
                register
                    .workmates(resident)
                    .all(|other| register.workplace(other) == work)
            );
            let mut known = register
                .household(resident)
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
            .filter(|one| one.id.person_number() < population)
        {
            if let Some((rank, door)) = simulation
                .residents
                .rank_of(person.id.person_number())
                .zip(person.door)
            {
                let door = &city.walks.doors[door as usize];
                assert_eq!(
                    simulation.residents.register.premises[rank as usize].building,
                    door.building
                );
                assert!(door.way_in[3].distance(person.position) < 0.6);
                arrivals += 1;
            }
        }
    }
    let residents = &simulation.residents;
    let numbers = simulation
        .crowd
        .people()
        .iter()
        .map(|one| one.id.person_number());
    let bodies: BTreeSet<u32> = numbers.filter(|&number| number < population).collect();
    assert!(
        (0..population)
            .filter(|&own| residents.rank_of(own).is_none())
            .eq(bodies.iter().copied())
    );
    let inside: u32 = (0..city.buildings.len())
        .map(|building| residents.inside(building))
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
        simulation.residents.settle(60 * hour);
        let residents = &simulation.residents;
        let mut count = 0;
        for (index, building) in city.buildings.iter().enumerate() {
            assert!(
                residents.inside(index) > 0
                    || residents.lit_share(&city, index, hour.into()) == 0.0
            );
            count += residents.inside(index) * u32::from(building.usage == Use::Offices);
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

#[test]
fn news_starts_with_those_who_were_there_and_passes_only_between_acquaintances_who_meet() {
    let (city, mut simulation) = town("news");
    let crowd_near = |road: &crate::city::Road| {
        simulation
            .crowd
            .people()
            .iter()
            .filter(|one| one.position.truncate().distance(road.middle()) < 50.0)
            .count()
    };
    let index = (0..city.streets.roads.len())
        .max_by_key(|&index| crowd_near(&city.streets.roads[index]))
        .unwrap();
    let id = crate::city::RoadId::new(index);
    let road = &city.streets.roads[index];
    simulation.intervene(&city, Intervention::Close(id));
    simulation.follow_closures(&city);
    let record = simulation.causes.latest(Event::Closed(id)).unwrap().number;
    let register = simulation.residents.register.clone();
    let knowing = |simulation: &crate::sim::Simulation| -> BTreeSet<u32> {
        (0..register.population())
            .filter(|&own| {
                simulation
                    .residents
                    .whereabouts
                    .news
                    .awareness(own, record)
                    .is_some()
            })
            .collect()
    };
    let spot = |simulation: &crate::sim::Simulation, own: u32| {
        simulation
            .crowd
            .people()
            .iter()
            .find(|one| one.id.person_number() == own)
            .map(|one| one.position.truncate())
    };
    let mut known = knowing(&simulation);
    let witnesses = known.len();
    assert!(known.iter().all(
        |&own| spot(&simulation, own).unwrap().distance(road.middle())
            < road.length_m / 2.0 + 110.0
    ));
    for _ in 0..9000 {
        let before = simulation.residents.whereabouts.activities.clone();
        simulation.step(&city, None);
        if simulation.residents.whereabouts.news.reach(record)[1] == known.len() {
            continue;
        }
        let now = knowing(&simulation);
        for &listener in now.difference(&known) {
            // They may have parted later in the same tick.
            let buildings = |own: u32| {
                let earlier = matches!(before[own as usize], Activity::Home | Activity::Work)
                    .then(|| register.activity(own, before[own as usize]));
                [earlier, simulation.residents.rank_of(own)]
                    .into_iter()
                    .flatten()
                    .collect::<BTreeSet<u32>>()
            };
            let met = |teller: u32| {
                let spots = spot(&simulation, teller).zip(spot(&simulation, listener));
                spots.is_some_and(|(one, other)| one.distance(other) < 10.0)
                    || !buildings(teller).is_disjoint(&buildings(listener))
            };
            let mut acquaintances = register
                .household(listener)
                .chain(register.workmates(listener));
            assert!(
                acquaintances.any(|teller| now.contains(&teller) && met(teller)),
                "{listener}"
            );
        }
        known = now;
    }
    assert!(
        witnesses > 20 && known.len() > witnesses + 10 && known.len() < 10 * witnesses,
        "{witnesses} then {}",
        known.len()
    );
}
