//! Arriving near a pose, with nothing to see in particular. The player keeps their place and their
//! heading as far as safety and an open view allow.

use super::scorer::ArrivalScorer;
use super::{Arrival, crowding_cost, misalignment, with_detours_m};
use crate::base::math::wrap_angle;
use crate::city::{Candidate, City, Pose};
use crate::player::Travel;
use crate::player::placement::{SpawnPoint, SpawnSearch, SpawnSurface};
use crate::sim::Simulation;
use glam::Vec3;
use std::f32::consts::{PI, TAU};

const DETOUR_COST_PER_M: f32 = 1.0 / 40.0;
/// The cost of not staying on the very spot.
const MOVING_COST: f32 = 0.4;
const TURNING_COST_PER_RAD: f32 = 0.08;
/// The cost of each unit of misalignment between the view and a car's lane.
const WRONG_WAY_COST: f32 = 0.6;
/// Where one may face any way, so many directions are tried.
const DIRECTION_COUNT: u32 = 24;
/// A walker may look this far off the line of their sidewalk, away from the house fronts.
const GLANCES_RAD: [f32; 3] = [0.0, 0.2, -0.2];
/// A helicopter that is hemmed in rises by one of these.
const CLIMBS_M: [f32; 6] = [0.0, 15.0, 35.0, 70.0, 130.0, 250.0];
const CLIMB_COST_PER_M: f32 = 1.0 / 150.0;
const WALK_REACH_M: f32 = 60.0;
const LANE_REACH_M: f32 = 200.0;
const POINT_SPACING_M: f32 = 4.0;

impl Arrival {
    /// Returns the arrival at the safe spot nearest to an `eye`, looking about the same way.
    pub fn near_eye(city: &City, simulation: &Simulation, travel: Travel, eye: Pose) -> Self {
        let request = NearbyRequest {
            travel,
            wanted_yaw: eye.yaw,
        };
        let candidates = match travel {
            Travel::Walk | Travel::Cycle => {
                let on_the_spot = SpawnPoint::under_eye(city, eye.position);
                let mut candidates = request.candidates_facing_every_way(on_the_spot, 0.0);
                candidates.extend(request.candidates_on_walks(city, eye.position));
                candidates
            }
            Travel::Drive => request.candidates_in_lanes(city, simulation, eye.position),
            Travel::Fly => request.candidates_in_the_air(city, eye.position),
        };
        ArrivalScorer::for_safety(city, simulation).choose_cheapest(candidates)
    }

    /// Returns the arrival at the safe spot nearest to an `eye`, but puts a walker or a cyclist on
    /// a walk, since the spot itself may be where they are stuck.
    pub fn for_recovery(city: &City, simulation: &Simulation, travel: Travel, eye: Pose) -> Self {
        if matches!(travel, Travel::Drive | Travel::Fly) {
            return Self::near_eye(city, simulation, travel, eye);
        }
        let request = NearbyRequest {
            travel,
            wanted_yaw: eye.yaw,
        };
        let candidates = request.candidates_on_walks(city, eye.position);
        ArrivalScorer::for_safety(city, simulation).choose_cheapest(candidates)
    }

    /// Returns the arrival of someone who gets out of a car or off a bicycle. To be near it counts
    /// for far more than the view.
    pub fn beside_vehicle(city: &City, simulation: &Simulation, eye: Pose) -> Self {
        const NEARNESS_WEIGHT: f32 = 12.0;
        let request = NearbyRequest {
            travel: Travel::Walk,
            wanted_yaw: eye.yaw,
        };
        let mut candidates = request.candidates_on_walks(city, eye.position);
        for candidate in &mut candidates {
            candidate.cost *= NEARNESS_WEIGHT;
        }
        if candidates.is_empty() {
            return Self::near_eye(city, simulation, Travel::Walk, eye);
        }
        ArrivalScorer::for_safety(city, simulation).choose_cheapest(candidates)
    }

    /// Returns an arrival on foot at a point of a flat roof, with an open view close to `yaw`.
    pub fn on_roof(city: &City, simulation: &Simulation, foot: Vec3, yaw: f32) -> Self {
        let request = NearbyRequest {
            travel: Travel::Walk,
            wanted_yaw: yaw,
        };
        let candidates = request.candidates_facing_every_way(SpawnPoint::in_the_open(foot), 0.0);
        ArrivalScorer::for_safety(city, simulation).choose_cheapest(candidates)
    }
}

