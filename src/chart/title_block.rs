//! The box on the page that holds the title, the legend and the scale bar.

use super::elevation_tints::elevation_legend;
use super::labels::Label;
use super::lettering::{ChartFont, LabelStyle};
use super::marks::{ChartColor, INK, Mark, PAPER, rect_corners};
use super::names::MIN_DISTRICT_SCALE;
use super::relief::{CONTOURS_PER_INDEX, contour_interval_m};
use super::territories::whereabouts;
use super::town::HEIGHT_CLASSES;
use super::{ChartViewport, Tints};
use crate::base::polygon::Rect;
use crate::city::City;
use crate::recipe::is_unprintable;
use glam::Vec2;

const SIZE_PT: Vec2 = Vec2::new(310.0, 232.0);
/// From the neatline to the box.
const INSET_PT: f32 = 18.0;
/// A line of text is at least this much narrower than the box.
const TEXT_MARGINS_PT: f32 = 36.0;

const PREAMBLE: LabelStyle = plain_style(ChartFont::Italic, 12.0).with_tracking(0.3);
const CITY_NAME: LabelStyle = plain_style(ChartFont::Roman, 32.0).with_tracking(2.0);
const FACTS: LabelStyle = plain_style(ChartFont::Roman, 10.5).with_tracking(0.2);
const NOTE: LabelStyle = plain_style(ChartFont::Italic, 9.0);
const LEGEND_CAPTION: LabelStyle = plain_style(ChartFont::Roman, 8.0);
const SCALE_FIGURE: LabelStyle = plain_style(ChartFont::Roman, 9.0);

/// Black, and without a halo.
const fn plain_style(font: ChartFont, size_pt: f32) -> LabelStyle {
    LabelStyle::new(font, size_pt, INK).without_halo()
}

/// The longest round distance, 1, 2 or 5 times a power of ten, that is at most `max_m`.
pub fn scale_bar_length_m(max_m: f32) -> f32 {
    let lengths_m = [1.0, 10.0, 100.0, 1e3, 1e4, 1e5, 1e6]
        .into_iter()
        .flat_map(|decade: f32| [decade, 2.0 * decade, 5.0 * decade]);
    lengths_m
        .take_while(|&length_m| length_m <= max_m)
        .last()
        .unwrap_or(1.0)
}

pub struct TitleBlock {
    /// On the page, in points.
    pub bounds: Rect,
}

impl TitleBlock {
    pub fn in_top_left(neatline: Rect) -> Self {
        let min = neatline.min + INSET_PT;
        let max = min + SIZE_PT;
        Self {
            bounds: Rect { min, max },
        }
    }

    /// The box with its double frame, and all that is in it.
    pub fn marks(&self, city: &City, viewport: &ChartViewport, tints: Option<&Tints>) -> Vec<Mark> {
        let mut marks = Vec::new();
        marks.extend(Mark::fill_rect(self.bounds, PAPER));
        marks.extend(Mark::outline_rect(self.bounds, INK, 1.6));
        marks.extend(Mark::outline_rect(self.bounds.grown(-4.0), INK, 0.5));
        marks.extend(self.title_marks(city, viewport));
        marks.extend(self.legend_marks(Legend::new(city, viewport, tints)));
        marks.extend(self.scale_bar_marks(viewport));
        marks
    }

    /// The position that is so many points right and down from the middle of the box's top edge.
    fn position(&self, right_pt: f32, down_pt: f32) -> Vec2 {
        Vec2::new(
            self.bounds.centre().x + right_pt,
            self.bounds.min.y + down_pt,
        )
    }

    /// A line of text, which is made smaller if it would not fit the box.
    fn fitted_text(&self, text: &str, style: LabelStyle, centre: Vec2) -> Mark {
        let max_width_pt = self.bounds.size().x - TEXT_MARGINS_PT;
        let shrink = (max_width_pt / style.text_width(text)).min(1.0);
        let style = LabelStyle {
            size: style.size * shrink,
            tracking: style.tracking * shrink,
            ..style
        };
        Mark::Text(Label::horizontal(text, style, centre))
    }

    /// The city's name, and under a rule its position, its size and the contour interval.
    fn title_marks(&self, city: &City, viewport: &ChartViewport) -> Vec<Mark> {
        let latitude = coordinate_text(city.recipe.parameters.latitude_deg, 'N', 'S');
        let longitude = coordinate_text(city.recipe.parameters.longitude_deg, 'E', 'W');
        let buildings = city.building_count();
        let facts = if is_of_city(city, viewport) {
            format!("{latitude}, {longitude}  ·  {buildings} buildings")
        } else {
            format!("The city lies at {latitude}, {longitude}")
        };
        let interval_m = contour_interval_m(viewport.scale);
        let index_m = interval_m * CONTOURS_PER_INDEX;
        let note = format!(
            "Heights and soundings in metres. Contours every {interval_m}, bold every {index_m}"
        );
        let line = |text: &str, style: LabelStyle, down_pt: f32| {
            self.fitted_text(text, style, self.position(0.0, down_pt))
        };
        let rule = [self.position(-50.0, 85.0), self.position(50.0, 85.0)];

        let preamble = preamble(city, viewport);
        let mut marks = vec![
            line(&preamble, PREAMBLE, 27.0),
            line(&printable_name(city), CITY_NAME, 58.0),
        ];
        marks.extend(Mark::lines([rule], INK, 0.6));
        marks.push(line(&facts, FACTS, 100.0));
        marks.push(line(&note, NOTE, 117.0));
        marks
    }

