//! Capitals and digits as strokes, so that a sign is plain geometry and stays sharp from any
//! distance.

use super::builder::Mesh;
use super::paint::Paint;
use glam::{Vec2, Vec3};

// These are in the units of the grid that the glyphs are drawn on.
const GLYPH_HEIGHT: f32 = 6.0;
/// The width of a character that has no glyph, such as a space.
const GAP_WIDTH: f32 = 1.2;
/// Letters are narrowed to this share of their width before they are made smaller.
const MIN_NARROWING: f32 = 0.75;

/// A way of drawing the glyphs. Its lengths are in the units of their grid.
#[derive(Clone, Copy)]
pub struct Typeface {
    /// The widths of upright strokes and of level ones.
    stem: f32,
    hairline: f32,
    spacing: f32,
    /// How far a letter leans to the right for each unit of its height.
    slant: f32,
    /// Each glyph's width is multiplied by this.
    stretch: f32,
    has_serifs: bool,
    has_round_bowls: bool,
}

impl Typeface {
    pub const PLAIN: Self = Self {
        stem: 0.95,
        hairline: 0.95,
        spacing: 1.9,
        slant: 0.0,
        stretch: 1.0,
        has_serifs: false,
        has_round_bowls: false,
    };
    pub const ROMAN: Self = Self {
        hairline: 0.42,
        spacing: 2.6,
        stretch: 1.1,
        has_serifs: true,
        has_round_bowls: true,
        ..Self::PLAIN
    };
    const ITALIC: Self = Self {
        slant: 0.24,
        spacing: 2.2,
        stretch: 0.9,
        ..Self::ROMAN
    };
    const SLAB: Self = Self {
        stem: 1.25,
        hairline: 0.9,
        spacing: 3.0,
        stretch: 1.25,
        has_serifs: true,
        ..Self::PLAIN
    };
    const HEAVY: Self = Self {
        stem: 1.55,
        hairline: 1.3,
        spacing: 2.3,
        stretch: 1.2,
        has_round_bowls: true,
        ..Self::PLAIN
    };
    const LIGHT: Self = Self {
        stem: 0.5,
        hairline: 0.5,
        spacing: 3.2,
        stretch: 1.3,
        has_round_bowls: true,
        ..Self::PLAIN
    };
    const CONDENSED: Self = Self {
        spacing: 1.6,
        slant: 0.14,
        stretch: 0.7,
        ..Self::PLAIN
    };
    #[rustfmt::skip]
    pub const ALL: [Self; 7] = [
        Self::PLAIN, Self::ROMAN, Self::ITALIC, Self::SLAB, Self::HEAVY, Self::LIGHT,
        Self::CONDENSED,
    ];
}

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

/// Cuts off each blunt corner of a polyline, which turns a chamfered bowl into a round one.
fn round_bowls(points: &[Vec2]) -> Vec<Vec2> {
    const CUT: f32 = 0.42;
    let mut rounded = vec![points[0]];
    for corner in points.windows(3) {
        let [back, ahead] = [corner[0], corner[2]].map(|end| (end - corner[1]).normalize());
        if back.dot(ahead) < -0.5 {
            rounded.extend([corner[1] + back * CUT, corner[1] + ahead * CUT]);
        } else {
            rounded.push(corner[1]);
        }
    }
    rounded.extend(points.last());
    rounded
}

/// Returns a serif for each end of a polyline that meets the baseline or the cap line steeply.
fn serifs(points: &[Vec2]) -> impl Iterator<Item = (Vec2, Vec2)> + use<> {
    const HALF_LENGTH: Vec2 = Vec2::new(0.8, 0.0);
    let last = points.len() - 1;
    let is_open = points[0] != points[last];
    [(points[0], points[1]), (points[last], points[last - 1])]
        .into_iter()
        .filter(move |(end, next)| {
            is_open && end.y % GLYPH_HEIGHT == 0.0 && (end.y - next.y).abs() > 1.0
        })
        .map(|(end, _)| (end - HALF_LENGTH, end + HALF_LENGTH))
}

