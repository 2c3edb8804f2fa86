//! The spots from which one can start walking, driving or flying.

use super::{Avatar, helicopter};
use crate::base::path::{distance_to_segment, nearest_on_segment};
use crate::city::{City, EYE_HEIGHT_M, LaneId, Sight};
use crate::sim::Simulation;
use crate::sim::traffic::Vehicle;
use glam::{Vec2, Vec3};
use std::f32::consts::TAU;

/// A helicopter starts at least this far above the ground, and rises by steps until its rotor is clear.
const HOVER_M: f32 = 28.0;
const RISE_M: f32 = 6.0;
/// No car starts nearer than this to the start of its lane, where others turn in.
const LANE_MOUTH_M: f32 = 8.0;
/// The room that a car wants in its lane. The chase camera hangs back there.
const ROOM_AHEAD_M: f32 = 7.0;
const ROOM_BEHIND_M: f32 = 13.0;
/// Off the sidewalks and paths, spots are tried on rings of these radii.
const RINGS_M: [f32; 5] = [2.0, 4.5, 8.0, 13.0, 20.0];
const SPOTS_A_RING: u32 = 8;

/// Where the feet or the wheels might go.
#[derive(Clone, Copy)]
pub struct Stand {
    pub foot: Vec3,
    pub way: Way,
}

/// What a stand is on, with the unit vector along that.
#[derive(Clone, Copy)]
pub enum Way {
    Open,
    Walk(Vec2),
    Lane { direction: Vec2, is_crowded: bool },
}

/// Where to look for stands: up to `reach_m` further from `centre` than the nearest is, and `spacing_m` apart.
#[derive(Clone, Copy)]
pub struct Search {
    pub centre: Vec2,
    pub reach_m: f32,
    pub spacing_m: f32,
}

impl Search {
    /// Those of some straight pieces that come within reach.
    fn within_reach<T>(
        &self,
        pieces: impl Iterator<Item = T> + Clone,
        ends: impl Fn(&T) -> [Vec3; 2],
    ) -> Vec<T> {
        let distance_m = |piece: &T| {
            let [from, to] = ends(piece);
            distance_to_segment(self.centre, from.truncate(), to.truncate())
        };
        let nearest_m = pieces
            .clone()
            .map(|piece| distance_m(&piece))
            .fold(f32::INFINITY, f32::min);
        pieces
            .filter(|piece| distance_m(piece) <= nearest_m + self.reach_m)
            .collect()
    }

    /// Distances along a piece, one of which is that of its nearest point.
    fn stations_m(&self, [from, to]: [Vec3; 2]) -> impl Iterator<Item = f32> + use<> {
        let spacing_m = self.spacing_m;
        let nearest = nearest_on_segment(self.centre, from.truncate(), to.truncate());
        let first_m = nearest.distance(from.truncate()) % spacing_m;
        let gaps = ((from.truncate().distance(to.truncate()) - first_m) / spacing_m) as u32;
        (0..=gaps).map(move |gap| first_m + gap as f32 * spacing_m)
    }

    /// On the sidewalks and the paths, from which everywhere can be reached.
    pub fn on_walks(&self, city: &City) -> Vec<Stand> {
        // Every other walk is the reverse of the one before.
        let walks = city
            .walks
            .walks
            .iter()
            .step_by(2)
            .filter(|walk| walk.crossing.is_none());
        let pieces = self.within_reach(
            walks.map(|walk| city.walks.ends(walk).into()),
            |&ends: &[Vec3; 2]| ends,
        );
        let stands = pieces.into_iter().flat_map(|[from, to]| {
            let (direction, length_m) = (to - from).truncate().normalize_and_length();
            self.stations_m([from, to]).map(move |along_m| Stand {
                foot: from.lerp(to, along_m / length_m.max(f32::EPSILON)),
                way: Way::Walk(direction),
            })
        });
        stands.collect()
    }

