//! Lets plotters draw in a panel, so that the panels and the SVG files share one plotting library.

use egui::epaint::TextShape;
use egui::{Align, Align2, Color32, FontId, Painter, Pos2, Rect, Shape, Stroke, StrokeKind, Vec2};
use plotters_backend::text_anchor::{HPos, VPos};
use plotters_backend::{
    BackendColor, BackendCoord, BackendStyle, BackendTextStyle, DrawingBackend, DrawingErrorKind,
    FontTransform,
};
use std::convert::Infallible;
use std::f32::consts::FRAC_PI_2;

/// Plotters' coordinates are whole numbers, so it is given units finer than a point.
const UNITS_PER_POINT: f32 = 8.0;

type DrawResult<T = ()> = Result<T, DrawingErrorKind<Infallible>>;

/// A length in plotters' units.
pub fn plot_units(length_pt: f32) -> u32 {
    (length_pt * UNITS_PER_POINT) as u32
}

/// Paints plotters' shapes in the painter's `area`.
pub struct PanelBackend<'a> {
    pub painter: &'a Painter,
    pub area: Rect,
}

impl PanelBackend<'_> {
    fn to_screen(&self, (x, y): BackendCoord) -> Pos2 {
        self.area.min + Vec2::new(x as f32, y as f32) / UNITS_PER_POINT
    }

    fn lay_out(&self, text: &str, style: &impl BackendTextStyle) -> TextShape {
        let font = FontId::proportional(style.size() as f32 / UNITS_PER_POINT);
        let color = to_color(style.color());
        let galley = self.painter.layout_no_wrap(text.into(), font, color);
        TextShape::new(Pos2::ZERO, galley, color)
    }
}

fn to_color(color: BackendColor) -> Color32 {
    let (red, green, blue) = color.rgb;
    Color32::from_rgba_unmultiplied(red, green, blue, (color.alpha * 255.0) as u8)
}

fn to_stroke(style: &impl BackendStyle) -> Stroke {
    let width_pt = style.stroke_width() as f32 / UNITS_PER_POINT;
    Stroke::new(width_pt, to_color(style.color()))
}

/// The point of a text's box that lies at the position given for it.
fn text_anchor(style: &impl BackendTextStyle) -> Align2 {
    let horizontal = match style.anchor().h_pos {
        HPos::Left => Align::Min,
        HPos::Center => Align::Center,
        HPos::Right => Align::Max,
    };
    let vertical = match style.anchor().v_pos {
        VPos::Top => Align::Min,
        VPos::Center => Align::Center,
        VPos::Bottom => Align::Max,
    };
    Align2([horizontal, vertical])
}

impl DrawingBackend for PanelBackend<'_> {
    type ErrorType = Infallible;

    fn get_size(&self) -> (u32, u32) {
        (
            plot_units(self.area.width()),
            plot_units(self.area.height()),
        )
    }

    fn ensure_prepared(&mut self) -> DrawResult {
        Ok(())
    }

    fn present(&mut self) -> DrawResult {
        Ok(())
    }

    fn draw_pixel(&mut self, position: BackendCoord, color: BackendColor) -> DrawResult {
        let pixel =
            Rect::from_min_size(self.to_screen(position), Vec2::splat(1.0 / UNITS_PER_POINT));
        self.painter.rect_filled(pixel, 0.0, to_color(color));
        Ok(())
    }

    fn draw_line<S: BackendStyle>(
        &mut self,
        from: BackendCoord,
        to: BackendCoord,
        style: &S,
    ) -> DrawResult {
        let ends = [self.to_screen(from), self.to_screen(to)];
        self.painter.line_segment(ends, to_stroke(style));
        Ok(())
    }

    fn draw_path<S: BackendStyle, I: IntoIterator<Item = BackendCoord>>(
        &mut self,
        path: I,
        style: &S,
    ) -> DrawResult {
        let points = path
            .into_iter()
            .map(|point| self.to_screen(point))
            .collect();
        self.painter.add(Shape::line(points, to_stroke(style)));
        Ok(())
    }

    fn draw_rect<S: BackendStyle>(
        &mut self,
        top_left: BackendCoord,
        bottom_right: BackendCoord,
        style: &S,
        is_filled: bool,
    ) -> DrawResult {
        let rect = Rect::from_two_pos(self.to_screen(top_left), self.to_screen(bottom_right));
        self.painter.add(if is_filled {
            Shape::rect_filled(rect, 0.0, to_color(style.color()))
        } else {
            Shape::rect_stroke(rect, 0.0, to_stroke(style), StrokeKind::Middle)
        });
        Ok(())
    }

    fn draw_circle<S: BackendStyle>(
        &mut self,
        centre: BackendCoord,
        radius: u32,
        style: &S,
        is_filled: bool,
    ) -> DrawResult {
        let centre = self.to_screen(centre);
        let radius_pt = radius as f32 / UNITS_PER_POINT;
        self.painter.add(if is_filled {
            Shape::circle_filled(centre, radius_pt, to_color(style.color()))
        } else {
            Shape::circle_stroke(centre, radius_pt, to_stroke(style))
        });
        Ok(())
    }

    fn draw_text<S: BackendTextStyle>(
        &mut self,
        text: &str,
        style: &S,
        position: BackendCoord,
    ) -> DrawResult {
        let quarter_turns = match style.transform() {
            FontTransform::None => 0.0,
            FontTransform::Rotate90 => 1.0,
            FontTransform::Rotate180 => 2.0,
            FontTransform::Rotate270 => 3.0,
        };
        let anchor = text_anchor(style);
        let mut shape = self.lay_out(text, style);
        shape.pos = anchor
            .anchor_size(self.to_screen(position), shape.galley.size())
            .min;
        self.painter
            .add(shape.with_angle_and_anchor(quarter_turns * FRAC_PI_2, anchor));
        Ok(())
    }

    fn estimate_text_size<S: BackendTextStyle>(
        &self,
        text: &str,
        style: &S,
    ) -> DrawResult<(u32, u32)> {
        let size = self.lay_out(text, style).galley.size();
        Ok((plot_units(size.x), plot_units(size.y)))
    }
}
