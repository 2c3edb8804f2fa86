//! The controls, as they are bound.

use crate::ui::common::bindings::Action;
use crate::ui::common::key_caps::KeyCaps;
use crate::ui::common::widgets::{keycap, remark, section};
use egui::{Label, Ui};

/// What cannot be bound to something else.
pub const FIXED: [(&str, &str); 8] = [
    (
        "Click",
        "Open a dossier; while walking or riding, the first takes the mouse to look with",
    ),
    (
        "Drag",
        "Turn the orbit or the photo camera; slide the iso view or the map",
    ),
    ("Right drag", "Slide the orbit"),
    ("Wheel", "Zoom to the cursor"),
    (
        "Map click",
        "Set a waypoint; twice to go there, and the right button to clear it",
    ),
    (
        "In the map",
        "Type to search. Until then the arrows slide it, and + and - zoom",
    ),
    ("Esc", "Free the cursor, or close what is open"),
    (
        "Arrows",
        "Move, or turn a panel's dial once Tab has reached it",
    ),
];
const GESTURES: [(&str, &str); 8] = [
    (
        "Left thumb",
        "A stick, wherever it lands: walk, drive, ride or fly",
    ),
    (
        "Right thumb",
        "Look around, turn the orbit, or slide the iso view",
    ),
    ("Pinch", "Zoom the view or the map"),
    ("Two fingers", "Slide the orbit"),
    ("Tap", "Open a dossier, or set a waypoint on the map"),
    (
        "Buttons",
        "The round ones at the right jump, brake, climb and change the view",
    ),
    ("Bottom row", "Choose how to get about, or pause"),
    (
        "Top row",
        "The map, photo mode and the panels; on a phone they are under Menu",
    ),
];
const GROUPS: [(Action, &str); 4] = [
    (Action::Forward, "Moving"),
    (Action::Walk, "Ways to travel"),
    (Action::Map, "Looking about"),
    (Action::Help, "Panels"),
];

pub fn show(ui: &mut Ui, keys: &KeyCaps, is_touched: bool) {
    ui.spacing_mut().item_spacing.y = 3.0;
    // What the user has in their hands comes first.
    if is_touched {
        gestures(ui);
    }
    for action in Action::all() {
        GROUPS
            .iter()
            .filter(|group| group.0 == action)
            .for_each(|group| section(ui, group.1));
        line(ui, keys.cap(action), action.meaning());
    }
    section(ui, "Mouse and more");
    FIXED
        .into_iter()
        .for_each(|(cap, meaning)| line(ui, cap, meaning));
    remark(ui, "In a panel, Tab moves on and Enter presses.");
    if !is_touched {
        gestures(ui);
    }
}

fn gestures(ui: &mut Ui) {
    section(ui, "Touch");
    GESTURES
        .into_iter()
        .for_each(|(gesture, meaning)| line(ui, gesture, meaning));
}

fn line(ui: &mut Ui, cap: &str, meaning: &str) {
    const CAP_WIDTH: f32 = 84.0;
    ui.horizontal(|ui| {
        let left = ui.cursor().left();
        keycap(ui, cap);
        ui.add_space((left + CAP_WIDTH - ui.cursor().left()).max(0.0));
        ui.add(Label::new(meaning).wrap());
    });
}
