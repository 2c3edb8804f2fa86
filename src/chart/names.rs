//! The names of places and streets. The more important are placed first, and the rest keep out of
//! their way.

use super::ChartViewport;
use super::labels::{AnchoredLabel, CollisionIndex, Label, LabelRank};
use super::lettering::{ChartFont, LabelStyle};
use super::marks::{ChartColor, INK, WATER_INK};
use super::title_block::printable_name;
use crate::base::polygon::Rect;
use crate::city::{City, Place, PlaceKind, Road, RoadClass};
use glam::Vec2;
use std::collections::BTreeMap;

const PARK_INK: ChartColor = [48, 92, 48, 255];
const LANDMARK_INK: ChartColor = [140, 36, 30, 255];
/// Water that is wider than this is named first, and in large letters.
const OPEN_WATER_SPAN_M: f32 = 1500.0;
/// A street's name is repeated no nearer than this.
const STREET_NAME_SPACING_PT: f32 = 380.0;
/// A name that is anchored this far outside a viewport may still reach into it.
const OVERHANG_PT: f32 = 150.0;
/// At a smaller scale than this, the city's own name stands in for those of its parts.
pub const MIN_DISTRICT_SCALE: f32 = 0.03;

/// The names of a whole city, placed for one scale. They stay apart at any larger one.
pub struct NameLayout {
    /// Points per metre.
    pub scale: f32,
    names: Vec<AnchoredLabel>,
}

/// The ways in which one name could be placed.
struct Placements {
    /// The position on the ground from which the labels' points are measured.
    anchor: Vec2,
    /// The best comes first.
    labels: Vec<Label>,
}

/// How a kind of place is labelled.
struct LabelRule {
    /// The lowest is placed first.
    rank: u8,
    /// At a smaller scale than this, the place goes unnamed.
    min_scale: f32,
    style: LabelStyle,
    has_dot: bool,
}

impl NameLayout {
    pub fn new(city: &City, scale: f32) -> Self {
        let mut layout = Self {
            scale,
            names: Vec::new(),
        };
        let mut taken = CollisionIndex::default();
        if scale < MIN_DISTRICT_SCALE {
            layout.add_first_that_fits(city_name_placements(city, scale), &mut taken);
            return layout;
        }
        layout.add_place_names(city, &mut taken);
        layout.add_street_names(city, &mut taken);
        layout
    }

    /// Names the places that are shown at this scale, in order of rank.
    fn add_place_names(&mut self, city: &City, taken: &mut CollisionIndex) {
        let mut places: Vec<(&Place, LabelRule)> = city
            .places
            .iter()
            .filter_map(|place| Some((place, label_rule(place)?)))
            .collect();
        places.sort_by_key(|(_, rule)| rule.rank);
        for (place, rule) in places {
            if self.scale >= rule.min_scale {
                let placements = place_name_placements(city, place, &rule, self.scale);
                self.add_first_that_fits(placements, taken);
            }
        }
    }

    /// Names each road at its middle, unless its street is already named nearby.
    fn add_street_names(&mut self, city: &City, taken: &mut CollisionIndex) {
        let size_pt = (8.5 + self.scale).min(12.0);
        let style = LabelStyle::new(ChartFont::Roman, size_pt, INK).with_tracking(0.3);
        let mut anchors_by_name: BTreeMap<u32, Vec<Vec2>> = BTreeMap::new();
        for road in roads_to_name(city, self.scale) {
            let middle = road.midpoint();
            let anchors = anchors_by_name.entry(road.name_index).or_default();
            let is_far_from_repeats = anchors
                .iter()
                .all(|anchor| anchor.distance(middle) * self.scale > STREET_NAME_SPACING_PT);
            if !is_far_from_repeats {
                continue;
            }
            let name = &city.streets.names[road.name_index as usize];
            let label = Label::horizontal(name, style, Vec2::ZERO).rotated_along(road.heading());
            let placements = Placements {
                anchor: middle,
                labels: vec![label],
            };
            if self.add_first_that_fits(placements, taken) {
                anchors.push(middle);
            }
        }
    }

    /// Keeps the first of the placements that overlaps nothing. Returns whether there was one.
    fn add_first_that_fits(&mut self, placements: Placements, taken: &mut CollisionIndex) -> bool {
        let Placements { anchor, labels } = placements;
        let anchor_pt = anchor * Vec2::new(self.scale, -self.scale);
        for label in labels {
            if taken.try_place(&label.translated(anchor_pt)) {
                self.names.push(AnchoredLabel {
                    anchor: anchor.into(),
                    label,
                    rank: LabelRank::City,
                });
                return true;
            }
        }
        false
    }

