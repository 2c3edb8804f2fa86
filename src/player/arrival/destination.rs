//! Arriving at a destination, looking at what one has come to see.

use super::{Arrival, Judge, crowding_cost, detours_m, misalignment};
use crate::base::math::{ln, tan, wrap_angle};
use crate::city::{Building, Candidate, City, Destination, HALF_PICTURE, Pose, Target};
use crate::player::Travel;
use crate::player::placement::{self, Search, Stand};
use crate::sim::Simulation;
use glam::Vec3;
use std::f32::consts::FRAC_PI_2;

/// Someone on foot looks up and down no more steeply than this, in radians.
const STEEPEST_LOOK_UP: f32 = 0.42;
const STEEPEST_LOOK_DOWN: f32 = -0.1;
/// A pilot looks this far below a target, in radians, so that the helicopter does not hide it from the chase camera.
const PILOTS_DIP: f32 = 0.1;
/// The turns from a view with no target that are tried, in radians, and the cost of one radian.
const TURNS: [f32; 7] = [0.0, 0.15, -0.15, 0.35, -0.35, 0.8, -0.8];
const TURNING_COST: f32 = 0.6;
/// For each unit of misalignment between a car or a bicycle and the direction in which there is something to see.
const SIDEWAYS_COST: f32 = 0.35;
/// More for looking straight back, since then the keys seem to work the wrong way round.
const BACKWARDS_COST: f32 = 1.2;
/// A rider looks straight ahead if the target is within this angle of that, in radians.
const AHEAD: f32 = 0.12;
/// A rider leaves a target this far off the middle of the picture, in radians, so that the camera can keep behind them.
const OFF_CENTRE: f32 = 0.25;
/// For each metre from the view that was wished for, if that view is itself the point and if it is only a means.
const OUTLOOK_COST_PER_M: f32 = 1.0 / 50.0;
const SPOT_COST_PER_M: f32 = 1.0 / 200.0;
/// Nearer than this, a spot is under one's feet or over one's head.
const NEAREST_SPOT_M: f32 = 18.0;
/// A building is best seen from where it fills the picture, but within this range.
const BUILDING_RANGE_M: [f32; 2] = [22.0, 260.0];
/// For being further or nearer than that by a factor of e, and for each unit of misalignment with its best side.
const RANGE_COST: f32 = 0.55;
const WRONG_SIDE_COST: f32 = 0.12;
/// Where a tall building is hemmed in, one looks at its foot from across the street instead, at this cost.
const FOOT_RANGE_M: f32 = 35.0;
const FOOT_COST: f32 = 0.3;
const OUTLOOK_REACH_M: f32 = 100.0;
const SPOT_REACH_M: f32 = 250.0;
/// A search spaces its stands so that about this many fit in its reach.
const STANDS_IN_REACH: f32 = 28.0;

impl Arrival {
    pub fn at(
        city: &City,
        simulation: &Simulation,
        travel: Travel,
        destination: Destination,
    ) -> Self {
        let visit = Visit {
            city,
            simulation,
            travel,
            wished: destination.view,
        };
        let target = destination.target(city);
        let candidates = match target {
            _ if travel == Travel::Fly => visit.in_the_air(destination),
            Some(Target::Building(building)) => visit.before_building(building),
            Some(Target::Spot(spot)) => visit.before_spot(spot),
            None => visit.at_outlook(),
        };
        Judge {
            city,
            simulation,
            target,
            is_sightseeing: true,
        }
        .choose(candidates)
    }
}

struct Visit<'a> {
    city: &'a City,
    simulation: &'a Simulation,
    travel: Travel,
    wished: Pose,
}

