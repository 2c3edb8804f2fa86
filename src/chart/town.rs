//! The land and the buildings on the chart.

use super::marks::{ChartColor, INK, Mark, WATER_INK, with_opacity};
use super::names::MIN_DISTRICT_SCALE;
use super::shores::shore_hatching;
use super::transit::line_marks;
use super::{ChartViewport, Layer, Tints};
use crate::base::polygon::Polygon;
use crate::city::{
    BlockUse, Building, City, CityFeature, CoastKind, LotId, OverheadRailway, Park, PropKind, Road,
    RoadId,
};
use glam::Vec2;
use std::collections::BTreeMap;

pub const STREET: ChartColor = [253, 250, 240, 255];
pub const LAWN: ChartColor = [200, 218, 168, 255];
pub const YARD: ChartColor = [234, 222, 196, 255];
const SAND: ChartColor = [243, 226, 170, 255];
const TREE: ChartColor = [112, 150, 92, 170];

/// A building's colour up to each height, in metres.
pub const HEIGHT_CLASSES: [(f32, ChartColor); 5] = [
    (15.0, [230, 209, 182, 255]),
    (40.0, [220, 187, 158, 255]),
    (100.0, [203, 156, 130, 255]),
    (200.0, [174, 119, 99, 255]),
    (f32::INFINITY, [134, 82, 72, 255]),
];

/// Above this scale, kerbs, walls and trees are drawn.
pub const DETAIL_SCALE: f32 = 0.55;
/// No mark has more shapes than this, so that rasterising one is a short slice of work.
pub const MAX_SHAPES_PER_MARK: usize = 300;
/// Features this far outside the viewport are drawn too.
pub const OVERSCAN_PT: f32 = 4.0;

/// What lies under the parks and the streets: land, beach, harbour and blocks.
pub fn ground_marks(city: &City, viewport: &ChartViewport) -> Vec<Mark> {
    let features = city.features_in(viewport.ground_area(OVERSCAN_PT));
    let mut marks = land_marks(city, viewport);
    marks.extend(beach_marks(city, viewport));
    marks.extend(harbour_marks(city, viewport));

    marks.extend(block_marks(city, viewport, &features));
    marks.extend(lot_marks(city, viewport));
    marks
}

/// What lies over the parks' relief: their paths, buildings, trees, the railway and tinted roads.
pub fn built_marks(city: &City, viewport: &ChartViewport, tints: Option<&Tints>) -> Vec<Mark> {
    let features = city.features_in(viewport.ground_area(OVERSCAN_PT).grown(6.0));
    let mut marks = Vec::new();
    for park in &city.parks {
        marks.extend(park_path_marks(park, viewport));
    }
    marks.extend(building_marks(city, viewport, &features, tints));
    if viewport.scale > DETAIL_SCALE {
        marks.extend(tree_marks(city, viewport, &features));
    }
    if viewport.scale >= MIN_DISTRICT_SCALE {
        marks.extend(railway_marks(city, viewport, &features));
    }
    match tints {
        Some(tints) if tints.layer == Layer::Transit => {
            marks.extend(line_marks(&tints.lines, viewport))
        }
        Some(tints) => marks.extend(tinted_road_marks(city, viewport, &features, tints)),
        None => {}
    }
    marks
}

pub fn roads_among<'a>(
    city: &'a City,
    features: &[CityFeature],
) -> impl Iterator<Item = (RoadId, &'a Road)> {
    features.iter().filter_map(|feature| match *feature {
        CityFeature::Road(id) => Some((id, &city.streets.roads[id])),
        _ => None,
    })
}

/// Each land mass in the colour of lawn, inside a hatched shore.
fn land_marks(city: &City, viewport: &ChartViewport) -> Vec<Mark> {
    // A coast runs anticlockwise, so where it runs up the page the water is to its right.
    let is_water_right = |_point: Vec2, direction: Vec2| direction.y < 0.0;
    let mut marks = Vec::new();
    for land in &city.terrain.lands {
        let shore: Vec<[Vec2; 2]> = land
            .coast
            .edges()
            .zip(&land.coast_kinds)
            .filter(|(_, kind)| **kind != CoastKind::Verge)
            .map(|((from, to), _)| [viewport.project(from), viewport.project(to)])
            .collect();
        marks.extend(shore_hatching(
            viewport,
            shore.iter().copied(),
            1.0,
            is_water_right,
        ));
        marks.extend(Mark::fill([viewport.project_polygon(&land.coast)], LAWN));

        marks.extend(Mark::lines(shore, WATER_INK, 1.1));
    }
    marks
}

