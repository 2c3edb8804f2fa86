//! Each check's measurement beside its closed form, with a plot where it has one.

use super::style::{ACCENT, BAD, FAINT, GOOD, MEASURED};
use super::{MARGIN, Request, Status};
use crate::checks::{self, Check};
use egui::{Align, Layout, ProgressBar, RichText, ScrollArea, Ui};
use egui_plot::{Line, Plot, Points};

const WIDTH: f32 = 400.0;

pub fn show(ui: &mut Ui, status: &Status, requests: &mut Vec<Request>) {
    ui.set_width(WIDTH);
    ui.horizontal(|ui| {
        ui.heading("Checks");
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.colored_label(ACCENT, "theory");
            ui.colored_label(MEASURED, "measured");
        });
    });
    if let Some(fraction) = status.checking {
        ui.add(ProgressBar::new(fraction).text("Measuring this city"));
    } else if status.checks.is_empty() {
        requests.push(Request::Checks);
    } else {
        let height = (ui.ctx().content_rect().height() - 2.0 * MARGIN - 110.0).max(40.0);
        let list = ScrollArea::vertical().max_height(height).min_scrolled_height(height);
        list.show(ui, |ui| status.checks.iter().for_each(|check| entry(ui, check)));
    }
}

fn entry(ui: &mut Ui, check: &Check) {
    let (verdict, color) = match check.status {
        checks::Status::Pass => ("pass", GOOD),
        checks::Status::Fail => ("fail", BAD),
        checks::Status::Skipped => ("skipped", FAINT),
    };
    ui.separator();
    ui.horizontal(|ui| {
        ui.label(RichText::new(check.name[..1].to_uppercase() + &check.name[1..]).size(15.0));
        ui.colored_label(color, verdict);
    });
    ui.label(check.summary());
    ui.colored_label(FAINT, RichText::new(&check.note).small());
    if let Some(plot) = &check.plot {
        let frame = Plot::new(check.name)
            .height(160.0)
            .width(WIDTH - 16.0)
            .x_axis_label(plot.axes[0])
            .y_axis_label(plot.axes[1]);
        frame.allow_scroll(false).allow_zoom(false).allow_drag(false).show(ui, |canvas| {
            let radius: f32 = if plot.points.len() > 200 { 1.0 } else { 3.0 };
            canvas.points(Points::new("measured", plot.points.clone()).color(MEASURED).radius(radius));
            canvas.line(Line::new("theory", plot.theory.clone()).color(ACCENT).width(1.5_f32));
        });
    }
}
