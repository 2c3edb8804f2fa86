//! The framed sheet: a graduated border, a title with its key and scale, and a compass rose.

use super::labels::{DOT_RADIUS, Label, Names};
use super::lettering::{Face, Style};
use super::marks::{self, CLOSED, INK, Mark, PAPER, WATER_INK, faded};
use super::relief::{INDEX_EVERY, interval_m};
use super::town::HEIGHTS;
use super::{Survey, Tints, Window};
use crate::base::job::Progress;
use crate::base::polygon::Rect;
use crate::city::{City, Road, RoadId};
use crate::recipe::is_unprintable;
use glam::{UVec2, Vec2};
use tiny_skia::Pixmap;

/// Whatever its size in pixels, a sheet is laid out with this many points of area.
const AREA: f32 = 1300.0 * 1650.0;
const BORDER: f32 = 44.0;
const TITLE_SIZE: Vec2 = Vec2::new(310.0, 232.0);
const ROSE_RADIUS: f32 = 62.0;

pub struct Page {
    pub(super) marks: Vec<Mark>,
    /// In points, and pixels to a point.
    pub(super) size: Vec2,
    pub(super) density: f32,
}

/// The longest round distance that is at most `most_m`.
pub fn scale_bar_m(most_m: f32) -> f32 {
    let lengths = [1.0, 10.0, 100.0, 1000.0, 10_000.0]
        .into_iter()
        .flat_map(|decade: f32| [decade, 2.0 * decade, 5.0 * decade]);
    lengths
        .take_while(|&metres| metres <= most_m)
        .last()
        .unwrap_or(1.0)
}

fn corners(rect: Rect) -> [Vec<Vec2>; 1] {
    [rect.polygon().0]
}

impl Page {
    /// A chart of `area`, or by default of the whole city, for a picture of so many pixels.
    pub async fn new(
        survey: &Survey,
        area: Option<Rect>,
        pixels: UVec2,
        tints: Option<&Tints>,
        closed: &[RoadId],
        progress: Progress,
    ) -> Self {
        let city = &*survey.city;
        let density = (pixels.as_vec2().element_product() / AREA).sqrt();
        let size = pixels.as_vec2() / density;
        let built = city.terrain.built_bounds;
        let area = area.unwrap_or_else(|| built.grown(0.1 * built.size().y + 400.0));
        let window = Window {
            size,
            ..Window::fitting(area, (size - 2.0 * BORDER).max(Vec2::ONE))
        };
        let neat = Rect {
            min: Vec2::splat(BORDER),
            max: size - BORDER,
        };
        let title = Rect {
            min: neat.min + 18.0,
            max: neat.min + 18.0 + TITLE_SIZE,
        };
        let rose = Rect::around(
            neat.max - ROSE_RADIUS - 44.0,
            Vec2::splat(ROSE_RADIUS + 24.0),
        );
        let margins = [
            Rect::between(Vec2::splat(-500.0), Vec2::new(size.x + 500.0, BORDER)),
            Rect::between(Vec2::splat(-500.0), Vec2::new(BORDER, size.y + 500.0)),
            Rect::between(size + 500.0, Vec2::new(-500.0, neat.max.y)),
            Rect::between(size + 500.0, Vec2::new(neat.max.x, -500.0)),
        ];
        let mut marks = survey
            .marks(&window, density.min(2.0), tints, &progress)
            .await;
        let ends = |road: &Road| {
            [0.0, road.length_m].map(|along_m| window.point(road.point(along_m, 0.0)))
        };
        marks.extend(Mark::lines(
            closed.iter().map(|&road| ends(&city.streets.roads[road])),
            CLOSED,
            3.0,
        ));
        let labels = Names::new(city, window.scale).within(
            survey,
            &window,
            &[&margins[..], &[title, rose]].concat(),
        );
        for (color, radius) in [(PAPER, 3.4), (INK, DOT_RADIUS)] {
            marks.extend(Mark::discs(
                labels.iter().filter_map(|label| Some((label.dot?, radius))),
                color,
            ));
        }
        marks.extend(labels.into_iter().map(Mark::Text));
        marks.extend(
            margins
                .map(|margin| Mark::fill(corners(margin), PAPER))
                .into_iter()
                .flatten(),
        );
        let furniture = [
            border(&window, neat),
            Cartouche(title).marks(city, &window, tints),
            compass_rose(city, rose.centre()),
        ];
        marks.extend(furniture.into_iter().flatten().flatten());
        Self {
            marks,
            size,
            density,
        }
    }

