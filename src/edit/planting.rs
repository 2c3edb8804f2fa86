//! Plants trees on the open ground within a circle.

use super::Refusal;
use super::checks::check_site;
use super::draft::Draft;
use super::obstacles::public_ground_in;
use crate::base::polygon::Rect;
use crate::city::{City, LotCondition, Prop, PropFooting, SIDEWALK_LEVEL_M};
use glam::Vec2;

/// Each square of this side, fixed to the map, has one spot for a tree.
const SPACING_M: f32 = 9.0;
/// A trunk keeps this far from streets, buildings and other props.
const CLEARANCE_M: f32 = 2.5;

pub fn plant_trees(draft: &mut Draft, centre: Vec2, radius_m: f32) -> Result<String, Refusal> {
    let area = Rect::from_centre(centre, Vec2::splat(radius_m));
    let public_ground = public_ground_in(draft.city, area.grown(CLEARANCE_M));
    let stream = draft.city.recipe.root_seed().stream("planted trees");
    let [first, last] = [area.min, area.max].map(|corner| (corner / SPACING_M).floor().as_ivec2());
    let mut count = 0;
    for row in first.y..=last.y {
        for column in first.x..=last.x {
            let rng = &mut stream.rng_at(column as u64, row as u64);
            let jitter = Vec2::new(rng.between(0.15, 0.85), rng.between(0.15, 0.85));
            let on_lattice = (Vec2::new(column as f32, row as f32) + jitter) * SPACING_M;
            // A circle that is too small to be sure of a spot gets one tree, in its middle.
            let spot = if radius_m < SPACING_M {
                centre
            } else {
                on_lattice
            };
            let is_wanted = if radius_m < SPACING_M {
                count == 0
            } else {
                spot.distance(centre) < radius_m
            };
            let is_off_streets = || {
                public_ground
                    .iter()
                    .all(|outline| outline.distance_outside(spot) > CLEARANCE_M)
            };
            if is_wanted && is_off_streets() && is_open(draft.city, spot) {
                draft.add_prop(Prop::random_tree(
                    spot.extend(SIDEWALK_LEVEL_M),
                    1.2,
                    PropFooting::Ground,
                    rng,
                ));
                count += 1;
            }
        }
    }
    match count {
        0 => Err(Refusal::at(centre, "there is no open ground there")),
        1 => Ok("plants a tree".into()),
        _ => Ok(format!("plants {count} trees")),
    }
}

/// Whether a spot is on land, and nothing stands there.
fn is_open(city: &City, spot: Vec2) -> bool {
    let around = Rect::from_centre(spot, Vec2::splat(CLEARANCE_M));
    check_site(city, spot).is_ok()
        && city.props_in(around).is_empty()
        && city
            .buildings_near(spot, CLEARANCE_M)
            .all(|building| building.lot.distance_outside(spot) > CLEARANCE_M)
        && city
            .lot_at(spot)
            .is_none_or(|id| city.lots[id].condition == LotCondition::Vacant)
}
