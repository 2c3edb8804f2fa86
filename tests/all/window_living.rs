//! Interventions, time and saves in the real window.

use crate::program::{arguments, array, json, number, vector};
use crate::screen::{VirtualDesktop, distance_moved, has_notice, shows_text, tabs};
use serde_json::Value;
use std::path::PathBuf;

/// Returns a test of whether a frame lists this many saves.
fn has_saves(count: usize) -> impl Fn(&Value) -> bool {
    move |frame| array(&frame["living"]["saves"]).len() == count
}

#[test]
fn a_user_closes_a_street_saves_rewinds_and_loads() {
    let desktop = VirtualDesktop::new();
    let mut explorer = desktop.open("--scale 0.05 --seed Harbour/1");
    explorer.wait_until(|frame| number(&frame["seconds"]) > 4.0);
    let closed = explorer.send_until("key F8 Tab Tab Tab Tab Tab Tab Return", |frame| {
        frame["living"]["closed"] == 1
    });
    explorer.send_until("key Tab Return", |frame| frame["living"]["cuts"] == 1);
    let saved = explorer.send_until("key F9 Tab Return", has_saves(1));
    assert_eq!(saved["living"]["saves"][0], "harbour1-save-001.isolario");

    // By default it goes back 30 s, or to the start; and then the same things happen at the same
    // times.
    let rewind = format!("key F3 {}Return", tabs(18));
    let past = explorer.send_until(&rewind, |frame| frame["living"]["replaying"] == true);
    assert!(number(&past["seconds"]) < number(&closed["seconds"]));
    explorer
        .wait_until(|frame| frame["living"]["replaying"] == false && frame["living"]["cuts"] == 1);

    explorer.send_until("key F8 Tab Tab Tab Tab Tab Tab Return", |frame| {
        frame["living"]["closed"] == 0
    });
    let loaded = explorer.send_until(&format!("key F9 {}Return", tabs(5)), |frame| {
        frame["living"]["closed"] == 1
    });
    assert!(distance_moved(&saved, &loaded) < 0.5 && loaded["mode"] == "walk");
    // The visit that it replaced is not lost.
    assert_eq!(
        explorer.wait_until(has_saves(2))["living"]["saves"][0],
        "harbour1-autosave-001.isolario"
    );
}

#[test]
fn a_recorded_ride_plays_again_exactly_and_can_be_filmed() {
    let desktop = VirtualDesktop::new();
    let mut explorer = desktop.open("--scale 0.05 --mode drive --seed ride");
    let start = explorer.send_until("key F9 Tab Tab Return", |frame| {
        frame["living"]["recording"] == true
    });
    explorer.send_until("keydown w", |frame| distance_moved(&start, frame) > 12.0);
    explorer.send_until("keyup w keydown space", |frame| {
        vector(&frame["player"]["velocity"]).truncate().length() < 0.01
    });
    let end = explorer.send_until("key Tab Tab Return keyup space", has_saves(1));
    drop(explorer);

    let ride = desktop
        .home
        .path()
        .join("isolario/saves/ride-ride-001.isolario");
    let ride = ride.to_str().unwrap();
    let flags = arguments("--size 520x340 --quality low --load", &[ride]);
    let mut explorer = desktop.open_with_exact_flags(&flags, "1");
    assert_eq!(explorer.last_frame["living"]["replaying"], true);
    assert_eq!(explorer.last_frame["mode"], "drive");
    let replayed = explorer.wait_until(|frame| frame["living"]["replaying"] == false);
    assert!(distance_moved(&end, &replayed) < 0.1);

    let folder = desktop.home.path().join("film");
    let files = ["-o", folder.to_str().unwrap(), "--load", ride];
    let film = json(&arguments(
        "film --size 64x48 --quality low --fps 1",
        &files,
    ));
    let ride_s = number(&end["seconds"]) - number(&start["seconds"]);
    assert!((number(&film["frames"]) - ride_s).abs() < 2.5);
}

/// Returns a desktop with a save of the seed `kept` under each name, and their paths. The first is
/// 100 s into its run, the second 200 s, and so on.
fn desktop_with_saves(names: &[&str]) -> (VirtualDesktop, Vec<PathBuf>) {
    let desktop = VirtualDesktop::new();
    let folder = desktop.home.path().join("isolario/saves");
    std::fs::create_dir_all(&folder).unwrap();
    let paths: Vec<PathBuf> = names
        .iter()
        .map(|name| folder.join(format!("{name}.isolario")))
        .collect();
    for (index, path) in paths.iter().enumerate() {
        let seconds = (100 * (index + 1)).to_string();
        let line = "simulate --seed kept --scale 0.05 --cars 20 --people 50";
        json(&arguments(
            line,
            &["--seconds", &seconds, "--save", path.to_str().unwrap()],
        ));
    }
    (desktop, paths)
}

#[test]
fn opening_autosaves_in_turn_changes_none_of_them() {
    let names = [
        "kept-autosave-001",
        "kept-autosave-002",
        "kept-autosave-003",
    ];
    let (desktop, paths) = desktop_with_saves(&names);
    let contents = || {
        paths
            .iter()
            .map(|path| std::fs::read(path).unwrap())
            .collect::<Vec<Vec<u8>>>()
    };
    let before = contents();
    let mut explorer = desktop.open("--scale 0.05 --size 560x640");
    explorer.send_until("key F9", has_saves(3));
    for (index, name) in names.into_iter().enumerate() {
        explorer.point_at_after(name, "Open");
        explorer.send_until("click 1", |frame| {
            number(&frame["seconds"]) >= 100.0 * (index + 1) as f64
        });
    }
    // Saves are written in order, so any autosave would be there before this.
    explorer.click("Save now", |frame| has_notice(frame, "Saved as"));
    assert!(
        has_saves(4)(&explorer.last_frame) && contents() == before,
        "{}",
        explorer.last_frame["living"]
    );

    // A rewind says why it goes no further.
    explorer.send_until("key F3", |frame| frame["panel"] == "time");
    explorer.send_until(&format!("key {}Return", tabs(18)), |frame| {
        has_notice(frame, "Back at the moment")
    });
}

#[test]
fn only_a_second_and_different_button_deletes_a_save() {
    let (desktop, paths) = desktop_with_saves(&["kept-save-001"]);
    let mut explorer = desktop.open("--scale 0.05 --size 560x640");
    explorer.send_until("key F9", has_saves(1));
    explorer.point_at("Delete");
    explorer.send_until("click --repeat 3 --delay 30 1", |frame| {
        shows_text(frame, "Delete it for good?")
    });
    explorer.click("Keep it", |frame| !shows_text(frame, "Delete it for good?"));
    assert!(paths[0].exists());

    explorer.click("Delete", |frame| shows_text(frame, "Delete it for good?"));
    explorer.click("Yes, delete", has_saves(0));
    assert!(!paths[0].exists());
}
