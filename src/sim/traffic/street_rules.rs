//! What ordinances and floods ask of drivers: to go more slowly, and to keep out of some lanes.

use super::{Traffic, Vehicle};
use crate::base::math::KMH_PER_MPS;
use crate::city::{Lane, LaneId, VehicleKind};
use crate::sim::ordinances::{Ordinance, Stake};

const LOWER_LIMIT_MPS: f32 = 30.0 / KMH_PER_MPS;
const WADING_MPS: f32 = 10.0 / KMH_PER_MPS;
/// What a car-free lane adds to a route, so that only those with business there are led into it.
const CAR_FREE_PENALTY_S: f32 = 60.0;

/// Each list is by lane, and is empty while it applies to none.
#[derive(Default)]
pub struct StreetRules {
    pub has_lower_limit: bool,
    pub is_car_free: Vec<bool>,
    pub is_flooded: Vec<bool>,
}

impl Vehicle {
    fn obeys(&self, ordinance: Ordinance) -> bool {
        let driver = self.body.resident().unwrap_or(self.body.paint);
        ordinance.is_obeyed_by(driver, Stake::Convenience)
    }
}

impl StreetRules {
    /// The speed that a driver keeps under, whatever the signs of their lane allow.
    #[inline]
    pub(super) fn speed_cap_mps(&self, vehicle: &Vehicle) -> f32 {
        let keeps_to_limit = || {
            vehicle.body.kind == VehicleKind::Bus
                || (!vehicle.is_crew() && vehicle.obeys(Ordinance::SpeedLimit))
        };
        if self.is_flooded.get(vehicle.lane.index()) == Some(&true) {
            WADING_MPS
        } else if self.has_lower_limit && keeps_to_limit() {
            LOWER_LIMIT_MPS
        } else {
            f32::INFINITY
        }
    }

    /// Whether a lane is car-free, and a vehicle is a private car whose driver respects that.
    pub(super) fn keeps_out(&self, lane: LaneId, vehicle: &Vehicle) -> bool {
        self.is_car_free.get(lane.index()) == Some(&true)
            && VehicleKind::PRIVATE_CARS.contains(&vehicle.body.kind)
            && !vehicle.is_crew()
            && vehicle.obeys(Ordinance::CarFree)
    }

    pub(super) fn add_route_penalties(&self, lane_seconds: &mut [f32]) {
        for (seconds, &is_car_free) in lane_seconds.iter_mut().zip(&self.is_car_free) {
            *seconds += CAR_FREE_PENALTY_S * f32::from(is_car_free);
        }
    }
}

impl Traffic {
    /// The speed at which a driver would go along an empty lane.
    pub(super) fn desired_speed_mps(&self, lane: &Lane, vehicle: &Vehicle) -> f32 {
        let by_signs_mps = lane.speed_limit_mps * self.idm(vehicle).limit_share;
        by_signs_mps.min(self.navigation.street_rules.speed_cap_mps(vehicle))
    }

    pub fn street_rules_mut(&mut self) -> &mut StreetRules {
        &mut self.navigation.street_rules
    }
}
