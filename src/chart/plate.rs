//! The framed sheet: a graduated border, a title with its key and scale, and a compass rose.

use super::labels::{Label, Names};
use super::lettering::{Face, Style};
use super::marks::{self, INK, Mark, PAPER, WATER_INK, faded};
use super::relief::{INDEX_EVERY, interval_m};
use super::town::HEIGHTS;
use super::{Survey, Tints, Window};
use crate::base::job::Progress;
use crate::base::polygon::Rect;
use crate::city::City;
use glam::{UVec2, Vec2};
use tiny_skia::Pixmap;

/// Whatever its size in pixels, a sheet is laid out with this many points of area.
const AREA: f32 = 1300.0 * 1650.0;
const BORDER: f32 = 44.0;
const TITLE_SIZE: Vec2 = Vec2::new(310.0, 232.0);
const ROSE_RADIUS: f32 = 62.0;

pub struct Plate {
    pub(super) marks: Vec<Mark>,
    /// In points, and pixels to a point.
    pub(super) size: Vec2,
    pub(super) density: f32,
}

/// The longest round distance that is at most `most_m`.
pub fn scale_bar_m(most_m: f32) -> f32 {
    let lengths =
        [1.0, 10.0, 100.0, 1000.0, 10_000.0].into_iter().flat_map(|decade: f32| [decade, 2.0 * decade, 5.0 * decade]);
    lengths.take_while(|&metres| metres <= most_m).last().unwrap_or(1.0)
}

fn corners(rect: Rect) -> [Vec<Vec2>; 1] {
    [rect.polygon().0]
}

impl Plate {
    /// A chart of `area`, or by default of the whole city, for a picture of so many pixels.
    pub async fn new(
        survey: &Survey,
        area: Option<Rect>,
        pixels: UVec2,
        tints: Option<&Tints>,
        progress: Progress,
    ) -> Self {
        let (city, density) = (&*survey.city, (pixels.as_vec2().element_product() / AREA).sqrt());
        let size = pixels.as_vec2() / density;
        let built = city.terrain.built_bounds;
        let area = area.unwrap_or_else(|| built.grown(0.1 * built.size().y + 400.0));
        let window = Window { size, ..Window::fitting(area, (size - 2.0 * BORDER).max(Vec2::ONE)) };
        let neat = Rect { min: Vec2::splat(BORDER), max: size - BORDER };
        let title = Rect { min: neat.min + 18.0, max: neat.min + 18.0 + TITLE_SIZE };
        let rose = Rect::around(neat.max - ROSE_RADIUS - 44.0, Vec2::splat(ROSE_RADIUS + 24.0));
        let margins = [
            Rect::between(Vec2::splat(-500.0), Vec2::new(size.x + 500.0, BORDER)),
            Rect::between(Vec2::splat(-500.0), Vec2::new(BORDER, size.y + 500.0)),
            Rect::between(size + 500.0, Vec2::new(-500.0, neat.max.y)),
            Rect::between(size + 500.0, Vec2::new(neat.max.x, -500.0)),
        ];
        let mut marks = survey.marks(&window, density.min(2.0), tints, &progress).await;
        let labels = Names::new(city, window.scale).within(survey, &window, &[&margins[..], &[title, rose]].concat());
        for (color, radius) in [(PAPER, 3.4), (INK, 2.2)] {
            marks.extend(Mark::discs(labels.iter().filter_map(|label| Some((label.dot?, radius))), color));
        }
        marks.extend(labels.into_iter().map(Mark::Text));
        marks.extend(margins.map(|margin| Mark::fill(corners(margin), PAPER)).into_iter().flatten());
        marks.extend(
            border(&window, neat)
                .into_iter()
                .chain(cartouche(city, &window, title, tints))
                .chain(compass_rose(city, rose.centre()))
                .flatten(),
        );
        Self { marks, size, density }
    }

    pub async fn paint(&self, progress: Progress) -> Pixmap {
        marks::paint(&self.marks, self.size, self.density, &progress).await
    }
}

