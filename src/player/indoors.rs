//! A walker's visit to a building: the colliders of the storeys near them, and the lift.

use super::colliders::{FURNITURE_TAG, INDOOR_TAG, storey_colliders};
use super::lift::LiftRide;
use super::{Avatar, Controls};
use crate::base::math::smoothstep;
use crate::city::City;
use crate::interior::{FloorPlan, Interior, NearbyInteriors, Storey};
use glam::Vec3;
use rapier3d::prelude::{Collider, ColliderHandle, PhysicsWorld};
use serde::{Deserialize, Serialize};
use std::collections::BTreeMap;
use std::sync::Arc;

#[derive(Default, Serialize, Deserialize)]
pub struct BuildingVisit {
    /// The index of the building that the walker is in, on, or at the door of.
    building: Option<usize>,
    /// By storey.
    colliders: BTreeMap<usize, Vec<ColliderHandle>>,
    ride: Option<LiftRide>,
    position: VisitPosition,
    // These follow from the city, and are found again after a save.
    #[serde(skip)]
    nearby: NearbyInteriors,
    #[serde(skip)]
    interior: Option<Arc<Interior>>,
    #[serde(skip)]
    plans: BTreeMap<usize, FloorPlan>,
}

#[derive(Clone, Copy, Default, PartialEq, Serialize, Deserialize)]
enum VisitPosition {
    #[default]
    Outside,
    AtDoor,
    Inside,
}

/// Where in a building a walker is.
pub struct IndoorPlace<'a> {
    pub interior: &'a Interior,
    /// In a moving lift, it is the one that is going by.
    pub storey: &'a Storey,
    pub room_name: &'a str,
    pub is_in_lift: bool,
    /// The number of the storey that a moving lift will stop at.
    pub next_stop: Option<usize>,
}

impl BuildingVisit {
    /// Follows a walker, and keeps colliders on the storeys within their reach.
    pub fn update(&mut self, city: &City, physics: &mut PhysicsWorld, foot: Vec3) {
        self.interior = self.nearby.visited_at(city, foot);
        let building = self.interior.as_ref().map(|interior| interior.index);
        if building != self.building {
            self.unload(physics);
            self.building = building;
            self.ride = None;
        }
        let Some(interior) = &self.interior else {
            self.position = VisitPosition::Outside;
            return;
        };
        self.position = if interior.holds_walker(foot) {
            VisitPosition::Inside
        } else if interior.doors.iter().any(|door| door.openness(foot) > 0.0) {
            VisitPosition::AtDoor
        } else {
            VisitPosition::Outside
        };
        let own = interior.storey_of_walker(foot).number;
        let in_reach = match self.position {
            VisitPosition::Inside => interior.storeys_in_reach(own, foot),
            _ => own..=own,
        };
        self.plans.retain(|number, _| in_reach.contains(number));
        for (_, handles) in self
            .colliders
            .extract_if(.., |number, _| !in_reach.contains(number))
        {
            remove_all(physics, handles);
        }
        // Once they have any, one more storey a step is soon enough, and no step then takes long.
        let most = if self.colliders.is_empty() {
            usize::MAX
        } else {
            1
        };
        let missing: Vec<usize> = in_reach
            .filter(|number| !self.colliders.contains_key(number))
            .take(most)
            .collect();
        for number in [own].into_iter().chain(missing) {
            let plan = self
                .plans
                .entry(number)
                .or_insert_with(|| interior.plan(number));
            self.colliders.entry(number).or_insert_with(|| {
                let colliders = storey_colliders(interior, plan).into_iter();
                colliders
                    .map(|collider| physics.insert_collider(collider, None))
                    .collect()
            });
        }
    }

    /// Finds the building and the storey again after a save or an edit, and touches no collider.
    pub fn recall(&mut self, city: &City, foot: Vec3) {
        self.interior = self
            .building
            .and_then(|index| Interior::new(city, index))
            .map(Arc::new);
        if let Some(interior) = &self.interior {
            let own = interior.storey_of_walker(foot).number;
            self.plans.insert(own, interior.plan(own));
        }
    }

    fn unload(&mut self, physics: &mut PhysicsWorld) {
        self.plans.clear();
        remove_all(
            physics,
            std::mem::take(&mut self.colliders).into_values().flatten(),
        );
    }

