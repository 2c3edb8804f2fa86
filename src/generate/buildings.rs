//! Puts a building on every lot: its bid-rent height, its family and its colour.

use super::{Site, lots, massing};
use crate::base::id::ThingId;
use crate::base::job::Progress;
use crate::base::math::{exp, pow};
use crate::base::polygon::Polygon;
use crate::base::random::Dice;
use crate::city::{Block, BlockUse, Building, Family, Park, strongest_centre};
use glam::Vec2;
use rayon::prelude::*;

const BLOCKS_PER_SLICE: usize = 256;
/// A lot faces a park if no more than an avenue and its sidewalks lie between.
const PARK_SIDE_M: f32 = 27.0;

pub async fn raise(site: &Site<'_>, blocks: &[Block], parks: &[Park], progress: Progress) -> Vec<Building> {
    let built: Vec<(usize, &Block)> =
        blocks.iter().enumerate().filter(|(_, block)| block.usage == BlockUse::Lots).collect();
    let mut buildings = Vec::new();
    for (slice, group) in built.chunks(BLOCKS_PER_SLICE).enumerate() {
        buildings.par_extend(
            group.par_iter().flat_map_iter(|&(index, block)| on_block(site, index as u64, &block.interior, parks)),
        );
        progress.reach((slice * BLOCKS_PER_SLICE + group.len()) as f32 / built.len() as f32).await;
    }
    for (index, building) in buildings.iter_mut().enumerate() {
        building.id = ThingId::building(index);
    }
    buildings
}

/// H = H0 (L/L0)^β.
fn median_height(site: &Site, point: Vec2) -> f32 {
    strongest_centre(site.centres, point, site.parameters).h0_m * pow(site.land_value(point), site.parameters.beta)
}

fn on_block(site: &Site, index: u64, block: &Polygon, parks: &[Park]) -> Vec<Building> {
    let parameters = site.parameters;
    let lots = lots::cut(block, median_height(site, block.centroid()), &mut site.stream("lots").dice(index));
    let (heights, looks) = (site.stream("heights"), site.stream("architecture"));
    let build = |(number, lot): (usize, Polygon)| {
        let entity = index << 16 | number as u64;
        let park_side = parks.iter().any(|park| lot.0.iter().any(|&corner| park.bounds.depth(corner) > -PARK_SIDE_M));
        let bonus = if park_side { 1.0 + parameters.park_bonus } else { 1.0 };
        let wanted_m =
            median_height(site, lot.centroid()) * bonus * exp(parameters.sigma * heights.dice(entity).normal());
        let height_m = ((wanted_m / parameters.floor_m).round() * parameters.floor_m).max(parameters.min_height_m);
        let floors = (height_m / parameters.floor_m).round() as u32;

        let dice = &mut looks.dice(entity);
        let on_main_road = lot.edges().any(|(a, b)| (a.y - b.y).abs() > 4.0 && lots::is_frontage(block, a, b));
        let family = family(height_m, on_main_road, dice);
        let shape = massing::shape(family, &lot, block, floors, dice);
        let shop_odds = if on_main_road { 0.92 } else { site.land_value(lot.centroid()) * 1.1 };
        Building {
            id: ThingId(0),
            lot,
            family,
            height_m,
            tiers: shape.tiers,
            roof: shape.roof,
            roof_rise_m: shape.roof_rise_m,
            wall_color: wall_color(family, dice),
            fronts: shape.fronts,
            has_shops: !matches!(family, Family::RowHouse | Family::Warehouse) && dice.chance(shop_odds),
            park_side,
        }
    };
    lots.into_iter().enumerate().map(build).collect()
}

fn family(height_m: f32, on_main_road: bool, dice: &mut Dice) -> Family {
    use Family::*;
    dice.pick(match height_m {
        150.0.. => &[GlassTower, GlassTower, GlassTower, DecoTower, DecoTower, ConcreteOffice],
        80.0.. => &[GlassTower, DecoTower, DecoTower, MasonryOffice, ConcreteOffice, Apartments],
        40.0.. => &[
            GlassTower,
            DecoTower,
            MasonryOffice,
            MasonryOffice,
            MasonryOffice,
            ConcreteOffice,
            Apartments,
            Apartments,
        ],
        24.0.. => &[MasonryOffice, Apartments, Apartments, Tenement, Warehouse],
        15.0.. => &[Tenement, Tenement, Tenement, Apartments, Warehouse],
        _ if on_main_road => &[Tenement, Tenement, Tenement, Tenement, Tenement, Warehouse],
        _ => &[RowHouse, RowHouse, RowHouse, RowHouse, Tenement],
    })
}

fn wall_color(family: Family, dice: &mut Dice) -> [u8; 3] {
    const GLASS: &[[u8; 3]] =
        &[[92, 132, 160], [74, 104, 134], [96, 138, 140], [52, 62, 76], [150, 168, 182], [124, 104, 82]];
    const STONE: &[[u8; 3]] =
        &[[206, 194, 170], [190, 176, 152], [214, 206, 190], [176, 170, 162], [188, 160, 128], [160, 124, 100]];
    const CONCRETE: &[[u8; 3]] = &[[200, 198, 192], [168, 166, 160], [218, 214, 204], [84, 82, 84], [178, 164, 146]];
    const BRICK: &[[u8; 3]] =
        &[[150, 82, 62], [132, 70, 56], [168, 104, 74], [186, 152, 112], [118, 84, 70], [200, 184, 156]];
    const HOUSE: &[[u8; 3]] =
        &[[122, 84, 68], [138, 96, 76], [152, 80, 62], [208, 198, 178], [168, 104, 74], [132, 144, 146]];
    let palette = match family {
        Family::GlassTower => GLASS,
        Family::DecoTower | Family::MasonryOffice => STONE,
        Family::ConcreteOffice => CONCRETE,
        Family::Apartments | Family::Tenement | Family::Warehouse => BRICK,
        Family::RowHouse => HOUSE,
    };
    let shade = dice.between(0.9, 1.08);
    dice.pick(palette).map(|channel| (f32::from(channel) * shade) as u8)
}
