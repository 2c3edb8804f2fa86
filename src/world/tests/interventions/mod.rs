//! Each intervention reaches as far as is worked out here by other means, and none takes effect
//! before the vehicle or the person that brings it has arrived.

mod closures;
mod explanations;
mod markets_and_storms;
mod signals;
mod utilities;

use crate::city::{City, RoadId};
use crate::fixtures::recipe;
use crate::sim::interventions::Intervention;
use crate::sim::utilities::Utility;
use crate::world::{Command, World};
use std::collections::BTreeMap;

/// Returns a small city at 08:00. `settings` are applied last.
fn morning_town(seed: u32, settings: &[(&str, &str)]) -> World {
    let seed = seed.to_string();
    let defaults = [
        ("seed", seed.as_str()),
        ("scale", "0.15"),
        ("time", "08:00"),
    ];
    World::new(&recipe(&[&defaults, settings].concat())).unwrap()
}

fn intervene(world: &mut World, intervention: Intervention) {
    world.apply(Command::Intervene(intervention));
}

fn road_ids(city: &City) -> impl Iterator<Item = RoadId> + use<> {
    Vec::from_iter(city.streets.roads.ids()).into_iter()
}

/// Returns the power main that comes nearest to feeding a third of the roads.
fn trunk_main(world: &World) -> RoadId {
    let mains = &world.simulation.utilities.mains;
    let mut roads_fed = BTreeMap::<RoadId, usize>::new();
    for road in road_ids(world.city()) {
        for main in mains.upstream(world.city(), Utility::Power, road) {
            *roads_fed.entry(main).or_default() += 1;
        }
    }
    let third = roads_fed.len() / 3;
    let (&trunk, _) = roads_fed
        .iter()
        .min_by_key(|(_, count)| count.abs_diff(third))
        .unwrap();
    trunk
}
