//! Scripts as people type them, and what their lines are said to have done.

use super::*;
use std::cell::RefCell;

thread_local! {
    static SAID: RefCell<Vec<String>> = RefCell::default();
}

fn town() -> World {
    World::new(&recipe(&[
        ("seed", "marlow"),
        ("scale", "0.06"),
        ("cars", "20"),
        ("people", "50"),
    ]))
    .unwrap()
}

fn commands(world: &mut World, script: &str) -> Vec<(u64, Command)> {
    world.log = Default::default();
    world
        .schedule(script)
        .unwrap_or_else(|refusal| panic!("{script:?}: {refusal}"));
    world
        .log
        .entries
        .iter()
        .map(|entry| (entry.step, entry.command))
        .collect()
}

#[test]
fn line_ends_quotes_spellings_and_spacing_change_nothing() {
    let world = &mut town();
    let lines = [
        "# A remark",
        "1 close harbour",
        "2 retime 30,12 avenue",
        "3 cut water -40,25",
        "4 weather fog",
    ];
    let clean = commands(world, &lines.join("\n"));
    assert_eq!(clean.len(), 4);
    for line_end in ["\r", "\r\n", "\n\r", "\u{2028}", "\u{b}"] {
        assert_eq!(
            commands(world, &format!("\u{feff}{}", lines.join(line_end))),
            clean,
            "{line_end:?}"
        );
    }
    for (usual, typed) in [
        ("harbour", "harbor"),
        ("harbour", "“Harbour”"),
        ("harbour", "‘the harbor’"),
        ("harbour", "«\u{a0}harbour\u{a0}»"),
        ("harbour", "'harbour'"),
        ("30,12", "30, 12"),
        ("30,12", "30 ,  12"),
        ("-40,25", "−40, 25"),
        ("-40,25", "\"-40,25\""),
        ("fog", "“Fog”"),
    ] {
        assert_eq!(
            commands(world, &lines.join("\n").replace(usual, typed)),
            clean,
            "{typed}"
        );
    }
}

#[test]
fn every_name_is_found_in_its_american_and_short_spellings() {
    let world = town();
    let directory = crate::city::Directory::new(world.city());
    let addresses = world
        .city
        .buildings
        .iter()
        .step_by(40)
        .map(|building| world.city.address(building));
    for name in world
        .city
        .places
        .iter()
        .map(|place| place.name.clone())
        .chain(addresses)
    {
        let swaps = [
            ("Harbour", "Harbor"),
            ("Centre", "Center"),
            (" Street", " St."),
            (" Avenue", " Ave"),
            ("'", "’"),
        ];
        let typed = swaps
            .into_iter()
            .fold(name.clone(), |name, (ours, theirs)| {
                name.replace(ours, theirs)
            });
        let position = |name: &str| directory.find(name).unwrap().position;
        assert_eq!(position(&typed), position(&name), "{typed}");
    }
}

#[test]
fn each_line_says_what_it_took_or_why_it_changed_nothing() {
    let mut world = town();
    let streets = &world.city.streets;
    let spot = world.city.place("avenue").unwrap().position.truncate();
    let road = streets.block_name(streets.nearest_road(spot));
    let signal = streets.junction_name(streets.nearest_signal(spot).unwrap());
    let cases = [
        (
            "0 reopen avenue",
            format!("changes nothing: {road} is not closed"),
        ),
        ("0 close avenue", format!("closes {road}")),
        (
            "0 close avenue",
            format!("changes nothing: {road} is closed already"),
        ),
        ("1 reopen avenue", format!("reopens {road}")),
        (
            "1 mend water avenue",
            format!("changes nothing: the water main under {road} is not cut"),
        ),
        (
            "1 cut water avenue",
            format!("cuts the water main under {road}"),
        ),
        (
            "1 cut water avenue",
            "changes nothing: the water main".into(),
        ),
        ("1 mend water avenue", "calls a crew".into()),
        ("1 mend water avenue", "changes nothing: a crew".into()),
        (
            "2 retime 31,13 avenue",
            format!("retimes the signal at {signal}"),
        ),
        (
            "2 retime 31,13 avenue",
            format!("changes nothing: the signal at {signal}"),
        ),
        (
            "2 market 0 park",
            "changes nothing: there is no market".into(),
        ),
        (
            "2 market 5 park",
            format!("calls a market in {}", world.city.parks[0].name),
        ),
        ("2 storm 0", "changes nothing: there is no storm".into()),
        ("2 weather clear", "changes nothing".into()),
        ("2 crowd 2", "changes nothing: the recipe holds".into()),
        ("2 steer 1,0,0,0", "changes nothing: there is nobody".into()),
        (
            "9 storm 5",
            "changes nothing yet: this run ends before it, at 3.0 s".into(),
        ),
    ];
    world.report_script_to(|outcome| SAID.with_borrow_mut(|said| said.push(outcome.into())));
    world
        .schedule(&cases.each_ref().map(|(line, _)| *line).join("\r"))
        .unwrap();
    world.run_ticks(30);
    world.report_lines_to_come();
    let said = SAID.take();
    assert_eq!(said.len(), cases.len(), "{said:#?}");
    for ((said, (_, expected)), number) in said.iter().zip(&cases).zip(1..) {
        assert!(
            said.starts_with(&format!("line {number} {expected}")),
            "{said}"
        );
    }
}

#[test]
fn closing_and_reopening_over_and_over_keeps_no_more_routing_tables_than_doing_it_once() {
    let timings = |repeats: usize| {
        let mut world = town();
        let road = world.city.streets.nearest_road(Vec2::ZERO);
        for _ in 0..repeats {
            world.apply(Command::Intervene(
                crate::sim::interventions::Intervention::Close(road),
            ));
            world.apply(Command::Intervene(
                crate::sim::interventions::Intervention::Reopen(road),
            ));
        }
        world
            .simulation
            .traffic
            .state()
            .knowledge
            .timings
            .map(|timings| timings.taken.len())
    };
    assert_eq!(timings(50), timings(1));
}

#[test]
fn too_many_slow_lines_at_one_moment_are_refused_and_spread_out_they_are_taken() {
    let mut world = town();
    for verb in ["time 08:00", "enter bike avenue", "tour park"] {
        let refusal = world
            .schedule(&format!("5 {verb}\n").repeat(50_000))
            .unwrap_err()
            .to_string();
        assert!(
            refusal.starts_with("line 101 ") && refusal.contains("at most 100"),
            "{refusal}"
        );
        let spread: String = (1..=1000)
            .map(|second| format!("{second} {verb}\n"))
            .collect();
        world.schedule(&spread).unwrap();
    }
}

#[test]
fn a_block_or_a_junction_can_be_named_as_an_outcome_names_it_and_a_spot_as_people_write_one() {
    let world = &mut town();
    let streets = &world.city.streets;
    let spot = world.city.place("avenue").unwrap().position.truncate();
    let block = streets.block_name(streets.nearest_road(spot));
    let junction = streets.junction_name(streets.nearest_signal(spot).unwrap());
    assert_eq!(
        commands(world, &format!("1 close {block}")),
        commands(world, "1 close avenue")
    );
    assert_eq!(
        commands(world, &format!("1 retime 20 {junction}")),
        commands(world, "1 retime 20 avenue")
    );
    for typed in ["(-40, 25)", "-40 25", "[-40,25]"] {
        assert_eq!(
            commands(world, &format!("1 close {typed}")),
            commands(world, "1 close -40,25")
        );
    }
}
