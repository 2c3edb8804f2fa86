//! The crowd, judged from outside by where everyone is.

use super::{Escort, *};
use crate::base::id::ThingId;
use crate::base::polygon::Rect;
use crate::city::CityFeature;
use crate::fixtures::{populated, recipe, small_recipe};
use crate::sim::TICK_S;
use crate::sim::residents::AgeGroup;
use glam::{Vec2, Vec3};
use std::collections::{BTreeMap, BTreeSet};

#[test]
fn people_keep_out_of_walls_furniture_and_the_road() {
    for seed in ["walkers", "2", "3"] {
        let (city, mut simulation) = populated(&small_recipe(seed));
        let mut seen: BTreeMap<String, u32> = BTreeMap::new();
        for _ in 0..20 {
            (0..50).for_each(|_| simulation.step(&city, None));
            for person in simulation.crowd.people() {
                let flat = person.position.truncate();
                let phase = person.phase;
                *seen.entry(format!("{phase:?}")).or_default() += 1;
                let is_near =
                    |point: Vec3| phase.is_off_walks() && point.distance(person.position) < 4.0;
                let is_at_door = matches!(phase, WalkPhase::ComingOut(2) | WalkPhase::GoingIn(3))
                    || (phase.is_off_walks()
                        && city.walks.doors.iter().any(|door| is_near(door.way_in[3])));
                let mut doorways = simulation
                    .transit
                    .network
                    .stops
                    .iter()
                    .flat_map(|stop| &stop.doorways);
                assert!(
                    is_at_door || !city.is_inside_building(person.position + Vec3::Z, 0.0),
                    "{person:?} is in a wall"
                );
                let is_crossing = matches!(
                    phase,
                    WalkPhase::Crossing | WalkPhase::SteppingOff | WalkPhase::SteppingUp
                );
                assert!(
                    is_crossing
                        || !city.is_asphalt(flat)
                        || person.position.z > 5.0
                        || doorways.any(|&[_, doorstep]| is_near(doorstep)),
                    "{person:?} is in the road"
                );
                for feature in city.features_in(Rect::from_centre(flat, Vec2::ONE)) {
                    let CityFeature::Prop(index) = feature else {
                        continue;
                    };
                    let is_on_stairs = phase.is_off_walks()
                        && city.props[index].kind == crate::city::PropKind::Stairs;
                    assert!(
                        is_on_stairs || !city.props[index].obstructs(person.position, 0.15),
                        "{:?} has {person:?} in it",
                        city.props[index]
                    );
                }
            }
        }
        assert!(
            ["Waiting", "Crossing", "Resting"]
                .iter()
                .all(|&phase| seen[phase] > 1000),
            "{seen:?}"
        );
    }
}

#[test]
fn people_come_and_go_by_doors_never_jump_and_step_off_only_on_their_signal() {
    let (city, mut simulation) = populated(&recipe(&[("scale", "0.1")]));
    let stops = simulation.transit.network.stops.iter();
    let doorsteps = Vec::from_iter(
        stops
            .flat_map(|stop| &stop.doorways)
            .map(|&[_, doorstep]| doorstep),
    );
    let is_at_door = |person: &Person| {
        let is_within = |reach_m: f32, point: Vec3| point.distance(person.position) < reach_m;
        let is_at_vehicle = || {
            doorsteps.iter().any(|&doorstep| is_within(0.8, doorstep))
                || city
                    .network
                    .berths
                    .iter()
                    .any(|berth| is_within(5.0, berth.way_out.point_at(0.0)))
        };
        city.walks
            .doors
            .iter()
            .any(|door| is_within(0.6, door.way_in[3]))
            || (person.phase.is_off_walks() && is_at_vehicle())
    };
    let listed = |crowd: &Crowd| -> BTreeMap<ThingId, Person> {
        crowd
            .people()
            .iter()
            .map(|person| (person.id, *person))
            .collect()
    };
    let mut before = listed(&simulation.crowd);
    let mut came = 0;
    let mut went = 0;
    let mut jogged = 0;
    for _ in 0..1200 {
        simulation.step(&city, None);
        for person in simulation.crowd.people() {
            let Some(last) = before.remove(&person.id) else {
                came += 1;
                assert!(is_at_door(person), "{person:?}");
                continue;
            };
            let speed = last
                .position
                .truncate()
                .distance(person.position.truncate())
                / TICK_S;
            assert!(
                speed < if person.is_jogger { 4.0 } else { 2.0 },
                "{last:?} {person:?}"
            );
            jogged += u32::from(speed > 2.2);
            if last.phase != WalkPhase::SteppingOff && person.phase == WalkPhase::SteppingOff {
                let crossing =
                    &city.network.crossings[city.walks.walks[person.walk].crossing.unwrap()];
                assert!(
                    simulation
                        .signals
                        .may_walk(&city.network, crossing, simulation.raw_tick)
                );
            }
        }
        went += before.len();
        assert!(before.values().all(is_at_door));
        before = listed(&simulation.crowd);
    }
    assert!(
        came > 50 && went > 50 && jogged > 10_000,
        "{came} came, {went} went, {jogged} jogging steps"
    );
}

