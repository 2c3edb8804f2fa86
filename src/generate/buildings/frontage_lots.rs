//! Cuts a block of any shape into lots that follow its frontage, and finds what each can build on.
//!
//! A row of points is set a little behind the frontage, and each lot is the ground nearest to one
//! of them. The sides of a lot are therefore square to the street however that curves, and the
//! backs meet down the middle of the block.

use super::lots::is_frontage;
use super::massing::edge_mask;
use crate::base::math::{lerp, tan};
use crate::base::polygon::Polygon;
use crate::base::polyline::{are_within, distance_to_segment};
use crate::base::random::Rng;
use crate::base::region::{Region, RegionPiece};
use crate::city::CentreLine;
use glam::Vec2;

/// How far behind the frontage the points stand.
const POINT_DEPTH_M: f32 = 4.5;
const MIN_SPACING_M: f32 = 6.6;
const MIN_LOT_THICKNESS_M: f32 = 6.0;
const MIN_HOUSE_THICKNESS_M: f32 = 4.0;
/// The outline has a corner where it turns left by more than this.
const CORNER_RAD: f32 = 0.6;

pub struct FrontageLot {
    pub outline: Polygon,
    /// The convex part of it that is near enough to the street to be built on.
    pub footprint: Polygon,
    /// Bit `i` is set if edge `i` of the footprint faces the street.
    pub fronts: u32,
}

/// Cuts a block into lots about `width_m` wide, whose buildings are up to `depth_m` deep.
pub fn cut_along_frontage(
    block: &Polygon,
    width_m: f32,
    depth_m: f32,
    rng: &mut Rng,
) -> Vec<FrontageLot> {
    let mut points = row_of_points(block, width_m, rng);
    let mut depths_m: Vec<f32> = points
        .iter()
        .map(|_| depth_m * rng.between(0.82, 1.1))
        .collect();
    let lot_of = |points: &[Vec2], depths_m: &[f32], index: usize| {
        lot_around(block, points, index, depths_m[index])
    };
    let mut lots: Vec<Option<FrontageLot>> = (0..points.len())
        .map(|index| lot_of(&points, &depths_m, index))
        .collect();
    // A point whose lot is of no use leaves its ground to its neighbours.
    while let Some(useless) = lots.iter().position(Option::is_none) {
        points.remove(useless);
        depths_m.remove(useless);
        lots = (0..points.len())
            .map(|index| lot_of(&points, &depths_m, index))
            .collect();
    }
    lots.into_iter().flatten().collect()
}

/// Returns a point in each corner of a block, and points about `spacing_m` apart between those.
fn row_of_points(block: &Polygon, spacing_m: f32, rng: &mut Rng) -> Vec<Vec2> {
    let turns_rad: Vec<f32> = block
        .vertices_with_neighbours()
        .map(|[previous, vertex, next]| (vertex - previous).angle_to(next - vertex))
        .collect();
    let count = turns_rad.len();
    let mut corners: Vec<usize> = (0..count)
        .filter(|&index| turns_rad[index] > CORNER_RAD)
        .collect();
    if corners.is_empty() {
        corners.push(0);
    }
    // A corner's point is as deep behind both of its sides, and so this far along each.
    let run_to_point_m =
        |corner: usize| POINT_DEPTH_M * tan(turns_rad[corner].clamp(0.0, 2.6) / 2.0);
    let mut in_corners = Vec::new();
    let mut between = Vec::new();
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let last = if to > from { to } else { to + count };
        let side = CentreLine::new(&Vec::from_iter(
            (from..=last).map(|index| block.vertices[index % count]),
        ));
        let first_m = run_to_point_m(from);
        let last_m = side.length_m() - run_to_point_m(to);
        let point_at = |along_m: f32| {
            let [behind, ahead] = [-2.0, 2.0].map(|run_m| side.point_at(along_m + run_m, 0.0));
            side.point_at(along_m, 0.0) + (ahead - behind).normalize().perp() * POINT_DEPTH_M
        };
        in_corners.push(point_at(first_m));
        let gaps = ((last_m - first_m) / spacing_m).round();
        between.extend((1..gaps as u32).map(|gap| {
            point_at(lerp(
                first_m,
                last_m,
                (gap as f32 + rng.between(-0.14, 0.14)) / gaps,
            ))
        }));
    }
    let mut kept: Vec<(usize, Vec2)> = Vec::new();
    for point in in_corners.into_iter().chain(between) {
        let is_deep_enough =
            block.contains(point) && block.distance_to_outline(point) > 0.7 * POINT_DEPTH_M;
        if is_deep_enough
            && kept
                .iter()
                .all(|(_, other)| other.distance(point) > MIN_SPACING_M)
        {
            let nearest_edge = block
                .edges()
                .enumerate()
                .min_by_key(|&(_, (a, b))| distance_to_segment(point, a, b).to_bits());
            kept.push((nearest_edge.map_or(0, |(edge, _)| edge), point));
        }
    }
    // Neighbours in the street are neighbours in the list.
    kept.sort_by_key(|&(edge, point)| (edge, point.distance(block.vertices[edge]).to_bits()));
    kept.into_iter().map(|(_, point)| point).collect()
}

