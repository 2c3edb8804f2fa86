//! Keeps colliders on what is near the player, as the player moves.

use super::colliders::{self, standing_box};
use crate::base::id::ThingId;
use crate::base::polygon::Rect;
use crate::city::{BerthId, City, Feature, LaneId};
use crate::sim::Simulation;
use glam::{Quat, Vec2, Vec3};
use rapier3d::prelude::{
    ColliderBuilder, ColliderHandle, PhysicsWorld, Pose, RigidBodyBuilder, RigidBodyHandle,
};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;

/// Colliders exist this far around the point where they were last renewed.
const REACH_M: f32 = 70.0;
const RENEW_AFTER_M: f32 = 25.0;
const TRAFFIC_REACH_M: f32 = 24.0;

#[derive(Serialize, Deserialize)]
pub struct Surroundings {
    centre: Vec2,
    nearby: BTreeMap<Feature, Vec<ColliderHandle>>,
    /// The ground right under the player, which is too large to load whole.
    patches: Vec<ColliderHandle>,
    lanes: Vec<LaneId>,
    vehicles: BTreeMap<Mirrored, RigidBodyHandle>,
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
enum Mirrored {
    Moving(ThingId),
    Parked(BerthId),
}

impl Surroundings {
    /// Adds the waterside, which is always there.
    pub fn new(city: &City, physics: &mut PhysicsWorld) -> Self {
        insert(physics, colliders::waterside(&city.terrain));
        Self {
            centre: Vec2::INFINITY,
            nearby: BTreeMap::new(),
            patches: Vec::new(),
            lanes: Vec::new(),
            vehicles: BTreeMap::new(),
        }
    }

    pub fn follow(&mut self, city: &City, physics: &mut PhysicsWorld, position: Vec3) {
        if position.truncate().distance(self.centre) < RENEW_AFTER_M {
            return;
        }
        self.centre = position.truncate();
        let area = Rect::around(self.centre, Vec2::splat(REACH_M));
        let wanted = city.features_in(area);
        self.lanes = city.lanes_near(self.centre, REACH_M);
        let gone = self
            .nearby
            .extract_if(.., |feature, _| wanted.binary_search(feature).is_err());
        for handle in gone
            .flat_map(|(_, handles)| handles)
            .chain(self.patches.drain(..))
        {
            physics.remove_collider(handle);
        }
        for feature in wanted {
            self.nearby
                .entry(feature)
                .or_insert_with(|| insert(physics, colliders::of(city, feature)));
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
        let network = &city.network;
        let traffic = &simulation.traffic;
        let lanes = &self.lanes;
        let moving = traffic.on_lanes(lanes).map(|vehicle| {
            (
                Mirrored::Moving(vehicle.id),
                vehicle.body,
                vehicle.pose(network, lag),
                vehicle.grade(network, lag),
            )
        });
        let parked = lanes
            .iter()
            .filter_map(|&lane| traffic.parked_at(network.lanes[lane].berth?));
        let parked = parked.map(|parked| {
            (
                Mirrored::Parked(parked.berth),
                parked.body,
                parked.pose(network),
                0.0,
            )
        });
        let mut before = std::mem::take(&mut self.vehicles);
        for (key, body, (centre, heading), grade) in moving.chain(parked) {
            if centre.distance(position) < TRAFFIC_REACH_M {
                let pose = Pose::from_parts(
                    centre,
                    Quat::from_rotation_z(heading.to_angle()) * Quat::from_rotation_y(-grade),
                );
                let add = |physics: &mut PhysicsWorld| {
                    physics
                        .insert(
                            RigidBodyBuilder::kinematic_position_based().pose(pose),
                            standing_box(body.size()),
                        )
                        .0
                };
                let handle = before.remove(&key).unwrap_or_else(|| add(physics));
                physics.bodies[handle].set_next_kinematic_position(pose);
                self.vehicles.insert(key, handle);
            }
        }
        for handle in before.into_values() {
            physics.remove_body(handle);
        }
    }
}

fn insert(
    physics: &mut PhysicsWorld,
    colliders: impl IntoIterator<Item = ColliderBuilder>,
) -> Vec<ColliderHandle> {
    colliders
        .into_iter()
        .map(|collider| physics.insert_collider(collider, None))
        .collect()
}
