//! The chart's fonts: how wide a text is, and the outlines of its glyphs.

use super::marks::ChartColor;
use crate::base::glyph::{self, GlyphBitmap};
use ab_glyph::{Font, FontRef, OutlineCurve, Point};
use glam::Vec2;
use std::sync::LazyLock;
use tiny_skia::{Path, PathBuilder};

const DEFAULT_HALO_PT: f32 = 2.2;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum ChartFont {
    Roman,
    Italic,
}

/// How a label is set. Lengths are in points.
#[derive(Clone, Copy, Debug)]
pub struct LabelStyle {
    pub font: ChartFont,
    /// The length of an em.
    pub size: f32,
    /// The space that is added between letters.
    pub tracking: f32,
    /// The width of the paper-coloured margin around each letter.
    pub halo: f32,
    pub color: ChartColor,
}

impl ChartFont {
    pub fn file_bytes(self) -> &'static [u8] {
        match self {
            Self::Roman => dejavu::serif_condensed::regular(),
            Self::Italic => dejavu::serif_condensed::italic(),
        }
    }

    /// The font's file, which is parsed on first use.
    fn parsed(self) -> &'static FontRef<'static> {
        static FONTS: LazyLock<[FontRef; 2]> = LazyLock::new(|| {
            [ChartFont::Roman, ChartFont::Italic].map(|font| {
                FontRef::try_from_slice(font.file_bytes()).expect("the font is compiled in")
            })
        });
        &FONTS[self as usize]
    }

    fn has_glyph(self, letter: char) -> bool {
        const MISSING_GLYPH_ID: u16 = 0;
        self.parsed().glyph_id(letter).0 != MISSING_GLYPH_ID
    }

    /// The built-in picture of a letter, if this font lacks the letter and there is one.
    fn fallback_bitmap(self, letter: char) -> Option<GlyphBitmap> {
        if self.has_glyph(letter) {
            return None;
        }
        glyph::built_in_bitmap(letter)
    }
}

impl LabelStyle {
    /// How far the baseline lies under the middle of the text.
    pub const BASELINE_EM: f32 = 0.34;

    /// A style with a halo and no tracking.
    pub const fn new(font: ChartFont, size: f32, color: ChartColor) -> Self {
        Self {
            font,
            size,
            tracking: 0.0,
            halo: DEFAULT_HALO_PT,
            color,
        }
    }

    pub const fn with_tracking(self, tracking: f32) -> Self {
        Self { tracking, ..self }
    }

    pub const fn without_halo(self) -> Self {
        Self { halo: 0.0, ..self }
    }

    fn points_per_font_unit(&self) -> f32 {
        self.size / self.font.parsed().units_per_em().unwrap_or(2048.0)
    }

    /// The distance in points from the start of a letter to the start of the next.
    fn advance(&self, letter: char) -> f32 {
        let width = if self.font.has_glyph(letter) {
            let font = self.font.parsed();
            font.h_advance_unscaled(font.glyph_id(letter)) * self.points_per_font_unit()
        } else {
            // Most of the letters that the font lacks are an em wide.
            let bitmap = self.font.fallback_bitmap(letter);
            let width_em = bitmap.map_or(1.0, |bitmap| bitmap.width as f32 / bitmap.height as f32);
            self.size * width_em
        };
        width + self.tracking
    }

    /// In points.
    pub fn text_width(&self, text: &str) -> f32 {
        text.chars().map(|letter| self.advance(letter)).sum::<f32>() - self.tracking
    }

    /// The outlines of a text's letters, centred on the origin. None for a blank text.
    pub fn text_outline(&self, text: &str) -> Option<Path> {
        let mut path = PathBuilder::new();
        let mut left = -self.text_width(text) / 2.0;
        for letter in text.chars() {
            match self.font.fallback_bitmap(letter) {
                Some(bitmap) => self.add_traced_bitmap(&mut path, &bitmap, left),
                None => self.add_font_glyph(&mut path, letter, left),
            }
            left += self.advance(letter);
        }
        path.finish()
    }

    /// Adds the outline of a letter's picture to `path`, starting at x = `left`.
    fn add_traced_bitmap(&self, path: &mut PathBuilder, bitmap: &GlyphBitmap, left: f32) {
        for ring in bitmap.trace().contours {
            for (index, point_em) in ring.into_iter().enumerate() {
                let x = left + point_em.x * self.size;
                let y = (Self::BASELINE_EM - point_em.y) * self.size;
                if index == 0 {
                    path.move_to(x, y);
                } else {
                    path.line_to(x, y);
                }
            }
        }
    }

    /// Adds the font's outline of a letter to `path`, starting at x = `left`.
    fn add_font_glyph(&self, path: &mut PathBuilder, letter: char, left: f32) {
        let font = self.font.parsed();
        let Some(outline) = font.outline(font.glyph_id(letter)) else {
            return;
        };
        let to_points = |point: Point| {
            Vec2::new(
                left + point.x * self.points_per_font_unit(),
                Self::BASELINE_EM * self.size - point.y * self.points_per_font_unit(),
            )
        };
        let mut pen = None;
        for curve in outline.curves {
            let [start, first, second, end] = cubic_control_points(curve).map(to_points);
            let starts_new_contour = pen != Some(start);
            if starts_new_contour {
                path.move_to(start.x, start.y);
            }
            path.cubic_to(first.x, first.y, second.x, second.y, end.x, end.y);
            pen = Some(end);
        }
    }
}

/// The four control points of the cubic Bézier curve that has the same shape as `curve`.
fn cubic_control_points(curve: OutlineCurve) -> [Point; 4] {
    let two_thirds_towards = |from: Point, to: Point| Point {
        x: (from.x + 2.0 * to.x) / 3.0,
        y: (from.y + 2.0 * to.y) / 3.0,
    };
    match curve {
        OutlineCurve::Line(start, end) => [start, start, end, end],
        OutlineCurve::Quad(start, control, end) => [
            start,
            two_thirds_towards(start, control),
            two_thirds_towards(end, control),
            end,
        ],
        OutlineCurve::Cubic(start, first, second, end) => [start, first, second, end],
    }
}
