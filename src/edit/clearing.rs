//! Clears the buildings, the props and the footways from the ground that an edit has taken.

use super::checks::TOUCHING_M;
use super::draft::Draft;
use super::{buildings, lots, paths};
use crate::base::polygon::Polygon;
use crate::base::region::Region;
use crate::city::{Prop, PropFooting, PropKind, RoadId};
use crate::derive::sorted;

/// Clears the edit's junctions and the `built` roads. Returns words for what was pulled down, to
/// follow those for the edit.
pub fn clear_way(draft: &mut Draft, built: &[RoadId]) -> String {
    let mut outlines: Vec<Polygon> = built
        .iter()
        .flat_map(|&id| draft.road(id).corridors())
        .collect();
    outlines.extend(
        draft
            .live_junctions()
            .into_iter()
            .map(|id| draft.junction(id).corridor()),
    );
    for id in sorted(
        outlines
            .iter()
            .flat_map(|outline| draft.city.footways_in(outline.bounds())),
    ) {
        paths::cut_at_roads(draft, id);
    }
    clear_ground(draft, &outlines)
}

/// A trunk or a bench this near to what is cleared goes too.
const PROP_MARGIN_M: f32 = 1.0;

/// How near to a prop's middle the clearing may come and leave it standing.
fn clearance_m(prop: &Prop) -> f32 {
    match prop.kind {
        PropKind::Garden(kind) => PROP_MARGIN_M + prop.scale * kind.radius_m(),
        _ => PROP_MARGIN_M,
    }
}

/// Clears the buildings and the props from some outlines, and returns words for that.
pub fn clear_ground(draft: &mut Draft, outlines: &[Polygon]) -> String {
    let mut building_count = 0;
    for outline in outlines {
        let region = Region::from(outline);
        for id in draft.city.lots_in(outline.bounds()) {
            let Some(lot) = draft.city.lots.get(id.index()) else {
                continue;
            };
            if region
                .intersection(&Region::from(&lot.outline))
                .thickness_m()
                > TOUCHING_M
            {
                building_count += u32::from(draft.city.building_on(lot).is_some());
                lots::remove_lot(draft, id);
            }
        }
        for index in draft.city.buildings_in(outline.bounds()) {
            let is_in_way = draft.city.buildings.get(index).is_some_and(|building| {
                region
                    .intersection(&Region::from(&building.lot))
                    .thickness_m()
                    > TOUCHING_M
            });
            if is_in_way {
                buildings::pull_down(draft, index);
                building_count += 1;
            }
        }
        for index in draft.city.props_in(outline.bounds().grown(PROP_MARGIN_M)) {
            let is_in_way = draft.city.props.get(index).is_some_and(|prop| {
                prop.footing != PropFooting::Derived
                    && outline.distance_outside(prop.position.truncate()) < clearance_m(prop)
            });
            if is_in_way {
                draft.set_prop(index, None);
            }
        }
    }
    cleared_words(building_count)
}

/// Words for the buildings that an edit has pulled down, to follow those for the edit.
pub fn cleared_words(building_count: u32) -> String {
    match building_count {
        0 => String::new(),
        1 => ", and clears a building".into(),
        count => format!(", and clears {count} buildings"),
    }
}
