//! The designs of the signature towers, public buildings and works.

use super::bare_building;
use super::massing::{Massing, RoofForm};
use super::reserved_sites::{ReservedSite, SpecialBuilding};
use super::style::{self, CONCRETE, GLASS, RED_BRICK, STONE, WallPalette};
use crate::base::math::{lerp, sin};
use crate::base::polygon::{Polygon, Rect};
use crate::base::random::Rng;
use crate::city::{Building, BuildingFamily, BuildingUse, Roof, Tier};
use crate::derive::CityContext;
use glam::Vec2;
use std::f32::consts::{FRAC_PI_2, PI, SQRT_2};
use std::ops::Range;

/// This leaves room for a portico between a public building and the sidewalk.
const FORECOURT_M: f32 = 7.0;
/// Most special buildings keep this far from the sides of their lot.
const SIDE_MARGIN_M: f32 = 2.0;
const MAX_HALF_WIDTH_M: f32 = 24.0;
const LOBBY_FLOORS: u32 = 2;
const TOWER_FLOOR_M: f32 = 4.0;
const MIN_TOWER_HEIGHT_M: f32 = 110.0;

/// What all special buildings of one kind have in common.
struct SpecialTraits {
    name_suffix: &'static str,
    usage: BuildingUse,
    family: BuildingFamily,
    floor_m: f32,
    palette: WallPalette,
    years: Range<u16>,
}

/// Returns the building for a reserved site. It has a name, but no address yet.
pub fn design_special_building(
    context: &CityContext,
    site: &ReservedSite,
    rng: &mut Rng,
) -> Building {
    let traits = traits_of(site.building);
    let tower_height_m =
        (context.midtown().median_height_m * rng.between(0.8, 1.05)).max(MIN_TOWER_HEIGHT_M);
    let tiers = design_tiers(site, tower_height_m, rng);
    let height_m = traits.floor_m * tiers[tiers.len() - 1].top_floor as f32;
    let massing =
        Massing::with_front_towards(site.facing, tiers, roof_of(site.building, tower_height_m));
    let name = match site.building {
        SpecialBuilding::CityHall => traits.name_suffix.into(),
        _ => context.place_name(traits.name_suffix, site.name_number),
    };
    Building {
        wall_color: style::random_wall_color(traits.palette, rng),
        usage: traits.usage,
        year_built: style::random_year(traits.years, rng),
        name: Some(name),
        ..bare_building(
            context,
            site.lot.to_polygon(),
            traits.family,
            height_m,
            massing,
        )
    }
}

/// Returns the name, use, family, floor height, colours and era of a kind of special building.
fn traits_of(building: SpecialBuilding) -> SpecialTraits {
    use SpecialBuilding::*;
    let glass_tower = |name_suffix, years| SpecialTraits {
        name_suffix,
        usage: BuildingUse::Offices,
        family: BuildingFamily::GlassTower,
        floor_m: TOWER_FLOOR_M,
        palette: GLASS,
        years,
    };
    let civic = |name_suffix, usage, floor_m, palette, years| SpecialTraits {
        name_suffix,
        usage,
        family: BuildingFamily::Civic,
        floor_m,
        palette,
        years,
    };
    let works = |name_suffix, usage, floor_m, years| SpecialTraits {
        name_suffix,
        usage,
        family: BuildingFamily::Warehouse,
        floor_m,
        palette: RED_BRICK,
        years,
    };
    match building {
        BroadcastTower => civic("Needle", BuildingUse::Broadcasting, 4.5, STONE, 1960..1976),
        TwistedTower => glass_tower("Helix", 2005..2025),
        TaperedTower => glass_tower("Pinnacle", 2005..2025),
        BulgingTower => glass_tower("Rotunda", 2000..2020),
        CityHall => civic("City Hall", BuildingUse::Government, 6.0, STONE, 1860..1910),
        Cathedral => civic("Cathedral", BuildingUse::Church, 10.5, STONE, 1740..1850),
        ClockTower => civic(
            "Clock Tower",
            BuildingUse::Government,
            5.0,
            RED_BRICK,
            1850..1900,
        ),
        Museum => civic("Museum", BuildingUse::Museum, 7.5, STONE, 1870..1915),
        PowerPlant => works("Power Station", BuildingUse::PowerPlant, 8.0, 1905..1935),
        Waterworks => works("Waterworks", BuildingUse::Waterworks, 5.5, 1880..1910),
        School => civic("School", BuildingUse::School, 4.2, RED_BRICK, 1890..1935),
        Garage => SpecialTraits {
            name_suffix: "Garage",
            usage: BuildingUse::Garage,
            family: BuildingFamily::Garage,
            floor_m: 3.1,
            palette: CONCRETE,
            years: 1955..1985,
        },
    }
}

