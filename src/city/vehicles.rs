//! The kinds of road vehicle and their sizes.

use crate::base::random::Rng;
use glam::Vec3;
use serde::Serialize;

/// The radius of the wheels of cars and bicycles.
pub const WHEEL_RADIUS_M: f32 = 0.33;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize)]
pub enum VehicleKind {
    Saloon,
    Hatchback,
    Estate,
    Taxi,
    Van,
    Lorry,
    Bus,
    Cyclist,
}

impl VehicleKind {
    pub const ALL: [Self; 8] = [
        Self::Saloon,
        Self::Hatchback,
        Self::Estate,
        Self::Taxi,
        Self::Van,
        Self::Lorry,
        Self::Bus,
        Self::Cyclist,
    ];
    /// As often as each is owned.
    pub const PRIVATE_CARS: [Self; 7] = [
        Self::Saloon,
        Self::Saloon,
        Self::Saloon,
        Self::Hatchback,
        Self::Hatchback,
        Self::Estate,
        Self::Estate,
    ];
    /// The length of a car as it is modelled; the recipe's car length scales cars and vans.
    pub const MODEL_CAR_LENGTH_M: f32 = 4.6;

    /// Picks a kind of car, or a van. It is a taxi with the probability `taxi_share`.
    pub fn random_light_vehicle(rng: &mut Rng, taxi_share: f32) -> Self {
        use VehicleKind::*;
        if rng.chance(taxi_share) {
            Taxi
        } else {
            rng.pick(&[
                Saloon, Saloon, Saloon, Hatchback, Hatchback, Estate, Estate, Van,
            ])
        }
    }

    /// Length, width and height in metres, as modelled.
    pub fn size(self) -> Vec3 {
        match self {
            Self::Saloon | Self::Taxi => Vec3::new(4.6, 1.8, 1.44),
            Self::Hatchback => Vec3::new(4.1, 1.74, 1.48),
            Self::Estate => Vec3::new(4.7, 1.86, 1.7),
            Self::Van => Vec3::new(5.2, 1.94, 2.2),
            Self::Lorry => Vec3::new(7.6, 2.3, 3.3),
            Self::Bus => Vec3::new(10.4, 2.4, 3.05),
            Self::Cyclist => Vec3::new(1.8, 0.6, 1.75),
        }
    }

    /// Whether it is a lorry or a bus. These sweep wider in a turn, and do not fit every turn.
    pub fn is_long(self) -> bool {
        matches!(self, Self::Lorry | Self::Bus)
    }

    /// Whether it is a van or a lorry.
    pub fn delivers(self) -> bool {
        matches!(self, Self::Van | Self::Lorry)
    }

    /// How far each axle lies from its end of the vehicle, as a share of the length. The axles keep
    /// to the path, and the ends swing out.
    pub fn overhang_share(self) -> f32 {
        match self {
            Self::Cyclist => 0.0,
            Self::Lorry | Self::Bus => 0.1,
            _ => 0.18,
        }
    }

    /// Its name in exported trajectories, where all private cars are alike.
    pub fn name(self) -> &'static str {
        match self {
            Self::Saloon | Self::Hatchback | Self::Estate => "car",
            Self::Taxi => "taxi",
            Self::Van => "van",
            Self::Lorry => "lorry",
            Self::Bus => "bus",
            Self::Cyclist => "cyclist",
        }
    }
}