    pub async fn paint(&self, progress: Progress) -> Pixmap {
        marks::paint(&self.marks, self.size, self.density, &progress).await
    }
}

/// Black and white in turn, in round steps of the ground.
fn border(window: &Window, neat: Rect) -> Vec<Option<Mark>> {
    let step = scale_bar_m(90.0 / window.scale) * window.scale;
    let origin = window.point(Vec2::ZERO);
    let outer = neat.grown(5.0);
    let mut bars = Vec::new();
    for axis in [Vec2::X, Vec2::Y] {
        let from = neat.min.dot(axis);
        let to = neat.max.dot(axis);
        let across = Vec2::ONE - axis;
        let first = from - (from - origin.dot(axis)).rem_euclid(2.0 * step);
        for start in (0..)
            .map(|bar| first + 2.0 * step * bar as f32)
            .take_while(|&start| start < to)
        {
            let [head, tail] = [start, start + step].map(|along| axis * along.clamp(from, to));
            bars.extend(
                [(outer.min, neat.min), (neat.max, outer.max)].map(|(near, far)| {
                    Rect::between(head + near * across, tail + far * across)
                        .polygon()
                        .0
                }),
            );
        }
    }
    vec![
        Mark::fill(bars, INK),
        Mark::outline(corners(neat), INK, 0.8),
        Mark::outline(corners(outer), INK, 0.8),
        Mark::outline(corners(neat.grown(12.0)), INK, 2.4),
    ]
}

/// The box that holds the title, the key and the scale bar.
struct Cartouche(Rect);

impl Cartouche {
    fn marks(&self, city: &City, window: &Window, tints: Option<&Tints>) -> Vec<Option<Mark>> {
        let mut marks = vec![
            Mark::fill(corners(self.0), PAPER),
            Mark::outline(corners(self.0), INK, 1.6),
            Mark::outline(corners(self.0.grown(-4.0)), INK, 0.5),
        ];
        marks.extend(self.title(city, window));
        marks.extend(self.key(tints));
        marks.extend(self.scale_bar(window));
        marks
    }

    /// From the middle of its top edge.
    fn at(&self, right: f32, down: f32) -> Vec2 {
        Vec2::new(self.0.centre().x + right, self.0.min.y + down)
    }

    /// Made smaller if it would not fit.
    fn text(
        &self,
        words: &str,
        face: Face,
        size: f32,
        tracking: f32,
        centre: Vec2,
    ) -> Option<Mark> {
        let style = Style::new(face, size, tracking, INK).bare();
        let shrunk = ((self.0.size().x - 36.0) / style.width(words)).min(1.0);
        let style = Style {
            size: size * shrunk,
            tracking: tracking * shrunk,
            ..style
        };
        Some(Mark::Text(Label::level(words, style, centre)))
    }

    fn title(&self, city: &City, window: &Window) -> Vec<Option<Mark>> {
        const MOST_LETTERS: usize = 40;
        let mut letters = city
            .recipe
            .seed()
            .chars()
            .map(|letter| if is_unprintable(letter) { ' ' } else { letter });
        let mut name: String = letters.by_ref().take(MOST_LETTERS).collect();
        name.extend(letters.next().map(|_| '…'));
        let degrees = |value: f32, [more, less]: [char; 2]| {
            format!(
                "{:.1}° {}",
                value.abs(),
                if value < 0.0 { less } else { more }
            )
        };
        let latitude = degrees(city.recipe.parameters.latitude_deg, ['N', 'S']);
        let longitude = degrees(city.recipe.parameters.longitude_deg, ['E', 'W']);
        let facts = format!(
            "{latitude}, {longitude}  ·  {} buildings",
            city.building_count()
        );
        let land_m = interval_m(window.scale);
        let index_m = land_m * INDEX_EVERY;
        let note = format!(
            "Heights and soundings in metres. Contours every {land_m}, bold every {index_m}"
        );
        vec![
            self.text(
                "A survey of the island city of",
                Face::Italic,
                12.0,
                0.3,
                self.at(0.0, 27.0),
            ),
            self.text(&name, Face::Roman, 32.0, 2.0, self.at(0.0, 58.0)),
            Mark::lines([[self.at(-50.0, 85.0), self.at(50.0, 85.0)]], INK, 0.6),
            self.text(&facts, Face::Roman, 10.5, 0.2, self.at(0.0, 100.0)),
            self.text(&note, Face::Italic, 9.0, 0.0, self.at(0.0, 117.0)),
        ]
    }

