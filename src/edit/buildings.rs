//! Pulls a building down, or gives it another number of floors.

use glam::Vec2;

use super::draft::Draft;
use super::{Refusal, lots};
use crate::base::polygon::Rect;
use crate::city::{
    Building, City, HIGHEST_ROOF_NOTE, Place, PlaceKind, Roof, Tier, VIEWPOINT_NAMES,
};

/// An edit finds a building whose lot is this near to its place.
const REACH_M: f32 = 60.0;

fn nearest_building(city: &City, near: Vec2) -> Result<usize, Refusal> {
    // A name stands for a point, and a neighbour must not suffer for a building that has gone.
    let has_stood_there =
        |index: usize| !city.buildings.is_live(index) && city.buildings[index].lot.contains(near);
    if city.building_at(near).is_none() && (0..city.buildings.slot_count()).any(has_stood_there) {
        return Err(Refusal::at(near, "the building there has been pulled down"));
    }
    let distance_m = |&index: &usize| city.buildings[index].lot.distance_outside(near);
    let candidates = city.buildings_in(Rect::from_centre(near, Vec2::splat(REACH_M)));
    let nearest = candidates
        .into_iter()
        .filter(|index| distance_m(index) < REACH_M)
        .min_by(|a, b| distance_m(a).total_cmp(&distance_m(b)));
    nearest.ok_or(Refusal::at(
        near,
        format!("there is no building within {REACH_M} m"),
    ))
}

pub fn remove_building(draft: &mut Draft, near: Vec2) -> Result<String, Refusal> {
    let city = &*draft.city;
    // Works such as a park have no building.
    let works = city
        .lot_at(near)
        .and_then(|id| Some((id, city.lots[id].works()?)));
    if let Some((id, kind)) = works {
        lots::remove_lot(draft, id);
        return Ok(format!("removes {}", kind.with_article()));
    }
    let index = nearest_building(city, near)?;
    let name = city.dossier(&city.buildings[index]).name;
    match city.lot_of_building(index) {
        Some(id) => match city.lots[id].zone() {
            Some(zone) => lots::vacate(draft, id, zone),
            None => lots::remove_lot(draft, id),
        },
        None => pull_down(draft, index),
    }
    Ok(format!("removes {name}"))
}

/// Removes a building, and any named place that it is.
pub fn pull_down(draft: &mut Draft, index: usize) {
    let city = &*draft.city;
    let lot = &city.buildings[index].lot;
    let named = city.places.indexed().filter(|(_, place)| {
        matches!(place.kind, PlaceKind::Building | PlaceKind::Landmark)
            && lot.contains(place.position.truncate())
            && !VIEWPOINT_NAMES
                .iter()
                .any(|name| place.name.eq_ignore_ascii_case(name))
    });
    for place in named.map(|(place, _)| place).collect::<Vec<usize>>() {
        draft.set_place(place, None);
    }
    draft.set_building(index, None);
}

pub fn set_floors(draft: &mut Draft, count: u32, near: Vec2) -> Result<String, Refusal> {
    let index = nearest_building(draft.city, near)?;
    let building = &draft.city.buildings[index];
    let name = draft.city.dossier(building).name;
    let floors = if count == 1 {
        "1 floor".into()
    } else {
        format!("{count} floors")
    };
    let refuse = |reason: String| Err(Refusal::at(building.lot.centroid(), reason));
    if matches!(building.roof, Roof::Lantern | Roof::Needle) {
        return refuse(format!("{name} is a tower without floors"));
    }
    if building.floor_count() == count {
        return refuse(format!("{name} has {floors} already"));
    }
    let altered = Building {
        height_m: building.floor_height_m() * count as f32,
        tiers: stretched_tiers(&building.tiers, count),
        has_bid_rent_height: false,
        ..building.clone()
    };
    strike_outdated_note(draft, &altered);
    draft.set_building(index, Some(altered));
    Ok(format!("gives {name} {floors}"))
}

/// Takes the note off the tallest building, if that is the `altered` one or is now outdone by it.
fn strike_outdated_note(draft: &mut Draft, altered: &Building) {
    let city = &*draft.city;
    let is_outdated = |place: &Place| {
        let says_tallest = place
            .note
            .as_ref()
            .is_some_and(|note| note.starts_with(HIGHEST_ROOF_NOTE));
        says_tallest
            && city
                .building_at(place.position.truncate())
                .is_some_and(|tallest| {
                    tallest.id == altered.id || tallest.height_m < altered.height_m
                })
    };
    let outdated = city.places.indexed().find(|(_, place)| is_outdated(place));
    if let Some((index, place)) = outdated {
        let unnoted = Place {
            note: None,
            ..place.clone()
        };
        draft.set_place(index, Some(unnoted));
    }
}

/// The same tiers, in the same proportions, over another number of floors. With too few floors for
/// them all, only the lowest is left.
fn stretched_tiers(tiers: &[Tier], floor_count: u32) -> Vec<Tier> {
    let old_count = tiers[tiers.len() - 1].top_floor;
    let kept_count = if floor_count as usize >= tiers.len() {
        tiers.len()
    } else {
        1
    };
    let mut tiers = tiers[..kept_count].to_vec();
    let mut bottom_floor = 0;
    for (above_count, tier) in (0..tiers.len() as u32).rev().zip(&mut tiers) {
        let in_proportion = if above_count == 0 {
            floor_count
        } else {
            tier.top_floor * floor_count / old_count
        };
        tier.top_floor = in_proportion.clamp(bottom_floor + 1, floor_count - above_count);
        bottom_floor = tier.top_floor;
    }
    tiers
}
