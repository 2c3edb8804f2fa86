//! Clears a lot, and puts on it what its use, its level and its condition call for.

use super::buildings::pull_down;
use super::draft::Draft;
use crate::base::id::ThingId;
use crate::city::{Building, Lot, LotCondition, LotId, LotUse, PropFooting, Zone};
use crate::generate::{LotDesign, design_lot};

/// Takes away a lot's building, and all that is planted or installed on it.
fn strip(draft: &mut Draft, id: LotId) {
    /// A sign may stand just outside.
    const MARGIN_M: f32 = 0.3;
    let lot = draft.city.lots[id].clone();
    if let Some(index) = lot
        .building
        .filter(|&index| draft.city.buildings.is_live(index))
    {
        pull_down(draft, index);
    }
    for index in draft.city.props_in(lot.outline.bounds().grown(MARGIN_M)) {
        let is_on_lot = draft.city.props.get(index).is_some_and(|prop| {
            prop.footing != PropFooting::Derived
                && lot.outline.distance_outside(prop.position.truncate()) < MARGIN_M
        });
        if is_on_lot {
            draft.set_prop(index, None);
        }
    }
}

/// Removes a lot with whatever has been put on it. Trees on a vacant one stay.
pub fn remove_lot(draft: &mut Draft, id: LotId) {
    if draft.city.lots[id].condition != LotCondition::Vacant {
        strip(draft, id);
    }
    draft.set_lot(id, None);
}

/// Leaves a lot vacant, in a zone. One that has merged comes apart again.
pub fn vacate(draft: &mut Draft, id: LotId, zone: Zone) {
    let parts = draft.city.lots[id].parts.clone();
    remove_lot(draft, id);
    for id in if parts.is_empty() { vec![id] } else { parts } {
        let former = &draft.city.lots[id];
        let lot = Lot {
            building: former.building,
            ..Lot::vacant(former.outline.clone(), LotUse::Zoned(zone))
        };
        draft.set_lot(id, Some(lot));
    }
}

/// Puts `lot` in a slot, and builds on it in place of whatever was there.
pub fn develop(draft: &mut Draft, id: LotId, lot: Lot, year: u16) {
    let design = design_lot(draft.city, id, &lot, year);
    strip(draft, id);
    furnish(draft, id, lot, design);
}

/// Puts `lot` in a slot, with a design on it.
pub fn furnish(draft: &mut Draft, id: LotId, mut lot: Lot, design: LotDesign) {
    match (design.building, lot.building) {
        (Some(building), Some(index)) => draft.set_building(
            index,
            Some(Building {
                id: ThingId::building(index),
                ..building
            }),
        ),
        (Some(building), None) => lot.building = Some(draft.add_building(building)),
        (None, _) => {}
    }
    for prop in design.props {
        draft.add_prop(prop);
    }
    draft.set_lot(id, Some(lot));
}