/// The dry sand, from the top of the beach down to the waterline.
fn beach_marks(city: &City, viewport: &ChartViewport) -> Vec<Mark> {
    let sections = &city.terrain.beach.sections;
    let top_edge = sections.iter().rev().map(|[head, _]| *head);
    let waterline = sections
        .iter()
        .map(|[head, toe]| head.lerp(*toe, head.z / (head.z - toe.z)));
    let sand: Vec<Vec2> = top_edge
        .chain(waterline)
        .map(|point| viewport.project(point.truncate()))
        .collect();
    let mut marks = Vec::new();
    marks.extend(Mark::fill([sand.clone()], SAND));
    marks.extend(Mark::outline([sand], with_opacity(WATER_INK, 160), 0.6));
    marks
}

/// The harbour's apron and the piers.
fn harbour_marks(city: &City, viewport: &ChartViewport) -> Vec<Mark> {
    let terrain = &city.terrain;
    let piers = || {
        terrain
            .piers
            .iter()
            .map(|pier| viewport.project_polygon(&pier.outline))
    };
    let mut marks = Vec::new();
    let aprons = terrain
        .harbour
        .iter()
        .map(|harbour| viewport.project_polygon(&harbour.apron));
    marks.extend(Mark::fill(aprons, YARD));
    marks.extend(Mark::fill(piers(), YARD));
    marks.extend(Mark::outline(piers(), INK, 0.7));
    marks
}

/// The lots that a mayor has zoned, which lie in no block.
fn lot_marks(city: &City, viewport: &ChartViewport) -> Vec<Mark> {
    let mut lots = city.lots_in(viewport.ground_area(OVERSCAN_PT));
    lots.retain(|&id| !city.lots[id].is_inherited);
    let fill = |batch: &[LotId]| {
        Mark::fill(
            batch
                .iter()
                .map(|&id| viewport.project_polygon(&city.lots[id].outline)),
            YARD,
        )
    };
    lots.chunks(MAX_SHAPES_PER_MARK).filter_map(fill).collect()
}

/// The yards and lawns inside the blocks.
fn block_marks(city: &City, viewport: &ChartViewport, features: &[CityFeature]) -> Vec<Mark> {
    let blocks: Vec<_> = features
        .iter()
        .filter_map(|feature| match *feature {
            CityFeature::Block(index) => Some(&city.blocks[index]),
            _ => None,
        })
        .collect();
    let mut marks = Vec::new();
    for batch in blocks.chunks(MAX_SHAPES_PER_MARK) {
        for (usage, color) in [
            (BlockUse::Lots, YARD),
            (BlockUse::Square, LAWN),
            (BlockUse::Market, STREET),
        ] {
            let interiors = batch
                .iter()
                .filter(|block| block.usage == usage)
                .map(|block| viewport.project_polygon(&block.interior));
            marks.extend(Mark::fill(interiors, color));
        }
    }
    marks
}

/// A park's circuits and the paths that lead to them.
fn park_path_marks(park: &Park, viewport: &ChartViewport) -> Vec<Mark> {
    let width_pt = (2.0 * Park::PATH_HALF_WIDTH_M * viewport.scale).max(0.9);
    let circuits = park
        .loop_paths()
        .into_iter()
        .map(|circuit| viewport.project_polygon(circuit));
    let approaches = park
        .approach_paths
        .iter()
        .map(|ends| ends.map(|end| viewport.project(end)));
    let mut marks = Vec::new();
    marks.extend(Mark::outline(circuits, STREET, width_pt));
    marks.extend(Mark::lines(approaches, STREET, width_pt));
    marks
}

/// The buildings' footprints, and close up, the outlines of their tiers. The overlay of lots draws
/// each building as its lot.
fn building_marks(
    city: &City,
    viewport: &ChartViewport,
    features: &[CityFeature],
    tints: Option<&Tints>,
) -> Vec<Mark> {
    let shows_lots = tints.is_some_and(|tints| tints.layer == Layer::Lots);
    let by_color = buildings_by_color(city, features, tints);
    let mut fills = Vec::new();
    let mut outlines = Vec::new();
    for (color, buildings) in by_color {
        for batch in buildings.chunks(MAX_SHAPES_PER_MARK) {
            let footprints = batch.iter().map(|building| {
                let ground_floor = &building.tiers[0].outline;
                viewport.project_polygon(if shows_lots {
                    &building.lot
                } else {
                    ground_floor
                })
            });
            fills.extend(Mark::fill(footprints, color));
            if viewport.scale > DETAIL_SCALE {
                outlines.extend(building_outline_mark(batch, viewport, shows_lots));
            }
        }
    }
    fills.extend(outlines);
    fills
}

