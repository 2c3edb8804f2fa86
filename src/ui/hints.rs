//! The controls of the present mode.

use super::style::{ACCENT, FAINT};
use crate::camera::Mode;
use egui::{RichText, Ui};

pub fn show(ui: &mut Ui, mode: Mode, is_captured: bool) {
    let look = if is_captured { ("Esc", "free the cursor") } else { ("Click", "look with the mouse") };
    let own: &[(&str, &str)] = match mode {
        Mode::Walk => &[("WASD", "walk"), ("Shift", "run"), ("Space", "jump"), look],
        Mode::Drive => &[("W S", "drive, brake"), ("A D", "steer"), ("Shift", "faster"), ("Space", "handbrake"), look],
        Mode::Heli => &[("WASD", "fly"), ("Space", "climb"), ("C", "descend"), ("Shift", "faster"), look],
        Mode::Orbit => &[("Drag", "turn"), ("WASD", "slide"), ("Wheel", "zoom")],
        Mode::Iso => &[("Drag, WASD", "slide"), ("R", "turn"), ("Wheel", "zoom")],
    };
    ui.horizontal(|ui| {
        for (keys, effect) in own.iter().chain(&[("K", "checks"), ("H", "hide panels")]) {
            ui.colored_label(ACCENT, RichText::new(*keys).small());
            ui.colored_label(FAINT, RichText::new(*effect).small());
            ui.add_space(6.0);
        }
    });
}