/// The share of people who are half inside someone else.
fn share_colliding(people: &[Person]) -> f32 {
    let mut spatial_hash = SpatialHash::new(1.0);
    let mut count = 0;
    spatial_hash.rebuild(
        people,
        |person| person.position.truncate(),
        |person| person.position,
    );
    for person in people {
        spatial_hash.for_each_near(person.position.truncate(), |other| {
            count += usize::from(other.distance(person.position) < 0.3)
        });
    }
    (count - people.len()) as f32 / people.len() as f32
}

#[test]
fn people_avoid_one_another() {
    let (city, mut simulation) = populated(&small_recipe("avoid"));
    let mut sample = || {
        (0..37).for_each(|_| simulation.step(&city, None));

        share_colliding(simulation.crowd.people())
    };
    let share = (0..30).map(|_| sample()).sum::<f32>() / 30.0;
    assert!(share < 0.005, "{share}");
}

#[test]
fn people_go_round_the_player() {
    let (city, mut simulation) = populated(&recipe(&[("scale", "0.1"), ("people", "9000")]));
    let walks = &city.walks;
    let footfall = |walk: &&crate::city::Walk| {
        let (from, to) = walks.end_positions(walk);
        (walk.attractiveness * from.distance(to)).to_bits()
    };
    let busiest = walks
        .walks
        .iter()
        .filter(|walk| walk.crossing.is_none())
        .max_by_key(footfall);
    let (from, to) = walks.end_positions(busiest.unwrap());
    let player = PlayerFootprint {
        position: from.midpoint(to),
        half_length: Vec2::ZERO,
        radius_m: 0.3,
        aboard: None,
        is_still: true,
    };
    let mut near: BTreeMap<ThingId, u32> = BTreeMap::new();
    for tick in 0..1200 {
        simulation.step(&city, Some(player));
        for person in simulation
            .crowd
            .people()
            .iter()
            .filter(|person| tick > 20 && player.distance(person.position) < 1.5)
        {
            assert!(player.distance(person.position) >= Person::RADIUS_M);
            *near.entry(person.id).or_default() += u32::from(person.phase != WalkPhase::Resting);
        }
    }
    assert!(
        near.len() > 15 && near.values().all(|&ticks| ticks < 80),
        "{near:?}"
    );
}

#[test]
fn numbers_follow_the_hour_the_weather_and_the_dial() {
    let count = |settings: &[(&str, &str)]| {
        populated(&recipe(&[&[("scale", "0.1")], settings].concat()))
            .1
            .crowd
            .people()
            .len()
    };
    assert_eq!(
        [
            count(&[]),
            count(&[("weather", "rain")]),
            count(&[("time", "03:00")])
        ],
        [3000, 1650, 150]
    );
    let (city, mut simulation) = populated(&recipe(&[("scale", "0.1")]));
    let mut after = |dial: f32, seconds: u32| {
        simulation.crowd_multiplier = dial;
        (0..10 * seconds).for_each(|_| simulation.step(&city, None));
        simulation.crowd.people().len()
    };
    let counts = [after(2.0, 60), after(0.5, 60), after(0.5, 300)];
    assert!(
        counts[0] > 5900 && counts[1] < 3750 && counts[2] < 1500,
        "{counts:?}"
    );
}