/// How the player wants to travel, and which way they want to look.
struct NearbyRequest {
    travel: Travel,
    wanted_yaw: f32,
}

impl NearbyRequest {
    /// Returns a candidate that looks along `yaw`, and costs `point_cost` and what the turn does.
    fn candidate(&self, point: SpawnPoint, yaw: f32, point_cost: f32) -> Candidate<Arrival> {
        let turn_rad = wrap_angle(yaw - self.wanted_yaw).abs();
        Candidate {
            choice: Arrival::new(point, self.travel, yaw),
            cost: point_cost + TURNING_COST_PER_RAD * turn_rad,
        }
    }

    /// Returns candidates at one point, in even steps round from the wanted view.
    fn candidates_facing_every_way(
        &self,
        point: SpawnPoint,
        point_cost: f32,
    ) -> Vec<Candidate<Arrival>> {
        let turns_rad = (0..DIRECTION_COUNT).map(|step| TAU * step as f32 / DIRECTION_COUNT as f32);
        turns_rad
            .map(|turn_rad| {
                self.candidate(point, wrap_angle(self.wanted_yaw + turn_rad), point_cost)
            })
            .collect()
    }

    /// Returns candidates on the walks near an eye, looking either way along them. A walker may
    /// also glance aside, or keep the wanted view.
    fn candidates_on_walks(&self, city: &City, eye: Vec3) -> Vec<Candidate<Arrival>> {
        let search = SpawnSearch {
            centre: eye.truncate(),
            reach_m: WALK_REACH_M,
            spacing_m: POINT_SPACING_M,
        };
        let mut candidates = Vec::new();
        for (point, detour_m) in with_detours_m(city, search.points_on_walks(city), eye) {
            let SpawnSurface::Walk { direction } = point.surface else {
                continue;
            };
            let along_walk = [direction.to_angle(), direction.to_angle() + PI];
            let yaws: Vec<f32> = if self.travel == Travel::Walk {
                let glances = along_walk
                    .into_iter()
                    .flat_map(|yaw| GLANCES_RAD.map(|glance| yaw + glance));
                glances.chain([self.wanted_yaw]).collect()
            } else {
                along_walk.to_vec()
            };
            let point_cost = MOVING_COST + DETOUR_COST_PER_M * detour_m;
            for yaw in yaws {
                candidates.push(self.candidate(point, wrap_angle(yaw), point_cost));
            }
        }
        candidates
    }

    /// Returns candidates in the lanes near an eye, each looking along its lane. A lane that runs
    /// the way of the wanted view is cheaper.
    fn candidates_in_lanes(
        &self,
        city: &City,
        simulation: &Simulation,
        eye: Vec3,
    ) -> Vec<Candidate<Arrival>> {
        let search = SpawnSearch {
            centre: eye.truncate(),
            reach_m: LANE_REACH_M,
            spacing_m: POINT_SPACING_M,
        };
        let mut candidates = Vec::new();
        for (point, detour_m) in with_detours_m(city, search.points_in_lanes(city, simulation), eye)
        {
            let mut arrival = Arrival::new(point, self.travel, self.wanted_yaw);
            arrival.yaw = arrival.heading;
            let wrong_way_cost = WRONG_WAY_COST * misalignment(arrival.heading, self.wanted_yaw);
            candidates.push(Candidate {
                choice: arrival,
                cost: DETOUR_COST_PER_M * detour_m + wrong_way_cost + crowding_cost(point),
            });
        }
        candidates
    }

    /// Returns candidates at the lowest clear height near an eye, and at several heights above it.
    fn candidates_in_the_air(&self, city: &City, eye: Vec3) -> Vec<Candidate<Arrival>> {
        let lowest = Arrival::new(
            SpawnPoint::in_the_air(city, eye),
            self.travel,
            self.wanted_yaw,
        );
        let mut candidates = Vec::new();
        for climb_m in CLIMBS_M {
            let point =
                SpawnPoint::in_the_air(city, lowest.eye_pose().position + Vec3::Z * climb_m);
            candidates.extend(self.candidates_facing_every_way(point, CLIMB_COST_PER_M * climb_m));
        }
        candidates
    }
}
