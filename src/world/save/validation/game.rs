//! Validates the section `game`.

use super::super::records::{Damage, require};
use crate::city::{City, Lot, LotCondition};
use crate::game::Game;

/// Each is far more than any city has, so that no sum of them overflows.
const MAX_PEOPLE: u64 = 1 << 27;
const MAX_MONTHLY_COST: u64 = 1 << 40;
const MAX_DAY: u32 = 1 << 30;

/// Whether a lot has ground, and a level that suits its use and its condition.
pub(super) fn is_valid_lot(lot: &Lot) -> bool {
    let has_front = lot.outline.vertices.len() > 2 && lot.front()[0] != lot.front()[1];
    let top_level = lot.zone().map_or(0, |zone| zone.top_level());
    let site_has_level = lot.condition != LotCondition::Rising || lot.level > 0;
    has_front && lot.level <= top_level && site_has_level && u64::from(lot.places) < MAX_PEOPLE
}

pub fn validate_game(city: &City, game: &Game) -> Result<(), Damage> {
    require(
        game.lots.len() == city.lots.slot_count(),
        "its game does not fit its lots",
    )?;
    let places: u64 = city
        .lots
        .iter()
        .filter(|lot| lot.works().is_none())
        .map(|lot| u64::from(lot.places))
        .sum();
    let occupants: u64 = game
        .lots_of(city)
        .map(|(_, _, life)| u64::from(life.occupants))
        .sum();
    require(
        city.lots.slots().all(is_valid_lot) && places.max(occupants) < MAX_PEOPLE,
        "a lot is incomplete",
    )?;
    let network_count = game.census.spare_utilities.len();
    let mut networks = game
        .lots_of(city)
        .filter_map(|(_, _, life)| life.reading.network);
    require(
        networks.all(|network| (network as usize) < network_count),
        "its game does not fit its roads",
    )?;
    let census = &game.census;
    let are_costs_in_range = census
        .running_costs
        .iter()
        .chain([&census.road_upkeep])
        .all(|&cost| cost < MAX_MONTHLY_COST);
    let mut receipts = game.estate.receipts.iter();
    let are_days_in_range =
        game.day.max(game.days_to_run) < MAX_DAY && receipts.all(|receipt| receipt.day <= game.day);
    require(
        are_costs_in_range && are_days_in_range && u64::from(game.peak_population) < MAX_PEOPLE,
        "its books are out of range",
    )
}
