//! What a chart is drawn with, and how that becomes pixels.

use super::labels::Label;
use crate::base::job::Progress;
use glam::Vec2;
use tiny_skia::{
    FillRule, FilterQuality, LineJoin, Paint, Path, PathBuilder, Pixmap, PixmapPaint, Stroke,
    Transform,
};

/// sRGB and opacity.
pub type Color = [u8; 4];
pub const PAPER: Color = [248, 243, 228, 255];
pub const INK: Color = [58, 44, 36, 255];
pub const WATER_INK: Color = [44, 92, 122, 255];
/// A road that is closed.
pub const CLOSED: Color = [196, 40, 36, 255];
pub const CONTOUR_INK: Color = [146, 98, 52, 255];

pub enum Mark {
    /// Stretched between two corners.
    Image(Pixmap, [Vec2; 2]),
    Fill(Path, Color),
    /// With its width.
    Line(Path, Color, f32),
    Text(Label),
}

fn path<L: IntoIterator<Item = Vec2>>(
    lines: impl IntoIterator<Item = L>,
    is_closed: bool,
) -> Option<Path> {
    let mut path = PathBuilder::new();
    for line in lines {
        let mut points = line.into_iter();
        let Some(first) = points.next() else { continue };
        path.move_to(first.x, first.y);
        points.for_each(|point| path.line_to(point.x, point.y));
        if is_closed {
            path.close();
        }
    }
    path.finish()
}

/// Each is None if there is nothing to draw.
impl Mark {
    pub fn fill<L: IntoIterator<Item = Vec2>>(
        rings: impl IntoIterator<Item = L>,
        color: Color,
    ) -> Option<Self> {
        Some(Self::Fill(path(rings, true)?, color))
    }

    pub fn outline<L: IntoIterator<Item = Vec2>>(
        rings: impl IntoIterator<Item = L>,
        color: Color,
        width: f32,
    ) -> Option<Self> {
        Some(Self::Line(path(rings, true)?, color, width))
    }

    pub fn lines<L: IntoIterator<Item = Vec2>>(
        lines: impl IntoIterator<Item = L>,
        color: Color,
        width: f32,
    ) -> Option<Self> {
        Some(Self::Line(path(lines, false)?, color, width))
    }

    pub fn discs(discs: impl IntoIterator<Item = (Vec2, f32)>, color: Color) -> Option<Self> {
        let mut path = PathBuilder::new();
        discs
            .into_iter()
            .for_each(|(centre, radius)| path.push_circle(centre.x, centre.y, radius));
        Some(Self::Fill(path.finish()?, color))
    }
}

pub fn faded([red, green, blue, _]: Color, opacity: u8) -> Color {
    [red, green, blue, opacity]
}

/// One slice of the job for each mark.
pub async fn paint(marks: &[Mark], size: Vec2, density: f32, progress: &Progress) -> Pixmap {
    let pixels = (size * density).round().as_uvec2().max(glam::UVec2::ONE);
    let mut picture =
        Pixmap::new(pixels.x, pixels.y).expect("the size is within the limit for pictures");
    let zoom = Transform::from_scale(density, density);
    let brush = |[red, green, blue, opacity]: Color| {
        let mut brush = Paint::default();
        brush.set_color_rgba8(red, green, blue, opacity);
        brush
    };
    let pen = |width: f32| Stroke {
        width,
        line_join: LineJoin::Round,
        ..Stroke::default()
    };
    for (index, mark) in marks.iter().enumerate() {
        match mark {
            Mark::Image(image, [from, to]) => {
                let stretch = (to - from) / Vec2::new(image.width() as f32, image.height() as f32);
                let place = zoom
                    .pre_translate(from.x, from.y)
                    .pre_scale(stretch.x, stretch.y);
                picture.draw_pixmap(
                    0,
                    0,
                    image.as_ref(),
                    &PixmapPaint {
                        quality: FilterQuality::Nearest,
                        ..Default::default()
                    },
                    place,
                    None,
                );
            }
            Mark::Fill(path, color) => {
                picture.fill_path(path, &brush(*color), FillRule::Winding, zoom, None)
            }
            Mark::Line(path, color, width) => {
                picture.stroke_path(path, &brush(*color), &pen(*width), zoom, None)
            }
            Mark::Text(label) => {
                let Some(letters) = label.style.outline(&label.text) else {
                    continue;
                };
                let place = zoom
                    .pre_translate(label.centre.x, label.centre.y)
                    .pre_rotate(label.angle.to_degrees());
                if label.style.halo > 0.0 {
                    picture.stroke_path(
                        &letters,
                        &brush(faded(PAPER, 215)),
                        &pen(2.0 * label.style.halo),
                        place,
                        None,
                    );
                }
                picture.fill_path(
                    &letters,
                    &brush(label.style.color),
                    FillRule::Winding,
                    place,
                    None,
                );
            }
        }
        progress.reach(index as f32 / marks.len() as f32).await;
    }
    picture
}
