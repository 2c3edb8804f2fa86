//! Gives the centres, the parks, the harbour and the towns a district each, and fills the rest of
//! the island with places to live and work.

use super::outline::Outline;
use super::site::Site;
use crate::base::random::Rng;
use crate::city::{CityCentre, District, DistrictCharacter, Harbour};
use crate::derive::place_name;
use crate::recipe::{Pattern, Recipe};
use glam::Vec2;
use std::cmp::Reverse;

/// The number of districts that fill the rest of the island, at scale 1 and at the least.
const INFILL_PER_SCALE: f32 = 7.0;
const MIN_INFILL: usize = 3;
/// The middle of the docks is this far behind the quay.
const DOCKS_INLAND_M: f32 = 60.0;

/// Returns the city's districts. Any towns come last.
pub fn place_districts(recipe: &Recipe, site: &Site, harbour: Option<&Harbour>) -> Vec<District> {
    use DistrictCharacter::*;
    let Site {
        island,
        towns,
        layout,
        ..
    } = site;
    let rng = &mut recipe.root_seed().stream("districts").rng(0);
    let mut sites: Vec<(DistrictCharacter, Vec2)> = Vec::new();
    let centres = layout.centres.iter().map(|centre| centre.position);
    sites.extend([Commercial, Financial].into_iter().cycle().zip(centres));
    sites.extend(layout.parks.iter().map(|park| (Parkside, park.centre())));
    sites.extend(harbour.map(|harbour| {
        (
            Docks,
            harbour.point_at(harbour.length_m / 2.0, DOCKS_INLAND_M),
        )
    }));
    let infill_count =
        ((INFILL_PER_SCALE * recipe.parameters.scale).round() as usize).max(MIN_INFILL);
    let taken = sites.iter().map(|&(_, position)| position).collect();
    let infill = spread_points(island, taken, infill_count, rng);
    sites.extend(assign_infill_characters(infill, &layout.centres, rng));
    match recipe.choices.pattern {
        Pattern::Grid => {}
        Pattern::Organic => {
            for (character, _) in &mut sites {
                *character = match *character {
                    Commercial | Financial => OldTown,
                    Brownstone | OldTown => Painted,
                    other => other,
                };
            }
        }
        Pattern::Blank => sites.truncate(1),
    }
    sites.extend(
        towns
            .iter()
            .map(|town| (Suburb, town.relative_point(0.0, 0.5))),
    );

    let named = sites
        .into_iter()
        .zip(0..)
        .map(|((character, position), number)| District {
            name: place_name(recipe, name_suffix(character), number),
            character,
            position,
        });
    named.collect()
}

/// Returns `count` points that are well apart from each other and from those already `taken`. Each
/// is the best of several random candidates.
fn spread_points(island: &Outline, mut taken: Vec<Vec2>, count: usize, rng: &mut Rng) -> Vec<Vec2> {
    const CANDIDATES: usize = 40;
    let first_new = taken.len();
    for _ in 0..count {
        let to_nearest_m2 = |point: &Vec2| {
            taken
                .iter()
                .map(|other| other.distance_squared(*point) as u64)
                .min()
        };
        let furthest = (0..CANDIDATES)
            .map(|_| island.relative_point(rng.between(-0.92, 0.92), rng.between(0.15, 0.85)))
            .max_by_key(to_nearest_m2);
        taken.extend(furthest);
    }
    taken.split_off(first_new)
}

/// Gives each position a character. Houses survive on the four sevenths that are furthest from a
/// centre, where land is cheapest; workshops and tenements take the dearer ground.
fn assign_infill_characters(
    mut positions: Vec<Vec2>,
    centres: &[CityCentre],
    rng: &mut Rng,
) -> Vec<(DistrictCharacter, Vec2)> {
    use DistrictCharacter::*;
    let to_nearest_centre_m = |point: Vec2| {
        centres
            .iter()
            .map(|centre| centre.position.distance(point) as u32)
            .min()
    };
    positions.sort_by_key(|&position| Reverse(to_nearest_centre_m(position)));
    let (cheap, dear) = positions.split_at((positions.len() * 4).div_ceil(7));

    let mut house_characters = [Brownstone, OldTown, Painted];
    house_characters.rotate_left(rng.index_below(3));
    let houses = house_characters
        .into_iter()
        .cycle()
        .zip(cheap.iter().copied());
    let denser = [Lofts, Tenements, Tenements]
        .into_iter()
        .cycle()
        .zip(dear.iter().copied());
    houses.chain(denser).collect()
}

/// Returns what follows the proper name in a district's name.
fn name_suffix(character: DistrictCharacter) -> &'static str {
    use DistrictCharacter::*;
    match character {
        Commercial => "Centre",
        Financial => "Exchange",
        Parkside => "Gardens",
        OldTown => "Old Town",
        Brownstone => "Heights",
        Painted => "Village",
        Tenements => "Quarter",
        Lofts => "Mills",
        Docks => "Docks",
        Suburb => "Vale",
    }
}
