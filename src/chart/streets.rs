//! The roads, the junctions and the paths on the chart, at their true widths.

use glam::Vec2;

use super::ChartViewport;
use super::marks::{ChartColor, INK, Mark, with_opacity};
use super::town::{DETAIL_SCALE, LAWN, MAX_SHAPES_PER_MARK, OVERSCAN_PT, STREET, roads_among};
use crate::base::polygon::Polygon;
use crate::city::{
    City, CityFeature, FootwayKind, GroundTile, Junction, Road, RoadClass, Span, StructureKind,
};

const MAIN_ROAD: ChartColor = [244, 212, 140, 255];
/// The length of a dash along a tunnel's wall, and of the gap after it.
const DASH_PT: f32 = 4.0;

/// All that is paved for traffic or for walking, and over that the bridges and the tunnels.
pub fn street_marks(city: &City, viewport: &ChartViewport) -> Vec<Mark> {
    let area = viewport.ground_area(OVERSCAN_PT);
    let features = city.street_features_in(area);
    let mut paving = Vec::new();
    let mut main_roads = Vec::new();
    let mut islands = Vec::new();
    for &feature in &features {
        match feature {
            CityFeature::Road(id) => {
                let road = &city.streets.roads[id];
                for span in road.ground_spans() {
                    // Each reaches into its junctions, so that no hairline shows between them.
                    let span = Span {
                        start_m: span.start_m - 1.0,
                        end_m: span.end_m + 1.0,
                    };
                    paving.push(road.line.strip(span, road.building_line_m()));
                    main_roads.extend(
                        is_coloured(road.class).then(|| road.line.strip(span, road.half_width_m())),
                    );
                }
            }
            CityFeature::Junction(id) => {
                let junction = &city.streets.junctions[id];
                paving.push(junction.corridor());
                main_roads.extend(coloured_asphalt(junction));
                islands.extend(junction.island());
            }
            CityFeature::Footway(id) if city.footways[id].kind == FootwayKind::Path => {
                paving.push(city.footways[id].outline())
            }
            _ => {}
        }
    }
    let mut marks = Vec::new();
    for (polygons, color) in [(paving, STREET), (main_roads, MAIN_ROAD), (islands, LAWN)] {
        for batch in polygons.chunks(MAX_SHAPES_PER_MARK) {
            marks.extend(Mark::fill(
                batch
                    .iter()
                    .map(|polygon| viewport.project_polygon(polygon)),
                color,
            ));
        }
    }
    if viewport.scale > DETAIL_SCALE {
        let asphalt = GroundTile::new(city, area).asphalt();
        for piece in asphalt.pieces() {
            let kerbs = piece.rings().map(|ring| viewport.project_polygon(ring));
            marks.extend(Mark::outline(kerbs, with_opacity(INK, 90), 0.5));
        }
    }
    for (_, road) in roads_among(city, &features) {
        marks.extend(structure_marks(road, viewport));
    }
    marks
}

/// The avenues of a grid are too many to stand out.
fn is_coloured(class: RoadClass) -> bool {
    !class.is_side_street() && class != RoadClass::Avenue
}

/// The part of a junction over which its main roads carry their colour.
fn coloured_asphalt(junction: &Junction) -> Option<Polygon> {
    let main_arms = || junction.arms.iter().filter(|arm| is_coloured(arm.class));
    main_arms().next()?;
    if junction.circle_radius_m.is_some() {
        return Some(junction.outline(0.0));
    }
    let corners = main_arms().flat_map(|arm| {
        [
            (0.0, -1.0),
            (0.0, 1.0),
            (arm.mouth_m, -1.0),
            (arm.mouth_m, 1.0),
        ]
        .map(|(along_m, side)| arm.point_at(along_m, side * arm.widths.half_width_m))
    });
    Some(Polygon::convex_hull(corners.collect()))
}

/// A cased deck for each of a road's bridges and cuttings, and dashed walls for each tunnel.
fn structure_marks(road: &Road, viewport: &ChartViewport) -> Vec<Mark> {
    let line_of = |span: Span, left_m: f32| -> Vec<Vec2> {
        let stations_m = road.line.stations_m(span).into_iter();
        stations_m
            .map(|along_m| viewport.project(road.point_at(along_m, left_m)))
            .collect()
    };
    let mut marks = Vec::new();
    for structure in &road.structures {
        let span = structure.span;
        if structure.kind == StructureKind::Tunnel {
            let stations_m: Vec<f32> = span.steps(DASH_PT / viewport.scale).collect();
            let dashes = stations_m.chunks_exact(2).flat_map(|ends_m| {
                [-1.0, 1.0].map(|side| {
                    line_of(
                        Span {
                            start_m: ends_m[0],
                            end_m: ends_m[1],
                        },
                        side * road.half_width_m(),
                    )
                })
            });
            marks.extend(Mark::lines(dashes, INK, 0.7));
            continue;
        }
        let deck_pt = (2.0 * road.building_line_m() * viewport.scale).max(1.5);
        marks.extend(Mark::lines([line_of(span, 0.0)], INK, deck_pt + 1.4));
        marks.extend(Mark::lines([line_of(span, 0.0)], STREET, deck_pt));
        if is_coloured(road.class) {
            marks.extend(Mark::lines(
                [line_of(span, 0.0)],
                MAIN_ROAD,
                2.0 * road.half_width_m() * viewport.scale,
            ));
        }
    }
    marks
}
