//! Arriving at a destination, looking at what one has come to see.

use super::scorer::ArrivalScorer;
use super::{Arrival, crowding_cost, misalignment, with_detours_m};
use crate::base::math::{ln, tan, wrap_angle};
use crate::city::{
    Building, Candidate, City, Destination, HALF_FIELD_OF_VIEW_RAD, Pose, ViewTarget,
};
use crate::player::Travel;
use crate::player::placement::{self, SpawnPoint, SpawnSearch};
use crate::sim::Simulation;
use glam::Vec3;
use std::f32::consts::FRAC_PI_2;

/// Someone on foot looks up and down no more steeply than this.
const MAX_WALKER_PITCH_RAD: f32 = 0.42;
const MIN_WALKER_PITCH_RAD: f32 = -0.1;
/// A pilot looks this far below a target, so that the helicopter does not hide it from the chase
/// camera.
const PILOT_DIP_RAD: f32 = 0.1;
/// These turns from a view with no target are tried.
const TURNS_RAD: [f32; 7] = [0.0, 0.15, -0.15, 0.35, -0.35, 0.8, -0.8];
const TURNING_COST_PER_RAD: f32 = 0.6;
/// The cost of each unit of misalignment between a car or a bicycle and the direction in which
/// there is something to see.
const SIDEWAYS_COST: f32 = 0.35;
/// Looking straight back costs this much more, since the keys then seem to work backwards.
const BACKWARDS_COST: f32 = 1.2;
/// A rider looks straight ahead if the target is within this angle of that.
const SNAP_AHEAD_RAD: f32 = 0.12;
/// A rider leaves a target this far off the middle of the picture, so that the camera can keep
/// behind them.
const MAX_OFF_CENTRE_RAD: f32 = 0.25;
/// The cost of each metre from the wanted view: if that view is itself the point, and if it is only
/// a means to see a spot.
const VIEW_DETOUR_COST_PER_M: f32 = 1.0 / 50.0;
const SPOT_DETOUR_COST_PER_M: f32 = 1.0 / 200.0;
/// Nearer than this, a spot is under one's feet or over one's head.
const MIN_SPOT_DISTANCE_M: f32 = 18.0;
/// A building is best seen from where it fills the picture, but within this range.
const MIN_BUILDING_DISTANCE_M: f32 = 22.0;
const MAX_BUILDING_DISTANCE_M: f32 = 260.0;
/// The cost of being further or nearer than that by a factor of e, and of each unit of misalignment
/// with its best side.
const WRONG_DISTANCE_COST: f32 = 0.55;
const WRONG_SIDE_COST: f32 = 0.12;
/// Where a tall building is hemmed in, one looks at its foot from across the street instead, at
/// this cost.
const ACROSS_STREET_M: f32 = 35.0;
const ACROSS_STREET_COST: f32 = 0.3;
const VIEW_REACH_M: f32 = 100.0;
const SPOT_REACH_M: f32 = 250.0;
/// A search spaces its points so that about this many fit in its reach.
const POINTS_PER_REACH: f32 = 28.0;

impl Arrival {
    /// Returns the safe arrival that has the best view of a destination.
    pub fn at_destination(
        city: &City,
        simulation: &Simulation,
        travel: Travel,
        destination: Destination,
    ) -> Self {
        let request = DestinationRequest {
            city,
            simulation,
            travel,
            wanted_view: destination.view,
        };
        let target = destination.target(city);
        let candidates = match target {
            _ if travel == Travel::Fly => request.candidates_in_the_air(destination),
            Some(ViewTarget::Building(building)) => request.candidates_facing_building(building),
            Some(ViewTarget::Point(spot)) => request.candidates_facing_spot(spot),
            None => request.candidates_near_view(),
        };
        ArrivalScorer::for_sightseeing(city, simulation, target).choose_cheapest(candidates)
    }
}

/// How the player wants to travel, and the view that their destination suggests.
struct DestinationRequest<'a> {
    city: &'a City,
    simulation: &'a Simulation,
    travel: Travel,
    wanted_view: Pose,
}

