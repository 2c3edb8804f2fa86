//! The blocks between an old town's streets, and the alleys through the larger ones.

use crate::base::curve::hermite;
use crate::base::polygon::Polygon;
use crate::base::polyline::{distance_to_segment, segment_crossing};
use crate::base::random::Rng;
use crate::base::region::{Region, RegionPiece};
use crate::city::{
    Block, BlockUse, CentreLine, City, Footway, FootwayKind, RoadOffset, Span, Streets,
};
use crate::derive::CityContext;
use crate::generate::blocks::is_too_small_to_build_on;
use crate::generate::faces::{HalfEdge, all_faces, face_ring};
use glam::Vec2;
use rayon::prelude::*;

/// A smaller block has no alley, and neither part of one that has is smaller than the second.
const MIN_ALLEY_BLOCK_M2: f32 = 4200.0;
const MIN_PART_M2: f32 = 1100.0;
const ALLEY_CHANCE: f32 = 0.4;

/// Gives a city whose streets are shaped a block for each piece of ground between them.
/// `open_spaces` has a point in each that is not for building.
pub fn add_blocks_and_alleys(
    context: &CityContext,
    open_spaces: &[(Vec2, BlockUse)],
    city: &mut City,
) {
    let streets = &city.streets;
    let stream = context.stream("alleys");
    let lay_out = |(number, face): (usize, &Vec<HalfEdge>)| {
        let mut blocks = Vec::new();
        let mut alleys = Vec::new();
        for interior in interiors_of(streets, face) {
            let open_use = open_spaces
                .iter()
                .find(|&&(point, _)| interior.contains(point));
            let usage = match open_use {
                Some(&(_, usage)) => usage,
                None if is_too_small_to_build_on(&interior) => BlockUse::Square,
                None => BlockUse::Lots,
            };
            let rng = &mut stream.rng(number as u64);
            let wants_alley = usage == BlockUse::Lots
                && interior.area() > MIN_ALLEY_BLOCK_M2
                && rng.chance(ALLEY_CHANCE);
            let (alley, parts) = wants_alley
                .then(|| random_alley(streets, face, &interior, rng))
                .flatten()
                .unzip();
            alleys.extend(alley);
            blocks.extend(
                parts
                    .unwrap_or(vec![interior])
                    .into_iter()
                    .map(|interior| Block {
                        district_index: context.district_index_at(interior.centroid()),
                        interior,
                        usage,
                        roads: face.iter().map(|edge| edge.road).collect(),
                    }),
            );
        }
        (blocks, alleys)
    };
    let faces = all_faces(streets);
    let laid_out: Vec<(Vec<Block>, Vec<Footway>)> =
        faces.par_iter().enumerate().map(lay_out).collect();
    for (blocks, alleys) in laid_out {
        city.blocks.extend(blocks);
        for alley in alleys {
            city.footways.push(alley);
        }
    }
}

/// Returns what the sidewalks leave of a face. The outer face of a land has nothing.
fn interiors_of(streets: &Streets, face: &[HalfEdge]) -> Vec<Polygon> {
    let ring = face_ring(streets, face);
    if ring.area() <= 0.0 {
        return Vec::new();
    }
    let mut corridors = Vec::new();
    for edge in face {
        corridors.extend(streets.roads[edge.road].corridors());
        corridors.push(streets.junctions[edge.junction(streets)].corridor());
    }
    tidy_outlines(&Region::from(&ring).minus(&Region::union_of(&corridors)))
}

/// Returns the outlines of a region's pieces, less the scraps and the vertices that make no bend.
fn tidy_outlines(region: &Region) -> Vec<Polygon> {
    const MIN_AREA_M2: f32 = 20.0;
    const MIN_BEND_M: f32 = 0.01;
    let tidy = |piece: RegionPiece| {
        let mut outline = Polygon::welded(piece.outline.vertices);
        let is_in_line = |[previous, vertex, next]: [Vec2; 3]| {
            distance_to_segment(vertex, previous, next) < MIN_BEND_M
        };
        loop {
            let Some(index) = outline.vertices_with_neighbours().position(is_in_line) else {
                return outline;
            };
            outline.vertices.remove(index);
        }
    };
    region
        .pieces()
        .filter(|piece| piece.outline.area() > MIN_AREA_M2)
        .map(tidy)
        .collect()
}

/// Draws an alley from the middle of one of a face's roads across its interior. Returns it with the
/// two parts that it leaves, if both can be built on.
fn random_alley(
    streets: &Streets,
    face: &[HalfEdge],
    interior: &Polygon,
    rng: &mut Rng,
) -> Option<(Footway, Vec<Polygon>)> {
    const MAX_LENGTH_M: f32 = 130.0;
    /// The gates lie this far out on the sidewalks.
    const GATE_M: f32 = 1.2;
    const CORNER_CLEARANCE_M: f32 = 6.0;
    let edge = rng.pick(face);
    let road = &streets.roads[edge.road];
    let along_m = road.length_m * rng.between(0.4, 0.6);
    let side_sign = if edge.end == 0 { 1.0 } else { -1.0 };
    let start = road.point_at(along_m, side_sign * (road.building_line_m() - GATE_M));
    let inward = road.direction_at(along_m).perp() * side_sign;
    let ray = (start + inward * 5.0, start + inward * MAX_LENGTH_M);
    let hits = interior
        .edges()
        .filter_map(|side| Some((segment_crossing(ray, side)?[0], side)));
    let (share, (from, to)) = hits.min_by(|(a, _), (b, _)| a.total_cmp(b))?;
    let outward = (from - to).normalize().perp();
    let end = ray.0.lerp(ray.1, share) + outward * GATE_M;

    let opens_mid_block = |gate: Vec2| {
        face.iter()
            .map(|edge| &streets.roads[edge.road])
            .any(|road| {
                let RoadOffset { along_m, left_m } = road.offset_of(gate);
                let Span { start_m, end_m } = road.free_span();
                left_m.abs() < road.building_line_m()
                    && (start_m + CORNER_CLEARANCE_M..end_m - CORNER_CLEARANCE_M).contains(&along_m)
            })
    };
    if outward.dot(inward) < 0.85
        || start.distance(end) < 25.0
        || ![start, end].into_iter().all(opens_mid_block)
    {
        return None;
    }
    let alley = Footway {
        kind: FootwayKind::Path,
        line: CentreLine::new(&hermite([start, end], [inward, outward])),
        room_m: Footway::PATH_ROOM_M,
        gates: [true; 2],
    };
    let parts = tidy_outlines(&Region::from(interior).minus(&Region::from(&alley.outline())));
    let is_buildable =
        |part: &Polygon| part.area() > MIN_PART_M2 && !is_too_small_to_build_on(part);
    (parts.len() == 2 && parts.iter().all(is_buildable)).then_some((alley, parts))
}