    /// A row of captioned swatches under a heading.
    fn legend_marks(&self, Legend { heading, entries }: Legend) -> Vec<Mark> {
        const WIDTH_PT: f32 = 270.0;
        let swatch_width = WIDTH_PT / entries.len() as f32;
        let swatch_half_size = Vec2::new(swatch_width / 2.0, 4.0);

        let mut marks = vec![self.fitted_text(heading, NOTE, self.position(0.0, 138.0))];
        for (index, (caption, color)) in entries.iter().enumerate() {
            let right_pt = swatch_width * (index as f32 + 0.5) - WIDTH_PT / 2.0;
            let swatch = Rect::from_centre(self.position(right_pt, 152.0), swatch_half_size);
            marks.extend(Mark::fill_rect(swatch, *color));
            marks.push(self.fitted_text(caption, LEGEND_CAPTION, self.position(right_pt, 165.0)));
        }
        marks
    }

    /// A bar of a round length in four parts, with figures at its ends and its middle.
    fn scale_bar_marks(&self, viewport: &ChartViewport) -> Vec<Mark> {
        const MAX_LENGTH_PT: f32 = 240.0;
        const TOP_PT: f32 = 187.0;
        const BOTTOM_PT: f32 = 192.0;
        const FIGURES_PT: f32 = 203.0;
        let length_m = scale_bar_length_m(MAX_LENGTH_PT / viewport.scale);
        // A share runs from 0 at the bar's left end to 1 at its right end.
        let at_share = |share: f32, down_pt: f32| {
            self.position((share - 0.5) * length_m * viewport.scale, down_pt)
        };
        let part = |from: f32, to: f32| {
            Rect::from_corners(at_share(from, TOP_PT), at_share(to, BOTTOM_PT))
        };
        let black_parts = [part(0.0, 0.25), part(0.5, 0.75)];

        let mut marks = Vec::new();
        marks.extend(Mark::outline_rect(part(0.0, 1.0), INK, 0.7));
        marks.extend(Mark::fill(black_parts.map(rect_corners), INK));
        let (length, unit) = if length_m >= 5000.0 {
            (length_m / 1000.0, " km")
        } else {
            (length_m, " m")
        };
        for (share, unit) in [(0.0, ""), (0.5, ""), (1.0, unit)] {
            let figure = format!("{}{unit}", share * length);
            marks.push(self.fitted_text(&figure, SCALE_FIGURE, at_share(share, FIGURES_PT)));
        }
        marks
    }
}

/// Whether a page is of the city, rather than of a region or of other country.
fn is_of_city(city: &City, viewport: &ChartViewport) -> bool {
    viewport.scale >= MIN_DISTRICT_SCALE
        && viewport
            .ground_area(0.0)
            .touches(&city.terrain.built_bounds)
}

/// The words that lead up to the city's name.
fn preamble(city: &City, viewport: &ChartViewport) -> String {
    if !viewport
        .ground_area(0.0)
        .touches(&city.terrain.built_bounds)
    {
        format!("A survey {} of", whereabouts(city, viewport.centre))
    } else if !is_of_city(city, viewport) {
        "A survey of the lands and waters about".into()
    } else if city.terrain.is_island() {
        "A survey of the island city of".into()
    } else {
        "A survey of the city of".into()
    }
}

/// The city's seed, with spaces for what cannot be printed, and an ellipsis if it is too long.
pub fn printable_name(city: &City) -> String {
    const MAX_LETTERS: usize = 40;
    let seed = city.recipe.seed();
    let mut name: String = seed
        .chars()
        .take(MAX_LETTERS)
        .map(|letter| if is_unprintable(letter) { ' ' } else { letter })
        .collect();
    if seed.chars().count() > MAX_LETTERS {
        name.push('…');
    }
    name
}

/// A latitude or longitude with the letter of its hemisphere, such as "40.7° N".
fn coordinate_text(degrees: f32, positive: char, negative: char) -> String {
    let hemisphere = if degrees < 0.0 { negative } else { positive };
    format!("{:.1}° {hemisphere}", degrees.abs())
}

/// What the page's colours mean.
struct Legend {
    heading: &'static str,
    /// Each is a caption and its colour.
    entries: Vec<(String, ChartColor)>,
}

impl Legend {
    /// The overlay's classes, or else those of the buildings' heights or of the land's.
    fn new(city: &City, viewport: &ChartViewport, tints: Option<&Tints>) -> Self {
        if !is_of_city(city, viewport) {
            return Self {
                heading: "Depths and heights",
                entries: elevation_legend(),
            };
        }
        if let Some(tints) = tints {
            let entries = tints.layer.legend().iter();
            return Self {
                heading: tints.layer.name(),
                entries: entries
                    .map(|&(caption, color)| (caption.into(), color))
                    .collect(),
            };
        }
        let entries = HEIGHT_CLASSES.map(|(max_height_m, color)| {
            let caption = if max_height_m.is_finite() {
                format!("to {max_height_m} m")
            } else {
                "higher".into()
            };
            (caption, color)
        });
        Self {
            heading: "Buildings",
            entries: entries.into(),
        }
    }
}
