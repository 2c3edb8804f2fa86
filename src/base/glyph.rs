//! Outlines for letters that the program's fonts lack, such as those of Chinese or Korean. They are
//! traced from bitmaps.

use contour::ContourBuilder;
use glam::Vec2;

/// How far the baseline lies under the top of a bitmap, which is one em high.
pub const BASELINE_EM: f32 = 0.875;
/// The coverage at which the outline is drawn. It is under a half, so that pixels which touch only
/// at a corner make one stroke.
const INK_THRESHOLD: f32 = 0.42;

/// A picture of one letter, one em high.
pub struct GlyphBitmap {
    pub width: usize,
    pub height: usize,
    /// How much of each pixel is inked, from 0 to 1, in rows from the top.
    pub coverage: Vec<f32>,
}

/// The outline of one letter, in ems, with y up from the baseline.
pub struct Glyph {
    /// How far the pen moves on after this letter.
    pub advance_em: f32,
    /// Closed outlines. A hole winds the opposite way to the stroke around it.
    pub contours: Vec<Vec<Vec2>>,
}

/// A letter's bitmap from GNU Unifont. That has the whole Basic Multilingual Plane, so no system
/// font is needed.
#[cfg(not(target_arch = "wasm32"))]
pub fn built_in_bitmap(letter: char) -> Option<GlyphBitmap> {
    const HEIGHT: usize = 16;
    let glyph = unifont::get_glyph(letter)?;
    let width = glyph.get_width();
    let coverage = (0..width * HEIGHT)
        .map(|pixel| f32::from(glyph.get_pixel(pixel % width, pixel / width)))
        .collect();
    Some(GlyphBitmap {
        width,
        height: HEIGHT,
        coverage,
    })
}

/// The site has no built-in bitmaps: they would add a sixth to its size, and a browser has fonts of
/// its own.
#[cfg(target_arch = "wasm32")]
pub fn built_in_bitmap(_: char) -> Option<GlyphBitmap> {
    None
}

impl GlyphBitmap {
    /// The coverage of a pixel, counted from a blank border one pixel wide around the bitmap.
    fn bordered_coverage(&self, column: usize, row: usize) -> f32 {
        let is_inside = (1..=self.width).contains(&column) && (1..=self.height).contains(&row);
        if is_inside {
            self.coverage[(row - 1) * self.width + (column - 1)]
        } else {
            0.0
        }
    }

    /// Samples the coverage bilinearly on a grid of half pixels. The grid begins in the middle of
    /// the blank border's first pixel.
    fn sample_half_pixels(&self, x: usize, y: usize) -> f32 {
        let pixels_beside = |half_pixels: usize| [half_pixels / 2, half_pixels.div_ceil(2)];
        let coverages = pixels_beside(x)
            .into_iter()
            .flat_map(|column| pixels_beside(y).map(|row| self.bordered_coverage(column, row)));
        coverages.sum::<f32>() / 4.0
    }

    /// Converts a point of a contour over the grid of half pixels to the glyph's coordinates.
    fn contour_point_to_ems(&self, x: f32, y: f32) -> Vec2 {
        // The contour builder puts a sample in the middle of its cell.
        let half_pixels = Vec2::new(x, y) - 0.5;
        let pixels = half_pixels / 2.0 - 0.5;
        let pixels_per_em = self.height as f32;
        Vec2::new(pixels.x, BASELINE_EM * pixels_per_em - pixels.y) / pixels_per_em
    }

    /// Traces the outline of the ink, by marching squares.
    pub fn trace(&self) -> Glyph {
        // The samples run from the middle of the border on one side to its middle on the other.
        let columns = 2 * self.width + 3;
        let rows = 2 * self.height + 3;
        let samples: Vec<f32> = (0..columns * rows)
            .map(|index| self.sample_half_pixels(index % columns, index / columns))
            .collect();
        let is_smoothed = true;
        let isolines = ContourBuilder::new(columns, rows, is_smoothed)
            .lines(&samples, &[INK_THRESHOLD])
            .unwrap_or_default();
        let mut contours = Vec::new();
        for ring in isolines.iter().flat_map(|line| line.geometry().iter()) {
            let points = ring
                .coords()
                .map(|point| self.contour_point_to_ems(point.x, point.y));
            contours.push(points.collect());
        }
        Glyph {
            advance_em: self.width as f32 / self.height as f32,
            contours,
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_traced_letter_covers_the_middle_of_each_inked_pixel_and_of_no_other() {
        for letter in "東京回서울กאé".chars() {
            let bitmap = built_in_bitmap(letter).unwrap();
            let glyph = bitmap.trace();
            for (index, coverage) in bitmap.coverage.iter().enumerate() {
                let pixel =
                    Vec2::new((index % bitmap.width) as f32, (index / bitmap.width) as f32) + 0.5;
                let point = Vec2::new(pixel.x / 16.0, BASELINE_EM - pixel.y / 16.0);
                let edges = glyph.contours.iter().flat_map(|ring| ring.windows(2));
                let turns: f32 = edges
                    .map(|edge| (edge[0] - point).angle_to(edge[1] - point))
                    .sum();
                assert_eq!(
                    (turns / std::f32::consts::TAU).round().abs(),
                    *coverage,
                    "{letter} at {pixel}"
                );
            }
        }
    }
}
