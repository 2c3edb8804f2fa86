//! The modes in which the city is explored.

use crate::player::Travel;
use serde::Serialize;

/// How the city is explored.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, clap::ValueEnum)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// On foot.
    Walk,
    /// In a car.
    Drive,
    /// On a bicycle.
    Bike,
    /// In a helicopter.
    Heli,
    /// Circling a point.
    Orbit,
    /// The 2:1 isometric view.
    Iso,
}

impl Mode {
    pub(super) fn from_travel(travel: Travel) -> Self {
        match travel {
            Travel::Walk => Self::Walk,
            Travel::Drive => Self::Drive,
            Travel::Cycle => Self::Bike,
            Travel::Fly => Self::Heli,
        }
    }

    /// How the player travels in this mode, or None if the camera is free of the player.
    pub(crate) fn travel(self) -> Option<Travel> {
        match self {
            Self::Walk => Some(Travel::Walk),
            Self::Drive => Some(Travel::Drive),
            Self::Bike => Some(Travel::Cycle),
            Self::Heli => Some(Travel::Fly),
            Self::Orbit | Self::Iso => None,
        }
    }
}