    /// The city's names and the `others` that touch a viewport, in its points. Those that would
    /// touch a `reserved` rectangle or a more important label are left out.
    pub fn labels_in<'a>(
        &'a self,
        viewport: &ChartViewport,
        others: impl IntoIterator<Item = &'a AnchoredLabel>,
        reserved: &[Rect],
    ) -> Vec<Label> {
        let near = Rect::from_corners(Vec2::ZERO, viewport.size).grown(OVERHANG_PT);
        let mut anchored: Vec<&AnchoredLabel> = self.names.iter().chain(others).collect();
        anchored.retain(|name| near.distance_inside(viewport.project(name.anchor)) > 0.0);
        anchored.sort_by_key(|name| name.rank);

        let mut taken = CollisionIndex::default();
        taken.insert(reserved);
        anchored
            .iter()
            .map(|name| name.label.translated(viewport.project(name.anchor)))
            .filter(|label| taken.try_place(label))
            .collect()
    }
}

/// The city's name, to the right of a dot in its middle and clear of its streets.
fn city_name_placements(city: &City, scale: f32) -> Placements {
    let style = LabelStyle::new(ChartFont::Roman, 14.0, LANDMARK_INK).with_tracking(1.8);
    let label = Label::horizontal(printable_name(city).to_uppercase(), style, Vec2::ZERO);
    let island = city.terrain.island_bounds;
    let mut placements = placements_around_dot(&label, island.centre());
    placements.labels[0].centre.x += scale * island.size().x / 2.0;
    placements
}

/// How a place is labelled, or None if its kind never is.
fn label_rule(place: &Place) -> Option<LabelRule> {
    let roman = |size_pt: f32, ink: ChartColor| LabelStyle::new(ChartFont::Roman, size_pt, ink);
    let italic = |size_pt: f32, ink: ChartColor| LabelStyle::new(ChartFont::Italic, size_pt, ink);
    Some(match place.kind {
        PlaceKind::Water if place.span_m > OPEN_WATER_SPAN_M => LabelRule {
            rank: 0,
            min_scale: MIN_DISTRICT_SCALE,
            style: italic(17.0, WATER_INK).with_tracking(3.0).without_halo(),
            has_dot: false,
        },
        PlaceKind::District => LabelRule {
            rank: 1,
            min_scale: MIN_DISTRICT_SCALE,
            style: roman(12.0, INK).with_tracking(1.8),
            has_dot: false,
        },
        PlaceKind::Park => LabelRule {
            rank: 2,
            min_scale: 0.05,
            style: italic(12.5, PARK_INK).with_tracking(0.5),
            has_dot: false,
        },
        PlaceKind::Landmark => LabelRule {
            rank: 3,
            min_scale: 0.05,
            style: roman(11.0, LANDMARK_INK),
            has_dot: true,
        },
        PlaceKind::Bridge => LabelRule {
            rank: 4,
            min_scale: 0.06,
            style: italic(10.5, INK).with_tracking(0.3),
            has_dot: false,
        },
        PlaceKind::Water | PlaceKind::Beach => LabelRule {
            rank: 5,
            min_scale: 0.1,
            style: italic(10.5, WATER_INK).with_tracking(0.3),
            has_dot: false,
        },
        PlaceKind::Pier => LabelRule {
            rank: 6,
            min_scale: 0.12,
            style: italic(9.5, INK),
            has_dot: true,
        },
        PlaceKind::Building => LabelRule {
            rank: 7,
            min_scale: 0.22,
            style: roman(10.0, INK),
            has_dot: true,
        },
        PlaceKind::Station | PlaceKind::Square => LabelRule {
            rank: 8,
            min_scale: 0.3,
            style: roman(10.0, INK),
            has_dot: true,
        },
        PlaceKind::Viewpoint | PlaceKind::Centre | PlaceKind::Street => return None,
    })
}

