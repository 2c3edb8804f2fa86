//! The site that `scripts/test` has built, in headless Chromium. The visits are in `tests/browser`.

use crate::program::{json, succeed};
use serde_json::Value;
use std::process::Command;

fn visit(name: &str, arguments: &[&str]) -> String {
    let mut node = Command::new("node");
    succeed(
        node.arg(format!("tests/browser/{name}.js"))
            .args(arguments)
            .current_dir(env!("CARGO_MANIFEST_DIR")),
    )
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
        let own = json(&["info", "--link", link]);
        assert_eq!(
            (&info["city_hash"], &info["vehicles"]),
            (&own["city_hash"], &own["vehicles"]),
            "{link}"
        );
        let own = json(&["simulate", "--seconds", "60", "--link", link]);

        // JavaScript writes 2.0 as 2, so numbers are compared by value.
        for (key, value) in own
            .as_object()
            .unwrap()
            .iter()
            .filter(|(key, _)| !key.starts_with("step_"))
        {
            assert!(
                run[key] == *value
                    || run[key]
                        .as_f64()
                        .is_some_and(|number| Some(number) == value.as_f64()),
                "{link}: {key}"
            );
        }
    }
}
