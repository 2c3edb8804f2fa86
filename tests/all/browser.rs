//! The site that `scripts/test` has built, in headless Chromium. The visits are in `tests/browser`.

use crate::program::{json, run_successfully};
use serde_json::Value;
use std::process::Command;

/// Runs one of the scripts in `tests/browser`, and returns what it printed.
fn visit(name: &str, arguments: &[&str]) -> String {
    let mut node = Command::new("node");
    run_successfully(
        node.arg(format!("tests/browser/{name}.js"))
            .args(arguments)
            .current_dir(env!("CARGO_MANIFEST_DIR")),
    )
}

/// JavaScript writes 2.0 as 2, so numbers are compared by value.
fn is_same(a: &Value, b: &Value) -> bool {
    match (a, b) {
        (Value::Number(a), Value::Number(b)) => a.as_f64() == b.as_f64(),
        (Value::Object(a), Value::Object(b)) => {
            a.keys().eq(b.keys()) && a.iter().all(|(key, value)| is_same(value, &b[key]))
        }
        _ => a == b,
    }
}

#[test]
fn at_a_desk_a_user_walks_checks_photographs_exports_and_saves() {
    assert!(visit("desk", &[]).contains("done"));
}

#[test]
fn on_a_phone_a_user_walks_looks_and_pinches() {
    assert!(visit("phone", &[]).contains("done"));
}

#[test]
fn on_a_phone_a_mayor_builds_a_road() {
    assert!(visit("thumbs_build", &[]).contains("done"));
}

#[test]
fn saves_and_changes_outlast_other_tabs_and_reloads() {
    assert!(visit("keeping", &[]).contains("done"));
}

#[test]
fn mishaps_get_plain_messages_and_a_lost_context_recovers() {
    assert!(visit("mishaps", &[]).contains("done"));
}

#[test]
fn flat_values_come_from_the_first_vertex_where_a_browser_offers_that() {
    assert_eq!(visit("provoking", &[]).trim(), "first last");
}

#[test]
fn cities_and_worlds_have_the_desktops_digests() {
    let links = [
        "seed=harbour&scale=0.15",
        "seed=Z%C3%BCrich&scale=0.1&time=08:00",
        "seed=7&scale=0.05&weather=snow",
    ];
    let answers: Vec<[Value; 2]> = serde_json::from_str(&visit("digests", &links)).unwrap();
    assert_eq!(answers.len(), links.len());
    for (link, [info, run]) in links.into_iter().zip(answers) {
        let desktop_info = json(&["info", "--link", link]);
        assert_eq!(info["city_hash"], desktop_info["city_hash"], "{link}");
        assert_eq!(info["vehicles"], desktop_info["vehicles"], "{link}");

        let desktop_run = json(&["simulate", "--seconds", "60", "--link", link]);
        for (key, value) in desktop_run.as_object().unwrap() {
            let is_timing = key.starts_with("step_");
            assert!(is_timing || is_same(&run[key], value), "{link}: {key}");
        }
    }
}

#[test]
fn a_game_has_the_desktops_digest() {
    let link = "seed=7&plan.pattern=blank&game.difficulty=normal";
    let script = "examples/metropolis.txt";
    let run: Value = serde_json::from_str(&visit("builder", &[link, "120", script])).unwrap();
    let script = format!("{}/{script}", env!("CARGO_MANIFEST_DIR"));
    let desktop_run = json(&[
        "simulate",
        "--seconds",
        "120",
        "--link",
        link,
        "--commands",
        &script,
    ]);
    assert!(run["economy"]["population"].as_u64() > Some(3000));
    assert_eq!(run["economy"]["money"], desktop_run["economy"]["money"]);
    assert_eq!(run["world_hash"], desktop_run["world_hash"]);
}
