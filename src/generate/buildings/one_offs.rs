//! The designs of commissioned buildings.

use super::commissions::{Brief, Commission};
use super::massing::Shape;
use super::{plain, style};
use crate::base::math::{lerp, sin};
use crate::base::polygon::{Polygon, Rect};
use crate::base::random::Rng;
use crate::city::{Building, Family, Roof, Tier, Use};
use crate::generate::Site;
use glam::Vec2;
use std::f32::consts::{FRAC_PI_2, PI, SQRT_2};

/// Room for a portico between a public building and the sidewalk.
const FORECOURT_M: f32 = 7.0;
const LOBBY_FLOORS: u32 = 2;

pub fn design(site: &Site, commission: &Commission, rng: &mut Rng) -> Building {
    use {Brief::*, Family::*, Roof::*};
    let half_m = (commission.lot.size().y / 2.0 - 2.0).min(24.0);
    let hall = |[front_m, back_m]: [f32; 2], half_m: f32, floors: u32| {
        Tier::upright(
            Rect::between(
                commission.point(front_m, -half_m),
                commission.point(back_m, half_m),
            )
            .polygon(),
            floors,
        )
    };
    let round = |radius_m: f32, sides: u32| {
        Polygon::regular(
            commission.point(half_m + 2.0, 0.0),
            radius_m,
            sides,
            commission.facing,
        )
    };
    let tower_m = (site.centres[0].h0_m * rng.between(0.8, 1.05)).max(110.0);
    let floors = (tower_m / 4.0) as u32;

    let (family, tiers, floor_m, roof, rise_m) = match commission.brief {
        Brief::Needle => (
            Civic,
            vec![Tier::upright(round(half_m.min(19.0), 12), 2)],
            4.5,
            Roof::Needle,
            1.2 * tower_m,
        ),
        Twist => {
            let plan = round(half_m, 4);
            let turn = rng.pick(&[-1.5, 1.5]) * FRAC_PI_2;
            let twisted = |up: f32| plan.turned(plan.centroid(), Vec2::from_angle(turn * up));
            (GlassTower, leaning(floors, 30, twisted), 4.0, Flat, 6.0)
        }
        Shard => (
            GlassTower,
            leaning(floors, 8, |up| {
                round(half_m * SQRT_2 * lerp(1.0, 0.16, up), 4)
            }),
            4.0,
            Mast,
            46.0,
        ),
        Bulb => {
            let girth = |up: f32| half_m * sin(PI * lerp(0.27, 0.93, up));
            (
                GlassTower,
                leaning(floors * 3 / 4, 16, |up| round(girth(up), 16)),
                4.0,
                Dome,
                7.0,
            )
        }
        CityHall => (
            Civic,
            vec![hall([FORECOURT_M, 46.0], half_m, 3)],
            6.0,
            Dome,
            36.0,
        ),
        Cathedral => (
            Civic,
            vec![hall([3.0, 52.0], 12.0, 2)],
            10.5,
            Steeples,
            52.0,
        ),
        ClockTower => (
            Civic,
            vec![
                hall([FORECOURT_M, 31.0], half_m.min(18.0), 2),
                hall([13.5, 24.5], 5.5, 11),
            ],
            5.0,
            Clock,
            26.0,
        ),
        Museum => (
            Civic,
            vec![hall([FORECOURT_M, 36.0], half_m, 2)],
            7.5,
            Vault,
            8.0,
        ),
        PowerPlant => (
            Warehouse,
            vec![hall([1.0, 52.0], half_m, 3)],
            8.0,
            Stacks,
            58.0,
        ),
        Waterworks => (
            Warehouse,
            vec![hall([3.0, 40.0], half_m.min(16.0), 2)],
            5.5,
            Tank,
            34.0,
        ),
        School => (
            Civic,
            vec![hall([FORECOURT_M, 23.0], half_m, 3)],
            4.2,
            Hip,
            4.6,
        ),
        Brief::Garage => (
            Family::Garage,
            vec![hall([0.0, 34.0], half_m + 2.0, 4 + rng.below(3) as u32)],
            3.1,
            Flat,
            2.6,
        ),
    };
    let (kind, usage, palette, [first_year, last_year]) = match commission.brief {
        Brief::Needle => ("Needle", Use::Broadcasting, style::STONE, [1960, 1976]),
        Twist => ("Helix", Use::Offices, style::GLASS, [2005, 2025]),
        Shard => ("Pinnacle", Use::Offices, style::GLASS, [2005, 2025]),
        Bulb => ("Rotunda", Use::Offices, style::GLASS, [2000, 2020]),
        CityHall => ("City Hall", Use::Government, style::STONE, [1860, 1910]),
        Cathedral => ("Cathedral", Use::Church, style::STONE, [1740, 1850]),
        ClockTower => (
            "Clock Tower",
            Use::Government,
            style::RED_BRICK,
            [1850, 1900],
        ),
        Museum => ("Museum", Use::Museum, style::STONE, [1870, 1915]),
        PowerPlant => (
            "Power Station",
            Use::PowerPlant,
            style::RED_BRICK,
            [1905, 1935],
        ),
        Waterworks => (
            "Waterworks",
            Use::Waterworks,
            style::RED_BRICK,
            [1880, 1910],
        ),
        School => ("School", Use::School, style::RED_BRICK, [1890, 1935]),
        Brief::Garage => ("Garage", Use::Garage, style::CONCRETE, [1955, 1985]),
    };
    let height_m = floor_m * tiers[tiers.len() - 1].top_floor as f32;
    Building {
        wall_color: style::color(palette, rng),
        usage,
        year: first_year + rng.below(usize::from(last_year - first_year)) as u16,
        name: Some(if commission.brief == CityHall {
            kind.into()
        } else {
            site.name(kind, commission.serial)
        }),
        ..plain(
            site,
            commission.lot.polygon(),
            family,
            height_m,
            Shape::facing(commission.facing, tiers, roof, rise_m),
        )
    }
}

/// An upright lobby, then up to `count` tiers that follow `plan` from 0 at the foot to 1 at the
/// top, and an upright top floor.
fn leaning(floors: u32, count: u32, plan: impl Fn(f32) -> Polygon) -> Vec<Tier> {
    let shaft_floors = floors - LOBBY_FLOORS - 1;
    let count = count.min(shaft_floors);
    let below = |tier: u32| shaft_floors * tier / count;
    let at = |tier: u32| plan(below(tier) as f32 / shaft_floors as f32);
    let shaft = (0..count).map(|tier| Tier {
        outline: at(tier),
        head: Some(at(tier + 1)),
        top_floor: LOBBY_FLOORS + below(tier + 1),
    });
    [Tier::upright(at(0), LOBBY_FLOORS)]
        .into_iter()
        .chain(shaft)
        .chain([Tier::upright(at(count), floors)])
        .collect()
}
