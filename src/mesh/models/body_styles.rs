//! The bodies that road vehicles come in. Each fits within the size of its kind, so traffic need
//! not know of them.

use crate::base::random::hashed_pick;
use crate::city::VehicleKind;
use crate::recipe::TrafficSide;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum BodyStyle {
    Saloon,
    Fastback,
    Coupe,
    Hatchback,
    CityCar,
    Estate,
    OffRoader,
    PeopleCarrier,
    Pickup,
    Taxi,
    Van,
    ParcelVan,
    Minibus,
    Lorry,
    Tanker,
    Tipper,
    /// Its doors are on the right, or on the left.
    Bus,
    LeftBus,
    Cyclist,
}

impl BodyStyle {
    #[rustfmt::skip]
    pub const ALL: [Self; 19] = {
        use BodyStyle::*;
        [
            Saloon, Fastback, Coupe, Hatchback, CityCar, Estate, OffRoader, PeopleCarrier, Pickup,
            Taxi, Van, ParcelVan, Minibus, Lorry, Tanker, Tipper, Bus, LeftBus, Cyclist,
        ]
    };

    /// Picks a body for a kind of vehicle. The same seed always gives the same one.
    pub fn pick(kind: VehicleKind, seed: u32, side: TrafficSide) -> Self {
        use BodyStyle::*;
        const TRAIT_INDEX: u32 = 2;
        // One that is listed more than once is that much more common.
        let styles: &[Self] = match kind {
            VehicleKind::Saloon => &[Saloon, Saloon, Saloon, Fastback, Fastback, Coupe],
            VehicleKind::Hatchback => &[Hatchback, Hatchback, CityCar],
            VehicleKind::Estate => &[Estate, Estate, OffRoader, OffRoader, PeopleCarrier, Pickup],
            VehicleKind::Taxi => &[Taxi],
            VehicleKind::Van => &[Van, Van, ParcelVan, Minibus],
            VehicleKind::Lorry => &[Lorry, Lorry, Lorry, Tanker, Tipper],
            VehicleKind::Bus if side == TrafficSide::Left => &[LeftBus],
            VehicleKind::Bus => &[Bus],
            VehicleKind::Cyclist => &[Cyclist],
        };
        hashed_pick(seed, TRAIT_INDEX, styles)
    }

    pub fn kind(self) -> VehicleKind {
        use BodyStyle::*;
        match self {
            Saloon | Fastback | Coupe => VehicleKind::Saloon,
            Hatchback | CityCar => VehicleKind::Hatchback,
            Estate | OffRoader | PeopleCarrier | Pickup => VehicleKind::Estate,
            Taxi => VehicleKind::Taxi,
            Van | ParcelVan | Minibus => VehicleKind::Van,
            Lorry | Tanker | Tipper => VehicleKind::Lorry,
            Bus | LeftBus => VehicleKind::Bus,
            Cyclist => VehicleKind::Cyclist,
        }
    }
}
