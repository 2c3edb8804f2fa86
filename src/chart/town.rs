//! The lands, streets and buildings on the chart.

use super::marks::{Color, INK, Mark, WATER_INK, faded};
use super::relief::hatching;
use super::{Layer, Tints, Window};
use crate::base::polygon::Polygon;
use crate::city::{
    BlockUse, Building, City, Edge, Feature, Overhead, Park, PropKind, Road, RoadClass,
};
use glam::Vec2;
use std::collections::BTreeMap;

const STREET: Color = [253, 250, 240, 255];
const LAWN: Color = [200, 218, 168, 255];
const YARD: Color = [234, 222, 196, 255];
const SAND: Color = [243, 226, 170, 255];
const TREE: Color = [112, 150, 92, 170];
const MAIN_ROAD: Color = [244, 212, 140, 255];
/// A building's colour up to each height, in metres.
pub const HEIGHTS: [(f32, Color); 5] = [
    (15.0, [230, 209, 182, 255]),
    (40.0, [220, 187, 158, 255]),
    (100.0, [203, 156, 130, 255]),
    (200.0, [174, 119, 99, 255]),
    (f32::INFINITY, [134, 82, 72, 255]),
];
/// From this scale on, kerbs, walls and trees are drawn.
const CLOSE: f32 = 0.55;
/// No mark has more outlines than this, so that painting one is a short slice of work.
const BATCH: usize = 300;

fn ring<'a>(window: &'a Window, polygon: &'a Polygon) -> impl Iterator<Item = Vec2> + 'a {
    polygon.0.iter().map(|&corner| window.point(corner))
}

fn line(window: &Window, road: &Road) -> [Vec2; 2] {
    [0.0, road.length_m].map(|along_m| window.point(road.point(along_m, 0.0)))
}

/// What lies under the parks and the buildings.
pub fn ground(city: &City, window: &Window) -> Vec<Mark> {
    let features = city.features_in(window.area(4.0));
    let layers = [
        lands(city, window),
        main_roads(city, window, &features),
        blocks(city, window, &features),
    ];
    layers.into_iter().flatten().flatten().collect()
}

/// With their shores, the beach and the piers.
fn lands(city: &City, window: &Window) -> Vec<Option<Mark>> {
    let terrain = &city.terrain;
    let mut marks = Vec::new();
    let heads = terrain.beach.sections.iter().rev().map(|[head, _]| *head);
    let waterline = terrain
        .beach
        .sections
        .iter()
        .map(|[head, toe]| head.lerp(*toe, head.z / (head.z - toe.z)));
    let beach = Polygon(
        heads
            .chain(waterline)
            .map(|point| point.truncate())
            .collect(),
    );
    for land in &terrain.lands {
        let shore = || {
            land.coast
                .edges()
                .zip(&land.edges)
                .filter(|(_, kind)| **kind != Edge::Verge)
                .map(|((a, b), _)| (window.point(a), window.point(b)))
        };
        // A coast runs anticlockwise, so where it runs up the page the water is to its right.
        marks.push(hatching(window, shore(), |_, way| way.y < 0.0));
        marks.push(Mark::fill([ring(window, &land.coast)], LAWN));
        marks.push(Mark::fill([ring(window, &land.shore_sidewalk)], STREET));
        marks.push(Mark::lines(shore().map(<[Vec2; 2]>::from), WATER_INK, 1.1));
    }
    marks.extend([
        Mark::fill([ring(window, &beach)], SAND),
        Mark::outline([ring(window, &beach)], faded(WATER_INK, 160), 0.6),
    ]);
    let piers = || terrain.piers.iter().map(|pier| ring(window, &pier.outline));
    marks.extend([
        Mark::fill([ring(window, &terrain.harbour.apron)], YARD),
        Mark::fill(piers(), YARD),
        Mark::outline(piers(), INK, 0.7),
    ]);
    marks
}

fn main_roads(city: &City, window: &Window, features: &[Feature]) -> Vec<Option<Mark>> {
    let mut marks = Vec::new();
    let roads = || {
        features.iter().filter_map(|feature| {
            if let Feature::Road(road) = *feature {
                Some(&city.streets.roads[road])
            } else {
                None
            }
        })
    };
    for class in [
        RoadClass::Boulevard,
        RoadClass::Diagonal,
        RoadClass::Shore,
        RoadClass::Bridge,
    ] {
        let lines = || {
            roads()
                .filter(|road| road.class == class)
                .map(|road| line(window, road))
        };
        let width = 2.0 * class.half_width_m() * window.scale;
        if class == RoadClass::Bridge {
            let deck = (2.0 * class.building_line_m() * window.scale).max(1.5);
            marks.extend([
                Mark::lines(lines(), INK, deck + 1.4),
                Mark::lines(lines(), STREET, deck),
            ]);
        }
        marks.push(Mark::lines(lines(), MAIN_ROAD, width));
        marks.push(Mark::discs(
            lines()
                .flatten()
                .map(|end| (end, width / 2.0))
                .filter(|_| width > 3.0),
            MAIN_ROAD,
        ));
    }
    marks
}

