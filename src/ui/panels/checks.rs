//! Each check's measurement beside its closed form, with its formula in words and its plot.

use crate::checks::{self, Check};
use crate::ui::common::style::{ACCENT, BAD, FAINT, GOOD, MEASURED};
use crate::ui::common::widgets::{plot_frame, progress, remark, unfocusable};
use crate::ui::{Request, Status};
use egui::{Align, Label, Layout, RichText, Ui, vec2};
use egui_plot::{GridInput, GridMark, Line, Points};

/// The last label of a plot's x axis stands out to its right by up to so many points.
const LABEL_OVERHANG: f32 = 14.0;

const PLOT_HEIGHT: f32 = 130.0;

pub fn show(ui: &mut Ui, status: &Status, requests: &mut Vec<Request>) {
    if let Some(fraction) = status.checking {
        remark(ui, "Measuring this city, to set it beside closed forms.");
        progress(ui, fraction);
    } else if status.checks.is_empty() {
        requests.push(Request::Checks);
    }
    if !status.checks.is_empty() {
        let passes = status
            .checks
            .iter()
            .filter(|check| check.status == checks::Status::Pass)
            .count();
        let so_far = if status.checking.is_some() {
            " so far"
        } else {
            ""
        };
        ui.horizontal(|ui| {
            ui.colored_label(
                FAINT,
                format!("{passes} of {} pass{so_far}", status.checks.len()),
            );
            ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
                ui.colored_label(ACCENT, "theory");
                ui.colored_label(MEASURED, "measured");
            });
        });
        status.checks.iter().for_each(|check| entry(ui, check));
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
        ui.label(
            RichText::new(check.name[..1].to_uppercase() + &check.name[1..])
                .heading()
                .size(16.0),
        );
        ui.colored_label(color, verdict);
    });
    if let Some(formula) = check.formula {
        ui.add(Label::new(formula).wrap());
    }
    remark(ui, format!("{}: {}", check.summary(), check.note));
    let Some(plot) = &check.plot else { return };
    remark(ui, format!("↑ {}     → {}", plot.axes[1], plot.axes[0]));
    let size = vec2(ui.available_width(), PLOT_HEIGHT);
    if !ui
        .is_rect_visible(egui::Rect::from_min_size(ui.cursor().min, size).expand(PLOT_HEIGHT * 3.0))
    {
        ui.allocate_space(size);
        return;
    }
    unfocusable(ui, |ui| {
        plot_frame(check.name, size.y)
            .width(size.x - LABEL_OVERHANG)
            .x_grid_spacer(round_steps)
            .y_grid_spacer(round_steps)
            .show(ui, |canvas| {
                let radius: f32 = if plot.points.len() > 200 { 1.0 } else { 3.0 };
                canvas.points(
                    Points::new("measured", plot.points.clone())
                        .color(MEASURED)
                        .radius(radius),
                );
                canvas.line(
                    Line::new("theory", plot.theory.clone())
                        .color(ACCENT)
                        .width(1.5_f32),
                );
            })
    });
}

/// Two to five lines, at multiples of 1, 2 or 5.
pub(crate) fn round_steps(input: GridInput) -> Vec<GridMark> {
    let (low, high) = input.bounds;
    let decade = libm::pow(10.0, libm::log10((high - low).max(1e-9) / 5.0).floor());
    let step_size = [1.0, 2.0, 5.0]
        .map(|digit| digit * decade)
        .into_iter()
        .find(|step| high - low <= 5.0 * step)
        .unwrap_or(10.0 * decade);
    (0..6)
        .map(|line| GridMark {
            value: ((low / step_size).ceil() + f64::from(line)) * step_size,
            step_size,
        })
        .filter(|mark| mark.value <= high)
        .collect()
}
