//! What the panels' plots have in common.

use super::style::{ACCENT, DARK_GREY};
use egui::Ui;
use egui_plot::{GridMark, Line, Plot};

/// Keeps Tab from stopping at a plot and its axes, without greying them.
pub fn without_focus<R>(ui: &mut Ui, contents: impl FnOnce(&mut Ui) -> R) -> R {
    let scope = ui.scope(|ui| {
        let opacity = ui.opacity();
        ui.disable();
        ui.set_opacity(opacity);
        contents(ui)
    });
    scope.inner
}

/// An empty plot that cannot be dragged or zoomed, and so leaves the mouse to its panel.
pub fn static_plot(id: &str, height_pt: f32) -> Plot<'static> {
    Plot::new(id)
        .height(height_pt)
        .grid_color(DARK_GREY)
        .grid_spacing(4.0..=40.0)
        .x_axis_formatter(|mark, _| axis_text(mark))
        .y_axis_formatter(|mark, _| axis_text(mark))
        .allow_scroll(false)
        .allow_zoom(false)
        .allow_drag(false)
        .allow_axis_zoom_drag(false)
        .allow_boxed_zoom(false)
}

/// The curve of a closed form, in the accent colour.
pub fn theory_line(points: Vec<[f64; 2]>) -> Line<'static> {
    Line::new("theory", points).color(ACCENT).width(1.5_f32)
}

/// A mark's value, with as many decimals as its step has. egui_plot's own formatter rounds the
/// step's logarithm, and so gives a step of 0.5 none.
pub fn axis_text(mark: GridMark) -> String {
    // A step of 0.1 may come out a hair under that.
    let decimals = (-libm::log10(mark.step_size * 1.001).floor()).max(0.0) as usize;
    // Adding zero turns -0 into 0.
    format!("{:.decimals$}", mark.value + 0.0)
}
