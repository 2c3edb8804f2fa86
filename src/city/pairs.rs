//! Values that are kept for each side of a lane, or for each size class of vehicle.

use serde::Serialize;
use std::ops::{Index, IndexMut};

/// One side of a lane, as its drivers see it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LaneSide {
    Right,
    Left,
}

impl LaneSide {
    pub const BOTH: [Self; 2] = [Self::Right, Self::Left];
}

/// A value for each side of a lane.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct BySide<T> {
    pub right: T,
    pub left: T,
}

impl<T> BySide<T> {
    /// The value for the right, and then the one for the left.
    pub fn both(self) -> [T; 2] {
        [self.right, self.left]
    }
}

impl<T> Index<LaneSide> for BySide<T> {
    type Output = T;

    fn index(&self, key: LaneSide) -> &T {
        match key {
            LaneSide::Right => &self.right,
            LaneSide::Left => &self.left,
        }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum SizeClass {
    /// Cars, taxis, vans and cyclists.
    Short,
    /// Lorries and buses, which sweep a wider path and cannot take every turn.
    Long,
}

impl SizeClass {
    pub const BOTH: [Self; 2] = [Self::Short, Self::Long];
}

/// A value for each size class of vehicle.
#[derive(Clone, Copy, Debug, Default, Serialize)]
pub struct BySize<T> {
    pub short: T,
    pub long: T,
}

impl<T: Copy> BySize<T> {
    /// The same value for both classes.
    pub fn splat(value: T) -> Self {
        Self {
            short: value,
            long: value,
        }
    }
}

impl<T> Index<SizeClass> for BySize<T> {
    type Output = T;

    fn index(&self, key: SizeClass) -> &T {
        match key {
            SizeClass::Short => &self.short,
            SizeClass::Long => &self.long,
        }
    }
}

impl<T> IndexMut<SizeClass> for BySize<T> {
    fn index_mut(&mut self, key: SizeClass) -> &mut T {
        match key {
            SizeClass::Short => &mut self.short,
            SizeClass::Long => &mut self.long,
        }
    }
}
