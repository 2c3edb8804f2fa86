//! The panels' plots: the curve of a closed form, and dots for what was measured.

use super::plot_backend::{PanelBackend, plot_units};
use super::style::{ACCENT, DARK_GREY, FAINT};
use crate::checks::{AxisLabels, padded_range};
use anyhow::Result;
use egui::{Color32, Pos2, Sense, Ui, vec2};
use plotters::coord::ReverseCoordTranslate;
use plotters::data::float::pretty_print_float;
use plotters::prelude::*;

const TEXT_PT: f32 = 12.0;
/// The room for the numbers beside the y axis and under the x axis.
const Y_NUMBERS_PT: f32 = 42.0;
const X_NUMBERS_PT: f32 = 18.0;
/// The further room for the axes' labels, where there are any.
const AXIS_LABEL_PT: f32 = 16.0;
/// The last number on an axis stands out past its end by up to so much.
const RIGHT_MARGIN_PT: f32 = 14.0;
const TOP_MARGIN_PT: f32 = 6.0;
const MAX_GRID_LINES: usize = 6;

/// Dots of one size and colour.
pub struct DotSeries<'a> {
    /// The `[x, y]` of each.
    pub points: &'a [[f64; 2]],
    pub radius_pt: f32,
    pub color: Color32,
}

/// A plot as wide as its panel. It cannot be dragged or zoomed, and so leaves the mouse and the
/// keyboard to the panel.
pub struct PanelPlot<'a> {
    pub height_pt: f32,
    pub axis_labels: Option<AxisLabels>,
    /// The `[x, y]` vertices of the predicted curve.
    pub theory: &'a [[f64; 2]],
    pub dots: &'a [DotSeries<'a>],
}

impl PanelPlot<'_> {
    /// Shows the plot, and the coordinates of the point under the cursor.
    pub fn show(&self, ui: &mut Ui) {
        let size = vec2(ui.available_width(), self.height_pt);
        let (area, response) = ui.allocate_exact_size(size, Sense::hover());
        if !ui.is_rect_visible(area) {
            return;
        }
        let painter = &ui.painter_at(area);
        match self.draw(PanelBackend { painter, area }, response.hover_pos()) {
            Ok(Some((x, y))) => _ = response.on_hover_text_at_pointer(format!("{x:.3}, {y:.3}")),
            Ok(None) => {}
            Err(error) => _ = ui.label(format!("The plot could not be drawn: {error}")),
        }
    }

    /// Draws the grid, the dots and the curve. Returns the plot's x and y at `cursor`, if that is
    /// inside the axes.
    fn draw(&self, backend: PanelBackend, cursor: Option<Pos2>) -> Result<Option<(f64, f64)>> {
        let cursor = cursor.map(|position| backend.to_plot_units(position));
        let dot_points = self.dots.iter().flat_map(|series| series.points);
        let all_points = dot_points.chain(self.theory);
        let x_range = padded_range(all_points.clone().map(|&[x, _]| x));
        let y_range = padded_range(all_points.map(|&[_, y]| y));
        let label_pt = self.axis_labels.map_or(0.0, |_| AXIS_LABEL_PT);
        let area = backend.into_drawing_area();
        let mut chart = ChartBuilder::on(&area)
            .margin_top(plot_units(TOP_MARGIN_PT))
            .margin_right(plot_units(RIGHT_MARGIN_PT))
            .x_label_area_size(plot_units(X_NUMBERS_PT + label_pt))
            .y_label_area_size(plot_units(Y_NUMBERS_PT + label_pt))
            .build_cartesian_2d(x_range, y_range)?;

        self.draw_grid(&mut chart)?;
        for series in self.dots {
            let radius = plot_units(series.radius_pt);
            let fill = plot_color(series.color).filled();
            chart.draw_series(
                series
                    .points
                    .iter()
                    .map(|&[x, y]| Circle::new((x, y), radius, fill)),
            )?;
        }
        let stroke = plot_color(ACCENT).stroke_width(plot_units(1.5));
        chart.draw_series(LineSeries::new(
            self.theory.iter().map(|&[x, y]| (x, y)),
            stroke,
        ))?;
        Ok(cursor.and_then(|cursor| chart.as_coord_spec().reverse_translate(cursor)))
    }

    /// Draws the grid's lines with their numbers, and the axes' labels.
    fn draw_grid(&self, chart: &mut PanelChart) -> Result<()> {
        let font = ("sans-serif", plot_units(TEXT_PT)).into_font();
        let mut grid = chart.configure_mesh();
        grid.x_labels(MAX_GRID_LINES)
            .y_labels(MAX_GRID_LINES)
            .x_label_formatter(&axis_number)
            .y_label_formatter(&axis_number)
            .label_style(font.color(&plot_color(FAINT)))
            .max_light_lines(0)
            .bold_line_style(plot_color(DARK_GREY).stroke_width(plot_units(1.0)))
            .axis_style(TRANSPARENT)
            // The ticks are not seen, but they set how far the numbers stand from the axes.
            .set_all_tick_mark_size(plot_units(2.0));
        if let Some(labels) = self.axis_labels {
            grid.x_desc(labels.x).y_desc(labels.y);
        }
        Ok(grid.draw()?)
    }
}

type Axis = plotters::coord::types::RangedCoordf64;
type PanelChart<'a, 'painter> = ChartContext<'a, PanelBackend<'painter>, Cartesian2d<Axis, Axis>>;

/// A grid line's value, with no more decimals than it needs.
fn axis_number(value: &f64) -> String {
    // Zero may come out a hair under that, and would be printed as "-0".
    let is_zero = value.abs() < 1e-12;
    pretty_print_float(if is_zero { 0.0 } else { *value }, false)
}

fn plot_color(color: Color32) -> RGBAColor {
    let [red, green, blue, alpha] = color.to_srgba_unmultiplied();
    RGBAColor(red, green, blue, f64::from(alpha) / 255.0)
}
