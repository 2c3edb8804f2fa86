//! Small things that stand in the street.

use super::streets::JunctionId;
use crate::base::random::Dice;
use glam::{Vec2, Vec3};
use serde::Serialize;

/// How far a street lamp's lantern hangs out from its post.
pub const LAMP_REACH_M: f32 = 2.2;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum VehicleKind {
    Saloon,
    Hatchback,
    Estate,
    Taxi,
    Van,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub enum PropKind {
    StreetLamp,
    ParkLamp,
    Signal { junction: JunctionId, phase: u8 },
    Tree,
    Bench,
    Hydrant,
    Bin,
    Parked(VehicleKind),
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Prop {
    pub kind: PropKind,
    pub position: Vec3,
    /// The unit vector that it faces.
    pub facing: Vec2,
    pub scale: f32,
}

impl VehicleKind {
    pub const ALL: [Self; 5] = [Self::Saloon, Self::Hatchback, Self::Estate, Self::Taxi, Self::Van];
    /// The length of a car as it is modelled; the recipe's car length scales every kind.
    pub const MODEL_CAR_LENGTH_M: f32 = 4.6;

    pub fn draw(dice: &mut Dice, taxi_share: f32) -> Self {
        if dice.chance(taxi_share) {
            return Self::Taxi;
        }
        dice.pick(&[
            Self::Saloon,
            Self::Saloon,
            Self::Saloon,
            Self::Hatchback,
            Self::Hatchback,
            Self::Estate,
            Self::Estate,
            Self::Van,
        ])
    }

    /// Length, width and height in metres, as modelled.
    pub fn size(self) -> Vec3 {
        match self {
            Self::Saloon | Self::Taxi => Vec3::new(4.6, 1.8, 1.44),
            Self::Hatchback => Vec3::new(4.1, 1.74, 1.48),
            Self::Estate => Vec3::new(4.7, 1.86, 1.7),
            Self::Van => Vec3::new(5.2, 1.94, 2.2),
        }
    }
}

impl Prop {
    /// Where its light comes from, seen from above, if it is a lamp.
    pub fn lantern(&self) -> Option<Vec2> {
        match self.kind {
            PropKind::StreetLamp => Some(self.position.truncate() + self.facing * LAMP_REACH_M),
            PropKind::ParkLamp => Some(self.position.truncate()),
            _ => None,
        }
    }
}
