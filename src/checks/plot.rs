//! A check's measurements and theory, as data and as an SVG drawing.

use anyhow::Result;
use plotters::prelude::*;

#[derive(Clone, Debug)]
pub struct Plot {
    /// What x and y are.
    pub axes: [&'static str; 2],
    pub theory: Vec<[f64; 2]>,
    pub points: Vec<[f64; 2]>,
}

impl Plot {
    /// `provenance` says which program and recipe it came from.
    pub fn svg(&self, title: &str, provenance: &str) -> Result<String> {
        const THEORY: RGBColor = RGBColor(214, 96, 40);
        const MEASURED: RGBColor = RGBColor(36, 92, 150);
        let range = |axis: usize| {
            let values = self
                .theory
                .iter()
                .chain(&self.points)
                .map(|point| point[axis])
                .filter(|value| value.is_finite());
            let (low, high) = values.fold((f64::MAX, f64::MIN), |(low, high), value| {
                (low.min(value), high.max(value))
            });
            let margin = (high - low).max(1e-6) * 0.04;
            low - margin..high + margin
        };
        let mut svg = String::new();
        let area = SVGBackend::with_string(&mut svg, (800, 520)).into_drawing_area();
        area.fill(&WHITE)?;
        area.draw_text(
            provenance,
            &("sans-serif", 11).into_font().color(&BLACK.mix(0.6)),
            (10, 505),
        )?;
        let mut builder = ChartBuilder::on(&area);
        builder
            .caption(title, ("sans-serif", 20))
            .margin(22)
            .x_label_area_size(44)
            .y_label_area_size(62);
        let mut chart = builder.build_cartesian_2d(range(0), range(1))?;
        chart
            .configure_mesh()
            .x_desc(self.axes[0])
            .y_desc(self.axes[1])
            .max_light_lines(0)
            .label_style(("sans-serif", 15))
            .draw()?;
        let radius = if self.points.len() > 200 { 1.5 } else { 3.5 };
        let dots = self
            .points
            .iter()
            .map(|&[x, y]| Circle::new((x, y), radius, MEASURED.mix(0.7).filled()));
        chart
            .draw_series(dots)?
            .label("measured")
            .legend(|(x, y)| Circle::new((x + 9, y), 3, MEASURED.filled()));
        let line = LineSeries::new(
            self.theory.iter().map(|&[x, y]| (x, y)),
            THEORY.stroke_width(2),
        );
        chart
            .draw_series(line)?
            .label("theory")
            .legend(|(x, y)| PathElement::new([(x, y), (x + 18, y)], THEORY.stroke_width(2)));
        chart
            .configure_series_labels()
            .position(SeriesLabelPosition::UpperRight)
            .label_font(("sans-serif", 15))
            .draw()?;
        area.present()?;
        drop((chart, area));
        Ok(svg)
    }
}
