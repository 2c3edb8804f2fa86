//! Names, soundings and contour figures. The more important is placed first, and the rest keep out of its way.

use super::lettering::{Face, Style};
use super::marks::{CONTOUR_INK, Color, INK, WATER_INK};
use super::relief::{INDEX_EVERY, interval_m};
use super::{Survey, Window};
use crate::base::polygon::Rect;
use crate::base::random::hashed_unit;
use crate::city::{City, Place, PlaceKind, Road, RoadClass};
use glam::{IVec2, Vec2};
use rstar::primitives::Rectangle;
use rstar::{AABB, RTree};
use std::collections::BTreeMap;

/// Kept clear around every label, in points.
const ELBOW_ROOM: f32 = 2.5;
/// One sounding or figure stands in each square of this many points.
const FIGURE_SQUARE: f32 = 58.0;
/// The ground is looked at this far to each side of one, in points.
const FIGURE_REACH: f32 = 11.0;
/// A street's name is repeated no nearer than this, in points.
const REPEAT: f32 = 380.0;
pub const DOT_RADIUS: f32 = 2.2;

#[derive(Clone, Debug)]
pub struct Label {
    pub text: String,
    pub style: Style,
    /// In points, and radians clockwise.
    pub centre: Vec2,
    pub angle: f32,
    /// The spot that it stands beside, if it marks one.
    pub dot: Option<Vec2>,
}

/// The names of a whole city, placed for one scale. They stay apart at any larger one.
pub struct Names {
    pub scale: f32,
    /// Each with the ground that it is pinned to, which is the origin of its points.
    placed: Vec<(Vec2, Label)>,
}

#[derive(Default)]
struct PlacedBoxes(RTree<Rectangle<[f32; 2]>>);

impl Label {
    pub fn level(text: impl Into<String>, style: Style, centre: Vec2) -> Self {
        Self {
            text: text.into(),
            style,
            centre,
            angle: 0.0,
            dot: None,
        }
    }

    /// Turned to run along a direction on the ground, and to read from the left or from below.
    fn along(self, way: Vec2) -> Self {
        let way = if way.x < -1e-3 || way.x < 1e-3 && way.y < 0.0 {
            -way
        } else {
            way
        };
        Self {
            angle: -way.to_angle(),
            ..self
        }
    }

    fn moved(&self, by: Vec2) -> Self {
        Self {
            centre: self.centre + by,
            dot: self.dot.map(|dot| dot + by),
            ..self.clone()
        }
    }

    /// Upright boxes that together cover it.
    pub fn boxes(&self) -> Vec<Rect> {
        let width = self.style.width(&self.text);
        let way = Vec2::from_angle(self.angle);
        let count = if way.abs().min_element() < 0.01 {
            1.0
        } else {
            (width / self.style.size).ceil()
        };
        let half = way.abs() * width / count / 2.0 + way.perp().abs() * 0.55 * self.style.size;
        let pieces = (0..count as u32).map(|piece| {
            Rect::around(
                self.centre + way * width * ((piece as f32 + 0.5) / count - 0.5),
                half,
            )
        });
        pieces
            .chain(
                self.dot
                    .map(|dot| Rect::around(dot, Vec2::splat(DOT_RADIUS))),
            )
            .collect()
    }
}

impl PlacedBoxes {
    fn reserve(&mut self, boxes: &[Rect]) {
        boxes.iter().for_each(|own| {
            self.0
                .insert(Rectangle::from_corners(own.min.into(), own.max.into()))
        });
    }

    /// Reserves all of them if all are free, and returns whether they were.
    fn claim(&mut self, boxes: &[Rect]) -> bool {
        let is_free = boxes.iter().map(|own| own.grown(ELBOW_ROOM)).all(|own| {
            self.0
                .locate_in_envelope_intersecting(&AABB::from_corners(
                    own.min.into(),
                    own.max.into(),
                ))
                .next()
                .is_none()
        });
        if is_free {
            self.reserve(boxes);
        }
        is_free
    }
}

/// How a kind of place is named.
struct LabelRule {
    /// The lowest is placed first.
    rank: u8,
    least_scale: f32,
    style: Style,
    has_dot: bool,
}

