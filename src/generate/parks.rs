//! A park's relief, lake and paths.

use crate::base::math::pow;
use crate::base::noise::FractalNoise;
use crate::base::polygon::{Polygon, Rect};
use crate::base::polyline::segment_crossing;
use crate::base::slots::Slots;
use crate::city::{
    Block, BlockUse, CentreLine, City, Footway, FootwayKind, KerbSide, LAKE_LEVEL_M, Park, Streets,
};
use crate::derive::CityContext;
use glam::Vec2;
use std::f32::consts::TAU;

const PATH_STEP_M: f32 = 6.0;

const GATE_SPACING_M: f32 = 190.0;

const PATH_ROOM_M: f32 = Park::PATH_HALF_WIDTH_M - 0.6;
/// Paths keep this far from the lake's middle, where its shore is at 1.
const MIN_LAKE_DISTANCE: f32 = 1.1;

/// Lays out a park in each block of that use, and adds its paths to the footways.
pub fn lay_out_parks(context: &CityContext, city: &mut City) {
    for block in city
        .blocks
        .iter()
        .filter(|block| block.usage == BlockUse::Park)
    {
        let mut park = shape_park(
            context,
            largest_rectangle_in(&block.interior),
            city.parks.len(),
        );
        park.outer_loop = sample_closed_curve(|direction| outer_circuit_point(&park, direction));
        park.lake_loop = sample_closed_curve(|direction| lake_circuit_point(&park, direction));
        let gates = choose_gates(&city.streets, block, &park);
        park.approach_paths = add_paths(&park, &gates, &mut city.footways);
        city.parks.push(park);
    }
}

/// Returns a large rectangle along the axes that lies within an outline. It grows from the
/// centroid, a side at a time, until each side is stopped.
pub fn largest_rectangle_in(outline: &Polygon) -> Rect {
    const STEP_M: f32 = 4.0;
    let bounds = outline.bounds();
    if outline.area() > 0.999 * bounds.size().element_product() {
        return bounds;
    }
    let fits = |rect: &Rect| {
        let crosses = |side| {
            outline
                .edges()
                .any(|edge| segment_crossing(side, edge).is_some())
        };
        outline.contains(rect.min) && !rect.to_polygon().edges().any(crosses)
    };
    let mut rect = Rect::from_centre(outline.centroid(), Vec2::ONE);
    let mut directions = vec![Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y];
    while !directions.is_empty() {
        directions.retain(|&direction| {
            let step = direction * STEP_M;
            let grown = rect.union(Rect {
                min: rect.min + step,
                max: rect.max + step,
            });
            let has_room = fits(&grown);
            if has_room {
                rect = grown;
            }
            has_room
        });
    }
    rect
}

/// Returns a park with hills, woods and a lake a little south of its middle, but no paths.
fn shape_park(context: &CityContext, bounds: Rect, number: usize) -> Park {
    /// A park that is narrower than this has lower hills.
    const FULL_RELIEF_WIDTH_M: f32 = 480.0;
    let parameters = context.parameters;
    let mut rng = context.stream("park plan").rng(number as u64);
    let lake_offset_share = Vec2::new(rng.between(-0.03, 0.03), rng.between(-0.13, -0.03));
    let lake_radii_share = Vec2::new(rng.between(0.15, 0.18), rng.between(0.09, 0.12));
    let water_factor = (0.6 + 0.4 * parameters.water).min(1.15);
    let width_factor = (bounds.size().min_element() / FULL_RELIEF_WIDTH_M).min(1.0);
    Park {
        name: context.place_name("Park", number as i32),
        bounds,
        relief_noise: FractalNoise::new(&context.stream("park relief"), 260.0, 2),
        hill_height_m: 9.0 * parameters.hills * width_factor,
        wood_noise: FractalNoise::new(&context.stream("woods"), 210.0, 3),
        lake_centre: bounds.centre() + bounds.size() * lake_offset_share,
        lake_radii: bounds.size() * lake_radii_share * water_factor,
        lake_level_m: LAKE_LEVEL_M,
        outer_loop: Polygon::default(),
        lake_loop: Polygon::default(),
        approach_paths: Vec::new(),
    }
}

/// Returns the point of the path round the park in a direction from its middle. The path is a
/// superellipse, like a rounded rectangle, whose east and west sides wander.
fn outer_circuit_point(park: &Park, direction: Vec2) -> Vec2 {
    const EXPONENT: f32 = 3.5;
    const RADII_SHARE: Vec2 = Vec2::new(0.38, 0.42);
    let size = park.bounds.size();
    let norm = pow(
        pow(direction.x.abs(), EXPONENT) + pow(direction.y.abs(), EXPONENT),
        1.0 / EXPONENT,
    );
    let offset = direction / norm * size * RADII_SHARE;
    let wander = Vec2::X * direction.x * size.x * 0.07 * park.wood_noise.sample(offset * 0.6);
    park.bounds.centre() + offset + wander
}

