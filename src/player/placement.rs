//! The points from which one can start walking, driving or flying.

use super::{Avatar, helicopter};
use crate::base::polyline::{distance_to_segment, nearest_on_segment};
use crate::city::{City, EYE_HEIGHT_M, Lane, LaneId, Raycaster};
use crate::interior::Interior;
use crate::sim::Simulation;
use crate::sim::traffic::Vehicle;
use glam::{Vec2, Vec3};
use std::f32::consts::TAU;

/// A helicopter starts at least this far above the ground, and rises by steps until its rotor is
/// clear.
const MIN_HOVER_M: f32 = 28.0;
const RISE_STEP_M: f32 = 6.0;
/// No car starts nearer than this to the start of its lane, where others turn in.
const LANE_ENTRY_M: f32 = 8.0;
/// The room that a car wants in its lane. The chase camera hangs behind it.
const ROOM_AHEAD_M: f32 = 7.0;
const ROOM_BEHIND_M: f32 = 13.0;
/// Off the sidewalks and paths, points are tried on rings of these radii.
const RING_RADII_M: [f32; 5] = [2.0, 4.5, 8.0, 13.0, 20.0];
const POINTS_PER_RING: u32 = 8;

/// Where the feet or the wheels might go.
#[derive(Clone, Copy)]
pub struct SpawnPoint {
    pub foot: Vec3,
    pub surface: SpawnSurface,
}

/// What a spawn point is on. Each direction is the unit vector along that.
#[derive(Clone, Copy)]
pub enum SpawnSurface {
    /// It is on open ground or a roof, or in the air.
    Open,
    Walk {
        direction: Vec2,
    },
    Lane {
        direction: Vec2,
        is_crowded: bool,
    },
}

impl SpawnPoint {
    pub fn in_the_open(foot: Vec3) -> Self {
        Self {
            foot,
            surface: SpawnSurface::Open,
        }
    }

    /// Returns the point on whatever floor lies under an eye.
    pub fn under_eye(city: &City, eye: Vec3) -> Self {
        Self::in_the_open(eye.with_z(city.standing_height_m(eye)))
    }

    /// Returns the point for a helicopter that is nearest to an eye, within its range and well
    /// above the ground, and then straight up from that until the rotor is clear.
    pub fn in_the_air(city: &City, eye: Vec3) -> Self {
        const RANGE_M: f32 = 3000.0;
        const MAX_LEVEL_M: f32 = 2400.0;
        let range = city.terrain.island_bounds.grown(RANGE_M);
        let xy = eye.truncate().clamp(range.min, range.max);
        let skyline_m = || city.skyline_height_m(xy, helicopter::RADIUS_M);
        let mut level_m =
            (eye.z - EYE_HEIGHT_M).clamp(city.ground_height_m(xy) + MIN_HOVER_M, MAX_LEVEL_M);
        let is_by_bridge = city.bridges.iter().any(|bridge| {
            city.streets.roads[bridge.road].bounds().distance_inside(xy)
                > -2.0 * helicopter::RADIUS_M
        });
        if is_by_bridge {
            level_m = level_m.max(skyline_m() + RISE_STEP_M);
        }
        let rotor_clearance = Raycaster {
            margin_m: helicopter::RADIUS_M + 1.0,
            ..Raycaster::new(city, &[])
        };
        while rotor_clearance.is_obstructed(xy.extend(level_m)) {
            level_m = level_m.max(skyline_m()) + RISE_STEP_M;
        }
        Self::in_the_open(xy.extend(level_m))
    }
}

/// Where to look for spawn points along walks or lanes.
#[derive(Clone, Copy)]
pub struct SpawnSearch {
    pub centre: Vec2,
    /// How much further from the centre than the nearest a walk or a lane may be.
    pub reach_m: f32,
    pub spacing_m: f32,
}

impl SpawnSearch {
    /// Returns those of some straight items that come within reach. `ends_of` gives an item's ends.
    fn within_reach<T>(
        &self,
        items: impl Iterator<Item = T> + Clone,
        ends_of: impl Fn(&T) -> [Vec3; 2],
    ) -> Vec<T> {
        let distance_m = |item: &T| {
            let [from, to] = ends_of(item);
            distance_to_segment(self.centre, from.truncate(), to.truncate())
        };
        let nearest_m = items
            .clone()
            .map(|item| distance_m(&item))
            .fold(f32::INFINITY, f32::min);
        items
            .filter(|item| distance_m(item) <= nearest_m + self.reach_m)
            .collect()
    }

    /// Returns evenly spaced distances along a segment, one of which is that of its point nearest
    /// to the centre.
    fn sample_distances_m(&self, ends: [Vec3; 2]) -> impl Iterator<Item = f32> + use<> {
        let spacing_m = self.spacing_m;
        let [from, to] = ends.map(Vec3::truncate);
        let first_m = nearest_on_segment(self.centre, from, to).distance(from) % spacing_m;
        let gaps = ((from.distance(to) - first_m) / spacing_m) as u32;
        (0..=gaps).map(move |gap| first_m + gap as f32 * spacing_m)
    }