impl Typeface {
    /// Returns the two ends of each straight stroke of a letter.
    fn strokes(self, letter: char) -> Vec<(Vec2, Vec2)> {
        let mut strokes = Vec::new();
        for polyline in glyph_polylines(letter).split_whitespace() {
            let mut points: Vec<Vec2> = polyline_points(polyline).collect();
            if self.has_serifs {
                strokes.extend(serifs(&points));
            }
            if self.has_round_bowls {
                points = round_bowls(&points);
            }
            strokes.extend(points.windows(2).map(|ends| (ends[0], ends[1])));
        }
        let widening = Vec2::new(self.stretch, 1.0);
        for (from, to) in &mut strokes {
            *from *= widening;
            *to *= widening;
        }
        strokes
    }

    /// Returns the distance from the start of a letter to the start of the next.
    fn advance_width(self, letter: char) -> f32 {
        let points = glyph_polylines(letter).split(' ').flat_map(polyline_points);
        let width = points.map(|point| point.x).reduce(f32::max);
        width.unwrap_or(GAP_WIDTH) * self.stretch + self.spacing
    }

    /// How far the ink reaches beyond the grid, on both sides of a line together.
    fn overhang(self) -> f32 {
        self.stem + f32::from(self.has_serifs) * 1.6 * self.stretch + self.slant * GLYPH_HEIGHT
    }

    /// Returns the width of a line of text divided by its height.
    pub fn aspect_ratio(self, text: &str) -> f32 {
        let advances: f32 = text.chars().map(|letter| self.advance_width(letter)).sum();
        (advances - self.spacing + self.overhang()) / (GLYPH_HEIGHT + self.stem)
    }

    /// Returns the rectangle that a stroke covers, which runs a little past both its ends.
    fn stroke_corners(self, from: Vec2, to: Vec2) -> [Vec2; 4] {
        let direction = (to - from).normalize();
        let width = self.hairline + (self.stem - self.hairline) * direction.y * direction.y;
        let is_slanted = direction.x != 0.0 && direction.y != 0.0;
        // A slanted stroke's cap is shorter, or it would stick out of the corner that it cuts.
        let cap = direction * self.hairline * if is_slanted { 0.2 } else { 0.375 };
        let left = direction.perp() * width / 2.0;
        [
            from - cap - left,
            to + cap - left,
            to + cap + left,
            from - cap + left,
        ]
    }
}

impl Mesh {
    /// Adds a line of plain text that runs along x and faces -y. It is centred on `centre`, and is
    /// as large as fits in the width and height `max_size_m`.
    pub fn add_text(&mut self, text: &str, centre: Vec3, max_size_m: Vec2, paint: Paint) {
        self.add_text_in(Typeface::PLAIN, text, centre, max_size_m, paint);
    }

    /// The same as [`Mesh::add_text`], in any typeface.
    pub fn add_text_in(
        &mut self,
        typeface: Typeface,
        text: &str,
        centre: Vec3,
        max_size_m: Vec2,
        paint: Paint,
    ) {
        let aspect_ratio = typeface.aspect_ratio(text);
        let height_m = max_size_m
            .y
            .min(max_size_m.x / (MIN_NARROWING * aspect_ratio));
        let width_m = max_size_m.x.min(height_m * aspect_ratio);
        let metres_per_unit =
            Vec2::new(width_m / aspect_ratio, height_m) / (GLYPH_HEIGHT + typeface.stem);
        let span = width_m / metres_per_unit.x - typeface.overhang();
        let mut cursor = -Vec2::new(span, GLYPH_HEIGHT) / 2.0;
        for letter in text.chars() {
            for (from, to) in typeface.strokes(letter) {
                let corners = typeface.stroke_corners(from, to).map(|corner| {
                    let upright = cursor + corner;
                    let offset = (upright + Vec2::X * typeface.slant * upright.y) * metres_per_unit;
                    centre + Vec3::new(offset.x, 0.0, offset.y)
                });
                self.add_face(&corners, paint);
            }
            cursor.x += typeface.advance_width(letter);
        }
    }
}
