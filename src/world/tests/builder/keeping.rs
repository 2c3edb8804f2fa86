//! A game through random play: its lots stay sound, and it saves, rewinds and replays exactly.

use super::*;
use crate::base::polygon::Rect;
use crate::base::random::{Rng, Seed};
use crate::checks::audit::Audit;
use crate::city::{Service, WorksKind};
use crate::edit::Edit;
use crate::edit::tests::random::random_edit;
use crate::fixtures::{seeds, small_recipe};
use crate::game::Decree;
use crate::recipe::Difficulty;
use crate::world::{Command, History};
use glam::Vec2;

fn random_command(world: &World, rng: &mut Rng) -> Command {
    let near = Vec2::new(rng.between(-330.0, 330.0), rng.between(-330.0, 330.0));
    let amount = rng.between(1.0, 60_000.0) as u32;
    match rng.index_below(14) {
        0..4 => Command::Edit(random_edit(world.city(), rng)),
        4 | 5 => Command::Edit(Edit::Zone {
            zone: rng.pick(&[
                None,
                Some(Zone::Homes),
                Some(Zone::Shops),
                Some(Zone::Industry),
            ]),
            outline: Rect::from_centre(near, Vec2::splat(60.0))
                .to_polygon()
                .vertices,
        }),
        6 | 7 => Command::Edit(Edit::Works {
            kind: rng.pick(WorksKind::ALL),
            near,
        }),
        8 => Command::Edit(rng.pick(&[&Edit::Undo, &Edit::Undo, &Edit::Redo]).clone()),
        9 => Command::Govern(Decree::Tax {
            percent: rng.index_below(16) as u8,
        }),
        10 => Command::Govern(Decree::Fund {
            service: rng.pick(&Service::ALL),
            percent: 60 + rng.index_below(90) as u8,
        }),
        11 => Command::Govern(Decree::Borrow(amount)),
        12 => Command::Govern(Decree::Repay(amount / 4)),
        _ => Command::Govern(Decree::Ignite { near }),
    }
}

/// Gives so many commands, a week apart, and returns an audit of the streets meanwhile.
pub fn play_at_random(world: &mut World, seed: u32, count: u32) -> Audit {
    let rng = &mut Seed::from_text("mayor").stream("test").rng(seed.into());
    let mut audit = Audit::default();
    for _ in 0..count {
        world.apply(random_command(world, rng));
        world.apply(Command::Govern(Decree::RunDays(7)));
        for _ in 0..7 {
            world.run_ticks(1);
            audit.observe_city(world.city(), world.simulation());
        }
    }
    audit
}

/// By the seed, a town on empty land or a generated city that has been taken over.
fn any_game(seed: u32) -> World {
    if seed.is_multiple_of(3) {
        let mut world = World::new(&small_recipe(seed)).unwrap();
        world.govern(Decree::TakeOffice(Difficulty::Easy)).unwrap();
        world
    } else {
        town(
            land(seed, "sandbox", "auto"),
            &[&UTILITIES, &SERVICES, &SCHOOLS, &PARKS],
        )
    }
}

fn digests(world: &World) -> [crate::Digest; 2] {
    [world.city().digest(), world.digest()]
}

#[test]
fn lots_keep_clear_of_roads_and_of_each_other_and_traffic_stays_safe() {
    for seed in seeds(5) {
        let mut world = any_game(seed);
        let audit = play_at_random(&mut world, seed, 150);
        assert!(
            !audit.faults.has_forbidden(),
            "seed {seed}: {:?}",
            audit.faults
        );
        let city = world.city();
        for (id, lot) in city.lots.entries().filter(|(_, lot)| !lot.is_inherited) {
            let inner = lot.outline.inset(0.4);
            for other in city
                .lots_in(inner.bounds())
                .into_iter()
                .filter(|&other| other != id)
            {
                assert!(
                    !city.lots[other].outline.overlaps(&inner),
                    "seed {seed}: {id:?} and {other:?}"
                );
            }
            for road in city
                .roads_in(inner.bounds())
                .map(|road| &city.streets.roads[road])
            {
                let is_clear = |&corner: &Vec2| road.line.distance_m(corner) > road.half_width_m();
                assert!(
                    !road.structures.is_empty() || inner.vertices.iter().all(is_clear),
                    "seed {seed}: {id:?}"
                );
            }
        }
        let mut buildings: Vec<usize> = city.lots.iter().filter_map(|lot| lot.building).collect();
        buildings.retain(|&index| city.buildings.is_live(index));
        buildings.sort_unstable();
        assert_eq!(
            buildings,
            Vec::from_iter(city.buildings.indexed().map(|(index, _)| index)),
            "seed {seed}"
        );
    }
}

