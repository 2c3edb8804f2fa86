//! Keeps colliders on what is near the player, as the player moves.

use super::colliders::{self, standing_box};
use crate::base::id::ThingId;
use crate::base::polygon::Rect;
use crate::city::{City, Feature};
use crate::sim::Simulation;
use glam::{Quat, Vec2, Vec3};
use rapier3d::prelude::{ColliderBuilder, ColliderHandle, PhysicsWorld, Pose, RigidBodyBuilder, RigidBodyHandle};
use std::collections::BTreeMap;

/// Colliders exist this far around the point where they were last renewed.
const REACH_M: f32 = 70.0;
const RENEW_AFTER_M: f32 = 25.0;
const TRAFFIC_REACH_M: f32 = 24.0;

pub struct Surroundings {
    centre: Vec2,
    nearby: BTreeMap<Feature, Vec<ColliderHandle>>,
    /// The ground right under the player, which is too large to load whole.
    patches: Vec<ColliderHandle>,
    vehicles: BTreeMap<ThingId, RigidBodyHandle>,
}

impl Surroundings {
    /// Adds the waterside, which is always there.
    pub fn new(city: &City, physics: &mut PhysicsWorld) -> Self {
        insert(physics, colliders::waterside(&city.terrain));
        Self { centre: Vec2::INFINITY, nearby: BTreeMap::new(), patches: Vec::new(), vehicles: BTreeMap::new() }
    }

    pub fn follow(&mut self, city: &City, physics: &mut PhysicsWorld, position: Vec3) {
        if position.truncate().distance(self.centre) < RENEW_AFTER_M {
            return;
        }
        self.centre = position.truncate();
        let area = Rect::around(self.centre, Vec2::splat(REACH_M));
        let wanted = city.features_in(area);
        let gone = self.nearby.extract_if(.., |feature, _| wanted.binary_search(feature).is_err());
        for handle in gone.flat_map(|(_, handles)| handles).chain(self.patches.drain(..)) {
            physics.remove_collider(handle);
        }
        for feature in wanted {
            self.nearby.entry(feature).or_insert_with(|| insert(physics, colliders::of(city, feature)));
        }
        self.patches = insert(physics, colliders::relief(city, area));
    }

    /// Keeps a kinematic box on every vehicle nearby.
    pub fn mirror_traffic(
        &mut self,
        city: &City,
        simulation: &Simulation,
        physics: &mut PhysicsWorld,
        position: Vec3,
        lag: f32,
    ) {
        let roads = self
            .nearby
            .keys()
            .filter_map(|feature| if let Feature::Road(road) = feature { Some(road.index()) } else { None });
        let lanes = roads.flat_map(|road| city.network.road_lanes[road].clone());
        let mut before = std::mem::take(&mut self.vehicles);
        for vehicle in lanes.flat_map(|lane| simulation.traffic.on_lane(crate::city::LaneId(lane))) {
            let (centre, heading) = vehicle.pose(&city.network, lag);
            if centre.distance(position) < TRAFFIC_REACH_M {
                let pose = Pose::from_parts(
                    centre,
                    Quat::from_rotation_z(heading.to_angle())
                        * Quat::from_rotation_y(-vehicle.grade(&city.network, lag)),
                );
                let add = |physics: &mut PhysicsWorld| {
                    physics
                        .insert(RigidBodyBuilder::kinematic_position_based().pose(pose), standing_box(vehicle.size()))
                        .0
                };
                let handle = before.remove(&vehicle.id).unwrap_or_else(|| add(physics));
                physics.bodies[handle].set_next_kinematic_position(pose);
                self.vehicles.insert(vehicle.id, handle);
            }
        }
        for handle in before.into_values() {
            physics.remove_body(handle);
        }
    }
}

fn insert(physics: &mut PhysicsWorld, colliders: impl IntoIterator<Item = ColliderBuilder>) -> Vec<ColliderHandle> {
    colliders.into_iter().map(|collider| physics.insert_collider(collider, None)).collect()
}
