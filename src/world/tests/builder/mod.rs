//! The builder, played by commands as a mayor would.

mod growth;
mod keeping;
mod money;
mod trouble;

use crate::city::{Lot, LotId, Zone};
use crate::fixtures::recipe;
use crate::game::{Game, LotLife};
use crate::world::World;

const UTILITIES: [&str; 3] = [
    "build coal_plant 285,-200",
    "build water_tower 260,-120",
    "build water_tower 260,-80",
];
/// Water for towers, which only a sandbox can build at once.
const PUMP: [&str; 1] = ["build pump 270,120"];
const SERVICES: [&str; 3] = [
    "build tip 275,20",
    "build fire_station 60,-20",
    "build police 60,20",
];
const SCHOOLS: [&str; 2] = ["build school -60,30", "build school -180,-90"];
const PARKS: [&str; 3] = [
    "build park -60,-20",
    "build park 180,20",
    "build park -60,140",
];
const ZONES: [&str; 5] = [
    "zone industry 120,-240 240,240",
    "zone shops -120,-120 120,0",
    "zone homes -270,-270 120,-120",
    "zone homes -270,-120 -120,0",
    "zone homes -270,0 120,270",
];

/// Empty land. With no `cars` and no people out of doors, years pass quickly.
fn land(seed: u32, difficulty: &str, cars: &str) -> World {
    World::new(&recipe(&[
        ("seed", &seed.to_string()),
        ("plan.pattern", "blank"),
        ("game.difficulty", difficulty),
        ("cars", cars),
        ("people", cars),
    ]))
    .unwrap()
}

#[track_caller]
fn build(world: &mut World, lines: &[&str]) {
    for line in lines {
        world
            .edit(line)
            .unwrap_or_else(|error| panic!("{line}: {error}"));
    }
}

/// Sixteen blocks of 120 m round the origin.
fn lay_grid(world: &mut World) {
    for line_m in [0, -120, 120, -240, 240] {
        build(
            world,
            &[
                &format!("road street {line_m},-240 {line_m},240"),
                &format!("road street -240,{line_m} 240,{line_m}"),
            ],
        );
    }
}

/// A grid with some groups of works, and then all three zones.
fn town(mut world: World, works: &[&[&str]]) -> World {
    lay_grid(&mut world);
    build(&mut world, &works.concat());
    build(&mut world, &ZONES);
    world
}

/// A town with no money that lacks nothing.
fn thriving_town(seed: u32) -> World {
    town(
        land(seed, "sandbox", "0"),
        &[&UTILITIES, &PUMP, &SERVICES, &SCHOOLS, &PARKS],
    )
}

fn run_days(world: &mut World, days: u32) {
    world.govern(crate::game::Decree::RunDays(days)).unwrap();
    world.run_ticks(days.into());
}

fn game(world: &World) -> &Game {
    world.game().unwrap()
}

fn population(world: &World) -> u32 {
    game(world).census.population
}

fn zoned_lots(world: &World, zone: Zone) -> impl Iterator<Item = (LotId, &Lot, &LotLife)> {
    game(world)
        .lots_of(world.city())
        .filter(move |(_, lot, _)| lot.zone() == Some(zone))
}

fn top_level(world: &World) -> u8 {
    world.city().lots.iter().map(|lot| lot.level).max().unwrap()
}
