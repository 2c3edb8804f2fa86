//! Outlines in plan: yards, forecourts, blunted tips, chamfered corners and light courts.

use crate::base::polygon::{Polygon, Rect};
use crate::base::random::Rng;
use crate::city::BuildingFamily;
use glam::Vec2;

/// The strip in front of a row house that holds its stoop.
const FORECOURT_M: f32 = 2.2;
/// The width at which a flatiron's tip is cut off.
const PROW_WIDTH_M: f32 = 2.6;
/// A building with more floors covers its lot right to the back.
const MAX_FLOORS_WITH_YARD: u32 = 12;
/// If less than this would be left, the whole lot is built on.
const MIN_THICKNESS_M: f32 = 3.0;

/// Returns the part of a lot that is built on, which is convex. `frontages` are the lot's edges
/// that lie on a street.
pub fn random_footprint(
    family: BuildingFamily,
    lot: &Polygon,
    frontages: &[(Vec2, Vec2)],
    floors: u32,
    rng: &mut Rng,
) -> Polygon {
    if family == BuildingFamily::House
        && let Some(house) = detached_house(lot, frontages, rng)
    {
        return house;
    }
    let mut footprint = lot.clone();
    // A low building that is not on a corner leaves a yard behind it.
    if let &[(start, end)] = frontages
        && floors <= MAX_FLOORS_WITH_YARD
    {
        let inward = (end - start).normalize().perp();
        let depth_m = if family == BuildingFamily::RowHouse {
            rng.between(14.0, 17.0)
        } else {
            rng.between(17.0, 23.0)
        };
        footprint = footprint.clipped_to_half_plane(start + inward * depth_m, -inward);
    }
    if family == BuildingFamily::RowHouse {
        for &(start, end) in frontages {
            let inward = (end - start).normalize().perp();
            footprint = footprint.clipped_to_half_plane(start + inward * FORECOURT_M, inward);
        }
    }
    footprint = blunt_corners(&footprint, family, frontages, rng);
    if footprint.min_width() > MIN_THICKNESS_M {
        footprint
    } else {
        lot.clone()
    }
}

/// Cuts every sharp tip back to a prow, and on some buildings chamfers the street corners.
fn blunt_corners(
    footprint: &Polygon,
    family: BuildingFamily,
    frontages: &[(Vec2, Vec2)],
    rng: &mut Rng,
) -> Polygon {
    const CHAMFER_CHANCE: f32 = 0.35;
    const CHAMFER_DEPTH_M: f32 = 1.9;
    /// A corner is a tip up to about 63°, and may be chamfered up to about 102°.
    const MIN_TIP_COSINE: f32 = 0.45;
    const MIN_CHAMFER_COSINE: f32 = -0.2;
    let is_street_corner = |vertex: Vec2| {
        frontages
            .iter()
            .filter(|&&(start, end)| start == vertex || end == vertex)
            .count()
            == 2
    };
    let may_be_chamfered = !matches!(
        family,
        BuildingFamily::RowHouse | BuildingFamily::GlassTower
    );
    let is_chamfered = may_be_chamfered && rng.chance(CHAMFER_CHANCE);
    cut_corners(footprint, |vertex, cosine| {
        if cosine >= MIN_TIP_COSINE {
            let cot_half_angle = ((1.0 + cosine) / (1.0 - cosine)).sqrt();
            PROW_WIDTH_M / 2.0 * cot_half_angle
        } else if is_chamfered && cosine >= MIN_CHAMFER_COSINE && is_street_corner(vertex) {
            CHAMFER_DEPTH_M
        } else {
            0.0
        }
    })
}

/// Returns a plain rectangle behind a front lawn, if the lot has room for one. It faces a frontage
/// that runs along an axis, along x for preference.
fn detached_house(lot: &Polygon, frontages: &[(Vec2, Vec2)], rng: &mut Rng) -> Option<Polygon> {
    const SIDE_YARD_M: f32 = 1.6;
    const MIN_HALF_WIDTH_M: f32 = 3.0;
    let axis_aligned = frontages
        .iter()
        .filter(|(start, end)| (start - end).abs().min_element() < 0.01);
    let &(start, end) = axis_aligned.min_by_key(|(start, end)| (start.y - end.y).abs() as u32)?;
    let along = (end - start).normalize();
    let inward = along.perp();
    let half_width_m = rng
        .between(4.6, 6.4)
        .min(start.distance(end) / 2.0 - SIDE_YARD_M);
    let lawn_m = rng.between(4.0, 6.0);
    let depth_m = rng.between(7.5, 9.5);
    let front = start.midpoint(end) + inward * lawn_m;
    let house = Rect::from_corners(
        front - along * half_width_m,
        front + along * half_width_m + inward * depth_m,
    )
    .to_polygon();
    let is_within_lot = house.vertices.iter().all(|&vertex| lot.contains(vertex));
    (half_width_m > MIN_HALF_WIDTH_M && is_within_lot).then_some(house)
}

/// Cuts each corner of a convex outline back along its bisector. `cut_depth_m` is given the vertex
/// and the cosine of its angle, and says how far.
pub fn cut_corners(outline: &Polygon, cut_depth_m: impl Fn(Vec2, f32) -> f32) -> Polygon {
    let mut rest = outline.clone();
    for [previous, vertex, next] in outline.vertices_with_neighbours() {
        let to_previous = (previous - vertex).normalize();
        let to_next = (next - vertex).normalize();
        let inward = (to_next - to_previous).normalize().perp();
        let depth_m = cut_depth_m(vertex, to_previous.dot(to_next));
        if depth_m > 0.0 {
            rest = rest.clipped_to_half_plane(vertex + inward * depth_m, inward);
        }
    }
    rest
}

/// Returns a rectangle with a square of `size_m` taken out of each corner.
pub fn with_notched_corners(rectangle: &Polygon, size_m: f32) -> Polygon {
    let notch = |[previous, vertex, next]: [Vec2; 3]| {
        let back = (previous - vertex).normalize() * size_m;
        let onward = (next - vertex).normalize() * size_m;
        [vertex + back, vertex + back + onward, vertex + onward]
    };
    Polygon {
        vertices: rectangle
            .vertices_with_neighbours()
            .flat_map(notch)
            .collect(),
    }
}

/// Returns a rectangle with light courts let into one edge, between wings of about 9 m.
pub fn with_light_courts(rectangle: &Polygon, edge: usize) -> Polygon {
    const MAX_COURTS: usize = 4;
    const MAX_DEPTH_M: f32 = 9.0;
    /// The width of a wing, and of a wing and a court, in court widths.
    const WING: f32 = 1.5;
    const WING_AND_COURT: f32 = 2.5;
    let start = rectangle.vertices[edge];
    let end = rectangle.vertices[(edge + 1) % 4];
    let court_count = ((start.distance(end) - 7.0) / 14.0) as usize;
    let inward = (end - start).normalize().perp();
    let depth = inward * (0.3 * rectangle.extent_along(start, inward)).min(MAX_DEPTH_M);
    let width = (end - start) / (WING_AND_COURT * court_count as f32 + WING);
    let court_vertices = |court: usize| {
        let first = start + width * (WING_AND_COURT * court as f32 + WING);
        [first, first + depth, first + width + depth, first + width]
    };
    let mut vertices = rectangle.vertices.clone();
    vertices.splice(
        edge + 1..edge + 1,
        (0..court_count.min(MAX_COURTS)).flat_map(court_vertices),
    );
    Polygon { vertices }
}
