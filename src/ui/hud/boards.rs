//! What a passenger reads in the dock: the announcement aboard, or the departures from their stop.

use crate::camera::Mode;
use crate::ui::ExplorerStatus;
use crate::ui::common::style::FAINT;
use egui::{Color32, Grid, RichText, Ui};

/// Shows whichever there is, while the camera is with a walker.
pub fn show(ui: &mut Ui, status: &ExplorerStatus) {
    let world = status.world;
    if status.rig.mode != Mode::Walk {
        return;
    }
    if let Some(announcement) = world.announcement() {
        ui.label(RichText::new(announcement.service).small().color(FAINT));
        ui.label(announcement.message);
    } else if let Some(stop) = world.stop_at(status.focus) {
        ui.label(
            RichText::new(&world.simulation().transit.network.stop(stop).name)
                .small()
                .color(FAINT),
        );
        let departures = world.departures_from(stop);
        if departures.is_empty() {
            ui.label("No departures from this stop");
            return;
        }
        Grid::new("departures")
            .spacing([8.0, 2.0])
            .min_col_width(0.0)
            .show(ui, |ui| {
                for departure in departures {
                    let [red, green, blue] = departure.line.color;
                    let badge = RichText::new(format!(" {} ", departure.line.short_name))
                        .color(Color32::WHITE);
                    ui.label(badge.background_color(Color32::from_rgb(red, green, blue)));
                    ui.label(RichText::new(departure.towards).small());
                    ui.label(departure.due_text());
                    ui.end_row();
                }
            });
    }
}
