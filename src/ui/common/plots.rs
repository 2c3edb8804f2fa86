//! The panels' plots: the curve of a closed form, and dots for what was measured.

use super::plot_backend::{PanelBackend, plot_units};
use super::style::{ACCENT, DARK_GREY, TEXT};
use crate::checks::{AxisLabels, padded_range};
use anyhow::Result;
use egui::{Color32, Sense, Ui, vec2};
use plotters::prelude::*;

const BACKGROUND: RGBColor = RGBColor(10, 12, 16);
const TEXT_PT: f32 = 13.0;
/// The room for the numbers beside the y axis and under the x axis.
const Y_NUMBERS_PT: f32 = 46.0;
const X_NUMBERS_PT: f32 = 20.0;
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
    pub fn show(&self, ui: &mut Ui) {
        let size = vec2(ui.available_width(), self.height_pt);
        let (area, _) = ui.allocate_exact_size(size, Sense::hover());
        if !ui.is_rect_visible(area) {
            return;
        }
        let painter = &ui.painter_at(area);
        if let Err(error) = self.draw(PanelBackend { painter, area }) {
            ui.label(format!("The plot could not be drawn: {error}"));
        }
    }

    /// Draws the background, the grid, the dots and the curve.
    fn draw(&self, backend: PanelBackend) -> Result<()> {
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

        chart.plotting_area().fill(&BACKGROUND)?;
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
        Ok(())
    }

    /// Draws the grid's lines with their numbers, and the axes' labels.
    fn draw_grid(&self, chart: &mut PanelChart) -> Result<()> {
        let font = ("sans-serif", plot_units(TEXT_PT)).into_font();
        let x_decimals = grid_decimals(chart.as_coord_spec().x_spec());
        let y_decimals = grid_decimals(chart.as_coord_spec().y_spec());
        let x_number = |value: &f64| axis_number(*value, x_decimals);
        let y_number = |value: &f64| axis_number(*value, y_decimals);
        let mut grid = chart.configure_mesh();
        grid.x_labels(MAX_GRID_LINES)
            .y_labels(MAX_GRID_LINES)
            .x_label_formatter(&x_number)
            .y_label_formatter(&y_number)
            .label_style(font.color(&plot_color(TEXT)))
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

/// How many decimals the step between an axis's grid lines has.
fn grid_decimals(axis: &Axis) -> usize {
    let step = match axis.key_points(MAX_GRID_LINES)[..] {
        [first, second, ..] => second - first,
        _ => axis.range().end - axis.range().start,
    };
    // A step of 0.1 may come out a hair under that.
    (-libm::log10(step * 1.001).floor()).max(0.0) as usize
}

fn axis_number(value: f64, decimals: usize) -> String {
    // Zero may come out a hair under that, and would be printed as "-0".
    let is_zero = value.abs() < 1e-12;
    format!("{:.decimals$}", if is_zero { 0.0 } else { value })
}

fn plot_color(color: Color32) -> RGBAColor {
    let [red, green, blue, alpha] = color.to_srgba_unmultiplied();
    RGBAColor(red, green, blue, f64::from(alpha) / 255.0)
}