/// Returns the point of the path round the lake in a direction from its middle, a few metres back
/// from the water.
fn lake_circuit_point(park: &Park, direction: Vec2) -> Vec2 {
    const SETBACK_M: f32 = 4.0;
    let on_ellipse = direction * park.lake_radii;
    let beyond_shore =
        on_ellipse * MIN_LAKE_DISTANCE / park.relative_lake_distance(park.lake_centre + on_ellipse);
    park.lake_centre + beyond_shore + direction * SETBACK_M
}

/// Returns evenly spaced points along a closed curve, which gives a point for each direction.
fn sample_closed_curve(point_towards: impl Fn(Vec2) -> Vec2) -> Polygon {
    const SAMPLES: usize = 3000;
    let mut points: Vec<Vec2> = Vec::new();
    for sample in 0..SAMPLES {
        let point = point_towards(Vec2::from_angle(TAU * sample as f32 / SAMPLES as f32));
        let is_clear_of_first =
            sample < SAMPLES / 2 || points[0].distance(point) > PATH_STEP_M / 2.0;
        let is_step_from_last = points
            .last()
            .is_none_or(|last| last.distance(point) >= PATH_STEP_M);
        if is_clear_of_first && is_step_from_last {
            points.push(point);
        }
    }
    Polygon { vertices: points }
}

/// Adds the two circuits to `footways`, and straight approaches to the outer one from the gates and
/// from four points of the lake's. Returns the ends of each approach.
fn add_paths(park: &Park, gates: &[Vec2], footways: &mut Slots<Footway>) -> Vec<[Vec2; 2]> {
    for circuit in park.loop_paths() {
        let mut points = circuit.vertices.clone();
        points.push(points[0]);
        add_in_pieces(footways, FootwayKind::ParkPath, &points, PATH_ROOM_M);
    }
    let lake_points = &park.lake_loop.vertices;
    let lake_exits = lake_points.iter().step_by(lake_points.len().div_ceil(4));
    let mut approaches = Vec::new();
    for &start in gates.iter().chain(lake_exits) {
        if let Some(ends) = approach_from(park, start) {
            footways.push(Footway {
                kind: FootwayKind::ParkPath,
                line: CentreLine::new(&ends),
                room_m: PATH_ROOM_M,
                gates: [gates.contains(&start), false],
            });
            approaches.push(ends);
        }
    }
    approaches
}

/// Adds a long way as several short footways, each of which is quick to find and to derive again.
pub fn add_in_pieces(
    footways: &mut Slots<Footway>,
    kind: FootwayKind,
    points: &[Vec2],
    room_m: f32,
) {
    const SEGMENTS_PER_PIECE: usize = 8;
    for first in (0..points.len() - 1).step_by(SEGMENTS_PER_PIECE) {
        let piece = &points[first..points.len().min(first + SEGMENTS_PER_PIECE + 1)];
        footways.push(Footway {
            kind,
            line: CentreLine::new(piece),
            room_m,
            gates: [false; 2],
        });
    }
}

/// Returns points of the sidewalk around a park that are well apart and well away from its corners.
/// They are at crossings for preference.
fn choose_gates(streets: &Streets, block: &Block, park: &Park) -> Vec<Vec2> {
    const MAX_FROM_LAWN_M: f32 = 3.0;
    let roads = || block.roads.iter().map(|&id| &streets.roads[id]);
    let corners = roads()
        .flat_map(|road| road.ends)
        .flat_map(|end| &streets.junctions[end].corners);
    let middles = roads().flat_map(|road| {
        KerbSide::BOTH.map(|side| {
            road.point_at(
                road.length_m / 2.0,
                side.sign() * road.widths().walking_line_m(),
            )
        })
    });
    let mut gates: Vec<Vec2> = Vec::new();
    for point in corners.map(|corner| corner.walking_line[0]).chain(middles) {
        let off_centre_share = (point - park.bounds.centre()).abs() / park.bounds.size();
        let is_on_edge = block.interior.distance_outside(point) < MAX_FROM_LAWN_M;
        let is_away_from_corners = off_centre_share.min_element() < 0.32;
        let is_apart = gates
            .iter()
            .all(|gate| gate.distance(point) > GATE_SPACING_M);
        let runs_over_lawn = |[from, to]: [Vec2; 2]| {
            (0..10).all(|tenth| {
                block
                    .interior
                    .contains(from.move_towards(to, 5.0).lerp(to, tenth as f32 / 10.0))
            })
        };
        if is_on_edge
            && is_away_from_corners
            && is_apart
            && approach_from(park, point).is_some_and(runs_over_lawn)
        {
            gates.push(point);
        }
    }
    gates
}

/// Returns the ends of a straight path from `start` to the nearest point of the outer circuit. In a
/// wide park that point may lie across the lake, and then there is no path.
fn approach_from(park: &Park, start: Vec2) -> Option<[Vec2; 2]> {
    let points = park.outer_loop.vertices.iter().copied();
    let end = points.min_by(|a, b| a.distance(start).total_cmp(&b.distance(start)))?;
    let probes = 4 * (start.distance(end) / PATH_STEP_M).ceil() as usize;
    let crosses_lake = (1..probes).any(|probe| {
        park.relative_lake_distance(start.lerp(end, probe as f32 / probes as f32))
            < MIN_LAKE_DISTANCE
    });
    (!crosses_lake).then_some([start, end])
}
