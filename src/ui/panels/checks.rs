//! Each check's measurement beside its closed form, with its formula in words and its plot.

use crate::base::text::capitalised;
use crate::checks::{self, Check};
use crate::ui::common::plots::{DotSeries, PanelPlot};
use crate::ui::common::style::{ACCENT, BAD, FAINT, GOOD, MEASURED};
use crate::ui::common::widgets::{note_label, progress_bar, wrapped_label};
use crate::ui::{ExplorerStatus, Request};
use egui::{Align, Layout, RichText, Ui};

const PLOT_HEIGHT_PT: f32 = 130.0;

/// Shows the checks that have ended, and asks for them to be run if none has begun.
pub fn show(ui: &mut Ui, status: &ExplorerStatus, requests: &mut Vec<Request>) {
    if let Some(fraction) = status.checks_progress {
        note_label(ui, "Measuring this city, to set it beside closed forms.");
        progress_bar(ui, fraction);
    } else if status.checks.is_empty() {
        requests.push(Request::RunChecks);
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
fn show_tally(ui: &mut Ui, status: &ExplorerStatus) {
    let total = status.checks.len();
    let passed = status
        .checks
        .iter()
        .filter(|check| check.status == checks::CheckStatus::Pass)
        .count();
    let so_far = if status.checks_progress.is_some() {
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
        checks::CheckStatus::Pass => ("pass", GOOD),
        checks::CheckStatus::Fail => ("fail", BAD),
        checks::CheckStatus::Skipped => ("skipped", FAINT),
    };
    let capitalised_name = capitalised(check.name);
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

/// A check's measured points and its theory's curve, if it has a plot.
fn show_plot(ui: &mut Ui, check: &Check) {
    let Some(plot) = &check.plot else { return };
    // The plot is too low to hold its labels.
    let labels = plot.axis_labels;
    note_label(ui, format!("↑ {}     → {}", labels.y, labels.x));
    let measured = DotSeries {
        points: &plot.points,
        radius_pt: if plot.is_crowded() { 1.0 } else { 3.0 },
        color: MEASURED,
    };
    let panel_plot = PanelPlot {
        height_pt: PLOT_HEIGHT_PT,
        axis_labels: None,
        theory: &plot.theory,
        dots: &[measured],
    };
    panel_plot.show(ui);
}
