//! A check's measurements and theory, as data and as an SVG drawing.

use anyhow::Result;
use plotters::coord::Shift;
use plotters::coord::types::RangedCoordf64;
use plotters::prelude::*;
use std::ops::Range;

const SIZE_PX: (u32, u32) = (800, 520);
const THEORY_COLOR: RGBColor = RGBColor(214, 96, 40);
const MEASURED_COLOR: RGBColor = RGBColor(36, 92, 150);
const TITLE_FONT: (&str, i32) = ("sans-serif", 20);
const LABEL_FONT: (&str, i32) = ("sans-serif", 15);
const PROVENANCE_FONT: (&str, i32) = ("sans-serif", 11);
/// In the bottom left corner.
const PROVENANCE_POSITION_PX: (i32, i32) = (10, 505);
/// The width of a series' symbol in the legend.
const LEGEND_SYMBOL_PX: i32 = 18;
/// With more points than this, the dots are drawn smaller.
const MAX_LARGE_DOTS: usize = 200;

type SvgChart<'a, 'svg> =
    ChartContext<'a, SVGBackend<'svg>, Cartesian2d<RangedCoordf64, RangedCoordf64>>;

/// What each axis measures, with its unit.
#[derive(Clone, Copy, Debug)]
pub struct AxisLabels {
    pub x: &'static str,
    pub y: &'static str,
}

/// A scatter plot of measurements, with the curve that theory predicts.
#[derive(Clone, Debug)]
pub struct Plot {
    pub axis_labels: AxisLabels,
    /// The `[x, y]` vertices of the predicted curve.
    pub theory: Vec<[f64; 2]>,
    /// The `[x, y]` of each measurement.
    pub points: Vec<[f64; 2]>,
}

impl Plot {
    /// Whether there are so many measurements that their dots should be small.
    pub fn is_crowded(&self) -> bool {
        self.points.len() > MAX_LARGE_DOTS
    }

    /// Draws the plot as an SVG document. `provenance` is a footnote that says which program and
    /// recipe it came from.
    pub fn to_svg(&self, title: &str, provenance: &str) -> Result<String> {
        let mut svg = String::new();
        let area = SVGBackend::with_string(&mut svg, SIZE_PX).into_drawing_area();
        area.fill(&WHITE)?;
        let footnote_style = PROVENANCE_FONT.into_font().color(&BLACK.mix(0.6));
        area.draw_text(provenance, &footnote_style, PROVENANCE_POSITION_PX)?;
        self.draw_chart(&area, title)?;
        area.present()?;
        // The drawing area borrows the string until it is dropped.
        drop(area);
        Ok(svg)
    }

    /// Draws the title, the axes, both series and the legend.
    fn draw_chart(&self, area: &DrawingArea<SVGBackend, Shift>, title: &str) -> Result<()> {
        let all_points = || self.theory.iter().chain(&self.points);
        let x_range = padded_range(all_points().map(|&[x, _]| x));
        let y_range = padded_range(all_points().map(|&[_, y]| y));
        let mut chart = ChartBuilder::on(area)
            .caption(title, TITLE_FONT)
            .margin(22)
            .x_label_area_size(44)
            .y_label_area_size(62)
            .build_cartesian_2d(x_range, y_range)?;

        chart
            .configure_mesh()
            .x_desc(self.axis_labels.x)
            .y_desc(self.axis_labels.y)
            .max_light_lines(0)
            .label_style(LABEL_FONT)
            .draw()?;
        self.draw_measurements(&mut chart)?;
        self.draw_theory(&mut chart)?;
        chart
            .configure_series_labels()
            .position(SeriesLabelPosition::UpperRight)
            .label_font(LABEL_FONT)
            .draw()?;
        Ok(())
    }

    /// Draws a dot for each measurement, and adds the series to the legend.
    fn draw_measurements(&self, chart: &mut SvgChart) -> Result<()> {
        let radius_px = if self.is_crowded() { 1.5 } else { 3.5 };
        let dots = self
            .points
            .iter()
            .map(|&[x, y]| Circle::new((x, y), radius_px, MEASURED_COLOR.mix(0.7).filled()));
        let symbol =
            |(x, y)| Circle::new((x + LEGEND_SYMBOL_PX / 2, y), 3, MEASURED_COLOR.filled());
        chart.draw_series(dots)?.label("measured").legend(symbol);
        Ok(())
    }

    /// Draws the predicted curve, and adds it to the legend.
    fn draw_theory(&self, chart: &mut SvgChart) -> Result<()> {
        let stroke = THEORY_COLOR.stroke_width(2);
        let line = LineSeries::new(self.theory.iter().map(|&[x, y]| (x, y)), stroke);
        let symbol = move |(x, y)| PathElement::new([(x, y), (x + LEGEND_SYMBOL_PX, y)], stroke);
        chart.draw_series(line)?.label("theory").legend(symbol);
        Ok(())
    }
}

/// Returns the range of an axis that holds all the finite values, with a margin at each end.
pub fn padded_range(values: impl Iterator<Item = f64>) -> Range<f64> {
    const MARGIN_SHARE: f64 = 0.04;
    /// Keeps the range from being empty when all the values are equal.
    const MIN_SPAN: f64 = 1e-6;
    let mut min = f64::MAX;
    let mut max = f64::MIN;
    for value in values.filter(|value| value.is_finite()) {
        min = min.min(value);
        max = max.max(value);
    }
    let margin = (max - min).max(MIN_SPAN) * MARGIN_SHARE;
    min - margin..max + margin
}