    /// Drops all that was worked out from a city that has been edited.
    pub fn forget_city(&mut self, physics: &mut PhysicsWorld) {
        self.unload(physics);
        self.nearby = NearbyInteriors::default();
    }

    pub fn is_inside(&self) -> bool {
        self.position == VisitPosition::Inside
    }

    /// The building whose solid outside the walker may pass through.
    pub fn open_building(&self) -> Option<usize> {
        self.building
            .filter(|_| self.position != VisitPosition::Outside)
    }

    /// Whether a collider is in the walker's way. Indoors, the ground may rise through the floor.
    /// `hull` is the outside of the open building.
    pub fn is_solid(
        &self,
        hull: &[ColliderHandle],
        handle: ColliderHandle,
        collider: &Collider,
    ) -> bool {
        match self.position {
            VisitPosition::Outside => true,
            VisitPosition::AtDoor => collider.user_data == FURNITURE_TAG || !hull.contains(&handle),
            VisitPosition::Inside => collider.user_data == INDOOR_TAG,
        }
    }

    /// How far a walker is outside the lift's car, if the building has one on their storey.
    fn distance_from_lift_m(&self, foot: Vec3) -> Option<f32> {
        const CLEAR_OF_DOORS_M: f32 = 0.3;
        let interior = self.interior.as_ref().filter(|_| self.is_inside())?;
        interior
            .lift_stops()
            .get(interior.storey_of_walker(foot).number)?;
        let car = interior.core?.lift?.grown(-CLEAR_OF_DOORS_M);
        Some(car.distance_outside(interior.frame.to_plan(foot.truncate())))
    }

    /// How far the lift's doors stand open, from 0 to 1. They open as the walker comes near.
    pub fn lift_openness(&self, foot: Vec3) -> f32 {
        let for_walker = || {
            self.distance_from_lift_m(foot)
                .map_or(0.0, |distance_m| smoothstep(1.9, 1.0, distance_m))
        };
        self.ride.map_or_else(for_walker, |ride| ride.openness)
    }

    /// Starts a ride in the lift, or carries one on. Returns whether the walker is riding, and so
    /// stands still.
    pub fn ride_lift(&mut self, avatar: &mut Avatar, controls: Controls) -> bool {
        let is_in_car = self
            .distance_from_lift_m(avatar.position)
            .is_some_and(|distance_m| distance_m < 0.0);
        let Some(interior) = self.interior.as_ref().filter(|_| is_in_car) else {
            self.ride = None;
            return false;
        };
        let stops = interior.lift_stops();
        let from = interior.storey_of_walker(avatar.position).number;
        let going_on = self.ride.filter(|ride| ride.target < stops.len());
        self.ride = going_on.or_else(|| LiftRide::start(stops, from, controls));
        let Some(ride) = &mut self.ride else {
            return false;
        };
        ride.step(stops, controls);
        avatar.velocity = Vec3::ZERO;
        if ride.has_arrived(stops) {
            avatar.position.z = ride.level_m;
            self.ride.take_if(|ride| ride.openness == 1.0);
        }
        true
    }

    pub fn place(&self, foot: Vec3) -> Option<IndoorPlace<'_>> {
        let interior = self.interior.as_deref().filter(|_| self.is_inside())?;
        let plan = self.plans.get(&interior.storey_of_walker(foot).number)?;
        let room = plan.room_at(interior.frame.to_plan(foot.truncate()));
        let level_m = self.ride.map_or(foot.z, |ride| ride.level_m);
        Some(IndoorPlace {
            interior,
            storey: interior.storey_of_walker(foot.with_z(level_m)),
            room_name: room.map_or("Doorway", |room| interior.name_of(plan.rooms[room].kind)),
            next_stop: self.ride.map(|ride| ride.target),
            is_in_lift: self
                .distance_from_lift_m(foot)
                .is_some_and(|distance_m| distance_m < 0.0),
        })
    }
}

fn remove_all(physics: &mut PhysicsWorld, handles: impl IntoIterator<Item = ColliderHandle>) {
    for handle in handles {
        physics.remove_collider(handle);
    }
}
