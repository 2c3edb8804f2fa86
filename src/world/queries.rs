//! What a program can ask of a city and a world. Positions are metres east, north and up.

use super::World;
use crate::base::id::ThingId;
use crate::city::City;
use crate::sim::TICK_S;
use crate::sim::crowd::Person;
use glam::{Vec2, Vec3};

/// A building, with what its dossier says.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Building {
    /// The same in every export.
    pub id: u32,
    /// Its address, if it has no other name.
    pub name: String,
    /// Its number and its street.
    pub address: String,
    /// The name of its district.
    pub district: String,
    /// Floors above the street.
    pub floors: u32,
    /// From the sidewalk to the main roof.
    pub height_m: f32,
    /// The corners of the ground that it covers, anticlockwise. Cornices, balconies and porches stand outside it.
    pub footprint_m: Vec<[f32; 2]>,
}

/// A vehicle in traffic or a person outdoors.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Mover {
    /// The same in every export, for as long as its trip lasts.
    pub id: u32,
    /// `person`, `car`, `taxi`, `van`, `lorry`, `bus` or `cyclist`.
    pub kind: &'static str,
    /// Of its centre, on the ground.
    pub position_m: [f32; 3],
    /// Clockwise from true north.
    pub heading_deg: f32,
    /// Over the ground.
    pub speed_mps: f32,
    /// Its length and its width.
    pub size_m: [f32; 2],
}

impl City {
    /// In the order of their ids.
    pub fn buildings(&self) -> impl Iterator<Item = Building> + '_ {
        self.buildings.iter().map(|building| {
            let dossier = self.dossier(building);
            let corners = building.footprint().0.into_iter();
            Building {
                id: building.id.0,
                name: dossier.name,
                address: dossier.address,
                district: dossier.district,
                floors: dossier.floors,
                height_m: dossier.height_m,
                footprint_m: corners
                    .map(|corner| self.compass().east_north(corner).into())
                    .collect(),
            }
        })
    }
}

impl World {
    /// In the order of their ids.
    pub fn movers(&self) -> Vec<Mover> {
        let compass = self.city.compass();
        let mover = |id: ThingId,
                     kind: &'static str,
                     (centre, heading): (Vec3, Vec2),
                     speed_mps: f32,
                     size_m: Vec2| Mover {
            id: id.0,
            kind,
            position_m: compass
                .east_north(centre.truncate())
                .extend(centre.z)
                .into(),
            heading_deg: compass.heading_deg(heading.to_angle()),
            speed_mps,
            size_m: size_m.into(),
        };
        let vehicles = self.simulation.traffic.vehicles().map(|own| {
            mover(
                own.id,
                own.body.kind.name(),
                own.pose(&self.city.network, 0.0),
                own.speed,
                own.body.size().truncate(),
            )
        });
        let people = self.simulation.crowd.people().iter().map(|own| {
            mover(
                own.id,
                "person",
                (own.position, own.facing),
                own.stride.truncate().length() / TICK_S,
                Person::SIZE_M,
            )
        });
        let mut movers: Vec<Mover> = vehicles.chain(people).collect();
        movers.sort_unstable_by_key(|mover| mover.id);
        movers
    }
}
