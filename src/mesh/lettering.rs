//! Capitals and digits as strokes, so that a sign is plain geometry and stays sharp from any
//! distance.

use super::builder::Mesh;
use super::paint::Paint;
use glam::{Vec2, Vec3};

// These are in the units of the grid that the glyphs are drawn on.
const GLYPH_HEIGHT: f32 = 6.0;
const STROKE_WIDTH: f32 = 0.95;
const LETTER_SPACING: f32 = 1.9;
/// The width of a character that has no glyph, such as a space.
const GAP_WIDTH: f32 = 1.2;
/// Letters are narrowed to this share of their width before they are made smaller.
const MIN_NARROWING: f32 = 0.75;

/// Returns a letter's glyph as polylines separated by spaces. Each point is two digits, x and y, so
/// `"060040"` is an L: (0, 6), (0, 0), (4, 0). A character with no glyph gives none.
#[rustfmt::skip]
fn glyph_polylines(letter: char) -> &'static str {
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

/// Decodes one polyline of a glyph, two digits to a point.
fn polyline_points(polyline: &str) -> impl Iterator<Item = Vec2> + Clone + '_ {
    let value = |digit: u8| f32::from(digit - b'0');
    polyline
        .as_bytes()
        .chunks_exact(2)
        .map(move |digits| Vec2::new(value(digits[0]), value(digits[1])))
}

/// Returns the two ends of each straight stroke of a letter.
fn glyph_strokes(letter: char) -> impl Iterator<Item = (Vec2, Vec2)> {
    glyph_polylines(letter)
        .split(' ')
        .flat_map(|polyline| polyline_points(polyline).zip(polyline_points(polyline).skip(1)))
}

/// Returns the distance from the start of a letter to the start of the next, in glyph units.
fn advance_width(letter: char) -> f32 {
    let points = glyph_polylines(letter).split(' ').flat_map(polyline_points);
    let width = points.map(|point| point.x).reduce(f32::max);
    width.unwrap_or(GAP_WIDTH) + LETTER_SPACING
}

/// Returns the width of a line of text divided by its height.
pub fn text_aspect_ratio(text: &str) -> f32 {
    let advances: f32 = text.chars().map(advance_width).sum();
    (advances - LETTER_SPACING + STROKE_WIDTH) / (GLYPH_HEIGHT + STROKE_WIDTH)
}

/// Returns the rectangle that a stroke covers, which runs a little past both its ends.
fn stroke_corners(from: Vec2, to: Vec2) -> [Vec2; 4] {
    let half_step = (to - from).normalize() * STROKE_WIDTH / 2.0;
    let is_slanted = half_step.x != 0.0 && half_step.y != 0.0;
    // A slanted stroke's cap is shorter, or it would stick out of the corner that it cuts.
    let cap = half_step * if is_slanted { 0.4 } else { 0.75 };
    let left = half_step.perp();
    [
        from - cap - left,
        to + cap - left,
        to + cap + left,
        from - cap + left,
    ]
}

impl Mesh {
    /// Adds a line of text that runs along x and faces -y. It is centred on `centre`, and is as
    /// large as fits in the width and height `max_size_m`.
    pub fn add_text(&mut self, text: &str, centre: Vec3, max_size_m: Vec2, paint: Paint) {
        let aspect_ratio = text_aspect_ratio(text);
        let height_m = max_size_m
            .y
            .min(max_size_m.x / (MIN_NARROWING * aspect_ratio));
        let width_m = max_size_m.x.min(height_m * aspect_ratio);
        let metres_per_unit =
            Vec2::new(width_m / aspect_ratio, height_m) / (GLYPH_HEIGHT + STROKE_WIDTH);
        let mut cursor = Vec2::new(STROKE_WIDTH - width_m / metres_per_unit.x, -GLYPH_HEIGHT) / 2.0;
        for letter in text.chars() {
            for (from, to) in glyph_strokes(letter) {
                let corners = stroke_corners(from, to).map(|corner| {
                    let offset = (cursor + corner) * metres_per_unit;
                    centre + Vec3::new(offset.x, 0.0, offset.y)
                });
                self.add_face(&corners, paint);
            }
            cursor.x += advance_width(letter);
        }
    }
}
