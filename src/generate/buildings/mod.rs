//! Puts a building on every lot, and gives each an address.

mod commissions;
mod footprints;
mod harbour;
mod lots;
mod massing;
mod one_offs;
mod style;

use super::Site;
use crate::base::id::ThingId;
use crate::base::job::Progress;
use crate::base::math::{exp, pow};
use crate::base::polygon::Polygon;
use crate::base::random::Rng;
use crate::city::{
    Block, BlockUse, Building, Character, Family, Park, Road, Streets, Terrain, Use,
    strongest_centre,
};
use commissions::Commission;
use glam::Vec2;
use massing::Shape;
use rayon::prelude::*;

const BLOCKS_PER_SLICE: usize = 256;
/// A lot faces a park if no more than an avenue and its sidewalks lie between.
const PARK_SIDE_M: f32 = 27.0;
/// Across the rivers lots are as wide as a garden, and floors are lower.
const SUBURB_FRONTAGE_M: f32 = 21.0;
const SUBURB_FLOOR_M: f32 = 3.0;

/// Also turns one block of most districts into a square, and adds the quay's name to the streets'.
pub async fn raise(
    site: &Site<'_>,
    streets: &mut Streets,
    blocks: &mut [Block],
    parks: &[Park],
    terrain: &Terrain,
    progress: Progress,
) -> Vec<Building> {
    let commissions = commissions::place(site, streets, blocks, parks, &terrain.harbour);
    let built: Vec<(usize, &Block)> = blocks
        .iter()
        .enumerate()
        .filter(|(_, block)| block.usage == BlockUse::Lots)
        .collect();
    let mut buildings = Vec::new();
    for (slice, group) in built.chunks(BLOCKS_PER_SLICE).enumerate() {
        buildings.par_extend(group.par_iter().flat_map_iter(|&(index, block)| {
            Plot {
                site,
                streets,
                parks,
                block,
                index: index as u64,
            }
            .build(commissions.get(&index))
        }));
        progress
            .reach((slice * BLOCKS_PER_SLICE + group.len()) as f32 / built.len() as f32)
            .await;
    }
    let street = streets.names.len() as u32;
    streets.names.push(site.name("Quay", 0));
    buildings.extend(
        harbour::sheds(site, terrain)
            .into_iter()
            .map(|shed| Building { street, ..shed }),
    );
    for (index, building) in buildings.iter_mut().enumerate() {
        building.id = ThingId::building(index);
    }
    number(&mut buildings);
    buildings
}

/// Numbers rise northwards or eastwards along each street, odd on one side and even on the other.
fn number(buildings: &mut [Building]) {
    let place = |(index, building): (usize, &Building)| {
        let (a, b) = building.entrance_edge().1;
        let along = if (b - a).x.abs() > (b - a).y.abs() * 3.0 {
            Vec2::X
        } else {
            Vec2::Y
        };
        (
            building.street,
            (b - a).dot(along) > 0.0,
            (a.midpoint(b).dot(along) * 10.0) as i32,
            index,
        )
    };
    let mut order: Vec<(u32, bool, i32, usize)> = buildings.iter().enumerate().map(place).collect();
    order.sort_unstable();
    for side in order.chunk_by(|a, b| (a.0, a.1) == (b.0, b.1)) {
        for (&(_, is_even, _, index), rank) in side.iter().zip(0..) {
            buildings[index].number = 2 * rank + 1 + u32::from(is_even);
        }
    }
}

/// A building with no shops, no name, no address and no part in the bid-rent model.
fn plain(site: &Site, lot: Polygon, family: Family, height_m: f32, shape: Shape) -> Building {
    Building {
        id: ThingId::NOTHING,
        family,
        height_m,
        tiers: shape.tiers,
        roof: shape.roof,
        roof_rise_m: shape.roof_rise_m,
        wall_color: [0; 3],
        fronts: shape.fronts,
        has_shops: false,
        is_stuccoed: false,
        park_side: false,
        bid_rent: false,
        usage: Use::Homes,
        year: 0,
        land_value: site.land_value(lot.centroid()),
        district: site.district_index(lot.centroid()),
        street: 0,
        number: 0,
        name: None,
        lot,
    }
}

/// One block, and what its builders may look at.
struct Plot<'a> {
    site: &'a Site<'a>,
    streets: &'a Streets,
    parks: &'a [Park],
    block: &'a Block,
    index: u64,
}

