//! Values that are kept for each side of a lane or a road, or for each size class of vehicle.

use super::Flow;
use crate::recipe::TrafficSide;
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

    /// The side on which drivers have their own kerb.
    pub fn kerbside(traffic: TrafficSide) -> Self {
        match traffic {
            TrafficSide::Right => Self::Right,
            TrafficSide::Left => Self::Left,
        }
    }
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

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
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

/// One side of a road or of a junction's arm, for someone who looks along its direction.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum KerbSide {
    Right,
    Left,
}

impl KerbSide {
    pub const BOTH: [Self; 2] = [Self::Right, Self::Left];

    /// The side that an offset to the left of the centre line lies on.
    pub fn of_offset(left_m: f32) -> Self {
        if left_m > 0.0 {
            Self::Left
        } else {
            Self::Right
        }
    }

    /// Its place in a `[right, left]` pair.
    pub fn index(self) -> usize {
        self as usize
    }

    /// Which way the traffic on this side of a two-way road runs.
    pub fn flow(self, traffic: TrafficSide) -> Flow {
        if self.sign() == traffic.kerb_sign() {
            Flow::Along
        } else {
            Flow::Against
        }
    }

    /// The sign of an offset towards this side. Offsets are measured to the left.
    pub fn sign(self) -> f32 {
        match self {
            Self::Right => -1.0,
            Self::Left => 1.0,
        }
    }

    pub fn opposite(self) -> Self {
        match self {
            Self::Right => Self::Left,
            Self::Left => Self::Right,
        }
    }
}
