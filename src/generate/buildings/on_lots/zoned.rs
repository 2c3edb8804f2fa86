//! The homes, the shops and the offices of each level.

use super::LotDesigner;
use crate::base::polygon::Polygon;
use crate::city::{BuildingFamily, BuildingUse, DistrictCharacter, TOWER_LEVEL, Zone};
use crate::generate::buildings::massing::MassingSpec;
use crate::generate::buildings::style::{LotSetting, apply_random_style};
use crate::recipe::Pattern;
use glam::Vec2;
use std::ops::RangeInclusive;

/// A tower leaves open whatever of its lot is wider than this.
const MAX_TOWER_FRONTAGE_M: f32 = 42.0;
/// On blank land, each square of this side is built in a manner of its own.
const NEIGHBOURHOOD_M: f32 = 240.0;

/// The families that a zone builds at a level, and how many floors they have.
fn families_and_floors(zone: Zone, level: u8) -> (&'static [BuildingFamily], RangeInclusive<u32>) {
    use BuildingFamily::*;
    match (zone, level) {
        (Zone::Homes, ..=1) => (&[House], 2..=2),
        (Zone::Homes, 2) => (&[RowHouse, RowHouse, Tenement], 3..=4),
        (Zone::Homes, 3) => (&[Tenement, Tenement, Apartments], 5..=7),
        (Zone::Homes, 4) => (&[Apartments], 8..=11),
        (Zone::Homes, 5) => (&[Apartments, Apartments, DecoTower], 14..=19),
        (Zone::Homes, 6) => (&[Apartments, DecoTower, GlassTower], 25..=33),
        (Zone::Homes, _) => (&[GlassTower, GlassTower, DecoTower], 44..=56),
        (_, ..=1) => (&[Tenement], 2..=2),
        (_, 2) => (&[Tenement, MasonryOffice], 3..=4),
        (_, 3) => (&[MasonryOffice], 5..=6),
        (_, 4) => (&[MasonryOffice, ConcreteOffice], 7..=10),
        (_, 5) => (&[ConcreteOffice, GlassTower, MasonryOffice], 13..=17),
        (_, 6) => (&[GlassTower, DecoTower, ConcreteOffice], 22..=29),
        (_, _) => (&[GlassTower, GlassTower, DecoTower], 38..=48),
    }
}

impl LotDesigner<'_> {
    pub(super) fn design_homes_or_shops(&mut self, zone: Zone) {
        let level = self.lot.level;
        let (families, floors) = families_and_floors(zone, level);
        let family = self.rng.pick(families);
        let spec = MassingSpec {
            family,
            character: self.character(family),
            floors: floors.start() + self.rng.index_below(floors.clone().count()) as u32,
        };
        let site = self.site_for(spec.floors);
        let frontages = site
            .edges()
            .filter(|&edge| self.lies_on_street(edge))
            .collect();
        let massing = spec.random_massing_behind(&site, frontages, &mut self.rng);
        let floor_m = match (family, zone) {
            (BuildingFamily::House, _) => 3.0,
            (_, Zone::Homes) => 3.3,
            _ => self.context.parameters.floor_m,
        };
        let has_shops = zone == Zone::Shops || (level >= TOWER_LEVEL && self.rng.chance(0.5));
        let mut building = self.build(family, floor_m, massing).clone();
        let setting = LotSetting {
            character: spec.character,
            is_on_main_road: has_shops,
        };
        apply_random_style(&mut building, setting, &mut self.rng);
        building.has_shops = has_shops;
        building.usage = match zone {
            Zone::Homes => BuildingUse::Homes,
            _ if level < 3 => BuildingUse::Shops,
            _ => BuildingUse::Offices,
        };
        self.design.building = Some(building);
        if zone == Zone::Homes || level >= TOWER_LEVEL {
            self.plant_garden();
        }
    }

    /// The manner in which the neighbourhood builds.
    fn character(&self, family: BuildingFamily) -> DistrictCharacter {
        use DistrictCharacter::*;
        let centre = self.lot.centre();
        if family == BuildingFamily::House {
            return Suburb;
        }
        if self.context.recipe.choices.pattern != Pattern::Blank {
            return self.city.district_at(centre).character;
        }
        let square = (centre / NEIGHBOURHOOD_M).floor().as_ivec2();
        let rng = &mut self
            .context
            .stream("neighbourhoods")
            .rng_at(square.x as u64, square.y as u64);
        rng.pick(&[
            Brownstone, Painted, Tenements, Parkside, OldTown, Commercial,
        ])
    }

    /// The part of the lot that a building of some height may cover.
    fn site_for(&mut self, floors: u32) -> Polygon {
        let spare_m = self.size_m.x - MAX_TOWER_FRONTAGE_M;
        if floors <= 12 || spare_m < 4.0 {
            return self.outline.clone();
        }
        let left_m = self.rng.pick(&[0.0, 0.5, 1.0]) * spare_m;
        self.outline
            .clipped_to_half_plane(Vec2::X * left_m, Vec2::X)
            .clipped_to_half_plane(Vec2::X * (left_m + MAX_TOWER_FRONTAGE_M), Vec2::NEG_X)
    }

    /// Whether an edge is the lot's front, or its side on a corner.
    fn lies_on_street(&self, (start, end): (Vec2, Vec2)) -> bool {
        const TOLERANCE_M: f32 = 0.8;
        let middle = self.lot.frame().to_grid(start.midpoint(end));
        let is_front = start.y.abs().max(end.y.abs()) < 0.02;
        is_front
            || self.city.roads_near(middle, TOLERANCE_M).any(|id| {
                let road = &self.city.streets.roads[id];
                let setback_m = road.line.distance_m(middle) - road.building_line_m();
                road.structures.is_empty() && setback_m < TOLERANCE_M
            })
    }

    /// Plants trees wherever the building leaves room at a few spots.
    fn plant_garden(&mut self) {
        const TREE_ROOM_M: f32 = 2.4;
        for _ in 0..2 * self.lot.parts.len().max(1) {
            let share = Vec2::new(self.rng.fraction(), self.rng.between(0.3, 1.0));
            if self.has_room(share * self.size_m, TREE_ROOM_M) {
                self.plant_tree(share * self.size_m, 0.85);
            }
        }
    }
}
