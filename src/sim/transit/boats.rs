//! Launches and yachts. They go round a loop on each river, keep their distance, and wait short of
//! the ferry's way until they can cross it well ahead of the ferry.

use super::Transit;
use super::runs::Run;
use super::shuttles::Shuttle;
use super::waterways::{River, boat_path};
use crate::base::id::ThingId;
use crate::base::math::move_towards;
use crate::base::polygon::Rect;
use crate::base::polyline::Polyline;
use crate::city::{CabinKind, City, Span};
use crate::sim::TICK_S;
use glam::{Vec2, Vec3};
use serde::Serialize;

const SPACING_M: f32 = 1700.0;
const CRUISING_MPS: f32 = 4.0;
const ACCELERATION_MPS2: f32 = 0.4;
const FOLLOWING_GAP_M: f32 = 25.0;
/// A boat is in the ferry's way where the two paths are this near.
const CLEARANCE_M: f32 = 13.0;
/// A crossing is lengthened by this along both paths, for the lengths of the hulls.
const HULLS_M: f32 = 24.0;

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Boat {
    /// The index of its river's loop.
    pub river: usize,
    pub along_m: f32,
    pub speed_mps: f32,
}

#[derive(Clone, Copy, Debug)]
pub struct BoatPose {
    pub position: Vec3,
    pub heading: Vec2,
    pub speed_mps: f32,
    /// Its index among the boats.
    pub number: u32,
}

impl BoatPose {
    pub fn is_yacht(&self) -> bool {
        self.number % 2 == 1
    }
}

pub(super) struct BoatLoop {
    path: Polyline,
    crossings: Vec<FerryCrossing>,
}

/// A stretch of a loop that a ferry's path comes near.
struct FerryCrossing {
    shuttle: usize,
    on_loop: Span,
    on_ferry_path: Span,
}

impl BoatLoop {
    pub fn of_city(city: &City, shuttles: &[Shuttle]) -> Vec<Self> {
        let of_river = |river: River| {
            let path = boat_path(city, river);
            let ferries = shuttles
                .iter()
                .enumerate()
                .filter(|(_, shuttle)| shuttle.cabin == CabinKind::Ferry);
            let crossings = ferries
                .flat_map(|(index, ferry)| find_crossings(&path, index, &ferry.path))
                .collect();
            Self { path, crossings }
        };
        River::of_city(city).map(of_river).collect()
    }

    /// How far a boat must go on from one point of the loop to get to another.
    fn ahead_m(&self, from_m: f32, to_m: f32) -> f32 {
        (to_m - from_m).rem_euclid(self.path.length_m())
    }
}

fn find_crossings(path: &Polyline, shuttle: usize, ferry_path: &Polyline) -> Vec<FerryCrossing> {
    const STEP_M: f32 = 8.0;
    let around = |middle_m: f32| Span {
        start_m: middle_m - HULLS_M,
        end_m: middle_m + HULLS_M,
    };
    let bounds = Rect::around(ferry_path.points().map(Vec3::truncate));
    let mut crossings: Vec<FerryCrossing> = Vec::new();
    for along_m in (Span {
        start_m: 0.0,
        end_m: path.length_m(),
    })
    .steps(STEP_M)
    {
        let point = path.point_at(along_m).truncate();
        if bounds.distance_outside(point) > CLEARANCE_M {
            continue;
        }
        let ferry_m = ferry_path.project(point).clamp(0.0, ferry_path.length_m());
        if ferry_path.point_at(ferry_m).truncate().distance(point) > CLEARANCE_M {
            continue;
        }
        match crossings.last_mut() {
            Some(last) if last.on_loop.end_m + FOLLOWING_GAP_M > along_m - HULLS_M => {
                last.on_loop.end_m = along_m + HULLS_M;
                last.on_ferry_path.start_m = last.on_ferry_path.start_m.min(ferry_m - HULLS_M);
                last.on_ferry_path.end_m = last.on_ferry_path.end_m.max(ferry_m + HULLS_M);
            }
            _ => crossings.push(FerryCrossing {
                shuttle,
                on_loop: around(along_m),
                on_ferry_path: around(ferry_m),
            }),
        }
    }
    crossings
}

