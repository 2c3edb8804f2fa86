//! Turning marks into pixels.

use super::labels::Label;
use super::marks::{ChartColor, Mark, PAPER, with_opacity};
use crate::base::job::Progress;
use crate::base::polygon::Rect;
use glam::{UVec2, Vec2};
use tiny_skia::{
    FillRule, FilterQuality, IntRect, LineJoin, Paint, Pixmap, PixmapPaint, Stroke, Transform,
};

const HALO_OPACITY: u8 = 215;

/// Draws marks in order into a new picture, at `density` pixels per point. The job yields after
/// each mark.
pub async fn rasterise(marks: &[Mark], size_pt: Vec2, density: f32, progress: &Progress) -> Pixmap {
    rasterise_with_bleed(marks, size_pt, density, 0, progress).await
}

/// Does as [`rasterise`], for a picture that others adjoin. Hairlines are drawn amiss at the very
/// edge of a canvas, which would show as a seam, so it is cut from a larger one.
pub async fn rasterise_tile(
    marks: &[Mark],
    size_pt: Vec2,
    density: f32,
    progress: &Progress,
) -> Pixmap {
    const BLEED_PX: u32 = 2;
    let canvas = rasterise_with_bleed(marks, size_pt, density, BLEED_PX, progress).await;
    IntRect::from_xywh(0, 0, canvas.width(), canvas.height())
        .and_then(|whole| whole.inset(BLEED_PX as i32, BLEED_PX as i32))
        .and_then(|inner| canvas.clone_rect(inner))
        .expect("the canvas is larger than its bleed")
}

async fn rasterise_with_bleed(
    marks: &[Mark],
    size_pt: Vec2,
    density: f32,
    bleed_px: u32,
    progress: &Progress,
) -> Pixmap {
    let size_px = (size_pt * density).round().as_uvec2().max(UVec2::ONE) + 2 * bleed_px;
    let mut canvas =
        Pixmap::new(size_px.x, size_px.y).expect("the size is within the limit for pictures");
    let to_pixels =
        Transform::from_translate(bleed_px as f32, bleed_px as f32).pre_scale(density, density);
    for (index, mark) in marks.iter().enumerate() {
        match mark {
            Mark::Image { picture, bounds } => draw_image(&mut canvas, picture, *bounds, to_pixels),
            Mark::Fill { path, color } => {
                canvas.fill_path(
                    path,
                    &solid_paint(*color),
                    FillRule::Winding,
                    to_pixels,
                    None,
                );
            }
            Mark::Stroke { path, color, width } => {
                let stroke = round_stroke(*width);
                canvas.stroke_path(path, &solid_paint(*color), &stroke, to_pixels, None);
            }
            Mark::Text(label) => draw_label(&mut canvas, label, to_pixels),
        }
        progress.yield_at(index as f32 / marks.len() as f32).await;
    }
    canvas
}

/// Stretches `picture` over `bounds`, which is in points.
fn draw_image(canvas: &mut Pixmap, picture: &Pixmap, bounds: Rect, to_pixels: Transform) {
    let picture_size = Vec2::new(picture.width() as f32, picture.height() as f32);
    let stretch = bounds.size() / picture_size;
    let transform = to_pixels
        .pre_translate(bounds.min.x, bounds.min.y)
        .pre_scale(stretch.x, stretch.y);
    let paint = PixmapPaint {
        quality: FilterQuality::Nearest,
        ..Default::default()
    };
    canvas.draw_pixmap(0, 0, picture.as_ref(), &paint, transform, None);
}

/// Draws a label's text over its halo. Its dot is a mark of its own.
fn draw_label(canvas: &mut Pixmap, label: &Label, to_pixels: Transform) {
    let style = &label.style;
    let Some(outline) = style.text_outline(&label.text) else {
        return;
    };
    let transform = to_pixels
        .pre_translate(label.centre.x, label.centre.y)
        .pre_rotate(label.angle_rad.to_degrees());
    if style.halo > 0.0 {
        let paper = solid_paint(with_opacity(PAPER, HALO_OPACITY));
        canvas.stroke_path(
            &outline,
            &paper,
            &round_stroke(2.0 * style.halo),
            transform,
            None,
        );
    }
    let ink = solid_paint(style.color);
    canvas.fill_path(&outline, &ink, FillRule::Winding, transform, None);
}

fn solid_paint([red, green, blue, opacity]: ChartColor) -> Paint<'static> {
    let mut paint = Paint::default();
    paint.set_color_rgba8(red, green, blue, opacity);
    paint
}

fn round_stroke(width: f32) -> Stroke {
    Stroke {
        width,
        line_join: LineJoin::Round,
        ..Stroke::default()
    }
}
