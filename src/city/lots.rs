//! The builder's lots: ground beside a road that is zoned for growth, or given to works.

use super::{City, RoadId, WorksKind};
use crate::base::id::typed_index;
use crate::base::polygon::Polygon;
use glam::Vec2;
use serde::Serialize;

typed_index!(LotId => Lot);

/// The frontage and the depth that lots are cut to, where there is room.
pub const LOT_SIZE_M: Vec2 = Vec2::new(14.0, 28.5);
/// From this level on, a building stands on several lots that have merged.
pub const TOWER_LEVEL: u8 = 4;
pub const MAX_MERGED_LOTS: usize = 4;
/// The area of one lot, for which the numbers of people and jobs are given.
const USUAL_AREA_M2: f32 = 400.0;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum Zone {
    Homes,
    /// Shops and offices.
    Shops,
    Industry,
}

impl Zone {
    pub const ALL: [Self; 3] = [Self::Homes, Self::Shops, Self::Industry];

    /// Its name in scripts and exports.
    pub fn name(self) -> &'static str {
        match self {
            Self::Homes => "homes",
            Self::Shops => "shops",
            Self::Industry => "industry",
        }
    }

    /// The people or the jobs at each level from 1: for one lot, and from [`TOWER_LEVEL`] for four.
    fn places_by_level(self) -> &'static [u32] {
        match self {
            Self::Homes => &[8, 22, 48, 210, 380, 700, 1200],
            Self::Shops => &[6, 16, 36, 160, 310, 560, 950],
            Self::Industry => &[9, 24, 42, 185, 300, 460],
        }
    }

    pub fn top_level(self) -> u8 {
        self.places_by_level().len() as u8
    }

    /// How many people or jobs some ground holds at a level.
    pub fn places(self, level: u8, area_m2: f32) -> u32 {
        if level == 0 {
            return 0;
        }
        let lot_count = if level >= TOWER_LEVEL {
            MAX_MERGED_LOTS
        } else {
            1
        };
        let usual = self.places_by_level()[usize::from(level) - 1] as f32;
        let scale = area_m2 / (USUAL_AREA_M2 * lot_count as f32);
        ((usual * scale).round() as u32).max(1)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum LotUse {
    Zoned(Zone),
    Works(WorksKind),
    /// A building of a generated city that growth leaves alone, such as a cathedral.
    Landmark,
}

/// What stands on a lot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum LotCondition {
    Vacant,
    /// A building site, for the lot's level.
    Rising,
    Standing,
    Abandoned,
    Rubble,
}

/// What covers the ground of a lot, where that is not grass.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Yard {
    Paving,
    Concrete,
    Earth,
}

impl Yard {
    pub const ALL: [Self; 3] = [Self::Paving, Self::Concrete, Self::Earth];
}

#[derive(Clone, Debug, Serialize)]
pub struct Lot {
    /// Its first edge is its front.
    pub outline: Polygon,
    pub usage: LotUse,
    pub condition: LotCondition,
    /// It is 0 for works, and wherever nobody can live or work.
    pub level: u8,
    /// How many people or jobs it holds when full. For works, how many people they can serve.
    pub places: u32,
    /// The index of its building, which every later building on it has too. The slot is dead while
    /// the lot is bare.
    pub building: Option<usize>,
    /// The lots that have merged into it, which come back if it splits.
    pub parts: Vec<LotId>,
    /// Whether it is still as a generator made it.
    pub is_inherited: bool,
    /// The road that it fronts. This is derived.
    pub road: Option<RoadId>,
}

/// Coordinates on a lot: x runs along its front from the left, seen from the road, and y inwards.
#[derive(Clone, Copy)]
pub struct LotFrame {
    pub origin: Vec2,
    /// The unit vector along x.
    pub along: Vec2,
}

impl LotFrame {
    pub fn to_grid(self, on_lot: Vec2) -> Vec2 {
        self.origin + self.along.rotate(on_lot)
    }

    pub fn to_lot(self, point: Vec2) -> Vec2 {
        let offset = point - self.origin;
        Vec2::new(self.along.dot(offset), self.along.perp_dot(offset))
    }

    pub fn polygon_to_grid(self, on_lot: &Polygon) -> Polygon {
        let vertices = on_lot.vertices.iter().map(|&vertex| self.to_grid(vertex));
        Polygon {
            vertices: vertices.collect(),
        }
    }
}

impl Lot {
    pub fn vacant(outline: Polygon, usage: LotUse) -> Self {
        Self {
            outline,
            usage,
            condition: LotCondition::Vacant,
            level: 0,
            places: 0,
            building: None,
            parts: Vec::new(),
            is_inherited: false,
            road: None,
        }
    }

    pub fn zone(&self) -> Option<Zone> {
        match self.usage {
            LotUse::Zoned(zone) => Some(zone),
            LotUse::Works(_) | LotUse::Landmark => None,
        }
    }

    pub fn works(&self) -> Option<WorksKind> {
        match self.usage {
            LotUse::Works(kind) => Some(kind),
            LotUse::Zoned(_) | LotUse::Landmark => None,
        }
    }

    /// Whether people or jobs belong to it. Those of a building site are waiting to move back in.
    pub fn is_in_use(&self) -> bool {
        matches!(
            self.condition,
            LotCondition::Rising | LotCondition::Standing
        )
    }

    pub fn front(&self) -> [Vec2; 2] {
        [self.outline.vertices[0], self.outline.vertices[1]]
    }

    pub fn front_middle(&self) -> Vec2 {
        let [left, right] = self.front();
        left.midpoint(right)
    }

    pub fn centre(&self) -> Vec2 {
        let vertices = &self.outline.vertices;
        vertices.iter().sum::<Vec2>() / vertices.len() as f32
    }

    pub fn frame(&self) -> LotFrame {
        let [left, right] = self.front();
        LotFrame {
            origin: left,
            along: (right - left).normalize(),
        }
    }

    /// Whether a building can be designed for it. Some lots of generated cities are too odd.
    pub fn can_be_built_on(&self) -> bool {
        const MIN_WIDTH_M: f32 = 6.0;
        let [left, right] = self.front();
        left.distance(right) >= MIN_WIDTH_M
            && self.outline.is_convex()
            && self.outline.min_width() >= MIN_WIDTH_M
    }

    pub fn yard(&self) -> Option<Yard> {
        match (self.condition, self.usage) {
            _ if self.is_inherited => None,
            (LotCondition::Vacant, _) | (_, LotUse::Landmark) => None,
            (LotCondition::Rising | LotCondition::Rubble, _) => Some(Yard::Earth),
            (_, LotUse::Works(kind)) => kind.traits().yard,
            (_, LotUse::Zoned(Zone::Industry)) => Some(Yard::Concrete),
            (_, LotUse::Zoned(Zone::Homes)) if self.level < TOWER_LEVEL => None,
            (_, LotUse::Zoned(_)) => Some(Yard::Paving),
        }
    }
}

impl City {
    /// The index of the building on a lot, unless it has gone.
    pub(crate) fn building_on(&self, lot: &Lot) -> Option<usize> {
        lot.building.filter(|&index| self.buildings.is_live(index))
    }
}