/// The neighbours that steering goes through are the only cost of a person that depends on the
/// others.
#[test]
fn steering_costs_no_more_as_a_crush_grows_and_everyone_is_sampled_in_turn() {
    let neighbours_per_person = |people: &str| {
        let (_, mut simulation) = populated(&recipe(&[
            ("scale", "0.05"),
            ("cars", "0"),
            ("people", people),
        ]));
        let crowd = &mut simulation.crowd;
        let mut sampled = BTreeSet::new();
        for round in 0..crowd.sampling_stride() {
            crowd.sample_neighbours(round as u64);
            sampled.extend(
                crowd
                    .neighbours
                    .members()
                    .iter()
                    .map(|neighbour| neighbour.id),
            );
        }
        assert_eq!(sampled.len(), crowd.people.len());
        let mut visits = 0;
        for person in &crowd.people {
            crowd
                .neighbours
                .for_each_near(person.position.truncate(), |_| visits += 1);
        }
        visits as f32 / crowd.people.len() as f32
    };
    let [smaller, larger] = ["60000", "150000"].map(neighbours_per_person);
    assert!(larger < 1.5 * smaller, "{smaller} and {larger}");
}

/// `crowd.peak_people` goes up to 80,000 at scale 1, and the dial to three times that.
#[test]
fn the_largest_crowd_that_the_hour_and_the_dial_can_bring_is_no_crush() {
    let (_, simulation) = populated(&recipe(&[
        ("scale", "0.25"),
        ("cars", "0"),
        ("people", "60000"),
    ]));
    assert_eq!(simulation.crowd.sampling_stride(), 1);
}

#[test]
fn people_sit_down_one_to_a_seat_and_get_up_again() {
    let (city, mut simulation) = populated(&recipe(&[
        ("scale", "0.1"),
        ("people", "4000"),
        ("cars", "0"),
    ]));
    let sitters = |simulation: &crate::sim::Simulation| -> Vec<Person> {
        let people = simulation.crowd.people().iter();
        people
            .filter(|person| person.phase == WalkPhase::Sitting)
            .copied()
            .collect()
    };
    let first = sitters(&simulation);
    let mut yet_to_rise: Vec<ThingId> = first.iter().map(|person| person.id).collect();
    for _ in 0..2700 {
        simulation.step(&city, None);
        yet_to_rise.retain(|&id| {
            let person = simulation.crowd.find(id);
            person.is_some_and(|person| person.phase == WalkPhase::Sitting)
        });
    }
    assert!(yet_to_rise.is_empty(), "{yet_to_rise:?}");
    let later = sitters(&simulation);
    assert!(
        first.len() > 50 && later.len() > 50,
        "{} and then {}",
        first.len(),
        later.len()
    );
    for (index, person) in later.iter().enumerate() {
        assert!(person.seat_at_feet(&city).is_some());
        assert!(
            later[..index]
                .iter()
                .all(|other| other.position.distance(person.position) > 0.5)
        );
    }
}

#[test]
fn parties_keep_together_and_children_are_never_out_alone() {
    let (city, mut simulation) = populated(&small_recipe("parties"));
    (0..3000).for_each(|_| simulation.step(&city, None));
    let people = simulation.crowd.people();
    let mut distances_m = Vec::new();
    for person in people {
        let age = simulation
            .residents
            .register
            .age_group(person.id.person_number());
        assert!(age != AgeGroup::Child || person.company.place > 0);
        if person.company.place > 0
            && let Some(leader) = simulation.crowd.find(person.company.leader)
        {
            distances_m.push(leader.position.distance(person.position));
        }
    }
    let together = distances_m.iter().filter(|&&apart_m| apart_m < 2.5).count();
    assert!(
        distances_m.len() > people.len() / 12,
        "{} of {}",
        distances_m.len(),
        people.len()
    );
    assert!(
        together > distances_m.len() * 8 / 10,
        "{together} of {}",
        distances_m.len()
    );
    for escort in [Escort::Dog, Escort::Pram, Escort::Bicycle] {
        assert!(
            people
                .iter()
                .any(|person| person.company.escort == Some(escort))
        );
    }
}

#[test]
fn some_people_sit_on_the_steps_of_row_houses() {
    let settings = [("scale", "0.25"), ("people", "12000"), ("cars", "0")];
    let (city, simulation) = populated(&recipe(&settings));
    let is_on_stoop = |person: &Person| {
        let feet = person.position.truncate();
        let mut houses = city.buildings_near(feet, 3.0);
        person.phase == WalkPhase::Sitting
            && houses.any(|house| house.has_stoop() && house.door().threshold.distance(feet) < 2.0)
    };
    assert!(simulation.crowd.people().iter().any(is_on_stoop));
}