fn blocks(city: &City, window: &Window, features: &[Feature]) -> Vec<Option<Mark>> {
    let mut marks = Vec::new();
    let blocks: Vec<usize> = features
        .iter()
        .filter_map(|feature| {
            if let Feature::Block(index) = *feature {
                Some(index)
            } else {
                None
            }
        })
        .collect();
    for batch in blocks.chunks(BATCH) {
        let blocks = || batch.iter().map(|&index| &city.blocks[index]);
        if window.scale > CLOSE {
            marks.push(Mark::outline(
                blocks().map(|block| ring(window, &block.kerb)),
                faded(INK, 90),
                0.5,
            ));
        }
        for (usage, color) in [(BlockUse::Lots, YARD), (BlockUse::Square, LAWN)] {
            marks.push(Mark::fill(
                blocks()
                    .filter(|block| block.usage == usage)
                    .map(|block| ring(window, &block.interior)),
                color,
            ));
        }
    }
    marks
}

/// Park paths, buildings, trees and the railway.
pub fn built(city: &City, window: &Window, tints: Option<&Tints>) -> Vec<Mark> {
    let features = city.features_in(window.area(4.0).grown(6.0));
    let mut marks = Vec::new();
    for park in &city.parks {
        let width = (2.0 * Park::PATH_HALF_WIDTH_M * window.scale).max(0.9);
        marks.push(Mark::outline(
            park.circuits.iter().map(|circuit| ring(window, circuit)),
            STREET,
            width,
        ));
        marks.push(Mark::lines(
            park.approaches
                .iter()
                .map(|ends| ends.map(|end| window.point(end))),
            STREET,
            width,
        ));
    }
    let mut by_color: BTreeMap<Color, Vec<&Building>> = BTreeMap::new();
    let mut trees = Vec::new();
    let mut track = Vec::new();
    let mut tinted_roads = BTreeMap::<Color, Vec<[Vec2; 2]>>::new();
    for feature in features {
        match feature {
            Feature::Building(index) => {
                let building = &city.buildings[index];
                let own = HEIGHTS[HEIGHTS.partition_point(|step| step.0 < building.height_m)].1;
                by_color
                    .entry(tints.map_or(own, |tints| tints.buildings[index]))
                    .or_default()
                    .push(building);
            }
            Feature::Prop(index)
                if window.scale > CLOSE
                    && matches!(city.props[index].kind, PropKind::Tree | PropKind::Conifer) =>
            {
                let tree = &city.props[index];
                trees.push((
                    window.point(tree.position.truncate()),
                    (1.5 * tree.scale * window.scale).min(2.0 + window.scale),
                ));
            }
            Feature::Road(id) => {
                let road = &city.streets.roads[id];
                track.extend((road.overhead != Overhead::Sky).then(|| line(window, road)));
                if let Some(&color) = tints.and_then(|tints| tints.roads.get(id.index())) {
                    tinted_roads
                        .entry(color)
                        .or_default()
                        .push(line(window, road));
                }
            }
            Feature::Prop(_) | Feature::Block(_) => {}
        }
    }
    marks.extend(buildings(
        window,
        &by_color,
        tints.is_some_and(|tints| tints.layer == Layer::Lots),
    ));
    marks.extend(
        trees
            .chunks(BATCH)
            .map(|batch| Mark::discs(batch.iter().copied(), TREE)),
    );
    marks.extend(railway(&track));
    marks.extend(
        tinted_roads
            .into_iter()
            .map(|(color, lines)| Mark::lines(lines, color, (9.0 * window.scale).max(2.0))),
    );
    marks.into_iter().flatten().collect()
}

/// With `shows_lots`, each is drawn as its lot.
fn buildings(
    window: &Window,
    by_color: &BTreeMap<Color, Vec<&Building>>,
    shows_lots: bool,
) -> Vec<Option<Mark>> {
    let mut marks = Vec::new();
    for (&color, buildings) in by_color {
        for batch in buildings.chunks(BATCH) {
            let plans = batch.iter().map(|building| {
                if shows_lots {
                    &building.lot
                } else {
                    &building.tiers[0].outline
                }
            });
            marks.push(Mark::fill(plans.map(|plan| ring(window, plan)), color));
        }
    }
    for batch in by_color
        .values()
        .flat_map(|buildings| buildings.chunks(BATCH))
        .filter(|_| window.scale > CLOSE)
    {
        let outlines: Vec<&Polygon> = if shows_lots {
            batch.iter().map(|building| &building.lot).collect()
        } else {
            batch
                .iter()
                .flat_map(|building| &building.tiers)
                .map(|tier| &tier.outline)
                .collect()
        };
        marks.push(Mark::outline(
            outlines.into_iter().map(|outline| ring(window, outline)),
            faded(INK, 150),
            0.5,
        ));
    }
    marks
}

/// A line with sleepers across it.
fn railway(track: &[[Vec2; 2]]) -> [Option<Mark>; 2] {
    let sleepers = track.iter().flat_map(|&[from, to]| {
        let count = (from.distance(to) / 6.0).round().max(1.0);
        let across = (to - from).normalize().perp() * 2.2;
        (0..count as u32)
            .map(move |sleeper| from.lerp(to, sleeper as f32 / count))
            .map(move |middle| [middle - across, middle + across])
    });
    [
        Mark::lines(sleepers, INK, 0.7),
        Mark::lines(track.iter().copied(), INK, 1.1),
    ]
}
