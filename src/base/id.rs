//! Typed indices, and the public ids that name things outside the program.

use serde::Serialize;

/// Declares an index that can only be used on a `Vec` of its own kind.
macro_rules! typed_index {
    ($name:ident => $item:ty) => {
        #[doc = concat!("The index of a [`", stringify!($item), "`].")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, serde::Serialize)]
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

/// Names one building, vehicle or person. Each kind has its own range, and 0 means nothing.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize)]
pub struct ThingId(pub u32);

impl ThingId {
    const RANGE: u32 = 1 << 30;

    pub fn building(index: usize) -> Self {
        Self(1 + index as u32)
    }

    pub fn vehicle(serial: u32) -> Self {
        Self(Self::RANGE + serial % Self::RANGE)
    }

    pub fn person(serial: u32) -> Self {
        Self(2 * Self::RANGE + serial % Self::RANGE)
    }
}
