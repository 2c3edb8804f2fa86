//! Taking vehicles off the road where the player is put down. Others set off in their stead, as after any arrival.

use super::{Parked, Traffic, Vehicle};
use crate::city::City;
use crate::sim::Presence;
use glam::{Vec2, Vec3};

/// A vehicle that is further off than this has room to stop.
const SEARCH_M: f32 = 90.0;
/// The points of a vehicle's way that are tested lie this far apart.
const STEP_M: f32 = 0.5;

impl Traffic {
    /// Removes every vehicle that is in `room`, or could not stop short of it. Repair crews stay.
    pub fn make_room(&mut self, city: &City, room: &Presence) {
        let network = &city.network;
        let sweeps = |(centre, heading): (Vec3, Vec2), size: Vec3, ahead_m: f32| {
            // A vehicle is taken for a row of discs as wide as itself.
            let rear = centre - heading.extend(0.0) * size.x / 2.0;
            let steps = ((size.x + ahead_m) / STEP_M).ceil() as u32;
            room.distance(centre) < SEARCH_M
                && (0..=steps).any(|step| {
                    room.distance(rear + heading.extend(0.0) * STEP_M * step as f32) < size.y / 2.0
                })
        };
        let idms = &self.idms;
        let must_go = |vehicle: &Vehicle| {
            let stopping_m = idms[vehicle.body.kind as usize].braking_distance(vehicle.speed);
            vehicle.callout.is_none()
                && sweeps(vehicle.pose(network, 0.0), vehicle.body.size(), stopping_m)
        };
        for lane in city.lanes_near(room.position.truncate(), SEARCH_M) {
            let queue = &mut self.queues[lane.index()];
            while let Some(place) = queue.vehicles.iter().position(must_go) {
                queue.remove(place);
                self.count -= 1;
            }
        }
        for vehicle in self.berthing.extract_if(.., |vehicle| must_go(vehicle)) {
            let (berth, way) = vehicle.at_berth();
            self.berths[berth.index()].moving[way] -= 1;
            self.count -= 1;
        }
        let in_the_way = self
            .parked()
            .filter(|parked| sweeps(parked.pose(network), parked.body.size(), 0.0));
        for parked in in_the_way.collect::<Vec<Parked>>() {
            self.berths[parked.berth.index()].parked = None;
        }
    }
}
