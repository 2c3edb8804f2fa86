//! Arriving near a pose, with nothing to see in particular. The player keeps their place and their heading as far as
//! safety and an open view allow.

use super::{Arrival, Judge, crowding_cost, detours_m, misalignment};
use crate::base::math::wrap_angle;
use crate::city::{Candidate, City, Pose};
use crate::player::Travel;
use crate::player::placement::{self, Search, Stand, Way};
use crate::sim::Simulation;
use glam::Vec3;
use std::f32::consts::{PI, TAU};

const COST_PER_M: f32 = 1.0 / 40.0;
/// For not staying on the very spot.
const MOVING_COST: f32 = 0.4;
/// For each radian that the player is turned, and for each unit of misalignment of a car's lane.
const TURNING_COST: f32 = 0.08;
const WRONG_WAY_COST: f32 = 0.6;
/// Where one may face any way, so many directions are tried.
const DIRECTIONS: u32 = 24;
/// A walker may look this far off the line of their sidewalk, in radians, away from the house fronts.
const GLANCES: [f32; 3] = [0.0, 0.2, -0.2];
/// A helicopter that is hemmed in rises by one of these.
const CLIMBS_M: [f32; 6] = [0.0, 15.0, 35.0, 70.0, 130.0, 250.0];
const CLIMB_COST_PER_M: f32 = 1.0 / 150.0;
const WALK_REACH_M: f32 = 60.0;
const LANE_REACH_M: f32 = 200.0;
const SPACING_M: f32 = 4.0;

impl Arrival {
    /// At the safe spot nearest to `near`, whose position is that of the eye.
    pub fn near(city: &City, simulation: &Simulation, travel: Travel, near: Pose) -> Self {
        let candidates = match travel {
            Travel::Walk | Travel::Cycle => {
                let staying =
                    facing_any_way(placement::under(city, near.position), travel, near.yaw, 0.0);
                staying.chain(on_walks(city, travel, near)).collect()
            }
            Travel::Drive => in_lanes(city, simulation, near),
            Travel::Fly => in_the_air(city, near),
        };
        Judge::of_safety(city, simulation).choose(candidates)
    }

    /// The same, but never staying on the spot, since that may be where a walker or a cyclist is stuck.
    pub fn recovering(city: &City, simulation: &Simulation, travel: Travel, near: Pose) -> Self {
        match travel {
            Travel::Walk | Travel::Cycle => {
                Judge::of_safety(city, simulation).choose(on_walks(city, travel, near))
            }
            Travel::Drive | Travel::Fly => Self::near(city, simulation, travel, near),
        }
    }

    /// On foot on a flat roof.
    pub fn on_roof(city: &City, simulation: &Simulation, foot: Vec3, yaw: f32) -> Self {
        let candidates = facing_any_way(
            Stand {
                foot,
                way: Way::Open,
            },
            Travel::Walk,
            yaw,
            0.0,
        );
        Judge::of_safety(city, simulation).choose(candidates)
    }
}

fn turned(
    stand: Stand,
    travel: Travel,
    wished_yaw: f32,
    yaw: f32,
    cost: f32,
) -> Candidate<Arrival> {
    Candidate {
        choice: Arrival::on(stand, travel, yaw),
        cost: cost + TURNING_COST * wrap_angle(yaw - wished_yaw).abs(),
    }
}

fn facing_any_way(
    stand: Stand,
    travel: Travel,
    wished_yaw: f32,
    cost: f32,
) -> impl Iterator<Item = Candidate<Arrival>> {
    let yaws = (0..DIRECTIONS)
        .map(move |turn| wrap_angle(wished_yaw + TAU * turn as f32 / DIRECTIONS as f32));
    yaws.map(move |yaw| turned(stand, travel, wished_yaw, yaw, cost))
}

fn on_walks(city: &City, travel: Travel, near: Pose) -> Vec<Candidate<Arrival>> {
    let search = Search {
        centre: near.position.truncate(),
        reach_m: WALK_REACH_M,
        spacing_m: SPACING_M,
    };
    let mut candidates = Vec::new();
    for (stand, detour_m) in detours_m(city, search.on_walks(city), near.position) {
        let Way::Walk(along) = stand.way else {
            continue;
        };
        let mut yaws = vec![along.to_angle(), along.to_angle() + PI];
        if travel == Travel::Walk {
            yaws = yaws
                .into_iter()
                .flat_map(|yaw| GLANCES.map(|glance| yaw + glance))
                .chain([near.yaw])
                .collect();
        }
        let cost = MOVING_COST + COST_PER_M * detour_m;
        candidates.extend(
            yaws.into_iter()
                .map(|yaw| turned(stand, travel, near.yaw, wrap_angle(yaw), cost)),
        );
    }
    candidates
}

/// For preference in a lane that runs the way the player is looking.
fn in_lanes(city: &City, simulation: &Simulation, near: Pose) -> Vec<Candidate<Arrival>> {
    let search = Search {
        centre: near.position.truncate(),
        reach_m: LANE_REACH_M,
        spacing_m: SPACING_M,
    };
    let candidate = |(stand, detour_m): (Stand, f32)| {
        let arrival = Arrival::on(stand, Travel::Drive, near.yaw);
        let wrong_way = misalignment(arrival.heading, near.yaw);
        Candidate {
            choice: Arrival {
                yaw: arrival.heading,
                ..arrival
            },
            cost: COST_PER_M * detour_m + WRONG_WAY_COST * wrong_way + crowding_cost(stand),
        }
    };
    detours_m(city, search.in_lanes(city, simulation), near.position)
        .map(candidate)
        .collect()
}

fn in_the_air(city: &City, near: Pose) -> Vec<Candidate<Arrival>> {
    let lowest = Arrival::on(placement::aloft(city, near.position), Travel::Fly, near.yaw).eye();
    let candidates = CLIMBS_M.into_iter().flat_map(|climb_m| {
        let stand = placement::aloft(city, lowest.position + Vec3::Z * climb_m);
        facing_any_way(stand, Travel::Fly, near.yaw, CLIMB_COST_PER_M * climb_m)
    });
    candidates.collect()
}
