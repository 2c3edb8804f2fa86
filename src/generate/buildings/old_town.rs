//! The buildings of an old town's block: narrow houses under steep roofs, shoulder to shoulder
//! along the street, with gardens behind.

use super::block_builder::BlockBuilder;
use super::frontage_lots::{FrontageLot, cut_along_frontage};
use super::massing::{Massing, RoofForm};
use super::old_town_sites::placed;
use super::reserved_sites::ReservedSite;
use super::style::{LotSetting, WallPalette};
use crate::base::math::lerp;
use crate::base::random::Rng;
use crate::city::{
    Building, BuildingFamily, BuildingUse, DistrictCharacter, EntranceEdge, RoadClass, Roof, Tier,
};
use crate::generate::buildings::{bare_building, style};

/// Limewash, in sRGB.
const LIMEWASH: WallPalette = &[
    [232, 220, 194],
    [228, 196, 132],
    [216, 164, 122],
    [236, 230, 214],
    [206, 140, 112],
    [190, 198, 176],
    [222, 186, 170],
    [176, 192, 200],
    [224, 206, 160],
];

impl BlockBuilder<'_> {
    /// Returns a house for each lot, or else the one special building that has the whole block.
    pub(super) fn build_old_town_block(&self, reserved: Option<&ReservedSite>) -> Vec<Building> {
        let context = self.context;
        let interior = &self.block.interior;
        if let Some(site) = reserved
            && let Some(placement) = site.placement
        {
            let mut building = self.build_special(site);
            for tier in &mut building.tiers {
                tier.outline = placed(&tier.outline, placement);
            }
            building.lot = interior.clone();
            building.land_value = context.land_value(interior.centroid());
            return vec![building];
        }
        // Frontage is dear near the market, so the houses there are narrow and deep.
        let nearness = context.land_value(interior.centroid()).sqrt();
        let rng = &mut context.stream("lots").rng(self.block_index);
        let lots = cut_along_frontage(
            interior,
            lerp(13.0, 8.0, nearness),
            lerp(10.0, 15.0, nearness),
            rng,
        );
        lots.into_iter()
            .zip(0..)
            .map(|(lot, number)| self.build_town_house(lot, self.lot_key(number)))
            .collect()
    }

    fn build_town_house(
        &self,
        FrontageLot {
            outline,
            footprint,
            fronts,
        }: FrontageLot,
        lot_key: u64,
    ) -> Building {
        const COTTAGE_FLOOR_M: f32 = 3.0;
        let context = self.context;
        let rng = &mut context.stream("architecture").rng(lot_key);
        let character = self.character();
        let follows_bid_rent = character != DistrictCharacter::Suburb;
        let (height_m, floor_m) = if follows_bid_rent {
            let height_rng = &mut context.stream("heights").rng(lot_key);
            (
                self.random_bid_rent_height_m(&outline, height_rng),
                context.parameters.floor_m,
            )
        } else {
            (
                COTTAGE_FLOOR_M * rng.pick(&[2.0, 2.0, 3.0]),
                COTTAGE_FLOOR_M,
            )
        };
        let floors = (height_m / floor_m).round() as u32;
        let family = match character {
            DistrictCharacter::Docks | DistrictCharacter::Lofts if rng.chance(0.3) => {
                BuildingFamily::Warehouse
            }
            _ if floors > 5 || (floors > 3 && rng.chance(0.3)) => BuildingFamily::Apartments,
            _ => BuildingFamily::Tenement,
        };
        let kind = match fronts.count_ones() {
            _ if floors > 5 && rng.chance(0.5) => Roof::Mansard,
            1 => Roof::Gable,
            _ => Roof::Hip,
        };
        let rise_m = if kind == Roof::Mansard {
            3.2
        } else {
            (footprint.min_width() * rng.between(0.36, 0.45)).clamp(2.6, 6.0)
        };
        let massing = Massing {
            tiers: vec![Tier::upright(footprint, floors)],
            roof: RoofForm { kind, rise_m },
            fronts,
        };
        let mut building = bare_building(context, outline, family, height_m, massing);
        building.has_bid_rent_height = follows_bid_rent;

        let EntranceEdge { start, end, .. } = building.entrance_edge();
        let is_on_main_road = self.road_facing_wall(start, end).class != RoadClass::Lane;
        style::apply_random_style(
            &mut building,
            LotSetting {
                character,
                is_on_main_road,
            },
            rng,
        );
        dress_as_old(&mut building, is_on_main_road, rng);
        building
    }
}

/// Limewashes most houses, and dates them by how near to the market they stand. That is also where
/// the shops, the inns and the counting houses are.
fn dress_as_old(house: &mut Building, is_on_main_road: bool, rng: &mut Rng) {
    let nearness = house.land_value;
    if house.family != BuildingFamily::Warehouse {
        house.is_stuccoed = rng.chance(0.8);
        let palette = if house.is_stuccoed {
            LIMEWASH
        } else {
            style::RED_BRICK
        };
        house.wall_color = style::random_wall_color(palette, rng);
        house.has_shops = rng.chance(nearness * if is_on_main_road { 1.7 } else { 0.9 });
        if rng.chance(0.3 * nearness) {
            house.usage = rng.pick(&[
                BuildingUse::Offices,
                BuildingUse::Offices,
                BuildingUse::Hotel,
            ]);
        }
    }
    house.year_built = (lerp(1750.0, 1580.0, nearness) + rng.between(-60.0, 19.0)) as u16;
}
