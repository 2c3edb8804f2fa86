//! The small furniture between a sidewalk's lamps and trees. It follows the street and its
//! district: café tables and carts where people crowd, and bins and bags where they live.

use super::CityContext;
use crate::base::random::Rng;
use crate::city::{DistrictCharacter, FurnitureKind, PropKind, Road, RoadClass};
use crate::recipe::Pattern;

/// Kinds of furniture, each with its weight.
type Mix = &'static [(PropKind, f32)];

/// What a road's gaps are filled with.
pub struct Clutter {
    mix: Mix,
    /// The share of the gaps that hold anything.
    fullness: f32,
    has_meters: bool,
}

const fn furniture(kind: FurnitureKind, weight: f32) -> (PropKind, f32) {
    (PropKind::Furniture(kind), weight)
}

const HIGH_STREET: Mix = &[
    furniture(FurnitureKind::CafeTable, 4.0),
    furniture(FurnitureKind::BicycleStand, 3.0),
    furniture(FurnitureKind::Planter, 3.0),
    furniture(FurnitureKind::ParkingMeter, 2.0),
    furniture(FurnitureKind::NewspaperBoxes, 1.5),
    furniture(FurnitureKind::Chalkboard, 1.5),
    furniture(FurnitureKind::AdvertPanel, 1.0),
    furniture(FurnitureKind::PostBox, 0.7),
    furniture(FurnitureKind::FoodCart, 0.7),
    furniture(FurnitureKind::Kiosk, 0.5),
    furniture(FurnitureKind::SteamVent, 0.25),
    furniture(FurnitureKind::UtilityCabinet, 0.5),
    furniture(FurnitureKind::RubbishBags, 0.5),
    (PropKind::Bench, 1.0),
];
const SIDE_STREET: Mix = &[
    furniture(FurnitureKind::ParkingMeter, 3.0),
    furniture(FurnitureKind::BicycleStand, 2.5),
    furniture(FurnitureKind::RubbishBags, 2.5),
    furniture(FurnitureKind::WheelieBins, 2.0),
    furniture(FurnitureKind::Planter, 1.2),
    furniture(FurnitureKind::UtilityCabinet, 0.6),
    furniture(FurnitureKind::PostBox, 0.4),
];
const BACK_STREET: Mix = &[
    furniture(FurnitureKind::WheelieBins, 4.0),
    furniture(FurnitureKind::UtilityCabinet, 0.7),
    furniture(FurnitureKind::PostBox, 0.4),
];
const SEA_FRONT: Mix = &[
    (PropKind::Bench, 3.0),
    furniture(FurnitureKind::BicycleStand, 1.0),
    furniture(FurnitureKind::Planter, 2.0),
];

impl Clutter {
    /// Land that has no buildings yet has none.
    pub fn of_road(context: &CityContext, road: &Road, character: DistrictCharacter) -> Self {
        let land_value = context.land_value(road.midpoint());
        let (mix, fullness) = match character {
            _ if context.recipe.choices.pattern == Pattern::Blank => (BACK_STREET, 0.0),
            DistrictCharacter::Suburb | DistrictCharacter::Docks => (BACK_STREET, 0.15),
            _ if road.class == RoadClass::Shore => (SEA_FRONT, 0.2),
            _ if road.class.is_side_street() => (SIDE_STREET, 0.45),
            _ => (HIGH_STREET, 0.55 + 0.45 * land_value),
        };
        Self {
            mix,
            fullness,
            has_meters: road.section.has_parking(),
        }
    }

    /// Draws what stands in one gap, if anything does.
    pub fn draw(&self, rng: &mut Rng) -> Option<PropKind> {
        let is_filled = rng.chance(self.fullness);
        let is_allowed = |kind: &PropKind| {
            self.has_meters || *kind != PropKind::Furniture(FurnitureKind::ParkingMeter)
        };
        rng.pick_weighted(self.mix.iter().copied())
            .filter(|kind| is_filled && is_allowed(kind))
    }
}