impl DestinationRequest<'_> {
    /// Returns points in the lanes around `centre` for a car. Anyone else gets points on the walks
    /// there, and on open ground around the wanted view.
    fn spawn_points(&self, centre: Vec3, reach_m: f32) -> Vec<SpawnPoint> {
        let search = SpawnSearch {
            centre: centre.truncate(),
            reach_m,
            spacing_m: reach_m / POINTS_PER_REACH,
        };
        if self.travel == Travel::Drive {
            return search.points_in_lanes(self.city, self.simulation);
        }
        let mut points = placement::points_around(self.city, self.wanted_view.position);
        points.extend(search.points_on_walks(self.city));
        points
    }

    /// Returns the spawn points around the wanted view, each with how many metres further from it
    /// that is than the nearest.
    fn points_and_detours_m(
        &self,
        reach_m: f32,
    ) -> impl Iterator<Item = (SpawnPoint, f32)> + use<> {
        let eye = self.wanted_view.position;
        with_detours_m(self.city, self.spawn_points(eye, reach_m), eye)
    }

    /// Returns the pitch nearest to a wanted one that the player may have. A chase camera that
    /// looked up would lose what it chases, so only a walker does.
    fn allowed_pitch_rad(&self, wanted_rad: f32) -> f32 {
        match self.travel {
            Travel::Walk => wanted_rad.clamp(MIN_WALKER_PITCH_RAD, MAX_WALKER_PITCH_RAD),
            _ => self.travel.camera_boom().resting_pitch_rad,
        }
    }

    /// Returns a candidate that looks the way of `view`. On top of `base_cost` it pays for looking
    /// away from where its body faces, and for a crowded lane.
    fn candidate_looking_along(
        &self,
        point: SpawnPoint,
        view: Pose,
        base_cost: f32,
    ) -> Candidate<Arrival> {
        let mut arrival = Arrival::new(point, self.travel, view.yaw);
        arrival.pitch = self.allowed_pitch_rad(view.pitch);
        if wrap_angle(arrival.heading - view.yaw).abs() < SNAP_AHEAD_RAD {
            arrival.yaw = arrival.heading;
        }
        let sideways = misalignment(arrival.heading, arrival.yaw);
        let backwards = (sideways - 1.0).max(0.0);
        Candidate {
            choice: arrival,
            cost: base_cost
                + SIDEWAYS_COST * sideways
                + BACKWARDS_COST * backwards
                + crowding_cost(point),
        }
    }

    /// Returns a candidate that looks at a target. If that lies ahead of the body, the view turns
    /// part of the way back towards where the body faces.
    fn candidate_looking_at(
        &self,
        point: SpawnPoint,
        target: Vec3,
        base_cost: f32,
    ) -> Candidate<Arrival> {
        let eye = Arrival::new(point, self.travel, 0.0).eye_pose().position;
        let mut view = Pose::looking_at(eye, target);
        let heading = Arrival::new(point, self.travel, view.yaw).heading;
        let to_heading_rad = wrap_angle(heading - view.yaw);
        if to_heading_rad.abs() < FRAC_PI_2 {
            view.yaw += to_heading_rad.clamp(-MAX_OFF_CENTRE_RAD, MAX_OFF_CENTRE_RAD);
        }
        self.candidate_looking_along(point, view, base_cost)
    }

    /// Returns candidates for a destination that is a view and has no target: close to it, and
    /// looking about the same way.
    fn candidates_near_view(&self) -> Vec<Candidate<Arrival>> {
        let mut candidates = Vec::new();
        for (point, detour_m) in self.points_and_detours_m(VIEW_REACH_M) {
            let detour_cost = VIEW_DETOUR_COST_PER_M * detour_m;
            if self.travel == Travel::Drive {
                // On a street that runs the other way, the street is still what was asked for.
                let mut candidate =
                    self.candidate_looking_along(point, self.wanted_view, detour_cost);
                candidate.choice.yaw = candidate.choice.heading;
                candidates.push(candidate);
                continue;
            }
            for turn_rad in TURNS_RAD {
                let view = Pose {
                    yaw: self.wanted_view.yaw + turn_rad,
                    ..self.wanted_view
                };
                let cost = detour_cost + TURNING_COST_PER_RAD * turn_rad.abs();
                candidates.push(self.candidate_looking_along(point, view, cost));
            }
        }
        candidates
    }

    /// Returns candidates around the wanted view that look at a spot, from not too close.
    fn candidates_facing_spot(&self, spot: Vec3) -> Vec<Candidate<Arrival>> {
        self.points_and_detours_m(SPOT_REACH_M)
            .filter(|(point, _)| {
                point.foot.truncate().distance(spot.truncate()) > MIN_SPOT_DISTANCE_M
            })
            .map(|(point, detour_m)| {
                self.candidate_looking_at(point, spot, SPOT_DETOUR_COST_PER_M * detour_m)
            })
            .collect()
    }

    /// Returns candidates that look at a building from where it fills the picture, and from across
    /// the street if that is nearer.
    fn candidates_facing_building(&self, building: &Building) -> Vec<Candidate<Arrival>> {
        let middle = ViewTarget::Building(building).centre();
        let width_m = building.tiers[0].outline.bounds().size().max_element();
        let top_of_picture_rad =
            self.allowed_pitch_rad(MAX_WALKER_PITCH_RAD) + HALF_FIELD_OF_VIEW_RAD.y;
        let to_fit_height_m = building.peak_height_m() / tan(top_of_picture_rad) + width_m / 2.0;
        let to_fit_width_m = 1.2 * width_m;
        let best_distance_m = to_fit_height_m
            .max(to_fit_width_m)
            .clamp(MIN_BUILDING_DISTANCE_M, MAX_BUILDING_DISTANCE_M);
        let mut candidates = self.candidates_around(middle, best_distance_m, 0.0);
        let across_street_m = ACROSS_STREET_M + width_m / 2.0;
        if across_street_m < best_distance_m {
            candidates.extend(self.candidates_around(middle, across_street_m, ACROSS_STREET_COST));
        }
        candidates
    }

    /// Returns candidates that look at a target from all around. On top of `base_cost`, each pays
    /// for not being at `best_distance_m`, and for not being on the side of the wanted view.
    fn candidates_around(
        &self,
        target: Vec3,
        best_distance_m: f32,
        base_cost: f32,
    ) -> Vec<Candidate<Arrival>> {
        let best_side_rad = (self.wanted_view.position - target).truncate().to_angle();
        let points = self.spawn_points(target, VIEW_REACH_M.max(2.0 * best_distance_m));
        let candidates = points.into_iter().map(|point| {
            let offset = (point.foot - target).truncate();
            let distance_cost =
                WRONG_DISTANCE_COST * ln(offset.length().max(1.0) / best_distance_m).abs();
            let side_cost = WRONG_SIDE_COST * misalignment(offset.to_angle(), best_side_rad);
            self.candidate_looking_at(point, target, base_cost + distance_cost + side_cost)
        });
        candidates.collect()
    }

    /// Returns a candidate for a helicopter at each of a destination's aerial views.
    fn candidates_in_the_air(&self, destination: Destination) -> Vec<Candidate<Arrival>> {
        let target = destination.target(self.city);
        let mut candidates = Vec::new();
        for Candidate { choice: view, cost } in destination.aerial_views(self.city) {
            let point = SpawnPoint::in_the_air(self.city, view.position);
            let mut arrival = Arrival::new(point, Travel::Fly, view.yaw);
            let pivot = arrival.foot + Vec3::Z * Travel::Fly.camera_boom().pivot_height_m;
            arrival.pitch = match target {
                Some(target) => Pose::looking_at(pivot, target.centre()).pitch - PILOT_DIP_RAD,
                None => view.pitch,
            };
            candidates.push(Candidate {
                choice: arrival,
                cost,
            });
        }
        candidates
    }
}
