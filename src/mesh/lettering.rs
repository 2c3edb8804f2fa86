//! Capitals and digits as strokes, so that a sign is plain geometry and stays sharp from any distance.

use super::builder::Mesh;
use super::paint::Paint;
use glam::{Vec2, Vec3};

/// In the glyphs' own units.
const HEIGHT: f32 = 6.0;
const STROKE: f32 = 0.95;
const SPACING: f32 = 1.9;

/// Polylines between spaces; each point is two digits, x and y. What has no glyph is a gap.
#[rustfmt::skip]
fn strokes(letter: char) -> &'static str {
    match letter.to_ascii_uppercase() {
        'A' => "002640 1232",               'B' => "00063645443303 3342413000",
        'C' => "4536160501103041",          'D' => "00063645413000",
        'E' => "46060040 0333",             'F' => "460600 0333",
        'G' => "45361605011030414323",      'H' => "0006 4046 0343",
        'I' => "0006",                      'J' => "3631201001",
        'K' => "0006 4602 2440",            'L' => "060040",
        'M' => "0006316660",                'N' => "00064046",
        'O' => "100105163645413010",        'P' => "00063645433202",
        'Q' => "100105163645413010 2240",   'R' => "00063645443303 2340",
        'S' => "453616050413334241301001",  'T' => "0646 2620",
        'U' => "060110304146",              'V' => "062046",
        'W' => "0610355066",                'X' => "0046 0640",
        'Y' => "062346 2320",               'Z' => "06460040",
        '0' => "100105162635312010",        '1' => "051610",
        '2' => "0516364544010040",          '3' => "0516364544334241301001 2333",
        '4' => "30360242",                  '5' => "460604344341301001",
        '6' => "3616050110304143341403",    '7' => "064610",
        '8' => "13040516364544331302011030414233",
        '9' => "1030414536160503123243",    '\'' => "0605",
        _ => "",
    }
}

fn points(stroke: &str) -> impl Iterator<Item = Vec2> + Clone + '_ {
    stroke
        .as_bytes()
        .chunks_exact(2)
        .map(|digits| Vec2::new((digits[0] - b'0').into(), (digits[1] - b'0').into()))
}

fn advance(letter: char) -> f32 {
    strokes(letter)
        .split(' ')
        .flat_map(points)
        .map(|point| point.x)
        .reduce(f32::max)
        .unwrap_or(1.2)
        + SPACING
}

/// How many times as wide as high a text is.
pub fn aspect(text: &str) -> f32 {
    (text.chars().map(advance).sum::<f32>() - SPACING + STROKE) / (HEIGHT + STROKE)
}

impl Mesh {
    /// Writes along x on a surface that faces -y, as large as fits in `room` around `centre`.
    pub fn write(&mut self, text: &str, centre: impl Into<Vec3>, room: [f32; 2], paint: Paint) {
        let centre = centre.into();
        let aspect = aspect(text);
        // Letters are narrowed a little before they are made smaller.
        let height_m = room[1].min(room[0] / (0.75 * aspect));
        let width_m = room[0].min(height_m * aspect);
        let unit = Vec2::new(width_m / aspect, height_m) / (HEIGHT + STROKE);
        let mut origin = Vec2::new(STROKE - width_m / unit.x, -HEIGHT) / 2.0;
        for letter in text.chars() {
            for (a, b) in strokes(letter)
                .split(' ')
                .flat_map(|stroke| points(stroke).zip(points(stroke).skip(1)))
            {
                let half = (b - a).normalize() * STROKE / 2.0;
                // A slanting stroke's cap would stick out of the corner that it cuts.
                let cap = half
                    * if half.x == 0.0 || half.y == 0.0 {
                        0.75
                    } else {
                        0.4
                    };
                let corners = [
                    a - cap - half.perp(),
                    b + cap - half.perp(),
                    b + cap + half.perp(),
                    a - cap + half.perp(),
                ];
                self.face(
                    &corners
                        .map(|corner| (origin + corner) * unit)
                        .map(|at| centre + Vec3::new(at.x, 0.0, at.y)),
                    paint,
                );
            }
            origin.x += advance(letter);
        }
    }
}
