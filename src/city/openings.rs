//! The windows and the doors in a building's walls. Its outside and its inside both follow these.

use super::{Building, BuildingFamily, STOOP_RISE_M, Shopfront, Span, Wall};
use crate::base::random::hashed_fraction;

const SHOP_DOOR_WIDTH_M: f32 = 1.0;
const SHOP_DOOR_HEIGHT_M: f32 = 2.15;

/// The size of the windows of one kind of wall.
#[derive(Clone, Copy, Debug)]
pub struct OpeningRule {
    /// As shares of the bay's width. Each building adds its own part of the spread.
    pub min_half_width: f32,
    pub half_width_spread: f32,
    /// As shares of the floor's height.
    pub sill: f32,
    pub head: f32,
    /// How far the glass lies behind the wall's face.
    pub recess_m: f32,
}

impl OpeningRule {
    pub const SHOP: Self = Self {
        min_half_width: 0.44,
        half_width_spread: 0.0,
        sill: 0.13,
        head: 0.79,
        recess_m: 0.22,
    };

    /// The half width of an average building's windows, as a share of the bay's width.
    pub fn mean_half_width(self) -> f32 {
        self.min_half_width + self.half_width_spread / 2.0
    }

    /// The rule for a family's upper floors.
    pub fn of_family(family: BuildingFamily) -> Self {
        let rule = |min_half_width, half_width_spread, sill, head, recess_m| Self {
            min_half_width,
            half_width_spread,
            sill,
            head,
            recess_m,
        };
        match family {
            BuildingFamily::GlassTower => rule(0.485, 0.0, 0.27, 0.985, 0.04),
            BuildingFamily::DecoTower => rule(0.25, 0.07, 0.26, 0.84, 0.26),
            BuildingFamily::MasonryOffice => rule(0.27, 0.08, 0.24, 0.82, 0.32),
            BuildingFamily::ConcreteOffice => rule(0.33, 0.08, 0.18, 0.88, 0.36),
            BuildingFamily::Apartments => rule(0.22, 0.11, 0.26, 0.76, 0.18),
            BuildingFamily::Tenement | BuildingFamily::RowHouse => rule(0.2, 0.04, 0.25, 0.8, 0.2),
            BuildingFamily::Warehouse => rule(0.32, 0.0, 0.26, 0.82, 0.24),
            BuildingFamily::Civic => rule(0.21, 0.0, 0.22, 0.84, 0.4),
            BuildingFamily::Garage => rule(0.5, 0.0, 0.3, 0.88, 0.3),
            BuildingFamily::House => rule(0.18, 0.05, 0.3, 0.76, 0.1),
        }
    }
}

/// The windows of one row of bays.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct WindowStyle {
    /// As a share of the bay's width.
    pub half_width: f32,
    /// As shares of the floor's height.
    pub sill: f32,
    pub head: f32,
    pub panes_across: u8,
    /// The height of the cross bar as a share of the window's, if there is one.
    pub transom: Option<f32>,
    pub is_arched: bool,
}

/// Where a door is in its wall.
#[derive(Clone, Copy, Debug)]
pub struct DoorOpening {
    pub span_m: Span,
    /// Above the sea.
    pub threshold_level_m: f32,
    pub head_level_m: f32,
}

/// The shaders' `random4`, from which `facade/choose_style.glsl` styles a building.
fn shader_draws(key: u32) -> [f32; 4] {
    let key = (key ^ (key >> 16)).wrapping_mul(0x45d9_f3b5);
    let key = (key ^ (key >> 15)).wrapping_mul(0x2c1b_3c6d);
    let bytes = (key ^ (key >> 16)).to_le_bytes();
    bytes.map(|byte| (f32::from(byte) + 0.5) / 256.0)
}

impl WindowStyle {
    /// `variation`, from 0 to 1, is the building's own.
    fn new(rule: OpeningRule, variation: f32, panes_across: u8, transom: Option<f32>) -> Self {
        Self {
            half_width: rule.min_half_width + rule.half_width_spread * variation,
            sill: rule.sill,
            head: rule.head,
            panes_across,
            transom,
            is_arched: false,
        }
    }
}

