//! The shape of a building: its footprint, its setbacks and its roof.

use super::footprints::{self, cut_corners, notched, with_courts};
use super::lots::is_frontage;
use crate::base::path::distance_to_segment;
use crate::base::polygon::Polygon;
use crate::base::random::Rng;
use crate::city::{Character, Family, Roof, Tier};
use glam::Vec2;

/// No setback leaves less than this.
const THINNEST_TIER_M: f32 = 11.0;
/// Room for a parapet to turn both corners.
const SHORTEST_WALL_M: f32 = 1.0;

pub struct Shape {
    pub tiers: Vec<Tier>,
    pub roof: Roof,
    pub roof_rise_m: f32,
    pub fronts: u32,
}

impl Shape {
    /// Its fronts are the walls of its lowest tier that look along the unit vector `facing`.
    pub fn facing(facing: Vec2, tiers: Vec<Tier>, roof: Roof, roof_rise_m: f32) -> Self {
        let fronts = fronts(&tiers[0].outline, |a, b| {
            (a - b).normalize().perp().dot(facing) > 0.99
        });
        Self {
            tiers,
            roof,
            roof_rise_m,
            fronts,
        }
    }
}

fn fronts(footprint: &Polygon, is_front: impl Fn(Vec2, Vec2) -> bool) -> u32 {
    footprint
        .edges()
        .enumerate()
        .map(|(edge, (a, b))| u32::from(is_front(a, b)) << edge)
        .sum()
}

pub fn shape(
    family: Family,
    character: Character,
    lot: &Polygon,
    block: &Polygon,
    floors: u32,
    rng: &mut Rng,
) -> Shape {
    let streets: Vec<(Vec2, Vec2)> = lot
        .edges()
        .filter(|&(a, b)| is_frontage(block, a, b))
        .collect();
    let faces_street = |a: Vec2, b: Vec2| {
        streets.iter().any(|&(c, d)| {
            let (along, length_m) = (d - c).normalize_and_length();
            (b - a).normalize().dot(along) > 0.97
                && (0.0..length_m).contains(&(a.midpoint(b) - c).dot(along))
        })
    };
    let footprint =
        footprints::on_lot(family, lot, &streets, floors, rng).simplified(SHORTEST_WALL_M);
    let mut tiers = vec![Tier::upright(footprint, floors)];
    for (floor, step_m) in setbacks(family, floors, rng) {
        let below = tiers.len() - 1;
        let lowest_floor = below
            .checked_sub(1)
            .map_or(0, |lower| tiers[lower].top_floor);
        // Towers also draw back from their neighbours, so that every side can have windows.
        let party_step_m = if floors > 14 { step_m * 0.7 } else { 0.0 };
        let outline = tiers[below].outline.inset_by(|a, b| {
            if faces_street(a, b) {
                step_m
            } else {
                party_step_m
            }
        });
        if outline.thickness() >= THINNEST_TIER_M && floor > lowest_floor && floor < floors {
            tiers[below].top_floor = floor;
            let outline = if family == Family::GlassTower && below == 0 {
                shaft(outline, rng)
            } else {
                outline
            };
            tiers.push(Tier::upright(outline.simplified(SHORTEST_WALL_M), floors));
        }
    }
    let (roof, roof_rise_m) = roof(
        family,
        character,
        &tiers[tiers.len() - 1].outline,
        floors,
        rng,
    );
    let street_edge = tiers[0]
        .outline
        .edges()
        .position(|(a, b)| a.distance(b) > 21.0 && faces_street(a, b));
    match (family, &mut tiers[..], street_edge) {
        (Family::DecoTower, [_, shaft @ ..], _)
            if rng.chance(0.6) && shaft.iter().all(|tier| tier.outline.is_rectangle()) =>
        {
            shaft
                .iter_mut()
                .for_each(|tier| tier.outline = notched(&tier.outline, 2.4));
        }
        (Family::Apartments | Family::MasonryOffice, [whole], Some(edge))
            if roof == Roof::Flat && floors > 4 && whole.outline.is_rectangle() =>
        {
            let wings = Tier::upright(with_courts(&whole.outline, edge), floors);
            whole.top_floor = 1 + rng.below(2) as u32;
            tiers.push(wings);
        }
        _ => {}
    }
    // A canted corner and a prow look on the street too.
    let is_cant = |a: Vec2, b: Vec2| {
        let touches = |&&(c, d): &&(Vec2, Vec2)| {
            [a, b]
                .iter()
                .any(|&end| distance_to_segment(end, c, d) < 0.1)
        };
        family != Family::House
            && a.distance(b) < 5.0
            && streets.iter().filter(touches).count() == 2
    };
    let fronts = fronts(&tiers[0].outline, |a, b| {
        faces_street(a, b) || is_cant(a, b)
    });

    Shape {
        tiers,
        roof,
        roof_rise_m,
        fronts,
    }
}

