//! Faults that other explorers have, in the real window.

use crate::program::{number, vector};
use crate::screen::{VirtualDesktop, distance_moved, player_speed, shows_text};
use serde_json::{Value, json};
use std::time::Duration;

const SMALL: &str = "--scale 0.05";

/// Returns the player's level velocity in the camera's frame: x is ahead, and y to the left.
fn velocity_ahead_and_left(frame: &Value) -> glam::Vec2 {
    glam::Vec2::from_angle(-number(&frame["camera"]["yaw"]) as f32)
        .rotate(vector(&frame["player"]["velocity"]).truncate())
}

#[test]
fn on_azerty_the_keys_are_in_the_same_places() {
    let desktop = VirtualDesktop::new();
    desktop.run("setxkbmap fr");
    let mut explorer = desktop.open(SMALL);
    explorer.wait_until(|frame| shows_text(frame, "Z Q S D"));
    explorer.send_until("keydown z", |frame| velocity_ahead_and_left(frame).x > 1.0);
    explorer.send_until("keyup z keydown q", |frame| {
        velocity_ahead_and_left(frame).y > 1.0
    });
    explorer.send_until("keyup q", |frame| player_speed(frame) < 0.01);
    assert!(player_speed(&explorer.send_and_settle("keydown w")) < 0.01);
    explorer.send_until("keyup w key eacute", |frame| frame["mode"] == "drive");
}

#[test]
fn typing_neither_moves_the_player_nor_changes_the_mode() {
    let desktop = VirtualDesktop::new();
    let mut explorer = desktop.open(SMALL);
    let start = explorer.last_frame.clone();
    explorer.send_until("key F2 Tab End w 5 space m d t p Return", |frame| {
        let is_built = frame["seed"] == "isolariow5 mdtp";
        assert!(is_built || distance_moved(&start, frame) < 0.1, "{frame}");
        assert_eq!(frame["mode"], "walk");
        assert_eq!(frame["photo"], false);
        assert!(frame["map"].is_null());
        is_built
    });
}

#[test]
fn losing_the_focus_lets_go_of_keys_and_cursor_and_minimising_is_survived() {
    let desktop = VirtualDesktop::new();
    let mut explorer = desktop.open(SMALL);
    explorer.send_until("click 1 keydown w", |frame| {
        frame["captured"] == true && player_speed(frame) > 1.0
    });
    // With no window manager, this is what minimising comes to.
    explorer.xdotool("windowunmap --sync WINDOW keyup w sleep 0.5");
    explorer.send_until(
        "windowmap --sync WINDOW windowfocus --sync WINDOW",
        |frame| frame["captured"] == false && player_speed(frame) < 0.01,
    );
    explorer.send_until("keydown s", |frame| velocity_ahead_and_left(frame).x < -1.0);
}

#[test]
fn at_scale_factor_2_the_interface_is_as_large_and_as_easily_hit() {
    let desktop = VirtualDesktop::new();
    let mut explorer = desktop.open_at_scale(SMALL, "2");
    assert_eq!(explorer.last_frame["size"], json!([1040, 680]));
    assert_eq!(explorer.last_frame["points"], json!([520.0, 340.0]));
    explorer.send_until("mousemove 152 72 click 1", |frame| frame["panel"] == "city");
}

#[test]
fn where_the_pointer_lock_is_refused_dragging_looks_around() {
    let desktop = VirtualDesktop::new();
    let mut explorer = desktop.open(SMALL);
    // X refuses to grab the pointer for a window that is hidden by the time that the click is read.
    explorer.send_signal("STOP");
    explorer.xdotool("click 1 windowunmap --sync WINDOW");
    explorer.send_signal("CONT");
    let refused =
        explorer.wait_until(|frame| frame["notices"].to_string().contains("cannot be captured"));
    assert_eq!(refused["captured"], false);
    let start = explorer
        .send_and_settle("windowmap --sync WINDOW windowfocus --sync WINDOW mousemove 201 160");
    explorer.send_until("mousedown 3 mousemove 300 160 mouseup 3", |frame| {
        number(&frame["camera"]["yaw"]) < number(&start["camera"]["yaw"]) - 0.1
    });
    // One refusal is not taken for all time.
    explorer.send_until("mousemove 200 160 click 1", |frame| {
        frame["captured"] == true
    });
}

#[test]
fn a_long_stall_does_not_fling_the_player() {
    let desktop = VirtualDesktop::new();
    let mut explorer = desktop.open("--scale 0.05 --mode heli");
    explorer.send_until("keydown space", |frame| player_speed(frame) > 5.0);
    explorer.send_signal("STOP");
    while explorer.next_frame_within(Duration::from_secs(3)).is_some() {}
    explorer.send_signal("CONT");
    for _ in 0..4 {
        let before = explorer.last_frame.clone();
        let after = explorer.next_frame();
        let elapsed_s = number(&after["seconds"]) - number(&before["seconds"]);
        assert!(elapsed_s < 0.52, "{before} {after}");
        assert!(
            distance_moved(&before, &after) < 0.55 * player_speed(&after),
            "{before} {after}"
        );
    }
}
