//! The GTFS feed, in an outside validator, and the passengers that `simulate` counts.

use crate::program::{Bench, arguments, array, number, refusal_message};

#[test]
fn a_validator_finds_no_error_in_the_feed_even_with_a_diversion() {
    for (seed, flags) in [
        ("gtfs", "--scale 0.5"),
        ("lanes", "--scale 0.3 --set plan.pattern=organic"),
    ] {
        let bench = Bench::new(seed, &format!("{flags} --people 0"));
        bench.write("changes.txt", "0 close midtown");
        let ours = bench.run("export --format gtfs -o feed --commands changes.txt");
        assert!(
            number(&ours["routes"]) >= 2.0 && number(&ours["trips"]) > 200.0,
            "{ours}"
        );
        bench.run_tool(&arguments(
            "gtfs-validator -i feed -o report -d 2026-04-27",
            &[],
        ));
        let report = bench.json("report/report.json");
        let errors = Vec::from_iter(
            array(&report["notices"])
                .iter()
                .filter(|notice| notice["severity"] == "ERROR"),
        );
        assert!(errors.is_empty(), "{errors:?}");
        assert_eq!(report["summary"]["counts"]["Trips"], ours["trips"]);
    }
}

#[test]
fn a_city_with_no_lines_has_no_feed() {
    let message = refusal_message(&arguments(
        "export --format gtfs -o feed --set plan.pattern=blank",
        &[],
    ));
    assert!(message.contains("no lines"), "{message}");
}

#[test]
fn simulate_accounts_for_every_passenger() {
    let transit =
        &Bench::new("riders", "--scale 0.15 --time 08:00").run("simulate --seconds 240")["transit"];
    let [boardings, alightings, aboard, at_start] =
        ["boardings", "alightings", "aboard", "aboard_at_start"].map(|key| number(&transit[key]));
    assert!(
        boardings > 0.0 && alightings > 0.0 && number(&transit["mean_wait_s"]) > 0.0,
        "{transit}"
    );
    assert_eq!(at_start + boardings - alightings, aboard);
}
