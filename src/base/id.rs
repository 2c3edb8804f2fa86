//! Typed indices, and the public ids that name things outside the program.

use serde::{Deserialize, Serialize};

/// Declares an index that can only be used on a `Vec` of its own kind.
macro_rules! typed_index {
    ($name:ident => $item:ty) => {
        #[doc = concat!("The index of a [`", stringify!($item), "`].")]
        #[derive(
            Clone,
            Copy,
            Debug,
            PartialEq,
            Eq,
            PartialOrd,
            Ord,
            Hash,
            serde::Serialize,
            serde::Deserialize,
        )]
        pub struct $name(pub u32);

        impl $name {
            pub fn new(index: usize) -> Self {
                Self(index as u32)
            }

            pub fn index(self) -> usize {
                self.0 as usize
            }
        }

        impl std::ops::Index<$name> for Vec<$item> {
            type Output = $item;

            fn index(&self, id: $name) -> &$item {
                &self[id.index()]
            }
        }

        impl std::ops::IndexMut<$name> for Vec<$item> {
            fn index_mut(&mut self, id: $name) -> &mut $item {
                &mut self[id.index()]
            }
        }
    };
}
pub(crate) use typed_index;

/// Names one building, vehicle, person, prop or road. Each kind has its own range, and 0 means nothing.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct ThingId(pub u32);

/// What a [`ThingId`] names; each number is an index into the city's or the network's list.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Thing {
    Nothing,
    Building(usize),
    Vehicle,
    Person,
    /// The vehicle that stands at a berth, and one that never leaves the kerb.
    Parked(usize),
    Prop(usize),
    Road(usize),
    /// A surface with no id of its own, which carries a number instead. No output shows it.
    Unnamed(usize),
}

impl ThingId {
    pub const NOTHING: Self = Self(0);

    /// There are four ranges: what stands still, vehicles, people and unnamed surfaces.
    const RANGE: u32 = 1 << 30;
    /// The first range is cut into four: buildings, berths, props and roads.
    const QUARTER: u32 = Self::RANGE / 4;

    /// The player, and what they ride: the last of the vehicles' range.
    pub const PLAYER: Self = Self(2 * Self::RANGE - 1);

    pub fn building(index: usize) -> Self {
        Self(1 + index as u32)
    }

    pub fn parked(berth: usize) -> Self {
        Self(Self::QUARTER + berth as u32)
    }

    pub fn prop(index: usize) -> Self {
        Self(2 * Self::QUARTER + index as u32)
    }

    pub fn road(index: usize) -> Self {
        Self(3 * Self::QUARTER + index as u32)
    }

    pub fn vehicle(serial: u32) -> Self {
        Self(Self::RANGE + serial % (Self::RANGE - 1))
    }

    /// Residents are numbered first, and then visitors.
    pub fn person(number: u32) -> Self {
        Self(2 * Self::RANGE + number % Self::RANGE)
    }

    pub fn unnamed(number: u32) -> Self {
        Self(3 * Self::RANGE + number)
    }

    pub fn thing(self) -> Thing {
        match (self.0 / Self::QUARTER, (self.0 % Self::QUARTER) as usize) {
            (0, 0) => Thing::Nothing,
            (0, number) => Thing::Building(number - 1),
            (1, index) => Thing::Parked(index),
            (2, index) => Thing::Prop(index),
            (3, index) => Thing::Road(index),
            (4..8, _) => Thing::Vehicle,
            (8..12, _) => Thing::Person,
            (12.., number) => Thing::Unnamed(number),
        }
    }

    /// What [`ThingId::person`] was given.
    pub fn person_number(self) -> u32 {
        self.0 % Self::RANGE
    }
}
