//! Nothing happens before a body arrives.

use super::{act, main_serving, quiet_town, run_minutes, run_until, town_with};
use crate::base::id::ThingId;
use crate::sim::civic::{Mission, PetitionStage, Plea, Pressure, Relation};
use crate::sim::interventions::Intervention::{Answer, Cut, Enact};
use crate::sim::ordinances::Ordinance;
use crate::sim::utilities::{Crew, Utility};
use crate::world::{History, World};
use std::collections::BTreeSet;

fn supports(world: &World) -> Vec<f32> {
    world
        .simulation
        .civic
        .wards
        .iter()
        .map(|ward| ward.support)
        .collect()
}

fn is_walking(world: &World, person: u32) -> bool {
    world
        .simulation
        .crowd
        .find(ThingId::person(person))
        .is_some()
}

#[test]
fn a_petition_is_answered_only_in_the_hall_and_support_moves_only_when_the_answer_is_carried_in() {
    for (seed, is_granted) in [(0, true), (1, false), (2, true)] {
        let mut world = quiet_town(seed, "10:00");
        run_until(&mut world, 3, |world| {
            !world.simulation.civic.petitions.is_empty()
        });
        let petition = world.simulation.civic.petitions[0];
        let (person, ward) = (petition.petitioner, usize::from(petition.ward));
        run_until(&mut world, 3, |world| is_walking(world, person));
        act(
            &mut world,
            Answer {
                petition: None,
                is_granted,
            },
        );
        assert_eq!(
            world.simulation.civic.petitions[0].stage,
            PetitionStage::OnTheWay
        );

        run_until(&mut world, 30, |world| {
            world.simulation.waiting_petition(None).is_some()
        });
        run_minutes(&mut world, 3);
        assert_eq!(
            world.simulation.residents.current_building(person),
            world.simulation.cast(&world.city).venues.hall
        );
        act(
            &mut world,
            Answer {
                petition: Some(1),
                is_granted,
            },
        );
        assert_eq!(world.simulation.is_unmet(petition.plea), !is_granted);
        assert_eq!(world.simulation.civic.wards[ward].support, 0.5);

        let mut before = supports(&world);
        let mut has_walked = false;
        run_until(&mut world, 40, |world| {
            has_walked |= is_walking(world, person);
            for (ward, &support) in world.simulation.civic.wards.iter().zip(&before) {
                if ward.support != support {
                    let opinion = ward.opinions.last().unwrap();
                    assert_eq!(
                        world.simulation.residents.current_building(opinion.person),
                        Some(opinion.door as usize)
                    );
                }
            }
            before = supports(world);
            !world.simulation.civic.envoys.contains_key(&person)
        });
        let mut opinions = world.simulation.civic.wards[ward].opinions.iter();
        assert!(
            has_walked
                && opinions
                    .any(|opinion| opinion.person == person && opinion.is_pleased == is_granted),
            "seed {seed}"
        );
    }
}

#[test]
fn one_who_suffers_from_a_cut_asks_for_its_repair_and_a_grant_sends_the_crew() {
    let mut world = quiet_town(0, "19:00");
    let main = main_serving(&world, Utility::Power, 0.3);
    act(&mut world, Cut(Utility::Power, main));
    run_until(&mut world, 40, |world| {
        world.simulation.waiting_petition(None).is_some()
    });
    assert_eq!(
        world.simulation.civic.petitions[0].plea,
        Plea::Mend(Utility::Power, main)
    );
    act(
        &mut world,
        Answer {
            petition: None,
            is_granted: true,
        },
    );
    assert_ne!(world.simulation.utilities.cuts()[0].crew, Crew::NotCalled);
}

#[test]
fn a_closure_brings_a_plea_to_reopen_which_is_dropped_and_not_granted_if_the_road_is_removed() {
    let mut world = quiet_town(0, "18:00");
    world.schedule("0 close 0,-300").unwrap();
    let &road = world.simulation.closures.roads.keys().next().unwrap();
    run_until(&mut world, 30, |world| {
        !world.simulation.civic.petitions.is_empty()
    });
    assert_eq!(world.simulation.civic.petitions[0].plea, Plea::Reopen(road));
    run_until(&mut world, 30, |world| {
        world.simulation.waiting_petition(Some(1)).is_some()
    });
    world
        .schedule(&format!("{} remove road 0,-300", world.tick() / 10 + 1))
        .unwrap();
    world.run_ticks(50);
    assert_eq!(
        world.simulation.civic.petitions[0].stage,
        PetitionStage::Withdrawn
    );
}

#[test]
fn forty_principals_work_where_they_are_said_to_and_their_ties_are_mutual() {
    for seed in 0..4 {
        let world = town_with(
            seed,
            "10:00",
            &[("cars", "0"), ("people", "0"), ("scale", "0.2")],
        );
        let cast = world.simulation.cast(&world.city);
        let register = &world.simulation.residents.register;
        let people = BTreeSet::from_iter(cast.principals.iter().map(|principal| principal.person));
        assert!(
            (36..=40).contains(&people.len()) && people.len() == cast.principals.len(),
            "{}",
            people.len()
        );
        assert!(cast.editor().is_some());
        let ties = cast.principals.iter().flat_map(|principal| &principal.ties);
        for relation in [
            Relation::Cousin,
            Relation::Friend,
            Relation::Creditor,
            Relation::Debtor,
            Relation::Rival,
        ] {
            assert!(ties.clone().any(|tie| tie.relation == relation));
        }
        for principal in &cast.principals {
            assert_eq!(
                register.workplace_rank(principal.person),
                Some(register.ranks[principal.workplace])
            );
            for tie in &principal.ties {
                assert!(
                    cast.principal(tie.person)
                        .unwrap()
                        .ties
                        .iter()
                        .any(|back| back.person == principal.person)
                );
            }
        }
    }
}

