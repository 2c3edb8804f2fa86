//! The SUMO scenario, built by netconvert and driven by sumo.

use crate::program::{Bench, XmlElement, arguments, number};
use serde_json::Value;
use std::collections::BTreeMap;

/// The edge and the lane that a connection comes from, and those that it goes to.
type ConnectionEnds = [String; 4];

fn float_attribute(element: &XmlElement, key: &str) -> f64 {
    element.attributes[key].parse().unwrap()
}

fn elements_named(bench: &Bench, file: &str, name: &str) -> Vec<XmlElement> {
    let mut elements = bench.xml_elements(file);
    elements.retain(|element| element.name == name);
    elements
}

/// Returns a file's connections between ordinary edges, each with its signal's index if it has one.
fn connections(bench: &Bench, file: &str) -> BTreeMap<ConnectionEnds, Option<String>> {
    let mut connections = BTreeMap::new();
    for XmlElement { attributes, .. } in elements_named(bench, file, "connection") {
        // An edge inside a junction has an id that begins with a colon.
        if attributes.contains_key("to") && !attributes["from"].starts_with(':') {
            let ends = ["from", "fromLane", "to", "toLane"].map(|key| attributes[key].clone());
            connections.insert(ends, attributes.get("linkIndex").cloned());
        }
    }
    connections
}

/// Returns how many tenths of a second a file's signals spend in each state. They are summed
/// because netconvert joins equal phases.
fn ticks_by_signal_state(bench: &Bench, file: &str) -> BTreeMap<String, u32> {
    let mut ticks_by_state = BTreeMap::new();
    for phase in elements_named(bench, file, "phase") {
        let ticks = (10.0 * float_attribute(&phase, "duration")).round() as u32;
        *ticks_by_state
            .entry(phase.attributes["state"].clone())
            .or_default() += ticks;
    }
    ticks_by_state
}

/// Builds the exported network, and asserts that it has our turns and our signals.
fn assert_netconvert_keeps_the_network(bench: &Bench) {
    let log = bench.run_tool(&["netconvert", "-c", "out/city.netccfg"]);
    assert!(log.contains("Success") && !log.contains("Error"), "{log}");
    let built = connections(bench, "out/city.net.xml");
    let signalled = connections(bench, "out/city.tll.xml");
    assert!(
        built
            .keys()
            .eq(connections(bench, "out/city.con.xml").keys())
    );
    assert!(signalled.len() > 100);
    assert!(signalled.iter().all(|(ends, index)| built[ends] == *index));
    assert_eq!(
        ticks_by_signal_state(bench, "out/city.net.xml"),
        ticks_by_signal_state(bench, "out/city.tll.xml")
    );
}

/// Runs the exported trips in SUMO, and asserts that they go much as in `ours`, the export's
/// result.
fn assert_sumo_drives_as_we_do(bench: &Bench, ours: &Value) {
    let line = "sumo -c out/city.sumocfg --no-step-log --summary-output summary.xml";
    let log = bench.run_tool(&arguments(line, &[]));
    assert!(!log.contains("Unsafe green"), "{log}");

    let steps = elements_named(bench, "summary.xml", "step");
    let last = &steps[steps.len() - 1];
    let running = |step: &XmlElement| float_attribute(step, "running");
    let summed_speed = |step: &XmlElement| running(step) * float_attribute(step, "meanSpeed");
    let mean_speed_mps =
        steps.iter().map(summed_speed).sum::<f64>() / steps.iter().map(running).sum::<f64>();
    let report = format!("{mean_speed_mps} {ours} {last:?} {log}");
    assert!(float_attribute(last, "teleports") <= 2.0, "{report}");
    assert!(
        float_attribute(last, "inserted") > 0.9 * number(&ours["trips"]),
        "{report}"
    );

    // Signals that were out of step with the starting queues and the green wave would cost far
    // more.
    let speed_ratio = mean_speed_mps / number(&ours["mean_speed_mps"]);
    let arrival_ratio = float_attribute(last, "arrived") / number(&ours["arrived"]);
    assert!((speed_ratio - 1.0).abs() < 0.25, "{report}");
    assert!((arrival_ratio - 1.0).abs() < 0.3, "{report}");
}

#[test]
fn netconvert_keeps_our_lanes_turns_and_signals_and_sumo_drives_our_trips() {
    for (seed, crop) in [("sumo", ""), ("crop", " --at midtown --radius 200")] {
        let bench = Bench::new(seed, "--scale 0.1 --cars 300 --people 0");
        // A shorter run ends too few trips to compare.
        let ours = bench.run(&format!("export --format sumo -o out --seconds 450{crop}"));
        assert_netconvert_keeps_the_network(&bench);
        assert_sumo_drives_as_we_do(&bench, &ours);
    }
}
