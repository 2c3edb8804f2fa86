//! The few controls of photo mode. None of them is in the picture.

use super::time;
use crate::camera::Mode;
use crate::ui::common::bindings::Action;
use crate::ui::common::key_caps::KeyCaps;
use crate::ui::common::notices::Notices;
use crate::ui::common::widgets::{card, choose, dial, fitted, row, title};
use crate::ui::{PhotoSettings, Request, Status, hud};
use egui::{Align2, Context, Vec2};

/// Pixels on the longer side.
pub const SIZES: [(u32, &str); 4] = [(1920, "HD"), (2560, "QHD"), (3840, "4K"), (7680, "8K")];

pub fn show(
    context: &Context,
    status: &Status,
    side: &mut u32,
    keys: &KeyCaps,
    notices: &mut Notices,
    requests: &mut Vec<Request>,
) {
    let Some(before) = status.photo_settings else {
        return;
    };
    card(context, "photo", Align2::LEFT_BOTTOM, Vec2::ZERO, |ui| {
        let width = fitted(context, 330.0);
        ui.set_width(width);
        notices.show(ui, width);
        requests.extend(title(ui, "Photo").then_some(Request::Act(Action::Photo)));
        let mut photo_settings = before;
        if status.rig.mode != Mode::Iso {
            let [narrowest, widest] = PhotoSettings::FOV_RANGE_DEG;
            dial(
                ui,
                "Field of view",
                &mut photo_settings.fov_deg,
                narrowest..=widest,
                |degrees| format!("{degrees:.0}°"),
            );
        }
        dial(
            ui,
            "Exposure",
            &mut photo_settings.stops,
            -3.0..=3.0,
            |stops| format!("{stops:+.1} EV"),
        );
        requests
            .extend((photo_settings != before).then_some(Request::PhotoSettings(photo_settings)));
        time::time_dial(ui, status, requests);
        time::weather_choice(ui, status, requests);
        row(ui, "Size", |ui| choose(ui, side, SIZES));
        ui.horizontal(|ui| {
            requests.extend(
                ui.selectable_label(true, "Take the photo")
                    .clicked()
                    .then_some(Request::Photograph(*side)),
            );
            requests.extend(
                ui.button("Copy link")
                    .clicked()
                    .then_some(Request::CopyLink),
            );
        });
        if status.is_touched {
            return;
        }
        let key = |action: Action, effect: &'static str| (keys.cap(action).to_owned(), effect);
        hud::hint_line(
            ui,
            [
                ("Drag".into(), "look"),
                key(Action::Open, "take"),
                key(Action::Hide, "hide"),
                key(Action::Photo, "leave"),
            ],
        );
    });
}
