//! Interventions, time and saves in the real window.

use crate::program::{json, number};
use crate::screen::{Desk, has_notice, moved, shows, vector};
use serde_json::Value;
use std::path::PathBuf;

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
    let loaded = explorer.after(&format!("key F9 {}Return", tabs(5)), |frame| {
        frame["living"]["closed"] == 1
    });
    assert!(moved(&saved, &loaded) < 0.5 && loaded["mode"] == "walk");
    // The visit that it replaced is not lost.
    assert_eq!(
        explorer.until(has_saves(2))["living"]["saves"][0],
        "harbour1-autosave-001.isolario"
    );
}

#[test]
fn a_recorded_ride_plays_again_exactly_and_can_be_filmed() {
    let desk = Desk::new();
    let mut explorer = desk.open("--scale 0.05 --mode drive --seed ride");
    let start = explorer.after("key F9 Tab Tab Return", |frame| {
        frame["living"]["recording"] == true
    });
    explorer.after("keydown w", |frame| moved(&start, frame) > 12.0);
    explorer.after("keyup w keydown space", |frame| {
        vector(&frame["player"]["velocity"]).truncate().length() < 0.01
    });
    let end = explorer.after("key Tab Tab Return keyup space", has_saves(1));
    drop(explorer);

    let ride = desk
        .home
        .path()
        .join("isolario/saves/ride-ride-001.isolario");
    let mut explorer = desk.open_as_told(
        &[
            "--size",
            "520x340",
            "--quality",
            "low",
            "--load",
            ride.to_str().unwrap(),
        ],
        "1",
    );
    assert_eq!(
        (
            &explorer.last["living"]["replaying"],
            &explorer.last["mode"]
        ),
        (&true.into(), &"drive".into())
    );
    assert!(
        moved(
            &end,
            &explorer.until(|frame| frame["living"]["replaying"] == false)
        ) < 0.1
    );

    let folder = desk.home.path().join("film");
    let flags = ["--size", "64x48", "--quality", "low", "--fps", "1"];
    let film = json(
        &[
            &[
                "film",
                "-o",
                folder.to_str().unwrap(),
                "--load",
                ride.to_str().unwrap(),
            ],
            &flags[..],
        ]
        .concat(),
    );
    assert!(
        (number(&film["frames"]) - (number(&end["seconds"]) - number(&start["seconds"]))).abs()
            < 2.5
    );
}

/// A desk whose shelf has a save of the seed `kept` under each name.
fn desk_with_saves(names: &[&str]) -> (Desk, Vec<PathBuf>) {
    let desk = Desk::new();
    let folder = desk.home.path().join("isolario/saves");
    std::fs::create_dir_all(&folder).unwrap();
    let paths: Vec<PathBuf> = names
        .iter()
        .map(|name| folder.join(format!("{name}.isolario")))
        .collect();
    for (index, path) in paths.iter().enumerate() {
        let seconds = (100 * (index + 1)).to_string();
        let city = [
            "--seed", "kept", "--scale", "0.05", "--cars", "20", "--people", "50",
        ];
        json(
            &[
                &[
                    "simulate",
                    "--seconds",
                    &seconds,
                    "--save",
                    path.to_str().unwrap(),
                ],
                &city[..],
            ]
            .concat(),
        );
    }
    (desk, paths)
}

#[test]
fn opening_autosaves_in_turn_changes_none_of_them() {
    let names = [
        "kept-autosave-001",
        "kept-autosave-002",
        "kept-autosave-003",
    ];
    let (desk, paths) = desk_with_saves(&names);
    let contents = || {
        paths
            .iter()
            .map(|path| std::fs::read(path).unwrap())
            .collect::<Vec<Vec<u8>>>()
    };
    let before = contents();
    let mut explorer = desk.open("--scale 0.05 --size 560x640");
    explorer.after("key F9", has_saves(3));
    for (index, name) in names.into_iter().enumerate() {
        explorer.point_at_next(name, "Open");
        explorer.after("click 1", |frame| {
            number(&frame["seconds"]) >= 100.0 * (index + 1) as f64
        });
    }
    // Saves are written in order, so any autosave would be there before this.
    explorer.click("Save now", |frame| has_notice(frame, "Saved as"));
    assert!(
        has_saves(4)(&explorer.last) && contents() == before,
        "{}",
        explorer.last["living"]
    );

    // A rewind says why it goes no further.
    explorer.after("key F3", |frame| frame["panel"] == "time");
    explorer.after(&format!("key {}Return", tabs(18)), |frame| {
        has_notice(frame, "Back at the moment")
    });
}

#[test]
fn only_a_second_and_different_button_deletes_a_save() {
    let (desk, paths) = desk_with_saves(&["kept-save-001"]);
    let mut explorer = desk.open("--scale 0.05 --size 560x640");
    explorer.after("key F9", has_saves(1));
    explorer.point_at("Delete");
    explorer.after("click --repeat 3 --delay 30 1", |frame| {
        shows(frame, "Delete it for good?")
    });
    explorer.click("Keep it", |frame| !shows(frame, "Delete it for good?"));
    assert!(paths[0].exists());

    explorer.click("Delete", |frame| shows(frame, "Delete it for good?"));
    explorer.click("Yes, delete", has_saves(0));
    assert!(!paths[0].exists());
}
