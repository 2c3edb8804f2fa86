//! What a program can ask of a city and a world. Positions are metres east, north and up.

use super::World;
use crate::base::id::ThingId;
use crate::city::{City, Compass, Network};
use crate::sim::TICK_S;
use crate::sim::crowd::Person;
use crate::sim::traffic::Vehicle;
use glam::Vec3;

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
    /// The corners of the ground that it covers, anticlockwise. Cornices, balconies and porches
    /// stand outside it.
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
    /// The position of its centre, on the ground.
    pub position_m: [f32; 3],
    /// Clockwise from true north.
    pub heading_deg: f32,
    /// Its speed over the ground.
    pub speed_mps: f32,
    /// Its length and its width.
    pub size_m: [f32; 2],
    /// The id of the road that a vehicle is on, or has just left for a junction. A person has none.
    pub road_id: Option<u32>,
    /// Its lane among those of that road that run its way, from 0 at the kerb.
    pub lane: Option<u32>,
}

impl City {
    /// Lists the buildings, in the order of their ids.
    pub fn buildings(&self) -> impl Iterator<Item = Building> + '_ {
        self.buildings.iter().map(|building| {
            let dossier = self.dossier(building);
            let corners = building.footprint().vertices.into_iter();
            Building {
                id: building.id.0,
                name: dossier.name,
                address: dossier.address,
                district: dossier.district,
                floors: dossier.floors,
                height_m: dossier.height_m,
                footprint_m: corners
                    .map(|corner| self.compass().to_east_north(corner).into())
                    .collect(),
            }
        })
    }
}

impl World {
    /// Lists the vehicles in traffic and the people outdoors, in the order of their ids.
    pub fn movers(&self) -> Vec<Mover> {
        let compass = self.city.compass();
        let mut movers = Vec::new();
        for vehicle in self.simulation.traffic.vehicles() {
            movers.push(Mover::from_vehicle(vehicle, &self.city.network, compass));
        }
        for person in self.simulation.crowd.people() {
            movers.push(Mover::from_person(person, compass));
        }
        movers.sort_unstable_by_key(|mover| mover.id);
        movers
    }
}

impl Mover {
    fn from_vehicle(vehicle: &Vehicle, network: &Network, compass: Compass) -> Self {
        let pose = vehicle.pose(network, 0.0);
        Self {
            id: vehicle.id.0,
            kind: vehicle.body.kind.name(),
            position_m: east_north_up(pose.position, compass),
            heading_deg: compass.heading_deg_from_yaw(pose.heading.to_angle()),
            speed_mps: vehicle.ground_speed_mps(),
            size_m: vehicle.body.size().truncate().into(),
            road_id: Some(ThingId::road(network.road_of(vehicle.lane).index()).0),
            lane: Some(network.lanes_from_kerb(vehicle.lane)),
        }
    }

    fn from_person(person: &Person, compass: Compass) -> Self {
        Self {
            id: person.id.0,
            kind: "person",
            position_m: east_north_up(person.position, compass),
            heading_deg: compass.heading_deg_from_yaw(person.facing.to_angle()),
            speed_mps: person.last_step.truncate().length() / TICK_S,
            size_m: Person::SIZE_M.into(),
            road_id: None,
            lane: None,
        }
    }
}

/// Converts a position in the grid frame to metres east, north and up.
fn east_north_up(position: Vec3, compass: Compass) -> [f32; 3] {
    let east_north = compass.to_east_north(position.truncate());
    east_north.extend(position.z).into()
}
