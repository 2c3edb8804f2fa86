//! The shape of a building: its footprint, its setbacks and its roof.

use super::lots::is_frontage;
use crate::base::polygon::Polygon;
use crate::base::random::Dice;
use crate::city::{Family, Roof, Tier};
use glam::Vec2;

/// The strip in front of a row house that holds its stoop.
const FORECOURT_M: f32 = 2.2;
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

pub fn shape(family: Family, lot: &Polygon, block: &Polygon, floors: u32, dice: &mut Dice) -> Shape {
    let streets: Vec<(Vec2, Vec2)> = lot.edges().filter(|&(a, b)| is_frontage(block, a, b)).collect();
    let faces_street =
        |a: Vec2, b: Vec2| streets.iter().any(|&(c, d)| (b - a).normalize().dot((d - c).normalize()) > 0.999);
    let footprint = footprint(family, lot, &streets, floors, dice).simplified(SHORTEST_WALL_M);
    let fronts = footprint.edges().enumerate().map(|(edge, (a, b))| u32::from(faces_street(a, b)) << edge).sum();

    let mut tiers = vec![Tier { outline: footprint, top_floor: floors }];
    for (floor, step_m) in setbacks(family, floors, dice) {
        let below = tiers.len() - 1;
        let lowest_floor = below.checked_sub(1).map_or(0, |lower| tiers[lower].top_floor);
        // Towers also draw back from their neighbours, so that every side can have windows.
        let party_step_m = if floors > 14 { step_m * 0.7 } else { 0.0 };
        let outline = tiers[below].outline.inset_by(|a, b| if faces_street(a, b) { step_m } else { party_step_m });
        if outline.thickness() >= THINNEST_TIER_M && floor > lowest_floor && floor < floors {
            tiers[below].top_floor = floor;
            let chamfer = family == Family::GlassTower && below == 0 && dice.chance(0.4);
            let outline =
                if chamfer { chamfered(&outline, outline.thickness() * dice.between(0.08, 0.17)) } else { outline };
            tiers.push(Tier { outline: outline.simplified(SHORTEST_WALL_M), top_floor: floors });
        }
    }
    let (roof, roof_rise_m) = roof(family, &tiers[tiers.len() - 1].outline, floors, dice);
    Shape { tiers, roof, roof_rise_m, fronts }
}

/// Low buildings leave a yard behind them, and row houses a forecourt.
fn footprint(family: Family, lot: &Polygon, streets: &[(Vec2, Vec2)], floors: u32, dice: &mut Dice) -> Polygon {
    let mut footprint = lot.clone();
    if let (&[(a, b)], ..=12) = (streets, floors) {
        let inward = (b - a).normalize().perp();
        let depth_m = if family == Family::RowHouse { dice.between(14.0, 17.0) } else { dice.between(17.0, 23.0) };
        footprint = footprint.clipped(a + inward * depth_m, -inward);
    }
    if family == Family::RowHouse {
        footprint = streets.iter().fold(footprint, |rest, &(a, b)| {
            let inward = (b - a).normalize().perp();
            rest.clipped(a + inward * FORECOURT_M, inward)
        });
    }
    if footprint.thickness() > 3.0 { footprint } else { lot.clone() }
}

/// The floors at which a building steps back, and by how many metres.
fn setbacks(family: Family, floors: u32, dice: &mut Dice) -> Vec<(u32, f32)> {
    let at = |share: f32| (floors as f32 * share) as u32;
    let podium = 3 + dice.below(5) as u32;
    match family {
        Family::GlassTower if dice.chance(0.45) => {
            vec![(podium, dice.between(2.5, 5.0)), (at(dice.between(0.7, 0.9)), dice.between(2.0, 4.0))]
        }
        Family::GlassTower | Family::ConcreteOffice => vec![(podium, dice.between(2.5, 5.5))],
        Family::DecoTower => {
            let street_wall = (podium + 5).min(at(0.45));
            let shares = [dice.between(0.5, 0.62), dice.between(0.7, 0.8), dice.between(0.86, 0.94)];
            [street_wall].into_iter().chain(shares.map(at)).map(|floor| (floor, dice.between(1.8, 3.2))).collect()
        }
        Family::MasonryOffice | Family::Apartments if floors > 10 => {
            let first = at(dice.between(0.55, 0.8));
            vec![(first, dice.between(2.0, 3.5)), ((first + floors) / 2 + 1, dice.between(1.8, 3.0))]
        }
        _ => Vec::new(),
    }
}

fn chamfered(outline: &Polygon, depth_m: f32) -> Polygon {
    outline.edges().zip(outline.edges().cycle().skip(1)).fold(outline.clone(), |rest, ((a, corner), (_, b))| {
        let inward = ((corner - a).normalize().perp() + (b - corner).normalize().perp()).normalize();
        rest.clipped(corner + inward * depth_m, inward)
    })
}

fn roof(family: Family, top: &Polygon, floors: u32, dice: &mut Dice) -> (Roof, f32) {
    use Roof::*;
    let choices: &[Roof] = match family {
        Family::GlassTower | Family::ConcreteOffice if floors > 45 => &[Flat, Flat, Mast],
        Family::DecoTower if floors > 40 => &[Spire, Spire, Pyramid, Flat],
        Family::DecoTower => &[Flat, Flat, Pyramid],
        Family::MasonryOffice => &[Flat, Flat, Flat, Mansard, Hip],
        Family::Apartments | Family::Tenement => &[Flat, Flat, Flat, Flat, Flat, Mansard],
        Family::RowHouse => &[Flat, Flat, Gable, Gable, Mansard, Hip],
        Family::Warehouse => &[Flat, Gable],
        Family::GlassTower | Family::ConcreteOffice => &[Flat],
    };
    let is_rectangle = top.0.len() == 4 && top.area() > 0.99 * top.bounds().size().element_product();
    let width_m = top.thickness();
    match dice.pick(choices) {
        roof @ (Gable | Hip) if is_rectangle => (roof, (width_m * 0.3).clamp(2.6, 5.5)),
        Mansard if width_m > 6.0 => (Mansard, 3.2),
        Pyramid => (Pyramid, width_m * dice.between(0.5, 0.95)),
        Spire => (Spire, width_m * 0.9 + dice.between(18.0, 42.0)),
        Mast => (Mast, dice.between(28.0, 60.0)),
        // The stair and lift housing.
        _ => (Flat, if floors > 12 { dice.between(4.0, 7.0) } else { 2.6 }),
    }
}
