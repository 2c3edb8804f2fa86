//! Builds paths, and cuts footways where they meet asphalt. People go round by the crossings there.

use glam::Vec2;

use super::draft::Draft;
use super::{Refusal, checks, clearing, roads};
use crate::base::polygon::Rect;
use crate::city::{CentreLine, City, Footway, FootwayId, FootwayKind, Span, StructureKind};

/// A shorter piece of a footway is dropped.
const MIN_PIECE_M: f32 = 6.0;
const STEP_M: f32 = 1.5;

pub fn build_path(draft: &mut Draft, points: &[Vec2]) -> Result<String, Refusal> {
    let mut points: Vec<Vec2> = roads::line_through(points)?.points().collect();
    for end in [0, points.len() - 1] {
        points[end] = snapped_to_footway(draft.city, points[end]);
    }
    points.dedup();
    if points.len() < 2 || CentreLine::new(&points).length_m() < MIN_PIECE_M {
        return Err(Refusal::at(
            points[0],
            format!("it is under {MIN_PIECE_M} m long"),
        ));
    }
    let line = CentreLine::new(&points);
    line.whole()
        .steps(MIN_PIECE_M)
        .try_for_each(|along_m| checks::check_site(draft.city, line.point_at(along_m, 0.0)))?;
    let id = draft.add_footway(Footway {
        kind: FootwayKind::Path,
        line,
        room_m: Footway::PATH_ROOM_M,
        gates: [true; 2],
    });
    let pieces = cut_at_roads(draft, id);
    if pieces.is_empty() {
        return Err(Refusal::at(points[0], "it lies on a road"));
    }
    let outlines: Vec<_> = pieces
        .into_iter()
        .map(|id| draft.city.footways[id].outline())
        .collect();
    Ok(format!(
        "builds a path{}",
        clearing::clear_ground(draft, &outlines)
    ))
}

/// The point of another footway that is near to a point, or else that point itself.
fn snapped_to_footway(city: &City, point: Vec2) -> Vec2 {
    const SNAP_M: f32 = 5.0;
    let points = city
        .footways_in(Rect::from_centre(point, Vec2::splat(SNAP_M)))
        .flat_map(|id| city.footways[id].line.points());
    points
        .filter(|other| other.distance(point) < SNAP_M)
        .min_by(|a, b| a.distance(point).total_cmp(&b.distance(point)))
        .unwrap_or(point)
}

/// The nearest footway with paving of its own, if one is within `reach_m`.
pub fn nearest_path(city: &City, point: Vec2, reach_m: f32) -> Option<FootwayId> {
    let distance_m = |id: FootwayId| city.footways[id].line.distance_m(point);
    let near = city.footways_in(Rect::from_centre(point, Vec2::splat(reach_m)));
    near.filter(|&id| city.footways[id].kind == FootwayKind::Path && distance_m(id) < reach_m)
        .min_by(|&a, &b| distance_m(a).total_cmp(&distance_m(b)))
}

/// Whether someone on the ground would be on asphalt, in a cutting or up against a ramp.
fn is_barred(city: &City, point: Vec2) -> bool {
    const HEADROOM_M: f32 = 3.6;
    let mut roads = city
        .roads_near(point, 0.0)
        .map(|id| &city.streets.roads[id]);
    city.is_asphalt(point)
        || roads.any(|road| {
            let offset = road.offset_of(point);
            let is_in_way = match road.structure_at(offset.along_m) {
                Some(StructureKind::Cutting) => true,
                Some(StructureKind::Bridge) => {
                    road.level_at(offset.along_m) - city.pavement_level_m(point) < HEADROOM_M
                }
                Some(StructureKind::Tunnel) | None => false,
            };
            is_in_way && offset.left_m.abs() < road.building_line_m() + 1.0
        })
}

/// Replaces a footway by its stretches between the roads that it crosses, each of which ends at
/// a gate. Returns what is left of it.
pub fn cut_at_roads(draft: &mut Draft, id: FootwayId) -> Vec<FootwayId> {
    let footway = draft.city.footways[id].clone();
    let line = &footway.line;
    let stations: Vec<(f32, bool)> = line
        .whole()
        .steps(STEP_M)
        .map(|along_m| (along_m, is_barred(draft.city, line.point_at(along_m, 0.0))))
        .collect();
    if stations.iter().all(|&(_, is_barred)| !is_barred) {
        return vec![id];
    }
    draft.set_footway(id, None);
    let mut pieces = Vec::new();
    for run in stations.split(|&(_, is_barred)| is_barred) {
        let [(start_m, _), .., (end_m, _)] = *run else {
            continue;
        };
        let is_cut = [start_m > 0.0, end_m < line.length_m() - STEP_M / 2.0];
        // The points that it may share with other footways are kept to the last bit.
        let inner = line
            .points()
            .zip(line.distances_m())
            .filter(|&(_, along_m)| {
                Span {
                    start_m: start_m + STEP_M,
                    end_m: end_m - STEP_M,
                }
                .contains(along_m)
            });
        let [first, last] = [(0, start_m), (1, end_m)].map(|(end, along_m)| {
            if is_cut[end] {
                line.point_at(along_m, 0.0)
            } else {
                line.end_point(end)
            }
        });
        let points: Vec<Vec2> = [first]
            .into_iter()
            .chain(inner.map(|(point, _)| point))
            .chain([last])
            .collect();
        if end_m - start_m >= MIN_PIECE_M {
            pieces.push(draft.add_footway(Footway {
                line: CentreLine::new(&points),
                gates: [0, 1].map(|end| is_cut[end] || footway.gates[end]),
                ..footway.clone()
            }));
        }
    }
    pieces
}