    pub fn in_lanes(&self, city: &City, simulation: &Simulation) -> Vec<Stand> {
        let ends = |&id: &LaneId| {
            let lane = &city.network.lanes[id];
            [
                LANE_MOUTH_M,
                (lane.length_m - ROOM_AHEAD_M).max(LANE_MOUTH_M),
            ]
            .map(|along_m| lane.path.at(along_m))
        };
        let lanes = (0..city.network.lanes.len()).map(LaneId::new);
        let lanes =
            lanes.filter(|&id| city.network.lanes[id].length_m > LANE_MOUTH_M + ROOM_AHEAD_M / 2.0);
        let mut stands = Vec::new();
        for id in self.within_reach(lanes, ends) {
            let path = &city.network.lanes[id].path;
            let own_lane = [id];
            let vehicles: Vec<&Vehicle> = simulation.traffic.on_lanes(&own_lane).collect();
            stands.extend(self.stations_m(ends(&id)).map(|station_m| {
                let along_m = LANE_MOUTH_M + station_m;
                let is_crowded = vehicles.iter().any(|vehicle| {
                    let taken_m =
                        -ROOM_AHEAD_M - vehicle.body.length_m..ROOM_BEHIND_M + 2.0 * vehicle.speed;
                    taken_m.contains(&(along_m - vehicle.front_m))
                });
                Stand {
                    foot: path.at(along_m),
                    way: Way::Lane {
                        direction: path.direction(along_m),
                        is_crowded,
                    },
                }
            }));
        }
        stands
    }
}

/// On whatever lies under an eye.
pub fn under(city: &City, eye: Vec3) -> Stand {
    Stand {
        foot: eye.with_z(city.floor_height(eye)),
        way: Way::Open,
    }
}

/// There, and on rings around it.
pub fn around(city: &City, eye: Vec3) -> impl Iterator<Item = Stand> {
    let offsets = RINGS_M.into_iter().flat_map(|radius_m| {
        (0..SPOTS_A_RING)
            .map(move |spot| Vec2::from_angle(TAU * spot as f32 / SPOTS_A_RING as f32) * radius_m)
    });
    [Vec2::ZERO]
        .into_iter()
        .chain(offsets)
        .map(move |offset| under(city, eye + offset.extend(0.0)))
}

/// Where the pilot of a helicopter that has landed can stand: beside it, or failing that where it stands.
pub fn beside_helicopter(city: &City, landed: &Avatar) -> Vec3 {
    let spots = [Vec3::Y * 2.4, Vec3::NEG_Y * 2.4, Vec3::X * 3.2]
        .map(|offset| landed.position + landed.rotation * offset);
    let is_on_roof = city.roof_under(landed.position, 1.0, 0.0).is_some();
    let has_room = |&spot: &Vec3| {
        if is_on_roof {
            city.roof_under(spot, 1.0, 0.6).is_some()
        } else {
            !city.is_built(spot + Vec3::Z, 0.6)
        }
    };
    spots.into_iter().find(has_room).unwrap_or(landed.position)
}

/// Straight up from the nearest point in range, until the rotor is clear.
pub fn aloft(city: &City, eye: Vec3) -> Stand {
    let range = city.terrain.bounds.grown(3000.0);
    let flat = eye.truncate().clamp(range.min, range.max);
    let mut foot =
        flat.extend((eye.z - EYE_HEIGHT_M).clamp(city.ground_height(flat) + HOVER_M, 2400.0));
    let is_by_bridge = city.bridges.iter().any(|bridge| {
        city.streets.roads[bridge.road].bounds().depth(flat) > -2.0 * helicopter::RADIUS_M
    });
    if is_by_bridge {
        foot.z = foot
            .z
            .max(city.skyline_height(flat, helicopter::RADIUS_M) + RISE_M);
    }
    let rotor = Sight {
        margin_m: helicopter::RADIUS_M + 1.0,
        ..Sight::new(city, &[])
    };
    while rotor.is_obstructed(foot) {
        foot.z = foot.z.max(city.skyline_height(flat, helicopter::RADIUS_M)) + RISE_M;
    }
    Stand {
        foot,
        way: Way::Open,
    }
}
