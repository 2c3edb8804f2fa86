//! Scripts as people type them, and what their lines are said to have done.

use super::*;
use crate::city::Gazetteer;
use std::cell::RefCell;

thread_local! {
    /// What the script listener has been told. It is a plain function, so it can capture nothing.
    static REPORTS: RefCell<Vec<String>> = RefCell::default();
}

/// Schedules a script in a world whose log is cleared first. Returns each command with its step.
fn scheduled_commands(world: &mut World, script: &str) -> Vec<(u64, Command)> {
    world.log = CommandLog::default();
    world
        .schedule(script)
        .unwrap_or_else(|refusal| panic!("{script:?}: {refusal}"));
    let entries = world.log.entries.iter();
    entries
        .map(|entry| (entry.step, entry.command.clone()))
        .collect()
}

/// Runs a new world under a script for 3 s. Returns its digest, or why the script is refused.
fn digest_under(script: &str) -> Result<Digest, String> {
    let recipe = recipe(&[("seed", "0"), ("time", "08:00"), ("scale", "0.05")]);
    let mut world = World::new(&recipe).unwrap();
    world.schedule(script).map_err(|error| error.to_string())?;
    world.run_ticks(30);
    Ok(world.digest())
}

#[test]
fn a_script_gives_the_same_world_however_it_is_typed() {
    let clean = digest_under("1 cut power midtown\n2 storm 5");
    let untidy = "# a comment\r\n\r\n  2\tSTORM  5 # a short one\r\n1.0 Cut Power \"Midtown\"\r\n";
    assert_eq!(digest_under(untidy), clean);
    assert_ne!(digest_under(""), clean);
}

#[test]
fn a_bad_line_is_refused_with_its_cause() {
    for (script, cause) in [
        ("\n5 explode", "line 2"),
        ("1 cut steam midtown", "power or water or gas"),
        ("1 enact prohibition", "curfew or car_free"),
        ("1 enact", "lacks an ordinance"),
        ("1 grant all", "a petition's number"),
        ("1 refuge", "lacks a place"),
        ("x storm 5", "the time"),
        ("1 retime 2 midtown", "8 to 90"),
        ("1 close Atlantis", "Atlantis"),
        ("1 close", "lacks a place"),
        ("1 close 50000,50000", "outside the city"),
        ("1 retime 30,12,20,20 midtown", "at most 3 phases"),
    ] {
        let refusal = digest_under(script).unwrap_err();
        assert!(refusal.contains(cause), "{script}: {refusal}");
    }
}

#[test]
fn line_ends_quotes_spellings_and_spacing_change_nothing() {
    let world = &mut tiny_town();
    let lines = [
        "# A remark",
        "1 close harbour",
        "2 retime 30,12 avenue",
        "3 cut water -40,25",
        "4 weather fog",
    ];
    let clean = scheduled_commands(world, &lines.join("\n"));
    assert_eq!(clean.len(), 4);
    for line_end in ["\r", "\r\n", "\n\r", "\u{2028}", "\u{b}"] {
        assert_eq!(
            scheduled_commands(world, &format!("\u{feff}{}", lines.join(line_end))),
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
            scheduled_commands(world, &lines.join("\n").replace(usual, typed)),
            clean,
            "{typed}"
        );
    }
}

#[test]
fn every_name_is_found_in_its_american_and_short_spellings() {
    let world = tiny_town();
    let city = world.city();
    let directory = Gazetteer::new(city);
    let place_names = city.places.iter().map(|place| place.name.clone());
    let some_buildings = city.buildings.iter().step_by(40);
    let addresses = some_buildings.map(|building| city.address(building));
    let respellings = [
        ("Harbour", "Harbor"),
        ("Centre", "Center"),
        (" Street", " St."),
        (" Avenue", " Ave"),
        ("'", "’"),
    ];
    for name in place_names.chain(addresses) {
        let mut typed = name.clone();
        for (usual, respelt) in respellings {
            typed = typed.replace(usual, respelt);
        }
        let position = |name: &str| directory.find(name).unwrap().position;
        assert_eq!(position(&typed), position(&name), "{typed}");
    }
}

#[test]
fn each_line_says_what_it_took_or_why_it_changed_nothing() {
    let mut world = tiny_town();
    let streets = &world.city.streets;
    let spot = world.city.find_place("avenue").unwrap().position.truncate();
    let road = streets.road_name_with_cross_street(streets.nearest_road(spot));
    let signal = streets.junction_name(streets.nearest_signalled_junction(spot).unwrap());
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
    world.set_script_listener(|message| REPORTS.with_borrow_mut(|all| all.push(message.into())));
    let script = cases.each_ref().map(|(line, _)| *line).join("\r");
    world.schedule(&script).unwrap();
    world.run_ticks(30);
    world.report_unreached_lines();

    let reports = REPORTS.take();
    assert_eq!(reports.len(), cases.len(), "{reports:#?}");
    for (index, (_, outcome)) in cases.iter().enumerate() {
        let report = &reports[index];
        let expected_start = format!("line {} {outcome}", index + 1);
        assert!(report.starts_with(&expected_start), "{report}");
    }
}

#[test]
fn too_many_slow_lines_at_one_moment_are_refused_and_spread_out_they_are_taken() {
    let mut world = tiny_town();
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
    let world = &mut tiny_town();
    let streets = &world.city.streets;
    let spot = world.city.find_place("avenue").unwrap().position.truncate();
    let block = streets.road_name_with_cross_street(streets.nearest_road(spot));
    let junction = streets.junction_name(streets.nearest_signalled_junction(spot).unwrap());
    assert_eq!(
        scheduled_commands(world, &format!("1 close {block}")),
        scheduled_commands(world, "1 close avenue")
    );
    assert_eq!(
        scheduled_commands(world, &format!("1 retime 20 {junction}")),
        scheduled_commands(world, "1 retime 20 avenue")
    );
    for typed in ["(-40, 25)", "-40 25", "[-40,25]"] {
        assert_eq!(
            scheduled_commands(world, &format!("1 close {typed}")),
            scheduled_commands(world, "1 close -40,25")
        );
    }
}