/// Where a place's name may go: beside its bridge, beside its dot, along its river, or else on
/// the place itself.
fn place_name_placements(city: &City, place: &Place, rule: &LabelRule, scale: f32) -> Placements {
    let text = if place.kind == PlaceKind::District {
        place.name.to_uppercase()
    } else {
        place.name.clone()
    };
    let label = Label::horizontal(text, rule.style, Vec2::ZERO);
    let position = place.position.truncate();
    let bridge = city
        .bridges
        .iter()
        .find(|bridge| city.streets.road_name(bridge.road) == place.name);
    if let Some(bridge) = bridge {
        placements_beside_bridge(label, &city.streets.roads[bridge.road], scale)
    } else if rule.has_dot {
        placements_around_dot(&label, position)
    } else if place.name.ends_with(" River") {
        placement_along_river(label, city, position)
    } else {
        placements_on_spot(&label, position)
    }
}

/// How far, in x and in y, a label's centre must be from a dot or a line to stand clear of it.
pub fn clearance_pt(label: &Label) -> Vec2 {
    let half_width = label.style.text_width(&label.text) / 2.0;
    let half_height = label.style.size / 2.0;
    Vec2::new(half_width + 6.0, half_height + 5.0)
}

/// Along the middle of a bridge, above its deck or else below it.
fn placements_beside_bridge(label: Label, road: &Road, scale: f32) -> Placements {
    let half_deck_pt = road.building_line_m() * scale;
    let below = Vec2::Y * (clearance_pt(&label).y + half_deck_pt);
    let label = label.rotated_along(road.heading());
    Placements {
        anchor: road.midpoint(),
        labels: vec![label.translated(-below), label.translated(below)],
    }
}

/// To the right of a dot at `anchor`, or else to its left, above it or below it.
fn placements_around_dot(label: &Label, anchor: Vec2) -> Placements {
    let clearance = clearance_pt(label);
    let labels = [Vec2::X, Vec2::NEG_X, Vec2::NEG_Y, Vec2::Y].map(|side| Label {
        centre: side * clearance,
        dot: Some(Vec2::ZERO),
        ..label.clone()
    });
    Placements {
        anchor,
        labels: labels.into(),
    }
}

/// Centred on `anchor`, or else a line or two above or below it.
fn placements_on_spot(label: &Label, anchor: Vec2) -> Placements {
    const OFFSETS_PT: [f32; 5] = [0.0, -18.0, 18.0, -36.0, 36.0];
    let labels = OFFSETS_PT.map(|down_pt| label.translated(Vec2::Y * down_pt));
    Placements {
        anchor,
        labels: labels.into(),
    }
}

/// Along the middle of the river that holds `in_river`, away from the bridges.
fn placement_along_river(label: Label, city: &City, in_river: Vec2) -> Placements {
    /// The river's direction is taken between the points this far upstream and downstream.
    const CHORD_REACH_M: f32 = 400.0;
    let y = row_clear_of_bridges(city);
    let midstream = |y: f32| midstream_at(city, in_river, y);
    let direction = (midstream(y + CHORD_REACH_M) - midstream(y - CHORD_REACH_M)).normalize();
    Placements {
        anchor: midstream(y),
        labels: vec![label.rotated_along(direction)],
    }
}

/// A y on the ground that is far from every bridge, and otherwise near the island's middle.
fn row_clear_of_bridges(city: &City) -> f32 {
    /// A gap that is larger than this is no better.
    const AMPLE_GAP_M: f32 = 600.0;
    const OFF_CENTRE_PENALTY: f32 = 0.05;
    let score = |y: f32| {
        let gap_m = city
            .bridges
            .iter()
            .map(|bridge| (city.streets.roads[bridge.road].start().y - y).abs())
            .fold(AMPLE_GAP_M, f32::min);
        gap_m - OFF_CENTRE_PENALTY * y.abs()
    };
    let island_length_m = city.terrain.island_bounds.size().y;
    let rows = (-8..=8).map(|step| step as f32 * island_length_m / 30.0);
    rows.max_by(|&a, &b| score(a).total_cmp(&score(b)))
        .unwrap_or_default()
}

/// The point at `y` halfway between the island and the mainland, in the river that holds
/// `in_river`.
fn midstream_at(city: &City, in_river: Vec2, y: f32) -> Vec2 {
    let banks = city.terrain.mainland.bank_xs_at(y);
    let bank_x = if in_river.x > 0.0 {
        banks.east
    } else {
        banks.west
    };
    let coast_crossings = city.terrain.island().coast.crossings_at_y(y);
    let coast_x = coast_crossings
        .min_by_key(|x| (x - bank_x).abs() as u32)
        .unwrap_or(in_river.x);
    Vec2::new((bank_x + coast_x) / 2.0, y)
}

/// The roads that are named at a scale, side streets last.
fn roads_to_name(city: &City, scale: f32) -> Vec<&Road> {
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
