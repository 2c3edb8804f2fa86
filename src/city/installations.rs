//! The plant and the gear that stand in the yards of works, factories and building sites.

use super::Service;
use glam::Vec3;
use serde::Serialize;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum Installation {
    Chimney,
    CoolingTower,
    Tank,
    Silo,
    GasSphere,
    Transformer,
    CoalHeap,
    RefuseHeap,
    RubbleHeap,
    Pallets,
    WindTurbine,
    SolarPanels,
    WaterTower,
    SettlingBasin,
    TowerCrane,
    Helipad,
    /// The stands and the floodlights round a stadium's pitch.
    Stands,
    Goal,
    ControlTower,
    Airliner,
    /// The row of doors that a fire station's engines stand behind. Its back is to the wall.
    EngineDoors,
    /// A theatre's canopy of lights. Its back is to the wall.
    Marquee,
    /// A post with the emblem and the name of a service.
    ServiceSign(Service),
}

impl Installation {
    #[rustfmt::skip]
    pub const ALL: [Self; 25] = {
        use Installation::*;
        [
            Chimney, CoolingTower, Tank, Silo, GasSphere, Transformer, CoalHeap, RefuseHeap,
            RubbleHeap, Pallets, WindTurbine, SolarPanels, WaterTower, SettlingBasin, TowerCrane,
            Helipad, Stands, Goal, ControlTower, Airliner, EngineDoors, Marquee,
            ServiceSign(Service::Police), ServiceSign(Service::Fire), ServiceSign(Service::Health),
        ]
    };

    /// The size of its solid part. What one can walk under or into has none.
    pub fn size(self) -> Option<Vec3> {
        let size = match self {
            Self::Chimney => [2.6, 2.6, 26.0],
            Self::CoolingTower => [21.0, 21.0, 38.0],
            Self::Tank => [7.0, 7.0, 7.5],
            Self::Silo => [3.8, 3.8, 15.0],
            Self::GasSphere => [11.0, 11.0, 14.0],
            Self::Transformer => [3.0, 6.0, 3.5],
            Self::CoalHeap | Self::RefuseHeap => [8.0, 8.0, 3.0],
            Self::RubbleHeap => [5.0, 5.0, 1.4],
            Self::Pallets => [2.4, 3.6, 1.6],
            Self::WindTurbine => [2.8, 2.8, 46.0],
            Self::SolarPanels => [3.4, 12.0, 2.2],
            Self::WaterTower => [7.0, 7.0, 27.0],
            Self::SettlingBasin => [12.0, 12.0, 1.4],
            Self::TowerCrane => [1.8, 1.8, 30.0],
            Self::ControlTower => [5.0, 5.0, 28.0],
            Self::Airliner => [30.0, 3.6, 5.4],
            Self::ServiceSign(_) => [0.3, 1.3, 4.2],
            Self::Helipad | Self::Stands | Self::Goal | Self::EngineDoors | Self::Marquee => {
                return None;
            }
        };
        Some(size.into())
    }

    /// The radius of a circle that holds all of it, seen from above.
    pub fn radius_m(self) -> f32 {
        match self {
            Self::Stands => 76.0,
            Self::TowerCrane | Self::WindTurbine | Self::Airliner => 24.0,
            Self::CoolingTower => 15.0,
            Self::Helipad | Self::EngineDoors | Self::Marquee => 11.0,
            Self::Goal => 4.0,
            _ => self
                .size()
                .map_or(0.0, |size| 0.85 * size.truncate().max_element()),
        }
    }
}
