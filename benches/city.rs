//! Generation, meshing, an interior, the tick, an edit and the calendar, on the default city:
//! `cargo bench --features internals`.

use criterion::{BatchSize, Criterion, criterion_group, criterion_main};
use isolario::internals::{Detail, PatchIndex, make_ground_floor};
use isolario::{City, Recipe, World};
use std::hint::black_box;
use std::time::Instant;

fn bench_generation(criterion: &mut Criterion) {
    criterion.bench_function("generate the city", |bencher| {
        bencher.iter(|| City::generate(&Recipe::default()))
    });
}

/// Times the meshing of every patch, at each level of detail.
fn bench_meshing(criterion: &mut Criterion) {
    let city = City::generate(&Recipe::default());
    let patch_index = PatchIndex::new(&city);
    for detail in Detail::ALL {
        criterion.bench_function(&format!("mesh all {detail:?}"), |bencher| {
            bencher.iter(|| {
                for (key, _) in patch_index.patches_at(detail) {
                    black_box(patch_index.build_patch(&city, key));
                }
            });
        });
    }
}

/// Times the making of a ground floor, for buildings spread over the city.
fn bench_interior(criterion: &mut Criterion) {
    const STRIDE: usize = 97;
    let city = City::generate(&Recipe::default());
    let mut buildings = (0..city.building_count()).step_by(STRIDE).cycle();
    criterion.bench_function("make a ground floor", |bencher| {
        bencher.iter(|| make_ground_floor(&city, buildings.next().expect("a city has buildings")))
    });
}

/// Times one tick of the usual rush hour, of traffic alone and of a crowd alone.
fn bench_tick(criterion: &mut Criterion) {
    for (name, cars, people) in [
        ("rush hour", "auto", "auto"),
        ("traffic", "20000", "0"),
        ("crowd", "0", "30000"),
    ] {
        let mut recipe = Recipe::default();
        recipe.set("cars", cars).expect("a valid count");
        recipe.set("people", people).expect("a valid count");
        let mut world = World::new(&recipe).expect("the roads hold these cars");
        criterion.bench_function(&format!("tick {name}"), |bencher| {
            bencher.iter(|| world.run_ticks(1))
        });
    }
}

/// Times a street that is cut through one block of a living city, and its undo, at two sizes.
fn bench_edit(criterion: &mut Criterion) {
    for scale in ["1", "10"] {
        let mut recipe = Recipe::default();
        recipe.set("scale", scale).expect("a valid scale");
        // With no rotation, a street runs east and an avenue north.
        recipe.set("grid.rotation_deg", "0").expect("a valid angle");
        let mut world = World::new(&recipe).expect("the roads hold the usual cars");
        let mut lines =
            (0..40).map(|step| format!("road street {east},-640 {east},-560", east = 20 * step));
        let line = lines
            .find(|line| {
                world
                    .edit(line)
                    .is_ok_and(|effects| effects.added.len() == 3)
            })
            .expect("some block has room for a street");
        criterion.bench_function(&format!("add a street at scale {scale}"), |bencher| {
            bencher.iter_custom(|count| {
                let add_street = |_| {
                    world.edit("undo").expect("the street is there");
                    let start = Instant::now();
                    world.edit(&line).expect("it was built before");
                    start.elapsed()
                };
                (0..count).map(add_street).sum()
            })
        });
    }
}

const MONTH_DAYS: u64 = 30;

/// A generated city with empty streets, a month after a mayor has started its calendar.
fn governed_city(scale: &str, tax_percent: u32) -> World {
    let mut recipe = Recipe::default();
    for (key, value) in [("scale", scale), ("cars", "0"), ("people", "0")] {
        recipe.set(key, value).expect("a valid setting");
    }
    let mut world = World::new(&recipe).expect("the roads are empty");
    world
        .schedule(&format!(
            "0 mayor normal\n0 tax {tax_percent}\n0 days 360000"
        ))
        .expect("a valid script");
    world.run_ticks(MONTH_DAYS);
    world
}

/// Times a month of a mayor's calendar at two sizes. It is thirty days, with their six rounds and
/// the closing of the books.
fn bench_calendar(criterion: &mut Criterion) {
    const USUAL_TAX_PERCENT: u32 = 9;
    /// A tax so high that, after some months, as many buildings change in a round as may.
    const RUINOUS_TAX_PERCENT: u32 = 20;
    const MONTHS_TO_DECLINE: u64 = 9;
    for scale in ["1", "10"] {
        let mut world = governed_city(scale, USUAL_TAX_PERCENT);
        criterion.bench_function(&format!("thirty days at scale {scale}"), |bencher| {
            bencher.iter(|| world.run_ticks(MONTH_DAYS))
        });
        let mut world = governed_city(scale, RUINOUS_TAX_PERCENT);
        world.run_ticks(MONTHS_TO_DECLINE * MONTH_DAYS);
        let save = world.save();
        criterion.bench_function(
            &format!("thirty days of change at scale {scale}"),
            |bencher| {
                bencher.iter_batched_ref(
                    || World::load(&save).expect("it has just been saved"),
                    |world| world.run_ticks(MONTH_DAYS),
                    BatchSize::PerIteration,
                )
            },
        );
    }
}

criterion_group!(
    name = benches;
    config = Criterion::default().sample_size(10);
    targets = bench_generation, bench_meshing, bench_interior, bench_tick, bench_edit, bench_calendar );
criterion_main!(benches);
