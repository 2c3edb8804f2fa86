//! Markets, which draw people out, and storms, which drive them in.

use super::{intervene, morning_town};
use crate::base::id::ThingId;
use crate::recipe::{Moment, Weather};
use crate::sim::crowd::{Person, Purpose};
use crate::sim::interventions::Intervention::{Market, Storm};
use crate::world::{Command, World};
use std::collections::{BTreeMap, BTreeSet};

/// Finds the person outdoors who keeps the stall with this number.
fn vendor_of(world: &World, stall_number: usize) -> Option<&Person> {
    let mut people = world.simulation.crowd.people().iter();
    people.find(|person| {
        matches!(person.purpose, Purpose::Vending(number) if usize::from(number) == stall_number)
    })
}

#[test]
fn a_stall_goes_up_only_once_its_vendor_has_walked_there() {
    for seed in 0..2 {
        let mut world = morning_town(seed, &[("cars", "0"), ("people", "1500")]);
        let near = world.city.parks[0].bounds.centre();
        intervene(&mut world, Market { near, minutes: 20 });
        let mut raised = BTreeSet::new();
        let mut vendor_starts = BTreeMap::new();
        for _ in 0..1100 {
            let stalls = &world.simulation.market.as_ref().unwrap().stalls;
            for (number, stall) in stalls.iter().enumerate() {
                let vendor = vendor_of(&world, number);
                if let Some(vendor) = vendor {
                    vendor_starts.entry(number).or_insert(vendor.position);
                }
                let has_just_gone_up = stall.is_up && raised.insert(number);
                if has_just_gone_up {
                    assert!(vendor.unwrap().position.distance(stall.position) < 2.0);
                    assert!(vendor_starts[&number].distance(stall.position) > 10.0);
                }
            }
            world.run_ticks(10);
        }
        assert!(raised.len() >= 8, "seed {seed}: {raised:?}");
        world.run_ticks(1010);
        assert!(world.simulation.market.is_none());
    }
}

/// Asserts that each of `earlier` who is no longer outdoors was just inside a door, or has got
/// on a train or a ferry.
fn assert_those_gone_were_at_doors(world: &World, earlier: &[Person]) {
    let people = world.simulation.crowd.people();
    let still_out: BTreeSet<ThingId> = people.iter().map(|person| person.id).collect();
    for person in earlier {
        if !still_out.contains(&person.id) && world.vehicle_carrying(person.id).is_none() {
            let doors = world.city.walks.doors.iter();
            let mut indoor_points = doors.map(|door| door.way_in[3]);
            assert!(indoor_points.any(|point| point.distance(person.position) < 0.6));
        }
    }
}

#[test]
fn a_storm_empties_the_streets_by_their_doors_and_then_clears() {
    let mut world = morning_town(1, &[("cars", "0")]);
    let usual_count = world.people_count();
    intervene(&mut world, Storm { minutes: 5 });
    for _ in 0..2900 {
        let earlier = world.simulation.crowd.people().to_vec();
        world.run_ticks(1);
        if world.people_count() < earlier.len() {
            assert_those_gone_were_at_doors(&world, &earlier);
        }
        if world.tick() <= 20 {
            assert!(world.people_count() > usual_count * 9 / 10);
        }
    }
    let storm_count = world.people_count();
    assert!(
        storm_count < usual_count / 5,
        "{storm_count} of {usual_count}"
    );

    world.run_ticks(1200);
    assert_eq!(world.simulation.conditions.weather, Weather::Clear);
    assert!(world.people_count() > usual_count * 3 / 4);
}

#[test]
fn weather_that_is_chosen_during_a_storm_outlasts_it() {
    for (chosen, after_storm) in [
        (Weather::Snow, Weather::Snow),
        (Weather::Rain, Weather::Clear),
    ] {
        let mut world = morning_town(1, &[("cars", "0"), ("people", "0")]);
        intervene(&mut world, Storm { minutes: 1 });
        world.apply(Command::SetMoment(Moment {
            second_of_day: 3600,
            weather: chosen,
            ..world.simulation.moment()
        }));
        world.run_ticks(610);
        assert_eq!(world.simulation.conditions.weather, after_storm);
    }
}
