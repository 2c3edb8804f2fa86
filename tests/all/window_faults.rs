//! Faults that other explorers have, in the real window.

use crate::program::number;
use crate::screen::{Desk, moved, shows, speed, vector};
use serde_json::{Value, json};
use std::time::Duration;

const SMALL: &str = "--scale 0.05";

fn pace(frame: &Value) -> glam::Vec2 {
    glam::Vec2::from_angle(-number(&frame["camera"]["yaw"]) as f32)
        .rotate(vector(&frame["player"]["velocity"]).truncate())
}

#[test]
fn on_azerty_the_keys_are_in_the_same_places() {
    let desk = Desk::new();
    desk.run("setxkbmap fr");
    let mut explorer = desk.open(SMALL);
    explorer.until(|frame| shows(frame, "Z Q S D"));
    explorer.after("keydown z", |frame| pace(frame).x > 1.0);
    explorer.after("keyup z keydown q", |frame| pace(frame).y > 1.0);
    explorer.after("keyup q", |frame| speed(frame) < 0.01);
    assert!(speed(&explorer.settle("keydown w")) < 0.01);
    explorer.after("keyup w key eacute", |frame| frame["mode"] == "drive");
}

#[test]
fn typing_neither_moves_the_player_nor_changes_the_mode() {
    let desk = Desk::new();
    let mut explorer = desk.open(SMALL);
    let start = explorer.last.clone();
    explorer.after("key F2 Tab End w 5 space m d t p Return", |frame| {
        let is_built = frame["seed"] == "isolariow5 mdtp";
        assert!(is_built || moved(&start, frame) < 0.1, "{frame}");
        assert_eq!(
            (&frame["mode"], &frame["photo"], &frame["map"]),
            (&json!("walk"), &json!(false), &Value::Null)
        );
        is_built
    });
}

#[test]
fn losing_the_focus_lets_go_of_keys_and_cursor_and_minimising_is_survived() {
    let desk = Desk::new();
    let mut explorer = desk.open(SMALL);
    explorer.after("click 1 keydown w", |frame| {
        frame["captured"] == true && speed(frame) > 1.0
    });
    // With no window manager, this is what minimising comes to.
    explorer.xdotool("windowunmap --sync WINDOW keyup w sleep 0.5");
    explorer.after(
        "windowmap --sync WINDOW windowfocus --sync WINDOW",
        |frame| frame["captured"] == false && speed(frame) < 0.01,
    );
    explorer.after("keydown s", |frame| pace(frame).x < -1.0);
}

#[test]
fn at_scale_factor_2_the_interface_is_as_large_and_as_easily_hit() {
    let desk = Desk::new();
    let mut explorer = desk.open_at_scale(SMALL, "2");
    assert_eq!(
        (&explorer.last["size"], &explorer.last["points"]),
        (&json!([1040, 680]), &json!([520.0, 340.0]))
    );
    explorer.after("mousemove 152 72 click 1", |frame| frame["panel"] == "city");
}

#[test]
fn where_the_pointer_lock_is_refused_dragging_looks_around() {
    let desk = Desk::new();
    let mut explorer = desk.open(SMALL);
    // X refuses to grab the pointer for a window that is hidden by the time that the click is read.
    explorer.signal("STOP");
    explorer.xdotool("click 1 windowunmap --sync WINDOW");
    explorer.signal("CONT");
    let refused =
        explorer.until(|frame| frame["notices"].to_string().contains("cannot be captured"));
    assert_eq!(refused["captured"], false);
    let start =
        explorer.settle("windowmap --sync WINDOW windowfocus --sync WINDOW mousemove 201 160");
    explorer.after("mousedown 3 mousemove 300 160 mouseup 3", |frame| {
        number(&frame["camera"]["yaw"]) < number(&start["camera"]["yaw"]) - 0.1
    });
    // One refusal is not taken for all time.
    explorer.after("mousemove 200 160 click 1", |frame| {
        frame["captured"] == true
    });
}

#[test]
fn a_long_stall_does_not_fling_the_player() {
    let desk = Desk::new();
    let mut explorer = desk.open("--scale 0.05 --mode heli");
    explorer.after("keydown space", |frame| speed(frame) > 5.0);
    explorer.signal("STOP");
    while explorer.frame_within(Duration::from_secs(3)).is_some() {}
    explorer.signal("CONT");
    for _ in 0..4 {
        let before = explorer.last.clone();
        let after = explorer.frame();
        assert!(
            number(&after["seconds"]) - number(&before["seconds"]) < 0.52
                && moved(&before, &after) < 0.55 * speed(&after),
            "{before} {after}"
        );
    }
}
