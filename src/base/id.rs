//! Typed indices, and the public ids by which exports and users refer to things.

use serde::{Deserialize, Serialize};

/// Declares an index type that can only index the `Slots` of its own kind of item. For example,
/// `typed_index!(RoadId => Road)` declares `RoadId`, which indexes `Slots<Road>`.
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

        impl std::ops::Index<$name> for $crate::base::slots::Slots<$item> {
            type Output = $item;

            #[inline]
            fn index(&self, id: $name) -> &$item {
                &self[id.index()]
            }
        }

        impl std::ops::IndexMut<$name> for $crate::base::slots::Slots<$item> {
            #[inline]
            fn index_mut(&mut self, id: $name) -> &mut $item {
                &mut self[id.index()]
            }
        }

        // Not every kind of item is ever listed whole.
        #[allow(dead_code)]
        impl $crate::base::slots::Slots<$item> {
            /// The live items, each with its id.
            pub fn entries(&self) -> impl DoubleEndedIterator<Item = ($name, &$item)> + Clone {
                self.indexed()
                    .map(|(index, item)| ($name::new(index), item))
            }

            /// The ids of the live items.
            pub fn ids(&self) -> impl DoubleEndedIterator<Item = $name> + Clone {
                self.entries().map(|(id, _)| id)
            }
        }
    };
}
pub(crate) use typed_index;

/// The public id of one building, vehicle, person, prop or road. Each kind has its own range of
/// numbers, and 0 means nothing.
#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize,
)]
pub struct ThingId(pub u32);

/// A decoded [`ThingId`]. Each number is an index into the city's or the network's list.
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

    /// The ids form four ranges of this size: static things, vehicles, people and unnamed surfaces.
    const RANGE_SIZE: u32 = 1 << 30;
    /// The range of static things is cut into four of this size: buildings, berths, props and
    /// roads.
    const STATIC_RANGE_SIZE: u32 = Self::RANGE_SIZE / 4;

    /// The player, and whatever they ride. It is the last id of the vehicles' range.
    pub const PLAYER: Self = Self(2 * Self::RANGE_SIZE - 1);

    /// The id of the building at `index` in the city's list. Ids start at 1, since 0 means nothing.
    pub fn building(index: usize) -> Self {
        Self(1 + index as u32)
    }

    /// The id of whichever vehicle stands at the berth with this index.
    pub fn parked(berth: usize) -> Self {
        Self(Self::STATIC_RANGE_SIZE + berth as u32)
    }

    pub fn prop(index: usize) -> Self {
        Self(2 * Self::STATIC_RANGE_SIZE + index as u32)
    }

    pub fn road(index: usize) -> Self {
        Self(3 * Self::STATIC_RANGE_SIZE + index as u32)
    }

    /// The id of the vehicle with this serial number. It wraps round before [`ThingId::PLAYER`].
    pub fn vehicle(serial: u32) -> Self {
        Self(Self::RANGE_SIZE + serial % (Self::RANGE_SIZE - 1))
    }

    /// The id of a train or a ferry. They count down from [`ThingId::PLAYER`].
    pub fn shuttle(index: usize) -> Self {
        Self(Self::PLAYER.0 - 1 - index as u32)
    }

    /// The id of the person with this number. Residents are numbered first, and then visitors.
    pub fn person(number: u32) -> Self {
        Self(2 * Self::RANGE_SIZE + number % Self::RANGE_SIZE)
    }

    /// The id of a surface that is no thing, and carries `number` in place of an index.
    pub fn unnamed(number: u32) -> Self {
        Self(3 * Self::RANGE_SIZE + number)
    }

    /// Tells what kind of thing the id names, and its index where it has one.
    pub fn decode(self) -> Thing {
        // Each of the four ranges spans four of these sixteenths.
        let sixteenth = self.0 / Self::STATIC_RANGE_SIZE;
        let index = (self.0 % Self::STATIC_RANGE_SIZE) as usize;
        match sixteenth {
            0 if index == 0 => Thing::Nothing,
            0 => Thing::Building(index - 1),
            1 => Thing::Parked(index),
            2 => Thing::Prop(index),
            3 => Thing::Road(index),
            4..8 => Thing::Vehicle,
            8..12 => Thing::Person,
            12.. => Thing::Unnamed(index),
        }
    }

    /// The number that [`ThingId::person`] made this id from.
    pub fn person_number(self) -> u32 {
        self.0 % Self::RANGE_SIZE
    }
}