    /// To the overlay's colours, or with none to the buildings' heights.
    fn key(&self, tints: Option<&Tints>) -> Vec<Option<Mark>> {
        const WIDTH: f32 = 270.0;
        let up_to = |below_m: f32| {
            if below_m.is_finite() {
                format!("to {below_m} m")
            } else {
                "higher".into()
            }
        };
        let (heading, entries): (&str, Vec<(String, marks::Color)>) =
            match tints.map(|tints| tints.layer) {
                Some(layer) => (
                    layer.name(),
                    layer
                        .legend()
                        .iter()
                        .map(|&(words, color)| (words.into(), color))
                        .collect(),
                ),
                None => (
                    "Buildings",
                    HEIGHTS
                        .map(|(below_m, color)| (up_to(below_m), color))
                        .into(),
                ),
            };
        let mut marks = vec![self.text(heading, Face::Italic, 9.0, 0.0, self.at(0.0, 138.0))];
        let each = WIDTH / entries.len() as f32;
        for (place, (words, color)) in entries.iter().enumerate() {
            let middle = each * (place as f32 + 0.5) - WIDTH / 2.0;
            marks.push(Mark::fill(
                corners(Rect::around(
                    self.at(middle, 152.0),
                    Vec2::new(each / 2.0, 4.0),
                )),
                *color,
            ));
            marks.push(self.text(words, Face::Roman, 8.0, 0.0, self.at(middle, 165.0)));
        }
        marks
    }

    fn scale_bar(&self, window: &Window) -> Vec<Option<Mark>> {
        let bar_m = scale_bar_m(240.0 / window.scale);
        let along = |share: f32, down: f32| self.at((share - 0.5) * bar_m * window.scale, down);
        let piece = |from: f32, to: f32| {
            Rect::between(along(from, 187.0), along(to, 192.0))
                .polygon()
                .0
        };
        let mut marks = vec![
            Mark::outline([piece(0.0, 1.0)], INK, 0.7),
            Mark::fill([piece(0.0, 0.25), piece(0.5, 0.75)], INK),
        ];
        for (share, unit) in [(0.0, ""), (0.5, ""), (1.0, " m")] {
            marks.push(self.text(
                &format!("{}{unit}", share * bar_m),
                Face::Roman,
                9.0,
                0.0,
                along(share, 203.0),
            ));
        }
        marks
    }
}

fn compass_rose(city: &City, centre: Vec2) -> Vec<Option<Mark>> {
    let way = |heading_deg: f32| Vec2::from_angle(-city.compass().yaw(heading_deg));
    let circle = |radius: f32| (0..90).map(move |step| centre + way(4.0 * step as f32) * radius);
    let ticks = (0..72).map(|tick| {
        [if tick % 6 == 0 { 0.84 } else { 0.92 }, 1.0]
            .map(|share| centre + way(5.0 * tick as f32) * ROSE_RADIUS * share)
    });
    let mut marks = vec![
        Mark::discs([(centre, ROSE_RADIUS)], faded(PAPER, 150)),
        Mark::outline(
            [circle(ROSE_RADIUS), circle(0.5 * ROSE_RADIUS)],
            WATER_INK,
            0.7,
        ),
        Mark::lines(ticks, WATER_INK, 0.6),
    ];
    for (first_deg, length) in [(45.0, 0.62), (0.0, 1.0)] {
        let halves = |side: f32| {
            [0.0, 90.0, 180.0, 270.0].map(|turn: f32| {
                [
                    centre,
                    centre + way(first_deg + turn) * length * ROSE_RADIUS,
                    centre + way(first_deg + turn + 45.0 * side) * 0.2 * length * ROSE_RADIUS,
                ]
            })
        };
        marks.extend([
            Mark::fill(halves(1.0), INK),
            Mark::fill(halves(-1.0), PAPER),
            Mark::outline(halves(-1.0), INK, 0.6),
        ]);
    }
    marks.push(Some(Mark::Text(Label::level(
        "N",
        Style::new(Face::Roman, 16.0, 0.0, INK),
        centre + way(0.0) * (ROSE_RADIUS + 12.0),
    ))));
    marks
}