fn treatment(place: &Place) -> Option<LabelRule> {
    let roman = |size: f32, tracking: f32| Style::new(Face::Roman, size, tracking, INK);
    let italic =
        |size: f32, tracking: f32, color: Color| Style::new(Face::Italic, size, tracking, color);
    let (rank, least_scale, style, has_dot) = match place.kind {
        PlaceKind::Water if place.span_m > 1500.0 => {
            (0, 0.0, italic(17.0, 3.0, WATER_INK).bare(), false)
        }
        PlaceKind::District => (1, 0.0, roman(12.0, 1.8), false),
        PlaceKind::Park => (2, 0.05, italic(12.5, 0.5, [48, 92, 48, 255]), false),
        PlaceKind::Landmark => (
            3,
            0.05,
            Style {
                color: [140, 36, 30, 255],
                ..roman(11.0, 0.0)
            },
            true,
        ),
        PlaceKind::Bridge => (4, 0.06, italic(10.5, 0.3, INK), false),
        PlaceKind::Water | PlaceKind::Beach => (5, 0.1, italic(10.5, 0.3, WATER_INK), false),
        PlaceKind::Pier => (6, 0.12, italic(9.5, 0.0, INK), true),
        PlaceKind::Building => (7, 0.22, roman(10.0, 0.0), true),
        PlaceKind::Station | PlaceKind::Square => (8, 0.3, roman(10.0, 0.0), true),
        PlaceKind::Viewpoint | PlaceKind::Centre | PlaceKind::Street => return None,
    };
    Some(LabelRule {
        rank,
        least_scale,
        style,
        has_dot,
    })
}

/// The ground that a place's label is pinned to, and the ways to set it, the best first.
fn settings(
    city: &City,
    place: &Place,
    style: Style,
    has_dot: bool,
    scale: f32,
) -> (Vec2, Vec<Label>) {
    let text = if place.kind == PlaceKind::District {
        place.name.to_uppercase()
    } else {
        place.name.clone()
    };
    let label = Label::level(text, style, Vec2::ZERO);
    let spot = place.position.truncate();
    let beside = Vec2::new(style.width(&label.text) / 2.0 + 6.0, style.size / 2.0 + 5.0);
    let shifted = |label: &Label, offsets: &[Vec2]| {
        offsets.iter().map(|&offset| label.moved(offset)).collect()
    };
    if let Some(bridge) = city
        .bridges
        .iter()
        .find(|bridge| city.streets.name(bridge.road) == place.name)
    {
        let road = &city.streets.roads[bridge.road];
        let aside = Vec2::Y * (beside.y + road.class.building_line_m() * scale);
        (
            road.middle(),
            shifted(&label.along(road.direction), &[-aside, aside]),
        )
    } else if has_dot {
        let offsets = [Vec2::X, Vec2::NEG_X, Vec2::NEG_Y, Vec2::Y].map(|side| side * beside);
        (
            spot,
            offsets
                .map(|centre| Label {
                    centre,
                    dot: Some(Vec2::ZERO),
                    ..label.clone()
                })
                .to_vec(),
        )
    } else if place.name.ends_with(" River") {
        let (ground, way) = midstream_between_bridges(city, spot);
        (ground, vec![label.along(way)])
    } else {
        (
            spot,
            shifted(
                &label,
                &[0.0, -18.0, 18.0, -36.0, 36.0].map(|down| Vec2::Y * down),
            ),
        )
    }
}

/// A point of the river that holds `spot`, and the way that the river runs there.
fn midstream_between_bridges(city: &City, spot: Vec2) -> (Vec2, Vec2) {
    let gap_m = |y: &f32| {
        city.bridges
            .iter()
            .map(|bridge| (city.streets.roads[bridge.road].start.y - y).abs())
            .fold(600.0, f32::min)
            - 0.05 * y.abs()
    };
    let rows = (-8..=8).map(|step| step as f32 * city.terrain.bounds.size().y / 30.0);
    let midstream = |y: f32| {
        let bank = city.terrain.mainland.banks_at(y)[usize::from(spot.x > 0.0)];
        let coast = city
            .terrain
            .island()
            .coast
            .crossings(y)
            .min_by_key(|x| (x - bank).abs() as u32);
        Vec2::new((bank + coast.unwrap_or(spot.x)) / 2.0, y)
    };
    let y = rows
        .max_by(|a, b| gap_m(a).total_cmp(&gap_m(b)))
        .unwrap_or_default();
    (
        midstream(y),
        (midstream(y + 400.0) - midstream(y - 400.0)).normalize(),
    )
}

/// The roads that are named at a scale, side streets last.
fn named_roads(city: &City, scale: f32) -> Vec<&Road> {
    let is_named = |road: &&Road| match road.class {
        RoadClass::Bridge => false,
        class if class.is_side_street() => scale >= 0.6,
        RoadClass::Avenue => scale >= 0.3,
        _ => scale >= 0.2,
    };
    let mut roads: Vec<&Road> = city.streets.roads.iter().filter(is_named).collect();
    roads.sort_by_key(|road| road.class.is_side_street());
    roads
}

