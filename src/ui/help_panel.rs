//! The controls, as they are bound.

use super::bindings::{Action, Bindings};
use super::widgets::{keycap, remark, section};
use egui::{Label, Ui};

/// What cannot be bound to something else.
pub const FIXED: [(&str, &str); 7] = [
    ("Click", "Open a dossier, and look with the mouse while walking or riding"),
    ("Drag", "Turn the orbit or the photo camera; slide the iso view or the map"),
    ("Right drag", "Slide the orbit"),
    ("Wheel", "Zoom to the cursor"),
    ("Map click", "Set a waypoint; twice to go there, and the right button to clear it"),
    ("Esc", "Free the cursor, or close what is open"),
    ("Arrows", "Move, or turn a panel's dial once Tab has reached it"),
];
const GROUPS: [(Action, &str); 4] = [
    (Action::Forward, "Moving"),
    (Action::Walk, "Ways to travel"),
    (Action::Map, "Looking about"),
    (Action::Help, "Panels"),
];

pub fn show(ui: &mut Ui, keys: &Bindings) {
    remark(
        ui,
        "Keys go by their place on the keyboard, and are named here as on a US one. In a panel, Tab moves on and Enter presses.",
    );
    ui.spacing_mut().item_spacing.y = 3.0;
    let line = |ui: &mut Ui, cap: &str, meaning: &str| {
        ui.horizontal(|ui| {
            let left = ui.cursor().left();
            keycap(ui, cap);
            ui.add_space((left + 80.0 - ui.cursor().left()).max(0.0));
            ui.add(Label::new(meaning).wrap());
        });
    };
    for action in Action::all() {
        GROUPS.iter().filter(|group| group.0 == action).for_each(|group| section(ui, group.1));
        line(ui, keys.cap(action), action.meaning());
    }
    section(ui, "Mouse and more");
    FIXED.into_iter().for_each(|(cap, meaning)| line(ui, cap, meaning));
}
