//! The changes that lots undergo by themselves, as they grow, decline or burn. Nobody can undo
//! them.

use super::draft::Draft;
use super::lots;
use crate::base::polygon::Polygon;
use crate::city::{City, Lot, LotCondition, LotId, LotUse, TOWER_LEVEL, WorksKind};
use crate::derive::Stale;
use crate::generate::convert_to_works;
use glam::Vec2;

/// Any number of such changes, which are derived together.
pub struct Redevelopment<'a> {
    draft: Draft<'a>,
    /// What the new buildings are dated.
    year: u16,
}

/// The outline of some lots together, if they lie side by side in a row that is nearly straight.
/// They must be in order from left to right, seen from their road.
pub fn merged_outline(city: &City, row: &[LotId]) -> Option<Polygon> {
    /// How far the whole may differ from the sum of its parts, as a share.
    const MAX_AREA_ERROR: f32 = 0.02;
    let lots: Vec<&Lot> = row.iter().map(|&id| &city.lots[id]).collect();
    let [left, _] = lots.first()?.front();
    let [_, right] = lots.last()?.front();
    let inward = (right - left).normalize().perp();
    let depth_m = lots
        .iter()
        .map(|lot| lot.outline.extent_along(left, inward))
        .fold(f32::MAX, f32::min);
    let back = |corner: Vec2, beside: Vec2| {
        corner + (beside - corner) * depth_m / (beside - corner).dot(inward)
    };
    let left_beside = *lots.first()?.outline.vertices.last()?;
    let right_beside = lots.last()?.outline.vertices[2];
    let outline = Polygon {
        vertices: vec![
            left,
            right,
            back(right, right_beside),
            back(left, left_beside),
        ],
    };
    let area_m2: f32 = lots.iter().map(|lot| lot.outline.area()).sum();
    let is_on_line = |lot: &&Lot| (lot.front_middle() - left).dot(inward).abs() < 0.15;
    let fits = (outline.area() / area_m2 - 1.0).abs() < MAX_AREA_ERROR;
    (fits && outline.is_convex() && lots.iter().all(is_on_line)).then_some(outline)
}

impl<'a> Redevelopment<'a> {
    pub fn new(city: &'a mut City, year: u16) -> Self {
        Self {
            draft: Draft::new(city),
            year,
        }
    }

    pub fn city(&self) -> &City {
        self.draft.city
    }

    /// Gives a zoned lot a level and a condition, and the building that goes with them.
    pub fn rebuild(&mut self, id: LotId, level: u8, condition: LotCondition) {
        let former = &self.draft.city.lots[id];
        let places = former
            .zone()
            .map_or(0, |zone| zone.places(level, former.outline.area()));
        let lot = Lot {
            level,
            condition,
            places,
            is_inherited: false,
            ..former.clone()
        };
        lots::develop(&mut self.draft, id, lot, self.year);
    }

    /// Replaces some lots with one of their `outline`, on which a tower starts to rise.
    pub fn merge(&mut self, parts: &[LotId], outline: Polygon) -> LotId {
        let first = &self.draft.city.lots[parts[0]];
        let lot = Lot {
            building: first.building,
            parts: parts.to_vec(),
            ..Lot::vacant(outline, first.usage)
        };
        for &part in parts {
            lots::remove_lot(&mut self.draft, part);
        }
        let id = self.draft.add_lot(lot);
        self.rebuild(id, TOWER_LEVEL, LotCondition::Rising);
        id
    }

    /// Brings back the lots that a tower stood on, each at a level and in a condition.
    pub fn split(&mut self, id: LotId, level: u8, condition: LotCondition) {
        lots::remove_lot(&mut self.draft, id);
        for part in self.draft.city.lots[id].parts.clone() {
            self.rebuild(part, level, condition);
        }
    }

    /// Gives a generated building over to works that serve so many `places`.
    pub fn convert(&mut self, id: LotId, kind: WorksKind, places: u32) {
        let former = &self.draft.city.lots[id];
        let is_works_already = former.works() == Some(kind);
        let lot = Lot {
            usage: LotUse::Works(kind),
            level: 0,
            places,
            ..former.clone()
        };
        let design = lot
            .building
            .filter(|_| !is_works_already)
            .map(|index| convert_to_works(self.draft.city, index, kind));
        lots::furnish(&mut self.draft, id, lot, design.unwrap_or_default());
    }

    /// Keeps the changes. The caller must pass the result to [`refresh`](crate::derive::refresh).
    pub fn finish(self) -> Stale {
        let (city, former, stale) = self.draft.finish();
        let changed: Vec<LotId> = former.lots.keys().copied().collect();
        let lots: Vec<Option<&Lot>> = changed.iter().map(|id| city.lots.get(id.index())).collect();
        city.history.revise(&stale.areas, &(&changed, lots));
        city.history.forget_edits_overtaken_by(&former);
        stale
    }
}
