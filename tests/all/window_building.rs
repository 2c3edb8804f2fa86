//! Build mode in the real window.

use crate::program::{array, number};
use crate::screen::{Explorer, VirtualDesktop, shows_text};
use serde_json::Value;

const SIZE: &str = "--size 900x640";

fn count(frame: &Value, name: &str) -> u64 {
    frame["building"][name].as_u64().unwrap_or(0)
}

fn holds(tool: &'static str) -> impl Fn(&Value) -> bool {
    move |frame| frame["building"]["tool"] == tool
}

/// Drags between two points of the window, and returns once the ghost says some words.
fn mark_out(explorer: &mut Explorer, from: &str, to: &str, words: &str) {
    explorer.send_and_settle(&format!("mousemove --window WINDOW {from}"));
    explorer.send_and_settle("mousedown 1");
    explorer.send_until(&format!("mousemove --window WINDOW {to}"), |frame| {
        shows_text(frame, words)
    });
}

#[test]
fn a_newcomer_follows_the_adviser_from_empty_land_to_a_village() {
    let desktop = VirtualDesktop::new();
    let mut explorer = desktop.open(&format!("{SIZE} --scale 0.05 --seed hamlet"));
    explorer.send_until("key b", |frame| shows_text(frame, "Become mayor"));
    let start = explorer.click("Start", |frame| {
        count(frame, "money") > 0 && frame["flying"] == false
    });

    explorer.click("Use: Street", holds("Street"));
    mark_out(&mut explorer, "450 320", "650 220", "Builds");
    let built = explorer.send_until("mouseup 1", |frame| {
        count(frame, "money") < count(&start, "money")
    });
    explorer.send_until("key z", |frame| {
        count(frame, "money") == count(&start, "money")
    });
    explorer.send_until("key y", |frame| {
        count(frame, "money") == count(&built, "money")
    });

    explorer.click("Zones", holds("Homes"));
    mark_out(&mut explorer, "400 300", "690 250", "lots for homes");
    let zoned = explorer.send_until("mouseup 1", |frame| count(frame, "lots") > 5);
    for (works, point, lots) in [
        ("Wind turbine", "400 370", 1),
        ("Water tower", "340 350", 2),
    ] {
        explorer.click(&format!("Use: {works}"), holds(works));
        explorer.send_until(&format!("mousemove --window WINDOW {point}"), |frame| {
            shows_text(frame, "Builds a")
        });
        explorer.send_until("click 1", |frame| {
            count(frame, "lots") == count(&zoned, "lots") + lots
        });
    }
    explorer.click("6×", |frame| count(frame, "population") > 0);
    explorer.send_until("key F9", |frame| {
        !array(&frame["living"]["saves"]).is_empty()
    });

    // The calendar stops for a walk.
    explorer.send_until("key F9 1", |frame| {
        frame["mode"] == "walk" && frame["building"].is_null()
    });
    let resumed = explorer.send_until("key b", |frame| {
        frame["mode"] == "iso" && count(frame, "day") > 0
    });
    assert!(number(&resumed["building"]["day"]) > 30.0);
}

#[test]
fn a_mayor_takes_a_city_over_and_is_told_why_a_tool_cannot_be_used() {
    let desktop = VirtualDesktop::new();
    let mut explorer = desktop.open(&format!("{SIZE} --scale 0.05 --seed harbour --mode iso"));
    explorer.send_until("key b", |frame| shows_text(frame, "Become mayor"));
    explorer.click("Become mayor of this city", |frame| {
        count(frame, "population") > 1000
    });
    explorer.click("Ports", holds("Harbour"));
    explorer.send_until("key bracketright bracketright", holds("Airport"));
    explorer.send_until("mousemove --window WINDOW 450 300", |frame| {
        shows_text(frame, "takes a city of 25,000 people")
    });
}