/// A glass tower's plan above its podium: square, with cut corners, or with rounded ones.
fn shaft(outline: Polygon, rng: &mut Rng) -> Polygon {
    let depth_m = outline.thickness() * rng.between(0.08, 0.17);
    let cut = |outline: &Polygon, depth_m: f32| {
        cut_corners(
            outline,
            |_, cosine| if cosine > -0.8 { depth_m } else { 0.0 },
        )
    };
    match rng.below(5) {
        0 | 1 if outline.is_rectangle() => cut(&outline, depth_m),
        2 if outline.is_rectangle() => cut(&cut(&outline, depth_m * 1.2), depth_m * 0.3),
        _ => outline,
    }
}

/// The floors at which a building steps back, and by how many metres.
fn setbacks(family: Family, floors: u32, rng: &mut Rng) -> Vec<(u32, f32)> {
    let at = |share: f32| (floors as f32 * share) as u32;
    let podium = 3 + rng.below(5) as u32;
    match family {
        Family::GlassTower if rng.chance(0.45) => {
            vec![
                (podium, rng.between(2.5, 5.0)),
                (at(rng.between(0.7, 0.9)), rng.between(2.0, 4.0)),
            ]
        }
        Family::GlassTower | Family::ConcreteOffice => vec![(podium, rng.between(2.5, 5.5))],
        Family::DecoTower => {
            let street_wall = (podium + 5).min(at(0.45));
            let shares = [
                rng.between(0.5, 0.62),
                rng.between(0.7, 0.8),
                rng.between(0.86, 0.94),
            ];
            [street_wall]
                .into_iter()
                .chain(shares.map(at))
                .map(|floor| (floor, rng.between(1.8, 3.2)))
                .collect()
        }
        Family::MasonryOffice | Family::Apartments if floors > 10 => {
            let first = at(rng.between(0.55, 0.8));
            vec![
                (first, rng.between(2.0, 3.5)),
                ((first + floors) / 2 + 1, rng.between(1.8, 3.0)),
            ]
        }
        _ => Vec::new(),
    }
}

fn roof(
    family: Family,
    character: Character,
    top: &Polygon,
    floors: u32,
    rng: &mut Rng,
) -> (Roof, f32) {
    use Roof::*;
    let choices: &[Roof] = match family {
        Family::GlassTower | Family::ConcreteOffice if floors > 45 => &[Flat, Flat, Mast],
        Family::DecoTower if floors > 40 => &[Spire, Spire, Pyramid, Flat],
        Family::DecoTower => &[Flat, Flat, Pyramid],
        Family::House => &[Gable, Gable, Hip],
        _ if character == Character::OldTown && floors < 12 => &[Gable, Gable, Gable, Mansard],
        Family::Tenement if character == Character::Suburb => &[Gable, Hip, Mansard, Flat],
        Family::Apartments if character == Character::Parkside => &[Mansard, Flat],
        Family::RowHouse | Family::Tenement if character == Character::Painted => {
            &[Gable, Hip, Flat]
        }
        Family::RowHouse if character == Character::Brownstone => &[Flat, Flat, Flat, Mansard],
        Family::MasonryOffice => &[Flat, Flat, Flat, Mansard, Hip],
        Family::Apartments | Family::Tenement => &[Flat, Flat, Flat, Flat, Flat, Mansard],
        Family::RowHouse => &[Flat, Flat, Gable, Gable, Mansard, Hip],
        Family::Warehouse => &[Flat, Gable],
        _ => &[Flat],
    };

    let width_m = top.thickness();
    match rng.pick(choices) {
        roof @ (Gable | Hip) if top.is_rectangle() => (roof, (width_m * 0.3).clamp(2.6, 5.5)),
        Mansard if width_m > 6.0 => (Mansard, 3.2),
        Pyramid => (Pyramid, width_m * rng.between(0.5, 0.95)),
        Spire => (Spire, width_m * 0.9 + rng.between(18.0, 42.0)),
        Mast => (Mast, rng.between(28.0, 60.0)),
        // The stair and lift housing.
        _ => (
            Flat,
            if floors > 12 && width_m > THINNEST_TIER_M {
                rng.between(4.0, 7.0)
            } else {
                2.6
            },
        ),
    }
}
