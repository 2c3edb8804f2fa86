//! The SUMO scenario, built by netconvert and driven by sumo.

use crate::program::{Bench, number};
use std::collections::BTreeMap;

fn real(element: &BTreeMap<String, String>, key: &str) -> f64 {
    element[key].parse().unwrap()
}

#[test]
fn netconvert_keeps_our_lanes_turns_and_signals_and_sumo_drives_our_trips() {
    for (seed, crop) in [("sumo", ""), ("crop", " --at midtown --radius 200")] {
        let bench = Bench::new(seed, "--scale 0.1 --cars 300 --people 0");
        let ours = bench.run(&format!("export --format sumo -o out --seconds 150{crop}"));
        let built = bench.tool(&["netconvert", "-c", "out/city.netccfg"]);
        assert!(
            built.contains("Success") && !built.contains("Error"),
            "{built}"
        );
        let named = |file: &str, name: &str| -> Vec<BTreeMap<String, String>> {
            bench
                .elements(file)
                .into_iter()
                .filter(|own| own[""] == name)
                .collect()
        };
        let links = |file: &str| {
            let outer = named(file, "connection")
                .into_iter()
                .filter(|own| own.contains_key("to") && !own["from"].starts_with(':'));
            outer
                .map(|own| {
                    (
                        ["from", "fromLane", "to", "toLane"].map(|key| own[key].clone()),
                        own.get("linkIndex").cloned(),
                    )
                })
                .collect::<BTreeMap<_, _>>()
        };
        let turns = links("out/city.net.xml");
        let signalled = links("out/city.tll.xml");
        assert!(turns.keys().eq(links("out/city.con.xml").keys()) && signalled.len() > 100);
        assert!(signalled.iter().all(|(link, index)| turns[link] == *index));
        // netconvert joins equal phases.
        let states = |file: &str| {
            let mut ticks = BTreeMap::<String, u32>::new();
            named(file, "phase").iter().for_each(|own| {
                *ticks.entry(own["state"].clone()).or_default() +=
                    (10.0 * real(own, "duration")).round() as u32
            });
            ticks
        };
        assert_eq!(states("out/city.net.xml"), states("out/city.tll.xml"));

        let log = bench.tool(&[
            "sumo",
            "-c",
            "out/city.sumocfg",
            "--no-step-log",
            "--summary-output",
            "summary.xml",
        ]);
        assert!(!log.contains("Unsafe green"), "{log}");
        let steps = named("summary.xml", "step");
        let last = &steps[steps.len() - 1];
        let running = steps.iter().map(|step| real(step, "running")).sum::<f64>();
        let speed = steps
            .iter()
            .map(|step| real(step, "running") * real(step, "meanSpeed"))
            .sum::<f64>()
            / running;
        assert!(
            real(last, "teleports") <= 2.0 && real(last, "inserted") > 0.9 * number(&ours["trips"]),
            "{ours} {last:?} {log}"
        );
        // Signals that were out of step with the starting queues and the green wave would cost far more.
        assert!(
            (speed / number(&ours["mean_speed_mps"]) - 1.0).abs() < 0.25
                && (real(last, "arrived") / number(&ours["arrived"]) - 1.0).abs() < 0.3,
            "{speed} {ours} {last:?}"
        );
    }
}
