//! Interventions, time and saves in the real window.

use crate::program::{json, number};
use crate::screen::{Desk, moved, vector};
use serde_json::Value;

fn tabs(count: usize) -> String {
    "Tab ".repeat(count)
}

fn has_saves(count: usize) -> impl Fn(&Value) -> bool {
    move |frame| frame["living"]["saves"].as_array().unwrap().len() == count
}

#[test]
fn a_user_closes_a_street_saves_rewinds_and_loads() {
    let desk = Desk::new();
    let mut explorer = desk.open("--scale 0.05 --seed Harbour/1");
    explorer.until(|frame| number(&frame["seconds"]) > 4.0);
    let closed = explorer.after("key F8 Tab Return", |frame| frame["living"]["closed"] == 1);
    explorer.after("key Tab Return", |frame| frame["living"]["cuts"] == 1);
    let saved = explorer.after("key F9 Tab Return", has_saves(1));
    assert_eq!(saved["living"]["saves"][0], "harbour1-save-001.isolario");

    // By default it goes back 30 s, or to the start; and then the same things happen at the same times.
    let rewind = format!("key F3 {}Return", tabs(18));
    let past = explorer.after(&rewind, |frame| frame["living"]["replaying"] == true);
    assert!(number(&past["seconds"]) < number(&closed["seconds"]));
    explorer.until(|frame| frame["living"]["replaying"] == false && frame["living"]["cuts"] == 1);

    explorer.after("key F8 Tab Return", |frame| frame["living"]["closed"] == 0);
    let loaded = explorer.after(&format!("key F9 {}Return", tabs(4)), |frame| frame["living"]["closed"] == 1);
    assert!(moved(&saved, &loaded) < 0.5 && loaded["mode"] == "walk");
    // The visit that it replaced is not lost.
    assert_eq!(explorer.until(has_saves(2))["living"]["saves"][0], "autosave-1.isolario");
}

#[test]
fn a_recorded_ride_plays_again_exactly_and_can_be_filmed() {
    let desk = Desk::new();
    let mut explorer = desk.open("--scale 0.05 --mode drive --seed ride");
    let start = explorer.after("key F9 Tab Tab Return", |frame| frame["living"]["recording"] == true);
    explorer.after("keydown w", |frame| moved(&start, frame) > 12.0);
    explorer.after("keyup w keydown space", |frame| vector(&frame["player"]["velocity"]).truncate().length() < 0.01);
    let end = explorer.after("key Tab Tab Return keyup space", has_saves(1));
    drop(explorer);

    let ride = desk.home.path().join("isolario/saves/ride-ride-001.isolario");
    let mut explorer =
        desk.open_as_told(&["--size", "520x340", "--quality", "low", "--load", ride.to_str().unwrap()], "1");
    assert_eq!((&explorer.last["living"]["replaying"], &explorer.last["mode"]), (&true.into(), &"drive".into()));
    assert!(moved(&end, &explorer.until(|frame| frame["living"]["replaying"] == false)) < 0.1);

    let folder = desk.home.path().join("film");
    let flags = ["--size", "64x48", "--quality", "low", "--fps", "1"];
    let film =
        json(&[&["film", "-o", folder.to_str().unwrap(), "--load", ride.to_str().unwrap()], &flags[..]].concat());
    assert!((number(&film["frames"]) - (number(&end["seconds"]) - number(&start["seconds"]))).abs() < 2.5);
}
