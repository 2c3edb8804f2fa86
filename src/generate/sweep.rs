//! The ground that a vehicle covers in a turn. Its ends keep to the path, so its middle cuts the corner.

use crate::base::path::Path;
use crate::base::polygon::Polygon;
use crate::city::{CROSSING_M, Lane, LaneId, Network, Passing, Strip, StripId, VehicleKind};
use glam::Vec2;
use pathfinding::prelude::bfs_reach;

/// How far beyond a junction's mouths a turning bus can be out of line.
pub const KERB_REACH_M: f32 = 14.0;
/// How far a van reaches from its path in the tightest turn.
const SHORT_HALF_WIDTH_M: f32 = 1.45;
/// Outside the junction a bus may stray this far, and still clear another in the next lane.
const STRAY_M: f32 = 0.7;
/// A bus and the margins for stopping at the line.
const SHORTEST_LANE_M: f32 = 14.0;
const STEP_M: f32 = 1.0;

pub struct Sweep<'a> {
    path: &'a Path,
    /// How far the longest vehicle reaches from the path.
    pub half_width_m: f32,
    pub fits: bool,
}

impl<'a> Sweep<'a> {
    pub fn of(path: &'a Path, lanes: [&Lane; 2], kerb: &Polygon) -> Self {
        let bus = VehicleKind::Bus;
        let length_m = path.length();
        let half_m = bus.size().y / 2.0;
        let span_m = bus.size().x * (1.0 - 2.0 * bus.overhang());
        let mut sweep = Self {
            path,
            half_width_m: half_m,
            fits: lanes.iter().all(|lane| lane.length_m > SHORTEST_LANE_M),
        };
        let route = |along_m: f32| match along_m {
            ..0.0 => lanes[0].path.at(lanes[0].length_m + along_m).truncate(),
            _ if along_m > length_m => lanes[1].path.at(along_m - length_m).truncate(),
            _ => path.at(along_m).truncate(),
        };
        let steps = if path.segments().count() == 1 {
            0
        } else {
            ((length_m + span_m) / STEP_M) as u32
        };
        for front_m in (1..=steps).map(|step| step as f32 * STEP_M) {
            let front = route(front_m);
            let rear = route(front_m - span_m);
            let left = (front - rear).normalize().perp();
            for share in [0.25, 0.5, 0.75] {
                let along_m = front_m - span_m * share;
                let stray_m = left.dot(route(along_m) - front).abs();
                sweep.half_width_m = sweep.half_width_m.max(half_m + stray_m);
                sweep.fits &= stray_m < STRAY_M || (0.0..length_m).contains(&along_m);
            }
            sweep.fits =
                sweep.fits && kerb.distance_to_outline(front.midpoint(rear)) > half_m + 0.1;
        }
        sweep
    }

    pub fn over(&self, id: StripId, strips: &[Strip]) -> Passing {
        let strip = strips[id.index()];
        let half_depth_m = (CROSSING_M[1] - CROSSING_M[0]) / 2.0 + 0.3;
        let cells = [SHORT_HALF_WIDTH_M, self.half_width_m + 0.1].map(|radius_m| {
            let swept = |point: Vec2| {
                let short_m =
                    (strip.axis.perp_dot(point - strip.middle).abs() - half_depth_m).max(0.0);
                let reach_m = (radius_m * radius_m - short_m * short_m).max(0.0).sqrt();
                if short_m < radius_m {
                    Strip::cells(strip.along(point) - reach_m, strip.along(point) + reach_m)
                } else {
                    0
                }
            };
            let points = (0..=(self.path.length() / STEP_M) as u32)
                .map(|step| self.path.at(step as f32 * STEP_M));
            points.fold(0, |cells, point| cells | swept(point.truncate()))
        });
        Passing { strip: id, cells }
    }
}

/// Leaves long vehicles only the lanes and turns of the largest part within which they can go anywhere.
pub fn keep_long_vehicles_from_dead_ends(network: &mut Network) {
    const TRIES: usize = 7;
    let count = network.lanes.len();
    let mut onward = vec![Vec::new(); count];
    let mut back = vec![Vec::new(); count];
    for turn in network.turns.iter().filter(|turn| turn.takes_long) {
        onward[turn.from.index()].push(turn.to);
        back[turn.to.index()].push(turn.from);
    }
    let part_around = |start: LaneId| -> Vec<LaneId> {
        let mut is_onward = vec![false; count];
        bfs_reach(start, |lane| onward[lane.index()].iter().copied())
            .for_each(|lane| is_onward[lane.index()] = true);
        bfs_reach(start, |lane| back[lane.index()].iter().copied())
            .filter(|lane| is_onward[lane.index()])
            .collect()
    };
    let mut largest = Vec::new();
    for start in (0..TRIES).map(|attempt| LaneId::new((2 * attempt + 1) * count / (2 * TRIES))) {
        if 2 * largest.len() < count {
            largest = std::cmp::max_by_key(largest, part_around(start), Vec::len);
        }
    }
    if largest.len() > 1 {
        for lane in largest {
            network.lanes[lane].takes_long = true;
        }
    }
    for turn in &mut network.turns {
        turn.takes_long &= network.lanes[turn.from].takes_long && network.lanes[turn.to].takes_long;
    }
}