impl FerryCrossing {
    /// Whether the ferry could be here before a boat that sets off now is through.
    fn is_threatened_by(&self, ferry: &Shuttle, run: &Run) -> bool {
        let crossing_s = (self.on_loop.length_m() + 2.0 * FOLLOWING_GAP_M) / CRUISING_MPS
            + CRUISING_MPS / ACCELERATION_MPS2;
        let now_m = ferry.position_m(run, 0.0);
        let then_m = ferry.position_m(run, crossing_s);
        // It never leaves early, but one that is about to arrive may be late and turn round at once.
        let under_way_s = if run.call == 0 {
            crossing_s + (run.age_ticks as f32 * TICK_S).min(0.0)
        } else {
            crossing_s
        };
        let may_turn = run.dwell.is_some() || ferry.position_m(run, crossing_s + 1.0) == then_m;
        let turned_m = if may_turn {
            ferry.position_after_turning_m(run, under_way_s)
        } else {
            then_m
        };
        now_m.min(then_m).min(turned_m) < self.on_ferry_path.end_m
            && now_m.max(then_m).max(turned_m) > self.on_ferry_path.start_m
    }
}

/// Evenly spaced boats, none of them in or just short of a ferry's way.
pub(super) fn first_boats(loops: &[BoatLoop]) -> Vec<Boat> {
    let mut boats = Vec::new();
    for (river, boat_loop) in loops.iter().enumerate() {
        let length_m = boat_loop.path.length_m();
        let count = (length_m / SPACING_M).ceil();
        for index in 0..count as u32 {
            let along_m = length_m * index as f32 / count;
            let is_in_way = |crossing: &FerryCrossing| {
                boat_loop.ahead_m(crossing.on_loop.start_m - FOLLOWING_GAP_M, along_m)
                    < crossing.on_loop.length_m() + FOLLOWING_GAP_M
            };
            if !boat_loop.crossings.iter().any(is_in_way) {
                boats.push(Boat {
                    river,
                    along_m,
                    speed_mps: CRUISING_MPS,
                });
            }
        }
    }
    boats
}

impl Transit {
    pub(super) fn move_boats(&mut self) {
        for index in 0..self.state.boats.len() {
            let stoppable_mps = (ACCELERATION_MPS2 * self.clear_water_m(index).max(0.0)).sqrt();
            let boat = &mut self.state.boats[index];
            boat.speed_mps = move_towards(
                boat.speed_mps,
                stoppable_mps.min(CRUISING_MPS),
                ACCELERATION_MPS2 * TICK_S,
            );
            let length_m = self.boat_loops[boat.river].path.length_m();
            boat.along_m = (boat.along_m + boat.speed_mps * TICK_S) % length_m;
        }
    }

    /// How far the boat with an index may go before it must have stopped.
    fn clear_water_m(&self, index: usize) -> f32 {
        const LOOK_AHEAD_M: f32 = 2.0 * FOLLOWING_GAP_M;
        const STOP_SHORT_M: f32 = 3.0;
        let boats = &self.state.boats;
        let boat = boats[index];
        let boat_loop = &self.boat_loops[boat.river];
        let others = boats
            .iter()
            .enumerate()
            .filter(|&(other, ahead)| other != index && ahead.river == boat.river);
        let mut clear_m = others
            .map(|(_, other)| boat_loop.ahead_m(boat.along_m, other.along_m) - FOLLOWING_GAP_M)
            .fold(f32::INFINITY, f32::min);
        for crossing in &boat_loop.crossings {
            let to_crossing_m = boat_loop.ahead_m(boat.along_m, crossing.on_loop.start_m);
            let can_stop =
                boat.speed_mps * boat.speed_mps < 2.0 * ACCELERATION_MPS2 * to_crossing_m;
            if to_crossing_m < LOOK_AHEAD_M
                && can_stop
                && let Some(run) = self.state.runs.get(&ThingId::shuttle(crossing.shuttle))
                && crossing.is_threatened_by(&self.network.shuttles[crossing.shuttle], run)
            {
                clear_m = clear_m.min(to_crossing_m - STOP_SHORT_M);
            }
        }
        clear_m
    }

    /// The launches and the yachts, as they were `lag_ticks` (0 to 1) ago.
    pub fn boats(&self, lag_ticks: f32) -> impl Iterator<Item = BoatPose> {
        const HALF_CHORD_M: f32 = 6.0;
        self.state.boats.iter().zip(0..).map(move |(boat, number)| {
            let path = &self.boat_loops[boat.river].path;
            let middle_m = boat.along_m - boat.speed_mps * TICK_S * lag_ticks;
            let [rear, front] =
                [-HALF_CHORD_M, HALF_CHORD_M].map(|ahead_m| path.point_at(middle_m + ahead_m));
            BoatPose {
                position: front.midpoint(rear),
                heading: (front - rear).truncate().normalize(),
                speed_mps: boat.speed_mps,
                number,
            }
        })
    }

    pub fn river_count(&self) -> usize {
        self.boat_loops.len()
    }
}