/// Black and white in turn, in round steps of the ground.
fn border(window: &Window, neat: Rect) -> Vec<Option<Mark>> {
    let (step, origin, outer) =
        (scale_bar_m(90.0 / window.scale) * window.scale, window.point(Vec2::ZERO), neat.grown(5.0));
    let mut bars = Vec::new();
    for axis in [Vec2::X, Vec2::Y] {
        let (from, to, across) = (neat.min.dot(axis), neat.max.dot(axis), Vec2::ONE - axis);
        let first = from - (from - origin.dot(axis)).rem_euclid(2.0 * step);
        for start in (0..).map(|bar| first + 2.0 * step * bar as f32).take_while(|&start| start < to) {
            let [head, tail] = [start, start + step].map(|along| axis * along.clamp(from, to));
            bars.extend(
                [(outer.min, neat.min), (neat.max, outer.max)]
                    .map(|(near, far)| Rect::between(head + near * across, tail + far * across).polygon().0),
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

fn cartouche(city: &City, window: &Window, frame: Rect, tints: Option<&Tints>) -> Vec<Option<Mark>> {
    let at = |right: f32, down: f32| Vec2::new(frame.centre().x + right, frame.min.y + down);
    let text = |words: &str, face: Face, size: f32, tracking: f32, centre: Vec2| {
        let style = Style::new(face, size, tracking, INK).bare();
        let shrunk = ((frame.size().x - 36.0) / style.width(words)).min(1.0);
        Some(Mark::Text(Label::level(
            words,
            Style { size: size * shrunk, tracking: tracking * shrunk, ..style },
            centre,
        )))
    };
    let mut name: String = city
        .recipe
        .seed()
        .chars()
        .map(|letter| if crate::recipe::is_unprintable(letter) { ' ' } else { letter })
        .take(40)
        .collect();
    name.extend((city.recipe.seed().chars().count() > 40).then_some('…'));
    let (site, land_m) = (&city.recipe.parameters, interval_m(window.scale));
    let degrees =
        |value: f32, [more, less]: [char; 2]| format!("{:.1}° {}", value.abs(), if value < 0.0 { less } else { more });
    let mut marks = vec![
        Mark::fill(corners(frame), PAPER),
        Mark::outline(corners(frame), INK, 1.6),
        Mark::outline(corners(frame.grown(-4.0)), INK, 0.5),
        text("A survey of the island city of", Face::Italic, 12.0, 0.3, at(0.0, 27.0)),
        text(&name, Face::Roman, 32.0, 2.0, at(0.0, 58.0)),
        Mark::lines([[at(-50.0, 85.0), at(50.0, 85.0)]], INK, 0.6),
        text(
            &format!(
                "{}, {}  ·  {} buildings",
                degrees(site.latitude_deg, ['N', 'S']),
                degrees(site.longitude_deg, ['E', 'W']),
                city.building_count()
            ),
            Face::Roman,
            10.5,
            0.2,
            at(0.0, 100.0),
        ),
        text(
            &format!("Heights and soundings in metres. Contours every {land_m}, bold every {}", land_m * INDEX_EVERY),
            Face::Italic,
            9.0,
            0.0,
            at(0.0, 117.0),
        ),
    ];
    let heights = HEIGHTS.iter().map(|&(below_m, color)| {
        (if below_m.is_finite() { format!("to {below_m} m") } else { "higher".into() }, color)
    });
    let key: Vec<(String, marks::Color)> = tints.map_or(heights.collect(), |tints| {
        tints.layer.legend().iter().map(|&(words, color)| (words.into(), color)).collect()
    });
    marks.push(text(tints.map_or("Buildings", |tints| tints.layer.name()), Face::Italic, 9.0, 0.0, at(0.0, 138.0)));
    let width = 270.0 / key.len() as f32;
    for (place, (words, color)) in key.iter().enumerate() {
        let middle = width * (place as f32 + 0.5) - 135.0;
        marks.push(Mark::fill(corners(Rect::around(at(middle, 152.0), Vec2::new(width / 2.0, 4.0))), *color));
        marks.push(text(words, Face::Roman, 8.0, 0.0, at(middle, 165.0)));
    }
    let bar_m = scale_bar_m(240.0 / window.scale);
    let along = |share: f32, down: f32| at((share - 0.5) * bar_m * window.scale, down);
    marks.push(Mark::outline(corners(Rect::between(along(0.0, 187.0), along(1.0, 192.0))), INK, 0.7));
    marks.push(Mark::fill(
        [0.0, 0.5].map(|share| Rect::between(along(share, 187.0), along(share + 0.25, 192.0)).polygon().0),
        INK,
    ));
    marks
        .extend([(0.0, ""), (0.5, ""), (1.0, " m")].map(|(share, unit)| {
            text(&format!("{}{unit}", share * bar_m), Face::Roman, 9.0, 0.0, along(share, 203.0))
        }));
    marks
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
        Mark::outline([circle(ROSE_RADIUS), circle(0.5 * ROSE_RADIUS)], WATER_INK, 0.7),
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
