//! The island's coast with its harbour, beach and piers, and the towns across the rivers.

use super::coast::{Shoreline, join_shorelines, rounded_cap, square_cap};
use super::mainland::shape_mainland;
use super::outline::Outline;
use super::piers;
use super::sides::ShoreSide;
use super::waterfront::{ShoreAllocator, ShoreRow, ShoreStretch, Waterfront};
use crate::base::math::{pow, smoothstep};
use crate::base::noise::FractalNoise;
use crate::base::polygon::{Polygon, Rect};
use crate::city::{
    Beach, CoastKind, Harbour, Land, PROMENADE_WIDTH_M, Pier, PierKind, Relief, RoadClass, Terrain,
};
use crate::recipe::Recipe;
use glam::Vec2;
use std::ops::RangeInclusive;

/// The distance from the shore drive's centre line to the quay.
const HARBOUR_DEPTH_M: f32 = 100.0;
/// Noise makes the island's foreshore up to this much wider than the least.
const MAX_EXTRA_FORESHORE_M: f32 = 110.0;

/// The island's land, and what lies along its coast.
struct IslandCoast {
    land: Land,
    harbour: Harbour,
    beach: Beach,
    piers: Vec<Pier>,
}

/// Returns the terrain, whose lands have no roads yet, and the outlines of the west and east town.
pub fn shape_terrain(
    recipe: &Recipe,
    island: &Outline,
    waterfront: &Waterfront,
) -> (Terrain, [Outline; 2]) {
    let IslandCoast {
        land,
        harbour,
        beach,
        mut piers,
    } = shape_island_coast(recipe, island, waterfront);
    let mainland = shape_mainland(recipe, island, &land.coast);
    let bounds = land.coast.bounds();
    let towns = ShoreSide::BOTH.map(|side| {
        let rows = choose_town_rows(recipe, island, waterfront, side);
        Outline::of_town(recipe, &mainland, island.pitch, side, rows)
    });
    let mut lands = vec![land];
    for (town, side) in towns.iter().zip(ShoreSide::BOTH) {
        lands.push(shape_town_land(town, side, waterfront, &mut piers));
    }
    let built_bounds = lands
        .iter()
        .fold(bounds, |all, land| all.union(land.coast.bounds()));
    let terrain = Terrain {
        lands,
        island_bounds: bounds,
        built_bounds,
        mainland,
        beach,
        piers,
        harbour: Some(harbour),
        relief: Relief::default(),
    };
    (terrain, towns)
}

/// Runs a sea wall round the island, and fits into it what the waterfront's plan asks for.
fn shape_island_coast(recipe: &Recipe, island: &Outline, waterfront: &Waterfront) -> IslandCoast {
    let noise = FractalNoise::new(&recipe.root_seed().stream("foreshore"), 420.0, 4);
    let extra_width_m = |on_drive: Vec2| {
        MAX_EXTRA_FORESHORE_M * pow(smoothstep(-0.6, 0.9, noise.sample(on_drive)), 1.5)
    };
    let mut shores =
        ShoreSide::BOTH.map(|side| Shoreline::new(island, side, CoastKind::SeaWall, extra_width_m));

    let harbour_shore = &mut shores[waterfront.harbour.side.index()];
    let harbour = add_harbour(harbour_shore, waterfront.harbour, island.pitch.y);
    let mut piers = piers::harbour_piers(&harbour);
    for bridge in &waterfront.bridges {
        shores[bridge.side.index()].add_bridgehead(bridge.row);
    }
    for &(kind, root) in &waterfront.piers {
        piers.push(piers::add_straight_pier(
            kind,
            &mut shores[root.side.index()],
            root.row,
        ));
    }
    let beach = match waterfront.beach {
        Some(stretch) => shores[stretch.side.index()].add_beach(stretch),
        None => Beach::default(),
    };
    let land = join_shorelines(
        shores,
        |from, to| rounded_cap(&noise, from, to),
        CoastKind::SeaWall,
    );
    IslandCoast {
        land,
        harbour,
        beach,
        piers,
    }
}

/// Turns a stretch of shore into a quay, and paves an apron between its promenade and the drive.
fn add_harbour(shore: &mut Shoreline, stretch: ShoreStretch, street_pitch_m: f32) -> Harbour {
    /// The paving stops short of the bends in the sidewalk and the promenade at either end.
    const END_MARGIN_M: f32 = 8.0;
    let mut harbour = Harbour {
        start: shore.add_quay(stretch, HARBOUR_DEPTH_M),
        length_m: (stretch.last_row - stretch.first_row) as f32 * street_pitch_m,
        seaward: shore.seaward(),
        apron: Polygon::default(),
    };
    let apron_back_m = HARBOUR_DEPTH_M - RoadClass::Shore.widths().building_line_m();
    let front_corner = harbour.point_at(END_MARGIN_M, PROMENADE_WIDTH_M);
    let back_corner = harbour.point_at(harbour.length_m - END_MARGIN_M, apron_back_m);
    harbour.apron = Rect::from_corners(front_corner, back_corner).to_polygon();
    harbour
}

/// Returns the rows of the town on one side: those between its bridges, and a random number more
/// at each end, but none beyond the island's.
fn choose_town_rows(
    recipe: &Recipe,
    island: &Outline,
    waterfront: &Waterfront,
    side: ShoreSide,
) -> RangeInclusive<i32> {
    let rng = &mut recipe
        .root_seed()
        .stream("town extent")
        .rng(side.index() as u64);
    let mut random_extra_rows = || (rng.between(0.25, 0.6) * island.last_row as f32) as i32 + 2;
    let south_bridge_row = waterfront.bridge_rows(side).min().unwrap_or_default();
    let north_bridge_row = waterfront.bridge_rows(side).max().unwrap_or_default();
    let first_row = (south_bridge_row - random_extra_rows()).max(island.first_row);
    let last_row = (north_bridge_row + random_extra_rows()).min(island.last_row);
    first_row..=last_row
}

/// Returns the land of the town on one `side` of the island, with a sea wall on the river and
/// verges elsewhere. Adds its ferry landing to `piers`, if there is room for one.
fn shape_town_land(
    town: &Outline,
    side: ShoreSide,
    waterfront: &Waterfront,
    piers: &mut Vec<Pier>,
) -> Land {
    // The west town has the river on its east side, and the other way round.
    let river_side = side.opposite();
    let mut shores = ShoreSide::BOTH.map(|shore_side| {
        let edge = if shore_side == river_side {
            CoastKind::SeaWall
        } else {
            CoastKind::Verge
        };
        Shoreline::new(town, shore_side, edge, |_| 0.0)
    });
    let river_shore = &mut shores[river_side.index()];
    let mut allocator = ShoreAllocator::new(town);
    for row in waterfront.bridge_rows(side) {
        river_shore.add_bridgehead(row);
        allocator.mark_taken(ShoreRow {
            side: river_side,
            row,
        });
    }
    let town_middle = 0.0;
    if let Some(landing) = allocator.allocate_row(river_side, town_middle) {
        piers.push(piers::add_straight_pier(
            PierKind::Ferry,
            river_shore,
            landing.row,
        ));
    }
    join_shorelines(shores, square_cap, CoastKind::Verge)
}