/// Returns a special building's roof. A broadcasting tower's whole shaft counts as its roof.
fn roof_of(building: SpecialBuilding, tower_height_m: f32) -> RoofForm {
    use SpecialBuilding::*;
    let (kind, rise_m) = match building {
        BroadcastTower => (Roof::Needle, 1.2 * tower_height_m),
        TwistedTower => (Roof::Flat, 6.0),
        TaperedTower => (Roof::Mast, 46.0),
        BulgingTower => (Roof::Dome, 7.0),
        CityHall => (Roof::Dome, 36.0),
        Cathedral => (Roof::Steeples, 52.0),
        ClockTower => (Roof::Clock, 26.0),
        Museum => (Roof::Vault, 8.0),
        PowerPlant => (Roof::Stacks, 58.0),
        Waterworks => (Roof::Tank, 34.0),
        School => (Roof::Hip, 4.6),
        Garage => (Roof::Flat, 2.6),
    };
    RoofForm { kind, rise_m }
}

/// Returns the tiers of the building on a reserved site. `tower_height_m` matters only to towers.
fn design_tiers(site: &ReservedSite, tower_height_m: f32, rng: &mut Rng) -> Vec<Tier> {
    use SpecialBuilding::*;
    let half_width_m = (site.lot.size().y / 2.0 - SIDE_MARGIN_M).min(MAX_HALF_WIDTH_M);
    let tower_floors = (tower_height_m / TOWER_FLOOR_M) as u32;
    let tower_centre = site.point(half_width_m + SIDE_MARGIN_M, 0.0);
    let tower_plan =
        |radius_m: f32, sides: u32| Polygon::regular(tower_centre, radius_m, sides, site.facing);
    // A rectangular tier, between two distances from the lot's front.
    let hall = |depths_m: Range<f32>, half_width_m: f32, floors: u32| {
        let plan = Rect::from_corners(
            site.point(depths_m.start, -half_width_m),
            site.point(depths_m.end, half_width_m),
        );
        Tier::upright(plan.to_polygon(), floors)
    };
    match site.building {
        BroadcastTower => vec![Tier::upright(tower_plan(half_width_m.min(19.0), 12), 2)],
        TwistedTower => {
            let square = tower_plan(half_width_m, 4);
            let twist_rad = rng.pick(&[-1.5, 1.5]) * FRAC_PI_2;
            lofted_tiers(tower_floors, 30, |height_share| {
                square.rotated_about(
                    square.centroid(),
                    Vec2::from_angle(twist_rad * height_share),
                )
            })
        }
        TaperedTower => lofted_tiers(tower_floors, 8, |height_share| {
            tower_plan(half_width_m * SQRT_2 * lerp(1.0, 0.16, height_share), 4)
        }),
        BulgingTower => lofted_tiers(tower_floors * 3 / 4, 16, |height_share| {
            tower_plan(half_width_m * sin(PI * lerp(0.27, 0.93, height_share)), 16)
        }),
        CityHall => vec![hall(FORECOURT_M..46.0, half_width_m, 3)],
        Cathedral => vec![hall(3.0..52.0, 12.0, 2)],
        ClockTower => {
            let base = hall(FORECOURT_M..31.0, half_width_m.min(18.0), 2);
            let tower = hall(13.5..24.5, 5.5, 11);
            vec![base, tower]
        }
        Museum => vec![hall(FORECOURT_M..36.0, half_width_m, 2)],
        PowerPlant => vec![hall(1.0..52.0, half_width_m, 3)],
        Waterworks => vec![hall(3.0..40.0, half_width_m.min(16.0), 2)],
        School => vec![hall(FORECOURT_M..23.0, half_width_m, 3)],
        Garage => {
            let floors = 4 + rng.index_below(3) as u32;
            vec![hall(0.0..34.0, half_width_m + SIDE_MARGIN_M, floors)]
        }
    }
}

/// Returns an upright lobby, up to `max_tiers` tiers with leaning walls, and an upright top floor.
/// `plan_at` gives the outline at each share of the shaft's height, from 0 to 1.
fn lofted_tiers(floors: u32, max_tiers: u32, plan_at: impl Fn(f32) -> Polygon) -> Vec<Tier> {
    let shaft_floors = floors - LOBBY_FLOORS - 1;
    let tier_count = max_tiers.min(shaft_floors);
    let floors_below = |tier: u32| shaft_floors * tier / tier_count;
    let plan_at_foot = |tier: u32| plan_at(floors_below(tier) as f32 / shaft_floors as f32);
    let mut tiers = vec![Tier::upright(plan_at_foot(0), LOBBY_FLOORS)];
    tiers.extend((0..tier_count).map(|tier| Tier {
        outline: plan_at_foot(tier),
        top_outline: Some(plan_at_foot(tier + 1)),
        top_floor: LOBBY_FLOORS + floors_below(tier + 1),
    }));
    tiers.push(Tier::upright(plan_at_foot(tier_count), floors));
    tiers
}
