//! Civic life: an action changes a rule or a thing, people respond, and the numbers follow.

mod envoys;
mod ordinances;
mod outages;
mod words;

use crate::city::RoadId;
use crate::fixtures::recipe;
use crate::sim::civic::{Happening, Pressure, people_by_ward};
use crate::sim::interventions::Intervention;
use crate::sim::utilities::Utility;
use crate::world::{Command, World};

/// A town on a weekday in winter, with so few in its streets that hours pass quickly.
fn quiet_town(seed: u32, time: &str) -> World {
    town_with(seed, time, &[("cars", "20"), ("people", "120")])
}

fn town_with(seed: u32, time: &str, settings: &[(&str, &str)]) -> World {
    let seed = seed.to_string();
    let defaults = [
        ("seed", seed.as_str()),
        ("scale", "0.1"),
        ("date", "2025-01-15"),
        ("time", time),
    ];
    World::new(&recipe(&[&defaults, settings].concat())).unwrap()
}

fn act(world: &mut World, intervention: Intervention) {
    world.apply(Command::Intervene(intervention));
}

fn run_minutes(world: &mut World, minutes: u64) {
    world.run_ticks(600 * minutes);
}

/// Runs a world until a condition holds, which it must within some minutes.
fn run_until(world: &mut World, minutes: u64, mut is_done: impl FnMut(&World) -> bool) {
    for _ in 0..60 * minutes {
        if is_done(world) {
            return;
        }
        world.run_ticks(10);
    }
    panic!("it has not happened in {minutes} minutes");
}

/// A copy of a world as it is, and the world after an intervention, both some minutes on.
fn without_and_with(mut world: World, intervention: Intervention, minutes: u64) -> [World; 2] {
    let mut untouched = World::load(&world.save()).unwrap();
    act(&mut world, intervention);
    run_minutes(&mut untouched, minutes);
    run_minutes(&mut world, minutes);
    [untouched, world]
}

/// The mean of a pressure over the city's people.
fn citywide(world: &World, pressure: Pressure) -> f32 {
    let people = people_by_ward(world.city(), &world.simulation.residents.register);
    let wards = world.simulation.civic.wards.iter().zip(&people);
    wards
        .map(|(ward, &count)| ward.level(pressure) * count as f32)
        .sum::<f32>()
        / people.iter().sum::<u32>() as f32
}

/// How often something has happened since the last reading.
fn tallied(world: &World, happening: Happening) -> u32 {
    let incidences = world.simulation.civic.tally.incidences.iter();
    incidences
        .filter(|(circumstance, _)| circumstance.happening == happening)
        .map(|(_, incidence)| incidence.count)
        .sum()
}

/// The main through which the share of the residents nearest to `share` is supplied.
fn main_serving(world: &World, utility: Utility, share: f32) -> RoadId {
    let register = &world.simulation.residents.register;
    let mains = &world.simulation.utilities.mains;
    let mut served = vec![0; world.city.streets.roads.slot_count()];
    for (index, _) in world.city.buildings.indexed() {
        for road in mains.upstream(&world.city, utility, mains.served_by[index]) {
            served[road.index()] += register.living_in(register.ranks[index]).len();
        }
    }
    let wanted = (share * register.population() as f32) as usize;
    world
        .city
        .streets
        .roads
        .ids()
        .min_by_key(|road| served[road.index()].abs_diff(wanted))
        .unwrap()
}
