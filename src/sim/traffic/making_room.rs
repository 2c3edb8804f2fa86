//! Taking vehicles off the road where the player is put down. Others set off in their stead, as
//! after any arrival.

use super::{MoverPose, ParkedVehicle, Traffic, Vehicle};
use crate::city::{City, Network};
use crate::sim::PlayerFootprint;
use glam::Vec3;

/// A vehicle that is further off than this has room to stop.
const SEARCH_RADIUS_M: f32 = 90.0;
/// The points of a vehicle's path that are tested lie this far apart.
const SAMPLE_SPACING_M: f32 = 0.5;

impl Traffic {
    /// Removes every vehicle that is in `footprint`, or could not stop short of it. Repair crews
    /// stay.
    pub fn make_room(&mut self, city: &City, footprint: &PlayerFootprint) {
        let network = &city.network;
        let idms = &self.idms;
        let must_go = |vehicle: &Vehicle| {
            let braking_m = idms[vehicle.body.kind as usize].braking_distance_m(vehicle.speed_mps);
            !vehicle.is_crew()
                && would_touch(
                    footprint,
                    vehicle.pose(network, 0.0),
                    vehicle.body.size(),
                    braking_m,
                )
        };
        for lane in city.lanes_near(footprint.position.truncate(), SEARCH_RADIUS_M) {
            let queue = &mut self.queues[lane.index()];
            while let Some(index) = queue.vehicles.iter().position(must_go) {
                queue.remove(index);
                self.count -= 1;
            }
        }
        for vehicle in self.berthing.extract_if(.., |vehicle| must_go(vehicle)) {
            self.berths[vehicle.berth().index()].remove_mover(&vehicle);
            self.count -= 1;
        }
        self.remove_parked_in(network, footprint);
    }

    fn remove_parked_in(&mut self, network: &Network, footprint: &PlayerFootprint) {
        let in_the_way: Vec<ParkedVehicle> = self
            .parked()
            .filter(|parked| would_touch(footprint, parked.pose(network), parked.body.size(), 0.0))
            .collect();
        for parked in in_the_way {
            self.berths[parked.berth.index()].parked = None;
        }
    }
}

/// Whether a vehicle of `size` touches `footprint` where it is, or within `travel_m` straight
/// ahead. It is taken for a row of discs as wide as itself.
fn would_touch(footprint: &PlayerFootprint, pose: MoverPose, size: Vec3, travel_m: f32) -> bool {
    let centre = pose.position;
    let forward = pose.heading.extend(0.0);
    let rear = centre - forward * size.x / 2.0;
    let last_sample = ((size.x + travel_m) / SAMPLE_SPACING_M).ceil() as u32;
    let touches = |sample: u32| {
        footprint.distance(rear + forward * SAMPLE_SPACING_M * sample as f32) < size.y / 2.0
    };
    footprint.distance(centre) < SEARCH_RADIUS_M && (0..=last_sample).any(touches)
}
