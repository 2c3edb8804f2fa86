//! What stands in the way of a view only for now: vehicles and market stalls.

use crate::city::{City, Solid};
use crate::sim::Simulation;
use glam::{Vec2, Vec3};

/// A vehicle that is crossing a junction still belongs to the lane that it came from, which may be this far off.
const JUNCTION_M: f32 = 30.0;
/// With its canopy.
const STALL_M: Vec3 = Vec3::new(3.4, 3.0, 2.6);

/// Those within about `radius_m` of a point, as they were `lag` ticks (0 to 1) ago.
pub fn movers_near(
    city: &City,
    simulation: &Simulation,
    point: Vec2,
    radius_m: f32,
    lag: f32,
) -> Vec<Solid> {
    let network = &city.network;
    let lanes = city.lanes_near(point, radius_m + JUNCTION_M);
    let moving = simulation
        .traffic
        .on_lanes(&lanes)
        .map(|vehicle| (vehicle.body, vehicle.pose(network, lag)));
    let parked = lanes
        .iter()
        .filter_map(|&lane| simulation.traffic.parked_at(network.lanes[lane].berth?));
    let vehicles = moving
        .chain(parked.map(|parked| (parked.body, parked.pose(network))))
        .map(|(body, (centre, heading))| Solid::standing(centre, heading, body.size()));
    let stalls = simulation
        .market
        .iter()
        .flat_map(|market| &market.stalls)
        .filter(|stall| stall.is_up);
    vehicles
        .chain(stalls.map(|stall| Solid::standing(stall.position, stall.facing(), STALL_M)))
        .filter(|solid| solid.base.truncate().distance(point) < radius_m + solid.size.x)
        .collect()
}