/// Groups the buildings among `features` by their tint, or with no overlay, their height's colour.
fn buildings_by_color<'a>(
    city: &'a City,
    features: &[CityFeature],
    tints: Option<&Tints>,
) -> BTreeMap<ChartColor, Vec<&'a Building>> {
    let mut by_color: BTreeMap<ChartColor, Vec<&Building>> = BTreeMap::new();
    for feature in features {
        if let CityFeature::Building(index) = *feature {
            let building = &city.buildings[index];
            let color = match tints {
                Some(tints) => tints.buildings[index],
                None => height_color(building.height_m),
            };
            by_color.entry(color).or_default().push(building);
        }
    }
    by_color
}

fn height_color(height_m: f32) -> ChartColor {
    let class = HEIGHT_CLASSES.partition_point(|&(max_height_m, _)| max_height_m < height_m);
    let (_, color) = HEIGHT_CLASSES[class];
    color
}

/// Thin lines around the buildings' lots if `shows_lots`, and otherwise around all their tiers.
fn building_outline_mark(
    buildings: &[&Building],
    viewport: &ChartViewport,
    shows_lots: bool,
) -> Option<Mark> {
    let mut polygons: Vec<&Polygon> = Vec::new();
    for building in buildings {
        if shows_lots {
            polygons.push(&building.lot);
        } else {
            polygons.extend(building.tiers.iter().map(|tier| &tier.outline));
        }
    }
    let projected = polygons
        .into_iter()
        .map(|polygon| viewport.project_polygon(polygon));
    Mark::outline(projected, with_opacity(INK, 150), 0.5)
}

/// A disc for each tree among `features`.
fn tree_marks(city: &City, viewport: &ChartViewport, features: &[CityFeature]) -> Vec<Mark> {
    let max_radius_pt = 2.0 + viewport.scale;
    let mut crowns = Vec::new();
    for feature in features {
        let CityFeature::Prop(index) = *feature else {
            continue;
        };
        let prop = &city.props[index];
        if matches!(prop.kind, PropKind::Tree | PropKind::Conifer) {
            let radius_pt = (1.5 * prop.scale * viewport.scale).min(max_radius_pt);
            crowns.push((viewport.project(prop.position.truncate()), radius_pt));
        }
    }
    crowns
        .chunks(MAX_SHAPES_PER_MARK)
        .filter_map(|batch| Mark::discs(batch.iter().copied(), TREE))
        .collect()
}

/// A line with sleepers across it, along the roads that have the railway overhead.
fn railway_marks(city: &City, viewport: &ChartViewport, features: &[CityFeature]) -> Vec<Mark> {
    const SLEEPER_SPACING_PT: f32 = 6.0;
    const SLEEPER_HALF_LENGTH_PT: f32 = 2.2;
    let track: Vec<[Vec2; 2]> = roads_among(city, features)
        .filter(|(_, road)| road.overhead != OverheadRailway::Absent)
        .map(|(_, road)| [0, 1].map(|end| viewport.project(road.line.end_point(end))))
        .collect();
    let mut sleepers = Vec::new();
    for &[from, to] in &track {
        let count = (from.distance(to) / SLEEPER_SPACING_PT).round().max(1.0);
        let across = (to - from).normalize().perp() * SLEEPER_HALF_LENGTH_PT;
        for index in 0..count as u32 {
            let middle = from.lerp(to, index as f32 / count);
            sleepers.push([middle - across, middle + across]);
        }
    }
    let mut marks = Vec::new();
    marks.extend(Mark::lines(sleepers, INK, 0.7));
    marks.extend(Mark::lines(track, INK, 1.1));
    marks
}

/// The roads in the overlay's colours, if it has any for them.
fn tinted_road_marks(
    city: &City,
    viewport: &ChartViewport,
    features: &[CityFeature],
    tints: &Tints,
) -> Vec<Mark> {
    let mut by_color: BTreeMap<ChartColor, Vec<Vec<Vec2>>> = BTreeMap::new();
    for (id, road) in roads_among(city, features) {
        if let Some(&color) = tints.roads.get(id.index()) {
            by_color
                .entry(color)
                .or_default()
                .push(viewport.project_road(road));
        }
    }
    let width_pt = (9.0 * viewport.scale).max(2.0);
    by_color
        .into_iter()
        .filter_map(|(color, centrelines)| Mark::lines(centrelines, color, width_pt))
        .collect()
}
