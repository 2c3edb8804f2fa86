//! Keeps colliders on what is near the player, as the player moves.

use super::colliders;
use crate::base::id::ThingId;
use crate::base::polygon::Rect;
use crate::city::{BerthId, City, CityFeature, LaneId};
use crate::sim::Simulation;
use crate::sim::traffic::MoverPose;
use glam::{Quat, Vec2, Vec3};
use rapier3d::prelude::{
    ColliderBuilder, ColliderHandle, PhysicsWorld, Pose, RigidBodyBuilder, RigidBodyHandle,
};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Colliders exist this far around the point where they were last loaded.
const LOADED_REACH_M: f32 = 70.0;
const RELOAD_AFTER_M: f32 = 25.0;
/// The side of a square of ground.
const TILE_M: f32 = 64.0;
const TRAFFIC_REACH_M: f32 = 24.0;

#[derive(Serialize, Deserialize)]
pub struct Surroundings {
    /// Where the player was when the colliders were last loaded.
    loaded_centre: Vec2,
    feature_colliders: BTreeMap<CityFeature, Vec<ColliderHandle>>,
    /// By the column and row of a square of the lands.
    tile_colliders: BTreeMap<[i32; 2], Vec<ColliderHandle>>,
    /// The rolling ground right under the player, which is too large to load whole.
    terrain_colliders: Vec<ColliderHandle>,
    nearby_lanes: Vec<LaneId>,
    vehicle_bodies: BTreeMap<VehicleKey, RigidBodyHandle>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum VehicleKey {
    Moving(ThingId),
    Parked(BerthId),
    /// A barrier or a stall, by its position in decimetres.
    PutUp([i32; 2]),
}

/// One of the simulation's vehicles, or something that it has put up, as far as the physics needs
/// it.
struct VehicleBox {
    key: VehicleKey,
    size: Vec3,
    /// The middle of its underside.
    base: Vec3,
    heading: Vec2,
    /// It is positive nose up. The sine of the climb stands in for the angle.
    pitch_rad: f32,
}

impl VehicleBox {
    fn pose(&self) -> Pose {
        let rotation =
            Quat::from_rotation_z(self.heading.to_angle()) * Quat::from_rotation_y(-self.pitch_rad);
        Pose::from_parts(self.base, rotation)
    }

    fn insert_kinematic_body(&self, physics: &mut PhysicsWorld) -> RigidBodyHandle {
        let body = RigidBodyBuilder::kinematic_position_based().pose(self.pose());
        let (handle, _) = physics.insert(body, colliders::box_on_origin(self.size));
        handle
    }
}

impl Surroundings {
    /// Adds the waterside's colliders, which are always there, to the physics.
    pub fn new(city: &City, physics: &mut PhysicsWorld) -> Self {
        insert_fixed(physics, colliders::waterside_colliders(&city.terrain));
        Self {
            loaded_centre: Vec2::INFINITY,
            feature_colliders: BTreeMap::new(),
            tile_colliders: BTreeMap::new(),
            terrain_colliders: Vec::new(),
            nearby_lanes: Vec::new(),
            vehicle_bodies: BTreeMap::new(),
        }
    }

    /// Once the player has moved far enough, removes the colliders that are left behind and adds
    /// those that have come within reach of `position`.
    pub fn load_colliders_around(
        &mut self,
        city: &City,
        physics: &mut PhysicsWorld,
        position: Vec3,
    ) {
        let centre = position.truncate();
        if centre.distance(self.loaded_centre) < RELOAD_AFTER_M {
            return;
        }
        self.loaded_centre = centre;
        self.nearby_lanes = city.lanes_near(centre, LOADED_REACH_M);
        let area = Rect::from_centre(centre, Vec2::splat(LOADED_REACH_M));
        let in_reach = city.features_in(area);

        let out_of_reach = self
            .feature_colliders
            .extract_if(.., |feature, _| in_reach.binary_search(feature).is_err());
        let stale_handles = out_of_reach
            .flat_map(|(_, handles)| handles)
            .chain(self.terrain_colliders.drain(..));
        for handle in stale_handles {
            physics.remove_collider(handle);
        }
        for feature in in_reach {
            self.feature_colliders.entry(feature).or_insert_with(|| {
                insert_fixed(physics, colliders::feature_colliders(city, feature))
            });
        }
        self.terrain_colliders = insert_fixed(physics, colliders::terrain_colliders(city, area));
        self.load_tiles(city, physics, area);
    }

    /// Keeps colliders on the squares of ground that an area touches, and on no others.
    fn load_tiles(&mut self, city: &City, physics: &mut PhysicsWorld, area: Rect) {
        let [first, last] = [area.min, area.max].map(|corner| (corner / TILE_M).floor().as_ivec2());
        let is_left_behind = |&[column, row]: &[i32; 2], _: &mut Vec<ColliderHandle>| {
            !(first.x..=last.x).contains(&column) || !(first.y..=last.y).contains(&row)
        };
        for handle in self
            .tile_colliders
            .extract_if(.., is_left_behind)
            .flat_map(|(_, handles)| handles)
        {
            physics.remove_collider(handle);
        }
        for row in first.y..=last.y {
            for column in first.x..=last.x {
                let min = Vec2::new(column as f32, row as f32) * TILE_M;
                let load = || {
                    insert_fixed(
                        physics,
                        colliders::tile_colliders(
                            city,
                            Rect {
                                min,
                                max: min + TILE_M,
                            },
                        ),
                    )
                };
                self.tile_colliders
                    .entry([column, row])
                    .or_insert_with(load);
            }
        }
    }

