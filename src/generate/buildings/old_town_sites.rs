//! Finds blocks in an old town for its public buildings, works and squares. It has no towers.

use super::reserved_sites::{ReservedSite, SitePurpose, SiteRequest, SpecialBuilding};
use crate::base::polygon::{Polygon, Rect};
use crate::base::polyline::segment_crossing;
use crate::city::{Block, BlockUse, CentreLine};
use crate::derive::CityContext;
use glam::Vec2;
use std::collections::BTreeMap;

const LOT_WIDTH_M: f32 = 34.0;
/// A larger block is not given up to one building, or to a square.
const MAX_GROUNDS_M2: f32 = 8500.0;
const MAX_SQUARE_M2: f32 = 5000.0;
/// A request looks at this many of the nearest blocks.
const BLOCKS_TRIED: usize = 120;

/// Gives each request the nearest block that suits it, if one is near. Returns the reserved sites
/// by block index, and turns the blocks that squares get into squares.
pub fn reserve_sites(
    context: &CityContext,
    requests: Vec<SiteRequest>,
    blocks: &mut [Block],
) -> BTreeMap<usize, ReservedSite> {
    use super::reserved_sites::SpecialBuilding::*;
    let centres: Vec<Vec2> = blocks
        .iter()
        .map(|block| block.interior.centroid())
        .collect();
    let mut sites = BTreeMap::new();
    for (SiteRequest { purpose, near }, name_number) in requests.into_iter().zip(0..) {
        let is_on_same_land = |index: usize| {
            context.mainland.town_index_at(centres[index]) == context.mainland.town_index_at(near)
        };
        let is_free = |&index: &usize| {
            blocks[index].usage == BlockUse::Lots
                && !sites.contains_key(&index)
                && is_on_same_land(index)
        };
        let mut nearest: Vec<usize> = (0..blocks.len()).filter(is_free).collect();
        nearest.sort_by_key(|&index| centres[index].distance_squared(near) as u64);
        nearest.truncate(BLOCKS_TRIED);
        match purpose {
            SitePurpose::Building(BroadcastTower | TwistedTower | TaperedTower | BulgingTower) => {}
            SitePurpose::Building(building) => {
                let fit = |index: usize| {
                    Some((
                        index,
                        fit_site(&blocks[index].interior, building, near, name_number)?,
                    ))
                };
                sites.extend(nearest.into_iter().find_map(fit));
            }
            SitePurpose::Square => {
                let is_open = |outline: &Polygon| {
                    outline.area() < MAX_SQUARE_M2
                        && outline.inset(1.0).area() > 0.8 * outline.area()
                };
                // A market town's centre has its square already.
                let is_centre = context.centres.iter().any(|centre| centre.position == near);
                if let Some(index) = nearest
                    .into_iter()
                    .find(|&index| !is_centre && is_open(&blocks[index].interior))
                {
                    blocks[index].usage = BlockUse::Square;
                }
            }
        }
    }
    sites
}

/// Returns a site whose front lies on a block's outline, as near to `wanted_at` as it fits.
fn fit_site(
    block: &Polygon,
    building: SpecialBuilding,
    wanted_at: Vec2,
    name_number: i32,
) -> Option<ReservedSite> {
    /// The lot stands back by the first of these that clears a curving street.
    const SETBACKS_M: [f32; 2] = [0.6, 2.5];
    if block.area() > MAX_GROUNDS_M2 {
        return None;
    }
    let size_m = Vec2::new(building.lot_depth_m(), LOT_WIDTH_M);
    let lot = Rect::from_centre(Vec2::ZERO, size_m / 2.0);
    let mut ring = block.vertices.clone();
    ring.push(ring[0]);
    let frontage = CentreLine::new(&ring);
    let placements = frontage.whole().steps(6.0).flat_map(|along_m| {
        let [left, right] =
            [-0.4, 0.4].map(|share| frontage.point_at(along_m + share * LOT_WIDTH_M, 0.0));
        let outward = (left - right).normalize().perp();
        let front = frontage.point_at(along_m, 0.0);
        SETBACKS_M.map(|setback_m| [outward, front - outward * (setback_m + size_m.x / 2.0)])
    });
    let fits = |&placement: &[Vec2; 2]| {
        let placed = placed(&lot.to_polygon(), placement);
        let crosses = |side| {
            block
                .edges()
                .any(|edge| segment_crossing(side, edge).is_some())
        };
        block.contains(placed.vertices[0]) && !placed.edges().any(crosses)
    };
    let placement = placements.filter(fits).min_by_key(|&[outward, centre]| {
        (centre + outward * size_m.x).distance(wanted_at) as u32
    })?;
    Some(ReservedSite {
        building,
        name_number,
        lot,
        facing: Vec2::X,
        placement: Some(placement),
    })
}

/// An outline that is turned about the origin by the first vector, and moved by the second.
pub fn placed(outline: &Polygon, [turn, offset]: [Vec2; 2]) -> Polygon {
    Polygon {
        vertices: outline
            .vertices
            .iter()
            .map(|&vertex| offset + turn.rotate(vertex))
            .collect(),
    }
}
