//! What is planted or set up in gardens, squares and parks.

use glam::Vec3;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum GardenKind {
    /// A plain evergreen shrub. The next three flower.
    Laurel,
    Rhododendron,
    Hydrangea,
    Spiraea,
    FlowerBed,
    Swings,
    Slide,
}

impl GardenKind {
    #[rustfmt::skip]
    pub const ALL: [Self; 7] = {
        use GardenKind::*;
        [Laurel, Rhododendron, Hydrangea, Spiraea, FlowerBed, Swings, Slide]
    };

    /// The size of its solid part.
    pub fn size(self) -> Vec3 {
        match self {
            Self::FlowerBed => Vec3::new(2.8, 2.8, 0.5),
            Self::Swings => Vec3::new(1.8, 3.6, 2.4),
            Self::Slide => Vec3::new(4.0, 1.2, 2.8),
            _ => Vec3::new(1.1, 1.1, 1.2),
        }
    }

    /// The radius of a circle that holds its solid part.
    pub fn radius_m(self) -> f32 {
        self.size().truncate().length() / 2.0
    }

    pub fn is_plant(self) -> bool {
        !matches!(self, Self::Swings | Self::Slide)
    }
}
