//! The settings that are kept, and the picture's quality.

use crate::audio::{MusicStyle, Volumes};
use crate::ui::common::key_caps::KeyCaps;
use crate::ui::common::style::FAINT;
use crate::ui::common::widgets::{
    checkbox_row, edit_option, labelled_row, note_label, pick_option, section_heading, slider_row,
};
use crate::ui::settings::{
    INTERFACE_SCALE_RANGE, QualityChoice, SENSITIVITY_RANGE, Settings, VOLUME_RANGE,
};
use crate::ui::status::GuiFrame;
use crate::ui::{Action, ExplorerStatus, Request};
use clap::ValueEnum;
use egui::{Button, Ui, vec2};

const FRAME_CAPS: [(u16, &str); 4] = [(0, "None"), (30, "30"), (60, "60"), (120, "120")];

/// Shows and edits all the settings. `rebinding` is the action that waits for a new key.
pub fn show(
    ui: &mut Ui,
    frame: &GuiFrame,
    settings: &mut Settings,
    rebinding: &mut Option<Action>,
    requests: &mut Vec<Request>,
) {
    show_mouse_section(ui, settings);
    show_picture_section(ui, frame.status, settings, requests);
    show_sound_section(ui, &mut settings.sound);
    show_keys_section(ui, frame.keys, rebinding);

    ui.add_space(6.0);
    let is_changed = *settings != Settings::default();
    if ui
        .add_enabled(is_changed, Button::new("Reset all settings"))
        .clicked()
    {
        *settings = Settings::default();
        requests.push(Request::SetQuality(settings.quality.fixed_quality()));
    }
}

fn percent_text(share: f32) -> String {
    format!("{:.0}%", 100.0 * share)
}

fn show_mouse_section(ui: &mut Ui, settings: &mut Settings) {
    section_heading(ui, "Mouse");
    slider_row(
        ui,
        "Sensitivity",
        &mut settings.sensitivity,
        SENSITIVITY_RANGE,
        percent_text,
    );
    checkbox_row(ui, &mut settings.invert, "Invert up and down");
}

/// The quality, the frame cap, the interface's size and reduced motion.
fn show_picture_section(
    ui: &mut Ui,
    status: &ExplorerStatus,
    settings: &mut Settings,
    requests: &mut Vec<Request>,
) {
    section_heading(ui, "Picture");
    if let Some(picked) = pick_quality(ui, status) {
        settings.quality = picked;
        requests.push(Request::SetQuality(picked.fixed_quality()));
    }
    labelled_row(ui, "Frame cap", |ui| {
        edit_option(ui, &mut settings.frame_cap, FRAME_CAPS)
    });
    slider_row(
        ui,
        "Interface",
        &mut settings.interface_scale,
        INTERFACE_SCALE_RANGE,
        percent_text,
    );
    checkbox_row(ui, &mut settings.reduced_motion, "Reduce motion");
}

/// Shows the qualities, and returns one that was just clicked. The one that is lit is the one in
/// use, which a flag may have set, rather than the one in the settings.
fn pick_quality(ui: &mut Ui, status: &ExplorerStatus) -> Option<QualityChoice> {
    let choices = QualityChoice::value_variants().iter().copied();
    let fixed_quality = (!status.is_quality_automatic).then_some(status.quality);
    let in_use = choices
        .clone()
        .find(|choice| choice.fixed_quality() == fixed_quality)
        .unwrap_or(QualityChoice::Auto);
    let name = |choice: QualityChoice| match choice {
        QualityChoice::Auto if status.is_quality_automatic => format!("Auto: {:?}", status.quality),
        _ => format!("{choice:?}"),
    };
    let options = choices.map(|choice| (choice, name(choice)));
    labelled_row(ui, "Quality", |ui| pick_option(ui, in_use, options))
}

/// A slider for each volume, and the styles of music.
fn show_sound_section(ui: &mut Ui, sound: &mut Volumes) {
    section_heading(ui, "Sound");
    for (label, volume) in [
        ("Everything", &mut sound.all),
        ("Vehicles, feet", &mut sound.vehicles),
        ("Surroundings", &mut sound.surroundings),
        ("Music", &mut sound.music),
    ] {
        slider_row(ui, label, volume, VOLUME_RANGE, percent_text);
    }
    let named = |style| (style, music_name(style));
    labelled_row(ui, "Style", |ui| {
        edit_option(ui, &mut sound.style, MusicStyle::PROGRAMMES.map(named))
    });
    edit_option(ui, &mut sound.style, MusicStyle::styles().map(named));
    let choice = sound.style.to_possible_value();
    if let Some(description) = choice.as_ref().and_then(|choice| choice.get_help()) {
        note_label(ui, format!("{description}."));
    }
}

fn music_name(style: MusicStyle) -> String {
    match style {
        MusicStyle::Lofi => "Lo-fi".into(),
        _ => format!("{style:?}"),
    }
}

/// A button with each action's key. A click starts or stops the wait for a new key.
fn show_keys_section(ui: &mut Ui, keys: &KeyCaps, rebinding: &mut Option<Action>) {
    section_heading(ui, "Keys");
    ui.spacing_mut().item_spacing.y = 3.0;
    for action in Action::all() {
        let is_waiting = *rebinding == Some(action);
        let label = if is_waiting {
            "Press a key"
        } else {
            keys.cap(action)
        };
        let button = Button::new(label)
            .selected(is_waiting)
            .min_size(vec2(104.0, 0.0));
        ui.horizontal(|ui| {
            if ui.add(button).clicked() {
                *rebinding = if is_waiting { None } else { Some(action) };
            }
            ui.colored_label(FAINT, action.description());
        });
    }
}
