//! A model's levels of detail, and when each is drawn.

use super::{Bird, BodyStyle, Model, Undergrowth};
use crate::city::FurnitureKind;

/// The number of levels of detail that a model may have. Level 0 is the finest.
pub const MODEL_LOD_COUNT: usize = 4;

/// A model's level of detail, named for the distance from which it is seen.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum ModelLod {
    /// Only a few models have this level.
    Close,
    Near,
    Middle,
    Far,
}

impl ModelLod {
    /// By the level's number.
    pub const ALL: [Self; MODEL_LOD_COUNT] = [Self::Close, Self::Near, Self::Middle, Self::Far];

    pub fn is_close(self) -> bool {
        self == Self::Close
    }

    /// Whether it is near, or closer still.
    pub fn is_near(self) -> bool {
        matches!(self, Self::Close | Self::Near)
    }

    pub fn is_far(self) -> bool {
        self == Self::Far
    }

    /// Returns the usual number of facets round a round part, such as a post.
    pub fn sides(self) -> u32 {
        match self {
            Self::Close | Self::Near => 10,
            Self::Middle => 5,
            Self::Far => 3,
        }
    }
}

impl Model {
    /// Returns, for each level of detail, how many metres a pixel may cover before that level gives
    /// way to the next. Beyond the last, the model is too small to draw. The first is 0 for a model
    /// that has no close level.
    pub fn lod_limits_m_per_px(self) -> [f32; MODEL_LOD_COUNT] {
        let close = match self {
            Self::Vehicle(BodyStyle::Cyclist) => 0.0,
            Self::Vehicle(_) => 0.016,
            Self::Person | Self::Jogger | Self::Posed(_) | Self::Rider => 0.013,
            Self::Tree(_) => 0.026,
            _ => 0.0,
        };
        let [near, middle, far] = self.limits_from_near_m_per_px();
        [close, near, middle, far]
    }

    /// Returns the levels of detail that it is ever drawn at.
    pub fn lods(self) -> impl Iterator<Item = ModelLod> {
        let limits = self.lod_limits_m_per_px();
        let is_used = move |&lod: &ModelLod| {
            let finer_limit = (lod as usize)
                .checked_sub(1)
                .map_or(0.0, |finer| limits[finer]);
            limits[lod as usize] > finer_limit
        };
        ModelLod::ALL.into_iter().filter(is_used)
    }

    fn limits_from_near_m_per_px(self) -> [f32; 3] {
        match self {
            Self::Vehicle(BodyStyle::Cyclist) => Self::Rider.limits_from_near_m_per_px(),
            Self::Vehicle(style) if style.kind().is_long() => {
                Self::Carriage.limits_from_near_m_per_px()
            }
            Self::Carriage => [0.07, 0.35, 4.0],
            Self::Vehicle(_) => [0.042, 0.24, 2.6],
            Self::Numeral(_) => [0.1; 3],
            Self::Ferry => [0.16, 18.0, 18.0],
            Self::Helicopter
            | Self::OpenBus(_)
            | Self::OpenCarriage
            | Self::BusDoor
            | Self::CarriageDoor
            | Self::Beam
            | Self::CarCockpit(_)
            | Self::SteeringWheel
            | Self::DriversHands
            | Self::CarNeedle
            | Self::HelicopterNeedle
            | Self::HelicopterCockpit => [f32::INFINITY; 3],
            Self::Person | Self::Jogger | Self::Posed(_) | Self::Rider => [0.03, 0.11, 0.75],
            Self::Tree(_) | Self::Conifer => [0.09, 0.45, 9.0],
            Self::Garden(_) => [0.035, 0.2, 0.6],
            Self::StreetLamp
            | Self::BannerLamp
            | Self::ParkLamp
            | Self::Signal
            | Self::LeftSignal
            | Self::BusStop
            | Self::Parasol
            | Self::Trestle
            | Self::Stairs
            | Self::GarageDoor
            | Self::Barrier
            | Self::Stall
            | Self::Fountain => [0.08, 0.3, 1.1],
            Self::Wake | Self::Container | Self::Yacht | Self::Launch => [0.15, 0.5, 5.0],
            Self::Installation(kind) => [
                0.25,
                0.25,
                0.5 * kind.radius_m() + 0.1 * kind.size().map_or(0.0, |size| size.z),
            ],
            Self::Fire
            | Self::HoseJet
            | Self::Crane
            | Self::Ship
            | Self::Highway
            | Self::BigWheel => [18.0; 3],
            Self::Furniture(
                FurnitureKind::CafeTable | FurnitureKind::FoodCart | FurnitureKind::Kiosk,
            ) => [0.04, 0.14, 0.5],
            Self::Furniture(_) | Self::Dog | Self::Pram | Self::WheeledBicycle => {
                [0.04, 0.11, 0.25]
            }
            Self::Bird(Bird::Pigeon) => [0.02, 0.05, 0.12],
            Self::Bird(_) => [0.03, 0.1, 0.45],
            Self::Undergrowth(Undergrowth::Grass | Undergrowth::Flowers) => [0.014, 0.03, 0.05],
            Self::Undergrowth(_) => [0.03, 0.08, 0.2],
            Self::Bench
            | Self::Hydrant
            | Self::Bin
            | Self::Bollard
            | Self::SignPost
            | Self::TrafficSign(_) => [0.04, 0.12, 0.35],
        }
    }
}