impl Plot<'_> {
    fn build(&self, commission: Option<&Commission>) -> Vec<Building> {
        let site = self.site;
        let interior = &self.block.interior;
        let frontage_m = match site.character(self.block.district) {
            Character::Suburb => SUBURB_FRONTAGE_M,
            // Tall buildings need wide lots.
            _ => (2.6 + 2.2 * self.median_height(interior.centroid()).sqrt()).clamp(9.5, 50.0),
        };
        let rest = commission.map_or_else(
            || interior.clone(),
            |commission| commission.leaves(interior),
        );
        let lots = lots::cut(
            interior,
            rest,
            frontage_m,
            &mut site.stream("lots").rng(self.index),
        );
        let ordinary = lots
            .into_iter()
            .zip(0..)
            .map(|(lot, number)| self.on_lot(lot, self.index << 16 | number));
        let one_off = commission.map(|commission| {
            one_offs::design(
                site,
                commission,
                &mut site.stream("one-offs").rng(self.index),
            )
        });
        let locate = |building: Building| {
            let (a, b) = building.entrance_edge().1;
            let street = self.road_beside(a, b).name;
            let park_side = self.is_park_side(&building.lot);
            Building {
                street,
                park_side,
                district: self.block.district,
                ..building
            }
        };
        ordinary.chain(one_off).map(locate).collect()
    }

    /// H = H0 (L/L0)^β.
    fn median_height(&self, point: Vec2) -> f32 {
        let site = self.site;
        strongest_centre(site.centres, point, site.parameters).h0_m
            * pow(site.land_value(point), site.parameters.beta)
    }

    fn is_park_side(&self, lot: &Polygon) -> bool {
        self.parks.iter().any(|park| {
            lot.0
                .iter()
                .any(|&corner| park.bounds.depth(corner) > -PARK_SIDE_M)
        })
    }

    /// The road that a wall from `a` to `b` looks at.
    fn road_beside(&self, a: Vec2, b: Vec2) -> &Road {
        let ahead = a.midpoint(b) - (b - a).normalize().perp() * 10.0;
        let off_m = |road: &&Road| road.distance_m(ahead) as u32;
        self.block
            .roads
            .iter()
            .map(|&road| &self.streets.roads[road])
            .min_by_key(off_m)
            .expect("roads bound a block")
    }

    fn bid_rent_height(&self, lot: &Polygon, rng: &mut Rng) -> f32 {
        let parameters = self.site.parameters;
        let bonus = if self.is_park_side(lot) {
            1.0 + parameters.park_bonus
        } else {
            1.0
        };
        let wanted_m =
            self.median_height(lot.centroid()) * bonus * exp(parameters.sigma * rng.normal());
        ((wanted_m / parameters.floor_m).round() * parameters.floor_m).max(parameters.min_height_m)
    }

    fn on_lot(&self, lot: Polygon, entity: u64) -> Building {
        let site = self.site;
        let block = &self.block.interior;
        let character = self.site.character(self.block.district);
        let rng = &mut site.stream("architecture").rng(entity);
        let bid_rent = character != Character::Suburb;
        let is_main = |(a, b): (Vec2, Vec2)| {
            let road = self.road_beside(a, b);
            // Of a town's outer roads, only the one on the water has shops.
            let is_back_road = !bid_rent
                && road.direction.y != 0.0
                && (road.middle().x - block.centroid().x) * road.middle().x > 0.0;
            a.distance(b) > 4.0
                && lots::is_frontage(block, a, b)
                && !road.class.is_side_street()
                && !is_back_road
        };
        let on_main_road = lot.edges().any(is_main);
        let (height_m, floor_m) = match (bid_rent, on_main_road) {
            (true, _) => (
                self.bid_rent_height(&lot, &mut site.stream("heights").rng(entity)),
                site.parameters.floor_m,
            ),
            (false, true) => (
                SUBURB_FLOOR_M * rng.pick(&[3.0, 3.0, 4.0, 4.0, 5.0]),
                SUBURB_FLOOR_M,
            ),
            (false, false) => (SUBURB_FLOOR_M * 2.0, SUBURB_FLOOR_M),
        };
        let family = style::family(character, height_m, on_main_road, rng);
        let shape = massing::shape(
            family,
            character,
            &lot,
            block,
            (height_m / floor_m).round() as u32,
            rng,
        );
        let building = plain(site, lot, family, height_m, shape);
        style::dress(
            Building {
                bid_rent,
                ..building
            },
            character,
            on_main_road,
            rng,
        )
    }
}