#[test]
fn a_saved_game_runs_on_alike() {
    for seed in seeds(4) {
        let mut world = any_game(seed);
        play_at_random(&mut world, seed, 90);
        let mut opened = World::load(&world.save()).unwrap();
        assert_eq!(digests(&opened), digests(&world), "seed {seed}");
        for world in [&mut world, &mut opened] {
            play_at_random(world, seed + 100, 30);
        }
        assert_eq!(digests(&opened), digests(&world), "seed {seed}");
    }
}

#[test]
fn a_rewind_takes_a_game_back_and_the_replay_plays_it_again() {
    let mut world = land(1, "easy", "auto");
    let mut history = History::default();
    history.snapshot_if_due(&world);
    world.run_ticks(1);
    let mut world = town(world, &[&UTILITIES, &SERVICES]);
    play_at_random(&mut world, 1, 60);
    let (played, ticks) = (digests(&world), world.tick());
    history.rewind(&mut world, 0);
    assert!(world.game().is_none() && !world.city().has_lots());
    world.run_ticks(ticks);
    assert_eq!(digests(&world), played);
}

#[test]
fn every_land_has_its_water_and_room_for_a_town() {
    for seed in seeds(3) {
        for shape in ["river", "coast", "lake", "archipelago", "island", "plain"] {
            let settings = [
                ("seed", &*seed.to_string()),
                ("plan.pattern", "blank"),
                ("land.shape", shape),
            ];
            let mut world = World::new(&recipe(&settings)).unwrap();
            let terrain = &world.city().terrain;
            let area = terrain.built_bounds;
            let points = (0..40 * 40).map(|index| {
                area.min + area.size() * Vec2::new((index % 40) as f32, (index / 40) as f32) / 39.0
            });
            assert_eq!(
                points.filter(|&point| terrain.is_at_sea(point)).count() > 10,
                shape != "plain",
                "{shape}"
            );
            build(
                &mut world,
                &[
                    "road street -100,0 100,0",
                    "build wind_turbine 80,20",
                    "build water_tower -80,20",
                    "zone homes -60,-40 60,40",
                ],
            );
            run_days(&mut world, 90);
            assert!(population(&world) > 0, "seed {seed}, {shape}");
            assert_eq!(
                digests(&World::load(&world.save()).unwrap()),
                digests(&world)
            );
        }
    }
}

#[test]
fn a_refused_command_starts_no_game() {
    let mut world = World::new(&small_recipe(1)).unwrap();
    let mut untouched = World::new(&small_recipe(1)).unwrap();
    world.govern(Decree::Repay(5)).unwrap_err();
    world.edit("build airport 0,0").unwrap_err();
    for world in [&mut world, &mut untouched] {
        world.run_ticks(20);
    }
    assert!(world.game().is_none());
    assert_eq!(digests(&world), digests(&untouched));
}

#[test]
fn a_lot_that_comes_back_after_its_roads_were_joined_up_can_be_saved() {
    let mut world = land(1, "sandbox", "0");
    for line in [
        "road street -100,-250 100,-250",
        "road street -100,-450 100,-450",
        "build wind_turbine 50,-470",
        "remove road 0,-550",
        "remove road 0,-350",
        "remove building 50,-470",
        "road street 100,-250 100,-450",
    ] {
        build(&mut world, &[line]);
        world.run_ticks(1);
    }
    build(&mut world, &["undo", "undo"]);
    assert_eq!(
        digests(&World::load(&world.save()).unwrap()),
        digests(&world)
    );
}
