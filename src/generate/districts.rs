//! Gives the centres, the parks, the harbour and the towns a district each, and fills the rest of
//! the island with places to live and work.

use super::layout::Layout;
use super::name;
use super::outline::Outline;
use crate::city::{Character, District, Harbour};
use crate::recipe::Recipe;
use glam::Vec2;

/// Those that fill in, at scale 1.
const FILLING: f32 = 7.0;

/// The towns come last.
pub fn draw(
    recipe: &Recipe,
    island: &Outline,
    towns: &[Outline; 2],
    layout: &Layout,
    harbour: &Harbour,
) -> Vec<District> {
    use Character::*;
    let rng = &mut recipe.root_seed().stream("districts").rng(0);
    let centres = layout
        .centres
        .iter()
        .zip([Commercial, Financial].into_iter().cycle());
    let mut hearts: Vec<(Character, Vec2)> = centres
        .map(|(centre, character)| (character, centre.position))
        .collect();
    hearts.extend(layout.parks.iter().map(|park| (Parkside, park.centre())));
    hearts.push((Docks, harbour.point(harbour.length_m / 2.0, 60.0)));

    let mut spots = Vec::new();
    for _ in 0..((FILLING * recipe.parameters.scale).round() as usize).max(3) {
        let taken = hearts
            .iter()
            .map(|heart| heart.1)
            .chain(spots.iter().copied());
        let elbow_room = |spot: &Vec2| {
            taken
                .clone()
                .map(|other| other.distance_squared(*spot) as u64)
                .min()
        };
        let candidates =
            (0..40).map(|_| island.spot(rng.between(-0.92, 0.92), rng.between(0.15, 0.85)));
        let loneliest = candidates.max_by_key(elbow_room);
        spots.extend(loneliest);
    }
    // Houses survive where land is cheapest; workshops and tenements take the dearer ground.
    spots.sort_by_key(|spot| {
        std::cmp::Reverse(
            layout
                .centres
                .iter()
                .map(|centre| centre.position.distance(*spot) as u32)
                .min(),
        )
    });
    let mut houses = [Brownstone, OldTown, Painted];
    houses.rotate_left(rng.below(3));
    let dear = spots.split_off((spots.len() * 4).div_ceil(7));
    hearts.extend(houses.into_iter().cycle().zip(spots));
    hearts.extend([Lofts, Tenements, Tenements].into_iter().cycle().zip(dear));
    hearts.extend(towns.iter().map(|town| (Suburb, town.spot(0.0, 0.5))));

    let district = |(index, (character, position)): (usize, (Character, Vec2))| {
        let kind = match character {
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
        };
        District {
            name: name(recipe, kind, index as i32),
            character,
            position,
        }
    };
    hearts.into_iter().enumerate().map(district).collect()
}