impl Building {
    /// The windows of one floor of a wall, as the facade's shader draws them.
    pub fn window_style(&self, wall: &Wall, floor: u32) -> WindowStyle {
        use BuildingFamily::*;
        let rule = OpeningRule::of_family(self.family);
        let [width, panes, ..] = shader_draws(self.id.0);
        let two_or_three = |draw: f32| if draw < 0.6 { 2 } else { 3 };
        let style = |panes_across, transom| WindowStyle::new(rule, width, panes_across, transom);
        let usual = match self.family {
            _ if floor == 0 && (wall.has_shops || self.family == GlassTower) => {
                WindowStyle::new(OpeningRule::SHOP, 0.0, 1, Some(0.82))
            }
            GlassTower => WindowStyle {
                sill: if width < 0.4 { 0.03 } else { rule.sill },
                ..style(two_or_three(panes), None)
            },
            ConcreteOffice if width < 0.45 => WindowStyle {
                half_width: 0.5,
                sill: 0.34,
                head: 0.86,
                ..style(2, None)
            },
            ConcreteOffice => WindowStyle::new(rule, panes, 2, None),
            DecoTower => style(2, Some(0.55)),
            MasonryOffice => style(two_or_three(panes), Some(0.68)),
            Apartments => style(two_or_three(width), (panes < 0.5).then_some(0.5)),
            Tenement | RowHouse => style(if panes < 0.5 { 1 } else { 2 }, Some(0.5)),
            Warehouse => style(5, Some(0.5)),
            Civic => style(3, Some(0.7)),
            Garage => style(1, None),
            House => style(2, Some(0.5)),
        };
        WindowStyle {
            is_arched: self.family == Civic,
            ..usual
        }
    }

    /// The width of its door's surround: a modest one for a house, and otherwise its bay's.
    pub fn door_surround_width_m(&self, wall: &Wall) -> f32 {
        match self.family {
            BuildingFamily::RowHouse | BuildingFamily::House => wall.bay_width_m().min(2.2) - 0.2,
            _ => wall.bay_width_m() - 0.1,
        }
    }

    /// The heights above the sea of the foot and the top of its door.
    pub fn door_levels_m(&self) -> [f32; 2] {
        let height_m = match self.family {
            BuildingFamily::RowHouse | BuildingFamily::House => 2.3,
            BuildingFamily::Civic => 3.4,
            _ => (self.floor_height_m() - 0.45).min(2.7),
        };
        let foot_m = self.floor_level_m(0.0) + STOOP_RISE_M * f32::from(self.has_stoop());
        [foot_m, foot_m + height_m]
    }

    /// Its own door, if that is in this wall.
    pub fn door_opening(&self, wall: &Wall) -> Option<DoorOpening> {
        let middle_m = wall.door_m?;
        let leaf_m = (self.door_surround_width_m(wall) / 2.0 - 0.35).clamp(0.45, 1.2);
        let [threshold_level_m, head_level_m] = self.door_levels_m();
        Some(DoorOpening {
            span_m: Span {
                start_m: middle_m - leaf_m,
                end_m: middle_m + leaf_m,
            },
            threshold_level_m,
            head_level_m,
        })
    }

    /// The door of a shop, which takes the left of one of its windows. `shop_number` counts the
    /// building's shops from 0.
    pub fn shop_door(&self, front: &Shopfront, shop_number: u32) -> DoorOpening {
        const FIRST_TRAIT: u32 = 701;
        const FROM_PIER_M: f32 = 0.16;
        let bay_m = front.wall.bay_width_m();
        let bay_count = (front.span_m.length_m() / bay_m).round();
        let bay = (hashed_fraction(self.id.0, FIRST_TRAIT + 2 * shop_number) * bay_count).floor();
        let pier_share = 0.5 - OpeningRule::SHOP.min_half_width;
        let start_m = front.span_m.start_m + (bay + pier_share) * bay_m + FROM_PIER_M;
        let threshold_level_m = self.floor_level_m(0.0);
        DoorOpening {
            span_m: Span {
                start_m,
                end_m: start_m + SHOP_DOOR_WIDTH_M,
            },
            threshold_level_m,
            head_level_m: (threshold_level_m + SHOP_DOOR_HEIGHT_M)
                .min(self.floor_level_m(OpeningRule::SHOP.head)),
        }
    }
}
