//! Outlines in plan: yards, forecourts, blunted tips, cut corners and light courts.

use crate::base::polygon::{Polygon, Rect};
use crate::base::random::Rng;
use crate::city::Family;
use glam::Vec2;

/// The strip in front of a row house that holds its stoop.
const FORECOURT_M: f32 = 2.2;
/// The width at which a flatiron's tip is cut off.
const PROW_M: f32 = 2.6;

/// The part of a lot that is built on. `streets` are the lot's edges that lie on one. It is convex.
pub fn on_lot(
    family: Family,
    lot: &Polygon,
    streets: &[(Vec2, Vec2)],
    floors: u32,
    rng: &mut Rng,
) -> Polygon {
    if let Some(house) = (family == Family::House)
        .then(|| in_garden(lot, streets, rng))
        .flatten()
    {
        return house;
    }
    let mut footprint = lot.clone();
    // Low buildings leave a yard behind them.
    if let (&[(a, b)], ..=12) = (streets, floors) {
        let inward = (b - a).normalize().perp();
        let depth_m = if family == Family::RowHouse {
            rng.between(14.0, 17.0)
        } else {
            rng.between(17.0, 23.0)
        };
        footprint = footprint.clipped(a + inward * depth_m, -inward);
    }
    if family == Family::RowHouse {
        footprint = streets.iter().fold(footprint, |rest, &(a, b)| {
            let inward = (b - a).normalize().perp();
            rest.clipped(a + inward * FORECOURT_M, inward)
        });
    }
    let is_street_corner = |corner: Vec2| {
        streets
            .iter()
            .filter(|&&(a, b)| a == corner || b == corner)
            .count()
            == 2
    };
    let canted = family != Family::RowHouse && family != Family::GlassTower && rng.chance(0.35);
    footprint = cut_corners(&footprint, |corner, cosine| match cosine {
        0.45.. => PROW_M / 2.0 * ((1.0 + cosine) / (1.0 - cosine)).sqrt(),
        -0.2.. if canted && is_street_corner(corner) => 1.9,
        _ => 0.0,
    });
    if footprint.thickness() > 3.0 {
        footprint
    } else {
        lot.clone()
    }
}

/// A plain rectangle behind a front lawn, if the lot has room for one.
fn in_garden(lot: &Polygon, streets: &[(Vec2, Vec2)], rng: &mut Rng) -> Option<Polygon> {
    let &(a, b) = streets
        .iter()
        .filter(|(a, b)| (a - b).abs().min_element() < 0.01)
        .min_by_key(|(a, b)| (a.y - b.y).abs() as u32)?;
    let along = (b - a).normalize();
    let half_m = rng.between(4.6, 6.4).min(a.distance(b) / 2.0 - 1.6);
    let front = a.midpoint(b) + along.perp() * rng.between(4.0, 6.0);
    let house = Rect::between(
        front - along * half_m,
        front + along * half_m + along.perp() * rng.between(7.5, 9.5),
    )
    .polygon();
    (half_m > 3.0 && house.0.iter().all(|&corner| lot.contains(corner))).then_some(house)
}

/// Cuts each corner of a convex outline back by `depth_m`, which is given the corner and the
/// cosine of its angle.
pub fn cut_corners(outline: &Polygon, depth_m: impl Fn(Vec2, f32) -> f32) -> Polygon {
    outline
        .corners()
        .fold(outline.clone(), |rest, [before, corner, after]| {
            let back = (before - corner).normalize();
            let on = (after - corner).normalize();
            let inward = (on - back).normalize().perp();
            let depth_m = depth_m(corner, back.dot(on));
            if depth_m > 0.0 {
                rest.clipped(corner + inward * depth_m, inward)
            } else {
                rest
            }
        })
}

/// A rectangle with a square taken out of each corner.
pub fn notched(rectangle: &Polygon, size_m: f32) -> Polygon {
    let notch = |[before, corner, after]: [Vec2; 3]| {
        let back = (before - corner).normalize() * size_m;
        let on = (after - corner).normalize() * size_m;
        [corner + back, corner + back + on, corner + on]
    };
    Polygon(rectangle.corners().flat_map(notch).collect())
}

/// A rectangle with light courts let into one edge, between wings of about 9 m.
pub fn with_courts(rectangle: &Polygon, edge: usize) -> Polygon {
    let a = rectangle.0[edge];
    let b = rectangle.0[(edge + 1) % 4];
    let courts = ((a.distance(b) - 7.0) / 14.0) as usize;
    let inward = (b - a).normalize().perp();
    let depth = inward * (0.3 * rectangle.reach(a, inward)).min(9.0);
    // A wing is one and a half times as wide as a court.
    let unit = (b - a) / (2.5 * courts as f32 + 1.5);
    let court = |court: usize| {
        let left = a + unit * (2.5 * court as f32 + 1.5);
        [left, left + depth, left + unit + depth, left + unit]
    };
    let mut corners = rectangle.0.clone();
    corners.splice(edge + 1..edge + 1, (0..courts.min(4)).flat_map(court));
    Polygon(corners)
}
