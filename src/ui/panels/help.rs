//! The controls, as they are bound.

use crate::ui::common::bindings::Action;
use crate::ui::common::key_caps::KeyCaps;
use crate::ui::common::widgets::{key_cap_label, note_label, section_heading, wrapped_label};
use crate::ui::status::GuiFrame;
use egui::Ui;

/// The controls that cannot be rebound, each with what it does.
pub const FIXED_CONTROLS: [(&str, &str); 8] = [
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
/// The touch controls, each with what it does.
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
/// The first action of each section, with the section's heading.
const SECTION_STARTS: [(Action, &str); 5] = [
    (Action::Forward, "Moving"),
    (Action::Walk, "Ways to travel"),
    (Action::Map, "Looking about"),
    (Action::Help, "Panels"),
    (Action::Build, "Building"),
];

/// Lists all the controls. Those that the user has in their hands come first.
pub fn show(ui: &mut Ui, frame: &GuiFrame) {
    ui.spacing_mut().item_spacing.y = 3.0;
    if frame.status.uses_touch {
        show_gestures(ui);
        show_keys_and_mouse(ui, frame.keys);
    } else {
        show_keys_and_mouse(ui, frame.keys);
        show_gestures(ui);
    }
}

/// Lists each action's key in sections, and then the controls that cannot be rebound.
fn show_keys_and_mouse(ui: &mut Ui, keys: &KeyCaps) {
    for action in Action::all() {
        if let Some((_, heading)) = SECTION_STARTS.iter().find(|(first, _)| *first == action) {
            section_heading(ui, heading);
        }
        show_control(ui, keys.cap(action), action.description());
    }
    section_heading(ui, "Mouse and more");
    for (cap, description) in FIXED_CONTROLS {
        show_control(ui, cap, description);
    }
    note_label(ui, "In a panel, Tab moves on and Enter presses.");
}

fn show_gestures(ui: &mut Ui) {
    section_heading(ui, "Touch");
    for (gesture, description) in GESTURES {
        show_control(ui, gesture, description);
    }
}

/// A row with a key cap, and in a second column, what it does.
fn show_control(ui: &mut Ui, cap: &str, description: &str) {
    const CAP_COLUMN_WIDTH_PT: f32 = 84.0;
    ui.horizontal(|ui| {
        let second_column_x = ui.cursor().left() + CAP_COLUMN_WIDTH_PT;
        key_cap_label(ui, cap);
        ui.add_space((second_column_x - ui.cursor().left()).max(0.0));
        wrapped_label(ui, description);
    });
}
