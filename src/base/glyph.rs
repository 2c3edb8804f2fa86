//! Letters that the program's fonts lack, such as those of Chinese or Korean, traced from pictures of them.

use contour::ContourBuilder;
use glam::Vec2;

/// How far the baseline lies under the top of a bitmap, which is one em high.
pub const BASELINE_EM: f32 = 0.875;
/// Under a half, so that pixels which touch only at a corner make one stroke.
const INK_THRESHOLD: f32 = 0.42;

pub struct Bitmap {
    pub width: usize,
    pub height: usize,
    /// From 0 to 1, in rows from the top.
    pub coverage: Vec<f32>,
}

/// In ems, with y up from the baseline.
pub struct Glyph {
    pub advance: f32,
    /// A hole runs the other way round from its stroke.
    pub rings: Vec<Vec<Vec2>>,
}

/// From GNU Unifont, which has the whole Basic Multilingual Plane, so that no system font is needed.
#[cfg(not(target_arch = "wasm32"))]
pub fn built_in(letter: char) -> Option<Bitmap> {
    const HEIGHT: usize = 16;
    let glyph = unifont::get_glyph(letter)?;
    let width = glyph.get_width();
    let coverage = (0..width * HEIGHT)
        .map(|pixel| f32::from(glyph.get_pixel(pixel % width, pixel / width)))
        .collect();
    Some(Bitmap {
        width,
        height: HEIGHT,
        coverage,
    })
}

/// It would add a sixth to the site's size, and a browser has fonts of its own.
#[cfg(target_arch = "wasm32")]
pub fn built_in(_: char) -> Option<Bitmap> {
    None
}

impl Bitmap {
    /// Blank beyond the edges.
    fn pixel(&self, column: Option<usize>, row: Option<usize>) -> f32 {
        let inside = column
            .zip(row)
            .filter(|&(column, row)| column < self.width && row < self.height);
        inside.map_or(0.0, |(column, row)| {
            self.coverage[row * self.width + column]
        })
    }

    /// On a grid of half pixels, which begins in the middle of the blank pixel before the first.
    fn sample(&self, x: usize, y: usize) -> f32 {
        let neighbours = |half_pixels: usize| {
            [half_pixels / 2, half_pixels.div_ceil(2)].map(|pixel| pixel.checked_sub(1))
        };
        let pixels = neighbours(x)
            .into_iter()
            .flat_map(|column| neighbours(y).map(|row| self.pixel(column, row)));
        pixels.sum::<f32>() / 4.0
    }

    pub fn trace(&self) -> Glyph {
        let columns = 2 * self.width + 3;
        let rows = 2 * self.height + 3;
        let samples: Vec<f32> = (0..columns * rows)
            .map(|index| self.sample(index % columns, index / columns))
            .collect();
        let lines = ContourBuilder::new(columns, rows, true)
            .lines(&samples, &[INK_THRESHOLD])
            .unwrap_or_default();
        let in_ems = |x: f32, y: f32| {
            // The builder puts a sample in the middle of its cell.
            let pixels = (Vec2::new(x, y) - 0.5) / 2.0 - 0.5;
            Vec2::new(pixels.x, BASELINE_EM * self.height as f32 - pixels.y) / self.height as f32
        };
        let rings = lines.iter().flat_map(|line| line.geometry().iter());
        Glyph {
            advance: self.width as f32 / self.height as f32,
            rings: rings
                .map(|ring| {
                    ring.coords()
                        .map(|point| in_ems(point.x, point.y))
                        .collect()
                })
                .collect(),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_traced_letter_covers_the_middle_of_each_inked_pixel_and_of_no_other() {
        for letter in "東京回서울กאé".chars() {
            let bitmap = built_in(letter).unwrap();
            let glyph = bitmap.trace();
            for (index, coverage) in bitmap.coverage.iter().enumerate() {
                let pixel =
                    Vec2::new((index % bitmap.width) as f32, (index / bitmap.width) as f32) + 0.5;
                let point = Vec2::new(pixel.x / 16.0, BASELINE_EM - pixel.y / 16.0);
                let edges = glyph.rings.iter().flat_map(|ring| ring.windows(2));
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