#[test]
fn gossip_is_walked_along_ties_and_those_who_hear_of_a_law_speak_out() {
    let mut world = quiet_town(0, "10:01");
    act(&mut world, Enact(Ordinance::Curfew));
    let record = world.simulation.causes.written - 1;
    let cast = world.simulation.cast(&world.city).clone();
    let informed = |world: &World| {
        let news = &world.simulation.residents.whereabouts.news;
        cast.principals
            .iter()
            .filter(|principal| news.awareness(principal.person, record).is_some())
            .count()
    };
    let at_first = informed(&world);
    let mut calls = BTreeSet::new();
    // The post goes out only on the hour.
    for _ in 0..55 {
        run_minutes(&mut world, 1);
        for (&person, envoy) in &world.simulation.civic.envoys {
            if let Mission::CallOn(host) = envoy.mission
                && is_walking(&world, person)
            {
                assert!(
                    cast.principal(person)
                        .unwrap()
                        .ties
                        .iter()
                        .any(|tie| tie.person == host)
                );
                calls.insert((person, host));
            }
        }
    }
    assert!(
        (1..8).contains(&at_first) && calls.len() > 5 && informed(&world) > at_first + 8,
        "{at_first}, {calls:?}, {}",
        informed(&world)
    );
    let opinions = world
        .simulation
        .civic
        .wards
        .iter()
        .flat_map(|ward| &ward.opinions);
    assert!(opinions.clone().next().is_some());
    for opinion in opinions {
        let want = cast.principal(opinion.person).unwrap().post.want;
        assert_eq!(
            (want.ordinance, want.is_in_favour),
            (Ordinance::Curfew, opinion.is_pleased)
        );
    }
}

#[test]
fn civic_life_saves_and_rewinds_exactly() {
    let mut world = town_with(3, "20:52", &[("scale", "0.06")]);
    let mut history = History::default();
    history.snapshot_if_due(&world);
    let script = "1 enact curfew\n2 enact Car-free streets\n3 enact SPEED LIMIT\n4 enact bridge_toll\n5 enact water rationing\n\
                  6 cut gas avenue\n7 cut drains avenue\n8 cut post avenue\n9 refuge avenue\n200 storm 3";
    world.schedule(script).unwrap();
    for minutes in [2, 3, 4] {
        run_minutes(&mut world, minutes - 1);
        world.run_ticks(7);
        let mut loaded = World::load(&world.save()).unwrap();
        run_minutes(&mut world, 1);
        run_minutes(&mut loaded, 1);
        assert_eq!(loaded.subsystem_digests(), world.subsystem_digests());
    }
    assert!(
        world
            .simulation
            .civic
            .wards
            .iter()
            .any(|ward| !ward.influences.is_empty())
    );
    assert_eq!(world.simulation.law.in_force().count(), 5);
    assert!(!world.simulation.civic.envoys.is_empty());
    let (tick, digest) = (world.tick(), world.digest());
    history.rewind(&mut world, 0);
    assert_eq!(world.simulation.law.in_force().count(), 0);
    world.run_ticks(tick - world.tick());
    assert_eq!(world.digest(), digest);
}

#[test]
fn a_mayors_wards_rest_on_their_happiness_which_their_mood_moves_in_turn() {
    let mut world = town_with(
        0,
        "21:40",
        &[("cars", "0"), ("people", "0"), ("scale", "0.06")],
    );
    world.schedule("0 mayor sandbox").unwrap();
    let [usual, mut curfew] = super::without_and_with(world, Enact(Ordinance::Curfew), 23);
    let happiness = |world: &World| world.game().unwrap().census.wellbeing.happiness;
    assert!(
        happiness(&curfew) < happiness(&usual) - 0.002,
        "{} and {}",
        happiness(&curfew),
        happiness(&usual)
    );
    let mut loaded = World::load(&curfew.save()).unwrap();
    for world in [&mut curfew, &mut loaded] {
        world
            .schedule(&format!("{} days 40", world.tick() / 10 + 1))
            .unwrap();
        run_minutes(world, 1);
    }
    assert_eq!(loaded.digest(), curfew.digest());

    let register = &usual.simulation.residents.register;
    let moods = (0..register.population()).map(|person| {
        let ward = crate::sim::civic::ward_of_resident(&usual.city, register, person);
        usual.simulation.civic.wards[usize::from(ward)].level(Pressure::Mood)
    });
    let mean_mood = moods.sum::<f32>() / register.population() as f32;
    assert!(
        (mean_mood - happiness(&usual)).abs() < 0.02 && (mean_mood - 0.5).abs() > 0.02,
        "{mean_mood} and {}",
        happiness(&usual)
    );
}
