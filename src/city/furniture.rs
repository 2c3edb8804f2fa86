//! The small things that line a sidewalk, and the seats among them.

use super::{Building, City, EntranceEdge, Prop, PropKind};
use crate::base::polygon::Rect;
use glam::{Vec2, Vec3};
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum FurnitureKind {
    ParkingMeter,
    /// A hoop, with a bicycle locked to it.
    BicycleStand,
    RubbishBags,
    WheelieBins,
    /// A table between two chairs, under a parasol.
    CafeTable,
    Chalkboard,
    PostBox,
    NewspaperBoxes,
    Planter,
    /// A lit poster in a frame.
    AdvertPanel,
    UtilityCabinet,
    FoodCart,
    /// A striped stack over a steam main.
    SteamVent,
    /// A newsstand.
    Kiosk,
}

/// A place to sit.
#[derive(Clone, Copy, Debug)]
pub struct Seat {
    /// Where someone stands to sit down, which is where their feet stay.
    pub feet: Vec3,
    pub facing: Vec2,
}

impl FurnitureKind {
    #[rustfmt::skip]
    pub const ALL: [Self; 14] = {
        use FurnitureKind::*;
        [
            ParkingMeter, BicycleStand, RubbishBags, WheelieBins, CafeTable, Chalkboard, PostBox,
            NewspaperBoxes, Planter, AdvertPanel, UtilityCabinet, FoodCart, SteamVent, Kiosk,
        ]
    };

    /// The depth, the length along the kerb, and the height of its solid part.
    pub fn size(self) -> Vec3 {
        match self {
            Self::ParkingMeter => Vec3::new(0.16, 0.2, 1.45),
            Self::BicycleStand => Vec3::new(0.5, 1.75, 1.0),
            Self::RubbishBags => Vec3::new(0.75, 1.5, 0.7),
            Self::WheelieBins => Vec3::new(0.7, 1.3, 1.05),
            Self::CafeTable => Vec3::new(0.65, 1.9, 0.85),
            Self::Chalkboard => Vec3::new(0.55, 0.55, 0.95),
            Self::PostBox => Vec3::new(0.5, 0.52, 1.25),
            Self::NewspaperBoxes => Vec3::new(0.45, 1.5, 1.1),
            Self::Planter => Vec3::new(0.65, 1.6, 0.9),
            Self::AdvertPanel => Vec3::new(0.86, 0.16, 2.1),
            Self::UtilityCabinet => Vec3::new(0.4, 1.1, 1.3),
            Self::FoodCart => Vec3::new(0.86, 1.8, 1.4),
            Self::SteamVent => Vec3::new(0.6, 0.6, 2.6),
            Self::Kiosk => Vec3::new(0.86, 1.9, 2.5),
        }
    }
}

impl Prop {
    /// The seats of a bench, or of a café's table.
    pub fn seats(&self) -> impl Iterator<Item = Seat> + use<> {
        // Each is how far ahead of the prop a sitter's feet are, and how far to either side.
        let places: &[[f32; 2]] = match self.kind {
            PropKind::Bench => &[[0.56, -0.45], [0.56, 0.45]],
            PropKind::Furniture(FurnitureKind::CafeTable) => &[[0.56, -0.68], [0.56, 0.68]],
            _ => &[],
        };
        let Self {
            position, facing, ..
        } = *self;
        places.iter().map(move |&place| Seat {
            feet: position + facing.rotate(place.into()).extend(0.0),
            facing,
        })
    }
}

impl Building {
    /// The place to sit on its steps, to one side of the way in.
    fn stoop_seat(&self) -> Option<Seat> {
        /// From the door to a sitter's feet, which are on the ground below the lowest step.
        const FEET_M: Vec2 = Vec2::new(1.84, 0.45);
        if !self.has_stoop() {
            return None;
        }
        let EntranceEdge { start, end, .. } = self.entrance_edge();
        let facing = (start - end).normalize().perp();
        let feet = self.door().threshold + facing.rotate(FEET_M);
        Some(Seat {
            feet: feet.extend(self.foundation.base_level_m),
            facing,
        })
    }
}

impl City {
    /// The seats whose props touch an area, and those on the stoops near it, in a fixed order.
    pub(crate) fn seats_in(&self, area: Rect) -> impl Iterator<Item = Seat> {
        let on_props = self
            .props_in(area)
            .into_iter()
            .flat_map(|index| self.props[index].seats());
        let houses = self.buildings_near(area.centre(), area.size().length() / 2.0);
        on_props.chain(houses.filter_map(Building::stoop_seat))
    }
}