/// Returns the lot of the point at `index`, unless it is a sliver, is in several parts, or has no
/// room for a house.
fn lot_around(block: &Polygon, points: &[Vec2], index: usize, depth_m: f32) -> Option<FrontageLot> {
    const MIN_SCRAP_M2: f32 = 0.5;
    let own = points[index];
    let mut cell = block.bounds().grown(1.0).to_polygon();
    for &other in points.iter().filter(|&&other| other != own) {
        let middle = own.midpoint(other);
        if cell
            .vertices
            .iter()
            .any(|&vertex| (vertex - middle).dot(other - own) > 0.0)
        {
            cell = cell.clipped_to_half_plane(middle, (own - other).normalize());
        }
    }
    let mut outline = cell.edges().fold(block.clone(), |part, (start, end)| {
        part.clipped_to_half_plane(start, (end - start).normalize().perp())
    });
    if !outline.is_simple() {
        let shared = Region::from(block).intersection(&Region::from(&cell));
        let pieces: Vec<RegionPiece> = shared
            .pieces()
            .filter(|piece| piece.outline.area() > MIN_SCRAP_M2)
            .collect();
        let [only] = &pieces[..] else { return None };
        outline = Polygon::welded(only.outline.vertices.clone());
    }
    if !outline.is_simple() || outline.min_width() < MIN_LOT_THICKNESS_M {
        return None;
    }
    let (footprint, fronts) = buildable_part(block, &outline, own, depth_m)?;
    Some(FrontageLot {
        outline,
        footprint,
        fronts,
    })
}

/// Returns a lot's frontages as straight walls. Each stands for a run of edges that are nearly in
/// line, and lies behind all of them.
fn straight_frontages(block: &Polygon, lot: &Polygon) -> Vec<(Vec2, Vec2)> {
    const MAX_BEND_RAD: f32 = 0.35;
    let edges: Vec<(Vec2, Vec2)> = lot.edges().collect();
    let is_front = |&(start, end): &(Vec2, Vec2)| {
        is_frontage(block, start, end)
            && [start, end]
                .iter()
                .all(|&point| block.distance_to_outline(point) < 0.1)
    };
    let first = edges.iter().position(|edge| !is_front(edge)).unwrap_or(0);
    let mut runs: Vec<Vec<Vec2>> = Vec::new();
    for &(start, end) in edges[first..]
        .iter()
        .chain(&edges[..first])
        .filter(|edge| is_front(edge))
    {
        match runs.last_mut() {
            Some(run)
                if run.last() == Some(&start)
                    && (start - run[0]).angle_to(end - start).abs() < MAX_BEND_RAD =>
            {
                run.push(end)
            }
            _ => runs.push(vec![start, end]),
        }
    }
    let straighten = |run: Vec<Vec2>| {
        let [start, end] = [run[0], run[run.len() - 1]];
        let inward = (end - start).normalize().perp();
        let intrusion = inward
            * run
                .iter()
                .map(|&point| inward.dot(point - start))
                .fold(0.0, f32::max);
        (start + intrusion, end + intrusion)
    };
    runs.into_iter().map(straighten).collect()
}

/// Returns the convex part of a lot that lies within `depth_m` of the frontage nearest to `point`,
/// with the mask of its edges that face a street.
fn buildable_part(
    block: &Polygon,
    lot: &Polygon,
    point: Vec2,
    depth_m: f32,
) -> Option<(Polygon, u32)> {
    const MIN_FRONT_M: f32 = 3.0;
    const MIN_WALL_M: f32 = 1.0;
    let frontages = straight_frontages(block, lot);
    let long = frontages
        .iter()
        .filter(|(start, end)| start.distance(*end) > MIN_FRONT_M);
    let &(start, end) =
        long.min_by_key(|&&(start, end)| distance_to_segment(point, start, end).to_bits())?;
    let inward = (end - start).normalize().perp();
    let mut footprint = Polygon::convex_hull(lot.vertices.clone())
        .clipped_to_half_plane(start + inward * depth_m, -inward);
    for &(start, end) in &frontages {
        let borders_it = footprint.contains(start.midpoint(end))
            || footprint
                .edges()
                .any(|edge| are_within(edge, (start, end), 0.5));
        if borders_it {
            footprint = footprint.clipped_to_half_plane(start, (end - start).normalize().perp());
        }
    }
    let footprint = footprint.without_short_edges(MIN_WALL_M);
    let faces_street = |from: Vec2, to: Vec2| {
        from.distance(to) > MIN_FRONT_M
            && frontages.iter().any(|&(start, end)| {
                (to - from).normalize().dot((end - start).normalize()) > 0.95
                    && distance_to_segment(from.midpoint(to), start, end) < 0.6
            })
    };
    let is_on_lot = |point: Vec2| lot.distance_outside(point) < 0.02;
    let fits = footprint.vertices.len() <= 12
        && footprint
            .edges()
            .all(|(from, to)| is_on_lot(from) && is_on_lot(from.midpoint(to)));
    if !fits || footprint.min_width() < MIN_HOUSE_THICKNESS_M {
        return None;
    }
    let fronts = edge_mask(&footprint, faces_street);
    (fronts != 0).then_some((footprint, fronts))
}
