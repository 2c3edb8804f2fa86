//! The bodies that road vehicles come in. Each fits within the size of its kind, so traffic need
//! not know of them.

use crate::base::random::hashed_pick;
use crate::city::VehicleKind;
use crate::recipe::TrafficSide;
use crate::sim::traffic::{Fleet, VehicleBody};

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
    PoliceCar,
    Ambulance,
    FireEngine,
    RefuseLorry,
}

impl BodyStyle {
    #[rustfmt::skip]
    pub const ALL: [Self; 23] = {
        use BodyStyle::*;
        [
            Saloon, Fastback, Coupe, Hatchback, CityCar, Estate, OffRoader, PeopleCarrier, Pickup,
            Taxi, Van, ParcelVan, Minibus, Lorry, Tanker, Tipper, Bus, LeftBus, Cyclist,
            PoliceCar, Ambulance, FireEngine, RefuseLorry,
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

    /// The body of a vehicle in traffic, which is its fleet's if it has one.
    pub fn of(body: &VehicleBody, side: TrafficSide) -> Self {
        match (body.fleet(), body.kind) {
            (Some(Fleet::Police), VehicleKind::Saloon) => Self::PoliceCar,
            (Some(Fleet::Ambulance), VehicleKind::Van) => Self::Ambulance,
            (Some(Fleet::Fire), VehicleKind::Lorry) => Self::FireEngine,
            (Some(Fleet::Refuse), VehicleKind::Lorry) => Self::RefuseLorry,
            (Some(Fleet::Fire | Fleet::Refuse), VehicleKind::Van) => Self::Minibus,
            _ => Self::pick(body.kind, body.paint, side),
        }
    }

    pub fn kind(self) -> VehicleKind {
        use BodyStyle::*;
        match self {
            Saloon | Fastback | Coupe | PoliceCar => VehicleKind::Saloon,
            Hatchback | CityCar => VehicleKind::Hatchback,
            Estate | OffRoader | PeopleCarrier | Pickup => VehicleKind::Estate,
            Taxi => VehicleKind::Taxi,
            Van | ParcelVan | Minibus | Ambulance => VehicleKind::Van,
            Lorry | Tanker | Tipper | FireEngine | RefuseLorry => VehicleKind::Lorry,
            Bus | LeftBus => VehicleKind::Bus,
            Cyclist => VehicleKind::Cyclist,
        }
    }
}
