//! The books, the balance of the game, and the ways of cheating that must not work.

use super::keeping::play_at_random;
use super::*;
use crate::city::TOWER_LEVEL;
use crate::fixtures::seeds;
use crate::game::{Decree, Ledger};

fn money(world: &World) -> i64 {
    game(world).books.money
}

fn paying_town(seed: u32) -> World {
    let mut world = town(land(seed, "easy", "0"), &[&UTILITIES]);
    run_days(&mut world, 360);
    world
}

fn copy_of(world: &World) -> World {
    World::load(&world.save()).unwrap()
}

#[test]
fn the_books_balance_every_month_under_random_play() {
    for seed in seeds(4) {
        let mut world = town(
            land(seed, ["easy", "normal"][seed as usize % 2], "0"),
            &[&UTILITIES],
        );
        play_at_random(&mut world, seed, 120);
        let game = game(&world);
        let mut money = game.rules().starting_money;
        for month in &game.months {
            let Ledger {
                opening,
                income,
                grants,
                borrowed,
                upkeep,
                services,
                loans,
                spent,
                closing,
            } = month.ledger;
            assert_eq!(opening, money, "seed {seed}");
            money += income + grants + borrowed - upkeep - services - loans - spent;
            assert_eq!(closing, money, "seed {seed}");
        }
        let count = |term: fn(&Ledger) -> i64| {
            game.months
                .iter()
                .filter(|month| term(&month.ledger) != 0)
                .count()
        };
        assert!(
            count(|ledger| ledger.spent) > 5 && count(|ledger| ledger.loans) > 5,
            "seed {seed}"
        );
    }
}

#[test]
fn on_easy_sixteen_blocks_are_affordable_and_pass_1500_people_in_three_years() {
    for seed in seeds(3) {
        let works = [
            "build tip 275,20",
            "build school -60,30",
            "build fire_station 60,-20",
        ];
        let mut world = town(land(seed, "easy", "0"), &[&UTILITIES[..2], &works]);
        assert!(money(&world) > 0);
        run_days(&mut world, 1080);
        assert!(
            population(&world) > 1500,
            "seed {seed}: {}",
            population(&world)
        );
    }
}

#[test]
fn the_example_grows_past_50_000_people_with_towers_and_a_surplus() {
    let mut world = land(1, "normal", "auto");
    world
        .schedule(include_str!("../../../../examples/metropolis.txt"))
        .unwrap();
    world.run_ticks(6480);
    let game = game(&world);
    assert!(population(&world) > 50_000, "{}", population(&world));
    assert!(top_level(&world) > TOWER_LEVEL && game.monthly_balance() > 0);
    assert!(game.months.iter().all(|month| month.ledger.closing > 0));
}

#[test]
fn a_careless_mayor_goes_broke_and_can_build_no_more() {
    let mut world = land(1, "normal", "0");
    lay_grid(&mut world);
    build(
        &mut world,
        &[
            &UTILITIES[..],
            &SERVICES,
            &SCHOOLS[..1],
            &["zone homes -270,0 0,270"],
        ]
        .concat(),
    );
    run_days(&mut world, 1800);
    assert!(game(&world).is_broke(), "{}", money(&world));
    let refusal = world
        .edit("road street 0,240 0,400")
        .unwrap_err()
        .to_string();
    assert!(refusal.contains("stops building"), "{refusal}");
    build(&mut world, &["remove building 60,20"]);
}

#[test]
fn a_tax_raised_on_the_last_day_is_paid_for_that_day_alone() {
    let mut honest = paying_town(1);
    let mut sly = copy_of(&honest);
    run_days(&mut honest, 30);
    run_days(&mut sly, 29);
    sly.govern(Decree::Tax { percent: 90 }).unwrap();
    run_days(&mut sly, 1);
    let [honest, sly] =
        [honest, sly].map(|world| game(&world).months.last().unwrap().ledger.income as f64);
    // One day in thirty brings ten times as much.
    assert!((sly / honest - 1.3).abs() < 0.03, "{sly} against {honest}");
}

#[test]
fn building_and_demolishing_earns_nothing() {
    let mut world = paying_town(2);
    for lines in [
        ["road avenue 0,240 0,500", "remove road 0,400"],
        [
            "road avenue -240,120 -120,120",
            "road lane -240,120 -120,120",
        ],
        ["build police 260,140", "remove building 260,140"],
        ["raise 8 80 -500,0", "raise -8 80 -500,0"],
    ] {
        for line in lines {
            let before = money(&world);
            build(&mut world, &[line]);
            assert!(money(&world) <= before, "{line}");
        }
    }
}

#[test]
fn undo_gives_back_what_was_paid_and_nothing_for_what_has_been_used() {
    let mut world = paying_town(3);
    let before = money(&world);
    build(
        &mut world,
        &["road street 0,240 0,900", "build police 260,140"],
    );
    let after = money(&world);
    assert!(after < before);
    for _ in 0..3 {
        build(&mut world, &["undo", "undo"]);
        assert_eq!(money(&world), before);
        build(&mut world, &["redo", "redo"]);
        assert_eq!(money(&world), after);
    }
    run_days(&mut world, 35);
    let later = money(&world);
    build(&mut world, &["undo"]);
    assert_eq!(money(&world), later);
}

#[test]
fn borrowing_and_repaying_earns_nothing() {
    let start = paying_town(4);
    for (amount, days) in [(1, 30), (149, 30), (100_000, 1), (100_000, 95)] {
        let [mut thrifty, mut borrower] = [(); 2].map(|()| copy_of(&start));
        borrower.govern(Decree::Borrow(amount)).unwrap();
        for world in [&mut thrifty, &mut borrower] {
            run_days(world, days);
        }
        // The least loans have been paid off by their first instalment.
        _ = borrower.govern(Decree::Repay(amount));
        assert_eq!(game(&borrower).books.debt(), 0);
        assert!(
            money(&borrower) <= money(&thrifty),
            "{amount} for {days} days"
        );
    }
}

#[test]
fn undo_and_redo_do_not_renew_the_month_for_refunds() {
    let mut world = paying_town(5);
    build(&mut world, &["build police 260,140"]);
    for gives_back in [true, false] {
        run_days(&mut world, 25);
        let before = money(&world);
        build(&mut world, &["undo"]);
        assert_eq!(money(&world) > before, gives_back);
        build(&mut world, &["redo"]);
        assert_eq!(money(&world), before);
    }
}

#[test]
fn a_tax_on_everything_empties_a_town_and_its_works_pay_none() {
    let mut world = paying_town(6);
    world.govern(Decree::Tax { percent: 100 }).unwrap();
    run_days(&mut world, 1500);
    // A house that is on fire neither grows nor declines.
    world.run_ticks(3100);
    run_days(&mut world, 400);
    assert_eq!(
        (population(&world), game(&world).monthly_forecast().income),
        (0, 0)
    );
}