impl Names {
    pub fn new(city: &City, scale: f32) -> Self {
        let mut taken = PlacedBoxes::default();
        let mut placed = Vec::new();
        let mut place = |ground: Vec2, options: Vec<Label>| {
            let origin = ground * Vec2::new(scale, -scale);
            let fitting = options
                .into_iter()
                .find(|label| taken.claim(&label.moved(origin).boxes()));
            fitting.map(|label| placed.push((ground, label))).is_some()
        };
        let mut named: Vec<(&Place, LabelRule)> = city
            .places
            .iter()
            .filter_map(|place| Some((place, treatment(place)?)))
            .collect();
        named.sort_by_key(|(_, treatment)| treatment.rank);
        for (named, treatment) in named
            .into_iter()
            .filter(|(_, treatment)| scale >= treatment.least_scale)
        {
            let (ground, options) =
                settings(city, named, treatment.style, treatment.has_dot, scale);
            place(ground, options);
        }
        let style = Style::new(Face::Roman, (8.5 + scale).min(12.0), 0.3, INK);
        let mut spots_by_name: BTreeMap<u32, Vec<Vec2>> = BTreeMap::new();
        for road in named_roads(city, scale) {
            let spots = spots_by_name.entry(road.name).or_default();
            let label = Label::level(&city.streets.names[road.name as usize], style, Vec2::ZERO);
            if spots
                .iter()
                .all(|spot| spot.distance(road.middle()) * scale > REPEAT)
                && place(road.middle(), vec![label.along(road.direction)])
            {
                spots.push(road.middle());
            }
        }
        Self { scale, placed }
    }

    /// All the lettering that touches a window, less what would touch `reserved`.
    pub fn within(&self, survey: &Survey, window: &Window, reserved: &[Rect]) -> Vec<Label> {
        let mut taken = PlacedBoxes::default();
        let area = window.area(150.0);
        taken.reserve(reserved);
        let names = self
            .placed
            .iter()
            .filter(|(ground, _)| area.depth(*ground) > 0.0)
            .map(|(ground, label)| label.moved(window.point(*ground)));
        let square_m = FIGURE_SQUARE / self.scale;
        let area = window.area(FIGURE_SQUARE);
        let [first, last] =
            [area.min, area.max].map(|corner| (corner / square_m).floor().as_ivec2());
        let squares =
            (first.y..=last.y).flat_map(|y| (first.x..=last.x).map(move |x| IVec2::new(x, y)));
        let figures = squares.filter_map(|square| figure(survey, window, square, square_m));
        names
            .chain(figures)
            .filter(|label| taken.claim(&label.boxes()))
            .collect()
    }
}

/// The depth somewhere in a square, or the height of an index contour that runs through it.
fn figure(survey: &Survey, window: &Window, square: IVec2, square_m: f32) -> Option<Label> {
    let key = (square.x as u32)
        .wrapping_mul(0x1_0001)
        .wrapping_add(square.y as u32);
    let start =
        (square.as_vec2() + 0.2 + 0.6 * Vec2::new(hashed_unit(key, 0), hashed_unit(key, 1)))
            * square_m;
    let height = survey.height(start);
    if height < 0.0 {
        return sounding(survey, window, start, -height);
    }
    let index_m = INDEX_EVERY * interval_m(window.scale);
    let level = (height / index_m).round() * index_m;
    if level == 0.0 || hashed_unit(key, 2) > 0.3 {
        return None;
    }
    contour_figure(survey, window, start, level, square_m)
}

/// None unless there is open water all around `spot`.
fn sounding(survey: &Survey, window: &Window, spot: Vec2, depth_m: f32) -> Option<Label> {
    let terrain = &survey.city.terrain;
    let reach_m = FIGURE_REACH / window.scale;
    let around = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y].map(|way| spot + way * reach_m);
    let is_open = |&point: &Vec2| {
        terrain.land_at(point).is_none()
            && !terrain.is_on_pier(point)
            && terrain.beach.height(point).is_none()
            && survey.height(point) < 0.0
    };
    let is_clear = around.iter().all(is_open) && survey.city.road_near(spot, reach_m).is_none();
    let text = if depth_m < 10.0 {
        format!("{depth_m:.1}")
    } else {
        format!("{depth_m:.0}")
    };
    is_clear.then(|| {
        Label::level(
            text,
            Style::new(Face::Italic, 9.0, 0.0, WATER_INK).bare(),
            window.point(spot),
        )
    })
}

/// On the contour at `level`, if that passes near `start`.
fn contour_figure(
    survey: &Survey,
    window: &Window,
    start: Vec2,
    level: f32,
    square_m: f32,
) -> Option<Label> {
    let reach_m = FIGURE_REACH / window.scale;
    let slope = |point: Vec2| {
        let rise =
            |way: Vec2| survey.height(point + way * reach_m) - survey.height(point - way * reach_m);
        Vec2::new(rise(Vec2::X), rise(Vec2::Y)) / (2.0 * reach_m)
    };
    // Newton's method walks to the contour.
    let spot = (0..3).fold(start, |point, _| {
        let slope = slope(point);
        let step = slope * (level - survey.height(point)) / slope.length_squared().max(1e-9);
        point + step.clamp_length_max(square_m)
    });
    let is_on_it = (survey.height(spot) - level).abs() < slope(spot).length() / window.scale
        && spot.distance(start) < 0.6 * square_m;
    is_on_it.then(|| {
        Label::level(
            format!("{level}"),
            Style::new(Face::Italic, 9.0, 0.0, CONTOUR_INK),
            window.point(spot),
        )
        .along(slope(spot).perp().normalize())
    })
}
