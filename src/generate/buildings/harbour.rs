//! The harbour's market hall, warehouses and lighthouse.

use super::massing::{Massing, RoofForm};
use super::{bare_building, style};
use crate::base::polygon::{Polygon, Rect};
use crate::base::random::Rng;
use crate::city::{Building, BuildingFamily, BuildingUse, Harbour, Pier, Roof, Tier};
use crate::derive::CityContext;
use crate::generate::piers::BREAKWATER_HEAD_M;
use glam::Vec2;
use std::ops::Range;

const ALLEY_M: f32 = 9.0;
const FIRST_SHED_M: f32 = 20.0;
const MIN_SHED_LENGTH_M: f32 = 20.0;
const MARKET_LENGTH_M: f32 = 72.0;
/// How far from the quay's edge the row of sheds that faces the water begins and ends, and the row
/// that faces the shore drive.
const QUAY_ROW_M: Range<f32> = 17.0..45.0;
const DRIVE_ROW_M: Range<f32> = 57.0..86.0;
const SHED_YEARS: Range<u16> = 1850..1910;

/// Returns two rows of sheds along the quay, as far as the container yard, and then the lighthouse.
/// The first shed is the market hall.
pub fn harbour_buildings(
    context: &CityContext,
    harbour: &Harbour,
    breakwater: &Pier,
) -> Vec<Building> {
    let rng = &mut context.stream("harbour").rng(0);
    let row_end_m = Harbour::YARD_START_SHARE * harbour.length_m - ALLEY_M;
    let mut buildings = Vec::new();
    for (inland_m, facing) in [
        (QUAY_ROW_M, harbour.seaward),
        (DRIVE_ROW_M, -harbour.seaward),
    ] {
        let mut from_m = FIRST_SHED_M;
        while row_end_m - from_m > MIN_SHED_LENGTH_M {
            let is_market = buildings.is_empty();
            let length_m = if is_market {
                MARKET_LENGTH_M
            } else {
                rng.between(34.0, 58.0)
            };
            let to_m = (from_m + length_m).min(row_end_m);
            let lot = Rect::from_corners(
                harbour.point_at(from_m, inland_m.start),
                harbour.point_at(to_m, inland_m.end),
            )
            .to_polygon();
            let mut shed = if is_market {
                market_hall(context, lot, facing)
            } else {
                warehouse(context, lot, facing, rng)
            };
            shed.wall_color = style::random_wall_color(style::RED_BRICK, rng);
            shed.year_built = style::random_year(SHED_YEARS, rng);
            buildings.push(shed);
            from_m = to_m + ALLEY_M;
        }
    }

    buildings.push(lighthouse(context, breakwater, rng));
    buildings
}

/// Returns the massing of a building that covers its whole lot in one tier.
fn single_tier(lot: &Polygon, floors: u32, facing: Vec2, roof: RoofForm) -> Massing {
    Massing::with_front_towards(facing, vec![Tier::upright(lot.clone(), floors)], roof)
}

/// Returns a named hall of one floor under a barrel vault, with no colour or year yet.
fn market_hall(context: &CityContext, lot: Polygon, facing: Vec2) -> Building {
    const HEIGHT_M: f32 = 8.5;
    let roof = RoofForm {
        kind: Roof::Vault,
        rise_m: 9.0,
    };
    let massing = single_tier(&lot, 1, facing, roof);
    Building {
        usage: BuildingUse::Market,
        name: Some(context.place_name("Market", 0)),
        ..bare_building(context, lot, BuildingFamily::Civic, HEIGHT_M, massing)
    }
}

/// Returns a gabled warehouse of two to four floors, with no colour or year yet.
fn warehouse(context: &CityContext, lot: Polygon, facing: Vec2, rng: &mut Rng) -> Building {
    const FLOOR_M: f32 = 4.0;
    let floors = 2 + rng.index_below(3) as u32;
    let roof = RoofForm {
        kind: Roof::Gable,
        rise_m: 5.5,
    };
    let massing = single_tier(&lot, floors, facing, roof);
    Building {
        usage: BuildingUse::Storage,
        ..bare_building(
            context,
            lot,
            BuildingFamily::Warehouse,
            floors as f32 * FLOOR_M,
            massing,
        )
    }
}

/// Returns a lighthouse on an octagonal base, in the middle of the breakwater's head.
fn lighthouse(context: &CityContext, breakwater: &Pier, rng: &mut Rng) -> Building {
    const BASE_RADIUS_M: f32 = 5.5;
    const BASE_HEIGHT_M: f32 = 4.0;
    let centre_line = &breakwater.centre_line;
    let walk_end = centre_line[centre_line.len() - 1];
    let landward = (centre_line[centre_line.len() - 2] - walk_end).normalize();
    let centre = walk_end - landward * BREAKWATER_HEAD_M / 2.0;
    let base = Polygon::regular(centre, BASE_RADIUS_M, 8, landward);
    let tower = RoofForm {
        kind: Roof::Lantern,
        rise_m: 25.0,
    };
    let massing = single_tier(&base, 1, landward, tower);
    Building {
        wall_color: [232, 228, 218],
        is_stuccoed: true,
        usage: BuildingUse::Lighthouse,
        name: Some(context.place_name("Light", 0)),
        year_built: style::random_year(1800..1870, rng),
        ..bare_building(context, base, BuildingFamily::House, BASE_HEIGHT_M, massing)
    }
}
