//! Puts a building on every lot, and gives each an address.

mod block_builder;
mod footprints;
mod frontage_lots;
mod harbour;
mod lots;
mod massing;
mod old_town;
mod old_town_sites;
pub mod on_lots;
mod reserved_sites;
mod special_buildings;
mod style;

use crate::base::id::ThingId;
use crate::base::job::Progress;
use crate::base::polygon::Polygon;
use crate::city::{
    Block, BlockUse, Building, BuildingFamily, BuildingUse, City, EntranceEdge, Foundation, Streets,
};
use crate::derive::CityContext;
use crate::recipe::Pattern;
use block_builder::BlockBuilder;
use glam::Vec2;
use massing::Massing;
use rayon::prelude::*;

const BLOCKS_PER_SLICE: usize = 256;

/// Returns every building of the blocks and of the harbour. It also turns one block of most
/// districts into a square, and adds the quay's name to the streets' names.
pub async fn generate_buildings(
    context: &CityContext<'_>,
    city: &mut City,
    progress: Progress,
) -> Vec<Building> {
    let City {
        streets,
        blocks,
        parks,
        terrain,
        ..
    } = city;
    let pattern = context.recipe.choices.pattern;
    if pattern == Pattern::Blank {
        return Vec::new();
    }
    let requests = reserved_sites::list_requests(context, parks, terrain.harbour.as_ref());
    let reserved_sites = match pattern {
        Pattern::Organic => old_town_sites::reserve_sites(context, requests, blocks),
        _ => reserved_sites::reserve_sites(context, requests, streets, blocks),
    };
    let built_blocks: Vec<(usize, &Block)> = blocks
        .iter()
        .enumerate()
        .filter(|(_, block)| block.usage == BlockUse::Lots)
        .collect();
    let mut buildings = Vec::new();
    let mut unbuilt_blocks = Vec::new();
    let mut blocks_done = 0;
    for slice in built_blocks.chunks(BLOCKS_PER_SLICE) {
        let build = |&(index, block): &(usize, &Block)| {
            let builder = BlockBuilder {
                context,
                streets,
                parks,
                block,
                block_index: index as u64,
            };
            (index, builder.build_block(reserved_sites.get(&index)))
        };
        for (index, built) in slice.par_iter().map(build).collect::<Vec<_>>() {
            unbuilt_blocks.extend(built.is_empty().then_some(index));
            buildings.extend(built);
        }
        blocks_done += slice.len();
        progress
            .yield_at(blocks_done as f32 / built_blocks.len() as f32)
            .await;
    }
    // A block that is too contorted for lots, as round a dead end, is left open.
    for index in unbuilt_blocks {
        blocks[index].usage = BlockUse::Square;
    }
    if let Some(harbour) = &terrain.harbour {
        let street_name_index = streets.name_index(&context.place_name("Quay", 0));
        let sheds = harbour::harbour_buildings(context, harbour, &terrain.piers[0]);
        buildings.extend(sheds.into_iter().map(|building| Building {
            street_name_index,
            ..building
        }));
    }
    for (index, building) in buildings.iter_mut().enumerate() {
        building.id = ThingId::building(index);
    }
    let headings = (pattern == Pattern::Organic).then(|| street_headings(streets));
    assign_house_numbers(&mut buildings, headings.as_deref());
    buildings
}

/// Where a building's entrance lies on its street. The order of the fields is the order of sorting.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct StreetPosition {
    street: u32,
    is_on_even_side: bool,
    along_dm: i32,
    building_index: usize,
}

impl StreetPosition {
    /// Locates a building's entrance. The way that its wall runs tells the side of the street. With
    /// no `headings`, by street, every street counts as running along an axis.
    fn new(building_index: usize, building: &Building, headings: Option<&[Vec2]>) -> Self {
        let EntranceEdge { start, end, .. } = building.entrance_edge();
        let wall = end - start;
        let runs_east_west = wall.x.abs() > wall.y.abs() * 3.0;
        let axis = match headings {
            Some(headings) => headings[building.street_name_index as usize],
            None if runs_east_west => Vec2::X,
            None => Vec2::Y,
        };
        Self {
            street: building.street_name_index,
            is_on_even_side: wall.dot(axis) > 0.0,
            along_dm: (start.midpoint(end).dot(axis) * 10.0) as i32,
            building_index,
        }
    }
}

/// Numbers the buildings along each street, odd on one side and even on
/// the other.
fn assign_house_numbers(buildings: &mut [Building], headings: Option<&[Vec2]>) {
    let mut positions: Vec<StreetPosition> = buildings
        .iter()
        .enumerate()
        .map(|(index, building)| StreetPosition::new(index, building, headings))
        .collect();
    positions.sort_unstable();
    let sides =
        positions.chunk_by(|a, b| a.street == b.street && a.is_on_even_side == b.is_on_even_side);
    for side in sides {
        for (position, rank) in side.iter().zip(0..) {
            buildings[position.building_index].house_number =
                2 * rank + 1 + u32::from(position.is_on_even_side);
        }
    }
}

/// Returns, by name, the unit vector along which each street runs on the whole.
fn street_headings(streets: &Streets) -> Vec<Vec2> {
    let mut spans = vec![Vec2::ZERO; streets.names.len()];
    for road in streets.roads.iter() {
        spans[road.name_index as usize] += road.heading() * road.length_m;
    }
    spans
        .into_iter()
        .map(|span| span.normalize_or(Vec2::Y))
        .collect()
}

/// Returns a building with no colour, shops, name or address, and no part in the bid-rent model.
fn bare_building(
    context: &CityContext,
    lot: Polygon,
    family: BuildingFamily,
    height_m: f32,
    massing: Massing,
) -> Building {
    Building {
        id: ThingId::NOTHING,
        family,
        height_m,
        tiers: massing.tiers,
        roof: massing.roof.kind,
        roof_rise_m: massing.roof.rise_m,
        wall_color: [0; 3],
        street_edge_mask: massing.fronts,
        has_shops: false,
        is_stuccoed: false,
        faces_park: false,
        has_bid_rent_height: false,
        usage: BuildingUse::Homes,
        year_built: 0,
        land_value: context.land_value(lot.centroid()),
        district_index: context.district_index_at(lot.centroid()),
        street_name_index: 0,
        house_number: 0,
        name: None,
        foundation: Foundation::FLAT,
        lot,
    }
}
