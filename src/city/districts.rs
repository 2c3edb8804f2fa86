//! The parts of town, each with a character that decides what is built and planted there.

use super::mainland::Mainland;
use glam::Vec2;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum DistrictCharacter {
    /// Glass and concrete.
    Commercial,
    /// Stone, and towers that step back.
    Financial,
    /// Pale apartment houses.
    Parkside,
    /// Red brick under steep roofs.
    OldTown,
    /// Rows of stoops under trees.
    Brownstone,
    /// Stucco in many colours.
    Painted,
    /// Yellow brick, fire escapes and a shop in every house.
    Tenements,
    /// Workshops with large windows.
    Lofts,
    Docks,
    /// Houses in gardens, across the river.
    Suburb,
}

#[derive(Clone, Debug, Serialize)]
pub struct District {
    pub name: String,
    pub character: DistrictCharacter,
    /// Its heart. A point of the island belongs to the district whose heart is nearest.
    pub position: Vec2,
}

impl DistrictCharacter {
    /// The colour of its street signs and lamp banners, in sRGB.
    pub fn sign_color(self) -> [u8; 3] {
        match self {
            Self::Commercial => [24, 72, 148],
            Self::Financial => [26, 28, 32],
            Self::Parkside => [24, 98, 62],
            Self::OldTown => [120, 30, 34],
            Self::Brownstone => [104, 62, 36],
            Self::Painted => [20, 124, 132],
            Self::Tenements => [176, 84, 24],
            Self::Lofts => [92, 48, 116],
            Self::Docks => [22, 44, 84],
            Self::Suburb => [40, 104, 54],
        }
    }
}

/// The index of the district that a point belongs to. The towns' districts come last.
pub fn district_index_at(districts: &[District], mainland: &Mainland, point: Vec2) -> usize {
    let island_district_count =
        districts.partition_point(|district| district.character != DistrictCharacter::Suburb);
    if let Some(town) = mainland.town_index_at(point) {
        return (island_district_count + town).min(districts.len() - 1);
    }
    (0..island_district_count)
        .min_by_key(|&index| districts[index].position.distance_squared(point) as u64)
        .unwrap_or_default()
}
