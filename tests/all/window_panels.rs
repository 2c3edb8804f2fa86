//! What the panels, the map and photo mode tell the user, and what they leave alone.

use crate::program::number;
use crate::screen::{VirtualDesktop, has_notice, shows_text};
use serde_json::Value;

const ROOMY: &str = "--scale 0.05 --size 760x600";

#[test]
fn typing_in_the_map_searches_and_a_hidden_interface_names_the_way_back() {
    let desktop = VirtualDesktop::new();
    let mut explorer = desktop.open(ROOMY);
    explorer.send_until("key m h a r b o r p k 5", |frame| {
        assert!(
            frame["hidden"] == false && frame["photo"] == false && frame["mode"] == "walk",
            "{frame}"
        );
        shows_text(frame, "harborpk5")
    });
    explorer.send_until("key Escape", |frame| frame["map"].is_null());
    explorer.send_until("key h", |frame| {
        frame["hidden"] == true && shows_text(frame, "H or Esc brings it back")
    });
    explorer.send_until("key Escape", |frame| frame["hidden"] == false);
}

#[test]
fn the_click_that_takes_the_mouse_opens_no_dossier_and_the_next_does() {
    let desktop = VirtualDesktop::new();
    let mut explorer = desktop.open(&format!(
        "{ROOMY} --people 0 --cars 0 --at light --mode walk"
    ));
    explorer.send_until("mousemove 380 300", |frame| frame["hovered"].is_u64());
    explorer.send_until("click 1", |frame| frame["captured"] == true);
    assert_eq!(explorer.send_and_settle("sleep 0")["chosen"], Value::Null);
    explorer.send_until("click 1", |frame| frame["chosen"]["open"] == true);
}

#[test]
fn a_chosen_quality_and_music_are_kept_and_rebinding_says_which_key_it_moved() {
    let desktop = VirtualDesktop::new();
    let flags = ["--scale", "0.05", "--cars", "20", "--size", "520x800"];
    let mut explorer = desktop.open_with_exact_flags(&flags, "1");
    explorer.send_until("key F6", |frame| frame["panel"] == "settings");
    explorer.point_at_after("KEYS", "W");
    explorer.send_until("click 1", |frame| shows_text(frame, "Press a key"));
    let swapped = explorer.send_until("key s", |frame| {
        has_notice(frame, "S was the key for “Brake, go back”")
    });
    assert_eq!(swapped["settings"]["keys"]["back"], "KeyW");
    explorer.click("Medium", |frame| frame["quality"] == "medium");
    explorer.click("Lo-fi", |frame| shows_text(frame, "lazy beat"));
    explorer.send_and_settle("key Escape");
    drop(explorer);

    let reopened = desktop
        .open_with_exact_flags(&flags, "1")
        .last_frame
        .clone();
    assert_eq!(reopened["quality"], "medium");
    assert_eq!(reopened["settings"]["sound"]["style"], "lofi");
    assert_eq!(
        desktop.open("--scale 0.05 --quality low").last_frame["quality"],
        "low"
    );
}

#[test]
fn the_link_beside_a_seed_is_to_that_seed_even_if_it_is_not_built() {
    let desktop = VirtualDesktop::new();
    let mut explorer = desktop.open(ROOMY);
    explorer.send_until("key F2 Tab End x y", |frame| {
        shows_text(frame, "isolarioxy")
    });
    let copied = explorer.click("Copy link", |frame| has_notice(frame, "Copied"));
    assert_eq!(copied["seed"], "isolario");
    assert!(
        desktop
            .run("xclip -out -selection clipboard")
            .starts_with("seed=isolarioxy&")
    );
}

#[test]
fn photo_mode_has_the_weather_and_lasts_through_a_change_of_view() {
    let desktop = VirtualDesktop::new();
    let mut explorer = desktop.open(ROOMY);
    let start = explorer.send_until("key p", |frame| frame["photo"] == true);
    explorer.click("Snow", |frame| frame["weather"]["weather"] == "Snow");
    let iso = explorer.send_until("key 6", |frame| frame["mode"] == "iso");
    assert_eq!(iso["photo"], start["photo"]);
    assert_eq!(iso["seconds"], start["seconds"]);
}

#[test]
fn checks_are_shown_as_they_come() {
    let desktop = VirtualDesktop::new();
    let mut explorer = desktop.open("--scale 0.15 --size 420x300");
    let first = explorer.send_until("key F4", |frame| number(&frame["checks"]) > 0.0);
    let last =
        explorer.wait_until(|frame| shows_text(frame, " pass") && !shows_text(frame, "so far"));
    assert!(
        number(&first["checks"]) < number(&last["checks"]) - 3.0,
        "{first}"
    );
}
