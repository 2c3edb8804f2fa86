//! Each check's measurement beside its closed form, with its formula in words and its plot.

use crate::checks::{self, Check};
use crate::ui::common::plots::{static_plot, theory_line, without_focus};
use crate::ui::common::style::{ACCENT, BAD, FAINT, GOOD, MEASURED};
use crate::ui::common::widgets::{note_label, progress_bar, wrapped_label};
use crate::ui::{Request, Status};
use egui::{Align, Layout, Rect, RichText, Ui, vec2};
use egui_plot::{GridInput, GridMark, Points};

const PLOT_HEIGHT_PT: f32 = 130.0;
/// The last label of a plot's x axis stands out to its right by up to this much.
const LABEL_OVERHANG_PT: f32 = 14.0;
/// A plot with more points than this draws them smaller.
const MAX_LARGE_POINTS: usize = 200;

/// Shows the checks that have ended, and asks for them to be run if none has begun.
pub fn show(ui: &mut Ui, status: &Status, requests: &mut Vec<Request>) {
    if let Some(fraction) = status.checking {
        note_label(ui, "Measuring this city, to set it beside closed forms.");
        progress_bar(ui, fraction);
    } else if status.checks.is_empty() {
        requests.push(Request::Checks);
    }
    if status.checks.is_empty() {
        return;
    }
    show_tally(ui, status);
    for check in status.checks {
        show_check(ui, check);
    }
}

/// How many checks pass, and the legend of the plots' colours.
fn show_tally(ui: &mut Ui, status: &Status) {
    let total = status.checks.len();
    let passed = status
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
        ui.colored_label(FAINT, format!("{passed} of {total} pass{so_far}"));
        ui.with_layout(Layout::right_to_left(Align::Center), |ui| {
            ui.colored_label(ACCENT, "theory");
            ui.colored_label(MEASURED, "measured");
        });
    });
}

/// One check's name, verdict, formula, figures and plot.
fn show_check(ui: &mut Ui, check: &Check) {
    let (verdict, color) = match check.status {
        checks::Status::Pass => ("pass", GOOD),
        checks::Status::Fail => ("fail", BAD),
        checks::Status::Skipped => ("skipped", FAINT),
    };
    let capitalised_name = check.name[..1].to_uppercase() + &check.name[1..];
    ui.separator();
    ui.horizontal(|ui| {
        ui.label(RichText::new(capitalised_name).heading().size(16.0));
        ui.colored_label(color, verdict);
    });
    if let Some(formula) = check.formula {
        wrapped_label(ui, formula);
    }
    note_label(ui, format!("{}: {}", check.summary(), check.note));
    show_plot(ui, check);
}

/// A check's measured points and its theory's curve, if it has a plot. One that is scrolled far
/// out of view only takes up its space.
fn show_plot(ui: &mut Ui, check: &Check) {
    let Some(plot) = &check.plot else { return };
    let [x_axis, y_axis] = plot.axes;
    note_label(ui, format!("↑ {y_axis}     → {x_axis}"));

    let size = vec2(ui.available_width(), PLOT_HEIGHT_PT);
    let surroundings = Rect::from_min_size(ui.cursor().min, size).expand(PLOT_HEIGHT_PT * 3.0);
    if !ui.is_rect_visible(surroundings) {
        ui.allocate_space(size);
        return;
    }
    let radius_pt: f32 = if plot.points.len() > MAX_LARGE_POINTS {
        1.0
    } else {
        3.0
    };
    let measured = Points::new("measured", plot.points.clone())
        .color(MEASURED)
        .radius(radius_pt);
    let axes = static_plot(check.name, size.y)
        .width(size.x - LABEL_OVERHANG_PT)
        .x_grid_spacer(round_grid_marks)
        .y_grid_spacer(round_grid_marks);
    without_focus(ui, |ui| {
        axes.show(ui, |plot_ui| {
            plot_ui.points(measured);
            plot_ui.line(theory_line(plot.theory.clone()));
        })
    });
}

/// Two to five grid lines for an axis, at a step of 1, 2 or 5 times a power of ten.
pub fn round_grid_marks(input: GridInput) -> Vec<GridMark> {
    const MAX_STEPS: f64 = 5.0;
    let (low, high) = input.bounds;
    let span = high - low;
    let decade = libm::pow(10.0, libm::log10(span.max(1e-9) / MAX_STEPS).floor());
    let step_size = [1.0, 2.0, 5.0]
        .map(|digit| digit * decade)
        .into_iter()
        .find(|step| span <= MAX_STEPS * step)
        .unwrap_or(10.0 * decade);
    let first_multiple = (low / step_size).ceil();
    (0..=MAX_STEPS as u32)
        .map(|index| (first_multiple + f64::from(index)) * step_size)
        .filter(|&value| value <= high)
        .map(|value| GridMark { value, step_size })
        .collect()
}
