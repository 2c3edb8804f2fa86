//! The market hall, the warehouses and the lighthouse.

use super::massing::Shape;
use super::{plain, style};
use crate::base::polygon::{Polygon, Rect};
use crate::base::random::Rng;
use crate::city::{Building, Family, Harbour, Pier, Roof, Terrain, Tier, Use};
use crate::generate::Site;
use crate::generate::piers::BREAKWATER_HEAD_M;

const ALLEY_M: f32 = 9.0;
/// How far from the quay's edge each row of sheds begins and ends. One faces the water, and one the drive.
const ROWS_M: [[f32; 2]; 2] = [[17.0, 45.0], [57.0, 86.0]];

pub fn sheds(site: &Site, terrain: &Terrain) -> Vec<Building> {
    let harbour = &terrain.harbour;
    let rng = &mut site.stream("harbour").rng(0);
    let mut sheds = Vec::new();
    for (row, [near_m, far_m]) in ROWS_M.into_iter().enumerate() {
        let mut from_m = 20.0;
        let end_m = Harbour::YARD_FROM * harbour.length_m - ALLEY_M;
        while end_m - from_m > 20.0 {
            let is_market = sheds.is_empty();
            let to_m = (from_m
                + if is_market {
                    72.0
                } else {
                    rng.between(34.0, 58.0)
                })
            .min(end_m);
            let lot =
                Rect::between(harbour.point(from_m, near_m), harbour.point(to_m, far_m)).polygon();
            let (family, floors, floor_m, roof, rise_m) = match is_market {
                true => (Family::Civic, 1, 8.5, Roof::Vault, 9.0),
                false => (
                    Family::Warehouse,
                    2 + rng.below(3) as u32,
                    4.0,
                    Roof::Gable,
                    5.5,
                ),
            };
            let facing = harbour.seaward * [1.0, -1.0][row];
            let shape = Shape::facing(
                facing,
                vec![Tier::upright(lot.clone(), floors)],
                roof,
                rise_m,
            );
            sheds.push(Building {
                wall_color: style::color(style::RED_BRICK, rng),
                usage: if is_market { Use::Market } else { Use::Storage },
                name: is_market.then(|| site.name("Market", 0)),
                year: 1850 + rng.below(60) as u16,
                ..plain(site, lot, family, floors as f32 * floor_m, shape)
            });
            from_m = to_m + ALLEY_M;
        }
    }
    sheds.push(lighthouse(site, &terrain.piers[0], rng));
    sheds
}

fn lighthouse(site: &Site, breakwater: &Pier, rng: &mut Rng) -> Building {
    let spine = &breakwater.spine;
    let landward = (spine[spine.len() - 2] - spine[spine.len() - 1]).normalize();
    let base = Polygon::regular(
        spine[spine.len() - 1] - landward * BREAKWATER_HEAD_M / 2.0,
        5.5,
        8,
        landward,
    );
    let shape = Shape::facing(
        landward,
        vec![Tier::upright(base.clone(), 1)],
        Roof::Lantern,
        25.0,
    );
    Building {
        wall_color: [232, 228, 218],
        is_stuccoed: true,
        usage: Use::Lighthouse,
        name: Some(site.name("Light", 0)),
        year: 1800 + rng.below(70) as u16,
        ..plain(site, base, Family::House, 4.0, shape)
    }
}