    /// The colliders of the outside of the building with an index.
    pub fn hull_of(&self, building: Option<usize>) -> &[ColliderHandle] {
        let handles =
            building.and_then(|index| self.feature_colliders.get(&CityFeature::Building(index)));
        handles.map_or(&[], Vec::as_slice)
    }

    /// Drops the colliders of the city, which has been edited. The next load brings them back.
    pub fn unload(&mut self, physics: &mut PhysicsWorld) {
        let of_features = std::mem::take(&mut self.feature_colliders).into_values();
        let of_tiles = std::mem::take(&mut self.tile_colliders).into_values();
        for handle in of_features.chain(of_tiles).flatten() {
            physics.remove_collider(handle);
        }
        self.loaded_centre = Vec2::INFINITY;
    }

    /// Keeps a kinematic box on every vehicle, barrier and stall near `position`, where that was
    /// `lag` ticks ago, and removes the boxes of the others.
    pub fn sync_vehicle_bodies(
        &mut self,
        city: &City,
        simulation: &Simulation,
        physics: &mut PhysicsWorld,
        position: Vec3,
        lag: f32,
    ) {
        let mut stale_bodies = std::mem::take(&mut self.vehicle_bodies);
        let vehicles = vehicles_on_lanes(city, simulation, &self.nearby_lanes, lag);
        for vehicle in vehicles
            .into_iter()
            .chain(barriers_and_stalls(city, simulation))
        {
            if vehicle.base.distance(position) < TRAFFIC_REACH_M {
                let handle = stale_bodies
                    .remove(&vehicle.key)
                    .unwrap_or_else(|| vehicle.insert_kinematic_body(physics));
                physics.bodies[handle].set_next_kinematic_position(vehicle.pose());
                self.vehicle_bodies.insert(vehicle.key, handle);
            }
        }
        for handle in stale_bodies.into_values() {
            physics.remove_body(handle);
        }
    }
}

/// Returns the vehicles that drive on some lanes, as they were `lag` ticks ago, and then those that
/// are parked at the lanes' berths.
fn vehicles_on_lanes(
    city: &City,
    simulation: &Simulation,
    lanes: &[LaneId],
    lag: f32,
) -> Vec<VehicleBox> {
    let network = &city.network;
    let traffic = &simulation.traffic;
    let moving = traffic.vehicles_on_lanes(lanes).map(|vehicle| {
        let MoverPose {
            position: base,
            heading,
        } = vehicle.pose(network, lag);
        VehicleBox {
            key: VehicleKey::Moving(vehicle.id),
            size: vehicle.body.size(),
            base,
            heading,
            pitch_rad: vehicle.grade(network, lag),
        }
    });
    let berths = lanes.iter().filter_map(|&lane| network.lanes[lane].berth);
    let parked = berths
        .filter_map(|berth| traffic.parked_at(berth))
        .map(|vehicle| {
            let MoverPose {
                position: base,
                heading,
            } = vehicle.pose(network);
            VehicleBox {
                key: VehicleKey::Parked(vehicle.berth),
                size: vehicle.body.size(),
                base,
                heading,
                pitch_rad: 0.0,
            }
        });
    moving.chain(parked).collect()
}

/// Returns the barriers across closed roads, and the market's stalls that are up.
fn barriers_and_stalls(city: &City, simulation: &Simulation) -> Vec<VehicleBox> {
    const BARRIER_SIZE_M: Vec3 = Vec3::new(0.3, 2.9, 1.1);
    const COUNTER_SIZE_M: Vec3 = Vec3::new(1.4, 2.6, 2.2);
    let solid = |base: Vec3, heading: Vec2, size: Vec3| VehicleBox {
        key: VehicleKey::PutUp((base.truncate() * 10.0).as_ivec2().into()),
        size,
        base,
        heading,
        pitch_rad: 0.0,
    };
    let barriers = simulation
        .closures
        .barriers(city, |lane| simulation.traffic.is_lane_start_clear(lane));
    let stalls = simulation
        .market
        .iter()
        .flat_map(|market| &market.stalls)
        .filter(|stall| stall.is_up);
    barriers
        .iter()
        .map(|barrier| solid(barrier.foot, barrier.facing, BARRIER_SIZE_M))
        .chain(stalls.map(|stall| solid(stall.position, stall.facing(), COUNTER_SIZE_M)))
        .collect()
}

/// Adds colliders that belong to no body, and returns their handles.
fn insert_fixed(
    physics: &mut PhysicsWorld,
    colliders: Vec<ColliderBuilder>,
) -> Vec<ColliderHandle> {
    colliders
        .into_iter()
        .map(|collider| physics.insert_collider(collider, None))
        .collect()
}
