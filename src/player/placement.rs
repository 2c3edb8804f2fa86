//! The nearest sensible spot to start walking, driving or flying from.

use super::{Avatar, Travel, capsule, helicopter};
use crate::base::path::nearest_on_segment;
use crate::city::{City, EYE_HEIGHT_M, Feature, LaneId, Pose};
use crate::sim::Simulation;
use crate::sim::traffic::Vehicle;
use glam::{Vec2, Vec3};

/// A helicopter starts at least this far above the ground.
const HOVER_M: f32 = 28.0;
/// The spacing of the spots tried along a lane, and the room wanted around one.
const SPOT_M: f32 = 4.0;
const ROOM_AHEAD_M: f32 = 7.0;
/// The chase camera hangs back there.
const ROOM_BEHIND_M: f32 = 13.0;

/// The position on the ground under the body, and its yaw.
pub fn find(city: &City, simulation: &Simulation, travel: Travel, near: Pose) -> (Vec3, f32) {
    match travel {
        Travel::Walk => {
            let roof = city.roof_under(near.position, EYE_HEIGHT_M + 1.0, 0.0).map(|level| near.position.with_z(level));
            (roof.unwrap_or_else(|| on_foot(city, simulation, near.position)), near.yaw)
        }
        Travel::Cycle => (on_foot(city, simulation, near.position), near.yaw),
        Travel::Drive => in_lane(city, simulation, near),
        Travel::Fly => (aloft(city, near.position), near.yaw),
    }
}

fn on_foot(city: &City, simulation: &Simulation, eye: Vec3) -> Vec3 {
    let (point, here) = (eye.truncate(), eye.with_z(city.floor_height(eye)));
    let is_in_the_way = |feature: Feature| match feature {
        Feature::Prop(index) => city.props[index].obstructs(here, capsule::RADIUS_M + 0.1),
        // A back yard has no way out.
        Feature::Building(index) => city.buildings[index].lot.contains(point),
        Feature::Road(_) | Feature::Block(_) => false,
    };
    let ashore = [Vec2::X, Vec2::Y, Vec2::NEG_X, Vec2::NEG_Y]
        .iter()
        .all(|&step| here.z > 0.3 && (city.floor_height(eye + step.extend(0.0)) - here.z).abs() < 0.6);
    let moving = simulation.traffic.vehicles().map(|vehicle| (vehicle.body, vehicle.pose(&city.network, 0.0)));
    let parked = simulation.traffic.parked().map(|parked| (parked.body, parked.pose(&city.network)));
    let in_traffic = moving.chain(parked).any(|(body, (centre, heading))| {
        centre.distance(here) < body.length_m / 2.0 + 1.2 && heading.perp_dot(point - centre.truncate()).abs() < 1.7
    });
    let blocked = city.features_near(point, 3.0).into_iter().any(is_in_the_way);
    if ashore && !in_traffic && !blocked && !city.is_built(here, capsule::RADIUS_M + 0.05) {
        return here;
    }
    on_sidewalk(city, point)
}

/// The nearest point of a sidewalk or a path, from which everywhere can be reached.
pub fn on_sidewalk(city: &City, point: Vec2) -> Vec3 {
    let sidewalks = city.walks.walks.iter().filter(|walk| walk.crossing.is_none()).map(|walk| city.walks.ends(walk));
    let spots =
        sidewalks.map(|(from, to)| nearest_on_segment(point, from.truncate(), to.truncate()).extend(from.z.max(to.z)));
    let nearest = spots.min_by_key(|spot| (spot.truncate().distance(point) * 100.0) as u64).unwrap_or_default();
    nearest.with_z(city.floor_height(nearest))
}

/// Where the pilot of a helicopter that has landed can stand: beside it, or failing that where it stands.
pub fn beside_helicopter(city: &City, landed: &Avatar) -> Vec3 {
    let spots =
        [Vec3::Y * 2.4, Vec3::NEG_Y * 2.4, Vec3::X * 3.2].map(|offset| landed.position + landed.rotation * offset);
    let is_on_roof = city.roof_under(landed.position, 1.0, 0.0).is_some();
    let has_room = |&spot: &Vec3| {
        if is_on_roof { city.roof_under(spot, 1.0, 0.6).is_some() } else { !city.is_built(spot + Vec3::Z, 0.6) }
    };
    spots.into_iter().find(has_room).unwrap_or(landed.position)
}

/// A gap in the traffic, for preference in a lane that runs the way the player is looking.
fn in_lane(city: &City, simulation: &Simulation, near: Pose) -> (Vec3, f32) {
    let (mut least_cost, mut best) = (f32::INFINITY, (Vec3::ZERO, 0.0));
    for (index, lane) in city.network.lanes.iter().enumerate() {
        let direction = (lane.path.at(1.0) - lane.path.at(0.0)).truncate();
        let misalignment = 25.0 * (1.0 - direction.dot(Vec2::from_angle(near.yaw)));
        for along in (2..(lane.length_m / SPOT_M) as u32).map(|spot| spot as f32 * SPOT_M) {
            let spot = lane.path.at(along);
            let in_conflict = |vehicle: &Vehicle| {
                (-ROOM_AHEAD_M - vehicle.body.length_m..ROOM_BEHIND_M + 2.0 * vehicle.speed)
                    .contains(&(along - vehicle.front_m))
            };
            let crowding =
                || if simulation.traffic.on_lanes(&[LaneId::new(index)]).any(in_conflict) { 1e4 } else { 0.0 };
            let nearness = spot.truncate().distance(near.position.truncate()) + misalignment;
            let cost = if nearness < least_cost { nearness + crowding() } else { nearness };
            if cost < least_cost {
                (least_cost, best) = (cost, (spot, direction.to_angle()));
            }
        }
    }
    best
}

/// Straight up from the nearest point in range, until the rotor is clear.
fn aloft(city: &City, eye: Vec3) -> Vec3 {
    let range = city.terrain.bounds.grown(3000.0);
    let flat = eye.truncate().clamp(range.min, range.max);
    let mut position = flat.extend((eye.z - EYE_HEIGHT_M).clamp(city.ground_height(flat) + HOVER_M, 2400.0));
    let is_by_bridge = city
        .bridges
        .iter()
        .any(|bridge| city.streets.roads[bridge.road].bounds().depth(flat) > -2.0 * helicopter::RADIUS_M);
    if is_by_bridge {
        position.z = position.z.max(city.skyline_height(flat, helicopter::RADIUS_M) + 6.0);
    }
    while city.is_built(position, helicopter::RADIUS_M + 1.0) {
        position.z = position.z.max(city.skyline_height(flat, helicopter::RADIUS_M)) + 6.0;
    }
    position
}
