//! A lot before its building is finished, and after it has been given up or has burnt.

use super::LotDesigner;
use crate::city::{BuildingFamily, BuildingUse, Installation, PropKind, Roof, Tier};
use glam::Vec2;
use std::f32::consts::TAU;

impl LotDesigner<'_> {
    /// Strips the design to a bare frame of its lower floors, under a crane if it is tall.
    pub(super) fn turn_into_site(&mut self) {
        const BARE_CONCRETE: [u8; 3] = [176, 172, 164];
        /// The frame stands this far inside the walls to be, which leaves room for scaffolding.
        const SCAFFOLD_M: f32 = 1.7;
        const CRANE_FLOORS: u32 = 5;
        /// How high the crane's jib is at its usual size, and how far it clears the frame.
        const JIB_M: f32 = 30.0;
        const HEADROOM_M: f32 = 12.0;
        self.design.props.clear();
        let Some(building) = &mut self.design.building else {
            return;
        };
        let needs_crane = building.floor_count() >= CRANE_FLOORS;
        let floors = (building.floor_count() * 3 / 5).max(1);
        let base = &building.tiers[0].outline;
        let inner = base.mitred_offset(SCAFFOLD_M);
        let outline = if base.min_width() > 6.0 * SCAFFOLD_M && inner.is_simple() {
            inner
        } else {
            base.clone()
        };
        let centre = outline.centroid();
        building.height_m = building.floor_height_m() * floors as f32;
        building.tiers = vec![Tier::upright(outline, floors)];
        building.family = BuildingFamily::Garage;
        building.usage = BuildingUse::BuildingSite;
        building.roof = Roof::Flat;
        building.roof_rise_m = 2.6;
        building.wall_color = BARE_CONCRETE;
        building.has_shops = false;
        building.is_stuccoed = false;
        let crane_scale = (building.height_m + HEADROOM_M) / JIB_M;
        if needs_crane {
            let facing = Vec2::from_angle(self.rng.between(0.0, TAU));
            let crane = self.install(Installation::TowerCrane, centre);
            crane.scale = crane_scale.max(0.8);
            crane.facing = facing;
        }
        let store = self.size_m * Vec2::new(0.5, 0.88);
        if self.has_room(store, 2.2) {
            self.install(Installation::Pallets, store);
        }
    }

    /// Empties the building, and lets its colour go grey.
    pub(super) fn let_decay(&mut self) {
        self.design.props.retain(|prop| prop.kind == PropKind::Tree);
        if let Some(building) = &mut self.design.building {
            building.usage = BuildingUse::Derelict;
            building.has_shops = false;
            building.wall_color = building.wall_color.map(|channel| channel / 3 + 46);
        }
    }

    pub(super) fn strew_rubble(&mut self) {
        const AREA_PER_HEAP_M2: f32 = 50.0;
        const MAX_HEAPS: u32 = 16;
        for _ in 0..((self.outline.area() / AREA_PER_HEAP_M2) as u32).min(MAX_HEAPS) {
            let spot =
                self.size_m * Vec2::new(self.rng.between(0.25, 0.75), self.rng.between(0.12, 0.7));
            let facing = Vec2::from_angle(self.rng.between(0.0, TAU));
            if self.has_room(spot, 3.0) {
                self.install(Installation::RubbleHeap, spot).facing = facing;
            }
        }
    }
}