    /// Returns points on the sidewalks and the paths, from which everywhere can be reached.
    pub fn points_on_walks(&self, city: &City) -> Vec<SpawnPoint> {
        // Every other walk is the reverse of the one before.
        let walks = city
            .walks
            .walks
            .iter()
            .step_by(2)
            .filter(|walk| walk.crossing.is_none());
        let segments = walks.map(|walk| <[Vec3; 2]>::from(city.walks.end_positions(walk)));
        let mut points = Vec::new();
        for [from, to] in self.within_reach(segments, |&ends| ends) {
            let (direction, length_m) = (to - from).truncate().normalize_and_length();
            points.extend(
                self.sample_distances_m([from, to])
                    .map(|along_m| SpawnPoint {
                        foot: from.lerp(to, along_m / length_m.max(f32::EPSILON)),
                        surface: SpawnSurface::Walk { direction },
                    }),
            );
        }
        points
    }

    /// Returns points in the lanes, each marked with whether traffic is too close to it.
    pub fn points_in_lanes(&self, city: &City, simulation: &Simulation) -> Vec<SpawnPoint> {
        let lanes = &city.network.lanes;
        let is_long_enough = |&id: &LaneId| lanes[id].length_m > LANE_ENTRY_M + ROOM_AHEAD_M / 2.0;
        let has_long_lane = lanes.ids().any(|id| is_long_enough(&id));
        let lane_ids = lanes
            .ids()
            .filter(|id| is_long_enough(id) || !has_long_lane);
        let mut points = Vec::new();
        for id in self.within_reach(lane_ids, |&id| usable_stretch(&lanes[id])) {
            let lane = &lanes[id];
            let only_this_lane = [id];
            let vehicles: Vec<&Vehicle> = simulation
                .traffic
                .vehicles_on_lanes(&only_this_lane)
                .collect();
            for from_entry_m in self.sample_distances_m(usable_stretch(lane)) {
                let along_m = LANE_ENTRY_M + from_entry_m;
                let is_crowded = vehicles
                    .iter()
                    .any(|vehicle| is_too_close(vehicle, along_m));
                points.push(SpawnPoint {
                    foot: lane.path.point_at(along_m),
                    surface: SpawnSurface::Lane {
                        direction: lane.path.direction_at(along_m),
                        is_crowded,
                    },
                });
            }
        }
        points
    }
}

/// Returns the ends of the part of a lane in which a car may start.
fn usable_stretch(lane: &Lane) -> [Vec3; 2] {
    let last_m = (lane.length_m - ROOM_AHEAD_M).max(LANE_ENTRY_M);
    [lane.path.point_at(LANE_ENTRY_M), lane.path.point_at(last_m)]
}

/// Whether a vehicle leaves too little room for a car that starts `along_m` down its lane.
fn is_too_close(vehicle: &Vehicle, along_m: f32) -> bool {
    const HEADWAY_S: f32 = 2.0;
    let ahead_of_vehicle_m = along_m - vehicle.front_m;
    let min_m = -ROOM_AHEAD_M - vehicle.body.length_m;
    let max_m = ROOM_BEHIND_M + HEADWAY_S * vehicle.speed_mps;
    (min_m..max_m).contains(&ahead_of_vehicle_m)
}

/// Returns the point on the floor under an eye, and points on rings around that.
pub fn points_around(city: &City, eye: Vec3) -> Vec<SpawnPoint> {
    let mut offsets = vec![Vec2::ZERO];
    for radius_m in RING_RADII_M {
        for step in 0..POINTS_PER_RING {
            offsets.push(Vec2::from_angle(TAU * step as f32 / POINTS_PER_RING as f32) * radius_m);
        }
    }
    offsets
        .into_iter()
        .map(|offset| SpawnPoint::under_eye(city, eye + offset.extend(0.0)))
        .collect()
}

/// Returns where the pilot of a helicopter that has landed can stand: to its left, to its right or
/// ahead of it, or failing that where it stands.
pub fn beside_helicopter(city: &City, landed: &Avatar) -> Vec3 {
    const MARGIN_M: f32 = 0.6;
    let offsets = [Vec3::Y * 2.4, Vec3::NEG_Y * 2.4, Vec3::X * 3.2];
    let is_on_roof = city
        .roof_height_under_m(landed.position, 1.0, 0.0)
        .is_some();
    let bulkhead_at = |foot: Vec3| Interior::around(city, foot + Vec3::Z);
    let before_roof_door = || {
        let door = *bulkhead_at(landed.position)?.doors.last()?;
        Some(door.threshold + (door.outward * MARGIN_M).extend(0.0))
    };
    let has_room = |&foot: &Vec3| {
        if is_on_roof {
            city.roof_height_under_m(foot, 1.0, MARGIN_M).is_some() && bulkhead_at(foot).is_none()
        } else {
            !city.is_inside_building(foot + Vec3::Z, MARGIN_M)
        }
    };
    offsets
        .into_iter()
        .map(|offset| landed.position + landed.rotation * offset)
        .find(has_room)
        .or_else(before_roof_door)
        .unwrap_or(landed.position)
}