impl Visit<'_> {
    fn stands(&self, centre: Vec3, reach_m: f32) -> Vec<Stand> {
        let search = Search {
            centre: centre.truncate(),
            reach_m,
            spacing_m: reach_m / STANDS_IN_REACH,
        };
        if self.travel == Travel::Drive {
            return search.in_lanes(self.city, self.simulation);
        }
        placement::around(self.city, self.wished.position)
            .chain(search.on_walks(self.city))
            .collect()
    }

    /// A chase camera that looked up would lose what it chases, so only a walker does.
    fn pitch(&self, wished: f32) -> f32 {
        match self.travel {
            Travel::Walk => wished.clamp(STEEPEST_LOOK_DOWN, STEEPEST_LOOK_UP),
            _ => self.travel.boom().resting_pitch,
        }
    }

    fn looking(&self, stand: Stand, direction: Pose, cost: f32) -> Candidate<Arrival> {
        let arrival = Arrival::on(stand, self.travel, direction.yaw);
        let is_ahead = wrap_angle(arrival.heading - direction.yaw).abs() < AHEAD;
        let yaw = if is_ahead {
            arrival.heading
        } else {
            direction.yaw
        };
        let sideways = misalignment(arrival.heading, yaw);
        let backwards = (sideways - 1.0).max(0.0);
        Candidate {
            choice: Arrival {
                yaw,
                pitch: self.pitch(direction.pitch),
                ..arrival
            },
            cost: cost
                + SIDEWAYS_COST * sideways
                + BACKWARDS_COST * backwards
                + crowding_cost(stand),
        }
    }

    fn looking_at(&self, stand: Stand, point: Vec3, cost: f32) -> Candidate<Arrival> {
        let eye = Arrival::on(stand, self.travel, 0.0).eye();
        let mut direction = Pose::looking_at(eye.position, point);
        let to_heading =
            wrap_angle(Arrival::on(stand, self.travel, direction.yaw).heading - direction.yaw);
        if to_heading.abs() < FRAC_PI_2 {
            direction.yaw += to_heading.clamp(-OFF_CENTRE, OFF_CENTRE);
        }
        self.looking(stand, direction, cost)
    }

    fn at_outlook(&self) -> Vec<Candidate<Arrival>> {
        let stands = self.stands(self.wished.position, OUTLOOK_REACH_M);
        let mut candidates = Vec::new();
        for (stand, detour_m) in detours_m(self.city, stands, self.wished.position) {
            let cost = OUTLOOK_COST_PER_M * detour_m;
            if self.travel == Travel::Drive {
                // On a street that runs the other way, the street is still what was asked for.
                let Candidate { choice, cost } = self.looking(stand, self.wished, cost);
                candidates.push(Candidate {
                    choice: Arrival {
                        yaw: choice.heading,
                        ..choice
                    },
                    cost,
                });
            } else {
                candidates.extend(TURNS.map(|turn| {
                    let direction = Pose {
                        yaw: self.wished.yaw + turn,
                        ..self.wished
                    };
                    self.looking(stand, direction, cost + TURNING_COST * turn.abs())
                }));
            }
        }
        candidates
    }

    fn before_spot(&self, spot: Vec3) -> Vec<Candidate<Arrival>> {
        let stands = detours_m(
            self.city,
            self.stands(self.wished.position, SPOT_REACH_M),
            self.wished.position,
        );
        let stands = stands
            .filter(|(stand, _)| stand.foot.truncate().distance(spot.truncate()) > NEAREST_SPOT_M);
        stands
            .map(|(stand, detour_m)| self.looking_at(stand, spot, SPOT_COST_PER_M * detour_m))
            .collect()
    }

    fn before_building(&self, building: &Building) -> Vec<Candidate<Arrival>> {
        let middle = Target::Building(building).middle();
        let width_m = building.tiers[0].outline.bounds().size().max_element();
        let top_of_picture = self.pitch(STEEPEST_LOOK_UP) + HALF_PICTURE.y;
        let [nearest_m, furthest_m] = BUILDING_RANGE_M;
        let best_m = (building.peak_m() / tan(top_of_picture) + width_m / 2.0)
            .max(1.2 * width_m)
            .clamp(nearest_m, furthest_m);
        let best_side = (self.wished.position - middle).truncate().to_angle();
        let around = |range_m: f32, cost: f32| {
            self.stands(middle, OUTLOOK_REACH_M.max(2.0 * range_m))
                .into_iter()
                .map(move |stand| {
                    let offset = (stand.foot - middle).truncate();
                    let range_cost = RANGE_COST * ln(offset.length().max(1.0) / range_m).abs();
                    let side_cost = WRONG_SIDE_COST * misalignment(offset.to_angle(), best_side);
                    self.looking_at(stand, middle, cost + range_cost + side_cost)
                })
        };
        let mut candidates: Vec<Candidate<Arrival>> = around(best_m, 0.0).collect();
        let foot_m = FOOT_RANGE_M + width_m / 2.0;
        if foot_m < best_m {
            candidates.extend(around(foot_m, FOOT_COST));
        }
        candidates
    }

    fn in_the_air(&self, destination: Destination) -> Vec<Candidate<Arrival>> {
        let target = destination.target(self.city);
        let candidate = |Candidate { choice: view, cost }: Candidate<Pose>| {
            let arrival = Arrival::on(
                placement::aloft(self.city, view.position),
                Travel::Fly,
                view.yaw,
            );
            let pivot = arrival.foot + Vec3::Z * Travel::Fly.boom().pivot_m;
            let pitch = target.map_or(view.pitch, |target| {
                Pose::looking_at(pivot, target.middle()).pitch - PILOTS_DIP
            });
            Candidate {
                choice: Arrival { pitch, ..arrival },
                cost,
            }
        };
        destination
            .aerial_views(self.city)
            .into_iter()
            .map(candidate)
            .collect()
    }
}
