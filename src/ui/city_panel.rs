//! The seed, the time and weather, the mode, the quality and the frame time.

use super::style::{ACCENT, BAD, FAINT};
use super::{MODES, Overlay, Request, Status};
use crate::recipe::{MAX_SEED_CHARACTERS, Weather};
use crate::render::Quality;
use crate::world::Command;
use chrono::{Datelike, Month};
use egui::{Align, Key, Layout, ProgressBar, RichText, Slider, TextEdit, Ui};

const WIDTH: f32 = 310.0;

pub fn show(ui: &mut Ui, overlay: &mut Overlay, status: &Status, requests: &mut Vec<Request>) {
    let (world, moment) = (status.world, status.world.simulation().moment());
    ui.set_width(WIDTH);
    ui.horizontal(|ui| {
        ui.heading(RichText::new("Isolario").color(ACCENT));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.colored_label(FAINT, format!("{:.1} ms a frame", overlay.frame_s * 1000.0));
        });
    });
    ui.horizontal(|ui| {
        ui.colored_label(FAINT, "Seed");
        let field = ui
            .add(TextEdit::singleline(&mut overlay.seed).char_limit(MAX_SEED_CHARACTERS).desired_width(WIDTH - 102.0));
        if ui.button("Build").clicked() || field.lost_focus() && ui.input(|input| input.key_pressed(Key::Enter)) {
            requests.push(Request::Seed(overlay.seed.clone()));
        }
    });
    if let Some(fraction) = status.building {
        ui.add(ProgressBar::new(fraction).desired_height(4.0));
    }
    if let Some(refusal) = status.refusal {
        ui.colored_label(BAD, refusal);
    }
    ui.horizontal(|ui| {
        let mut minute = moment.second / 60;
        ui.colored_label(FAINT, "Time");
        ui.spacing_mut().slider_width = WIDTH - 84.0;
        if ui.add(Slider::new(&mut minute, 0..=24 * 60 - 1).show_value(false).smart_aim(false)).changed() {
            requests.push(Request::Command(Command::SetTime { second: minute * 60 }));
        }
        ui.label(format!("{:02}:{:02}", minute / 60, minute % 60));
    });
    ui.horizontal(|ui| {
        let mut day = moment.date.ordinal();
        ui.colored_label(FAINT, "Date");
        ui.spacing_mut().slider_width = WIDTH - 94.0;
        if ui
            .add(Slider::new(&mut day, 1..=365 + u32::from(moment.date.leap_year())).show_value(false).smart_aim(false))
            .changed()
        {
            requests.extend(moment.date.with_ordinal(day).map(|date| Request::Command(Command::SetDate(date))));
        }
        ui.label(format!(
            "{} {}",
            moment.date.day(),
            &Month::try_from(moment.date.month() as u8).map_or("   ", |month| month.name())[..3]
        ));
    });
    ui.horizontal(|ui| {
        for weather in Weather::ALL {
            if ui.selectable_label(weather == moment.weather, format!("{weather:?}")).clicked() {
                requests.push(Request::Command(Command::SetWeather(weather)));
            }
        }
    });
    ui.horizontal(|ui| {
        for (index, (mode, name)) in MODES.into_iter().enumerate() {
            if ui.selectable_label(mode == status.mode, format!("{} {name}", index + 1)).clicked() {
                requests.push(Request::Mode(mode));
            }
        }
    });
    ui.horizontal(|ui| {
        if ui.selectable_label(status.is_automatic, "Auto").clicked() {
            requests.push(Request::Quality(None));
        }
        for quality in Quality::ALL {
            if ui.selectable_label(quality == status.quality, format!("{quality:?}")).clicked() {
                requests.push(Request::Quality(Some(quality)));
            }
        }
    });
    ui.horizontal(|ui| {
        // They share a corner.
        let is_traffic_shown = overlay.shows_traffic && !overlay.shows_checks;
        if ui.selectable_label(is_traffic_shown, "Traffic").clicked() {
            (overlay.shows_traffic, overlay.shows_checks) = (!is_traffic_shown, false);
        }
        overlay.shows_checks ^= ui.selectable_label(overlay.shows_checks, "Checks").clicked();
    });
    let counts = format!(
        "{} buildings, {} vehicles, {} people",
        world.city().building_count(),
        world.vehicle_count(),
        world.people_count()
    );
    ui.colored_label(FAINT, RichText::new(counts).small());
}
