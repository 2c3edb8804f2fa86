//! What stands in the way of a view only for now: vehicles and market stalls.

use crate::city::{BoundingVolume, City};
use crate::sim::Simulation;
use crate::sim::traffic::MoverPose;
use glam::{Vec2, Vec3};

/// A vehicle that is crossing a junction still belongs to the lane that it came from, which may be
/// this far off.
const JUNCTION_MARGIN_M: f32 = 30.0;
/// A stall's size with its canopy.
const STALL_SIZE_M: Vec3 = Vec3::new(3.4, 3.0, 2.6);

/// Returns a box for each vehicle and stall within about `radius_m` of a point, as they were `lag`
/// ticks (0 to 1) ago.
pub fn temporary_obstacles_near(
    city: &City,
    simulation: &Simulation,
    point: Vec2,
    radius_m: f32,
    lag: f32,
) -> Vec<BoundingVolume> {
    let network = &city.network;
    let traffic = &simulation.traffic;
    let lanes = city.lanes_near(point, radius_m + JUNCTION_MARGIN_M);
    let mut solids = Vec::new();
    for vehicle in traffic.vehicles_on_lanes(&lanes) {
        let MoverPose {
            position: base,
            heading,
        } = vehicle.pose(network, lag);
        solids.push(BoundingVolume::upright_box(
            base,
            heading,
            vehicle.body.size(),
        ));
    }
    for parked in lanes
        .iter()
        .filter_map(|&lane| traffic.parked_at(network.lanes[lane].berth?))
    {
        let MoverPose {
            position: base,
            heading,
        } = parked.pose(network);
        solids.push(BoundingVolume::upright_box(
            base,
            heading,
            parked.body.size(),
        ));
    }
    let stalls = simulation.market.iter().flat_map(|market| &market.stalls);
    for stall in stalls.filter(|stall| stall.is_up) {
        solids.push(BoundingVolume::upright_box(
            stall.position,
            stall.facing(),
            STALL_SIZE_M,
        ));
    }
    solids.retain(|solid| solid.base.truncate().distance(point) < radius_m + solid.size.x);
    solids
}
