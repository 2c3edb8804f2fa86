//! The buildings of one block. On the island their heights follow the bid-rent model, in which
//! dearer land is built higher.

use super::reserved_sites::ReservedSite;
use super::style::LotSetting;
use super::{bare_building, lots, massing, special_buildings, style};
use crate::base::math::{exp, pow};
use crate::base::polygon::Polygon;
use crate::base::random::Rng;
use crate::city::{
    Block, Building, DistrictCharacter, EntranceEdge, Park, Road, Streets, strongest_centre,
};
use crate::derive::CityContext;
use crate::recipe::Pattern;
use glam::Vec2;

/// A lot faces a park if no more than an avenue and its sidewalks lie between.
const PARK_SIDE_M: f32 = 27.0;
/// Across the rivers lots are as wide as a garden, and floors are lower.
const SUBURB_FRONTAGE_M: f32 = 21.0;
const SUBURB_FLOOR_M: f32 = 3.0;

/// One block, and what its buildings depend on.
pub struct BlockBuilder<'a> {
    pub context: &'a CityContext<'a>,
    pub streets: &'a Streets,
    pub parks: &'a [Park],
    pub block: &'a Block,
    /// It keys the block's random draws.
    pub block_index: u64,
}

impl BlockBuilder<'_> {
    /// Cuts the block into lots and returns a building for each, followed by the special building
    /// on the `reserved` site, if it has one.
    pub fn build_block(&self, reserved: Option<&ReservedSite>) -> Vec<Building> {
        let mut buildings = match self.context.recipe.choices.pattern {
            Pattern::Organic => self.build_old_town_block(reserved),
            _ => self.build_grid_block(reserved),
        };
        for building in &mut buildings {
            let EntranceEdge { start, end, .. } = building.entrance_edge();
            building.street_name_index = self.road_facing_wall(start, end).name_index;
            building.faces_park = self.faces_park(&building.lot);
            building.district_index = self.block.district_index;
        }
        buildings
    }

    fn build_grid_block(&self, reserved: Option<&ReservedSite>) -> Vec<Building> {
        let interior = &self.block.interior;
        let free_part = match reserved {
            Some(site) => site.rest_of_block(interior),
            None => interior.clone(),
        };
        let rng = &mut self.context.stream("lots").rng(self.block_index);
        let lots = lots::cut_into_lots(interior, free_part, self.target_frontage_m(), rng);
        let mut buildings = Vec::new();
        for (lot, lot_number) in lots.into_iter().zip(0..) {
            buildings.push(self.build_on_lot(lot, self.lot_key(lot_number)));
        }
        buildings.extend(reserved.map(|site| self.build_special(site)));
        buildings
    }

    /// What keys the random draws of one of the block's lots.
    pub(super) fn lot_key(&self, lot_number: u64) -> u64 {
        (self.block_index << 16) | lot_number
    }

    pub(super) fn build_special(&self, site: &ReservedSite) -> Building {
        let rng = &mut self.context.stream("one-offs").rng(self.block_index);
        special_buildings::design_special_building(self.context, site, rng)
    }

    pub(super) fn character(&self) -> DistrictCharacter {
        self.context.district_character(self.block.district_index)
    }

    /// Returns how wide the block's lots should be. Tall buildings need wide lots.
    fn target_frontage_m(&self) -> f32 {
        if self.character() == DistrictCharacter::Suburb {
            return SUBURB_FRONTAGE_M;
        }
        let height_m = self.median_height_m(self.block.interior.centroid());
        (2.6 + 2.2 * height_m.sqrt()).clamp(9.5, 50.0)
    }

    /// Returns the median height H = H0 (L/L0)^β, where L/L0 is the relative land value.
    fn median_height_m(&self, point: Vec2) -> f32 {
        let context = self.context;
        let centre = strongest_centre(context.centres, point, context.parameters);
        centre.median_height_m * pow(context.land_value(point), context.parameters.beta)
    }

    /// Draws a height, log-normal about the lot's median and rounded to whole floors.
    pub(super) fn random_bid_rent_height_m(&self, lot: &Polygon, rng: &mut Rng) -> f32 {
        let parameters = self.context.parameters;
        let park_factor = if self.faces_park(lot) {
            1.0 + parameters.park_bonus
        } else {
            1.0
        };
        let random_factor = exp(parameters.sigma * rng.normal());
        let height_m = self.median_height_m(lot.centroid()) * park_factor * random_factor;
        let floors = (height_m / parameters.floor_m).round();
        (floors * parameters.floor_m).max(parameters.min_height_m)
    }

    /// Whether any vertex of a lot is no further from a park than across an avenue.
    fn faces_park(&self, lot: &Polygon) -> bool {
        let is_by_park = |vertex: Vec2| {
            self.parks
                .iter()
                .any(|park| park.bounds.distance_outside(vertex) < PARK_SIDE_M)
        };
        lot.vertices.iter().copied().any(is_by_park)
    }

    /// Returns the one of the block's roads that a wall from `start` to `end` looks at.
    pub(super) fn road_facing_wall(&self, start: Vec2, end: Vec2) -> &Road {
        const PROBE_M: f32 = 10.0;
        let inward = (end - start).normalize().perp();
        let in_front = start.midpoint(end) - inward * PROBE_M;
        let roads = self.block.roads.iter().map(|&id| &self.streets.roads[id]);
        roads
            .min_by_key(|road| road.distance_to_centre_line_m(in_front) as u32)
            .expect("roads bound a block")
    }

    /// Whether an edge of a lot fronts a road that is busy enough for shops.
    fn fronts_main_road(&self, start: Vec2, end: Vec2) -> bool {
        const MIN_FRONT_M: f32 = 4.0;
        let interior = &self.block.interior;
        if start.distance(end) <= MIN_FRONT_M || !lots::is_frontage(interior, start, end) {
            return false;
        }
        let road = self.road_facing_wall(start, end);
        // Of a town's outer roads, only the one on the water has shops.
        let road_x = road.midpoint().x;
        let is_on_inland_side =
            road.heading().y != 0.0 && (road_x - interior.centroid().x) * road_x > 0.0;
        let is_back_road = self.character() == DistrictCharacter::Suburb && is_on_inland_side;
        !road.class.is_side_street() && !is_back_road
    }

    /// Returns an ordinary building for a lot. `lot_key` keys the lot's random draws.
    fn build_on_lot(&self, lot: Polygon, lot_key: u64) -> Building {
        let context = self.context;
        let rng = &mut context.stream("architecture").rng(lot_key);
        let setting = LotSetting {
            character: self.character(),
            is_on_main_road: lot
                .edges()
                .any(|(start, end)| self.fronts_main_road(start, end)),
        };
        let follows_bid_rent = setting.character != DistrictCharacter::Suburb;
        let (height_m, floor_m) = if follows_bid_rent {
            let height_rng = &mut context.stream("heights").rng(lot_key);
            (
                self.random_bid_rent_height_m(&lot, height_rng),
                context.parameters.floor_m,
            )
        } else {
            let floors = if setting.is_on_main_road {
                rng.pick(&[3.0, 3.0, 4.0, 4.0, 5.0])
            } else {
                2.0
            };
            (SUBURB_FLOOR_M * floors, SUBURB_FLOOR_M)
        };
        let family = style::random_family(setting, height_m, rng);
        let spec = massing::MassingSpec {
            family,
            character: setting.character,
            floors: (height_m / floor_m).round() as u32,
        };
        let massing = spec.random_massing(&lot, &self.block.interior, rng);
        let mut building = bare_building(context, lot, family, height_m, massing);
        building.has_bid_rent_height = follows_bid_rent;
        style::apply_random_style(&mut building, setting, rng);
        building
    }
}
