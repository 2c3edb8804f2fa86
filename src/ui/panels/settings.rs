//! The settings that are kept, and the picture's quality.

use crate::audio::Style;
use crate::ui::common::bindings::Action;
use crate::ui::common::key_caps::KeyCaps;
use crate::ui::common::style::FAINT;
use crate::ui::common::widgets::{choice, choose, dial, row, section};
use crate::ui::settings::{QualityChoice, SCALES, SENSITIVITIES, Settings};
use crate::ui::{Request, Status};
use clap::ValueEnum;
use egui::{Button, Ui, vec2};

pub fn show(
    ui: &mut Ui,
    settings: &mut Settings,
    rebinding: &mut Option<Action>,
    status: &Status,
    keys: &KeyCaps,
    requests: &mut Vec<Request>,
) {
    let percent = |share: f32| format!("{:.0}%", 100.0 * share);
    section(ui, "Mouse");
    dial(
        ui,
        "Sensitivity",
        &mut settings.sensitivity,
        SENSITIVITIES,
        percent,
    );
    row(ui, "", |ui| {
        ui.checkbox(&mut settings.invert, "Invert up and down")
    });

    section(ui, "Picture");
    quality(ui, settings, status, requests);
    let caps = [(0, "None"), (30, "30"), (60, "60"), (120, "120")];
    row(ui, "Frame cap", |ui| {
        choose(ui, &mut settings.frame_cap, caps)
    });
    dial(
        ui,
        "Interface",
        &mut settings.interface_scale,
        SCALES,
        percent,
    );
    row(ui, "", |ui| {
        ui.checkbox(&mut settings.reduced_motion, "Reduce motion")
    });

    section(ui, "Sound");
    let sound = &mut settings.sound;
    for (label, volume) in [
        ("Everything", &mut sound.all),
        ("Vehicles, feet", &mut sound.vehicles),
        ("Surroundings", &mut sound.surroundings),
        ("Music", &mut sound.music),
    ] {
        dial(ui, label, volume, 0.0..=1.0, percent);
    }
    choose(
        ui,
        &mut sound.style,
        Style::value_variants()
            .iter()
            .map(|&style| (style, format!("{style:?}"))),
    );

    section(ui, "Keys");
    ui.spacing_mut().item_spacing.y = 3.0;
    for action in Action::all() {
        ui.horizontal(|ui| {
            let is_waiting = *rebinding == Some(action);
            let cap = if is_waiting {
                "Press a key"
            } else {
                keys.cap(action)
            };
            if ui
                .add(
                    Button::new(cap)
                        .selected(is_waiting)
                        .min_size(vec2(104.0, 0.0)),
                )
                .clicked()
            {
                *rebinding = (!is_waiting).then_some(action);
            }
            ui.colored_label(FAINT, action.meaning());
        });
    }
    ui.add_space(6.0);
    if ui
        .add_enabled(
            *settings != Settings::default(),
            Button::new("Reset all settings"),
        )
        .clicked()
    {
        *settings = Settings::default();
        requests.push(Request::Quality(settings.quality.fixed()));
    }
}

/// It shows the quality in use, which a flag may have set, and keeps only one that is chosen here.
fn quality(ui: &mut Ui, settings: &mut Settings, status: &Status, requests: &mut Vec<Request>) {
    let name = |option: QualityChoice| match option {
        QualityChoice::Auto if status.is_automatic => format!("Auto: {:?}", status.quality),
        _ => format!("{option:?}"),
    };
    let options = QualityChoice::value_variants().iter().copied();
    let in_use = options
        .clone()
        .find(|option| option.fixed() == (!status.is_automatic).then_some(status.quality));
    let named = options.map(|option| (option, name(option)));
    if let Some(chosen) = row(ui, "Quality", |ui| {
        choice(ui, in_use.unwrap_or(QualityChoice::Auto), named)
    }) {
        settings.quality = chosen;
        requests.push(Request::Quality(chosen.fixed()));
    }
}
