//! The chart's type: how wide a text is, and the outlines of its letters.

use super::marks::Color;
use crate::base::glyph::{self, Bitmap};
use ab_glyph::{Font, FontRef, OutlineCurve, Point};
use std::sync::LazyLock;
use tiny_skia::{Path, PathBuilder};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Face {
    Roman,
    Italic,
}

/// Lengths are in points.
#[derive(Clone, Copy, Debug)]
pub struct Style {
    pub face: Face,
    /// Of an em.
    pub size: f32,
    /// Added between letters.
    pub tracking: f32,
    /// The width of the paper-coloured margin around each letter.
    pub halo: f32,
    pub color: Color,
}

impl Face {
    pub fn font_file(self) -> &'static [u8] {
        match self {
            Self::Roman => dejavu::serif_condensed::regular(),
            Self::Italic => dejavu::serif_condensed::italic(),
        }
    }

    fn font(self) -> &'static FontRef<'static> {
        static FONTS: LazyLock<[FontRef; 2]> = LazyLock::new(|| {
            [Face::Roman, Face::Italic].map(|face| {
                FontRef::try_from_slice(face.font_file()).expect("the font is compiled in")
            })
        });
        &FONTS[self as usize]
    }
}

impl Style {
    /// How far the baseline lies under the middle of the text, in ems.
    pub const BASELINE: f32 = 0.34;

    pub const fn new(face: Face, size: f32, tracking: f32, color: Color) -> Self {
        Self {
            face,
            size,
            tracking,
            halo: 2.2,
            color,
        }
    }

    pub const fn bare(self) -> Self {
        Self { halo: 0.0, ..self }
    }

    fn points_per_unit(&self) -> f32 {
        self.size / self.face.font().units_per_em().unwrap_or(2048.0)
    }

    /// A picture of a letter that the font lacks.
    fn spare(&self, letter: char) -> Option<Bitmap> {
        self.lacks(letter)
            .then(|| glyph::built_in(letter))
            .flatten()
    }

    fn lacks(&self, letter: char) -> bool {
        self.face.font().glyph_id(letter).0 == 0
    }

    fn advance(&self, letter: char) -> f32 {
        let font = self.face.font();
        let width = match self.lacks(letter) {
            // Most such letters are an em wide.
            true => {
                self.size
                    * self
                        .spare(letter)
                        .map_or(1.0, |bitmap| bitmap.width as f32 / bitmap.height as f32)
            }
            false => font.h_advance_unscaled(font.glyph_id(letter)) * self.points_per_unit(),
        };
        width + self.tracking
    }

    pub fn width(&self, text: &str) -> f32 {
        text.chars().map(|letter| self.advance(letter)).sum::<f32>() - self.tracking
    }

    /// Centred on the origin; None for a blank text.
    pub fn outline(&self, text: &str) -> Option<Path> {
        let mut path = PathBuilder::new();
        let mut left = -self.width(text) / 2.0;
        for letter in text.chars() {
            match self.spare(letter) {
                Some(bitmap) => self.add_traced(&mut path, &bitmap, left),
                None => self.add_from_font(&mut path, letter, left),
            }
            left += self.advance(letter);
        }
        path.finish()
    }

    fn add_traced(&self, path: &mut PathBuilder, bitmap: &Bitmap, left: f32) {
        for ring in bitmap.trace().rings {
            for (index, point) in ring.into_iter().enumerate() {
                let add = if index == 0 {
                    PathBuilder::move_to
                } else {
                    PathBuilder::line_to
                };
                add(
                    path,
                    left + point.x * self.size,
                    (Self::BASELINE - point.y) * self.size,
                );
            }
        }
    }

    fn add_from_font(&self, path: &mut PathBuilder, letter: char, left: f32) {
        let font = self.face.font();
        let at = |point: Point| {
            (
                left + point.x * self.points_per_unit(),
                Self::BASELINE * self.size - point.y * self.points_per_unit(),
            )
        };
        let mut pen = None;
        for curve in font
            .outline(font.glyph_id(letter))
            .into_iter()
            .flat_map(|outline| outline.curves)
        {
            let points = match curve {
                OutlineCurve::Line(a, b) => [a, a, b, b],
                OutlineCurve::Quad(a, b, c) => [a, toward(a, b), toward(c, b), c],
                OutlineCurve::Cubic(a, b, c, d) => [a, b, c, d],
            };
            let [a, b, c, d] = points.map(at);
            if pen.replace(d) != Some(a) {
                path.move_to(a.0, a.1);
            }
            path.cubic_to(b.0, b.1, c.0, c.1, d.0, d.1);
        }
    }
}

/// A cubic's control point, from a quadratic's end and its own.
fn toward(end: Point, control: Point) -> Point {
    Point {
        x: (end.x + 2.0 * control.x) / 3.0,
        y: (end.y + 2.0 * control.y) / 3.0,
    }
}
